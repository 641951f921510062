//! The typed options of a text and of its spans: how characters, paragraphs and parts are set.

use harfrust::Feature;
use kurbo::BezPath;

use crate::effect::EffectSpecs;
use crate::font::{AskedWeight, FontName};
use crate::keys::Dimension;
use crate::marks::Emphasis;
use crate::paint::PaintSpec;
use crate::scene::{
    AxisValues, FontKeys, HighlightKeys, HighlightSpec, LetterKeys, PaintBox, RuleChoice, RuleKeys, SpanSpec,
    TextKeys,
};
use crate::text::{
    Align, BoxShape, Overflow, PathOffset, Plate, RuleKind, StyledRule, TopEdge, Transform, Valign, Wrap,
};

/// What a layer or a span says of its characters. A span leaves each `None` to the span or layer round it.
#[derive(Clone, Default)]
pub(crate) struct CharacterFormat {
    pub fonts: Option<Vec<FontName>>,
    pub weight: Option<AskedWeight>,
    pub italic: Option<bool>,
    pub faux_bold: Option<bool>,
    pub faux_italic: Option<bool>,
    /// This multiplies the size of the text round the span.
    pub size: Option<f64>,
    /// The distance from the baseline above is this multiple of the layer's size.
    pub leading: Option<f64>,
    pub letter_spacing: Option<Dimension>,
    pub transform: Option<Transform>,
    pub underline: Option<bool>,
    pub strike: Option<bool>,
    pub nowrap: Option<bool>,
    pub variations: AxisValues,
    /// These are the features of spans, outermost first. The layer's own are in its shaping options.
    pub features: Vec<Feature>,
    /// Whether the tops of the span's capitals are level with those of its line.
    pub aligns_top: Option<bool>,
    pub emphasis: Option<Emphasis>,
}

/// How a text is broken into lines, and where those lines stand in its box.
pub(crate) struct ParagraphFormat {
    /// If this is `None`, the text takes the alignment of its stack, or else is centred.
    pub align: Option<Align>,
    pub valign: Valign,
    pub top_edge: TopEdge,
    pub bottom_edge: Option<Dimension>,
    /// The line height is a multiple of the size. If it is `None`, it opens up where ink would touch.
    pub line_height: Option<f64>,
    pub paragraph_spacing: Dimension,
    pub indent: Dimension,
    pub justify: bool,
    pub wrap: Wrap,
    pub box_shape: BoxShape,
    pub max_lines: usize,
    pub overflow: Overflow,
}

/// What a text's lines follow.
pub(crate) enum Baseline {
    /// The line turns through this many degrees. Zero is a straight line.
    Arc(f64),
    /// The line lies on a circle of this radius in pixels, along its bottom if the radius is negative.
    Circle(f64),
    /// The one line follows a path on the canvas, and is slid along it by the offset.
    Path(BezPath, PathOffset),
}

/// A plate behind a layer's lines or behind a span.
pub(crate) struct HighlightNode {
    pub paint: PaintSpec,
    pub plate: Plate,
}

/// An underline or a strike with a look of its own.
pub(crate) struct RuleNode {
    /// This span has the rule. The layer's own rules have none.
    pub span: Option<usize>,
    pub kind: RuleKind,
    /// Without a paint, the rule takes the fill of its span or layer.
    pub paint: Option<PaintSpec>,
    pub rule: StyledRule,
}

/// A named look that tags in the text apply.
pub(crate) struct SpanNode {
    pub name: String,
    pub format: CharacterFormat,
    pub highlight: Option<HighlightNode>,
    /// Whether the span has an underline or a strike with a look of its own.
    pub has_styled_rule: bool,
    pub fill: Option<PaintSpec>,
    /// These replace the layer's effects for the span's letters.
    pub effects: Option<EffectSpecs>,
    pub paint_box: Option<PaintBox>,
    pub opacity: Option<f64>,
    pub fill_opacity: Option<f64>,
    /// The span moves up by this length.
    pub rise: Option<Dimension>,
    /// The span turns clockwise about its middle by this many degrees.
    pub rotate: Option<f64>,
    /// The span grows about its middle by this factor.
    pub scale: Option<f64>,
}

/// The values that a text's letters take in turn. A list is empty if the letters do not differ in that way.
pub(crate) struct LetterCycles {
    pub fills: Vec<PaintSpec>,
    pub opacities: Vec<f64>,
    pub rises: Vec<Dimension>,
    /// These are in degrees clockwise.
    pub turns: Vec<f64>,
    pub scales: Vec<f64>,
}

impl CharacterFormat {
    pub(super) fn of_layer(font: FontKeys, keys: &TextKeys) -> Self {
        Self {
            letter_spacing: Some(keys.letter_spacing),
            transform: Some(keys.transform),
            underline: Some(keys.underline.is_on()),
            strike: Some(keys.strike.is_on()),
            variations: keys.variations.clone().unwrap_or_default(),
            ..Self::of_font(font)
        }
    }

    fn of_font(keys: FontKeys) -> Self {
        let FontKeys { font, weight, italic, faux_bold, faux_italic } = keys;
        let fonts = font.map(|names| names.iter().map(FontName::from).collect());
        Self { fonts, weight, italic, faux_bold, faux_italic, ..Self::default() }
    }

