import pytest
from format_helpers import (
    FIXTURES,
    SAVE_VARIANTS,
    convert_token_span,
    generate_token_pairs,
    get_mention_texts,
    get_triples,
    read_document,
)
from hypothesis import given

from modeling_rapl import read_documents

BRAT_TEXT = "Protocol\nAllow the tube to cool in ice water.\nKeep H2O cold."
BRAT = """T1\tAction 9 14;24 31\tAllow to cool
T2\tItem 19 23\ttube
T3\tItem 35 44\tice water
T4\tItem 51 54\tH2O
T5\tState 55 59\tcold
E1\tAction:T1 Theme:T2 Theme2:T3
R1\tSetting Arg2:T5 Arg1:E1\t
*\tEquiv T3 T4
A1\tNegated E1
#1\tAnnotatorNotes T1\ta note
"""


@pytest.mark.parametrize("save", SAVE_VARIANTS.values(), ids=SAVE_VARIANTS)
def test_brat(tmp_path, save):
    (tmp_path / "one.txt").write_bytes(save(BRAT_TEXT).encode())
    (tmp_path / "one.ann").write_bytes(save(BRAT).encode())
    (tmp_path / "annotation.conf").write_text("[entities]")
    document = read_document(tmp_path)
    assert document == read_document(tmp_path / "one.txt") == read_document(tmp_path / "one.ann")
    assert get_mention_texts(document) == [["Allow", "to cool"], ["tube"], ["ice water", "H2O"], ["cold"]]
    assert get_triples(document) == {
        ("to cool", *rest) for rest in [("Theme", "tube"), ("Theme", "ice water"), ("Setting", "cold")]
    }


def test_brat_offsets_that_count_carriage_returns(tmp_path):
    (tmp_path / "one.txt").write_bytes(b"One\r\nLego")
    assert get_mention_texts(read_document(tmp_path / "one.ann", "T1\tORG 5 9\tLego")) == [["Lego"]]


def test_utf16_offsets(tmp_path):
    (tmp_path / "one.txt").write_bytes("🎉 Lego toys".encode())
    assert get_mention_texts(read_document(tmp_path / "one.ann", "T1\tORG 3 7\tLego")) == [["Lego"]]


def test_empty_annotation_file_is_unannotated_text(tmp_path):
    (tmp_path / "one.txt").write_text("Lego")
    assert read_document(tmp_path / "one.ann", "") == {"id": "one", "text": "Lego"}


@pytest.mark.parametrize("name", ["", "d1.txt", "d1.a1", "d1.a2"])
def test_bionlp(name):
    assert get_triples(read_document(FIXTURES / "bionlp" / name)) == {("KLF9", "Binds", "SOX3")}


def test_bionlp_nested_events_and_coreference(tmp_path):
    (tmp_path / "d.txt").write_text("KLF9 blocks its expression")
    (tmp_path / "d.a1").write_text("T1\tProtein 0 4\tKLF9")
    (tmp_path / "d.a2").write_text(
        "T2\tRegulation 5 11\tblocks\nT3\tExpression 16 26\texpression\nT4\tExp 12 15\tits\t12 15\tits\n"
        "E1\tRegulation:T2 Theme:E2 Cause:T1\nE2\tExpression:T3\nM1\tSpeculation E1\n"
        "R1\tCoreference Anaphora:T4 Antecedent:T1\t[T1]\n"
    )
    document = read_document(tmp_path)
    assert get_mention_texts(document) == [["KLF9", "its"], ["blocks"], ["expression"]]
    assert get_triples(document) == {("blocks", "Theme", "expression"), ("blocks", "Cause", "KLF9")}


def test_wet_lab_protocols(data_dir):
    protocols = list(read_documents(data_dir / "wlp"))
    assert (len(protocols), sum(len(document["entities"]) for document in protocols)) == (123, 12_294)


@given(generate_token_pairs())
def test_round_trip(tmp_path_factory, example):
    words, head, tail, expected = example
    lines = ["R1\tr Arg1:T1 Arg2:T2"]
    for key, span in (("T1", head), ("T2", tail)):
        start, end = convert_token_span(words, span)
        lines.append(f"{key}\tX {start} {end}\t{' '.join(words[slice(*span)])}")
    path = tmp_path_factory.getbasetemp() / "brat.txt"
    path.write_bytes(" ".join(words).encode())
    assert get_triples(read_document(path.with_suffix(".ann"), "\n".join(lines))) == expected
