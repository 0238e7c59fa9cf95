"""HaCRED, TACRED and Wiki80."""

import json

import pytest
from tiny import write_jsonl

from modeling_rapl import InputError, read_documents
from modeling_rapl.datasets_scripts.loading import load_documents
from modeling_rapl.document import get_entity_name, get_labels
from modeling_rapl.metrics.counts import get_triples


def test_the_three_hacred_formats_give_the_same_document(tmp_path):
    def build_fields(name, sentence, head, tail):
        vertices = [[{"sent_id": 0, "pos": span, "type": "PER"}] for span in (head, tail)]
        return {
            f"sents_{name}": [sentence],
            f"vertex_{name}": vertices,
            f"labels_{name}": [{"h": 1, "t": 0, "r": "创始人"}],
        }

    words = build_fields("word", ["任正非", "创办", "华为"], [0, 1], [2, 3])
    official = (
        {"id": 7, "text": "任正非创办华为"} | build_fields("char", list("任正非创办华为"), [0, 3], [5, 7]) | words
    )
    flat = {
        "sentText": "任正非创办华为",
        "relationMentions": [{"em1Text": "华为", "em2Text": "任正非", "label": "创始人"}],
    }
    (tmp_path / "hacred").mkdir()
    write_jsonl(tmp_path / "hacred/dev.json", [official])
    loaded = [load_documents("hacred", split, tmp_path)[0] for split in ("dev", "dev_words")]
    for actual in [*read_documents([official, words, flat]), *loaded]:
        assert (actual["text"], get_entity_name(actual, 0), get_entity_name(actual, 1)) == (
            "任正非创办华为",
            "任正非",
            "华为",
        )
        assert get_triples(actual["relations"]) == {(1, 0, "创始人")}


def test_flattened_names_are_located_outside_longer_names():
    triple = {"em1Text": "北京大学", "em2Text": "北京", "label": "位于"}
    (actual,) = read_documents({"sentText": "北京大学在北京", "relationMentions": [triple]})
    assert [entity["mentions"] for entity in actual["entities"]] == [[{"start": 5, "end": 7}], [{"start": 0, "end": 4}]]
    with pytest.raises(InputError, match="北京大学"):
        list(read_documents({"sentText": "在北京", "relationMentions": [triple]}))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_sizes_and_labels_of_the_public_splits(data_dir):
    train, dev = (load_documents("hacred", split) for split in ("train_flat", "dev_flat"))
    names = json.loads((data_dir / "hacred/rel2id.json").read_text()).keys() - {"NA"}
    assert set().union(*map(get_labels, train)) == set().union(*map(get_labels, dev)) == names
    assert (len(train), len(dev), len(load_documents("redocred", "test[450:]"))) == (1500, 1500, 50)


def test_tacred_has_inclusive_ends_and_is_never_downloaded(tmp_path, monkeypatch):
    spans = {"subj_start": 2, "subj_end": 3, "obj_start": 0, "obj_end": 0, "subj_type": "PERSON", "obj_type": "CITY"}
    (tmp_path / "tacred").mkdir()
    item = {"id": "e7", "token": ["Modena", "'s", "Enzo", "Ferrari"], "relation": "per:city_of_birth", **spans}
    (tmp_path / "tacred/dev.json").write_text(json.dumps([item]))
    (actual,) = load_documents("tacred", "dev", tmp_path)
    assert (get_entity_name(actual, 0), get_entity_name(actual, 1), actual["entities"][1]["type"]) == (
        "Enzo Ferrari",
        "Modena",
        "CITY",
    )
    monkeypatch.delenv("RAPL_DATA", raising=False)
    with pytest.raises(InputError, match="data directory"):
        load_documents("tacred", "dev")


def test_wiki80_has_types_and_ids(data_dir):
    first = load_documents("wiki80", "dev")[0]
    assert (get_entity_name(first, 0), first["entities"][0]["concept"], first["entities"][0]["type"]) == (
        "Bud Frye Field",
        "Q14692752",
        "ORG",
    )
    assert len(load_documents("wiki80", "train_1")) == 400
