import shutil

import pytest
import torch
from mock_hub import COMMIT, build_environment, mock_hub_server
from processes import python
from tiny import DOCUMENTS, SUPPORT, get_scores
from transformers import AutoConfig, AutoModel, AutoTokenizer, pipeline

from modeling_rapl import Extractor, InputError, MatcherModel, RelationExtractionPipeline
from modeling_rapl.hub.auto import MODELS
from modeling_rapl.hub.loading import load_model
from modeling_rapl.hub_cache import load_cached_first

LOAD = """
import sys
from modeling_rapl.hub.loading import load_model

for revision in sys.argv[2:]:
    load_model("team/model", revision=revision, cache_dir=sys.argv[1])
"""


def test_a_cached_model_loads_without_retries_when_the_hub_is_unavailable(model_dir, tmp_path):
    with mock_hub_server() as hub:
        hub.files = {path.name: path.read_bytes() for path in model_dir.iterdir()}
        environment = build_environment(hub, tmp_path / "home")
        python("-c", LOAD, tmp_path / "cache", "main", env=environment)
        hub.requests, hub.unavailable = [], True
        python("-c", LOAD, tmp_path / "cache", "main", COMMIT, env=environment)
    model_requests = [path for path in hub.requests if "team/model" in path]
    assert model_requests == ["/team/model/resolve/main/config.json"]  # the commit hash needs no request
    assert (tmp_path / "cache" / "models--team--model").is_dir()


@pytest.mark.parametrize(
    ("revision", "is_cached", "is_reachable", "expected"),
    [
        (COMMIT, True, True, ["cache"]),
        (COMMIT, False, True, ["cache", "hub"]),
        ("main", True, True, ["hub"]),
        (None, True, False, ["cache"]),
    ],
)
def test_the_cache_is_preferred_only_if_it_cannot_be_refreshed(
    revision, is_cached, is_reachable, expected, monkeypatch
):
    monkeypatch.setattr("modeling_rapl.hub_cache._can_reach_hub", lambda *_: is_reachable)
    sources = []

    def load(name, revision, local_files_only=False):
        sources.append("cache" if local_files_only else "hub")
        if local_files_only and not is_cached:
            raise OSError(name)

    load_cached_first(load, "team/model", revision=revision)
    assert sources == expected


def test_a_tokenizer_without_a_vocabulary_is_an_error(encoder, tmp_path):
    shutil.copy(encoder() / "config.json", tmp_path)
    with pytest.raises(OSError, match="no tokenizer files"):
        load_cached_first(AutoTokenizer.from_pretrained, tmp_path)


def test_truncated_weights_are_an_input_error(model_dir, tmp_path):
    weights = shutil.copytree(model_dir, tmp_path / "model") / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:1000])
    with pytest.raises(InputError, match="cannot be loaded"):
        load_model(weights.parent)


def test_a_bundled_model_has_no_revision():
    with pytest.raises(InputError, match="`revision` applies to Hub models"):
        load_model("fast", revision="main")


@pytest.mark.parametrize("architecture", ["rapl-matcher", "rapl", "rapl-mnav", "kd-docre"])
def test_bfloat16_scores_are_close_to_float32(make_model, architecture, tmp_path):
    settings = {"labels": ["a"]} if architecture == "kd-docre" else {"max_labels": 3}
    extractor = Extractor(make_model(architecture, **({} if architecture == "rapl-matcher" else settings)))
    if extractor.model.is_few_shot:
        extractor.fit(SUPPORT)
    extractor.save_pretrained(tmp_path)
    expected = get_scores(extractor.predict(DOCUMENTS[0], threshold=0))
    extract = pipeline(model=tmp_path, task="relation-extraction", dtype=torch.bfloat16, trust_remote_code=True)
    for model in (extract.model, MODELS[architecture].from_pretrained(tmp_path, dtype=torch.bfloat16)):
        assert model.encoder.transformer.dtype == torch.bfloat16
        actual = get_scores(RelationExtractionPipeline(model)(DOCUMENTS[0], threshold=0))
        assert actual == pytest.approx(expected, abs=0.05)
    assert get_scores(extract(DOCUMENTS[0], threshold=0)) == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize("model_type", ["mpnet", "deberta-v2", "gpt2"])
def test_an_unsupported_encoder_is_named(encoder, model_type, tmp_path):
    sizes = {"vocab_size": 450, "hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
    AutoModel.from_config(AutoConfig.for_model(model_type, **sizes)).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(encoder()).save_pretrained(tmp_path)
    with pytest.raises(InputError, match=f"'{model_type}' is not supported.*Use BERT"):
        MatcherModel.from_encoder(tmp_path)


@pytest.mark.parametrize(
    ("architecture", "name", "value"),
    [
        ("kd-docre", "hints", "flase"),
        ("kd-docre", "loss", "focal"),
        ("rapl", "temperature", 0),
        ("rapl-matcher", "threshold", 50),
        ("rapl-matcher", "pair_width", 7),
        ("rapl-matcher", "windw", 100),
    ],
)
def test_an_invalid_setting_is_named(make_model, model_dir, architecture, name, value):
    with pytest.raises(InputError, match=name):
        make_model(architecture, **{name: value})
    if architecture == "rapl-matcher":
        with pytest.raises(InputError, match=name):
            load_model(model_dir, **{name: value})
