"""The keys of scenes, layers and effects, for editors and type checkers. None leaves a key out."""

# Written by python/scripts/generate_keys.py. Do not edit.
# ruff: noqa: E501
# fmt: off

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from ._types import Array, Detected, Number, Path, Picture

if sys.version_info >= (3, 11):
    from typing import Required
elif TYPE_CHECKING:
    from typing_extensions import Required


BlendName: TypeAlias = Literal["normal", "dissolve", "darken", "multiply", "color-burn", "linear-burn", "darker-color", "lighten", "screen", "color-dodge", "linear-dodge", "lighter-color", "overlay", "soft-light", "hard-light", "vivid-light", "linear-light", "pin-light", "hard-mix", "difference", "exclusion", "subtract", "divide", "hue", "saturation", "color", "luminosity", "erase"]


class BackdropBlurKeys(TypedDict, total=False):
    """Frosted glass: blurs what is below the layer, which shows as far as its content is see-through."""

    blend: BlendName | None
    """How the effect meets what is below it. Default: normal."""
    blur: Number | str | None
    """Softness: a Gaussian with sigma = blur / 2. Default: 0.2em."""
    color: Paint | None
    """A colour, a gradient or a picture. It tints the glass. Default: transparent."""
    opacity: Number | str | None
    """From 0 to 1. Default: 1."""
    refraction: Number | str | None
    """How far the glass's rounded rim shifts what is below it, as a lens does. The rim is about as wide. Default: 0."""


class BackdropBlur(BackdropBlurKeys, total=False):
    """An entry of `effects`. Frosted glass: blurs what is below the layer, which shows as far as its content is see-through."""

    type: Required[Literal["backdrop-blur"]]


class ReflectionKeys(TypedDict, total=False):
    """The layer mirrored in the ground that it stands on, without its drop, long and floor shadows."""

    blend: BlendName | None
    """How it meets what is below it. By default, as the layer does."""
    blur: Number | str | None
    """Softness: a Gaussian with sigma = blur / 2. Default: 0."""
    color: Paint | None
    """A colour, a gradient or a picture, in place of the layer's own colours."""
    gap: Number | str | None
    """How far below the ground it starts. Default: 0.03em."""
    length: Number | str | None
    """How far it reaches before it has faded out. Default: 0.6em."""
    opacity: Number | str | None
    """Its strength where it starts, from 0 to 1. Default: 0.4."""


class Reflection(ReflectionKeys, total=False):
    """An entry of `effects`. The layer mirrored in the ground that it stands on, without its drop, long and floor shadows."""

    type: Required[Literal["reflection"]]


class FloorShadowKeys(TypedDict, total=False):
    """The shadow of a standing layer on the ground: its last baseline, or else the bottom of its ink."""

    angle: Number | str | None
    """Which way it falls, in degrees clockwise from the right. A negative angle leads behind the layer. Default: 50."""
    blend: BlendName | None
    """How the effect meets what is below it. Default: normal."""
    blur: Number | str | None
    """The softness at its far end, which grows from none at the feet. Default: 0.08em."""
    cast: Literal["outline", "fill"] | None
    """Whether outer strokes and extrusion cast it too. Default: outline."""
    color: Paint | None
    """A colour, a gradient or a picture. Default: #00000080."""
    fade: Number | str | None
    """How much it has faded at its far end: 0 is solid, and 1 fades out. Default: 0.85."""
    length: Number | str | None
    """How far from its foot the layer's top lands. Default: 0.65em."""
    opacity: Number | str | None
    """From 0 to 1. Default: 1."""


class FloorShadow(FloorShadowKeys, total=False):
    """An entry of `effects`. The shadow of a standing layer on the ground: its last baseline, or else the bottom of its ink."""

    type: Required[Literal["floor-shadow"]]


ContourName: TypeAlias = Literal["linear", "cone", "ring", "double-ring", "cove", "dome", "s-curve"]


class DropShadowKeys(TypedDict, total=False):
    """A shadow behind the layer."""

    angle: Number | str | None
    """Where the light travels, in degrees clockwise from the right. Default: 45."""
    blend: BlendName | None
    """How the effect meets what is below it. Default: normal."""
    blur: Number | str | None
    """Softness, as in CSS: a Gaussian with sigma = blur / 2. Default: 0.12em."""
    cast: Literal["outline", "fill"] | None
    """Whether outer strokes and extrusion cast it too. Default: outline."""
    color: Paint | None
    """A colour, a gradient or a picture. Default: #00000080."""
    contour: ContourName | Sequence[Sequence[Number | str] | Array] | Array | str | None
    """A curve that its strength is passed through: a name such as "ring", or points [[x, y], …] from 0 to 1."""
    distance: Number | str | None
    """How far it is moved along `angle`. Default: 0.06em."""
    ignore_border: Sequence[Number | str] | Array | str | None
    """These fractions of the picture, or else of the box or canvas, cast nothing."""
    knockout: bool | Array | None
    """Keeps the shadow from showing through see-through content, and through a stroke that has `knockout`. Default: false."""
    noise: Number | str | None
    """Grain, from 0 to 1. Default: 0."""
    offset: Sequence[Number | str] | Array | str | None
    """How far right and down it is moved: another spelling of `angle` and `distance`."""
    opacity: Number | str | None
    """From 0 to 1. Default: 1."""
    spread: Number | str | None
    """Thickens the shadow before it is blurred. A negative one thins it. Default: 0."""
    tint: BlendName | None
    """Mixes `color` with each casting pixel's own colour in this mode, as stained glass does."""


class DropShadow(DropShadowKeys, total=False):
    """An entry of `effects`. A shadow behind the layer."""

    type: Required[Literal["drop-shadow"]]


class LongShadowKeys(TypedDict, total=False):
    """A shadow drawn out in one direction."""

    angle: Number | str | None
    """Where the light travels, in degrees clockwise from the right. Default: 45."""
    blend: BlendName | None
    """How the effect meets what is below it. Default: normal."""
    blur: Number | str | None
    """The softness at its far end, which grows from none at the shape. Default: 0."""
    cast: Literal["outline", "fill"] | None
    """Whether outer strokes and extrusion cast it too. Default: outline."""
    color: Paint | None
    """A colour, a gradient or a picture. Default: #000000b3."""
    fade: Number | str | None
    """How much it has faded at its far end: 0 is solid, and 1 fades out. Default: 1."""
    length: Number | str | None
    """A length, or "edge" for just enough to take all of the shadow to the edge of a fixed canvas. Default: 1em."""
    opacity: Number | str | None
    """From 0 to 1. Default: 1."""


class LongShadow(LongShadowKeys, total=False):
    """An entry of `effects`. A shadow drawn out in one direction."""

    type: Required[Literal["long-shadow"]]


class OuterGlowKeys(TypedDict, total=False):
    """Light spilling out round the layer."""

    blend: BlendName | None
    """How the effect meets what is below it. Default: normal."""
    blur: Number | str | None
    """How far it spills: a Gaussian with sigma = blur / 2. Default: 0.25em."""
    burst: bool | Array | None
    """Runs a gradient `color` along the glow, from where it is strongest to where it ends. Default: false."""
    cast: Literal["outline", "fill"] | None
    """Whether outer strokes and extrusion glow too. Default: outline."""
    color: Paint | None
    """A colour, a gradient or a picture. Default: #ffb833d9."""
    contour: ContourName | Sequence[Sequence[Number | str] | Array] | Array | str | None
    """A curve that its strength is passed through: a name such as "ring", or points [[x, y], …] from 0 to 1."""
    intensity: Number | str | None
    """Multiplies the glow, up to full strength. Default: 1."""
    noise: Number | str | None
    """Grain, from 0 to 1. Default: 0."""
    opacity: Number | str | None
    """From 0 to 1. Default: 1."""
    precise: bool | Array | None
    """Fades evenly with distance, over `blur`, so that corners and thin parts glow as much as the rest. Default: false."""
    spread: Number | str | None
    """Thickens the shape before it is blurred. Default: 0."""


class OuterGlow(OuterGlowKeys, total=False):
    """An entry of `effects`. Light spilling out round the layer."""

    type: Required[Literal["outer-glow"]]


class ExtrudeKeys(TypedDict, total=False):
    """Solid sides that make the layer a block."""

    angle: Number | str | None
    """Where the sides lead, in degrees clockwise from the right. Default: 45."""
    blend: BlendName | None
    """How the effect meets what is below it. Default: normal."""
    color: Paint | None
    """A colour, a gradient or a picture. By default, the layer's fill darkened."""
    length: Number | str | None
    """How deep the block is. Towards a vanishing point, at the corner farthest from it. Default: 0.12em."""
    opacity: Number | str | None
    """From 0 to 1. Default: 1."""
    shade: Number | str | None
    """How much darker the sides that face down are, from 0 to 1. Default: 0.45."""
    vanishing_point: Sequence[Number | str] | Array | str | None
    """In place of `angle`: a point that the sides lead to, right of and below the layer's centre."""


class Extrude(ExtrudeKeys, total=False):
    """An entry of `effects`. Solid sides that make the layer a block."""

    type: Required[Literal["extrude"]]


class OverlayKeys(TypedDict, total=False):
    """A colour, gradient or picture over all of the layer."""

    blend: BlendName | None
    """How the effect meets what is below it. Default: normal."""
    color: Paint | None
    """A colour, a gradient or a picture. Default: linear-gradient(#ffffff73, #00000033)."""
    opacity: Number | str | None
    """From 0 to 1. Default: 1."""


class Overlay(OverlayKeys, total=False):
    """An entry of `effects`. A colour, gradient or picture over all of the layer."""

    type: Required[Literal["overlay"]]


class SatinKeys(TypedDict, total=False):
    """Folds of sheen inside the layer, which follow its shape."""

    angle: Number | str | None
    """Where the light travels, in degrees clockwise from the right. Default: 45."""
    blend: BlendName | None
    """How the effect meets what is below it. Default: normal."""
    blur: Number | str | None
    """Softness: a Gaussian with sigma = blur / 2. Default: 0.07em."""
    color: Paint | None
    """A colour, a gradient or a picture. Default: #00000066."""
    contour: ContourName | Sequence[Sequence[Number | str] | Array] | Array | str | None
    """A curve that its strength is passed through: a name such as "ring", or points [[x, y], …] from 0 to 1."""
    distance: Number | str | None
    """How far it is moved along `angle`. Default: 0.06em."""
    edge_contour: ContourName | Sequence[Sequence[Number | str] | Array] | Array | str | None
    """A curve that reshapes the blurred edge before the folds are made from it, as Photoshop's contour does."""
    invert: bool | Array | None
    """Paints between the folds instead. Default: false."""
    offset: Sequence[Number | str] | Array | str | None
    """How far right and down it is moved: another spelling of `angle` and `distance`."""
    opacity: Number | str | None
    """From 0 to 1. Default: 1."""


class Satin(SatinKeys, total=False):
    """An entry of `effects`. Folds of sheen inside the layer, which follow its shape."""

    type: Required[Literal["satin"]]


class InnerGlowKeys(TypedDict, total=False):
    """Light spilling in from the layer's edge, or out from its middle."""

    blend: BlendName | None
    """How the effect meets what is below it. Default: normal."""
    blur: Number | str | None
    """How far it spills: a Gaussian with sigma = blur / 2. Default: 0.06em."""
    burst: bool | Array | None
    """Runs a gradient `color` along the glow, from where it is strongest to where it ends. Default: false."""
    color: Paint | None
    """A colour, a gradient or a picture. Default: #fff6d6."""
    contour: ContourName | Sequence[Sequence[Number | str] | Array] | Array | str | None
    """A curve that its strength is passed through: a name such as "ring", or points [[x, y], …] from 0 to 1."""
    intensity: Number | str | None
    """Multiplies the glow, up to full strength. Default: 1."""
    noise: Number | str | None
    """Grain, from 0 to 1. Default: 0."""
    opacity: Number | str | None
    """From 0 to 1. Default: 1."""
    precise: bool | Array | None
    """Fades evenly with distance, over `blur`, so that corners and thin parts glow as much as the rest. Default: false."""
    source: Literal["edge", "center"] | None
    """Where it is strongest. Default: edge."""
    spread: Number | str | None
    """How far in from the edge it is at full strength before it is blurred. Default: 0."""


class InnerGlow(InnerGlowKeys, total=False):
    """An entry of `effects`. Light spilling in from the layer's edge, or out from its middle."""

    type: Required[Literal["inner-glow"]]


class InnerShadowKeys(TypedDict, total=False):
    """A shadow inside the layer, as if it were cut into the page."""

    angle: Number | str | None
    """Where the light travels, in degrees clockwise from the right. Default: 45."""
    blend: BlendName | None
    """How the effect meets what is below it. Default: normal."""
    blur: Number | str | None
    """Softness, as in CSS: a Gaussian with sigma = blur / 2. Default: 0.05em."""
    color: Paint | None
    """A colour, a gradient or a picture. Default: #000000a6."""
    contour: ContourName | Sequence[Sequence[Number | str] | Array] | Array | str | None
    """A curve that its strength is passed through: a name such as "ring", or points [[x, y], …] from 0 to 1."""
    distance: Number | str | None
    """How far it is moved along `angle`. Default: 0.04em."""
    noise: Number | str | None
    """Grain, from 0 to 1. Default: 0."""
    offset: Sequence[Number | str] | Array | str | None
    """How far right and down it is moved: another spelling of `angle` and `distance`."""
    opacity: Number | str | None
    """From 0 to 1. Default: 1."""
    spread: Number | str | None
    """Thickens the shadow before it is blurred. Default: 0."""


