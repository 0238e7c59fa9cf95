"""Selects the sentences from which the verifier judges a pair."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, pairwise

from .document import Document, get_entity_name, is_anaphor
from .label_text import format_statement
from .sentences import find_sentence_index, split_sentences
from .verifier import Claim

Span = tuple[int, int]

# In characters: the context around a mention in a long sentence, and the length up to which a sentence is added.
_CONTEXT_BEFORE, _CONTEXT_AFTER, _MAX_LENGTH = 160, 100, 420
_MAX_NAME_LENGTH = 120
_POSSESSIVES = ("his", "its", "their", "our")


@dataclass(frozen=True)
class Premise:
    """The text about a pair, and the names by which it calls the head and the tail."""

    text: str
    head: str
    tail: str

    def build_claim(self, description: str, reverse: bool = False, is_true: bool | None = None) -> Claim:
        """State the label with this "name: description" from head to tail, or with `reverse` from tail to head."""
        head, tail = (self.tail, self.head) if reverse else (self.head, self.tail)
        return Claim(self.text, format_statement(head, description, tail), is_true)


class PremiseBuilder:
    """Indexes the mentions of one `document` by sentence."""

    def __init__(self, document: Document) -> None:
        self.document, self.sentences = document, split_sentences(document)
        self.mentions: list[dict[int, list[Span]]] = []
        for entity in document["entities"]:
            self.mentions.append(defaultdict(list))
            for span in sorted((mention["start"], mention["end"]) for mention in entity["mentions"]):
                self.mentions[-1][find_sentence_index(self.sentences, span[0])].append(span)

    def build_premise(self, head: int, tail: int) -> Premise:
        """Return the two shared sentences where the entities are closest, or else their two closest sentences."""
        heads, tails = self.mentions[head], self.mentions[tail]
        shared = [_find_closest(heads[index], tails[index]) for index in heads.keys() & tails.keys()]
        shared.sort(key=lambda pair: (_measure_gap(pair), pair))
        pairs = shared[:2] or [_find_closest(chain(*heads.values()), chain(*tails.values()))]
        names = self._get_name(head, pairs[0][0]), self._get_name(tail, pairs[0][1])
        texts = [self._extract_text(pair, names) for pair in pairs]
        kept = sorted(zip(pairs, texts, strict=True)) if sum(map(len, texts)) <= _MAX_LENGTH else [(pairs[0], texts[0])]
        return Premise(" ".join(text for _, text in kept), *names)

    def _get_name(self, entity: int, span: Span) -> str:
        name = self.document["text"][slice(*span)]
        return " ".join((get_entity_name(self.document, entity) if is_anaphor(name) else name).split())[
            :_MAX_NAME_LENGTH
        ]

    def _extract_text(self, pair: tuple[Span, Span], names: tuple[str, str]) -> str:
        """Return the context of both mentions, with `names` in their place."""
        text = self.document["text"]
        (first, first_name), (second, second_name) = sorted(zip(pair, names, strict=True))
        (start, middle_end), (middle_start, end) = self._find_context(first), self._find_context(second)
        if first[1] > second[0]:  # nested mentions
            return " ".join(text[start : max(middle_end, end)].split())
        between = text[first[1] : second[0]]
        if middle_end < middle_start:
            between = f"{text[first[1] : middle_end]} {text[middle_start : second[0]]}"
        first_name, second_name = (
            name + "'s" * (text[slice(*span)].lower() in _POSSESSIVES and not is_anaphor(name))
            for span, name in ((first, first_name), (second, second_name))
        )
        return " ".join(f"{text[start : first[0]]}{first_name}{between}{second_name}{text[second[1] : end]}".split())

    def _find_context(self, span: Span) -> Span:
        text, (start, end) = self.document["text"], self.sentences[find_sentence_index(self.sentences, span[0])]
        if span[0] - start > _CONTEXT_BEFORE:
            start = max(text.find(" ", span[0] - _CONTEXT_BEFORE, span[0]), span[0] - _CONTEXT_BEFORE)
        if end - span[1] > _CONTEXT_AFTER:
            end = max(text.rfind(" ", span[1], span[1] + _CONTEXT_AFTER), span[1])
        return start, end


def _find_closest(heads: Iterable[Span], tails: Iterable[Span]) -> tuple[Span, Span]:
    ordered = sorted([*((span, 0) for span in heads), *((span, 1) for span in tails)])
    adjacent = [(a, b) if role == 0 else (b, a) for (a, role), (b, other) in pairwise(ordered) if role != other]
    return min(adjacent, key=_measure_gap)


def _measure_gap(pair: tuple[Span, Span]) -> int:
    return max(pair[0][0], pair[1][0]) - min(pair[0][1], pair[1][1])
