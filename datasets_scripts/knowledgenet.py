"""The builder for KnowledgeNet."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar
from zipfile import ZipFile

from datasets import Features, List, Value

from .builder import DOCUMENT_FEATURES, GitHubDirectory, Row, SourceBuilder
from .document_assembly import Span, assemble_document

_FILES = GitHubDirectory("knowledgenet", "diffbot/knowledge-net", "abc4ed3ebb88bfde8c1f02709371324ae6347ba0")
_FILE_STEM = "human_readable-v10-notest"
# The table does not escape its passages, so an HTML parser would change their text and invalidate the offsets.
_TABLE_ROW = re.compile(r"<tr>(<td.*?)</tr>", re.DOTALL)
_TABLE_CELL = re.compile(r"<td[^>]*>(.*?)</td>", re.DOTALL)
_MARKUP = re.compile(r"^<p> |</?(?:p|span|a)\b[^>]*>")
_ENTITY_LINK = re.compile(r'<span id="(subject|object)"><a href="http://www.wikidata.org/entity/(Q\d+)"')


class KnowledgeNet(SourceBuilder):
    """KnowledgeNet (Mesquita et al., 2019). Each passage is a document; mentions with one Wikidata id are one entity.

    A passage is completely annotated for its `annotated_labels`, and only for those. One of them that has no relation
    in the passage is an explicit negative. A passage without any relation has no entities.
    """

    sources: ClassVar = {"train": _FILES.locate_file(f"{_FILE_STEM}.zip")}

    def get_features(self) -> Features:
        return Features(**DOCUMENT_FEATURES, annotated_labels=List(Value("string")))

    def generate_rows(self, path: Path) -> Iterator[Row]:
        with ZipFile(path) as archive:
            table = archive.read(f"{_FILE_STEM}.html").decode()
        rows_by_passage = defaultdict(list)
        for table_row in _TABLE_ROW.findall(table):
            _, document_id, passage_start, _, *cells = _TABLE_CELL.findall(table_row)
            rows_by_passage[document_id, int(passage_start)].append(cells)
        for (document_id, passage_start), table_rows in rows_by_passage.items():
            yield _convert_passage(f"{document_id}-{passage_start}", passage_start, table_rows)


def _convert_passage(passage_id: str, passage_start: int, table_rows: list[list[str]]) -> Row:
    """Each of `table_rows` has the subject's and the object's offsets, the label, and the passage with markup."""
    span_triples = []
    concepts: dict[Span, str] = {}
    for *offsets, label, markup in table_rows:
        if offsets[0] == "-":
            continue
        head_start, head_end, tail_start, tail_end = (int(offset) - passage_start for offset in offsets)
        spans = {"subject": (head_start, head_end), "object": (tail_start, tail_end)}
        span_triples.append((spans["subject"], label, spans["object"]))
        concepts |= {spans[role]: concept for role, concept in _ENTITY_LINK.findall(markup)}
    entities: dict[str | Span, Row] = {}
    for span in sorted({span for head, _, tail in span_triples for span in (head, tail)}):
        entity = entities.setdefault(concepts.get(span, span), {"concept": concepts.get(span), "mentions": []})
        entity["mentions"].append({"start": span[0], "end": span[1]})
    triples = [(concepts.get(head, head), label, concepts.get(tail, tail)) for head, label, tail in span_triples]
    document = assemble_document(passage_id, _MARKUP.sub("", table_rows[0][-1]), entities, triples)
    return document | {"annotated_labels": sorted({label for *_, label, _ in table_rows})}
