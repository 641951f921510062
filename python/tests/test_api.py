"""Holds the public API to its listing, which checks that a change was meant.

`GLYPHSHADE_ACCEPT=1` writes the listing anew. A line may go only if the manual never showed it, or
CHANGELOG.md gives the upgrade step.
"""

import inspect
import os
from pathlib import Path

import glyphshade

LISTING = Path(__file__).parents[2] / "tests/v1/python-api.txt"


def lines_of_function(name, function):
    """A line for each parameter, so that a new one changes no other line."""
    yield f"{name}()"
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(parameters, 1):
        where = place if each.kind == each.POSITIONAL_OR_KEYWORD else "keyword"
        yield f"{name}() {where}: {each.replace(annotation=each.empty)}"


def lines_of(name, thing):
    if inspect.ismodule(thing):
        own = [
            key for key, value in vars(thing).items() if getattr(value, "__module__", "") == thing.__name__
        ]
        yield from (f"{name}.{key}" for key in {*own, *thing.__annotations__})
    elif inspect.isclass(thing):
        yield f"{name}({', '.join(base.__name__ for base in thing.__bases__)})"
        yield from (f"{name}.{key}" for key in inspect.get_annotations(thing))
        for key, member in vars(thing).items():
            if key in ("__init__", "__array_interface__") or not key.startswith("_"):
                yield from lines_of(f"{name}.{key}", member)
    elif callable(thing):
        yield from lines_of_function(name, thing)
    else:
        yield name


def test_the_api_is_that_of_its_listing():
    lines = sorted(
        {line for name in glyphshade.__all__ for line in lines_of(name, getattr(glyphshade, name))}
    )
    if os.environ.get("GLYPHSHADE_ACCEPT"):
        LISTING.write_text("\n".join(lines) + "\n")
    assert lines == LISTING.read_text().splitlines()
