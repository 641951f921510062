//! Resizing, softening and turning pictures.

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use tiny_skia::{BlendMode, FilterQuality, Pattern, SpreadMode, Transform};

use super::canvas::{Canvas, Patch};
use super::pixels::{Buffer, Picture, recolor};
use crate::cpu::simd::min;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Affine, Rect, Region, skia_transform};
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

/// What `region` shows of a picture moved by `transform`. The picture is `spread` beyond its border, and
/// absent outside `window`, which is in its own pixels.
pub(crate) fn warp(
    picture: &Picture,
    transform: Affine,
    spread: SpreadMode,
    window: Option<Rect>,
    region: Region,
) -> Patch {
    let [a, b, c, d, x, y] = transform.as_coeffs();
    let same_size = [a - 1.0, b, c, d - 1.0].iter().all(|difference| difference.abs() < 1e-9);
    if same_size && [x, y].iter().all(|v| (v - v.round()).abs() < 1e-6 && v.abs() < 1e8) {
        let patch = Patch::at(x.round() as i32, y.round() as i32, picture.clone());
        let own = picture.region().rect();
        let is_own = |window: Rect| {
            (window.origin() - own.origin()).hypot() + (window.size() - own.size()).to_vec2().hypot() < 1e-6
        };
        if window.map_or(patch.region.contains(region), is_own) {
            return patch;
        }
    }
    let mut canvas = Canvas::clear(region);
    let mut local = skia_transform(Affine::translate(-region.rect().origin().to_vec2()) * transform);
    // tiny-skia does not filter a picture that is only moved, and would lose the fraction of a pixel.
    local.sx = local.sx.next_up();
    let quality = if same_size { FilterQuality::Bilinear } else { FilterQuality::Bicubic };
    let shader = Pattern::new(picture.pixmap().as_ref(), spread, quality, 1.0, local);
    let paint =
        tiny_skia::Paint { shader, anti_alias: false, blend_mode: BlendMode::Source, ..Default::default() };
    if let Some(all) = tiny_skia::Rect::from_xywh(0.0, 0.0, region.width() as f32, region.height() as f32) {
        canvas.pixmap_mut().fill_rect(all, &paint, Transform::identity(), None);
    }
    if let Some(window) = window {
        let inside = fill(&Outline::rectangle(window).transformed(transform).edges(), region);
        canvas.for_rows(region, |y, row| {
            for (pixel, &level) in row.iter_mut().zip(inside.row(y)).filter(|(_, level)| **level < 255) {
                *pixel = pixel.map(|channel| u8::from_float(channel.float() * level.float() / 255.0));
            }
        });
    }
    canvas.finish()
}
