"""Resolves "he", "she", "it" and "the company" to the most prominent recent entity of the right kind."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace

from .entity_grouping import GENDERS, Group, RecognizedMention, get_honorific, get_majority
from .sentences import find_sentence_index

_ANAPHOR = re.compile(
    r"\b(?:(?P<he>[Hh](?:e|is|im))|(?P<she>[Ss]he|[Hh]er)|(?P<it>[Ii]ts?)|[Tt](?:he|his) (?P<noun>[A-Za-z]+))\b(?!-)"
)
_ORGANIZATION_NOUNS = frozenset(
    [
        "airline",
        "bank",
        "band",
        "brand",
        "business",
        "carmaker",
        "chain",
        "club",
        "company",
        "conglomerate",
        "corporation",
        "firm",
        "group",
        "insurer",
        "manufacturer",
        "organisation",
        "organization",
        "retailer",
        "startup",
        "team",
    ]
)
_EXPLETIVE_IT = re.compile(
    r"[Ii]t (?:(?:\w+ ){0,2}(?:is|was|be|been|remains) (?:not |also |now |widely )?"
    r"(?:\w+ (?:that|whether|how|why|if)\b|\w+(?<!ed)(?<!ld) to\b)|"
    r"(?:seems|appears|seemed|appeared|follows|turns out|turned out)\b)"
)
_MAX_SENTENCE_DISTANCE, _MAX_SUBJECT_OFFSET = 3, 12


def resolve_anaphors(text: str, sentences: list[tuple[int, int]], groups: Sequence[Group]) -> list[Group]:
    """Add to each entity the anaphors that bring it into a sentence with another entity.

    Args:
        text: The document's text.
        sentences: The character span of each sentence.
        groups: The mentions of each entity.

    Returns:
        Copies of `groups`, with at most one anaphor for each entity in a sentence that does not name it.
    """
    resolver = _Resolver(text, groups)
    mentions_by_sentence: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for entity, group in enumerate(groups):
        for mention in group:
            mentions_by_sentence[find_sentence_index(sentences, mention.start)].append(
                (mention.start, mention.end, entity)
            )
    for index, span in enumerate(sentences):
        resolver.read_sentence(span, sorted(mentions_by_sentence[index]))
    return [sorted(group, key=lambda mention: mention.start) for group in resolver.groups]


class _Resolver:
    def __init__(self, text: str, groups: Sequence[Group]) -> None:
        self.text, self.groups = text, [list(group) for group in groups]
        self.name_types = [get_majority(mention.name_type for mention in group) for group in groups]
        self.genders = {
            entity: GENDERS[honorific]
            for entity, group in enumerate(groups)
            for mention in group
            if (honorific := get_honorific(text, mention)) in GENDERS
        }
        # The (offset in the sentence, entity) of each mention in the previous sentences, the latest sentence first.
        self.history: deque[list[tuple[int, int]]] = deque(maxlen=_MAX_SENTENCE_DISTANCE)

    def read_sentence(self, span: tuple[int, int], mentions: list[tuple[int, int, int]]) -> None:
        references = [(start - span[0], entity) for start, _, entity in mentions]
        for match in _ANAPHOR.finditer(self.text, *span):
            if any(start < match.end() and match.start() < end for start, end, _ in mentions):
                continue
            offset = match.start() - span[0]
            preceding = sorted(reference for reference in references if reference[0] < offset)
            entity = self._find_antecedent(match, [preceding, *self.history])
            if entity is None or any(entity == other for _, other in references):
                continue
            references.append((offset, entity))
            if match.lastgroup in ("he", "she"):
                self.genders[entity] = match.lastgroup
            if mentions:
                first: RecognizedMention = self.groups[entity][0]
                self.groups[entity].append(replace(first, start=match.start(), end=match.end()))
        self.history.appendleft(sorted(references))

    def _find_antecedent(self, match: re.Match[str], sentences: list[list[tuple[int, int]]]) -> int | None:
        """The first compatible mention of a sentence is usually its subject."""
        if match["it"] and _EXPLETIVE_IT.match(self.text, match.start()):
            return None
        references = [reference for references in sentences[: 2 if match["it"] else None] for reference in references]
        candidates = [(offset, entity) for offset, entity in references if self._is_compatible(match, entity, offset)]
        # "The company" skips a later company that is only an object.
        subjects = [candidate for candidate in candidates if match["noun"] and candidate[0] <= _MAX_SUBJECT_OFFSET]
        return (subjects or candidates)[0][1] if candidates else None

    def _is_compatible(self, match: re.Match[str], entity: int, offset: int) -> bool:
        name_type = self.name_types[entity]
        if match["noun"]:
            noun = match["noun"].lower()
            return noun == self.groups[entity][0].type.lower() or (noun in _ORGANIZATION_NOUNS and name_type == "ORG")
        if match["it"]:
            return name_type == "ORG" or (name_type not in ("PER", "TIME", "NUM") and offset <= _MAX_SUBJECT_OFFSET)
        return name_type == "PER" and self.genders.get(entity, match.lastgroup) == match.lastgroup
