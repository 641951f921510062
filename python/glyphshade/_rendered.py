"""The result of drawing a scene."""

from __future__ import annotations

import json
import os
import warnings
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import output_options
from ._errors import Error, RenderWarning
from ._types import Number, Subsampling

if TYPE_CHECKING:
    import PIL.Image


def issue_warnings(messages: list[str], stacklevel: int = 3) -> None:
    """Issues warnings against the user's own line, which is `stacklevel` frames up from here."""
    for message in messages:
        warnings.warn(message, RenderWarning, stacklevel=stacklevel)


def refuse_to_replace(path: str | os.PathLike[str], inputs: list[str]) -> None:
    """Raises an error if writing to `path` would replace one of `inputs`."""
    for file in filter(os.path.isfile, inputs):
        # Saving makes any missing folder, after which "new/../a.png" leads to "a.png".
        target = os.path.realpath(path)
        if os.path.isfile(target) and os.path.samefile(target, file):
            raise Error(f"the picture would replace {file}, which its scene reads. Choose another name")


class Rendered:
    """A drawn scene. It converts with `numpy.asarray`, shows itself in Jupyter, and can be pickled."""

    def __init__(self, native: _native.Rendered, strict: bool = False) -> None:
        # The engine's own result encodes with its renderer's caches. After pickling, only the pixels are
        # left.
        self._native: _native.Rendered | _native.Picture = native
        self._measurement = native.measurement()
        self._warnings = native.warnings()
        self._jpeg_warnings = native.jpeg_warnings()
        self._strict = strict
        # The engine's result spares its inputs by itself. This list does that job after pickling.
        self._protected_files: list[str] = []

    def __getstate__(self) -> dict[str, Any]:
        state = vars(self) | {"_native": (*self._picture.size(), self._picture.rgba())}
        if isinstance(self._native, _native.Rendered):
            state["_protected_files"] = self._native.protected_files()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_native.Picture(*state["_native"]))

    @property
    def _picture(self) -> _native.Picture:
        return self._native.picture() if isinstance(self._native, _native.Rendered) else self._native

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
        """The messages about what was drawn, but perhaps not as meant."""
        return list(self._warnings)

    @property
    def measurement(self) -> dict[str, Any]:
        """Sizes, lines, words, spans, bounds, fonts and contrast, as `glyphshade measure` prints them."""
        return dict(json.loads(self._measurement))

    def save(
        self,
        path: str | os.PathLike[str],
        format: str | None = None,
        *,
        quality: Number | None = None,
        max_bytes: Number | None = None,
        subsampling: Subsampling | None = None,
        smallest: bool = False,
    ) -> None:
        """Writes a file in the format that its extension names. A failure leaves an older file as it was.

        It refuses to replace a file that the scene names, unless that is a picture which you are editing and
        which the result keeps whole.
        """
        refuse_to_replace(path, self._protected_files)
        added_warnings = self._warnings_as(format or os.path.splitext(path)[1])
        self._native.save(os.fspath(path), output_options(format, quality, max_bytes, subsampling, smallest))
        issue_warnings(added_warnings)

    def to_bytes(
        self,
        format: str = "png",
        *,
        quality: Number | None = None,
        max_bytes: Number | None = None,
        subsampling: Subsampling | None = None,
        smallest: bool = False,
    ) -> bytes:
        """Returns the bytes of a "png", "jpg", "webp" or "pam" file."""
        added_warnings = self._warnings_as(format)
        encoded = self._native.encode(output_options(format, quality, max_bytes, subsampling, smallest))
        issue_warnings(added_warnings)
        return encoded

    def _warnings_as(self, format: str) -> list[str]:
        """Returns the warnings that a format or an extension adds, or raises them if it is strict."""
        is_jpeg = format.lower().strip(". ") in ("jpg", "jpeg")
        added_warnings = self._jpeg_warnings if is_jpeg else []
        if added_warnings and self._strict:
            raise Error("; ".join(added_warnings), "warning")
        return added_warnings

    def to_pil(self) -> PIL.Image.Image:
        """Returns the pixels as an RGBA Pillow image."""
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
