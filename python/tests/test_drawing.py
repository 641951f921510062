import io
import multiprocessing
import os
import pickle
import re
import threading
from pathlib import Path

import glyphshade
import numpy as np
import pytest
from PIL import Image, ImageCms

ROOT = Path(__file__).parents[2]


def test_the_one_liner_is_the_scene():
    quick = glyphshade.text(
        "Hi", size=90, canvas=(300, 200), background="navy", stroke="4 white", drop_shadow=True
    )
    effects = [{"type": "stroke", "width": 4, "color": "white"}, {"type": "drop-shadow"}]
    scene = {
        "canvas": [300, 200],
        "background": "navy",
        "layers": [{"text": "Hi", "size": 90, "effects": effects}],
    }
    assert np.array_equal(quick, glyphshade.render(scene))
    assert (np.asarray(quick) == 255).all(axis=2).sum() > 1000


def test_every_way_out_gives_the_same_pixels(tmp_path):
    result = glyphshade.text("Hi", style="neon", size=150)
    result.save(tmp_path / "hi.png")
    pixels = np.asarray(result)
    assert pixels.shape == (result.height, result.width, 4) and pixels[..., 3].max() == 255
    for file in tmp_path / "hi.png", io.BytesIO(result.to_bytes()), io.BytesIO(result._repr_png_()):
        assert np.array_equal(Image.open(file), pixels)
    assert np.array_equal(result.to_pil(), pixels)
    assert len(result.to_bytes("jpg", max_bytes=6000)) <= 6000


def test_a_file_takes_values_and_a_text_keeps_its_braces(tmp_path):
    (tmp_path / "card.toml").write_text("layers = [{ text = '{{title}}', size = '{{size}}' }]")
    layer = glyphshade.measure(tmp_path / "card.toml", {"title": "a {{b}}", "size": 40})["layers"][0]
    assert (layer["lines"][0]["text"], layer["size"]) == ("a {{b}}", 40)
    assert glyphshade.text("{{x}} {{{{").measurement["layers"][0]["lines"][0]["text"] == "{{x}} {{{{"


def test_braces_in_a_path_are_never_a_placeholder(tmp_path):
    Image.new("RGB", (4, 4), "teal").save(path := tmp_path / "{{a}} {{{{.png")
    for scene, values in ({"background": path}, None), ({"background": {"image": "{{p}}"}}, {"p": path}):
        assert (np.asarray(glyphshade.render(scene | {"canvas": (4, 4)}, values)) == [0, 128, 128, 255]).all()


def test_pictures_in_memory_serve_as_backgrounds_and_layers(tmp_path):
    rgb = np.random.default_rng(1).integers(0, 256, (20, 30, 3), np.uint8)
    Image.fromarray(rgb).save(path := tmp_path / "noise.png")
    for picture in rgb, np.asfortranarray(rgb), rgb / 255, Image.fromarray(rgb), path, path.read_bytes():
        assert np.array_equal(
            np.asarray(glyphshade.render({"canvas": (30, 20), "background": picture}))[..., :3], rgb
        )
        assert np.array_equal(np.asarray(glyphshade.image(picture, padding=0))[..., :3], rgb)
    with pytest.raises(glyphshade.Error, match="floats from 0 to 1"):
        glyphshade.image(rgb * 1.0)


