"""Reading Python's tables, records and mappings as rows of named cells."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Iterable
from typing import Any

from ._cells import cell_text
from ._errors import Error
from ._pictures import is_picture

# A column of pictures is no error while it is unused. If it is used, the engine's error shows this text.
PIXELS_IN_A_CELL = "<pixels in memory>"


def named_cells(row: Any) -> Any:
    """Returns a named tuple or a dataclass as a dict, and anything else as it is."""
    if dataclasses.is_dataclass(row):
        return {field.name: getattr(row, field.name) for field in dataclasses.fields(row)}
    if isinstance(row, tuple) and hasattr(row, "_asdict"):
        return row._asdict()
    return row


def rows_of(table: Any) -> Iterable[Any]:
    """Returns a table's rows. A data frame needs this, because iterating over one gives its columns."""
    rows: Iterable[Any]
    if hasattr(table, "itertuples"):
        rows = pandas_rows(table)
    elif hasattr(table, "to_dicts"):
        rows = table.to_dicts()  # This is a Polars frame.
    elif hasattr(table, "to_pylist"):
        rows = table.to_pylist()  # This is an Arrow table.
    else:
        rows = table
    return rows


def pandas_rows(frame: Any) -> Iterable[dict[Any, Any]]:
    # An index with a name is a column that was moved there, so it is put back.
    index = [name for name in getattr(frame.index, "names", ()) if name and name not in frame.columns]
    if index:
        frame = frame.reset_index(index)
    return (dict(zip(frame.columns, row, strict=True)) for row in frame.itertuples(index=False, name=None))


def records(table: Any) -> tuple[list[dict[str, str]], list[str]]:
    """Returns each row of a table as the engine takes it, with text for every name and cell.

    It also returns the text of each cell that is a path by its type, which may therefore name any file.
    """
    rows = []
    path_cells: list[str] = []
    for number, row in enumerate(map(named_cells, rows_of(table)), 1):
        rows.append(record(row, number))
        path_cells += (cell_text(value) for _, value in row.items() if isinstance(value, os.PathLike))
    return rows, path_cells


def record(row: Any, number: int) -> dict[str, str]:
    if not hasattr(row, "items"):
        kinds = "a file's path, a data frame or one dict a row"
        raise TypeError(f"rows must be {kinds}, and row {number} is {row!r:.40}")
    cells = dict(row.items())
    # csv.DictReader puts the cells that have no column under the key None.
    surplus = cell_text(cells.pop(None, ""))
    if surplus.strip(", \t"):
        raise Error(f"row {number} has more cells than the header; put quotes round a cell that holds ','")
    return {
        str(name): PIXELS_IN_A_CELL if is_picture(value) else cell_text(value)
        for name, value in cells.items()
    }
