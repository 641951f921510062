"""The schema and the reader must give the same answer."""

import json
import re
from pathlib import Path

import glyphshade
import jsonschema
import pytest
import tomllib

ROOT = Path(__file__).parents[2]
PICTURE = str(ROOT / "examples/pictures/gem.png")
SCHEMA = json.loads(glyphshade._native.schema())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
# It reads every scene, and saves the time of drawing the larger ones.
READER = glyphshade.Renderer(limits={"work": 1_000_000})

PROBES = [
    *(0, 1, 2, 0.5, 12, 400, 1500, -0.5, -20, True, False),
    *("0", "1", "0.5", "0,5", "-0.5", "−0.5", "50%", "2px", "2 PT", "2rem", "0.5em", "-2px", "2xp", "9deg"),
    *("", "none", "normal", "auto", "yes", "No", "maybe", "fit", "Fit_Lines", "edge", "center", "CENTRE"),
    *("left", "lefty", "top-left", "bold", "Semi Bold", "blod", "youtube", "youtub", "64x32", "64x"),
    *("multiply", "Colour_Dodge", "multipy", "neon", "noen", "arc", "arc bend=0.2", "ring", "rect", "circle"),
    *("red", "Gold;", "gren", "#f00", "#ff00f", "ff0000", "linear-gradient(red, blue)", PICTURE),
    *(
        "zh-CN",
        "chinese",
        "-liga",
        "M0 0L9 2L4 8Z",
        "M0 0 hello",
        "stroke 2 red",
        "strok 2",
        "1 1",
        "1, 1, 8, 8",
    ),
    *([], [1], [1, 1], [-1, 1], ["1px", "x"], ["50%", "50%"], [1, 1, 1], [0, 0, 1, 1], [0, 0, -1, 1], [True]),
    *(["red", "blue"], ["ss01"], ["bevel"], [[0, 0], [1, 1]], [[0, 0], [9, 0], [9, 9], [0, 9]]),
    *([{"type": "stroke"}], [{"type": "stroke", "widht": 1}], [{"width": 1}], [{"text": "a"}], [{}]),
    *({}, {"image": PICTURE}, {"image": 3}, {"blur": 1}, {"style": "flag"}, {"wdth": 80}, {"a": {"size": 2}}),
    {"image": PICTURE, "box": [0, 0, 4, 4], "digest": "0"},
]

# Keys that need another beside them.
COMPANIONS = {
    "anchor": {"at": [8, 8]},
    "perspective": {"tilt": 10},
    "path_offset": {"path": "M0 9H20"},
    "mask_box": {"mask": "red"},
    "shrink": {"size": 9},
    "shrink_box": {"size": 9, "shrink": True},
    **{key: {"mesh": [[x, y] for y in range(4) for x in range(7)]} for key in ("mesh_cuts_x", "mesh_cuts_y")},
    "room": {"at": [8, 8], "size": 9, "shrink": True},
    "plate": {"background": "red"},
    "channels": {"isolate": False},
    **{key: {"stack": "horizontal"} for key in ("gap", "align", "valign")},
    **{key: {"shape": "star"} for key in ("points", "inner")},
}

# Besides files and fonts, a schema cannot know these.
BEYOND_A_SCHEMA = re.compile(
    "|".join(
        [
            # What a line of key=value pairs or of stops holds, and the range of a number in text.
            r'unknown key "bend"|\.bend|variations\.|\.gradient|\.opacities|letters\.\w+\[\d\]|dash\[1\]',
            r'expected a (number|weight|multiple) .*found "[-−\d]',
            # What depends on the layer's size, or on other keys' values.
            "em cannot be used here|max_size must be|needs a fixed|past the camera|only a rect|no area",
            'needs a "background" that is a picture|needs a picture below it|outside the picture',
            "this mesh needs|rising shares",
            # A pattern's size is one or two lengths in any unit, none of which may be zero.
            r"fill\.size: this must be above 0",
            # What a file holds.
            "style: this is not UTF-8",
        ]
    )
)


def reader_error(scene):
    try:
        READER.measure(scene)
    except glyphshade.Error as error:
        return None if error.kind == "limit" else error
    return None


def disagreement(scene):
    error = reader_error(scene)
    if VALIDATOR.is_valid(scene) == (error is None):
        return None
    if error and (error.kind != "invalid" or BEYOND_A_SCHEMA.search(str(error))):
        return None
    return error or "only the schema refuses it"


def scene_of(layer):
    return {"canvas": [16, 16], "system_fonts": False, "layers": [{"shape": "rect"}, layer]}


