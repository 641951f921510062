"""The types of the values that a scene may hold, and of the outcomes that a batch returns."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import IO, Any, Literal, Protocol, SupportsFloat, TypeAlias, TypedDict


class Array(Protocol):
    """A numpy array or scalar."""

    def tolist(self) -> Any: ...


class Pixels(Protocol):
    """A Pillow image, a numpy array or a result."""

    @property
    def __array_interface__(self) -> Any: ...


class Detection(Protocol):
    """One face or object that MediaPipe has found."""

    @property
    def bounding_box(self) -> Any: ...


class Detections(Protocol):
    """The result of one of MediaPipe's detectors."""

    @property
    def detections(self) -> Any: ...


Detected: TypeAlias = Detections | Detection | Sequence[Detection]
Number: TypeAlias = SupportsFloat
Path: TypeAlias = str | os.PathLike[str]
Picture: TypeAlias = Path | bytes | bytearray | memoryview | IO[bytes] | Pixels
Subsampling: TypeAlias = Literal["4:4:4", "4:2:2", "4:2:0"]


class OutcomeOfEach(TypedDict, total=False):
    """A batch with `each` says which of those values an outcome is for."""

    each: dict[str, str]


class Outcome(OutcomeOfEach):
    """What became of one row. `status` is "ok", "warning", "skipped" or "error"."""

    row: int
    status: str
    file: str | None
    warnings: list[str]
    error: str | None