def test_a_pillow_photo_is_turned_upright_as_its_file_is(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.linear_gradient("L").resize((40, 20)).convert("RGB").save(
        path := tmp_path / "turned.png", exif=exif
    )
    from_memory = glyphshade.image(Image.open(path), padding=0)
    assert from_memory.height == 40 and np.array_equal(from_memory, glyphshade.image(path, padding=0))
    with pytest.warns(glyphshade.RenderWarning, match="exif_transpose"):
        turned_already = glyphshade.image(Image.open(path).rotate(-90, expand=True), padding=0)
    assert np.array_equal(turned_already, from_memory)


@pytest.mark.parametrize("mode", ["L", "LA", "P"])
def test_a_grey_or_paletted_image_is_converted_by_its_profile(mode):
    # Pillow can make only sRGB's profile. Its one curve becomes linear as a plain power of 1.
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    curve = srgb.index(b"para") + 8
    linear = srgb[:curve] + bytes([0, 0, 0, 0, 0, 1, 0, 0]) + srgb[curve + 8 :]
    image = Image.new("RGBA", (2, 2), (128, 128, 128, 200)).convert(mode)
    image.info["icc_profile"] = linear if mode == "P" else grey_profile(linear)
    # Half of white's light is level 188.
    want = [188, 188, 188, 255 if mode == "L" else 200]
    assert np.allclose(np.asarray(glyphshade.image(image, padding=0))[0, 0], want, atol=2)


def grey_profile(rgb_profile):
    """Makes a grey profile that has the red curve of an RGB one."""
    return rgb_profile.replace(b"RGB ", b"GRAY", 1).replace(b"rTRC", b"kTRC", 1)


def test_a_profile_left_from_another_mode_is_not_applied_and_a_damaged_one_is_an_error():
    image = Image.new("RGB", (2, 2), (200, 30, 60))
    image.info["icc_profile"] = ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes()
    assert np.asarray(glyphshade.image(image, padding=0))[0, 0].tolist() == [200, 30, 60, 255]
    image.info["icc_profile"] = b"cut short"
    with pytest.raises(glyphshade.Error, match="colour profile"):
        glyphshade.image(image)


def test_keywords_take_the_text_of_their_flags(tmp_path):
    Image.new("RGB", (4, 4), "teal").save(path := tmp_path / "a {{b}}.png")
    typed = glyphshade.text("Hi", background=f"{path} darken=0.5", highlight="navy radius=3")
    tables = {"background": {"image": path, "darken": 0.5}, "highlight": {"color": "navy", "radius": 3}}
    assert np.array_equal(typed, glyphshade.text("Hi", **tables))
    with pytest.warns(glyphshade.RenderWarning, match="replace the style's own"):
        glyphshade.text("Hi", style="neon", stroke=True)


def test_extra_effects_add_to_a_style():
    stroke = {"type": "stroke", "width": 4, "color": "red"}
    table = glyphshade.text("Hi", style="gold", extra_effects=[stroke])
    assert np.array_equal(table, glyphshade.text("Hi", style="gold", extra_effects="stroke 4 red"))
    assert not np.array_equal(table, glyphshade.text("Hi", style="gold"))


def test_text_runs_in_columns():
    font = ROOT / "tests/fonts/vertical/Chinese.otf"
    result = glyphshade.text(
        "「第100天」", font=str(font), size=50, writing="vertical", upright_digits=3, punctuation="full"
    )
    assert result.measurement["layers"][0]["lines"][0]["width"] == 250
    assert result.height > result.width


def test_saving_names_a_wrong_number_and_warns_of_white_on_a_jpegs_white(tmp_path):
    white = glyphshade.text("Hi", fill="white")
    assert white.to_bytes(max_bytes=2e6) == white.to_bytes()
    for name, value in ("quality", 300), ("max_bytes", 1.5), ("max_bytes", "2MB"), ("max_bytes", -1):
        with pytest.raises(glyphshade.Error, match=f"{name} must be a whole number"):
            white.to_bytes("jpg", **{name: value})
    with pytest.warns(glyphshade.RenderWarning, match="JPEG makes transparency white"):
        white.save(tmp_path / "white.JPG")


def test_sixteen_bit_grey_is_scaled_and_not_clipped():
    grey = Image.fromarray(np.full((2, 2), 32896, np.uint16))
    assert np.asarray(glyphshade.image(grey, padding=0))[0, 0].tolist() == [128, 128, 128, 255]


def test_errors_carry_the_engines_message_across_processes():
    with pytest.raises(glyphshade.Error, match=r'layers\[0\].sise: unknown key "sise"; did you mean "size"'):
        glyphshade.text("Hi", sise=3)
    with pytest.raises(glyphshade.Error, match="size"):
        glyphshade.text("Hi", size=float("nan"))
    with pytest.raises(glyphshade.Error, match="U\\+10FFFD") as caught:
        glyphshade.text("\U0010fffd", system_fonts=False)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.kind, str(copy)) == ("missing_glyph", str(caught.value))


def test_advice_names_pythons_arguments_and_no_flag():
    for call, advice in (
        (lambda: glyphshade.text("Hi", font="House Sans"), 'font_aliases={"House Sans": "FONT"}'),
        (lambda: glyphshade.render({"layers": [{"text": "{{title}}"}]}), 'values={"title": '),
    ):
        with pytest.raises(glyphshade.Error) as caught:
            call()
        assert advice in str(caught.value) and "--" not in str(caught.value)


def test_warnings_are_kept_and_issued_and_can_be_errors():
    with pytest.warns(glyphshade.RenderWarning, match="contrast"):
        assert len(glyphshade.text("Hi", fill="white", background="snow").warnings) == 1
    with pytest.raises(glyphshade.Error, match="contrast"):
        glyphshade.Renderer(strict=True).text("Hi", fill="white", background="snow")


def test_a_renderer_has_its_own_fonts_limits_and_folder(tmp_path):
    thai = (ROOT / "tests/fonts/Thai.ttf").read_bytes()
    renderer = glyphshade.Renderer(font_data=[thai], limits={"characters": 6}, confine=tmp_path)
    assert renderer.text("โลก", system_fonts=False).measurement["layers"][0]["fonts"] == ["Noto Sans Thai"]
    assert "Noto Sans Thai" in renderer.fonts("โลก") and "Inter" not in renderer.fonts("โลก")
    for kind, keys in (
        ("limit", {"text": "seven up"}),
        ("denied", {"text": "a", "font": ROOT / "tests/fonts/Thai.ttf"}),
    ):
        with pytest.raises(glyphshade.Error) as caught:
            renderer.text(**keys)
        assert caught.value.kind == kind
    with pytest.raises(glyphshade.Error, match="not a folder"):
        glyphshade.Renderer(confine=tmp_path / "missing")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_the_gil_is_released_while_the_engine_works(tmp_path):
    # The engine waits on the pipe, which only another Python thread can fill.
    os.mkfifo(pipe := tmp_path / "scene.toml")
    writer = threading.Timer(0.2, pipe.write_text, ["canvas = [3, 2]"])
    writer.start()
    assert glyphshade.render(pipe).width == 3


