"""These need a CUDA device. With one, the other tests' commands and training runs use it too."""

import warnings

import pytest
import torch
from tiny import DOCUMENTS, SUPPORT, get_scores, make_random_documents

from modeling_rapl import Extractor

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")


def count_synchronizations(function, *args):
    """Return the number of device synchronizations in `function(*args)`."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        torch.cuda.set_sync_debug_mode("warn")
        try:
            function(*args)
        finally:
            torch.cuda.set_sync_debug_mode("default")
    return sum("synchronizing" in str(warning.message) for warning in caught)


def test_the_gpu_is_chosen_and_scores_like_the_cpu(shipped):
    assert shipped.model.device.type == "cuda"
    on_gpu, on_cpu = (e.predict(DOCUMENTS, SUPPORT, threshold=0) for e in (shipped, Extractor.load(device="cpu")))
    for actual, expected in zip(on_gpu, on_cpu, strict=True):
        assert get_scores(actual) == pytest.approx(get_scores(expected), abs=0.03)


@pytest.mark.parametrize("architecture", ["rapl-matcher", "rapl", "rapl-mnav", "kd-docre"])
def test_more_documents_in_a_batch_add_no_synchronization(make_model, architecture):
    model = make_model(architecture, **({"labels": ["a"], "hints": True} if architecture == "kd-docre" else {}))
    extractor = Extractor(model.cuda())
    if model.is_few_shot:
        extractor.fit(SUPPORT)
    _, few, many = (count_synchronizations(extractor.predict, make_random_documents(count)) for count in (10, 10, 100))
    assert 0 < many <= few
