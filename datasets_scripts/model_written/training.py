"""Seeded generator of fully annotated training documents with hard negatives."""

import re
from dataclasses import dataclass, replace
from itertools import permutations
from random import Random
from string import Template

from modeling_rapl.document import Document

from .entities import Entity, EntitySampler, parse_pools, render_document
from .labels import LabelEntry, load_training_labels, read_resource
from .wordings import FACT, Wording, build_variables, filter_frames, list_wordings

REASON_WEIGHTS = {
    FACT: 44,
    "negation": 12,
    "denial": 8,
    "plan": 13,
    "rumour": 7,
    "conditional": 4,
    "question": 4,
    "failed attempt": 8,
}
CONJUNCTIONS = [", while ", ", and ", "; ", ", whereas ", ".\n", ".\nSeparately, ", ".\nMeanwhile, "]
OBJECT_CONTRASTS = ["$clause, not $other.", "$clause rather than $other.", "$clause, and not $other as first reported."]
SUBJECT_CONTRASTS = [
    "$subject, not $other, $finite.",
    "It is not $other but $subject that $finite.",
    "Unlike $other, $subject $finite.",
]


@dataclass(frozen=True)
class Statement:
    """A triple, its wording, and the reason why it is false (or `FACT`)."""

    label: LabelEntry
    wording: Wording
    head: Entity
    tail: Entity
    reason: str = FACT

    @property
    def subject(self) -> Entity:
        """The subject, if the wording is a verb phrase."""
        return self.head if self.wording.has_head_subject else self.tail

    @property
    def object(self) -> Entity:
        """The argument other than `subject`."""
        return self.tail if self.wording.has_head_subject else self.head

    @property
    def variables(self) -> dict[str, str]:
        """The frame variables of this statement."""
        return build_variables(self.label, self.wording, self.head, self.tail)


def generate_training_documents(count: int, seed: int) -> list[Document]:
    """Generate model-written documents of one to three sentences.

    Args:
        count: Number of documents. A smaller count gives a prefix of a larger one.
        seed: Random seed.

    Returns:
        Documents with complete `entities` and `relations`, and with `negatives`: false triples as
        `{head, tail, label, reason}`. `reason` is a key of `REASON_WEIGHTS` other than `FACT`, or
        `reversed`, `near_miss` or `other_entity`.
    """
    labels = load_training_labels()
    frames = read_resource("training_frames")
    pools = parse_pools(read_resource("training_pools"))
    random = Random(seed)
    return [_DocumentBuilder(labels, frames, EntitySampler(pools, random)).build_document() for _ in range(count)]


