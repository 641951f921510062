//! The caches through which a picture is read, decoded and resized only once.
//!
//! ```text
//! file ─ read ─▶ bytes ─┬─ decode ─▶ pixels ─ resize ─┬─▶ blur, darken ─▶ prepared picture
//!                       └─ parse ──▶ SVG ──── draw ───┘
//! ```
//!
//! Each stage has its own bounded cache. Files are known by their stamps, so a replaced file is read anew.

use std::sync::Arc;

use super::canvas::Patch;
use super::decode::Header;
use super::palette::{Palette, SAMPLED_SIDE};
use super::pixels::Picture;
use super::resample::{darken, resize, resize_without_ring, soften};
use super::source::{Origin, PictureKey, StoredPicture};
use super::svg::Svg;
use super::svg_input::{FontSource, is_svg};
use super::tones::Tones;
use crate::budget::{self, Budget, Cost, rates};
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::files::{Access, File, Stamp};
use crate::geometry::{Rect, Region, Size, rect_to_rect};
use crate::limits::{CacheKind, Limits};
use crate::platform::require_full_module;

/// The caches of headers, of ink bounds, of palettes, of tones and of footprints each keep this many small entries.
const MAX_SMALL_ENTRIES: usize = 4096;
/// An entry costs about this many bytes besides its contents, so that tiny pictures cannot fill the memory.
const ENTRY_OVERHEAD: usize = 1024;
/// An SVG's ink is found by drawing it on a square of this many pixels a side, and so to a thousandth of its size.
const SVG_INK_SIDE: u32 = 1200;

/// How a picture is prepared for use.
pub(crate) struct Recipe {
    /// The part of the picture to keep, in the picture's own pixels.
    pub crop: Rect,
    /// The size that the crop is resized to, in pixels.
    pub width: u32,
    pub height: u32,
    /// The blur that is applied after resizing, in the resized picture's pixels.
    pub blur: f64,
    /// The share of its brightness that the picture loses, from 0 to 1.
    pub darken: f64,
}

impl Recipe {
    /// Gives the bits that tell this recipe from others in a cache.
    pub(super) fn key(&self) -> [u64; 8] {
        let &Self { crop, width, height, blur, darken } = self;
        [crop.x0, crop.y0, crop.x1, crop.y1, width.into(), height.into(), blur, darken].map(f64::to_bits)
    }
}

/// The memory that decoding a picture takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DecodingCost {
    /// The number of pixels, each of which keeps four bytes in memory afterwards.
    pub pixels: u64,
    /// The most bytes that are held at once, including the file and the finished pixels.
    pub peak_bytes: u64,
}

/// One renderer's caches of pictures.
pub(crate) struct Store {
    /// A file's bytes are kept from reading its header until decoding it, so that both see one version of the file.
    files: Cache<Stamp, Arc<Vec<u8>>>,
    headers: Cache<Stamp, Header>,
    /// An SVG file has one numbered entry for each set of the files and fonts that it was parsed with.
    svgs: Cache<(Stamp, usize), Arc<Svg>>,
    decoded: Cache<PictureKey, Picture>,
    /// The bounds of each picture's ink, which is every pixel that is not fully transparent.
    inks: Cache<PictureKey, Option<Rect>>,
    palettes: Cache<PictureKey, Palette>,
    pub(super) tones: Cache<PictureKey, Tones>,
    pub(super) footprints: Cache<PictureKey, Arc<[Rect]>>,
    prepared: Cache<(PictureKey, [u64; 8]), Picture>,
}

impl Store {
    pub fn new(limits: &Limits) -> Self {
        Self {
            files: Cache::new(limits.cache_bytes(CacheKind::PictureFiles)),
            headers: Cache::new(MAX_SMALL_ENTRIES),
            decoded: Cache::new(limits.cache_bytes(CacheKind::DecodedPictures)),
            svgs: Cache::new(limits.cache_bytes(CacheKind::Svgs)),
            inks: Cache::new(MAX_SMALL_ENTRIES),
            palettes: Cache::new(MAX_SMALL_ENTRIES),
            tones: Cache::new(MAX_SMALL_ENTRIES),
            footprints: Cache::new(MAX_SMALL_ENTRIES),
            prepared: Cache::new(limits.cache_bytes(CacheKind::ResizedPictures)),
        }
    }

