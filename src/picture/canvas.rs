//! Premultiplied pixels that know where they lie: a canvas while being drawn, and a patch once done.

use tiny_skia::Pixmap;

use super::pixels::{Buffer, Picture};
use crate::budget::{self, rates};
use crate::cpu::simd::{floor_of, vectorised};
use crate::cpu::threads::for_bands;
use crate::geometry::{Point, Region};
use crate::mask::{Coverage, Sample};

pub(crate) struct Canvas {
    region: Region,
    buffer: Buffer,
    /// A fill that waits for the next pass over the rows, so that each row comes from memory once.
    waiting: Option<Wipe>,
    /// Lets encoders skip the alpha channel without looking at it.
    pub known_opaque: bool,
}

#[derive(Clone, Copy, Default)]
struct Wipe {
    part: Region,
    pixel: [u8; 4],
    /// Whether the rest of the canvas has that colour already.
    makes_flat: bool,
    /// Whether the next pass writes all of its own pixels.
    spares_next_pass: bool,
}

impl Canvas {
    /// Full of leftovers, for the caller to overwrite.
    pub fn dirty(region: Region, known_opaque: bool) -> Self {
        Self { region, buffer: Buffer::dirty(region.width(), region.height()), waiting: None, known_opaque }
    }

    pub fn filled(region: Region, pixel: [u8; 4]) -> Self {
        let mut canvas = Self::dirty(region, pixel[3] == 255);
        canvas.make_flat(region, pixel);
        canvas
    }

    /// `part` lies within the canvas.
    pub fn fill(&mut self, part: Region, pixel: [u8; 4]) {
        self.settle();
        self.waiting = Some(Wipe { part, pixel, ..Wipe::default() });
    }

    /// As `fill`, if all outside `part` has that colour already.
    pub fn make_flat(&mut self, part: Region, pixel: [u8; 4]) {
        self.settle();
        self.waiting = Some(Wipe { part, pixel, makes_flat: true, spares_next_pass: false });
    }

    /// The canvas's colour, if it is known to have only one. The next pass is then given leftovers, and must
    /// overwrite them all.
    pub fn take_flat(&mut self) -> Option<[u8; 4]> {
        let wipe = self.waiting.as_mut().filter(|wipe| wipe.makes_flat)?;
        wipe.spares_next_pass = true;
        Some(wipe.pixel)
    }

    fn settle(&mut self) {
        self.for_rows(Region::EMPTY, |_, _| {});
    }

    /// `part` lies within the canvas.
    pub fn copy(&mut self, part: Region, source: &Patch) {
        // glibc copies longer runs with an instruction that some AMD processors run five times slower.
        self.for_rows(part, |y, row| {
            (part.x0..).step_by(256).zip(row.chunks_mut(256)).for_each(|(x, run)| source.read(x, y, run))
        });
    }

    pub fn clear(region: Region) -> Self {
        Self::filled(region, [0; 4])
    }

    pub fn from_rows(
        region: Region,
        known_opaque: bool,
        write: impl Fn(i32, &mut [[u8; 4]]) + Sync + Send,
    ) -> Self {
        let mut canvas = Self::dirty(region, known_opaque);
        canvas.for_rows(region, write);
        canvas
    }

    /// Calls `work(y, pixels)` on each row of `part`, which lies within the canvas.
    pub fn for_rows(&mut self, part: Region, work: impl Fn(i32, &mut [[u8; 4]]) + Sync + Send) {
        self.for_row_groups::<1, _>(part, || (), |(), y, rows| work(y, rows[0]));
    }

    /// As `for_rows`, on up to `N` rows at a time, and with working memory for each thread.
    pub fn for_row_groups<const N: usize, S>(
        &mut self,
        part: Region,
        state: impl Fn() -> S + Sync + Send,
        work: impl Fn(&mut S, i32, &mut [&mut [[u8; 4]]]) + Sync + Send,
    ) {
        let Wipe { part: filled, pixel, spares_next_pass, .. } = self.waiting.take().unwrap_or_default();
        let spared = if spares_next_pass { part.intersect(filled) } else { Region::EMPTY };
        let (both, width, left) = (part.union(filled), self.region.width(), self.region.x0);
        if both.is_empty() || !budget::charge(rates::pass(both, 4)) {
            return;
        }
        let columns = |part: Region| (part.x0 - left) as usize..(part.x1 - left) as usize;
        let pixels = self.buffer.pixmap.data_mut().as_chunks_mut().0;
        let rows = &mut pixels[(both.y0 - self.region.y0) as usize * width..][..both.height() * width];
        for_bands(rows, width, 16, state, |state, first, band| {
            let (mut group, mut count) = ([(); N].map(|()| <&mut [[u8; 4]]>::default()), 0);
            let last = (part.y1 - 1).min(both.y0 + (first + band.len() / width) as i32 - 1);
            for (y, row) in (both.y0 + first as i32..).zip(band.chunks_exact_mut(width)) {
                if spared.rows().contains(&y) {
                    fill_row(&mut row[columns(filled).start..columns(spared).start], pixel);
                    fill_row(&mut row[columns(spared).end..columns(filled).end], pixel);
                } else if filled.rows().contains(&y) {
                    fill_row(&mut row[columns(filled)], pixel);
                }
                if part.rows().contains(&y) {
                    (group[count], count) = (&mut row[columns(part)], count + 1);
                    if count == N || y == last {
                        work(state, y + 1 - count as i32, &mut group[..std::mem::take(&mut count)]);
                    }
                }
            }
        });
    }

