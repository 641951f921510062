"""What the engine's JSON Schema says of the keys. The schema is made only when a call first needs it."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterator
from typing import Any

from . import _native


@functools.cache
def schema() -> Any:
    return json.loads(_native.schema())


@functools.cache
def scene_keys() -> frozenset[str]:
    return frozenset(schema()["properties"])


@functools.cache
def effect_names() -> frozenset[str]:
    """Returns each effect's type, spelt both with hyphens and with underscores."""
    return frozenset(schema()["definitions"]["effects-by-name"]["properties"])


@functools.cache
def paint_keys() -> frozenset[str]:
    """Returns the keys that take a paint, or a list of paints, in any table."""
    return frozenset(keys_marked(schema(), "", ("$ref", "#/$defs/paint")))


@functools.cache
def picture_keys() -> frozenset[str]:
    """Returns the keys that take pixels, whether as a paint or in place of a picture's file."""
    return paint_keys() | frozenset(keys_marked(schema(), "", ("x-picture", True)))


def keys_marked(node: Any, key: str, mark: tuple[str, Any]) -> Iterator[str]:
    """Searches one node of the schema, which describes the value of `key`, for a keyword and its value."""
    if isinstance(node, list):
        for item in node:
            yield from keys_marked(item, key, mark)
    elif isinstance(node, dict):
        for keyword, inner in node.items():
            if (keyword, inner) == mark:
                yield key
            elif keyword == "properties":
                for name, description in inner.items():
                    yield from keys_marked(description, name, mark)
            else:
                yield from keys_marked(inner, key, mark)
