//! Reads a glyph's curves, in font units with y up.
//!
//! ab_glyph reads them where it can. The shaper's parser, read-fonts, reads the rest, such as a CFF2 font
//! that has no axes.

use std::collections::BTreeMap;

use ab_glyph::{Font as _, OutlineCurve, VariableFont as _};
use harfrust::Tag;
use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathSink};
use kurbo::BezPath;
use skrifa::raw::TableProvider;

use super::face::Face;
use crate::geometry::Point;

impl Face {
    /// Returns the glyph's curves. The path is empty if the glyph has no outline, or if that cannot be read.
    pub(super) fn path(&self, glyph: u32) -> BezPath {
        let path = if self.is_beyond_ab_glyph { None } else { self.ab_glyph_path(glyph) };
        path.or_else(|| self.read_fonts_path(glyph)).unwrap_or_default()
    }

    /// Returns whether a glyph that has no ink lost it to damage, and was not left empty by its designer.
    pub(super) fn is_damaged(&self, glyph: u32) -> bool {
        /// A glyph that is meant to be empty may still have a header and some padding.
        const MAX_EMPTY_GLYPH_BYTES: usize = 16;
        match self.glyf_bytes(glyph) {
            // A half-copied font can have its full length, with zeros where its outlines should be.
            Some(bytes) => bytes.len() > MAX_EMPTY_GLYPH_BYTES && bytes.iter().all(|&byte| byte == 0),
            None => !self.colored && self.read_fonts_path(glyph).is_none(),
        }
    }

    /// Returns the glyph's record in a TrueType font's table of outlines.
    fn glyf_bytes(&self, glyph: u32) -> Option<&[u8]> {
        let tables = self.tables()?;
        let offsets = tables.loca(None).ok()?;
        let start = offsets.get_raw(glyph as usize)? as usize;
        let end = offsets.get_raw(glyph as usize + 1)? as usize;
        tables.table_data(Tag::new(b"glyf"))?.as_bytes().get(start..end)
    }

    fn read_fonts_path(&self, glyph: u32) -> Option<BezPath> {
        let outline = self.shaper.outline_glyphs().get(glyph.into())?;
        let mut pen = Pen(BezPath::new());
        outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut pen).ok()?;
        // Some editors store an empty glyph as a stray point or line.
        let has_area = kurbo::Shape::bounding_box(&pen.0).area() > 0.0;
        Some(if has_area { pen.0 } else { BezPath::new() })
    }

    fn ab_glyph_path(&self, glyph: u32) -> Option<BezPath> {
        let mut font = ab_glyph::FontRef::try_from_slice_and_index(&self.data, self.index).ok()?;
        // Setting an axis maps the values of all the others again, so each axis is set only once, to its last
        // value.
        let variations: BTreeMap<_, _> = self.settings.variations.iter().copied().collect();
        for (tag, value) in variations {
            font.set_variation(&tag.to_be_bytes(), value);
        }
        let outline = font.outline(ab_glyph::GlyphId(glyph.try_into().ok()?))?;
        let point = |p: ab_glyph::Point| point(p.x, p.y);
        let mut path = BezPath::new();
        let mut previous_end = None;
        for curve in outline.curves {
            let (OutlineCurve::Line(from, to)
            | OutlineCurve::Quad(from, _, to)
            | OutlineCurve::Cubic(from, _, _, to)) = curve;
            // ab_glyph lists only curves. A contour starts wherever a curve does not continue the one before
            // it.
            if previous_end != Some(from) {
                path.move_to(point(from));
            }
            previous_end = Some(to);
            match curve {
                OutlineCurve::Line(..) => path.line_to(point(to)),
                OutlineCurve::Quad(_, control, _) => path.quad_to(point(control), point(to)),
                OutlineCurve::Cubic(_, first, second, _) => {
                    path.curve_to(point(first), point(second), point(to))
                }
            }
        }
        Some(path)
    }
}

fn point(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}

/// Collects the curves that read-fonts draws.
struct Pen(BezPath);

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(point(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to(point(cx, cy), point(x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.curve_to(point(cx0, cy0), point(cx1, cy1), point(x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
