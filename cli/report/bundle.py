"""Inlines JavaScript modules, since a page opened from a file cannot import other files."""

import posixpath
import re
from pathlib import Path

from modeling_rapl.server.views import ASSET_DIRECTORY

_REPORT_ASSET_DIRECTORY = Path(__file__).parent / "assets"
_IMPORT = re.compile(r'^import \{[\w, ]+\} from "(.+)";\n', re.MULTILINE)
_EXPORT_KEYWORD = re.compile(r"^export ", re.MULTILINE)


def read_asset(name: str) -> str:
    """Return the content of an asset: "./NAME" is the report's, and "shared/NAME" is also the annotation page's."""
    directory = ASSET_DIRECTORY if name.startswith("shared/") else _REPORT_ASSET_DIRECTORY
    return (directory / name).read_text(encoding="utf-8")


def bundle_script(entry_name: str) -> str:
    """Concatenate a module and its imports, in dependency order.

    The modules share one scope, so their top-level names must differ. Each import must be on one line.

    Args:
        entry_name: A name for `read_asset`.

    Returns:
        A script without `import` and `export`.
    """
    sources: dict[str, str] = {}

    def add_module(name: str) -> None:
        source = read_asset(name)
        for specifier in _IMPORT.findall(source):
            is_relative = specifier.startswith("./")
            add_module(posixpath.join(posixpath.dirname(name), specifier[2:]) if is_relative else specifier)
        sources.setdefault(name, _EXPORT_KEYWORD.sub("", _IMPORT.sub("", source)))

    add_module(entry_name)
    return "\n".join(sources.values())