    /// Opens a file as pixels or as an SVG. The file's contents decide which, and its name does not.
    pub fn open(&self, file: File, access: &Access, fonts: &dyn FontSource) -> Result<StoredPicture> {
        let limits = access.budget().limits();
        let source = StoredPicture::file(file.clone());
        let Err(header_error) = self.header(&source, limits) else { return Ok(source) };
        // An entry that was parsed with other linked files or fonts is passed over, since another scene may need it.
        let mut entry = 0;
        loop {
            let mut is_new = false;
            let svg = self.svgs.get_or_make((file.stamp.clone(), entry), || {
                let bytes = self.file(&file, limits)?;
                if !is_svg(&bytes) {
                    return Err(header_error.clone());
                }
                is_new = true;
                Svg::parse(&bytes, &file, access, fonts).map(|(svg, cost)| (Arc::new(svg), cost))
            })?;
            if is_new || svg.is_current(access, fonts) {
                return Ok(StoredPicture::new(Origin::Svg(svg)));
            }
            entry += 1;
        }
    }

    /// Gives a picture's upright size. This decodes nothing, yet it refuses a file that is cut short or past the limits.
    pub fn size(&self, source: &StoredPicture, limits: &Limits) -> Result<Size> {
        let whole = match &source.origin {
            Origin::Svg(svg) => svg.size(),
            _ => self
                .header(source, limits)
                .map(|header| Size::new(header.width.into(), header.height.into()))?,
        };
        Ok(source.part.map_or(whole, |part| part.size()))
    }

    /// Gives the picture without its transparent margins. A picture that is all margin stays whole.
    pub fn trimmed(&self, source: StoredPicture, budget: &Budget) -> Result<StoredPicture> {
        let part = self.inks.get_or_make(source.key(), || {
            if let Origin::Svg(svg) = &source.origin {
                return self.svg_ink(&source, svg, budget).map(|ink| (ink, 1));
            }
            let DecodingCost { pixels, peak_bytes } = self.decoding_cost(&source, budget.limits())?;
            let cost = rates::DECODED_PIXEL * pixels as f64 + Cost::memory(peak_bytes as f64);
            budget.meter(cost, "trimming pictures")?;
            Ok((self.decoded(&source, budget.limits())?.ink().map(Region::rect), 1))
        })?;
        Ok(source.trimmed_to(part))
    }

    /// Finds an SVG's ink by drawing it. The bounds of its shapes would also count those that are clipped or unpainted.
    fn svg_ink(&self, source: &StoredPicture, svg: &Svg, budget: &Budget) -> Result<Option<Rect>> {
        let whole = svg.size().to_rect();
        let pixels = Region::sized(SVG_INK_SIDE, SVG_INK_SIDE);
        budget.meter(svg.cost(whole, pixels) + Cost::memory(4.0) * pixels.area(), "trimming pictures")?;
        let drawn = draw_svg(svg, whole, pixels, source.invert_alpha);
        let ink = self.cut_out(source, whole, drawn, budget.limits())?.ink();
        Ok(ink.map(|ink| rect_to_rect(pixels.rect(), whole).transform_rect_bbox(ink.rect())))
    }

    /// Gives the bounds of all that a picture paints, in its own pixels. One that is trimmed or is all margin has none.
    pub fn ink(&self, source: &StoredPicture, budget: &Budget) -> Result<Option<Rect>> {
        if source.part.is_some() { Ok(None) } else { Ok(self.trimmed(source.clone(), budget)?.part) }
    }

    /// Gives a picture's colours, and charges the budget for them even if a cache has them.
    pub fn palette(&self, source: &StoredPicture, budget: &Budget) -> Result<Palette> {
        require_full_module("palette")?;
        const WHAT: &str = "finding a palette";
        if let Origin::Svg(svg) = &source.origin {
            let (whole, pixels) = (svg.size().to_rect(), Region::sized(SAMPLED_SIDE, SAMPLED_SIDE));
            budget.meter(svg.cost(whole, pixels), WHAT)?;
            return self
                .palettes
                .get_or_make(source.key(), || Ok((Palette::of(&svg.draw(whole, pixels)), 1)));
        }
        let DecodingCost { pixels, peak_bytes } = self.decoding_cost(source, budget.limits())?;
        budget.meter(rates::DECODED_PIXEL * pixels as f64 + Cost::memory(peak_bytes as f64), WHAT)?;
        self.palettes
            .get_or_make(source.key(), || Ok((Palette::of(&self.decoded(source, budget.limits())?), 1)))
    }

    /// Gives the cost from the header alone. The answer is the same whether or not the picture is decoded already.
    pub fn decoding_cost(&self, source: &StoredPicture, limits: &Limits) -> Result<DecodingCost> {
        let Header { width, height, peak_bytes } = self.header(source, limits)?;
        Ok(DecodingCost { pixels: u64::from(width) * u64::from(height), peak_bytes })
    }

