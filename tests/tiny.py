"""Tiny random encoders, and documents for tests."""

import json
import random
import re
from pathlib import Path

import torch
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers
from transformers import AutoConfig, AutoModel, PreTrainedTokenizerFast

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
FAMILIES = ("bert", "roberta", "xlm-roberta", "modernbert")
SCRIPTS = {
    "chinese": "[任正非|PER]在深圳创办了[华为|ORG]。公司总部位于[深圳|LOC]。",
    "japanese": "[盛田昭夫|PER]は[ソニー|ORG]を[東京|LOC]で創業しました。",
    "arabic": "أسس [طلعت حرب|PER] [بنك مصر|ORG] في [القاهرة|LOC].",
    "accents": "[André Citroe\u0308n|PER] a fondé [Citroën|ORG] à [Paris|LOC], près de l’Île Saint-Louis.",
    "emoji": "🎉👩‍🔬 [Marie Curie|PER] 🇵🇱 founded the [Radium Institute|ORG]🎉 in [Warsaw 🏛️|LOC].",
    "line ends": "\ufeff[Lego|ORG] is a toy maker.\r\n\r\nIt is based in\r\n[Billund|LOC], [Den\r\nmark|LOC].",
}
WORDS = ["the", "company", "was", "founded", "in", "by", "and", "is", "based", "a", "born", "maker"]


def read_jsonl(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").split("\n") if line]


def write_jsonl(path, documents):
    Path(path).write_text("".join(json.dumps(d, ensure_ascii=False) + "\n" for d in documents), encoding="utf-8")
    return path


SUPPORT, DOCUMENTS = read_jsonl(EXAMPLES / "support.jsonl"), read_jsonl(EXAMPLES / "documents.jsonl")


def document(marked, *relations, **fields):
    """From "[Lego|ORG] is in [Billund|LOC]". Mentions with the same text are one entity."""
    text, entities = "", {}
    for plain_text, name, entity_type in re.findall(r"([^\[]+)|\[([^|\]]+)\|?(\w*)\]", marked):
        if name:
            entity = entities.setdefault(
                name, {"type": entity_type, "mentions": []} if entity_type else {"mentions": []}
            )
            entity["mentions"].append({"start": len(text), "end": len(text) + len(name)})
        text += plain_text or name
    links = [{"head": head, "tail": tail, "label": label} for head, tail, label in relations]
    return {"text": text, "entities": list(entities.values()), "relations": links, **fields}


def make_random_documents(count, seed=0, entities=4, labels=("a", "b", "c")):
    rng = random.Random(seed)
    documents = []
    for index in range(count):
        parts = [
            f"{' '.join(rng.choices(WORDS, k=3))} [n{i}|{rng.choice('XY')}]{rng.choice(' .')}" for i in range(entities)
        ]
        relations = [(*rng.sample(range(entities), 2), rng.choice(labels)) for _ in range(2)]
        documents.append(document(" ".join(parts), *relations, id=f"d{index}"))
    return documents


def get_scores(result):
    return {(r["head"], r["tail"], r["label"]): r["score"] for r in result["relations"]}


def make_tokenizer(family):
    corpus = [*SCRIPTS.values(), *(d["text"] for d in SUPPORT + DOCUMENTS), " ".join(WORDS * 9), "* * * n0123456789 :"]
    corpus.append("abcdefghijklmnopqrstuvwxyz")
    special = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "[MASK]"]
    options = {"vocab_size": 450, "special_tokens": special, "show_progress": False}
    if family == "bert":
        tokenizer, trainer = Tokenizer(models.WordPiece(unk_token="[UNK]")), trainers.WordPieceTrainer(**options)
        tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.BertNormalizer(), pre_tokenizers.BertPreTokenizer()
        tokenizer.decoder = decoders.WordPiece()
    elif family == "xlm-roberta":
        tokenizer, trainer = Tokenizer(models.Unigram()), trainers.UnigramTrainer(**options, unk_token="[UNK]")
        tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.NFKC(), pre_tokenizers.Metaspace()
        tokenizer.decoder = decoders.Metaspace()
    else:
        trainer = trainers.BpeTrainer(**options, initial_alphabet=pre_tokenizers.ByteLevel.alphabet())
        tokenizer = Tokenizer(models.BPE())
        tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(False), decoders.ByteLevel()
    tokenizer.train_from_iterator(corpus, trainer)
    tokenizer.post_processor = processors.TemplateProcessing("[CLS] $A [SEP]", None, [("[CLS]", 0), ("[SEP]", 2)])
    names = dict(zip(("cls_token", "pad_token", "sep_token", "unk_token", "mask_token"), special, strict=True))
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, **names)


def save_encoder(family, directory):
    tokenizer = make_tokenizer(family)
    ids = {"pad_token_id": 1, "bos_token_id": 0, "eos_token_id": 2, "cls_token_id": 0, "sep_token_id": 2}
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 48}
    config = AutoConfig.for_model(family, vocab_size=len(tokenizer), max_position_embeddings=514, **sizes, **ids)
    torch.manual_seed(0)
    AutoModel.from_config(config).save_pretrained(directory)
    tokenizer.save_pretrained(directory)
    return directory
