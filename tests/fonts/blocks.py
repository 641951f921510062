"""Makes fonts whose letters are plain blocks, so that a block's width tells which face drew it.

It needs fonttools. Widths are in thousandths of an em, and a width of 0 is an empty glyph.
"""

import struct
import zlib
from pathlib import Path

from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.designspaceLib import AxisMappingDescriptor, DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.basePen import AbstractPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, newTable
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from fontTools.varLib import build as build_variable

HERE = Path(__file__).parent / "blocks"


def name(letter: str) -> str:
    return f"u{ord(letter):04X}"


def draw(pen: AbstractPen, width: int) -> None:
    if width:
        pen.moveTo((0, 0))
        for corner in (0, 700), (width, 700), (width, 0):
            pen.lineTo(corner)
        pen.closePath()


def build(
    family: str,
    widths: dict[str, int],
    style: str = "Regular",
    typographic: tuple[str, str] | None = None,
    weight: int = 400,
    width: int = 5,
) -> FontBuilder:
    pens = {".notdef": TTGlyphPen(None)} | {name(letter): TTGlyphPen(None) for letter in widths}
    for letter, block in widths.items():
        draw(pens[name(letter)], block)
    font = FontBuilder(1000)
    font.updateHead(created=0, modified=0)
    font.font.recalcTimestamp = False
    font.setupGlyphOrder(list(pens))
    font.setupCharacterMap({ord(letter): name(letter) for letter in widths})
    font.setupGlyf({glyph: pen.glyph() for glyph, pen in pens.items()})
    font.setupHorizontalMetrics(dict.fromkeys(pens, (1000, 0)))
    font.setupHorizontalHeader(ascent=900, descent=-200)
    names = {"familyName": family, "styleName": style, "psName": f"{family}-{style}".replace(" ", "")}
    if typographic:
        names |= {"typographicFamily": typographic[0], "typographicSubfamily": typographic[1]}
    font.setupNameTable(names, mac=False)
    font.setupOS2(usWeightClass=weight, usWidthClass=width)
    font.setupPost(keepGlyphNames=False)
    return font


def collect(file: str, fonts: list[FontBuilder]) -> None:
    collection = TTCollection()
    collection.fonts = [font.font for font in fonts]
    collection.save(HERE / file)


def families() -> None:
    """Families that are named and spread over faces in all the ways that real ones are."""
    fonts = [
        build("Two", {"H": 400}),
        build("Two", {"H": 900}, "Black", weight=900),
        build("Demo Expanded", {"H": 950}, typographic=("Demo", "Expanded"), width=7),
        build("Demo Condensed", {"H": 300}, typographic=("Demo", "Condensed"), width=3),
        build("Demo Condensed", {"H": 350}, "Bold", ("Demo", "Condensed Bold"), weight=700, width=3),
        build("Demo Poster", {"H": 800}, "Fett", ("Demo", "Poster Fett"), weight=800, width=3),
        build("Flat", {"H": 700}, "Bold"),
        build("Flat Light", {"H": 300}),
        build("Flat", {"H": 100}, "Outline"),
        build("Flat", {"H": 400}),
        build("Flat Black", {"H": 900}),
        build("Lone Black", {"H": 900}),
    ]
    # As Google Fonts cuts a variable font whose default is Thin: by weight, and again by character.
    for style, weight, block in (
        (" Thin", 250, 100),
        (" ExtraLight", 250, 200),
        ("", 400, 400),
        (" Bold", 700, 700),
    ):
        fonts += [build(f"Cut Thin{style}", {letter: block}, weight=weight) for letter in "żH"]
    for style, weight in (" SemiBold", 600), ("", 400):
        fonts += [build(f"Web{style}", {"H": weight + 10}, "Italic", weight=weight)]
        fonts += [build(f"Web{style}", {letter: weight}, weight=weight) for letter in "żH"]
    collect("families.ttc", fonts)


def in_color(font: FontBuilder) -> FontBuilder:
    glyphs = font.font.getGlyphOrder()[1:]
    font.font["CPAL"] = buildCPAL([[(1, 0, 0, 1)]])
    font.font["COLR"] = buildCOLR({glyph: [(glyph, 0)] for glyph in glyphs}, version=0)
    return font


def with_table(font: FontBuilder, tag: str, data: bytes) -> FontBuilder:
    font.font[tag] = DefaultTable(tag)
    font.font[tag].data = data
    return font


def with_cmap(font: FontBuilder, kind: int, encoding: int, codes: dict[int, str]) -> FontBuilder:
    table = CmapSubtable.newSubtable(kind)
    table.platformID, table.platEncID, table.language, table.cmap = 3, encoding, 0, codes
    font.font["cmap"].tables = [table]
    return font


def without_outlines(font: FontBuilder) -> FontBuilder:
    del font.font["glyf"], font.font["loca"]
    return font