    /// Gives the pixels that `recipe` asks for, and charges the budget for them even if a cache has them.
    pub fn prepared(&self, source: &StoredPicture, recipe: &Recipe, limits: &Limits) -> Result<Picture> {
        limits.check_area("a resized picture", recipe.width.into(), recipe.height.into())?;
        if !self.charge(source, recipe, limits)? {
            return Ok(Picture::hollow(recipe.width, recipe.height));
        }
        budget::uncounted(|| self.prepared_once(source, recipe, limits))
    }

    fn prepared_once(&self, source: &StoredPicture, recipe: &Recipe, limits: &Limits) -> Result<Picture> {
        let &Recipe { crop, width, height, blur, darken: darkening } = recipe;
        let key = (source.key(), recipe.key());
        let finished =
            |picture| with_cost(if darkening > 0.0 { darken(&picture, darkening as f32) } else { picture });
        if blur > 0.0 {
            return self.prepared.get_or_make_in_parallel(key, || {
                let sharp =
                    self.prepared_once(source, &Recipe { blur: 0.0, darken: 0.0, ..*recipe }, limits)?;
                Ok(finished(soften(&sharp, blur)))
            });
        }
        let pixels = Region::sized(width, height);
        let resized = || match (&source.origin, source.matte()) {
            (_, Some(matte)) if source.is_matte_alone => self.stretched(source, &matte, crop, pixels, limits),
            (Origin::Svg(svg), _) => {
                let drawn = draw_svg(svg, source.in_whole(crop), pixels, source.invert_alpha);
                self.cut_out(source, crop, drawn, limits)
            }
            _ if source.keeps_clear => {
                resize_without_ring(&self.decoded(source, limits)?, crop, width, height)
            }
            _ => resize(&self.decoded(source, limits)?, crop, width, height),
        };
        self.prepared.get_or_make(key, || resized().map(finished))
    }

    /// Gives a file's bytes.
    fn file(&self, file: &File, limits: &Limits) -> Result<Arc<Vec<u8>>> {
        if file.stamp.bytes > limits.cache_bytes(CacheKind::PictureFiles) as u64 {
            // A cache keeps its latest value whatever its size, so a file that is too large goes past the cache.
            return file.read(limits).map(Arc::new);
        }
        self.files.get_or_make(file.stamp.clone(), || {
            let bytes = file.read(limits)?;
            let cost = bytes.len() + ENTRY_OVERHEAD;
            Ok((Arc::new(bytes), cost))
        })
    }

    fn header(&self, source: &StoredPicture, limits: &Limits) -> Result<Header> {
        match &source.origin {
            Origin::File(file) => self.headers.get_or_make(file.stamp.clone(), || {
                Ok((Header::read(&self.file(file, limits)?, &file.label(), limits)?, 1))
            }),
            // An SVG has no pixels of its own to decode.
            Origin::Svg(_) => Ok(Header { width: 0, height: 0, peak_bytes: 0 }),
            Origin::Memory(picture) => {
                let (width, height) = (picture.width(), picture.height());
                limits.check_area("a picture", width.into(), height.into())?;
                let copied = if source.invert_alpha { picture.region().area() as u64 } else { 0 };
                Ok(Header { width, height, peak_bytes: copied * 4 })
            }
        }
    }

    /// Gives a picture's pixels at their own size.
    pub(super) fn decoded(&self, source: &StoredPicture, limits: &Limits) -> Result<Picture> {
        if let Some(part) = source.part {
            // The part is copied out, because resizing would read past a mere crop and fade the picture's edge.
            return self.decoded.get_or_make(source.key(), || {
                let whole = Patch::at(0, 0, self.decoded(&source.whole(), limits)?);
                Ok(with_cost(whole.copy(Region::around(part)).finish().picture))
            });
        }
        if source.matte().is_some() {
            return self.decoded.get_or_make(source.key(), || {
                let uncut = self.decoded(&source.uncut(), limits)?;
                self.cut_out(source, uncut.region().rect(), uncut, limits).map(with_cost)
            });
        }
        if let Origin::Memory(picture) = &source.origin {
            limits.check_area("a picture", picture.width().into(), picture.height().into())?;
            if !source.invert_alpha {
                return Ok(picture.clone());
            }
        }
        self.decoded.get_or_make(source.key(), || {
            let ((width, height), mut rgba) = self.straight_pixels(source, limits)?;
            if source.invert_alpha {
                invert_alpha(&mut rgba);
            }
            Ok(with_cost(Picture::from_straight(width as usize, height as usize, rgba)))
        })
    }

