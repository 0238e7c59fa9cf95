import pytest
from format_helpers import create_pair_document, generate_documents, write_bytes
from hypothesis import given
from hypothesis import strategies as st
from tiny import SUPPORT

from modeling_rapl import InputError, read_documents
from modeling_rapl.io.writing import WRITERS, write_documents


@given(st.lists(generate_documents(), max_size=3), st.sampled_from([".jsonl", ".json"]))
def test_json_round_trip(tmp_path_factory, documents, suffix):
    path = tmp_path_factory.getbasetemp() / f"round-trip{suffix}"
    write_documents(documents, path)
    assert list(read_documents(path)) == documents


@pytest.mark.parametrize("output_format", WRITERS)
def test_every_format_accepts_an_unpaired_surrogate_and_an_empty_input(output_format):
    documents = [create_pair_document(label="a\ud83d", id="\udc80")]
    assert write_bytes(documents, output_format) != write_bytes([], output_format)


def test_unknown_suffix_and_format(tmp_path):
    with pytest.raises(InputError, match=r"the suffix \.xls is not an output format"):
        write_documents(SUPPORT, tmp_path / "out.xls")
    with pytest.raises(InputError, match="Unknown output format 'xls'"):
        write_bytes(SUPPORT, "xls")
    assert list(tmp_path.iterdir()) == []
