"""Measures the accuracy figures that `rapl evaluate` does not report.

python benchmarks/quality.py rule|calibration|descriptions|fine_tuning BENCHMARK... [--episodes N] [--model NAME]
python benchmarks/quality.py evidence|discovery|audit [--model NAME]
"""

import argparse
import random
import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import torch

from modeling_rapl import Extractor
from modeling_rapl.datasets_scripts.benchmarks import Benchmark, load_benchmark
from modeling_rapl.datasets_scripts.fredo import load_relation_descriptions
from modeling_rapl.datasets_scripts.loading import load_documents
from modeling_rapl.document import get_labels
from modeling_rapl.evaluation.episodes import EmbeddedCorpus, summarize_predictions
from modeling_rapl.evidence import find_evidence_spans
from modeling_rapl.extraction import check_few_shot
from modeling_rapl.io.terminal import disable_library_logging
from modeling_rapl.layout import compute_layout
from modeling_rapl.metrics.cluster_scores import b_cubed
from modeling_rapl.metrics.counts import RelationCounts, filter_triples, get_triples
from modeling_rapl.pairs import iter_pair_chunks
from modeling_rapl.sentence_pairs import get_label
from modeling_rapl.task import Descriptions, Episode
from modeling_rapl.training.data.sentences import group_by_label

SCORE_BIN_EDGES = torch.tensor([0.01, 0.05, 0.1, 0.2, 0.4, 0.7])

type TypePair = tuple[str | None, str | None]  # of the head and of the tail


def measure_rule(extractor: Extractor, benchmark: Benchmark) -> None:
    """Score the rule that gives a label to each pair in one sentence with the entity types of one of its examples."""
    tokens = extractor.model.processor(benchmark.documents)

    @cache
    def group_pairs_by_types(index: int, adjacent_only: bool) -> dict[TypePair, list[tuple[int, int]]]:
        pairs, types = torch.cat(list(iter_pair_chunks(tokens[index].entity_count))), tokens[index].entity_types
        layout = compute_layout(tokens[index], pairs)
        keep_mask = (layout.sentences == 0) & ((layout.skipped == 0) | (not adjacent_only))
        pairs_by_types: dict[TypePair, list[tuple[int, int]]] = defaultdict(list)
        for head, tail in pairs[keep_mask].tolist():
            pairs_by_types[types[head], types[tail]].append((head, tail))
        return pairs_by_types

    for name, adjacent_only in (("same sentence", False), ("adjacent", True)):
        counts = RelationCounts()
        for episode in benchmark.episodes:
            signatures = {
                (label, (tokens[index].entity_types[head], tokens[index].entity_types[tail]))
                for index in episode.support
                for head, tail, label in filter_triples(benchmark.documents[index], episode.relations)
            }
            for index in episode.query:
                pairs = group_pairs_by_types(index, adjacent_only)
                predictions = {(head, tail, label) for label, types in signatures for head, tail in pairs[types]}
                counts.add(predictions, filter_triples(benchmark.documents[index], episode.relations))
        print(f"  {name}: macro F1 {100 * counts.compute_scores()['macro_f1']:.1f}")


def measure_calibration(extractor: Extractor, benchmark: Benchmark) -> None:
    """Print the number of candidates, their mean score and the correct fraction, for each score bin."""
    corpus = _embed_corpus(extractor, benchmark)
    totals = torch.zeros(3, len(SCORE_BIN_EDGES) + 1, dtype=torch.float64)  # count, score sum, correct count
    for episode in benchmark.episodes:
        for index, scores in zip(episode.query, corpus.score_episode(episode)[1], strict=True):
            targets = torch.zeros_like(scores)
            for head, tail, label in filter_triples(benchmark.documents[index], episode.relations):
                targets[head, tail, episode.relations.index(label)] = 1
            values = torch.stack([torch.ones_like(scores), scores, targets]).flatten(1).double()
            totals.index_add_(1, torch.bucketize(scores.flatten(), SCORE_BIN_EDGES), values)
    for edge, (count, score_sum, correct_count) in zip(SCORE_BIN_EDGES.tolist(), totals.T[1:].tolist(), strict=True):
        mean_score, precision = score_sum / max(1, count), correct_count / max(1, count)
        print(f"  from {edge:.2f}: n {count:.0f}, mean {mean_score:.2f}, correct {precision:.2f}")


def measure_descriptions(extractor: Extractor, benchmark: Benchmark) -> None:
    """Score examples with descriptions, descriptions alone, and examples whose labels are R0, R1 and so on."""
    corpus = _embed_corpus(extractor, benchmark)

    def print_f1(name: str, episodes: Sequence[Episode]) -> None:
        scores = summarize_predictions(corpus.predict_episodes(episodes), benchmark)
        print(f"  {name}: macro F1 {100 * scores['macro_f1']:.1f}")

    print_f1("examples and descriptions", benchmark.episodes)
    print_f1("descriptions alone", [replace(episode, support=()) for episode in benchmark.episodes])
    # The matcher reads the embeddings, and the label scorer and the verifier read the text.
    corpus.descriptions = {label: f"R{index}" for index, label in enumerate(corpus.descriptions)}
    corpus.relations = corpus.model.embed_relations(corpus.model.processor.tokenize_descriptions(corpus.descriptions))
    print_f1("examples alone", benchmark.episodes)


