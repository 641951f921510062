//! How much a scene may ask for.

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Region;

/// It has 4 GiB of addresses in all, and traps when they run out.
const IS_WASM32: bool = cfg!(target_arch = "wasm32");

macro_rules! limits {
    ($($(#[doc = $doc:literal])+ $name:ident = $default:literal, at most $ceiling:expr;)+) => {
        /// The most that a scene may ask for. Anything past a limit is refused before it is allocated.
        ///
        /// ```
        /// use glyphshade::{Limits, Renderer};
        ///
        /// let for_a_service = Renderer::new().limits(Limits::new().pixels(4096 * 4096).characters(300));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Limits {
            $(pub(crate) $name: Limit,)+
        }

        impl Limits {
            /// The default limits. On wasm32, `pixels` and `file_bytes` are a quarter of theirs, and `memory` half.
            pub fn new() -> Self {
                let limits = Self { $($name: Limit { name: stringify!($name), most: $default },)+ };
                if IS_WASM32 { limits.pixels(1 << 26).file_bytes(1 << 27).memory(1 << 30) } else { limits }
            }

            $(
                $(#[doc = $doc])+
                #[doc = concat!("Default: ", stringify!($default), ".")]
                #[must_use]
                pub fn $name(mut self, most: u64) -> Self {
                    self.$name.most = most.min($ceiling);
                    self
                }
            )+

            /// Sets the limit that has this method's name.
            pub fn set(self, name: &str, most: u64) -> Result<Self> {
                match name.trim().to_lowercase().replace('-', "_").as_str() {
                    $(stringify!($name) => Ok(self.$name(most)),)+
                    _ => Err(Error::unknown("limit", name, &[$(stringify!($name)),+])),
                }
            }
        }
    };
}

// The ceilings keep coordinates inside an i32 and recursion inside a thread's stack.
limits! {
    /// Pixels along one side of a canvas, a decoded picture or a mask.
    side = 32_768, at most 1 << 20;
    /// Pixels in a canvas, a decoded picture or a mask.
    pixels = 268_435_456, at most if IS_WASM32 { 1 << 28 } else { 1 << 32 };
    /// Pixels in a `size`, `blur`, `spread` or `width`.
    size = 16_384, at most 1 << 20;
    /// Pixels in any other length or coordinate.
    length = 1_000_000, at most 1 << 24;
    /// Characters in one layer's text.
    characters = 20_000, at most u64::MAX;
    /// Combining marks on one character.
    marks = 32, at most u64::MAX;
    /// Layers in a scene, those in groups included.
    layers = 1_000, at most u64::MAX;
    /// Effects on one layer.
    effects = 64, at most u64::MAX;
    /// Groups inside one another.
    group_depth = 32, at most 48;
    /// Style files that build on one another.
    style_depth = 8, at most 64;
    /// Straight pieces in the outline of one shape or picture.
    edges = 4_000_000, at most 1 << 30;
    /// Bytes in a picture, font or style file.
    file_bytes = 536_870_912, at most if IS_WASM32 { 1 << 30 } else { 1 << 40 };
    /// Bytes held at once while a scene is drawn, spare buffers included.
    memory = 2_147_483_648, at most if IS_WASM32 { 3 << 30 } else { 1 << 46 };
    /// The work of drawing a scene, in units of about a nanosecond of one core.
    work = 16_000_000_000, at most u64::MAX;
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

impl Limits {
    /// The most that a renderer keeps in spare buffers.
    pub(crate) fn spare_bytes(&self) -> u64 {
        self.memory.most / 16
    }

    pub(crate) fn check_region(&self, what: &str, region: Region) -> Result<()> {
        self.check_area(what, region.width() as f64, region.height() as f64)
    }

    pub(crate) fn check_area(&self, what: &str, width: f64, height: f64) -> Result<()> {
        let described = || format!("{what} of {width} × {height} pixels");
        self.side.check(width.max(height), described)?;
        self.pixels.check(width * height, described)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limit {
    name: &'static str,
    pub most: u64,
}

impl Limit {
    pub fn check(self, amount: f64, what: impl FnOnce() -> String) -> Result<()> {
        if amount <= self.most as f64 {
            return Ok(());
        }
        let message = format!("{} is past the limit \"{}\" of {}", what(), self.name, self.most);
        Err(Error::new(ErrorKind::Limit, message))
    }

    pub fn check_count(self, count: usize, things: &str) -> Result<()> {
        self.check(count as f64, || format!("a count of {count} {things}"))
    }
}
