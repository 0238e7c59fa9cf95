"""Stores a teacher's logits on disk with their documents. Writing and reading keep at most one shard in memory."""

import json
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import datasets
import numpy as np
import torch
from accelerate import PartialState
from torch import Tensor

from modeling_rapl.batching import iter_batches
from modeling_rapl.document import Document, InputError
from modeling_rapl.evaluation.episodes import create_progress_bar
from modeling_rapl.extraction import check_size
from modeling_rapl.hub.saving import create_directory_atomically
from modeling_rapl.modeling_kd_docre import KdDocreModel
from modeling_rapl.training.fingerprints import hash_records, hash_weights

_DOCUMENTS_PER_SHARD = 256
_INDEX_FILE = "index.json"  # written last, so it also marks the directory as complete
_FEATURES = datasets.Features(document=datasets.Value("string"), logits=datasets.Value("large_binary"))


@torch.no_grad()
def write_soft_labels(teacher: KdDocreModel, documents: Iterable[Document], directory: Path) -> None:
    """Compute and store the teacher's logits. The processes divide the shards between them.

    Args:
        teacher: The model, in evaluation mode.
        documents: Documents with at least two entities each.
        directory: The output directory. A shard that it already has for the same teacher and documents is reused.

    Raises:
        InputError: `documents` is empty, or a document exceeds the teacher's limits.
    """
    state, teacher_digest, shard_names = PartialState(), hash_weights(teacher), []
    shards = iter_batches(create_progress_bar(documents, "Soft labels", "document"), _DOCUMENTS_PER_SHARD)
    for shard_index, shard in enumerate(shards):
        path = directory / f"shard-{shard_index:05}-{hash_records([teacher_digest, *shard])[:16]}"
        shard_names.append(path.name)
        if shard_index % state.num_processes == state.process_index and not path.exists():
            rows = [row for batch in iter_batches(shard) for row in _generate_rows(teacher, batch)]
            with create_directory_atomically(path) as partial_directory:
                datasets.Dataset.from_list(rows, _FEATURES).save_to_disk(partial_directory)
    if not shard_names:
        raise InputError("No document in `data.distant` has two entities. Pass documents with annotated entities.")
    state.wait_for_everyone()
    if state.is_main_process:
        for stale_name in {path.name for path in directory.glob("shard-*")}.difference(shard_names):
            shutil.rmtree(directory / stale_name)
        (directory / _INDEX_FILE).write_text(json.dumps({"labels": teacher.config.labels, "shards": shard_names}))


def _generate_rows(teacher: KdDocreModel, documents: list[Document]) -> Iterator[dict[str, Any]]:
    for document in documents:
        check_size(teacher, document, teacher.task)
    for document, encoded in zip(documents, teacher.encode(teacher.processor(documents)), strict=True):
        record = {key: document.get(key) for key in ("text", "entities", "relations")}
        logits = teacher.compute_pair_logits(encoded).half().cpu().numpy()
        yield {"document": json.dumps(record, default=str), "logits": logits.tobytes()}


class SoftLabels:
    """A memory-mapped dataset of (document, [pairs, 1 + labels] logits).

    Args:
        directory: The output of `write_soft_labels`.

    Raises:
        InputError: The index or a shard is missing.
    """

    def __init__(self, directory: Path) -> None:
        try:
            index = json.loads((directory / _INDEX_FILE).read_bytes())
            shards = [datasets.load_from_disk(directory / name) for name in index["shards"]]
        except (OSError, ValueError) as error:
            raise InputError(
                f"The teacher's logits in {directory} are incomplete. Run a soft_labels stage with a new `output`."
            ) from error
        self.rows = datasets.concatenate_datasets(shards)
        self.labels: list[str] = index["labels"]

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> tuple[dict[str, Any], Tensor]:
        row = self.rows[index]
        logits = np.frombuffer(row["logits"], np.float16).reshape(-1, 1 + len(self.labels))
        return json.loads(row["document"]), torch.from_numpy(logits.astype(np.float32))
