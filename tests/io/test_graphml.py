import io

import networkx
from format_helpers import create_pair_document, generate_documents, write_bytes
from hypothesis import given
from hypothesis import strategies as st


def write_graph(documents):
    return networkx.read_graphml(io.BytesIO(write_bytes(documents, "graphml")))


def test_documents_are_merged_and_text_stays_text():
    document = create_pair_document("A&B", "<x>\x01", "based in")
    best = create_pair_document("a&b", "<x>\x01", "Based_In", {"score": 0.9}, id="best")
    graph = write_graph([document, best, document])
    assert [label for _, label in graph.nodes(data="label")] == ["A&B", "<x>\ufffd"]
    ((_, _, edge),) = graph.edges(data=True)
    assert (edge["label"], edge["count"], edge["score"], edge["document"]) == ("based in", 3, 0.9, "best")


@given(st.lists(generate_documents(), max_size=3))
def test_edge_counts_sum_to_the_relation_count(documents):
    counts = [count for *_, count in write_graph(documents).edges(data="count")]
    assert sum(counts) == sum(len(document["relations"]) for document in documents)
