"""Measures the path from raw text: mention F1, relation F1 against given entities, and a support of names only.

python benchmarks/entities.py mentions|relations CORPUS... [--model NAME] [--samples N] [--queries N]
"""

import argparse
import random
import statistics
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from modeling_rapl import Document, Extractor
from modeling_rapl.datasets_scripts.fredo import load_relation_descriptions
from modeling_rapl.datasets_scripts.loading import load_documents
from modeling_rapl.datasets_scripts.validation_corpora import load_validation_domains
from modeling_rapl.document import get_entity_name, get_labels
from modeling_rapl.entity_recognizer import create_tagger_factory
from modeling_rapl.evaluation.raw_text import MentionCounts
from modeling_rapl.io.terminal import disable_library_logging
from modeling_rapl.metrics.alignment import align_triples
from modeling_rapl.metrics.counts import RelationCounts, filter_triples
from modeling_rapl.task import Descriptions

CROSSNER_DOMAINS = ("ai", "literature", "music", "politics", "science")
Sample = tuple[list[Document], list[Document]]


def iter_samples(corpus: str, count: int, query_count: int) -> Iterator[Sample]:
    """Yield a support of 5 documents or 20 sentences, and queries, from data on which no entity setting was chosen."""
    if corpus == "crossner":
        pools = [load_documents("crossner", f"{domain}_test") for domain in CROSSNER_DOMAINS]
    elif corpus == "cdr":
        pools = [load_validation_domains("cdr", None)[0][250:]]
    else:
        pools = [load_documents(*{"fire": ("fire", "test"), "refredo": ("refredo", "test_in")}[corpus])]
    scale = 4 if corpus in ("fire", "crossner") else 1
    for pool in pools:
        for seed in range(count):
            documents = random.Random(seed).sample(pool, scale * (5 + query_count))
            yield documents[: 5 * scale], documents[5 * scale :]


def measure_mentions(extractor: Extractor, corpus: str, sample: Sample) -> dict[str, float]:
    """Return the exact-match mention F1."""
    (support, queries), counts, model = sample, MentionCounts(), extractor.model
    tagger = create_tagger_factory(model.mention_detector, support)() if model.mention_detector else None
    for query, entities in zip(queries, extractor.entity_recognizer.recognize(model, queries, tagger), strict=True):
        counts.add(query.replace_fields(entities=entities), query)
    return {"mention F1": counts.f1}


def measure_relations(extractor: Extractor, corpus: str, sample: Sample) -> dict[str, float]:
    """Return the micro F1 with given entities, from raw text, and from raw text with a support of names only."""
    support, queries = sample
    labels = {*get_labels(document) for document in support}
    descriptions = load_relation_descriptions(None) if corpus == "refredo" else {}
    relations = Descriptions({label: text for label, text in descriptions.items() if label in labels})

    def compute_f1(inputs: list[Any]) -> float:
        counts = RelationCounts()
        for query, result in zip(queries, extractor.predict(inputs), strict=True):
            counts.add(align_triples(result, query), filter_triples(query, labels))
        return counts.compute_scores()["micro_f1"]

    texts = [query["text"] for query in queries]
    extractor.fit(support, relations)
    scores = {"given entities": compute_f1(queries), "raw text": compute_f1(texts)}
    extractor.fit(list(map(keep_names_only, support)), relations)
    return scores | {"raw text, names only": compute_f1(texts)}


def keep_names_only(document: Document) -> dict[str, Any]:
    """Return what a user would type into a spreadsheet: no offsets, no types and no other entities."""
    relations = [
        {"label": r["label"]} | {role: get_entity_name(document, r[role]) for role in ("head", "tail")}
        for r in document["relations"]
    ]
    return {"text": document["text"], "relations": [r for r in relations if r["head"] != r["tail"]]}


if __name__ == "__main__":
    measures = {"mentions": measure_mentions, "relations": measure_relations}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("corpora", nargs="+", choices=("cdr", "fire", "crossner", "refredo"))
    parser.add_argument("--model")
    parser.add_argument("--samples", type=int, default=5)
    parser.add_argument("--queries", type=int, default=20, help="documents in a sample; four times as many sentences")
    args = parser.parse_args()
    disable_library_logging()
    loaded = Extractor.load(args.model, device="cpu")
    for corpus_name in args.corpora:
        results = defaultdict(list)
        for next_sample in iter_samples(corpus_name, args.samples, args.queries):
            for name, value in measures[args.measure](loaded, corpus_name, next_sample).items():
                results[name].append(100 * value)
        for name, values in results.items():
            print(f"{corpus_name}, {name}: {statistics.mean(values):.1f} ± {statistics.stdev(values):.1f}", flush=True)
