"""The builder for WikiEvents."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from modeling_rapl.io.reading import iter_json_values
from modeling_rapl.io.words import Words

from .builder import GitHubDirectory, Row, SourceBuilder
from .document_assembly import assemble_document

_FILES = GitHubDirectory(
    "wikievents", "raspberryice/gen-arg", "16d8f908ecf6a9ff5d50042597ac6139157c3edb", "data/wikievents"
)


class WikiEvents(SourceBuilder):
    """WikiEvents (Li et al., 2021), with coreference.

    A relation links an event's trigger, an entity of type `EVENT`, to an argument, and its label is the role.
    """

    sources: ClassVar = {
        split: [_FILES.locate_file(f"{split}.jsonl"), _FILES.locate_file(f"coref/{split}.jsonlines")]
        for split in ("dev", "test")
    }

    def read_split(self, paths: Sequence[Path]) -> Iterator[Row]:
        document_path, coreference_path = paths
        clusters = {record["doc_key"]: record["clusters"] for record, _ in iter_json_values(coreference_path)}
        for record, _ in iter_json_values(document_path):
            words = Words(record["tokens"])
            cluster_ids = {mention_id: cluster[0] for cluster in clusters[record["doc_id"]] for mention_id in cluster}
            entities: dict[str, Row] = {}
            for mention in record["entity_mentions"]:
                cluster_id = cluster_ids.setdefault(mention["id"], mention["id"])
                entity = entities.setdefault(cluster_id, {"type": mention["entity_type"], "mentions": []})
                entity["mentions"].append(words.mention(mention["start"], mention["end"]))
            triples = []
            for event in record["event_mentions"]:
                start, end = event["trigger"]["start"], event["trigger"]["end"]
                trigger_id = f"trigger {start}-{end}"
                entities[trigger_id] = {"type": "EVENT", "mentions": [words.mention(start, end)]}
                triples += [(trigger_id, item["role"], cluster_ids[item["entity_id"]]) for item in event["arguments"]]
            yield assemble_document(record["doc_id"], words.text, entities, triples)
