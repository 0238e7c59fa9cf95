import pytest
import torch
from tiny import DOCUMENTS, SUPPORT, document, make_random_documents
from transformers import Trainer, TrainingArguments

from modeling_rapl import InputError
from modeling_rapl.data_collator import RelationCollator
from modeling_rapl.extraction import build_task
from modeling_rapl.hub.loading import load_model
from modeling_rapl.layout import compute_layout
from modeling_rapl.pairs import from_grid, iter_pair_chunks


def compute_scores(model, task, documents):
    with torch.no_grad():
        return [scores for _, scores in model.score_documents(task, documents)]


def test_scores_do_not_depend_on_the_label_chunks(make_model, monkeypatch):
    model = make_model(rate_weight=0.6)
    with torch.no_grad():
        model.calibrator.pair_scorer[-1].bias += 3  # so that the labels are probable enough to compete
    support, relations = make_random_documents(12, labels="abcdefg"), {"h": "the maker"}
    queries = [*make_random_documents(3, seed=1), *make_random_documents(1, entities=70), document("[a]")]
    expected = compute_scores(model, build_task(model, support, relations), queries)
    monkeypatch.setattr("modeling_rapl.matcher_calibrator.LABELS_PER_CHUNK", 3)
    monkeypatch.setattr("modeling_rapl.matcher_support._LABELS_PER_SEARCH", 3)
    actual = compute_scores(model, build_task(model, support, relations), queries)
    torch.testing.assert_close(actual, expected, atol=1e-6, rtol=0)


def test_no_tensor_is_larger_than_the_scores_of_many_labels(make_model):
    model = make_model(calibrator_width=8)
    task = build_task(model, SUPPORT, {f"label {index}": "the maker" for index in range(1500)})
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU], profile_memory=True) as profiler:
        (scores,) = compute_scores(model, task, make_random_documents(1, entities=40))
    sizes = [event.self_cpu_memory_usage for event in profiler.events()]
    assert max(sizes) == scores.nbytes


def test_the_layout_does_not_depend_on_the_search_chunks(make_model, monkeypatch):
    (tokens,) = make_model().processor([document("[a] [b] the [a]. [c] [a] in [d] [b]. [a] [c]")])
    (pairs,) = iter_pair_chunks(tokens.entity_count)
    expected = compute_layout(tokens, pairs)
    monkeypatch.setattr("modeling_rapl.layout._MAX_CANDIDATES_PER_SEARCH", 3)
    torch.testing.assert_close(vars(compute_layout(tokens, pairs)), vars(expected))


@torch.no_grad()
def test_updated_descriptions_equal_those_of_a_new_fit(make_model):
    model = make_model(rate_weight=0.6)
    task = build_task(model, SUPPORT, {"born in": "a company"})
    relations = {"founded by": "the maker", "made in": "was based in"}
    expected_task = build_task(model, SUPPORT, relations | {"born in": "a company"})
    texts = {label: f"{label}: {text}" for label, text in relations.items()}
    embeddings = model.embed_relations(model.processor.tokenize_descriptions(texts))
    updated_task = model.update_descriptions(task, [*task.labels, "made in"], embeddings)
    assert updated_task.labels == expected_task.labels and len(task.labels) == 3
    torch.testing.assert_close(updated_task.tensors, expected_task.tensors)


def test_a_task_can_omit_the_name_vectors(make_model):
    expected, actual = (build_task(make_model(store_name_vectors=store), SUPPORT).tensors for store in (True, False))
    omitted_names = {name for name in actual if not actual[name].equal(expected[name])}
    assert omitted_names == {"head_name", "tail_name", "head_name_mean", "tail_name_mean"}
    assert not any(actual[name].any() for name in omitted_names)


def test_forward_returns_the_logits_of_the_scores(make_model):
    model = make_model()
    documents = model.processor(DOCUMENTS)
    with pytest.raises(InputError, match="requires `descriptions`"):
        model(documents)
    task = build_task(model, SUPPORT)
    descriptions = model.processor.tokenize_descriptions({label: label for label in task.labels})
    outputs = [model(documents, descriptions, support=model.processor(SUPPORT))]
    model.set_task(task)
    expected = [from_grid(scores) for scores in compute_scores(model, task, DOCUMENTS)]
    for output in (*outputs, model(documents)):
        assert output.loss is None
        torch.testing.assert_close([logits[:, 1:].sigmoid() for logits in output.logits], expected)


@pytest.mark.parametrize("text", ["[a] the [b]", "[a]", "the"])
def test_a_batch_without_relations_has_a_finite_loss(make_model, text):
    model = make_model()
    loss = model(**RelationCollator(model)([document(text)])).loss
    loss.backward()
    assert loss.isfinite()


def test_transformers_trainer_fine_tunes_the_model(make_model, tmp_path):
    model, documents = make_model(), make_random_documents(8)
    model.set_task(build_task(model, SUPPORT))
    settings = {"max_steps": 30, "learning_rate": 2e-3, "use_cpu": True, "disable_tqdm": True}
    args = TrainingArguments(tmp_path, remove_unused_columns=False, **settings)
    trainer = Trainer(model, args, RelationCollator(model), train_dataset=documents, eval_dataset=documents)
    initial_loss = trainer.evaluate()["eval_loss"]
    trainer.train()
    assert trainer.evaluate()["eval_loss"] < 0.6 * initial_loss
    saved_model = load_model(tmp_path / "checkpoint-30")
    assert saved_model.task is None and saved_model.contains_user_data
    torch.testing.assert_close(saved_model.state_dict(), model.state_dict())


def test_the_collator_explains_removed_columns(make_model):
    with pytest.raises(InputError, match="remove_unused_columns=False"):
        RelationCollator(make_model())([{}])


def test_the_calibration_loss_has_the_same_gradients_in_any_label_chunks(make_model, monkeypatch):
    model = make_model()
    task = build_task(model, SUPPORT)
    with torch.no_grad():
        queries = [(d.tokens, list(model.embed_pairs(d))) for d in model.encode(model.processor(SUPPORT))]

    def compute_gradients():
        return torch.autograd.grad(model.compute_calibration_loss(task, queries), list(model.calibrator.parameters()))

    expected = compute_gradients()
    monkeypatch.setattr("modeling_rapl.matcher_calibrator.LABELS_PER_CHUNK", 2)
    torch.testing.assert_close(compute_gradients(), expected, atol=1e-4, rtol=1e-4)
    assert all(gradient.any() for gradient in expected)
