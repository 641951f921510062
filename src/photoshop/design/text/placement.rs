//! Where a text stands: its point or its box, its matrix and its warp.

use super::runs::Story;
use crate::deform::{Map, Patch, WarpShape, WarpStyle};
use crate::geometry::{Affine, Point, Rect, Vec2};
use crate::keys::Value;
use crate::photoshop::design::keys::{area, merge, position};
use crate::photoshop::format::{Descriptor, DescriptorItem};
use crate::photoshop::style::tidy;

const WARPS: [(&str, WarpStyle); 15] = [
    ("warpArc", WarpStyle::Arc),
    ("warpArcLower", WarpStyle::ArcLower),
    ("warpArcUpper", WarpStyle::ArcUpper),
    ("warpArch", WarpStyle::Arch),
    ("warpBulge", WarpStyle::Bulge),
    ("warpShellLower", WarpStyle::ShellLower),
    ("warpShellUpper", WarpStyle::ShellUpper),
    ("warpFlag", WarpStyle::Flag),
    ("warpWave", WarpStyle::Wave),
    ("warpFish", WarpStyle::Fish),
    ("warpRise", WarpStyle::Rise),
    ("warpFisheye", WarpStyle::Fisheye),
    ("warpInflate", WarpStyle::Inflate),
    ("warpSqueeze", WarpStyle::Squeeze),
    ("warpTwist", WarpStyle::Twist),
];

pub(super) struct Placement<'a> {
    story: &'a Story<'a>,
    text: &'a Descriptor,
    matrix: Affine,
    /// From the text's own units to the scene's, before the layer's geometry. It turns nothing.
    upright: Affine,
    /// The rest of the matrix, about its origin.
    stretch: f64,
    flipped: bool,
    skew: f64,
    rotate: f64,
    /// In the text's own units.
    text_box: Option<Rect>,
    start: Point,
}

impl<'a> Placement<'a> {
    pub fn new(matrix: Affine, text: &'a Descriptor, engine: &Descriptor, story: &'a Story<'a>) -> Self {
        let shape = shape(engine);
        let numbers = |key| {
            shape
                .map_or(&[][..], |shape| shape.list(key))
                .iter()
                .filter_map(DescriptorItem::number)
                .collect::<Vec<_>>()
        };
        let text_box = match numbers("BoxBounds")[..] {
            [x0, y0, x1, y1] if x0 < x1 && y0 < y1 => Some(Rect::new(x0, y0, x1, y1)),
            _ => None,
        };
        let start = if let [x, y] = numbers("PointBase")[..] { Point::new(x, y) } else { Point::ZERO };

        // The matrix is a turn, after a lean, after scales across and down. The scale down goes into the size.
        let [xx, xy, yx, yy, ..] = matrix.as_coeffs();
        let (x_axis, y_axis) = (Vec2::new(xx, xy), Vec2::new(yx, yy));
        let across = x_axis.hypot().max(1e-6);
        let down = x_axis.cross(y_axis) / across;
        let zoom = down.abs().max(1e-6);
        let lean = -x_axis.dot(y_axis) / across / zoom.copysign(down);
        Self {
            story,
            text,
            matrix,
            // The letters' own proportions join the layer's, so places must allow for them.
            upright: Affine::scale_non_uniform(zoom / story.style.stretch, zoom)
                .then_translate(matrix.translation()),
            stretch: across / zoom * story.style.stretch,
            flipped: down < 0.0,
            skew: lean.atan().to_degrees().clamp(-89.0, 89.0),
            rotate: x_axis.atan2().to_degrees(),
            text_box: text_box.filter(|_| shape.and_then(|shape| shape.number("ShapeType")) == Some(1.0)),
            start,
        }
    }

    /// Pixels to the em.
    pub fn size(&self) -> f64 {
        tidy(self.story.style.size * self.upright.as_coeffs()[3]).max(0.01)
    }

    pub fn is_boxed(&self) -> bool {
        self.text_box.is_some()
    }

    pub fn is_vertical(&self) -> bool {
        self.text.keyword("Ornt") == Some("Vrtc")
    }

    /// `ink` is that of the old words, if the file keeps their pixels.
    pub fn keys(&self, warp: &Descriptor, ink: Option<Rect>, canvas: Rect, notes: &mut Vec<String>) -> Value {
        let mut keys = match self.text_box {
            Some(text_box) => self.in_box(text_box),
            None => self.at_point(ink.or_else(|| self.stated_ink(warp)), canvas),
        };
        merge(&mut keys, self.geometry());
        match warp_shape(warp) {
            Some(shape) => merge(&mut keys, self.warp(shape)),
            None if warp.keyword("warpStyle").is_none_or(|style| style == "warpNone") => {}
            None => notes.push("a custom warp is not drawn".into()),
        }
        keys
    }

    /// 0 at the start of a line, 1 in its middle and 2 at its end.
    fn alignment(&self) -> usize {
        match self.story.paragraph.number("Justification", 0.0) as i32 {
            1 | 4 => 2,
            2 | 5 => 1,
            _ => 0,
        }
    }

    /// Along the lines, and away from the baseline.
    fn offset(&self, along: f64, up: f64) -> Vec2 {
        if self.is_vertical() { Vec2::new(up, along) } else { Vec2::new(along, -up) }
    }

    fn align(&self, keys: &mut Value) {
        let (key, words) = if self.is_vertical() {
            ("valign", ["top", "", "bottom"])
        } else {
            ("align", ["left", "", "right"])
        };
        if self.alignment() != 1 {
            keys.set(key, words[self.alignment()]);
        }
    }

