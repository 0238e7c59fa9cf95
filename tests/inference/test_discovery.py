import pytest
from tiny import DOCUMENTS, document, make_random_documents, read_jsonl, write_jsonl

from modeling_rapl import Extractor, InputError
from modeling_rapl.document import get_entity_name

BORN = [("Akio Morita", "Nagoya"), ("Marie Curie", "Warsaw"), ("Enzo Ferrari", "Modena"), ("Franz Kafka", "Prague")]
FOUNDED = [("Sony", "Akio Morita"), ("Adidas", "Adolf Dassler"), ("Bosch", "Robert Bosch"), ("Ford", "Henry Ford")]
CORPUS = [
    *(document(f"[{head}] was born in [{tail}].", (0, 1, "?")) for head, tail in BORN),
    *(document(f"[{head}] was founded by [{tail}].", (0, 1, "?")) for head, tail in FOUNDED),
]


def test_discovered_relations_are_named_and_serve_as_support(rapl, shipped, tmp_path):
    output_path = tmp_path / "out.jsonl"
    stderr = rapl("discover", write_jsonl(tmp_path / "in.jsonl", CORPUS), "-o", output_path).err
    assert [r["label"] for d in read_jsonl(output_path) for r in d["relations"]] == ["born in"] * 4 + ["founded by"] * 4
    assert "2 relations" in stderr and "was born in" in stderr
    actual = shipped.predict(DOCUMENTS[0], output_path)
    assert ("founded by", "Adolf Dassler") in {
        (r["label"], get_entity_name(actual, r["tail"])) for r in actual["relations"]
    }


def test_without_listed_pairs_the_likely_ones_are_clustered(shipped):
    unrelated = document("[Bob Dylan] has never heard of [Siemens].")
    actual, _ = shipped.discover([source | {"relations": []} for source in [*CORPUS, unrelated]], 2)
    assert [len(source["relations"]) for source in actual] == [1] * 8 + [0]


@pytest.mark.parametrize("architecture", ["rcl", "rapl-matcher"])
@pytest.mark.parametrize("count", [1, 2, 60])
def test_every_listed_pair_gets_one_cluster(make_model, architecture, count):
    documents = [*make_random_documents(count), document("No entities."), document("[n1] [n2]", (0, 0, "itself"))]
    actual, clusters = Extractor(make_model(architecture)).discover(documents)
    for source, result in zip(documents, actual, strict=True):
        expected = {(r["head"], r["tail"]) for r in source["relations"] if r["head"] != r["tail"]}
        assert sorted((r["head"], r["tail"]) for r in result["relations"]) == sorted(expected)
    assert sum(cluster.size for cluster in clusters) == sum(len(result["relations"]) for result in actual)
    assert len({cluster.name for cluster in clusters}) == len(clusters)


@pytest.mark.filterwarnings("ignore:Number of distinct clusters")
def test_identical_pairs_form_one_cluster_and_too_few_pairs_are_rejected(make_model):
    extractor = Extractor(make_model("rcl"))
    assert [len(extractor.discover(CORPUS[:1] * 80, count)[1]) for count in (None, 3)] == [1, 1]
    with pytest.raises(InputError, match="only 8 pairs for 9 clusters"):
        extractor.discover(CORPUS, 9)
    with pytest.raises(InputError, match="no likely related pair"):
        extractor.discover([document("[Lego] alone.")])
    with pytest.raises(InputError, match="cannot discover"):
        Extractor(make_model("rapl")).discover(CORPUS)
