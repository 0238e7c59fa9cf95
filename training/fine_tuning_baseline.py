"""The few-shot baseline: a supervised model, fine-tuned on each episode's support set."""

import copy
from collections.abc import Iterator, Sequence

import torch
from accelerate import Accelerator

from modeling_rapl.datasets_scripts.benchmarks import Benchmark
from modeling_rapl.document import Document
from modeling_rapl.evaluation.episodes import create_progress_bar
from modeling_rapl.extraction import extract
from modeling_rapl.metrics.counts import get_triples
from modeling_rapl.metrics.episode_scores import EpisodePredictions, merge_episodes
from modeling_rapl.modeling_kd_docre import KdDocreModel

from .config import load_stages
from .methods.supervised import SupervisedMethod
from .trainer import create_optimizer, take_step


def predict_with_fine_tuning(
    model: KdDocreModel, benchmark: Benchmark, threshold: float | None = None
) -> Iterator[EpisodePredictions]:
    """Fine-tune a copy of the model on each support set with the recipe `kd-docre-support`, and predict the queries.

    Args:
        model: The model to copy. It is not modified.
        benchmark: The episodes and their documents.
        threshold: Overrides the model's default threshold.

    Yields:
        The predictions of each episode. Episodes with the same support and labels are merged.
    """
    documents = benchmark.documents
    for episode in create_progress_bar(merge_episodes(benchmark.episodes), "Fine-tuning", "task"):
        tuned = _fine_tune_copy(model, [_keep_labels(documents[i], episode.relations) for i in episode.support])
        results = extract(tuned, tuned.task, [documents[i] for i in episode.query], None, threshold)
        yield EpisodePredictions(episode, [get_triples(document["relations"]) for document in results])


def _fine_tune_copy(model: KdDocreModel, support: Sequence[Document]) -> KdDocreModel:
    (recipe,) = load_stages("kd-docre-support")
    torch.manual_seed(recipe.seed)
    tuned = copy.deepcopy(model, {id(model.processor): model.processor})
    method = SupervisedMethod(recipe, support, tuned)
    accelerator, optimizer = Accelerator(cpu=not torch.accelerator.is_available()), create_optimizer(tuned, recipe)
    for step in range(1, recipe.steps + 1):
        take_step(accelerator, method, tuned, optimizer, step)
    return tuned.eval()


def _keep_labels(document: Document, labels: Sequence[str]) -> Document:
    return document.replace_fields(relations=[r for r in document.get("relations", []) if r["label"] in labels])
