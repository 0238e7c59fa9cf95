import json
import math

import pytest
import torch

from modeling_rapl.losses import DISTILLATION_LOSSES, compute_adaptive_focal_loss, compute_one_positive_loss


def test_the_adaptive_focal_loss_matches_the_authors_code(golden_dir):
    golden = json.loads((golden_dir / "losses.json").read_text())
    loss = compute_adaptive_focal_loss(torch.tensor(golden["logits"]), torch.tensor(golden["labels"])[:, 1:].bool())
    assert loss.item() == pytest.approx(golden["adaptive_focal_gamma_1"], abs=1e-5)


def test_the_focal_loss_has_a_finite_gradient_at_probability_one():
    logits = torch.tensor([[0.0, 0.0], [0.0, 200.0]], requires_grad=True)
    loss = compute_adaptive_focal_loss(logits, torch.ones(2, 1, dtype=torch.bool), gamma=0.5, min_weight=0)
    loss.backward()
    assert loss.item() == pytest.approx(0.5**0.5 * 0.693147 / 2)
    assert logits.grad.isfinite().all()


def test_the_distillation_losses():
    student, teacher = torch.zeros(2, 2), torch.tensor([[0.0, 0.0], [3.0, 1.0]]).log1p()
    actual = {name: loss(student, teacher).item() for name, loss in DISTILLATION_LOSSES.items()}
    assert actual == pytest.approx({"mse": 0.600566, "kl": 0.028317, "naive": 0}, abs=1e-5)


def test_the_cp_loss_excludes_other_positives_from_the_denominator():
    vectors = torch.tensor([[1.0, 0], [1, 0], [1, 0], [0, 1]])
    assert compute_one_positive_loss(vectors, torch.tensor([0, 0, 0, 1]), 1).item() == pytest.approx(
        math.log1p(1 / math.e)
    )
    assert compute_one_positive_loss(vectors, torch.arange(4), 1).item() == 0
