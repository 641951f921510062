//! Turns text into finished titles, banners and thumbnails: Photoshop's layer styles with a browser's
//! typography.
//!
//! ```
//! use glyphshade::{InnerShadow, Renderer, Scene, Text};
//!
//! let title = Text::new("INNER\nSHADOW").size(150).effect(InnerShadow::new().offset(4, 4).blur(6));
//! let rendered = Renderer::new().render(&Scene::new().background("#eee").layer(title))?;
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("title.png");
//! rendered.save(path)?;
//! # Ok::<(), glyphshade::Error>(())
//! ```
//!
//! # Key types
//!
//! - A [`Scene`] describes one picture: a canvas, a background and a list of layers.
//! - The layers are [`Text`], [`Image`], [`Shape`] and [`Group`]. Each is filled with a [`Paint`], and takes any
//!   number of [`Effect`]s, such as [`DropShadow`], [`Stroke`] and [`Bevel`], or a ready-made [`Style`].
//! - A [`Renderer`] draws scenes. It holds the fonts, the caches and the [`Limits`], so make one and keep it.
//!   Threads can share it.
//! - A [`Rendered`] is the result. It saves or encodes the [`Picture`], and has the [`Measurement`] of every
//!   layer.
//! - A [`Template`] is a scene with `{{placeholders}}`, from a file or from code. A [`Batch`] draws a template
//!   once for each of its [`Rows`].
//!
//! The module [`interop`] converts to and from the pixels of the `image` and `tiny-skia` crates.
//!
//! # Conventions
//!
//! Methods have the names of the keys in scene files, and of the command's flags. The y axis points down, angles
//! are degrees clockwise from the right, and a [`Length`] is in pixels or em.
//!
//! The library prints nothing. What it cannot draw is an [`Error`], and what it draws with doubts comes
//! with a [`Warning`].
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `cli` | The `glyphshade` command, and all the features below. This is the default. |
//! | `lossy-webp` | WebP at a chosen quality. Without it, WebP is lossless only. |
//! | `oxipng` | The smallest PNG files, for [`Output::smallest`]. |
//! | `photoshop` | Photoshop's documents as templates, and its packs of layer styles. |
//! | `posts` | Rows from the front matter of a folder of Markdown posts. |
//! | `svg` | SVG files as pictures. |
//! | `workbooks` | Rows from .xlsx, .xls and .ods files. |

// Each module imports only from those above it. The blank lines keep rustfmt from sorting them.
mod error;
mod geometry;
mod limits;
mod sort;

mod warning;

mod platform;

mod cpu;

mod cache;

mod budget;
mod memo;
mod paths;

mod files;

mod css;
mod mask;

mod picture;

mod keys;

mod deform;

mod marks;

mod font;

mod text;

// These two import each other: a picture paint has filters, and a filter may take a paint.
mod filter;
mod paint;

mod effect;

#[cfg(feature = "photoshop")]
mod photoshop;

mod scene;

mod tree;

mod layout;

mod display;

mod render;

mod inspect;

mod inputs;

mod renderer;

mod batch;
pub mod interop;

pub use batch::{Batch, Outcome, Rows, Status, Summary};
pub use deform::WarpStyle;
pub use effect::{BackdropBlur, FloorShadow, Reflection, StrokeJoin};
pub use effect::{Bevel, BevelProfile, BevelStyle, Cast, DropShadow, Effect, Extrude, GlowSource, InnerGlow};
pub use effect::{InnerShadow, LongShadow, OuterGlow, Overlay, Satin, Stroke, StrokePosition};
pub use error::{Error, ErrorKind, Missing, Result};
pub use filter::Filter;
pub use font::FontFamily;
pub use inspect::{LayerMeasurement, LineMeasurement, Measurement, WordMeasurement};
pub use keys::Length;
pub use limits::Limits;
pub use marks::{Emphasis, LineCap, LineEnd, LineJoin, PlateShape, RuleStyle};
pub use mask::Mask;
pub use paint::{
    Blend, ColorSpace, Contour, Fit, GradientShape, MaskChannel, Matte, Paint, Pattern, Subject,
};
pub use picture::{Format, Output, Picture, Subsampling};
pub use renderer::{Rendered, Renderer};
pub use scene::{
    Adjust, Front, GroupPlate, Letters, PaintBox, Pen, Roughen, Rule, Separate, Template, Text, Warp,
};
pub use scene::{Anchor, Flip, Group, Highlight, Image, Layer, LayerInfo, Scene, Shape, Span, Stack, Style};
#[doc(hidden)]
pub use scene::{AttachedFile, Attachment};
pub use text::{
    Align, BoxShape, Direction, MissingGlyphs, Overflow, Punctuation, Transform, Valign, Wrap, Writing,
};
pub use warning::{Warning, WarningKind};

/// What the npm package supplies in place of the operating system. It is no part of the API.
#[cfg(glyphshade_hosted)]
pub mod hosted {
    pub use crate::files::{FileSource, Found};
    pub use crate::platform::hosted::{Host, install};
}

/// Runs the manual's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/conversions.md")]
#[doc = include_str!("../docs/limits.md")]
#[doc = include_str!("../docs/tutorial.md")]
struct Manual;

#[cfg(test)]
mod instruction_sets;
