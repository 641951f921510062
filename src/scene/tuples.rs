//! Builders' methods for the sizes, points and rectangles that a program holds as one tuple or array.

use super::document::Scene;
use super::layer::{Group, Image, Shape};
use super::text::Text;
use crate::keys::{Length, Value};

impl Scene {
    /// Sets the [`canvas`](Self::canvas) from a tuple or an array of any numbers, such as an image's
    /// `dimensions()`.
    #[must_use]
    pub fn canvas_size<W: Into<Length>, H: Into<Length>>(self, size: impl Into<(W, H)>) -> Self {
        let (width, height) = size.into();
        Self(self.0.with("canvas", Value::list([width.into(), height.into()])), self.1)
    }
}

macro_rules! placing {
    ($($Builder:ident),*) => {$(
        impl $Builder {
            /// Sets [`at`](Self::at) from a tuple or an array.
            #[must_use]
            pub fn at_point<X: Into<Length>, Y: Into<Length>>(self, point: impl Into<(X, Y)>) -> Self {
                let (x, y) = point.into();
                self.at(x, y)
            }

            /// Sets the [box](Self::in_box) from a tuple or an array, such as a measured layer's `bounds()`.
            #[must_use]
            pub fn in_rect<X, Y, W, H>(self, rect: impl Into<(X, Y, W, H)>) -> Self
            where
                X: Into<Length>,
                Y: Into<Length>,
                W: Into<Length>,
                H: Into<Length>,
            {
                let (x, y, width, height) = rect.into();
                self.in_box(x, y, width, height)
            }
        }
    )*};
}

placing!(Text, Image, Shape, Group);