class InnerShadow(InnerShadowKeys, total=False):
    """An entry of `effects`. A shadow inside the layer, as if it were cut into the page."""

    type: Required[Literal["inner-shadow"]]


class StrokeKeys(TypedDict, total=False):
    """An outline. Each of several strokes measures from the layer's own edge."""

    blend: BlendName | None
    """How the effect meets what is below it. Default: normal."""
    burst: bool | Array | None
    """Runs a gradient `color` across the stroke, from its outer edge to its inner one. Default: false."""
    color: Paint | None
    """A colour, a gradient or a picture. Default: black."""
    fill_holes: bool | Array | None
    """Also paints the counters and gaps that it encloses, as on a sticker. Default: false."""
    join: Literal["round", "miter", "bevel", "miter-clip"] | None
    """How it turns a corner. Curves stay smooth with every join. Default: round."""
    knockout: bool | Array | None
    """Replaces the content and the strokes under it, and so blends with what is behind the layer. Default: false."""
    miter_limit: Number | str | None
    """As in SVG: a mitre whose point lies more than this many widths from its corner is bevelled, or with `miter-clip` cut off. Default: 4."""
    opacity: Number | str | None
    """From 0 to 1. Default: 1."""
    position: Literal["outside", "inside", "center"] | None
    """Which side of the edge it lies on. Default: outside."""
    width: Number | str | None
    """Its thickness. Default: 0.04em."""


class Stroke(StrokeKeys, total=False):
    """An entry of `effects`. An outline. Each of several strokes measures from the layer's own edge."""

    type: Required[Literal["stroke"]]


class BevelKeys(TypedDict, total=False):
    """Light and shade that raise the layer, or sink it."""

    altitude: Number | str | None
    """The light's height, in degrees above the page. Default: 30."""
    angle: Number | str | None
    """Where the light travels, in degrees clockwise from the right. Default: 60."""
    contour: ContourName | Sequence[Sequence[Number | str] | Array] | Array | str | None
    """The gloss: a curve that the light on each slope is passed through. "ring" looks like polished metal."""
    depth: Number | str | None
    """Its steepness. A negative depth sinks the layer. Default: 1."""
    edge_contour: ContourName | Sequence[Sequence[Number | str] | Array] | Array | str | None
    """A curve that reshapes the slope, whose heights run from 0 outside the shape to 1 inside it."""
    environment: Paint | None
    """A paint that the surface mirrors, as a matcap. A slope that faces up shows the paint's top, and level ground its middle."""
    environment_opacity: Number | str | None
    """How much of the content the environment hides, from 0 to 1. Default: 1."""
    highlight: Paint | None
    """The paint of slopes that face the light. Default: #ffffffbf."""
    highlight_blend: BlendName | None
    """How the highlight meets what is below it. Default: normal."""
    profile: Literal["smooth", "chisel", "round", "inflate"] | None
    """The shape of the slope. Default: smooth."""
    shadow: Paint | None
    """The paint of slopes that face away. Default: #00000099."""
    shadow_blend: BlendName | None
    """How the shadow meets what is below it. Default: normal."""
    shininess: Number | str | None
    """How tight that glint is, from 1 to 1000: the exponent of Blinn-Phong shading. Default: 40."""
    size: Number | str | None
    """The width of the slope. Default: 0.045em."""
    soften: Number | str | None
    """Blurs the light and the shade: a Gaussian with sigma = soften / 2. Default: 0."""
    specular: Number | str | None
    """The strength of a white glint, where the surface mirrors the light. Over 1, the glint has a solid core. Default: 0."""
    style: Literal["inner", "outer", "emboss", "pillow", "stroke"] | None
    """Where the slope lies. Default: inner."""
    texture: Paint | None
    """A paint whose light parts are raised."""
    texture_depth: Number | str | None
    """How high white is raised, in heights of the slope. A negative depth sinks it. Default: 1."""


class Bevel(BevelKeys, total=False):
    """An entry of `effects`. Light and shade that raise the layer, or sink it."""

    type: Required[Literal["bevel"]]


class EffectsByName(TypedDict, total=False):
    """Each is True, the text that its flag takes, a dict of its keys, or a list of those."""

    backdrop_blur: bool | Number | str | BackdropBlurKeys | None | Sequence[bool | Number | str | BackdropBlurKeys | None]
    """Frosted glass: blurs what is below the layer, which shows as far as its content is see-through."""
    reflection: bool | Number | str | ReflectionKeys | None | Sequence[bool | Number | str | ReflectionKeys | None]
    """The layer mirrored in the ground that it stands on, without its drop, long and floor shadows."""
    floor_shadow: bool | Number | str | FloorShadowKeys | None | Sequence[bool | Number | str | FloorShadowKeys | None]
    """The shadow of a standing layer on the ground: its last baseline, or else the bottom of its ink."""
    drop_shadow: bool | Number | str | DropShadowKeys | None | Sequence[bool | Number | str | DropShadowKeys | None]
    """A shadow behind the layer."""
    long_shadow: bool | Number | str | LongShadowKeys | None | Sequence[bool | Number | str | LongShadowKeys | None]
    """A shadow drawn out in one direction."""
    outer_glow: bool | Number | str | OuterGlowKeys | None | Sequence[bool | Number | str | OuterGlowKeys | None]
    """Light spilling out round the layer."""
    extrude: bool | Number | str | ExtrudeKeys | None | Sequence[bool | Number | str | ExtrudeKeys | None]
    """Solid sides that make the layer a block."""
    overlay: bool | Number | str | OverlayKeys | None | Sequence[bool | Number | str | OverlayKeys | None]
    """A colour, gradient or picture over all of the layer."""
    satin: bool | Number | str | SatinKeys | None | Sequence[bool | Number | str | SatinKeys | None]
    """Folds of sheen inside the layer, which follow its shape."""
    inner_glow: bool | Number | str | InnerGlowKeys | None | Sequence[bool | Number | str | InnerGlowKeys | None]
    """Light spilling in from the layer's edge, or out from its middle."""
    inner_shadow: bool | Number | str | InnerShadowKeys | None | Sequence[bool | Number | str | InnerShadowKeys | None]
    """A shadow inside the layer, as if it were cut into the page."""
    stroke: bool | Number | str | StrokeKeys | None | Sequence[bool | Number | str | StrokeKeys | None]
    """An outline. Each of several strokes measures from the layer's own edge."""
    bevel: bool | Number | str | BevelKeys | None | Sequence[bool | Number | str | BevelKeys | None]
    """Light and shade that raise the layer, or sink it."""


AnchorName: TypeAlias = Literal["top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right", "baseline-left", "baseline-center", "baseline-right"]


class Highlight(TypedDict, total=False):
    """The keys of a highlight."""

    color: Paint | None
    """A colour, a gradient or a picture. Default: #111111."""
    height: Number | str | None
    """Makes the plate a marker's band of this height, which stands on the baseline."""
    offset: Number | str | None
    """Moves the plate down. Default: 0.1em for a band, else 0."""
    padding: Number | str | Sequence[Number | str] | Array | None
    """How far the plate reaches beyond the line's ends, its capitals and its baseline: one length, or one across and one down. Default: "0.22em 0.28em", less for a span, and more where letters or strokes would poke out."""
    radius: Number | str | None
    """Rounds the corners. Default: 0.15em."""
    seed: Number | str | None
    """Another number gives another brush stroke, ring or burst. Default: 0."""
    shape: Literal["rect", "brush", "ring", "ribbon", "burst", "bubble"] | None
    """The plate's outline. Default: "rect", or "bubble" if there is a `tail`."""
    tail: Sequence[Number | str] | Array | str | Literal["none"] | None
    """The point on the canvas that a bubble's or a burst's tail reaches, or "none". Default: a short tail for a bubble."""


class Letters(TypedDict, total=False):
    """The keys of a letters."""

    fill: Sequence[Paint] | Array | Paint | str | None
    """The colours, gradients or pictures that the letters take in turn. A span's own fill wins."""
    opacity: Sequence[Number | str] | Array | Number | str | None
    """The opacities that the letters take in turn, each from 0 to 1."""
    rise: Sequence[Number | str] | Array | Number | str | None
    """The lengths by which the letters move up, in turn."""
    rotate: Sequence[Number | str] | Array | Number | str | None
    """The angles by which the letters turn about their middles, in degrees clockwise."""
    scale: Sequence[Number | str] | Array | Number | str | None
    """The factors by which the letters are scaled about their middles."""


class Roughen(TypedDict, total=False):
    """The keys of a roughen."""

    amount: Number | str | None
    """No point of the outline moves farther than this. Default: 0.01em."""
    detail: Number | str | None
    """How many octaves of bumps there are, from 1 to 8. Each adds bumps of half the size. Default: 3."""
    seed: Number | str | None
    """Each number gives other bumps. Default: 0."""
    size: Number | str | None
    """How wide the largest bumps are. Default: 4 times the amount."""


class Strike(TypedDict, total=False):
    """The keys of a strike."""

    angle: Number | str | None
    """Turns the rule about its middle, in degrees clockwise. Default: 0."""
    color: Paint | None
    """A colour, a gradient or a picture. Default: the fill of the layer or span that has the rule."""
    offset: Number | str | None
    """Moves the rule down. In a column, it moves an underline away from the letters. Default: 0."""
    skip_ink: bool | Array | None
    """Leaves gaps where the rule would cross letters. Default: true for an underline, and false for a strike."""
    style: Literal["solid", "double", "dashed", "wavy", "brush"] | None
    """How the line is drawn. Default: solid."""
    width: Number | str | None
    """The line's thickness. Default: as suits the font and the style."""


StyleName: TypeAlias = Literal["youtube", "sticker", "caption", "outline", "block", "telop", "variety", "festive", "kawaii", "shock", "comic", "halftone", "bounce", "candy", "balloon", "sport", "varsity", "standing", "game", "glitch", "neon", "neon-tube", "synthwave", "retro", "groovy", "gold", "chrome", "liquid-chrome", "steel", "holographic", "fire", "ice", "glass", "frosted", "glitter", "epic", "stone", "engraved", "wood", "letterpress", "stamp", "grunge", "chalk", "spray", "horror"]


WeightName: TypeAlias = Literal["thin", "extralight", "light", "normal", "regular", "medium", "semibold", "bold", "extrabold", "black", "heavy"]


class Span(EffectsByName, total=False):
    """The keys of a span."""

    accent: str | None
    """The colour that a built-in style takes its own colours from. It is var(--accent)."""
    blend_interior: bool | Array | None
    """Overlays, satin and inner glows join the content, and so take its `blend` and `fill_opacity`. Default: false."""
    colors: Mapping[str, str] | str | None
    """Colours under names, such as { brand = "#f50" }, for which any colour here may be var(--brand)."""
    effects: Sequence[Effect | str] | Array | str | None
    """In place of the layer's, for its letters."""
    emphasis: Literal["none", "dot", "sesame", "circle"] | None
    """A mark beside each letter: below a line of Chinese, above any other line, and on the right of a column."""
    fade_to_neutral: bool | Array | None
    """Where the burns, the dodges, vivid and linear light, hard mix and difference are weak, their colour fades to one that changes nothing, as in Photoshop. It acts on effects and on `fill_opacity`. Default: false."""
    faint_edges: bool | Array | None
    """Strokes, spreads and an inner chisel start from every painted pixel of a picture or a group, however faint, as in Photoshop. Default: false."""
    faux_bold: bool | Array | None
    """Thickens the letters and spaces them out by 0.03 em, even if the family has a bold."""
    faux_italic: bool | Array | None
    """Slants the letters, even if the family has an italic."""
    features: str | Sequence[str] | Array | None
    """OpenType features to turn on or off, on top of those of the text round the span."""
    fill: Paint | None
    """A colour, a gradient or a picture."""
    fill_opacity: Number | str | None
    """The opacity of the span's letters alone. Their effects keep their own. Default: the layer's."""
    font: str | Sequence[str] | Array | Path | Sequence[Path] | None
    """A family or full name, a generic name, a file, or several with commas to fall back through. Default: Inter, bold."""
    highlight: bool | Array | str | Highlight | None
    """A plate behind the span: a colour, a shape, or a table of its keys."""
    italic: bool | Array | None
    """Takes the family's italic, or slants the letters if it has none."""
    leading: Number | str | None
    """The distance from the baseline above to that of each line that the span is on, as a multiple of the layer's size. A line takes the largest."""
    letter_spacing: Number | str | None
    """Adds space after each of the span's letters, in place of the layer's spacing."""
    nowrap: bool | Array | None
    """Keeps the span on one line."""
    opacity: Number | str | None
    """The opacity of the span's letters with their effects, from 0 to 1. Hidden letters keep their room."""
    paint_box: Literal["layer", "line", "word", "letter", "span"] | None
    """The ink that the span's gradients and pictures stretch over. Default: as for the layer."""
    rise: Number | str | None
    """Moves the span up, and nothing else with it."""
    rotate: Number | str | None
    """Turns the span about its own middle, in degrees clockwise."""
    scale: Number | str | None
    """Scales the span about its own middle by this factor. Its neighbours move only if it would run into them."""
    size: Number | str | None
    """The span's size, as a multiple of the size of the text round it."""
    strike: bool | Array | str | Strike | None
    """Draws a line through the text: true, a style, a colour, or a table of its keys."""
    style: StyleName | str | Path | None
    """A built-in style's name, or a style file. The span's own keys win over the style's."""
    style_scale: Number | str | None
    """Multiplies every length in `effects`, which are usually the style's, and none in `extra_effects`. Default: 1."""
    transform: Literal["none", "uppercase", "lowercase", "capitalize", "small-caps"] | None
    """A change of letter case, instead of the layer's."""
    underline: bool | Array | str | Strike | None
    """Draws a line under the text: true, a style, a colour, or a table of its keys."""
    valign: Literal["top", "baseline"] | None
    """With "top", the tops of the span's capitals are level with those of its line, as for the cents of a price."""
    variations: Mapping[str, Number | str] | str | None
    """Values for a variable font's axes, on top of those of the text round the span."""
    weight: WeightName | Number | str | None
    """The font's weight, from 1 to 1000, or a name such as "bold"."""


