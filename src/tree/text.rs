//! Reads a text layer: its words, cut at their spans' tags, and how they are set.

use std::collections::BTreeSet;

use super::format::{
    Baseline, CharacterFormat, HighlightNode, LetterCycles, ParagraphFormat, RuleNode, SpanNode,
};
use super::looks::Looks;
use crate::effect::EffectSpecs;
use crate::error::{Error, Result, Under, quoted};
use crate::keys::{Dimension, Reader, Table, Value};
use crate::paint::PaintSpec;
use crate::platform::require_full_module;
use crate::scene::{FillKeys, FontKeys, FontSize, Front, PaintBox, PartKeys, Separate, TextKeys};
use crate::text::{
    BoxShape, Piece, RuleKind, ShapingOptions, Sizing, Transform, apply_case, one_line, parse_markup,
    parse_ruby,
};
use crate::warning::{Warning, WarningKind};

/// Text with no size and no box to fit has this many of the scene's pixels to the em.
const UNFITTED_SIZE: f64 = 128.0;
/// No text is set smaller than this many pixels to the em, so that lengths in em never vanish.
const MIN_SIZE: f64 = 0.01;
/// With no `min_size`, text that shrinks can always go down by this factor, even if it is small already.
const MIN_SHRINK_RANGE: f64 = 3.0;
/// Text goes further to stay in a `room`, since beyond that it would cover its neighbours.
const MIN_SHRINK_RANGE_IN_ROOM: f64 = 10.0;

pub(crate) struct TextNode {
    /// The text is cut wherever a span starts or ends, and has its final letter case.
    pub pieces: Vec<Piece>,
    pub spans: Vec<SpanNode>,
    pub format: CharacterFormat,
    pub shaping: ShapingOptions,
    pub paragraph: ParagraphFormat,
    pub baseline: Baseline,

    pub sizing: Sizing,
    /// A stack gives text with a `max_size` only the room that it needs.
    pub has_max_size: bool,
    /// With this, each line takes its own size, so that all are equally wide.
    pub fits_each_line: bool,
    pub shrink: Option<Shrink>,

    pub fill: PaintSpec,
    pub paint_box: PaintBox,
    pub letters: Option<LetterCycles>,
    pub separate: Separate,
    pub front: Front,
    pub highlight: Option<HighlightNode>,
    /// These are the underlines and strikes of the layer and of its spans that have looks of their own.
    pub rules: Vec<RuleNode>,
    pub looks: Looks,
    pub min_contrast: Option<f64>,
    pub warnings: Vec<Warning>,
}

/// Text with this keeps its size until its ink would leave its room.
pub(crate) struct Shrink {
    /// The x, y, width and height of the area that holds the ink after its geometry, if the scene gives one.
    pub bounds: Option<[Dimension; 4]>,
    /// The same for the area in which text at a point may wrap, before its geometry.
    pub room: Option<[Dimension; 4]>,
    /// The text's point was chosen for this many lines.
    pub room_lines: usize,
    /// It is a warning if the text keeps less than this share of its size.
    pub warning_share: f64,
}

impl TextNode {
    /// `has_box` says whether the layer has a box, of its own or from its parent.
    pub(super) fn new(mut keys: TextKeys, layer: &Value, has_box: bool, reader: &Reader<'_>) -> Result<Self> {
        let text = keys.text.take().unwrap_or_default();
        reader.limits.characters.check_count(text.chars().count(), "characters").under("text")?;
        let rules = RuleNode::all(&keys);
        let spans: Vec<_> = keys.spans.take().into_iter().flatten().map(SpanNode::from).collect();
        let baseline = read_baseline(&keys, layer)?;
        let text = if matches!(baseline, Baseline::Path(..)) { one_line(&text) } else { text };
        if keys.ruby {
            require_full_module("ruby")?;
        }
        let Pieces { pieces, readings, warnings } = read_pieces(&text, &spans, &keys);

        if keys.box_shape != BoxShape::Rect {
            require_full_module("ellipse")?;
        }
        if keys.box_shape != BoxShape::Rect && !(has_box && matches!(baseline, Baseline::Arc(_))) {
            let message = "this needs a \"box\" or a fixed \"canvas\", and cannot go with \"at\", \"path\" or \"arc_radius\"";
            return Err(Error::invalid(message).under("box_shape"));
        }
        let has_room = has_box || !matches!(baseline, Baseline::Arc(_));
        let sizing = read_sizing(&keys, layer, has_room, reader)?;
        let writing = keys.writing.for_text(pieces.iter().flat_map(|piece| piece.text.chars()));
        let fixed_size = if let Sizing::Fixed(size) = sizing { Some(size) } else { None };
        let PartKeys { paint_box, letters, separate, front } = PartKeys::read(layer, reader)?;
        let format = CharacterFormat::of_layer(FontKeys::read(layer, reader)?, &keys);
        let fill = FillKeys::read(layer, reader)?.fill;
        let line_height = keys.line_height.map(|height| height.multiple(fixed_size)).transpose();

        Ok(Self {
            looks: Looks::new(&pieces, &spans),
            pieces,
            spans,
            format,
            paragraph: ParagraphFormat::new(&keys, line_height.under("line_height")?),
            shaping: ShapingOptions {
                language: keys.language,
                direction: keys.direction,
                writing,
                upright_digits: keys.upright_digits,
                upright: keys.upright,
                center_capitals: keys.center_capitals,
                is_spread: keys.justify && !matches!(baseline, Baseline::Arc(_)),
                features: keys.features.unwrap_or_default(),
                readings,
                punctuation: keys.punctuation,
                missing_glyphs: keys.missing_glyphs,
            },
            baseline,
            sizing,
            has_max_size: keys.max_size.is_some(),
            fits_each_line: keys.size == Some(FontSize::FitLines),
            shrink: keys.shrink.then_some(Shrink {
                bounds: keys.shrink_box,
                room: keys.room,
                room_lines: keys.room_lines,
                warning_share: keys.warn_shrink,
            }),
            fill,
            paint_box,
            letters: letters.map(LetterCycles::from),
            separate,
            front,
            highlight: keys.highlight.flatten().map(|highlight| HighlightNode::new(highlight, true)),
            rules,
            min_contrast: keys.min_contrast,
            warnings,
        })
    }

