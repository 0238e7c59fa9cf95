"""The builder for GENEVA."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from modeling_rapl.io.reading import iter_json_values

from .builder import GitHubDirectory, Row, SourceBuilder
from .document_assembly import assemble_from_spans

_FILES = GitHubDirectory("geneva", "PlusLabNLP/GENEVA", "559e21e98ed16b00422b6cba91750c33cfe4bbcc", "data")
_DEV, _TEST = _FILES.locate_file("val.json"), _FILES.locate_file("test.json")
_TRAINING_SAMPLES = [_FILES.locate_file(f"lr/lr1200/train-s{seed}.json") for seed in range(160, 165)]


class Geneva(SourceBuilder):
    """GENEVA (Parekh et al., 2023). A relation links an event's trigger to an argument, and its label is the role.

    `train` is the union of five overlapping samples of the training set. The sources repeat sentences: each is
    kept in the last of `train`, `dev` and `test` that has it.
    """

    sources: ClassVar = {
        "train": [*_TRAINING_SAMPLES, _DEV, _TEST],
        "dev": [_DEV, _TEST],
        "test": [_TEST],
    }

    def read_split(self, paths: Sequence[Path]) -> Iterator[Row]:
        file_count = len(_TRAINING_SAMPLES) if self.config.name == "train" else 1
        records, later_records = _read_records(paths[:file_count]), _read_records(paths[file_count:])
        for sentence_id, record in records.items():
            if sentence_id in later_records:
                continue
            spans = {mention["id"]: (mention["start"], mention["end"]) for mention in record["entity_mentions"]}
            triples = [
                ((event["trigger"]["start"], event["trigger"]["end"]), argument["role"], spans[argument["entity_id"]])
                for event in record["event_mentions"]
                for argument in event["arguments"]
            ]
            yield assemble_from_spans(sentence_id, record["tokens"], triples)


def _read_records(paths: Sequence[Path]) -> dict[str, Row]:
    return {record["wnd_id"]: record for path in paths for record, _ in iter_json_values(path)}
