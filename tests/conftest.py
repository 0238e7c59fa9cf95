import os
from functools import cache
from pathlib import Path

import pytest
import torch
from hypothesis import settings
from tiny import save_encoder

lazy from modeling_rapl import Extractor
lazy from modeling_rapl.cli.main import main
lazy from modeling_rapl.hub.auto import MODELS

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data_dir():
    if not os.environ.get("RAPL_DATA"):
        pytest.skip("needs the public corpora: set RAPL_DATA")
    return Path(os.environ["RAPL_DATA"])


@pytest.fixture(scope="session")
def golden_dir(data_dir):
    if not (data_dir.parent / "golden").is_dir():
        pytest.skip("needs the authors' outputs, in a directory `golden` beside RAPL_DATA")
    return data_dir.parent / "golden"


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return cache(lambda family="bert": save_encoder(family, tmp_path_factory.mktemp(family)))


@pytest.fixture(scope="session")
def make_model(encoder):
    def make(architecture="rapl-matcher", family="bert", **options):
        directory = encoder(family)  # creating it consumes random numbers
        torch.manual_seed(0)
        model = MODELS[architecture].from_encoder(directory, **options)
        if architecture == "rapl-matcher":
            model.lexicon.vectors.random_(-127, 127)
        return model

    return make


@pytest.fixture(scope="session")
def model_dir(make_model, tmp_path_factory):
    """A tiny model that reports every pair."""
    directory = tmp_path_factory.mktemp("model")
    make_model(threshold=0.0).save_pretrained(directory)
    return directory


@pytest.fixture(scope="session")
def shipped():
    return Extractor.load()


@pytest.fixture
def rapl(capsys):
    """Runs the command in this process, and returns its standard output and standard error."""

    def run(*argv):
        capsys.readouterr()
        main([str(argument) for argument in argv])
        return capsys.readouterr()

    return run


@pytest.fixture
def run_cli_expecting_error(rapl):
    """Runs a command that must fail, and returns its message."""

    def run(*argv):
        with pytest.raises(SystemExit) as exit_info:
            rapl(*argv)
        assert exit_info.value.code.startswith("error: ")
        assert "\n" not in exit_info.value.code
        return exit_info.value.code

    return run
