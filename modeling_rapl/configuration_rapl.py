"""The configs of the document-level models.

`@strict` does not validate string annotations, so this file must not postpone their evaluation.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from math import inf
from typing import Any, Literal

from huggingface_hub.dataclasses import strict, validated_field
from huggingface_hub.errors import StrictDataclassError
from transformers import PreTrainedConfig

from .document import InputError
from .migrations import migrate_config
from .version import FORMAT_VERSION

_MIN_POSITIVE = 1e-9  # for divisors


def bounded_field(default: float | None, minimum: float = -inf, maximum: float = inf) -> Any:
    """Declare a config field whose value, unless it is None, lies between `minimum` and `maximum` inclusive."""

    def check_range(value: float | None) -> None:
        if value is not None and not minimum <= value <= maximum:
            expected = f">= {minimum}" if maximum == inf else f"between {minimum} and {maximum}"
            raise ValueError(f"The value must be {expected}, got {value}.")

    return validated_field(check_range, default=default)


@contextmanager
def convert_config_errors() -> Iterator[None]:
    """Re-raise the validation errors of `@strict` as one-line `InputError`s."""
    try:
        yield
    except StrictDataclassError as error:
        raise InputError(f"Invalid model setting. {' '.join(str(error).split())}") from error


@strict
class RelationConfig(PreTrainedConfig):
    """Settings that all models share.

    Args:
        encoder_config: The Transformer's config, as a dictionary.
        encoder_name: The Hub id of the encoder that training started from.
        encoder_revision: Its Hub revision. None is the default branch.
        marker: The text inserted on both sides of each mention. May be empty.
        window: The number of tokens that the encoder reads at once.
        tight_windows: Shorten a long document's windows to the minimum that their overlap requires, which is faster.
        cpu_bf16: At inference, run the encoder in bf16 on a CPU that supports it, as on a GPU.
        threshold: The score above which a relation is reported.
        task: The labels and tensor shapes of the fitted task, if there is one.
        is_fine_tuned: Whether the weights were trained outside a release of this package. Training sets it.
        weights_license: The Hub identifier of the licence of the released weights, for the model card.
        training_corpora: Each corpus of the released weights and its licence, for the model card.
        training_metadata: A table for each training stage, for the model card.
    """

    has_no_defaults_at_init = True

    encoder_config: dict[str, Any] | None = None
    encoder_name: str | None = None
    encoder_revision: str | None = None
    marker: str | None = "*"
    window: int = bounded_field(512, minimum=3)
    tight_windows: bool = False
    cpu_bf16: bool = False
    threshold: float | int | None = bounded_field(0.5, 0, 1)
    task: dict[str, Any] | None = None
    is_fine_tuned: bool = False
    weights_license: str | None = None
    training_corpora: dict[str, str] | None = None
    training_metadata: dict[str, Any] | None = None
    format_version: int = FORMAT_VERSION

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        self.custom_pipelines = {
            "relation-extraction": {"impl": "pipeline_rapl.RelationExtractionPipeline", "pt": ["AutoModel"]}
        }

    @classmethod
    def from_dict(cls, config_dict: dict[str, Any], **kwargs: Any) -> Any:
        """Create a config from a saved one of any supported format."""
        result = super().from_dict(migrate_config(config_dict), **kwargs)
        config = result[0] if isinstance(result, tuple) else result
        config.validate()  # the overrides in `kwargs` are assigned after the constructor's validation
        return result

    @classmethod
    def check_setting_names(cls, names: Iterable[str]) -> None:
        """Raise `InputError` if one of `names` is not a field of this config."""
        if unknown := sorted(set(names) - {field.name for field in fields(cls)}):
            raise InputError(f"{cls.__name__} has no setting {unknown[0]!r}. See its docstring.")


@strict
class RaplConfig(RelationConfig):
    """RAPL (Meng et al., 2023). The defaults are the paper's in-domain settings.

    Args:
        top_k_percent: k, the percentage of tokens at which relation attention joins an instance's pair attention.
        relation_attention: False builds instances from the pair attention alone (-IBPC).
        base_nota: N, the number of learned NOTA vectors.
        nota_mix: m, the weight of the support's NOTA pairs in the NOTA prototypes. 0 is -TNPG.
        contrastive: "relation_weighted", or "supervised" for a plain loss over pairs (+SCL).
        contrastive_weight: Lambda. 0 is -RCL.
        temperature: Tau, of the contrastive loss.
        max_labels: The maximum number of labels for one pair.
    """

    model_type = "rapl"

    top_k_percent: float | int = bounded_field(15, 0, 100)
    relation_attention: bool = True
    base_nota: int = bounded_field(15, minimum=1)
    nota_mix: float | int = bounded_field(0.1, 0, 1)
    contrastive: Literal["relation_weighted", "supervised"] = "relation_weighted"
    contrastive_weight: float | int = bounded_field(0.1, minimum=0)
    temperature: float | int = bounded_field(0.4, minimum=_MIN_POSITIVE)
    max_labels: int = bounded_field(2, minimum=1)


@strict
class MnavConfig(RelationConfig):
    """DL-MNAV and its variants (Popovic and Färber, 2022). Untrained, with both variants on, it is DL-Base.

    Args:
        base_nota: The number of learned NOTA vectors.
        support_instances: +SIE. At inference each support instance is a prototype.
        support_nota: +SBN. Support NOTA pairs join the learned vectors in training, and replace them at inference.
        max_labels: The maximum number of labels for one pair.
    """

    model_type = "rapl-mnav"

    base_nota: int = bounded_field(20, minimum=1)
    support_instances: bool = False
    support_nota: bool = False
    max_labels: int = bounded_field(1, minimum=1)


@strict
class MatcherConfig(RelationConfig):
    """The default model.

    Args:
        threshold: None gives each relation its own: `threshold_base`, plus `threshold_slope` times the score that
            its true pairs are expected to get.
        pair_width: The width of the learned pair vector. Half of it is for each direction.
        lexicon_width: The width of the frozen word vectors.
        calibrator_width: The width of the network that turns comparisons with the support into a score.
        ridge: The penalty of the ridge regressions that are solved on each support set.
        rate_weight: The maximum weight, in a logit, of the label's frequency among the support's pairs with the
            same types and distance.
        store_name_vectors: Store the examples' name vectors in a task. Without them, fewer names can be recovered.
        store_corrections: Store the support's offsets and relations by the digest of each text, and return them for it.
        mention_detector: The config of the `MentionDetector`. Without one, a token classifier finds the entities.
        label_scorer: The config of the `LabelScorer`.
        verifier: The config of the `Verifier`.
        fusion: The fields of `FusionSettings`. With None, the label scorer and the verifier are not used.
    """

    model_type = "rapl-matcher"

    threshold: float | int | None = bounded_field(None, 0, 1)
    threshold_base: float | int = bounded_field(0.07, 0, 1)
    threshold_slope: float | int = bounded_field(0.3, 0, 1)
    pair_width: int = bounded_field(192, minimum=2)
    lexicon_width: int = bounded_field(192, minimum=1)
    calibrator_width: int = bounded_field(64, minimum=2)
    ridge: float | int = bounded_field(1.0, minimum=_MIN_POSITIVE)
    rate_weight: float | int = bounded_field(0.0, 0, 1)
    store_name_vectors: bool = True
    store_corrections: bool = False
    mention_detector: dict[str, Any] | None = None
    label_scorer: dict[str, Any] | None = None
    verifier: dict[str, Any] | None = None
    fusion: dict[str, Any] | None = None

    def validate_pair_width(self) -> None:
        """`@strict` calls this. Each direction takes half of the pair vector."""
        if self.pair_width % 2:
            raise ValueError(f"`pair_width` must be even, got {self.pair_width}.")


@strict
class KdDocreConfig(RelationConfig):
    """KD-DocRE (Tan et al., 2022). With `loss="adaptive_threshold"` and `axial_layers=0` it is ATLOP.

    Args:
        labels: The relations that the model finds. Training sets them from its data.
        entity_types: The types that it knows, with `hints`. Training sets them too.
        pair_width: The width of each side of a pair. None is the encoder's width.
        group_size: The size of the bilinear form's groups. It must divide `pair_width`.
        grid_width: The width of a pair's vector. None is half of the encoder's width.
        axial_layers: The number of layers of axial attention.
        loss: "adaptive_focal" as in the authors' code, "paper_focal" without its constant weight, or
            "adaptive_threshold".
        gamma: The exponent of the focal losses.
        hints: Also read the entities' types, distance and order, which the paper does not. Short runs need them.
        max_labels: The maximum number of labels for one pair.
    """

    model_type = "kd-docre"

    labels: list[str] | None = None
    entity_types: list[str] | None = None
    pair_width: int | None = bounded_field(None, minimum=1)
    group_size: int = bounded_field(8, minimum=1)
    grid_width: int | None = bounded_field(None, minimum=1)
    axial_layers: int = bounded_field(1, minimum=0)
    loss: Literal["adaptive_focal", "paper_focal", "adaptive_threshold"] = "adaptive_focal"
    gamma: float | int = bounded_field(1.0, minimum=0)
    hints: bool = False
    max_labels: int = bounded_field(4, minimum=1)

    def get_widths(self, encoder_width: int) -> tuple[int, int]:
        """Return the widths of a pair's sides and of the grid. Raises `InputError` for an invalid `group_size`."""
        pair_width = self.pair_width or encoder_width
        if pair_width % self.group_size:
            raise InputError(f"group_size must divide the pair width of {pair_width}, and {self.group_size} does not.")
        return pair_width, self.grid_width or encoder_width // 2