    fn indent(&self, key: &str) -> f64 {
        self.story.paragraph.number(key, 0.0)
    }

    fn in_box(&self, text_box: Rect) -> Value {
        let (rise, first) = (self.story.style.rise, self.indent("FirstLineIndent"));
        let near = text_box.origin() + self.offset(self.indent("StartIndent") + first.min(0.0), rise);
        let far = Point::new(text_box.x1, text_box.y1) + self.offset(-self.indent("EndIndent"), rise);
        let mut keys =
            Value::table().with("box", area(self.upright.transform_rect_bbox(Rect::from_points(near, far))));
        self.align(&mut keys);
        if self.is_vertical() {
            keys.set("align", "right")
        } else {
            keys.set("valign", "top")
        }
        if self.story.paragraph.number("Justification", 0.0) >= 3.0 {
            keys.set("justify", true);
        }
        self.story.in_em(first).into_iter().for_each(|indent| keys.set("indent", indent));
        keys.with("top_edge", "ascender").with("wrap", "greedy").with("shrink", true)
    }

    fn at_point(&self, old: Option<Rect>, canvas: Rect) -> Value {
        let (start, end) =
            (self.indent("StartIndent") + self.indent("FirstLineIndent"), self.indent("EndIndent"));
        let point = self.start
            + self.offset([start, (start - end) / 2.0, -end][self.alignment()], self.story.style.rise);
        let anchor = ["baseline-left", "baseline-center", "baseline-right"][self.alignment()];
        let mut keys = Value::table().with("at", position(self.upright * point)).with("anchor", anchor);
        self.align(&mut keys);
        if self.is_vertical() {
            keys.set("center_capitals", true);
        }
        keys.set("shrink", true);
        // Shrinking draws the words towards their point, so the room must hold that too.
        let room = canvas.union(old.unwrap_or(canvas)).union_pt(self.matrix * point).expand();
        if room != canvas {
            keys.set("shrink_box", area(room));
        }
        keys
    }

    fn geometry(&self) -> Value {
        let mut keys = Value::table();
        let stretch = (self.stretch.clamp(0.001, 1000.0) * 1000.0).round() / 1000.0;
        if stretch != 1.0 {
            keys.set("stretch", Value::list([stretch, 1.0]));
        }
        if self.flipped {
            keys.set("flip", "vertical");
        }
        for (key, degrees) in [("skew", tidy(self.skew)), ("rotate", tidy(self.rotate))] {
            if degrees != 0.0 {
                keys.set(key, degrees);
            }
        }
        if !keys.entries().is_empty() {
            keys.set("pivot", position(self.matrix.translation().to_point()));
        }
        keys
    }

    /// Round the old words, by what the file says of them before their warp.
    fn stated_ink(&self, warp: &Descriptor) -> Option<Rect> {
        let warp = warp_shape(warp)
            .zip(self.bounds("bounds"))
            .map(|(shape, frame)| Map::from(Patch::new(shape, frame)));
        Some(warp.unwrap_or_default().then(&self.matrix.into()).bounds(self.bounds("boundingBox")?))
    }

    fn warp(&self, WarpShape { style, bend, distort, vertical }: WarpShape) -> Value {
        let mut warp = Value::table()
            .with("style", style)
            .unless("bend", bend, 0.5)
            .with_some("distort", (distort != Vec2::ZERO).then(|| Value::list([distort.x, distort.y])))
            .unless("vertical", vertical, false);
        let mut keys = Value::table();
        match self.bounds("bounds") {
            Some(bounds) if self.is_boxed() => {
                warp.set("frame", area(self.upright.transform_rect_bbox(bounds)))
            }
            // The frame follows the new words, and keeps the old ones' reach above and below.
            Some(bounds) if !self.is_vertical() => {
                let first = self.start.y - self.story.style.rise;
                let last = first
                    + (self.story.style.leading + self.story.paragraph_spacing())
                        * (self.story.line_count() - 1) as f64;
                for (key, reach) in [("top_edge", first - bounds.y0), ("bottom_edge", bounds.y1 - last)] {
                    let ems = (reach / self.story.style.size).clamp(0.0, 10.0);
                    keys.set(key, format!("{}em", (ems * 1000.0).round() / 1000.0));
                }
            }
            _ => {}
        }
        keys.with("warp", warp)
    }

    /// In the text's own units.
    fn bounds(&self, key: &str) -> Option<Rect> {
        let rect = self.text.object(key)?;
        Some(Rect::new(rect.number("Left")?, rect.number("Top")?, rect.number("Rght")?, rect.number("Btom")?))
            .filter(|rect| rect.width() > 0.0 && rect.height() > 0.0)
    }
}

fn warp_shape(warp: &Descriptor) -> Option<WarpShape> {
    let &(_, style) = WARPS.iter().find(|(name, _)| warp.keyword("warpStyle") == Some(name))?;
    let share = |key| tidy(warp.number(key).unwrap_or(0.0).clamp(-100.0, 100.0) / 100.0);
    let distort = Vec2::new(share("warpPerspective"), share("warpPerspectiveOther"));
    Some(WarpShape {
        style,
        bend: share("warpValue"),
        distort,
        vertical: warp.keyword("warpRotate") == Some("Vrtc"),
    })
}

fn shape(engine: &Descriptor) -> Option<&Descriptor> {
    let shapes = engine.object("EngineDict")?.object("Rendered")?.object("Shapes")?;
    shapes.objects("Children").next()?.object("Cookie")?.object("Photoshop")
}
