"""`rapl evaluate`."""

import json
from argparse import Namespace
from dataclasses import replace
from typing import Any

import datasets

from modeling_rapl.cli.inputs import load_extractor
from modeling_rapl.cli.outputs import Output
from modeling_rapl.cli.report.page import write_evaluation
from modeling_rapl.datasets_scripts.benchmarks import SUPERVISED_BENCHMARKS, Benchmark, load_benchmark
from modeling_rapl.datasets_scripts.loading import load_documents, stream
from modeling_rapl.document import InputError, remove_types
from modeling_rapl.entity_recognizer import EntityRecognizer
from modeling_rapl.evaluation.episodes import evaluate_benchmarks, summarize_predictions
from modeling_rapl.evaluation.llm_baseline import load_chat_model, predict_with_llm
from modeling_rapl.evaluation.raw_text import evaluate_raw_text
from modeling_rapl.evaluation.supervised import evaluate_documents
from modeling_rapl.io.terminal import disable_library_logging, print_scores, print_triple_scores
from modeling_rapl.modeling_base import RelationModel
from modeling_rapl.modeling_kd_docre import KdDocreModel
from modeling_rapl.training.fine_tuning_baseline import predict_with_fine_tuning


def run_evaluate(args: Namespace) -> None:
    """Print a model's scores on benchmarks."""
    disable_library_logging()
    datasets.disable_progress_bars()
    supervised = [name for name in args.benchmarks if name in SUPERVISED_BENCHMARKS]
    _check_options(args, supervised)
    report = args.report and Output(args.report, [args.model], "html")
    few_shot = _load_benchmarks([name for name in args.benchmarks if name not in SUPERVISED_BENCHMARKS], args)
    model = load_chat_model(args.llm) if args.llm else load_extractor(args).model
    scores_by_name = {name: _evaluate_supervised(model, name, args) for name in supervised} | _evaluate_few_shot(
        model, few_shot, args
    )
    results = {name: scores_by_name[name] for name in args.benchmarks}
    if report:
        with report.open() as page:
            write_evaluation(results, page)
    if args.json:
        print(json.dumps(results if len(results) > 1 else results[args.benchmarks[0]]))
        return
    for name, scores in results.items():
        if name in SUPERVISED_BENCHMARKS:
            print_triple_scores(f"{name}: {scores['documents']:,} documents", scores)
        else:
            print_scores(f"{name}: {scores['episodes']:,} episodes", scores)


def _check_options(args: Namespace, supervised: list[str]) -> None:
    for option in ("episodes", "llm", "analyse", "report"):
        if supervised and getattr(args, option):
            raise InputError(f"--{option} needs a few-shot benchmark, got {supervised[0]}. Evaluate it separately.")
    if args.llm and (args.model or args.threshold is not None):
        raise InputError("--llm cannot be combined with --model or --threshold.")


def _load_benchmarks(names: list[str], args: Namespace) -> dict[str, Benchmark]:
    loaded = {name: load_benchmark(name, args.data_dir) for name in names}
    documents_by_corpus = {
        id(b.documents): list(map(remove_types, b.documents)) if args.no_types else b.documents for b in loaded.values()
    }
    return {
        name: replace(
            benchmark,
            documents=documents_by_corpus[id(benchmark.documents)],
            episodes=benchmark.episodes[: args.episodes],
        )
        for name, benchmark in loaded.items()
    }


def _evaluate_few_shot(model: Any, benchmarks: dict[str, Benchmark], args: Namespace) -> dict[str, dict[str, Any]]:
    analysis, threshold = bool(args.analyse or args.report), args.threshold
    if args.llm:
        return {name: summarize_predictions(predict_with_llm(model, b), b, analysis) for name, b in benchmarks.items()}
    if isinstance(model, KdDocreModel):
        return {
            name: summarize_predictions(predict_with_fine_tuning(model, b, threshold), b, analysis)
            for name, b in benchmarks.items()
        }
    results = evaluate_benchmarks(model, benchmarks, threshold, analysis)
    if args.raw_episodes and (model.mention_detector or args.ner):
        recognizer = EntityRecognizer(args.ner)
        for name, b in benchmarks.items():
            episodes = b.episodes[: args.raw_episodes]
            results[name]["raw_text"] = evaluate_raw_text(
                model, recognizer, b.documents, episodes, b.descriptions, threshold
            )
    return results


def _evaluate_supervised(model: RelationModel, name: str, args: Namespace) -> dict[str, Any]:
    test_dataset, train_dataset = SUPERVISED_BENCHMARKS[name]
    gold = load_documents(*test_dataset, args.data_dir)
    labels = {relation["label"] for document in gold for relation in document["relations"]}
    if model.task is None or labels.isdisjoint(model.task.labels):
        raise InputError(f"The model knows none of {name}'s relations. Pass a --model that was trained on them.")
    documents = list(map(remove_types, gold)) if args.no_types else gold
    return evaluate_documents(model, documents, stream(*train_dataset, args.data_dir), args.threshold)
