"""The static files and the document JSON that the report and the annotation page share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from modeling_rapl.io.triples import build_nodes, iter_triples

ASSET_DIRECTORY = Path(__file__).parent / "assets"


def serialize_document(document: Mapping[str, Any], name: str) -> dict[str, Any]:
    """Convert a document to the JSON that the drawing code reads.

    Args:
        document: A validated document.
        name: The title to display.

    Returns:
        The text, the entities with their display names and graph keys, and the relations.
    """
    return {
        "name": name,
        "text": document["text"],
        "entities": [
            {"name": node.name, "type": node.type, "key": node.key}
            | {"mentions": [{"start": mention["start"], "end": mention["end"]} for mention in entity["mentions"]]}
            for node, entity in zip(build_nodes(document), document.get("entities", []), strict=True)
        ],
        "relations": [
            {key: relation[key] for key in ("head", "tail", "label")}
            | {"score": triple.score, "position": _validate_position(relation.get("position"))}
            | {"evidence": triple.evidence and {"start": triple.evidence[0], "end": triple.evidence[1]}}
            for relation, triple in zip(document.get("relations", []), iter_triples(document), strict=True)
        ],
    }


def _validate_position(value: Any) -> list[float] | None:
    """Return `value` if it is a 2D coordinate from `rapl discover`. Users' files may store anything under this key."""
    is_pair = isinstance(value, list) and len(value) == 2
    return value if is_pair and all(type(number) in (int, float) and 0 <= number <= 1 for number in value) else None
