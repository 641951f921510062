"""Telling the engine what each value is. The engine chooses its words, as it does for Rust and JavaScript.

src/batch/program_values.rs describes the JSON. Neither numpy nor pandas is imported here. Their values are
known by their attributes and their types' names.
"""

from __future__ import annotations

import dataclasses
import datetime
import decimal
import json
import math
import numbers
import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from . import _native
from ._errors import Error
from ._pictures import file_contents, is_file, is_picture, native_picture
from ._subjects import boxes, is_detected

# These are the types of `pandas.NA`, `pandas.NaT` and `numpy.ma.masked`.
MISSING_TYPES = ("NAType", "NaTType", "MaskedConstant")

# No placeholder reaches this deep into lists and dicts. A value that does may well hold itself.
MAX_DEPTH = 16


class Unusable(NamedTuple):
    """A value that is an error only if the scene reads it."""

    what: str


# A string here is a path.
Attachment = _native.Picture | str | bytes | Unusable


def is_missing(value: Any) -> bool:
    """Returns whether a value is None, a NaN of any width, or one of pandas' and numpy's marks for a gap."""
    if value is None or type(value).__name__ in MISSING_TYPES:
        return True
    is_scalar = isinstance(value, numbers.Number) or getattr(value, "ndim", None) == 0
    # Only NaN and NaT differ from themselves.
    return is_scalar and bool(value != value)


def named_cells(row: Any) -> Any:
    """Returns a named tuple or a dataclass as a dict, and anything else as it is."""
    if dataclasses.is_dataclass(row):
        return {field.name: getattr(row, field.name) for field in dataclasses.fields(row)}
    if isinstance(row, tuple) and hasattr(row, "_asdict"):
        return row._asdict()
    return row


class Values:
    """One call's values as JSON, with the attachments that they and the call's rows refer to."""

    def __init__(self, template: _native.Template, values: Any = None) -> None:
        self._template = template
        self._is_read: dict[str, bool] = {}
        # Each attached object is kept with its index, so that its id cannot pass to another object.
        self._attached: dict[int, tuple[Any, int]] = {}
        self.attachments: list[Attachment] = []
        self.json = self.row_json({} if values is None else named_cells(values))

    def row_json(self, row: Any) -> str:
        cells = {str(name): self._described(value, str(name), 0) for name, value in row.items()}
        return json.dumps(cells, ensure_ascii=False)

    def _described(self, value: Any, column: str, depth: int) -> Any:
        """Describes a value that lies within `depth` lists and dicts of a cell."""
        if isinstance(value, str):
            return str(value)
        if is_missing(value):
            return None
        if is_detected(value):
            value = boxes(value)
        if isinstance(value, os.PathLike) or is_picture(value):
            return self._attachment(value, column)
        value = named_cells(value)
        is_list = isinstance(value, list | tuple | range | set | frozenset) or getattr(value, "ndim", 0) > 0
        if not is_list and not isinstance(value, Mapping):
            return scalar(value)
        if depth == MAX_DEPTH:
            return self._reference(Unusable("a value that is nested too deeply, or holds itself"))
        if isinstance(value, Mapping):
            return {f".{key}": self._described(item, column, depth + 1) for key, item in value.items()}
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return [self._described(item, column, depth + 1) for item in items]

    def _attachment(self, value: Any, column: str) -> Any:
        """Attaches a path or a picture. A picture is converted once, and only if the scene may draw it."""
        if isinstance(value, os.PathLike):
            return self._reference(os.fspath(value))
        if column not in self._is_read:
            self._is_read[column] = self._template.uses(column)
        if not self._is_read[column]:
            return "a picture"
        if id(value) not in self._attached:
            self._attached[id(value)] = (value, len(self.attachments))
            self.attachments.append(converted(value))
        return {"$attachment": self._attached[id(value)][1]}

    def _reference(self, attachment: Attachment) -> dict[str, int]:
        self.attachments.append(attachment)
        return {"$attachment": len(self.attachments) - 1}


def converted(picture: Any) -> Attachment:
    """Converts a picture. A file stays encoded, and a faulty picture costs only the rows that draw it."""
    try:
        return file_contents(picture) if is_file(picture) else native_picture(picture)
    except (Error, OSError) as cause:
        return Unusable(f"one that cannot be read: {cause}")


def scalar(value: Any) -> Any:
    """Describes a value that is no text, picture, list or dict. An unknown type gives its own words."""
    kind = getattr(getattr(value, "dtype", None), "kind", "")
    if kind in ("M", "m"):
        # In nanoseconds, numpy's dates and durations would become integers.
        value = value.astype(f"{kind}8[us]").item()
    elif kind == "f":
        # A float goes through its digits, so that a float16's 0.1 stays 0.1.
        value = float(str(value))
    elif kind:
        value = value.item()

    if isinstance(value, bool):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, decimal.Decimal):
        return f"{value:f}"
    if isinstance(value, datetime.datetime | datetime.time):
        return {"$date": value.isoformat(timespec="seconds")}
    if isinstance(value, datetime.date):
        return {"$date": value.isoformat()}
    if isinstance(value, datetime.timedelta):
        return {"$seconds": value.total_seconds()}
    return str(value)
