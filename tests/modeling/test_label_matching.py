"""Labels and types match across case, spacing and underscores, in every interface."""

import json

import pytest
from tiny import DOCUMENTS, ROOT, SUPPORT, document, get_scores, read_jsonl, write_jsonl

from modeling_rapl import Extractor, InputError, RelationExtractionPipeline
from modeling_rapl.document import check_document, remove_types
from modeling_rapl.label_matching import align_types

CASES = ROOT / "tests" / "fixtures" / "labels"
LABELS = ["based in", "born in", "founded by"]


@pytest.fixture(params=["python", "pipeline", "command"])
def predict(request, model_dir, rapl, tmp_path):
    """Returns the scores of each document, from one of the interfaces."""

    def run_command(documents, support=None, relations=None, model=model_dir):
        argv = ["extract", write_jsonl(tmp_path / "in.jsonl", documents), "--model", model]
        if support is not None:
            argv += ["--support", write_jsonl(tmp_path / "support.jsonl", support)]
        if relations is not None:
            argv += ["--relations", write_jsonl(tmp_path / "relations.json", [relations])]
        return [get_scores(json.loads(line)) for line in rapl(*argv).out.splitlines()]

    def run_python(documents, support=None, relations=None, model=model_dir):
        extractor = Extractor.load(model)
        function = extractor.predict if request.param == "python" else RelationExtractionPipeline(model=extractor.model)
        return [get_scores(result) for result in function(documents, support=support, relations=relations)]

    return run_command if request.param == "command" else run_python


@pytest.fixture(scope="module")
def fitted_directory(model_dir, tmp_path_factory):
    directory = tmp_path_factory.mktemp("fitted")
    Extractor.load(model_dir).fit(SUPPORT, {"based in": "its headquarters"}).save_pretrained(directory)
    return directory


def test_label_spellings_are_one_label(predict):
    relations = json.loads((CASES / "18_label_case_relations.json").read_text())
    actual = predict(DOCUMENTS, read_jsonl(CASES / "18_label_case_support.jsonl"), relations)
    assert {label for _, _, label in actual[0]} == set(LABELS)
    assert actual == predict(DOCUMENTS, SUPPORT, {label.lower(): text for label, text in relations.items()})


def test_a_label_has_its_first_spelling(predict):
    support = [document("[Lego] is in [Billund]", (0, 1, label)) for label in ("Based_In", "based in", "basedIn")]
    (actual,) = predict(DOCUMENTS[:1], support, {"BASED IN": "a", "Born_in": "b", "born in": "c"})
    assert {label for _, _, label in actual} == {"Based_In", "Born_in"}


@pytest.mark.parametrize("name", ["19_types_lower_case.jsonl", "19_types_other_scheme.jsonl"])
def test_query_types_in_another_case_or_scheme(predict, name):
    assert predict(read_jsonl(CASES / name), SUPPORT) == predict(DOCUMENTS, SUPPORT)


def test_type_spellings_in_the_support_are_one_type(predict):
    last = SUPPORT[-1] | {"entities": [entity | {"type": entity["type"].lower()} for entity in SUPPORT[-1]["entities"]]}
    assert predict(DOCUMENTS, [*SUPPORT[:-1], last]) == predict(DOCUMENTS, SUPPORT)


def test_an_unknown_type_scores_like_no_type(predict):
    unknown = document("[Lego|Maker] is in [Billund|Town]")
    assert predict([unknown], SUPPORT) == predict([remove_types(check_document(unknown))], SUPPORT)


def test_output_keeps_the_types_of_the_input(model_dir):
    documents = read_jsonl(CASES / "19_types_other_scheme.jsonl")
    assert Extractor.load(model_dir).predict(documents[0], SUPPORT)["entities"] == documents[0]["entities"]


@pytest.mark.parametrize(
    ("task_types", "expected"),
    [
        (["Person", "LOC"], ["Person", "LOC", None, "LOC"]),
        (["GPE", "LOC"], [None, "GPE", None, None]),
        ([], ["PER", "gpe", "Drug", "Location"]),
    ],
)
def test_align_types(task_types, expected):
    query = check_document(document("[a|PER] [b|gpe] [c|Drug] [d|Location]"))
    assert [entity["type"] for entity in align_types(query, task_types)["entities"]] == expected


@pytest.mark.parametrize("label", ["no_relation", "No Relation", "NA", "none"])
def test_a_negative_label_equals_an_unlabelled_pair(predict, label):
    queries, (source,) = (read_jsonl(CASES / f"17_no_relation_{name}.jsonl") for name in ("query", "support"))
    positive, negative = source["relations"]
    actual = predict(queries, [source | {"relations": [positive, negative | {"label": label}]}], {label: "nothing"})
    assert {label for _, _, label in actual[0]} == {"founded by"}
    assert actual == predict(queries, [source | {"relations": [positive]}])


def test_a_support_with_only_negative_labels_is_rejected(model_dir):
    with pytest.raises(InputError, match="neither an example"):
        Extractor.load(model_dir).fit([document("[a] met [b]", (0, 1, "no_relation"))])


def test_descriptions_keep_the_examples_of_a_fitted_model(predict, fitted_directory):
    actual = predict(
        DOCUMENTS, relations={"Born_In": "the birthplace", "rival": "a competitor"}, model=fitted_directory
    )
    relations = {"based in": "its headquarters", "born in": "the birthplace", "rival": "a competitor"}
    for scores, expected in zip(actual, predict(DOCUMENTS, SUPPORT, relations), strict=True):
        assert scores == pytest.approx(expected, abs=2e-5)


def test_fit_with_only_descriptions_keeps_the_examples(fitted_directory):
    extractor = Extractor.load(fitted_directory)
    expected = extractor.predict(DOCUMENTS, relations={"rival": "a competitor"})
    assert extractor.model.task.labels == LABELS
    assert extractor.fit(relations={"rival": "a competitor"}).predict(DOCUMENTS) == expected


def test_cross_validation_audit_and_score_unify_labels(model_dir, rapl, tmp_path):
    extractor, path = Extractor.load(model_dir), CASES / "18_label_case_support.jsonl"
    assert extractor.cross_validate(path) == extractor.cross_validate(SUPPORT)
    assert extractor.audit(path, SUPPORT) == extractor.audit(SUPPORT, SUPPORT)
    gold_path = write_jsonl(tmp_path / "gold.jsonl", SUPPORT)
    assert json.loads(rapl("score", path, "--gold", gold_path, "--train", path, "--json").out)["f1"] == 1
