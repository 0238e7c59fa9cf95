"""Writes the graph as the node and relationship files of `neo4j-admin database import`."""

import csv
import io
import zipfile
from collections.abc import Iterable
from typing import Any, BinaryIO

from .graph import build_graph
from .terminal import strip_control_characters

FILE_NAMES = ("nodes.csv", "relationships.csv")
_EDGE_COLUMNS = ("count:int", "score:double", "document", "evidence", "page:int")


def build_neo4j_files(documents: Iterable[Any]) -> dict[str, bytes]:
    """Return the content of each of `FILE_NAMES` for the graph of `documents`."""
    graph = build_graph(documents)
    node_rows = [
        # ";" separates a node's labels.
        [key, node.name, node.type, node.concept, ";".join(filter(None, ["Entity", node.type.replace(";", "_")]))]
        for key, node in graph.nodes.items()
    ]
    edge_rows = [
        [head, tail, label, *(properties.get(column.partition(":")[0]) for column in _EDGE_COLUMNS)]
        for (head, label, tail), properties in graph.edges.items()
    ]
    tables = (
        _format_csv(["id:ID", "name", "type", "concept", ":LABEL"], node_rows),
        _format_csv([":START_ID", ":END_ID", ":TYPE", *_EDGE_COLUMNS], edge_rows),
    )
    return dict(zip(FILE_NAMES, tables, strict=True))


def write_neo4j_archive(documents: Iterable[Any], stream: BinaryIO) -> None:
    """Write both files for `documents` as one ZIP archive."""
    files, buffer = build_neo4j_files(documents), io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    stream.write(buffer.getvalue())


def _format_csv(header: list[str], rows: list[list[Any]]) -> bytes:
    """The importer rejects line breaks inside a field by default, so control characters become spaces."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([strip_control_characters(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue().encode(errors="backslashreplace")
