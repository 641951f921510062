//! Rectangles of whole pixels. Fractional geometry is kurbo's.

pub(crate) use kurbo::{Affine, Insets, Point, Rect, Size, Vec2};

/// Beyond any canvas, yet small enough that sums of coordinates stay inside an i32.
const FAR: f64 = (1 << 27) as f64;

/// The pixels with `x0 <= x < x1` and `y0 <= y < y1`. All empty regions are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Region {
    pub x0: i32,
    pub y0: i32,
    pub x1: i32,
    pub y1: i32,
}

impl Region {
    pub const EMPTY: Self = Self { x0: 0, y0: 0, x1: 0, y1: 0 };

    pub fn new(x0: i32, y0: i32, x1: i32, y1: i32) -> Self {
        if x0 < x1 && y0 < y1 { Self { x0, y0, x1, y1 } } else { Self::EMPTY }
    }

    pub fn sized(width: u32, height: u32) -> Self {
        Self::new(0, 0, width as i32, height as i32)
    }

    /// Every pixel that `rect` touches.
    pub fn around(rect: Rect) -> Self {
        let whole = |v: f64| v.clamp(-FAR, FAR) as i32;
        Self::new(
            whole(rect.x0.floor()),
            whole(rect.y0.floor()),
            whole(rect.x1.ceil()),
            whole(rect.y1.ceil()),
        )
    }

    pub fn rect(self) -> Rect {
        Rect::new(self.x0.into(), self.y0.into(), self.x1.into(), self.y1.into())
    }

    pub fn width(self) -> usize {
        (self.x1 - self.x0) as usize
    }

    pub fn height(self) -> usize {
        (self.y1 - self.y0) as usize
    }

    pub fn area(self) -> usize {
        // A region that is yet to be held against the limits may overflow 32 bits.
        self.width().saturating_mul(self.height())
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn rows(self) -> std::ops::Range<i32> {
        self.y0..self.y1
    }

    pub fn contains(self, other: Self) -> bool {
        self.intersect(other) == other
    }

    pub fn overlaps(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.x0.max(other.x0), self.y0.max(other.y0), self.x1.min(other.x1), self.y1.min(other.y1))
    }

    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::around(self.rect().union(other.rect())),
        }
    }

    pub fn inflate(self, by: f64) -> Self {
        if self.is_empty() { self } else { Self::around(self.rect().inflate(by, by)) }
    }

    /// Every pixel that this region touches once moved.
    pub fn shift(self, by: Vec2) -> Self {
        if self.is_empty() { self } else { Self::around(self.rect() + by) }
    }

    /// Every pixel that this region touches on its way.
    pub fn sweep(self, by: Vec2) -> Self {
        self.union(self.shift(by))
    }

    pub fn scale(self, by: f64) -> Self {
        Self::around(self.rect().scale_from_origin(by))
    }

    pub fn transpose(self) -> Self {
        Self::new(self.y0, self.x0, self.y1, self.x1)
    }
}

/// The unit vector at `degrees` clockwise from +x, exact along the axes so that shifts stay whole.
pub(crate) fn direction(degrees: f64) -> Vec2 {
    let (sin, cos) = degrees.rem_euclid(360.0).to_radians().sin_cos();
    let exact = |v: f64| (v * 1e12).round() / 1e12;
    Vec2::new(exact(cos), exact(sin))
}

/// A clockwise turn about a point.
pub(crate) fn rotation(degrees: f64, centre: Point) -> Affine {
    let Vec2 { x: cos, y: sin } = direction(degrees);
    let centre = centre.to_vec2();
    Affine::translate(centre) * Affine::new([cos, sin, -sin, cos, 0.0, 0.0]) * Affine::translate(-centre)
}

/// How long a transform makes a unit step along each axis. Exactly 1 for a turn.
pub(crate) fn axis_scales(transform: Affine) -> Vec2 {
    let [a, b, c, d, ..] = transform.as_coeffs();
    let exact = |scale: f64| if (scale - 1.0).abs() < 1e-9 { 1.0 } else { scale };
    Vec2::new(exact((a * a + b * b).sqrt()), exact((c * c + d * d).sqrt()))
}

/// Stretches one rectangle onto another.
pub(crate) fn rect_to_rect(from: Rect, to: Rect) -> Affine {
    let (across, down) = (to.width() / from.width(), to.height() / from.height());
    Affine::new([across, 0.0, 0.0, down, to.x0 - from.x0 * across, to.y0 - from.y0 * down])
}

pub(crate) fn enclosing(rects: impl IntoIterator<Item = Rect>) -> Option<Rect> {
    rects.into_iter().reduce(|all, rect| all.union(rect))
}

/// Without the error that it takes from its place on the canvas, which would decide where a tie is rounded to.
pub(crate) fn denoised(offset: Vec2) -> Vec2 {
    const STEPS: f64 = (1 << 20) as f64;
    (offset * STEPS).round() / STEPS
}

pub(crate) fn skia_transform(affine: Affine) -> tiny_skia::Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|v| v as f32);
    tiny_skia::Transform::from_row(a, b, c, d, e, f)
}

/// How far a layer's solid effects reach beyond its shape.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outset {
    /// The widest outer stroke.
    pub stroke: f64,
    /// How far extrusions drag the stroked shape towards each side of the canvas.
    pub extrusion: Insets,
}

impl Outset {
    pub fn extruded(self, travel: Vec2) -> Self {
        let Insets { x0, y0, x1, y1 } = self.extrusion;
        let extrusion = Insets::new(x0.max(-travel.x), y0.max(-travel.y), x1.max(travel.x), y1.max(travel.y));
        Self { extrusion, ..self }
    }
}
