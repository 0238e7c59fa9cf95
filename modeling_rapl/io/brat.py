"""Standoff annotations for a .txt file: brat's .ann file, or BioNLP's .a1 and .a2 files."""

import re
from itertools import pairwise, permutations
from typing import Any

from modeling_rapl.document import Document, OnInvalid, create_document

from .annotations import SAME_ENTITY, Annotations
from .offsets import OffsetConverter

# BioNLP's coreference task appends a minimal span to T lines, and a list of proteins to R lines.
_SPAN = re.compile(r"(T\S*)\s+(\S+) (-?\d+ -?\d+(?:; ?-?\d+ -?\d+)*)(?:[\t ](.*?))?(?:\t\d+ \d+\t.*)?")
_PROTEIN_LIST = re.compile(r"\s\[[^\[\]]*\]$")
_IGNORED_PREFIXES = "AMN#"  # attributes, modifications, normalizations and notes


def convert(name: str, text: str, standoff: str, origin: str, on_invalid: OnInvalid) -> Document:
    """Convert a text and its standoff annotations. A text without annotations has no `entities` key.

    Args:
        name: The document's id.
        text: The content of the .txt file, with any byte-order mark and carriage returns.
        standoff: The content of the annotation files.
        origin: Their location, for error messages.
        on_invalid: Receives the error for each invalid annotation.
    """
    stripped_lines = (line.lstrip("\ufeff").strip() for line in standoff.split("\n"))
    lines = {f"{origin}, line {number}": line for number, line in enumerate(stripped_lines, 1) if line}
    spans = {location: match for location, line in lines.items() if (match := _SPAN.fullmatch(line))}
    converter = _select_text(text, list(spans.values()))
    annotations = Annotations(create_document({"id": name, "text": converter.text}, origin), on_invalid)
    triggers = {
        fields[0]: fields[1].rpartition(":")[2]
        for line in lines.values()
        if line[0] == "E" and len(fields := line.split()) > 1
    }
    for location, line in lines.items():
        if span := spans.get(location):
            if span[1] in annotations.entities:
                annotations.report_error(location, f"the id {span[1]} is used twice. Give each line a unique id.")
                continue
            for mention in _locate_fragments(span, converter):
                annotations.add_mention(span[1], mention, location, type=span[2])
        elif (links := _parse_links(line)) is not None:
            for head, tail, label in links:
                annotations.add_link(triggers.get(head, head), triggers.get(tail, tail), label, location)
        elif line[0] not in _IGNORED_PREFIXES:
            annotations.report_error(location, f"{line[:60]!r} is not a brat annotation. Correct or remove the line.")
    return annotations.build_document()


def _parse_links(line: str) -> list[tuple[str, str, str]] | None:
    """Return the head, tail and label of each link in an R, E or * line, or None for any other line."""
    if len(fields := _PROTEIN_LIST.sub("", line).split()) < 2:
        return None
    key, label, *values = fields
    if key == "*" and len(values) > 1:
        if label.lower() in ("alias", "equiv"):
            return [(head, tail, SAME_ENTITY) for head, tail in pairwise(values)]
        return [(head, tail, label) for head, tail in permutations(values, 2)]
    arguments = [(role, target) for role, _, target in (value.rpartition(":") for value in values)]
    if not all(role for role, _ in arguments):
        return None
    if key[0] == "R" and len(arguments) == 2:
        (_, head), (_, tail) = sorted(arguments) if dict(arguments).keys() == {"Arg1", "Arg2"} else arguments
        return [(head, tail, label)]
    if key[0] == "E" and ":" in label:
        # brat numbers a repeated role: Theme, Theme2.
        return [(key, target, re.sub(r"(?<!^Arg)(?<=\D)\d+$", "", role)) for role, target in arguments]
    return None


def _locate_fragments(span: re.Match[str], converter: OffsetConverter) -> list[dict[str, Any]]:
    """Return a mention for each fragment of a span. It has a `text` key only if the stated text does not match."""
    fragments = [(int(start), int(end)) for start, end in map(str.split, span[3].split(";"))]
    if len(fragments) == 1:
        return [converter.locate_mention(*fragments[0], span[4] or None)]
    matches = not span[4] or " ".join(converter.text[start:end] for start, end in fragments).split() == span[4].split()
    return [{"start": start, "end": end} | ({} if matches else {"text": span[4]}) for start, end in fragments]


def _select_text(text: str, spans: list[re.Match[str]]) -> OffsetConverter:
    """Undo the byte-order mark and the line endings that an editor or git changed after the text was annotated."""
    without_bom = text.removeprefix("\ufeff")
    with_lf = without_bom.replace("\r\n", "\n").replace("\r", "\n")
    candidates = dict.fromkeys([with_lf, without_bom, text, with_lf.replace("\n", "\r\n")])
    return max(
        map(OffsetConverter, candidates),
        key=lambda converter: sum("text" not in _locate_fragments(span, converter)[0] for span in spans),
    )
