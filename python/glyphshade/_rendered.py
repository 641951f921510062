"""The result of drawing a scene."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    import PIL.Image


class Rendered:
    """A drawn scene. It converts with `numpy.asarray`, and shows itself in Jupyter."""

    def __init__(self, picture: _native.Picture, measurement: _native.Measurement) -> None:
        self._picture = picture
        self._measurement = measurement

    @property
    def width(self) -> int:
        """The width in pixels."""
        return self._picture.size()[0]

    @property
    def height(self) -> int:
        """The height in pixels."""
        return self._picture.size()[1]

    @property
    def warnings(self) -> list[str]:
        """What a person should look at."""
        return self._measurement.warnings()

    @property
    def measurement(self) -> dict[str, Any]:
        """Sizes, lines, bounds, fonts and contrast, as `glyphshade measure` prints them."""
        return dict(json.loads(self._measurement.json()))

    def save(
        self,
        path: str | os.PathLike[str],
        format: str | None = None,
        *,
        quality: int | None = None,
        max_bytes: int | None = None,
    ) -> None:
        """Writes a file in the format that its extension names. A failure leaves an older file as it was."""
        self._picture.save(os.fspath(path), (format, quality, max_bytes))

    def to_bytes(
        self, format: str = "png", *, quality: int | None = None, max_bytes: int | None = None
    ) -> bytes:
        """The bytes of a "png", "jpg", "webp" or "pam" file."""
        return self._picture.encode((format, quality, max_bytes))

    def to_pil(self) -> PIL.Image.Image:
        """An RGBA Pillow image."""
        import PIL.Image

        return PIL.Image.frombytes("RGBA", self._picture.size(), self._picture.rgba())

    @property
    def __array_interface__(self) -> dict[str, Any]:
        shape = (self.height, self.width, 4)
        return {"version": 3, "shape": shape, "typestr": "|u1", "data": bytearray(self._picture.rgba())}

    def _repr_png_(self) -> bytes:
        return self.to_bytes()

    def __repr__(self) -> str:
        return f"<glyphshade.Rendered {self.width}x{self.height}>"
