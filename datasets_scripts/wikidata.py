"""The table of Wikidata properties."""

import json
from dataclasses import dataclass
from pathlib import Path

from .builder import GitHubDirectory

PROPERTY_SOURCE = GitHubDirectory(
    "wikidata", "fractalego/fewrel_zero_shot", "2c4abcc028f93da1cebcaad5ddb39a072556ad5d", "data"
).locate_file("props.json")
# Names that the corpora use, from before or after the table's snapshot.
_OTHER_NAMES = {
    "director / manager": "P1037",
    "distributor": "P750",
    "from fictional universe": "P1080",
    "lake inflows": "P200",
    "license": "P275",
    "location of final assembly": "P1071",
    "military casualty classification": "P1347",
    "mountains classification": "P4320",
    "notable work": "P800",
    "number of parts of this work of art": "P2635",
    "original network": "P449",
    "time of spacecraft launch": "P619",
}


@dataclass(frozen=True)
class WikidataProperty:
    """One property, with its English name, description and aliases."""

    id: str
    name: str
    description: str
    aliases: tuple[str, ...]


def load_wikidata_properties(data_dir: str | Path | None = None) -> dict[str, WikidataProperty]:
    """Load the table of 7,420 properties.

    Args:
        data_dir: The data directory. Defaults to `RAPL_DATA`; without either, the table is downloaded.

    Returns:
        Each property by its id, such as `P112`.

    Raises:
        InputError: If the table cannot be fetched.
    """
    return read_properties(PROPERTY_SOURCE.fetch(data_dir))


def read_properties(path: Path) -> dict[str, WikidataProperty]:
    """Return each property in the table at `path`, by its id."""
    return {
        record["id"]: WikidataProperty(
            record["id"], record["label"], record["description"] or "", tuple(record["aliases"])
        )
        for record in json.loads(path.read_bytes())
    }


def index_properties_by_name(properties: dict[str, WikidataProperty]) -> dict[str, WikidataProperty]:
    """Return each of `properties` by its name, and by any other name that a corpus uses for it."""
    renamed = {name: properties[key] for name, key in _OTHER_NAMES.items() if key in properties}
    return {entry.name: entry for entry in properties.values()} | renamed
