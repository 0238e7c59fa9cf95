from format_helpers import FIXTURES, generate_token_pairs, get_mention_texts, get_triples, read_document
from hypothesis import given


def create_record(words, head, tail, label):
    offsets = {"subj_start": head[0], "subj_end": head[1] - 1, "obj_start": tail[0], "obj_end": tail[1] - 1}
    return {"token": words, "relation": label, **offsets}


def test_fixture():
    document = read_document(FIXTURES / "tacred.json")
    assert [entity["type"] for entity in document["entities"]] == ["ORGANIZATION", "PERSON"]
    assert get_triples(document) == {("Norvik Tools", "org:founded_by", "Ada Brenner")}


def test_no_relation_and_treebank_brackets():
    document = read_document(create_record(["Lego", "-LRB-", "Oslo", "-RRB-"], (0, 1), (2, 3), "no_relation"))
    assert (document["text"], document["relations"]) == ("Lego ( Oslo )", [])
    assert get_mention_texts(document) == [["Lego"], ["Oslo"]]


@given(generate_token_pairs())
def test_round_trip(example):
    words, head, tail, expected = example
    assert get_triples(read_document(create_record(words, head, tail, "r"))) == expected
