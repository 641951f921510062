from pathlib import Path

import glyphshade

ANTON = Path(__file__).parents[2] / "fonts/Anton-Regular.ttf"


def fonts(rendered):
    return rendered.measurement["layers"][0]["fonts"]


def test_aliases_come_from_the_scene_or_the_renderer():
    assert fonts(glyphshade.text("Hi", font="Brand", font_aliases={"Brand": ANTON})) == ["Anton"]
    assert fonts(glyphshade.Renderer(font_aliases={"Brand": "Kalam"}).text("Hi", font="Brand")) == ["Kalam"]
