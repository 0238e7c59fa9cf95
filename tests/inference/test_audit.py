import json

from tiny import SUPPORT, document, write_jsonl

BORN = [("Akio Morita", "Nagoya"), ("Marie Curie", "Warsaw"), ("Enzo Ferrari", "Modena"), ("Franz Kafka", "Prague")]


def test_the_context_and_not_the_names_separates_birth_from_death(rapl, run_cli_expecting_error, tmp_path):
    def make_corpus(pairs):
        born = [document(f"[{head}|PER] was born in [{tail}|LOC].", (0, 1, "born in")) for head, tail in pairs]
        return born + [document(f"[{head}|PER] died in [{tail}|LOC].", (0, 1, "died in")) for head, tail in pairs]

    gold, support = (
        write_jsonl(tmp_path / "gold.jsonl", make_corpus(BORN[:2])),
        write_jsonl(tmp_path / "s.jsonl", make_corpus(BORN[2:])),
    )
    actual = json.loads(rapl("audit", gold, "--support", support, "--threshold", 0.3, "--json").out)
    assert list(actual["modes"]) == ["C+M", "C+T", "OnlyC", "OnlyM", "OnlyT"]
    assert actual["modes"]["C+M"]["micro_f1"] == 1
    assert actual["context_share"] > actual["names_share"]
    unlabelled = write_jsonl(tmp_path / "unlabelled.jsonl", [source | {"relations": []} for source in SUPPORT])
    assert "no labels" in run_cli_expecting_error("audit", unlabelled, "--support", support)