def measure_fine_tuning(extractor: Extractor, benchmark: Benchmark) -> None:
    """Fit the first episode's support. The queries are from every sixth episode, which on CrossRE has its domain."""
    support_indices = benchmark.episodes[0].support
    query_indices = {index for episode in benchmark.episodes[::6] for index in episode.query} - set(support_indices)
    support, queries = ([benchmark.documents[i] for i in group] for group in (support_indices, sorted(query_indices)))
    labels = {*get_labels(document) for document in support}
    for fine_tune in (False, True):
        fitted_extractor, counts = Extractor(extractor.model).fit(support, fine_tune=fine_tune), RelationCounts()
        for query in queries:
            counts.add(get_triples(fitted_extractor.predict(query)["relations"]), filter_triples(query, labels))
        print(
            f"  fine_tune={fine_tune}: macro F1 {100 * counts.compute_scores()['macro_f1']:.1f}, {len(queries)} queries"
        )


def measure_evidence(extractor: Extractor) -> None:
    """Print the fraction of gold relations whose evidence span has its midpoint in a gold evidence sentence."""
    documents, is_correct = load_documents("fredo", "test_in"), []
    for document, tokens in zip(documents, extractor.model.processor(documents), strict=True):
        relations = [relation for relation in document["relations"] if relation.get("evidence_sentences")]
        spans = find_evidence_spans(tokens, [(relation["head"], relation["tail"]) for relation in relations])
        for relation, span in zip(relations, spans, strict=True):
            gold_spans = [document["sentence_spans"][index] for index in relation["evidence_sentences"]]
            is_correct.append(any(start <= (span["start"] + span["end"]) / 2 < end for start, end in gold_spans))
    print(f"{100 * sum(is_correct) / len(is_correct):.1f} % of {len(is_correct):,} relations")


def measure_discovery(extractor: Extractor) -> None:
    """Cluster five samples of 5 FewRel validation relations, with 200 sentences per relation."""
    sentences_by_label = group_by_label(load_documents("fewrel", "dev_wiki"))
    for requested_count in (5, None):
        scores, cluster_counts = [], []
        for seed in range(5):
            labels = random.Random(seed).sample(list(sentences_by_label), 5)
            sentences = [sentence for label in labels for sentence in sentences_by_label[label][:200]]
            predictions, clusters = extractor.discover(sentences, requested_count)
            scores.append(100 * b_cubed(list(map(get_label, predictions)), list(map(get_label, sentences)))["f1"])
            cluster_counts.append(len(clusters))
        print(f"clusters {cluster_counts}: B-cubed F1 {statistics.mean(scores):.1f} ± {statistics.stdev(scores):.1f}")
        print("  cluster names of the last sample:", [cluster.name for cluster in clusters])


def measure_audit(extractor: Extractor) -> None:
    """Audit the model with 10 ReFREDo test documents as support and 100 others as queries."""
    documents, descriptions = load_documents("refredo", "test_in"), load_relation_descriptions(None)
    support, queries = documents[:10], documents[10:110]
    relations = Descriptions({label: descriptions[label] for document in support for label in get_labels(document)})
    for mode, scores in extractor.audit(queries, support, relations)["modes"].items():
        print(f"{mode}: micro F1 {100 * scores['micro_f1']:.1f}, macro F1 {100 * scores['macro_f1']:.1f}")


def _embed_corpus(extractor: Extractor, benchmark: Benchmark) -> EmbeddedCorpus:
    model = check_few_shot(extractor.model)
    return EmbeddedCorpus(model, benchmark.documents, benchmark.episodes, benchmark.descriptions)


BENCHMARK_MEASURES: dict[str, Callable[[Extractor, Benchmark], None]] = {
    "rule": measure_rule,
    "calibration": measure_calibration,
    "descriptions": measure_descriptions,
    "fine_tuning": measure_fine_tuning,
}
FIXED_DATA_MEASURES: dict[str, Callable[[Extractor], None]] = {
    "evidence": measure_evidence,
    "discovery": measure_discovery,
    "audit": measure_audit,
}


def main() -> None:
    """Run the measure that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=[*BENCHMARK_MEASURES, *FIXED_DATA_MEASURES])
    parser.add_argument("benchmarks", nargs="*", metavar="BENCHMARK")
    parser.add_argument("--episodes", type=int, help="only the first N of each benchmark")
    parser.add_argument("--model", default="fast", help="a bundled model's name, a directory or a Hub id")
    args = parser.parse_args()
    if bool(args.benchmarks) != (args.measure in BENCHMARK_MEASURES):
        parser.error(f"`{args.measure}` takes {'no' if args.benchmarks else 'at least one'} BENCHMARK")
    disable_library_logging()
    extractor = Extractor.load(args.model, device="cpu")
    if args.measure in FIXED_DATA_MEASURES:
        FIXED_DATA_MEASURES[args.measure](extractor)
    for name in args.benchmarks:
        print(name, flush=True)
        benchmark = load_benchmark(name)
        BENCHMARK_MEASURES[args.measure](extractor, replace(benchmark, episodes=benchmark.episodes[: args.episodes]))


if __name__ == "__main__":
    main()
