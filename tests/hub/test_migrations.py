import json
import shutil

import pytest
from safetensors.torch import load_file
from tiny import DOCUMENTS, ROOT

from modeling_rapl import Extractor, InputError
from modeling_rapl.migrations import migrate_config, migrate_tensor_name
from modeling_rapl.version import FORMAT_VERSION


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION))
def test_an_older_format_keeps_its_scores_and_is_saved_in_the_current_one(version, tmp_path):
    directory = ROOT / "tests" / "fixtures" / f"format_{version}"
    extractor = Extractor.load(directory)
    extractor.save_pretrained(tmp_path)
    for result in (extractor.predict(DOCUMENTS[0]), Extractor.load(tmp_path).predict(DOCUMENTS[0])):
        scores = [relation["score"] for relation in result["relations"]]
        assert scores == pytest.approx(json.loads((directory / "scores.json").read_text()), abs=2e-6)
    config = json.loads((tmp_path / "config.json").read_text())
    assert config["format_version"] == FORMAT_VERSION and "run" not in config
    expected_names = set(map(migrate_tensor_name, load_file(directory / "model.safetensors")))
    assert load_file(tmp_path / "model.safetensors").keys() == expected_names
    assert all(migrate_tensor_name(name) == name for name in expected_names)


def test_config_keys_are_renamed_and_older_weights_count_as_confidential():
    migrated = migrate_config({"format_version": 3, "run": {"Stage 1": {}}})
    assert migrated == {"format_version": FORMAT_VERSION, "training_metadata": {"Stage 1": {}}, "is_fine_tuned": True}
    assert migrate_config(migrated) == migrated


def test_a_newer_format_is_rejected(model_dir, tmp_path):
    config = shutil.copytree(model_dir, tmp_path / "newer") / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"format_version": FORMAT_VERSION + 1}))
    with pytest.raises(InputError, match="Upgrade the package"):
        Extractor.load(config.parent)
