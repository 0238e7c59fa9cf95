import pytest
from format_helpers import (
    FIXTURES,
    FOUNDED_BY,
    convert_token_span,
    generate_token_pairs,
    get_mention_texts,
    get_triples,
    read_document,
)
from hypothesis import given

from modeling_rapl import InputError, read_documents


def test_doccano(tmp_path):
    spans = [{"id": 8, "label": "ORG", "start_offset": 0, "end_offset": 4}]
    spans.append({"id": 3, "label": "LOC", "start_offset": 8, "end_offset": 15})
    record = {
        "id": 1,
        "text": "Lego in Billund",
        "entities": spans,
        "relations": [{"from_id": 8, "to_id": 3, "type": "in"}],
    }
    assert get_triples(read_document(tmp_path / "all.jsonl", record)) == {("Lego", "in", "Billund")}
    assert get_mention_texts(
        read_document(tmp_path / "all.jsonl", {"text": "Lego in Billund", "label": [[0, 4, "ORG"]]})
    ) == [["Lego"]]


@pytest.mark.parametrize("name", ["doccano_crlf.jsonl", "doccano_emoji.jsonl"])
def test_offset_units(name):
    assert get_triples(read_document(FIXTURES / name)) == FOUNDED_BY


@pytest.mark.parametrize(
    ("prefix", "start"),
    [
        ("🎉🎉 ", 5),
        ("🎉🎉 ", 3),
        ("👩‍🔬🇵🇱 ", 3),
        ("Cafe\u0301 ", 5),
        ("a\r\nb\r\n", 6),
        ("a\r\nb\r\n", 4),
        ("🎉\r\n🎉\r\n", 6),
    ],
)
def test_unit_that_selects_whole_words_is_used(prefix, start):
    record = {"text": f"{prefix}Lego makes toys", "label": [[start, start + 4, "ORG"]]}
    assert get_mention_texts(read_document(record)) == [["Lego"]]


def test_unspaced_script_counts_utf16_units():
    assert get_mention_texts(read_document({"text": "🎉华为在深圳", "label": [[2, 4, "ORG"]]})) == [["华为"]]


def test_offsets_that_fit_no_unit_are_rejected():
    with pytest.raises(InputError, match="5-9 do not select whole words"):
        read_document({"text": "🎉 Norvikland Tools", "label": [[5, 9, "ORG"]]})


def test_unambiguous_offsets_may_split_a_word():
    record = {"text": "Lego toys 🎉", "label": [[0, 4, "ORG"], [5, 8, "ITEM"]]}
    assert get_mention_texts(read_document(record)) == [["Lego"], ["toy"]]


def test_older_exports():
    first, second = read_documents(FIXTURES / "doccano_old_unlabelled.jsonl")
    assert (get_mention_texts(first), second) == ([["Norvik Tools"]], {"id": 2, "text": "Nothing to mark here."})
    record = {"text": "Lego", "annotations": [{"label": 3, "start_offset": 0, "end_offset": 4, "user": 1}]}
    assert read_document(record)["entities"][0]["type"] == "3"


def test_unannotated_rows_have_no_entities_key():
    documents = read_documents(FIXTURES / "doccano_unannotated.jsonl")
    assert [set(document) for document in documents] == [{"id", "text", "Comments"}] * 2


@given(generate_token_pairs())
def test_round_trip_in_utf16_units(example):
    words, head, tail, expected = example
    offsets = [convert_token_span(words, span, "utf-16-le") for span in (head, tail)]
    spans = [
        {"id": i, "label": "X", "start_offset": start, "end_offset": end} for i, (start, end) in enumerate(offsets)
    ]
    record = {"text": " ".join(words), "entities": spans, "relations": [{"from_id": 0, "to_id": 1, "type": "r"}]}
    assert get_triples(read_document(record)) == expected
