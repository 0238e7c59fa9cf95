"""The commands that write a model: `rapl fit`, `rapl export` and `rapl train`."""

import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from modeling_rapl.cli.inputs import filter_documents, load_extractor, read_task_inputs
from modeling_rapl.document import InputError
from modeling_rapl.hub.saving import check_output_directory
from modeling_rapl.io.terminal import log_message, print_scores
lazy from modeling_rapl.training.run import main as run_recipe


def run_fit(args: Namespace) -> None:
    """Save a model that stores the task, and print its cross-validated F1."""
    check_output_directory(Path(args.output))
    support, relations = read_task_inputs(args)
    extractor = load_extractor(args)
    support = support and filter_documents(extractor, support, args)
    document_count = len(support or [])
    if args.threshold is not None:
        extractor.model.config.threshold = args.threshold
    scores: dict[str, Any] = {"macro_f1": None, "micro_f1": None, "per_relation": {}}
    if sum(bool(document.get("entities")) for document in support or []) > 1:
        raw_text = extractor.model.mention_detector is not None
        scores = extractor.cross_validate(support, relations, fine_tune=args.fine_tune, raw_text=raw_text)
    extractor.fit(support, relations, fine_tune=args.fine_tune)
    config = extractor.model.config
    if support is not None:  # otherwise the model keeps its examples, and their metadata
        metadata = {"support documents": document_count} | {
            f"cross-validated F1: {label}": round(row["f1"], 3) for label, row in scores["per_relation"].items()
        }
        config.training_metadata = (config.training_metadata or {}) | {"Fitted task": metadata}
    extractor.save_pretrained(args.output)
    if args.json:
        summary = {"output": args.output, "documents": document_count, "labels": config.task["labels"]}
        print(json.dumps(summary | scores))
    elif scores["macro_f1"] is not None:
        print_scores(f"Cross-validated on {document_count} documents", scores)
    else:
        log_message("A cross-validated F1 needs two support documents.")
    log_message(f"Saved to {args.output}.")


def run_export(args: Namespace) -> None:
    """Save a self-contained model, push it to the Hub, or both."""
    if not (args.output or args.push_to_hub):
        raise InputError("Pass a directory with -o, or a repository with --push-to-hub.")
    if args.output:
        check_output_directory(Path(args.output))
    extractor = load_extractor(args)
    if args.output:
        extractor.save_pretrained(args.output)
        log_message(f"Saved to {args.output}.")
    if args.push_to_hub:
        try:
            commit = extractor.push_to_hub(args.push_to_hub, private=args.private)
        except InputError:
            raise
        except Exception as error:  # the client's errors have no common base class
            raise InputError(f"Could not push to {args.push_to_hub}: {error} Check `hf auth whoami`.") from error
        log_message(f"Pushed: {commit.commit_url}")


def run_train(args: Namespace) -> None:
    """Run or resume a training recipe."""
    run_recipe(args.recipe, args.overrides)
