import re

import pytest

from modeling_rapl.entity_anaphora import resolve_anaphors
from modeling_rapl.entity_grouping import RecognizedMention, group_mentions
from modeling_rapl.sentences import split_sentences


def group(marked):
    """Group the mentions of "[Lego|ORG] sells [toys|product]". Upper-case types are name types."""
    text, mentions = "", []
    for plain, name, entity_type in re.findall(r"([^\[]+)|\[([^|]+)\|(\w+)\]", marked):
        if name:
            name_type = entity_type if entity_type.isupper() else None
            mentions.append(RecognizedMention(len(text), len(text) + len(name), entity_type, name_type))
        text += plain or name
    groups = resolve_anaphors(text, split_sentences({"text": text}), group_mentions(text, mentions))
    return ["/".join(text[mention.start : mention.end] for mention in members) for members in groups]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "[Thomas Alva Edison|PER]. [Thomas Edison|PER]. [Edison|PER]. [EDISON|PER].",
            ["Thomas Alva Edison/Thomas Edison/Edison/EDISON"],
        ),
        ("[Marie Curie|PER], [Pierre Curie|PER]. [Curie|PER].", ["Marie Curie", "Pierre Curie", "Curie"]),
        ("[World Health Organization|ORG]. [WHO|ORG].", ["World Health Organization/WHO"]),
        ("[New York Times|ORG]. [New York|LOC]. [York|LOC].", ["New York Times", "New York", "York"]),
        ("[Enzo Ferrari|PER]. [Ferrari|ORG]. [Ferrari|PER].", ["Enzo Ferrari/Ferrari", "Ferrari"]),
        ("[Henry Ford|PER] founded [Ford|PER].", ["Henry Ford", "Ford"]),
        ("[Greenfield Dairy|ORG] grew. [Greenfield|ORG] hired.", ["Greenfield Dairy/Greenfield"]),
        ("[Acme Corp.|ORG], [Acme Corporation|ORG], [ACME|ORG]", ["Acme Corp./Acme Corporation/ACME"]),
        ("[Orion Air|ORG], [Orion Bank|ORG]. [Orion|ORG].", ["Orion Air", "Orion Bank", "Orion"]),
        ("[Bank of Oslo|ORG]. [Bank|ORG].", ["Bank of Oslo", "Bank"]),
        ("[John Smith|PER]. Mrs [Smith|PER]. Mr [Smith|PER].", ["John Smith/Smith", "Mrs Smith"]),
        ("[Mara Lind|PER] left. Ms [Lind|PER] returned.", ["Mara Lind/Lind"]),
        ("[Sam Lind|PER]. Ms [Lind|PER]. Mr [Lind|PER].", ["Sam Lind", "Ms Lind", "Mr Lind"]),
        ("[acute renal failure|x] (ARF). ARF and [ARF|y].", ["acute renal failure/ARF/ARF/ARF"]),
        ("[lithium|x] (Table 2) and [tremor|y] (n = 4)", ["lithium", "tremor"]),
        (
            "[Seizures|x], [seizure|x], [neuropathies|x], [neuropathy|x]",
            ["Seizures/seizure", "neuropathies/neuropathy"],
        ),
        ("[$4.5 million|x], [$45 million|x], [€45 million|x]", ["$4.5 million", "$45 million", "€45 million"]),
        ("[-5 °C|x], [5 °C|x], [1,200|x], [1.200|x]", ["-5 °C", "5 °C", "1,200", "1.200"]),
    ],
)
def test_mentions_are_grouped_by_name(marked, expected):
    assert group(marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[Ada|PER] founded [Norvik|ORG]. She lives in [Oslo|LOC].", ["Ada/She", "Norvik", "Oslo"]),
        ("[Ada|PER] founded [Norvik|ORG]. It is in [Oslo|LOC].", ["Ada", "Norvik/It", "Oslo"]),
        ("[A|ORG] bought its rival [Bex|ORG]. The company is in [Oslo|LOC].", ["A/The company", "Bex", "Oslo"]),
        ("Ms [Ada Lind|PER] met [Ole|PER]. He lives in [Oslo|LOC].", ["Ada Lind", "Ole/He", "Oslo"]),
        ("[Lithium|drug] is cheap. The drug causes [tremor|x].", ["Lithium/The drug", "tremor"]),
        ("[Norvik|ORG] grew. It is unclear whether [Oslo|LOC] will.", ["Norvik", "Oslo"]),
        ("[Norvik|ORG] grew. It grew again.", ["Norvik"]),
    ],
)
def test_anaphors_join_the_right_entity(marked, expected):
    assert group(marked) == expected
