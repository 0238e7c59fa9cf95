"""Streams the values of JSON Lines or of a JSON list, with the line on which each starts."""

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn, TextIO

from modeling_rapl.document import InputError

MAX_RECORD_CHARACTERS = 100_000_000
_CHUNK = 1 << 16
_SPACE = re.compile(r"[\s\ufeff]*")  # files joined with `cat` have byte-order marks inside
_LONGEST_TOKEN = len(r"\ud83d\ude00")


def iter_json_records(stream: TextIO, name: str) -> Iterator[tuple[Any, str]]:
    """Parse JSON Lines or a JSON list lazily.

    Args:
        stream: The text.
        name: The location of the stream, for error messages.

    Yields:
        Each value and its location.

    Raises:
        InputError: The JSON is malformed, or a value is over `MAX_RECORD_CHARACTERS`.
    """
    reader = _Reader(stream, name)
    while start := reader.peek():
        if start != "[":
            yield reader.read_value()
            continue
        reader.skip(1)
        while reader.peek() != "]":
            yield reader.read_value()
            if reader.peek() == ",":
                reader.skip(1)
            elif reader.peek() != "]":
                reader.raise_syntax_error(
                    "expecting ',' or ']'" if reader.peek() else "the list is cut off", reader.position
                )
        reader.skip(1)


def reject_duplicate_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return `pairs` as a dictionary. Raise `ValueError` for a repeated key, which would replace a value."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        keys = [key for key, _ in pairs]
        raise ValueError(f"the key {next(key for key in keys if keys.count(key) > 1)!r} is repeated")
    return fields


class _Reader:
    def __init__(self, stream: TextIO, name: str) -> None:
        self.stream, self.name = stream, name
        self.buffer, self.position, self.line = "", 0, 1
        self.decoder = json.JSONDecoder(object_pairs_hook=reject_duplicate_keys)

    def peek(self) -> str:
        """Return the next character that is not a space, or "" at the end."""
        while True:
            space = _SPACE.match(self.buffer, self.position)
            self.skip(len(space[0]) if space else 0)
            if self.position < len(self.buffer) or not self._read_more():
                return self.buffer[self.position : self.position + 1]

    def skip(self, count: int) -> None:
        self.line += self.buffer.count("\n", self.position, self.position + count)
        self.position += count

    def read_value(self) -> tuple[Any, str]:
        origin = f"{self.name}, line {self.line}"
        while True:
            try:
                value, end = self.decoder.raw_decode(self.buffer, self.position)
                self.skip(end - self.position)
                return value, origin
            except json.JSONDecodeError as error:
                is_truncated = error.msg.startswith("Unterminated") or error.pos >= len(self.buffer) - _LONGEST_TOKEN
                if not (is_truncated and self._read_more()):
                    self.raise_syntax_error(error.msg.removesuffix(" at").removesuffix(" starting").lower(), error.pos)
            except (ValueError, RecursionError) as error:
                self.raise_syntax_error(str(error), self.position)

    def raise_syntax_error(self, problem: str, position: int) -> NoReturn:
        before = self.buffer[self.position : position].rstrip()
        line = self.line + self.buffer.count("\n", self.position, position)
        # A JSON Lines record that is not closed shows only on the next line.
        lines = f"line {self.line}" if line == self.line else f"line {line} (in the record from line {self.line})"
        id_match = re.search(r'"(?:id|title)"\s*:\s*("[^"\n]{0,80}"|\d+)', before)
        location = f"{self.name}, {lines}" + (f", id {id_match[1]}" if id_match else "")
        after = f" after {before[-30:]!r}" if before else f" at {self.buffer[position : position + 20]!r}"
        raise InputError(f"{location}: malformed JSON, {problem}{after}. Correct it, or name the format with --from.")

    def _read_more(self) -> bool:
        pending = len(self.buffer) - self.position
        if pending > MAX_RECORD_CHARACTERS:
            raise InputError(
                f"{self.name}, line {self.line}: one record is over the limit of {MAX_RECORD_CHARACTERS:,} characters. "
                "Split the document."
            )
        if more := self.stream.read(max(_CHUNK, pending)):
            self.buffer, self.position = self.buffer[self.position :] + more, 0
        return bool(more)
