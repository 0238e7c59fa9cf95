import pytest
from format_helpers import (
    FIXTURES,
    SAVE_VARIANTS,
    convert_token_span,
    generate_token_pairs,
    get_mention_texts,
    get_triples,
    read_document,
)
from hypothesis import given

from modeling_rapl import InputError

HEADER = (FIXTURES / "webanno.tsv").read_text().partition("#Text=")[0]
LAYERS = """#FORMAT=WebAnno TSV 3.3
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value
#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceType|referenceRelation
#T_RL=webanno.custom.Link|label|BT_de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity


#Sentence.id=s1
#Text=😊 Oslo Tools
#Text=grew
1-1 0-2 😊 SYM _ _ _ _ _ _
1-2 3-7 Oslo NNP Q1[1]|*[2] ORG[1]|LOC[2] *[1] *->1-1 based\\_in 1-2[1_2]
1-3 8-13 Tools NNP Q1[1] ORG[1] *[1] *->1-1 _ _
1-4 14-18 grew VBD _ _ _ _ _ _

#Text=It Danish
2-1 19-21 It PRP _ _ *[1] *->1-2 _ _
2-2 22-28 Danish JJ _ _ _ _ _ _
2-2.1 22-25 Dan _ * * _ _ * 1-2[1_0]
"""


def separate_with_tabs(content):
    return "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in content.split("\n"))


def test_fixture():
    document = read_document(FIXTURES / "webanno.tsv")
    assert [entity["type"] for entity in document["entities"]] == ["DRUG", "DISEASE"]
    assert get_triples(document) == {("Zorbanol", "causes", "gout")}


@pytest.mark.parametrize("save", SAVE_VARIANTS.values(), ids=SAVE_VARIANTS)
def test_stacked_spans_subtokens_and_chains(tmp_path, save):
    document = read_document(tmp_path / "a.tsv", save(separate_with_tabs(LAYERS)))
    assert document["text"] == "😊 Oslo Tools\ngrew\nIt Danish"
    assert get_mention_texts(document) == [["Oslo Tools", "It"], ["Oslo"], ["Dan"]]
    assert [(e.get("type"), e.get("concept")) for e in document["entities"]] == [
        ("ORG", "Q1"),
        ("LOC", None),
        (None, None),
    ]
    assert get_triples(document) == {("Oslo Tools", "based_in", "Oslo"), ("Oslo Tools", "related", "Dan")}


def test_slot_features_and_layers_without_features(tmp_path):
    content = """#FORMAT=WebAnno TSV 3.3
#T_SP=webanno.custom.Frame|name|ROLE_webanno.custom.Frame:roles_webanno.custom.RoleLink|webanno.custom.Item
#T_SP=webanno.custom.Item|

#Text=Ada sold the clock
1-1 0-3 Ada _ _ _ *
1-2 4-8 sold Sale seller;goods 1-1;1-3[1] _
1-3 9-12 the _ _ _ *[1]
1-4 13-18 clock _ _ _ *[1]
"""
    document = read_document(tmp_path / "a.tsv", separate_with_tabs(content))
    assert [entity["type"] for entity in document["entities"]] == ["Sale", "Item", "Item"]
    assert get_triples(document) == {("sold", "seller", "Ada"), ("sold", "goods", "the clock")}


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("1-1 0-4 Lego ORG", "line 7: expected a WebAnno token row with 6"),
        ("1-1 0-3 Lego ORG _ _", "line 7: the offsets do not select this token"),
        ("1-1 0-4 Lego ORG in 1-9", "refers to token 1-9, a missing entity"),
    ],
)
def test_invalid_rows(tmp_path, row, expected):
    with pytest.raises(InputError, match=expected):
        read_document(tmp_path / "a.tsv", separate_with_tabs(f"{HEADER}#Text=Lego\n{row}\n"))


@given(generate_token_pairs())
def test_round_trip(tmp_path_factory, example):
    words, head, tail, expected = example
    lines = ["#Text=" + " ".join(words).replace("\\", "\\\\")]
    for index, word in enumerate(words):
        start, end = convert_token_span(words, (index, index + 1), "utf-16-le")
        token = "".join("\\" + character if character in "\\[]|_;*" else character for character in word)
        span = "X[1]" if index in range(*head) else "X[2]" if index in range(*tail) else "_"
        link = f"r\t1-{head[0] + 1}[1_2]" if index == tail[0] else "_\t_"
        lines.append(f"1-{index + 1}\t{start}-{end}\t{token}\t{span}\t{link}")
    document = read_document(tmp_path_factory.getbasetemp() / "webanno.tsv", HEADER + "\n".join(lines))
    assert (document["text"], get_triples(document)) == (" ".join(words), expected)
