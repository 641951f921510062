//! Premultiplied pixels that know where they lie: a [`Canvas`] while they are drawn, and a [`Patch`] once they are done.

use tiny_skia::Pixmap;

use super::pixels::{Buffer, Picture};
use crate::budget::{self, rates};
use crate::cpu::simd::{floor_of, vectorised};
use crate::cpu::threads::for_bands;
use crate::geometry::{Point, Region};
use crate::mask::{Coverage, Sample};

/// A pass over a canvas gives each thread this many rows at a time.
const BAND_ROWS: usize = 16;
/// Most of a mask is black or white, so a mask that mixes pixels is tested for that in runs of this many.
const RUN: usize = 32;

/// Pixels that are being drawn on. Every region that a method is given must lie within the canvas's own.
pub(crate) struct Canvas {
    region: Region,
    buffer: Buffer,
    /// A fill that waits for the next pass over the rows, so that each row comes from memory once.
    pending: Option<PendingFill>,
    /// If this is set, every pixel is opaque, and encoders skip the alpha channel without looking at it.
    pub known_opaque: bool,
}

/// A rectangle of one colour that has not been written yet.
#[derive(Clone, Copy, Default)]
struct PendingFill {
    part: Region,
    pixel: [u8; 4],
    /// Whether the rest of the canvas has that colour already.
    makes_flat: bool,
    /// Whether the next pass overwrites all of its own pixels, so that the fill can leave those out.
    spares_next_pass: bool,
}

impl Canvas {
    /// Makes a canvas that is full of leftovers, for the caller to overwrite.
    pub fn dirty(region: Region, known_opaque: bool) -> Self {
        Self { region, buffer: Buffer::dirty(region.width(), region.height()), pending: None, known_opaque }
    }

    /// Makes a canvas of one premultiplied colour.
    pub fn filled(region: Region, pixel: [u8; 4]) -> Self {
        let mut canvas = Self::dirty(region, pixel[3] == 255);
        canvas.make_flat(region, pixel);
        canvas
    }

    /// Gives `part` one premultiplied colour.
    pub fn fill(&mut self, part: Region, pixel: [u8; 4]) {
        self.settle();
        self.pending = Some(PendingFill { part, pixel, ..PendingFill::default() });
    }

    /// As [`fill`](Self::fill), where the caller knows that all outside `part` has that colour already.
    pub fn make_flat(&mut self, part: Region, pixel: [u8; 4]) {
        self.settle();
        self.pending = Some(PendingFill { part, pixel, makes_flat: true, spares_next_pass: false });
    }

    /// Gives the canvas's colour, if it is known to have only one and that is not written yet. The next pass is then
    /// given leftovers, and must overwrite them all.
    pub fn take_flat(&mut self) -> Option<[u8; 4]> {
        let fill = self.pending.as_mut().filter(|fill| fill.makes_flat)?;
        fill.spares_next_pass = true;
        Some(fill.pixel)
    }

    /// Writes any pending fill.
    fn settle(&mut self) {
        self.for_rows(Region::EMPTY, |_, _| {});
    }

    /// Replaces `part` with the pixels of `source`, or with transparency where the source has none.
    pub fn copy(&mut self, part: Region, source: &Patch) {
        /// glibc copies more pixels than this with an instruction that some AMD processors run five times slower.
        const MAX_RUN: usize = 256;
        self.for_rows(part, |y, row| {
            for (x, run) in (part.x0..).step_by(MAX_RUN).zip(row.chunks_mut(MAX_RUN)) {
                source.read(x, y, run);
            }
        });
    }

    /// Makes a transparent canvas.
    pub fn clear(region: Region) -> Self {
        Self::filled(region, [0; 4])
    }

    /// Makes a canvas by calling `write(y, pixels)` on each row, which must overwrite all of the pixels.
    pub fn from_rows(
        region: Region,
        known_opaque: bool,
        write: impl Fn(i32, &mut [[u8; 4]]) + Sync + Send,
    ) -> Self {
        let mut canvas = Self::dirty(region, known_opaque);
        canvas.for_rows(region, write);
        canvas
    }

    /// Calls `work(y, pixels)` on each row of `part`, perhaps on several threads.
    pub fn for_rows(&mut self, part: Region, work: impl Fn(i32, &mut [[u8; 4]]) + Sync + Send) {
        self.for_row_groups::<1, _>(part, || (), |(), y, rows| work(y, rows[0]));
    }