class Stored(TypedDict, total=False):
    """The keys of a stored."""

    box: Required[Sequence[Number | str] | Array | str]
    digest: Required[str]
    image: Required[str]
    unsupported: Sequence[str] | Array | None


WarpName: TypeAlias = Literal["arc", "arc-lower", "arc-upper", "arch", "bulge", "shell-lower", "shell-upper", "flag", "wave", "fish", "rise", "fisheye", "inflate", "squeeze", "twist", "none"]


WarpStyleName: TypeAlias = Literal["arc", "arc-lower", "arc-upper", "arch", "bulge", "shell-lower", "shell-upper", "flag", "wave", "fish", "rise", "fisheye", "inflate", "squeeze", "twist"]


class Warp(TypedDict, total=False):
    """The keys of a warp."""

    bend: Number | str | None
    """How far the warp bends the layer, from -1 to 1. Default: 0.5."""
    distort: Number | str | Sequence[Number | str] | Array | None
    """How much larger the right and the bottom are, each from -1 to 1. Default: 0 0."""
    frame: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of a rectangle to warp, in place of the layer's own."""
    style: Required[WarpStyleName]
    """The shape of the warp."""
    vertical: bool | Array | None
    """Swaps the warp's two axes, so that it bends the layer's sides. Default: false."""


class TextLayer(EffectsByName, total=False):
    """The keys of one text layer."""

    accent: str | None
    """The colour that a built-in style takes its own colours from. It is var(--accent)."""
    align: Literal["left", "center", "right", "start", "end"] | None
    """Where lines stand across the box. Default: center."""
    anchor: AnchorName | None
    """The point of the layer that lies on `at`. Default: center."""
    arc: Number | str | None
    """Bends the baseline through this many degrees: an arch, or a smile if negative. Default: 0."""
    arc_radius: Number | str | None
    """Sets the text over the top of a circle, or if negative along its bottom. The centre is `at`, or the middle of the box."""
    at: Sequence[Number | str] | Array | str | None
    """A point to put the layer's anchor on, instead of a box. With neither, the layer is centred."""
    avoid: bool | Array | None
    """Moves the layer to a part of its box that is clear of the subjects below it, and takes the part in which its text is largest. Default: false."""
    behind: bool | Array | None
    """Draws the layer, with its effects, behind the subjects of the pictures below it. That needs a `subject` that is a matte. Default: false."""
    blend: BlendName | None
    """How the content meets what is below it. Default: normal."""
    blend_interior: bool | Array | None
    """Overlays, satin and inner glows join the content, and so take its `blend` and `fill_opacity`. Default: false."""
    bottom_edge: Number | str | None
    """How far below the last baseline the text's frame ends."""
    box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that the layer takes. Text wraps and aligns in it."""
    box_shape: Literal["rect", "ellipse"] | None
    """The shape in its box within which the text wraps and fits. Default: rect."""
    center_capitals: bool | Array | None
    """In vertical text, centres turned letters at half their cap height, and not between the font's ascent and descent. Default: false."""
    clip: bool | Array | None
    """Shows the layer only within the content of the nearest unclipped layer below it. Default: false."""
    colors: Mapping[str, str] | str | None
    """Colours under names, such as { brand = "#f50" }, for which any colour here may be var(--brand)."""
    corner_pin: Sequence[Sequence[Number | str] | Array | str] | Array | str | None
    """Four points, clockwise from the top left, that the corners of the box or else of the layer go to."""
    direction: Literal["auto", "ltr", "rtl"] | None
    """The direction of paragraphs. Default: auto."""
    effects: Sequence[Effect | str] | Array | str | None
    """Among effects of one type, the first is on top."""
    extra_effects: Sequence[Effect | str] | Array | str | None
    """Effects to add on top of the style's. As a flag, one effect's type and then its values: "stroke 9 red"."""
    fade_to_neutral: bool | Array | None
    """Where the burns, the dodges, vivid and linear light, hard mix and difference are weak, their colour fades to one that changes nothing, as in Photoshop. It acts on effects and on `fill_opacity`. Default: false."""
    faint_edges: bool | Array | None
    """Strokes, spreads and an inner chisel start from every painted pixel of a picture or a group, however faint, as in Photoshop. Default: false."""
    faux_bold: bool | Array | None
    """Thickens the letters and spaces them out by 0.03 em, even if the family has a bold."""
    faux_italic: bool | Array | None
    """Slants the letters, even if the family has an italic."""
    features: str | Sequence[str] | Array | None
    """OpenType features to turn on or off, such as "ss01" and "-liga"."""
    fill: Paint | None
    """A colour, a gradient or a picture. Default: #ff5a36."""
    fill_opacity: Number | str | None
    """The opacity of the layer's content alone. Its effects keep their own. Default: 1."""
    filter: Filters | None
    """Filters as in CSS, such as "contrast(1.2) blur(4px)". They change a picture before its effects, and any other layer with its effects. Default: none."""
    flip: Literal["none", "horizontal", "vertical", "both"] | None
    """Mirrors the layer. Default: none."""
    font: str | Sequence[str] | Array | Path | Sequence[Path] | None
    """A family or full name, a generic name, a file, or several with commas to fall back through. Default: Inter, bold."""
    for_each: str | Sequence[Any] | Array | None
    """In a template, repeats the layer for each item of a list, or of a text with commas, such as "{{tags}}". In each copy, {{item}} is the item."""
    front: Literal["last", "first"] | None
    """Which of the separate parts lies on top. Default: last."""
    grow: Number | str | None
    """Moves the outline outwards, or inwards if negative, and rounds the corners that this opens. No letter moves."""
    highlight: bool | Array | str | Highlight | None
    """A plate behind the lines: a colour, a shape, or a table of its keys."""
    indent: Number | str | None
    """Indents the first line of each paragraph or, if negative, all its other lines. Default: 0."""
    italic: bool | Array | None
    """Takes the family's italic, or slants the letters if it has none."""
    justify: bool | Array | None
    """Spreads each line that wraps from one side of the box to the other. A paragraph's last follows `align`. On a path or a circle, it spreads the letters along all of it. Default: false."""
    language: str | None
    """A BCP 47 tag, which picks regional and language-specific forms."""
    letter_spacing: Number | str | None
    """Adds space between letters. Default: 0."""
    letters: Letters | str | None
    """Fills, opacities, rises, turns and scales that the letters take in turn."""
    line_height: Number | str | None
    """The distance from baseline to baseline, as a multiple of the size or, with a fixed size, a length such as "48px". Default: 1.15, or more if two lines' ink would touch."""
    mask: Paint | None
    """A paint that multiplies the layer's coverage, before its effects. It spans the layer as a fill does."""
    mask_box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that the mask spans instead. Nothing outside it shows."""
    mask_mode: Literal["auto", "alpha", "luminance"] | None
    """Whether the mask is read by its alpha or by its luminance, where white shows and black hides. "auto" takes the luminance of an opaque picture or gradient. Default: auto."""
    max_lines: Number | str | None
    """The most lines that the text may take."""
    max_size: Number | str | None
    """The largest size that "fit" may choose."""
    mesh: Sequence[Sequence[Number | str] | Array | str] | Array | str | None
    """The control points of a Bézier mesh that the box or else the layer is stretched over: four rows of four, from the top left."""
    mesh_cuts_x: Number | str | Sequence[Number | str] | Array | None
    """The shares of its width at which the `mesh` is split. Each adds three points to every row."""
    mesh_cuts_y: Number | str | Sequence[Number | str] | Array | None
    """The shares of its height at which the `mesh` is split. Each adds three rows."""
    min_contrast: Number | str | None
    """The WCAG contrast to reach, from 1 to 21, by adding a soft scrim if need be. 1 accepts any."""
    min_size: Number | str | None
    """The smallest size that "fit" may choose. Default: 12."""
    missing_glyphs: Literal["error", "skip", "box"] | None
    """What becomes of a character that no font has. Default: error."""
    name: str | Number | None
    """What messages and measurements call the layer."""
    opacity: Number | str | None
    """The opacity of the layer with its effects, from 0 to 1. Default: 1."""
    overflow: Literal["warn", "ellipsis", "error"] | None
    """What becomes of text that does not fit. Default: warn."""
    paint_box: Literal["layer", "line", "word", "letter"] | None
    """What gradients and pictures span, in the fill and in effects: the layer, or each line, word or letter. Default: layer."""
    paragraph_spacing: Number | str | None
    """Adds to the distance between lines at each line break in the text. Default: 0."""
    path: str | None
    """SVG path data on the canvas, which the text follows in one line. `align` and `valign` place it on the path."""
    path_offset: Number | str | None
    """Slides the text along its path: a length, or a percentage of the path's."""
    perspective: Number | str | None
    """The camera's distance, for `tilt`. Default: twice the layer's longer side."""
    pivot: Sequence[Number | str] | Array | str | None
    """The point that `flip`, `stretch`, `skew`, `tilt` and `rotate` leave in place. Default: the layer's centre."""
    punctuation: Literal["trim", "full"] | None
    """Whether full-width marks give up their empty halves, at a line's ends and beside each other. Default: trim."""
    room: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of an area in which text with `at` and `shrink` may also wrap. It turns and stretches with the layer, as a `box` does."""
    room_lines: Number | str | None
    """How many lines `at` was chosen for, in a `room`. With 1, text wraps only if that makes it much larger. Default: 1."""
    rotate: Number | str | None
    """Turns the layer about its centre, in degrees clockwise. Shadows keep their direction on the canvas. Default: 0."""
    roughen: Number | str | Roughen | None
    """Moves the outline at random, by at most this length. A table also gives the bumps' size, detail and seed."""
    round: Number | str | None
    """Rounds the outline's corners, convex and concave, to this radius. Thin parts and gaps are kept."""
    ruby: bool | Array | None
    """Reads HTML's tags for readings, such as furigana or pinyin, and sets each reading over its base at half size. Default: false."""
    separate: Literal["none", "letter", "word", "line"] | None
    """Draws each letter, word or line with its own effects, as if it were a layer, so that overlapping letters each keep their stroke. Default: none."""
    shrink: bool | Array | None
    """Keeps `size` until the ink would leave the box, or the canvas if the text is placed by `at`, and then lowers it. Effects do not count. Default: false."""
    shrink_box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the room for `shrink`, in place of the canvas."""
    size: Number | str | None
    """The font's size in pixels to the em, or "fit": the largest at which ink and strokes stay in the box. "fit-lines" gives each line its own, so that all are equally wide. Default: "fit" where there is a box or a fixed canvas, else 128."""
    skew: Number | str | Sequence[Number | str] | Array | None
    """Turns the layer's upright and level axes, each in degrees clockwise. One number leans the layer as italics do. Default: 0."""
    spans: Mapping[str, Span] | str | None
    """Named looks that tags in the text apply. Tags of other names are plain text."""
    stored: Stored | None
    """Photoshop's own pixels, drawn in the layer's place while its words, font, fill and place are as imported."""
    stretch: Number | str | Sequence[Number | str] | Array | None
    """Scales the layer by one factor across and one down. Default: 1."""
    strike: bool | Array | str | Strike | None
    """Draws a line through the text: true, a style, a colour, or a table of its keys. Default: false."""
    style: StyleName | str | Path | None
    """A built-in style's name, a style file, or one of a Photoshop pack: pack.asl#Gold. The layer's own keys win over the style's."""
    style_scale: Number | str | None
    """Multiplies every length in `effects`, which are usually the style's, and none in `extra_effects`. Default: 1."""
    text: Required[str | Number]
    """The words to draw."""
    text_gamma: Number | str | None
    """Mixes the letters' edges and their `opacity` with the ground in linear light raised to 1 / this. Photoshop has 1.45, which makes light text bolder. Default: as browsers do, which is near 2.2."""
    tilt: Number | str | Sequence[Number | str] | Array | None
    """Tilts the layer in perspective about its level and upright axes, in degrees. The first angle leans the top away. Default: 0."""
    top_edge: Literal["cap-height", "ascender", "d-height"] | Number | str | None
    """Where the text's frame starts, for `valign`, `anchor` and `warp`: "cap-height", "ascender", "d-height", or a length above the first baseline. Default: cap-height."""
    transform: Literal["none", "uppercase", "lowercase", "capitalize", "small-caps"] | None
    """A change of letter case. Default: none."""
    twin: Number | str | None
    """Imported layers with the same number here are copies of one Photoshop layer, and take its values together."""
    underline: bool | Array | str | Strike | None
    """Draws a line under the text: true, a style, a colour, or a table of its keys. Default: false."""
    unsupported: str | Sequence[str] | Array | None
    """What an imported layer has that is not drawn. Each entry is a warning."""
    upright: bool | Array | None
    """In vertical text, stands every letter upright, and turns none. Default: false."""
    upright_digits: Number | str | None
    """In vertical text, a number of at most this many digits stands upright in one cell. 0 turns them all, and "!?" too. Default: 2."""
    valign: Literal["top", "center", "bottom"] | None
    """Where the text stands down the box. Default: center."""
    variations: Mapping[str, Number | str] | str | None
    """Values for a variable font's axes, such as wdth = 80. With opsz = "auto", optical size follows the size."""
    warn_shrink: Number | str | None
    """Warns if `shrink` leaves less than this share of `size`. Default: 0."""
    warp: WarpName | Warp | str | None
    """One of Photoshop's warps: a style's name, or a table with its bend."""
    weight: WeightName | Number | str | None
    """The font's weight, from 1 to 1000, or a name such as "bold"."""
    when: bool | Array | Number | str | Sequence[Any] | None
    """Leaves the layer out, with no room and no gap, if this is blank, false, "no", "off" or 0. In a template it may compare: "{{status}} == draft", or !=."""
    wrap: Literal["balance", "greedy", "none"] | None
    """How lines are broken. Default: balance."""
    writing: Literal["horizontal", "vertical", "vertical-rl", "vertical-lr"] | None
    """Whether the text runs in lines or in columns. "vertical" starts on the right, or in Mongolian on the left. Default: horizontal."""


