from format_helpers import FIXTURES, FOUNDED_BY, generate_token_pairs, get_mention_texts, get_triples, read_document
from hypothesis import given


def test_fixture():
    document = read_document(FIXTURES / "dygie.jsonl")
    assert (document["id"], len(document["entities"]), get_triples(document)) == ("d1", 2, FOUNDED_BY)


def test_document_level_indices_clusters_and_events():
    document = read_document(
        {
            "doc_key": "d",
            "sentences": [["Ada", "Brenner", "spoke"], ["She", "left", "Oslo"]],
            "ner": [[[0, 1, "PER"]], [[5, 5, "LOC"]]],
            "relations": [[], [[3, 3, 5, 5, "from"]]],
            "events": [[], [[[4, "Move"], [5, 5, "Origin"]]]],
            "clusters": [[[0, 1], [3, 3]]],
        }
    )
    assert get_mention_texts(document) == [["Ada Brenner", "She"], ["Oslo"], ["left"]]
    assert get_triples(document) == {("Ada Brenner", "from", "Oslo"), ("left", "Origin", "Oslo")}
    assert document["sentence_spans"] == [[0, 17], [18, 31]]


def test_document_without_ner_has_no_entities_key():
    assert "entities" not in read_document({"doc_key": "d", "sentences": [["Lego"]]})


@given(generate_token_pairs())
def test_round_trip(example):
    words, head, tail, expected = example
    relation = [head[0], head[1] - 1, tail[0], tail[1] - 1, "r"]
    record = {"doc_key": "d", "sentences": [words[:1], words[1:]], "relations": [[], [relation]]}
    assert get_triples(read_document(record)) == expected
