"""Whole numbers, checked here so that an error names the argument."""

from __future__ import annotations

import numbers
from typing import Any

from . import _native
from ._errors import Error


def whole(name: str, value: Any, most: int = 2**63) -> int:
    """Also takes a float with no fraction, such as 2e6."""
    if not isinstance(value, numbers.Real) or not 1 <= float(value) <= most or float(value) % 1:
        extent = f"from 1 to {most}" if most < 2**63 else "of 1 or more"
        raise Error(f"{name} must be a whole number {extent}, not {value!r}")
    return int(float(value))


def output_options(
    format: str | None, quality: Any, max_bytes: Any, subsampling: str | None, smallest: bool
) -> _native.Encoding:
    return {
        "format": format,
        "quality": None if quality is None else whole("quality", quality, 100),
        "max_bytes": None if max_bytes is None else whole("max_bytes", max_bytes),
        "subsampling": None if subsampling is None else str(subsampling),
        "smallest": bool(smallest),
    }


def shard_numbers(shard: Any) -> tuple[int, int]:
    if not isinstance(shard, tuple | list) or len(shard) != 2:
        raise TypeError(f"shard must be a pair such as (1, 4), not {shard!r}")
    return whole("shard", shard[0]), whole("shard", shard[1])
