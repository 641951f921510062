"""Checking arguments in Python, so that an error can name the argument at fault."""

from __future__ import annotations

import numbers
from typing import Any

from . import _native
from ._errors import Error

# The engine holds these numbers in 64 bits. A message does not mention this bound, which nobody means to
# reach.
MAX_WHOLE_NUMBER = 2**63


def whole_number(name: str, value: Any, maximum: int = MAX_WHOLE_NUMBER) -> int:
    """Returns a number from 1 to `maximum` as an int. It also takes a float with no fraction, such as 2e6."""
    if not isinstance(value, numbers.Real) or not 1 <= float(value) <= maximum or float(value) % 1:
        extent = f"from 1 to {maximum}" if maximum < MAX_WHOLE_NUMBER else "of 1 or more"
        raise Error(f"{name} must be a whole number {extent}, not {value!r}")
    return int(float(value))


def output_options(
    format: str | None, quality: Any, max_bytes: Any, subsampling: str | None, smallest: bool
) -> _native.OutputOptions:
    return {
        "format": format,
        "quality": None if quality is None else whole_number("quality", quality, 100),
        "max_bytes": None if max_bytes is None else whole_number("max_bytes", max_bytes),
        "subsampling": None if subsampling is None else str(subsampling),
        "smallest": bool(smallest),
    }


def shard_numbers(shard: Any) -> tuple[int, int]:
    """Returns the shard's number and the count of shards."""
    if not isinstance(shard, tuple | list) or len(shard) != 2:
        raise TypeError(f"shard must be a pair such as (1, 4), not {shard!r}")
    return whole_number("shard", shard[0]), whole_number("shard", shard[1])
