import datetime
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modeling_rapl.document import AnnotationError, DocumentError, check_document, check_documents, get_entity_name
from modeling_rapl.name_matching import NameLocator
from modeling_rapl.triple_rows import group_rows


def get_mentions(document):
    return [[document["text"][m["start"] : m["end"]] for m in entity["mentions"]] for entity in document["entities"]]


def annotate(text, *triples, **fields):
    relations = [{"head": head, "label": label, "tail": tail} for head, label, tail in triples]
    return {"text": text, "relations": relations, **fields}


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("Ann and Anna met Ann's aunt.", "Ann", ["Ann", "Ann"]),
        ("Aspirin works. We gave aspirin.", "Aspirin", ["Aspirin", "aspirin"]),
        ("NORVIK TOOLS\nNorvik\n  Tools", " norvik  tools ", ["NORVIK TOOLS", "Norvik\n  Tools"]),
        ("The US told us.", "US", ["US"]),
        ("The US told us.", "us", ["us"]),
        ("the us economy", "US", ["us"]),
        ("She left Apple with an apple.", "Apple", ["Apple"]),
        ("Citroe\u0308n, Citroen", "Citroën", ["Citroe\u0308n"]),
        ("L’Oréal and “Gold”", "L'Ore\u0301al", ["L’Oréal"]),
        ("Nor\xadvik, Nor-\nvik", "Norvik", ["Nor\xadvik", "Nor-\nvik"]),
        ("Rolls-\nRoyce and Rolls–Royce", "Rolls-Royce", ["Rolls-\nRoyce", "Rolls–Royce"]),
        ("5 mg, 2.5 mg, 15 mg, 5mg", "5 mg", ["5 mg", "5mg"]),
        ("$5.2 or $\xa05.", "$5", ["$\xa05"]),
        ("a part of it", "apart", []),
        ("C++ and C", "C++", ["C++"]),
        ("ﬁnance", "finance", ["ﬁnance"]),
        ("任正非创办了华为。华\n为很大", "华为", ["华为", "华\n为"]),
        ("ソニーはSonyです", "Sony", ["Sony"]),
        ("삼성은 서울에 있다", "서울", ["서울"]),
        ("ฉันอยู่กรุงเทพมาก", "กรุงเทพ", ["กรุงเทพ"]),
        ("ولد بالقاهرة", "القاهرة", ["القاهرة"]),
        ("anything", " ", []),
    ],
)
def test_occurrences(text, name, expected):
    assert [text[start:end] for start, end in NameLocator(text).find_spans(name)] == expected


@given(st.lists(st.text("abcéøß", min_size=1, max_size=9), min_size=1, max_size=4), st.sampled_from(["\n", " \xa0"]))
def test_a_name_is_found_in_any_spacing_and_unicode_form(words, space):
    occurrence = unicodedata.normalize("NFD", space.join(words))
    assert NameLocator(f"xx ({occurrence}) yy").find_spans(" ".join(words)) == [(4, 4 + len(occurrence))]


def test_names_become_entities():
    raw = annotate("Bosch GmbH is named after Bosch. BOSCH GMBH grew.", ("bosch gmbh", "named after", "Bosch"))
    raw["relations"][0] |= {"head_type": "ORG ", "tail_type": None}
    raw["relations"].append({"head": "Bosch GmbH", "label": "named after", "tail": "Bosch"})
    document = check_document(raw)
    assert get_mentions(document) == [["Bosch GmbH", "BOSCH GMBH"], ["Bosch"]]
    assert [entity.get("type") for entity in document["entities"]] == ["ORG", None]
    assert document["relations"] == [{"head": 0, "label": "named after", "tail": 1}]
    assert document["entities_complete"] is False
    assert check_document(document) == document


def test_a_name_that_occurs_only_inside_another_is_nested():
    document = check_document(annotate("The University of Oslo.", ("University of Oslo", "in", "Oslo")))
    assert get_mentions(document) == [["University of Oslo"], ["Oslo"]]


def test_names_refer_to_existing_entities():
    entities = [{"mentions": [{"start": 0, "end": 3}, {"start": 13, "end": 16}]}]
    document = check_document(annotate("Ada is here. She left Oslo.", ("she", "left", "Oslo"), entities=entities))
    assert get_mentions(document) == [["Ada", "She"], ["Oslo"]]
    assert "entities_complete" not in document
    with pytest.raises(AnnotationError, match="without quotes"):
        check_document(annotate("Ada is here. She has 0 cats.", ("0", "has", "cats"), entities=entities))


def test_a_missing_name_is_reported_with_its_row_and_the_closest_match():
    text = "Norvik Tools was founded by Ada Brenner."
    rows = [
        {"text": text, "head": "Norvik Tools", "label": "r", "tail": tail} for tail in ("Ada Brenner", "Ada Brener")
    ]
    with pytest.raises(AnnotationError, match=r"row 2: .*'Ada Brener'.* closest match is 'Ada Brenner'"):
        list(check_documents(group_rows(rows)))


def test_rows_are_grouped_by_text():
    text = "Lego, of Billund, began in 1932 and listed on March 5, 2021."
    rows = [
        {"text": "Nothing here.", "head": float("nan"), "label": None, "tail": ""},
        {"id": 1, "text": text, "head": "Lego", "label": "in", "tail": "Billund", "source": "a", "note": "x"},
        {"head": "Lego", "label": "began", "tail": 1932.0, "note": "y"},
        {"text": "Other.", "entities": []},
        {"id": 2, "text": text + " ", "head": "Lego", "label": "listed", "tail": datetime.date(2021, 3, 5)},
    ]
    empty, document, other = check_documents(group_rows(rows))
    assert (empty, other) == ({"text": "Nothing here.", "relations": []}, rows[3])
    assert get_mentions(document) == [["Lego"], ["Billund"], ["1932"], ["March 5, 2021"]]
    assert (document["id"], document["source"]) == (1, "a")
    assert [relation.get("note") for relation in document["relations"]] == ["x", "y", None]


def test_an_incomplete_row_is_rejected():
    with pytest.raises(AnnotationError, match="row 1: the row has no label"):
        list(check_documents(group_rows([{"text": "a b", "head": "a", "tail": "b"}])))


def test_token_indices_as_offsets_are_rejected():
    entities = [{"mentions": [{"start": 0, "end": 2}]}, {"mentions": [{"start": 5, "end": 7}]}]
    with pytest.raises(DocumentError, match=r"2 of 2 mentions .* 'No'.* not tokens"):
        check_document({"text": "Norvik Tools was founded by Ada Brenner.", "entities": entities})
    assert get_mentions(check_document({"text": "华为总部在深圳市", "entities": entities})) == [["华为"], ["深圳"]]


@pytest.mark.parametrize(
    ("names", "expected"),
    [(["Lego", "the company"], "Lego"), (["US", "They"], "US"), (["Hague", "The Hague"], "The Hague"), (["it"], "it")],
)
def test_an_entity_is_not_named_by_an_anaphor(names, expected):
    text = ", ".join(names)
    mentions = [{"start": text.index(name), "end": text.index(name) + len(name)} for name in names]
    assert get_entity_name({"text": text, "entities": [{"mentions": mentions}]}, 0) == expected