class _DocumentBuilder:
    """Composes one document. Each `_write_*` method returns text with entity markers and records its statements."""

    def __init__(self, labels: dict[str, LabelEntry], frames: dict[str, list[str]], sampler: EntitySampler) -> None:
        self.labels = labels
        self.frames = frames
        self.sampler = sampler
        self.random = sampler.random
        self.statements: list[Statement] = []

    def build_document(self) -> Document:
        weights = {
            self._write_single: 40,
            self._write_two_sentences: 12,
            self._write_two_clauses: 12,
            self._write_shared_subject: 10,
            self._write_contrast: 8,
            self._write_coreference: 18,
        }
        label = self.random.choice(list(self.labels.values()))
        if label.modifiers and self.random.random() < 0.3:
            template = self._write_third_arguments(label)
        else:
            template = self.random.choices(list(weights), list(weights.values()))[0](label)
        if template.count("\n") < 2 and self.random.random() < 0.2:
            bystander = self.sampler.sample_entity(self.random.choice(["Company", "Person", *label.types]))
            if bystander.is_agent:
                remark = f"{bystander.marker} {self._sample_remark(bystander)}."
                template = self.random.choice([f"{remark}\n{template}", f"{template}\n{remark}"])
        facts, negatives = _collect_triples(self.statements, self.labels)
        return render_document(
            template,
            self.sampler.entities,
            relations=[{"head": head, "tail": tail, "label": name} for head, tail, name in facts],
            negatives=[
                {"head": head, "tail": tail, "label": name, "reason": reason}
                for (head, tail, name), reason in negatives.items()
            ],
        )

    def _write_single(self, label: LabelEntry) -> str:
        return self._apply_frame(self._sample_statement(label, list_wordings(label)))

    def _write_two_sentences(self, label: LabelEntry) -> str:
        return f"{self._write_single(label)}\n{self._write_single(self._sample_similar_label(label))}"

    def _write_two_clauses(self, label: LabelEntry) -> str:
        first, second = (
            self._apply_frame(self._sample_statement(entry, _list_predicates(entry)), is_simple=True, fact_bias=0.5)
            for entry in (label, self._sample_similar_label(label))
        )
        return first.removesuffix(".") + self.random.choice(CONJUNCTIONS) + second

    def _write_shared_subject(self, label: LabelEntry) -> str:
        first = self._sample_statement(label, _list_predicates(label))
        second = self._sample_continuation(first)
        clauses = [self._apply_frame(statement, is_simple=True, fact_bias=0.3) for statement in (first, second)]
        is_mixed = (self.statements[0].reason == FACT) != (self.statements[1].reason == FACT)
        conjunction = " but" if is_mixed else " and"
        return clauses[0].removesuffix(".") + conjunction + clauses[1].removeprefix(first.subject.marker)

    def _write_contrast(self, label: LabelEntry) -> str:
        statement = self._sample_statement(label, _list_predicates(label))
        contrasts_object = statement.wording.template.endswith(("$h", "$t")) and self.random.random() < 0.6
        if not contrasts_object and statement.subject.type not in ("Company", "Person", "Drug", "Product", "Part"):
            return self._apply_frame(statement)
        argument = statement.object if contrasts_object else statement.subject
        other = self.sampler.sample_entity(argument.type)
        negative = replace(statement, head=other) if argument == statement.head else replace(statement, tail=other)
        self.statements += [statement, replace(negative, reason="negation")]
        frame = self.random.choice(OBJECT_CONTRASTS if contrasts_object else SUBJECT_CONTRASTS)
        return Template(frame).substitute(statement.variables, other=other.marker)

    def _write_coreference(self, label: LabelEntry) -> str:
        first = self._sample_statement(label, _list_predicates(label))
        subject = first.subject
        if subject.type not in ("Company", "Person", "Drug", "Product", "Work", "Software", "Facility", "Agency"):
            return self._apply_frame(first)
        # The antecedent must be the only entity in the first sentence that the reference can denote.
        if first.object.type != subject.type and self.random.random() < 0.6:
            self.statements.append(first)
            introduction, second = first.variables["clause"], self._sample_continuation(first)
        else:
            introduction, second = f"{subject.marker} {self._sample_remark(subject)}", first
        references = [subject.pronoun, subject.pronoun, subject.marker]
        references += {"Company": ["the company", "the company", "the firm"], "Drug": ["the drug"]}.get(
            subject.type, []
        )
        sentence = self._apply_frame(second, is_simple=True, fact_bias=0.3)
        return f"{introduction}.\n{sentence.replace(subject.marker, self.random.choice(references))}"

    def _write_third_arguments(self, label: LabelEntry) -> str:
        wordings = [wording for wording in _list_predicates(label) if wording.template.endswith(("$h", "$t"))]
        statement = self._sample_statement(label, [wording for wording in wordings if wording.form == "past"])
        template = statement.wording.template
        modifiers = [modifier for modifier in label.modifiers if self.random.random() < 0.7] or label.modifiers
        for phrase, role, name in modifiers:
            if phrase.startswith("and ") and not template.startswith("be "):  # It coordinates passive participles.
                continue
            argument = self.sampler.sample_entity(self.labels[name].types[1])
            template += " " + phrase.replace("$x", argument.marker)
            head = statement.head if role == "h" else statement.tail
            self.statements.append(replace(statement, label=self.labels[name], head=head, tail=argument))
        return self._apply_frame(replace(statement, wording=Wording("past", template)), fact_bias=1)

    def _sample_statement(self, label: LabelEntry, wordings: list[Wording]) -> Statement:
        head, tail = map(self.sampler.sample_entity, label.types)
        return Statement(label, self.random.choice(wordings), head, tail)

    def _sample_similar_label(self, label: LabelEntry) -> LabelEntry:
        return self.labels[self.random.choice([label.name, self.random.choice([label.name, *label.near_misses])])]

    def _sample_continuation(self, first: Statement) -> Statement:
        """Sample a statement with the subject of `first`, a new object and, if possible, another label."""
        subject = first.subject
        candidates = [
            (label, wording)
            for label in self.labels.values()
            if label is not first.label and subject.type in label.types
            for wording in _list_predicates(label)
            if label.types[not wording.has_head_subject] == subject.type
        ]
        label, wording = self.random.choice(candidates or [(first.label, first.wording)])
        argument = self.sampler.sample_entity(label.types[wording.has_head_subject])
        head, tail = (subject, argument) if wording.has_head_subject else (argument, subject)
        return Statement(label, wording, head, tail)

    def _sample_remark(self, entity: Entity) -> str:
        return self.sampler.sample_phrase("agent_remark" if entity.is_agent else "remark")

    def _apply_frame(self, statement: Statement, is_simple: bool = False, fact_bias: float = 0) -> str:
        """Sample a reason and a frame for `statement`, and record it.

        `is_simple` selects frames that are a subject and one verb phrase, which can be coordinated.
        `fact_bias` is the probability of a fact before `REASON_WEIGHTS` applies.
        """
        variables = statement.variables
        variables["remark"] = self._sample_remark(statement.subject) if "subject" in variables else "is in the news"
        variables["other_agent"] = self.sampler.sample_entity(self.random.choice(["Person", "Company"])).marker
        frames = {reason: filter_frames(values, set(variables)) for reason, values in self.frames.items()}
        if is_simple:
            frames = {reason: list(filter(_is_simple_frame, values)) for reason, values in frames.items()}
        reasons = [reason for reason in frames if frames[reason]]
        if self.random.random() < fact_bias or not reasons:
            reason = FACT
        else:
            reason = self.random.choices(reasons, [REASON_WEIGHTS[reason] for reason in reasons])[0]
        self.statements.append(replace(statement, reason=reason))
        if reason == FACT and "clause" in variables and (is_simple or self.random.random() < 0.25):
            return variables["clause"] + "."
        return Template(self.random.choice(frames[reason])).substitute(variables)