    /// As [`for_rows`](Self::for_rows), on up to `N` rows at a time. `state` makes each thread's working memory. The same
    /// pass writes any pending fill, each row just before `work` sees it.
    pub fn for_row_groups<const N: usize, S>(
        &mut self,
        part: Region,
        state: impl Fn() -> S + Sync + Send,
        work: impl Fn(&mut S, i32, &mut [&mut [[u8; 4]]]) + Sync + Send,
    ) {
        let PendingFill { part: filled, pixel, spares_next_pass, .. } =
            self.pending.take().unwrap_or_default();
        let spared = if spares_next_pass { part.intersect(filled) } else { Region::EMPTY };
        let both = part.union(filled);
        if both.is_empty() || !budget::charge(rates::pass(both, 4)) {
            return;
        }
        let width = self.region.width();
        let left = self.region.x0;
        let columns = |part: Region| (part.x0 - left) as usize..(part.x1 - left) as usize;
        let pixels = self.buffer.pixmap.data_mut().as_chunks_mut().0;
        let rows = &mut pixels[(both.y0 - self.region.y0) as usize * width..][..both.height() * width];
        for_bands(rows, width, BAND_ROWS, state, |state, first, band| {
            let mut group = [(); N].map(|()| <&mut [[u8; 4]]>::default());
            let mut count = 0;
            // A group also ends with the band, or with `part`.
            let last = (part.y1 - 1).min(both.y0 + (first + band.len() / width) as i32 - 1);
            for (y, row) in (both.y0 + first as i32..).zip(band.chunks_exact_mut(width)) {
                if spared.rows().contains(&y) {
                    fill_row(&mut row[columns(filled).start..columns(spared).start], pixel);
                    fill_row(&mut row[columns(spared).end..columns(filled).end], pixel);
                } else if filled.rows().contains(&y) {
                    fill_row(&mut row[columns(filled)], pixel);
                }
                if part.rows().contains(&y) {
                    group[count] = &mut row[columns(part)];
                    count += 1;
                    if count == N || y == last {
                        work(state, y + 1 - count as i32, &mut group[..count]);
                        count = 0;
                    }
                }
            }
        });
    }

    /// Adds a patch channel by channel, so that two paints that meet inside a pixel leave no seam. `coverage` has the
    /// patch's region, and says how much of each pixel the patch takes. The canvas keeps at most the rest.
    pub fn add(&mut self, patch: &Patch, coverage: &Coverage) {
        let region = patch.region.intersect(self.region);
        budget::charge(rates::SCALAR_PIXEL * region.area());
        let skipped = (region.x0 - patch.region.x0) as usize;
        self.for_rows(region, |y, row| {
            for (pixel, &level) in row.iter_mut().zip(&coverage.row(y)[skipped..]) {
                let room = 255 - level;
                // An alpha that is only one level too high comes from rounding.
                if pixel[3].saturating_sub(room) > 1 {
                    let kept = f32::from(room) / pixel[3].float();
                    *pixel = pixel.map(|channel| u8::from_float(channel.float() * kept));
                }
            }
            let added = patch.row(y)[skipped..].as_flattened();
            vectorised!(
                row.as_flattened_mut()
                    .iter_mut()
                    .zip(added)
                    .for_each(|(sum, &added)| *sum = sum.saturating_add(added))
            );
        });
    }

    /// Multiplies each pixel by a mask of the same region.
    pub fn keep_within(&mut self, mask: &Coverage) {
        self.known_opaque = false;
        budget::charge(rates::SCALAR_PIXEL * self.region.area());
        self.for_rows(self.region, |y, row| {
            for (pixel, &level) in row.iter_mut().zip(mask.row(y)).filter(|(_, level)| **level < 255) {
                *pixel = pixel.map(|channel| u8::from_float(channel.float() * level.float() / 255.0));
            }
        });
    }

    /// Makes a copy of `part`.
    pub fn snapshot(&mut self, part: Region) -> Patch {
        self.settle();
        let whole = self.region;
        let pixels = self.buffer.pixmap.data().as_chunks().0;
        let row = |y: i32, row: &mut [[u8; 4]]| {
            let start = (y - whole.y0) as usize * whole.width() + (part.x0 - whole.x0) as usize;
            row.copy_from_slice(&pixels[start..][..row.len()]);
        };
        Self::from_rows(part, self.known_opaque, row).finish()
    }

