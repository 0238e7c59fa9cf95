"""The base class of the `datasets` builders: pinned sources or a local directory, and the document features."""

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import datasets
from datasets import Features, List, Value

from modeling_rapl.document import InputError
from modeling_rapl.io.reading import read_documents

_INT, _TEXT = Value("int32"), Value("string")
_MENTION = {"start": _INT, "end": _INT, "name": _TEXT, "text": _TEXT}
DOCUMENT_FEATURES = Features(
    id=_TEXT,
    text=_TEXT,
    sentence_spans=List(List(_INT)),
    entities=List({"type": _TEXT, "concept": _TEXT, "mentions": List(_MENTION)}),
    relations=List({"head": _INT, "tail": _INT, "label": _TEXT, "evidence_sentences": List(_INT)}),
)

type Row = dict[str, Any]


@dataclass(frozen=True)
class Source:
    """One file or directory of a dataset.

    Attributes:
        path: Its path relative to the data directory.
        url: Its pinned public URL, or None if it cannot be downloaded.
        archive_path: If `url` is an archive, its path in that archive.
    """

    path: str
    url: str | None = None
    archive_path: str | None = None

    def get_local_path(self, data_dir: str | Path | None) -> Path | None:
        """Locate the source in the data directory.

        Args:
            data_dir: The data directory. Defaults to the environment variable `RAPL_DATA`.

        Returns:
            The path, or None if there is no data directory and the source can be downloaded.

        Raises:
            InputError: If the path does not exist.
        """
        directory = data_dir or os.environ.get("RAPL_DATA")
        if not directory and self.url:
            return None
        path = Path(directory or "DATA_DIR", self.path)
        if not path.exists():
            fix = "Specify a data directory that contains it"
            if self.url:
                fix = f"Download {self.url}, or specify no data directory"
            raise InputError(f"{path} is missing. {fix} (docs/datasets.md).")
        return path

    def fetch(self, data_dir: str | Path | None) -> Path:
        """Locate the source in the data directory or, if there is no data directory, download it.

        Args:
            data_dir: The data directory. Defaults to the environment variable `RAPL_DATA`.

        Returns:
            The path of the file or directory.

        Raises:
            InputError: If the data directory lacks the source, or the download fails.
        """
        if local_path := self.get_local_path(data_dir):
            return local_path
        try:
            manager = datasets.DownloadManager()
            if self.archive_path or str(self.url).endswith(".gz"):
                return Path(manager.download_and_extract(self.url), self.archive_path or "")
            return Path(manager.download(self.url))
        except OSError as error:
            raise InputError(
                f"Could not download {self.url}. Specify a data directory that contains {self.path}."
            ) from error


@dataclass(frozen=True)
class GitHubDirectory:
    """A directory of a GitHub repository at one commit, and its copy in the data directory.

    Attributes:
        local_directory: The copy's path relative to the data directory.
        repository: The repository, as `owner/name`.
        commit: The full commit hash.
        remote_directory: The path in the repository. Defaults to its root.
    """

    local_directory: str
    repository: str
    commit: str
    remote_directory: str = ""

    def locate_file(self, name: str, remote_name: str | None = None) -> Source:
        """Return the source of the file `name`. `remote_name` is its name in the repository, if that differs."""
        path = Path(self.remote_directory, remote_name or name).as_posix()
        url = f"https://raw.githubusercontent.com/{self.repository}/{self.commit}/{path}"
        return Source(f"{self.local_directory}/{name}", url)

    def locate_directory(self, name: str) -> Source:
        """Return the source of the subdirectory `name`, which is downloaded in the repository's archive."""
        archive_root = f"{self.repository.partition('/')[2]}-{self.commit}"
        return Source(
            f"{self.local_directory}/{name}",
            f"https://github.com/{self.repository}/archive/{self.commit}.zip",
            Path(archive_root, self.remote_directory, name).as_posix(),
        )


class SourceBuilder(datasets.GeneratorBasedBuilder):
    """A builder with one configuration for each split, so that only the requested split's sources are fetched.

    Args:
        config_name: The split: a key of `sources`.
        data_dir: The data directory. Defaults to `RAPL_DATA`; without either, the sources are downloaded.
        **options: Passed to `datasets.DatasetBuilder`.

    Raises:
        InputError: If the split is unknown, or the data directory lacks one of its sources.
    """

    sources: ClassVar[Mapping[str, Source | Sequence[Source]]]

    def __init__(self, config_name: str, data_dir: str | Path | None = None, **options: Any) -> None:
        if config_name not in self.sources:
            raise InputError(f"{type(self).__name__} has no split {config_name!r}. Use: {', '.join(self.sources)}.")
        sources = self.sources[config_name]
        self._split_sources = [sources] if isinstance(sources, Source) else sources
        self._data_dir = data_dir
        # The library's cache key covers neither the data nor this code.
        paths = sorted(Path(__file__).parent.rglob("*.py"))
        for source in self._split_sources:
            if local_path := source.get_local_path(data_dir):
                paths += sorted(local_path.rglob("*")) if local_path.is_dir() else [local_path]
        digest = hashlib.sha256(b"".join(_hash_file(path) for path in paths if path.is_file())).hexdigest()[:16]
        super().__init__(config_name=config_name, hash=digest, **options)

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(description=self.__doc__, features=self.get_features())

    def _split_generators(self, dl_manager: datasets.DownloadManager) -> list[datasets.SplitGenerator]:
        name_segments = self.config.name.split("_")
        split = "validation" if "dev" in name_segments else "test" if "test" in name_segments else "train"
        # A tuple, because the library treats a list as independent shards.
        paths = tuple(source.fetch(self._data_dir) for source in self._split_sources)
        return [datasets.SplitGenerator(split, gen_kwargs={"paths": paths})]

    def _generate_examples(self, paths: Sequence[Path]) -> Iterator[tuple[int, Row]]:
        for index, row in enumerate(self.read_split(paths)):
            yield index, {key: row.get(key) for key in self.info.features}

    def get_features(self) -> Features:
        """Return the schema of the split's rows."""
        return DOCUMENT_FEATURES

    def read_split(self, paths: Sequence[Path]) -> Iterator[Row]:
        """Yield the split's rows, given one path for each of its sources. By default, concatenate their rows."""
        for path in paths:
            yield from self.generate_rows(path)

    def generate_rows(self, path: Path) -> Iterator[Row]:
        """Yield the rows of the source at `path`. By default, it is in DocRED's format."""
        return read_documents(path, "docred")


def _hash_file(path: Path) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()
