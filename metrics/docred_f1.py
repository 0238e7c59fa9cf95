"""DocRED's F1 and its variants, as an `evaluate` module."""

from typing import Any

import evaluate
from datasets import Features, List, Value

from .counts import get_triples
from .module_base import RELATIONS, DocumentMetric, strip_relation_fields
from .triple_scores import build_reference, compute_triple_scores, get_named_triples


class DocredF1(DocumentMetric):
    """Each prediction is one document's `relations`, and each reference the gold document.

    Ign F1 requires `train`, the training documents. Where the package `rapl` is not installed, the intra- and
    inter-sentence scores require `sentence_spans` in the gold documents, and are None otherwise.
    """

    def _info(self) -> evaluate.MetricInfo:
        reference = {
            "relations": RELATIONS,
            "names": List(List(Value("string"))),
            "sentences": List(List(Value("int64"))),
        }
        return evaluate.MetricInfo(
            description="F1 over all triples: overall, without the training triples, and for several subsets.",
            citation="Yao et al. DocRED: A Large-Scale Document-Level Relation Extraction Dataset. ACL 2019.",
            inputs_description=self.__doc__,
            features=Features(predictions=RELATIONS, references=reference),
        )

    def convert_reference(self, reference: Any) -> Any:
        return build_reference(reference) | {"relations": strip_relation_fields(reference["relations"])}

    def _compute(self, predictions: list[Any], references: list[Any], train: Any = None) -> dict[str, Any]:
        documents = zip(map(get_triples, predictions), references, strict=True)
        return compute_triple_scores(documents, None if train is None else get_named_triples(train))
