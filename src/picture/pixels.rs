//! [`Picture`], which is a finished grid of pixels that clones share.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tiny_skia::{IntSize, Pixmap};

use crate::budget::Lease;
use crate::cpu::scratch;
use crate::cpu::simd::{max, to_level, vectorised};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Region;
use crate::limits::Limits;
use crate::mask::{Coverage, Mask, Plane, Sample};

/// Pixels in sRGB with alpha. Cloning one is cheap.
#[derive(Clone)]
pub struct Picture(Arc<Pixels>);

/// What the clones of one picture share.
struct Pixels {
    premultiplied: Buffer,
    /// The caller's own bytes, if any pixel is see-through. Premultiplying loses colours that `invert_alpha` reveals.
    straight: Option<Vec<u8>>,
    /// If this is set, every pixel is opaque. If it is not, they still may be.
    opaque: bool,
    /// No other picture of this process has the same number.
    id: u64,
}

/// A pixmap whose memory goes back to the pool of spare buffers when it is dropped.
pub(super) struct Buffer {
    /// In a dry run the pixmap has only one pixel, whatever the size.
    pub pixmap: Pixmap,
    /// The width and the height in pixels.
    size: (u32, u32),
    /// The buffer counts towards the scene's memory until this is dropped.
    _lease: Lease,
}

impl Buffer {
    /// Makes a buffer that is full of leftovers. It has at least one pixel a side, as tiny-skia requires.
    pub fn dirty(width: usize, height: usize) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        let (bytes, lease) = scratch::take_leased(width.saturating_mul(height).saturating_mul(4));
        let mut buffer = if bytes.is_empty() {
            Self::hollow(width as u32, height as u32)
        } else {
            Self::from_bytes(width, height, bytes)
        };
        buffer._lease = lease;
        buffer
    }

    /// Makes a buffer with a size and no pixels, for a dry run.
    fn hollow(width: u32, height: u32) -> Self {
        let mut buffer = Self::from_bytes(1, 1, vec![0; 4]);
        buffer.size = (width, height);
        buffer
    }

    fn of(pixmap: Pixmap) -> Self {
        Self { size: (pixmap.width(), pixmap.height()), pixmap, _lease: Lease::default() }
    }

    /// Wraps four premultiplied bytes for each pixel.
    pub fn from_bytes(width: usize, height: usize, bytes: Vec<u8>) -> Self {
        let pixmap =
            IntSize::from_wh(width as u32, height as u32).and_then(|size| Pixmap::from_vec(bytes, size));
        Self::of(pixmap.expect("sizes are checked against the limits before pixels are made"))
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if let Some(smallest) = Pixmap::new(1, 1) {
            scratch::give_back(std::mem::replace(&mut self.pixmap, smallest).take());
        }
    }
}

impl Picture {
    /// A picture from four bytes a pixel, row after row: red, green, blue and straight alpha.
    pub fn from_rgba(width: u32, height: u32, rgba: impl Into<Vec<u8>>) -> Result<Self> {
        let rgba = rgba.into();
        if rgba.is_empty() || rgba.len() as u128 != u128::from(width) * u128::from(height) * 4 {
            return Err(Error::invalid(format!(
                "{} bytes are not {width} × {height} RGBA pixels",
                rgba.len()
            )));
        }
        Limits::new().side(u64::MAX).pixels(u64::MAX).check_area("a picture", width.into(), height.into())?;
        let straight = (!is_opaque(&rgba)).then(|| rgba.clone());
        let mut picture = Self::from_straight(width as usize, height as usize, rgba);
        if let Some(pixels) = Arc::get_mut(&mut picture.0) {
            pixels.straight = straight;
        }
        Ok(picture)
    }

