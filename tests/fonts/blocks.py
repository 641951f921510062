"""Makes fonts whose letters are plain blocks, so that a block's width tells which face drew it.

It needs fonttools. Widths are in thousandths of an em, and a width of 0 is an empty glyph.
"""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.basePen import AbstractPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont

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
    for style, weight, block in (" Thin", 250, 100), (" ExtraLight", 250, 200), ("", 400, 400), (" Bold", 700, 700):
        fonts += [build(f"Cut Thin{style}", {letter: block}, weight=weight) for letter in "żH"]
    for style, weight in (" SemiBold", 600), ("", 400):
        fonts += [build(f"Web{style}", {"H": weight + 10}, "Italic", weight=weight)]
        fonts += [build(f"Web{style}", {letter: weight}, weight=weight) for letter in "żH"]
    collect("families.ttc", fonts)


if __name__ == "__main__":
    HERE.mkdir(exist_ok=True)
    families()
