from hypothesis import given
from hypothesis import strategies as st
from tiny import document

from modeling_rapl.document import check_document
from modeling_rapl.sentence_pairs import build_pair_sentences
from modeling_rapl.training.data.input_modes import MODES, apply_input_mode


@st.composite
def generate_documents(draw):
    text = draw(st.text("ab .\nC", min_size=2, max_size=40))
    span = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    mentions = st.lists(
        span.map(lambda offsets: {"start": offsets[0], "end": offsets[1], "text": text[slice(*offsets)]}),
        min_size=1,
        max_size=2,
    )
    entities = draw(
        st.lists(
            mentions.map(lambda entity_mentions: {"type": "T", "mentions": entity_mentions}), min_size=2, max_size=3
        )
    )
    return check_document({"text": text, "entities": entities})


def get_mention_texts(source, index):
    return {source["text"][m["start"] : m["end"]] for m in source["entities"][index]["mentions"]}


@given(generate_documents())
def test_pair_sentences_and_input_modes_preserve_the_mentions(source):
    (sentence,) = map(check_document, build_pair_sentences(source, [(1, 0)]))
    assert get_mention_texts(sentence, 0) <= get_mention_texts(source, 1) and get_mention_texts(
        sentence, 1
    ) <= get_mention_texts(source, 0)
    for mode, expected in zip(
        MODES, [get_mention_texts(source, 1), {"T"}, {"_"}, get_mention_texts(source, 1), {"T"}], strict=True
    ):
        assert get_mention_texts(check_document(apply_input_mode(source, mode)), 1) == expected


def test_each_mode_rewrites_the_text():
    source = check_document(document("So [Enzo Ferrari|PER] was born in [Modena|LOC]."))
    assert [apply_input_mode(source, mode)["text"] for mode in MODES] == [
        "So Enzo Ferrari was born in Modena.",
        "So PER was born in LOC.",
        "So _ was born in _.",
        "Enzo Ferrari Modena",
        "PER LOC",
    ]
    assert "type" not in apply_input_mode(source, "OnlyC")["entities"][0]
