//! From values as they were read to plain pixels, once a layer's em is known.

use crate::error::{Error, Result};
use crate::limits::Limits;

/// The size of an em in canvas pixels, with the limits that a length in em must then meet.
#[derive(Clone, Copy)]
pub(crate) struct Em<'a> {
    pixels: Option<f64>,
    limits: Option<&'a Limits>,
}

impl<'a> Em<'a> {
    /// This serves the keys that the size itself depends on, where a length in em is an error.
    pub const UNKNOWN: Self = Self { pixels: None, limits: None };

    pub fn new(pixels: impl Into<Option<f64>>, limits: &'a Limits) -> Self {
        Self { pixels: pixels.into(), limits: Some(limits) }
    }

    /// Makes a size that fitting only tries. No limit applies at such a size, so resolving never fails.
    pub fn trial(pixels: f64) -> Self {
        Self { pixels: Some(pixels), limits: None }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { pixels: self.pixels.map(|pixels| pixels * factor), ..self }
    }

    /// Gives the size, or fails if no size is known yet.
    pub fn pixels(self) -> Result<f64> {
        self.pixels
            .ok_or_else(|| Error::invalid("em cannot be used here, for no size is known yet; use pixels"))
    }

    pub(super) fn limits(self) -> Option<&'a Limits> {
        self.limits
    }
}

/// A value that may hold lengths in em.
pub(crate) trait Resolve {
    /// The same value with every length in canvas pixels.
    type Resolved;

    fn resolve(&self, em: Em<'_>) -> Result<Self::Resolved>;
}

impl<T: Resolve> Resolve for Option<T> {
    type Resolved = Option<T::Resolved>;

    fn resolve(&self, em: Em<'_>) -> Result<Self::Resolved> {
        self.as_ref().map(|value| value.resolve(em)).transpose()
    }
}

/// Implements [`Resolve`] for types that hold no length.
macro_rules! resolves_to_itself {
    ($($Type:ty),+) => {$(
        impl $crate::keys::Resolve for $Type {
            type Resolved = Self;

            fn resolve(&self, _: $crate::keys::Em<'_>) -> $crate::error::Result<Self> {
                Ok(self.clone())
            }
        }
    )+};
}
pub(crate) use resolves_to_itself;

resolves_to_itself!(bool, f64, [f64; 4]);
