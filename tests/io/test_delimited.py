import csv
import io
from datetime import date

import pytest
from format_helpers import (
    FIXTURES,
    TEXTS,
    create_pair_document,
    write_bytes,
)
from hypothesis import given
from hypothesis import strategies as st

from modeling_rapl import read_documents
from modeling_rapl.io.delimited import unescape_formula

COLUMNS = ["document", "head", "label", "tail", "score", "head_type", "tail_type", "evidence"]


def write_rows(documents, output_format="csv"):
    text = write_bytes(documents, output_format).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter="\t" if output_format == "tsv" else ","))


@pytest.mark.parametrize("output_format", ["csv", "tsv"])
def test_columns_are_the_triple_then_the_page_then_other_scalar_keys(output_format):
    evidence = {"evidence": {"start": 0, "end": 4, "page": 3}, "score": 0.5}
    documents = [
        create_pair_document(id="a", year=-1932, Label="x", Label_column="y", tags=["t"], entities_complete=False),
        create_pair_document(relation_fields=evidence, page="iv", day=date(2020, 1, 2), page_spans=[[0, 12]]),
    ]
    assert write_rows(documents, output_format) == [
        [*COLUMNS, "page", "year", "Label_column", "Label_column_column", "page_column", "day"],
        ["a", "Lego", "in", "Billund", "", "", "", "", "", "-1932", "x", "y", "", ""],
        ["2", "Lego", "in", "Billund", "0.5", "", "", "Lego", "3", "", "", "", "iv", "2020-01-02"],
    ]


def test_no_documents_give_a_header_with_a_byte_order_mark():
    assert write_bytes([], "csv") == ("\ufeff" + ",".join(COLUMNS) + "\r\n").encode()


def test_no_cell_is_a_formula_under_any_delimiter():
    documents = [*read_documents(FIXTURES / "control_characters.jsonl"), create_pair_document(**{"=key": "a\n=1"})]
    text = write_bytes(documents, "csv").decode("utf-8-sig")
    for delimiter in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter) for cell in row]
        assert [cell for cell in cells if cell.startswith(tuple("=+-@＝"))] == []


@given(TEXTS.filter(lambda text: "'" not in text), st.sampled_from(["csv", "tsv"]))
def test_text_round_trips(text, output_format):
    _, row = write_rows([create_pair_document(text, note=text)], output_format)
    assert [unescape_formula(row[1]), unescape_formula(row[-1])] == [text, text]
