"""The training methods, by the name that a recipe's `task` gives."""

from modeling_rapl.document import InputError

from .adapters import LabelScorerMethod, MentionMethod, VerifierMethod
from .base import TrainingMethod
from .calibration import CalibrationMethod
from .classification import ClassificationMethod
from .distillation import HumanLabelsMethod, SoftLabelsMethod, StudentMethod
from .episodes import EpisodeMethod
from .fewrel import FewRelMethod
from .pairs import PairMethod
from .pretraining import PretrainingMethod
from .rcl import RclMethod
from .supervised import SupervisedMethod

METHODS: dict[str, type[TrainingMethod]] = {
    "episodes": EpisodeMethod,
    "pairs": PairMethod,
    "calibrate": CalibrationMethod,
    "mentions": MentionMethod,
    "label_scorer": LabelScorerMethod,
    "verifier": VerifierMethod,
    "supervised": SupervisedMethod,
    "human_labels": HumanLabelsMethod,
    "soft_labels": SoftLabelsMethod,
    "student": StudentMethod,
    "rcl": RclMethod,
    "pretrain": PretrainingMethod,
    "classify": ClassificationMethod,
    "fewrel": FewRelMethod,
}


def get_method_class(task: str) -> type[TrainingMethod]:
    """Look up a training method.

    Args:
        task: A recipe's `task`.

    Returns:
        The class that implements it.

    Raises:
        InputError: `task` is unknown.
    """
    if task not in METHODS:
        raise InputError(f"`task` must be one of {', '.join(METHODS)}, got {task!r}.")
    return METHODS[task]
