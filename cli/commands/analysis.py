"""The commands that analyse a corpus or a model: `rapl discover` and `rapl audit`."""

import json
import sys
from argparse import Namespace

from modeling_rapl.cli.inputs import filter_documents, get_input_paths, load_extractor, read_input, read_task_inputs
from modeling_rapl.cli.outputs import Output
from modeling_rapl.document import InputError, get_entity_name
from modeling_rapl.io.terminal import log_message, print_table
lazy from modeling_rapl.training.data.input_modes import MODES

_EXAMPLES_PER_CLUSTER = 3


def run_discover(args: Namespace) -> None:
    """Write the input's documents with cluster names as labels, and print examples of each cluster."""
    output = Output(args.output, get_input_paths(args), args.to)
    report = args.report and Output(args.report, get_input_paths(args), "html")
    if report and report.file == output.file:
        raise InputError("--report and --output name the same destination. Pass another path to --report.")
    documents = list(read_input(args.input, args, args.input_format))
    extractor = load_extractor(args)
    documents, clusters = extractor.discover(filter_documents(extractor, documents, args), args.clusters)
    if output.name or args.to or not sys.stdout.isatty():
        output.write(documents)
    if report:
        report.write(documents)
    rows = [
        [
            *(("", "") if index else (cluster.name, cluster.size)),
            get_entity_name(example, 0),
            get_entity_name(example, 1),
            example["text"][:160],
        ]
        for cluster in clusters
        for index, example in enumerate(cluster.examples[:_EXAMPLES_PER_CLUSTER])
    ]
    print_table(f"{len(clusters)} relations", ["name", "pairs", "head", "tail", "typical examples"], rows, sys.stderr)


def run_audit(args: Namespace) -> None:
    """Print the model's F1 on the input in each input mode."""
    support, relations = read_task_inputs(args)
    gold = list(read_input(args.input, args, args.input_format))
    if not any(document.get("relations") for document in gold):
        raise InputError(f"{args.input} has no labels to score against. Pass annotated documents.")
    extractor = load_extractor(args)
    gold, support = filter_documents(extractor, gold, args), support and filter_documents(extractor, support, args)
    result = extractor.audit(gold, support, relations, args.threshold)
    if args.json:
        print(json.dumps(result))
        return
    rows = [
        [mode, MODES[mode], *(f"{100 * scores[name]:.1f}" for name in ("micro_f1", "macro_f1"))]
        for mode, scores in result["modes"].items()
    ]
    print_table(f"{len(gold):,} documents", ["mode", "the model reads", "micro F1", "macro F1"], rows, sys.stdout)
    if result["context_share"] is None:
        log_message("The F1 on the unmasked text is 0, so the context and name fractions are undefined.")
    else:
        context_share, names_share = result["context_share"], result["names_share"]
        print(f"The context alone keeps {context_share:.0%} of the F1, and the names alone {names_share:.0%}.")
