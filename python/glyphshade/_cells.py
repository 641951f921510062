"""Spelling a Python value as the text of a cell.

Neither numpy nor pandas is imported here. Their values are known by their attributes and their types' names.
"""

from __future__ import annotations

import datetime
import decimal
import json
import numbers
import struct
from collections.abc import Mapping
from typing import Any

# These are the types of `pandas.NA`, `pandas.NaT` and `numpy.ma.masked`.
MISSING_TYPES = ("NAType", "NaTType", "MaskedConstant")

# From here on, Python writes a float with an exponent, and its last digits would mean nothing as an
# integer's.
MIN_EXPONENT_FORM = 1e16

# Nine significant digits tell every float32 from its neighbours.
MAX_FLOAT32_DIGITS = 9

# A float whose spelling has no more characters than this is taken to be as its author wrote it.
MAX_PLAIN_CHARACTERS = 15


def is_missing(value: Any) -> bool:
    """Returns whether a value is None, a NaN of any width, or one of pandas' and numpy's marks for a gap."""
    if value is None or type(value).__name__ in MISSING_TYPES:
        return True
    is_scalar = isinstance(value, numbers.Number) or getattr(value, "ndim", None) == 0
    # Only NaN and NaT differ from themselves.
    return is_scalar and bool(value != value)


def cell_text(value: Any) -> str:
    """Spells a value as a workbook's cell reads: a whole number has no decimals, and a date has no time."""
    if isinstance(value, str):
        return str(value)
    if is_missing(value):
        return ""
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational | decimal.Decimal):
        return float_text(value)
    if type(value).__name__ == "datetime64":
        value = value.astype("datetime64[us]").item()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time() and not value.tzinfo:
        return value.date().isoformat()
    if isinstance(value, set | frozenset):
        return list_text(sorted(value, key=str))
    if getattr(value, "ndim", 0) > 0 or isinstance(value, list | tuple):
        return list_text(list(value))
    if isinstance(value, dict):
        return json_text(value)
    return str(value)


def list_text(items: list[Any]) -> str:
    """Joins plain items with commas, leaving out the empty ones. Nested items are spelt as JSON."""
    if any(isinstance(item, list | tuple | Mapping) for item in items):
        return json_text(items)
    return ", ".join(text for text in map(cell_text, items) if text)


def json_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=cell_text)


def float_text(value: Any) -> str:
    number = float(value)
    if abs(number) >= MIN_EXPONENT_FORM:
        return str(value)
    if number.is_integer():
        return str(int(number))
    # Tables widen a float32 on its way out, which makes 0.10000000149011612 of 0.1. The shortest number that
    # narrows to the same float32 is the one that was meant.
    if len(str(value)) > MAX_PLAIN_CHARACTERS and as_float32(number) == number:
        rounded = (float(f"{number:.{digits}g}") for digits in range(1, MAX_FLOAT32_DIGITS + 1))
        return str(next(short for short in rounded if as_float32(short) == number))
    return str(value)


def as_float32(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])
