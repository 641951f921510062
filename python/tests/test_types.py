"""What an editor and a type checker know of the keys."""

import subprocess
import sys
from pathlib import Path

import glyphshade
import pytest

PACKAGE = Path(__file__).parents[1]

RIGHT = """
from pathlib import Path
import numpy as np
from PIL import Image
import glyphshade
from glyphshade import keys

title = glyphshade.text("Hi", size=np.float32(90), canvas=(300, 200), font=Path("a.ttf"), align="left")
glyphshade.text("Hi", drop_shadow={"blur": "0.1em", "offset": (2, 2)})
glyphshade.text("Hi", stroke=["2 red", {"width": 4}], bevel=True)
glyphshade.text("Hi", spans={"a": {"fill": "red", "stroke": 2}})
glyphshade.text("Hi", warp={"style": "arc"}, style="neon", italic=None)
glyphshade.text("Hi", background={"image": title, "darken": 0.3})
glyphshade.text("Hi", fill=Image.new("RGB", (1, 1)), at=np.zeros(2))
glyphshade.image(np.zeros((2, 2)), fit="cover", effects=[{"type": "stroke", "width": 2}, "bevel"])
scene: keys.Scene = {"canvas": "og", "layers": [{"text": "a"}, {"layers": [{"shape": "rect"}]}]}
glyphshade.Renderer(allow=["low-contrast"]).render(scene).save("a.jpg", quality=np.int64(80))
"""

WRONG = [
    'glyphshade.text("Hi", siez=3)',
    'glyphshade.text("Hi", align="lfet")',
    'glyphshade.text("Hi", drop_shadow={"blurr": 3})',
    'glyphshade.text("Hi", effects=[{"type": "strok"}])',
    'glyphshade.image("a.png", font="Anton")',
    'glyphshade.Renderer(allow=["contrast"])',
    'scene = {"layers": [{"text": "a", "opacty": 1}]}',
]


def test_mypy_takes_right_keys_and_rejects_each_wrong_one(tmp_path):
    (program := tmp_path / "program.py").write_text(RIGHT + "\n".join(WRONG))
    command = [sys.executable, "-m", "mypy", "--strict", "--allow-untyped-calls", program.name]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    faulted = {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line}
    first = RIGHT.count("\n") + 1
    assert faulted == set(range(first, first + len(WRONG))), report
    assert 'Unexpected keyword argument "siez"' in report


def test_the_typed_keys_are_those_of_the_engine():
    subprocess.run([sys.executable, PACKAGE / "scripts/generate_keys.py", "--check"], check=True)
    assert {"drop_shadow", "canvas", "size", "box"} <= glyphshade.keys.TextOptions.__annotations__.keys()
    assert '"""Adds space between letters. Default: 0."""' in Path(glyphshade.keys.__file__).read_text(
        "utf-8"
    )


def test_an_unknown_key_suggests_effects_too():
    with pytest.raises(glyphshade.Error, match='did you mean "drop_shadow"'):
        glyphshade.text("Hi", drop_shadw=True)
