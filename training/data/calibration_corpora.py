"""Embedded documents, and the relations from which the calibrator's episodes are sampled."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import torch
from torch import Tensor

from modeling_rapl.batching import iter_batches
from modeling_rapl.datasets_scripts.episodes import group_documents_by_label
from modeling_rapl.datasets_scripts.validation_corpora import concatenate_documents
from modeling_rapl.document import Document
from modeling_rapl.evaluation.episodes import create_progress_bar
from modeling_rapl.layout import compute_layout
from modeling_rapl.matcher_pair_features import PairFeatures
from modeling_rapl.modeling_matcher import MatcherModel
from modeling_rapl.pairs import iter_pair_chunks
from modeling_rapl.processing_rapl import TokenizedDocument

from .augmentation import add_distractor_entities

_MIN_DOCUMENTS_PER_LABEL, _LINKING_WORD_COUNT, _SENTENCES_PER_DOCUMENT = 4, 60, 5


@dataclass
class CalibrationDocument:
    tokens: TokenizedDocument
    chunks: list[PairFeatures]


class CalibrationCorpus:
    """Documents from one corpus, with one set of labels."""

    def __init__(
        self,
        documents: Sequence[CalibrationDocument],
        descriptions: dict[str, str],
        allow_inverse_relations: bool,
        hard_negative_count: int = 0,
    ) -> None:
        """DocRED must not `allow_inverse_relations`: some of its inverses are test relations."""
        self.documents, self.descriptions = documents, descriptions
        self.allow_inverse_relations = allow_inverse_relations
        self.hard_negative_count = hard_negative_count  # extra queries with the label's entity types
        self.documents_by_type_pair: dict[tuple[str | None, ...], list[int]] = defaultdict(list)
        for index, document in enumerate(documents):
            for types in set(permutations(document.tokens.entity_types, 2)) if hard_negative_count else ():
                self.documents_by_type_pair[types].append(index)
        document_labels = (document.tokens.positives.keys() & descriptions.keys() for document in documents)
        self.documents_by_label = group_documents_by_label(document_labels, _MIN_DOCUMENTS_PER_LABEL)


@torch.no_grad()
def embed_documents(model: MatcherModel, documents: Sequence[Document]) -> list[CalibrationDocument]:
    """Compute the pair features of those `documents` that have at least two entities."""
    usable = [document for document in documents if len(document.get("entities", [])) > 1]
    return [
        CalibrationDocument(encoded.tokens, list(model.embed_pairs(encoded)))
        for batch in iter_batches(create_progress_bar(usable, "Encoding", "document"))
        for encoded in model.encode(model.processor(batch))
    ]


def restrict_to_sentences(documents: Sequence[CalibrationDocument]) -> list[CalibrationDocument]:
    """Return `documents` with only the examples within one sentence, as many corpora annotate them."""
    restricted = []
    for document in documents:
        tokens = document.tokens
        selected_pairs = {
            label: pairs[compute_layout(tokens, pairs).sentences == 0] for label, pairs in tokens.positives.items()
        }
        restricted.append(_replace_positives(document, selected_pairs))
    return restricted


def build_wording_corpus(documents: Sequence[CalibrationDocument], model: MatcherModel) -> CalibrationCorpus:
    """Create a synthetic relation for each frequent linking word in `documents`, such as "X and Y"."""
    tokenizer = model.processor.tokenizer
    items: list[dict[str, Tensor]] = []
    for document in documents:
        tokens = document.tokens
        pairs = torch.cat(list(iter_pair_chunks(tokens.entity_count))).to(model.device)
        layout = compute_layout(tokens, pairs)
        is_adjacent = (layout.sentences == 0) & (layout.skipped == 0) & (layout.order > 0) & (layout.gap > 0)
        is_adjacent &= layout.gap <= 8
        pairs, end_offsets = pairs[is_adjacent], layout.between[is_adjacent, 1]
        words = tokenizer.batch_decode(tokens.input_ids[end_offsets - 1, None]) if len(pairs) else []
        before = tokenizer.batch_decode(tokens.input_ids[end_offsets - 2, None]) if len(pairs) else []
        links = [
            b.strip() if w.strip() in ("the", "a", "an") else w.strip() for w, b in zip(words, before, strict=True)
        ]
        items.append({link: pairs[[other == link for other in links]] for link in sorted(set(links))})
    frequent = Counter(link for links in items for link in links).most_common(_LINKING_WORD_COUNT)
    descriptions = {link: link for link, _ in frequent if link != model.config.marker and not link.startswith("#")}
    return CalibrationCorpus(
        [_replace_positives(*args) for args in zip(documents, items, strict=True)],
        descriptions,
        allow_inverse_relations=True,
    )


def build_documents_from_sentences(sentences: Sequence[Document], count: int, rng: random.Random) -> list[Document]:
    """Merge the pairs of each sentence, mark more entities in it, and join sentences into documents."""
    by_text = defaultdict(list)
    for sentence in sentences:
        by_text[sentence["text"]].append(sentence)
    merged = [add_distractor_entities(_merge_annotations(same), rng, rng.randint(0, 2)) for same in by_text.values()]
    groups = list(iter_batches(merged, _SENTENCES_PER_DOCUMENT))
    return [concatenate_documents(group) for group in rng.sample(groups, min(count, len(groups)))]


def _merge_annotations(copies: list[Document]) -> Document:
    index: dict[tuple[int, int], int] = {}
    relations = []
    for copy in copies:
        spans = [(entity["mentions"][0]["start"], entity["mentions"][0]["end"]) for entity in copy["entities"]]
        entity_indices = [index.setdefault(span, len(index)) for span in spans]
        relations += [
            r | {"head": entity_indices[r["head"]], "tail": entity_indices[r["tail"]]} for r in copy["relations"]
        ]
    entities = [{"mentions": [{"start": start, "end": end}]} for start, end in index]
    return copies[0].replace_fields(entities=entities, relations=relations)


def _replace_positives(document: CalibrationDocument, positives: dict[str, Tensor]) -> CalibrationDocument:
    selected_pairs = {label: pairs for label, pairs in positives.items() if len(pairs)}
    return CalibrationDocument(replace(document.tokens, positives=selected_pairs), document.chunks)
