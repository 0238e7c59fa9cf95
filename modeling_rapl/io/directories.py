"""Lists the files of an input directory, and names their documents."""

import os
from collections import Counter, deque
from collections.abc import Iterable
from pathlib import Path

from modeling_rapl.document import InputError

STANDOFF_SUFFIXES = (".ann", ".a1", ".a2")
_SYSTEM_FILES = frozenset({"__macosx", "thumbs.db", "desktop.ini"})  # file managers hide them
_BRAT_CONFIG_FILES = frozenset({"annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf"})


def list_input_files(root: Path, exclude: Iterable[str | os.PathLike[str]] = ()) -> list[Path]:
    """List every visible file of a directory, at any depth.

    Args:
        root: The directory. Symbolic links are followed, and each directory is listed once.
        exclude: Files and directories to omit.

    Returns:
        The sorted paths, or `[root]` if `root` is not a directory.

    Raises:
        InputError: A directory cannot be listed.
    """
    if not root.is_dir():
        return [root]
    excluded_paths = {Path(path).resolve() for path in exclude}
    visited = set(root.resolve().parents)  # a link to an ancestor is a loop
    files, queue = [], deque([root])
    while queue:
        directory = queue.popleft()
        if directory.resolve() in visited:
            continue
        visited.add(directory.resolve())
        try:
            paths = sorted(directory.iterdir())
        except OSError as error:
            raise InputError(f"{directory} cannot be read: {error.strerror or error}.") from None
        for path in paths:
            if _is_hidden(path.name) or (excluded_paths and path.resolve() in excluded_paths):
                continue
            if not path.is_dir():
                files.append(path)
            elif path.is_symlink():  # last, so that a directory with two paths is listed under its real one
                queue.append(path)
            else:
                queue.appendleft(path)
    return sorted(files)


def name_documents(root: Path, files: list[Path]) -> dict[Path, str]:
    """Name the document of each file.

    Args:
        root: The input file or directory.
        files: The result of `list_input_files`.

    Returns:
        The relative path of each file without its suffix, or with it if two files would have the same name. A
        standoff file is omitted if its text file is listed, since the two are read together.
    """
    text_stems = {path.with_suffix("") for path in files if path.suffix.lower() == ".txt"}
    relative_paths = {
        path: Path(path.name) if path == root else path.relative_to(root)
        for path in files
        if path.suffix.lower() not in STANDOFF_SUFFIXES or path.with_suffix("") not in text_stems
    }
    stems = {path: strip_gzip_suffix(relative).with_suffix("") for path, relative in relative_paths.items()}
    counts = Counter(stems.values())
    return {path: (stem if counts[stem] == 1 else relative_paths[path]).as_posix() for path, stem in stems.items()}


def strip_gzip_suffix(path: Path) -> Path:
    """Return `path` without a final `.gz`."""
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def find_sibling(path: Path, suffix: str) -> Path | None:
    """Return the existing file that has the stem of `path` and `suffix` in lower or upper case, or None."""
    return next(filter(Path.is_file, (path.with_suffix(suffix), path.with_suffix(suffix.upper()))), None)


def _is_hidden(name: str) -> bool:
    """Office names the lock file of an open document `~$name`."""
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES or name in _BRAT_CONFIG_FILES
