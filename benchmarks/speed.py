"""Measures time and peak memory. A time is reported as a ratio to a baseline from the same run.

python benchmarks/speed.py [FEATURE...] [--documents N] [--model NAME] [--recipes NAME...]

Each feature runs in its own process, and a peak is the highest memory of that process so far.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import datasets
import speed_commands
import speed_inference
import speed_training
import torch
from speed_inputs import SpeedConfig

from modeling_rapl.io.terminal import disable_library_logging

FEATURES: dict[str, Callable[[SpeedConfig], None]] = {
    "extraction": speed_inference.measure_extraction,
    "default": speed_inference.measure_default_model,
    "ner": speed_inference.measure_raw_text,
    "supervised": speed_inference.measure_supervised,
    "soft_labels": speed_inference.measure_soft_labels,
    "fit": speed_inference.measure_fit,
    "discovery": speed_inference.measure_discovery,
    "evaluation": speed_inference.measure_evaluation,
    "training": speed_training.measure_training,
    "files": speed_commands.measure_files,
    "memory": speed_commands.measure_memory,
    "startup": speed_commands.measure_startup,
}


def main() -> None:
    """Measure one feature in this process, or each of several in a subprocess."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "features", nargs="*", choices=FEATURES, metavar="FEATURE", help=f"default: all of {', '.join(FEATURES)}"
    )
    parser.add_argument("--documents", type=int, default=1000, help="the size of the large inputs")
    parser.add_argument(
        "--model",
        help="replaces `fast`, or the untrained KD-DocRE in `supervised` and `soft_labels`. "
        "Those features repeat documents, so time a model that caches its scores with `default`",
    )
    parser.add_argument(
        "--recipes", nargs="+", default=speed_training.RECIPES, help="for `training`; each may have overrides"
    )
    args = parser.parse_args()
    if args.documents < 1:
        parser.error(f"--documents must be >= 1, got {args.documents}")
    if len(args.features) != 1:
        options = [f"--documents={args.documents}", *([f"--model={args.model}"] if args.model else [])]
        for feature in args.features or FEATURES:
            subprocess.check_call([sys.executable, __file__, feature, *options, "--recipes", *args.recipes])
        return
    print(args.features[0], flush=True)
    disable_library_logging()
    datasets.disable_progress_bars()
    with tempfile.TemporaryDirectory() as directory, torch.no_grad():
        FEATURES[args.features[0]](SpeedConfig(args.documents, args.model, args.recipes, Path(directory)))


if __name__ == "__main__":
    main()
