import pytest
import yaml
from synthetic import save_learnable_encoder, write_sentences
from tiny import make_random_documents, write_jsonl


@pytest.fixture
def train_file(tmp_path):
    return write_sentences(tmp_path / "train.jsonl", 96)


@pytest.fixture
def overrides(tmp_path, train_file):
    """Points a bundled recipe at a tiny encoder and the synthetic task."""
    encoder = save_learnable_encoder(tmp_path / "encoder")
    return [f"encoder={encoder}", f"output={tmp_path / 'run'}", f"data.train={train_file}"]


@pytest.fixture
def recipe(tmp_path, encoder):
    """The path of a four-step episodic recipe on random documents."""
    source = str(write_jsonl(tmp_path / "documents.jsonl", make_random_documents(24, labels="abcdef")))
    config = {
        "task": "episodes",
        "encoder": str(encoder()),
        "data": {"train": source, "dev": source, "dev_episodes": 4, "queries": 1, "episodes_per_batch": 1},
        "steps": 4,
        "output": str(tmp_path / "run"),
        "learning_rate": 1e-3,
        "head_learning_rate": 1e-3,
    }
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(config))
    return str(tmp_path / "recipe.yaml")
