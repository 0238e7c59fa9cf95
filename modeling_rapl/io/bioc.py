"""BioC, as XML and as JSON, including the exports of PubTator3. XML is first converted to the JSON structure."""

import re
from bisect import bisect_right
from collections import ChainMap
from collections.abc import Hashable, Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from modeling_rapl.document import Document, DocumentError, InputError, OnInvalid, create_document

from .annotations import DEFAULT_LABEL
from .concepts import ConceptAnnotations
from .offsets import OffsetConverter

# The infon keys of PubTator, BioRED, CDR, GNormPlus and NLM-Gene, in lower case.
_IDENTIFIER_KEYS = ("identifier", "mesh", "ncbi gene", "ncbi gene identifier", "ncbi taxonomy", "concept_id", "cui")
_LABEL_KEYS = ("relation", "relation type", "relation_type", "type")
_ARGUMENT_KEYS = (("role1", "role2"), ("entity1", "entity2"), ("chemical", "disease"), ("gene1", "gene2"))
_TAIL_ROLE = re.compile(r"(?:arg|entity|role|e)2|obj(?:ect)?|tail|target", re.IGNORECASE)


class _Segment(NamedTuple):
    """A passage or sentence that has text."""

    source_offset: int  # in the file
    text_offset: int  # in the converted document
    converter: OffsetConverter


def matches_record(record: Mapping[str, Any]) -> bool:
    """Return whether `record` is a BioC document."""
    return isinstance(record.get("passages"), list) and "text" not in record


def get_collection_documents(record: Mapping[str, Any]) -> list[Any] | None:
    """Return the documents of a BioC collection or a PubTator3 response, or None for any other record."""
    documents = record.get("PubTator3", record.get("documents"))
    if "text" in record or not isinstance(documents, list):
        return None
    return documents if all(isinstance(item, Mapping) and "passages" in item for item in documents[:1]) else None


def read(path: Path, on_invalid: OnInvalid) -> Iterator[Document]:
    """Read a BioC XML file, one document at a time.

    Args:
        path: The file.
        on_invalid: Receives the error for each invalid annotation or document.

    Raises:
        InputError: If the file is malformed XML, or is not a BioC collection.
    """
    for document_number, element in enumerate(_iter_document_elements(path), 1):
        origin = f"{path}, document {document_number}"
        try:
            document = convert(_parse_element(element), origin, on_invalid)
        except InputError:
            raise
        except (KeyError, TypeError, ValueError) as error:
            message = f"{error} is missing" if isinstance(error, KeyError) else str(error)
            on_invalid(DocumentError(f"{origin}: invalid BioC: {message}. Correct the document."))
        else:
            yield document


def convert(record: dict[str, Any], origin: str, on_invalid: OnInvalid) -> Document:
    """Convert a BioC document. Passages are joined by line breaks, and an entity is a concept id.

    Args:
        record: The document in BioC's JSON structure.
        origin: Its location, for error messages.
        on_invalid: Receives the error for each invalid annotation.
    """
    text, segments, containers = _join_passages(record["passages"])
    containers.append((record, None))
    document = create_document({"id": record.get("id") or None, "text": text}, origin)
    annotations = ConceptAnnotations(document, on_invalid)
    # Annotation ids need only be unique within their passage or sentence.
    local_keys: list[dict[str, list[Hashable]]] = [{} for _ in containers]
    for (container, segment), keys_by_id in zip(containers, local_keys, strict=True):
        for annotation in container.get("annotations") or []:
            keys = _add_annotation(annotations, annotation, [segment] if segment else segments)
            keys_by_id[str(annotation.get("id"))] = keys
    document_keys = {annotation_id: keys for keys_by_id in local_keys for annotation_id, keys in keys_by_id.items()}
    for (container, _), keys_by_id in zip(containers, local_keys, strict=True):
        for relation in container.get("relations") or []:
            _add_relation(annotations, relation, ChainMap(keys_by_id, document_keys))
    return annotations.build_document()


def _join_passages(passages: list[Any]) -> tuple[str, list[_Segment], list[tuple[Any, _Segment | None]]]:
    """Return the text, its segments by offset, and each passage and sentence with its segment, if it has one."""
    parts: list[str] = []
    segments: list[_Segment] = []
    containers: list[tuple[Any, _Segment | None]] = []
    text_length = 0
    for passage in passages:
        segment: _Segment | None = None
        separator = "\n"
        for container in (passage, *(passage.get("sentences") or [])):
            if container.get("text") and (container is passage or not passage.get("text")):
                prefix = separator if parts else ""
                segment = _Segment(
                    int(container["offset"]), text_length + len(prefix), OffsetConverter(container["text"])
                )
                segments.append(segment)
                parts += (prefix, container["text"])
                text_length, separator = segment.text_offset + len(container["text"]), " "
            containers.append((container, segment))
    return "".join(parts), sorted(segments, key=lambda segment: segment.source_offset), containers


