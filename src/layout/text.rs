//! Sizes and places a text layer.

use std::sync::Arc;

use super::frame::{Frame, FrameContent};
use super::layer::{Container, Layout};
use super::mitres::with_room_for_mitres;
use super::room::Room;
use super::shrink::{Shrinking, warn_if_small};
use crate::effect::EffectSpecs;
use crate::error::{Error, Result, Under};
use crate::geometry::{Outset, Rect, Size, Vec2};
use crate::keys::{Em, Resolve};
use crate::scene::Anchor;
use crate::text::{BoxShape, Curve, Guide, LayoutOptions, Mapping, Sizing, TextLayout, TopEdge};
use crate::tree::{Baseline, Node, Place, TextNode};

/// Fitting with an automatic optical size stops after this many rounds, by which time the size barely moves.
const MAX_OPTICAL_ROUNDS: usize = 12;

impl Layout<'_> {
    pub(super) fn text<'a>(
        &self,
        node: &'a Node,
        text: &'a TextNode,
        container: &Container,
    ) -> Result<Frame<'a>> {
        let at = |sizing| self.text_at(node, text, container, sizing);
        let (Some(shrink), Sizing::Fit { least, most }) = (&text.shrink, text.sizing) else {
            return at(text.sizing);
        };
        let em = Em::new(most, self.limits);
        if let (Some(room), Place::At(point, anchor)) = (shrink.room.resolve(em).under("room")?, node.place) {
            let room = Room::new(room, text, shrink.room_lines, (point, anchor), (least, most), self.scale);
            let frame = room.fit(|size, text_box| {
                self.text_at(node, text, &Container { text_box, ..*container }, Sizing::Fixed(size))
            })?;
            return Ok(warn_if_small(frame, most, shrink.warning_share));
        }
        let given = shrink.bounds.resolve(em).under("shrink_box")?;
        let room = given.or(container.whole.filter(|_| matches!(node.place, Place::At(..))));
        let effects = text.effects_in_use(&node.effects);
        Shrinking {
            min_size: least,
            max_size: most,
            room,
            effects,
            overflow: text.paragraph.overflow,
            scale: self.scale,
        }
        .largest(|size| at(Sizing::Fixed(size)))
        .map(|frame| warn_if_small(frame, most, shrink.warning_share))
    }

    /// Lays the text out at one size, or at the largest that fits, and places it in its container.
    fn text_at<'a>(
        &self,
        node: &'a Node,
        text: &'a TextNode,
        container: &Container,
        sizing: Sizing,
    ) -> Result<Frame<'a>> {
        let layout = self.lay_out(node, text, container, sizing)?;
        let rect = layout.frame();
        let offset = if matches!(text.baseline, Baseline::Path(..)) {
            // A path is in the parent's coordinates already.
            Vec2::ZERO
        } else if let Some(area) = container.text_area(node.place) {
            area.origin().to_vec2()
        } else {
            let share_of_line = match node.place {
                Place::At(_, Anchor::BaselineLeft) => 0.0,
                Place::At(_, Anchor::BaselineRight) => 1.0,
                _ => 0.5,
            };
            let on_baseline = Rect::from_origin_size(layout.on_first_line(share_of_line), Size::ZERO);
            container.offset(node.place, rect, on_baseline)
        };
        let warnings = layout.warnings().to_vec();
        Ok(Frame { warnings, ..Frame::new(node, FrameContent::Text(text, Arc::new(layout)), rect, offset) })
    }

    /// Shapes and fits the text, with room for its strokes and extrusions.
    fn lay_out(
        &self,
        node: &Node,
        text: &TextNode,
        container: &Container,
        sizing: Sizing,
    ) -> Result<TextLayout> {
        let guide = self.guide(&text.baseline)?;
        // Text that only shrinks wraps as Photoshop's does, with no regard to its effects.
        let effects = if text.shrink.is_some() { Vec::new() } else { text.effects_in_use(&node.effects) };
        let at_optical_size = |optical_size, sizing| {
            with_room_for_mitres(&effects, sizing, self.scale, self.budget, |overhang| {
                let effects = effects.clone();
                let outline = node.outline.clone();
                let outset = Box::new(move |size| {
                    let outset = EffectSpecs::outset(&effects, size);
                    Outset { stroke: outset.stroke * overhang + outline.reach_at(size), ..outset }
                });
                let options = self.options(node, text, container, guide.clone(), outset);
                TextLayout::new(self.shaped(text, optical_size)?, options, sizing, self.budget)
            })
        };
        let layout = if text.has_optical_size() {
            // `scale` draws the same picture larger, so it must not change the letters.
            with_optical_size(sizing, |size, sizing| at_optical_size(Some(size / self.scale), sizing))?
        } else {
            at_optical_size(None, sizing)?
        };
        check_lengths(text, Em::new(layout.size(), self.limits))?;
        Ok(layout)
    }

    /// `outset` gives the reach of the strokes and extrusions at each size.
    fn options(
        &self,
        node: &Node,
        text: &TextNode,
        container: &Container,
        guide: Guide,
        outset: Box<dyn Fn(f64) -> Outset + Send + Sync>,
    ) -> LayoutOptions {
        let paragraph = &text.paragraph;
        let area = container.text_area(node.place).filter(|_| !matches!(guide, Guide::Path(..)));
        // Text in a room stays on its point, and wraps in whatever box the room offers it.
        let in_room = text.shrink.as_ref().filter(|shrink| shrink.room.is_some());
        let area = if in_room.is_some() { container.text_box } else { area };
        let margin = container.margin.filter(|_| node.place == Place::Inherited);
        let equal_lines = match text.sizing {
            Sizing::Fit { most, .. } if text.fits_each_line => Some(most),
            _ => None,
        };
        // Text that only shrinks wraps with no regard to its geometry, too.
        let geometry = node.geometry.counted_in_fit(margin.is_some()).filter(|_| text.shrink.is_none());
        let mapping = geometry.map(|geometry| {
            Mapping::new(geometry.deforms(), move |frame, size, points| {
                let map = geometry.map(frame, size, Vec2::ZERO, None);
                for point in points {
                    *point = map.apply(*point);
                }
            })
        });
        LayoutOptions {
            room: area.map(|area| area.size()),
            writing: text.shaping.writing,
            align: paragraph.align.unwrap_or(container.align),
            valign: paragraph.valign,
            top_edge: paragraph.top_edge,
            bottom_edge: paragraph.bottom_edge,
            line_height: paragraph.line_height,
            keeps_lines_apart: in_room.is_some_and(|shrink| shrink.room_lines == 1 || area.is_some()),
            paragraph_spacing: paragraph.paragraph_spacing,
            indent: paragraph.indent,
            justify: paragraph.justify,
            equal_lines,
            wrap: paragraph.wrap,
            is_in_ellipse: paragraph.box_shape == BoxShape::Ellipse && area.is_some(),
            max_lines: paragraph.max_lines,
            overflow: paragraph.overflow,
            guide,
            outset,
            margin,
            mapping,
            scale: self.scale,
            plates: text.highlights().map(|(_, highlight)| highlight.plate).collect(),
            rules: text.rules.iter().map(|node| node.rule).collect(),
        }
    }

    fn guide(&self, baseline: &Baseline) -> Result<Guide> {
        match baseline {
            Baseline::Arc(degrees) => Ok(Guide::arc(*degrees)),
            Baseline::Circle(radius) => Ok(Guide::Circle(*radius)),
            Baseline::Path(path, offset) => {
                self.budget.meter(Curve::cost(path), "measuring this scene's paths").under("path")?;
                let no_length = || Error::invalid("this path has no length for the text to follow");
                let curve = Curve::new(path).ok_or_else(no_length).under("path")?;
                Ok(Guide::Path(curve.into(), *offset))
            }
        }
    }
}

