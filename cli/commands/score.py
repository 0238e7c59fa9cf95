"""`rapl score`."""

import json
from argparse import Namespace
from collections import Counter, defaultdict
from pathlib import Path

from modeling_rapl.cli.inputs import read_input
from modeling_rapl.document import Document, InputError, check_document
from modeling_rapl.io import docred_result
from modeling_rapl.io.reading import iter_json_values
from modeling_rapl.io.terminal import print_triple_scores
from modeling_rapl.label_matching import NameIndex, unify_documents
from modeling_rapl.metrics.alignment import align_triples
from modeling_rapl.metrics.triple_scores import build_reference, compute_triple_scores, get_named_triples


def run_score(args: Namespace) -> None:
    """Print the scores of predictions against gold documents."""
    labels = NameIndex()
    gold = unify_documents(read_input(args.gold, args, None), labels)
    if not any(document.get("relations") for document in gold):
        raise InputError(f"{args.gold} has no labels to score against. Pass annotated documents as --gold.")
    path = Path(args.input)
    if path.suffix.lower() == ".json" and all(
        docred_result.matches_record(value) for value, _ in iter_json_values(path, 1)
    ):
        predicted = _read_result_file(path, gold)
    else:
        predicted = _sort_like_gold(list(read_input(args.input, args, args.input_format)), gold)
    predicted = unify_documents(predicted, labels)
    training_triples = None
    if args.train:
        documents = read_input(args.train, args, None)
        training_triples = get_named_triples(*unify_documents([document], labels) for document in documents)
    if training_triples == set():
        raise InputError(f"{args.train} has no labels. Pass the annotated training documents as --train.")
    scores = compute_triple_scores(
        ((align_triples(p, g), build_reference(g)) for p, g in zip(predicted, gold, strict=True)), training_triples
    )
    if args.json:
        print(json.dumps(scores))
        return
    print_triple_scores(f"{len(gold):,} documents", scores)


def _read_result_file(path: Path, gold: list[Document]) -> list[Document]:
    ids = Counter(str(document.get("id")) for document in gold)
    relations = defaultdict(list)
    for record, origin in iter_json_values(path):
        title, relation = docred_result.parse_relation(record, origin)
        if ids[title] != 1:
            raise InputError(f"{origin}: {ids[title]} gold documents have the id {title!r}. Pass the right --gold.")
        relations[title].append(relation)
    return [check_document(d | {"relations": relations[str(d.get("id"))]}, str(path)) for d in gold]


def _sort_like_gold(predicted: list[Document], gold: list[Document]) -> list[Document]:
    """Match predictions to gold documents by text, since offsets are valid only in the same text."""
    by_text = defaultdict(list)
    for document in predicted:
        by_text[document["text"]].append(document)
    ordered = []
    for document in gold:
        if not (candidates := by_text[document["text"]]):
            raise InputError(f"{document.location}: no prediction has this text. Extract from the gold's documents.")
        ordered.append(
            candidates.pop(next((i for i, d in enumerate(candidates) if d.get("id") == document.get("id")), 0))
        )
    if unmatched := [*candidates for candidates in by_text.values()]:
        raise InputError(f"{unmatched[0].location}: no gold document has this text. Pass the right --gold.")
    return ordered
