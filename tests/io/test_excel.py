import io

import openpyxl
from format_helpers import (
    FIXTURES,
    create_pair_document,
    write_bytes,
)

from modeling_rapl import read_documents
from modeling_rapl.io import excel


def write_workbook(documents):
    return openpyxl.load_workbook(io.BytesIO(write_bytes(documents, "xlsx")))


def test_text_is_never_a_formula():
    documents = [*read_documents(FIXTURES / "control_characters.jsonl"), create_pair_document("#N/A", "007", "_x0041_")]
    rows = list(write_workbook(documents).active.iter_rows(min_row=2))
    assert {cell.data_type for row in rows for cell in row[:4]} == {"s"}
    assert (rows[0][1].value, rows[0][1].quotePrefix, rows[0][4].value) == ('=HYPERLINK("x")', True, 0.5)
    assert rows[3][1].value == "]]><x/>&amp;\ufffd\ufffd"
    assert [cell.value for cell in rows[-1][1:4]] == ["#N/A", "_x005F_x0041_", "007"]


def test_other_keys_keep_their_values():
    document = create_pair_document(year=1932, account=12345678901234567, is_open=True, ratio=float("nan"))
    header, row = write_workbook([document]).active.values
    assert header[8:] == ("year", "account", "is_open", "ratio")
    assert row[8:] == (1932, "12345678901234567", True, None)


def test_long_text_continues_in_additional_columns():
    note = "😀" * 20_000 + "end"
    header, row = write_workbook([create_pair_document(note=note, year=1932)]).active.values
    assert header[8:] == ("note", "year", "note (2)")
    assert row[8] + row[10] == note


def test_rows_past_the_limit_continue_on_another_sheet(monkeypatch):
    monkeypatch.setattr(excel, "MAX_ROWS", 3)
    workbook = write_workbook([create_pair_document()] * 4)
    assert [[row[0] for row in sheet.values] for sheet in workbook] == [["document", "1", "2"], ["document", "3", "4"]]