def poster_width(_):
    return glyphshade.text("Hi", canvas="1080p", drop_shadow=True).width


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_child_can_draw_after_its_parent_has():
    assert poster_width(0) == 1920
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map_async(poster_width, [0]).get(60) == [1920]


@pytest.mark.parametrize("page", ["README.md", "README.zh-CN.md", "docs/python.md", "docs/tutorial.md"])
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text("utf-8")
    for name, contents in re.findall(r"```\w+ (\S+)\n(.*?)```", text, re.DOTALL):
        Path(name).write_text(contents, "utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    exec("\n".join(examples), {})
    assert examples and list(tmp_path.rglob("*.png"))


def test_a_panic_is_an_ordinary_exception():
    with pytest.raises(glyphshade.Error, match="no such pixel") as raised:
        glyphshade._native.panic("no such pixel")
    assert raised.value.kind == "internal"


def test_parts_and_geometry_take_tables_or_the_text_of_their_flags():
    words = "A <hot>hot</hot> day"
    from_flags = glyphshade.text(
        words, size=60, warp="arch bend=0.2", letters="rotate=-6 6", spans="hot.stroke=3 red"
    )
    from_tables = glyphshade.text(
        words,
        size=60,
        warp={"style": "arch", "bend": 0.2},
        letters={"rotate": [-6, 6]},
        spans={"hot": {"effects": [{"type": "stroke", "width": 3, "color": "red"}]}},
    )
    pixels = np.asarray(from_flags)
    assert np.array_equal(pixels, np.asarray(from_tables))
    assert (pixels == [255, 0, 0, 255]).all(axis=2).sum() > 100


def test_a_warning_shows_its_kind_and_a_kind_can_be_allowed():
    with pytest.warns(glyphshade.RenderWarning, match=r"\[low-contrast\]") as caught:
        glyphshade.text("Hi", fill="white", background="snow")
    assert (caught[0].message.kind, caught[0].filename) == ("low-contrast", __file__)
    lenient = glyphshade.Renderer(strict=True, allow="low-contrast")
    assert lenient.text("Hi", fill="white", background="snow").warnings == []
    with pytest.raises(glyphshade.Error, match="low-contrast"):
        glyphshade.Renderer(allow=["contrast"])


def test_words_and_spans_are_measured():
    layer = glyphshade.text("A <b>big</b> day", size=20, spans={"b": {"fill": "red"}}).measurement["layers"][
        0
    ]
    assert [word["text"] for word in layer["words"]] == ["A", "big", "day"]
    assert (layer["spans"][0]["name"], layer["spans"][0]["box"]) == ("b", layer["words"][1]["box"])


def test_an_svg_is_a_picture(tmp_path):
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0H1V1H0Z" fill="teal"/></svg>'
    )
    (logo := tmp_path / "logo.svg").write_text(svg)
    assert (np.asarray(glyphshade.render({"canvas": (9, 9), "background": logo})) == [0, 128, 128, 255]).all()


@pytest.mark.filterwarnings("ignore::glyphshade.RenderWarning")
def test_photoshops_templates_and_styles():
    design, pack = ROOT / "tests/v1/photoshop/design.psd", ROOT / "tests/v1/photoshop/pack.asl"
    assert ("Title", "text") in [(layer["name"], layer["kind"]) for layer in glyphshade.layers(design)]
    retyped = glyphshade.render(design, {"Title": "New words", "Photo": np.zeros((4, 4, 3))})
    (title,) = (layer for layer in retyped.measurement["layers"] if layer.get("name") == "Title")
    assert [word["text"] for word in title["words"]] == ["New", "words"]
    assert not np.array_equal(retyped, glyphshade.render(design))
    with pytest.raises(glyphshade.Error, match="limit"):
        glyphshade.Renderer(limits={"file_bytes": 100}).render(design)
    assert "Neon" in glyphshade.style_names(pack) and "gold" in glyphshade.styles()
    in_memory = glyphshade.Renderer(no_files=True, style_data={"mine": pack.read_bytes()})
    styled = glyphshade.text("Hi", size=40, style=f"{pack}#Neon")
    assert np.array_equal(styled, in_memory.text("Hi", size=40, style="mine#Neon"))
    assert not np.array_equal(styled, glyphshade.text("Hi", size=40))
