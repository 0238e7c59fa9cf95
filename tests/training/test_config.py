import re
from dataclasses import MISSING, fields

import pytest
import yaml
from tiny import ROOT

from modeling_rapl import InputError
from modeling_rapl.hub.auto import MODELS
from modeling_rapl.training.config import Recipe, load_stages
from modeling_rapl.training.methods.registry import METHODS


def test_override_syntax():
    argv = ["steps=7", "--learning-rate", "2e-5", "--model.nota-mix=0", "-o", "2024", "mixed_precision=no"]
    (stage,) = load_stages("rapl-cpu", [*argv, "model.marker=", "encoder_settings=", "data.train=docred:train[5:]"])
    assert (stage.steps, stage.learning_rate, stage.output, stage.mixed_precision) == (7, 2e-5, "2024", "no")
    assert stage.model == {"threshold": 0.1, "nota_mix": 0, "marker": ""}
    assert (stage.encoder_settings, stage.data["train"], stage.data["queries"]) == ({}, "docred:train[5:]", 1)


def test_an_override_is_not_interpolated():
    assert load_stages("rcl", ["output=runs/${seed}"])[0].output == "runs/${seed}"


@pytest.mark.parametrize(
    ("name", "argv", "expected_epochs"),
    [
        ("kd-docre", [], 10),
        ("kd-docre-fredo", [], 0),
        ("rcl", ["epochs=3", "steps=2"], 0),
        ("rcl", ["steps=2", "epochs=3"], 3),
    ],
)
def test_the_later_of_steps_and_epochs_applies(name, argv, expected_epochs):
    assert load_stages(name, argv)[0].epochs == expected_epochs


def test_stages_are_chained_and_a_stage_override_takes_precedence():
    stages = load_stages("kd-docre-distillation", ["stages.student.steps=5", "epochs=2", "output=out"])
    assert [stage.epochs for stage in stages] == [2, 2, 0, 2]
    assert [stage.start_from for stage in stages] == [
        "",
        "out/teacher/best",
        "out/soft_labels/best",
        "out/student/best",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_recipe_file_extends_a_sibling_in_any_unicode_encoding(tmp_path, encoding):
    (tmp_path / "base.yaml").write_text("extends: rcl\r\nseed: 3\r\n", encoding=encoding)
    (tmp_path / "mine.yaml").write_text("extends: base.yaml\r\noutput: données\r\n", encoding=encoding)
    (stage,) = load_stages(str(tmp_path / "mine.yaml"))
    assert (stage.task, stage.seed, stage.output) == ("rcl", 3, "données")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("task: rcl\nsteps: 1\nsteps: 2", "duplicate key steps"),
        ("- task", "must be mappings"),
        ("task: rcl\nstages: [a, b]", "must be mappings"),
        ("task: rcl\nstages: {a: 1}", "must be mappings"),
        ("task: [", "is invalid"),
        ("steps: 1", "has no `task`"),
        ("extends: mine.yaml", "cycle"),
        ("extends: missing", "Unknown recipe 'missing'"),
    ],
)
def test_a_malformed_recipe_is_rejected(tmp_path, text, expected):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=expected):
        load_stages(str(tmp_path / "mine.yaml"))


@pytest.mark.parametrize(
    ("override", "expected"),
    [
        ("stepz=1", "Unknown key `stepz`"),
        ("steps=many", "`steps` must be a valid integer, got 'many'"),
        ("steps=true", "`steps` must be a valid integer"),
        ("steps=???", "is invalid"),
        ("steps", "name=value"),
        ("data=[1]", "is invalid"),
        ("stages.first.steps=1", "Unknown key `stages.first`"),
        ("trackers=nothing", "Unknown tracker 'nothing'"),
        ("learning_rate=-0.1", "`learning_rate` must be greater than or equal to 0"),
        ("learning_rate=.nan", "`learning_rate` must be a finite number"),
        ("warmup=100", "`warmup` must be less than or equal to 1"),
        ("seed=4294967296", "`seed` must be less than"),
        ("mixed_precision=fp8", "'no', 'bf16', 'fp16' or 'auto'"),
    ],
)
def test_an_invalid_override_is_rejected(override, expected):
    with pytest.raises(InputError, match=re.escape(expected)):
        load_stages("rcl", [override])


@pytest.mark.parametrize("config_class", {Recipe: None} | {method.data_class: None for method in METHODS.values()})
def test_the_reference_lists_every_key_with_its_default(config_class):
    rows = re.findall(r"^\| `(\w+)` \| (?:`(.*?)`)?", (ROOT / "docs/training.md").read_text(encoding="utf-8"), re.M)
    for field in fields(config_class):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        documented = [yaml.safe_load(f"'{text}'" if text == "no" else text) for key, text in rows if key == field.name]
        assert documented, field.name
        assert default is MISSING or default in ("", [], {}) or default in documented, field.name


def test_the_reference_lists_the_defaults_of_the_model_configs():
    rows = re.findall(r"^\| ([\w-]+) \| (`\w+=.*) \|$", (ROOT / "docs/training.md").read_text(encoding="utf-8"), re.M)
    assert len(rows) > 1
    for architecture, row in rows:
        config = MODELS["rapl" if architecture == "All" else architecture].config_class()
        documented = {key: yaml.safe_load(text) for key, text in re.findall(r"`(\w+)=(.*?)`", row)}
        assert documented == {key: getattr(config, key) for key in documented}
