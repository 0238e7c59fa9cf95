"""Turns a label's "name: description" into the text that the label scorer and the verifier read."""

import re

_MAX_DESCRIPTION_WORDS = 14
_PREPOSITIONS = frozenset(
    [
        "about",
        "after",
        "against",
        "as",
        "at",
        "before",
        "by",
        "during",
        "for",
        "from",
        "in",
        "into",
        "of",
        "on",
        "over",
        "than",
        "through",
        "to",
        "under",
        "with",
        "within",
    ]
)
_AUXILIARIES = frozenset(["are", "can", "had", "has", "have", "is", "may", "must", "was", "were", "will"])
_PAST_TENSE = re.compile(r"\w+[^e]ed|bought|built|held|led|left|lost|made|met|paid|ran|sold|sent|took|won|wrote")
_PRESENT_TENSE = re.compile(r"\w+[^isu]s")


def format_label_query(description: str) -> str:
    """Return "name (description)", with the description truncated to its first words."""
    name, definition = _split_description(description)
    return f"{name} ({definition})" if definition else name


def format_statement(head: str, description: str, tail: str) -> str:
    """Return a sentence that states the relation. The verifier is trained on these, so rough grammar is enough."""
    name, definition = _split_description(description)
    if is_noun_phrase(name):
        statement = f"The {name} of {head} is {tail}"
    elif name.split()[0] not in _AUXILIARIES and (name.endswith(" by") or not _starts_with_verb(name)):
        statement = f"{head} is {name} {tail}"
    else:
        statement = f"{head} {name} {tail}"
    return f"{statement} ({definition})." if definition else f"{statement}."


def is_code(description: str) -> bool:
    """Return whether `description` is an identifier without a word, such as "r1" or "p19"."""
    return not re.search(r"\b[^\W\d_]{2,}\b", description)


def is_noun_phrase(name: str) -> bool:
    """Return whether the label `name` reads as "the NAME of HEAD is TAIL", and not as "HEAD NAME TAIL"."""
    return not _starts_with_verb(name) and name.lower().rpartition(" ")[2] not in _PREPOSITIONS


def _starts_with_verb(name: str) -> bool:
    word = name.lower().partition(" ")[0]
    return bool(word in _AUXILIARIES or _PAST_TENSE.fullmatch(word) or _PRESENT_TENSE.fullmatch(word))


def _split_description(description: str) -> tuple[str, str]:
    name, _, definition = description.partition(": ")
    definition = re.split(r"(?<!e\.g)(?<!i\.e)[.;](?: |$)", re.sub(r"\s*\([^()]*\)", "", definition))[0]
    return " ".join(name.split()[:_MAX_DESCRIPTION_WORDS]), " ".join(definition.split()[:_MAX_DESCRIPTION_WORDS])
