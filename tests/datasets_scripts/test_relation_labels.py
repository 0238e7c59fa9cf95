import pytest

from modeling_rapl import InputError
from modeling_rapl.datasets_scripts.fredo import DEVELOPMENT_RELATION_IDS, TEST_RELATION_IDS
from modeling_rapl.datasets_scripts.loading import load, load_documents
from modeling_rapl.datasets_scripts.relation_labels import (
    CATALOG_CORPORA,
    RelationLabel,
    is_development_relation,
    is_test_relation,
    load_label_catalog,
)
from modeling_rapl.datasets_scripts.wikidata import load_wikidata_properties
from modeling_rapl.document import get_labels


@pytest.mark.parametrize(
    "name",
    ["P361", "isPartOf", "has part", "Member_Of", "is a member of", "child", "daughter of", "officeholder", "sister"],
)
def test_test_relations_are_recognized_by_name_and_by_alias(name):
    assert is_test_relation(RelationLabel(name))
    assert is_test_relation(RelationLabel("R1", aliases=(name,)))


@pytest.mark.parametrize("name", ["spouse", "employer", "participant", "country of citizenship", "start time", "is a"])
def test_other_names_are_not_test_relations(name):
    assert not is_test_relation(RelationLabel(name))


def test_a_property_id_takes_precedence_over_aliases():
    chairperson = RelationLabel("chairperson", aliases=("president",), property_id="P488")
    assert (is_test_relation(chairperson), is_development_relation(chairperson)) == (False, True)


@pytest.mark.parametrize("property_id", ["P40", "P407", "P453", "P467", "P527", "P541", "P1308", "P1441", "P3450"])
def test_near_twins_and_inverses_are_test_relations(property_id):
    assert is_test_relation(RelationLabel("R1", property_id=property_id))


def test_an_unknown_corpus_raises():
    with pytest.raises(InputError, match="no label catalog for 'wnut17'"):
        load_label_catalog("wnut17")


@pytest.mark.parametrize(
    ("split", "property_ids", "predicate"),
    [
        ("test_in_1doc", TEST_RELATION_IDS, is_test_relation),
        ("dev_1doc", DEVELOPMENT_RELATION_IDS, is_development_relation),
    ],
)
def test_the_held_out_ids_are_those_of_the_official_episodes(data_dir, split, property_ids, predicate):
    assert {*row["relations"] for row in load("fredo", split, data_dir).to_list()} == property_ids
    properties = load_wikidata_properties(data_dir)
    assert all(predicate(RelationLabel(properties[key].name)) for key in property_ids)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("semeval", {"Component-Whole", "Member-Collection", "Entity-Origin"}),
        ("knowledgenet", {"CHILD_OF", "EMPLOYEE_OR_MEMBER_OF", "POLITICAL_AFFILIATION"}),
        ("docred", TEST_RELATION_IDS | {"P22", "P40", "P171", "P205", "P527", "P576", "P1441"}),
        ("core", set()),
        ("chemprot", set()),
        ("mspt", set()),
    ],
)
def test_the_test_relations_of_a_corpus(data_dir, name, expected):
    assert {label for label, entry in load_label_catalog(name, data_dir).items() if is_test_relation(entry)} == expected


@pytest.mark.parametrize("name", CATALOG_CORPORA)
def test_a_catalog_covers_its_corpus_and_leaks_no_test_name(data_dir, name):
    split = {"fewrel": "dev_pubmed"}.get(
        name, "dev" if name in ("redocred", "wiki80", "hyperred", "kelm", "wikievents") else "train"
    )
    catalog = load_label_catalog(name, data_dir)
    labels = {*get_labels(document) for document in load_documents(name, split, data_dir)}
    assert labels - catalog.keys() <= {"Other", "Others"}
    training_labels = [entry for entry in catalog.values() if not is_test_relation(entry)]
    assert training_labels
    assert not [alias for entry in training_labels for alias in entry.aliases if is_test_relation(RelationLabel(alias))]
