//! Colour glyphs made of painted layers: COLR versions 0 and 1.

use kurbo::{BezPath, PathEl, Shape as _};
use skrifa::color::{Brush, ColorPainter, ColorStop, CompositeMode, Extend};
use skrifa::metrics::BoundingBox;
use skrifa::{GlyphId, MetadataProvider};
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LinearGradient, Mask, PathBuilder, Pixmap, PixmapPaint,
};
use tiny_skia::{RadialGradient, Shader, SpreadMode, SweepGradient, Transform};

use super::bitmap::stamp;
use super::face::Face;
use super::formats::unusable;
use crate::error::Result;
use crate::geometry::{Affine, Rect, Region, enclosing, skia_transform};
use crate::picture::{Canvas, Patch, Picture};

impl Face {
    fn steps(&self, glyph: u32, text_color: [f32; 4], transform: Affine) -> Option<Result<Vec<Step>>> {
        let tables = self.tables()?;
        let layers = tables.color_glyphs().get(glyph.into())?;
        let colors =
            tables.color_palettes().get(0).map(|palette| palette.colors().to_vec()).unwrap_or_default();
        let palette = colors.iter().map(|c| Color::from_rgba8(c.red, c.green, c.blue, c.alpha)).collect();
        let text_color =
            Color::from_rgba(text_color[0], text_color[1], text_color[2], 1.0).unwrap_or(Color::BLACK);
        let mut recorder = Recorder {
            face: self,
            palette,
            text_color,
            transforms: vec![transform * self.to_em()],
            steps: Vec::new(),
        };
        let painted = layers.paint(self.location(), &mut recorder);
        Some(painted.map(|()| recorder.steps).map_err(|cause| unusable(&self.label, &cause.to_string())))
    }

    pub(super) fn layers_bounds(&self, glyph: u32) -> Option<Rect> {
        // A damaged glyph keeps a place, so that painting it reports the damage.
        let Ok(steps) = self.steps(glyph, [0.0; 4], Affine::IDENTITY)? else {
            return Some(Rect::new(0.0, -1.0, 1.0, 0.0));
        };
        let (mut clips, mut painted) = (Vec::<Rect>::new(), Vec::new());
        for step in steps {
            match step {
                Step::Clip(path) => {
                    clips.push(clips.last().into_iter().fold(path.bounding_box(), |a, b| a.intersect(*b)))
                }
                Step::Unclip => drop(clips.pop()),
                Step::Fill(_) => painted.extend(clips.last().filter(|clip| clip.area() > 0.0)),
                Step::Group(_) | Step::Ungroup => {}
            }
        }
        enclosing(painted)
    }

    /// False if the glyph has no layers.
    pub(super) fn paint_layers(
        &self,
        glyph: u32,
        transform: Affine,
        text_color: [f32; 4],
        canvas: &mut Canvas,
    ) -> Result<bool> {
        let ink = self.ink(glyph).unwrap_or_default();
        let region = Region::around(transform.transform_rect_bbox(ink)).intersect(canvas.region());
        let local = Affine::translate(-region.rect().origin().to_vec2()) * transform;
        let Some(steps) = self.steps(glyph, text_color, local).transpose()? else { return Ok(false) };
        if let Some(pixmap) = play(steps, region.width() as u32, region.height() as u32) {
            stamp(&Patch::at(region.x0, region.y0, Picture::from_premultiplied(pixmap)), canvas);
        }
        Ok(true)
    }
}

/// A glyph's paint graph, flattened, with every transform applied.
enum Step {
    Clip(BezPath),
    Unclip,
    Fill(Shader<'static>),
    Group(BlendMode),
    Ungroup,
}

fn play(steps: Vec<Step>, width: u32, height: u32) -> Option<Pixmap> {
    let all = PathBuilder::from_rect(tiny_skia::Rect::from_xywh(0.0, 0.0, width as f32, height as f32)?);
    let mut groups = vec![(Pixmap::new(width, height)?, BlendMode::SourceOver)];
    // The innermost clip is filled as a path. It becomes a mask only when another is pushed inside it.
    let mut clips: Vec<(Option<tiny_skia::Path>, Option<Mask>)> = vec![(Some(all), None)];
    for step in steps {
        match step {
            Step::Clip(path) => {
                let (outer, mask) = clips.last()?;
                let mut within = Mask::new(width, height)?;
                outer.iter().for_each(|outer| {
                    within.fill_path(outer, FillRule::Winding, true, Transform::identity())
                });
                for (level, &allowed) in
                    within.data_mut().iter_mut().zip(mask.as_ref().map_or(&[][..], Mask::data))
                {
                    *level = allowed.min(*level);
                }
                clips.push((skia_path(&path), Some(within)));
            }
            Step::Unclip => drop(clips.pop()),
            Step::Fill(shader) => {
                if let (Some(path), mask) = clips.last()? {
                    let paint = tiny_skia::Paint { shader, ..Default::default() };
                    groups.last_mut()?.0.fill_path(
                        path,
                        &paint,
                        FillRule::Winding,
                        Transform::identity(),
                        mask.as_ref(),
                    );
                }
            }
            Step::Group(mode) => groups.push((Pixmap::new(width, height)?, mode)),
            Step::Ungroup => {
                let (group, blend_mode) = groups.pop()?;
                let paint = PixmapPaint { blend_mode, ..Default::default() };
                groups.last_mut()?.0.draw_pixmap(0, 0, group.as_ref(), &paint, Transform::identity(), None);
            }
        }
    }
    groups.pop().map(|(pixmap, _)| pixmap)
}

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

struct Recorder<'a> {
    face: &'a Face,
    palette: Vec<Color>,
    text_color: Color,
    transforms: Vec<Affine>,
    steps: Vec<Step>,
}

impl Recorder<'_> {
    fn transform(&self) -> Affine {
        self.transforms.last().copied().unwrap_or_default()
    }

    /// Index 0xFFFF, which no palette reaches, means the text's colour.
    fn color(&self, index: u16, alpha: f32) -> Color {
        let mut color = self.palette.get(usize::from(index)).copied().unwrap_or(self.text_color);
        color.apply_opacity(alpha);
        color
    }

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
                // The angles run clockwise on the page, and font units have y up.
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
        self.steps.push(Step::Clip(self.transform() * self.face.path(glyph.into())));
    }

    fn push_clip_box(&mut self, clip: BoundingBox) {
        let rect = Rect::new(clip.x_min.into(), clip.y_min.into(), clip.x_max.into(), clip.y_max.into());
        self.steps.push(Step::Clip(self.transform() * rect.to_path(1.0)));
    }

    fn pop_clip(&mut self) {
        self.steps.push(Step::Unclip);
    }

    fn fill(&mut self, brush: Brush<'_>) {
        self.steps.extend(self.shader(brush).map(Step::Fill));
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        use BlendMode::*;
        // In the order of the specification's numbers.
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
        self.steps.push(Step::Group(MODES.get(mode as usize).copied().unwrap_or(SourceOver)));
    }

    fn pop_layer(&mut self) {
        self.steps.push(Step::Ungroup);
    }
}
