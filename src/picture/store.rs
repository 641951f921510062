//! Pictures decoded and resized once, and kept within a budget.

use super::pixels::Picture;
use super::resample::{darken, resize, soften};
use crate::cache::Cache;
use crate::error::{Result, shown};
use crate::files::Stamp;
use crate::geometry::{Rect, Size};
use crate::limits::Limits;

/// Where a picture's pixels come from.
#[derive(Clone)]
pub(crate) struct Source {
    origin: Origin,
    invert_alpha: bool,
}

#[derive(Clone)]
enum Origin {
    File(Stamp),
    Memory(Picture),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    file_or_id: std::result::Result<Stamp, u64>,
    invert_alpha: bool,
}

impl Source {
    pub fn file(stamp: Stamp) -> Self {
        Self { origin: Origin::File(stamp), invert_alpha: false }
    }

    pub fn memory(picture: Picture) -> Self {
        Self { origin: Origin::Memory(picture), invert_alpha: false }
    }

    pub fn invert_alpha(self, invert_alpha: bool) -> Self {
        Self { invert_alpha, ..self }
    }

    fn key(&self) -> Key {
        let file_or_id = match &self.origin {
            Origin::File(stamp) => Ok(stamp.clone()),
            Origin::Memory(picture) => Err(picture.id()),
        };
        Key { file_or_id, invert_alpha: self.invert_alpha }
    }
}

/// How a picture is prepared for use.
pub(crate) struct Recipe {
    pub crop: Rect,
    pub width: u32,
    pub height: u32,
    pub blur: f64,
    pub darken: f64,
}

pub(crate) struct Store {
    sizes: Cache<Key, Size>,
    decoded: Cache<Key, Picture>,
    prepared: Cache<(Key, [u64; 8]), Picture>,
}

impl Store {
    pub fn new() -> Self {
        Self { sizes: Cache::new(4096), decoded: Cache::new(24 << 20), prepared: Cache::new(48 << 20) }
    }

    pub fn size(&self, source: &Source, limits: &Limits) -> Result<Size> {
        self.sizes.get_or_make(source.key(), || Ok((self.decoded(source, limits)?.region().rect().size(), 1)))
    }

    pub fn prepared(&self, source: &Source, recipe: &Recipe, limits: &Limits) -> Result<Picture> {
        let &Recipe { crop, width, height, blur, darken: darkening } = recipe;
        limits.check_area("a resized picture", width.into(), height.into())?;
        let settings = [crop.x0, crop.y0, crop.x1, crop.y1, width.into(), height.into(), blur, darkening];
        self.prepared.get_or_make((source.key(), settings.map(f64::to_bits)), || {
            let mut picture = resize(&self.decoded(source, limits)?, crop, width, height)?;
            if blur > 0.0 {
                picture = soften(&picture, blur);
            }
            if darkening > 0.0 {
                picture = darken(&picture, darkening as f32);
            }
            Ok(with_cost(picture))
        })
    }

    fn decoded(&self, source: &Source, limits: &Limits) -> Result<Picture> {
        if let Origin::Memory(picture) = &source.origin {
            limits.check_area("a picture", picture.width().into(), picture.height().into())?;
            if !source.invert_alpha {
                return Ok(picture.clone());
            }
        }
        self.decoded.get_or_make(source.key(), || {
            let ((width, height), mut rgba) = match &source.origin {
                Origin::Memory(picture) => ((picture.width(), picture.height()), picture.to_rgba()),
                Origin::File(stamp) => {
                    let rgba = super::decode(&stamp.read(limits)?, &shown(&stamp.path), limits)?;
                    (rgba.dimensions(), rgba.into_raw())
                }
            };
            if source.invert_alpha {
                rgba.chunks_exact_mut(4).for_each(|pixel| pixel[3] = !pixel[3]);
            }
            Ok(with_cost(Picture::from_straight(width as usize, height as usize, rgba)))
        })
    }
}

fn with_cost(picture: Picture) -> (Picture, usize) {
    let cost = picture.region().area() * 4 + 1024;
    (picture, cost)
}
