import torch
from tiny import make_random_documents

from modeling_rapl.document import check_documents
from modeling_rapl.training.data import soft_labels


def test_a_shard_is_reused_only_for_the_same_teacher_and_documents(make_model, tmp_path, monkeypatch):
    def write_and_verify(documents):
        soft_labels.write_soft_labels(teacher, check_documents(documents), tmp_path)
        stored = soft_labels.SoftLabels(tmp_path)
        actual = [stored[index][1] for index in range(len(stored))]
        torch.testing.assert_close(actual, teacher(teacher.processor(documents)).logits, atol=1e-2, rtol=0)
        return {(path.name, path.stat().st_mtime_ns) for path in tmp_path.glob("shard-*")}

    monkeypatch.setattr(soft_labels, "_DOCUMENTS_PER_SHARD", 2)
    teacher, documents = make_model("kd-docre", labels=["a", "b"]), make_random_documents(5)
    first_shards = write_and_verify(documents)
    second_shards = write_and_verify([*documents[:4], *make_random_documents(1, seed=1, entities=3)])
    assert (len(second_shards), len(first_shards & second_shards)) == (3, 2)
    teacher.classifier.bias.data += 1
    assert write_and_verify(documents).isdisjoint(first_shards)
