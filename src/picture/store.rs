//! Pictures decoded and resized once, and kept within a budget.

use std::sync::Arc;

use super::canvas::Patch;
use super::decode::Header;
use super::pixels::Picture;
use super::resample::{darken, resize, soften};
use super::source::{Key, Origin, Source};
use super::svg::Svg;
use super::svg_input::{FontSource, is_svg};
use crate::budget::{self, Budget, Cost, rates};
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::files::{Access, File, Stamp};
use crate::geometry::{Rect, Region, Size, rect_to_rect};
use crate::limits::{CacheKind, Limits};

/// How a picture is prepared for use.
pub(crate) struct Recipe {
    pub crop: Rect,
    pub width: u32,
    pub height: u32,
    pub blur: f64,
    pub darken: f64,
}

impl Recipe {
    /// What tells it from other recipes in a cache.
    pub(super) fn key(&self) -> [u64; 8] {
        let &Self { crop, width, height, blur, darken } = self;
        [crop.x0, crop.y0, crop.x1, crop.y1, width.into(), height.into(), blur, darken].map(f64::to_bits)
    }
}

/// What decoding a picture takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DecodingCost {
    /// Four bytes for each of these stay in memory afterwards.
    pub pixels: u64,
    /// The most that is held at once, with the file and the finished pixels.
    pub peak_bytes: u64,
}

pub(crate) struct Store {
    /// Kept from the header to the pixels, so that both come from one version of the file.
    files: Cache<Stamp, Arc<Vec<u8>>>,
    headers: Cache<Stamp, Header>,
    /// A file has one version for each set of the files and fonts that it refers to.
    svgs: Cache<(Stamp, usize), Arc<Svg>>,
    decoded: Cache<Key, Picture>,
    /// Around what is not see-through.
    inks: Cache<Key, Option<Rect>>,
    prepared: Cache<(Key, [u64; 8]), Picture>,
}

impl Store {
    pub fn new(limits: &Limits) -> Self {
        Self {
            files: Cache::new(limits.cache_bytes(CacheKind::PictureFiles)),
            headers: Cache::new(4096),
            decoded: Cache::new(limits.cache_bytes(CacheKind::DecodedPictures)),
            svgs: Cache::new(limits.cache_bytes(CacheKind::Svgs)),
            inks: Cache::new(4096),
            prepared: Cache::new(limits.cache_bytes(CacheKind::ResizedPictures)),
        }
    }

    /// The picture in a file, which is known by its content.
    pub fn open(&self, file: File, access: &Access, fonts: &dyn FontSource) -> Result<Source> {
        let (source, limits) = (Source::file(file.clone()), access.budget().limits());
        let Err(error) = self.header(&source, limits) else { return Ok(source) };
        let mut version = 0;
        loop {
            let mut is_new = false;
            let svg = self.svgs.get_or_make((file.stamp.clone(), version), || {
                let bytes = Some(self.file(&file, limits)?)
                    .filter(|bytes| is_svg(bytes))
                    .ok_or_else(|| error.clone())?;
                is_new = true;
                Svg::parse(&bytes, &file, access, fonts).map(|(svg, cost)| (Arc::new(svg), cost))
            })?;
            if is_new || svg.is_current(access, fonts) {
                return Ok(Source::new(Origin::Svg(svg)));
            }
            version += 1;
        }
    }

    /// The upright size. It decodes nothing, yet refuses a file that is cut short or past the limits.
    pub fn size(&self, source: &Source, limits: &Limits) -> Result<Size> {
        let whole = match &source.origin {
            Origin::Svg(svg) => svg.size(),
            _ => self
                .header(source, limits)
                .map(|header| Size::new(header.width.into(), header.height.into()))?,
        };
        Ok(source.part.map_or(whole, |part| part.size()))
    }

    /// Without its see-through margins. One that is all margin stays whole.
    pub fn trimmed(&self, source: Source, budget: &Budget) -> Result<Source> {
        let part = self.inks.get_or_make(source.key(), || {
            if let Origin::Svg(svg) = &source.origin {
                return svg_ink(svg, source.invert_alpha, budget).map(|ink| (ink, 1));
            }
            let DecodingCost { pixels, peak_bytes } = self.decoding_cost(&source, budget.limits())?;
            let cost = rates::DECODED_PIXEL * pixels as f64 + Cost::memory(peak_bytes as f64);
            budget.meter(cost, "trimming pictures")?;
            Ok((self.decoded(&source, budget.limits())?.ink().map(Region::rect), 1))
        })?;
        Ok(Source { part, ..source })
    }

    /// From the header alone, and the same whether or not the picture is decoded already.
    pub fn decoding_cost(&self, source: &Source, limits: &Limits) -> Result<DecodingCost> {
        let Header { width, height, peak_bytes } = self.header(source, limits)?;
        Ok(DecodingCost { pixels: u64::from(width) * u64::from(height), peak_bytes })
    }

    pub fn prepared(&self, source: &Source, recipe: &Recipe, limits: &Limits) -> Result<Picture> {
        limits.check_area("a resized picture", recipe.width.into(), recipe.height.into())?;
        if !self.charge(source, recipe, limits)? {
            return Ok(Picture::hollow(recipe.width, recipe.height));
        }
        budget::uncounted(|| self.prepared_once(source, recipe, limits))
    }

