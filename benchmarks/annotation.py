"""Compare the document orders of `rapl annotate`, with the corpus's labels in place of a user and its given entities.

python benchmarks/annotation.py [--model fast] [--corpora cdr fire] [--seeds N] [--steps N] [--test-documents N]

Each run starts from one random document with a relation. It then repeats what the page does: fit, predict a random
sample of candidates, and annotate the one that the order selects. All orders share a seed's start and test documents.
"""

import argparse
import math
import random
import statistics
from dataclasses import dataclass, replace

from modeling_rapl import Document, Extractor
from modeling_rapl.datasets_scripts.loading import load_documents
from modeling_rapl.datasets_scripts.validation_corpora import load_validation_domains
from modeling_rapl.document import get_labels
from modeling_rapl.io.terminal import disable_library_logging
from modeling_rapl.metrics.counts import RelationCounts, get_triples
from modeling_rapl.server.annotation.ordering import CANDIDATE_COUNT, ORDERS, sample_candidates, select_candidate

METRICS = ("macro_f1", "micro_f1")


@dataclass(frozen=True)
class RunSize:
    """The amount of work for one corpus."""

    seeds: int
    steps: int  # The final number of annotated documents.
    test_documents: int
    candidates: int = CANDIDATE_COUNT


# A FIRE document is one sentence, so it is cheaper than a CDR abstract and has fewer examples.
DEFAULT_SIZES = {"cdr": RunSize(4, 6, 50), "fire": RunSize(4, 15, 150)}


def load_corpus(name: str) -> list[Document]:
    """Load the annotated documents of a key of `DEFAULT_SIZES` from RAPL_DATA."""
    return load_documents("fire", "dev") if name == "fire" else load_validation_domains(name, None)[0]


def simulate_annotation(
    extractor: Extractor, pool: list[Document], order: str, size: RunSize, seed: int
) -> list[Document]:
    """Return the `size.steps` documents of `pool` that a user would annotate in `order`."""
    rng = random.Random(seed)
    indices = [next(index for index, document in enumerate(pool) if get_labels(document))]
    while len(indices) < size.steps:
        support = [pool[index] for index in indices]
        candidates = sample_candidates([i for i in range(len(pool)) if i not in indices], rng, size.candidates)
        predictions = [pool[index].replace_fields(relations=[]) for index in candidates]
        if order != "random":  # That order ignores the predictions.
            predictions = extractor.fit(support).predict(predictions)
        indices.append(select_candidate(dict(zip(candidates, predictions, strict=True)), support, order))
    return [pool[index] for index in indices]


def evaluate_support(extractor: Extractor, support: list[Document], test_documents: list[Document]) -> dict[str, float]:
    """Return the F1 in percent over all labels, also those that `support` lacks, and the annotation effort."""
    counts = RelationCounts()
    for prediction, gold in zip(extractor.fit(support).predict(test_documents), test_documents, strict=True):
        counts.add(get_triples(prediction["relations"]), get_triples(gold["relations"]))
    scores = {metric: 100 * counts.compute_scores()[metric] for metric in METRICS}
    return scores | {"annotated_relations": sum(len(document["relations"]) for document in support)}


def format_mean(values: list[float]) -> str:
    """Format the mean of `values` with its standard error."""
    standard_error = statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.nan
    return f"{statistics.mean(values):.1f} ± {standard_error:.1f}"


def compare_orders(extractor: Extractor, corpus: str, size: RunSize) -> None:
    """Print each order's mean scores over the seeds, and its paired difference from the random order."""
    documents = load_corpus(corpus)
    results: dict[str, list[dict[str, float]]] = {order: [] for order in ORDERS}
    for seed in range(size.seeds):
        shuffled = random.Random(seed).sample(documents, len(documents))
        test_documents, pool = shuffled[: size.test_documents], shuffled[size.test_documents :]
        for order, runs in results.items():
            support = simulate_annotation(extractor, pool, order, size, seed)
            runs.append(evaluate_support(extractor, support, test_documents))
    print(f"{corpus}: {size} (mean ± standard error)")
    for order, runs in results.items():
        print(f"  {order}: " + ", ".join(f"{key} {format_mean([run[key] for run in runs])}" for key in runs[0]))
        for metric in METRICS if order != "random" else ():
            differences = [run[metric] - other[metric] for run, other in zip(runs, results["random"], strict=True)]
            print(f"    {metric} minus random: {format_mean(differences)}", flush=True)


def main() -> None:
    """Run the comparison that the command line describes."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model")
    parser.add_argument("--device")
    parser.add_argument("--corpora", nargs="+", choices=DEFAULT_SIZES, default=list(DEFAULT_SIZES))
    size_fields = ("seeds", "steps", "test_documents", "candidates")
    for field in size_fields:
        parser.add_argument(f"--{field.replace('_', '-')}", type=int, help="default: depends on the corpus")
    args = parser.parse_args()
    disable_library_logging()
    extractor = Extractor.load(args.model, device=args.device)
    overrides = {field: value for field in size_fields if (value := getattr(args, field))}
    for corpus in args.corpora:
        compare_orders(extractor, corpus, replace(DEFAULT_SIZES[corpus], **overrides))


if __name__ == "__main__":
    main()
