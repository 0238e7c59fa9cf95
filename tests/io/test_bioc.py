import json
from xml.sax.saxutils import escape

import pytest
from format_helpers import FIXTURES, convert_token_span, generate_token_pairs, get_triples, read_document
from hypothesis import given
from hypothesis import strategies as st

from modeling_rapl import InputError, read_documents

CID = {("Zorbanol", "CID", "gout")}


def format_infons(**infons):
    return "".join(f'<infon key="{key}">{value}</infon>' for key, value in infons.items())


def format_annotation(annotation_id, offset, length, text, **infons):
    location = f'<location offset="{offset}" length="{length}"/>'
    return (
        f'<annotation id="{annotation_id}">{format_infons(**infons)}{location}<text>{escape(text)}</text></annotation>'
    )


def format_collection(*documents):
    body = "".join(f"<document><id>{index}</id>{content}</document>" for index, content in enumerate(documents))
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE collection SYSTEM "BioC.dtd"><collection>{body}</collection>'
    )


PASSAGES = (
    "<passage><offset>0</offset><text>Zorbanol</text>"
    + format_annotation("a", 0, 8, "Zorbanol", type="Chemical", MESH="C2")
    + "</passage><passage><offset>20</offset><sentence><offset>20</offset><text>A trial.</text></sentence>"
    + "<sentence><offset>29</offset><text>It causes gout.</text>"
    + format_annotation("b", 39, 4, "gout", type="Disease", identifier="D1")
    + "</sentence></passage>"
)


@pytest.mark.parametrize(
    "relation",
    [
        format_infons(type="CID", entity1="C2", entity2="D1", novel="No"),
        format_infons(relation="CID", Chemical="C2", Disease="D1"),
        format_infons(type="CID", role1="Chemical|C2", role2="Disease|D1") + '<node refid="0" role="0,1"/>',
        format_infons(type="CID") + '<node refid="b" role="Arg2"/><node refid="a" role="Arg1"/>',
    ],
    ids=["BioRED", "CDR", "PubTator3", "nodes"],
)
def test_xml(tmp_path, relation):
    document = read_document(tmp_path / "a.xml", format_collection(f"{PASSAGES}<relation>{relation}</relation>"))
    assert (document["text"], get_triples(document)) == ("Zorbanol\nA trial. It causes gout.", CID)
    assert [entity["concept"] for entity in document["entities"]] == ["C2", "D1"]


def test_json():
    document = read_document(FIXTURES / "bioc.json")
    assert (document["id"], len(document["entities"]), get_triples(document)) == ("1", 2, CID)


def test_pubtator3_json(tmp_path):
    (record,) = json.loads((FIXTURES / "bioc.json").read_text())["documents"]
    roles = {"role1": {"identifier": "C2", "type": "Chemical"}, "role2": {"identifier": "D1", "type": "Disease"}}
    record["relations"] = [{"id": "R1", "infons": {"type": "CID", **roles}, "nodes": [{"refid": "0", "role": "0,1"}]}]
    (tmp_path / "a.json").write_text(json.dumps({"PubTator3": [record, record]}))
    assert list(map(get_triples, read_documents(tmp_path / "a.json"))) == [CID, CID]


def test_invalid_document_is_skipped(tmp_path):
    content = format_collection(
        "<passage><text>No offset</text></passage>", "<passage><offset>0</offset><text>Fine</text></passage>"
    )
    (tmp_path / "a.xml").write_text(content)
    errors = []
    assert list(read_documents(tmp_path / "a.xml", None, errors.append)) == [{"id": "1", "text": "Fine"}]
    assert "document 1: invalid BioC: 'offset' is missing" in str(errors[0])


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<collection><document>", "malformed XML"),
        ("<catalog/>", "root element is <collection>, got <catalog>"),
        (format_collection(PASSAGES.replace('"39"', '"37"')), "annotation b, id '0': the mention says 'gout'"),
        (format_collection(PASSAGES + '<relation id="R1"/>'), "relation R1, id '0': expected 2 nodes"),
    ],
)
def test_invalid_xml(tmp_path, content, expected):
    with pytest.raises(InputError, match=expected):
        read_document(tmp_path / "a.xml", content)


def test_external_entities_are_not_loaded(tmp_path):
    (tmp_path / "other.txt").write_text("Other text")
    declaration = f'<!DOCTYPE collection [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(InputError, match="undefined entity"):
        read_document(tmp_path / "a.xml", declaration + "<collection>&other;</collection>")


@given(generate_token_pairs(), st.sampled_from(["utf-8", "utf-16-le", "utf-32-le"]))
def test_round_trip_in_each_offset_unit(tmp_path_factory, example, encoding):
    words, head, tail, expected = example
    content = f"<passage><offset>7</offset><text>{escape(' '.join(words))}</text></passage>"
    for key, span in (("a", head), ("b", tail)):
        start, end = convert_token_span(words, span, encoding)
        content += format_annotation(key, 7 + start, end - start, " ".join(words[slice(*span)]), identifier=key)
    content += f"<relation>{format_infons(type='r', entity1='a', entity2='b')}</relation>"
    assert (
        get_triples(read_document(tmp_path_factory.getbasetemp() / "bioc.xml", format_collection(content))) == expected
    )
