//! Puts a framed picture's pixels on the canvas, in two steps.
//!
//! ```text
//! source ── crop, resize, blur, darken ──▶ prepared picture ── move, turn or warp ──▶ canvas
//! ```
//!
//! The first step brings the picture to the canvas's resolution with a good filter, and the store caches its result.
//! The second then samples at about one to one, for which a small filter is enough.
//!
//! A warp or a tilt has no one resolution. If the prepared picture followed it pixel by pixel, fine detail would
//! flicker with each pixel gained. So the picture is prepared at one of a few *levels*, as for a mipmap, and each level
//! is cross-faded into the next.

use std::f64::consts::SQRT_2;

use tiny_skia::SpreadMode;

use super::fill::{PaintContext, ReferenceBox};
use super::framing::{Fit, FramedPicture, Tiling, whole_pixels};
use super::tiles::repeated;
use crate::deform::{Inverse, Resampling};
use crate::error::Result;
use crate::geometry::{Affine, Point, Rect, Region, Size, Vec2, rect_to_rect, rotation};
use crate::limits::Limits;
use crate::mask::{Blur, Sample, fill};
use crate::picture::{Canvas, Patch, Recipe, Resampler, warp};

/// A picture may always be prepared with this many pixels. Most are thus prepared whole, and serve every region.
const ALWAYS_AFFORDABLE_PIXELS: f64 = 4e6;
/// A larger one may have this many times the pixels of the region that is drawn.
const MAX_PIXELS_PER_DRAWN_PIXEL: f64 = 4.0;
/// Resizing and then sampling read this many prepared pixels round each one that shows.
const FILTER_MARGIN: f64 = 3.0;
/// Each level is this many times as large as the one before. One of them is the layer's own size.
const LEVEL_RATIO: f64 = SQRT_2;
/// A level fades into the next while its most enlarged part grows from the first of these factors to the second.
const LEVEL_FADE: [f64; 2] = [1.04, 1.12];
/// Along an axis that is squashed, a level has at most this many pixels for each one of the canvas.
const MAX_OVERSAMPLING: f64 = 3.0;

/// How a picture is prepared, and where the result lies.
struct Sampling {
    recipe: Recipe,
    /// This takes the prepared picture's pixels to the coordinates of the paint box.
    to_frame: Affine,
    /// If this is given, nothing shows outside this rectangle, which is in the coordinates of the paint box.
    window: Option<Rect>,
}

impl FramedPicture {
    /// Returns the picture's pixels in `region`. If it `runs_on`, it goes on beyond its box in mirror image, as a paint
    /// must for strokes and shadows.
    pub fn draw(&self, paints: &PaintContext<'_>, region: Region, runs_on: bool) -> Result<Patch> {
        // Fixed tiles are laid out on the canvas, wherever the layer is.
        let canvas_box = ReferenceBox::default();
        let paint_box = if self.tiling.is_fixed { &canvas_box } else { paints.paint_box };
        let size = paints.pictures.size(&self.source, paints.budget.limits())?;
        let draw = |sampling| self.draw_sampled(sampling, paints, paint_box, region);
        if self.is_pattern() {
            return draw(self.pattern_sampling(size, paint_box));
        }
        let draw_at =
            |zoom| draw(self.sampling(size, paint_box, zoom, region, runs_on, paints.budget.limits()));
        let zoom = paint_box.map.distortion(paint_box.rect).zoom;
        if paint_box.map.affine().is_some() {
            return draw_at(zoom);
        }
        let draw_level = |level: f64| {
            draw_at(Vec2::new(level.min(MAX_OVERSAMPLING * zoom.x), level.min(MAX_OVERSAMPLING * zoom.y)))
        };
        let (level, share_of_next) = level_for(zoom.x.max(zoom.y));
        let drawn = draw_level(level)?;
        if share_of_next == 0.0 {
            return Ok(drawn);
        }
        Ok(cross_fade(&drawn, &draw_level(level * LEVEL_RATIO)?, share_of_next as f32))
    }

    fn draw_sampled(
        &self,
        Sampling { recipe, to_frame, window }: Sampling,
        paints: &PaintContext<'_>,
        paint_box: &ReferenceBox,
        region: Region,
    ) -> Result<Patch> {
        let limits = paints.budget.limits();
        let picture = paints.pictures.prepared(&self.source, &recipe, limits)?;

        let spread = if self.fit == Fit::Tile { SpreadMode::Repeat } else { SpreadMode::Reflect };
        let ReferenceBox { rect, map } = paint_box;
        if let Some(transform) = map.affine() {
            if self.is_pattern() {
                return Ok(repeated(&picture, transform * to_frame, region));
            }
            let window = window.map(|window| to_frame.inverse().transform_rect_bbox(window));
            return Ok(warp(&picture, transform * to_frame, spread, window, region));
        }
        let inverse = Inverse::new(map, *rect, region);
        let filter = Resampler::for_drift(map.drift(*rect));
        let edge = window.map(|window| map.rectangle(window, paints.budget)).transpose()?;
        let window = edge.map(|edge| fill(&edge.edges(), region));
        let resampling = Resampling {
            picture: &picture,
            inverse: &inverse,
            to_picture: to_frame.inverse(),
            spread,
            filter,
        };
        Ok(resampling.draw(region, window.as_ref()).finish())
    }

    /// Tells whether the picture's tiles are turned or fixed. Such tiles are enlarged as they are drawn, and not beforehand.
    fn is_pattern(&self) -> bool {
        self.tiling.is_fixed || self.tiling.angle != 0.0
    }

