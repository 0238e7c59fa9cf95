"""Detects the format of one JSON record, and converts it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from modeling_rapl.document import Document, DocumentError, InputError, OnInvalid, check_document, create_document

from . import bioc, doccano, docred, dygie, hacred, label_studio, prodigy, spert, tacred

# In order of detection. Each module has `matches_record` and `convert`.
_MODULES = {
    "docred": docred,
    "hacred": hacred,
    "label-studio": label_studio,
    "doccano": doccano,
    "prodigy": prodigy,
    "bioc": bioc,
    "dygie": dygie,
    "tacred": tacred,
    "spert": spert,
}
CONVERTERS: dict[str, Callable[[dict[str, Any], str, OnInvalid], Document]] = {
    name: module.convert for name, module in _MODULES.items()
}


def split_record(record: Any, origin: str) -> Iterator[tuple[Any, str]]:
    """Yield each document of a BioC collection with its location. Any other record is yielded unchanged."""
    documents = bioc.get_collection_documents(record) if isinstance(record, Mapping) else None
    if documents is None:
        yield record, origin
    else:
        yield from ((document, f"{origin}, document {number}") for number, document in enumerate(documents, 1))


def convert_record(record: Any, origin: str, form: str | None, on_invalid: OnInvalid) -> Document:
    """Convert one record to a validated document.

    Args:
        record: A JSON object in any supported format.
        origin: Its location, for error messages.
        form: A key of `CONVERTERS`, another name for the native format, or None to detect the format.
        on_invalid: Receives the error for each invalid annotation.

    Raises:
        DocumentError: If the record lacks a key of its format, or is not a valid document.
    """
    if isinstance(record, Mapping):
        record = dict(record)
        form = form or detect_format(record, origin)
        if form in CONVERTERS:
            try:
                record = CONVERTERS[form](record, origin, on_invalid)
            except InputError:
                raise
            except (AttributeError, IndexError, KeyError, OverflowError, TypeError, ValueError) as error:
                message = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
                location = create_document({"id": record.get("id", record.get("title"))}, origin).location
                raise DocumentError(
                    f"{location}: this is not a whole {form} record: {message}. "
                    "Correct it, or name the format with --from."
                ) from None
    return check_document(record, origin, on_invalid)


def detect_format(record: dict[str, Any], origin: str) -> str | None:
    """Return the key in `CONVERTERS` for `record`, or None for the native format.

    Raises:
        InputError: If the record is from Label Studio's JSON-MIN export.
    """
    if label_studio.is_minimal_export(record):
        raise InputError(f"{origin}: Label Studio's JSON-MIN export omits the relations. Export as JSON.")
    return next((name for name, module in _MODULES.items() if module.matches_record(record)), None)
