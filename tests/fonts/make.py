"""Cuts the small test fonts out of the Noto fonts. It needs fonttools and brotli.

usage: make.py NODE_MODULES

Debian's fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji supply most. NODE_MODULES holds the npm
package @expo-google-fonts/noto-color-emoji, which has the COLR version 1 build.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike

HERE = Path(__file__).parent
SYSTEM = Path("/usr/share/fonts")
HAN = (
    "你好学会设计十分钟做出漂亮封面入门爆款引号骨直为什么的代码总是很慢附个立竿见影技巧"
    "今天我们来聊一如何在短时间内写让人过目不忘标题和，。：？（）《》“”…日本語のタイトルを作る "
)
EMOJI = "🔥👨👩👧👦🇨🇳1👍🏽❤\u200d\ufe0f\u20e3"


def cut(path: Path, text: str, number: int = -1, drop: tuple[str, ...] = ()) -> TTFont:
    options = subset.Options(layout_features=["*"], name_IDs=["*"], name_languages=["*"], hinting=False)
    options.drop_tables += drop
    options.notdef_outline = True
    font = TTFont(path, fontNumber=number)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text)
    subsetter.subset(font)
    return font


def rename(font: TTFont, family: str) -> TTFont:
    for record in font["name"].names:
        if record.nameID in (1, 4, 6, 16):
            record.string = family.replace(" ", "") if record.nameID == 6 else family
    return font


def scripts() -> None:
    for script, text in [
        ("Arabic", "مرحبا بالعالم سلام"),
        ("Hebrew", "שלום עולם"),
        ("Devanagari", "नमस्ते हिन्दी क्षि"),
        ("Thai", "สวัสดีชาวโลก"),
    ]:
        cut(SYSTEM / f"truetype/noto/NotoSans{script}-Regular.ttf", text).save(HERE / f"{script}.ttf")
    for flavor in ("woff", "woff2"):
        font = TTFont(HERE / "Hebrew.ttf")
        font.flavor = flavor
        font.save(HERE / f"web/Hebrew.{flavor}")


def han() -> None:
    """Japanese, Simplified and Traditional regular, and Simplified bold, in one collection."""
    collection = TTCollection()
    for weight, number in [("Regular", 0), ("Regular", 2), ("Regular", 3), ("Bold", 2)]:
        font = cut(SYSTEM / f"opentype/noto/NotoSansCJK-{weight}.ttc", HAN, number)
        if number == 2:
            font["name"].setName("测试黑体", 1, 3, 1, 0x804)
        collection.fonts.append(font)
    collection.save(HERE / "Han.ttc")


def emoji(node_modules: Path) -> None:
    bitmaps = cut(SYSTEM / "truetype/noto/NotoColorEmoji.ttf", EMOJI)
    bitmaps.save(HERE / "Emoji.ttf")
    layered = node_modules / "@expo-google-fonts/noto-color-emoji/400Regular/NotoColorEmoji_400Regular.ttf"
    rename(cut(layered, "🔥", drop=("SVG",)), "Test COLRv1").save(HERE / "color/COLRv1.ttf")

    # No Noto build is COLR version 0 or sbix, so two Hebrew letters stand in as the fire.
    def host(family: str) -> tuple[TTFont, list[str]]:
        font = rename(TTFont(HERE / "Hebrew.ttf"), family)
        letters = [font.getBestCmap()[ord(letter)] for letter in "םש"]
        table = font["cmap"].tables[0].newSubtable(12)
        table.platformID, table.platEncID, table.language = 3, 10, 0
        table.cmap = {ord("🔥"): letters[0]}
        font["cmap"].tables = [table]
        return font, letters

    font, letters = host("Test COLRv0")
    font["CPAL"] = buildCPAL([[(1, 0, 0, 1), (1, 0.6, 0, 1)]])
    font["COLR"] = buildCOLR({letters[0]: [(letters[0], 0), (letters[1], 1)]}, version=0)
    font.save(HERE / "color/COLRv0.ttf")

    font, letters = host("Test sbix")
    png = bitmaps["CBDT"].strikeData[0][bitmaps.getBestCmap()[ord("🔥")]].imageData
    strike = Strike(ppem=128, resolution=72)
    strike.glyphs[letters[0]] = Glyph(glyphName=letters[0], graphicType="png ", imageData=png)
    font["sbix"] = newTable("sbix")
    font["sbix"].strikes = {128: strike}
    font.save(HERE / "color/sbix.ttf")


if __name__ == "__main__":
    for folder in ("web", "color"):
        (HERE / folder).mkdir(exist_ok=True)
    scripts()
    han()
    emoji(Path(sys.argv[1]))
