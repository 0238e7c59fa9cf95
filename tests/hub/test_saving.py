import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import save_file
from tiny import ROOT, SUPPORT, make_tokenizer
from transformers.dynamic_module_utils import get_relative_import_files

from modeling_rapl import Extractor, InputError
from modeling_rapl.hub.saving import create_directory_atomically
from modeling_rapl.model_card import render_model_card


def test_an_empty_directory_is_replaced_under_windows_rename_rules(tmp_path, monkeypatch):
    def rename(source, target, rename=os.rename):
        if Path(target).exists():
            raise PermissionError(target)
        rename(source, target)

    monkeypatch.setattr(os, "rename", rename)
    monkeypatch.setattr(os, "replace", rename)
    (tmp_path / "model").mkdir()
    with create_directory_atomically(tmp_path / "model") as directory:
        (directory / "file").touch()
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "model", tmp_path / "model" / "file"]


@pytest.mark.parametrize(
    "write",
    [
        lambda path: path.write_text(""),
        lambda path: save_file({"weight": torch.zeros(1)}, path),
        lambda path: make_tokenizer("bert").backend_tokenizer.save(str(path)),
    ],
)
def test_a_failed_write_is_an_input_error_and_leaves_nothing(write, tmp_path):
    with pytest.raises(InputError, match="Could not write"), create_directory_atomically(tmp_path / "model") as partial:
        write(partial / "missing" / "file")
    assert not list(tmp_path.iterdir())


def test_a_saved_model_carries_the_license(model_dir):
    assert (model_dir / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()


def test_the_model_card_states_what_derives_from_user_data(make_model):
    model = make_model()
    assert "can be recovered" not in render_model_card(model)
    assert "can be recovered" in render_model_card(Extractor(model).fit(SUPPORT).model)
    assert "owner's documents" not in render_model_card(model)
    assert "owner's documents" in render_model_card(model.train())


def test_the_bundled_models_card_states_the_licenses(shipped):
    card = render_model_card(shipped.model)
    assert "license: apache-2.0" in card
    assert "| DocRED (Yao et al. 2019) | MIT |" in card
    assert "| SemEval-2010 Task 8 (Hendrickx et al. 2010) | CC BY 3.0 |" in card
    assert not shipped.model.config.is_fine_tuned


def test_carried_files_are_valid_on_python_3_12():
    entry_files = list((ROOT / "modeling_rapl").glob("modeling_*.py"))
    paths = sorted({*entry_files, *(Path(name) for path in entry_files for name in get_relative_import_files(path))})
    # F821 finds the annotations that name a class before its definition, which 3.12 evaluates.
    ruff = [
        sys.executable,
        "-m",
        "ruff",
        "check",
        "--isolated",
        "--no-cache",
        "--target-version=py312",
        "--select=F821",
    ]
    completed_process = subprocess.run([*ruff, "--output-format=concise", *paths], capture_output=True, text=True)
    assert completed_process.returncode == 0, completed_process.stdout + completed_process.stderr
    for path in paths:
        ast.parse(path.read_bytes(), path, feature_version=(3, 12))
