"""Groups mentions by their concept ids, for PubTator and BioC."""

import re
from collections.abc import Hashable
from itertools import product
from typing import Any

from modeling_rapl.document import Document, OnInvalid

from .annotations import Annotations

_NULL_IDS = ("", "-", "-1", "None")
_TMVAR_PREFIX = r"[a-z]?\|[A-Za-z]+\|"  # as in c|SUB|G|1138|A, where the bars do not separate ids
_VARIANT_TYPE = re.compile(r"variant|mutation|snp|allele|acidchange", re.IGNORECASE)
_VARIANT_SEPARATOR = re.compile(rf"[,;]\s*(?={_TMVAR_PREFIX})|[,;|]\s*(?=rs\d)")
_VARIANT_ATTRIBUTE = re.compile(r"(?:^|;)(?:tmVar|HGVS|RS#|VariantGroup|Corresponding\w+):")
_ORGANISM_TYPE = re.compile(r"species|taxon|organism|strain|genus|cell.?line", re.IGNORECASE)


def get_concept_namespace(concept: str, entity_type: str | None) -> str:
    """Return the scope in which `concept` is unique. A number can identify both a gene and a species."""
    return (entity_type or "") if concept.isdecimal() else ""


class ConceptAnnotations(Annotations):
    """Annotations in which an entity is a concept id, and relations refer to concept ids."""

    def __init__(self, document: Document, on_invalid: OnInvalid) -> None:
        super().__init__(document, on_invalid)
        self._types_by_concept: dict[str, dict[Hashable, str]] = {}  # concept -> entity key -> type
        self._keys_by_attribute: dict[str, dict[Hashable, None]] = {}  # variant attribute -> ordered set of keys

    def add_concept_mention(
        self, identifier: str, entity_type: str, name: str, mention: dict[str, Any], location: str
    ) -> list[Hashable]:
        """Add a mention to each concept of `identifier`. Without a concept, it is grouped by type and `name`.

        Returns:
            The keys of the mention's entities.
        """
        keys: list[Hashable] = []
        for concept in _split_identifier(identifier.removeprefix(f"{entity_type}|"), entity_type):
            keys.append(key := f"{get_concept_namespace(concept, entity_type)} {concept}".lstrip())
            self.add_mention(key, mention, location, concept=concept, type=entity_type or None)
            self._types_by_concept.setdefault(concept, {})[key] = entity_type
            for attribute in _split_attributes(identifier):
                self._keys_by_attribute.setdefault(attribute, {})[key] = None
        if not keys:
            keys.append((entity_type, name.casefold()))
            self.add_mention(keys[0], mention, location, type=entity_type or None)
        return keys

    def add_concept_link(self, head: tuple[str, str], tail: tuple[str, str], label: str, location: str) -> None:
        """Link the concepts of two `(identifier, entity_type)` pairs. A type is empty if the file does not state it."""
        for head_key, tail_key in product(self._find_keys(*head), self._find_keys(*tail)):
            self.add_link(head_key, tail_key, label, location)

    def _find_keys(self, identifier: str, entity_type: str) -> list[Hashable]:
        """Return the matching entity keys. An unknown id is returned unchanged, and is reported as missing later."""
        is_known = identifier in self._types_by_concept
        concepts = [identifier] if is_known else _split_identifier(identifier, entity_type) or [identifier]
        keys: list[Hashable] = []
        for concept in concepts:
            if types := self._types_by_concept.get(concept):
                # PubTator's and BioRED's relations have no organism as an argument, so a shared number is the gene.
                keys += (
                    [key for key in types if types[key] == entity_type]
                    or [key for key in types if not _ORGANISM_TYPE.search(types[key])]
                    or types
                )
            else:
                keys += self._find_variant_keys(identifier) or [concept]
        return keys

    def _find_variant_keys(self, identifier: str) -> list[Hashable]:
        """Return the variants that have all the attributes of `identifier`, since a relation states only a subset."""
        key_sets = [self._keys_by_attribute.get(attribute, {}) for attribute in _split_attributes(identifier)]
        return [key for key in min(key_sets, key=len, default={}) if all(key in keys for keys in key_sets)]


def _split_identifier(identifier: str, entity_type: str) -> list[str]:
    """Return the concept ids in `identifier`. A composite mention has several."""
    if attributes := _split_attributes(identifier):
        return [_build_variant_id(attributes)]
    is_variant = _VARIANT_TYPE.search(entity_type) or re.search(rf"(?:^|[,;]){_TMVAR_PREFIX}", identifier)
    concepts = _VARIANT_SEPARATOR.split(identifier) if is_variant else re.split(r"[|,;]", identifier)
    return [concept for concept in map(str.strip, concepts) if concept not in _NULL_IDS]


def _split_attributes(identifier: str) -> list[str]:
    return [part.strip() for part in identifier.split(";") if part] if _VARIANT_ATTRIBUTE.search(identifier) else []


def _build_variant_id(attributes: list[str]) -> str:
    """Keep the attributes that identify a variant across mentions and documents, in the order of PubTator3."""

    def select_attributes(*prefixes: str) -> list[str]:
        return [attribute for prefix in prefixes for attribute in attributes if attribute.startswith(prefix)]

    names = select_attributes("RS#:", "HGVS:") or attributes[:1]
    return ";".join(dict.fromkeys(names + select_attributes("CorrespondingGene:")))