def _is_simple_frame(frame: str) -> bool:
    return re.fullmatch(r"\$(subject|agent) [^,]*\.", frame) is not None and not re.search(
        r"that|whether|if|but", frame
    )


def _list_predicates(label: LabelEntry) -> list[Wording]:
    return [wording for wording in list_wordings(label) if wording.is_predicate]


type Triple = tuple[int, int, str]


def _list_triples(label: LabelEntry, head: Entity, tail: Entity) -> list[Triple]:
    """Return the triples of `label` between two entities, in the direction that `label.types` requires."""
    if head.type != label.types[0]:
        head, tail = tail, head
    triples = [(head.index, tail.index, label.name)]
    return [*triples, (tail.index, head.index, label.name)] if label.symmetric else triples


def _collect_triples(
    statements: list[Statement], labels: dict[str, LabelEntry]
) -> tuple[list[Triple], dict[Triple, str]]:
    """Return the true triples of `statements`, and the reason for each hard false triple."""
    facts: list[Triple] = []
    negatives: dict[Triple, str] = {}
    for statement in statements:
        label, head, tail = statement.label, statement.head, statement.tail
        if statement.reason != FACT:
            negatives |= dict.fromkeys(_list_triples(label, head, tail), statement.reason)
            continue
        for name in (label.name, *label.implies):
            facts += _list_triples(labels[name], head, tail)
        negatives.setdefault((tail.index, head.index, label.name), "reversed")
        for name in label.near_misses:
            negatives.setdefault(_list_triples(labels[name], head, tail)[0], "near_miss")
    for first, second in permutations(statements, 2):
        for head, tail in ((first.head, second.tail), (second.head, first.tail)):
            if first.reason == FACT and head != tail and [head.type, tail.type] == first.label.types:
                negatives.setdefault((head.index, tail.index, first.label.name), "other_entity")
    return list(dict.fromkeys(facts)), {triple: reason for triple, reason in negatives.items() if triple not in facts}
