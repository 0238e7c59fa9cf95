"""Renders a number or a date of an XLSX cell as its number format displays it."""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

# Quoted text, an escaped character, a bracketed code, padding, a run of digit placeholders, a date field, or a literal.
_FORMAT_TOKEN = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]|[_*].|[#0?][#0?,]*(?:\.[#0?]+,*)?|y+|m+|d+|.', re.IGNORECASE)
_DATE_FIELDS = {"yy": "%y", "yyyy": "%Y", "mm": "%m", "mmm": "%b", "mmmm": "%B", "dd": "%d", "ddd": "%a", "dddd": "%A"}
_LOCALE_DATE_FORMAT = "mm-dd-yy"  # openpyxl's name for built-in format 14, the short date of the user's locale


def render_cell(value: Any, number_format: str) -> str | None:
    """Apply an Excel number format.

    Args:
        value: The cell's value.
        number_format: The cell's format code, such as `"$"#,##0.00` or `mmmm d, yyyy`.

    Returns:
        The displayed text, or None for the General format and for times, fractions and scientific notation.
    """
    sections = number_format.split(";")
    if isinstance(value, datetime.date):
        return _render_date(value, "m/d/yyyy" if number_format == _LOCALE_DATE_FORMAT else sections[0])
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    if value < 0 and len(sections) > 1:
        return _render_number(-value, sections[1])
    displayed = _render_number(abs(value), sections[0])
    return displayed and ("-" if value < 0 else "") + displayed


def _render_date(value: datetime.date, section: str) -> str | None:
    tokens = _FORMAT_TOKEN.findall(section)
    if any(token.lower() in ("h", "s") for token in tokens):
        return None
    fields = {"d": str(value.day), "m": str(value.month)}
    fields |= {field: value.strftime(directive) for field, directive in _DATE_FIELDS.items()}
    return "".join(fields.get(token.lower()) or _render_literal(token) for token in tokens).strip()


def _render_number(value: float, section: str) -> str | None:
    tokens = _FORMAT_TOKEN.findall(section)
    patterns = [token for token in tokens if token[0] in "#0?"]
    if len(patterns) != 1:
        return None
    pattern = patterns[0].rstrip(",")
    thousands_scale = len(patterns[0]) - len(pattern)  # each trailing comma divides by 1,000
    integer_pattern, _, fraction_pattern = pattern.partition(".")
    number = Decimal(str(value)).scaleb(2 * tokens.count("%") - 3 * thousands_scale)
    number = number.quantize(Decimal(1).scaleb(-len(fraction_pattern)), ROUND_HALF_UP, Context(prec=400))
    integer, _, fraction = format(number, ",f" if "," in integer_pattern else "f").partition(".")
    fraction = fraction.rstrip("0").ljust(fraction_pattern.count("0"), "0")
    digits = integer.zfill(integer_pattern.count("0")) + (f".{fraction}" if fraction else "")
    return "".join(digits if token == patterns[0] else _render_literal(token) for token in tokens).strip()


def _render_literal(token: str) -> str:
    if token[0] == "[":  # a currency such as [$€-407] is displayed; a colour or a condition is not
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if token[0] in "_*":
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')
