from tiny import document

from modeling_rapl.document import check_document
from modeling_rapl.metrics.counts import get_triples
from modeling_rapl.training.data.distant_labels import KnowledgeBase


def test_distant_labels_are_matched_by_name_and_replace_existing_labels():
    knowledge_base = KnowledgeBase([document("[Lego] is in [Billund].", (0, 1, "based in"))])
    source = check_document(document("[Billund], [Denmark] and [Lego].", (0, 1, "existing")))
    assert get_triples(knowledge_base.label_document(source)["relations"]) == {(2, 0, "based in")}
