"""Writes glyphshade/keys.py from the schema of the installed package. With --check, fails if it is stale."""

import json
import sys
import textwrap
from pathlib import Path
from typing import Any

from glyphshade import _native

Schema = dict[str, Any]

TARGET = Path(__file__).parents[1] / "glyphshade" / "keys.py"
LAYERS = ("text", "image", "shape", "group", "adjust")
# A longer list of words gets an alias of its own, so that a key's type stays readable in an editor.
MAX_INLINE_WORDS = 6
HEAD = '''"""The keys of scenes, layers and effects, for editors and type checkers. None leaves a key out."""

# Written by python/scripts/generate_keys.py. Do not edit.
# ruff: noqa: E501
# fmt: off

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from ._types import Array, Detected, Number, Path, Picture

if sys.version_info >= (3, 11):
    from typing import Required
elif TYPE_CHECKING:
    from typing_extensions import Required
'''


def camel(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").title().replace(" ", "")


def type_name(definition: str) -> str:
    """Returns the Python name of one of the schema's definitions, such as TextLayer for "text"."""
    return camel(definition) + ("Layer" if definition in LAYERS else "")


def union(types: list[str]) -> str:
    """Joins types with bars, each once and in their order."""
    return " | ".join(dict.fromkeys(types))


def literal(words: list[str]) -> str:
    return f"Literal[{', '.join(map(json.dumps, words))}]"


def docstring(text: str) -> str:
    escaped = text.replace("\\", "\\\\")
    # A quote at the end would run into the three that close the docstring.
    return f'"""{escaped} """' if escaped.endswith('"') else f'"""{escaped}"""'


def class_block(header: str, about: str, fields: list[str]) -> str:
    body = "\n".join([docstring(about), "", *fields])
    return f"{header}:\n{textwrap.indent(body, '    ')}"


def as_list(one_or_many: str | list[str]) -> list[str]:
    return [one_or_many] if isinstance(one_or_many, str) else one_or_many


class Module:
    """Builds keys.py: a TypedDict for each table of the schema, and aliases for its long lists."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.definitions = schema["$defs"]
        self.effects = [option["$ref"].split("/")[-1] for option in self.definitions["effect"]["anyOf"]]
        # This maps each class or alias to its source, in the order in which they are written.
        self.blocks: dict[str, str] = {}
        # This maps a long list of words, or a table that several keys share, to the one name that it was
        # given.
        self.named: dict[str, str] = {}
        # This is the name of the table being written. It goes in front of a new name that is taken already.
        self.owner = ""

    def forms(self, key: str, schema: Schema) -> list[str]:
        """Returns the types that a key's value may have."""
        if "$ref" in schema:
            name = schema["$ref"].split("/")[-1]
            return [] if name == "placeholder" else [type_name(name)]
        # Such a form is only another spelling of one that is listed beside it.
        if schema.get("x-spelling"):
            return []
        found = [form for option in schema.get("anyOf", []) for form in self.forms(key, option)]
        words = [schema["const"]] if "const" in schema else schema.get("enum", [])
        if len(words) > MAX_INLINE_WORDS:
            found.append(self.alias(key, literal(words)))
        elif words:
            found.append(literal(words))
        kinds = as_list(schema.get("type", []))
        for kind in kinds:
            found += self.of_kind(key, kind, schema)
        if schema.get("x-path"):
            found.append("Picture" if schema.get("x-picture") else "Path")
            if "array" in kinds:
                found.append("Sequence[Path]")
        if schema.get("x-boxes"):
            found.append("Detected")
        return found

    def of_kind(self, key: str, kind: str, schema: Schema) -> list[str]:
        """Returns the Python types for one of JSON's types, such as "array"."""
        if kind == "array":
            items = [*schema.get("prefixItems", []), schema.get("items", {})]
            inner = union([form for item in items for form in self.forms(key, item)])
            return [f"Sequence[{inner or 'Any'}]", "Array"]
        if kind == "object":
            others = schema.get("additionalProperties", {})
            if others is False:
                return [self.shared_table(key, schema)]
            return [f"Mapping[str, {union(self.forms(key.removesuffix('s'), others)) or 'Any'}]"]
        return {"boolean": ["bool", "Array"], "string": ["str"]}.get(kind, ["Number"])

    def fresh_name(self, wanted: str, identity: str) -> tuple[str, bool]:
        """Returns the name of the type that `identity` describes, and whether that name is new."""
        if identity in self.named:
            return self.named[identity], False
        names = (wanted, self.owner + wanted)
        self.named[identity] = next(name for name in names if name not in self.named.values())
        return self.named[identity], True

    def alias(self, key: str, meaning: str) -> str:
        name, is_new = self.fresh_name(camel(key) + "Name", meaning)
        if is_new:
            self.blocks[name] = f"{name}: TypeAlias = {meaning}"
        return name

    def shared_table(self, key: str, schema: Schema) -> str:
        wanted = camel(schema["required"][0]) + "Paint" if key == "paint" else camel(key)
        name, is_new = self.fresh_name(wanted, json.dumps(schema["properties"]))
        if is_new:
            self.table(name, f"The keys of a {key.replace('_', ' ')}.", schema)
        return name

    def table(self, name: str, about: str, schema: Schema, base: str = "") -> None:
        """Writes the TypedDict of one table."""
        # A table with patterns for its keys is a layer or a span, which also takes effects by name.
        base = base or ("EffectsByName" if "patternProperties" in schema else "TypedDict")
        fields = []
        for key, value in schema["properties"].items():
            if key.isidentifier():
                self.owner = name
                forms = union(self.forms(key, value))
                field = f"Required[{forms}]" if key in schema.get("required", []) else f"{forms} | None"
                fields.append(f"{key}: {field}")
                if "description" in value:
                    fields.append(docstring(value["description"]))
        self.blocks[name] = class_block(f"class {name}({base}, total=False)", about, fields)

    def add_effects(self) -> None:
        """Writes each effect twice, with and without its `type`, and then the table of effects by name."""
        by_name = []
        for kind in self.effects:
            effect = self.definitions[kind]
            name = camel(kind)
            keys = dict(effect["properties"])
            marker = {"properties": {"type": keys.pop("type")}, "required": ["type"]}
            self.table(f"{name}Keys", effect["description"], {"properties": keys})
            self.table(name, f"An entry of `effects`. {effect['description']}", marker, f"{name}Keys")
            one = f"bool | Number | str | {name}Keys | None"
            by_name += [
                f"{kind.replace('-', '_')}: {one} | Sequence[{one}]",
                docstring(effect["description"]),
            ]
        about = "Each is True, the text that its flag takes, a dict of its keys, or a list of those."
        self.blocks["EffectsByName"] = class_block(
            "class EffectsByName(TypedDict, total=False)", about, by_name
        )

    def add_options(self, layer: str) -> None:
        keys = self.definitions[layer]["properties"] | self.schema["properties"]
        own = {key: value for key, value in keys.items() if key not in (layer, "layers")}
        about = f"The keyword arguments of `{layer}`: the scene's keys, the layer's, and effects by name."
        self.table(f"{camel(layer)}Options", about, {"properties": own}, "EffectsByName")

    def source(self) -> str:
        self.add_effects()
        for layer in LAYERS:
            self.table(type_name(layer), f"The keys of one {layer} layer.", self.definitions[layer])
        for option in self.definitions["filter"]["anyOf"]:
            if "$ref" in option:
                name = option["$ref"].split("/")[-1]
                self.table(type_name(name), self.definitions[name]["description"], self.definitions[name])
        self.table("Scene", "A whole scene.", self.schema)
        self.add_options("text")
        self.add_options("image")
        aliases = {
            camel(name): union(self.forms(name, self.definitions[name]))
            for name in ("paint", "effect", "filter", "filters", "layer")
        }
        aliases["Paint"] += " | Picture"
        aliases["WarningKind"] = literal(_native.warning_kinds())
        tail = "\n".join(f"{name}: TypeAlias = {meaning}" for name, meaning in aliases.items())
        return "\n\n\n".join([HEAD.rstrip(), *self.blocks.values(), tail]) + "\n"


if __name__ == "__main__":
    fresh = Module(json.loads(_native.schema())).source()
    if sys.argv[1:] != ["--check"]:
        TARGET.write_text(fresh, "utf-8")
    elif TARGET.read_text("utf-8") != fresh:
        sys.exit("python/glyphshade/keys.py is stale. Install it, and run python/scripts/generate_keys.py.")
