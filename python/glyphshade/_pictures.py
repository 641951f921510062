"""Pictures in memory, as the engine takes them."""

from __future__ import annotations

import io
import warnings
from typing import Any

from . import _native
from ._errors import Error, RenderWarning
from ._rendered import Rendered

EXIF_ORIENTATION = 0x0112


def is_picture(value: Any) -> bool:
    return isinstance(value, Rendered | bytes) or hasattr(value, "getbands") or getattr(value, "ndim", 0) >= 2


def picture(value: Any) -> _native.Picture:
    """From a result, a file's bytes, a Pillow image or an array."""
    if isinstance(value, Rendered):
        return value._picture
    if isinstance(value, bytes):
        return _native.Picture.decode(value)
    return from_pillow(value) if hasattr(value, "getbands") else from_array(value)


def from_pillow(image: Any) -> _native.Picture:
    """Upright and in sRGB, as the same picture would be if read from its file."""
    from PIL import ImageCms, ImageOps

    if image.getexif().get(EXIF_ORIENTATION, 1) != 1:
        # Only an image straight from its file has a format. A copy keeps the tag however it was turned since.
        if image.format:
            image = ImageOps.exif_transpose(image)
        else:
            advice = "call ImageOps.exif_transpose on it before editing it"
            message = f"a Pillow image that is edited is not turned by its EXIF orientation; {advice}"
            warnings.warn(message, RenderWarning, stacklevel=2)
    if image.mode.startswith("I;16"):
        image = image.point(lambda level: level / 257 + 0.5)
    if image.info.get("icc_profile") and image.mode in ("RGB", "RGBA", "CMYK"):
        try:
            own = ImageCms.getOpenProfile(io.BytesIO(image.info["icc_profile"]))
            # `convert` leaves the old mode's profile behind.
            if image.mode.startswith(own.profile.xcolor_space.strip()):
                mode = image.mode.replace("CMYK", "RGB")
                image = ImageCms.profileToProfile(image, own, ImageCms.createProfile("sRGB"), outputMode=mode)
        except ImageCms.PyCMSError as cause:
            raise Error(f"cannot apply a Pillow image's colour profile: {cause}", "picture") from cause
    return _native.Picture(image.width, image.height, image.convert("RGBA").tobytes())


def from_array(value: Any) -> _native.Picture:
    import numpy

    array = numpy.atleast_3d(numpy.asarray(value))
    if array.dtype.kind in "fb" and ((array >= 0) & (array <= 1)).all():
        array = numpy.rint(array * 255.0).astype(numpy.uint8)
    if array.dtype != numpy.uint8 or array.ndim != 3 or array.shape[2] not in (1, 3, 4):
        raise Error(
            f"an array of {array.dtype} shaped {array.shape} is no picture; it needs height x width "
            "x 1, 3 or 4 channels, as uint8 or as floats from 0 to 1",
            "picture",
        )
    rgba = numpy.full((*array.shape[:2], 4), 255, numpy.uint8)
    rgba[..., : max(3, array.shape[2])] = array
    return _native.Picture(array.shape[1], array.shape[0], rgba.tobytes())
