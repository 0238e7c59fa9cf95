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

from modeling_rapl import InputError, read_documents
from modeling_rapl.io.graph import build_graph

PUBTATOR = """7|t|Aspirin and pain.
7|a|Eye and ear damage followed ASA and tea.
7\t0\t7\tAspirin\tChemical\tD1
7\t18\t36\tEye and ear damage\tDisease\tD2|D3\tEye damage|ear damage
7\t46\t49\tASA\tChemical\tD1
7\t54\t57\ttea\tChemical\t-1
7\t12\t16\tpain\tDisease\t-1
7\tCID\tD1\tD3
"""


@pytest.mark.parametrize("save", SAVE_VARIANTS.values(), ids=SAVE_VARIANTS)
def test_pubtator(tmp_path, save):
    document = read_document(tmp_path / "corpus.txt", save(PUBTATOR))
    assert get_mention_texts(document) == [
        ["Aspirin", "ASA"],
        ["Eye and ear damage"],
        ["Eye and ear damage"],
        ["tea"],
        ["pain"],
    ]
    assert [entity.get("concept") for entity in document["entities"]] == ["D1", "D2", "D3", None, None]
    assert document["relations"] == [{"head": 0, "tail": 2, "label": "CID"}]


@pytest.mark.parametrize(("start", "text"), [(5, "Pain ASA"), (6, "Pain  ASA")])
def test_pubtator_offsets_decide_whether_a_space_after_the_title_counts(tmp_path, start, text):
    document = read_document(
        tmp_path / "corpus.txt", f"7|t|Pain \n7|a|ASA\n7\t{start}\t{start + 3}\tASA\tChemical\tD1\n"
    )
    assert (document["text"], get_mention_texts(document)) == (text, [["ASA"]])


@pytest.mark.parametrize(
    ("name", "entity_count", "triple"),
    [
        ("pubtator3_variants.pubtator", 3, ("gout", "Association", "A12T")),
        ("pubtator_odd_variant.pubtator", 3, ("12C", "Association", "gout")),
        ("pubtator_gene_species.pubtator", 3, ("gout", "Association", "UST")),
        ("pubtator_header.txt", 2, ("Zorbanol", "CID", "gout")),
    ],
)
def test_identifiers_and_comments(name, entity_count, triple):
    document = read_document(FIXTURES / name)
    assert (len(document["entities"]), len(document["relations"])) == (entity_count, 1)
    assert get_triples(document) == {triple}


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("SpecificDisease\tD1", "Modifier\tD1", ["D1"]),
        ("Gene\t1;2", "Gene\t2,3", ["1", "2", "3"]),
        ("DNAMutation\ttmVar:c|SUB|A|1|T;RS#:7;VariantGroup:0", "SNP\ttmVar:rs7;VariantGroup:1;RS#:7", ["RS#:7"]),
        ("Mutation\tc|DEL|1,2|AC", "Mutation\tp|SUB|A|1|T,rs7", ["c|DEL|1,2|AC", "p|SUB|A|1|T", "rs7"]),
    ],
)
def test_concepts(tmp_path, first, second, expected):
    document = read_document(tmp_path / "a.pubtator", f"7|t|a b\n7\t0\t1\ta\t{first}\n7\t2\t3\tb\t{second}\n")
    assert [entity["concept"] for entity in document["entities"]] == expected


def test_relation_may_state_a_subset_of_the_attributes(tmp_path):
    content = (FIXTURES / "pubtator3_variants.pubtator").read_text().replace("RS#:111;HGVS:p.A12T;", "HGVS:p.G34R;")
    assert get_triples(read_document(tmp_path / "a.pubtator", content)) == {("gout", "Association", "G34R")}


def test_gene_and_species_with_one_number_are_two_nodes():
    document = read_document(FIXTURES / "pubtator_gene_species.pubtator")
    document["relations"].append({"head": 2, "tail": 1, "label": "in"})
    assert [node.name for node in build_graph([document]).nodes.values()] == ["gout", "UST", "mice"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [("My export\n7|t|a\n7|a|b\n", "line 1: expected a PubTator title"), ("7|t|a\n8|a|b\n", "line 2: .* has no title")],
)
def test_misplaced_lines(tmp_path, content, expected):
    with pytest.raises(InputError, match=expected):
        read_document(tmp_path / "a.txt", content)


def test_cdr(data_dir):
    abstracts = list(read_documents(data_dir / "cdr"))
    assert (len(abstracts), sum(len(document["relations"]) for document in abstracts)) == (500, 1038)


def test_carriage_returns_as_line_endings(tmp_path):
    content = (FIXTURES / "pubtator_header.txt").read_text().replace("\n", "\r")
    assert read_document(tmp_path / "a.txt", content) == read_document(FIXTURES / "pubtator_header.txt")


@given(generate_token_pairs())
def test_round_trip(tmp_path_factory, example):
    words, head, tail, expected = example
    lines = [f"7|t|{words[0]}", f"7|a|{' '.join(words[1:])}", "7\tr\tA\tB"]
    for concept, span in (("A", head), ("B", tail)):
        start, end = convert_token_span(words, span)
        lines.append(f"7\t{start}\t{end}\t{' '.join(words[slice(*span)])}\tX\t{concept}")
    assert get_triples(read_document(tmp_path_factory.getbasetemp() / "a.pubtator", "\n".join(lines))) == expected
