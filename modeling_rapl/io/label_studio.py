"""Label Studio's JSON: reads exports, and writes tasks with pre-annotations."""

import re
import warnings
from collections.abc import Mapping
from itertools import pairwise, product
from typing import Any

from modeling_rapl.document import Document, DocumentError, OnInvalid, create_document

from .annotations import DEFAULT_LABEL, SAME_ENTITY, Annotations, get_extra_fields
from .offsets import OffsetConverter

DEFAULT_TYPE = "entity"  # a region needs a label
_FILE_REFERENCE = re.compile(
    r"(?:/data/(?:upload|local-files)|/storage-data)/.*|[a-z][a-z0-9-]+://\S+|\S*/\S+\.(?:txt|md|html?|pdf)"
)


def matches_record(record: dict[str, Any]) -> bool:
    """Return whether `record` is a Label Studio task."""
    return isinstance(record.get("data"), dict) and "text" not in record


def is_minimal_export(record: dict[str, Any]) -> bool:
    """Return whether `record` is a row of the JSON-MIN export, which omits the relations."""
    return "annotation_id" in record and "annotator" in record and "entities" not in record


def convert(record: dict[str, Any], origin: str, on_invalid: OnInvalid) -> Document:
    """Convert a task. A task without a submitted region is unannotated text, whatever its predictions are.

    Args:
        record: The JSON object.
        origin: Its location, for error messages.
        on_invalid: Receives the error for each invalid annotation.

    Raises:
        DocumentError: If the task has HTML, paragraphs or a file reference instead of plain text.
    """
    id_field = {"id": record["id"]} if "id" in record else {}
    location = create_document(id_field, origin).location
    results = _select_results(record)
    regions = _get_regions(results, location)
    text_key = _find_text_key(record["data"], regions, location)
    text = record["data"][text_key]
    fields = get_extra_fields(record["data"], (text_key, "entities", "relations"))
    annotations = Annotations(create_document(id_field | fields | {"text": text}, origin), on_invalid)
    converter = OffsetConverter(text)
    for key, region in regions.items():
        mention = converter.locate_mention(region["start"], region["end"], region.get("text"))
        labels = region.get("labels") or [path[-1] for path in region.get("taxonomy") or []] or [DEFAULT_TYPE]
        entity_type = None if labels[0] == DEFAULT_TYPE else labels[0]
        annotations.add_mention(key, mention, f"{origin}, region {key}", type=entity_type)
    for link in (result for result in results if result.get("type") == "relation"):
        forward = (link["from_id"], link["to_id"])
        pairs = {"left": [forward[::-1]], "bi": [forward, forward[::-1]]}.get(link.get("direction", ""), [forward])
        for (head, tail), label in product(pairs, link.get("labels") or [DEFAULT_LABEL]):
            annotations.add_link(head, tail, label, origin)
    return annotations.build_document()


