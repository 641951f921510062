"""Which files a value may name, and which files saving spares."""

import pickle
from pathlib import Path

import glyphshade
import pytest

CARD = {"canvas": [4, 4], "background": "{{color}}"}
TEAL = (0, 128, 128, 255)


@pytest.fixture
def photo(tmp_path: Path) -> Path:
    """A teal picture of 4 by 4 pixels, outside the working folder."""
    path = tmp_path / "photo.png"
    glyphshade.render(CARD, {"color": "teal"}).save(path)
    return path


def first_pixel(rendered: glyphshade.Rendered) -> object:
    return rendered.to_pil().getpixel((0, 0))


def test_a_string_names_a_file_elsewhere_only_if_its_folder_is_allowed(photo: Path) -> None:
    with pytest.raises(glyphshade.Error, match="allow_files") as caught:
        glyphshade.render(CARD, {"color": str(photo)})
    assert caught.value.kind == "denied"
    allowing = pickle.loads(pickle.dumps(glyphshade.Renderer(allow_files=photo.parent)))
    assert first_pixel(allowing.render(CARD, {"color": str(photo)})) == TEAL
    with pytest.raises(glyphshade.Error, match="not a folder"):
        glyphshade.Renderer(allow_files=[photo])


def test_a_path_or_bytes_may_be_any_file(photo: Path) -> None:
    for value in (photo, photo.read_bytes()):
        assert first_pixel(glyphshade.render(CARD, {"color": value})) == TEAL
    assert glyphshade.batch(CARD, [{"color": photo}], check=True)[0]["status"] == "ok"
    with pytest.warns(glyphshade.RenderWarning, match="may not read"):
        glyphshade.batch(CARD, [{"color": str(photo)}], check=True)


def test_a_scene_and_its_picture_may_be_in_memory(photo: Path) -> None:
    files = {"cards/a.toml": b"canvas = [4, 4]\nbackground = '../teal.png'", "teal.png": photo.read_bytes()}
    assert first_pixel(glyphshade.Renderer(files=files, no_files=True).render("cards/a.toml")) == TEAL


def test_saving_spares_an_input_unless_all_of_it_is_kept(photo: Path) -> None:
    before = photo.read_bytes()
    cropped = glyphshade.render({"canvas": [2, 4], "background": photo})
    for rendered in (cropped, pickle.loads(pickle.dumps(cropped))):
        for path in (photo, photo.parent / "new" / ".." / photo.name):
            with pytest.raises(glyphshade.Error, match="would replace"):
                rendered.save(path)
    assert photo.read_bytes() == before
    whole = glyphshade.render({"canvas": [8, 8], "background": photo})
    pickle.loads(pickle.dumps(whole)).save(photo)
    assert photo.read_bytes() != before
