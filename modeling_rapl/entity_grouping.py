"""Groups the mentions of one entity by their names: spellings, plurals, short names and abbreviations."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from .entity_abbreviations import find_abbreviations

_LEGAL_FORMS = frozenset(
    [
        "ab",
        "ag",
        "asa",
        "bv",
        "co",
        "company",
        "corp",
        "corporation",
        "gmbh",
        "inc",
        "incorporated",
        "limited",
        "llc",
        "llp",
        "lp",
        "ltd",
        "nv",
        "oy",
        "plc",
        "sa",
        "se",
        "spa",
    ]
)
# Signs and separators are part of a number, and currency symbols of an amount.
_KEY_WORD = re.compile(r"(?:(?<!\w)[-−](?=\d)|(?<=\d)[.,](?=\d)|[\w+#%$€£¥<>])+")
_HONORIFIC = re.compile(r"\b(Mr|Mrs|Ms|Miss|Lady|Sir|Dr|Prof)\.?\s+$")
GENDERS = {"Mr": "he", "Sir": "he", "Mrs": "she", "Ms": "she", "Miss": "she", "Lady": "she"}
_SPOUSE_HONORIFICS = ("Mrs", "Miss", "Lady")  # with a surname alone, these often name a relative
# "Henry Ford founded Ford" names two entities.
_SHORT_PREDICATE = re.compile(r"(?: [a-z]+){1,3} ")


@dataclass(frozen=True)
class RecognizedMention:
    """A character span with its entity `type`, and its `name_type` (PER, ORG, LOC, ...) if it is a proper name."""

    start: int
    end: int
    type: str
    name_type: str | None = None


Group = list[RecognizedMention]
_Key = tuple[str, ...]


def group_mentions(text: str, mentions: Iterable[RecognizedMention]) -> list[Group]:
    """Group the mentions that name one entity.

    Args:
        text: The document's text.
        mentions: Its mentions, which must not overlap.

    Returns:
        The groups and their mentions, in the order of the text. The occurrences of an abbreviation that the text
        defines are added.
    """
    mentions, long_forms = _add_abbreviations(text, sorted(mentions, key=_get_start))
    groups: dict[_Key, Group] = defaultdict(list)
    surnames = {key[-1] for m in mentions if m.name_type == "PER" and len(key := _build_key(text, m)) > 1}
    for mention in mentions:
        key = _build_key(text, long_forms.get(text[mention.start : mention.end], mention))
        if len(key) == 1 and key[0] in surnames and mention.name_type == "PER":
            key = (*key, "", get_honorific(text, mention))  # separate from a company or a town of that name
        groups[key].append(mention)
    full_names: dict[_Key, set[_Key]] = defaultdict(set)
    for key, group in groups.items():
        for short_form in _list_short_forms(text, key, group):
            full_names[short_form].add(key)
    for key in sorted(groups, key=lambda key: -len(_get_name(key))):
        name = _get_name(key)
        candidates = [full for full in full_names[name] if full in groups and _can_join(text, key, full, groups)]
        if len(candidates) == 1:
            groups[candidates[0]] += groups.pop(key)
        elif key[1:2] == ("",) and key[2]:
            groups[key] = [_include_honorific(text, mention) for mention in groups[key]]
    return sorted((sorted(group, key=_get_start) for group in groups.values()), key=lambda group: group[0].start)


def get_majority[Value](values: Iterable[Value]) -> Value:
    """Return the most frequent of `values`, or the first of those that tie."""
    return Counter(values).most_common(1)[0][0]


def get_honorific(text: str, mention: RecognizedMention) -> str:
    """Return the title, such as Mrs, that precedes or starts `mention`, or an empty string."""
    before = text[max(0, mention.start - 8) : mention.start]
    match = _HONORIFIC.search(before) or _HONORIFIC.match(text[mention.start : mention.end].partition(" ")[0] + " ")
    return match[1] if match else ""


def _include_honorific(text: str, mention: RecognizedMention) -> RecognizedMention:
    match = _HONORIFIC.search(text[max(0, mention.start - 8) : mention.start])
    return replace(mention, start=mention.start - len(match[0])) if match else mention


def _add_abbreviations(text: str, mentions: Sequence[RecognizedMention]) -> tuple[Group, dict[str, RecognizedMention]]:
    """Return `mentions` with every occurrence of the defined abbreviations, and each abbreviation's long form."""
    long_forms = {
        name: mentions[index] for name, index in find_abbreviations(text, [(m.start, m.end) for m in mentions])
    }
    is_covered = bytearray(len(text))
    for mention in mentions:
        is_covered[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
    extended = [
        replace(long_forms.get(text[mention.start : mention.end], mention), start=mention.start, end=mention.end)
        for mention in mentions
    ]
    if long_forms:
        pattern = "|".join(map(re.escape, sorted(long_forms, key=len, reverse=True)))
        extended += [
            replace(long_forms[match[0]], start=match.start(), end=match.end())
            for match in re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", text)
            if not any(is_covered[match.start() : match.end()])
        ]
    return sorted(extended, key=_get_start), long_forms


def _build_key(text: str, mention: RecognizedMention) -> _Key:
    """Return the words of a mention without case, punctuation, article, title, legal form and plural ending."""
    name = unicodedata.normalize("NFKC", text[mention.start : mention.end]).replace("\xad", "")
    words = _KEY_WORD.findall(re.sub(r"(?<!\d)\.|['’]s$", "", name).casefold()) or [name]
    if len(words) > 1 and (
        words[0] == "the" or (_HONORIFIC.match(f"{words[0].title()} ") and mention.name_type == "PER")
    ):
        del words[0]
    while len(words) > 1 and words[-1] in _LEGAL_FORMS and mention.name_type == "ORG":
        del words[-1]
    if mention.name_type not in ("PER", "ORG", "LOC"):
        words[-1] = re.sub(r"(?<=\w{3})(?:ies|y|(?<=[xhs])es|(?<![siu])e?s|e)$", "", words[-1])
    return tuple(words)


def _get_name(key: _Key) -> _Key:
    return key[:1] if key[1:2] == ("",) else key


def _list_short_forms(text: str, key: _Key, group: Group) -> set[_Key]:
    name_type = get_majority(mention.name_type for mention in group)
    if len(_get_name(key)) < 2 or name_type in (None, "NUM", "TIME"):
        return set()
    if name_type == "PER":
        return {key[:1], key[-1:], (key[0], key[-1])} - {key}
    initials = "".join(word[0] for word in text[group[0].start : group[0].end].split() if word[0].isupper())
    prefixes = {key[:count] for count in range(1, len(key)) if name_type == "ORG" and "of" not in key[: count + 1]}
    return prefixes | ({(initials.casefold(),)} if len(initials) > 1 else set())


def _can_join(text: str, short_key: _Key, full_key: _Key, groups: dict[_Key, Group]) -> bool:
    short, full = groups[short_key], groups[full_key]
    short_type, full_type = (get_majority(mention.name_type for mention in group) for group in (short, full))
    if short_key[0] not in full_key:  # an acronym
        return text[short[0].start : short[0].end].isupper()
    if (short_type == "PER") != (full_type == "PER") or short_type == "LOC":
        return False
    full_ends = {mention.end for mention in full}
    for start in map(_get_start, short):
        if any(
            _SHORT_PREDICATE.fullmatch(text, end, start) for end in full_ends.intersection(range(start - 30, start))
        ):
            return False
    honorific, full_honorifics = get_honorific(text, short[0]), {get_honorific(text, mention) for mention in full}
    if honorific not in GENDERS or honorific in full_honorifics:
        return True
    others = full_honorifics | {key[2] for key in groups if key[:2] == (short_key[0], "")}
    return honorific not in _SPOUSE_HONORIFICS and all(
        GENDERS.get(other, GENDERS[honorific]) == GENDERS[honorific]
        for other in others
        if other in full_honorifics or other not in _SPOUSE_HONORIFICS
    )


def _get_start(mention: RecognizedMention) -> int:
    return mention.start