def tables():
    """Each table's schema, and a function from some of its keys to a scene."""
    yield SCHEMA, lambda keys: {"canvas": [16, 16], "system_fonts": False, **keys}
    for name, least in ("text", "a"), ("image", PICTURE), ("shape", "rect"), ("group", []):
        layer = {SCHEMA["$defs"][name]["required"][0]: least}
        yield from within(SCHEMA["$defs"][name], lambda keys, layer=layer: scene_of(layer | keys))
    for option in SCHEMA["$defs"]["effect"]["anyOf"]:
        name = option["$ref"].split("/")[-1]
        yield (
            SCHEMA["$defs"][name],
            lambda keys, name=name: scene_of({"text": "a", "effects": [{"type": name} | keys]}),
        )
    for table, least in zip(
        SCHEMA["$defs"]["paint"]["anyOf"][1:],
        [{"image": PICTURE}, {"gradient": "red, blue"}, {"pattern": "clouds"}],
        strict=True,
    ):
        yield table, lambda keys, least=least: scene_of({"text": "a", "fill": least | keys})


def within(table, place):
    yield table, place
    for key, schema in table.get("properties", {}).items():
        for form in schema.get("anyOf", []):
            least = {"style": "arc"} if key == "warp" else {}
            if key == "spans" and "additionalProperties" in form:
                yield form["additionalProperties"], lambda keys: place({"spans": {"a": keys}})
            elif "properties" in form:
                yield form, lambda keys, key=key, least=least: place({key: least | keys})


def keys():
    """Each key once, unless another table gives it other rules."""
    found = {}
    for table, place in tables():
        for key, schema in table["properties"].items():
            found.setdefault((key, json.dumps(schema | {"description": ""})), (key, schema, place))
    return [pytest.param(*case, id=case[0]) for case in found.values() if case[0] not in ("type", "$schema")]


@pytest.mark.parametrize(("key", "schema", "place"), keys())
def test_each_key_takes_the_same_values(key, schema, place):
    forms = [schema, *schema.get("anyOf", [])]
    own = [value for form in forms for value in [*form.get("enum", []), *form.get("examples", [])]]
    # A companion that this table does not have is left out.
    companion = COMPANIONS.get(key, {})
    companion = companion if VALIDATOR.is_valid(place(companion)) else {}
    scenes = {repr(probe): place(companion | {key: probe}) for probe in [*PROBES, *own]}
    assert any(reader_error(scene) is None for scene in scenes.values()), "no probe suits this key"
    faults = [f"{probe}: {fault}" for probe, scene in scenes.items() if (fault := disagreement(scene))]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("layer", "is_valid"),
    [
        ({"text": "a", "box": [0, 0, 9, 9], "at": [1, 1]}, False),
        ({"text": "a", "anchor": "top"}, False),
        ({"text": "a", "anchor": "center"}, True),
        ({"text": "a", "shape": "rect"}, False),
        ({"text": "a", "perspective": 90}, False),
        ({"text": "a", "path_offset": 3}, False),
        ({"layers": [], "gap": 3}, False),
        ({"text": "a", "effects": [{"type": "satin", "offset": [1, 1], "angle": 3}]}, False),
        ({"text": "a", "effects": [{"type": "satin", "distance": 1, "angle": 3}]}, True),
        ({"text": "a", "stroke": "2 red", "drop_shadow": [True, {"blur": 2}], "outer-glow": False}, True),
        ({"text": "a", "drop_shadow": {"blur": -2}}, False),
        ({"text": "a", "drop_shadow": [{"blurr": 2}]}, False),
        ({"text": "a", "drop_shadw": True}, False),
        ({"text": "a", "spans": {"a": {"stroke": 2}}}, True),
    ],
)
def test_keys_go_together_by_the_same_rules(layer, is_valid):
    assert (reader_error(scene_of(layer)) is None, VALIDATOR.is_valid(scene_of(layer))) == (
        is_valid,
        is_valid,
    )


def test_the_schema_is_sound_and_takes_every_scene_here():
    VALIDATOR.check_schema(SCHEMA)
    scenes = [*ROOT.glob("examples/**/*.toml"), *ROOT.glob("tests/v1/scenes/*.toml")]
    # That one is a style.
    scenes.remove(ROOT / "examples/cards/tag.toml")
    for path in scenes:
        errors = list(VALIDATOR.iter_errors(tomllib.loads(path.read_text())))
        assert not errors, f"{path.name}: {jsonschema.exceptions.best_match(errors).json_path}"
    assert scenes
