"""Reads the documents, the task and the model that a command's arguments name."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

lazy import torch

from modeling_rapl.document import Document, InputError, OnInvalid, raise_error
from modeling_rapl.io.reading import read_documents, read_relations
from modeling_rapl.io.support import read_support
from modeling_rapl.io.terminal import disable_library_logging, log_message
lazy from modeling_rapl.inference.extractor import Extractor


class SkipLog:
    """The `on_invalid` handler of --skip-invalid. It logs each error once, also if the input is read several times."""

    def __init__(self) -> None:
        self.is_enabled = True
        self._messages: set[str] = set()

    def __call__(self, error: InputError) -> None:
        if self.is_enabled and str(error) not in self._messages:
            log_message(f"skipped: {error}")
        self._messages.add(str(error))


def get_invalid_handler(args: Namespace) -> OnInvalid:
    """Return the `on_invalid` handler that --skip-invalid selects."""
    return args.skip_log if args.skip_invalid else raise_error


def is_stream(source: str) -> bool:
    """Return whether `source` can be read only once."""
    return source == "-" or Path(source).is_fifo()


def get_input_paths(args: Namespace) -> list[str | None]:
    """Return the files and directories that the command reads, which an output must not replace."""
    return [getattr(args, name, None) for name in ("input", "support", "documents", "relations", "model", "ner")]


def read_input(source: str, args: Namespace, input_format: str | None) -> Iterator[Document]:
    """Read documents lazily, excluding the command's own output files.

    Args:
        source: A path, or "-" for standard input.
        args: The parsed command line.
        input_format: The format, or None to detect it.

    Returns:
        An iterator over the validated documents.
    """
    outputs = [path for name in ("output", "report") if (path := getattr(args, name, None)) not in (None, "-")]
    return read_documents(
        source, input_format, get_invalid_handler(args), text_column=args.text_column, exclude=outputs
    )


def read_task_inputs(args: Namespace) -> tuple[list[Document] | None, dict[str, str] | None]:
    """Read --support and --relations. A support table without texts is joined with --documents, or else INPUT.

    Returns:
        The support and the descriptions. Each is None if its option is absent.

    Raises:
        InputError: A file is invalid, or neither the options nor a --model can define a task.
    """
    input_path, documents_path = getattr(args, "input", None), getattr(args, "documents", None)
    if [input_path, documents_path, args.support].count("-") > 1:
        raise InputError("Standard input can be read only once. Pass the support as a file.")
    relations = None if args.relations is None else read_relations(args.relations)
    if args.support is None:
        if documents_path:
            raise InputError("--documents names the texts of a support table, but --support is missing.")
        if relations is None and args.model is None:
            raise InputError("The task has neither an example nor a described relation. Pass --support or --relations.")
        return None, relations
    documents = None
    if documents_path:
        documents = read_input(documents_path, args, None)
    elif input_path and not is_stream(input_path):
        documents = read_input(input_path, args, args.input_format)
    support = read_support(
        args.support,
        documents,
        form=None if input_path else args.input_format,  # --from describes INPUT if the command has one
        on_invalid=get_invalid_handler(args),
        text_column=args.text_column,
    )
    if not support and not relations:
        raise InputError(f"{args.support} contains no documents. Add annotated documents, or pass --relations.")
    return support, relations


def load_extractor(args: Namespace, default_device: torch.device | None = None) -> Extractor:
    """Load --model, with --ner, on --device or else `default_device`."""
    disable_library_logging()
    return Extractor.load(args.model, ner=getattr(args, "ner", None), device=args.device or default_device)


def filter_documents(extractor: Extractor, documents: list[Document], args: Namespace) -> list[Document]:
    """Return the `documents` that the model can read. Any other raises `DocumentError` without --skip-invalid."""
    return list(extractor.check_documents(documents, get_invalid_handler(args)))
