"""The interface between the training loop and a training method."""

import random
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, ClassVar

from torch import nn

from modeling_rapl.document import InputError
from modeling_rapl.encoder import DocumentEncoder
from modeling_rapl.hub.auto import MODELS
from modeling_rapl.hub.loading import load_model
from modeling_rapl.modeling_base import RelationModel
from modeling_rapl.training.config import Recipe, parse_config


class TrainingMethod:
    """A model, its training batches and its evaluation.

    Args:
        recipe: The stage to train.
        model: Replaces the model that the recipe names.

    Attributes:
        data: The validated `data` section, an instance of `data_class`.
        objective: The module that maps a batch to an output with a `loss`. By default it is the model.
        test_dataset: The data that `test` scores the finished model on, if any.

    Raises:
        InputError: The `data` section is invalid, or the model is not a `model_class`.
    """

    model_class: ClassVar[type[RelationModel]]
    data_class: ClassVar[type]  # the dataclass of the recipe's `data` section
    supports_epochs: ClassVar[bool] = False  # whether `count_batches_per_epoch` is implemented
    inherits_weights: ClassVar[bool] = True  # False if the model is built from `encoder` despite `start_from`
    test_dataset: Any = None

    def __init__(self, recipe: Recipe, model: RelationModel | None = None) -> None:
        self.recipe, self.data = recipe, self.parse_data_config(recipe)
        self.model: RelationModel = model or load_initial_model(recipe)
        self.objective: nn.Module = self.model
        self.check_model(recipe, self.model)
        self.model.set_task(None)  # a fitted task is valid only for the weights that encoded it

    @classmethod
    def parse_data_config(cls, recipe: Recipe) -> Any:
        """Return `recipe.data` as a `data_class`, or raise `InputError` if it is invalid."""
        return parse_config(cls.data_class, recipe.data, "data.")

    @classmethod
    def check_model(cls, recipe: Recipe, model: RelationModel) -> None:
        """Raise `InputError` if this method cannot train `model` under `recipe`."""
        if not isinstance(model, cls.model_class):
            raise InputError(
                f"The task {recipe.task} trains a {cls.model_class.__name__}, got a {type(model).__name__}. "
                "Change `architecture` or `start_from`."
            )

    def get_batch(self, batch_index: int) -> dict[str, Any]:
        """Build one batch. For exact resuming, it must depend only on `batch_index` and the seed.

        Args:
            batch_index: The index of the batch in the run, counted over all processes.

        Returns:
            The keyword arguments of `objective`.
        """
        raise NotImplementedError

    def count_batches_per_epoch(self) -> float:
        """Return the number of batches in one pass over the training data."""
        raise NotImplementedError

    def create_batch_rng(self, batch_index: int) -> random.Random:
        """Return a random generator that depends only on `batch_index` and the seed."""
        return random.Random(f"{self.recipe.seed} batch {batch_index}")

    def prepare(self) -> None:
        """Do the setup that needs the model on its device. New and resumed runs call it before their first step."""

    def start(self) -> None:
        """Initialize the weights that depend on the data. A resumed run does not call it."""

    def validate(self) -> float | None:
        """Return the score on the dev data, where higher is better, or None if there is no dev data."""
        return None

    def test(self) -> dict[str, Any]:
        """Return the finished model's scores on `test_dataset`."""
        raise NotImplementedError


def set_recipe_labels(recipe: Recipe, labels: Iterable[str]) -> Recipe:
    """Configure a model that has one output per label.

    Args:
        recipe: The stage.
        labels: The labels of the training data.

    Returns:
        The recipe with `model.labels` set. With `start_from` it is unchanged, since that model keeps its labels.

    Raises:
        InputError: The `start_from` model lacks one of `labels`.
    """
    sorted_labels = sorted(set(labels))
    if not recipe.start_from:
        return replace(recipe, model=recipe.model | {"labels": sorted_labels})
    model_labels = getattr(load_model(recipe.start_from).config, "labels", None) or []
    if unknown_labels := set(sorted_labels).difference(model_labels):
        raise InputError(f"{recipe.start_from} has no label {min(unknown_labels)!r}. Start from an `encoder`.")
    return recipe


def get_model_class(architecture: str) -> type[RelationModel]:
    """Return the model class of `architecture`, or raise `InputError` if it is unknown."""
    if architecture not in MODELS:
        raise InputError(f"`architecture` must be one of {', '.join(MODELS)}, got {architecture!r}.")
    return MODELS[architecture]


def load_initial_model(recipe: Recipe) -> RelationModel:
    """Load the model that a stage starts from.

    Args:
        recipe: The stage. Its `model` and `encoder_settings` override the configs.

    Returns:
        The `start_from` model if there is one, else an untrained `architecture` over `encoder`.

    Raises:
        InputError: Neither `start_from` nor `encoder` is set, or the model cannot be loaded.
    """
    if recipe.start_from:
        return load_model(recipe.start_from, recipe.encoder_settings, **recipe.model)
    model_class = get_model_class(recipe.architecture)
    if not recipe.encoder:
        raise InputError("The recipe must set `encoder` or `start_from`.")
    return model_class.from_encoder(recipe.encoder, recipe.encoder_settings, **recipe.model)


def freeze_lower_layers(model: nn.Module, layer_count: int, embeddings: bool = False) -> None:
    """Freeze the first encoder layers to skip their backward pass.

    Args:
        model: The model whose encoders are frozen in place.
        layer_count: The number of layers to freeze, together with the embeddings. The last layer stays trainable.
        embeddings: Freeze the embeddings even if `layer_count` is 0.
    """
    encoders = [module for module in model.modules() if isinstance(module, DocumentEncoder)]
    for transformer in (encoder.transformer for encoder in encoders if layer_count or embeddings):
        layers = next(module for module in transformer.modules() if isinstance(module, nn.ModuleList))
        transformer.requires_grad_(False)
        layers[min(layer_count, len(layers) - 1) :].requires_grad_(True)


def get_shuffled_batch(item_count: int, batch_size: int, batch_index: int, seed: int) -> list[int]:
    """Select one batch from a dataset that is reshuffled in each epoch.

    Args:
        item_count: The size of the dataset.
        batch_size: The number of items per batch. A batch may span two epochs.
        batch_index: The index of the batch in the run.
        seed: The seed of the permutations.

    Returns:
        The indices of the batch's items.
    """
    positions = range(batch_index * batch_size, (batch_index + 1) * batch_size)
    return [_get_permutation(item_count, position // item_count, seed)[position % item_count] for position in positions]


@lru_cache(maxsize=4)
def _get_permutation(item_count: int, epoch: int, seed: int) -> list[int]:
    return random.Random(f"{seed} epoch {epoch}").sample(range(item_count), item_count)
