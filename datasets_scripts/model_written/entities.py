"""Sampling of entity names, and rendering of text with entity markers into a document."""

import re
from dataclasses import dataclass
from random import Random
from string import Template
from typing import Any

from modeling_rapl.document import Document, create_document

MAX_NAME_ATTEMPTS = 100


@dataclass(frozen=True)
class Entity:
    """A sampled entity. `short_name` replaces `name` after the first mention."""

    index: int
    type: str
    article: str
    name: str
    short_name: str
    pronoun: str

    @property
    def marker(self) -> str:
        """The placeholder that `render_document` replaces with a mention."""
        return f"<{self.index}>"

    @property
    def possessive(self) -> str:
        """The possessive form of `pronoun`."""
        return {"he": "his", "she": "her", "it": "its"}[self.pronoun]

    @property
    def is_agent(self) -> bool:
        """Whether the entity can be the subject of verbs of speech and intention."""
        return self.type in ("Person", "Company", "Agency")


def parse_pools(pools: dict[str, str]) -> dict[str, list[str]]:
    """Split each value of `pools` into its alternatives."""
    return {key: [pattern.strip() for pattern in patterns.split("|")] for key, patterns in pools.items()}


class EntitySampler:
    """Samples the entities of one document from `pools`; no name contains another."""

    def __init__(self, pools: dict[str, list[str]], random: Random) -> None:
        self.pools = pools
        self.random = random
        self.entities: list[Entity] = []

    def sample_entity(self, entity_type: str) -> Entity:
        """Sample an entity of `entity_type` and append it to `entities`.

        Raises:
            ValueError: If the pool has no unused name.
        """
        for _ in range(MAX_NAME_ATTEMPTS):
            pronoun = self.random.choice(["he", "she"]) if entity_type == "Person" else "it"
            phrase = self.sample_phrase(entity_type, pronoun)
            name = re.sub(r"^(the|an|a) ", "", phrase)
            short_name = name.split()[-1] if entity_type == "Person" else name
            if entity_type == "Company" and name.split()[-1] in self.pools.get("sector", []):
                short_name = name.rsplit(" ", 1)[0]
            if not any(short_name in other.name or other.short_name in name for other in self.entities):
                entity = Entity(len(self.entities), entity_type, phrase.removesuffix(name), name, short_name, pronoun)
                self.entities.append(entity)
                return entity
        raise ValueError(f"The pool for `entity_type` {entity_type!r} has no unused name.")

    def sample_phrase(self, key: str, pronoun: str = "it") -> str:
        """Sample a pattern from the pool `key` and expand it; `pronoun` selects the pool of `$given`."""
        if key == "given":
            key = "female" if pronoun == "she" else "male"

        def expand_fragment(match: re.Match[str]) -> str:
            return "$" if match["escaped"] else self.sample_phrase(match["named"] or match["braced"], pronoun)

        phrase = Template.pattern.sub(expand_fragment, self.random.choice(self.pools[key]))
        return re.sub("~", lambda _: str(self.random.randint(1, 9)), phrase)


def render_document(template: str, entities: list[Entity], **triples: list[dict[str, Any]]) -> Document:
    """Replace the entity markers in `template` with names.

    Args:
        template: Sentences with markers, separated by newlines.
        entities: The entities, by `Entity.index`.
        **triples: Lists of triples over `Entity.index`, by document key.

    Returns:
        A document with the mentioned entities in order of first mention, and the triples re-indexed.
    """
    text = ""
    mentions: dict[int, list[dict[str, int]]] = {}
    for sentence in template.split("\n"):
        text += " " if text else ""
        sentence_start = len(text)
        for position, segment in enumerate(re.split(r"<(\d+)>", sentence)):
            if position % 2 == 0:
                text += _attach_segment(text, segment)
                continue
            entity = entities[int(segment)]
            name = entity.short_name if entity.index in mentions else entity.name
            if entity.type == "Date" and name.count(" ") == 2 and text.endswith("in "):
                text = text.removesuffix("in ") + "on "
            text += entity.article
            mentions.setdefault(entity.index, []).append({"start": len(text), "end": len(text) + len(name)})
            text += name
        if not re.match(r"[a-z][A-Z\d]", text[sentence_start:]):  # mTOR and p53 keep their case.
            text = text[:sentence_start] + text[sentence_start].upper() + text[sentence_start + 1 :]
    index_map = {index: position for position, index in enumerate(mentions)}
    fields = {
        key: [triple | {role: index_map[triple[role]] for role in ("head", "tail")} for triple in values]
        for key, values in triples.items()
    }
    rendered_entities = [{"type": entities[index].type, "mentions": spans} for index, spans in mentions.items()]
    return create_document({"text": text, "entities": rendered_entities, **fields}, "model-written")


def _attach_segment(text: str, segment: str) -> str:
    """Adapt the punctuation at the start of `segment` to the name that ends `text`."""
    if text.endswith("."):
        return segment.removeprefix(".")
    return re.sub(r"^'s\b", "'", segment) if text.endswith("s") else segment
