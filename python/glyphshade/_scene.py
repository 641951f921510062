"""Turning a scene into the JSON and the attachments that the engine takes."""

from __future__ import annotations

import decimal
import json
import math
import numbers
import os
from collections.abc import Mapping
from typing import Any

from ._pictures import is_picture, native_picture
from ._schema import paint_keys, picture_keys
from ._subjects import as_matte, boxes, is_boxes
from ._values import Attachment, is_missing

Scene = Mapping[str, Any] | str | os.PathLike[str]


class SceneSource:
    """A scene in the form that the engine takes.

    The conversion is made of methods because a nested function that calls itself is a reference cycle. That
    would keep the pictures until Python's collector next runs, and the collector cannot see their size.
    """

    def __init__(self, scene: Scene, has_placeholders: bool = True) -> None:
        self.has_placeholders = has_placeholders
        # These are the values in the scene that JSON cannot hold, or that must stay literal.
        self.attachments: list[Attachment] = []
        self.file: str | None = None
        self.json = ""
        if isinstance(scene, str | os.PathLike):
            self.file = os.fspath(scene)
        else:
            self.json = json.dumps(self.for_json(scene, "scene"))

    def for_json(self, value: Any, key: str) -> Any:
        """Returns the value under `key` as JSON can hold it."""
        if value is None or isinstance(value, (str, int)):
            return value
        if key in ("when", "text") and is_missing(value):
            return ""
        if isinstance(value, float):
            # JSON has no spelling for NaN. As text, it gets the engine's own error.
            return value if math.isfinite(value) else str(value)
        if key == "subject" and is_boxes(value):
            return self.for_json(boxes(value), "subject's box")
        if key in ("subject", "matte"):
            value = as_matte(value)
        if isinstance(value, (list, tuple, range)):
            return [self.for_json(item, key) for item in value]
        if isinstance(value, Mapping):
            return {name: self.for_json(item, name) for name, item in value.items()}
        if isinstance(value, os.PathLike):
            path = self.attached(os.fspath(value))
            return {"image": path} if key in paint_keys() else path
        # An array of pairs may also be a list of points, so only its key tells that an array is a picture.
        if is_picture(value) and (not hasattr(value, "tolist") or key in picture_keys()):
            return self.attached(native_picture(value))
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
