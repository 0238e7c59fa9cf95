"""RAPL and the losses against the outputs of the authors' released code."""

import json

import pytest
import torch
from safetensors.torch import load_file
from transformers import BertConfig

from modeling_rapl import RaplConfig, RaplModel
from modeling_rapl.extraction import select_relations
from modeling_rapl.losses import compute_adaptive_threshold_loss
from modeling_rapl.processing_rapl import TokenizedDocument
from modeling_rapl.task import Episode


def tokenized(document):
    mentions = torch.tensor(sorted([*span, i] for i, spans in enumerate(document["entities"]) for span in spans))
    labels = document["labels"]
    return TokenizedDocument(
        torch.tensor(document["input_ids"]),
        mention_spans=mentions[:, :2],
        mention_entities=mentions[:, 2],
        mention_sentences=torch.zeros_like(mentions[:, 2]),
        entity_types=[None] * len(document["entities"]),
        positives={r: torch.tensor([[x["h"], x["t"]] for x in labels if x["r"] == r]) for r in "ABC"},
    )


@pytest.mark.parametrize("name", ["batch_of_two", "one_doc_three_queries", "two_windows"])
def test_rapl_matches_the_authors_code(golden_dir, name):
    golden = json.loads((golden_dir / "rapl.json").read_text())
    case = golden["cases"][name]
    model = RaplModel(RaplConfig(encoder_config=BertConfig(**golden["bert_config"]).to_dict(), **golden["settings"]))
    model.load_state_dict(
        {
            key.replace("_encoder.", "_encoder.transformer.").removeprefix("document_"): value
            for key, value in load_file(golden_dir / "rapl.safetensors").items()
        }
    )
    documents = [tokenized(document) for document in golden["documents"]]
    episodes = [Episode(e["support"], e["query"], e["relations"]) for e in case["episodes"]]
    descriptions = {label: torch.tensor(ids) for label, ids in golden["relation_input_ids"].items()}

    output = model(documents, episodes, descriptions)
    output.loss.backward()

    for logits, expected in zip(output.logits, case["scores"], strict=True):
        torch.testing.assert_close(logits, torch.tensor(expected), atol=1e-4, rtol=0)
    assert output.loss.item() == pytest.approx(case["loss"], abs=1e-4)
    assert output.contrastive_loss.item() == pytest.approx(case["contrastive_loss"], abs=1e-4)
    parameters = {
        "base_nota": model.base_nota,
        "head_weight": model.head.weight,
        "document_word_embeddings": model.encoder.transformer.get_input_embeddings().weight,
        "relation_word_embeddings": model.relation_encoder.transformer.get_input_embeddings().weight,
    }
    assert {key: p.grad.norm().item() for key, p in parameters.items()} == pytest.approx(case["grad_norm"], abs=1e-4)

    relations, encoded = model.embed_relations(descriptions), model.encode(documents)
    for episode, expected in zip(episodes, case["predictions"], strict=True):
        support = [encoded[i] for i in episode.support]
        summaries = [model.summarize_document(d, model.embed_pairs(d), episode.relations, relations) for d in support]
        task = model.fit_task(summaries, episode.relations, relations)
        for index, triples in zip(episode.query, expected, strict=True):
            scores = model.score(task, documents[index], model.embed_pairs(encoded[index]))
            assert {found[:3] for found in select_relations(scores, task.labels, 0.5)} == set(map(tuple, triples))


def test_adaptive_threshold_loss_matches_the_authors_code(golden_dir):
    golden = json.loads((golden_dir / "losses.json").read_text())
    loss = compute_adaptive_threshold_loss(torch.tensor(golden["logits"]), torch.tensor(golden["labels"])[:, 1:].bool())
    assert loss.item() == pytest.approx(golden["adaptive_threshold"], abs=1e-5)
