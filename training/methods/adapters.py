"""Trains the matcher's optional stages, each as low-rank updates of a pretrained encoder. The matcher stays frozen."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

import torch
from torch import nn
from transformers import AutoConfig, AutoModelForSequenceClassification

from modeling_rapl.adapted_encoder import describe_encoder
from modeling_rapl.document import InputError
from modeling_rapl.entity_detector import MentionDetector
from modeling_rapl.label_scorer import LabelScorer
from modeling_rapl.modeling_base import RelationOutput
from modeling_rapl.modeling_matcher import MatcherModel
from modeling_rapl.training.config import Recipe, at_least_one
from modeling_rapl.training.data.corpora import declare_source, stream_documents
from modeling_rapl.training.data.label_examples import ClaimSampler, sample_label_query
from modeling_rapl.training.data.labelled_corpora import LabelledCorpus, load_labelled_corpus, stream_labelled_documents
from modeling_rapl.training.data.mentions import MentionSampler
from modeling_rapl.verifier import Verifier

from .base import TrainingMethod


@dataclass
class AdapterData:
    """With an `encoder`, the stage is created anew. Without one, the initial model's stage is trained further."""

    encoder: str = ""
    revision: str = ""
    rank: int = at_least_one(32)
    frozen_layers: int = 0
    exclude_documents: list[str] = field(default_factory=list)


@dataclass
class MentionData(AdapterData):
    corpora: dict[str, int] = declare_source({}, required=True)  # source -> sampling weight
    batch_characters: int = at_least_one(2000)


@dataclass
class LabelData(AdapterData):
    corpora: dict[str, int] = declare_source({}, stream_labelled_documents, required=True)
    development: bool = False  # whether to train on FREDo's development relations
    batch_size: int = at_least_one(16)


class AdapterMethod(TrainingMethod):
    """Trains the model's attribute `stage_name`, whose `forward` maps a list of examples to a loss."""

    model_class = MatcherModel
    stage_name: ClassVar[str]
    stage_class: ClassVar[type[nn.Module]]

    def select_stage(self, **stage_config: Any) -> None:
        """Create the stage with `stage_config` if `data.encoder` is set, and freeze all other parameters."""
        data = self.data
        if data.encoder:
            encoder = describe_encoder(data.encoder, data.revision or None, data.rank, data.frozen_layers)
            setattr(self.model.config, self.stage_name, {"encoder": encoder} | stage_config)
            setattr(self.model, self.stage_name, self.stage_class({"encoder": encoder} | stage_config))
        if (stage := getattr(self.model, self.stage_name)) is None:
            raise InputError(f"The initial model has no {self.stage_name}. Set `data.encoder` to create one.")
        self.model.requires_grad_(False)
        self.stage: Any = stage.requires_grad_(True)
        self.objective = _StageObjective(stage)


class _StageObjective(nn.Module):
    def __init__(self, stage: nn.Module) -> None:
        super().__init__()
        self.stage = stage

    def forward(self, examples: list[Any]) -> RelationOutput:
        return RelationOutput(loss=self.stage(examples))


class MentionMethod(AdapterMethod):
    """Trains the mention detector. The first corpus gives the name types."""

    data_class, stage_name, stage_class = MentionData, "mention_detector", MentionDetector

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        data = self.data
        corpora = {
            source: [d for d in stream_documents(source, recipe.data_dir) if d.get("id") not in data.exclude_documents]
            for source in data.corpora
        }
        self.sampler = MentionSampler(corpora, data.corpora, data.batch_characters, recipe.seed)
        self.select_stage(types=list(self.sampler.types.items()))
        if self.stage.types != self.sampler.types:
            raise InputError("The initial model's mention detector has other corpora or types. Set `data.encoder`.")

    def get_batch(self, batch_index: int) -> dict[str, Any]:
        return {"examples": self.sampler.get_batch(batch_index)}


class LabelScorerMethod(AdapterMethod):
    """Trains the label scorer. A batch has one document of the first corpus, and samples the rest by weight."""

    data_class, stage_name, stage_class = LabelData, "label_scorer", LabelScorer

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.corpora = _load_corpora(self.data, recipe.data_dir)
        self.select_stage(pair_size=192)

    def get_batch(self, batch_index: int) -> dict[str, Any]:
        rng, weights = self.create_batch_rng(batch_index), list(self.data.corpora.values())
        corpora = [self.corpora[0], *rng.choices(self.corpora, weights, k=self.data.batch_size - 1)]
        return {"examples": [sample_label_query(corpus, rng) for corpus in corpora]}


class VerifierMethod(AdapterMethod):
    """Trains the verifier on true claims and hard negatives."""

    data_class, stage_name, stage_class = LabelData, "verifier", Verifier

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        corpora, weights = _load_corpora(self.data, recipe.data_dir), list(self.data.corpora.values())
        self.sampler = ClaimSampler(corpora, weights, self.data.batch_size, recipe.seed)
        self.select_stage()

    @torch.no_grad()
    def start(self) -> None:
        """Start a new head as an NLI DeBERTa's: half the logit of entailment against the mean of the other classes."""
        name, revision = self.data.encoder, self.data.revision or None
        config = name and AutoConfig.from_pretrained(name, revision=revision)
        if config and config.model_type == "deberta-v2" and "entailment" in config.label2id:
            classifier, head = (
                AutoModelForSequenceClassification.from_pretrained(name, revision=revision),
                self.stage.head,
            )
            contrast = torch.full([config.num_labels], -0.5 / (config.num_labels - 1))
            contrast[config.label2id["entailment"]] = 0.5
            head[0].load_state_dict(classifier.pooler.dense.state_dict())
            head[2].weight.copy_(contrast @ classifier.classifier.weight)
            head[2].bias.copy_(contrast @ classifier.classifier.bias)

    def get_batch(self, batch_index: int) -> dict[str, Any]:
        return {"examples": self.sampler.get_batch(batch_index)}


def _load_corpora(data: LabelData, data_dir: str) -> list[LabelledCorpus]:
    return [load_labelled_corpus(source, data.development, data.exclude_documents, data_dir) for source in data.corpora]
