import shutil

import pytest
from processes import launch_two_ranks
from synthetic import FAST_LEARNING, LABELS, compute_f1, make_sentences, write_sentences
from tiny import ROOT, make_random_documents, write_jsonl

from modeling_rapl import Extractor, InputError
from modeling_rapl.training.data.soft_labels import SoftLabels
from modeling_rapl.training.run import run_recipe


def test_the_student_learns_from_the_teachers_logits(overrides, tmp_path):
    # The distant labels say that no pair is related, so only the teacher's logits can teach the relations.
    labels = LABELS[:3]
    write_sentences(tmp_path / "train.jsonl", 48, labels=labels)
    distant = write_jsonl(tmp_path / "distant.jsonl", [s | {"relations": []} for s in make_sentences(48, 1, labels)])
    argv = [*overrides, *FAST_LEARNING, f"data.distant={distant}", "data.match_names=false", "mixed_precision=no"]
    argv += [
        "steps=100",
        "stages.fine_tune.steps=5",
        "stages.fine_tune.learning_rate=1e-4",
        "data.documents_per_batch=6",
    ]
    best, gold = run_recipe("kd-docre-distillation", argv), make_sentences(30, seed=2, labels=labels)
    for stage in ("teacher", "student", "fine_tune"):
        assert compute_f1(tmp_path / "run" / stage / "best", gold) > 0.9, stage
    assert "Stage 4: human_labels" in (best / "README.md").read_text()


def test_the_student_requires_all_shards(overrides, train_file, tmp_path):
    argv = [*overrides, f"data.distant={train_file}", "steps=1", "data.distillation=kl"]
    run_recipe("kd-docre-distillation", argv)
    shutil.rmtree(tmp_path / "run/student")
    shutil.rmtree(*tmp_path.glob("run/soft_labels/logits/shard-*"))
    with pytest.raises(InputError, match=r"logits .* are incomplete"):
        run_recipe("kd-docre-distillation", argv)


def test_an_invalid_distant_document_is_rejected_before_the_teacher_trains(
    run_cli_expecting_error, overrides, tmp_path
):
    distant = write_jsonl(tmp_path / "distant.jsonl", [*make_sentences(3), {"text": "Raw text."}])
    message = run_cli_expecting_error("train", "kd-docre-distillation", *overrides, f"data.distant={distant}")
    assert "line 4: a distant document needs" in message
    assert not list(tmp_path.glob("run/*/checkpoint-*"))


def test_two_processes_divide_the_shards(overrides, tmp_path):
    distant = write_jsonl(tmp_path / "distant.jsonl", make_random_documents(300, seed=1, entities=2))
    launch_two_ranks(
        ROOT / "training/run.py", "kd-docre-distillation", *overrides, f"data.distant={distant}", "steps=2"
    )
    assert len(SoftLabels(tmp_path / "run/soft_labels/logits")) == 300
    assert Extractor.load(tmp_path / "run/fine_tune/best").model.task.labels == sorted(LABELS)
