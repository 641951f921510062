//! One face at one setting of its axes. Everything that it gives is in em, with y down.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use ab_glyph::Font as _;
use harfrust::font::Blob;
use harfrust::{Buffer, Feature, ShapeOptions, ShapePlan, ShapePlanKey, ShaperFont, Tag};
use kurbo::{BezPath, Shape as _};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use super::characters::is_unhidden_ignorable;
use super::formats::{has_color, is_beyond_ab_glyph, is_graphite_only, unusable};
use super::han::Han;
use crate::cache::{Cache, lock};
use crate::error::Result;
use crate::geometry::{Affine, Rect, Vec2};
use crate::mask::{Edges, FLATNESS, Outline};
use crate::picture::Canvas;

/// How far a synthetic bold pushes each edge out, and how far a synthetic italic leans, as in browsers.
const EMBOLDENING: f64 = 1.0 / 64.0;
const LEAN: f64 = 0.25;
/// From about 54 pixels to the em, curves have enough edges to be worth saving some.
const LARGE_DETAIL: i32 = 12;
/// Shaping rounds positions to whole units, so an em has many.
pub(super) const SHAPING_UNITS: f64 = 65_536.0;

/// United outlines by face, glyph and level of detail.
pub(super) type Outlines = Cache<(u64, u32, i32), Arc<Outline>>;

#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    /// A later value for an axis wins.
    pub variations: Vec<(Tag, f32)>,
    pub embolden: bool,
    pub lean: bool,
}

pub(crate) struct Face {
    pub family: String,
    /// Its file, for messages.
    pub label: String,
    pub colored: bool,
    /// Where its Han characters are meant to be read, if it says.
    pub region: Option<Han>,
    pub cap_height: f64,
    /// Each one's top, down from the baseline, and thickness.
    pub underline: (f64, f64),
    pub strike: (f64, f64),
    pub(super) units_per_em: f64,
    pub(super) has_svg: bool,
    pub(super) graphite_only: bool,
    pub(super) beyond_ab_glyph: bool,
    pub(super) characters: Mutex<HashMap<char, Coverage>>,
    id: u64,
    pub(super) data: Blob,
    pub(super) index: u32,
    pub(super) settings: Settings,
    pub(super) shaper: harfrust::Font,
    plans: Mutex<Vec<Arc<ShapePlan>>>,
    glyphs: Mutex<HashMap<u32, Option<Ink>>>,
    outlines: Arc<Outlines>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coverage {
    Drawn,
    /// The character map has it, but its glyph has no ink.
    Empty,
    Absent,
}

#[derive(Clone, Copy)]
struct Ink {
    bounds: Rect,
    colored: bool,
}

/// A shaped glyph.
#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub id: u32,
    /// The byte at which its cluster starts.
    pub cluster: usize,
    pub advance: f64,
    pub offset: Vec2,
}

impl Face {
    /// Its file's bytes, and its index in them.
    pub fn file(&self) -> (Blob, u32) {
        (self.data.clone(), self.index)
    }

