"""Writes the graph as GraphML."""

import io
from collections.abc import Iterable
from typing import Any, TextIO

lazy import networkx

from .graph import build_graph, replace_invalid_xml


def write_graphml(documents: Iterable[Any], stream: TextIO) -> None:
    """Write one directed multigraph for all `documents`."""
    graph, output = build_graph(documents), networkx.MultiDiGraph()
    node_ids = {key: f"n{index}" for index, key in enumerate(graph.nodes)}
    for key, node in graph.nodes.items():
        properties = {"label": node.name, "type": node.type} | ({"concept": node.concept} if node.concept else {})
        output.add_node(node_ids[key], **_replace_invalid_values(properties))
    for index, ((head, label, tail), edge) in enumerate(graph.edges.items()):
        properties = {"label": label, "evidence": ""} | edge
        output.add_edge(node_ids[head], node_ids[tail], f"e{index}", **_replace_invalid_values(properties))
    buffer = io.BytesIO()
    networkx.write_graphml_xml(output, buffer)
    stream.write(buffer.getvalue().decode())


def _replace_invalid_values(properties: dict[str, Any]) -> dict[str, Any]:
    return {name: replace_invalid_xml(value) for name, value in properties.items()}
