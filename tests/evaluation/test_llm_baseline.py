import json

import torch
from tiny import document, make_tokenizer
from transformers import AutoConfig, AutoModelForCausalLM

from modeling_rapl.document import check_document
from modeling_rapl.evaluation.llm_baseline import build_prompt, parse_answer

DESCRIPTIONS = {"P19": "born in: the place of birth"}


def test_only_valid_answer_lines_are_parsed():
    source = check_document(document("[Enzo Ferrari] was born in [Modena].", (0, 1, "P19"), (1, 0, "another")))
    turns = build_prompt(DESCRIPTIONS, [source], source)
    assert [turn["role"] for turn in turns] == ["user", "assistant", "user"]
    assert turns[1]["content"] == "Enzo Ferrari | born in | Modena"
    answer = f"Sure!\n- {turns[1]['content'].upper()}\nModena | born in | Italy\nModena | near | Enzo Ferrari"
    assert parse_answer(answer, DESCRIPTIONS, source) == {(0, 1, "P19")}


def test_a_chat_model_is_evaluated(rapl, run_cli_expecting_error, data_dir, tmp_path):
    tokenizer = make_tokenizer("roberta")
    torch.manual_seed(0)
    config = AutoConfig.for_model("gpt2", vocab_size=len(tokenizer), n_embd=8, n_layer=1, n_head=1, n_positions=8000)
    AutoModelForCausalLM.from_config(config).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    argv = ["evaluate", "crossre-1doc", "--llm", tmp_path, "--episodes", 1, "--json"]
    assert "no chat template" in run_cli_expecting_error(*argv)
    tokenizer.chat_template = "{% for message in messages %}{{ message.content }}\n{% endfor %}"
    tokenizer.save_pretrained(tmp_path)
    scores = json.loads(rapl(*argv).out)
    assert (scores["episodes"], scores["macro_f1"], scores["gold"] > 0) == (1, 0, True)
