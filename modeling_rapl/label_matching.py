"""Matches labels and entity types across a support set, a relations file, a fitted model and queries."""

from collections.abc import Iterable, Mapping, Sequence

from .document import Document
from .task import Descriptions

# Both tables contain name keys. "Other" is not a negative label, since many schemas use it for a real relation.
_NEGATIVE_LABELS = frozenset(
    {"norelation", "no-relation", "norel", "none", "noneoftheabove", "nota", "na", "n/a", "unrelated", "notrelated"}
)
_EQUIVALENT_TYPES = (  # the names that CoNLL, OntoNotes, ACE and DocRED give to one type
    ("per", "person"),
    ("org", "organization", "organisation"),
    ("loc", "location", "gpe", "place"),
    ("time", "date"),
    ("num", "number", "cardinal"),
    ("misc", "miscellaneous"),
)


def get_name_key(name: str) -> str:
    """Return the key under which names that differ only in case, whitespace or underscores are equal."""
    return "".join(name.replace("_", " ").casefold().split())


def is_negative_label(label: str) -> bool:
    """Return whether `label` states that a pair has no relation, as `no_relation` and `NA` do."""
    return get_name_key(label) in _NEGATIVE_LABELS


class NameIndex:
    """Maps each name to the first spelling that was seen with the same key."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._spellings: dict[str, str] = {}
        for name in names:
            self.resolve(name)

    def resolve(self, name: str) -> str:
        """Return the first spelling of `name`, registering `name` if its key is new."""
        return self._spellings.setdefault(get_name_key(name), name)


def unify_documents(documents: Iterable[Document], labels: NameIndex) -> list[Document]:
    """Give each label and entity type one spelling, and remove the relations with a negative label.

    Args:
        documents: Validated, annotated documents.
        labels: The spellings that take precedence. New labels are added to it.

    Returns:
        Copies of the documents. A pair whose label was negative is unlabelled, which makes it a negative example.
    """
    types = NameIndex()
    unified = []
    for document in documents:
        copy = document.replace_fields()
        if "entities" in document:
            copy["entities"] = [
                entity | {"type": types.resolve(entity["type"])} if entity.get("type") else entity
                for entity in document["entities"]
            ]
        if "relations" in document:
            copy["relations"] = [
                relation | {"label": labels.resolve(relation["label"])}
                for relation in document["relations"]
                if not is_negative_label(relation["label"])
            ]
        unified.append(copy)
    return unified


def unify_descriptions(descriptions: Mapping[str, str], labels: NameIndex) -> Descriptions:
    """Key `descriptions` by the spellings in `labels`, without negative labels. A label's first description is used."""
    unified = Descriptions()
    for label, description in descriptions.items():
        if not is_negative_label(label):
            unified.setdefault(labels.resolve(label), description)
    return unified


def align_types(document: Document, task_types: Sequence[str]) -> Document:
    """Express a query's entity types in the scheme of a task.

    Args:
        document: A validated document with `entities`.
        task_types: The entity types of the support.

    Returns:
        A copy in which each type has the task's spelling, or its equivalent in the task (`PERSON` becomes `PER`).
        Any other type is None, because a model would count it as evidence against every label.
    """
    if not task_types:
        return document
    spellings = {get_name_key(name): name for name in reversed(task_types)}
    for keys in _EQUIVALENT_TYPES:
        # A task that has two of these types, such as LOC and GPE, distinguishes them.
        if len(matches := [spellings[key] for key in keys if key in spellings]) == 1:
            spellings |= dict.fromkeys(keys, matches[0])
    return document.replace_fields(
        entities=[
            entity
            if entity.get("type") in task_types
            else entity | {"type": spellings.get(get_name_key(entity.get("type") or ""))}
            for entity in document["entities"]
        ]
    )
