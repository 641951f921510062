//! Reading a glyph's outline, in font units.

use std::collections::BTreeMap;

use ab_glyph::{Font as _, OutlineCurve, VariableFont as _};
use harfrust::Tag;
use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathSink};
use kurbo::BezPath;
use skrifa::raw::TableProvider;

use super::face::Face;
use crate::geometry::Point;

impl Face {
    /// What ab_glyph cannot read, such as CFF2 without axes, is read by the shaper's parser.
    pub(super) fn path(&self, glyph: u32) -> BezPath {
        let usual = if self.beyond_ab_glyph { None } else { self.ab_glyph_path(glyph) };
        usual.or_else(|| self.read_fonts_path(glyph)).unwrap_or_default()
    }

    /// A half-copied font can be whole in length, and full of zeros where its outlines should be.
    pub(super) fn is_damaged(&self, glyph: u32) -> bool {
        const EMPTY_GLYPH_BYTES: usize = 16;
        let stored = || {
            let (tables, glyph) = (self.tables()?, glyph as usize);
            let offsets = tables.loca(None).ok()?;
            let range = offsets.get_raw(glyph)? as usize..offsets.get_raw(glyph + 1)? as usize;
            tables.table_data(Tag::new(b"glyf"))?.as_bytes().get(range)
        };
        match stored() {
            Some(bytes) => bytes.len() > EMPTY_GLYPH_BYTES && bytes.iter().all(|&byte| byte == 0),
            None => !self.colored && self.read_fonts_path(glyph).is_none(),
        }
    }

    fn read_fonts_path(&self, glyph: u32) -> Option<BezPath> {
        let (outline, mut pen) = (self.shaper.outline_glyphs().get(glyph.into())?, Pen(BezPath::new()));
        outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut pen).ok()?;
        // A stray point or line is how some editors store an empty glyph.
        Some(if kurbo::Shape::bounding_box(&pen.0).area() > 0.0 { pen.0 } else { BezPath::new() })
    }

    fn ab_glyph_path(&self, glyph: u32) -> Option<BezPath> {
        let mut font = ab_glyph::FontRef::try_from_slice_and_index(&self.data, self.index).ok()?;
        // Setting an axis maps all the others again, so each is set only once.
        for (tag, value) in self.settings.variations.iter().copied().collect::<BTreeMap<_, _>>() {
            font.set_variation(&tag.to_be_bytes(), value);
        }
        let point = |p: ab_glyph::Point| point(p.x, p.y);
        let (mut path, mut pen) = (BezPath::new(), None);
        for curve in font.outline(ab_glyph::GlyphId(glyph.try_into().ok()?))?.curves {
            let (OutlineCurve::Line(from, to)
            | OutlineCurve::Quad(from, _, to)
            | OutlineCurve::Cubic(from, _, _, to)) = curve;
            if pen.replace(to) != Some(from) {
                path.move_to(point(from));
            }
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
