//! Working with the pixels and colours of [`tiny_skia`] and [`image`], and with the fonts of [`fontdb`]. No
//! other part of the API names these crates.
//!
//! [`Picture`] converts from both with `From` or `TryFrom`, and into both with `From`. Their colours convert
//! into a [`Paint`].
//!
//! ```
//! use glyphshade::interop::{draw_on_image, image::RgbaImage};
//! use glyphshade::{Renderer, Scene, Text};
//!
//! let mut frame = RgbaImage::from_pixel(640, 360, [20, 30, 60, 255].into());
//! draw_on_image(&Renderer::new(), &Scene::new().layer(Text::new("Hello").style("gold")), &mut frame)?;
//! # Ok::<(), glyphshade::Error>(())
//! ```

pub use {fontdb, image, tiny_skia};

use image::RgbaImage;
use tiny_skia::Pixmap;

use crate::error::{Error, Result};
use crate::inspect::Measurement;
use crate::paint::Paint;
use crate::picture::Picture;
use crate::renderer::Renderer;
use crate::scene::Scene;

impl From<Pixmap> for Picture {
    fn from(pixmap: Pixmap) -> Self {
        Self::from_premultiplied(pixmap)
    }
}

impl From<&Picture> for Pixmap {
    fn from(picture: &Picture) -> Self {
        picture.pixmap().clone()
    }
}

/// Returns a picture's own premultiplied bytes, which the npm package copies out of its module's memory.
#[cfg(glyphshade_hosted)]
pub fn premultiplied(picture: &Picture) -> &[u8] {
    picture.pixmap().data()
}

/// The conversion fails on an image without pixels.
impl TryFrom<RgbaImage> for Picture {
    type Error = Error;

    fn try_from(image: RgbaImage) -> Result<Self> {
        let (width, height) = image.dimensions();
        let mut rgba = image.into_raw();
        // An image's buffer may be longer than its pixels need.
        rgba.truncate(width as usize * height as usize * 4);
        Self::from_rgba(width, height, rgba)
    }
}

impl From<&Picture> for RgbaImage {
    fn from(picture: &Picture) -> Self {
        Self::from_raw(picture.width(), picture.height(), picture.to_rgba())
            .expect("a picture has four bytes a pixel")
    }
}

impl From<image::Rgb<u8>> for Paint {
    fn from(color: image::Rgb<u8>) -> Self {
        color.0.into()
    }
}

impl From<image::Rgba<u8>> for Paint {
    fn from(color: image::Rgba<u8>) -> Self {
        color.0.into()
    }
}

impl From<tiny_skia::Color> for Paint {
    fn from(color: tiny_skia::Color) -> Self {
        (color.red(), color.green(), color.blue(), color.alpha()).into()
    }
}

impl From<tiny_skia::ColorU8> for Paint {
    fn from(color: tiny_skia::ColorU8) -> Self {
        [color.red(), color.green(), color.blue(), color.alpha()].into()
    }
}

/// Makes the faces of `database` the renderer's installed fonts, so that the system's are never scanned.
///
/// Each face is read when it is first needed. As with any installed font, a scene with `system_fonts = false`
/// does not see these faces.
#[must_use]
pub fn with_font_database(mut renderer: Renderer, database: fontdb::Database) -> Renderer {
    renderer.library.install(database);
    renderer.afresh()
}

/// Draws a scene over a pixmap, which is its canvas. A failure leaves the pixmap as it was.
pub fn draw_on_pixmap(renderer: &Renderer, scene: &Scene, pixmap: &mut Pixmap) -> Result<Measurement> {
    let rendered = renderer.draw(scene, Some(&pixmap.clone().into()))?;
    pixmap.data_mut().copy_from_slice(rendered.picture().pixmap().data());
    Ok(rendered.measurement().clone())
}

/// Draws a scene over an image, which is its canvas. Pixels that the scene leaves alone keep their bytes.
pub fn draw_on_image(renderer: &Renderer, scene: &Scene, image: &mut RgbaImage) -> Result<Measurement> {
    let before = Picture::try_from(image.clone())?;
    let rendered = renderer.draw(scene, Some(&before))?;
    let after = rendered.picture();
    let is_changed =
        before.pixmap().pixels().iter().zip(after.pixmap().pixels()).map(|(old, new)| old != new);
    let straight = after.to_rgba();
    // Multiplying by alpha loses some of a translucent pixel's colour, so only the changed pixels are copied.
    for ((pixel, new), is_changed) in image.pixels_mut().zip(straight.as_chunks().0).zip(is_changed) {
        if is_changed {
            pixel.0 = *new;
        }
    }
    Ok(rendered.measurement().clone())
}
