import csv
import datetime
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest

from modeling_rapl.document import DocumentError, InputError, get_entity_name
from modeling_rapl.io.cell_format import render_cell
from modeling_rapl.io.reading import read_documents
from modeling_rapl.io.support import read_support

LEGO, ACME = 'Lego, the "toy" maker; it is in Billund.\nOle founded it.', "Acme paid -5 dollars to Norvik."
TRIPLE_ROWS = [
    ["id", "text", "head", "label", "tail"],
    ["lego", LEGO, "Lego", "based in", "Billund"],
    ["none", "Nothing happens here.", "", "", ""],
    ["lego", LEGO, "Lego", "founded by", "Ole"],
]
LAYOUTS = {
    "clean": lambda rows: rows,
    "title": lambda rows: [["Examples, March"], ["Exported", "today"], [], *rows],
    "empty rows": lambda rows: [rows[0], [], ["", ""], *rows[1:], [" "]],
    "letter case": lambda rows: [[f" {name.upper()} " for name in rows[0]], *rows[1:]],
    "empty columns": lambda rows: [["", *row, ""] for row in rows],
    "repeated header": lambda rows: [*rows[:2], rows[0], *rows[2:]],
}


def write_table(path, rows, delimiter=","):
    if path.suffix == ".xlsx":
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append(row)
        workbook.save(path)
    else:
        with path.open("w", encoding="utf-8-sig", newline="") as stream:
            csv.writer(stream, delimiter=delimiter).writerows(rows)
    return path


def get_triples(document):
    return [
        (get_entity_name(document, r["head"]), r["label"], get_entity_name(document, r["tail"]))
        for r in document["relations"]
    ]


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize(("name", "delimiter"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t"), ("a.xlsx", None)])
def test_layouts_give_the_same_documents(tmp_path, layout, name, delimiter):
    lego, empty = read_support(write_table(tmp_path / name, layout(TRIPLE_ROWS), delimiter))
    assert (lego["id"], lego["text"], lego["entities_complete"]) == ("lego", LEGO, False)
    assert get_triples(lego) == [("Lego", "based in", "Billund"), ("Lego", "founded by", "Ole")]
    assert empty == {"id": "none", "text": "Nothing happens here.", "relations": []}
    path = write_table(tmp_path / name, layout([["id", "body"], ["1", LEGO], ["2", ACME]]), delimiter)
    assert list(read_documents(path, text_column="Body")) == [{"id": "1", "text": LEGO}, {"id": "2", "text": ACME}]


def test_the_text_column(tmp_path):
    path = write_table(
        tmp_path / "a.csv", [["Kind", "Body", "entities"], ["text", LEGO, "x"], ["html", ACME, "y"]], ";"
    )
    assert next(read_documents(path)) == {"Kind": "text", "text": LEGO, "entities_column": "x"}
    write_table(path, [["text", "summary"], [LEGO, ACME]])
    assert list(read_documents(path, text_column="summary")) == [{"text_column": LEGO, "text": ACME}]
    path.write_text("text\nLego, a toy maker\n")
    assert list(read_documents(path)) == [{"text": "Lego, a toy maker"}]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("title,body\nLego opens a shop,It is in Billund now.\n", "--text-column .* 'title', 'body'"),
        ("Lego opens a new shop\nIt is in Billund now.\n", "no header row"),
        ("id,text\n1,Lego, a toy maker\n", "row 2: the cell 'a toy maker' is beyond"),
        ('id,text\n1,"Lego\n2,Acme\n', "row 2: malformed quoting"),
        ("id,source\n1,wire\n", "--text-column"),
        ("", "is empty"),
        ("id,text\n1,\n", "row 2, id '1': .* an empty cell"),
        ("text,Text\na,b\n", "two columns are named 'text'"),
        ("text,head,tail\na b,a,b\n", "'label' is missing"),
        ("Title\n\ntext,head,label,tail\nLego in Billund,Lego,in,Bilund\n", "row 4: .* closest match is 'Billund'"),
        ("document,head,label,tail\nd1,Lego,in,Billund\n", "only be given as support"),
    ],
)
def test_invalid_tables(tmp_path, content, expected):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(InputError, match=expected):
        list(read_documents(tmp_path / "a.csv"))


