"""Merges the relations of all documents into one graph, which GraphML, Turtle and Neo4j share."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from modeling_rapl.label_matching import NameIndex

from .triples import Node, get_document_name, get_evidence_text, iter_triples

_INVALID_XML_CHARACTER = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


@dataclass
class Graph:
    """Nodes by key, and the properties of each edge by `(head key, label, tail key)`."""

    nodes: dict[str, Node] = field(default_factory=dict)
    edges: dict[tuple[str, str, str], dict[str, Any]] = field(default_factory=dict)


def build_graph(documents: Iterable[Mapping[str, Any]]) -> Graph:
    """Build the graph of validated documents.

    Returns:
        The entities that have a relation, and their edges. An edge has a `count`, and the `document`, `evidence`,
        `score` and `page` of its highest-scoring occurrence. A property without a value is omitted.
    """
    graph, labels = Graph(), NameIndex()
    for number, document in enumerate(documents, 1):
        for triple in iter_triples(document):
            for node in (triple.head, triple.tail):
                graph.nodes.setdefault(node.key, node)
            key = (triple.head.key, labels.resolve(triple.label), triple.tail.key)
            edge = graph.edges.get(key, {"count": 0})
            if not edge["count"] or (triple.score or 0) > edge.get("score", 0):
                properties = {
                    "count": edge["count"],
                    "document": get_document_name(document, number),
                    "evidence": get_evidence_text(document, triple),
                    "score": triple.score,
                    "page": triple.page,
                }
                edge = graph.edges[key] = {name: value for name, value in properties.items() if value not in (None, "")}
            edge["count"] += 1
    return graph


def replace_invalid_xml(value: Any) -> Any:
    """Replace the characters of a string that XML 1.0 cannot represent with U+FFFD. Other values are unchanged."""
    return _INVALID_XML_CHARACTER.sub("\ufffd", value) if isinstance(value, str) else value
