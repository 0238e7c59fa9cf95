"""Builders for corpora of single sentences: FewRel, Wiki80, SemEval-2010 Task 8, ChemProt and TACRED."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar
from zipfile import ZipFile, is_zipfile

from modeling_rapl.io.reading import iter_json_values
from modeling_rapl.io.words import Words
from modeling_rapl.task import check_relations

from .builder import GitHubDirectory, Row, Source, SourceBuilder

_FEWREL_SUBSET_SIZE = 119  # sentences per relation
_FEWREL_FILES = GitHubDirectory("fewrel", "thunlp/FewRel", "278a2315d2138810a379cd8d5718914dc56e2582", "data")
_SEMEVAL_FILES = GitHubDirectory("semeval", "JoelNiklaus/SemEval2010Task8", "3ed01ed5cec6731f631b83f3ab5cd3c8532f7e68")
_CHEMPROT_FILES, _WIKI80_FILES = (
    GitHubDirectory(
        name,
        "thunlp/RE-Context-or-Names",
        "ae75ef183d0775c4c91ea8656b7cb1ea79fc4bb9",
        f"finetune/supervisedRE/data/{name}",
    )
    for name in ("chemprot", "wiki80")
)


def _build_pair_document(document_id: str, text: str, spans: Iterable[Any], label: str, **fields: Iterable[Any]) -> Row:
    """`spans` and each of `fields` have two values: the head's, then the tail's."""
    columns = {"mentions": [[span] for span in spans], **fields}
    entities = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
    relations = [{"head": 0, "tail": 1, "label": label}]
    return {"id": document_id, "text": text, "entities": entities, "relations": relations}


def _remove_markers(marked_text: str, *markers: tuple[str, str]) -> tuple[str, list[dict[str, int]]]:
    """Return the text without its inline markers, and the span that each pair of markers enclosed."""
    marker_offsets = sorted((marked_text.index(marker), marker) for pair in markers for marker in pair)
    text, cursor, offsets = "", 0, {}
    for offset, marker in marker_offsets:
        text += marked_text[cursor:offset]
        offsets[marker], cursor = len(text), offset + len(marker)
    spans = [{"start": offsets[opener], "end": offsets[closer]} for opener, closer in markers]
    return text + marked_text[cursor:], spans


def load_wikidata_descriptions(data_dir: str | Path | None) -> dict[str, str]:
    """Load FewRel's descriptions of Wikidata properties.

    Args:
        data_dir: The data directory. Defaults to `RAPL_DATA`; without either, the sources are downloaded.

    Returns:
        A mapping from each property id to "name: description".

    Raises:
        InputError: If the source cannot be fetched.
    """
    names = json.loads(_FEWREL_FILES.locate_file("pid2name.json").fetch(data_dir).read_bytes())
    return check_relations({label: {"name": name, "description": text} for label, (name, text) in names.items()})


class FewRel(SourceBuilder):
    """FewRel 1.0 and 2.0 (Han et al., 2018; Gao et al., 2019)."""

    sources: ClassVar = {
        "train": _FEWREL_FILES.locate_file("train_wiki.json"),
        "train_subset": _FEWREL_FILES.locate_file("train_wiki_subset.json", "train_wiki.json"),
        **{
            f"dev_{domain}": _FEWREL_FILES.locate_file(f"val_{domain}.json")
            for domain in ("wiki", "nyt", "pubmed", "semeval")
        },
    }

    def generate_rows(self, path: Path) -> Iterator[Row]:
        limit = _FEWREL_SUBSET_SIZE if self.config.name == "train_subset" else None
        for label, items in json.loads(path.read_bytes()).items():
            for index, item in enumerate(items[:limit]):
                words = Words(item["tokens"])
                spans = (words.mention(item[role][2][0][0], item[role][2][0][-1] + 1) for role in "ht")
                yield _build_pair_document(
                    f"{label}-{index}", words.text, spans, label, concept=[item[role][1] for role in "ht"]
                )


class SemEval(SourceBuilder):
    """SemEval-2010 Task 8 (Hendrickx et al., 2010). The head is the relation's first argument."""

    sources: ClassVar = {
        split: _SEMEVAL_FILES.locate_file(name, "SemEval2010_task8_all_data.zip")
        for split, name in {"train": "TRAIN_FILE.TXT", "test": "TEST_FILE_FULL.TXT"}.items()
    }

    def generate_rows(self, path: Path) -> Iterator[Row]:
        if is_zipfile(path):  # the public source is one archive
            with ZipFile(path) as archive:
                member_suffix = "/" + Path(self.sources[self.config.name].path).name
                content = archive.read(next(name for name in archive.namelist() if name.endswith(member_suffix)))
        else:
            content = path.read_bytes()
        for sentence_id, marked, label, direction in re.findall(
            r'(?m)^(\d+)\t"(.*)"\s+([\w-]+)(\S*)', content.decode()
        ):
            text, spans = _remove_markers(marked, ("<e1>", "</e1>"), ("<e2>", "</e2>"))
            yield _build_pair_document(sentence_id, text, reversed(spans) if direction == "(e2,e1)" else spans, label)


class ChemProt(SourceBuilder):
    """ChemProt (Kringelum et al., 2016), as split by Peng et al. (2020). The head is the earlier mention."""

    sources: ClassVar = {split: _CHEMPROT_FILES.locate_file(f"{split}.txt") for split in ("train", "dev", "test")}

    def generate_rows(self, path: Path) -> Iterator[Row]:
        for index, line in enumerate(path.read_bytes().splitlines()):
            item = json.loads(line)
            text, spans = _remove_markers(item["text"], ("<< ", " >>"), ("[[ ", " ]]"))
            # Some mentions are parts of words, which validation accepts only with their text.
            mentions = [span | {"text": text[span["start"] : span["end"]]} for span in spans]
            yield _build_pair_document(str(index), text, mentions, item["label"])


class Wiki80(SourceBuilder):
    """Wiki80 (Han et al., 2019), as split by Peng et al. (2020), with their 1 % and 10 % of the training set."""

    sources: ClassVar = {
        **{split: _WIKI80_FILES.locate_file(f"{split}.txt") for split in ("train", "dev", "test")},
        **{f"train_{percent}": _WIKI80_FILES.locate_file(f"train_{percent / 100}.txt") for percent in (1, 10)},
    }

    def generate_rows(self, path: Path) -> Iterator[Row]:
        for index, (item, _) in enumerate(iter_json_values(path)):
            words, entities = Words(item["token"]), (item["h"], item["t"])
            fields = {
                name: [entity.get(key) for entity in entities] for name, key in (("type", "type"), ("concept", "id"))
            }
            yield _build_pair_document(
                str(index),
                words.text,
                (words.mention(*entity["pos"]) for entity in entities),
                item["relation"],
                **fields,
            )


class Tacred(SourceBuilder):
    """TACRED (Zhang et al., 2017). It is licensed by the LDC, and so is read from a local directory only."""

    sources: ClassVar = {split: Source(f"tacred/{split}.json") for split in ("train", "dev", "test")}

    def generate_rows(self, path: Path) -> Iterator[Row]:
        for index, (item, _) in enumerate(iter_json_values(path)):
            words, roles = Words(item["token"]), ("subj", "obj")
            spans = (words.mention(item[f"{role}_start"], item[f"{role}_end"] + 1) for role in roles)
            types = [item[f"{role}_type"] for role in roles]
            yield _build_pair_document(str(item.get("id", index)), words.text, spans, item["relation"], type=types)
