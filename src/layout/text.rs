//! From a text layer's keys to laid-out text.

use std::collections::HashMap;

use super::layer::{Arranged, Layout, Surroundings};
use super::placed::{Content, Lettering};
use crate::effect::Effects;
use crate::error::{Error, Result, Under, quoted};
use crate::font::Request;
use crate::geometry::{Rect, Vec2};
use crate::keys::{Dimension, Reader, Table, Value};
use crate::scene::{FillKeys, FontKeys, FontSize, HighlightKeys, PlaceKeys, TextKeys};
use crate::text::{
    LayoutOptions, Overflow, Piece, Plate, Shaped, ShapingOptions, Sizing, Style, TextLayout, apply_case,
    parse_markup,
};
use crate::warning::{Warning, WarningKind};

/// The size of text that has no box to fit.
const UNFITTED_SIZE: f64 = 128.0;

/// No room is made for a span's plate, so by default it hardly reaches past its letters.
const SPAN_PADDING: &str = "0.03em 0.24em";

/// Stretches of text, each with the index of its style.
type Styled = Vec<(String, usize)>;

impl Layout<'_> {
    pub(crate) fn text(&self, layer: &Value, around: &Surroundings) -> Result<Arranged> {
        // Lengths in em wait for the size. What is read before then only checks them.
        let keys = TextKeys::read(layer, &self.reader.with_em(1.0))?;
        let text = keys.text.as_deref().unwrap_or_default();
        self.reader.limits.characters.check_count(text.chars().count(), "characters").under("text")?;
        if keys.arc.abs() > 360.0 {
            return Err(Error::invalid(format!("{} is not from -360 to 360 degrees", keys.arc)).under("arc"));
        }
        let em = keys.size.and_then(|size| if let FontSize::Pixels(size) = size { Some(size) } else { None });
        let place = PlaceKeys::checked(layer, &Reader { em, ..self.reader })?;
        let area = place.in_box.or(around.text_box.filter(|_| place.at.is_none()));
        let sizing = self.sizing(layer, &keys, area.is_some())?;

        let spans = keys.spans.as_deref().unwrap_or_default();
        let (mut pieces, stray_tag) =
            parse_markup(text, &spans.iter().map(|span| span.0.as_str()).collect::<Vec<_>>());
        apply_case(&mut pieces, keys.transform, keys.language.as_deref());
        let (pieces, styles) = self.styles(layer, &keys, pieces)?;
        let unknown_axis =
            keys.variations.iter().flatten().find(|(axis, _)| !styles[0].fonts.has_axis(*axis));
        let unknown_axis = unknown_axis.map(|(axis, _)| {
            format!(
                "{} has no axis \"{axis}\", so that variation does nothing",
                styles[0].fonts.primary().family
            )
        });

        let shaping = ShapingOptions {
            language: keys.language.clone(),
            direction: keys.direction,
            features: keys.features.clone().unwrap_or_default(),
            missing_glyphs: keys.missing_glyphs,
            spaced: keys.letter_spacing != Dimension::default(),
        };
        let mut shaped = Shaped::new(
            &pieces,
            styles,
            &shaping,
            keys.overflow == Overflow::Ellipsis,
            self.fonts,
            self.reader.limits,
        )
        .under("text")?;
        shaped.warnings.extend(unknown_axis.map(|message| Warning::new(WarningKind::Font, message)));
        let stray_tag =
            stray_tag.map(|tag| format!("the tag {} has no partner, and is drawn as text", quoted(tag)));
        shaped.warnings.extend(stray_tag.map(|message| Warning::new(WarningKind::Markup, message)));

        let (bare, with_em) = (self.highlights(&keys, 0.0)?, self.highlights(&keys, 1.0)?);
        let plate = |(i, (bare, with_em)): (usize, (&HighlightKeys, &HighlightKeys))| Plate {
            padding: [
                Dimension::between(bare.padding.x, with_em.padding.x),
                Dimension::between(bare.padding.y, with_em.padding.y),
            ],
            radius: Dimension::between(bare.radius, with_em.radius),
            whole_lines: i == 0 && has_highlight(&keys),
        };
        let options = LayoutOptions {
            room: area.map(|area| area.size()),
            align: keys.align.unwrap_or(around.align),
            valign: keys.valign,
            line_height: keys.line_height,
            letter_spacing: keys.letter_spacing,
            wrap: keys.wrap,
            max_lines: keys.max_lines.unwrap_or(usize::MAX),
            overflow: keys.overflow,
            arc: keys.arc,
            outset: Effects::outset(layer, &self.reader)?,
            margin: around.margin.filter(|_| place.in_box.is_none() && matches!(sizing, Sizing::Fit { .. })),
            plates: bare.iter().zip(&with_em).enumerate().map(plate).collect(),
        };
        let block = TextLayout::new(shaped, options, sizing)?;

        let (em, frame) = (block.size(), block.frame());
        let first_line = block
            .lines()
            .next()
            .map_or(frame, |(_, start, width)| Rect::from_points(start, start + Vec2::new(width, 0.0)));
        let offset =
            area.map_or_else(|| place.offset(frame, first_line, around), |area| area.origin().to_vec2());
        let reader = self.reader.with_em(em);
        let spans = if spans.is_empty() {
            Vec::new()
        } else {
            TextKeys::read(layer, &reader)?.spans.unwrap_or_default()
        };
        let fills = [FillKeys::read(layer, &reader)?.fill]
            .into_iter()
            .chain(spans.into_iter().filter_map(|span| span.2.fill))
            .collect();
        let plates = self.highlights(&keys, em)?.into_iter().map(|highlight| highlight.color).collect();
        let lettering = Lettering { block, fills, plates, min_contrast: keys.min_contrast };
        Ok(Arranged { content: Content::Text(Box::new(lettering)), frame, offset, in_box: place.in_box, em })
    }

    fn sizing(&self, layer: &Value, keys: &TextKeys, has_box: bool) -> Result<Sizing> {
        let most = keys.max_size.unwrap_or(self.reader.limits.size.most as f64);
        if most < 0.01 || (keys.min_size > most && layer.get("min_size").is_some()) {
            return Err(
                Error::invalid("max_size must be above 0, and no less than min_size").under("max_size")
            );
        }
        let least = keys.min_size.max(0.01).min(most);
        match keys.size {
            Some(FontSize::Pixels(size)) => Ok(Sizing::Fixed(size)),
            _ if has_box => Ok(Sizing::Fit { least, most }),
            Some(FontSize::Fit) => Err(Error::invalid(
                "\"fit\" needs a \"box\" or a fixed \"canvas\", and cannot go with \"at\"",
            )
            .under("size")),
            None => Ok(Sizing::Fixed((UNFITTED_SIZE * self.reader.scale).clamp(least, most))),
        }
    }

    /// The layer's highlight, then those of its spans.
    fn highlights(&self, keys: &TextKeys, em: f64) -> Result<Vec<HighlightKeys>> {
        let read = |table: &Value| HighlightKeys::read(table, &self.reader.with_em(em)).under("highlight");
        let of_spans = keys.spans.iter().flatten().filter_map(|(name, _, span)| {
            let table = span.highlight.clone()??;
            let table =
                if table.get("padding").is_some() { table } else { table.with("padding", SPAN_PADDING) };
            Some(read(&table).under(name.as_str()).under("spans"))
        });
        keys.highlight.iter().flatten().map(read).chain(of_spans).collect()
    }

    /// One style for each combination of spans in use, and each piece with the index of its own.
    fn styles(&self, layer: &Value, keys: &TextKeys, pieces: Vec<Piece>) -> Result<(Styled, Vec<Style>)> {
        let (own, spans) = (FontKeys::read(layer, &self.reader)?, keys.spans.as_deref().unwrap_or_default());
        let style = |within: &[usize]| -> Result<Style> {
            let mut request =
                Request { variations: keys.variations.clone().unwrap_or_default(), ..Request::default() };
            for font in [&own].into_iter().chain(within.iter().map(|&span| &spans[span].1)) {
                request.names = font.font.clone().unwrap_or(request.names);
                request.weight = font.weight.or(request.weight);
                request.italic = font.italic.unwrap_or(request.italic);
            }
            let fonts = self.fonts.stack(request).under("font");
            let fonts = within
                .iter()
                .rfind(|&&span| spans[span].1.font.is_some())
                .into_iter()
                .fold(fonts, |fonts, &span| fonts.under(spans[span].0.as_str()).under("spans"))?;
            let mut style = Style {
                fonts,
                size: 1.0,
                fill: 0,
                underline: false,
                strike: false,
                nowrap: false,
                plate: None,
            };
            for &index in within {
                let (span, earlier) = (&spans[index].2, || spans[..index].iter().map(|span| &span.2));
                style.size *= span.size.unwrap_or(1.0);
                style.underline = span.underline.unwrap_or(style.underline);
                style.strike = span.strike.unwrap_or(style.strike);
                style.nowrap = span.nowrap.unwrap_or(style.nowrap);
                if span.fill.is_some() {
                    style.fill = 1 + earlier().filter(|span| span.fill.is_some()).count();
                }
                if let Some(Some(_)) = span.highlight {
                    style.plate = Some(
                        usize::from(has_highlight(keys))
                            + earlier().filter(|span| matches!(span.highlight, Some(Some(_)))).count(),
                    );
                }
            }
            style.size = style.size.clamp(0.01, 10.0);
            Ok(style)
        };
        let (mut styles, mut known) = (vec![style(&[])?], HashMap::from([(Vec::new(), 0)]));
        // A span that this text does not use must still name a font that exists.
        (0..spans.len())
            .filter(|&span| spans[span].1.font.is_some())
            .try_for_each(|span| style(&[span]).map(drop))?;
        let mut indexed = Vec::new();
        for Piece { text, spans } in pieces {
            if !known.contains_key(&spans) {
                styles.push(style(&spans)?);
            }
            indexed.push((text, *known.entry(spans).or_insert(styles.len() - 1)));
        }
        Ok((indexed, styles))
    }
}

fn has_highlight(keys: &TextKeys) -> bool {
    matches!(keys.highlight, Some(Some(_)))
}
