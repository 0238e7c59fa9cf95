"""Runs `predict` at each size limit, in its own process, and prints the time and the peak memory.

python benchmarks/limits.py [LIMIT...] [--model NAME]
"""

import argparse
import math
import resource
import subprocess
import sys
import time
from typing import Any

from modeling_rapl import Extractor
from modeling_rapl.document import MAX_CHARACTERS, MAX_LABELS, MAX_MENTIONS
from modeling_rapl.io.terminal import disable_library_logging

LIMITS = ("text", "entities", "labels")


def build_document(mention_count: int, entity_count: int, length: int) -> dict[str, Any]:
    """Return a document of at most `length` characters whose mentions cycle through its entities."""
    filler = " was in the old town with a friend of the firm"[: max(0, length // mention_count - 7)].rpartition(" ")[0]
    text = ""
    entities: list[dict[str, Any]] = [{"mentions": []} for _ in range(entity_count)]
    for index in range(mention_count):
        name = f"N{index % entity_count}"
        entities[index % entity_count]["mentions"].append({"start": len(text), "end": len(text) + len(name)})
        text += name + filler + (". " if index % 3 == 2 else " ")
    return {"text": text + "It is so. " * ((length - len(text)) // 10), "entities": entities}


def run_limit(limit: str, extractor: Extractor) -> str:
    """Extract from one document at `limit`, and return its description."""
    model = extractor.model
    mention_count, entity_count, length, label_count = {
        "text": (MAX_MENTIONS, 100, MAX_CHARACTERS, 1),
        "entities": (model.max_entities, model.max_entities, 20_000, model.max_candidates // model.max_entities**2),
        "labels": (100, min(100, math.isqrt(model.max_candidates // MAX_LABELS)), 800, MAX_LABELS),
    }[limit]
    relations = {f"label {index}": f"relation number {index}" for index in range(label_count)}
    extractor.predict(build_document(mention_count, entity_count, length), relations=relations)
    return f"{length:,} characters, {mention_count:,} mentions, {entity_count:,} entities, {label_count:,} labels"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("limits", nargs="*", metavar="LIMIT", help=f"default: all of {', '.join(LIMITS)}")
    parser.add_argument("--model", default="fast")
    args = parser.parse_args()
    if len(args.limits) == 1:
        disable_library_logging()
        loaded, start = Extractor.load(args.model, device="cpu"), time.perf_counter()
        description, peak = run_limit(args.limits[0], loaded), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        print(f"{description}: {time.perf_counter() - start:.0f} s, peak {peak:.1f} GB", flush=True)
    else:
        for name in args.limits or LIMITS:
            subprocess.check_call([sys.executable, __file__, name, "--model", args.model])
