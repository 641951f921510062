//! Finds the fonts for a text and its spans, and has the text shaped with them.

use std::collections::HashMap;

use super::layer::Layout;
use crate::error::{Result, Under};
use crate::font::{FontStack, Request};
use crate::marks::Emphasis;
use crate::text::{
    CharacterStyle, Enlargement, Overflow, RuleKind, Shaped, StyledStretch, Transform, small_capitals,
};
use crate::tree::{CharacterFormat, TextNode};
use crate::warning::{Warning, WarningKind};

/// Imitated small capitals are capitals at this share of the size, as in Photoshop.
const SMALL_CAPITALS_SIZE: f64 = 0.7;
/// Faux bold adds this many em to each advance, as in Photoshop.
const FAUX_BOLD_SPACING: f64 = 0.03;
/// Nested spans multiply their sizes, and the product is kept between these multiples of the layer's size.
const MIN_SPAN_SIZE: f64 = 0.01;
const MAX_SPAN_SIZE: f64 = 10.0;

/// A text ready for shaping.
struct StyledText {
    stretches: Vec<StyledStretch>,
    /// There is a style for each combination of spans in use. The layer's own is first.
    styles: Vec<CharacterStyle>,
}

impl Layout<'_> {
    /// `optical_size` is the value for the fonts' `opsz` axis, in the scene's pixels.
    pub(super) fn shaped(&self, text: &TextNode, optical_size: Option<f64>) -> Result<Shaped> {
        let StyledText { stretches, styles } = self.styled(text, optical_size)?;
        let unknown_axis = styles.iter().find_map(|style| unknown_axis(text, style));
        let may_cut = text.paragraph.overflow == Overflow::Ellipsis;
        let mut shaped =
            Shaped::new(&stretches, styles, &text.shaping, may_cut, self.fonts, self.limits).under("text")?;
        shaped.warnings.extend(unknown_axis);
        shaped.warnings.extend(text.warnings.iter().cloned());
        Ok(shaped)
    }

    /// Finds the fonts that the layer and its spans name. A span that this text does not use must still name
    /// a font that exists.
    pub(super) fn find_fonts(&self, text: &TextNode) -> Result<()> {
        self.font_stack(text, &[], &text.format, None)?;
        for (index, span) in text.spans.iter().enumerate() {
            if span.format.fonts.is_some() {
                self.font_stack(text, &[index], &text.format_within(&[index]), None)?;
            }
        }
        Ok(())
    }

    fn styled(&self, text: &TextNode, optical_size: Option<f64>) -> Result<StyledText> {
        let mut styles = vec![self.style(text, &[], optical_size)?];
        let mut stretches = Vec::new();
        let mut style_of_spans = HashMap::from([((&[][..], 0), 0)]);
        // A style whose font lacks small capitals gets a second, smaller style to imitate them.
        let mut imitation_of = HashMap::new();
        let nowrap_groups = nowrap_groups(text);
        for ((piece, &look), nowrap) in text.pieces.iter().zip(&text.looks.of_pieces).zip(nowrap_groups) {
            let index = *style_of_spans.entry((&piece.spans, look)).or_insert(styles.len());
            if index == styles.len() {
                styles.push(CharacterStyle { look, ..self.style(text, &piece.spans, optical_size)? });
            }
            if !styles[index].small_caps || styles[index].fonts.primary().has_small_capitals() {
                stretches.push(StyledStretch {
                    text: piece.text.clone(),
                    style: index,
                    nowrap,
                    reading: piece.reading,
                });
                continue;
            }
            let small = *imitation_of.entry(index).or_insert(styles.len());
            if small == styles.len() {
                let style = self.style(text, &piece.spans, optical_size)?;
                styles.push(CharacterStyle { look, size: style.size * SMALL_CAPITALS_SIZE, ..style });
            }
            for (text, is_small) in small_capitals(&piece.text, text.shaping.language.as_deref()) {
                stretches.push(StyledStretch {
                    text,
                    style: if is_small { small } else { index },
                    nowrap,
                    reading: piece.reading,
                });
            }
        }
        Ok(StyledText { stretches, styles })
    }

    /// Returns the style of the text `within` these spans, which are listed outermost first.
    fn style(&self, text: &TextNode, within: &[usize], optical_size: Option<f64>) -> Result<CharacterStyle> {
        let format = text.format_within(within);
        let size = format.size.unwrap_or(1.0).clamp(MIN_SPAN_SIZE, MAX_SPAN_SIZE);
        let fonts = self.font_stack(text, within, &format, optical_size.map(|optical| optical * size))?;
        let mut letter_spacing = format.letter_spacing.unwrap_or_default();
        if format.faux_bold == Some(true) {
            letter_spacing.ems += FAUX_BOLD_SPACING;
        }
        let plate_of = |&span: &usize| text.highlights().position(|(owner, _)| owner == Some(span));
        let enlargement = |&span: &usize| Some(Enlargement { stretch: span, scale: text.spans[span].scale? });
        Ok(CharacterStyle {
            size,
            letter_spacing,
            leading: format.leading,
            spans: within.to_vec(),
            enlargements: within.iter().filter_map(enlargement).collect(),
            underline: format.underline.unwrap_or(false),
            strike: format.strike.unwrap_or(false),
            styled_rules: RuleKind::ALL.map(|kind| text.rule_within(within, kind)),
            small_caps: format.transform == Some(Transform::SmallCaps),
            plate: within.iter().rev().find_map(plate_of),
            aligns_top: format.aligns_top == Some(true),
            emphasis: format.emphasis.unwrap_or(Emphasis::None),
            features: format.features,
            ..CharacterStyle::plain(fonts)
        })
    }

    /// `format` is that of the text `within` these spans.
    fn font_stack(
        &self,
        text: &TextNode,
        within: &[usize],
        format: &CharacterFormat,
        optical_size: Option<f64>,
    ) -> Result<FontStack> {
        let request = Request {
            names: format.fonts.clone().unwrap_or_default(),
            weight: format.weight.map(|asked| asked.weight),
            warns_of_weight: format.weight.is_some_and(|asked| asked.is_by_user),
            italic: format.italic.unwrap_or(false),
            faux_bold: format.faux_bold.unwrap_or(false),
            faux_italic: format.faux_italic.unwrap_or(false),
            variations: format.variations.fixed.clone(),
            optical_size: optical_size.filter(|_| format.variations.optical),
        };
        let named_by = within.iter().copied().rfind(|&span| text.spans[span].format.fonts.is_some());
        text.under_span(named_by, self.fonts.stack(request).under("font"))
    }
}

