//! A text layer's words, cut at their spans' tags, and its looks.

use std::collections::BTreeSet;

use super::looks::Looks;
use crate::effect::EffectSpecs;
use crate::error::{Error, Result, Under, quoted};
use crate::keys::{Reader, Table, Value};
use crate::paint::PaintSpec;
use crate::scene::{FillKeys, FontKeys, FontSize, HighlightKeys, PartKeys, SpanSpec, TextKeys};
use crate::text::{Piece, Sizing, Transform, apply_case, one_line, parse_markup};
use crate::warning::{Warning, WarningKind};

/// The size of text that has no box to fit.
const UNFITTED_SIZE: f64 = 128.0;

pub(crate) struct TextNode {
    /// Stretches of the text, in their final letter case.
    pub pieces: Vec<Piece>,
    pub spans: Vec<SpanSpec>,
    pub font: FontKeys,
    pub fill: PaintSpec,
    pub parts: PartKeys,
    pub looks: Looks,
    pub sizing: Sizing,
    /// A multiple of the size.
    pub line_height: Option<f64>,
    /// The keys that layout takes as they are.
    pub keys: TextKeys,
    pub warnings: Vec<Warning>,
}

impl TextNode {
    /// Each list of effects that some of its letters take, of the `layer`'s and the spans'.
    pub fn effects_in_use(&self, layer: &EffectSpecs) -> Vec<EffectSpecs> {
        let owners: BTreeSet<_> =
            self.looks.of_pieces.iter().map(|&look| self.looks.all[look].effects).collect();
        let of_span = |span: usize| self.spans[span].effects.as_ref();
        owners.into_iter().map(|owner| owner.and_then(of_span).unwrap_or(layer).clone()).collect()
    }

    pub(super) fn new(mut keys: TextKeys, layer: &Value, has_box: bool, reader: &Reader<'_>) -> Result<Self> {
        let (text, spans) = (keys.text.take().unwrap_or_default(), keys.spans.take().unwrap_or_default());
        reader.limits.characters.check_count(text.chars().count(), "characters").under("text")?;
        if keys.arc.abs() > 360.0 {
            return Err(Error::invalid(format!("{} is not from -360 to 360 degrees", keys.arc)).under("arc"));
        }
        check_course(&keys, layer)?;
        // A path takes one line.
        let text = if keys.path.is_some() { one_line(&text) } else { text };
        let (mut pieces, stray_tag) =
            parse_markup(&text, &spans.iter().map(|span| span.name.as_str()).collect::<Vec<_>>());
        apply_case(
            &mut pieces,
            |piece| transform_within(&piece.spans, &spans, &keys),
            keys.language.as_deref(),
        );
        let stray_tag =
            stray_tag.map(|tag| format!("the tag {} has no partner, and is drawn as text", quoted(tag)));
        let sizing =
            sizing(&keys, layer, has_box || keys.path.is_some() || keys.arc_radius.is_some(), reader)?;
        let size = if let Sizing::Fixed(size) = sizing { Some(size) } else { None };
        Ok(Self {
            looks: Looks::new(&pieces, &spans),
            parts: PartKeys::read(layer, reader)?,
            pieces,
            spans,
            font: FontKeys::read(layer, reader)?,
            fill: FillKeys::read(layer, reader)?.fill,
            sizing,
            line_height: keys
                .line_height
                .map(|height| height.multiple(size))
                .transpose()
                .under("line_height")?,
            keys,
            warnings: stray_tag
                .into_iter()
                .map(|message| Warning::new(WarningKind::Markup, message))
                .collect(),
        })
    }

    /// The layer's highlight, then those of its spans, each with its span's index.
    pub fn highlights(&self) -> impl Iterator<Item = (Option<usize>, &HighlightKeys)> {
        let of_spans = self.spans.iter().enumerate().map(|(index, span)| (Some(index), &span.keys.highlight));
        let all = [(None, &self.keys.highlight)].into_iter().chain(of_spans);
        all.filter_map(|(span, highlight)| Some((span, highlight.as_ref()?.as_ref()?)))
    }

    /// The change of case `within` these spans.
    pub fn transform(&self, within: &[usize]) -> Transform {
        transform_within(within, &self.spans, &self.keys)
    }

    /// Puts an error under the span that it is about, if it is about one.
    pub fn under_span<T>(&self, span: Option<usize>, result: Result<T>) -> Result<T> {
        match span {
            Some(index) => result.under(self.spans[index].name.as_str()).under("spans"),
            None => result,
        }
    }
}

fn transform_within(within: &[usize], spans: &[SpanSpec], keys: &TextKeys) -> Transform {
    within.iter().rev().find_map(|&span| spans[span].keys.transform).unwrap_or(keys.transform)
}

/// Refuses keys that say in two ways where the lines go.
fn check_course(keys: &TextKeys, layer: &Value) -> Result<()> {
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
    if let Some((first, second)) = given.next().zip(given.next()) {
        return conflict(second, first);
    }
    match (&keys.path, ["box", "at"].into_iter().find(|key| layer.get(key).is_some())) {
        (Some(_), Some(place)) => conflict("path", place),
        (None, _) if keys.path_offset.is_some() => {
            Err(Error::invalid("this needs a \"path\" to slide along").under("path_offset"))
        }
        _ => Ok(()),
    }
}

fn sizing(keys: &TextKeys, layer: &Value, has_box: bool, reader: &Reader<'_>) -> Result<Sizing> {
    let most = keys.max_size.unwrap_or(reader.limits.size.most as f64);
    if most < 0.01 || (keys.min_size > most && layer.get("min_size").is_some()) {
        return Err(Error::invalid("max_size must be above 0, and no less than min_size").under("max_size"));
    }
    let least = keys.min_size.max(0.01).min(most);
    if keys.shrink_box.is_some() && !keys.shrink {
        return Err(Error::invalid("this needs shrink = true").under("shrink_box"));
    }
    match keys.size {
        // A size that is small already must still have some way to go.
        Some(FontSize::Pixels(most)) if keys.shrink => {
            let least = if layer.get("min_size").is_some() { least } else { least.min(most / 3.0) };
            Ok(Sizing::Fit { least: least.min(most), most })
        }
        _ if keys.shrink => {
            Err(Error::invalid("this needs a \"size\" in pixels to shrink from").under("shrink"))
        }
        Some(FontSize::Pixels(size)) => Ok(Sizing::Fixed(size)),
        _ if has_box => Ok(Sizing::Fit { least, most }),
        Some(FontSize::Fit | FontSize::FitLines) => {
            Err(Error::invalid("\"fit\" needs a \"box\" or a fixed \"canvas\", and cannot go with \"at\"")
                .under("size"))
        }
        None => Ok(Sizing::Fixed((UNFITTED_SIZE * reader.scale).clamp(least, most))),
    }
}