    pub(super) fn new(
        data: Blob,
        index: u32,
        [family, label]: [String; 2],
        settings: Settings,
        outlines: Arc<Outlines>,
    ) -> Result<Self> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let unreadable = || unusable(&label, "it is damaged");
        let tables = FontRef::from_index(&data, index).map_err(|_| unreadable())?;
        if tables
            .table_directory()
            .table_records()
            .iter()
            .any(|t| u64::from(t.offset()) + u64::from(t.length()) > data.len() as u64)
        {
            return Err(unusable(&label, "the file is cut short"));
        }
        let drawable = ab_glyph::FontRef::try_from_slice_and_index(&data, index).map_err(|_| unreadable())?;
        let units_per_em = f64::from(drawable.units_per_em().ok_or_else(unreadable)?);
        let shaper = harfrust::Font::new(data.clone(), index).ok_or_else(unreadable)?;
        let shaper = shaper.instance_builder().variations(&settings.variations).build();
        let metrics = tables.metrics(Size::unscaled(), LocationRef::new(shaper.normalized_coords()));
        let bar = |bar: Option<skrifa::metrics::Decoration>, otherwise| {
            bar.filter(|bar| bar.thickness > 0.0).map_or(otherwise, |bar| {
                (-f64::from(bar.offset) / units_per_em, f64::from(bar.thickness) / units_per_em)
            })
        };
        let mut face = Self {
            colored: has_color(&tables),
            region: Han::of_font(&family, &tables),
            has_svg: tables.table_data(Tag::new(b"SVG ")).is_some(),
            graphite_only: is_graphite_only(&tables),
            beyond_ab_glyph: is_beyond_ab_glyph(&tables),
            characters: Mutex::default(),
            cap_height: metrics.cap_height.map_or(0.0, |height| f64::from(height) / units_per_em),
            underline: bar(metrics.underline, (0.1, 0.06)),
            strike: bar(metrics.strikeout, (-0.32, 0.06)),
            id: MADE.fetch_add(1, Ordering::Relaxed),
            plans: Mutex::default(),
            glyphs: Mutex::default(),
            data: data.clone(),
            family,
            label,
            units_per_em,
            index,
            settings,
            shaper,
            outlines,
        };
        // Stated cap heights are often missing or wrong, and an H does not lie.
        let capital = face.glyph_for('H').and_then(|glyph| face.ink(glyph)).map(|ink| -ink.y0);
        face.cap_height = capital
            .into_iter()
            .chain([face.cap_height])
            .find(|height| (0.3..1.2).contains(height))
            .unwrap_or(0.72);
        Ok(face)
    }

    /// Its family and file, for messages.
    pub(super) fn described(&self) -> String {
        if self.family == self.label {
            self.label.clone()
        } else {
            format!("{} ({})", self.family, self.label)
        }
    }

    pub(super) fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(&self.data, self.index).ok()
    }

    pub(super) fn location(&self) -> LocationRef<'_> {
        LocationRef::new(self.shaper.normalized_coords())
    }

    pub fn has_axis(&self, tag: Tag) -> bool {
        self.shaper.axes().get_by_tag(tag).is_some()
    }

    pub fn glyph_for(&self, character: char) -> Option<u32> {
        ShaperFont::new(&self.shaper)
            .nominal_glyph(character.into())
            .map(u32::from)
            .filter(|&glyph| glyph != 0)
    }

    /// Glyphs from left to right. The buffer holds the text and its direction, script and language.
    pub fn shape(&self, buffer: &mut Buffer, features: &[Feature]) -> Result<Vec<Glyph>> {
        self.hide_ignorables(buffer);
        let plan = self.plan(buffer, features);
        let font = ShaperFont::new(&self.shaper).with_scale(SHAPING_UNITS as i32);
        harfrust::shape(&font, buffer, ShapeOptions::new().plan(Some(&plan)).features(features))
            .map_err(|cause| unusable(&self.label, &format!("it cannot shape this text ({cause:?})")))?;
        let em = |units: i32| f64::from(units) / SHAPING_UNITS;
        let glyphs =
            buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(glyph, position)| Glyph {
                id: glyph.glyph_id,
                cluster: glyph.cluster as usize,
                advance: em(position.x_advance),
                offset: Vec2::new(em(position.x_offset), -em(position.y_offset)),
            });
        Ok(glyphs.collect())
    }

    /// The shaper would draw a few default-ignorable characters as boxes. A font's own blank for one is kept.
    fn hide_ignorables(&self, buffer: &mut Buffer) {
        const WORD_JOINER: u32 = 0x2060;
        for item in buffer.glyph_infos_mut() {
            let Some(character) = char::from_u32(item.glyph_id).filter(|&c| is_unhidden_ignorable(c)) else {
                continue;
            };
            if self.glyph_for(character).is_none_or(|glyph| self.ink(glyph).is_some()) {
                item.glyph_id = WORD_JOINER;
            }
        }
    }

    fn plan(&self, buffer: &Buffer, features: &[Feature]) -> Arc<ShapePlan> {
        const MOST_PLANS: usize = 32;
        let key = ShapePlanKey::new(&self.shaper, buffer.script(), buffer.direction())
            .language(buffer.language())
            .features(features);
        let mut plans = lock(&self.plans);
        if let Some(plan) = plans.iter().find(|plan| key.matches(plan)) {
            return plan.clone();
        }
        let plan = Arc::new(ShapePlan::new(
            &self.shaper,
            buffer.direction(),
            buffer.script(),
            buffer.language(),
            features,
        ));
        plans.truncate(MOST_PLANS);
        plans.insert(0, plan.clone());
        plan
    }

    /// Around all that the glyph paints, if it paints anything.
    pub fn ink(&self, glyph: u32) -> Option<Rect> {
        self.examine(glyph).map(|ink| ink.bounds)
    }

    pub fn is_colored(&self, glyph: u32) -> bool {
        self.colored && self.examine(glyph).is_some_and(|ink| ink.colored)
    }

    fn examine(&self, glyph: u32) -> Option<Ink> {
        *lock(&self.glyphs).entry(glyph).or_insert_with(|| {
            let colored = self
                .colored
                .then(|| self.layers_bounds(glyph).or_else(|| self.bitmap_bounds(glyph)))
                .flatten();
            let plain = || {
                let growth = if self.settings.embolden { EMBOLDENING } else { 0.0 };
                let path = self.path_in_em(glyph);
                (!path.is_empty())
                    .then(|| Ink { bounds: path.bounding_box().inflate(growth, growth), colored: false })
            };
            colored
                .map(|bounds| Ink { bounds, colored: true })
                .or_else(plain)
                .filter(|ink| ink.bounds.is_finite())
        })
    }

    /// Font units, with y up, to em.
    pub(super) fn to_em(&self) -> Affine {
        Affine::scale_non_uniform(1.0 / self.units_per_em, -1.0 / self.units_per_em)
    }

    fn path_in_em(&self, glyph: u32) -> BezPath {
        Affine::skew(if self.settings.lean { -LEAN } else { 0.0 }, 0.0) * self.to_em() * self.path(glyph)
    }

    /// United, and flat enough to draw at `size` pixels to the em.
    pub fn outline(&self, glyph: u32, size: f64) -> Result<Arc<Outline>> {
        // Sizes within half an octave share an outline.
        let detail = (size.clamp(8.0, 65_536.0).log2() * 2.0).round() as i32;
        self.outlines.get_or_make((self.id, glyph, detail), || {
            let (path, flatness) = (self.path_in_em(glyph), FLATNESS / (f64::from(detail) / 2.0).exp2());
            let flat = match detail >= LARGE_DETAIL {
                true => Outline::flatten_across(&path, flatness),
                false => Outline::flatten(path, flatness),
            };
            let mut outline = flat.united();
            if self.settings.embolden {
                outline = emboldened(&outline);
            }
            let cost = outline.point_count() * 16 + 256;
            Ok((Arc::new(outline), cost))
        })
    }

    /// Paints a colour glyph. `transform` takes em to the canvas, and `text_color` is straight RGBA.
    pub fn paint(
        &self,
        glyph: u32,
        transform: Affine,
        text_color: [f32; 4],
        canvas: &mut Canvas,
    ) -> Result<()> {
        if self.paint_layers(glyph, transform, text_color, canvas)? {
            Ok(())
        } else {
            self.paint_bitmap(glyph, transform, canvas)
        }
    }
}

/// Drags the outline along both axes, which thickens it and keeps its corners square.
fn emboldened(outline: &Outline) -> Outline {
    let dragged = |outline: &Outline, half: Vec2| {
        let mut pieces = outline.transformed(Affine::translate(-half));
        for line in outline.lines().filter(|&line| Edges::normal(line).dot(half) > 0.0) {
            let corners = [line.p0 - half, line.p0 + half, line.p1 + half, line.p1 - half];
            pieces.contours.push(corners.map(|corner| [corner.x, corner.y]).to_vec());
        }
        pieces.united()
    };
    dragged(&dragged(outline, Vec2::new(EMBOLDENING, 0.0)), Vec2::new(0.0, EMBOLDENING))
}
