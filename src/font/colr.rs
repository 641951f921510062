//! Draws colour glyphs that are made of painted layers, from a COLR table of version 0 or 1.
//!
//! skrifa walks a glyph's graph of paints, and a `Recorder` writes that walk down as a flat list of steps.
//! The same list gives the glyph's bounds, and is played onto a pixmap with tiny-skia.

use kurbo::{BezPath, PathEl, Shape as _};
use skrifa::color::{Brush, ColorPainter, ColorStop, CompositeMode, Extend};
use skrifa::metrics::BoundingBox;
use skrifa::{GlyphId, MetadataProvider};
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LinearGradient, Mask, PathBuilder, Pixmap, PixmapPaint,
};
use tiny_skia::{RadialGradient, Shader, SpreadMode, SweepGradient, Transform};

use super::bitmap::draw_patch;
use super::face::Face;
use super::formats::unusable;
use crate::error::Result;
use crate::geometry::{Affine, Rect, Region, enclosing, skia_transform};
use crate::picture::{Canvas, Patch, Picture};

impl Face {
    /// Records the steps that paint `glyph`, or returns `None` if the glyph has no layers. `transform` takes
    /// em to the coordinates that the steps will have.
    fn paint_steps(
        &self,
        glyph: u32,
        text_color: [f32; 4],
        transform: Affine,
    ) -> Option<Result<Vec<PaintStep>>> {
        let tables = self.tables()?;
        let layers = tables.color_glyphs().get(glyph.into())?;
        let mut palette = Vec::new();
        if let Some(first) = tables.color_palettes().get(0) {
            palette.extend(first.colors().iter().map(|c| Color::from_rgba8(c.red, c.green, c.blue, c.alpha)));
        }
        let [red, green, blue, _alpha] = text_color;
        let mut recorder = Recorder {
            face: self,
            palette,
            text_color: Color::from_rgba(red, green, blue, 1.0).unwrap_or(Color::BLACK),
            transforms: vec![transform * self.to_em()],
            steps: Vec::new(),
        };
        Some(match layers.paint(self.location(), &mut recorder) {
            Ok(()) => Ok(recorder.steps),
            Err(cause) => Err(unusable(&self.label, &cause.to_string())),
        })
    }

    /// Returns the bounds of the glyph's layers in em, if it has layers that paint anything.
    pub(super) fn layers_bounds(&self, glyph: u32) -> Option<Rect> {
        let Ok(steps) = self.paint_steps(glyph, [0.0; 4], Affine::IDENTITY)? else {
            // A damaged glyph is given the em square, so that it gets painted, and painting reports the
            // damage.
            return Some(Rect::new(0.0, -1.0, 1.0, 0.0));
        };
        let mut clips: Vec<Rect> = Vec::new();
        let mut painted = Vec::new();
        for step in steps {
            match step {
                PaintStep::PushClip(path) => {
                    let bounds = path.bounding_box();
                    clips.push(clips.last().map_or(bounds, |&outer| bounds.intersect(outer)));
                }
                PaintStep::PopClip => {
                    clips.pop();
                }
                PaintStep::Fill(_) => painted.extend(clips.last().filter(|clip| clip.area() > 0.0)),
                PaintStep::PushGroup(_) | PaintStep::PopGroup => {}
            }
        }
        enclosing(painted)
    }

    /// Paints the glyph's layers, and returns whether it has any. `transform` takes em to the canvas.
    pub(super) fn paint_layers(
        &self,
        glyph: u32,
        transform: Affine,
        text_color: [f32; 4],
        canvas: &mut Canvas,
    ) -> Result<bool> {
        let ink = self.ink(glyph).unwrap_or_default();
        let region = Region::around(transform.transform_rect_bbox(ink)).intersect(canvas.region());
        let to_region = Affine::translate(-region.rect().origin().to_vec2()) * transform;
        let Some(steps) = self.paint_steps(glyph, text_color, to_region).transpose()? else {
            return Ok(false);
        };
        if let Some(pixmap) = play(steps, region.width() as u32, region.height() as u32) {
            draw_patch(&Patch::at(region.x0, region.y0, Picture::from_premultiplied(pixmap)), canvas);
        }
        Ok(true)
    }
}

