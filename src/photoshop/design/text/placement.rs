//! Works out where a text is set: its point or its box, its matrix and its warp.
//!
//! A scene has no key for a matrix, so Photoshop's is taken apart. In the order in which they apply:
//!
//! ```text
//! zoom        the scale along the text's own y axis, which goes into the font size and into every length
//! stretch     what the scale along its x axis adds to that zoom
//! flip, skew  whether the y axis points up, and how far it leans
//! rotate      the direction of the x axis
//! ```
//!
//! All of them leave the matrix's origin where it is, so that point becomes the layer's pivot.

use super::super::warp::named_warp;
use super::TextBlock;
use super::story::Story;
use crate::deform::{Map, Patch, WarpShape};
use crate::geometry::{Affine, Point, Rect, Vec2};
use crate::photoshop::format::Descriptor;
use crate::photoshop::model::{
    LineAlignment, TextFrame, TextRoom, TextTransform, TextWarp, WarpFrame, rounded,
};

/// A matrix, taken apart as the top of this file shows. Angles are in degrees.
struct MatrixParts {
    zoom: f64,
    stretch: f64,
    is_flipped: bool,
    skew: f64,
    rotate: f64,
}

impl MatrixParts {
    fn of(matrix: Affine) -> Self {
        /// A scale is kept above 0, so that even a matrix which flattens the text can be divided by.
        const MIN_SCALE: f64 = 1e-6;
        /// A skew of 90 degrees would be endless.
        const MAX_SKEW: f64 = 89.0;

        let [xx, xy, yx, yy, ..] = matrix.as_coeffs();
        let (x_axis, y_axis) = (Vec2::new(xx, xy), Vec2::new(yx, yy));
        let x_scale = x_axis.hypot().max(MIN_SCALE);
        // These are the components of the y axis at right angles to the x axis, and along it.
        let y_across = x_axis.cross(y_axis) / x_scale;
        let y_along = x_axis.dot(y_axis) / x_scale;
        let zoom = y_across.abs().max(MIN_SCALE);
        let lean = -y_along / zoom.copysign(y_across);
        Self {
            zoom,
            stretch: x_scale / zoom,
            is_flipped: y_across < 0.0,
            skew: lean.atan().to_degrees().clamp(-MAX_SKEW, MAX_SKEW),
            rotate: x_axis.atan2().to_degrees(),
        }
    }
}

pub(super) struct TextPlacement<'a> {
    story: &'a Story<'a>,
    block: &'a TextBlock,
    parts: MatrixParts,
    /// The map from text space to where the scene sets the text, before the layer's [`TextTransform`].
    to_layer: Affine,
    /// The box of paragraph text, in text space. Point text has none.
    text_box: Option<Rect>,
    /// The point that point text is aligned to, in text space.
    base_point: Point,
}

impl<'a> TextPlacement<'a> {
    pub fn new(block: &'a TextBlock, engine_data: &Descriptor, story: &'a Story<'a>) -> Self {
        const SHAPE_TYPE_BOX: f64 = 1.0;
        let absent = Descriptor::default();
        let frame = frame_settings(engine_data).unwrap_or(&absent);
        let is_box = frame.number("ShapeType") == Some(SHAPE_TYPE_BOX);
        let text_box = match Vec::from_iter(frame.numbers("BoxBounds"))[..] {
            [x0, y0, x1, y1] if is_box && x0 < x1 && y0 < y1 => Some(Rect::new(x0, y0, x1, y1)),
            _ => None,
        };
        let base_point = match Vec::from_iter(frame.numbers("PointBase"))[..] {
            [x, y] => Point::new(x, y),
            _ => Point::ZERO,
        };
        let parts = MatrixParts::of(block.matrix);
        // The letters' own horizontal scale joins the layer's stretch. That would stretch the text's box and
        // its indents too, so they are narrowed here to make up for it.
        let to_layer = Affine::scale_non_uniform(parts.zoom / story.format.stretch, parts.zoom)
            .then_translate(block.matrix.translation());
        Self { story, block, parts, to_layer, text_box, base_point }
    }

    /// Returns the size of the layer's em on the canvas, in pixels.
    pub fn size(&self) -> f64 {
        rounded(self.story.format.size * self.parts.zoom).max(0.01)
    }

    pub fn is_boxed(&self) -> bool {
        self.text_box.is_some()
    }

    pub fn is_vertical(&self) -> bool {
        self.block.text.keyword("Ornt") == Some("Vrtc")
    }

    /// Returns the text's point or its box. `old_ink` is the bounds of the text's pixels, if the file keeps
    /// them.
    pub fn frame(&self, old_ink: Option<Rect>, canvas: Rect) -> TextFrame {
        match self.text_box {
            Some(text_box) => self.box_frame(text_box),
            None => self.point_frame(old_ink.or_else(|| self.stated_ink(self.block.matrix)), canvas),
        }
    }

    fn box_frame(&self, text_box: Rect) -> TextFrame {
        let rise = self.story.format.rise;
        let first_line_indent = self.indent("FirstLineIndent");
        // A negative indent of the first line reaches out beyond the other lines, and the box must hold it.
        let start_indent = self.indent("StartIndent") + first_line_indent.min(0.0);
        let start_corner = text_box.origin() + self.offset(start_indent, rise);
        let end_corner = Point::new(text_box.x1, text_box.y1) + self.offset(-self.indent("EndIndent"), rise);
        TextFrame::Box {
            area: self.to_layer.transform_rect_bbox(Rect::from_points(start_corner, end_corner)),
            is_justified: self.story.is_justified(),
            indent: self.story.in_em(first_line_indent),
        }
    }