def test_dataframes():
    frame = pd.DataFrame({"id": [7, 8], "Text": [LEGO, None], "date": pd.to_datetime(["2021-03-05", None])})
    frame = frame.assign(tags=[np.array([1, 2]), None], size=[np.nan, 1.5]).set_index("id")
    errors = []
    documents = list(read_documents(frame, on_invalid=errors.append))
    expected = [{"id": 7, "text": LEGO, "date": "2021-03-05", "tags": [1, 2], "size": None}]
    assert json.loads(json.dumps(documents)) == expected
    assert [(type(error), "DataFrame, row 8" in str(error)) for error in errors] == [(DocumentError, True)]
    support = read_support(pd.DataFrame(TRIPLE_ROWS[1:], columns=TRIPLE_ROWS[0]))
    assert [len(document["relations"]) for document in support] == [2, 0]
    assert list(read_documents(pd.DataFrame(support))) == support


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [
        (1200000, '"$"#,##0', "$1,200,000"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (0.125, "0%", "13%"),
        (-5, "0.0_);[Red](0.0)", "(5.0)"),
        (2500000, '0.0,," million"', "2.5 million"),
        (7, "000", "007"),
        (7, "General", None),
        (datetime.date(2021, 3, 5), "[$-409]mmmm\\ d\\,\\ yyyy;@", "March 5, 2021"),
        (datetime.date(2021, 3, 5), "dd.mm.yy", "05.03.21"),
    ],
)
def test_number_formats(value, number_format, expected):
    assert render_cell(value, number_format) == expected


def test_workbooks(tmp_path):
    text = "Acme paid $1,200,000 for 15% on 5 March 2021."
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes"])
    sheet = workbook.create_sheet("Examples")
    sheet.append(["text", "head", "label", "tail"])
    for value, number_format in [(1200000, '"$"#,##0'), (0.15, "0%"), (datetime.date(2021, 3, 5), "d-mmm-yy")]:
        sheet.append([text, "Acme", "r", value])
        sheet.cell(sheet.max_row, 4).number_format = number_format
    sheet.merge_cells("A2:A4")
    workbook.save(tmp_path / "a.xlsx")
    with pytest.warns(UserWarning, match="sheet 'Sheet' has no 'text' column"):
        (document,) = read_support(tmp_path / "a.xlsx")
    assert [tail for _, _, tail in get_triples(document)] == ["$1,200,000", "15%", "5 March 2021"]
    (tmp_path / "a.xlsx").write_text("text")
    with pytest.raises(InputError, match="not a valid XLSX"):
        read_support(tmp_path / "a.xlsx")


def test_json_lines_of_rows(tmp_path):
    rows = [{"text": "Nothing."}, {"text": ACME, "head": "Acme", "label": "paid", "tail": "Norvik"}]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert [get_triples(d) for d in read_support(tmp_path / "a.jsonl")] == [[], [("Acme", "paid", "Norvik")]]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_an_output_table_is_support_together_with_its_documents(rapl, tmp_path, suffix):
    relations = [{"head": "Acme", "label": "=paid", "tail": "-5 dollars", "head_type": "ORG", "score": 0.5}]
    inputs = [{"text": LEGO}, {"text": ACME, "ID": "The wire of a news agency", "relations": relations}]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, inputs)))
    rapl("convert", tmp_path / "in.jsonl", "-o", tmp_path / f"out{suffix}")
    for documents in ([LEGO, ACME], read_documents(tmp_path / "in.jsonl")):
        (document,) = read_support(tmp_path / f"out{suffix}", documents)
        assert (document["text"], get_triples(document)) == (ACME, [("Acme", "=paid", "-5 dollars")])
        assert [entity.get("type") for entity in document["entities"]] == ["ORG", None]


def test_a_directory_with_a_corrected_table_and_its_documents(tmp_path):
    for name, text in {"007": LEGO, "acme": ACME}.items():
        (tmp_path / f"{name}.txt").write_text(text)
    header = ["document", "head", "label", "tail", "score", "evidence"]
    rows = [header, [7, "Lego", "based in", "Billund", 0.9, LEGO], [None, "Lego", "founded by", "Ole"]]
    write_table(tmp_path / "corrected.xlsx", rows)
    (document,) = read_support(tmp_path, iter(lambda: pytest.fail("the input was consumed"), None))
    assert (document["id"], len(document["relations"])) == ("007", 2)
    write_table(tmp_path / "corrected.xlsx", [header, ["acmee", "Acme", "paid", "Norvik"]])
    with pytest.raises(DocumentError, match=r"row 2: .* named 'acmee'. The closest match is 'acme'"):
        read_support(tmp_path)
    with pytest.raises(DocumentError, match="names both document 1 and document 2"):
        read_support(tmp_path / "corrected.xlsx", [{"id": "acmee", "text": text} for text in (LEGO, ACME)])


def test_unannotated_documents_are_not_support():
    assert read_support([{"text": "a"}, {"text": "b", "relations": []}]) == [{"text": "b", "relations": []}]
