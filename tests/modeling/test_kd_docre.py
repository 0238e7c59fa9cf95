import pytest
import torch
from tiny import DOCUMENTS, SUPPORT, document, get_scores, make_random_documents

from modeling_rapl import Extractor, InputError
from modeling_rapl.kd_docre_axial_attention import AxialAttention


@pytest.fixture
def model(make_model):
    """Its threshold is 0, so that every score is visible."""
    return make_model("kd-docre", labels=["a", "b"], entity_types=["X"], hints=True, threshold=0.0, axial_layers=2)


def test_axial_attention_is_permutation_equivariant_and_spans_two_hops():
    torch.manual_seed(0)
    layer, grid, order = AxialAttention(16), torch.randn(70, 70, 16), torch.randperm(70)
    torch.testing.assert_close(layer(grid[order][:, order]), layer(grid)[order][:, order])
    perturbed = grid.clone()
    perturbed[2, 3] += 5
    assert (layer(perturbed) - layer(grid))[0, 1].abs().max() > 1e-6


def test_scores_do_not_depend_on_the_batch_or_on_the_size_of_the_grid(model):
    documents = [
        *make_random_documents(1, entities=70),
        *make_random_documents(2),
        document("[Lego] alone."),
        document("None."),
    ]
    batch_results = Extractor(model).predict(documents)
    assert [len(result["relations"]) for result in batch_results] == [70 * 69 * 2, 24, 24, 0, 0]
    for source, result in zip(documents, batch_results, strict=True):
        assert get_scores(Extractor(model).predict(source)) == pytest.approx(get_scores(result), abs=1e-5)


def test_too_many_entities_and_a_support_set_are_rejected(model):
    with pytest.raises(InputError, match="1,000"):
        Extractor(model).predict(make_random_documents(1, entities=1001))
    with pytest.raises(InputError, match="takes no support"):
        Extractor(model).predict(DOCUMENTS, SUPPORT)
    with pytest.raises(InputError, match="takes no support"):
        Extractor(model).fit(SUPPORT)


def test_a_new_schema_keeps_the_scores_of_the_remaining_labels(model):
    (source,) = make_random_documents(1)
    before = {key: score for key, score in get_scores(Extractor(model).predict(source)).items() if key[2] == "b"}
    model.set_schema(["b", "c"], ["W", "X"])
    after = get_scores(Extractor(model).predict(source))
    assert {key: after[key] for key in before} == pytest.approx(before, abs=1e-6)
    assert {label for _, _, label in after} == {"b", "c"}
