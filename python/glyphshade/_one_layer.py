"""The scene that `text` and `image` draw, made of their keyword arguments."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any

from ._errors import RenderWarning
from ._schema import effect_names, scene_keys


def one_layer(layer: dict[str, Any], keys: Mapping[str, Any]) -> dict[str, Any]:
    """Returns a scene of this layer, sorting `keys` into the scene's keys, effects and the layer's keys."""
    scene: dict[str, Any] = {"layers": [layer]}
    effects = []
    for key, value in keys.items():
        if key in effect_names():
            effects += effects_of(key, value)
        elif key in scene_keys() and key != "layers":
            scene[key] = value
        else:
            layer[key] = value
    if effects:
        if layer.get("style"):
            message = "the effects given replace the style's own effects. To add to them, use extra_effects"
            warnings.warn(message, RenderWarning, stacklevel=3)
        listed = layer.get("effects") or ()
        layer["effects"] = [listed, *effects] if isinstance(listed, str) else [*listed, *effects]
    if isinstance(layer.get("extra_effects"), Mapping):
        layer["extra_effects"] = [layer["extra_effects"]]
    return scene


def effects_of(kind: str, value: Any) -> list[Any]:
    """Returns the entries of `effects` that one keyword argument stands for.

    A tuple of single words or numbers is one effect's shorthand, as in (4, 4, 8, "black"). Any other tuple,
    and any list, holds several effects.
    """
    if hasattr(value, "tolist"):
        value = tuple(value.tolist()) if value.ndim else value.tolist()
    if value is None or value is False:
        return []
    if value is True:
        return [{"type": kind}]
    if isinstance(value, Mapping):
        return [{"type": kind, **value}]
    if isinstance(value, list) or (isinstance(value, tuple) and any(map(is_whole_effect, value))):
        return [effect for each in value for effect in effects_of(kind, each)]
    words = value if isinstance(value, tuple) else [value]
    return [" ".join(map(str, [kind, *words]))]


def is_whole_effect(item: Any) -> bool:
    """Returns whether a tuple's item is a whole effect, such as "4 black", and not one word of one."""
    if isinstance(item, str):
        # A colour such as "rgb(0 0 0)" has spaces too, but it does not start as a number does.
        text = item.strip()
        return " " in text and text[0] in "0123456789+-."
    return isinstance(item, bool | Mapping | tuple)
