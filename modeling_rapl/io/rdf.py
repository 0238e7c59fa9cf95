"""Writes the graph as RDF Turtle. Text from documents is a literal, or a percent-encoded part of an IRI."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any, TextIO

lazy import rdflib

from modeling_rapl.label_matching import NameIndex

from .graph import build_graph
from .triples import encode_path


def write_turtle(documents: Iterable[Any], stream: TextIO) -> None:
    """Write a triple for each edge of the graph of `documents`, and an `rdf:Statement` with the edge's properties."""
    graph, output, types = build_graph(documents), rdflib.Graph(), NameIndex()
    rdf, rdfs, vocabulary = rdflib.RDF, rdflib.RDFS, rdflib.Namespace("urn:rapl:property/")
    output.bind("rapl", vocabulary)
    for prefix in ("relation", "type"):
        output.bind(prefix, f"urn:rapl:{prefix}/")

    def add_resource(path: str, label: str) -> rdflib.URIRef:
        resource = rdflib.URIRef(f"urn:rapl:{path}")
        output.add((resource, rdfs.label, _create_literal(label)))
        return resource

    entities = {key: add_resource(key, node.name) for key, node in graph.nodes.items()}
    for key, node in graph.nodes.items():
        if node.type:
            entity_type = types.resolve(node.type)
            output.add((entities[key], rdf.type, add_resource(encode_path("type", entity_type), entity_type)))
        if node.concept:
            output.add((entities[key], vocabulary["concept"], _create_literal(node.concept)))
    for index, ((head, label, tail), properties) in enumerate(graph.edges.items()):
        triple = (entities[head], add_resource(encode_path("relation", label), label), entities[tail])
        output.add(triple)
        statement = rdflib.BNode(f"statement{index}")  # a fixed id makes the order of the output deterministic
        output.add((statement, rdf.type, rdf.Statement))
        for role, resource in zip((rdf.subject, rdf.predicate, rdf.object), triple, strict=True):
            output.add((statement, role, resource))
        for name, value in properties.items():
            output.add((statement, vocabulary[name], _create_literal(value)))
    stream.write(output.serialize(format="turtle"))


def _create_literal(value: Any) -> rdflib.Literal:
    # rdflib writes a double with only 7 significant digits.
    return rdflib.Literal(Decimal(repr(value)) if isinstance(value, float) else value)
