import textwrap

import pytest

from modeling_rapl.sentences import split_sentences

SENTENCES = [
    "Norvik Tools was founded in Oslo by the engineer Ada Brenner and her brother Karl Brenner in 1999.",
    "The company bought Greenfield Dairy from Acme Corp. Chairman Tom Lind for 5 million dollars.",
    "Its rivals include Bosch, Makita and Stanley Black & Decker, which sell tools in North America.",
]


def get_sentences(text):
    return [" ".join(text[start:end].split()) for start, end in split_sentences({"text": text})]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hard_wrapped_lines_do_not_end_a_sentence(newline):
    for width in range(40, 101):
        lines = ["Company History", *textwrap.wrap(" ".join(SENTENCES), width)]
        assert get_sentences(newline.join(lines)) == ["Company History", *SENTENCES], width


def test_wrapped_chinese():
    text = "任正非在一九八七年于深圳创办了华为技术\n有限公司并且担任总裁。它很大。"
    assert len(get_sentences(text)) == 2


@pytest.mark.parametrize(
    "lines",
    [
        ["Norvik buys Acme", "Norvik Tools said on Monday that it had bought Acme."],
        ["Norvik Tools Buys Greenfield Dairy in Record Deal", "Ada Brenner signed the contract on Monday."],
        ["Norvik buys its rival for five million dollars", "The deal closed on Monday."],
        ["Ada Brenner works at Norvik Tools in Oslo", "Tom Lind works at Acme in Bergen", "Karl lives in Paris"],
        [
            "Our subsidiaries are the following ones:",
            "- Norvik Tools, which is based in Oslo,",
            "- Acme",
            "That is all.",
        ],
        ["Supplier: Norvik Tools and its partners", "Customer: Greenfield Dairy of Bergen."],
        ["Norvik Tools has bought its rival Acme Corp.", "Ada Brenner signed the contract."],
        ["Radioactive labelling with the enzyme T4 PNK", "Set up the following reaction in a tube:"],
        ["Acme Corp.", "Annual report"],
    ],
)
def test_headings_items_and_one_sentence_lines_end_a_sentence(lines):
    assert get_sentences("\n".join(lines)) == lines


@pytest.mark.parametrize(
    "sentences",
    [
        ["Norvik bought Acme Corp.", "The deal closed."],
        ["Norvik bought Acme Corp.", "Ada Brenner signed."],
        ["Acme Corp. (NYSE: ACM) bought Norvik."],
        ["She met Acme Inc. CEO Tom Lind."],
        ["Acme Corp. Europe bought Norvik."],
        ["Norvik bought Acme Co. Ltd. Tuesday."],
        ["The gas is CO.", "Oxygen is absent."],
    ],
)
def test_company_suffixes(sentences):
    assert get_sentences(" ".join(sentences)) == sentences
