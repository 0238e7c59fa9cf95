"""Each corpus's relation labels in English, and which of them FREDo reserves for testing and development."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from modeling_rapl.document import InputError, get_labels

from .fredo import load_relation_descriptions
from .held_out_relations import DEVELOPMENT_RELATIONS, TEST_RELATIONS, RelationSet, normalize_relation_name
from .label_definitions import LABEL_DEFINITIONS
from .loading import BUILDERS, stream
from .wikidata import WikidataProperty, index_properties_by_name, load_wikidata_properties

_DOCRED_CORPORA = ("docred", "redocred", "fredo")
_WIKIDATA_CORPORA = ("fewrel", "wiki80", "hyperred", "tekgen", "kelm", "men")
_EVENT_CORPORA = ("geneva", "wikievents")
# These splits contain every label of their corpus. For the other corpora, all splits are read.
_LABEL_SPLITS = {"fewrel": ("train_subset", "dev_wiki", "dev_nyt"), "wiki80": ("dev",)}
CATALOG_CORPORA = tuple(dict.fromkeys([*_DOCRED_CORPORA, *_WIKIDATA_CORPORA, *_EVENT_CORPORA, *LABEL_DEFINITIONS]))
# These corpora do not annotate direction: a label's name is true of (head, tail) or of (tail, head).
UNDIRECTED_CORPORA = ("chemprot", "men")


@dataclass(frozen=True)
class RelationLabel:
    """A relation label in English.

    Attributes:
        name: A verb phrase ("HEAD founded by TAIL") or a noun ("the employer of HEAD is TAIL").
        description: A short definition, or an empty string.
        aliases: Other names.
        property_id: The id of the equivalent Wikidata property, if there is one.
    """

    name: str
    description: str = ""
    aliases: tuple[str, ...] = ()
    property_id: str | None = None


def load_label_catalog(name: str, data_dir: str | Path | None = None) -> dict[str, RelationLabel]:
    """Load the English form of each relation label of a corpus.

    Labels for "no listed relation" (SemEval's `Other`, MEN's `Others`) are omitted. So is any alias that names a test
    or development relation, unless the label is one itself.

    Args:
        name: The corpus: one of `CATALOG_CORPORA`.
        data_dir: The data directory. Defaults to `RAPL_DATA`; without either, the sources are downloaded.

    Returns:
        A mapping from each label, as the corpus's documents spell it, to its English form.

    Raises:
        InputError: If the corpus has no catalog, or a source cannot be fetched.
    """
    if name not in CATALOG_CORPORA:
        raise InputError(f"There is no label catalog for {name!r}. Use: {', '.join(CATALOG_CORPORA)}.")
    catalog = {
        label: RelationLabel(names[0], description, names[1:], property_id)
        for label, (names, description, property_id) in LABEL_DEFINITIONS.get(name, {}).items()
    }
    if name in _EVENT_CORPORA:
        catalog |= {role: _convert_event_role(role) for role in _list_labels(name, data_dir)}
    elif name in (*_DOCRED_CORPORA, *_WIKIDATA_CORPORA):
        properties = load_wikidata_properties(data_dir)
        properties |= index_properties_by_name(properties)
        for label in _list_labels(name, data_dir):
            if label in properties:
                catalog[label] = _convert_property(properties[label])
    return {label: _remove_held_out_aliases(entry) for label, entry in catalog.items()}


def is_test_relation(label: RelationLabel) -> bool:
    """Return whether `label` is one of FREDo's 18 test relations, or a synonym, near twin or inverse of one."""
    return _is_in_set(label, TEST_RELATIONS)


def is_development_relation(label: RelationLabel) -> bool:
    """Return whether `label` is one of FREDo's 16 development relations, or a synonym, near twin or inverse of one."""
    return _is_in_set(label, DEVELOPMENT_RELATIONS)


def _is_in_set(label: RelationLabel, relations: RelationSet) -> bool:
    # An id is more precise than aliases, which distinct properties share: "president" is a chairperson too.
    aliases = () if label.property_id else label.aliases
    return label.property_id in relations.property_ids or any(map(relations.contains_name, (label.name, *aliases)))


def _remove_held_out_aliases(label: RelationLabel) -> RelationLabel:
    other_sets = [
        relations for relations in (TEST_RELATIONS, DEVELOPMENT_RELATIONS) if not _is_in_set(label, relations)
    ]
    aliases = [alias for alias in label.aliases if not any(other.contains_name(alias) for other in other_sets)]
    return replace(label, aliases=tuple(aliases))


def _list_labels(name: str, data_dir: str | Path | None) -> list[str]:
    if name in _DOCRED_CORPORA:
        return list(load_relation_descriptions(data_dir))
    splits = _LABEL_SPLITS.get(name, BUILDERS[name].sources)
    return sorted({*get_labels(document) for split in splits for document in stream(name, split, data_dir)})


def _convert_event_role(role: str) -> RelationLabel:
    name = normalize_relation_name(role)
    return RelationLabel(name, f"the {name} of this event or action")


def _convert_property(entry: WikidataProperty) -> RelationLabel:
    # What follows the first clause, or is in parentheses, is mostly advice to Wikidata's editors.
    description = re.split(r"(?<!e\.g)(?<!i\.e)[.;] ", re.sub(r"\s*\([^()]*\)", "", entry.description))[0]
    return RelationLabel(entry.name, description, entry.aliases, entry.id)
