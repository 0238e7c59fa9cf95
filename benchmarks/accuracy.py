"""Measures what the default model adds to `fast`.

python benchmarks/accuracy.py contrast|corrections|ablation [--model NAME]
"""

import argparse
import random
import statistics
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from modeling_rapl import Document, Extractor
from modeling_rapl.datasets_scripts.benchmarks import Benchmark, load_benchmark
from modeling_rapl.datasets_scripts.model_written import (
    generate_contrast_pairs,
    generate_contrast_support,
    load_business_news,
)
from modeling_rapl.document import get_labels
from modeling_rapl.evaluation.episodes import EmbeddedCorpus, summarize_predictions
from modeling_rapl.extraction import check_few_shot
from modeling_rapl.io.terminal import disable_library_logging
from modeling_rapl.metrics.counts import get_triples
from modeling_rapl.task import Episode


def measure_contrast(extractor: Extractor) -> None:
    """Print how many true and false statements of the held-out suite are output, from three positive examples."""
    pairs, outcomes = generate_contrast_pairs(split="test"), defaultdict(list)
    for label in sorted({pair.label for pair in pairs}):
        extractor.fit(generate_contrast_support(label))
        for pair in (pair for pair in pairs if pair.label == label):
            results = extractor.predict([pair.true_document, pair.false_document])
            is_true_output, is_false_output = (
                (pair.head, pair.tail, label) in get_triples(r["relations"]) for r in results
            )
            outcomes["true"].append(is_true_output)
            outcomes["false"].append(is_false_output)
            outcomes[f"false: {pair.reason}"].append(is_false_output)
    for name, values in outcomes.items():
        print(f"{name}: {100 * statistics.mean(values):.1f} % of {len(values)} are output")


def measure_corrections(extractor: Extractor) -> None:
    """Print the F1 on 100 CDR abstracts as the support grows, and on the support without its stored annotation."""
    documents = load_benchmark("cdr-1doc").documents[250:]
    queries, sizes = tuple(range(100)), (3, 10, 30, 100)
    orders = [random.Random(seed).sample(range(100, len(documents)), max(sizes)) for seed in range(3)]
    episodes = {size: [Episode(tuple(order[:size]), queries, ("CID",)) for order in orders] for size in sizes}
    corpus = EmbeddedCorpus(check_few_shot(extractor.model), documents, [*group for group in episodes.values()], {})
    for size, group in episodes.items():
        held_out = [compute_f1(corpus, Benchmark(documents, [episode], {})) for episode in group]
        own = compute_f1(corpus, Benchmark(documents, [replace(e, query=e.support) for e in group], {}))
        print(
            f"{size}: F1 {statistics.mean(held_out):.1f} ± {statistics.stdev(held_out):.1f}; on the support {own:.1f}"
        )


def measure_ablation(extractor: Extractor) -> None:
    """Print the F1 on validation corpora with each signal's weight set to 0."""
    model = extractor.model
    for name, benchmark in iter_validation_tasks():
        corpus = EmbeddedCorpus(check_few_shot(model), benchmark.documents, benchmark.episodes, benchmark.descriptions)
        fusion, scores = model.fusion, {"all": compute_f1(corpus, benchmark)}
        settings = fusion.settings
        for column, signal in ((1, "scorer"), (2, "verifier")):
            rows = {key: getattr(settings, key) for key in ("untrusted", "trusted", "zero_shot")}
            fusion.settings = replace(
                settings, **{key: (*row[:column], 0, *row[column + 1 :]) for key, row in rows.items()}
            )
            scores[f"no {signal}"] = compute_f1(corpus, benchmark)
        fusion.settings, model.fusion = settings, None
        scores["matcher alone"], model.fusion = compute_f1(corpus, benchmark), fusion
        print(f"{name}: " + ", ".join(f"{variant} {score:.1f}" for variant, score in scores.items()), flush=True)


def iter_validation_tasks() -> Iterator[tuple[str, Benchmark]]:
    """Yield five episodes of each corpus. Each has the rest of a small pool of documents as queries."""
    business_news = load_business_news()
    yield "business news", sample_episodes(business_news, 3)
    codes = {label: f"r{index}" for index, label in enumerate(sorted({*get_labels(d) for d in business_news}), start=1)}
    yield "business news, labels as codes", replace(sample_episodes(business_news, 3), descriptions=codes)
    yield "cdr", sample_episodes(load_benchmark("cdr-1doc").documents[250:310], 3)
    yield "fire", sample_episodes(load_benchmark("fire-1doc").documents[-100:], 12)


def sample_episodes(documents: list[Document], support_size: int) -> Benchmark:
    """Return five episodes over `documents`."""
    episodes = []
    for seed in range(100, 105):
        order = random.Random(seed).sample(range(len(documents)), len(documents))
        labels = sorted({*get_labels(documents[index]) for index in order[:support_size]})
        episodes.append(Episode(tuple(order[:support_size]), tuple(order[support_size:]), tuple(labels)))
    return Benchmark(documents, episodes, {})


def compute_f1(corpus: EmbeddedCorpus, benchmark: Benchmark) -> float:
    """Return the micro F1, in percent, at the default threshold."""
    return 100 * summarize_predictions(corpus.predict_episodes(benchmark.episodes), benchmark)["micro_f1"]


if __name__ == "__main__":
    measures = {"contrast": measure_contrast, "corrections": measure_corrections, "ablation": measure_ablation}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="+", choices=measures)
    parser.add_argument("--model")
    args = parser.parse_args()
    disable_library_logging()
    loaded = Extractor.load(args.model, device="cpu")
    for measure_name in args.measures:
        measures[measure_name](loaded)
