"""Registers the models with the Auto classes."""

from transformers import AutoConfig, AutoModel

from modeling_rapl.configuration_rapl import KdDocreConfig, MatcherConfig, MnavConfig, RaplConfig, RelationConfig
from modeling_rapl.configuration_sentence import (
    PretrainingConfig,
    RclConfig,
    SentenceClassifierConfig,
    SentencePrototypeConfig,
)
from modeling_rapl.modeling_base import RelationModel
from modeling_rapl.modeling_classifier import SentenceClassifier
from modeling_rapl.modeling_kd_docre import KdDocreModel
from modeling_rapl.modeling_matcher import MatcherModel
from modeling_rapl.modeling_mnav import MnavModel
from modeling_rapl.modeling_pretraining import PretrainingModel
from modeling_rapl.modeling_rapl import RaplModel
from modeling_rapl.modeling_rcl import RclModel
from modeling_rapl.modeling_sentence_prototypes import SentencePrototypeModel

_CLASSES: dict[type[RelationConfig], type[RelationModel]] = {
    MatcherConfig: MatcherModel,
    RaplConfig: RaplModel,
    MnavConfig: MnavModel,
    KdDocreConfig: KdDocreModel,
    RclConfig: RclModel,
    PretrainingConfig: PretrainingModel,
    SentenceClassifierConfig: SentenceClassifier,
    SentencePrototypeConfig: SentencePrototypeModel,
}
MODELS: dict[str, type[RelationModel]] = {config.model_type: model for config, model in _CLASSES.items()}

for config, model in _CLASSES.items():
    AutoConfig.register(config.model_type, config)
    AutoModel.register(config, model)