class ImageLayer(EffectsByName, total=False):
    """The keys of one image layer."""

    accent: str | None
    """The colour that a built-in style takes its own colours from. It is var(--accent)."""
    anchor: AnchorName | None
    """The point of the layer that lies on `at`. Default: center."""
    at: Sequence[Number | str] | Array | str | None
    """A point to put the layer's anchor on, instead of a box. With neither, the layer is centred."""
    behind: bool | Array | None
    """Draws the layer, with its effects, behind the subjects of the pictures below it. That needs a `subject` that is a matte. Default: false."""
    blend: BlendName | None
    """How the content meets what is below it. Default: normal."""
    blend_interior: bool | Array | None
    """Overlays, satin and inner glows join the content, and so take its `blend` and `fill_opacity`. Default: false."""
    blur: Number | str | None
    """Softens the picture: a Gaussian with sigma = blur / 2. Default: 0."""
    box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that the layer takes. Text wraps and aligns in it."""
    clip: bool | Array | None
    """Shows the layer only within the content of the nearest unclipped layer below it. Default: false."""
    colors: Mapping[str, str] | str | None
    """Colours under names, such as { brand = "#f50" }, for which any colour here may be var(--brand)."""
    corner_pin: Sequence[Sequence[Number | str] | Array | str] | Array | str | None
    """Four points, clockwise from the top left, that the corners of the box or else of the layer go to."""
    darken: Number | str | None
    """Mixes in this much black, from 0 to 1. Default: 0."""
    effects: Sequence[Effect | str] | Array | str | None
    """Among effects of one type, the first is on top."""
    extra_effects: Sequence[Effect | str] | Array | str | None
    """Effects to add on top of the style's. As a flag, one effect's type and then its values: "stroke 9 red"."""
    fade_to_neutral: bool | Array | None
    """Where the burns, the dodges, vivid and linear light, hard mix and difference are weak, their colour fades to one that changes nothing, as in Photoshop. It acts on effects and on `fill_opacity`. Default: false."""
    faint_edges: bool | Array | None
    """Strokes, spreads and an inner chisel start from every painted pixel of a picture or a group, however faint, as in Photoshop. Default: false."""
    fill_opacity: Number | str | None
    """The opacity of the layer's content alone. Its effects keep their own. Default: 1."""
    filter: Filters | None
    """Filters as in CSS, such as "contrast(1.2) blur(4px)". They change a picture before its effects, and any other layer with its effects. Default: none."""
    fit: Literal["cover", "contain", "stretch", "tile"] | None
    """How the picture takes up its rectangle. A paint covers it by default, and a layer is contained."""
    flip: Literal["none", "horizontal", "vertical", "both"] | None
    """Mirrors the layer. Default: none."""
    focus: Sequence[Number | str] | Array | str | None
    """The point of the picture to keep in view, in fractions of its width and height. Default: its subject, or else its centre."""
    for_each: str | Sequence[Any] | Array | None
    """In a template, repeats the layer for each item of a list, or of a text with commas, such as "{{tags}}". In each copy, {{item}} is the item."""
    image: Required[str | Picture]
    """The path of a JPEG, PNG, WebP, GIF, BMP, TIFF or SVG file."""
    invert_alpha: bool | Array | None
    """Reads alpha as 1 − alpha, as game engines' scene captures store it. Default: false."""
    mask: Paint | None
    """A paint that multiplies the layer's coverage, before its effects. It spans the layer as a fill does."""
    mask_box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that the mask spans instead. Nothing outside it shows."""
    mask_mode: Literal["auto", "alpha", "luminance"] | None
    """Whether the mask is read by its alpha or by its luminance, where white shows and black hides. "auto" takes the luminance of an opaque picture or gradient. Default: auto."""
    matte: str | Picture | None
    """Cuts the picture out: a grey picture in which its subject is white, or a cut-out of that subject. It is stretched over the picture."""
    mesh: Sequence[Sequence[Number | str] | Array | str] | Array | str | None
    """The control points of a Bézier mesh that the box or else the layer is stretched over: four rows of four, from the top left."""
    mesh_cuts_x: Number | str | Sequence[Number | str] | Array | None
    """The shares of its width at which the `mesh` is split. Each adds three points to every row."""
    mesh_cuts_y: Number | str | Sequence[Number | str] | Array | None
    """The shares of its height at which the `mesh` is split. Each adds three rows."""
    name: str | Number | None
    """What messages and measurements call the layer."""
    opacity: Number | str | None
    """The opacity of the layer with its effects, from 0 to 1. Default: 1."""
    perspective: Number | str | None
    """The camera's distance, for `tilt`. Default: twice the layer's longer side."""
    pivot: Sequence[Number | str] | Array | str | None
    """The point that `flip`, `stretch`, `skew`, `tilt` and `rotate` leave in place. Default: the layer's centre."""
    radius: Number | str | None
    """Rounds the corners. Default: 0."""
    rotate: Number | str | None
    """Turns the layer about its centre, in degrees clockwise. Shadows keep their direction on the canvas. Default: 0."""
    skew: Number | str | Sequence[Number | str] | Array | None
    """Turns the layer's upright and level axes, each in degrees clockwise. One number leans the layer as italics do. Default: 0."""
    stored: Stored | None
    """Photoshop's own pixels, drawn in the layer's place while its words, font, fill and place are as imported."""
    stretch: Number | str | Sequence[Number | str] | Array | None
    """Scales the layer by one factor across and one down. Default: 1."""
    style: StyleName | str | Path | None
    """A built-in style's name, a style file, or one of a Photoshop pack: pack.asl#Gold. The layer's own keys win over the style's."""
    style_scale: Number | str | None
    """Multiplies every length in `effects`, which are usually the style's, and none in `extra_effects`. Default: 1."""
    subject: str | Sequence[Number | str] | Array | Sequence[Sequence[Number | str] | Array | str] | Picture | Detected | None
    """What a crop keeps in view, and what `behind` and `avoid` go by: a matte, a box [x, y, width, height] in fractions of the picture, or a list of boxes. Default: the `matte`."""
    tile_offset: Sequence[Number | str] | Array | str | None
    """Moves the tiles, which start at the top left. It makes `fit` "tile"."""
    tile_scale: Number | str | None
    """Multiplies the size of the tiles. It makes `fit` "tile"."""
    tilt: Number | str | Sequence[Number | str] | Array | None
    """Tilts the layer in perspective about its level and upright axes, in degrees. The first angle leans the top away. Default: 0."""
    trim: bool | Array | None
    """Crops the picture's see-through margins before it is placed. Default: false."""
    twin: Number | str | None
    """Imported layers with the same number here are copies of one Photoshop layer, and take its values together."""
    unsupported: str | Sequence[str] | Array | None
    """What an imported layer has that is not drawn. Each entry is a warning."""
    upright_effects: bool | Array | None
    """Lays the effects' gradients and pictures over the upright bounds of what the picture paints, as Photoshop does, and not over its frame. Default: false."""
    warp: WarpName | Warp | str | None
    """One of Photoshop's warps: a style's name, or a table with its bend."""
    when: bool | Array | Number | str | Sequence[Any] | None
    """Leaves the layer out, with no room and no gap, if this is blank, false, "no", "off" or 0. In a template it may compare: "{{status}} == draft", or !=."""


class Line(TypedDict, total=False):
    """The keys of a line."""

    cap: Literal["round", "butt", "square"] | None
    """How the line and each of its dashes end. Default: round."""
    dash: Sequence[Number | str] | Array | Number | str | None
    """The lengths of dashes and of gaps in turn, as in SVG. Round and square caps reach into the gaps."""
    end: Literal["none", "arrow", "dot"] | None
    """A mark at the path's end. Default: none."""
    join: Literal["round", "miter", "bevel"] | None
    """How the line turns a corner. Default: round."""
    start: Literal["none", "arrow", "dot"] | None
    """A mark at the path's start. Default: none."""
    width: Number | str | None
    """The line's thickness. Default: 4."""


class ShapeLayer(EffectsByName, total=False):
    """The keys of one shape layer."""

    accent: str | None
    """The colour that a built-in style takes its own colours from. It is var(--accent)."""
    anchor: AnchorName | None
    """The point of the layer that lies on `at`. Default: center."""
    at: Sequence[Number | str] | Array | str | None
    """A point to put the layer's anchor on, instead of a box. With neither, the layer is centred."""
    behind: bool | Array | None
    """Draws the layer, with its effects, behind the subjects of the pictures below it. That needs a `subject` that is a matte. Default: false."""
    blend: BlendName | None
    """How the content meets what is below it. Default: normal."""
    blend_interior: bool | Array | None
    """Overlays, satin and inner glows join the content, and so take its `blend` and `fill_opacity`. Default: false."""
    box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that the layer takes. Text wraps and aligns in it."""
    clip: bool | Array | None
    """Shows the layer only within the content of the nearest unclipped layer below it. Default: false."""
    colors: Mapping[str, str] | str | None
    """Colours under names, such as { brand = "#f50" }, for which any colour here may be var(--brand)."""
    corner_pin: Sequence[Sequence[Number | str] | Array | str] | Array | str | None
    """Four points, clockwise from the top left, that the corners of the box or else of the layer go to."""
    effects: Sequence[Effect | str] | Array | str | None
    """Among effects of one type, the first is on top."""
    extra_effects: Sequence[Effect | str] | Array | str | None
    """Effects to add on top of the style's. As a flag, one effect's type and then its values: "stroke 9 red"."""
    fade_to_neutral: bool | Array | None
    """Where the burns, the dodges, vivid and linear light, hard mix and difference are weak, their colour fades to one that changes nothing, as in Photoshop. It acts on effects and on `fill_opacity`. Default: false."""
    faint_edges: bool | Array | None
    """Strokes, spreads and an inner chisel start from every painted pixel of a picture or a group, however faint, as in Photoshop. Default: false."""
    fill: Paint | None
    """A colour, a gradient or a picture. Default: #ff5a36."""
    fill_opacity: Number | str | None
    """The opacity of the layer's content alone. Its effects keep their own. Default: 1."""
    filter: Filters | None
    """Filters as in CSS, such as "contrast(1.2) blur(4px)". They change a picture before its effects, and any other layer with its effects. Default: none."""
    fit: Literal["cover", "contain", "stretch", "tile"] | None
    """How a path or a mask takes up its box. Default: contain."""
    flip: Literal["none", "horizontal", "vertical", "both"] | None
    """Mirrors the layer. Default: none."""
    for_each: str | Sequence[Any] | Array | None
    """In a template, repeats the layer for each item of a list, or of a text with commas, such as "{{tags}}". In each copy, {{item}} is the item."""
    grow: Number | str | None
    """Moves the outline outwards, or inwards if negative, and rounds the corners that this opens. No letter moves."""
    inner: Number | str | None
    """The radius of a star's inner corners, as a share of that of its points. Default: 0.5."""
    line: Number | str | Line | None
    """Draws a line along the shape's path, painted with `fill`: a width, or a table with its caps, dashes and arrows."""
    mask: Paint | None
    """A paint that multiplies the layer's coverage, before its effects. It spans the layer as a fill does."""
    mask_box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that the mask spans instead. Nothing outside it shows."""
    mask_mode: Literal["auto", "alpha", "luminance"] | None
    """Whether the mask is read by its alpha or by its luminance, where white shows and black hides. "auto" takes the luminance of an opaque picture or gradient. Default: auto."""
    mesh: Sequence[Sequence[Number | str] | Array | str] | Array | str | None
    """The control points of a Bézier mesh that the box or else the layer is stretched over: four rows of four, from the top left."""
    mesh_cuts_x: Number | str | Sequence[Number | str] | Array | None
    """The shares of its width at which the `mesh` is split. Each adds three points to every row."""
    mesh_cuts_y: Number | str | Sequence[Number | str] | Array | None
    """The shares of its height at which the `mesh` is split. Each adds three rows."""
    name: str | Number | None
    """What messages and measurements call the layer."""
    opacity: Number | str | None
    """The opacity of the layer with its effects, from 0 to 1. Default: 1."""
    perspective: Number | str | None
    """The camera's distance, for `tilt`. Default: twice the layer's longer side."""
    pivot: Sequence[Number | str] | Array | str | None
    """The point that `flip`, `stretch`, `skew`, `tilt` and `rotate` leave in place. Default: the layer's centre."""
    points: Number | str | None
    """How many points a star has, from 3 to 1000. Default: 5."""
    radius: Number | str | None
    """Rounds the corners of a rectangle. Default: 0."""
    rotate: Number | str | None
    """Turns the layer about its centre, in degrees clockwise. Shadows keep their direction on the canvas. Default: 0."""
    roughen: Number | str | Roughen | None
    """Moves the outline at random, by at most this length. A table also gives the bumps' size, detail and seed."""
    round: Number | str | None
    """Rounds the outline's corners, convex and concave, to this radius. Thin parts and gaps are kept."""
    shape: Required[Literal["rect", "ellipse", "star"] | str]
    """"rect", "ellipse", "star", or SVG path data."""
    skew: Number | str | Sequence[Number | str] | Array | None
    """Turns the layer's upright and level axes, each in degrees clockwise. One number leans the layer as italics do. Default: 0."""
    stored: Stored | None
    """Photoshop's own pixels, drawn in the layer's place while its words, font, fill and place are as imported."""
    stretch: Number | str | Sequence[Number | str] | Array | None
    """Scales the layer by one factor across and one down. Default: 1."""
    style: StyleName | str | Path | None
    """A built-in style's name, a style file, or one of a Photoshop pack: pack.asl#Gold. The layer's own keys win over the style's."""
    style_scale: Number | str | None
    """Multiplies every length in `effects`, which are usually the style's, and none in `extra_effects`. Default: 1."""
    tilt: Number | str | Sequence[Number | str] | Array | None
    """Tilts the layer in perspective about its level and upright axes, in degrees. The first angle leans the top away. Default: 0."""
    twin: Number | str | None
    """Imported layers with the same number here are copies of one Photoshop layer, and take its values together."""
    unsupported: str | Sequence[str] | Array | None
    """What an imported layer has that is not drawn. Each entry is a warning."""
    warp: WarpName | Warp | str | None
    """One of Photoshop's warps: a style's name, or a table with its bend."""
    when: bool | Array | Number | str | Sequence[Any] | None
    """Leaves the layer out, with no room and no gap, if this is blank, false, "no", "off" or 0. In a template it may compare: "{{status}} == draft", or !=."""


