"""The `rapl` command."""

import os
import sys
import warnings
from argparse import Namespace
from collections.abc import Sequence

from modeling_rapl.document import AnnotationError, DocumentError, InputError
from modeling_rapl.io.terminal import log_message, strip_control_characters

from . import commands
from .arguments import build_parser
from .inputs import SkipLog


def main(argv: Sequence[str] | None = None) -> None:
    """Run the command in `argv`, or else in `sys.argv`. An input or I/O error exits with a one-line message."""
    parser = build_parser()
    args = parser.parse_args(argv, Namespace(skip_log=SkipLog()))
    if {"-h", "--help"}.intersection(getattr(args, "overrides", ())):  # it receives every argument after the recipe
        parser.parse_args(["train", "--help"])
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: log_message(f"warning: {message}")
            getattr(commands, f"run_{args.command}")(args)
        sys.stdout.flush()
    except InputError as error:
        sys.exit(f"error: {strip_control_characters(str(error))}{_get_skip_advice(error, args)}")
    except BrokenPipeError:  # as in `rapl ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except OSError as error:
        sys.exit(f"error: {strip_control_characters(str(error))}")
    except KeyboardInterrupt:
        log_message("Interrupted.")
        sys.exit(130)


def _get_skip_advice(error: InputError, args: Namespace) -> str:
    if getattr(args, "skip_invalid", True) or args.command == "serve":
        return ""
    if isinstance(error, AnnotationError):
        return " To skip invalid annotations, add --skip-invalid."
    return " To skip such documents, add --skip-invalid." if isinstance(error, DocumentError) else ""