    /// Sums the channels, so that two paints that meet inside a pixel leave no seam. Where they overlap, the
    /// patch takes all that its `coverage`, of the same region, says.
    pub fn add(&mut self, patch: &Patch, coverage: &Coverage) {
        let region = patch.region.intersect(self.region);
        budget::charge(rates::SCALAR_PIXEL * region.area());
        self.for_rows(region, |y, row| {
            let levels = &coverage.row(y)[(region.x0 - patch.region.x0) as usize..];
            // A sum that is one over comes from rounding.
            for (pixel, level) in
                row.iter_mut().zip(levels).filter(|(pixel, level)| pixel[3].saturating_sub(!**level) > 1)
            {
                let kept = f32::from(!level) / pixel[3].float();
                *pixel = pixel.map(|channel| u8::from_float(channel.float() * kept));
            }
            let added = patch.row(y)[(region.x0 - patch.region.x0) as usize..].as_flattened();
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

    /// A copy of `part`, which lies within the canvas.
    pub fn snapshot(&mut self, part: Region) -> Patch {
        self.settle();
        let (whole, pixels) = (self.region, self.buffer.pixmap.data().as_chunks().0);
        let row = |y: i32, row: &mut [[u8; 4]]| {
            let start = (y - whole.y0) as usize * whole.width() + (part.x0 - whole.x0) as usize;
            row.copy_from_slice(&pixels[start..][..row.len()]);
        };
        Self::from_rows(part, self.known_opaque, row).finish()
    }

    /// Mixes a snapshot back in. `kept`, of the same region, says how much of each newer pixel stays.
    pub fn restore(&mut self, snapshot: &Patch, kept: &Coverage) {
        self.for_rows(snapshot.region, |y, row| {
            vectorised!(for ((pixel, old), &kept) in row.iter_mut().zip(snapshot.row(y)).zip(kept.row(y)) {
                let mixed =
                    |c: usize| u16::from(pixel[c]) * u16::from(kept) + u16::from(old[c]) * u16::from(!kept);
                *pixel = [0, 1, 2, 3].map(|c| ((mixed(c) + 127) / 255) as u8);
            });
        });
    }

    /// Takes red, green or blue back from a snapshot, unless it is `kept`.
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

    pub fn pixmap_mut(&mut self) -> &mut Pixmap {
        self.settle();
        &mut self.buffer.pixmap
    }

    pub fn finish(mut self) -> Patch {
        self.settle();
        Patch { region: self.region, picture: Picture::new(self.buffer, self.known_opaque) }
    }
}

fn fill_row(row: &mut [[u8; 4]], pixel: [u8; 4]) {
    let word = u32::from_ne_bytes(pixel);
    match bytemuck::try_cast_slice_mut::<_, u32>(row) {
        Ok(words) => vectorised!(words.fill(word)),
        Err(_) => row.fill(pixel),
    }
}

#[derive(Clone)]
pub(crate) struct Patch {
    pub region: Region,
    pub picture: Picture,
}

impl Patch {
    pub fn at(x: i32, y: i32, picture: Picture) -> Self {
        Self { region: Region::new(x, y, x + picture.width() as i32, y + picture.height() as i32), picture }
    }

    /// Empty above and below the patch.
    #[inline(always)]
    pub fn row(&self, y: i32) -> &[[u8; 4]] {
        if self.region.rows().contains(&y) { self.picture.row((y - self.region.y0) as usize) } else { &[] }
    }

    /// Finds the pixel that a point lies in.
    pub fn pixel_under(&self) -> impl Fn(Point) -> Option<[u8; 4]> {
        let (rect, width) = (self.region.rect(), self.region.width());
        let pixels = self.picture.pixmap().data().as_chunks().0;
        move |point| {
            let (column, row) = (floor_of(point.x - rect.x0) as usize, floor_of(point.y - rect.y0) as usize);
            (rect.contains(point) && column < width).then(|| pixels.get(row * width + column).copied())?
        }
    }

    /// Copies pixels from (x, y) rightwards, transparent where the patch has none.
    #[inline(always)]
    pub fn read(&self, x: i32, y: i32, out: &mut [[u8; 4]]) {
        let (row, start) = (self.row(y), x - self.region.x0);
        match row.get(start as usize..).and_then(|rest| rest.get(..out.len())) {
            Some(pixels) => out.copy_from_slice(pixels),
            None => (start..)
                .zip(out)
                .for_each(|(i, out)| *out = row.get(i as usize).copied().unwrap_or_default()),
        }
    }

    pub fn copy(&self, region: Region) -> Canvas {
        let mut canvas = Canvas::dirty(region, self.picture.known_opaque() && self.region.contains(region));
        canvas.copy(region, self);
        canvas
    }

    /// The pixels to draw on again, if nothing else holds them.
    pub fn reopen(self) -> Option<Canvas> {
        Some(Canvas {
            region: self.region,
            buffer: self.picture.into_buffer()?,
            waiting: None,
            known_opaque: false,
        })
    }

    /// The same colours at full alpha.
    pub fn opaque(&self) -> Self {
        if !budget::charge(rates::UNPREMULTIPLIED_PIXEL * self.region.area()) {
            return Canvas::dirty(self.region, true).finish();
        }
        let (rgba, width) = (self.picture.straight(), self.region.width());
        let solid = |y: i32, row: &mut [[u8; 4]]| {
            let straight = &rgba.as_chunks::<4>().0[(y - self.region.y0) as usize * width..];
            row.iter_mut().zip(straight).for_each(|(pixel, &[r, g, b, _])| *pixel = [r, g, b, 255]);
        };
        Canvas::from_rows(self.region, true, solid).finish()
    }

    pub fn channel(&self, channel: usize) -> Coverage {
        if self.region.is_empty() {
            Coverage::default()
        } else {
            self.picture.channel(channel).relabelled(self.region)
        }
    }
}
