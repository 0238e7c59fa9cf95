import datasets
import pyarrow.parquet
from format_helpers import create_pair_document, generate_documents
from hypothesis import given
from hypothesis import strategies as st
from tiny import SUPPORT

from modeling_rapl import read_documents
from modeling_rapl.io.writing import write_documents

JSON_VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=3),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.sampled_from("ab"), values),
    max_leaves=5,
)


def test_file_from_datasets(tmp_path):
    datasets.Dataset.from_list(SUPPORT).to_parquet(tmp_path / "data.parquet")
    assert list(read_documents(tmp_path / "data.parquet")) == SUPPORT


def test_columns_have_arrow_types_even_if_a_key_first_occurs_in_a_later_batch(tmp_path):
    documents = [{"text": "a"}] * 300 + [create_pair_document(year=1932)] * 300
    documents.append(create_pair_document(relation_fields={"score": 0.5}))
    write_documents(documents, tmp_path / "a.parquet")
    schema = pyarrow.parquet.read_schema(tmp_path / "a.parquet")
    assert [field.name for field in schema.field("relations").type.value_type] == ["head", "tail", "label", "score"]
    assert schema.field("year").type == pyarrow.int64()
    assert list(read_documents(tmp_path / "a.parquet")) == documents


@given(st.lists(st.tuples(generate_documents(), st.dictionaries(st.sampled_from("xy"), JSON_VALUES)), max_size=3))
def test_round_trip(tmp_path_factory, examples):
    documents = [document | fields for document, fields in examples]
    path = tmp_path_factory.getbasetemp() / "round-trip.parquet"
    write_documents(documents, path)
    assert list(read_documents(path)) == documents
