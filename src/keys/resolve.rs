//! From values as they were read to plain pixels, once a layer's em is known.

use crate::error::{Error, Result};
use crate::limits::Limits;

/// What an em is worth.
#[derive(Clone, Copy)]
pub(crate) struct Em<'a> {
    pixels: Option<f64>,
    limits: Option<&'a Limits>,
}

impl<'a> Em<'a> {
    /// For keys that the size itself depends on. A length in em is an error there.
    pub const UNKNOWN: Self = Self { pixels: None, limits: None };

    pub fn new(pixels: impl Into<Option<f64>>, limits: &'a Limits) -> Self {
        Self { pixels: pixels.into(), limits: Some(limits) }
    }

    /// A size that fitting only tries, at which no limit applies and so nothing fails.
    pub fn trial(pixels: f64) -> Self {
        Self { pixels: Some(pixels), limits: None }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { pixels: self.pixels.map(|pixels| pixels * factor), ..self }
    }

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
    type Resolved;

    fn resolve(&self, em: Em<'_>) -> Result<Self::Resolved>;
}

impl<T: Resolve> Resolve for Option<T> {
    type Resolved = Option<T::Resolved>;

    fn resolve(&self, em: Em<'_>) -> Result<Self::Resolved> {
        self.as_ref().map(|value| value.resolve(em)).transpose()
    }
}

/// For types that hold no length.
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
