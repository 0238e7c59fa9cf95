"""The base class of the builders for entity corpora in CoNLL's column format."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from modeling_rapl.io.words import Words

from .builder import Row, SourceBuilder


class ConllBuilder(SourceBuilder):
    """Each line has a word first and its IO or BIO tag last. Each sentence is a document, each mention an entity."""

    def read_split(self, paths: Sequence[Path]) -> Iterator[Row]:
        for index, sentence in enumerate(sentence for path in paths for sentence in _read_sentences(path)):
            words = Words([columns[0] for columns in sentence])
            spans = _decode_tags([columns[-1] for columns in sentence])
            entities = [{"type": name, "mentions": [words.mention(start, end)]} for start, end, name in spans]
            yield {"id": f"{self.config.name}-{index}", "text": words.text, "entities": entities}


def _read_sentences(path: Path) -> Iterator[list[list[str]]]:
    """Yield each sentence as the columns of each of its words."""
    with path.open(encoding="utf-8") as stream:
        lines = (line.split() for line in stream if not line.startswith("# id "))
        for is_sentence, group in groupby(lines, key=bool):
            # A line with one column is the tag of a word that consists of whitespace.
            if is_sentence and (sentence := [columns for columns in group if len(columns) > 1]):
                yield sentence


def _decode_tags(tags: Sequence[str]) -> list[tuple[int, int, str]]:
    """Return the start, exclusive end and type of each mention."""
    spans: list[tuple[int, int, str]] = []
    for index, tag in enumerate(tags):
        if tag == "O":
            continue
        entity_type = tag[2:] if tag.startswith(("B-", "I-")) else tag
        if not tag.startswith("B-") and spans and spans[-1][1:] == (index, entity_type):
            spans[-1] = (spans[-1][0], index + 1, entity_type)
        else:
            spans.append((index, index + 1, entity_type))
    return spans
