import sys

import pytest
import rdflib
from format_helpers import TEXTS, create_pair_document, write_bytes
from hypothesis import given
from hypothesis import strategies as st

from modeling_rapl import InputError

QUERY = """SELECT ?head ?label ?tail ?score WHERE {
    ?s ?p ?o . ?s rdfs:label ?head . ?p rdfs:label ?label . ?o rdfs:label ?tail .
    [] rdf:subject ?s ; rdf:predicate ?p ; rdf:object ?o ; rapl:score ?score . }"""


@given(TEXTS, TEXTS, st.floats(0, 1))
def test_round_trip(name, label, score):
    document = create_pair_document(name, "the other entity", label, {"score": score})
    document["entities"][0]["type"] = label
    graph = rdflib.Graph().parse(data=write_bytes([document], "turtle"), format="turtle")
    ((*texts, actual_score),) = graph.query(QUERY)
    assert ([str(text) for text in texts], float(actual_score)) == ([name, label, "the other entity"], score)


def test_iris_depend_only_on_the_entity():
    graph = rdflib.Graph().parse(data=write_bytes([create_pair_document("A <b>", "C", "based in")], "turtle"))
    iris = ("urn:rapl:name/a%20%3Cb%3E", "urn:rapl:relation/based%20in", "urn:rapl:name/c")
    assert tuple(map(rdflib.URIRef, iris)) in graph


def test_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "rdflib", None)
    with pytest.raises(InputError, match=r"pip install 'rapl\[rdf\]'"):
        write_bytes([], "turtle")
