from format_helpers import FIXTURES, create_pair_document, write_bytes

from modeling_rapl import read_documents


def test_table_has_no_control_characters_or_markup():
    text = write_bytes(read_documents(FIXTURES / "control_characters.jsonl"), "table").decode()
    assert not set(text) & set("\x1b\x07\x9b\x00\u202e")
    assert "[bold]a[/bold]" in text


def test_table_shows_the_page_only_if_there_is_one():
    document = create_pair_document(relation_fields={"evidence": {"start": 0, "end": 4, "page": 37}})
    assert {"page", "37"} <= set(write_bytes([document], "table").decode().split())
    assert b"page" not in write_bytes([create_pair_document()], "table")
