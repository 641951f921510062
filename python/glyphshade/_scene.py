"""From Python's values to the JSON and pictures that the engine takes."""

from __future__ import annotations

import functools
import io
import json
import math
import os
from collections.abc import Mapping
from typing import Any

from . import _native
from ._errors import Error
from ._rendered import Rendered

Scene = Mapping[str, Any] | str | os.PathLike[str]
EXIF_ORIENTATION = 0x0112


def source(scene: Scene, values: Mapping[str, Any] | None, literal: bool = False) -> _native.Source:
    """With `literal`, braces in the scene are text and not placeholders."""
    texts: dict[str, str] = {}
    pictures: dict[str, _native.Picture] = {}
    for name, value in (values or {}).items():
        if is_picture(value):
            pictures[name] = picture(value)
        else:
            texts[name] = cell(value)
    if isinstance(scene, str | os.PathLike):
        return os.fspath(scene), "", texts, pictures

    def plain(value: Any, key: str) -> Any:
        if isinstance(value, str):
            return value.replace("{{", "{{{{") if literal else value
        if isinstance(value, float):
            # JSON has no spelling for NaN. As text, it gets the engine's own error.
            return value if math.isfinite(value) else str(value)
        if value is None or isinstance(value, int):
            return value
        if isinstance(value, Mapping):
            return {name: plain(item, name) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [plain(item, key) for item in value]
        if isinstance(value, os.PathLike):
            named = os.fspath(value).replace("{{", "{{{{")
        elif is_picture(value):
            name = f"picture in memory {len(pictures)}"
            pictures[name], named = picture(value), "{{" + name + "}}"
        elif hasattr(value, "tolist"):
            return plain(value.tolist(), key)
        else:
            raise TypeError(f"{key}: a scene cannot hold a {type(value).__name__}")
        return named if key in ("image", "font", "fonts", "style") else {"image": named}

    return None, json.dumps(plain(scene, "scene")), texts, pictures


def cell(value: Any) -> str:
    """A value as the text of a cell. None, and the NaN that pandas has for a gap, are empty."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    return json.dumps(value) if isinstance(value, list | tuple) else str(value)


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
        image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I;16"):
        image = image.point(lambda level: level / 257 + 0.5)
    if image.info.get("icc_profile") and image.mode in ("RGB", "RGBA", "CMYK"):
        profiles = io.BytesIO(image.info["icc_profile"]), ImageCms.createProfile("sRGB")
        image = ImageCms.profileToProfile(image, *profiles, outputMode=image.mode.replace("CMYK", "RGB"))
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


@functools.cache
def known_keys() -> tuple[frozenset[str], frozenset[str]]:
    """The scene's own keys, and the effects' types."""
    schema = json.loads(_native.schema())
    effects = (option["$ref"].rsplit("/", 1)[1] for option in schema["$defs"]["effect"]["anyOf"])
    return frozenset(schema["properties"]) - {"layers"}, frozenset(effects)


def one_layer(layer: dict[str, Any], keys: Mapping[str, Any]) -> dict[str, Any]:
    """Sorts keyword arguments into the scene's keys, effects, and the layer's keys."""
    scene_keys, effect_types = known_keys()
    scene: dict[str, Any] = {"layers": [layer]}
    effects = []
    for key, value in keys.items():
        if (kind := key.replace("_", "-")) in effect_types:
            wanted = value if isinstance(value, list) else [value]
            effects += [effect(kind, each) for each in wanted if each is not None and each is not False]
        else:
            (scene if key in scene_keys else layer)[key] = value
    if effects:
        layer["effects"] = [*layer.get("effects", ()), *effects]
    return scene


def effect(kind: str, value: Any) -> Any:
    if value is True or isinstance(value, Mapping):
        return {"type": kind, **({} if value is True else value)}
    shorthand = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return json.loads(_native.scene_with_effect(kind, shorthand))["layers"][0]["effects"][0]