    /// Prepares one tile of a pattern, whose source has this `size`.
    fn pattern_sampling(&self, size: Size, ReferenceBox { rect, map }: &ReferenceBox) -> Sampling {
        let Tiling { scale, offset: [dx, dy], angle, is_fixed } = self.tiling;
        let zoom = if is_fixed { 1.0 } else { map.distortion(*rect).zoom.to_size().max_side() };
        let pixels = whole_pixels(size * (scale * zoom).min(1.0));
        let to_frame = Affine::translate(rect.origin().to_vec2() + Vec2::new(dx, dy))
            * rotation(angle, Point::ZERO)
            * rect_to_rect(pixels.to_rect(), (size * scale).to_rect());
        let blur = self.blur * pixels.width / (size.width * scale);
        Sampling { recipe: self.recipe(size.to_rect(), pixels, blur), to_frame, window: None }
    }

    /// Chooses how much of a source of this `size` to prepare for `region`. If that is affordable, the result has
    /// `zoom` pixels for each one of the paint box.
    fn sampling(
        &self,
        size: Size,
        ReferenceBox { rect: frame, map }: &ReferenceBox,
        zoom: Vec2,
        region: Region,
        runs_on: bool,
        limits: &Limits,
    ) -> Sampling {
        // The part `crop` of the source shows in the rectangle `shown`.
        let (mut shown, crop) = self.placement(size, *frame);
        if self.fit == Fit::Tile {
            let tile = size * self.tiling.scale;
            let [dx, dy] = self.tiling.offset;
            shown = Rect::from_origin_size(frame.origin() + (dx % tile.width, dy % tile.height), tile);
        }
        let window = if self.fit == Fit::Contain { Some(shown) } else { (!runs_on).then_some(*frame) };
        let resized = |crop: Rect, pixels: Size, to_frame: Affine| {
            let blur = self.blur / to_frame.as_coeffs()[0].abs();
            Sampling { recipe: self.recipe(crop, pixels, blur), to_frame, window }
        };

        // As a rule, all of the crop is resized to the pixels that it takes up on the canvas.
        let grid = whole_pixels(Size::new(shown.width() * zoom.x, shown.height() * zoom.y)).to_rect();
        let to_frame = rect_to_rect(grid, shown);
        if is_affordable(grid.size(), region, limits) || grid.area() <= crop.area() {
            return resized(crop, grid.size(), to_frame);
        }

        // If it is enlarged far past what is seen of it, only the part that is seen is resized.
        if let Some(transform) = map.affine().filter(|_| self.fit != Fit::Tile) {
            let seen = (transform * to_frame).inverse().transform_rect_bbox(region.rect());
            let mirror = if window.is_none() { mirror_towards(seen, grid) } else { Affine::IDENTITY };
            let margin = FILTER_MARGIN + Blur::new(self.blur * zoom.x).radius();
            let seen =
                mirror.inverse().transform_rect_bbox(seen).inflate(margin, margin).expand().intersect(grid);
            if !seen.is_zero_area() && is_affordable(seen.size(), region, limits) {
                let part = rect_to_rect(grid, crop).transform_rect_bbox(seen).intersect(crop);
                let to_frame = to_frame * mirror * Affine::translate(seen.origin().to_vec2());
                return resized(part, seen.size(), to_frame);
            }
        }

        // Failing that, it stays at its own size, and is enlarged as it is drawn.
        let own = crop.expand().intersect(size.to_rect());
        resized(own, own.size(), rect_to_rect(crop, shown) * Affine::translate(own.origin().to_vec2()))
    }

    /// `blur` is in the prepared picture's pixels.
    fn recipe(&self, crop: Rect, pixels: Size, blur: f64) -> Recipe {
        Recipe { crop, width: pixels.width as u32, height: pixels.height as u32, blur, darken: self.darken }
    }
}

/// Returns the level for a picture that is enlarged by at most `zoom`, and the next level's share, from 0 to 1.
fn level_for(zoom: f64) -> (f64, f64) {
    let [start, end] = LEVEL_FADE;
    let level = LEVEL_RATIO.powf((zoom.max(f64::EPSILON) / end).log(LEVEL_RATIO).ceil());
    (level, ((zoom / level - start) / (end - start)).max(0.0))
}

/// Mixes a `share` of `to` into `from`. Both cover the same region.
fn cross_fade(from: &Patch, to: &Patch, share: f32) -> Patch {
    let mix = |from: u8, to: u8| u8::from_float(from.float() + (to.float() - from.float()) * share);
    let mixed = Canvas::from_rows(from.region, false, |y, row| {
        for (pixel, (from, to)) in row.iter_mut().zip(from.row(y).iter().zip(to.row(y))) {
            *pixel = std::array::from_fn(|channel| mix(from[channel], to[channel]));
        }
    });
    mixed.finish()
}

/// Tells whether a picture of this size may be prepared for the sake of `region`.
fn is_affordable(pixels: Size, region: Region, limits: &Limits) -> bool {
    let max_area = (MAX_PIXELS_PER_DRAWN_PIXEL * region.area() as f64).max(ALWAYS_AFFORDABLE_PIXELS);
    pixels.area() <= max_area.min(limits.pixels.max as f64) && pixels.max_side() <= limits.side.max as f64
}

/// The plane is covered with copies of `tile`, each the mirror image of its neighbours. This returns the transform that
/// takes `tile` to the copy in which the middle of `seen` lies.
fn mirror_towards(seen: Rect, tile: Rect) -> Affine {
    // This gives the scale and the shift along one axis.
    let along_axis = |middle: f64, length: f64| {
        let copy = (middle / length).floor();
        if copy % 2.0 == 0.0 { (1.0, copy * length) } else { (-1.0, (copy + 1.0) * length) }
    };
    let (scale_x, x) = along_axis(seen.center().x, tile.width());
    let (scale_y, y) = along_axis(seen.center().y, tile.height());
    Affine::new([scale_x, 0.0, 0.0, scale_y, x, y])
}