def coverage() -> None:
    """Fonts that claim what they do not draw, and fonts that have only a part of a text."""
    icons = build("Icons", {"g": 0, "o": 0, "\ue000": 600})
    icons.addOpenTypeFeatures(f"feature liga {{ sub {name('g')} {name('o')} by uE000; }} liga;")
    everything = dict.fromkeys(range(0x20, 0xD800), name("A"))
    fonts = {
        "gappy": build("Gappy", {"H": 500, "é": 0, " ": 0, "\u3164": 900}),
        "icons": icons,
        "placeholders": with_cmap(build("Placeholders", {"A": 900}), 13, 10, everything),
        "pepper": in_color(build("Pepper", {"🌶": 800, "1": 800, "\u20e3": 800})),
        "numerals": in_color(build("Numerals", {"1": 800})),
        "old-emoji": in_color(build("Old Emoji", {"👨": 800, "👩": 800, "👧": 800, "👦": 800})),
        "plain-emoji": build("Plain Emoji", {"🔥": 300, "1": 300}),
        "some-han": build("Some Han", dict.fromkeys("你学会", 80)),
        "thin-han": build("Thin Han", dict.fromkeys("你好", 70)),
        "heavy-han": build("Heavy Han", dict.fromkeys("你好", 200)),
        "heavy": build("Display", {"H": 250, "π": 250}),
        "book": build("Plain", {"H": 90}),
        "nastaliq": build("Test Nastaliq", dict.fromkeys("سلام", 90)),
    }
    for file, font in fonts.items():
        font.save(HERE / f"{file}.ttf")


def png(row: bytes) -> bytes:
    """A square with this row of RGBA pixels all the way down."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    side = len(row) // 4
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress((b"\0" + row) * side))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def references() -> FontBuilder:
    """A is red on the left and blue on the right, B is the same picture, and C its mirror image."""
    font, strike = build("References", dict.fromkeys("ABC", 0)), Strike(ppem=16, resolution=72)
    picture = png(b"\xff\0\0\xff" * 8 + b"\0\0\xff\xff" * 8)
    strike.glyphs[name("A")] = Glyph(glyphName=name("A"), graphicType="png ", imageData=picture)
    for letter, kind in ("B", "dupe"), ("C", "flip"):
        strike.glyphs[name(letter)] = Glyph(name(letter), referenceGlyphName=name("A"), graphicType=kind)
    font.font["sbix"] = newTable("sbix")
    font.font["sbix"].strikes = {16: strike}
    return font


def static_cff2() -> FontBuilder:
    font, pens = (
        without_outlines(build("Static", {"H": 0})),
        [T2CharStringPen(None, None, CFF2=True) for _ in "01"],
    )
    draw(pens[1], 500)
    font.isTTF = False
    font.setupCFF2({".notdef": pens[0].getCharString(), name("H"): pens[1].getCharString()})
    font.setupMaxp()
    return font


def variable(file: str, mappings: list[AxisMappingDescriptor]) -> None:
    """The block is as wide as the weight, which starts from thin."""
    space = DesignSpaceDocument()
    space.addAxisDescriptor(tag="wght", name="Weight", minimum=100, default=100, maximum=900)
    space.axisMappings = mappings
    for weight in 100, 900:
        space.addSourceDescriptor(font=build("Variable", {"H": weight}).font, location={"Weight": weight})
    font = build_variable(space)[0]
    font.recalcTimestamp = False
    font.save(HERE / file)


def formats() -> None:
    """Kinds of font that are rare, old or new."""
    document = (
        b'<svg xmlns="http://www.w3.org/2000/svg"><path id="glyph1" fill="red" d="M0 0h500v-700H0z"/></svg>'
    )
    svg = struct.pack(">HIIHHHII", 0, 10, 0, 1, 1, 1, 14, len(document)) + document
    version = struct.pack(">HH", 2, 0)
    fonts = {
        "references.ttf": references(),
        "cff2.otf": static_cff2(),
        "svg-only.ttf": with_table(build("Drawn", {"H": 0, "I": 100}), "SVG ", svg),
        "svg-and-outlines.ttf": with_table(build("Drawn", {"H": 500}), "SVG ", svg),
        "strikes.ttf": with_table(without_outlines(build("Strikes", {"H": 500})), "EBDT", version),
        "silf.ttf": with_table(build("Rules", {"H": 500}), "Silf", version),
        "big5.ttf": with_cmap(build("Legacy", {"H": 500}), 4, 4, {0xA741: name("H")}),
    }
    for file, font in fonts.items():
        font.save(HERE / file)
    variable("variable.ttf", [])
    variable(
        "avar2.ttf", [AxisMappingDescriptor(inputLocation={"Weight": 900}, outputLocation={"Weight": 500})]
    )


if __name__ == "__main__":
    HERE.mkdir(exist_ok=True)
    families()
    coverage()
    formats()
