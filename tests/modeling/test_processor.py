from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tiny import FAMILIES, SCRIPTS, document, make_tokenizer
from transformers import AutoTokenizer

from modeling_rapl import InputError, RaplProcessor
from modeling_rapl.sentences import split_sentences


@cache
def get_processor(family, marker="*"):
    return RaplProcessor(make_tokenizer(family), marker)


def decode_mentions(processor, tokens):
    decoded = [processor.tokenizer.decode(tokens.input_ids[start:end]) for start, end in tokens.mention_spans.tolist()]
    return ["".join(text.split()) for text in decoded]


@st.composite
def generate_text_with_spans(draw):
    text = draw(st.text("abe no.,\n\r\t华为东京é🎉", min_size=1, max_size=40)) + "abe" * 20
    offsets = st.lists(st.integers(0, min(45, len(text))), min_size=2, max_size=2, unique=True).map(sorted).map(tuple)
    return text, sorted(draw(st.sets(offsets, max_size=6)))


@given(generate_text_with_spans(), st.sampled_from(["roberta", "modernbert"]), st.sampled_from(["*", ""]))
def test_any_span_covers_exactly_its_characters(case, family, marker):
    text, spans = case
    spans = [(start, end) for start, end in spans if marker or text[start:end].strip()]
    processor = get_processor(family, marker)
    entities = [{"mentions": [{"start": start, "end": end, "text": text[start:end]}]} for start, end in spans]
    (tokens,) = processor([{"text": text, "entities": entities}])
    actual = decode_mentions(processor, tokens)
    assert [name.replace("*", "") for name in actual] == ["".join(text[start:end].split()) for start, end in spans]
    assert all(name.startswith(marker) and name.endswith(marker) for name in actual)


@pytest.mark.parametrize("family", FAMILIES)
def test_nested_repeated_and_mid_word_mentions(family):
    text = "the toymaker in new york and new york"
    spans = [[(7, 12)], [(16, 24), (29, 37), (29, 37)], [(20, 24)]]
    entities = [{"mentions": [{"start": start, "end": end} for start, end in entity_spans]} for entity_spans in spans]
    (tokens,) = get_processor(family)([{"text": text, "entities": entities}])
    assert decode_mentions(get_processor(family), tokens) == ["*maker*", "*new*york**", "*york*", "*newyork*"]
    assert tokens.mention_entities.tolist() == [0, 1, 2, 1]


@pytest.fixture(scope="module")
def multilingual():
    return RaplProcessor(AutoTokenizer.from_pretrained("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"))


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_multilingual_tokenizer_aligns_every_script(multilingual, script):
    source = document(SCRIPTS[script])
    (tokens,) = multilingual([source])
    for actual, entity in zip(decode_mentions(multilingual, tokens), source["entities"], strict=True):
        name = source["text"][entity["mentions"][0]["start"] : entity["mentions"][0]["end"]]
        expected = multilingual.tokenizer.decode(multilingual.tokenizer(name)["input_ids"][1:-1])
        assert actual == f"*{''.join(expected.split())}*"


@pytest.mark.parametrize("script", ["chinese", "japanese", "arabic"])
def test_the_english_model_rejects_other_scripts(shipped, script):
    with pytest.raises(InputError, match=r"id 'x'.*cannot represent.*matcher-multilingual"):
        shipped.model.processor([document(SCRIPTS[script], id="x")])


def test_special_tokens_in_a_text_are_text():
    (tokens,) = get_processor("bert")(["the [SEP] company [CLS]"])
    assert tokens.input_ids.tolist().count(0) == tokens.input_ids.tolist().count(2) == 1


def test_sentences():
    text = "Dr. Bosch left the U.S. in 1885. He came home!\n\n华为在深圳。它很大。"
    actual = [text[start:end] for start, end in split_sentences({"text": text})]
    assert actual == ["Dr. Bosch left the U.S. in 1885.", "He came home!", "华为在深圳。", "它很大。"]
