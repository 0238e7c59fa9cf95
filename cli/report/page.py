"""One self-contained HTML page. Users' text is embedded as JSON, and the script inserts it only as text nodes."""

import base64
import hashlib
import json
from collections.abc import Iterable, Mapping
from string import Template
from typing import Any, TextIO

from modeling_rapl.io.triples import get_document_name
from modeling_rapl.server.views import serialize_document

from .bundle import bundle_script, read_asset


def write_report(documents: Iterable[Mapping[str, Any]], stream: TextIO) -> None:
    """Write a page that shows documents, their relations, and the graph or the cluster map.

    Args:
        documents: Validated documents. They are read one at a time.
        stream: The destination.
    """
    items = (
        serialize_document(document, get_document_name(document, number))
        for number, document in enumerate(documents, start=1)
    )
    _write_page(read_asset("./documents.html"), "./documents.js", items, stream)


def write_evaluation(results: Mapping[str, dict[str, Any]], stream: TextIO) -> None:
    """Write a page that shows the analyses of few-shot evaluations.

    Args:
        results: The scores of each benchmark, by name.
        stream: The destination.
    """
    _write_page("", "./evaluation.js", ({"name": name} | scores for name, scores in results.items()), stream)


def _write_page(body: str, script_name: str, items: Iterable[Any], stream: TextIO) -> None:
    script = bundle_script(script_name)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    style = read_asset("shared/base.css") + read_asset("./page.css")
    prefix, suffix = (
        Template(template).substitute(style=style, body=body, script=script, digest=digest)
        for template in read_asset("./page.html").split("$items")
    )
    stream.write(prefix)
    for index, item in enumerate(items):
        stream.write("," * bool(index) + json.dumps(item, ensure_ascii=True).replace("<", "\\u003c"))
    stream.write(suffix)
