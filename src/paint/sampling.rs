//! A framed picture's pixels on the canvas: resized to the canvas's resolution, and then moved into place.

use tiny_skia::SpreadMode;

use super::fill::{PaintContext, ReferenceBox};
use super::framing::{Fit, FramedPicture, Tiling, whole_pixels};
use super::tiles::repeated;
use crate::deform::{Inverse, resample};
use crate::error::Result;
use crate::geometry::{Affine, Point, Rect, Region, Size, Vec2, rect_to_rect, rotation};
use crate::mask::{Blur, fill};
use crate::picture::{Patch, Recipe, warp};

/// A picture of up to this many pixels is resized whole, so that the result serves every region.
const ALWAYS_WHOLE: f64 = 4e6;

struct Sampling {
    recipe: Recipe,
    /// From the resized picture's pixels to the frame's coordinates.
    to_frame: Affine,
    /// The part of the frame outside which nothing shows.
    window: Option<Rect>,
}

impl FramedPicture {
    /// Its pixels in `region`. As a paint, it `runs_on` beyond its box in mirror image, for strokes and shadows.
    pub fn draw(&self, paints: &PaintContext<'_>, region: Region, runs_on: bool) -> Result<Patch> {
        let canvas = ReferenceBox::default();
        let paints = &self.spanning(paints, &canvas);
        let Sampling { recipe, to_frame, window } = self.sampling(paints, region, runs_on)?;
        let picture = paints.pictures.prepared(&self.source, &recipe, paints.budget.limits())?;
        let spread = if self.fit == Fit::Tile { SpreadMode::Repeat } else { SpreadMode::Reflect };
        let ReferenceBox { rect, map } = paints.paint_box;
        if let Some(transform) = map.affine() {
            if self.is_pattern() {
                return Ok(repeated(&picture, transform * to_frame, region));
            }
            let window = window.map(|window| to_frame.inverse().transform_rect_bbox(window));
            return Ok(warp(&picture, transform * to_frame, spread, window, region));
        }
        let mut canvas =
            resample(&picture, &Inverse::new(map, *rect, region), to_frame.inverse(), spread, region);
        if let Some(window) = window {
            canvas.keep_within(&fill(&map.rectangle(window, paints.budget)?.edges(), region));
        }
        Ok(canvas.finish())
    }

    /// Whether its tiles are turned or fixed. Those are enlarged as they are drawn, and not beforehand.
    fn is_pattern(&self) -> bool {
        self.tiling.is_fixed || self.tiling.angle != 0.0
    }

    fn spanning<'a>(&self, layer: &PaintContext<'a>, canvas: &'a ReferenceBox) -> PaintContext<'a> {
        if self.tiling.is_fixed { PaintContext { paint_box: canvas, ..*layer } } else { *layer }
    }

    fn pattern_sampling(&self, size: Size, ReferenceBox { rect, map }: &ReferenceBox) -> Sampling {
        let Tiling { scale, offset: [dx, dy], angle, is_fixed } = self.tiling;
        let zoom = if is_fixed { 1.0 } else { map.distortion(*rect).zoom.to_size().max_side() };
        let pixels = whole_pixels(size * (scale * zoom).min(1.0));
        let to_frame = Affine::translate(rect.origin().to_vec2() + Vec2::new(dx, dy))
            * rotation(angle, Point::ZERO)
            * rect_to_rect(pixels.to_rect(), (size * scale).to_rect());
        let (width, height, darken) = (pixels.width as u32, pixels.height as u32, self.darken);
        let blur = self.blur * pixels.width / (size.width * scale);
        Sampling {
            recipe: Recipe { crop: size.to_rect(), width, height, blur, darken },
            to_frame,
            window: None,
        }
    }

    fn sampling(&self, paints: &PaintContext<'_>, region: Region, runs_on: bool) -> Result<Sampling> {
        let (frame, limits) = (paints.paint_box.rect, paints.budget.limits());
        let size = paints.pictures.size(&self.source, limits)?;
        if self.is_pattern() {
            return Ok(self.pattern_sampling(size, paints.paint_box));
        }
        let (mut shown, crop) = self.placement(size, frame);
        if self.fit == Fit::Tile {
            let (tile, [dx, dy]) = (size * self.tiling.scale, self.tiling.offset);
            shown = Rect::from_origin_size(frame.origin() + (dx % tile.width, dy % tile.height), tile);
        }
        let window = if self.fit == Fit::Contain { Some(shown) } else { (!runs_on).then_some(frame) };
        let resized = |crop: Rect, pixels: Size, to_frame: Affine| {
            let (width, height) = (pixels.width as u32, pixels.height as u32);
            let blur = self.blur / to_frame.as_coeffs()[0].abs();
            Sampling { recipe: Recipe { crop, width, height, blur, darken: self.darken }, to_frame, window }
        };
        let affordable = |pixels: Size| {
            pixels.area() <= (4.0 * region.area() as f64).max(ALWAYS_WHOLE).min(limits.pixels.most as f64)
                && pixels.max_side() <= limits.side.most as f64
        };
        let (map, zoom) = (&paints.paint_box.map, paints.paint_box.map.distortion(frame).zoom);
        let grid = whole_pixels(Size::new(shown.width() * zoom.x, shown.height() * zoom.y)).to_rect();
        let (to_frame, to_source) = (rect_to_rect(grid, shown), rect_to_rect(grid, crop));
        if affordable(grid.size()) || grid.area() <= crop.area() {
            return Ok(resized(crop, grid.size(), to_frame));
        }

        // Enlarged far past what is seen of it, only that part is resized.
        if let Some(transform) = map.affine().filter(|_| self.fit != Fit::Tile) {
            let seen = (transform * to_frame).inverse().transform_rect_bbox(region.rect());
            let mirror = if window.is_none() { mirror_towards(seen, grid) } else { Affine::IDENTITY };
            let margin = 3.0 + Blur::new(self.blur * zoom.x).radius();
            let seen =
                mirror.inverse().transform_rect_bbox(seen).inflate(margin, margin).expand().intersect(grid);
            if !seen.is_zero_area() && affordable(seen.size()) {
                let to_frame = to_frame * mirror * Affine::translate(seen.origin().to_vec2());
                return Ok(resized(
                    to_source.transform_rect_bbox(seen).intersect(crop),
                    seen.size(),
                    to_frame,
                ));
            }
        }
        // Failing that, it is sampled at its own size.
        let own = crop.expand().intersect(size.to_rect());
        Ok(resized(own, own.size(), rect_to_rect(crop, shown) * Affine::translate(own.origin().to_vec2())))
    }
}

/// Takes `tile` to the copy of it, mirrored at each of its sides in turn, in which the middle of `seen` lies.
fn mirror_towards(seen: Rect, tile: Rect) -> Affine {
    let along = |middle: f64, length: f64| match (middle / length).floor() {
        copy if copy % 2.0 == 0.0 => (1.0, copy * length),
        copy => (-1.0, (copy + 1.0) * length),
    };
    let ((across, x), (down, y)) =
        (along(seen.center().x, tile.width()), along(seen.center().y, tile.height()));
    Affine::new([across, 0.0, 0.0, down, x, y])
}
