"""DocRED's scores, over the distinct (document, head, tail, label) tuples."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

from .counts import Triple, compute_precision_recall_f1, get_triples

try:
    from modeling_rapl.sentences import split_sentences
except ImportError:  # loaded by `evaluate` without the package: only a document's own `sentence_spans` are known
    split_sentences = None  # type: ignore[assignment]

_FREQUENT_LABELS = {"P17", "P131", "P27", "P150", "P175", "P577", "P463", "P527", "P495", "P361"}  # as in Re-DocRED
_SUBSETS = ("intra", "inter", "frequent", "long_tail", "two_hop")
NamedTriple = tuple[str, str, str]  # head name, tail name, label


def build_reference(document: Mapping[str, Any]) -> dict[str, Any]:
    """Extract the fields of a gold document that scoring needs.

    Args:
        document: The gold document.

    Returns:
        Its `relations`, and for each entity the `names` and the `sentences` indices of its mentions. `sentences` is
        None if the sentence boundaries are unknown.
    """
    entities = [entity["mentions"] for entity in document.get("entities", [])]
    spans = document.get("sentence_spans") or (None if split_sentences is None else split_sentences(document))
    boundaries = [start for start, _ in (spans or [])[1:]]
    sentence_indices = [[bisect_right(boundaries, m["start"]) for m in mentions] for mentions in entities]
    return {
        "relations": document.get("relations", []),
        "names": [
            [m.get("name") or document["text"][m["start"] : m["end"]] for m in mentions] for mentions in entities
        ],
        "sentences": None if spans is None else sentence_indices,
    }


def get_named_triples(documents: Iterable[Mapping[str, Any]]) -> set[NamedTriple]:
    """Return the relations of `documents` as triples of names, with every combination of the entities' mentions."""
    return {
        named_triple
        for reference in map(build_reference, documents)
        for triple in get_triples(reference["relations"])
        for named_triple in _expand_names(triple, reference)
    }


def compute_triple_scores(
    documents: Iterable[tuple[set[Triple], dict[str, Any]]], training_triples: set[NamedTriple] | None = None
) -> dict[str, Any]:
    """Compute DocRED's scores, which docs/datasets.md defines.

    Args:
        documents: For each document, the predicted triples and the result of `build_reference`.
        training_triples: The result of `get_named_triples` for the training set. `ign_f1` requires it.

    Returns:
        `precision`, `recall`, `f1`, `ign_f1`, the F1 of each subset, and the counts of `errors`. A score that the
        input does not define is None.
    """
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    errors = dict.fromkeys(("correct", "wrong", "extra", "missed"), 0)
    memorized_count, has_sentences = 0, True
    for predicted, reference in documents:
        gold = get_triples(reference["relations"])
        two_hop_pairs, correct = _find_two_hop_pairs(gold), predicted & gold
        has_sentences &= reference["sentences"] is not None
        for count_name, triples in (("correct", correct), ("predicted", predicted), ("gold", gold)):
            for triple in triples:
                for subset in _get_subsets(triple, reference["sentences"] or [], two_hop_pairs):
                    counts[subset][count_name] += 1
        memorized_count += sum(not (training_triples or set()).isdisjoint(_expand_names(t, reference)) for t in correct)
        gold_pairs, predicted_pairs = {triple[:2] for triple in gold}, {triple[:2] for triple in predicted}
        for triple in predicted:
            errors["correct" if triple in gold else "wrong" if triple[:2] in gold_pairs else "extra"] += 1
        errors["missed"] += sum(triple[:2] not in predicted_pairs for triple in gold)

    overall = _score_counts(counts["all"])
    # Ign F1 excludes the correct predictions of training triples from the precision, but not from the recall.
    precision = (counts["all"]["correct"] - memorized_count) / max(1, counts["all"]["predicted"] - memorized_count)
    ign_f1 = 2 * precision * overall["recall"] / (precision + overall["recall"]) if precision else 0.0
    by_subset = {f"{name}_f1": _score_counts(counts[name])["f1"] if counts[name]["gold"] else None for name in _SUBSETS}
    if not counts["frequent"]["gold"]:  # the labels are not DocRED's
        by_subset["long_tail_f1"] = None
    if not has_sentences:
        by_subset["intra_f1"] = by_subset["inter_f1"] = None
    return overall | {"ign_f1": None if training_triples is None else ign_f1} | by_subset | {"errors": errors}


def _score_counts(counts: Counter[str]) -> dict[str, float]:
    return compute_precision_recall_f1(counts["correct"], counts["predicted"], counts["gold"])


def _get_subsets(triple: Triple, sentences: list[list[int]], two_hop_pairs: set[tuple[int, int]]) -> list[str]:
    head, tail, label = triple
    is_intra = max(head, tail) < len(sentences) and not set(sentences[head]).isdisjoint(sentences[tail])
    subsets = ["all", "intra" if is_intra else "inter", "frequent" if label in _FREQUENT_LABELS else "long_tail"]
    return subsets + ["two_hop"] * ((head, tail) in two_hop_pairs)


def _find_two_hop_pairs(gold: set[Triple]) -> set[tuple[int, int]]:
    """Return all three pairs of each path head -> bridge -> tail for which head -> tail is also gold."""
    pairs = {(head, tail) for head, tail, _ in gold if head != tail}
    tails_by_head = defaultdict(set)
    for head, tail in pairs:
        tails_by_head[head].add(tail)
    return {
        pair
        for head, bridge in pairs
        for tail in tails_by_head[head] & tails_by_head[bridge]
        for pair in ((head, bridge), (bridge, tail), (head, tail))
    }


def _expand_names(triple: Triple, reference: dict[str, Any]) -> Iterable[NamedTriple]:
    head, tail, label = triple
    return product(reference["names"][head], reference["names"][tail], [label])