    /// Returns the format of the text `within` these spans, which are listed outermost first.
    pub fn format_within(&self, within: &[usize]) -> CharacterFormat {
        within.iter().fold(self.format.clone(), |outer, &span| outer.overlaid(&self.spans[span].format))
    }

    /// Lists all that is shaped: the pieces, and then the readings.
    pub fn shaped_texts(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().map(|piece| &piece.text).chain(&self.shaping.readings).map(String::as_str)
    }

    /// Returns whether the optical size of the layer or of any span follows the text's size.
    pub fn has_optical_size(&self) -> bool {
        self.format.variations.optical || self.spans.iter().any(|span| span.format.variations.optical)
    }

    /// Lists each set of effects that some of the letters take, out of the `layer`'s and the spans'.
    pub fn effects_in_use(&self, layer: &EffectSpecs) -> Vec<EffectSpecs> {
        let owners: BTreeSet<_> =
            self.looks.of_pieces.iter().map(|&look| self.looks.all[look].effects).collect();
        let of_span = |span: usize| self.spans[span].effects.as_ref();
        owners.into_iter().map(|owner| owner.and_then(of_span).unwrap_or(layer).clone()).collect()
    }

    /// Lists the layer's highlight, and then those of its spans, each with the index of its span.
    pub fn highlights(&self) -> impl Iterator<Item = (Option<usize>, &HighlightNode)> {
        let of_spans = self.spans.iter().enumerate().map(|(index, span)| (Some(index), &span.highlight));
        let all = [(None, &self.highlight)].into_iter().chain(of_spans);
        all.filter_map(|(span, highlight)| Some((span, highlight.as_ref()?)))
    }

    /// Returns the index of the styled rule of one kind that the text `within` these spans has, if it has one.
    pub fn rule_within(&self, within: &[usize], kind: RuleKind) -> Option<usize> {
        let has_key = |&span: &usize| {
            let format = &self.spans[span].format;
            [format.underline, format.strike][kind as usize].is_some()
        };
        let owner = within.iter().copied().rfind(has_key);
        self.rules.iter().position(|rule| (rule.span, rule.kind) == (owner, kind))
    }

    /// Puts an error under the key of one of the text's rules.
    pub fn under_rule<T>(&self, rule: &RuleNode, result: Result<T>) -> Result<T> {
        self.under_span(rule.span, result.under(["underline", "strike"][rule.kind as usize]))
    }

    /// Puts an error under the span that it is about, if it is about one.
    pub fn under_span<T>(&self, span: Option<usize>, result: Result<T>) -> Result<T> {
        match span {
            Some(index) => result.under(self.spans[index].name.as_str()).under("spans"),
            None => result,
        }
    }
}

/// A text without its tags.
struct Pieces {
    pieces: Vec<Piece>,
    readings: Vec<String>,
    warnings: Vec<Warning>,
}

