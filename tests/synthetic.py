"""A task that a tiny random encoder learns in seconds, and helpers that score a model on it."""

import json
import random
import string

import torch
from tiny import WORDS, document, write_jsonl
from transformers import BertConfig, BertModel, BertTokenizer

from modeling_rapl import Extractor
from modeling_rapl.metrics.counts import RelationCounts, get_triples

LABELS = ("founded", "based", "born", "maker", "company", "by")
FAST_LEARNING = ["learning_rate=3e-3", "head_learning_rate=1e-2", "data.frozen_layers=0"]


def save_learnable_encoder(directory):
    """Unlike `tiny.save_encoder`, its vocabulary is fixed, so that every run learns alike, and its weights are large
    enough for a marker's state to depend on its context from the first step.
    """
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *(f"n{index}" for index in range(6)), *"*._[]{}"]
    tokens += [prefix + letter for prefix in ("", "##") for letter in string.ascii_lowercase if prefix + letter != "a"]
    BertTokenizer({token: index for index, token in enumerate(tokens)}).save_pretrained(directory)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 48}
    dropout = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    torch.manual_seed(0)
    config = BertConfig(vocab_size=len(tokens), initializer_range=0.12, **sizes, **dropout)
    BertModel(config).save_pretrained(directory)
    return directory


def make_sentences(count, seed=0, labels=LABELS, reversed_rate=0.0):
    """The word after the first entity is the label. With "in" after it, the second entity is the head."""
    rng, sentences = random.Random(seed), []
    for index in range(count):
        label, is_reversed = labels[index % len(labels)], rng.random() < reversed_rate
        first, second = rng.sample(range(5), 2)
        text = f"[n{first}|X] {label} {'in' if is_reversed else 'a'} [n{second}|Y] {'the ' * rng.randrange(4)}."
        sentences.append(document(text, (int(is_reversed), int(not is_reversed), label)))
    return sentences


def write_sentences(path, count, **options):
    return write_jsonl(path, make_sentences(count, **options))


def compute_f1(model, gold, support=None):
    """Micro F1 at the model's default threshold. `model` is a model or its directory."""
    extractor = Extractor(model.eval()) if hasattr(model, "config") else Extractor.load(model)
    counts = RelationCounts()
    for actual, expected in zip(extractor.predict(gold, support), gold, strict=True):
        counts.add(get_triples(actual["relations"]), get_triples(expected["relations"]))
    return counts.compute_scores()["micro_f1"]


def compute_separation(vectors, sentences):
    """The AUC of cosine similarity, for pairs of sentences with the same label against the others. Chance is 0.5."""
    labels = torch.tensor([LABELS.index(sentence["relations"][0]["label"]) for sentence in sentences])
    first, second = torch.triu_indices(len(labels), len(labels), offset=1)
    similarities, same_label = torch.cosine_similarity(vectors[first], vectors[second]), labels[first] == labels[second]
    return (similarities[same_label][:, None] > similarities[~same_label]).float().mean().item()


def read_results(best_directory):
    return json.loads((best_directory / "results.json").read_text())
