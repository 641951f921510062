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
    return frozenset(paint_keys_within(schema(), ""))


def paint_keys_within(node: Any, key: str) -> Iterator[str]:
    """Searches one node of the schema, which describes the value of `key`."""
    if node == "#/$defs/paint":
        yield key
    elif isinstance(node, list):
        for item in node:
            yield from paint_keys_within(item, key)
    elif isinstance(node, dict):
        for keyword, inner in node.items():
            if keyword == "properties":
                for name, description in inner.items():
                    yield from paint_keys_within(description, name)
            else:
                yield from paint_keys_within(inner, key)