    /// Returns the format of text in a span with the format `inner`, within text that has this one.
    pub(super) fn overlaid(self, inner: &Self) -> Self {
        Self {
            fonts: inner.fonts.clone().or(self.fonts),
            weight: inner.weight.or(self.weight),
            italic: inner.italic.or(self.italic),
            faux_bold: inner.faux_bold.or(self.faux_bold),
            faux_italic: inner.faux_italic.or(self.faux_italic),
            size: inner.size.map(|size| self.size.unwrap_or(1.0) * size).or(self.size),
            leading: inner.leading.or(self.leading),
            letter_spacing: inner.letter_spacing.or(self.letter_spacing),
            transform: inner.transform.or(self.transform),
            underline: inner.underline.or(self.underline),
            strike: inner.strike.or(self.strike),
            nowrap: inner.nowrap.or(self.nowrap),
            variations: self.variations.overlaid(&inner.variations),
            features: [&self.features[..], &inner.features].concat(),
            aligns_top: inner.aligns_top.or(self.aligns_top),
            emphasis: inner.emphasis.or(self.emphasis),
        }
    }
}

impl ParagraphFormat {
    /// `line_height` is the key of that name as a multiple of the size.
    pub(super) fn new(keys: &TextKeys, line_height: Option<f64>) -> Self {
        Self {
            align: keys.align,
            valign: keys.valign,
            top_edge: keys.top_edge,
            bottom_edge: keys.bottom_edge,
            line_height,
            paragraph_spacing: keys.paragraph_spacing,
            indent: keys.indent,
            justify: keys.justify,
            wrap: keys.wrap,
            box_shape: keys.box_shape,
            max_lines: keys.max_lines.unwrap_or(usize::MAX),
            overflow: keys.overflow,
        }
    }
}

impl HighlightNode {
    /// A layer's highlight lies behind `whole_lines`, and a span's only behind that span.
    pub(super) fn new(HighlightSpec { keys, form }: HighlightSpec, whole_lines: bool) -> Self {
        let HighlightKeys { color, padding, radius, height, offset } = keys;
        Self { paint: color, plate: Plate { padding, radius, height, offset, form, whole_lines } }
    }
}

impl RuleNode {
    /// Lists the styled rules of a layer, and then those of its spans.
    pub(super) fn all(keys: &TextKeys) -> Vec<Self> {
        let spans = keys.spans.iter().flatten().enumerate();
        let of_spans = spans.map(|(index, span)| {
            (Some(index), [&span.keys.underline, &span.keys.strike].map(Option::as_ref))
        });
        let mut all = Vec::new();
        for (span, choices) in
            [(None, [Some(&keys.underline), Some(&keys.strike)])].into_iter().chain(of_spans)
        {
            for (kind, choice) in RuleKind::ALL.into_iter().zip(choices) {
                all.extend(choice.and_then(RuleChoice::keys).map(|keys| Self::new(span, kind, keys)));
            }
        }
        all
    }

    fn new(span: Option<usize>, kind: RuleKind, keys: &RuleKeys) -> Self {
        let &RuleKeys { ref color, width, offset, style, angle, skip_ink } = keys;
        let skips_ink = skip_ink.unwrap_or(kind == RuleKind::Underline);
        Self { span, kind, paint: color.clone(), rule: StyledRule { width, offset, style, angle, skips_ink } }
    }
}

impl From<SpanSpec> for SpanNode {
    fn from(SpanSpec { name, font, keys, look, effects }: SpanSpec) -> Self {
        let format = CharacterFormat {
            size: keys.size,
            leading: keys.leading,
            letter_spacing: keys.letter_spacing,
            transform: keys.transform,
            underline: keys.underline.as_ref().map(RuleChoice::is_on),
            strike: keys.strike.as_ref().map(RuleChoice::is_on),
            nowrap: keys.nowrap,
            variations: keys.variations.unwrap_or_default(),
            features: keys.features.unwrap_or_default(),
            aligns_top: keys.valign.map(|valign| valign == Valign::Top),
            emphasis: keys.emphasis,
            ..CharacterFormat::of_font(font)
        };
        Self {
            name,
            format,
            has_styled_rule: [&keys.underline, &keys.strike]
                .into_iter()
                .flatten()
                .any(|rule| rule.keys().is_some()),
            highlight: keys.highlight.flatten().map(|highlight| HighlightNode::new(highlight, false)),
            fill: keys.fill,
            effects,
            paint_box: look.paint_box,
            opacity: look.opacity,
            fill_opacity: look.fill_opacity,
            rise: look.rise,
            rotate: look.rotate,
            scale: look.scale,
        }
    }
}

impl SpanNode {
    /// Tells whether the span rises, turns or scales.
    pub fn moves(&self) -> bool {
        self.rise.is_some() || self.rotate.is_some() || self.scale.is_some()
    }
}

impl From<LetterKeys> for LetterCycles {
    fn from(keys: LetterKeys) -> Self {
        Self {
            fills: keys.fill.unwrap_or_default(),
            opacities: keys.opacity.unwrap_or_default(),
            rises: keys.rise.unwrap_or_default(),
            turns: keys.rotate.unwrap_or_default(),
            scales: keys.scale.unwrap_or_default(),
        }
    }
}