    /// Gives a whole picture's width and height, and its RGBA bytes with straight alpha.
    fn straight_pixels(&self, source: &StoredPicture, limits: &Limits) -> Result<((u32, u32), Vec<u8>)> {
        let file = match &source.origin {
            Origin::Memory(picture) => return Ok(((picture.width(), picture.height()), picture.to_rgba())),
            Origin::Svg(_) => unreachable!("an SVG is drawn at the size that is asked for"),
            Origin::File(file) => file,
        };
        let rgba = super::decode(&self.file(file, limits)?, &file.label(), limits)?;
        let header = self.header(source, limits)?;
        if rgba.dimensions() != (header.width, header.height) {
            return Err(Error::io("read", &file.stamp.path, "it was replaced while it was being read"));
        }
        Ok((rgba.dimensions(), rgba.into_raw()))
    }
}

fn invert_alpha(rgba: &mut [u8]) {
    rgba.chunks_exact_mut(4).for_each(|pixel| pixel[3] = !pixel[3]);
}

/// Draws the part of an SVG within `crop` on `pixels`, with its alpha inverted if that is asked for.
fn draw_svg(svg: &Svg, crop: Rect, pixels: Region, is_inverted: bool) -> Picture {
    let picture = svg.draw(crop, pixels);
    if !is_inverted {
        return picture;
    }
    let mut rgba = picture.to_rgba();
    invert_alpha(&mut rgba);
    Picture::from_straight(pixels.width(), pixels.height(), rgba)
}

/// Pairs a picture with the bytes that it takes in a cache.
fn with_cost(picture: Picture) -> (Picture, usize) {
    let cost = picture.region().area() * 4 + ENTRY_OVERHEAD;
    (picture, cost)
}

#[cfg(test)]
mod tests {
    use image::{ImageFormat, Rgb, RgbImage};

    use super::*;

    fn small(store: &Store, source: &StoredPicture, side: u32) -> Result<Picture> {
        let crop = Rect::new(0.0, 0.0, 8.0, 8.0);
        store.prepared(
            source,
            &Recipe { crop, width: side, height: side, blur: 0.0, darken: 0.0 },
            &Limits::new(),
        )
    }

    #[test]
    fn size_and_cost_come_from_the_header_alone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        RgbImage::from_fn(300, 200, |x, y| Rgb([x as u8, y as u8, 0]))
            .save_with_format(&file, ImageFormat::Png)
            .unwrap();
        let mut bytes = std::fs::read(&file).unwrap();
        bytes[60..100].fill(0xff);
        std::fs::write(&file, &bytes).unwrap();
        let (store, source) =
            (Store::new(&Limits::new()), StoredPicture::file(File::on_disk(file.path()).unwrap()));
        assert_eq!(store.size(&source, &Limits::new()).unwrap(), Size::new(300.0, 200.0));
        let cost = store.decoding_cost(&source, &Limits::new()).unwrap();
        assert_eq!(cost, DecodingCost { pixels: 60_000, peak_bytes: 240_000 + bytes.len() as u64 });
        assert!(small(&store, &source, 4).unwrap_err().message().starts_with("cannot decode"));
    }

    #[test]
    fn two_phone_photos_are_each_decoded_once() {
        let (folder, store) = (tempfile::tempdir().unwrap(), Store::new(&Limits::new()));
        let paths = ["a.png", "b.png"].map(|name| folder.path().join(name));
        image::GrayImage::new(4032, 3024).save(&paths[0]).unwrap();
        std::fs::copy(&paths[0], &paths[1]).unwrap();
        let sources = paths.map(|path| StoredPicture::file(File::on_disk(&path).unwrap()));
        let ids = || sources.each_ref().map(|source| store.decoded(source, &Limits::new()).unwrap().id());
        assert_eq!(ids(), ids());
    }

    #[test]
    fn the_pixels_are_those_of_the_file_whose_size_was_given() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let save = |side| RgbImage::new(side, side).save_with_format(&file, ImageFormat::Png).unwrap();
        save(8);
        let (store, source) =
            (Store::new(&Limits::new()), StoredPicture::file(File::on_disk(file.path()).unwrap()));
        assert_eq!(store.size(&source, &Limits::new()).unwrap().width, 8.0);
        save(3);
        assert_eq!(store.decoded(&source, &Limits::new()).unwrap().width(), 8);
    }
}