class Plate(TypedDict, total=False):
    """The keys of a plate."""

    seed: Number | str | None
    """Another number gives another brush stroke, ring or burst. Default: 0."""
    shape: Literal["rect", "brush", "ring", "ribbon", "burst", "bubble"] | None
    """The plate's outline. Default: "rect", or "bubble" if there is a `tail`."""
    tail: Sequence[Number | str] | Array | str | Literal["none"] | None
    """The point on the canvas that a bubble's or a burst's tail reaches, or "none". Default: a short tail for a bubble."""


class GroupLayer(EffectsByName, total=False):
    """The keys of one group layer."""

    accent: str | None
    """The colour that a built-in style takes its own colours from. It is var(--accent)."""
    align: Literal["left", "center", "right", "start", "end"] | None
    """Where a stack stands across its box, and the alignment of its text unless that has its own. Default: center."""
    anchor: AnchorName | None
    """The point of the layer that lies on `at`. Default: center."""
    at: Sequence[Number | str] | Array | str | None
    """A point to put the layer's anchor on, instead of a box. With neither, the layer is centred."""
    avoid: bool | Array | None
    """Moves the layer to a part of its box that is clear of the subjects below it, and takes the part in which its text is largest. Default: false."""
    background: Paint | None
    """A colour, a gradient or a picture, on a plate that hugs the layers. The group's effects follow the plate."""
    behind: bool | Array | None
    """Draws the layer, with its effects, behind the subjects of the pictures below it. That needs a `subject` that is a matte. Default: false."""
    blend: BlendName | None
    """How the content meets what is below it. Default: normal."""
    blend_interior: bool | Array | None
    """Overlays, satin and inner glows join the content, and so take its `blend` and `fill_opacity`. Default: false."""
    box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that the layer takes. Text wraps and aligns in it."""
    channels: Sequence[Literal["red", "green", "blue"]] | Array | str | None
    """With isolate = false, the only channels that the group's layers may change: any of "red", "green" and "blue"."""
    clip: bool | Array | None
    """Shows the layer only within the content of the nearest unclipped layer below it. Default: false."""
    colors: Mapping[str, str] | str | None
    """Colours under names, such as { brand = "#f50" }, for which any colour here may be var(--brand)."""
    corner_pin: Sequence[Sequence[Number | str] | Array | str] | Array | str | None
    """Four points, clockwise from the top left, that the corners of the box or else of the layer go to."""
    effects: Sequence[Effect | str] | Array | str | None
    """Among effects of one type, the first is on top."""
    extra_effects: Sequence[Effect | str] | Array | str | None
    """Effects to add on top of the style's. As a flag, one effect's type and then its values: "stroke 9 red"."""
    fade_to_neutral: bool | Array | None
    """Where the burns, the dodges, vivid and linear light, hard mix and difference are weak, their colour fades to one that changes nothing, as in Photoshop. It acts on effects and on `fill_opacity`. Default: false."""
    faint_edges: bool | Array | None
    """Strokes, spreads and an inner chisel start from every painted pixel of a picture or a group, however faint, as in Photoshop. Default: false."""
    fill_opacity: Number | str | None
    """The opacity of the layer's content alone. Its effects keep their own. Default: 1."""
    filter: Filters | None
    """Filters as in CSS, such as "contrast(1.2) blur(4px)". They change a picture before its effects, and any other layer with its effects. Default: none."""
    flip: Literal["none", "horizontal", "vertical", "both"] | None
    """Mirrors the layer. Default: none."""
    for_each: str | Sequence[Any] | Array | None
    """In a template, repeats the layer for each item of a list, or of a text with commas, such as "{{tags}}". In each copy, {{item}} is the item."""
    gap: Literal["auto"] | Number | str | None
    """The space between the layers of a stack, or "auto" to spread them from end to end of its box. Default: 24."""
    isolate: bool | Array | None
    """Whether the group's layers blend only with each other, and not with what is below the group. Default: only if the group has effects, a filter, opacity, a blend, a mask or an erasing layer."""
    layers: Required[Sequence[Layer] | Array]
    """Bottom first."""
    mask: Paint | None
    """A paint that multiplies the layer's coverage, before its effects. It spans the layer as a fill does."""
    mask_box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that the mask spans instead. Nothing outside it shows."""
    mask_mode: Literal["auto", "alpha", "luminance"] | None
    """Whether the mask is read by its alpha or by its luminance, where white shows and black hides. "auto" takes the luminance of an opaque picture or gradient. Default: auto."""
    mesh: Sequence[Sequence[Number | str] | Array | str] | Array | str | None
    """The control points of a Bézier mesh that the box or else the layer is stretched over: four rows of four, from the top left."""
    mesh_cuts_x: Number | str | Sequence[Number | str] | Array | None
    """The shares of its width at which the `mesh` is split. Each adds three points to every row."""
    mesh_cuts_y: Number | str | Sequence[Number | str] | Array | None
    """The shares of its height at which the `mesh` is split. Each adds three rows."""
    name: str | Number | None
    """What messages and measurements call the layer."""
    opacity: Number | str | None
    """The opacity of the layer with its effects, from 0 to 1. Default: 1."""
    padding: Number | str | Sequence[Number | str] | Array | None
    """Room round the layers: one length, or one across and one down. Default: 24 with a background, 8 for a ring, a burst or a bubble, else 0."""
    perspective: Number | str | None
    """The camera's distance, for `tilt`. Default: twice the layer's longer side."""
    pivot: Sequence[Number | str] | Array | str | None
    """The point that `flip`, `stretch`, `skew`, `tilt` and `rotate` leave in place. Default: the layer's centre."""
    plate: Literal["rect", "brush", "ring", "ribbon", "burst", "bubble"] | Plate | str | None
    """The outline of the background: a shape's name, or a table with its `seed` and `tail`."""
    radius: Number | str | None
    """Rounds the corners of the background. Default: 0."""
    rotate: Number | str | None
    """Turns the layer about its centre, in degrees clockwise. Shadows keep their direction on the canvas. Default: 0."""
    skew: Number | str | Sequence[Number | str] | Array | None
    """Turns the layer's upright and level axes, each in degrees clockwise. One number leans the layer as italics do. Default: 0."""
    stack: Literal["vertical", "horizontal", "wrap"] | None
    """Sets the layers one after another. Text that is fitted takes the room that the others leave."""
    stretch: Number | str | Sequence[Number | str] | Array | None
    """Scales the layer by one factor across and one down. Default: 1."""
    style: StyleName | str | Path | None
    """A built-in style's name, a style file, or one of a Photoshop pack: pack.asl#Gold. The layer's own keys win over the style's."""
    style_scale: Number | str | None
    """Multiplies every length in `effects`, which are usually the style's, and none in `extra_effects`. Default: 1."""
    tilt: Number | str | Sequence[Number | str] | Array | None
    """Tilts the layer in perspective about its level and upright axes, in degrees. The first angle leans the top away. Default: 0."""
    twin: Number | str | None
    """Imported layers with the same number here are copies of one Photoshop layer, and take its values together."""
    unsupported: str | Sequence[str] | Array | None
    """What an imported layer has that is not drawn. Each entry is a warning."""
    valign: Literal["top", "center", "bottom", "baseline"] | None
    """Where a stack stands down its box, and its layers in their row. Default: center."""
    warp: WarpName | Warp | str | None
    """One of Photoshop's warps: a style's name, or a table with its bend."""
    when: bool | Array | Number | str | Sequence[Any] | None
    """Leaves the layer out, with no room and no gap, if this is blank, false, "no", "off" or 0. In a template it may compare: "{{status}} == draft", or !=."""


class AdjustLayer(TypedDict, total=False):
    """The keys of one adjust layer."""

    accent: str | None
    """The colour that a built-in style takes its own colours from. It is var(--accent)."""
    adjust: Required[Filters]
    """Filters for what is below this layer in its group, such as "grayscale(1) blur(8px)". Default: none."""
    behind: bool | Array | None
    """Draws the layer, with its effects, behind the subjects of the pictures below it. That needs a `subject` that is a matte. Default: false."""
    blend: BlendName | None
    """How the content meets what is below it. Default: normal."""
    box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that is changed. Default: all that is below."""
    clip: bool | Array | None
    """Shows the layer only within the content of the nearest unclipped layer below it. Default: false."""
    colors: Mapping[str, str] | None
    """Colours under names, such as { brand = "#f50" }, for which any colour here may be var(--brand)."""
    fill_opacity: Number | str | None
    """The opacity of the layer's content alone. Its effects keep their own. Default: 1."""
    for_each: str | Sequence[Any] | Array | None
    """In a template, repeats the layer for each item of a list, or of a text with commas, such as "{{tags}}". In each copy, {{item}} is the item."""
    mask: Paint | None
    """A paint that multiplies the layer's coverage, before its effects. It spans the layer as a fill does."""
    mask_box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that the mask spans instead. Nothing outside it shows."""
    mask_mode: Literal["auto", "alpha", "luminance"] | None
    """Whether the mask is read by its alpha or by its luminance, where white shows and black hides. "auto" takes the luminance of an opaque picture or gradient. Default: auto."""
    name: str | Number | None
    """What messages and measurements call the layer."""
    opacity: Number | str | None
    """The opacity of the layer with its effects, from 0 to 1. Default: 1."""
    style: StyleName | str | Path | None
    """A built-in style's name, a style file, or one of a Photoshop pack: pack.asl#Gold. The layer's own keys win over the style's."""
    twin: Number | str | None
    """Imported layers with the same number here are copies of one Photoshop layer, and take its values together."""
    unsupported: str | Sequence[str] | Array | None
    """What an imported layer has that is not drawn. Each entry is a warning."""
    when: bool | Array | Number | str | Sequence[Any] | None
    """Leaves the layer out, with no room and no gap, if this is blank, false, "no", "off" or 0. In a template it may compare: "{{status}} == draft", or !=."""


class BlackAndWhiteFilter(TypedDict, total=False):
    """Makes each colour grey, and says how light each hue becomes."""

    blues: Number | str | None
    """The same for blue. Default: 0.2."""
    cyans: Number | str | None
    """The same for cyan. Default: 0.6."""
    greens: Number | str | None
    """The same for green. Default: 0.4."""
    magentas: Number | str | None
    """The same for magenta. Default: 0.8."""
    reds: Number | str | None
    """The grey that pure red becomes, in which 0 is black and 1 is white. It may be from -2 to 3. Default: 0.4."""
    tint: str | None
    """The greys take the hue and the strength of this colour. Default: gray."""
    type: Required[Literal["black-and-white"]]
    yellows: Number | str | None
    """The same for yellow. Default: 0.6."""


class BlurFilter(TypedDict, total=False):
    """A Gaussian blur."""

    radius: Number | str | None
    """The Gaussian's sigma, as in CSS. That is half of what a shadow's `blur` would be. Default: 0."""
    type: Required[Literal["blur"]]


class BrightnessFilter(TypedDict, total=False):
    """Multiplies red, green and blue."""

    amount: Number | str | None
    """The factor. 0 gives black, and 1 changes nothing. Default: 1."""
    type: Required[Literal["brightness"]]


class BrightnessContrastFilter(TypedDict, total=False):
    """Changes the middle tones, and keeps black and white as they are."""

    brightness: Number | str | None
    """From -2 for darker to 2 for lighter. Default: 0."""
    contrast: Number | str | None
    """From -1 for flatter to 1 for harder. Default: 0."""
    type: Required[Literal["brightness-contrast"]]


