"""From Python's values to the JSON and pictures that the engine takes."""

from __future__ import annotations

import functools
import json
import math
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._errors import Error, RenderWarning
from ._pictures import is_picture, picture

Scene = Mapping[str, Any] | str | os.PathLike[str]
# As keyword arguments, these also take the text of their flags.
TABLE_KEYS = ("background", "fill", "highlight", "letters", "spans", "variations", "warp")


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
            return {
                name: plain(item, "font" if key == "font_aliases" else name) for name, item in value.items()
            }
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


def records(rows: Iterable[Any]) -> list[dict[str, str]]:
    listed = []
    for number, row in enumerate(rows, 1):
        if not hasattr(row, "items"):
            raise TypeError(f"rows must be a file's path or one dict a row, and row {number} is {row!r:.40}")
        # Where csv.DictReader puts the cells that have no column.
        if None in row and any(map(str.strip, map(cell, row[None]))):
            raise Error(
                f"row {number} has more cells than the header; put quotes round a cell that holds ','"
            )
        listed.append({str(name): cell(value) for name, value in row.items()})
    return listed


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
        elif key == "extra_effects" and value is not None:
            extras = value if isinstance(value, list | tuple) else [value]
            layer[key] = [spelt_effect(each) if isinstance(each, str) else each for each in extras]
        else:
            if key in TABLE_KEYS and isinstance(value, str):
                value = unescaped(_native.scene_with_key(key, value))[key]
            (scene if key in scene_keys else layer)[key] = value
    if effects and layer.get("style"):
        message = "the effects given replace the style's own effects. To add to them, use extra_effects"
        warnings.warn(message, RenderWarning, stacklevel=3)
    if effects:
        layer["effects"] = [*layer.get("effects", ()), *effects]
    return scene


def effect(kind: str, value: Any) -> Any:
    if value is True or isinstance(value, Mapping):
        return {"type": kind, **({} if value is True else value)}
    shorthand = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
    return unescaped(_native.scene_with_effect(kind, shorthand))["layers"][0]["effects"][0]


def spelt_effect(text: str) -> Any:
    """An effect from its type and then its shorthand, as in "stroke 4 red"."""
    kind, _, shorthand = text.strip().partition(" ")
    return effect(kind, shorthand)


def unescaped(scene: str) -> Any:
    """A written scene has its braces escaped, and `source` will escape them again."""
    return json.loads(scene.replace("{{{{", "{{"))