    /// Reads a JPEG, PNG, WebP, GIF, BMP or TIFF file, turns it upright and converts it to sRGB.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::decode(&crate::files::read(path, Limits::new().file_bytes)?)
            .map_err(|error| error.at(Some(path), None))
    }

    /// As [`open`](Self::open), from a file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let rgba = super::decode(bytes, "the picture", &Limits::new())?;
        Self::from_rgba(rgba.width(), rgba.height(), rgba.into_raw())
    }

    /// Premultiplies straight RGBA in place, and keeps no copy of it.
    pub(crate) fn from_straight(width: usize, height: usize, mut rgba: Vec<u8>) -> Self {
        let opaque = is_opaque(&rgba);
        if !opaque {
            recolor(&mut rgba, |color, alpha| color * alpha * (1.0 / 255.0));
        }
        Self::new(Buffer::from_bytes(width, height, rgba), opaque)
    }

    pub(super) fn new(premultiplied: Buffer, opaque: bool) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self(Arc::new(Pixels {
            premultiplied,
            straight: None,
            opaque,
            id: MADE.fetch_add(1, Ordering::Relaxed),
        }))
    }

    /// Makes a picture with a size and no pixels, for a dry run.
    pub(super) fn hollow(width: u32, height: u32) -> Self {
        Self::new(Buffer::hollow(width, height), false)
    }

    /// Gives up the picture's memory, if no clone of the picture exists.
    pub(super) fn into_buffer(self) -> Option<Buffer> {
        Arc::into_inner(self.0).map(|pixels| pixels.premultiplied)
    }

    /// Whether a clone of the picture exists.
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    pub(crate) fn from_premultiplied(pixmap: Pixmap) -> Self {
        let opaque = is_opaque(pixmap.data());
        Self::new(Buffer::of(pixmap), opaque)
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.premultiplied.size.0
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.premultiplied.size.1
    }

    /// Four bytes a pixel, row after row: red, green, blue and straight alpha.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.straight().into_owned()
    }

    /// The alpha channel.
    pub fn alpha(&self) -> Mask {
        Mask::of(self.channel(3))
    }

    /// Copies one premultiplied channel, from 0 for red to 3 for alpha.
    pub(crate) fn channel(&self, channel: usize) -> Coverage {
        Plane::from_rows(
            self.region(),
            || (),
            |(), y, out| {
                vectorised!(for (out, &pixel) in out.iter_mut().zip(self.row(y as usize)) {
                    *out = (u32::from_le_bytes(pixel) >> (channel * 8)) as u8;
                });
            },
        )
    }

    /// Copies each pixel's [`luma_of`].
    pub(crate) fn luma(&self) -> Coverage {
        let write_row = |(): &mut (), y: i32, out: &mut [u8]| {
            vectorised!(for (out, &pixel) in out.iter_mut().zip(self.row(y as usize)) {
                *out = luma_of(pixel);
            });
        };
        Plane::from_rows(self.region(), || (), write_row)
    }

    /// Gives the bounds of the pixels that are not wholly transparent, if there are any.
    pub(super) fn ink(&self) -> Option<Region> {
        let shows = |pixel: &[u8; 4]| pixel[3] > 0;
        let in_row = |y: i32| {
            let row = self.row(y as usize);
            let first = row.iter().position(shows)? as i32;
            let last = row.iter().rposition(shows)? as i32;
            Some(Region::new(first, y, last + 1, y + 1))
        };
        self.region().rows().filter_map(in_row).reduce(Region::union)
    }

    pub(crate) fn region(&self) -> Region {
        Region::sized(self.width(), self.height())
    }

    pub(crate) fn pixmap(&self) -> &Pixmap {
        &self.0.premultiplied.pixmap
    }

    /// Gives one row of premultiplied pixels.
    #[inline(always)]
    pub(crate) fn row(&self, y: usize) -> &[[u8; 4]] {
        let width = self.width() as usize;
        &self.pixmap().data().as_chunks().0[y * width..][..width]
    }

    /// Whether the picture is known to be opaque without a look at its pixels. An opaque picture may give `false`.
    pub(crate) fn known_opaque(&self) -> bool {
        self.0.opaque
    }

    /// Whether every pixel is opaque. This reads the pixels if it must.
    pub(super) fn opaque(&self) -> bool {
        self.0.opaque || is_opaque(self.pixmap().data())
    }

    pub(crate) fn id(&self) -> u64 {
        self.0.id
    }

    /// Gives straight RGBA, without a copy where it can.
    pub(super) fn straight(&self) -> Cow<'_, [u8]> {
        match &self.0.straight {
            Some(straight) => straight.into(),
            None if self.0.opaque => self.pixmap().data().into(),
            None => {
                let mut rgba = self.pixmap().data().to_vec();
                recolor(&mut rgba, |color, alpha| color * (255.0 / max(alpha, 1.0)));
                rgba.into()
            }
        }
    }

    /// Refuses a picture with a side that is longer than a file of this `format` can hold.
    pub(super) fn check_side(&self, format: &str, max_side: u32) -> Result<()> {
        let side = self.width().max(self.height());
        if side > max_side {
            return Err(unencodable(format!("{format} holds {max_side} pixels a side, not {side}")));
        }
        Ok(())
    }
}

/// Returns 0.3 R + 0.59 G + 0.11 B, to within a level. For a premultiplied pixel, that is its luma times its alpha.
#[inline(always)]
pub(super) fn luma_of(pixel: [u8; 4]) -> u8 {
    // The weights are in 256ths and add up to one, so a grey keeps its level.
    let word = u32::from_le_bytes(pixel);
    ((77 * (word & 255) + 151 * (word >> 8 & 255) + 28 * (word >> 16 & 255) + 128) >> 8) as u8
}

/// Makes the error for a picture that cannot be encoded.
pub(super) fn unencodable(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Picture, format!("cannot encode the picture: {cause}"))
}

fn is_opaque(rgba: &[u8]) -> bool {
    // A run of pixels is tested without a branch, which vectorises, and the test still stops early between runs.
    let opaque =
        |block: &[[u8; 4]]| block.iter().fold(u32::MAX, |all, &p| all & u32::from_le_bytes(p)) >> 24 == 255;
    rgba.as_chunks().0.chunks(1024).all(opaque)
}

/// Replaces each colour channel with `f(channel, alpha)`. The arguments and the result run from 0 to 255.
pub(super) fn recolor(rgba: &mut [u8], f: impl Fn(f32, f32) -> f32 + Copy) {
    vectorised!(for pixel in rgba.as_chunks_mut().0 {
        let word = u32::from_le_bytes(*pixel);
        let alpha = ((word >> 24) as u8).float();
        let channel = |shift: u32| to_level(f((word >> shift & 255) as i32 as f32, alpha)) << shift;
        *pixel = (channel(0) | channel(8) | channel(16) | word & 0xff00_0000).to_le_bytes();
    });
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id() || (self.region() == other.region() && self.straight() == other.straight())
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({} × {})", self.width(), self.height())
    }
}