    fn point_frame(&self, old_ink: Option<Rect>, canvas: Rect) -> TextFrame {
        let start_indent = self.indent("StartIndent") + self.indent("FirstLineIndent");
        let end_indent = self.indent("EndIndent");
        let indent = match self.story.alignment() {
            LineAlignment::Start => start_indent,
            // Photoshop moves centred point text to the right for either indent.
            LineAlignment::Center => (start_indent + end_indent) / 2.0,
            LineAlignment::End => -end_indent,
        };
        let anchor = self.base_point + self.offset(indent, self.story.format.rise);
        // New words may go wherever the old ones did. Shrinking draws them towards their anchor, so the room
        // must hold that point too.
        let room = canvas.union(old_ink.unwrap_or(canvas)).union_pt(self.block.matrix * anchor).expand();
        TextFrame::Point {
            anchor: self.to_layer * anchor,
            room: TextRoom::Unknown((room != canvas).then_some(room)),
        }
    }

    /// Returns a move in text space that goes `along` the lines, and `up` from the baseline.
    fn offset(&self, along: f64, up: f64) -> Vec2 {
        if self.is_vertical() { Vec2::new(up, along) } else { Vec2::new(along, -up) }
    }

    fn indent(&self, key: &str) -> f64 {
        self.story.paragraph.number(key, 0.0)
    }

    pub fn transform(&self) -> TextTransform {
        let stretch = self.parts.stretch * self.story.format.stretch;
        TextTransform {
            is_flipped: self.parts.is_flipped,
            // This is the range that a scene takes.
            stretch: rounded(stretch.clamp(0.001, 1000.0)),
            skew: rounded(self.parts.skew),
            rotate: rounded(self.parts.rotate),
            pivot: self.block.matrix.translation().to_point(),
        }
    }

    /// Returns the bounds of the old words where the scene sets them, before the layer's [`TextTransform`].
    pub fn stated_ink_in_layer(&self) -> Option<Rect> {
        self.stated_ink(self.to_layer)
    }

    /// Returns whether the old words made one line. Box text may have wrapped, which only the bounds of its ink tell.
    pub fn is_one_line(&self, old_ink: Option<Rect>) -> bool {
        const MAX_THICKNESS_IN_EM: f64 = 1.35;
        let ink = self.stated_ink_in_layer().or(old_ink);
        let is_thin = ink.is_some_and(|ink| ink.size().min_side() <= MAX_THICKNESS_IN_EM * self.size());
        self.story.line_count() == 1 && (!self.is_boxed() || is_thin)
    }

    /// Returns the bounds of the old words once they are warped and `map` has taken them out of text space. The
    /// file states them before their warp.
    fn stated_ink(&self, map: Affine) -> Option<Rect> {
        let ink = self.stated_rect("boundingBox")?;
        let warp = match (self.warp_shape(), self.stated_rect("bounds")) {
            (Some(shape), Some(frame)) => Map::from(Patch::new(shape, frame)),
            _ => Map::default(),
        };
        Some(warp.then(&map.into()).bounds(ink))
    }

    /// Returns a rectangle round the old words, in text space. The key `boundingBox` gives their ink, and
    /// `bounds` gives their advance and the height of their lines.
    fn stated_rect(&self, key: &str) -> Option<Rect> {
        let [left, top, right, bottom] = self.block.text.rectangle(key)?;
        Some(Rect::new(left, top, right, bottom))
    }

    /// Returns the text's warp, if it is one of Photoshop's fifteen styles.
    pub fn warp(&self) -> Option<TextWarp> {
        let shape = self.warp_shape()?;
        let frame = match self.stated_rect("bounds") {
            Some(bounds) if self.is_boxed() => WarpFrame::Fixed(self.to_layer.transform_rect_bbox(bounds)),
            Some(bounds) if !self.is_vertical() => self.frame_around_baselines(bounds),
            _ => WarpFrame::Automatic,
        };
        Some(TextWarp { shape, frame })
    }

    /// Makes a frame that follows new words, and reaches as far above and below them as `bounds` did for the
    /// old.
    fn frame_around_baselines(&self, bounds: Rect) -> WarpFrame {
        const MAX_REACH_IN_EM: f64 = 10.0;
        let story = self.story;
        let line_pitch = story.format.leading + story.paragraph_spacing();
        let first_baseline = self.base_point.y - story.format.rise;
        let last_baseline = first_baseline + line_pitch * (story.line_count() - 1) as f64;
        WarpFrame::AroundBaselines {
            above: story.in_em(first_baseline - bounds.y0).clamp(0.0, MAX_REACH_IN_EM),
            below: story.in_em(bounds.y1 - last_baseline).clamp(0.0, MAX_REACH_IN_EM),
        }
    }

    /// Returns whether the text has a warp that is not one of the fifteen styles.
    pub fn has_custom_warp(&self) -> bool {
        let is_warped = self.block.warp.keyword("warpStyle").is_some_and(|style| style != "warpNone");
        is_warped && self.warp_shape().is_none()
    }

    fn warp_shape(&self) -> Option<WarpShape> {
        named_warp(&self.block.warp)
    }
}

/// Finds the settings that say whether a text is set at a point or in a box, and where.
fn frame_settings(engine_data: &Descriptor) -> Option<&Descriptor> {
    let shapes = engine_data.object("EngineDict")?.object("Rendered")?.object("Shapes")?;
    shapes.objects("Children").next()?.object("Cookie")?.object("Photoshop")
}