class ChannelMixerFilter(TypedDict, total=False):
    """Makes each channel anew from the three old ones."""

    blue: Sequence[Number | str] | Array | str | None
    """The same for the new blue. Default: 0 0 1."""
    green: Sequence[Number | str] | Array | str | None
    """The same for the new green. Default: 0 1 0."""
    linear: bool | Array | None
    """Mixes linear light, as a change of colour space does. Default: false."""
    red: Sequence[Number | str] | Array | str | None
    """The new red's shares of the old red, green and blue. A fourth number is added to it. Default: 1 0 0."""
    type: Required[Literal["channel-mixer"]]


class ColorBalanceFilter(TypedDict, total=False):
    """Tints the dark, the middle and the light tones apart."""

    highlights: Sequence[Number | str] | Array | str | None
    """The same for the light tones. Default: 0 0 0."""
    keep_brightness: bool | Array | None
    """Counts only the differences between red, green and blue, so that the picture stays about as bright. Default: true."""
    midtones: Sequence[Number | str] | Array | str | None
    """How much red, green and blue the middle tones gain, each from -1 to 1. Default: 0 0 0."""
    shadows: Sequence[Number | str] | Array | str | None
    """The same for the dark tones. Default: 0 0 0."""
    type: Required[Literal["color-balance"]]


class ColorizeFilter(TypedDict, total=False):
    """Gives every colour one hue and one saturation."""

    hue: Number | str | None
    """The hue, in degrees as in CSS's hsl(): 0 is red, 120 is green and 240 is blue. Default: 30."""
    lightness: Number | str | None
    """From -1 for black to 1 for white. Default: 0."""
    saturation: Number | str | None
    """From 0 for grey to 1 for the purest colour. Default: 0.25."""
    type: Required[Literal["colorize"]]


class ContrastFilter(TypedDict, total=False):
    """Moves each channel away from mid grey, or towards it."""

    amount: Number | str | None
    """The factor. 0 gives grey, and 1 changes nothing. Default: 1."""
    type: Required[Literal["contrast"]]


class CurvesFilter(TypedDict, total=False):
    """Passes each channel through a smooth curve."""

    channel: Literal["red", "green", "blue", "all"] | None
    """The channel that changes. Default: all."""
    points: ContourName | Sequence[Sequence[Number | str] | Array] | Array | str | None
    """The points of the curve, each an input and an output from 0 to 1, or the name of a contour. Default: linear."""
    type: Required[Literal["curves"]]


class DisplaceFilter(TypedDict, total=False):
    """Moves each pixel by the brightness of a paint, for ripples and rough edges."""

    amount: Sequence[Number | str] | Array | str | None
    """How far white moves a pixel, across and down. Black moves it by the opposite. Default: 10 10."""
    by: Paint | None
    """The paint, which spans the layer. Mid grey moves nothing."""
    type: Required[Literal["displace"]]


class ExposureFilter(TypedDict, total=False):
    """Lets in more light or less, as a camera does."""

    gamma: Number | str | None
    """A gamma over 1 then lightens the middle tones. Default: 1."""
    offset: Number | str | None
    """This much light is then added everywhere, which shows most in the shadows. White's light is 1. Default: 0."""
    stops: Number | str | None
    """Each stop doubles the light, and each negative one halves it. Default: 0."""
    type: Required[Literal["exposure"]]


class GradientMapFilter(TypedDict, total=False):
    """Replaces each colour by a gradient's colour at its luma, 0.3 R + 0.59 G + 0.11 B."""

    stops: str | Mapping[str, Any] | None
    """The colours from dark to light, as the stops of a CSS gradient: "navy, tomato 60%, gold". A gradient's table will do. Default: black, white."""
    type: Required[Literal["gradient-map"]]


class GrainFilter(TypedDict, total=False):
    """Adds film grain, which is the same in every picture."""

    amount: Number | str | None
    """The strength, from 0 to 1. Default: 0.2."""
    size: Number | str | None
    """The size of a grain. It is never under one pixel of the picture. Default: 1."""
    type: Required[Literal["grain"]]


class GrayscaleFilter(TypedDict, total=False):
    """Takes the colour out."""

    amount: Number | str | None
    """How far, from 0 to 1. Default: 1."""
    type: Required[Literal["grayscale"]]


class HalftoneFilter(TypedDict, total=False):
    """Prints each channel as dots, whose area keeps the tone."""

    angle: Number | str | None
    """The grid's turn, in degrees clockwise. Default: 45."""
    pitch: Number | str | None
    """The distance from one dot to the next. Default: 8."""
    type: Required[Literal["halftone"]]


class HueRotateFilter(TypedDict, total=False):
    """Turns each colour round the colour wheel."""

    angle: Number | str | None
    """The turn, in degrees. Default: 0."""
    type: Required[Literal["hue-rotate"]]


class HueSaturationFilter(TypedDict, total=False):
    """Changes the hue, the saturation and the lightness of all colours, or of some."""

    blues: Sequence[Number | str] | Array | str | None
    """The same for the blues."""
    cyans: Sequence[Number | str] | Array | str | None
    """The same for the cyans."""
    greens: Sequence[Number | str] | Array | str | None
    """The same for the greens."""
    hue: Number | str | None
    """The turn round the colour wheel, in degrees. Default: 0."""
    lightness: Number | str | None
    """From -1 for black to 1 for white. Default: 0."""
    magentas: Sequence[Number | str] | Array | str | None
    """The same for the magentas."""
    reds: Sequence[Number | str] | Array | str | None
    """Those three changes for the reds alone. Four more angles say where the reds start, are full, stop being full and end."""
    saturation: Number | str | None
    """From -1 for grey to 1 for the purest colours. Default: 0."""
    type: Required[Literal["hue-saturation"]]
    yellows: Sequence[Number | str] | Array | str | None
    """The same for the yellows."""


class InvertFilter(TypedDict, total=False):
    """Makes a negative."""

    amount: Number | str | None
    """How far, from 0 to 1. Default: 1."""
    type: Required[Literal["invert"]]


class LevelsFilter(TypedDict, total=False):
    """Stretches the tones between a black point and a white point."""

    black: Number | str | None
    """The tone that becomes black, from 0 to 1. Default: 0."""
    channel: Literal["red", "green", "blue", "all"] | None
    """The channel that changes. Default: all."""
    gamma: Number | str | None
    """A gamma over 1 lightens the tones between. Default: 1."""
    output: Sequence[Number | str] | Array | str | None
    """The two tones that black and white then become. "0.1 1" fades the shadows. Default: 0 1."""
    type: Required[Literal["levels"]]
    white: Number | str | None
    """The tone that becomes white, from 0 to 1. Default: 1."""


class MotionBlurFilter(TypedDict, total=False):
    """The mean along a line that is centred on each pixel."""

    angle: Number | str | None
    """The line's direction, in degrees clockwise from the right. Default: 0."""
    length: Number | str | None
    """The line's length. Default: 20."""
    type: Required[Literal["motion-blur"]]


class OpacityFilter(TypedDict, total=False):
    """Multiplies the alpha."""

    amount: Number | str | None
    """The factor, from 0 to 1. Default: 1."""
    type: Required[Literal["opacity"]]


class PhotoFilterFilter(TypedDict, total=False):
    """Warms, cools or tints the picture, as coloured glass does."""

    color: str | None
    """The glass's colour. The default warms. Default: #ec8a00."""
    density: Number | str | None
    """How strong the glass is, from 0 to 1. Default: 0.25."""
    keep_brightness: bool | Array | None
    """Gives each colour its old brightness back. Default: true."""
    type: Required[Literal["photo-filter"]]


class PixelateFilter(TypedDict, total=False):
    """Gives each square of a grid the mean of its pixels. The grid counts from the layer's corner."""

    size: Number | str | None
    """The side of a square. Default: 8."""
    type: Required[Literal["pixelate"]]


class PosterizeFilter(TypedDict, total=False):
    """Leaves a few evenly spaced levels in each channel."""

    levels: Number | str | None
    """How many levels, from 2 to 256. Default: 4."""
    type: Required[Literal["posterize"]]


class RgbSplitFilter(TypedDict, total=False):
    """Moves red one way and blue the other."""

    offset: Sequence[Number | str] | Array | str | None
    """How far red moves, across and down. Blue moves by the opposite. Default: 4 0."""
    type: Required[Literal["rgb-split"]]


class SaturateFilter(TypedDict, total=False):
    """Moves each colour away from its grey, or towards it."""

    amount: Number | str | None
    """The factor. 0 gives grey, and 1 changes nothing. Default: 1."""
    type: Required[Literal["saturate"]]


class SepiaFilter(TypedDict, total=False):
    """Gives the brown tones of an old print."""

    amount: Number | str | None
    """How far, from 0 to 1. Default: 1."""
    type: Required[Literal["sepia"]]


class SharpenFilter(TypedDict, total=False):
    """Steepens edges, as an unsharp mask does."""

    amount: Number | str | None
    """The strength, from 0 to 10. 1 doubles the finest detail. Default: 0.5."""
    radius: Number | str | None
    """The sigma of the blur that tells detail from the rest. Default: 1."""
    type: Required[Literal["sharpen"]]


class ThresholdFilter(TypedDict, total=False):
    """Makes each pixel black or white, by its luma."""

    level: Number | str | None
    """The luma from which a pixel is white, from 0 to 1. Default: 0.5."""
    type: Required[Literal["threshold"]]


class VibranceFilter(TypedDict, total=False):
    """Strengthens pale colours more than strong ones, and spares skin."""

    amount: Number | str | None
    """From -1 for muted to 1 for vivid. Default: 0.5."""
    saturation: Number | str | None
    """A further change of all colours alike, from -1 for grey to 1. Default: 0."""
    type: Required[Literal["vibrance"]]


class VignetteFilter(TypedDict, total=False):
    """Darkens the layer towards its corners."""

    amount: Number | str | None
    """The share of their brightness that the corners lose, from 0 to 1. Default: 0.5."""
    type: Required[Literal["vignette"]]


CanvasName: TypeAlias = Literal["youtube", "og", "x", "x-header", "instagram", "instagram-portrait", "story", "linkedin", "github", "pinterest", "bilibili", "wechat", "xiaohongshu", "douyin", "720p", "1080p", "4k", "background"]


class Scene(TypedDict, total=False):
    """A whole scene."""

    background: Paint | None
    """A colour, a gradient or a picture. Without one, the canvas is transparent."""
    canvas: CanvasName | Sequence[Number | str] | Array | str | None
    """Width and height, a name such as "youtube", or "background" for the size of that picture. Without one, the canvas wraps all that is painted."""
    colors: Mapping[str, str] | None
    """Colours under names, such as { brand = "#f50" }, for which any colour here may be var(--brand)."""
    contents: Mapping[str, Any] | None
    """What imported smart objects show, under names: pictures, and documents with a canvas and layers. A layer's image names one as "#name"."""
    defaults: Mapping[str, Any] | None
    """Values for the placeholders whose cell is empty or absent, such as { accent = "blue" }."""
    font_aliases: Mapping[str, str | Sequence[str] | Array | Path | Sequence[Path]] | None
    """Fonts to draw in place of others, such as { ArialMT = "Liberation Sans" }."""
    fonts: str | Sequence[str] | Array | Path | Sequence[Path] | None
    """Font files or folders to load."""
    layers: Sequence[Layer] | Array | None
    """Bottom first."""
    padding: Number | str | Sequence[Number | str] | Array | None
    """Room round an automatic canvas's contents, or round a fixed canvas's default text box. Default: 32."""
    palette: str | Picture | None
    """A picture's file, or "background", whose colours are then var(--dominant), var(--vibrant), var(--muted), var(--dark) and var(--light)."""
    scale: Number | str | None
    """Multiplies every length: 2 draws the same picture at twice the size. Default: 1."""
    system_fonts: bool | Array | None
    """With false, only the listed and built-in fonts are used, for the same pixels on every machine. Default: true."""
    version: Number | str | None
    """The version of the scene format. Default: 1."""


