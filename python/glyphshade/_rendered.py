"""The result of drawing a scene."""

from __future__ import annotations

import json
import os
import warnings
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import RenderWarning
from ._numbers import output_options

if TYPE_CHECKING:
    import PIL.Image


class Rendered:
    """A drawn scene. It converts with `numpy.asarray`, and shows itself in Jupyter."""

    def __init__(self, native: _native.Rendered) -> None:
        self._native = native
        self._picture = native.picture()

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
        return self._native.warnings()

    @property
    def measurement(self) -> dict[str, Any]:
        """Sizes, lines, bounds, fonts and contrast, as `glyphshade measure` prints them."""
        return dict(json.loads(self._native.measurement()))

    def save(
        self,
        path: str | os.PathLike[str],
        format: str | None = None,
        *,
        quality: int | None = None,
        max_bytes: int | None = None,
    ) -> None:
        """Writes a file in the format that its extension names. A failure leaves an older file as it was."""
        self._native.save(os.fspath(path), output_options(format, quality, max_bytes))
        self._warn_of(format or os.path.splitext(path)[1])

    def to_bytes(
        self, format: str = "png", *, quality: int | None = None, max_bytes: int | None = None
    ) -> bytes:
        """The bytes of a "png", "jpg", "webp" or "pam" file."""
        encoded = self._native.encode(output_options(format, quality, max_bytes))
        self._warn_of(format)
        return encoded

    def _warn_of(self, format: str) -> None:
        if format.lower().strip(". ") in ("jpg", "jpeg"):
            for warning in self._native.jpeg_warnings():
                warnings.warn(warning, RenderWarning, stacklevel=3)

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
