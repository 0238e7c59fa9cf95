import unicodedata

import pytest
import torch
from tiny import SCRIPTS, document

from modeling_rapl import InputError
from modeling_rapl.document import check_document
from modeling_rapl.entity_token_classifier import DEFAULT_NER, TokenClassifier, decode_tags


@pytest.fixture(scope="module")
def find_names():
    classifier = TokenClassifier(DEFAULT_NER, torch.device("cpu"))
    return lambda text: [text[m.start : m.end] for m in classifier.find_mentions(check_document({"text": text}))]


@pytest.mark.parametrize(
    "tags",
    [
        "B-PER I-PER I-PER B-PER O B-LOC",
        "B-PER I-PER E-PER S-PER O S-LOC",
        "B-PER I-PER L-PER U-PER O U-LOC",
        "I-PER I-PER I-PER B-PER O LOC",
    ],
)
def test_every_tagging_scheme_gives_whole_names(tags):
    mentions = decode_tags([(index, index + 1) for index in range(6)], tags.split())
    assert [(m.start, m.end, m.type) for m in mentions] == [(0, 3, "PER"), (3, 4, "PER"), (5, 6, "LOC")]


@pytest.mark.parametrize("name", ["Angela Mer\xadkel", unicodedata.normalize("NFD", "André Citroën")])
def test_a_soft_hyphen_or_a_combining_mark_loses_no_name(find_names, name):
    assert find_names(f"Yesterday {name} visited Paris.") == [name, "Paris"]


def test_each_mention_is_found_once_across_windows(find_names):
    assert find_names("Albert Einstein lived in Bern for a while. " * 40) == ["Albert Einstein", "Bern"] * 40


def test_an_unreadable_text_and_another_kind_of_model_are_rejected(find_names, encoder):
    with pytest.raises(InputError, match="multilingual NER model"):
        find_names(document(SCRIPTS["chinese"])["text"])
    with pytest.raises(InputError, match="not a token-classification model"):
        TokenClassifier(str(encoder()), torch.device("cpu"))
