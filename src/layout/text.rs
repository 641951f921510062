//! From a text node to laid-out text.

use std::collections::HashMap;

use super::frame::{Frame, FrameContent};
use super::layer::{Container, Layout};
use super::mitres::with_room_for_mitres;
use super::shrink::Shrinking;
use crate::effect::EffectSpecs;
use crate::error::{Error, Result, Under};
use crate::font::{FontName, Request, Stack};
use crate::geometry::{Outset, Rect, Size, Vec2};
use crate::keys::{Em, Resolve};
use crate::scene::{Anchor, FontKeys, FontSize, TextKeys};
use crate::text::{
    CharacterStyle, Curve, Guide, LayoutOptions, Mapping, Overflow, Plate, Shaped, ShapingOptions, Sizing,
    TextLayout, TopEdge, Transform, small_capitals,
};
use crate::tree::{Node, Place, TextNode};
use crate::warning::{Warning, WarningKind};

/// The size of imitated small capitals, and the em that faux bold adds to an advance, as in Photoshop.
const SMALL_CAPITALS: f64 = 0.7;
const FAUX_BOLD_SPACING: f64 = 0.03;

/// Stretches of text, each with the index of its style.
type StyledPieces = Vec<(String, usize)>;

impl Layout<'_> {
    pub(super) fn text<'a>(
        &self,
        node: &'a Node,
        text: &'a TextNode,
        container: &Container,
    ) -> Result<Frame<'a>> {
        let (keys, at) = (&text.keys, |sizing| self.text_at(node, text, container, sizing));
        let (true, Sizing::Fit { least, most }) = (keys.shrink, text.sizing) else { return at(text.sizing) };
        let given = keys.shrink_box.resolve(Em::new(most, self.limits)).under("shrink_box")?;
        let room = given.or(container.whole.filter(|_| matches!(node.place, Place::At(..))));
        let effects = text.effects_in_use(&node.effects);
        Shrinking { least, most, room, effects, overflow: keys.overflow, scale: self.scale }
            .largest(|size| at(Sizing::Fixed(size)))
    }

    fn text_at<'a>(
        &self,
        node: &'a Node,
        text: &'a TextNode,
        container: &Container,
        sizing: Sizing,
    ) -> Result<Frame<'a>> {
        let (keys, guide) = (&text.keys, self.guide(&text.keys)?);
        let area = node.place.area(container.text_box).filter(|_| keys.path.is_none());
        let margin = container.margin.filter(|_| node.place == Place::Inherited);
        // Text that only shrinks wraps as Photoshop's does, with no regard to its effects or its geometry.
        let effects = if keys.shrink { Vec::new() } else { text.effects_in_use(&node.effects) };
        let plates = || {
            text.highlights().map(|(span, highlight)| Plate {
                padding: highlight.padding,
                radius: highlight.radius,
                height: highlight.height,
                offset: highlight.offset,
                whole_lines: span.is_none(),
            })
        };
        let options = |overhang: f64| LayoutOptions {
            room: area.map(|area| area.size()),
            writing: keys.writing,
            align: keys.align.unwrap_or(container.align),
            valign: keys.valign,
            top_edge: keys.top_edge,
            bottom_edge: keys.bottom_edge,
            line_height: text.line_height,
            paragraph_spacing: keys.paragraph_spacing,
            indent: keys.indent,
            justify: keys.justify,
            equal_lines: match text.sizing {
                Sizing::Fit { most, .. } if keys.size == Some(FontSize::FitLines) => Some(most),
                _ => None,
            },
            wrap: keys.wrap,
            max_lines: keys.max_lines.unwrap_or(usize::MAX),
            overflow: keys.overflow,
            guide: guide.clone(),
            outset: {
                let effects = effects.clone();
                Box::new(move |size| {
                    let outset = EffectSpecs::outset(&effects, size);
                    Outset { stroke: outset.stroke * overhang, ..outset }
                })
            },
            margin,
            mapping: node.geometry.counted_in_fit(margin.is_some()).filter(|_| !keys.shrink).map(
                |geometry| {
                    Mapping::new(geometry.deforms(), move |frame, size, points| {
                        let map = geometry.map(frame, size, Vec2::ZERO, None);
                        points.iter_mut().for_each(|point| *point = map.apply(*point));
                    })
                },
            ),
            scale: self.scale,
            plates: plates().collect(),
        };
        let lay_out = |optical_size, sizing| {
            with_room_for_mitres(&effects, sizing, self.budget, |overhang| {
                TextLayout::new(self.shaped(text, optical_size)?, options(overhang), sizing, self.budget)
            })
        };
        let layout = match &keys.variations {
            // `scale` draws the same picture larger, so it must not change the letters.
            Some(axes) if axes.optical => {
                with_optical_size(sizing, |size, sizing| lay_out(Some(size / self.scale), sizing))?
            }
            _ => lay_out(None, sizing)?,
        };
        check_lengths(text, Em::new(layout.size(), self.limits))?;

        let rect = layout.frame();
        let along = match node.place {
            Place::At(_, Anchor::BaselineLeft) => 0.0,
            Place::At(_, Anchor::BaselineRight) => 1.0,
            _ => 0.5,
        };
        let first_line = Rect::from_origin_size(layout.on_first_line(along), Size::ZERO);
        let offset = match area {
            _ if keys.path.is_some() => Vec2::ZERO,
            Some(area) => area.origin().to_vec2(),
            None => container.offset(node.place, rect, first_line),
        };
        let warnings = layout.warnings().to_vec();
        Ok(Frame { warnings, ..Frame::new(node, FrameContent::Text(text, layout.into()), rect, offset) })
    }

    fn guide(&self, keys: &TextKeys) -> Result<Guide> {
        let Some(path) = &keys.path else {
            return Ok(keys.arc_radius.map_or(Guide::arc(keys.arc), Guide::Circle));
        };
        self.budget.meter(Curve::cost(path), "measuring this scene's paths").under("path")?;
        let curve = Curve::new(path)
            .ok_or_else(|| Error::invalid("this path has no length for the text to follow").under("path"))?;
        Ok(Guide::Path(curve.into(), keys.path_offset.unwrap_or_default()))
    }

    fn shaped(&self, text: &TextNode, optical_size: Option<f64>) -> Result<Shaped> {
        let (keys, (runs, styles)) = (&text.keys, self.styles(text, optical_size)?);
        let unknown_axis = keys
            .variations
            .iter()
            .flat_map(|axes| &axes.fixed)
            .find(|(axis, _)| !styles[0].fonts.has_axis(*axis));
        let unknown_axis = unknown_axis.map(|(axis, _)| {
            let family = &styles[0].fonts.primary().family;
            Warning::new(
                WarningKind::Font,
                format!("{family} has no axis \"{axis}\", so that variation does nothing"),
            )
        });
        let options = ShapingOptions {
            language: keys.language.clone(),
            direction: keys.direction,
            writing: keys.writing,
            upright_digits: keys.upright_digits,
            upright: keys.upright,
            center_capitals: keys.center_capitals,
            features: keys.features.clone().unwrap_or_default(),
            punctuation: keys.punctuation,
            missing_glyphs: keys.missing_glyphs,
        };
        let may_cut = keys.overflow == Overflow::Ellipsis;
        let mut shaped =
            Shaped::new(&runs, styles, &options, may_cut, self.fonts, self.limits).under("text")?;
        shaped.warnings.extend(unknown_axis.into_iter().chain(text.warnings.iter().cloned()));
        Ok(shaped)
    }

    /// One style for each combination of spans in use, the layer's own first.
    fn styles(
        &self,
        text: &TextNode,
        optical_size: Option<f64>,
    ) -> Result<(StyledPieces, Vec<CharacterStyle>)> {
        let (mut styles, mut known) =
            (vec![self.style(text, &[], optical_size)?], HashMap::from([((&[][..], 0), 0)]));
        // A span that this text does not use must still name a font that exists.
        for span in (0..text.spans.len()).filter(|&span| text.spans[span].font.font.is_some()) {
            self.font_stack(text, &[span], None)?;
        }
        let (mut runs, mut imitations) = (Vec::new(), HashMap::new());
        for (piece, &look) in text.pieces.iter().zip(&text.looks.of_pieces) {
            let index = *known.entry((&piece.spans, look)).or_insert(styles.len());
            if index == styles.len() {
                styles.push(CharacterStyle { look, ..self.style(text, &piece.spans, optical_size)? });
            }
            if !styles[index].small_caps || styles[index].fonts.primary().has_small_capitals() {
                runs.push((piece.text.clone(), index));
                continue;
            }
            let small = *imitations.entry(index).or_insert(styles.len());
            if small == styles.len() {
                let style = self.style(text, &piece.spans, optical_size)?;
                styles.push(CharacterStyle { look, size: style.size * SMALL_CAPITALS, ..style });
            }
            let stretches = small_capitals(&piece.text, text.keys.language.as_deref()).into_iter();
            runs.extend(stretches.map(|(stretch, is_small)| (stretch, if is_small { small } else { index })));
        }
        Ok((runs, styles))
    }

    /// The look of text `within` these spans, outermost first.
    fn style(&self, text: &TextNode, within: &[usize], optical_size: Option<f64>) -> Result<CharacterStyle> {
        let size =
            within.iter().filter_map(|&span| text.spans[span].keys.size).product::<f64>().clamp(0.01, 10.0);
        let fonts = self.font_stack(text, within, optical_size.map(|optical_size| optical_size * size))?;
        let mut style = CharacterStyle {
            size,
            letter_spacing: text.keys.letter_spacing,
            spans: within.to_vec(),
            underline: text.keys.underline,
            strike: text.keys.strike,
            small_caps: text.transform(within) == Transform::SmallCaps,
            ..CharacterStyle::plain(fonts)
        };
        for &index in within {
            let span = &text.spans[index].keys;
            style.letter_spacing = span.letter_spacing.unwrap_or(style.letter_spacing);
            style.leading = span.leading.or(style.leading);
            style.underline = span.underline.unwrap_or(style.underline);
            style.strike = span.strike.unwrap_or(style.strike);
            style.nowrap = span.nowrap.unwrap_or(style.nowrap);
            style.plate = text.highlights().position(|(owner, _)| owner == Some(index)).or(style.plate);
        }
        if fonts_within(text, within).filter_map(|font| font.faux_bold).last() == Some(true) {
            style.letter_spacing.ems += FAUX_BOLD_SPACING;
        }
        Ok(style)
    }

    fn font_stack(&self, text: &TextNode, within: &[usize], optical_size: Option<f64>) -> Result<Stack> {
        let variations = text.keys.variations.clone().unwrap_or_default().fixed;
        let mut request = Request { variations, optical_size, ..Request::default() };
        for font in fonts_within(text, within) {
            if let Some(names) = &font.font {
                request.names = names.iter().map(FontName::from).collect();
            }
            request.weight = font.weight.or(request.weight);
            request.italic = font.italic.unwrap_or(request.italic);
            request.faux_bold = font.faux_bold.unwrap_or(request.faux_bold);
            request.faux_italic = font.faux_italic.unwrap_or(request.faux_italic);
        }
        let named_by = within.iter().copied().rfind(|&span| text.spans[span].font.font.is_some());
        text.under_span(named_by, self.fonts.stack(request).under("font"))
    }
}