class TextOptions(EffectsByName, total=False):
    """The keyword arguments of `text`: the scene's keys, the layer's, and effects by name."""

    accent: str | None
    """The colour that a built-in style takes its own colours from. It is var(--accent)."""
    align: Literal["left", "center", "right", "start", "end"] | None
    """Where lines stand across the box. Default: center."""
    anchor: AnchorName | None
    """The point of the layer that lies on `at`. Default: center."""
    arc: Number | str | None
    """Bends the baseline through this many degrees: an arch, or a smile if negative. Default: 0."""
    arc_radius: Number | str | None
    """Sets the text over the top of a circle, or if negative along its bottom. The centre is `at`, or the middle of the box."""
    at: Sequence[Number | str] | Array | str | None
    """A point to put the layer's anchor on, instead of a box. With neither, the layer is centred."""
    avoid: bool | Array | None
    """Moves the layer to a part of its box that is clear of the subjects below it, and takes the part in which its text is largest. Default: false."""
    behind: bool | Array | None
    """Draws the layer, with its effects, behind the subjects of the pictures below it. That needs a `subject` that is a matte. Default: false."""
    blend: BlendName | None
    """How the content meets what is below it. Default: normal."""
    blend_interior: bool | Array | None
    """Overlays, satin and inner glows join the content, and so take its `blend` and `fill_opacity`. Default: false."""
    bottom_edge: Number | str | None
    """How far below the last baseline the text's frame ends."""
    box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that the layer takes. Text wraps and aligns in it."""
    box_shape: Literal["rect", "ellipse"] | None
    """The shape in its box within which the text wraps and fits. Default: rect."""
    center_capitals: bool | Array | None
    """In vertical text, centres turned letters at half their cap height, and not between the font's ascent and descent. Default: false."""
    clip: bool | Array | None
    """Shows the layer only within the content of the nearest unclipped layer below it. Default: false."""
    colors: Mapping[str, str] | None
    """Colours under names, such as { brand = "#f50" }, for which any colour here may be var(--brand)."""
    corner_pin: Sequence[Sequence[Number | str] | Array | str] | Array | str | None
    """Four points, clockwise from the top left, that the corners of the box or else of the layer go to."""
    direction: Literal["auto", "ltr", "rtl"] | None
    """The direction of paragraphs. Default: auto."""
    effects: Sequence[Effect | str] | Array | str | None
    """Among effects of one type, the first is on top."""
    extra_effects: Sequence[Effect | str] | Array | str | None
    """Effects to add on top of the style's. As a flag, one effect's type and then its values: "stroke 9 red"."""
    fade_to_neutral: bool | Array | None
    """Where the burns, the dodges, vivid and linear light, hard mix and difference are weak, their colour fades to one that changes nothing, as in Photoshop. It acts on effects and on `fill_opacity`. Default: false."""
    faint_edges: bool | Array | None
    """Strokes, spreads and an inner chisel start from every painted pixel of a picture or a group, however faint, as in Photoshop. Default: false."""
    faux_bold: bool | Array | None
    """Thickens the letters and spaces them out by 0.03 em, even if the family has a bold."""
    faux_italic: bool | Array | None
    """Slants the letters, even if the family has an italic."""
    features: str | Sequence[str] | Array | None
    """OpenType features to turn on or off, such as "ss01" and "-liga"."""
    fill: Paint | None
    """A colour, a gradient or a picture. Default: #ff5a36."""
    fill_opacity: Number | str | None
    """The opacity of the layer's content alone. Its effects keep their own. Default: 1."""
    filter: Filters | None
    """Filters as in CSS, such as "contrast(1.2) blur(4px)". They change a picture before its effects, and any other layer with its effects. Default: none."""
    flip: Literal["none", "horizontal", "vertical", "both"] | None
    """Mirrors the layer. Default: none."""
    font: str | Sequence[str] | Array | Path | Sequence[Path] | None
    """A family or full name, a generic name, a file, or several with commas to fall back through. Default: Inter, bold."""
    for_each: str | Sequence[Any] | Array | None
    """In a template, repeats the layer for each item of a list, or of a text with commas, such as "{{tags}}". In each copy, {{item}} is the item."""
    front: Literal["last", "first"] | None
    """Which of the separate parts lies on top. Default: last."""
    grow: Number | str | None
    """Moves the outline outwards, or inwards if negative, and rounds the corners that this opens. No letter moves."""
    highlight: bool | Array | str | Highlight | None
    """A plate behind the lines: a colour, a shape, or a table of its keys."""
    indent: Number | str | None
    """Indents the first line of each paragraph or, if negative, all its other lines. Default: 0."""
    italic: bool | Array | None
    """Takes the family's italic, or slants the letters if it has none."""
    justify: bool | Array | None
    """Spreads each line that wraps from one side of the box to the other. A paragraph's last follows `align`. On a path or a circle, it spreads the letters along all of it. Default: false."""
    language: str | None
    """A BCP 47 tag, which picks regional and language-specific forms."""
    letter_spacing: Number | str | None
    """Adds space between letters. Default: 0."""
    letters: Letters | str | None
    """Fills, opacities, rises, turns and scales that the letters take in turn."""
    line_height: Number | str | None
    """The distance from baseline to baseline, as a multiple of the size or, with a fixed size, a length such as "48px". Default: 1.15, or more if two lines' ink would touch."""
    mask: Paint | None
    """A paint that multiplies the layer's coverage, before its effects. It spans the layer as a fill does."""
    mask_box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that the mask spans instead. Nothing outside it shows."""
    mask_mode: Literal["auto", "alpha", "luminance"] | None
    """Whether the mask is read by its alpha or by its luminance, where white shows and black hides. "auto" takes the luminance of an opaque picture or gradient. Default: auto."""
    max_lines: Number | str | None
    """The most lines that the text may take."""
    max_size: Number | str | None
    """The largest size that "fit" may choose."""
    mesh: Sequence[Sequence[Number | str] | Array | str] | Array | str | None
    """The control points of a Bézier mesh that the box or else the layer is stretched over: four rows of four, from the top left."""
    mesh_cuts_x: Number | str | Sequence[Number | str] | Array | None
    """The shares of its width at which the `mesh` is split. Each adds three points to every row."""
    mesh_cuts_y: Number | str | Sequence[Number | str] | Array | None
    """The shares of its height at which the `mesh` is split. Each adds three rows."""
    min_contrast: Number | str | None
    """The WCAG contrast to reach, from 1 to 21, by adding a soft scrim if need be. 1 accepts any."""
    min_size: Number | str | None
    """The smallest size that "fit" may choose. Default: 12."""
    missing_glyphs: Literal["error", "skip", "box"] | None
    """What becomes of a character that no font has. Default: error."""
    name: str | Number | None
    """What messages and measurements call the layer."""
    opacity: Number | str | None
    """The opacity of the layer with its effects, from 0 to 1. Default: 1."""
    overflow: Literal["warn", "ellipsis", "error"] | None
    """What becomes of text that does not fit. Default: warn."""
    paint_box: Literal["layer", "line", "word", "letter"] | None
    """What gradients and pictures span, in the fill and in effects: the layer, or each line, word or letter. Default: layer."""
    paragraph_spacing: Number | str | None
    """Adds to the distance between lines at each line break in the text. Default: 0."""
    path: str | None
    """SVG path data on the canvas, which the text follows in one line. `align` and `valign` place it on the path."""
    path_offset: Number | str | None
    """Slides the text along its path: a length, or a percentage of the path's."""
    perspective: Number | str | None
    """The camera's distance, for `tilt`. Default: twice the layer's longer side."""
    pivot: Sequence[Number | str] | Array | str | None
    """The point that `flip`, `stretch`, `skew`, `tilt` and `rotate` leave in place. Default: the layer's centre."""
    punctuation: Literal["trim", "full"] | None
    """Whether full-width marks give up their empty halves, at a line's ends and beside each other. Default: trim."""
    room: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of an area in which text with `at` and `shrink` may also wrap. It turns and stretches with the layer, as a `box` does."""
    room_lines: Number | str | None
    """How many lines `at` was chosen for, in a `room`. With 1, text wraps only if that makes it much larger. Default: 1."""
    rotate: Number | str | None
    """Turns the layer about its centre, in degrees clockwise. Shadows keep their direction on the canvas. Default: 0."""
    roughen: Number | str | Roughen | None
    """Moves the outline at random, by at most this length. A table also gives the bumps' size, detail and seed."""
    round: Number | str | None
    """Rounds the outline's corners, convex and concave, to this radius. Thin parts and gaps are kept."""
    ruby: bool | Array | None
    """Reads HTML's tags for readings, such as furigana or pinyin, and sets each reading over its base at half size. Default: false."""
    separate: Literal["none", "letter", "word", "line"] | None
    """Draws each letter, word or line with its own effects, as if it were a layer, so that overlapping letters each keep their stroke. Default: none."""
    shrink: bool | Array | None
    """Keeps `size` until the ink would leave the box, or the canvas if the text is placed by `at`, and then lowers it. Effects do not count. Default: false."""
    shrink_box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the room for `shrink`, in place of the canvas."""
    size: Number | str | None
    """The font's size in pixels to the em, or "fit": the largest at which ink and strokes stay in the box. "fit-lines" gives each line its own, so that all are equally wide. Default: "fit" where there is a box or a fixed canvas, else 128."""
    skew: Number | str | Sequence[Number | str] | Array | None
    """Turns the layer's upright and level axes, each in degrees clockwise. One number leans the layer as italics do. Default: 0."""
    spans: Mapping[str, Span] | str | None
    """Named looks that tags in the text apply. Tags of other names are plain text."""
    stored: Stored | None
    """Photoshop's own pixels, drawn in the layer's place while its words, font, fill and place are as imported."""
    stretch: Number | str | Sequence[Number | str] | Array | None
    """Scales the layer by one factor across and one down. Default: 1."""
    strike: bool | Array | str | Strike | None
    """Draws a line through the text: true, a style, a colour, or a table of its keys. Default: false."""
    style: StyleName | str | Path | None
    """A built-in style's name, a style file, or one of a Photoshop pack: pack.asl#Gold. The layer's own keys win over the style's."""
    style_scale: Number | str | None
    """Multiplies every length in `effects`, which are usually the style's, and none in `extra_effects`. Default: 1."""
    text_gamma: Number | str | None
    """Mixes the letters' edges and their `opacity` with the ground in linear light raised to 1 / this. Photoshop has 1.45, which makes light text bolder. Default: as browsers do, which is near 2.2."""
    tilt: Number | str | Sequence[Number | str] | Array | None
    """Tilts the layer in perspective about its level and upright axes, in degrees. The first angle leans the top away. Default: 0."""
    top_edge: Literal["cap-height", "ascender", "d-height"] | Number | str | None
    """Where the text's frame starts, for `valign`, `anchor` and `warp`: "cap-height", "ascender", "d-height", or a length above the first baseline. Default: cap-height."""
    transform: Literal["none", "uppercase", "lowercase", "capitalize", "small-caps"] | None
    """A change of letter case. Default: none."""
    twin: Number | str | None
    """Imported layers with the same number here are copies of one Photoshop layer, and take its values together."""
    underline: bool | Array | str | Strike | None
    """Draws a line under the text: true, a style, a colour, or a table of its keys. Default: false."""
    unsupported: str | Sequence[str] | Array | None
    """What an imported layer has that is not drawn. Each entry is a warning."""
    upright: bool | Array | None
    """In vertical text, stands every letter upright, and turns none. Default: false."""
    upright_digits: Number | str | None
    """In vertical text, a number of at most this many digits stands upright in one cell. 0 turns them all, and "!?" too. Default: 2."""
    valign: Literal["top", "center", "bottom"] | None
    """Where the text stands down the box. Default: center."""
    variations: Mapping[str, Number | str] | str | None
    """Values for a variable font's axes, such as wdth = 80. With opsz = "auto", optical size follows the size."""
    warn_shrink: Number | str | None
    """Warns if `shrink` leaves less than this share of `size`. Default: 0."""
    warp: WarpName | Warp | str | None
    """One of Photoshop's warps: a style's name, or a table with its bend."""
    weight: WeightName | Number | str | None
    """The font's weight, from 1 to 1000, or a name such as "bold"."""
    when: bool | Array | Number | str | Sequence[Any] | None
    """Leaves the layer out, with no room and no gap, if this is blank, false, "no", "off" or 0. In a template it may compare: "{{status}} == draft", or !=."""
    wrap: Literal["balance", "greedy", "none"] | None
    """How lines are broken. Default: balance."""
    writing: Literal["horizontal", "vertical", "vertical-rl", "vertical-lr"] | None
    """Whether the text runs in lines or in columns. "vertical" starts on the right, or in Mongolian on the left. Default: horizontal."""
    background: Paint | None
    """A colour, a gradient or a picture. Without one, the canvas is transparent."""
    canvas: CanvasName | Sequence[Number | str] | Array | str | None
    """Width and height, a name such as "youtube", or "background" for the size of that picture. Without one, the canvas wraps all that is painted."""
    contents: Mapping[str, Any] | None
    """What imported smart objects show, under names: pictures, and documents with a canvas and layers. A layer's image names one as "#name"."""
    defaults: Mapping[str, Any] | None
    """Values for the placeholders whose cell is empty or absent, such as { accent = "blue" }."""
    font_aliases: Mapping[str, str | Sequence[str] | Array | Path | Sequence[Path]] | None
    """Fonts to draw in place of others, such as { ArialMT = "Liberation Sans" }."""
    fonts: str | Sequence[str] | Array | Path | Sequence[Path] | None
    """Font files or folders to load."""
    padding: Number | str | Sequence[Number | str] | Array | None
    """Room round an automatic canvas's contents, or round a fixed canvas's default text box. Default: 32."""
    palette: str | Picture | None
    """A picture's file, or "background", whose colours are then var(--dominant), var(--vibrant), var(--muted), var(--dark) and var(--light)."""
    scale: Number | str | None
    """Multiplies every length: 2 draws the same picture at twice the size. Default: 1."""
    system_fonts: bool | Array | None
    """With false, only the listed and built-in fonts are used, for the same pixels on every machine. Default: true."""
    version: Number | str | None
    """The version of the scene format. Default: 1."""