/// One step in painting a glyph. Every transform has been applied to its path or its shader.
enum PaintStep {
    PushClip(BezPath),
    PopClip,
    /// Paints all that the clips leave.
    Fill(Shader<'static>),
    /// Starts a transparent surface, which will be blended in this mode with the one below it.
    PushGroup(BlendMode),
    PopGroup,
}

/// The area that the open clips leave. The innermost clip stays a path, which is quick to fill. It becomes
/// part of a mask only when another clip is pushed inside it.
struct ClipArea {
    /// The innermost clip's path. A clip that is empty has none.
    path: Option<tiny_skia::Path>,
    /// What the clips round the innermost one leave.
    outer: Option<Mask>,
}

impl ClipArea {
    fn to_mask(&self, width: u32, height: u32) -> Option<Mask> {
        let mut mask = Mask::new(width, height)?;
        if let Some(path) = &self.path {
            mask.fill_path(path, FillRule::Winding, true, Transform::identity());
        }
        if let Some(outer) = &self.outer {
            for (level, &allowed) in mask.data_mut().iter_mut().zip(outer.data()) {
                *level = allowed.min(*level);
            }
        }
        Some(mask)
    }
}

/// Paints `steps` on a new pixmap. Returns `None` if the pixmap would be empty, or if the steps pop more than
/// they push.
fn play(steps: Vec<PaintStep>, width: u32, height: u32) -> Option<Pixmap> {
    let everything =
        PathBuilder::from_rect(tiny_skia::Rect::from_xywh(0.0, 0.0, width as f32, height as f32)?);
    let mut clips = vec![ClipArea { path: Some(everything), outer: None }];
    let mut groups = vec![(Pixmap::new(width, height)?, BlendMode::SourceOver)];
    for step in steps {
        match step {
            PaintStep::PushClip(path) => {
                let outer = clips.last()?.to_mask(width, height)?;
                clips.push(ClipArea { path: skia_path(&path), outer: Some(outer) });
            }
            PaintStep::PopClip => {
                clips.pop();
            }
            PaintStep::Fill(shader) => {
                let ClipArea { path: Some(path), outer } = clips.last()? else { continue };
                let (surface, _) = groups.last_mut()?;
                let paint = tiny_skia::Paint { shader, ..Default::default() };
                surface.fill_path(path, &paint, FillRule::Winding, Transform::identity(), outer.as_ref());
            }
            PaintStep::PushGroup(mode) => groups.push((Pixmap::new(width, height)?, mode)),
            PaintStep::PopGroup => {
                let (group, blend_mode) = groups.pop()?;
                let (surface, _) = groups.last_mut()?;
                let paint = PixmapPaint { blend_mode, ..Default::default() };
                surface.draw_pixmap(0, 0, group.as_ref(), &paint, Transform::identity(), None);
            }
        }
    }
    groups.pop().map(|(pixmap, _)| pixmap)
}

/// Converts a path for tiny-skia. Returns `None` if the path is empty.
fn skia_path(path: &BezPath) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for element in path.elements() {
        match *element {
            PathEl::MoveTo(p) => builder.move_to(p.x as f32, p.y as f32),
            PathEl::LineTo(p) => builder.line_to(p.x as f32, p.y as f32),
            PathEl::QuadTo(a, p) => builder.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32),
            PathEl::CurveTo(a, b, p) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, p.x as f32, p.y as f32)
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

/// Turns the calls that skrifa makes for one glyph into steps.
struct Recorder<'a> {
    face: &'a Face,
    palette: Vec<Color>,
    text_color: Color,
    /// The transforms that are open, the innermost last. Each includes all those before it.
    transforms: Vec<Affine>,
    steps: Vec<PaintStep>,
}

