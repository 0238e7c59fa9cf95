import json

from format_helpers import create_pair_document, get_mention_texts, get_triples, read_document, write_bytes


def test_docred(tmp_path):
    lego = [{"name": "Lego", "sent_id": 0, "pos": [0, 1], "type": "ORG"}, {"sent_id": 1, "pos": [0, 1]}]
    record = {
        "title": "Lego",
        "sents": [["Lego", "makes", "toys", "."], ["It", "is", "in", "South", "Jutland"]],
        "vertexSet": [lego, [{"sent_id": 1, "pos": [3, 5], "type": "LOC"}]],
        "labels": [{"h": 0, "t": 1, "r": "P159", "evidence": [1]}],
    }
    document = read_document(tmp_path / "docred.json", [record])
    assert get_mention_texts(document) == [["Lego", "It"], ["South Jutland"]]
    assert get_triples(document) == {("Lego", "P159", "South Jutland")}


def test_result_file():
    document = create_pair_document(id="t", sentence_spans=[[0, 4], [5, 12]])
    document["relations"][0]["evidence"] = {"start": 5, "end": 12}
    expected = [{"title": "t", "h_idx": 0, "t_idx": 1, "r": "in", "evidence": [1]}]
    assert json.loads(write_bytes([document], "docred-result")) == expected
