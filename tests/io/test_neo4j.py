import csv
import io
import zipfile

from format_helpers import (
    create_pair_document,
    generate_documents,
    write_bytes,
)
from hypothesis import given
from hypothesis import strategies as st


def write_tables(documents):
    with zipfile.ZipFile(io.BytesIO(write_bytes(documents, "neo4j"))) as archive:
        return [
            archive.read(name).decode().removesuffix("\n").split("\n") for name in ("nodes.csv", "relationships.csv")
        ]


def test_headers_and_rows():
    document = create_pair_document('A "B",\nC', "=D", "based in", {"score": 0.5})
    document["entities"][1] |= {"type": "X;Y", "concept": "Q1"}
    assert write_tables([document]) == [
        [
            "id:ID,name,type,concept,:LABEL",
            'name/a%20%22b%22%2C%20c,"A ""B"", C",,,Entity',
            "concept/Q1,=D,X;Y,Q1,Entity;X_Y",
        ],
        [
            ":START_ID,:END_ID,:TYPE,count:int,score:double,document,evidence,page:int",
            "name/a%20%22b%22%2C%20c,concept/Q1,based in,1,0.5,1,,",
        ],
    ]


@given(st.lists(generate_documents(), max_size=3))
def test_each_line_is_a_row_and_each_edge_has_its_nodes(documents):
    nodes, edges = ([next(csv.reader([line])) for line in lines[1:]] for lines in write_tables(documents))
    assert sorted(row[0] for row in nodes) == sorted({node_id for row in edges for node_id in row[:2]})
    assert sum(int(row[3]) for row in edges) == sum(len(document["relations"]) for document in documents)
