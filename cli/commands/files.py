"""The commands that need no model: `rapl convert` and `rapl report`."""

from argparse import Namespace

from modeling_rapl.cli.inputs import get_input_paths, read_input
from modeling_rapl.cli.outputs import Output


def run_convert(args: Namespace) -> None:
    """Write the input's documents in another format."""
    output = Output(args.output, get_input_paths(args), args.to)
    output.write(read_input(args.input, args, args.input_format))


def run_report(args: Namespace) -> None:
    """Write the input's documents as an HTML page."""
    Output(args.output, get_input_paths(args), "html").write(read_input(args.input, args, args.input_format))