def _add_annotation(
    annotations: ConceptAnnotations, annotation: dict[str, Any], segments: list[_Segment]
) -> list[Hashable]:
    infons, name = _get_infons(annotation), annotation.get("text") or ""
    location = f"{annotations.document.origin}, annotation {annotation.get('id')}"
    if infons.get("compositerole") == "IndividualMention":  # CDR repeats the parts of a composite mention
        return []
    identifier = str(next((infons[key] for key in _IDENTIFIER_KEYS if infons.get(key)), ""))
    spans = [(int(span["offset"]), int(span["length"])) for span in annotation.get("locations") or []]
    if spans and not segments:
        annotations.report_error(location, "the annotation is in a document without text.")
        return []
    keys: list[Hashable] = []
    for offset, length in spans:
        index = bisect_right(segments, offset, key=lambda segment: segment.source_offset) - 1
        mention = _locate_mention(segments[max(0, index)], offset, length, name if len(spans) == 1 else "")
        group_name = name or f"at {spans[0]}"
        keys = annotations.add_concept_mention(identifier, infons.get("type") or "", group_name, mention, location)
    return keys


def _locate_mention(segment: _Segment, offset: int, length: int, name: str) -> dict[str, Any]:
    """BioC counts bytes from the start of the document. Many tools count characters, some from each passage."""
    starts = (offset - segment.source_offset, offset)
    mentions = [segment.converter.locate_mention(start, start + length, name or None) for start in starts]
    mention = min(mentions, key=lambda mention: "text" in mention)
    return mention | {key: mention[key] + segment.text_offset for key in ("start", "end")}


def _add_relation(
    annotations: ConceptAnnotations, relation: dict[str, Any], keys_by_id: Mapping[str, list[Hashable]]
) -> None:
    infons, nodes = _get_infons(relation), relation.get("nodes") or []
    label = str(next((infons[key] for key in _LABEL_KEYS if infons.get(key)), DEFAULT_LABEL))
    location = f"{annotations.document.origin}, relation {relation.get('id')}"
    if keys := next((keys for keys in _ARGUMENT_KEYS if all(key in infons for key in keys)), None):
        head, tail = (_parse_argument(key, infons[key]) for key in keys)
        annotations.add_concept_link(head, tail, label, location)
    elif len(nodes) == 2:
        nodes = sorted(nodes, key=lambda node: bool(_TAIL_ROLE.fullmatch(node.get("role") or "")))
        for head_key, tail_key in product(*(keys_by_id.get(str(n["refid"])) or [f"node {n['refid']}"] for n in nodes)):
            annotations.add_link(head_key, tail_key, label, location)
    else:
        annotations.report_error(
            location, f"expected 2 nodes, or the infons entity1 and entity2, got {len(nodes)} nodes. Correct it."
        )


def _parse_argument(key: str, value: Any) -> tuple[str, str]:
    """Return the identifier and the type. PubTator3 has an object in JSON, and `Gene|672` in XML."""
    if isinstance(value, Mapping):
        return str(value["identifier"]), value.get("type") or ""
    if key.startswith("role") and (match := re.fullmatch(r"([A-Z][A-Za-z]+)\|(.+)", str(value))):
        return match[2], match[1]
    return str(value), ""


def _get_infons(item: Mapping[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in (item.get("infons") or {}).items()}


def _iter_document_elements(path: Path) -> Iterator[ElementTree.Element]:
    """Expat loads no DTD or external entity, and it limits entity expansion."""
    with open(path, "rb") as stream:
        try:
            events = ElementTree.iterparse(stream, ("start", "end"))
            _, root = next(events)
            if root.tag != "collection":
                raise InputError(
                    f"{path}: expected BioC XML, whose root element is <collection>, got <{root.tag}>. "
                    "Convert the file to BioC or to plain text."
                )
            for event, element in events:
                if event == "end" and element.tag == "document":
                    yield element
                    root.clear()
        except InputError:
            raise
        except (ElementTree.ParseError, LookupError, ValueError) as error:  # the last two: an unsupported encoding
            raise InputError(f"{path}: malformed XML: {error}. Correct it, or export it again as UTF-8.") from None


def _parse_element(element: ElementTree.Element, depth: int = 0) -> dict[str, Any]:
    record: dict[str, Any] = {"infons": {}, "passages": [], **element.attrib}
    for child in element:
        if child.tag == "infon":
            record["infons"][child.attrib["key"]] = (child.text or "").strip()
        elif child.tag == "text":
            record["text"] = "".join(child.itertext())
        elif child.tag in ("id", "offset"):
            record[child.tag] = (child.text or "").strip()
        elif depth < 4:  # the deepest path is passage, sentence, annotation, location
            record.setdefault(f"{child.tag}s", []).append(_parse_element(child, depth + 1))
    return record
