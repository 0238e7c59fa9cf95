"""The configs of the sentence-level models."""

from typing import Literal

from huggingface_hub.dataclasses import strict

from .configuration_rapl import RelationConfig, bounded_field

_MIN_LENGTH = 8  # two special tokens, four markers, and one token of each mention
_MIN_TEMPERATURE = 1e-6


@strict
class SentenceConfig(RelationConfig):
    """Options that the sentence-level models share.

    Args:
        max_length: The maximum number of tokens per sentence. Truncation keeps those closest to the two mentions.
    """

    marker: str = ""
    max_length: int = bounded_field(128, minimum=_MIN_LENGTH)


@strict
class RclConfig(SentenceConfig):
    """RCL (Wang et al., 2022).

    Args:
        labels: The seen relations. Training sets them from its data.
        augmentation: The difference between a sentence's two views: "dropout" in the encoder, a feature "cutoff", a
            random "mask", "dropout+cutoff", "dropout+mask", or "none".
        augmentation_rate: The fraction of features that a cutoff or a mask zeroes. The paper does not specify it.
        contrastive_weight: Alpha. The authors' script passes 0.4, but their code uses 0.15. 0 disables the term.
        classification_weight: The weight of the cross-entropy. 0 disables the term.
        temperature: Tau, the temperature of the contrastive loss.
        projection: Use the paper's linear layer between the marker states and the embeddings. It is initialized
            randomly and trained only by the contrastive loss, so it can degrade the encoder's features.
    """

    model_type = "rcl"

    labels: list[str] | None = None
    augmentation: Literal["dropout", "cutoff", "mask", "dropout+cutoff", "dropout+mask", "none"] = "dropout"
    augmentation_rate: float | int = bounded_field(0.1, minimum=0, maximum=1)
    contrastive_weight: float | int = bounded_field(0.4, minimum=0)
    classification_weight: float | int = bounded_field(1.0, minimum=0)
    temperature: float | int = bounded_field(0.05, minimum=_MIN_TEMPERATURE)
    projection: bool = True


@strict
class PretrainingConfig(SentenceConfig):
    """CP and MTB.

    Args:
        objective: The positives of the contrastive loss: sentences with the same relation for "cp", and sentences
            with the same two entities for "mtb".
        mask_rate: The fraction of tokens that masked language modelling predicts.
        temperature: The temperature of CP's loss.
    """

    model_type = "relation-pretraining"

    objective: Literal["cp", "mtb"] = "cp"
    mask_rate: float | int = bounded_field(0.15, minimum=0, maximum=1)
    temperature: float | int = bounded_field(0.05, minimum=_MIN_TEMPERATURE)


@strict
class SentenceClassifierConfig(SentenceConfig):
    """Supervised classification.

    Args:
        labels: The classes. Training sets them from its data.
        none_label: The class that means no relation. It is never reported.
        directions: Mark the entities in text order, and also predict which one is the head, as SemEval requires.
        cnn: Replace the encoder's layers by one convolution over its word embeddings.
    """

    model_type = "sentence-classifier"

    labels: list[str] | None = None
    none_label: str = "no_relation"
    directions: bool = False
    cnn: bool = False


@strict
class SentencePrototypeConfig(SentenceConfig):
    """Prototypes for FewRel.

    Args:
        dropout: The dropout probability of the sentence embeddings during training.
    """

    model_type = "sentence-prototypes"

    dropout: float | int = bounded_field(0.5, minimum=0, maximum=1)