/// Fits text whose letters change with its size. `lay_out` takes an optical size and the sizes to choose from.
///
/// A font's designs for smaller sizes are wider. So each round takes the letters of the size that the round
/// before chose, and fits a little smaller, until the letters are those of the size that they fit at.
fn with_optical_size(
    sizing: Sizing,
    lay_out: impl Fn(f64, Sizing) -> Result<TextLayout>,
) -> Result<TextLayout> {
    let (least, mut most) = match sizing {
        Sizing::Fixed(size) => return lay_out(size, sizing),
        Sizing::Fit { least, most } => (least, most),
    };
    let mut layout = lay_out(most, sizing)?;
    for _ in 0..MAX_OPTICAL_ROUNDS {
        if layout.size() >= most {
            break;
        }
        most = layout.size();
        layout = lay_out(most, Sizing::Fit { least: least.min(most), most })?;
    }
    Ok(layout)
}

/// Holds the lengths in em that layout used to the limits, which can be done only once the size is chosen.
fn check_lengths(text: &TextNode, em: Em<'_>) -> Result<()> {
    text.format.letter_spacing.resolve(em).under("letter_spacing")?;
    if let Baseline::Path(_, offset) = &text.baseline {
        offset.length.resolve(em).under("path_offset")?;
    }
    text.paragraph.paragraph_spacing.resolve(em).under("paragraph_spacing")?;
    text.paragraph.indent.resolve(em).under("indent")?;
    text.paragraph.bottom_edge.resolve(em).under("bottom_edge")?;
    if let TopEdge::Length(length) = text.paragraph.top_edge {
        length.resolve(em).under("top_edge")?;
    }
    for (index, span) in text.spans.iter().enumerate() {
        text.under_span(Some(index), span.format.letter_spacing.resolve(em).under("letter_spacing"))?;
    }
    for node in &text.rules {
        text.under_rule(node, node.rule.width.resolve(em).under("width"))?;
        text.under_rule(node, node.rule.offset.resolve(em).under("offset"))?;
    }
    for (span, highlight) in text.highlights() {
        let check = || {
            highlight.plate.padding.resolve(em).under("padding")?;
            highlight.plate.radius.resolve(em).under("radius")?;
            highlight.plate.height.resolve(em).under("height")?;
            highlight.plate.offset.resolve(em).under("offset")
        };
        text.under_span(span, check().under("highlight"))?;
    }
    Ok(())
}