/// Cuts the text at its tags and changes its letter case. A tag with no partner gives a warning.
fn read_pieces(text: &str, spans: &[SpanNode], keys: &TextKeys) -> Pieces {
    let names: Vec<_> = spans.iter().map(|span| span.name.as_str()).collect();
    let (mut pieces, stray_tag) = parse_markup(text, &names);
    let stray = |tag: &str, fault: &str| {
        Warning::new(WarningKind::Markup, format!("the tag {} {fault}, and is drawn as text", quoted(tag)))
    };
    let mut warnings = Vec::from_iter(stray_tag.map(|tag| stray(tag, "has no partner")));
    let mut readings = Vec::new();
    if keys.ruby {
        let parsed = parse_ruby(pieces);
        (pieces, readings) = (parsed.pieces, parsed.readings);
        warnings.extend(
            parsed.stray_tag.map(|tag| stray(&tag, "is in no whole <ruby>base<rt>reading</rt></ruby>")),
        );
    }
    let transform = |piece: &Piece| -> Transform {
        let innermost = piece.spans.iter().rev().find_map(|&span| spans[span].format.transform);
        innermost.unwrap_or(keys.transform)
    };
    let language = keys.language.as_deref();
    apply_case(&mut pieces, transform, language);
    for base in pieces.chunk_by(|a, b| a.reading == b.reading) {
        let Some(index) = base[0].reading else { continue };
        let mut own = [Piece {
            text: std::mem::take(&mut readings[index]),
            spans: base[0].spans.clone(),
            ..Piece::default()
        }];
        apply_case(&mut own, transform, language);
        readings[index] = std::mem::take(&mut own[0].text);
    }
    Pieces { pieces, readings, warnings }
}

/// Reads what the lines follow, and refuses keys that say it in two ways.
fn read_baseline(keys: &TextKeys, layer: &Value) -> Result<Baseline> {
    if keys.arc.abs() > 360.0 {
        return Err(Error::invalid(format!("{} is not from -360 to 360 degrees", keys.arc)).under("arc"));
    }
    let conflict = |key: &'static str, other: &str| {
        Err(Error::invalid(format!("give either {other} or {key}, and not both")).under(key))
    };
    let curves = [
        ("size = \"fit-lines\"", keys.size == Some(FontSize::FitLines)),
        ("arc", keys.arc != 0.0),
        ("arc_radius", keys.arc_radius.is_some()),
        ("path", keys.path.is_some()),
    ];
    let mut given = curves.into_iter().filter_map(|(key, is_given)| is_given.then_some(key));
    if let (Some(first), Some(second)) = (given.next(), given.next()) {
        return conflict(second, first);
    }
    if let Some(path) = &keys.path {
        return match ["box", "at"].into_iter().find(|key| layer.get(key).is_some()) {
            Some(place) => conflict("path", place),
            None => Ok(Baseline::Path(path.clone(), keys.path_offset.unwrap_or_default())),
        };
    }
    if keys.path_offset.is_some() {
        return Err(Error::invalid("this needs a \"path\" to slide along").under("path_offset"));
    }
    Ok(keys.arc_radius.map_or(Baseline::Arc(keys.arc), Baseline::Circle))
}

/// Reads the size, or the range of sizes to choose from. `has_room` says whether the text has a box, a
/// circle or a path to fit.
fn read_sizing(keys: &TextKeys, layer: &Value, has_room: bool, reader: &Reader<'_>) -> Result<Sizing> {
    let has_min_size = layer.get("min_size").is_some();
    let max = keys.max_size.unwrap_or(reader.limits.size.max as f64);
    if max < MIN_SIZE || (has_min_size && keys.min_size > max) {
        return Err(Error::invalid("max_size must be above 0, and no less than min_size").under("max_size"));
    }
    let min = keys.min_size.max(MIN_SIZE * reader.scale).min(max);
    if keys.shrink_box.is_some() && !keys.shrink {
        return Err(Error::invalid("this needs shrink = true").under("shrink_box"));
    }
    if keys.room.is_some() && layer.get("shrink").is_none() {
        return Err(Error::invalid("this needs shrink = true").under("room"));
    }
    if keys.room.is_some() && layer.get("at").is_none() {
        return Err(Error::invalid(
            "this needs a point, \"at\". To fill an area with text, give it as a \"box\"",
        )
        .under("room"));
    }
    match keys.size {
        Some(FontSize::Pixels(size)) if keys.shrink => {
            let range = if keys.room.is_some() { MIN_SHRINK_RANGE_IN_ROOM } else { MIN_SHRINK_RANGE };
            let min = if has_min_size { min } else { min.min(size / range) };
            Ok(Sizing::Fit { least: min.min(size), most: size })
        }
        _ if keys.shrink => {
            Err(Error::invalid("this needs a \"size\" in pixels to shrink from").under("shrink"))
        }
        Some(FontSize::Pixels(size)) => Ok(Sizing::Fixed(size)),
        _ if has_room => Ok(Sizing::Fit { least: min, most: max }),
        Some(FontSize::Fit | FontSize::FitLines) => {
            Err(Error::invalid("\"fit\" needs a \"box\" or a fixed \"canvas\", and cannot go with \"at\"")
                .under("size"))
        }
        None => Ok(Sizing::Fixed((UNFITTED_SIZE * reader.scale).clamp(min, max))),
    }
}
