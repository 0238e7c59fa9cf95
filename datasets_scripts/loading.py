"""Loads a dataset by name, since `datasets.load_dataset` runs no scripts."""

import re
from collections.abc import Iterator
from pathlib import Path

import datasets

from modeling_rapl.document import Document, InputError, check_documents

from .builder import SourceBuilder
from .core import Core
from .crossner import CrossNer
from .docred import Docred, Hacred, Redocred
from .fewnerd import FewNerd
from .fire import Fire
from .fredo import Fredo, Refredo
from .geneva import Geneva
from .hyperred import HyperRed
from .kelm import Kelm
from .knowledgenet import KnowledgeNet
from .men import Men
from .mspt import Mspt
from .multiconer2 import MultiConer2
from .sentence_corpora import ChemProt, FewRel, SemEval, Tacred, Wiki80
from .tekgen import TekGen
from .wikievents import WikiEvents
from .wnut17 import Wnut17

_ROWS_PER_READ = 256
BUILDERS: dict[str, type[SourceBuilder]] = {
    "fredo": Fredo,
    "refredo": Refredo,
    "docred": Docred,
    "redocred": Redocred,
    "hacred": Hacred,
    "fewrel": FewRel,
    "semeval": SemEval,
    "wiki80": Wiki80,
    "chemprot": ChemProt,
    "tacred": Tacred,
    "hyperred": HyperRed,
    "tekgen": TekGen,
    "kelm": Kelm,
    "knowledgenet": KnowledgeNet,
    "core": Core,
    "geneva": Geneva,
    "wikievents": WikiEvents,
    "fewnerd": FewNerd,
    "multiconer2": MultiConer2,
    "wnut17": Wnut17,
    "mspt": Mspt,
    "men": Men,
    "fire": Fire,
    "crossner": CrossNer,
}


def load(name: str, part: str, data_dir: str | Path | None = None) -> datasets.Dataset:
    """Load one split of a dataset.

    Args:
        name: The dataset: a key of `BUILDERS`.
        part: The split. It can end in a slice of its rows, as in `train[500:]`.
        data_dir: The data directory. Defaults to `RAPL_DATA`; without either, the sources are downloaded.

    Returns:
        The rows: documents, or episodes for a split of episodes.

    Raises:
        InputError: If the dataset or split is unknown, or a source cannot be fetched.
    """
    if name not in BUILDERS:
        raise InputError(f"There is no dataset {name!r}. Use: {', '.join(BUILDERS)}.")
    slice_match = re.fullmatch(r"(\w+)\[(\d*):(\d*)\]", part)
    builder = BUILDERS[name](slice_match[1] if slice_match else part, data_dir)
    builder.download_and_prepare()
    (dataset,) = builder.as_dataset().values()
    if not slice_match:
        return dataset
    return dataset.select(range(len(dataset))[int(slice_match[2] or 0) : int(slice_match[3] or len(dataset))])


def stream(name: str, part: str, data_dir: str | Path | None = None) -> Iterator[Document]:
    """Iterate over the validated documents of a split. The arguments and errors are those of `load`."""
    tables = load(name, part, data_dir).with_format("arrow").iter(_ROWS_PER_READ)
    return check_documents((row for table in tables for row in table.to_pylist()), f"{name} {part}, document")


def load_documents(name: str, part: str, data_dir: str | Path | None = None) -> list[Document]:
    """Return the validated documents of a split. The arguments and errors are those of `load`."""
    return list(stream(name, part, data_dir))


def export_parquet(name: str, part: str, directory: str | Path, data_dir: str | Path | None = None) -> Path:
    """Write one split as a Parquet file, which `datasets.load_dataset(directory)` can read.

    Args:
        name: The dataset: a key of `BUILDERS`.
        part: The split.
        directory: The output directory. It is created if it does not exist.
        data_dir: The data directory. Defaults to `RAPL_DATA`; without either, the sources are downloaded.

    Returns:
        The path of the file.

    Raises:
        InputError: If the dataset or split is unknown, or a source cannot be fetched.
    """
    dataset = load(name, part, data_dir)
    path = Path(directory, f"{dataset.split}.parquet")
    path.parent.mkdir(parents=True, exist_ok=True)
    dataset.to_parquet(path)
    return path