def _select_results(record: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the results of the ground truth, or else of the latest annotation."""
    annotations = record.get("annotations") or record.get("completions") or []
    if not annotations and record.get("predictions"):
        warnings.warn(
            "Label Studio tasks that have only unreviewed predictions are read as unannotated text. To use them as "
            "support, submit them in Label Studio and export the project as JSON.",
            stacklevel=1,
        )
    submitted = [annotation for annotation in reversed(annotations) if not annotation.get("was_cancelled")]
    if not submitted:
        return []
    return max(submitted, key=lambda item: (bool(item.get("ground_truth")), item.get("updated_at") or ""))["result"]


def _get_regions(results: list[dict[str, Any]], location: str) -> dict[Any, dict[str, Any]]:
    """Return the value of each text region by its id. A region has one result for each control that labels it."""
    regions: dict[Any, dict[str, Any]] = {}
    for index, result in enumerate(results):
        value = result.get("value") or {}
        if "startOffset" in value or "hypertextlabels" in value:
            mode = "paragraph" if "paragraphlabels" in value else "HTML"
            raise DocumentError(
                f"{location}: the task uses {mode} labelling, whose offsets do not refer to plain text. "
                "Label plain text with the <Text> tag."
            )
        if "start" in value:
            # The "text" of a per-region <TextArea> is a list of comments.
            fields = get_extra_fields(value, ["text"] if isinstance(value.get("text"), list) else [])
            regions.setdefault(result.get("id", index), {}).update(fields)
    return regions


def _find_text_key(data: dict[str, Any], regions: dict[Any, dict[str, Any]], location: str) -> str:
    """Return the key of the labelled text. The export does not include the labelling configuration, which names it."""
    match_counts = {}
    for key, text in data.items():
        if isinstance(text, str):
            converter = OffsetConverter(text)
            match_counts[key] = sum(
                "text" not in converter.locate_mention(region["start"], region["end"], region["text"])
                for region in regions.values()
                if region.get("text") is not None
            )
    if not match_counts:
        raise DocumentError(f'{location}: the task\'s "data" has no text. Export the project as JSON, with its texts.')
    references = {key for key in match_counts if _FILE_REFERENCE.fullmatch(data[key].strip())}
    # A region has no "text" when the editor loaded its text from a URL.
    prefers_reference = bool(regions) and not any(match_counts.values())
    key = max(
        match_counts,
        key=lambda key: (match_counts[key], key == "text", (key in references) == prefers_reference, len(data[key])),
    )
    if key in references and not match_counts[key]:
        raise DocumentError(
            f"{location}: data.{key} is the path or URL {data[key][:80]!r}, not the text. "
            "Replace it with the content of that file."
        )
    if key == "html" and not regions:
        raise DocumentError(f"{location}: the task is for HTML labelling. Label plain text with the <Text> tag.")
    return key


def to_label_studio_task(document: Mapping[str, Any]) -> dict[str, Any]:
    """Convert a document to a task whose prediction has a region for each mention.

    Args:
        document: A validated document.

    Returns:
        The task. Links labelled "same entity" join the mentions of an entity.
    """
    data = get_extra_fields(document, ("entities", "relations"))
    if "entities" not in document:
        return {"data": data}
    regions: dict[str, dict[str, Any]] = {}
    links = []
    for entity_index, entity in enumerate(document["entities"]):
        values = {
            f"e{entity_index}m{index}": {
                "start": mention["start"],
                "end": mention["end"],
                "text": data["text"][mention["start"] : mention["end"]],
                "labels": [entity.get("type") or DEFAULT_TYPE],
            }
            for index, mention in enumerate(entity["mentions"])
        }
        regions |= values
        links += [_create_link(earlier, later, [SAME_ENTITY]) for earlier, later in pairwise(values)]
    # The editor ignores a second link between two regions, and recent releases do so in either direction.
    relation_links = _create_relation_links(document)
    for (head, tail), link in relation_links.items():
        if head > tail and (opposite := relation_links.get((tail, head))):
            if set(opposite["labels"]) == set(link["labels"]):
                opposite["direction"] = "bi"
                continue
            copy_id = f"{link['from_id']}c"
            if copy_id not in regions:
                regions[copy_id] = regions[link["from_id"]]
                links.append(_create_link(link["from_id"], copy_id, [SAME_ENTITY]))
            link["from_id"] = copy_id
        links.append(link)
    results = [
        {"id": key, "from_name": "label", "to_name": "text", "type": "labels", "value": value}
        for key, value in regions.items()
    ]
    return {"data": data, "predictions": [{"model_version": "rapl", "result": results + links}]}


def _create_relation_links(document: Mapping[str, Any]) -> dict[tuple[int, int], dict[str, Any]]:
    """Return one link for each ordered pair of entities, between their closest mentions, with its highest score."""
    links: dict[tuple[int, int], dict[str, Any]] = {}
    for relation in document.get("relations", []):
        pair = (relation["head"], relation["tail"])
        if pair not in links:
            heads, tails = (enumerate(document["entities"][index]["mentions"]) for index in pair)
            (head, _), (tail, _) = min(product(heads, tails), key=lambda p: abs(p[0][1]["start"] - p[1][1]["start"]))
            links[pair] = _create_link(f"e{pair[0]}m{head}", f"e{pair[1]}m{tail}", [])
        link = links[pair]
        if relation["label"] not in link["labels"]:
            link["labels"].append(relation["label"])
        if isinstance(score := relation.get("score"), int | float):
            link["score"] = max(score, link.get("score", score))
    return links


def _create_link(from_id: str, to_id: str, labels: list[str]) -> dict[str, Any]:
    return {"type": "relation", "from_id": from_id, "to_id": to_id, "direction": "right", "labels": labels}
