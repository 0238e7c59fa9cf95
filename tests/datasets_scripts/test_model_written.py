import re
from itertools import combinations

import pytest

from modeling_rapl.datasets_scripts.model_written import (
    generate_contrast_pairs,
    generate_contrast_support,
    generate_training_documents,
    load_business_news,
    load_contrast_labels,
    load_training_labels,
)
from modeling_rapl.datasets_scripts.model_written.entities import Entity, parse_pools, render_document
from modeling_rapl.datasets_scripts.model_written.labels import read_resource
from modeling_rapl.datasets_scripts.model_written.wordings import inflect_verb, list_wordings
from modeling_rapl.document import check_document, get_entity_name, get_labels

# FREDo's test relations, with synonyms and inverses, and CDR's relation.
FORBIDDEN_PATTERN = re.compile(
    r"\b(country|mother|father|parent(?! company)|child|son|daughter|sibling|brother|sister|head of state|president"
    r"|position|office held|job title|party|league|religion|legislat\w+|production company|subclass|kind of|type of"
    r"|part of|has part|component|language|member\w*|origin|end time|characters?|jurisdiction|cid|causes|induce\w*"
    r"|side effect)\b",
    re.IGNORECASE,
)


@pytest.fixture(scope="module")
def documents():
    return generate_training_documents(3000, seed=0)


@pytest.fixture(scope="module")
def label_sets():
    return [load_training_labels(), load_contrast_labels("test"), load_contrast_labels("dev")]


def get_names(label):
    return {label.name, *label.aliases, *label.inverses}


def get_triples(relations):
    return {(relation["head"], relation["label"], relation["tail"]) for relation in relations}


def assert_valid_annotations(document):
    assert check_document(document) == document
    text = document["text"]
    assert not re.search(r"[<>\[\]|~]|\$[a-z]|\s\s|\.\.", text)
    for entity in document["entities"]:
        for mention in entity["mentions"]:
            name = text[mention["start"] : mention["end"]]
            assert name == name.strip()
            assert not text[: mention["start"]][-1:].isalnum()
            assert not text[mention["end"] :][:1].isalnum()


def test_seed_determines_output(documents):
    assert generate_training_documents(50, seed=0) == documents[:50] != generate_training_documents(50, seed=1)
    assert generate_contrast_pairs(0) == generate_contrast_pairs(0) != generate_contrast_pairs(1)
    assert generate_contrast_support("towed") == generate_contrast_support("towed")


def test_training_annotations_are_consistent(documents, label_sets):
    labels = label_sets[0]
    for document in documents:
        assert_valid_annotations(document)
        facts = get_triples(document["relations"])
        assert not facts & get_triples(document["negatives"])
        for head, name, tail in facts:
            assert [document["entities"][index]["type"] for index in (head, tail)] == labels[name].types
            assert ((tail, name, head) in facts) == labels[name].symmetric


def test_training_documents_cover_all_labels_and_reasons(documents, label_sets):
    assert set().union(*map(get_labels, documents)) == set(label_sets[0])
    reasons = {negative["reason"] for document in documents for negative in document["negatives"]}
    assert reasons == set(read_resource("training_frames")) - {"fact"} | {"reversed", "near_miss", "other_entity"}


def test_training_labels_have_five_wordings_and_compatible_references(label_sets):
    labels = label_sets[0]
    for label in labels.values():
        assert len(list_wordings(label)) >= 5
        for name in label.near_misses + label.implies:
            assert sorted(labels[name].types) == sorted(label.types), (label.name, name)


def test_label_names_are_disjoint_and_not_forbidden(label_sets):
    name_sets = [set().union(*map(get_names, labels.values())) for labels in label_sets]
    for first, second in combinations(name_sets, 2):
        assert not first & second
    assert not list(filter(FORBIDDEN_PATTERN.search, set().union(*name_sets)))


def test_splits_share_no_frame_or_name():
    sources = [{"frames": read_resource("training_frames"), "pools": read_resource("training_pools")}]
    sources += [read_resource("contrast_test"), read_resource("contrast_dev")]
    frame_sets = [{frame for frames in source["frames"].values() for frame in frames} for source in sources]
    name_sets = [
        {name for names in parse_pools(source["pools"]).values() for name in names if "$" not in name}
        for source in sources
    ]
    for first, second in [*combinations(frame_sets, 2), *combinations(name_sets, 2)]:
        assert not first & second


@pytest.mark.parametrize(("split", "pair_count", "label_count"), [("test", 260, 26), ("dev", 100, 10)])
def test_contrast_pairs_differ_in_the_triple(split, pair_count, label_count):
    pairs = generate_contrast_pairs(split=split)
    assert (len(pairs), len({pair.label for pair in pairs})) == (pair_count, label_count)
    assert {pair.reason for pair in pairs} == {"negation", "denial", "plan", "rumour", "reversed"}
    for pair in pairs:
        assert_valid_annotations(pair.true_document)
        assert_valid_annotations(pair.false_document)
        assert pair.true_document["text"] != pair.false_document["text"]
        assert get_triples(pair.true_document["relations"]) == {(pair.head, pair.label, pair.tail)}
        assert (pair.head, pair.label, pair.tail) not in get_triples(pair.false_document["relations"])
        for index in (pair.head, pair.tail):
            true_name = get_entity_name(pair.true_document, index)
            assert true_name.lower() == get_entity_name(pair.false_document, index).lower()


def test_contrast_support_has_three_positive_documents(label_sets):
    for name in label_sets[1] | label_sets[2]:
        support = generate_contrast_support(name)
        assert [get_labels(document) for document in support] == [{name}] * 3
        for document in support:
            assert_valid_annotations(document)


def test_unknown_split_or_label_raises():
    with pytest.raises(ValueError, match="`split` must be one of"):
        generate_contrast_pairs(split="train")
    with pytest.raises(ValueError, match="got 'acquired'"):
        generate_contrast_support("acquired")


def test_business_news_relations_have_expected_types():
    news = load_business_news()
    assert len(news) == 30
    signatures = set()
    for document in news:
        assert_valid_annotations(document)
        types = [entity["type"] for entity in document["entities"]]
        signatures |= {(types[head], label, types[tail]) for head, label, tail in get_triples(document["relations"])}
    assert signatures == {
        ("Company", "acquired", "Company"),
        ("Company", "price", "Money"),
        ("Company", "chief executive", "Person"),
        ("Company", "based in", "Location"),
        ("Company", "supplies", "Company"),
    }


def test_render_document_adapts_punctuation_and_prepositions():
    entities = [
        Entity(0, "Date", "", "4 May 2019", "4 May 2019", "it"),
        Entity(1, "Company", "", "Alder Labs", "Alder", "it"),
        Entity(2, "Company", "", "Verix Inc.", "Verix Inc.", "it"),
    ]
    document = render_document("in <0> <1>'s rival sued <2>.\n<1> won.", entities)
    assert document["text"] == "On 4 May 2019 Alder Labs' rival sued Verix Inc. Alder won."
    assert document["entities"][1]["mentions"] == [{"start": 14, "end": 24}, {"start": 48, "end": 53}]


@pytest.mark.parametrize(
    ("verb", "expected"),
    [
        ("supply", ("supplies", "supplied", "supplied", "supplying")),
        ("ship", ("ships", "shipped", "shipped", "shipping")),
        ("incur", ("incurs", "incurred", "incurred", "incurring")),
        ("oversee", ("oversees", "oversaw", "overseen", "overseeing")),
        ("vie", ("vies", "vied", "vied", "vying")),
    ],
)
def test_inflect_verb(verb, expected):
    assert inflect_verb(verb) == expected
