import pytest

from modeling_rapl.training.config import RECIPES, load_stages
from modeling_rapl.training.methods.registry import METHODS
from modeling_rapl.training.validation import validate_stages


@pytest.mark.parametrize("name", sorted(path.stem for path in RECIPES.glob("*.yaml")))
def test_every_bundled_recipe_is_valid(encoder, model_dir, name):
    # These two recipes receive their model from the code that runs them.
    models = {"kd-docre-support": ["architecture=kd-docre"], "matcher-fine-tune": [f"start_from={model_dir}"]}
    stages = load_stages(name, [f"encoder={encoder()}", *models.get(name, [])])
    assert [type(data) for data in validate_stages(stages)] == [METHODS[stage.task].data_class for stage in stages]


@pytest.mark.parametrize(
    ("override", "expected"),
    [
        ("task=tune", "Stage fine_tune: `task` must be one of"),
        ("task=rcl", "Unknown key `data."),
        ("data.documents_per_bach=2", "Unknown key `data.documents_per_bach`"),
        ("data.documents_per_batch=0", "`data.documents_per_batch` must be greater than or equal to 1, got 0"),
        ("data.choose_threshold=flase", "`data.choose_threshold` must be a valid boolean, got 'flase'"),
        ("data.distillation=l1", "'mse', 'kl' or 'naive'"),
        ("data.dev=missing.jsonl", "missing.jsonl"),
        ("data.dev='-'", "cannot be a pipe"),
        ("data.train=", "`data.train` is required"),
        ("model.hints=flase", "'hints'"),
        ("model.hint=true", "hint"),
        ("model.loss=focal", "'loss'"),
        ("model.threshold=2", "'threshold'"),
        ("model.group_size=5", "group_size"),
        ("model.axial_layers=2", "adds or resizes the parameter axial.1"),
        ("encoder_settings.hiden_dropout_prob=0", "Unknown key `encoder_settings.hiden_dropout_prob`"),
        ("encoder_settings.hidden_dropout_prob=much", "hidden_dropout_prob"),
        ("encoder_settings.hidden_dropout_prob=2", "dropout probability"),
    ],
)
def test_an_error_in_the_last_stage_is_raised_before_the_first_stage_starts(
    run_cli_expecting_error, overrides, train_file, tmp_path, override, expected
):
    argv = ["kd-docre-distillation", *overrides, f"data.distant={train_file}", f"stages.fine_tune.{override}"]
    assert expected in run_cli_expecting_error("train", *argv)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("name", "override", "expected"),
    [
        ("kd-docre", "model.hints=flase", "'hints'"),
        ("kd-docre", "architecture=rcl", "Unknown key `model.hints`"),
        ("kd-docre", "architecture=bert", "`architecture` must be one of"),
        ("rcl", "architecture=rapl", "trains a RclModel, got a RaplModel"),
        ("rcl", "model.augmentation=crop", "'augmentation'"),
        ("rcl", "model.temperature=0", "'temperature'"),
        ("rcl", "data.sentences_per_batch=0", "`data.sentences_per_batch` must be"),
        ("classifier", "model.cnn=flase", "'cnn'"),
        ("classifier", "model.max_length=4", "'max_length'"),
        ("classifier", "data.mode=C", "`data.mode` must be"),
        ("cp", "data.couples_per_batch=0", "`data.couples_per_batch` must be"),
        ("fewrel", "data.train_ways=1", "`data.train_ways` must be >= 2"),
        ("matcher", "stages.ready.epochs=1", "Stage ready: The task pairs samples its batches"),
    ],
)
def test_an_invalid_value_is_named(run_cli_expecting_error, overrides, name, override, expected):
    assert expected in run_cli_expecting_error("train", name, *overrides, override)