/// Gives a number to each piece of the text that should not wrap. The pieces of one use of a span share theirs.
fn nowrap_groups(text: &TextNode) -> Vec<Option<usize>> {
    let mut groups: Vec<Option<usize>> = Vec::with_capacity(text.pieces.len());
    for (index, piece) in text.pieces.iter().enumerate() {
        let own = |span: &usize| text.spans[*span].format.nowrap;
        let is_nowrap = piece.spans.iter().rev().find_map(own) == Some(true);
        let continues =
            piece.spans.iter().any(|span| own(span) == Some(true) && !piece.opened.contains(span));
        let previous = groups.last().copied().flatten().filter(|_| continues);
        groups.push(is_nowrap.then_some(previous.unwrap_or(index)));
    }
    groups
}

/// Warns of the first variation that none of a style's fonts has an axis for. Only the variations of the style's
/// innermost span count, or else the layer's, since a span may well change to a font that lacks the others.
fn unknown_axis(text: &TextNode, style: &CharacterStyle) -> Option<Warning> {
    let format = style.spans.last().map_or(&text.format, |&span| &text.spans[span].format);
    let fonts = &style.fonts;
    let (axis, _) = format.variations.fixed.iter().find(|(axis, _)| !fonts.has_axis(*axis))?;
    let family = &fonts.primary().family;
    let message = format!("{family} has no axis \"{axis}\", so that variation does nothing");
    Some(Warning::new(WarningKind::Font, message))
}
