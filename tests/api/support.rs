//! Helpers that draw scenes and read their pixels.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use glyphshade::{Anchor, Error, Layer, LayerMeasurement, Picture, Rendered, Renderer, Scene, Text};

/// The tests share this renderer, unless they need settings of their own.
pub static RENDERER: LazyLock<Renderer> = LazyLock::new(renderer);

/// Makes a renderer that has the tests' fonts for other scripts and for emoji.
pub fn renderer() -> Renderer {
    let fonts = ["Arabic.ttf", "Devanagari.ttf", "Emoji.ttf", "Han.ttc", "Hebrew.ttf", "Thai.ttf"];
    fonts.iter().fold(Renderer::new(), |renderer, name| {
        renderer.font_data(std::fs::read(font(name)).unwrap()).unwrap()
    })
}

/// Returns the path of a file in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Returns the path of one of the tests' fonts.
pub fn font(name: &str) -> String {
    repository("tests/fonts").join(name).to_str().unwrap().into()
}

pub fn photo() -> Picture {
    Picture::open(repository("examples/pictures/launch.jpg")).unwrap()
}

pub fn decoded(bytes: &[u8]) -> Pixels {
    Pixels::from(&Picture::decode(bytes).unwrap())
}

pub fn scene(width: u32, height: u32) -> Scene {
    Scene::new().canvas(width, height)
}

/// Draws a scene without the system's fonts, so that every machine gives the same picture.
pub fn render(scene: Scene) -> Rendered {
    RENDERER.render(&scene.system_fonts(false)).unwrap()
}

/// Returns the error of a scene that must not draw.
pub fn refusal(scene: Scene) -> Error {
    RENDERER.render(&scene.system_fonts(false)).unwrap_err()
}

pub fn draw(scene: Scene) -> Pixels {
    render(scene).picture().into()
}

/// Draws one layer on a transparent canvas of 400 × 200.
pub fn alone(layer: impl Into<Layer>) -> Pixels {
    draw(scene(400, 200).layer(layer))
}

/// Measures one layer on a canvas of 1600 × 900.
pub fn measure(layer: impl Into<Layer>) -> LayerMeasurement {
    render(scene(1600, 900).layer(layer)).measurement().layers()[0].clone()
}

/// Returns the words of each line of a measured text.
pub fn lines(layer: &LayerMeasurement) -> Vec<&str> {
    layer.lines().iter().map(|line| line.text()).collect()
}

/// Makes a white text whose baseline starts at a fixed place, whatever its letters are.
pub fn word(text: &str) -> Text {
    Text::new(text).size(90).fill("white").at(40.3, 130).anchor(Anchor::BaselineLeft)
}

/// A picture as rows of RGBA pixels that are not multiplied by alpha.
#[derive(Clone, Debug, PartialEq)]
pub struct Pixels {
    pub width: i32,
    pub height: i32,
    pub rgba: Vec<[u8; 4]>,
}

impl From<&Picture> for Pixels {
    fn from(picture: &Picture) -> Self {
        Self {
            width: picture.width() as i32,
            height: picture.height() as i32,
            rgba: picture.to_rgba().as_chunks().0.to_vec(),
        }
    }
}

impl Pixels {
    pub fn from_fn(width: i32, height: i32, pixel: impl Fn(i32, i32) -> [u8; 4]) -> Self {
        Self { width, height, rgba: (0..width * height).map(|i| pixel(i % width, i / width)).collect() }
    }

    pub fn picture(&self) -> Picture {
        Picture::from_rgba(self.width as u32, self.height as u32, self.rgba.as_flattened()).unwrap()
    }

    /// Returns a pixel. Those outside the picture are transparent.
    pub fn at(&self, x: i32, y: i32) -> [u8; 4] {
        if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            self.rgba[(y * self.width + x) as usize]
        } else {
            [0; 4]
        }
    }

    pub fn crop(&self, x: i32, y: i32, width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |i, j| self.at(x + i, y + j))
    }

    /// Returns the picture in black, so that only its coverage is compared.
    pub fn alpha(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| [0, 0, 0, self.at(x, y)[3]])
    }

    /// Returns the area that is covered, in pixels. A translucent pixel counts in part.
    pub fn ink(&self) -> f64 {
        self.rgba.iter().map(|pixel| f64::from(pixel[3]) / 255.0).sum()
    }

    pub fn count(&self, test: impl Fn([u8; 4]) -> bool) -> usize {
        self.rgba.iter().filter(|&&pixel| test(pixel)).count()
    }

    /// Returns the left, top, right and bottom of the pixels that pass. The last two are exclusive.
    pub fn bounds_of(&self, test: impl Fn([u8; 4]) -> bool) -> [i32; 4] {
        let found = (0..)
            .zip(&self.rgba)
            .filter(|(_, pixel)| test(**pixel))
            .map(|(i, _)| (i % self.width, i / self.width));
        found.fold([i32::MAX, i32::MAX, i32::MIN, i32::MIN], |[l, t, r, b], (x, y)| {
            [l.min(x), t.min(y), r.max(x + 1), b.max(y + 1)]
        })
    }

    /// Returns the bounds of all that is not transparent.
    pub fn bounds(&self) -> [i32; 4] {
        self.bounds_of(|pixel| pixel[3] > 0)
    }

    /// Returns the mean and the worst difference between the premultiplied pixels, in levels out of 255. A
    /// pixel's difference is that of the channel which differs most.
    pub fn difference(&self, other: &Self) -> (f64, f64) {
        assert_eq!((self.width, self.height), (other.width, other.height));
        let mut sum = 0.0;
        let mut worst: f64 = 0.0;
        for (&ours, &theirs) in self.rgba.iter().zip(&other.rgba) {
            let channels = premultiplied(ours).into_iter().zip(premultiplied(theirs));
            let difference = channels.map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
            sum += difference;
            worst = worst.max(difference);
        }
        (sum / self.rgba.len() as f64, worst)
    }

    /// Asserts that no premultiplied channel differs by more than `levels`, out of 255.
    #[track_caller]
    pub fn assert_near(&self, other: &Self, levels: f64) {
        let (mean, worst) = self.difference(other);
        assert!(worst <= levels, "the pictures differ by up to {worst} levels, and {mean:.3} on average");
    }
}

/// Multiplies a pixel's colour by its alpha, and rounds the result to whole levels.
fn premultiplied(pixel: [u8; 4]) -> [f64; 4] {
    let [red, green, blue, alpha] = pixel.map(f64::from);
    let multiply = |level: f64| (level * (alpha / 255.0)).round();
    [multiply(red), multiply(green), multiply(blue), alpha]
}

/// Asserts that no channel differs by more than two levels, which allows for rounding.
#[track_caller]
pub fn assert_color(got: [u8; 4], want: [u8; 4]) {
    assert!(got.iter().zip(want).all(|(got, want)| got.abs_diff(want) <= 2), "{got:?} is not {want:?}");
}

/// Asserts that a message contains all of `words`.
#[track_caller]
pub fn assert_says(message: impl ToString, words: &[&str]) {
    let message = message.to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
}
