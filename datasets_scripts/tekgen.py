"""The builder for TekGen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from modeling_rapl.io.reading import iter_json_values

from .builder import GitHubDirectory, Row, SourceBuilder
from .document_assembly import assemble_from_names

_FILES = GitHubDirectory("tekgen", "cenguix/Text2KGBench", "50a3d255371b8817cdff70fd88459ac82b339cfe", "data")
_ONTOLOGIES = ("movie", "music", "sport", "book", "military", "computer", "space", "politics", "nature", "culture")


class TekGen(SourceBuilder):
    """Text2KGBench's sample of TekGen (Agarwal et al., 2021): Wikipedia sentences, labelled by distant supervision.

    Only triples whose two names occur in the sentence are kept, and only sentences that have such a triple.
    """

    sources: ClassVar = {
        split: [
            _FILES.locate_file(f"wikidata_tekgen/{name}/ont_{number}_{ontology}_{name}.jsonl")
            for number, ontology in enumerate(_ONTOLOGIES, start=1)
        ]
        for split, name in {"train": "train", "dev": "validation", "test": "ground_truth"}.items()
    }

    def read_split(self, paths: Sequence[Path]) -> Iterator[Row]:
        triples_by_sentence = defaultdict(list)
        for record in (record for path in paths for record, _ in iter_json_values(path)):
            if "triples" in record:
                triples = [(triple["sub"], triple["rel"], triple["obj"]) for triple in record["triples"]]
            else:
                triples = [(record["sub_label"], record["rel_label"], record["obj_label"])]
            for head, label, tail in triples:
                triples_by_sentence[record["sent"]].append((head, label.replace("Member of", "member of"), tail))
        for index, (sentence, triples) in enumerate(triples_by_sentence.items()):
            document = assemble_from_names(f"{self.config.name}-{index}", sentence, triples)
            if document["relations"]:
                yield document
