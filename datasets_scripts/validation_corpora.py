"""The corpora of the sampled benchmarks, on which hyperparameters are selected."""

import json
from itertools import batched
from pathlib import Path
from typing import Any

from modeling_rapl.document import Document, check_document
from modeling_rapl.io.reading import read_documents
from modeling_rapl.io.words import Words

from .builder import Source
from .fredo import DEVELOPMENT_RELATION_IDS
from .loading import load_documents

_CROSSRE_DOMAINS = ("ai", "literature", "music", "news", "politics", "science")
_CROSSRE_SENTENCE_COUNT = 5
WIKIDATA_VALIDATION_CORPORA = ("wiki", "redocred-dev-relations")
VALIDATION_CORPORA = (*WIKIDATA_VALIDATION_CORPORA, "crossre", "wlp", "cdr", "fire")


def load_validation_domains(name: str, data_dir: str | Path | None) -> list[list[Document]]:
    """Load a validation corpus.

    Args:
        name: One of `VALIDATION_CORPORA`.
        data_dir: The data directory. Defaults to `RAPL_DATA`. CrossRE, WLP and CDR require one.

    Returns:
        One list of documents for each of the corpus's domains.

    Raises:
        InputError: If a source cannot be fetched.
    """
    if name == "wiki":
        return [load_documents("fredo", "dev", data_dir)]
    if name == "redocred-dev-relations":
        return [[_keep_development_relations(document) for document in load_documents("redocred", "dev", data_dir)]]
    if name == "fire":
        return [[*load_documents("fire", "dev", data_dir), *load_documents("fire", "test", data_dir)]]
    if name == "crossre":
        return [_load_crossre_domain(domain, data_dir) for domain in _CROSSRE_DOMAINS]
    path = {"wlp": "wlp", "cdr": "cdr/CDR_TrainingSet.PubTator.txt"}[name]
    return [list(read_documents(Source(path).fetch(data_dir), on_invalid=lambda error: None))]


def _keep_development_relations(document: Document) -> Document:
    relations = [relation for relation in document["relations"] if relation["label"] in DEVELOPMENT_RELATION_IDS]
    return document.replace_fields(relations=relations)


def _load_crossre_domain(domain: str, data_dir: str | Path | None) -> list[Document]:
    path = Source(f"crossre/{domain}-dev.jsonl").fetch(data_dir)
    sentences = []
    for line in path.read_bytes().splitlines():
        record = json.loads(line)
        words = Words(record["sentence"])
        entity_indices = {(start, last): index for index, (start, last, _) in enumerate(record["ner"])}
        entities = [{"type": name, "mentions": [words.mention(start, last + 1)]} for start, last, name in record["ner"]]
        relations = [
            {
                "head": entity_indices[head_start, head_last],
                "tail": entity_indices[tail_start, tail_last],
                "label": label,
            }
            for head_start, head_last, tail_start, tail_last, label, *_ in record["relations"]
        ]
        sentences.append(check_document({"text": words.text, "entities": entities, "relations": relations}, str(path)))
    return [concatenate_documents(list(batch)) for batch in batched(sentences, _CROSSRE_SENTENCE_COUNT, strict=False)]


def concatenate_documents(documents: list[Document]) -> Document:
    """Concatenate documents, separated by spaces.

    Args:
        documents: At least one document, each with entities and relations.

    Returns:
        One document, with the other fields of the first.
    """
    text = ""
    entities: list[dict[str, Any]] = []
    relations: list[dict[str, Any]] = []
    for document in documents:
        text_offset, entity_offset = len(text), len(entities)
        text += document["text"] + " "
        for relation in document["relations"]:
            relations.append(relation | {role: relation[role] + entity_offset for role in ("head", "tail")})
        for entity in document["entities"]:
            mentions = [{key: mention[key] + text_offset for key in ("start", "end")} for mention in entity["mentions"]]
            entities.append(entity | {"mentions": mentions})
    return documents[0].replace_fields(text=text.rstrip(), entities=entities, relations=relations)
