"""WebAnno TSV 3, the export format of WebAnno and INCEpTION. A row is a token, and each layer has its own columns."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from modeling_rapl.document import Document, InputError, OnInvalid, create_document

from .annotations import DEFAULT_LABEL, SAME_ENTITY, Annotations
from .offsets import UTF_16, OffsetConverter, count_utf16_units

_FORMAT_PREFIX = "#FORMAT=WebAnno TSV 3"
_LAYER = re.compile(r"#T_(SP|CH|RL)=(.*)")
_ROW = re.compile(r"(\d+-\d+(?:\.\d+)?)\t(\d+)-(\d+)\t([^\t]*)\t?(.*)")
_VALUE = re.compile(r"(.*?)(?:\[(\d+)(?:_(\d+))?\])?")  # a value and its disambiguation ids
_GRAMMAR_LAYER = re.compile(r"\.dkpro\.core\.api\.(?:lexmorph|segmentation|syntax|transform|metadata)\.")
_ESCAPES = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}
_LABEL_FEATURES = ("value", "label", "type")


@dataclass
class _Layer:
    category: str  # SP (span), CH (chain) or RL (relation)
    name: str
    features: list[str]  # one for each column
    first_column: int


@dataclass
class _Row:
    location: str
    token_id: str
    span: tuple[int, int] | None  # in code points; None if the offsets do not select the token
    cells: list[str]


@dataclass
class _Span:
    location: str
    start: int
    end: int
    fields: dict[str, str | None] = field(default_factory=dict)


def matches_start(text: str) -> bool:
    """Return whether `text`, the start of a file, is WebAnno TSV 3."""
    return text.lstrip("\ufeff \r\n").startswith(_FORMAT_PREFIX)


def read(stream: Iterable[str], origin: str, on_invalid: OnInvalid) -> Iterator[Document]:
    """Read the document that follows each `#FORMAT=` line.

    Args:
        stream: The lines of the file.
        origin: The file's name, for error messages.
        on_invalid: Receives the error for each invalid annotation.

    Raises:
        InputError: If a line is neither a header nor a token row with a column for each feature.
    """
    lines: list[tuple[str, str]] = []
    for line_number, raw_line in enumerate(stream, 1):
        line = raw_line.rstrip("\r\n").lstrip("\ufeff")
        if matches_start(line) and lines:
            yield _convert_lines(lines, on_invalid)
            lines = []
        if line.strip():
            lines.append((f"{origin}, line {line_number}", line))
    if lines:
        yield _convert_lines(lines, on_invalid)


def _convert_lines(lines: list[tuple[str, str]], on_invalid: OnInvalid) -> Document:
    layers: list[_Layer] = []
    column_count = 0
    for _, line in lines:
        if match := _LAYER.match(line):
            name, *features = match[2].strip().split("|")
            layers.append(_Layer(match[1], name, features or [""], column_count))
            column_count += len(layers[-1].features)
    text, rows = _parse_sentences(lines, column_count)
    annotations = Annotations(create_document({"text": text}, lines[0][0]), on_invalid)
    builder = _LayerReader(annotations)
    for layer in layers:
        if not _GRAMMAR_LAYER.search(layer.name):
            for row in rows:
                builder.read_cells(layer, row)
    return builder.build_document()


def _parse_sentences(lines: list[tuple[str, str]], column_count: int) -> tuple[str, list[_Row]]:
    """Rebuild the text. The file stores only the length of the whitespace between sentences."""
    content = (item for item in lines if item[1].startswith("#Text=") or not item[1].startswith("#"))
    parts: list[str] = []
    rows, converter = [], OffsetConverter("")
    text_length = source_end = 0  # in code points, and in UTF-16 units
    for is_text, group in groupby(content, lambda item: item[1].startswith("#Text=")):
        if is_text:
            converter = OffsetConverter("\n".join(_unescape(line.removeprefix("#Text=")) for _, line in group))
            continue
        source_start = None
        for location, line in group:
            if not (match := _ROW.fullmatch(line)) or len(cells := match[5].split("\t")) < column_count:
                raise InputError(
                    f"{location}: expected a WebAnno token row with {column_count + 3} tab-separated columns, "
                    f"got {line[:60]!r}. Export the document again."
                )
            if source_start is None:
                source_start = int(match[2])
                parts += ("\n" * min(2, source_start - source_end) if parts else "", converter.text)
                text_offset = text_length + len(parts[-2])
                text_length = text_offset + len(converter.text)
                source_end = source_start + count_utf16_units(converter.text)
            span = converter.convert_span(int(match[2]) - source_start, int(match[3]) - source_start, UTF_16)
            if span and converter.text[slice(*span)].split() in (_unescape(match[4]).split(), match[4].split()):
                rows.append(_Row(location, match[1], (text_offset + span[0], text_offset + span[1]), cells))
            else:
                rows.append(_Row(location, match[1], None, cells))
        converter = OffsetConverter("")
    if converter.text:
        raise InputError(f"{lines[-1][0]}: the last sentence has no token rows. Export the document again.")
    return "".join(parts), rows


class _LayerReader:
    """Collects the spans and links of all layers. A span's key is its disambiguation id, or its layer and token."""

    def __init__(self, annotations: Annotations) -> None:
        self.annotations = annotations
        self.spans: dict[Hashable, _Span] = {}
        self.chain_ids: dict[Hashable, str] = {}
        self.keys_by_token: dict[tuple[str, str], list[Hashable]] = {}  # (layer name, token id) -> span keys
        self.links: list[tuple[tuple[str, str, str | None], tuple[str, str, str | None], str, str]] = []

    def read_cells(self, layer: _Layer, row: _Row) -> None:
        cells = [cell.strip() for cell in row.cells[layer.first_column : layer.first_column + len(layer.features)]]
        columns = [[] if cell == "_" else _split_cell(cell, "|") for cell in cells]
        for index in range(max(map(len, columns))):  # annotations that are stacked on one token
            values = [column[index] if index < len(column) else "*" for column in columns]
            if layer.category == "RL":
                token_id, source_id, target_id = _parse_value(values[-1])
                base_layer = layer.features[-1].removeprefix("BT_")
                label = _select_label(layer, dict(zip(layer.features[:-1], values, strict=False))) or DEFAULT_LABEL
                source, target = (base_layer, token_id, source_id), (base_layer, row.token_id, target_id)
                self.links.append((source, target, label, row.location))
            elif layer.category == "CH":
                key = (layer.name, values[-1].rpartition("->")[2])  # chain number-link number
                self.chain_ids[key] = f"{layer.name} {key[1].partition('-')[0]}"
                self._extend_span(key, row)
            else:
                self._read_span(layer, row, values)

    def build_document(self) -> Document:
        annotations = self.annotations
        for key, span in self.spans.items():
            annotations.add_mention(key, {"start": span.start, "end": span.end}, span.location, **span.fields)
        keys_by_span = {
            (span.start, span.end): key for key, span in reversed(self.spans.items()) if key not in self.chain_ids
        }
        first_keys: dict[str, Hashable] = {}  # by chain id or concept
        for key, span in self.spans.items():
            if group := self.chain_ids.get(key) or span.fields.get("concept"):
                annotations.add_link(first_keys.setdefault(group, key), key, SAME_ENTITY, span.location)
            if key in self.chain_ids:
                annotations.add_link(keys_by_span.get((span.start, span.end), key), key, SAME_ENTITY, span.location)
        for source, target, label, location in self.links:
            if not _GRAMMAR_LAYER.search(source[0]) and not _GRAMMAR_LAYER.search(target[0]):
                annotations.add_link(self._find_key(*source), self._find_key(*target), label, location)
            else:
                annotations.report_error(location, f"the {label!r} relation has an argument outside the entity layers.")
        return annotations.build_document()

    def _read_span(self, layer: _Layer, row: _Row, values: list[str]) -> None:
        slot_columns = [index for index, name in enumerate(layer.features[:-1]) if name.startswith("ROLE_")]
        features = {
            name: value
            for index, (name, value) in enumerate(zip(layer.features, values, strict=True))
            if index not in slot_columns and index - 1 not in slot_columns  # a slot's target follows its role
        }
        span_id = _parse_value(next(iter(features.values()), values[0]))[1]
        key = f"span {span_id}" if span_id else (layer.name, row.token_id)
        self.keys_by_token.setdefault((layer.name, row.token_id), []).append(key)
        concept = _parse_value(features.pop("identifier", "*"))[0]
        self._extend_span(key, row, type=_select_label(layer, features), concept=concept or None)
        for index in slot_columns:
            for role, target in zip(_split_cell(values[index], ";"), _split_cell(values[index + 1], ";"), strict=False):
                token_id, target_id, _ = _parse_value(target)
                if token_id:
                    head, tail = (layer.name, row.token_id, span_id), (layer.features[index + 1], token_id, target_id)
                    self.links.append((head, tail, _parse_value(role)[0] or DEFAULT_LABEL, row.location))

    def _extend_span(self, key: Hashable, row: _Row, **fields: str | None) -> None:
        if row.span is None:
            self.annotations.report_error(row.location, "the offsets do not select this token in its #Text line.")
            return
        span = self.spans.setdefault(key, _Span(row.location, *row.span, fields))
        span.start, span.end = min(span.start, row.span[0]), max(span.end, row.span[1])

    def _find_key(self, layer_name: str, token_id: str, span_id: str | None) -> Hashable:
        if span_id not in (None, "0"):
            return f"span {span_id}"
        keys = self.keys_by_token.get((layer_name, token_id), [])
        return keys[0] if len(keys) == 1 else f"token {token_id}"


def _select_label(layer: _Layer, features: dict[str, str]) -> str | None:
    """Return the value of the label feature, or of the first feature that is set. Without features, the layer name."""
    if not any(features):
        return layer.name.rpartition(".")[2]
    names = [name for name in features if name.lower() in _LABEL_FEATURES] or features
    return next(filter(None, (_parse_value(features[name])[0] for name in names)), None)


def _parse_value(value: str) -> tuple[str, str | None, str | None]:
    """Return the unescaped value, which is empty for `*`, and up to two disambiguation ids."""
    match = _VALUE.fullmatch(value)
    assert match  # every part of the pattern is optional
    return "" if match[1] in ("*", "_") else _unescape(match[1]), match[2], match[3]


def _split_cell(cell: str, separator: str) -> list[str]:
    return re.findall(rf"(?:\\.|[^\\{separator}])+", cell)


def _unescape(text: str) -> str:
    return re.sub(r"\\(->|[\\\[\]|_;*tnrfb])", lambda match: _ESCAPES.get(match[1], match[1]), text)