/// The layer's keys, and then those of these spans.
fn fonts_within<'a>(text: &'a TextNode, within: &[usize]) -> impl Iterator<Item = &'a FontKeys> {
    [&text.font].into_iter().chain(within.iter().map(|&span| &text.spans[span].font))
}

/// Fitting chooses the size, which changes the letters' widths. Designs for smaller sizes are wider, so each
/// round fits a little smaller than the last, until the letters are those of the size that they fit at.
fn with_optical_size(
    sizing: Sizing,
    lay_out: impl Fn(f64, Sizing) -> Result<TextLayout>,
) -> Result<TextLayout> {
    const MOST_ROUNDS: usize = 12;
    let (least, mut most) = match sizing {
        Sizing::Fixed(size) => return lay_out(size, sizing),
        Sizing::Fit { least, most } => (least, most),
    };
    let mut layout = lay_out(most, sizing)?;
    for _ in 0..MOST_ROUNDS {
        if layout.size() >= most {
            break;
        }
        most = layout.size();
        layout = lay_out(most, Sizing::Fit { least: least.min(most), most })?;
    }
    Ok(layout)
}

/// Only once the size is chosen is it known whether the lengths in em that layout took are within the limits.
fn check_lengths(text: &TextNode, em: Em<'_>) -> Result<()> {
    text.keys.letter_spacing.resolve(em).under("letter_spacing")?;
    text.keys.path_offset.map(|offset| offset.length).resolve(em).under("path_offset")?;
    text.keys.paragraph_spacing.resolve(em).under("paragraph_spacing")?;
    text.keys.indent.resolve(em).under("indent")?;
    text.keys.bottom_edge.resolve(em).under("bottom_edge")?;
    if let TopEdge::Length(length) = text.keys.top_edge {
        length.resolve(em).under("top_edge")?;
    }
    for (index, span) in text.spans.iter().enumerate() {
        text.under_span(Some(index), span.keys.letter_spacing.resolve(em).under("letter_spacing"))?;
    }
    text.highlights().try_for_each(|(span, keys)| {
        let checked = keys.padding.resolve(em).under("padding").and(keys.radius.resolve(em).under("radius"));
        let band = keys.height.resolve(em).under("height").and(keys.offset.resolve(em).under("offset"));
        text.under_span(span, checked.and(band).map(drop).under("highlight"))
    })
}