    /// Makes a snapshot that serves only to [`restore`](Self::restore) through `kept`. Where that mask keeps all of the newer
    /// pixels, the snapshot may hold leftovers.
    pub fn snapshot_under(&mut self, kept: &Coverage) -> Patch {
        self.settle();
        let (whole, part) = (self.region, kept.region());
        let pixels = self.buffer.pixmap.data().as_chunks::<4>().0;
        let write_row = |y: i32, row: &mut [[u8; 4]]| {
            let start = (y - whole.y0) as usize * whole.width() + (part.x0 - whole.x0) as usize;
            let runs = row.chunks_mut(RUN).zip(pixels[start..].chunks(RUN)).zip(kept.row(y).chunks(RUN));
            for ((copy, own), _) in runs.filter(|(_, kept)| !is_all(kept, 255)) {
                copy.copy_from_slice(&own[..copy.len()]);
            }
        };
        Self::from_rows(part, false, write_row).finish()
    }

    /// Mixes a snapshot back in. `kept` covers the snapshot's region, and says how much of each newer pixel stays.
    pub fn restore(&mut self, snapshot: &Patch, kept: &Coverage) {
        let skipped = (snapshot.region.x0 - kept.region().x0) as usize;
        self.for_rows(snapshot.region, |y, row| {
            let kept = &kept.row(y)[skipped..][..row.len()];
            let runs = row.chunks_mut(RUN).zip(snapshot.row(y).chunks(RUN)).zip(kept.chunks(RUN));
            for ((pixels, old), kept) in runs {
                if is_all(kept, 0) {
                    pixels.copy_from_slice(old);
                } else if !is_all(kept, 255) {
                    mix_back(pixels, old, kept);
                }
            }
        });
    }

    /// Takes each of red, green and blue back from a snapshot, unless that channel is `kept`.
    pub fn restore_channels(&mut self, snapshot: &Patch, kept: [bool; 3]) {
        self.for_rows(snapshot.region, |y, row| {
            for (pixel, old) in row.iter_mut().zip(snapshot.row(y)) {
                (0..3).filter(|&c| !kept[c]).for_each(|c| pixel[c] = old[c].min(pixel[3]));
            }
        });
    }

    pub fn region(&self) -> Region {
        self.region
    }

    /// Lends the pixels to tiny-skia or resvg.
    pub fn pixmap_mut(&mut self) -> &mut Pixmap {
        self.settle();
        &mut self.buffer.pixmap
    }

    pub fn finish(mut self) -> Patch {
        self.settle();
        Patch { region: self.region, picture: Picture::new(self.buffer, self.known_opaque) }
    }
}

/// Tells whether these levels are a whole run that has only this `level`.
#[inline(always)]
fn is_all(levels: &[u8], level: u8) -> bool {
    <[u8; RUN]>::try_from(levels).is_ok_and(|run| run == [level; RUN])
}

/// Mixes the `old` pixels into newer ones, of each of which the level in `kept` stays.
fn mix_back(pixels: &mut [[u8; 4]], old: &[[u8; 4]], kept: &[u8]) {
    vectorised!(for ((pixel, old), &kept) in pixels.iter_mut().zip(old).zip(kept) {
        let (new, old) = (u32::from_le_bytes(*pixel), u32::from_le_bytes(*old));
        *pixel = (mixed_pair(new, old, kept) | mixed_pair(new >> 8, old >> 8, kept) << 8).to_le_bytes();
    });
}

/// Mixes the first and the third bytes of two words, each in its own 16 bits.
#[inline(always)]
fn mixed_pair(new: u32, old: u32, kept: u8) -> u32 {
    const PAIR: u32 = 0x00ff_00ff;
    let sum = (new & PAIR) * u32::from(kept) + (old & PAIR) * u32::from(!kept) + 0x0080_0080;
    // With half of 256 added, this divides by 255 and rounds exactly.
    (sum + (sum >> 8 & PAIR)) >> 8 & PAIR
}

/// Fills a row a word at a time, if it is aligned for that.
fn fill_row(row: &mut [[u8; 4]], pixel: [u8; 4]) {
    let word = u32::from_ne_bytes(pixel);
    match bytemuck::try_cast_slice_mut::<_, u32>(row) {
        Ok(words) => vectorised!(words.fill(word)),
        Err(_) => row.fill(pixel),
    }
}

