//! Resizes, softens, darkens and moves pictures.

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use tiny_skia::SpreadMode;

use super::canvas::{Canvas, Patch};
use super::interpolate::{Interpolation, Resampler, interpolate};
use super::pixels::{Buffer, Picture, recolor};
use crate::budget::{self, rates};
use crate::cpu::simd::min;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Affine, Rect, Region, Size, Vec2};
use crate::mask::{Blur, Field, Outline, Sample, fill};

/// A distance of less than this many pixels is only a rounding error.
const NEGLIGIBLE: f64 = 1e-6;

/// Resizes the part of `picture` within `crop`, with fast_image_resize.
pub(crate) fn resize(picture: &Picture, crop: Rect, width: u32, height: u32) -> Result<Picture> {
    // Lanczos's filter is the sharpest, but it rings round edges that are enlarged.
    let filter = if f64::from(width) > crop.width() { FilterType::CatmullRom } else { FilterType::Lanczos3 };
    resize_by(filter, picture, crop, width, height)
}

/// Works as [`resize`] does, but leaves no faint ring in the clear pixels round an edge. The cubic's only outer lobe is
/// negative, and is clamped away there.
pub(super) fn resize_without_ring(picture: &Picture, crop: Rect, width: u32, height: u32) -> Result<Picture> {
    if picture.known_opaque() {
        return resize(picture, crop, width, height);
    }
    resize_by(FilterType::CatmullRom, picture, crop, width, height)
}

fn resize_by(filter: FilterType, picture: &Picture, crop: Rect, width: u32, height: u32) -> Result<Picture> {
    if crop == picture.region().rect() && picture.region() == Region::sized(width, height) {
        return Ok(picture.clone());
    }
    let failed = |cause: &dyn std::fmt::Display| {
        Error::new(ErrorKind::Picture, format!("cannot resize the picture: {cause}"))
    };
    // The pixels are premultiplied already, so the resizer must not multiply them by alpha again.
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter)).use_alpha(false);
    // The resizer refuses a crop that rounding takes past the edge.
    let options = options.crop(crop.x0, crop.y0, crop.width() * (1.0 - 1e-12), crop.height() * (1.0 - 1e-12));
    let source = ImageRef::new(picture.width(), picture.height(), picture.pixmap().data(), PixelType::U8x4)
        .map_err(|cause| failed(&cause))?;
    let mut resized = Image::new(width, height, PixelType::U8x4);
    Resizer::new().resize(&source, &mut resized, &options).map_err(|cause| failed(&cause))?;
    let mut bytes = resized.into_vec();
    if !picture.known_opaque() {
        // Both filters overshoot at an edge, and a premultiplied colour must not exceed its alpha.
        recolor(&mut bytes, min);
    }
    Ok(Picture::new(Buffer::from_bytes(width as usize, height as usize, bytes), picture.known_opaque()))
}

/// Blurs a picture without fading its border. The method is normalised convolution: each blurred channel is divided by
/// the blur of the picture's own rectangle.
pub(super) fn soften(picture: &Picture, blur: f64) -> Picture {
    let region = picture.region();
    let blurred = |plane| -> Field { Blur::new(blur).apply(&plane, region) };
    let weights = blurred(fill(&Outline::rectangle(region.rect()).edges(), region));
    let channels = [0, 1, 2, 3].map(|c| {
        blurred(picture.channel(c)).zip(&weights, region, |sum, weight| u8::from_float(sum / weight * 255.0))
    });
    let softened = Canvas::from_rows(region, picture.known_opaque(), |y, row| {
        let rows = channels.each_ref().map(|channel| channel.row(y));
        for (x, pixel) in row.iter_mut().enumerate() {
            *pixel = rows.map(|channel| channel[x]);
        }
    });
    softened.finish().picture
}

/// Mixes in an `amount` of black, from 0 to 1.
pub(super) fn darken(picture: &Picture, amount: f32) -> Picture {
    let mut bytes = picture.pixmap().data().to_vec();
    recolor(&mut bytes, |color, _| color * (1.0 - amount));
    Picture::new(
        Buffer::from_bytes(picture.width() as usize, picture.height() as usize, bytes),
        picture.known_opaque(),
    )
}

/// Whether a transform only moves, and perhaps mirrors.
fn keeps_size(transform: Affine) -> bool {
    distortion(transform) < 1e-9
}

/// How far a transform's matrix is from that of one which only moves and mirrors, in pixels for each pixel.
fn distortion(transform: Affine) -> f64 {
    let [a, b, c, d, ..] = transform.as_coeffs();
    [a.abs() - 1.0, b, c, d.abs() - 1.0].into_iter().map(f64::abs).sum()
}

/// Gives the corner at which a picture of this size lands, if [`warp`] need only move it by whole pixels.
pub(crate) fn shift_only(
    size: Size,
    transform: Affine,
    window: Option<Rect>,
    region: Region,
) -> Option<(i32, i32)> {
    /// A longer shift, in pixels, might overflow a region's coordinates.
    const MAX_SHIFT: f64 = 1e8;
    let shift = whole_shift(transform).filter(|shift| shift.hypot() < MAX_SHIFT)?;
    let [across, _, _, down, ..] = transform.as_coeffs();
    let only_moves = keeps_size(transform) && across > 0.0 && down > 0.0;
    // The picture must not need to be cut to a window, nor to be spread beyond its border.
    let shows_as_it_is = match window {
        Some(window) => {
            window.origin().to_vec2().hypot() + (window.size() - size).to_vec2().hypot() < NEGLIGIBLE
        }
        None => Region::around(size.to_rect() + shift).contains(region),
    };
    (only_moves && shows_as_it_is).then_some((shift.x as i32, shift.y as i32))
}

/// Gives a transform's translation, if that is whole pixels on both axes.
fn whole_shift(transform: Affine) -> Option<Vec2> {
    let whole = transform.translation().round();
    ((transform.translation() - whole).hypot() < NEGLIGIBLE).then_some(whole)
}

/// Draws what `region` shows of a picture that is moved by `transform`. The picture is `spread` beyond its border, and
/// is absent outside `window`, which is in its own pixels.
pub(crate) fn warp(
    picture: &Picture,
    transform: Affine,
    spread: SpreadMode,
    window: Option<Rect>,
    region: Region,
) -> Patch {
    if let Some((x, y)) = shift_only(picture.region().rect().size(), transform, window, region) {
        return Patch::at(x, y, picture.clone());
    }
    budget::charge(rates::TRANSFORMED_PIXEL * region.area());
    let to_picture = transform.inverse();
    if !to_picture.is_finite() {
        return Canvas::clear(region).finish();
    }
    let interpolation = if !keeps_size(transform) {
        Interpolation::Bicubic(Resampler::for_drift(
            distortion(transform) * picture.region().rect().size().max_side(),
        ))
    } else if whole_shift(transform).is_some() {
        Interpolation::Nearest
    } else {
        Interpolation::Bilinear
    };
    let mut canvas = interpolate(picture, to_picture, spread, interpolation, region);
    if let Some(window) = window {
        canvas.keep_within(&fill(&Outline::rectangle(window).transformed(transform).edges(), region));
    }
    canvas.finish()
}
