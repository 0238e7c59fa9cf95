"""The base class of all models: the encoder, the processor, the fitted task, loading, saving and pushing."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

import torch
from huggingface_hub import CommitInfo, HfApi
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase
from transformers.utils import ModelOutput

from .adapted_encoder import AdaptedEncoder
from .configuration_rapl import RelationConfig, convert_config_errors
from .corrections import Corrections
from .devices import copy_to_host
from .document import MAX_CANDIDATES, MAX_ENTITIES, Document, InputError
from .encoded_document import EncodedDocument
from .encoder import DocumentEncoder
from .entity_detector import MentionDetector
from .entity_tagger import EntityTagger
from .hub_cache import load_cached_first
from .hub_upload import create_repository
from .license_text import LICENSE_TEXT
from .migrations import TENSOR_KEY_MAPPING
from .model_card import render_model_card
from .processing_rapl import RaplProcessor, TokenizedDocument
from .sentence_pairs import Pair
from .task import SupportEncoding

if False:  # Saving copies the files that this one imports, and the directory needs these too.
    from .data_collator import RelationCollator  # noqa: F401
    from .pipeline_rapl import RelationExtractionPipeline  # noqa: F401

_HUB_OPTIONS = ("cache_dir", "force_download", "local_files_only", "revision", "subfolder", "token")
_TAGGER_TENSOR = "tagger_weights"
_PUSH_OPTIONS = ("commit_description", "commit_message", "create_pr", "private", "revision", "token")


@dataclass
class RelationOutput(ModelOutput):
    """The result of a forward pass.

    Args:
        loss: The loss to minimise, if labels were given.
        logits: One [pairs, 1 + relations] matrix for each document that is scored. Column 0 is for no relation.
        contrastive_loss: The contrastive term, where there is one, before it is scaled.
    """

    loss: Tensor | None = None
    logits: list[Tensor] | None = None
    contrastive_loss: Tensor | None = None


class RelationModel[PairChunk](PreTrainedModel):
    """The interface of all models. `PairChunk` is the type in which a model embeds a chunk of entity pairs."""

    base_model_prefix = "relation_model"
    _supports_sdpa = True
    processor: RaplProcessor
    supports_extraction = True  # False for a model that only embeds pairs
    model_card_example = ""  # the call that the model card shows for such a model
    is_few_shot = False
    max_entities = MAX_ENTITIES
    max_candidates = MAX_CANDIDATES

    def __init__(self, config: RelationConfig) -> None:
        super().__init__(config)
        self.encoder = self.create_encoder()
        self.mention_detector: MentionDetector | None = None
        self._get_tagger: Callable[[], EntityTagger] | None = None
        self.task_tensors = nn.Module()
        for name, shape in (config.task or {}).get("shapes", {}).items():
            self.task_tensors.register_buffer(name, torch.zeros(shape))

    def create_encoder(self) -> Any:
        """Create the untrained encoder module."""
        return DocumentEncoder(self.config)

    @classmethod
    def adapt_encoder(cls, encoder: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> None:
        """Modify a pretrained `encoder` and its `tokenizer` in place, before a model is built on them."""

    def copy_encoder(self, pretrained: PreTrainedModel) -> None:
        """Copy the weights of `pretrained` into each of this model's encoders."""
        weights = {key: value for key, value in pretrained.state_dict().items() if not key.startswith("pooler.")}
        for transformer in self._get_transformers():
            transformer.load_state_dict(weights)

    def _get_transformers(self) -> list[PreTrainedModel]:
        return [module.transformer for module in self.modules() if isinstance(module, DocumentEncoder)]

    @classmethod
    def from_encoder(
        cls,
        name: str | Path,
        encoder_settings: dict[str, Any] | None = None,
        *,
        token: str | bool | None = None,
        cache_dir: str | Path | None = None,
        **settings: Any,
    ) -> Self:
        """Create an untrained model over a pretrained encoder.

        Args:
            name: The encoder's Hub id or directory.
            encoder_settings: Overrides of the encoder's config.
            token: The Hub access token.
            cache_dir: The Hub cache directory.
            **settings: Fields of this model's config. `encoder_revision` selects the encoder's revision.

        Returns:
            The model in evaluation mode, with its processor.

        Raises:
            InputError: If a setting is invalid, or the encoder is unsupported or cannot be loaded.
        """
        cls.config_class.check_setting_names(settings)
        with convert_config_errors():
            config = cls.config_class(**{"encoder_name": None if Path(name).exists() else str(name)} | settings)
            hub_options = {"revision": config.encoder_revision, "token": token, "cache_dir": cache_dir}
            try:
                pretrained = load_cached_first(
                    AutoModel.from_pretrained, name, dtype=torch.float32, **hub_options, **(encoder_settings or {})
                )
                if not isinstance(pretrained, RelationModel):
                    tokenizer = load_cached_first(AutoTokenizer.from_pretrained, name, **hub_options)
            except (OSError, ValueError) as error:
                raise InputError(f"The encoder {name} cannot be loaded: {' '.join(str(error).split())}") from error
        if isinstance(pretrained, RelationModel):
            raise InputError(f"{name} is a whole model. Use it as `start_from`, or name its subfolder `encoder`.")
        cls.adapt_encoder(pretrained, tokenizer)
        config.encoder_config = {key: value for key, value in pretrained.config.to_dict().items() if key[0] != "_"}
        model = cls(config)
        model.copy_encoder(pretrained)
        model.processor = RaplProcessor(tokenizer, config.marker or "")
        for encoder in model._get_adapted_encoders():
            encoder.hub_options |= {"token": token, "cache_dir": cache_dir}
        return model.eval()

    @classmethod
    def from_pretrained(cls, name: str | Path, *args: Any, **options: Any) -> Any:
        """Load a saved model of any supported format, with its processor.

        Args:
            name: The model's Hub id or directory.
            *args: As for `PreTrainedModel.from_pretrained`.
            **options: The same. `dtype` applies to the encoders: the heads and the fitted task stay in float32,
                because their margins and ridge regressions need the precision.

        Returns:
            The model, or with `output_loading_info` a tuple that starts with it.

        Raises:
            InputError: If a setting is invalid, or the format is newer than this release's.
            OSError: If the files cannot be read.
        """
        dtype = options.pop("torch_dtype", None) or options.pop("dtype", None) or "auto"
        if dtype == "auto":
            dtype = getattr(options.get("config"), "dtype", None) or torch.float32
        options = {"use_safetensors": True, "key_mapping": TENSOR_KEY_MAPPING} | options | {"dtype": torch.float32}
        with convert_config_errors():
            loaded = super().from_pretrained(name, *args, **options)
        model = loaded[0] if isinstance(loaded, tuple) else loaded
        for transformer in model._get_transformers():
            transformer.to(getattr(torch, dtype) if isinstance(dtype, str) else dtype)
        tokenizer = load_cached_first(
            AutoTokenizer.from_pretrained,
            name,
            config=AutoConfig.for_model(**model.config.encoder_config),
            **{key: options[key] for key in _HUB_OPTIONS if key in options},
        )
        model.processor = RaplProcessor(tokenizer, model.config.marker or "")
        for encoder in model._get_adapted_encoders():
            encoder.use_saved_base(name, {key: options[key] for key in _HUB_OPTIONS if key in options})
        return loaded

    def train(self, mode: bool = True) -> Self:
        """Set the training mode. Every trainer calls this, so it also records that the weights depend on user data."""
        if mode:
            self.config.is_fine_tuned = True
        return super().train(mode)

    @property
    def contains_user_data(self) -> bool:
        """Whether the weights or the fitted task derive from a user's documents."""
        return self.config.is_fine_tuned or self.config.task is not None

    @property
    def task(self) -> SupportEncoding | None:
        """The task that this model was fitted to, which is saved with it."""
        if not (task_config := self.config.task):
            return None
        tensors = dict(self.task_tensors.named_buffers())
        task = SupportEncoding(task_config["labels"], tensors, task_config["entity_types"], get_tagger=self._get_tagger)
        task.descriptions = task_config.get("descriptions", {})
        if corrections := task_config.get("corrections"):
            task.corrections = Corrections(**corrections)
        if tagger := task_config.get("tagger"):
            task.get_tagger = partial(EntityTagger, weights=tensors.pop(_TAGGER_TENSOR, None), **tagger)
        return task

    def set_task(self, task: SupportEncoding | None) -> None:
        """Store a copy of `task` in the model, or remove the fitted task if it is None."""
        self.task_tensors, self.config.task = nn.Module(), None
        self._get_tagger = task.get_tagger if task else None
        if task is not None:
            self.config.task = {"labels": task.labels, "entity_types": task.entity_types, "shapes": {}}
            self.config.task |= {
                "descriptions": task.descriptions,
                "corrections": task.corrections and asdict(task.corrections),
            }
            for name, tensor in task.tensors.items():
                self._store_task_tensor(name, tensor)

    def _store_task_tensor(self, name: str, tensor: Tensor) -> None:
        self.task_tensors.register_buffer(name, tensor.detach().clone().contiguous())
        self.config.task["shapes"][name] = list(tensor.shape)

    def _store_tagger(self) -> None:
        """Learn the task's entity types now, if no raw text has needed them yet."""
        if self._get_tagger:
            tagger, self._get_tagger = self._get_tagger(), None
            self.config.task["tagger"] = {"types": tagger.types, "name_types": tagger.name_types}
            if tagger.weights is not None:
                self._store_task_tensor(_TAGGER_TENSOR, tagger.weights)

    def _get_adapted_encoders(self) -> list[AdaptedEncoder]:
        return [module for module in self.modules() if isinstance(module, AdaptedEncoder)]

    def build_training_batch(self, documents: Sequence[Document], relations: Mapping[str, str]) -> dict[str, Any]:
        """Convert annotated documents to the keyword arguments of `forward`. `RelationCollator` calls this.

        Args:
            documents: Validated documents with `entities` and `relations`.
            relations: Descriptions of some or all of their labels.

        Returns:
            The arguments, including `labels`.

        Raises:
            InputError: If the model cannot be trained on batches of documents.
        """
        raise InputError(f"{type(self).__name__} does not support `RelationCollator`. Train it with `rapl train`.")

    def encode(self, documents: Sequence[TokenizedDocument]) -> list[EncodedDocument]:
        """Run the encoder on the processor's output."""
        return self.encoder(documents)

    def embed_pairs(self, document: EncodedDocument) -> Iterator[PairChunk]:
        """Yield the features of all ordered entity pairs of `document`, a chunk at a time."""
        raise NotImplementedError

    def score(self, task: SupportEncoding, document: TokenizedDocument, chunks: Iterable[PairChunk]) -> Tensor:
        """Return the [entities, entities, labels] scores in [0, 1] of `document`, with zeros on the diagonal."""
        raise NotImplementedError

    def compute_all_scores(
        self, task: SupportEncoding, documents: Iterable[tuple[TokenizedDocument, Iterable[PairChunk]]]
    ) -> Iterator[Tensor]:
        """Yield `score` for each document and its chunks. A model that batches documents overrides this instead."""
        return (self.score(task, tokens, chunks) for tokens, chunks in documents)

    def score_documents(
        self, task: SupportEncoding, documents: Sequence[Document]
    ) -> Iterator[tuple[TokenizedDocument, Tensor]]:
        """Yield the tokens and the [entities, entities, labels] scores of each of `documents`, on the host."""
        encoded = self.encode(self.processor(documents))
        scores = self.compute_all_scores(task, ((document.tokens, self.embed_pairs(document)) for document in encoded))
        return zip((document.host for document in encoded), copy_to_host(scores), strict=True)

    def compute_pair_vectors(
        self, documents: Sequence[Document], pairs: Sequence[list[Pair] | None]
    ) -> Iterator[tuple[list[Pair], Tensor]]:
        """Embed entity pairs for clustering.

        Args:
            documents: Documents with entities.
            pairs: The pairs to embed in each document. None selects the pairs that are likely to be related.

        Returns:
            Each document's pairs and their [pairs, width] vectors.

        Raises:
            InputError: If the model has no such vectors.
        """
        raise InputError(f"{type(self).__name__} cannot discover relations. Use the default model, or an RCL model.")

    def get_default_threshold(self, task: SupportEncoding) -> float | Tensor:
        """Return one threshold for all labels of `task`, or a [labels] tensor."""
        return self.config.threshold

    def save_pretrained(self, save_directory: str | Path, *, push_to_hub: bool = False, **options: Any) -> None:
        """Write the weights, the tokenizer, the code, its licence and a model card.

        Args:
            save_directory: The output directory, which is created if necessary.
            push_to_hub: Also call `push_to_hub`, with `repo_id` (default: the directory's name) and its options.
            **options: As for `PreTrainedModel.save_pretrained`.

        Raises:
            InputError: As `push_to_hub` does.
        """
        repo_id = options.pop("repo_id", None) or Path(save_directory).resolve().name
        push_options = {key: options.pop(key) for key in _PUSH_OPTIONS if key in options}
        type(self).register_for_auto_class("AutoModel")
        type(self.config).register_for_auto_class()
        type(self.processor).register_for_auto_class()
        is_main_process = options.get("is_main_process", True)
        self._store_tagger()
        if is_main_process:
            for encoder in {encoder.subfolder: encoder for encoder in self._get_adapted_encoders()}.values():
                encoder.save_base(Path(save_directory))
            self.processor.save_pretrained(save_directory)
            Path(save_directory, "README.md").write_text(render_model_card(self), encoding="utf-8")
            Path(save_directory, "LICENSE").write_text(LICENSE_TEXT, encoding="utf-8")
        # The original format would restore the tensor names that the migration replaced.
        super().save_pretrained(save_directory, **options | {"save_original_format": False})
        if push_to_hub and is_main_process:
            self.push_to_hub(repo_id, **push_options)

    def push_to_hub(
        self,
        repo_id: str,
        *,
        private: bool | None = None,
        token: str | bool | None = None,
        max_shard_size: int | str = "50GB",
        **options: Any,
    ) -> CommitInfo:
        """Upload the files that `save_pretrained` writes.

        Args:
            repo_id: The repository, which is created if necessary.
            private: True requires a private repository, and False permits a public one. None means True for a fitted
                or fine-tuned model, and the account's default for any other.
            token: The Hub access token.
            max_shard_size: The maximum size of a weights file.
            **options: Passed to `HfApi.upload_folder`, such as `commit_message`.

        Returns:
            The commit.

        Raises:
            InputError: If a private repository is required and the existing one is public. Nothing is uploaded.
        """
        api = HfApi(token=token)
        repo_id = create_repository(api, repo_id, True if private is None and self.contains_user_data else private)
        with tempfile.TemporaryDirectory() as directory:
            self.save_pretrained(directory, max_shard_size=max_shard_size)
            Path(directory, "README.md").write_text(render_model_card(self, repo_id), encoding="utf-8")
            return api.upload_folder(repo_id=repo_id, folder_path=directory, **options)


@torch.no_grad()
def copy_matching_rows(
    layer: nn.Module, names: Sequence[str | None], source_layer: nn.Module, source_names: Sequence[str | None]
) -> None:
    """Copy into `layer`, whose rows have `names`, the rows of `source_layer` that have the same `source_names`."""
    common_names = [name for name in names if name in source_names]
    rows, source_rows = list(map(names.index, common_names)), list(map(source_names.index, common_names))
    for target, source in zip(layer.parameters(), source_layer.parameters(), strict=True):
        target[rows] = source[source_rows]
