import json
from zipfile import ZipFile

import pytest

from modeling_rapl.datasets_scripts.builder import GitHubDirectory, Source
from modeling_rapl.datasets_scripts.document_assembly import assemble_from_names
from modeling_rapl.datasets_scripts.loading import BUILDERS, load_documents
from modeling_rapl.document import get_entity_name


def get_named_triples(document):
    return [
        (get_entity_name(document, relation["head"]), relation["label"], get_entity_name(document, relation["tail"]))
        for relation in document["relations"]
    ]


def get_typed_names(document):
    return [(get_entity_name(document, index), entity["type"]) for index, entity in enumerate(document["entities"])]


def write_file(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "path", "content", "expected"),
    [
        (
            "fewnerd",
            "fewnerd_inter/dev.txt",
            "Ann\tperson-other\nLee\tperson-other\nOslo\tlocation-GPE\n#\tO\nBo\tperson-other\n\nNo\tO\n",
            [("Ann Lee", "person-other"), ("Oslo", "location-GPE"), ("Bo", "person-other")],
        ),
        (
            "multiconer2",
            "multiconer2/English/en-dev.conll",
            "\n# id 1\tdomain=en\nann _ _ B-Artist\nlee _ _ I-Artist\nbo _ _ B-Artist\n\n\n# id 2\nno _ _ O\n",
            [("ann lee", "Artist"), ("bo", "Artist")],
        ),
    ],
)
def test_io_and_bio_tags_are_decoded(tmp_path, name, path, content, expected):
    write_file(tmp_path / path, content)
    first, second = load_documents(name, "dev", tmp_path)
    assert get_typed_names(first) == expected
    assert second["entities"] == []
    assert "relations" not in first


def test_only_triples_whose_names_occur_are_kept():
    triples = [
        ("Bleach : Hell Verse ( film )", "director", "noriyuki abe"),
        ("Bleach: Hell Verse", "publication date", "01 January 2010"),
        ("Bleach: Hell Verse", "based on", "Bleach"),  # occurs only inside the head
        ("Bleach: Hell Verse", "country", "Japan"),  # occurs only inside a word
    ]
    document = assemble_from_names("1", "Bleach: Hell Verse is a 2010 Japanese film by Noriyuki Abe.", triples)
    assert len(document["entities"]) == 3
    assert get_named_triples(document) == [
        ("Bleach: Hell Verse", "director", "Noriyuki Abe"),
        ("Bleach: Hell Verse", "publication date", "2010"),
    ]


@pytest.mark.parametrize(
    ("label", "is_inverted", "expected"),
    [
        ("acquired_by", 0, [("Ajax", "acquired_by", "Bolt Inc")]),
        ("acquired_by", 1, [("Bolt Inc", "acquired_by", "Ajax")]),
        ("merged_with", 0, [("Ajax", "merged_with", "Bolt Inc"), ("Bolt Inc", "merged_with", "Ajax")]),
        ("undefined", 0, []),
    ],
)
def test_core_directions(tmp_path, label, is_inverted, expected):
    spans = {"e1_start": 0, "e1_end": 0, "e2_start": 2, "e2_end": 3}
    record = {"id": "1", "relation": label, "invert_relation": is_inverted, "context": ["Ajax", "and", "Bolt", "Inc"]}
    write_file(tmp_path / "core/train.json", json.dumps([record | spans]))
    assert get_named_triples(load_documents("core", "train", tmp_path)[0]) == expected


def test_hyperred_keeps_only_qualifiers_of_the_tail(tmp_path):
    relation = [0, 0, 1, 2, "[r]cast member", [[3, 3, "[k]character role"], [4, 4, "[k]start time"]]]
    record = {"sentences": [["Dune", "Ann", "Lee", "Chani", "1984"]], "relations": [[relation]]}
    write_file(tmp_path / "hyperred/dev.json", json.dumps(record))
    assert get_named_triples(load_documents("hyperred", "dev", tmp_path)[0]) == [
        ("Dune", "cast member", "Ann Lee"),
        ("Ann Lee", "character role", "Chani"),
    ]


def test_chemprot_mentions_can_be_parts_of_words(tmp_path):
    record = {"text": "<< Dopamine >>rgic [[ D2 ]]Rs", "label": "AGONIST"}
    write_file(tmp_path / "chemprot/train.txt", json.dumps(record))
    assert get_named_triples(load_documents("chemprot", "train", tmp_path)[0]) == [("Dopamine", "AGONIST", "D2")]


def test_a_directory_source_is_extracted_from_its_archive(tmp_path, monkeypatch):
    monkeypatch.delenv("RAPL_DATA", raising=False)
    source = GitHubDirectory("corpus", "owner/name", "abc", "data").locate_directory("texts")
    assert source.url == "https://github.com/owner/name/archive/abc.zip"
    with ZipFile(tmp_path / "abc.zip", "w") as archive:
        archive.writestr("name-abc/data/texts/1.txt", "Lego")
    directory = Source(source.path, str(tmp_path / "abc.zip"), source.archive_path).fetch(None)
    assert (directory / "1.txt").read_text() == "Lego"


def test_a_changed_file_in_a_directory_source_invalidates_the_cache(tmp_path):
    write_file(tmp_path / "mspt/data/1.txt", "water")
    for entity_type in ("Material", "Solvent"):
        write_file(tmp_path / "mspt/data/1.ann", f"T1\t{entity_type} 0 5\twater\n")
        assert get_typed_names(load_documents("mspt", "train", tmp_path)[0]) == [("water", entity_type)]


@pytest.mark.parametrize(
    ("name", "document_count"),
    [
        ("fewnerd", 32_824),
        ("multiconer2", 17_649),
        ("wnut17", 5_690),
        ("crossner", 5_327),
        ("mspt", 230),
        ("men", 199),
        ("hyperred", 5_000),
        ("tekgen", 8_746),
        ("kelm", 3_039),
        ("core", 4_708),
        ("geneva", 2_861),
        ("wikievents", 40),
    ],
)
def test_every_split_loads(data_dir, name, document_count):
    ids = [document["id"] for split in BUILDERS[name].sources for document in load_documents(name, split, data_dir)]
    assert len(ids) == len(set(ids)) == document_count


def test_fire_train_shares_no_sentence_with_the_other_splits(data_dir):
    train, dev, test = (
        {document["text"] for document in load_documents("fire", split, data_dir)} for split in ("train", "dev", "test")
    )
    assert len(train) > 1_000
    assert not train & (dev | test)


def test_knowledgenet_has_coreference_and_explicit_negatives(data_dir):
    documents = {document["id"]: document for document in load_documents("knowledgenet", "train", data_dir)}
    negative_count = sum(
        len(set(document["annotated_labels"]) - {relation["label"] for relation in document["relations"]})
        for document in documents.values()
    )
    assert negative_count == pytest.approx(2_504, abs=20)  # a triple within one entity is dropped
    assert ("Raymond James Bank", "CEO", "He") in get_named_triples(documents["1550-102"])
    assert len(documents["21764-14"]["entities"][0]["mentions"]) >= 4
