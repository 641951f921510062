//! SVG files, parsed once by usvg and drawn by resvg at each size that is asked for.

mod cost;
mod count;
mod references;
mod xml;

use std::sync::atomic::{AtomicU64, Ordering};

use resvg::usvg;
use tiny_skia::Pixmap;

use self::references::{References, Resolver};
use super::canvas::Canvas;
use super::pixels::Picture;
use super::svg_input::FontSource;
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::files::{Access, File};
use crate::geometry::{Affine, Rect, Region, Size, rect_to_rect, skia_transform};

/// Up to this many pixels are drawn twice as large and halved, since tiny-skia's edges have few levels.
const MOST_SUPERSAMPLED: f64 = 1.1e6;

pub(crate) struct Svg {
    id: u64,
    tree: usvg::Tree,
    references: References,
}

impl Svg {
    /// With about the bytes that it holds.
    pub fn parse(
        bytes: &[u8],
        file: &File,
        access: &Access,
        fonts: &dyn FontSource,
    ) -> Result<(Self, usize)> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let resolver = Resolver::new(access, fonts);
        let tree = resolver
            .parse(bytes, file)
            .map_err(|error| error.prefixed(&format!("cannot draw {}: ", file.label())))?;
        let (references, work) = resolver.finish();
        Ok((Self { id: MADE.fetch_add(1, Ordering::Relaxed), tree, references }, (work / 8.0) as usize))
    }

    /// Lists the `href` of every element that may show a picture, whether or not that element is drawn.
    pub fn links(bytes: &[u8], budget: &Budget) -> Result<Vec<String>> {
        let text = xml::text(bytes, budget.limits())?;
        let document = xml::document(&text, budget)?;
        let pictures =
            document.descendants().filter(|node| matches!(node.tag_name().name(), "image" | "feImage"));
        let links =
            pictures.flat_map(|node| node.attributes()).filter(|attribute| attribute.name() == "href");
        Ok(links.map(|link| link.value().to_owned()).collect())
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    /// Whether the files and fonts that it was made from are still those that this scene would give it.
    pub fn is_current(&self, access: &Access, fonts: &dyn FontSource) -> bool {
        self.references.are_current(access, fonts)
    }

    pub fn size(&self) -> Size {
        Size::new(self.tree.size().width().into(), self.tree.size().height().into())
    }

    /// The part within `crop`, on this many pixels.
    pub fn draw(&self, crop: Rect, pixels: Region) -> Picture {
        let (transform, samples) = sampling(crop, pixels);
        let mut canvas = Canvas::clear(samples);
        resvg::render(&self.tree, skia_transform(transform), &mut canvas.pixmap_mut().as_mut());
        if samples == pixels { canvas.finish().picture } else { halved(canvas.pixmap_mut(), pixels) }
    }

    /// What `draw` takes.
    pub fn cost(&self, crop: Rect, pixels: Region) -> Cost {
        let (transform, samples) = sampling(crop, pixels);
        cost::of(&self.tree, transform, samples.rect())
    }
}

/// What takes `crop` to the samples for these pixels, and those samples.
fn sampling(crop: Rect, pixels: Region) -> (Affine, Region) {
    let samples = if pixels.rect().area() <= MOST_SUPERSAMPLED { pixels.scale(2.0) } else { pixels };
    (rect_to_rect(crop, samples.rect()), samples)
}

fn halved(samples: &Pixmap, pixels: Region) -> Picture {
    let (samples, width) = (samples.data().as_chunks::<4>().0, pixels.width() * 2);
    let row = |y: i32, row: &mut [[u8; 4]]| {
        let (upper, lower) = samples[y as usize * 2 * width..][..2 * width].split_at(width);
        for ((pixel, [a, b]), [c, d]) in row.iter_mut().zip(upper.as_chunks().0).zip(lower.as_chunks().0) {
            *pixel = [0, 1, 2, 3].map(|i| {
                (([a, b, c, d].map(|sample| u16::from(sample[i])).iter().sum::<u16>() + 2) / 4) as u8
            });
        }
    };
    Canvas::from_rows(pixels, false, row).finish().picture
}
