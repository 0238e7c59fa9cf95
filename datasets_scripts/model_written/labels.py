"""Schema and loader of the model-written label files."""

from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any, Literal

import yaml


@dataclass(frozen=True)
class LabelEntry:
    """One relation label and its wordings, in which `$h` is the head and `$t` the tail.

    Attributes:
        name: The label.
        types: Entity types of the head and the tail.
        description: One line that describes the tail, given the head.
        aliases: Verbs and nouns with the same direction as `name`.
        inverses: Names of the opposite direction.
        near_misses: Similar labels that a statement of this label does not assert.
        implies: Labels that a statement of this label also asserts; `types` determines their direction.
        symmetric: Whether the relation holds in both directions.
        development: Whether it is, or overlaps with, one of FREDo's development relations or their inverses.
        aspect: `action` can be intended by an agent, `outcome` can only be predicted, `fixed` neither.
        past: Base-form verb phrases, asserted in the past tense. The subject is the argument that they omit.
        present: Like `past`, but asserted in the present tense.
        nominals: Singular noun phrases that denote the relation.
        attributes: Noun phrases that denote one argument and presuppose the relation.
        clauses: Complete clauses.
        modifiers: (phrase with a third argument `$x`, `h` or `t`, label from that argument to `$x`).
        support: Complete sentences for the support documents of a contrast suite.
    """

    name: str
    types: list[str]
    description: str
    aliases: list[str] = field(default_factory=list)
    inverses: list[str] = field(default_factory=list)
    near_misses: list[str] = field(default_factory=list)
    implies: list[str] = field(default_factory=list)
    symmetric: bool = False
    development: bool = False
    aspect: Literal["action", "outcome", "fixed"] = "action"
    past: list[str] = field(default_factory=list)
    present: list[str] = field(default_factory=list)
    nominals: list[str] = field(default_factory=list)
    attributes: list[str] = field(default_factory=list)
    clauses: list[str] = field(default_factory=list)
    modifiers: list[list[str]] = field(default_factory=list)
    support: list[str] = field(default_factory=list)


def read_resource(name: str) -> Any:
    """Parse this package's data file `name`.yaml."""
    return yaml.safe_load(files(__package__).joinpath(f"{name}.yaml").read_text(encoding="utf-8"))


def parse_labels(fields_by_name: dict[str, dict[str, Any]]) -> dict[str, LabelEntry]:
    """Convert a parsed mapping of label names to fields into entries, by name."""
    return {name: LabelEntry(name, **fields) for name, fields in fields_by_name.items()}


def load_training_labels() -> dict[str, LabelEntry]:
    """Load the labels of `generate_training_documents`.

    Returns:
        The entries, by label name.
    """
    return parse_labels(read_resource("training_labels"))
