"""Distant supervision: a relation between two entity names in one document is assumed to apply in all documents."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from modeling_rapl.document import Document
from modeling_rapl.metrics.triple_scores import build_reference, get_named_triples


class KnowledgeBase:
    """The (head name, tail name, label) triples of annotated `documents`."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self.edges_by_head: dict[str, set[tuple[str, str]]] = defaultdict(set)  # head name -> (label, tail name)
        for head, tail, label in get_named_triples(documents):
            self.edges_by_head[head].add((label, tail))

    def label_document(self, document: Document) -> Document:
        """Return a copy of `document` whose relations are the stored triples between its entities."""
        entities_by_name = defaultdict(set)
        for entity_index, names in enumerate(build_reference(document)["names"]):
            for name in names:
                entities_by_name[name].add(entity_index)
        triples = {
            (head, tail, label)
            for head_name in entities_by_name.keys() & self.edges_by_head.keys()
            for label, tail_name in self.edges_by_head[head_name]
            for head, tail in product(entities_by_name[head_name], entities_by_name.get(tail_name, ()))
            if head != tail
        }
        return document.replace_fields(
            relations=[{"head": head, "tail": tail, "label": label} for head, tail, label in sorted(triples)]
        )
