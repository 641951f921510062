"""From Python's values to the JSON and pictures that the engine takes."""

from __future__ import annotations

import decimal
import functools
import json
import math
import numbers
import os
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from . import _native
from ._errors import RenderWarning
from ._pictures import is_picture, picture
from ._rows import cell, is_missing, named_cells

Scene = Mapping[str, Any] | str | os.PathLike[str]
Attachment = _native.Picture | str


class Source:
    """A scene and the values of its names, in the form that the engine takes.

    The conversion is made of methods because a nested function that calls itself is a reference cycle. That
    would keep the pictures until Python's collector next runs, and the collector cannot see how large they are.
    """

    def __init__(self, scene: Scene, values: Any = None, has_placeholders: bool = True) -> None:
        self.has_placeholders = has_placeholders
        # These are the values in the scene that JSON cannot hold, or that must stay literal.
        self.attachments: list[Attachment] = []
        # A value that is plain text counts as data. One that is a path or a picture by its type is trusted.
        self.text_values: list[tuple[str, str]] = []
        self.typed_values: list[tuple[str, Attachment]] = []
        if values is not None:
            for name, value in named_cells(values).items():
                self.add_value(str(name), value)
        self.file: str | None = None
        self.json = ""
        if isinstance(scene, str | os.PathLike):
            self.file = os.fspath(scene)
        else:
            self.json = json.dumps(self.for_json(scene, "scene"))

    def add_value(self, name: str, value: Any) -> None:
        if isinstance(value, os.PathLike):
            self.typed_values.append((name, os.fspath(value)))
        elif is_picture(value):
            self.typed_values.append((name, picture(value)))
        else:
            self.text_values.append((name, cell(value)))

    def for_json(self, value: Any, key: str) -> Any:
        """Returns the value under `key` as JSON can hold it."""
        if value is None or isinstance(value, (str, int)):
            return value
        if key in ("when", "text") and is_missing(value):
            return ""
        if isinstance(value, float):
            # JSON has no spelling for NaN. As text, it gets the engine's own error.
            return value if math.isfinite(value) else str(value)
        if isinstance(value, (list, tuple, range)):
            return [self.for_json(item, key) for item in value]
        if isinstance(value, Mapping):
            return {name: self.for_json(item, name) for name, item in value.items()}
        if isinstance(value, os.PathLike):
            path = self.attached(os.fspath(value))
            return {"image": path} if key in paint_keys() else path
        # An array of pairs may also be a list of points, so only its key tells that an array is a picture.
        if is_picture(value) and (key == "image" or key in paint_keys() or not hasattr(value, "tolist")):
            pixels = self.attached(picture(value))
            return pixels if key == "image" else {"image": pixels}
        if isinstance(value, numbers.Real | decimal.Decimal) and not isinstance(value, numbers.Integral):
            # A numpy scalar goes through its digits, so that a float32's 0.1 stays 0.1.
            return self.for_json(float(str(value) if hasattr(value, "dtype") else value), key)
        if hasattr(value, "tolist"):
            return self.for_json(value.tolist(), key)
        raise TypeError(f"{key}: a scene cannot hold a {type(value).__name__}")

    def attached(self, attachment: Attachment) -> dict[str, int]:
        """Adds an attachment, and returns what stands for it in the JSON."""
        self.attachments.append(attachment)
        return {"$attachment": len(self.attachments) - 1}


@functools.cache
def schema() -> Any:
    return json.loads(_native.schema())


@functools.cache
def paint_keys() -> frozenset[str]:
    """The keys that take a paint, or a list of them, in any table."""
    return frozenset(paint_keys_within(schema(), ""))


def paint_keys_within(node: Any, key: str) -> Iterator[str]:
    if node == "#/$defs/paint":
        yield key
    elif isinstance(node, list):
        for item in node:
            yield from paint_keys_within(item, key)
    elif isinstance(node, dict):
        for word, inner in node.items():
            for name, item in inner.items() if word == "properties" else [(key, inner)]:
                yield from paint_keys_within(item, name)


def one_layer(layer: dict[str, Any], keys: Mapping[str, Any]) -> dict[str, Any]:
    """Sorts keyword arguments into the scene's keys, effects, and the layer's keys."""
    scene: dict[str, Any] = {"layers": [layer]}
    effects = []
    for key, value in keys.items():
        if key in schema()["definitions"]["effects-by-name"]["properties"]:
            effects += effects_of(key, value)
        else:
            (scene if key in schema()["properties"] and key != "layers" else layer)[key] = value
    if effects and layer.get("style"):
        message = "the effects given replace the style's own effects. To add to them, use extra_effects"
        warnings.warn(message, RenderWarning, stacklevel=3)
    if effects:
        listed = layer.get("effects") or ()
        layer["effects"] = [*([listed] if isinstance(listed, str) else listed), *effects]
    if isinstance(layer.get("extra_effects"), Mapping):
        layer["extra_effects"] = [layer["extra_effects"]]
    return scene


def effects_of(kind: str, value: Any) -> list[Any]:
    """Entries for `effects`. A tuple of single words is one shorthand, as in (4, 4, 8, "black")."""
    if hasattr(value, "tolist"):
        value = tuple(value.tolist()) if value.ndim else value.tolist()
    if value is None or value is False:
        return []
    if value is True or isinstance(value, Mapping):
        return [{"type": kind, **({} if value is True else value)}]
    if isinstance(value, list) or (isinstance(value, tuple) and any(map(is_whole_effect, value))):
        return [effect for each in value for effect in effects_of(kind, each)]
    return [" ".join(map(str, [kind, *(value if isinstance(value, tuple) else [value])]))]


def is_whole_effect(part: Any) -> bool:
    if isinstance(part, str):
        return " " in part.strip() and part.strip()[0] in "0123456789+-."
    return isinstance(part, bool | Mapping | tuple)