    fn prepared_once(&self, source: &Source, recipe: &Recipe, limits: &Limits) -> Result<Picture> {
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
        self.prepared.get_or_make(key, || match &source.origin {
            Origin::Svg(svg) => Ok(finished(draw_svg(
                svg,
                source.in_whole(crop),
                Region::sized(width, height),
                source.invert_alpha,
            ))),
            _ => resize(&self.decoded(source, limits)?, crop, width, height).map(finished),
        })
    }

    fn file(&self, file: &File, limits: &Limits) -> Result<Arc<Vec<u8>>> {
        if file.stamp.bytes > limits.cache_bytes(CacheKind::PictureFiles) as u64 {
            // A cache keeps its latest value whatever its size.
            return file.read(limits).map(Arc::new);
        }
        self.files.get_or_make(file.stamp.clone(), || {
            let bytes = file.read(limits)?;
            let cost = bytes.len() + 1024;
            Ok((Arc::new(bytes), cost))
        })
    }

    fn header(&self, source: &Source, limits: &Limits) -> Result<Header> {
        match &source.origin {
            Origin::File(file) => self.headers.get_or_make(file.stamp.clone(), || {
                Ok((Header::read(&self.file(file, limits)?, &file.label(), limits)?, 1))
            }),
            // It has no pixels of its own to decode.
            Origin::Svg(_) => Ok(Header { width: 0, height: 0, peak_bytes: 0 }),
            Origin::Memory(picture) => {
                let (width, height) = (picture.width(), picture.height());
                limits.check_area("a picture", width.into(), height.into())?;
                let copied = if source.invert_alpha { picture.region().area() as u64 } else { 0 };
                Ok(Header { width, height, peak_bytes: copied * 4 })
            }
        }
    }

    fn decoded(&self, source: &Source, limits: &Limits) -> Result<Picture> {
        if let Some(part) = source.part {
            // Resizing would read past a mere crop, and fade the picture's edge.
            let whole = || Ok(Patch::at(0, 0, self.decoded(&source.whole(), limits)?));
            let cut = |whole: Patch| with_cost(whole.copy(Region::around(part)).finish().picture);
            return self.decoded.get_or_make(source.key(), || whole().map(cut));
        }
        if let Origin::Memory(picture) = &source.origin {
            limits.check_area("a picture", picture.width().into(), picture.height().into())?;
            if !source.invert_alpha {
                return Ok(picture.clone());
            }
        }
        self.decoded.get_or_make(source.key(), || {
            let ((width, height), mut rgba) = match &source.origin {
                Origin::Memory(picture) => ((picture.width(), picture.height()), picture.to_rgba()),
                Origin::Svg(_) => unreachable!("an SVG is drawn at the size that is asked for"),
                Origin::File(file) => {
                    let rgba = super::decode(&self.file(file, limits)?, &file.label(), limits)?;
                    let header = self.header(source, limits)?;
                    if rgba.dimensions() != (header.width, header.height) {
                        return Err(Error::io(
                            "read",
                            &file.stamp.path,
                            "it was replaced while it was being read",
                        ));
                    }
                    (rgba.dimensions(), rgba.into_raw())
                }
            };
            if source.invert_alpha {
                invert_alpha(&mut rgba);
            }
            Ok(with_cost(Picture::from_straight(width as usize, height as usize, rgba)))
        })
    }
}

fn invert_alpha(rgba: &mut [u8]) {
    rgba.chunks_exact_mut(4).for_each(|pixel| pixel[3] = !pixel[3]);
}

fn draw_svg(svg: &Svg, crop: Rect, pixels: Region, is_inverted: bool) -> Picture {
    let picture = svg.draw(crop, pixels);
    if !is_inverted {
        return picture;
    }
    let mut rgba = picture.to_rgba();
    invert_alpha(&mut rgba);
    Picture::from_straight(pixels.width(), pixels.height(), rgba)
}

/// To a thousandth of its size. Its shapes' bounds would count those that are clipped or have no paint.
fn svg_ink(svg: &Svg, is_inverted: bool, budget: &Budget) -> Result<Option<Rect>> {
    let (whole, pixels) = (svg.size().to_rect(), Region::sized(1200, 1200));
    budget.meter(svg.cost(whole, pixels), "trimming pictures")?;
    let ink = draw_svg(svg, whole, pixels, is_inverted).ink();
    Ok(ink.map(|ink| rect_to_rect(pixels.rect(), whole).transform_rect_bbox(ink.rect())))
}

fn with_cost(picture: Picture) -> (Picture, usize) {
    let cost = picture.region().area() * 4 + 1024;
    (picture, cost)
}

#[cfg(test)]
mod tests {
    use image::{ImageFormat, Rgb, RgbImage};

    use super::*;

    fn small(store: &Store, source: &Source, side: u32) -> Result<Picture> {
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
        let (store, source) = (Store::new(&Limits::new()), Source::file(File::on_disk(file.path()).unwrap()));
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
        let sources = paths.map(|path| Source::file(File::on_disk(&path).unwrap()));
        let ids = || sources.each_ref().map(|source| store.decoded(source, &Limits::new()).unwrap().id());
        assert_eq!(ids(), ids());
    }

    #[test]
    fn the_pixels_are_those_of_the_file_whose_size_was_given() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let save = |side| RgbImage::new(side, side).save_with_format(&file, ImageFormat::Png).unwrap();
        save(8);
        let (store, source) = (Store::new(&Limits::new()), Source::file(File::on_disk(file.path()).unwrap()));
        assert_eq!(store.size(&source, &Limits::new()).unwrap().width, 8.0);
        save(3);
        assert_eq!(store.decoded(&source, &Limits::new()).unwrap().width(), 8);
    }
}
