//! Converts a document's colours to sRGB, by its ICC profile.

use std::sync::Arc;

use color::{ColorSpace as _, XyzD50};
use moxcms::{ColorProfile, DataColorSpace, Layout, Matrix3d, TransformExecutor, TransformOptions};

use crate::photoshop::format::{ColorMode, PsdHeader};
use crate::photoshop::model::ColorChange;

/// This is one level of a channel that runs from 0 to 1.
const LEVEL: f64 = 1.0 / 255.0;

/// The transforms from a document's colour space to sRGB. They take and give straight RGBA.
pub(super) struct DocumentProfile {
    transform_8_bit: Arc<dyn TransformExecutor<u8> + Send + Sync>,
    transform_16_bit: Arc<dyn TransformExecutor<u16> + Send + Sync>,
    /// Whether the profile is a grey one, whose transforms read only each pixel's red and its alpha.
    is_grey: bool,
    /// The columns of this matrix are the profile's red, green and blue, in linear sRGB. A profile that is made of
    /// tables, or a grey one, has only zeros here.
    primaries: Matrix3d,
}

impl DocumentProfile {
    /// Returns `None` if the colours can stay as they are. As in other pictures, a profile that cannot be
    /// read or does not suit the document counts as sRGB.
    pub fn read(icc: &[u8], header: PsdHeader) -> Option<Self> {
        let source = ColorProfile::new_from_slice(icc).ok()?;
        let (is_grey, layout) = match source.color_space {
            DataColorSpace::Gray if header.mode == ColorMode::Grey => (true, Layout::GrayAlpha),
            DataColorSpace::Rgb if header.mode != ColorMode::Cmyk => (false, Layout::Rgba),
            _ => return None,
        };
        let srgb = ColorProfile::new_srgb();
        let options = TransformOptions::default();
        let columns = [source.red_colorant, source.green_colorant, source.blue_colorant]
            .map(|xyz| XyzD50::to_linear_srgb([xyz.x as f32, xyz.y as f32, xyz.z as f32]));
        let profile = Self {
            primaries: Matrix3d { v: [0, 1, 2].map(|row| columns.map(|column| column[row].into())) },
            transform_8_bit: source.create_transform_8bit(layout, &srgb, Layout::Rgba, options).ok()?,
            transform_16_bit: source.create_transform_16bit(layout, &srgb, Layout::Rgba, options).ok()?,
            is_grey,
        };
        (!profile.is_srgb()).then_some(profile)
    }

    /// Returns whether the profile moves no colour of a few ramps by more than one level. Most files carry
    /// sRGB itself, and converting from that would only add rounding errors.
    fn is_srgb(&self) -> bool {
        let mut probes = Vec::new();
        for level in (0..=255).step_by(15) {
            probes.push([level, level, level, 255]);
            if !self.is_grey {
                probes.extend([[level, 60, 200, 255], [200, level, 60, 255]]);
            }
        }
        let mut converted = probes.clone();
        self.convert_8_bit(&mut converted);
        probes.as_flattened().iter().zip(converted.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1)
    }

    pub fn convert_8_bit(&self, pixels: &mut [[u8; 4]]) {
        self.apply(&*self.transform_8_bit, pixels);
    }

    pub fn convert_16_bit(&self, pixels: &mut [[u16; 4]]) {
        self.apply(&*self.transform_16_bit, pixels);
    }

    /// Converts one colour, whose channels run from 0 to 1. In a grey document, only the colour's luma
    /// counts.
    pub fn convert_color(&self, [red, green, blue]: [f64; 3]) -> [f64; 3] {
        const FULL: f64 = u16::MAX as f64;
        let luma = 0.3 * red + 0.59 * green + 0.11 * blue;
        let source = if self.is_grey { [luma; 4] } else { [red, green, blue, 1.0] };
        let mut pixels = [source.map(|channel| (channel * FULL).round() as u16)];
        self.convert_16_bit(&mut pixels);
        let [[red, green, blue, _alpha]] = pixels;
        [red, green, blue].map(|channel| f64::from(channel) / FULL)
    }

    /// Returns the changes that take sRGB to the document's colour space, and those that take it back. Returns `None` if
    /// the profile is more than a curve and a matrix.
    pub fn round_trip(&self) -> Option<[Vec<ColorChange>; 2]> {
        let mut there = Vec::new();
        let mut back = Vec::new();
        if !self.is_grey {
            there.push(light_mixer(self.primaries.inverse())?);
            back.push(light_mixer(self.primaries)?);
        }
        let points = self.tone_curve();
        if points.len() < 2 {
            return None;
        }
        if points.iter().any(|[own, srgb]| (own - srgb).abs() > LEVEL) {
            let swapped = points.iter().map(|&[own, srgb]| [srgb, own]).collect();
            there.push(ColorChange::Curve { channel: None, points: swapped });
            back.insert(0, ColorChange::Curve { channel: None, points });
        }
        Some([there, back])
    }

    /// Lists some of the document's greys, each with the sRGB grey that looks the same. Both rise along the list.
    fn tone_curve(&self) -> Vec<[f64; 2]> {
        /// Tone curves differ most in the shadows, so these levels lie closer together there.
        const LEVELS: [u8; 12] = [0, 6, 12, 20, 32, 48, 72, 104, 144, 184, 220, 255];
        let mut points: Vec<[f64; 2]> = Vec::new();
        for own in LEVELS.map(|level| f64::from(level) * LEVEL) {
            let [_, srgb, _] = self.convert_color([own; 3]);
            if points.last().is_none_or(|&[_, darker]| srgb > darker + LEVEL / 2.0) {
                points.push([own, srgb]);
            }
        }
        points
    }

    fn apply<T: Copy + Default>(&self, transform: &dyn TransformExecutor<T>, pixels: &mut [[T; 4]]) {
        let source: Vec<T> = if self.is_grey {
            pixels.iter().flat_map(|&[grey, _, _, alpha]| [grey, alpha]).collect()
        } else {
            pixels.as_flattened().to_vec()
        };
        // A transform fails only if its two buffers hold different numbers of pixels, and these do not.
        let _ = transform.transform(&source, pixels.as_flattened_mut());
    }
}

/// Makes the change that multiplies linear light by a `matrix`. Returns `None` unless that keeps white as it is, and has
/// entries of the size that real colour spaces give.
fn light_mixer(matrix: Matrix3d) -> Option<ColorChange> {
    const MAX_ENTRY: f64 = 10.0;
    const MAX_WHITE_ERROR: f64 = 0.02;
    let is_usable = |row: &[f64; 3]| {
        row.iter().all(|entry| entry.abs() <= MAX_ENTRY)
            && (row.iter().sum::<f64>() - 1.0).abs() <= MAX_WHITE_ERROR
    };
    let rows = matrix.v.map(|[red, green, blue]| [red, green, blue, 0.0]);
    matrix.v.iter().all(is_usable).then_some(ColorChange::ChannelMixer { rows, mixes_light: true })
}
