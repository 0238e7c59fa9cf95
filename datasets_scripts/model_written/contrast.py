"""Held-out suites of document pairs that differ in whether they assert a triple."""

from dataclasses import dataclass
from functools import cache
from itertools import cycle, islice
from random import Random
from string import Template
from typing import Literal

from modeling_rapl.document import Document

from .entities import Entity, EntitySampler, parse_pools, render_document
from .labels import LabelEntry, parse_labels, read_resource
from .wordings import FACT, build_variables, filter_frames, list_wordings

type Split = Literal["test", "dev"]

SPLITS: tuple[Split, ...] = ("test", "dev")
PAIRS_PER_LABEL = 10
REVERSED = "reversed"


@dataclass(frozen=True)
class ContrastPair:
    """Two documents with the same entities, of which only `true_document` asserts (`head`, `label`, `tail`).

    `head` and `tail` index the entities of both documents. `reason` is negation, denial, plan, rumour or reversed.
    """

    true_document: Document
    false_document: Document
    label: str
    head: int
    tail: int
    reason: str


@dataclass(frozen=True)
class _Suite:
    labels: dict[str, LabelEntry]
    frames: dict[str, list[str]]
    pools: dict[str, list[str]]


def load_contrast_labels(split: Split = "test") -> dict[str, LabelEntry]:
    """Load the labels of a suite.

    Args:
        split: `test` or `dev`.

    Returns:
        The entries, by label name.

    Raises:
        ValueError: If `split` is unknown.
    """
    return dict(_load_suite(split).labels)


def generate_contrast_pairs(seed: int = 0, split: Split = "test") -> list[ContrastPair]:
    """Generate `PAIRS_PER_LABEL` pairs for each label of a suite.

    Args:
        seed: Random seed.
        split: `test` (260 pairs) for final results, or `dev` (100 pairs) for choosing settings.

    Returns:
        The pairs, grouped by label. Only labels between entities of one type have `reversed` pairs.

    Raises:
        ValueError: If `split` is unknown.
    """
    suite = _load_suite(split)
    random = Random(seed)
    pairs = []
    for label in suite.labels.values():
        reasons = [reason for reason in suite.frames if reason != FACT]
        if label.types[0] == label.types[1]:
            reasons.append(REVERSED)
        random.shuffle(reasons)
        pairs += [_generate_pair(suite, label, reason, random) for reason in islice(cycle(reasons), PAIRS_PER_LABEL)]
    return pairs


def generate_contrast_support(label: str) -> list[Document]:
    """Generate three positive support documents, in wordings that the pairs do not use.

    Args:
        label: The name of a label in either suite.

    Returns:
        Documents with one relation each; the same ones on every call.

    Raises:
        ValueError: If neither suite has `label`.
    """
    for suite in map(_load_suite, SPLITS):
        if label in suite.labels:
            sampler = EntitySampler(suite.pools, Random(label))
            documents = []
            for sentence in suite.labels[label].support:
                head, tail = map(sampler.sample_entity, suite.labels[label].types)
                template = Template(sentence).substitute(h=head.marker, t=tail.marker)
                documents.append(_render_statement(template, sampler, label, head, tail))
            return documents
    raise ValueError(f"`label` must be a label of a contrast suite, got {label!r}.")


@cache
def _load_suite(split: Split) -> _Suite:
    if split not in SPLITS:
        raise ValueError(f"`split` must be one of {SPLITS}, got {split!r}.")
    fields = read_resource(f"contrast_{split}")
    return _Suite(parse_labels(fields["labels"]), fields["frames"], parse_pools(fields["pools"]))


def _generate_pair(suite: _Suite, label: LabelEntry, reason: str, random: Random) -> ContrastPair:
    sampler = EntitySampler(suite.pools, random)
    head, tail = map(sampler.sample_entity, label.types)
    false_frames = suite.frames[FACT if reason == REVERSED else reason]
    wording = random.choice(
        [
            wording
            for wording in list_wordings(label)
            if filter_frames(false_frames, set(build_variables(label, wording, head, tail)))
        ]
    )
    variables = build_variables(label, wording, head, tail)
    true_frame = Template(random.choice(filter_frames(suite.frames[FACT], set(variables))))
    true_document = _render_statement(true_frame.substitute(variables), sampler, label.name, head, tail)
    if reason == REVERSED:
        template = true_frame.substitute(build_variables(label, wording, tail, head))
    else:
        template = Template(random.choice(filter_frames(false_frames, set(variables)))).substitute(variables)
    false_document = _render_statement(template, sampler, label.name, head, tail)

    # Entities are in order of first mention, so those of a reversed statement must be realigned.
    (relation,) = true_document["relations"]
    if false_document["relations"] != [relation]:
        false_document["entities"].reverse()
    reversed_relation = relation | {"head": relation["tail"], "tail": relation["head"]}
    false_document["relations"] = [reversed_relation] if reason == REVERSED else []
    return ContrastPair(true_document, false_document, label.name, relation["head"], relation["tail"], reason)


def _render_statement(template: str, sampler: EntitySampler, label: str, head: Entity, tail: Entity) -> Document:
    relations = [{"head": head.index, "tail": tail.index, "label": label}]
    return render_document(template, sampler.entities, relations=relations)
