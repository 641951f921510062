"""From Python's tables and values to the text of cells."""

from __future__ import annotations

import dataclasses
import datetime
import decimal
import json
import numbers
import struct
from collections.abc import Iterable, Mapping
from typing import Any

from ._errors import Error
from ._pictures import is_picture


def is_missing(value: Any) -> bool:
    """None, a NaN of any width, and pandas' and numpy's marks for a gap."""
    if value is None or type(value).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return True
    is_scalar = isinstance(value, numbers.Number) or getattr(value, "ndim", None) == 0
    return is_scalar and bool(value != value)


def cell(value: Any) -> str:
    """As a workbook's cells read: a whole number has no decimals, and a date no time. A list has commas."""
    if isinstance(value, str):
        return str(value)
    if is_missing(value):
        return ""
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational | decimal.Decimal):
        return real(value)
    if type(value).__name__ == "datetime64":
        value = value.astype("datetime64[us]").item()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time() and not value.tzinfo:
        return value.date().isoformat()
    if getattr(value, "ndim", 0) > 0 or isinstance(value, list | tuple | set | frozenset):
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else list(value)
        if not any(isinstance(item, list | tuple | Mapping) for item in items):
            return ", ".join(filter(None, map(cell, items)))
        value = items
    return (
        json.dumps(value, ensure_ascii=False, default=cell) if isinstance(value, list | dict) else str(value)
    )


def real(value: Any) -> str:
    if abs(number := float(value)) >= 1e16:
        return str(value)
    if number.is_integer():
        return str(int(number))
    # Tables widen a float32 on its way out, which makes 0.10000000149011612 of 0.1.
    if len(str(value)) > 15 and narrowed(number) == number:
        spellings = (float(f"{number:.{digits}g}") for digits in range(1, 10))
        return str(next(short for short in spellings if narrowed(short) == number))
    return str(value)


def narrowed(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


def named_cells(row: Any) -> Any:
    """A named tuple or a dataclass as a dict. Anything else stays as it is."""
    if dataclasses.is_dataclass(row):
        return {field.name: getattr(row, field.name) for field in dataclasses.fields(row)}
    return row._asdict() if isinstance(row, tuple) and hasattr(row, "_asdict") else row


def rows_of(table: Any) -> Iterable[Any]:
    """Iterating over a data frame would give its columns."""
    if hasattr(table, "itertuples"):
        # pandas. An index with a name is a column that was moved there.
        index = [name for name in getattr(table.index, "names", ()) if name and name not in table.columns]
        frame = table.reset_index(index) if index else table
        return (
            dict(zip(frame.columns, row, strict=True)) for row in frame.itertuples(index=False, name=None)
        )
    # Polars and Arrow.
    method = getattr(table, "to_dicts", None) or getattr(table, "to_pylist", None)
    rows: Iterable[Any] = method() if method else table
    return rows


def records(table: Any) -> list[dict[str, str]]:
    listed = []
    for number, row in enumerate(map(named_cells, rows_of(table)), 1):
        if not hasattr(row, "items"):
            kinds = "a file's path, a data frame or one dict a row"
            raise TypeError(f"rows must be {kinds}, and row {number} is {row!r:.40}")
        cells = dict(row.items())
        # Where csv.DictReader puts the cells that have no column.
        if cell(cells.pop(None, "")).strip(", \t"):
            raise Error(
                f"row {number} has more cells than the header; put quotes round a cell that holds ','"
            )
        # A column of pixels may be unused. If it is used, the engine's error says what stands there.
        listed.append(
            {
                str(name): "<pixels in memory>" if is_picture(value) else cell(value)
                for name, value in cells.items()
            }
        )
    return listed
