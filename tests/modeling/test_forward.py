"""The Hugging Face conventions of RAPL, DL-MNAV, KD-DocRE and the sentence-level models."""

import pytest
import torch
from synthetic import LABELS, compute_f1, compute_separation, make_sentences, save_learnable_encoder
from tiny import document, make_random_documents
from transformers import Trainer, TrainingArguments
from transformers.utils import ModelOutput

from modeling_rapl import InputError, RelationCollator
from modeling_rapl.extraction import build_task
from modeling_rapl.hub.auto import MODELS
from modeling_rapl.hub.loading import load_model
from modeling_rapl.pairs import compute_margin_scores, to_grid

TASK_LABELS = list(LABELS[:3])
MODEL_OPTIONS = {
    "rapl": {},
    "rapl-mnav": {},
    "kd-docre": {"labels": TASK_LABELS, "hints": True},
    "sentence-classifier": {"labels": TASK_LABELS, "directions": True},
    "sentence-classifier cnn": {"labels": TASK_LABELS, "directions": True, "cnn": True},
    "sentence-prototypes": {"dropout": 0.0},
    "rcl": {"labels": TASK_LABELS, "projection": False},
    "relation-pretraining": {},
}
SENTENCES = make_sentences(6, labels=TASK_LABELS)


@pytest.fixture(params=MODEL_OPTIONS)
def model(request, tmp_path_factory):
    encoder = save_learnable_encoder(tmp_path_factory.mktemp("encoder"))
    return MODELS[request.param.split()[0]].from_encoder(encoder, **MODEL_OPTIONS[request.param])


def get_features(output):
    return output.embeddings if "embeddings" in output else torch.cat(output.logits)


def test_forward_returns_a_loss_only_with_labels(model):
    output = model(model.processor(SENTENCES))
    assert isinstance(output, ModelOutput) and output.loss is None
    assert get_features(output).isfinite().all() and len(get_features(output)) in (6, 12)  # sentences, or pairs
    loss = model(**RelationCollator(model)(SENTENCES)).loss
    loss.backward()
    assert loss > 0
    assert any(parameter.grad is not None and parameter.grad.any() for parameter in model.encoder.parameters())


def test_bfloat16_agrees_with_float32_and_is_trainable(model, tmp_path):
    model.save_pretrained(tmp_path)
    loaded = type(model).from_pretrained(tmp_path, dtype=torch.bfloat16)
    if not getattr(model.config, "cnn", False):  # `dtype` applies to Transformer encoders
        assert loaded.encoder.transformer.dtype == torch.bfloat16
    actual, expected = (get_features(m(m.processor(SENTENCES))) for m in (loaded, model))
    assert (actual - expected).abs().max() < 0.03 * expected.abs().max()
    loaded.train()(**RelationCollator(loaded)(SENTENCES)).loss.backward()
    gradients = [parameter.grad for parameter in loaded.encoder.parameters() if parameter.grad is not None]
    assert gradients and all(gradient.isfinite().all() for gradient in gradients)


def test_the_transformers_trainer_learns_the_task(model, tmp_path):
    def compute_score(model):
        gold = make_sentences(30, seed=1, labels=TASK_LABELS)
        if model.supports_extraction:
            return compute_f1(model, gold, SENTENCES if model.is_few_shot else None)
        return compute_separation(model.embed(gold), gold)

    options = {"max_steps": 120, "learning_rate": 5e-3, "per_device_train_batch_size": 8, "use_cpu": True}
    args = TrainingArguments(tmp_path, remove_unused_columns=False, disable_tqdm=True, **options)
    dataset = make_sentences(96, labels=TASK_LABELS)
    trainer = Trainer(model, args, RelationCollator(model), train_dataset=dataset, eval_dataset=dataset[:16])
    assert compute_score(model) < 0.8
    initial_loss = trainer.evaluate()["eval_loss"]
    trainer.train()
    assert trainer.evaluate()["eval_loss"] < 0.7 * initial_loss
    assert compute_score(load_model(tmp_path / "checkpoint-120")) > 0.9


@pytest.mark.parametrize("architecture", ["rapl", "rapl-mnav"])
def test_leave_one_out_logits_equal_those_of_extraction(make_model, architecture):
    model = make_model(architecture)
    query = document("[n0] a [n1] by [n2].", (0, 1, "only in the query"))
    support = make_random_documents(3)
    logits = model(model.processor([query, *support])).logits[0]
    assert (logits[:, -1] == -torch.inf).all()
    task = build_task(model, support)
    ((_, expected),) = model.score_documents(task, [query])
    actual = to_grid(compute_margin_scores(logits[:, :-1], model.config.max_labels), 3)
    torch.testing.assert_close(actual, expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize("architecture", ["rapl", "rapl-mnav", "kd-docre"])
def test_a_batch_without_examples_has_a_differentiable_zero_loss(make_model, architecture):
    model = make_model(architecture, **MODEL_OPTIONS[architecture])
    loss = model(**RelationCollator(model)([document("[n0] alone."), document("None.")])).loss
    loss.backward()
    assert loss == 0


def test_a_few_shot_batch_of_one_document_warns(make_model):
    model = make_model("rapl-mnav")
    with pytest.warns(UserWarning, match="at least 2 documents"):
        assert model(**RelationCollator(model)(SENTENCES[:1])).loss == 0


@pytest.mark.parametrize("architecture", ["kd-docre", "sentence-classifier", "rcl"])
def test_the_collator_rejects_a_label_that_the_model_lacks(make_model, architecture):
    with pytest.raises(InputError, match=r"'maker' is not in `config\.labels`"):
        RelationCollator(make_model(architecture, labels=TASK_LABELS))(make_sentences(4))
