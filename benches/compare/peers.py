"""Draws one workload of compare.py with a Python peer and prints milliseconds per image.

usage: python peers.py skia|pillow JOB.json
"""

import io
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

job = SimpleNamespace(**json.loads(Path(sys.argv[2]).read_text()))
W, H = job.canvas
STEP = 0.5**0.5
photo = ImageOps.fit(Image.open(job.photo), (W, H)) if job.photo else None


def skia_peer() -> Callable[[str], Any]:
    import skia

    font = skia.Font(skia.Typeface.MakeFromFile(job.font), job.size)
    font.setSubpixel(True)
    surface = skia.Surface(W, H)
    canvas = surface.getCanvas()
    back = photo and skia.Image.frombytes(photo.convert("RGBA").tobytes(), (W, H), skia.kRGBA_8888_ColorType)
    blur = job.blur and skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, job.blur / 2)

    def put(title: str, color: int, shift: float = 0.0, outline: int = 0, **extra: Any) -> None:
        paint = skia.Paint(AntiAlias=True, Color=color, **extra)
        if outline:
            paint.setStyle(skia.Paint.kStrokeAndFill_Style)
            paint.setStrokeWidth(outline * 2)
            paint.setStrokeJoin(skia.Paint.kRound_Join)
        for i, line in enumerate(title.split("\n")):
            x, y = (W - font.measureText(line)) / 2, H / 2 + (i * 1.2 - 0.24) * job.size
            canvas.drawString(line, x + shift, y + shift, font, paint)

    def draw(title: str) -> Any:
        canvas.drawImage(back, 0, 0) if back else canvas.clear(0xFF336699)
        if job.effect == "drop":
            put(title, 0x99000000, job.offset, MaskFilter=blur)
        if job.effect == "long":
            for i in range(1, job.length + 1):
                put(title, 0xFF000000, i * STEP)
        if job.effect == "outlined":
            put(title, 0x99000000, job.offset, 14, MaskFilter=blur)
            put(title, 0xFFFFFFFF, outline=14)
            put(title, 0xFF000000, outline=8)
        if job.effect == "inner":  # the shaded colour, then the lit part blurred on top of it
            canvas.saveLayer(skia.Rect(0, H * 0.25, W, H * 0.75))
            put(title, 0xFF635C34)
            put(title, 0xFFF7E681, job.offset, MaskFilter=blur, BlendMode=skia.BlendMode.kSrcATop)
            canvas.restore()
        else:
            put(title, 0xFFF7E681)
        if job.format == "pam":
            pixels = skia.Pixmap()
            surface.peekPixels(pixels)
            return memoryview(pixels)
        kind, quality = (skia.kPNG, 100) if job.format == "png" else (skia.kJPEG, 90)
        return surface.makeImageSnapshot().encodeToData(kind, quality)

    return draw


def pillow_peer() -> Callable[[str], Any]:
    font = ImageFont.truetype(job.font, job.size)

    def mask(title: str, outline: int = 0) -> tuple[Image.Image, int, int]:
        """The title's coverage, cropped to what the effect can reach, and its place."""
        full = Image.new("L", (W, H))
        for i, line in enumerate(title.split("\n")):
            ImageDraw.Draw(full).text(
                (W / 2, H / 2 + (i - 0.5) * 1.2 * job.size), line, 255, font, "mm", stroke_width=outline
            )
        pad = int(job.blur * 1.5) + job.offset
        left, top, right, bottom = full.getbbox() or (0, 0, 1, 1)
        return full.crop((left - pad, top - pad, right + pad, bottom + pad)), left - pad, top - pad

    def shade(coverage: Image.Image) -> Image.Image:
        return coverage.filter(ImageFilter.GaussianBlur(job.blur / 2)).point(lambda a: a * 0.6)

    def draw(title: str) -> Any:
        image = photo.copy() if photo else Image.new("RGB", (W, H), "#336699")
        text, x, y = mask(title)
        if job.effect == "drop":
            image.paste("black", (x + job.offset, y + job.offset), shade(text))
        if job.effect == "long":
            for i in range(1, round(job.length * STEP) + 1):
                image.paste("black", (x + i, y + i), text)
        if job.effect == "outlined":
            (wide, wx, wy), (thin, tx, ty) = mask(title, 14), mask(title, 8)
            image.paste("black", (wx + job.offset, wy + job.offset), shade(wide))
            image.paste("white", (wx, wy), wide)
            image.paste("black", (tx, ty), thin)
        image.paste("#f7e681", (x, y), text)
        if job.effect == "inner":
            hole = shade(ImageChops.invert(ImageChops.offset(text, job.offset)))
            image.paste("black", (x, y), ImageChops.multiply(hole, text))
        if job.format == "pam":
            return image.tobytes()
        out = io.BytesIO()
        if job.format == "png":
            image.save(out, "png", compress_level=1)
        else:
            image.save(out, "jpeg", quality=90)
        return out.getbuffer()

    return draw


draw = {"skia": skia_peer, "pillow": pillow_peer}[sys.argv[1]]()
draw(job.titles[-1])
start = time.perf_counter()
for done, title in enumerate(job.titles, 1):
    Path("/dev/null" if job.format == "pam" else f"{job.out}/{done - 1}.{job.format}").write_bytes(
        draw(title)
    )
    if done >= 2 and (time.perf_counter() - start) * 1e3 > job.budget_ms:
        break
print((time.perf_counter() - start) * 1e3 / done)