/// A finished picture, and the region of the canvas that it lies in. Cloning one is cheap.
#[derive(Clone)]
pub(crate) struct Patch {
    pub region: Region,
    pub picture: Picture,
}

impl Patch {
    /// Puts a picture's top left corner at (x, y).
    pub fn at(x: i32, y: i32, picture: Picture) -> Self {
        Self { region: Region::new(x, y, x + picture.width() as i32, y + picture.height() as i32), picture }
    }

    /// Gives the pixels of the canvas's row `y`. The slice is empty above and below the patch.
    #[inline(always)]
    pub fn row(&self, y: i32) -> &[[u8; 4]] {
        if self.region.rows().contains(&y) { self.picture.row((y - self.region.y0) as usize) } else { &[] }
    }

    /// Gives a function that finds the pixel under a point, or `None` outside the patch.
    pub fn pixel_under(&self) -> impl Fn(Point) -> Option<[u8; 4]> {
        let rect = self.region.rect();
        let width = self.region.width();
        let pixels = self.picture.pixmap().data().as_chunks().0;
        move |point| {
            let (column, row) = (floor_of(point.x - rect.x0) as usize, floor_of(point.y - rect.y0) as usize);
            (rect.contains(point) && column < width).then(|| pixels.get(row * width + column).copied())?
        }
    }

    /// Copies the pixels from (x, y) rightwards into `out`. They are transparent where the patch has none.
    #[inline(always)]
    pub fn read(&self, x: i32, y: i32, out: &mut [[u8; 4]]) {
        let row = self.row(y);
        // A start to the left of the patch wraps round to an index that no row has.
        let start = x - self.region.x0;
        match row.get(start as usize..).and_then(|rest| rest.get(..out.len())) {
            Some(pixels) => out.copy_from_slice(pixels),
            None => (start..)
                .zip(out)
                .for_each(|(i, out)| *out = row.get(i as usize).copied().unwrap_or_default()),
        }
    }

    /// Makes a canvas of any region that shows this patch.
    pub fn copy(&self, region: Region) -> Canvas {
        let mut canvas = Canvas::dirty(region, self.picture.known_opaque() && self.region.contains(region));
        canvas.copy(region, self);
        canvas
    }

    /// Turns the patch back into a canvas without a copy, if nothing else holds its pixels.
    pub fn reopen(self) -> Option<Canvas> {
        Some(Canvas {
            region: self.region,
            buffer: self.picture.into_buffer()?,
            pending: None,
            known_opaque: false,
        })
    }

    /// As [`reopen`](Self::reopen), but makes a copy if something else holds the pixels.
    pub fn into_canvas(self) -> Canvas {
        if self.picture.is_shared() {
            return self.copy(self.region);
        }
        self.reopen().expect("nothing else holds the pixels")
    }

    /// Makes a patch of the same colours at full alpha.
    pub fn opaque(&self) -> Self {
        if !budget::charge(rates::UNPREMULTIPLIED_PIXEL * self.region.area()) {
            return Canvas::from_rows(self.region, true, |_, _| {}).finish();
        }
        let rgba = self.picture.straight();
        let width = self.region.width();
        let solid = |y: i32, row: &mut [[u8; 4]]| {
            let straight = &rgba.as_chunks::<4>().0[(y - self.region.y0) as usize * width..];
            row.iter_mut().zip(straight).for_each(|(pixel, &[r, g, b, _])| *pixel = [r, g, b, 255]);
        };
        Canvas::from_rows(self.region, true, solid).finish()
    }

    /// Copies one channel, from 0 for red to 3 for alpha.
    pub fn channel(&self, channel: usize) -> Coverage {
        if self.region.is_empty() {
            Coverage::default()
        } else {
            self.picture.channel(channel).relabelled(self.region)
        }
    }

    /// Copies one channel all over `region`. It is zero where the patch has no pixels.
    pub fn channel_within(&self, channel: usize, region: Region) -> Coverage {
        if !self.region.contains(region) {
            return self.copy(region).finish().channel(channel);
        }
        let write_row = |(): &mut (), y: i32, out: &mut [u8]| {
            let row = &self.row(y)[(region.x0 - self.region.x0) as usize..];
            vectorised!(for (out, &pixel) in out.iter_mut().zip(row) {
                *out = (u32::from_le_bytes(pixel) >> (channel * 8)) as u8;
            });
        };
        Coverage::from_rows(region, || (), write_row)
    }
}