class ImageOptions(EffectsByName, total=False):
    """The keyword arguments of `image`: the scene's keys, the layer's, and effects by name."""

    accent: str | None
    """The colour that a built-in style takes its own colours from. It is var(--accent)."""
    anchor: AnchorName | None
    """The point of the layer that lies on `at`. Default: center."""
    at: Sequence[Number | str] | Array | str | None
    """A point to put the layer's anchor on, instead of a box. With neither, the layer is centred."""
    behind: bool | Array | None
    """Draws the layer, with its effects, behind the subjects of the pictures below it. That needs a `subject` that is a matte. Default: false."""
    blend: BlendName | None
    """How the content meets what is below it. Default: normal."""
    blend_interior: bool | Array | None
    """Overlays, satin and inner glows join the content, and so take its `blend` and `fill_opacity`. Default: false."""
    blur: Number | str | None
    """Softens the picture: a Gaussian with sigma = blur / 2. Default: 0."""
    box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that the layer takes. Text wraps and aligns in it."""
    clip: bool | Array | None
    """Shows the layer only within the content of the nearest unclipped layer below it. Default: false."""
    colors: Mapping[str, str] | None
    """Colours under names, such as { brand = "#f50" }, for which any colour here may be var(--brand)."""
    corner_pin: Sequence[Sequence[Number | str] | Array | str] | Array | str | None
    """Four points, clockwise from the top left, that the corners of the box or else of the layer go to."""
    darken: Number | str | None
    """Mixes in this much black, from 0 to 1. Default: 0."""
    effects: Sequence[Effect | str] | Array | str | None
    """Among effects of one type, the first is on top."""
    extra_effects: Sequence[Effect | str] | Array | str | None
    """Effects to add on top of the style's. As a flag, one effect's type and then its values: "stroke 9 red"."""
    fade_to_neutral: bool | Array | None
    """Where the burns, the dodges, vivid and linear light, hard mix and difference are weak, their colour fades to one that changes nothing, as in Photoshop. It acts on effects and on `fill_opacity`. Default: false."""
    faint_edges: bool | Array | None
    """Strokes, spreads and an inner chisel start from every painted pixel of a picture or a group, however faint, as in Photoshop. Default: false."""
    fill_opacity: Number | str | None
    """The opacity of the layer's content alone. Its effects keep their own. Default: 1."""
    filter: Filters | None
    """Filters as in CSS, such as "contrast(1.2) blur(4px)". They change a picture before its effects, and any other layer with its effects. Default: none."""
    fit: Literal["cover", "contain", "stretch", "tile"] | None
    """How the picture takes up its rectangle. A paint covers it by default, and a layer is contained."""
    flip: Literal["none", "horizontal", "vertical", "both"] | None
    """Mirrors the layer. Default: none."""
    focus: Sequence[Number | str] | Array | str | None
    """The point of the picture to keep in view, in fractions of its width and height. Default: its subject, or else its centre."""
    for_each: str | Sequence[Any] | Array | None
    """In a template, repeats the layer for each item of a list, or of a text with commas, such as "{{tags}}". In each copy, {{item}} is the item."""
    invert_alpha: bool | Array | None
    """Reads alpha as 1 − alpha, as game engines' scene captures store it. Default: false."""
    mask: Paint | None
    """A paint that multiplies the layer's coverage, before its effects. It spans the layer as a fill does."""
    mask_box: Sequence[Number | str] | Array | str | None
    """The x, y, width and height of the rectangle that the mask spans instead. Nothing outside it shows."""
    mask_mode: Literal["auto", "alpha", "luminance"] | None
    """Whether the mask is read by its alpha or by its luminance, where white shows and black hides. "auto" takes the luminance of an opaque picture or gradient. Default: auto."""
    matte: str | Picture | None
    """Cuts the picture out: a grey picture in which its subject is white, or a cut-out of that subject. It is stretched over the picture."""
    mesh: Sequence[Sequence[Number | str] | Array | str] | Array | str | None
    """The control points of a Bézier mesh that the box or else the layer is stretched over: four rows of four, from the top left."""
    mesh_cuts_x: Number | str | Sequence[Number | str] | Array | None
    """The shares of its width at which the `mesh` is split. Each adds three points to every row."""
    mesh_cuts_y: Number | str | Sequence[Number | str] | Array | None
    """The shares of its height at which the `mesh` is split. Each adds three rows."""
    name: str | Number | None
    """What messages and measurements call the layer."""
    opacity: Number | str | None
    """The opacity of the layer with its effects, from 0 to 1. Default: 1."""
    perspective: Number | str | None
    """The camera's distance, for `tilt`. Default: twice the layer's longer side."""
    pivot: Sequence[Number | str] | Array | str | None
    """The point that `flip`, `stretch`, `skew`, `tilt` and `rotate` leave in place. Default: the layer's centre."""
    radius: Number | str | None
    """Rounds the corners. Default: 0."""
    rotate: Number | str | None
    """Turns the layer about its centre, in degrees clockwise. Shadows keep their direction on the canvas. Default: 0."""
    skew: Number | str | Sequence[Number | str] | Array | None
    """Turns the layer's upright and level axes, each in degrees clockwise. One number leans the layer as italics do. Default: 0."""
    stored: Stored | None
    """Photoshop's own pixels, drawn in the layer's place while its words, font, fill and place are as imported."""
    stretch: Number | str | Sequence[Number | str] | Array | None
    """Scales the layer by one factor across and one down. Default: 1."""
    style: StyleName | str | Path | None
    """A built-in style's name, a style file, or one of a Photoshop pack: pack.asl#Gold. The layer's own keys win over the style's."""
    style_scale: Number | str | None
    """Multiplies every length in `effects`, which are usually the style's, and none in `extra_effects`. Default: 1."""
    subject: str | Sequence[Number | str] | Array | Sequence[Sequence[Number | str] | Array | str] | Picture | Detected | None
    """What a crop keeps in view, and what `behind` and `avoid` go by: a matte, a box [x, y, width, height] in fractions of the picture, or a list of boxes. Default: the `matte`."""
    tile_offset: Sequence[Number | str] | Array | str | None
    """Moves the tiles, which start at the top left. It makes `fit` "tile"."""
    tile_scale: Number | str | None
    """Multiplies the size of the tiles. It makes `fit` "tile"."""
    tilt: Number | str | Sequence[Number | str] | Array | None
    """Tilts the layer in perspective about its level and upright axes, in degrees. The first angle leans the top away. Default: 0."""
    trim: bool | Array | None
    """Crops the picture's see-through margins before it is placed. Default: false."""
    twin: Number | str | None
    """Imported layers with the same number here are copies of one Photoshop layer, and take its values together."""
    unsupported: str | Sequence[str] | Array | None
    """What an imported layer has that is not drawn. Each entry is a warning."""
    upright_effects: bool | Array | None
    """Lays the effects' gradients and pictures over the upright bounds of what the picture paints, as Photoshop does, and not over its frame. Default: false."""
    warp: WarpName | Warp | str | None
    """One of Photoshop's warps: a style's name, or a table with its bend."""
    when: bool | Array | Number | str | Sequence[Any] | None
    """Leaves the layer out, with no room and no gap, if this is blank, false, "no", "off" or 0. In a template it may compare: "{{status}} == draft", or !=."""
    background: Paint | None
    """A colour, a gradient or a picture. Without one, the canvas is transparent."""
    canvas: CanvasName | Sequence[Number | str] | Array | str | None
    """Width and height, a name such as "youtube", or "background" for the size of that picture. Without one, the canvas wraps all that is painted."""
    contents: Mapping[str, Any] | None
    """What imported smart objects show, under names: pictures, and documents with a canvas and layers. A layer's image names one as "#name"."""
    defaults: Mapping[str, Any] | None
    """Values for the placeholders whose cell is empty or absent, such as { accent = "blue" }."""
    font_aliases: Mapping[str, str | Sequence[str] | Array | Path | Sequence[Path]] | None
    """Fonts to draw in place of others, such as { ArialMT = "Liberation Sans" }."""
    fonts: str | Sequence[str] | Array | Path | Sequence[Path] | None
    """Font files or folders to load."""
    padding: Number | str | Sequence[Number | str] | Array | None
    """Room round an automatic canvas's contents, or round a fixed canvas's default text box. Default: 32."""
    palette: str | Picture | None
    """A picture's file, or "background", whose colours are then var(--dominant), var(--vibrant), var(--muted), var(--dark) and var(--light)."""
    scale: Number | str | None
    """Multiplies every length: 2 draws the same picture at twice the size. Default: 1."""
    system_fonts: bool | Array | None
    """With false, only the listed and built-in fonts are used, for the same pixels on every machine. Default: true."""
    version: Number | str | None
    """The version of the scene format. Default: 1."""


class ImagePaint(TypedDict, total=False):
    """The keys of a paint."""

    blur: Number | str | None
    """Softens the picture: a Gaussian with sigma = blur / 2. Default: 0."""
    darken: Number | str | None
    """Mixes in this much black, from 0 to 1. Default: 0."""
    filter: Filters | None
    """Filters as in CSS, such as "contrast(1.2) blur(4px)". The picture stays opaque at its edges. Default: none."""
    fit: Literal["cover", "contain", "stretch", "tile"] | None
    """How the picture takes up its rectangle. A paint covers it by default, and a layer is contained."""
    fixed: bool | Array | None
    """Keeps tiles, or a gradient's table, in place on the canvas, wherever the layer is. Default: false."""
    focus: Sequence[Number | str] | Array | str | None
    """The point of the picture to keep in view, in fractions of its width and height. Default: its subject, or else its centre."""
    image: Required[str | Picture]
    """The path of a JPEG, PNG, WebP, GIF, BMP, TIFF or SVG file."""
    matte: str | Picture | None
    """Cuts the picture out: a grey picture in which its subject is white, or a cut-out of that subject. It is stretched over the picture."""
    subject: str | Sequence[Number | str] | Array | Sequence[Sequence[Number | str] | Array | str] | Picture | Detected | None
    """What a crop keeps in view, and what `behind` and `avoid` go by: a matte, a box [x, y, width, height] in fractions of the picture, or a list of boxes. Default: the `matte`."""
    tile_angle: Number | str | None
    """Turns the tiles, in degrees clockwise about the corner of the first. It makes `fit` "tile"."""
    tile_offset: Sequence[Number | str] | Array | str | None
    """Moves the tiles, which start at the top left. It makes `fit` "tile"."""
    tile_scale: Number | str | None
    """Multiplies the size of the tiles. It makes `fit` "tile"."""


class GradientPaint(TypedDict, total=False):
    """The keys of a paint."""

    angle: Number | str | None
    """Where a gradient runs, in degrees clockwise from the right. It spans the line through the middle of its box. Default: 90."""
    color_space: Literal["srgb", "srgb-linear", "oklab"] | None
    """The space in which a gradient's colours are mixed. Default: srgb."""
    fixed: bool | Array | None
    """Spans the canvas, if that has a fixed size, and not the layer. Default: false."""
    gradient: Required[str]
    """Colours with their places, and any midpoints between them: "red, 30%, gold 60%, navy"."""
    offset: Sequence[Number | str] | Array | str | None
    """Moves a gradient, by fractions of its box's width and height. Default: 0 0."""
    opacities: str | None
    """A gradient's opacities from 0 to 1, with places of their own: "1, 0.5 80%, 0". Default: 1."""
    outset: Number | str | None
    """Grows a gradient's box on all sides, so that it can span a stroke too. Default: 0."""
    scale: Number | str | None
    """Multiplies a gradient's length. Default: 1."""
    shape: Literal["linear", "reflected", "radial", "diamond", "conic"] | None
    """How a gradient's colours are laid out. Default: linear."""
    smoothness: Number | str | None
    """Rounds a gradient's way through its stops, from 0 to 1. Default: 0."""


PatternName: TypeAlias = Literal["clouds", "ridges", "cells", "grain", "lines", "dots", "checker", "rays"]


class PatternPaint(TypedDict, total=False):
    """The keys of a paint."""

    angle: Number | str | None
    """Turns the pattern, in degrees clockwise. Default: 0."""
    color_space: Literal["srgb", "srgb-linear", "oklab"] | None
    """The space in which the gradient's colours are mixed. Default: srgb."""
    count: Number | str | None
    """How many rays there are, from 1 to 1000. Default: 12."""
    detail: Number | str | None
    """How many octaves a random pattern has, from 1 to 8. Each adds features of half the size. Default: 4 for clouds and ridges, and 1 for cells and grain."""
    gradient: str | None
    """The colours of a pattern's values from 0 to 1: "black 30%, white 30%" is 30% black. Default: black, white."""
    offset: Sequence[Number | str] | Array | str | None
    """Moves the pattern, by fractions of its box's width and height. Default: 0 0."""
    pattern: Required[PatternName]
    """What gives each point a value from 0 to 1."""
    seed: Number | str | None
    """Each number gives a random pattern another look. Default: 0."""
    size: Number | str | Sequence[Number | str] | Array | None
    """A pattern's period, or the size of its features: one length, or one along its angle and one across. Default: 0.3em, or 40 in a scene's background."""
    smoothness: Number | str | None
    """Rounds the gradient's way through its stops, from 0 to 1. Default: 0."""


Paint: TypeAlias = str | ImagePaint | GradientPaint | PatternPaint | Picture
Effect: TypeAlias = BackdropBlur | Reflection | FloorShadow | DropShadow | LongShadow | OuterGlow | Extrude | Overlay | Satin | InnerGlow | InnerShadow | Stroke | Bevel
Filter: TypeAlias = str | BlackAndWhiteFilter | BlurFilter | BrightnessFilter | BrightnessContrastFilter | ChannelMixerFilter | ColorBalanceFilter | ColorizeFilter | ContrastFilter | CurvesFilter | DisplaceFilter | ExposureFilter | GradientMapFilter | GrainFilter | GrayscaleFilter | HalftoneFilter | HueRotateFilter | HueSaturationFilter | InvertFilter | LevelsFilter | MotionBlurFilter | OpacityFilter | PhotoFilterFilter | PixelateFilter | PosterizeFilter | RgbSplitFilter | SaturateFilter | SepiaFilter | SharpenFilter | ThresholdFilter | VibranceFilter | VignetteFilter
Filters: TypeAlias = Filter | Sequence[Filter] | Array
Layer: TypeAlias = TextLayer | ImageLayer | ShapeLayer | GroupLayer | AdjustLayer
WarningKind: TypeAlias = Literal["overflow", "low-contrast", "missing-glyph", "font", "markup", "off-canvas", "unsupported", "rows", "subject", "small-text"]
