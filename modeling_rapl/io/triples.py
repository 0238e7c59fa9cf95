"""Relations as triples of named nodes, for tables and graphs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from modeling_rapl.document import get_entity_name, get_evidence_span, is_index, normalize_name
from modeling_rapl.label_matching import get_name_key

from .concepts import get_concept_namespace


@dataclass(frozen=True)
class Node:
    """An entity. Its `key` is equal across documents, is valid in an IRI, and encodes its concept or type and name."""

    name: str
    type: str
    key: str
    concept: str = ""


@dataclass
class Triple:
    """A relation. `evidence` is a character span, and `page` counts from 1."""

    head: Node
    label: str
    tail: Node
    score: float | None
    evidence: tuple[int, int] | None
    page: int | None = None


def get_document_name(document: Mapping[str, Any], number: int) -> str:
    """Return the document's id, or else `number`, its 1-based position in the input."""
    return str(number if document.get("id") is None else document["id"])


def encode_path(*segments: str) -> str:
    """Percent-encode the non-empty `segments`, and join them with slashes."""
    return "/".join(quote(segment, safe="", errors="backslashreplace") for segment in segments if segment)


def build_nodes(document: Mapping[str, Any]) -> list[Node]:
    """Return a node for each entity of a validated document."""
    nodes = []
    for index, entity in enumerate(document.get("entities", [])):
        name, entity_type = get_entity_name(document, index), entity.get("type") or ""
        if concept := str(entity.get("concept") or ""):
            key = encode_path("concept", get_concept_namespace(concept, get_name_key(entity_type)), concept)
        else:
            key = encode_path("name", get_name_key(entity_type), normalize_name(name.casefold()) or " ")
        nodes.append(Node(name, entity_type, key, concept))
    return nodes


def iter_triples(document: Mapping[str, Any]) -> Iterator[Triple]:
    """Yield the relations of a validated document. A `score` or `page` of another type than ours is ignored."""
    nodes = build_nodes(document)
    for relation in document.get("relations", []):
        score, evidence = relation.get("score"), get_evidence_span(relation)
        page = relation["evidence"].get("page") if isinstance(relation.get("evidence"), Mapping) else None
        yield Triple(
            nodes[relation["head"]],
            relation["label"],
            nodes[relation["tail"]],
            float(score) if isinstance(score, int | float) and 0 <= score <= 1 else None,
            evidence,
            int(page) if page is not None and is_index(page) else None,
        )


def get_evidence_text(document: Mapping[str, Any], triple: Triple) -> str:
    """Return the text of the triple's evidence, or an empty string."""
    return document["text"][slice(*triple.evidence)] if triple.evidence else ""
