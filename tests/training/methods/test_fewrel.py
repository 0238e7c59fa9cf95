from synthetic import FAST_LEARNING, read_results, write_sentences

from modeling_rapl.training.run import run_recipe


def test_prototypes_learn_episodes(overrides, tmp_path):
    argv = [*overrides, *FAST_LEARNING, f"data.test={write_sentences(tmp_path / 'test.jsonl', 48, seed=1)}"]
    argv += ["data.train_ways=0", "data.test_episodes=50", "model.dropout=0.0", "mixed_precision=no"]
    assert read_results(run_recipe("fewrel", [*argv, "steps=0", f"-o={tmp_path / 'untrained'}"]))["accuracy"] < 0.6
    assert read_results(run_recipe("fewrel", [*argv, "steps=120"]))["accuracy"] > 0.8
