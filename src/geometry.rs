//! Rectangles of whole pixels, and small helpers for kurbo's fractional geometry.
//!
//! On the canvas, x runs to the right and y runs down, so a positive angle is clockwise.

pub(crate) use kurbo::{Affine, Insets, Point, Rect, Size, Vec2};

/// Regions are clamped to this many pixels from the origin. That is beyond any canvas, and small enough that
/// sums of coordinates fit in an `i32`.
const MAX_COORDINATE: f64 = (1 << 27) as f64;

/// A rectangle of whole pixels: those with `x0 <= x < x1` and `y0 <= y < y1`. All empty regions are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Region {
    pub x0: i32,
    pub y0: i32,
    pub x1: i32,
    pub y1: i32,
}

impl Region {
    pub const EMPTY: Self = Self { x0: 0, y0: 0, x1: 0, y1: 0 };
    /// This region holds every other.
    pub const EVERYWHERE: Self = {
        let far = MAX_COORDINATE as i32;
        Self { x0: -far, y0: -far, x1: far, y1: far }
    };

    /// Makes a region, which is [`Self::EMPTY`] if it would hold no pixel.
    pub fn new(x0: i32, y0: i32, x1: i32, y1: i32) -> Self {
        if x0 < x1 && y0 < y1 { Self { x0, y0, x1, y1 } } else { Self::EMPTY }
    }

    /// Makes a region whose top left corner is the origin.
    pub fn sized(width: u32, height: u32) -> Self {
        Self::new(0, 0, width as i32, height as i32)
    }

    /// Returns the region of every pixel that `rect` touches.
    pub fn around(rect: Rect) -> Self {
        let whole = |coordinate: f64| coordinate.clamp(-MAX_COORDINATE, MAX_COORDINATE) as i32;
        Self::new(
            whole(rect.x0.floor()),
            whole(rect.y0.floor()),
            whole(rect.x1.ceil()),
            whole(rect.y1.ceil()),
        )
    }

    /// Returns the region of every pixel that `rect` touches by more than floating-point noise. A side that is meant
    /// to lie on a whole pixel is computed a little to either side of it, depending on its place on the canvas. What
    /// counts from the region's corner or centre would then jump as the layer moves.
    pub fn around_denoised(rect: Rect) -> Self {
        const NOISE: f64 = 1e-7;
        Self::around(rect.inflate(-NOISE, -NOISE))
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
        // The area of a region that has not yet been checked against the limits may overflow a `usize` of 32 bits.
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

    /// Returns the smallest region that holds both regions.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            other
        } else if other.is_empty() {
            self
        } else {
            Self::around(self.rect().union(other.rect()))
        }
    }

    /// Moves each side outwards by `by` pixels, and then out to a whole pixel. An empty region stays empty.
    pub fn inflate(self, by: f64) -> Self {
        if self.is_empty() { self } else { Self::around(self.rect().inflate(by, by)) }
    }

    /// Returns every pixel that this region touches once it is moved.
    pub fn shift(self, by: Vec2) -> Self {
        if self.is_empty() { self } else { Self::around(self.rect() + by) }
    }

    /// Returns the smallest region that holds this one all the way along a move.
    pub fn sweep(self, by: Vec2) -> Self {
        self.union(self.shift(by))
    }

    /// Returns every pixel that this region touches once it is scaled about the origin.
    pub fn scale(self, by: f64) -> Self {
        Self::around(self.rect().scale_from_origin(by))
    }

    /// Swaps x and y.
    pub fn transpose(self) -> Self {
        Self::new(self.y0, self.x0, self.y1, self.x1)
    }
}

/// Returns the unit vector at `degrees` clockwise from +x. The vector is exact along the axes, so that a move
/// by whole pixels stays whole.
pub(crate) fn direction(degrees: f64) -> Vec2 {
    let (sin, cos) = degrees.rem_euclid(360.0).to_radians().sin_cos();
    let exact = |v: f64| (v * 1e12).round() / 1e12;
    Vec2::new(exact(cos), exact(sin))
}

/// Returns a clockwise turn about a point.
pub(crate) fn rotation(degrees: f64, centre: Point) -> Affine {
    let Vec2 { x: cos, y: sin } = direction(degrees);
    let centre = centre.to_vec2();
    Affine::translate(centre) * Affine::new([cos, sin, -sin, cos, 0.0, 0.0]) * Affine::translate(-centre)
}

/// Returns how long a transform makes a unit step along each axis. For a pure rotation, both lengths are exactly 1.
pub(crate) fn axis_scales(transform: Affine) -> Vec2 {
    let [a, b, c, d, ..] = transform.as_coeffs();
    let exact = |scale: f64| if (scale - 1.0).abs() < 1e-9 { 1.0 } else { scale };
    Vec2::new(exact((a * a + b * b).sqrt()), exact((c * c + d * d).sqrt()))
}

/// Returns the transform that stretches one rectangle onto another.
pub(crate) fn rect_to_rect(from: Rect, to: Rect) -> Affine {
    let (across, down) = (to.width() / from.width(), to.height() / from.height());
    Affine::new([across, 0.0, 0.0, down, to.x0 - from.x0 * across, to.y0 - from.y0 * down])
}

/// Returns the smallest rectangle that holds all of `rects`, or `None` if there are none.
pub(crate) fn enclosing(rects: impl IntoIterator<Item = Rect>) -> Option<Rect> {
    rects.into_iter().reduce(|all, rect| all.union(rect))
}

/// Rounds an offset to about a millionth of a pixel. An offset picks up floating-point noise that depends on
/// its place on the canvas, and that noise would otherwise decide which way half a pixel is rounded.
pub(crate) fn denoised(offset: Vec2) -> Vec2 {
    const STEPS: f64 = (1 << 20) as f64;
    (offset * STEPS).round() / STEPS
}

/// Converts a transform to tiny-skia's type.
pub(crate) fn skia_transform(affine: Affine) -> tiny_skia::Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|v| v as f32);
    tiny_skia::Transform::from_row(a, b, c, d, e, f)
}

/// How far a layer's solid effects reach beyond its shape, in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outset {
    /// The width of the widest outer stroke.
    pub stroke: f64,
    /// How far extrusions drag the stroked shape towards each side of the canvas.
    pub extrusion: Insets,
}

impl Outset {
    /// Widens the outset to hold one more extrusion, which drags the shape by `travel`.
    pub fn extruded(self, travel: Vec2) -> Self {
        let Insets { x0, y0, x1, y1 } = self.extrusion;
        let extrusion = Insets::new(x0.max(-travel.x), y0.max(-travel.y), x1.max(travel.x), y1.max(travel.y));
        Self { extrusion, ..self }
    }
}

/// Returns whether a quadrilateral turns the same way at all four corners. Anticlockwise corners pass, since they
/// only mirror the layer. So do four corners in one line, which flatten it to nothing.
pub(crate) fn is_convex(corners: [Point; 4]) -> bool {
    let side = |index: usize| corners[(index + 1) % 4] - corners[index % 4];
    let turns = [0, 1, 2, 3].map(|index| side(index).cross(side(index + 1)));
    turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0) || turns == [0.0; 4]
}
