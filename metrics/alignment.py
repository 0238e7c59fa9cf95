"""Maps predicted triples to the entity indices of a gold document."""

from collections.abc import Mapping
from typing import Any

from .counts import Triple, get_triples

_Spans = frozenset[tuple[int, int]]


def align_triples(predicted: Mapping[str, Any], gold: Mapping[str, Any]) -> set[Triple]:
    """Map each predicted entity to the gold entity with the same spans, or else with the most overlapping mentions.

    Args:
        predicted: A document with predicted relations.
        gold: The gold document with the same text.

    Returns:
        The predicted triples in gold indices. An entity that overlaps none gets a distinct index past the gold ones.
    """
    predicted_entities, gold_entities = _get_entity_spans(predicted), _get_entity_spans(gold)
    triples = get_triples(predicted.get("relations", []))
    if predicted_entities == gold_entities:
        return triples
    index_map = []
    for entity_index, spans in enumerate(predicted_entities):
        matches = [(spans == gold_spans, _count_overlaps(spans, gold_spans)) for gold_spans in gold_entities]
        has_overlap = any(overlap_count for _, overlap_count in matches)
        index_map.append(matches.index(max(matches)) if has_overlap else len(gold_entities) + entity_index)
    return {(index_map[head], index_map[tail], label) for head, tail, label in triples}


def _count_overlaps(spans: _Spans, other_spans: _Spans) -> int:
    return sum(
        start < other_end and other_start < end for start, end in spans for other_start, other_end in other_spans
    )


def _get_entity_spans(document: Mapping[str, Any]) -> list[_Spans]:
    return [frozenset((m["start"], m["end"]) for m in entity["mentions"]) for entity in document.get("entities", [])]
