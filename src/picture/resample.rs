//! Resizing, softening and turning pictures.

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use tiny_skia::SpreadMode;

use super::canvas::{Canvas, Patch};
use super::interpolate::{Interpolation, interpolate};
use super::pixels::{Buffer, Picture, recolor};
use crate::budget::{self, rates};
use crate::cpu::simd::min;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Affine, Rect, Region, Size};
use crate::mask::{Blur, Field, Outline, Sample, fill};

/// The part of `picture` within `crop`, at a new size.
pub(crate) fn resize(picture: &Picture, crop: Rect, width: u32, height: u32) -> Result<Picture> {
    if crop == picture.region().rect() && picture.region() == Region::sized(width, height) {
        return Ok(picture.clone());
    }
    let failed = |cause: &dyn std::fmt::Display| {
        Error::new(ErrorKind::Picture, format!("cannot resize the picture: {cause}"))
    };
    // Lanczos rings round enlarged edges.
    let filter = if f64::from(width) > crop.width() { FilterType::CatmullRom } else { FilterType::Lanczos3 };
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter)).use_alpha(false);
    // The resizer refuses a crop that rounding takes past the edge.
    let options = options.crop(crop.x0, crop.y0, crop.width() * (1.0 - 1e-12), crop.height() * (1.0 - 1e-12));
    let source = ImageRef::new(picture.width(), picture.height(), picture.pixmap().data(), PixelType::U8x4);
    let mut resized = Image::new(width, height, PixelType::U8x4);
    Resizer::new()
        .resize(&source.map_err(|e| failed(&e))?, &mut resized, &options)
        .map_err(|e| failed(&e))?;
    let mut bytes = resized.into_vec();
    if !picture.known_opaque() {
        recolor(&mut bytes, min);
    }
    Ok(Picture::new(Buffer::from_bytes(width as usize, height as usize, bytes), picture.known_opaque()))
}

/// Blurs without fading the picture's own border.
pub(super) fn soften(picture: &Picture, blur: f64) -> Picture {
    let region = picture.region();
    let blurred = |plane| -> Field { Blur::new(blur).apply(&plane, region) };
    let weights = blurred(fill(&Outline::rectangle(region.rect()).edges(), region));
    let channels = [0, 1, 2, 3].map(|c| {
        blurred(picture.channel(c)).zip(&weights, region, |sum, weight| u8::from_float(sum / weight * 255.0))
    });
    let softened = Canvas::from_rows(region, picture.known_opaque(), |y, row| {
        let rows = channels.each_ref().map(|channel| channel.row(y));
        row.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = rows.map(|channel| channel[x]));
    });
    softened.finish().picture
}

pub(super) fn darken(picture: &Picture, amount: f32) -> Picture {
    let mut bytes = picture.pixmap().data().to_vec();
    recolor(&mut bytes, |color, _| color * (1.0 - amount));
    Picture::new(
        Buffer::from_bytes(picture.width() as usize, picture.height() as usize, bytes),
        picture.known_opaque(),
    )
}

/// Whether it does no more than move, and perhaps mirror.
fn keeps_size(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs();
    [a.abs() - 1.0, b, c, d.abs() - 1.0].iter().all(|difference| difference.abs() < 1e-9)
}

/// Where a picture of this size lands, if [`warp`] need only move it by whole pixels.
pub(crate) fn shift_only(
    size: Size,
    transform: Affine,
    window: Option<Rect>,
    region: Region,
) -> Option<(i32, i32)> {
    let (shift, whole) = (transform.translation(), transform.translation().round());
    let is_own =
        |window: Rect| window.origin().to_vec2().hypot() + (window.size() - size).to_vec2().hypot() < 1e-6;
    let suffices = window.map_or(Region::around(size.to_rect() + whole).contains(region), is_own);
    let [across, _, _, down, ..] = transform.as_coeffs();
    (keeps_size(transform)
        && across > 0.0
        && down > 0.0
        && (shift - whole).hypot() < 1e-6
        && whole.hypot() < 1e8
        && suffices)
        .then_some((whole.x as i32, whole.y as i32))
}

/// What `region` shows of a picture moved by `transform`. The picture is `spread` beyond its border, and
/// absent outside `window`, which is in its own pixels.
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
    let shift = transform.translation();
    let interpolation = if !keeps_size(transform) {
        Interpolation::Bicubic
    } else if (shift - shift.round()).hypot() < 1e-6 {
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