impl Recorder<'_> {
    fn transform(&self) -> Affine {
        self.transforms.last().copied().unwrap_or_default()
    }

    /// Looks a colour up in the palette. The index 0xFFFF, which no palette reaches, means the text's colour.
    fn color(&self, index: u16, alpha: f32) -> Color {
        let mut color = self.palette.get(usize::from(index)).copied().unwrap_or(self.text_color);
        color.apply_opacity(alpha);
        color
    }

    /// Converts a brush. Returns `None` for a gradient that tiny-skia cannot make, such as one with no stops.
    fn shader(&self, brush: Brush<'_>) -> Option<Shader<'static>> {
        let stop =
            |stop: &ColorStop| GradientStop::new(stop.offset, self.color(stop.palette_index, stop.alpha));
        let stops = |stops: &[ColorStop]| stops.iter().map(stop).collect();
        let point = |p: skrifa::raw::types::Point<f32>| tiny_skia::Point::from_xy(p.x, p.y);
        let transform = skia_transform(self.transform());
        let spread = |extend| match extend {
            Extend::Repeat => SpreadMode::Repeat,
            Extend::Reflect => SpreadMode::Reflect,
            _ => SpreadMode::Pad,
        };
        match brush {
            Brush::Solid { palette_index, alpha } => {
                Some(Shader::SolidColor(self.color(palette_index, alpha)))
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                LinearGradient::new(point(p0), point(p1), stops(color_stops), spread(extend), transform)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => RadialGradient::new(
                point(c0),
                r0.max(0.0),
                point(c1),
                r1.max(0.0),
                stops(color_stops),
                spread(extend),
                transform,
            ),
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // The angles run clockwise on the page, whereas y runs up in font units, so the sweep is
                // mirrored.
                let mirrored = transform.pre_translate(c0.x, c0.y).pre_scale(1.0, -1.0);
                SweepGradient::new(
                    tiny_skia::Point::zero(),
                    start_angle,
                    end_angle,
                    stops(color_stops),
                    spread(extend),
                    mirrored,
                )
            }
        }
    }
}

impl ColorPainter for Recorder<'_> {
    fn push_transform(&mut self, by: skrifa::color::Transform) {
        let by = Affine::new([by.xx, by.yx, by.xy, by.yy, by.dx, by.dy].map(f64::from));
        self.transforms.push(self.transform() * by);
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.steps.push(PaintStep::PushClip(self.transform() * self.face.path(glyph.into())));
    }

    fn push_clip_box(&mut self, clip: BoundingBox) {
        let rect = Rect::new(clip.x_min.into(), clip.y_min.into(), clip.x_max.into(), clip.y_max.into());
        self.steps.push(PaintStep::PushClip(self.transform() * rect.to_path(1.0)));
    }

    fn pop_clip(&mut self) {
        self.steps.push(PaintStep::PopClip);
    }

    fn fill(&mut self, brush: Brush<'_>) {
        self.steps.extend(self.shader(brush).map(PaintStep::Fill));
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        use BlendMode::*;
        // The modes are listed in the order of their numbers in the OpenType specification.
        const MODES: [BlendMode; 28] = [
            Clear,
            Source,
            Destination,
            SourceOver,
            DestinationOver,
            SourceIn,
            DestinationIn,
            SourceOut,
            DestinationOut,
            SourceAtop,
            DestinationAtop,
            Xor,
            Plus,
            Screen,
            Overlay,
            Darken,
            Lighten,
            ColorDodge,
            ColorBurn,
            HardLight,
            SoftLight,
            Difference,
            Exclusion,
            Multiply,
            Hue,
            Saturation,
            Color,
            Luminosity,
        ];
        self.steps.push(PaintStep::PushGroup(MODES.get(mode as usize).copied().unwrap_or(SourceOver)));
    }

    fn pop_layer(&mut self) {
        self.steps.push(PaintStep::PopGroup);
    }
}
