//! [`Mask`], which offers the kernels to callers who build their own effects.

use std::fmt;
use std::sync::Arc;

use super::blur::Blur;
use super::fill::fill;
use super::plane::{Coverage, multiply};
use super::silhouette::Silhouette;
use super::sweep::Sweep;
use crate::budget::Budget;
use crate::error::{Error, Result, Under};
use crate::geometry::{Point, Region, Vec2, direction};
use crate::limits::{Limit, Limits};

/// How much of each pixel a shape covers, from 0 to 255.
///
/// Every operation but [`pad`](Self::pad) gives a mask of the same size, and takes all that lies outside it
/// as empty.
/// [`Picture::alpha`](crate::Picture::alpha) makes a mask, and [`Shape::mask`](crate::Shape::mask) paints one.
///
/// ```
/// use glyphshade::{Renderer, Scene, Shape, Text};
///
/// let renderer = Renderer::new();
/// let letters = renderer.render(&Scene::new().layer(Text::new("Halo")))?.picture().alpha();
/// let ring = letters.grow(12)?.subtract(&letters.grow(8)?).blur(2)?;
/// let halo = renderer.render(&Scene::new().layer(Shape::mask(ring).fill("gold")))?;
/// # Ok::<(), glyphshade::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Mask(pub(crate) Arc<Coverage>);

impl Mask {
    /// Makes a mask from one byte for each pixel, row after row.
    pub fn new(width: u32, height: u32, coverage: &[u8]) -> Result<Self> {
        Limits::new().check_area("a mask", width.into(), height.into())?;
        let region = Region::sized(width, height);
        if region.is_empty() || coverage.len() != region.area() {
            return Err(Error::invalid(format!(
                "{} bytes are not a mask of {width} × {height}",
                coverage.len()
            )));
        }
        let mut plane = Coverage::dirty(region);
        plane.samples_mut().copy_from_slice(coverage);
        Ok(Self::of(plane))
    }

    pub(crate) fn of(plane: Coverage) -> Self {
        Self(Arc::new(plane))
    }

    /// Returns the width in pixels.
    pub fn width(&self) -> u32 {
        self.0.region().width() as u32
    }

    /// Returns the height in pixels.
    pub fn height(&self) -> u32 {
        self.0.region().height() as u32
    }

    /// Returns one byte for each pixel, row after row.
    pub fn coverage(&self) -> &[u8] {
        self.0.samples()
    }

    /// Adds `margin` empty pixels on every side, as room for growing, blurring or sweeping the shape.
    pub fn pad(&self, margin: u32) -> Result<Self> {
        let padded = |side: u32| f64::from(side) + 2.0 * f64::from(margin);
        Limits::new().check_area("a mask", padded(self.width()), padded(self.height()))?;
        let plane = self.0.map(self.0.region().inflate(margin.into()), |level| level);
        Ok(Self::of(plane.relabelled(Region::sized(self.width() + 2 * margin, self.height() + 2 * margin))))
    }

    /// Applies a Gaussian blur whose sigma is `blur` / 2 pixels, as in CSS's shadows.
    pub fn blur(&self, blur: impl Into<f64>) -> Result<Self> {
        let blur = non_negative(blur, Limits::new().size).under("blur")?;
        Ok(Self::of(Blur::new(blur).apply(&self.0, self.0.region())))
    }

    /// Grows the shape to everything within `radius` pixels of it. A negative radius shrinks the shape.
    pub fn grow(&self, radius: impl Into<f64>) -> Result<Self> {
        let radius = finite(radius, Limits::new().size).under("radius")?;
        Ok(Self(self.silhouette().grown(radius, self.0.region())?))
    }

    /// Drags the shape `length` pixels at `angle`, in degrees clockwise from the right. `fade` is how much
    /// the dragged part has weakened at its far end, from 0 to 1.
    pub fn sweep(&self, angle: impl Into<f64>, length: impl Into<f64>, fade: impl Into<f64>) -> Result<Self> {
        let limit = Limits::new().length;
        let direction = direction(finite(angle, limit).under("angle")?);
        let sweep = Sweep { direction, length: non_negative(length, limit).under("length")? };
        let fade = fade.into();
        if !(0.0..=1.0).contains(&fade) {
            return Err(Error::invalid(format!("{fade} is not from 0 to 1")).under("fade"));
        }
        let edges = self.silhouette().edges()?;
        let region = self.0.region();
        let behind = fill(&sweep.outline(&edges, region), region).zip(&self.0, region, u8::saturating_sub);
        let strength = sweep.fade(&edges, region, Point::ZERO, fade, |_| 1.0);
        let faded = multiply(&behind, &strength);
        Ok(Self::of(faded.zip(&self.0, region, u8::saturating_add)))
    }

    /// Moves the shape right by `dx` pixels and down by `dy`. Fractions of a pixel count.
    pub fn shift(&self, dx: impl Into<f64>, dy: impl Into<f64>) -> Result<Self> {
        let limit = Limits::new().length;
        let offset = Vec2::new(finite(dx, limit).under("dx")?, finite(dy, limit).under("dy")?);
        Ok(Self::of(Blur::new(0.0).shifted(offset).apply(&self.0, self.0.region())))
    }

    /// Returns all that the shape does not cover.
    #[must_use]
    pub fn invert(&self) -> Self {
        Self::of(self.0.map(self.0.region(), |level| 255 - level))
    }

    /// Takes `other` away from this shape, with the two masks' top left corners together.
    #[must_use]
    pub fn subtract(&self, other: &Self) -> Self {
        Self::of(self.0.zip(&other.0, self.0.region(), u8::saturating_sub))
    }

    /// Returns the distance in pixels from each pixel's centre to where the coverage crosses one half, row
    /// after row. The distance is negative inside the shape. In a mask with no shape, it is the width plus
    /// the height.
    pub fn signed_distance(&self) -> Result<Vec<f32>> {
        let farthest = f64::from(self.width() + self.height());
        Ok(self.silhouette().distance(self.0.region(), farthest - 1.0)?.samples().to_vec())
    }

    fn silhouette(&self) -> Silhouette {
        Silhouette::new(Arc::default(), Some(self.0.clone()), Budget::new(Limits::new().work(u64::MAX)))
    }
}

/// Checks that an argument is finite, and that its magnitude is within `limit`.
fn finite(number: impl Into<f64>, limit: Limit) -> Result<f64> {
    let number = number.into();
    if !number.is_finite() {
        return Err(Error::invalid(format!("{number} is not a finite number")));
    }
    limit.check(number.abs(), || format!("{number:?}"))?;
    Ok(number)
}

/// Checks that an argument is from 0 to `limit`.
fn non_negative(number: impl Into<f64>, limit: Limit) -> Result<f64> {
    let number = number.into();
    if !number.is_finite() || number < 0.0 {
        return Err(Error::invalid(format!("{number} is not a finite, positive number")));
    }
    finite(number, limit)
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask({} × {})", self.width(), self.height())
    }
}
