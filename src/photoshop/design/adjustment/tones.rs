//! Reads the adjustments that treat each channel alone. Most blocks start with a version of 16 bits.

use super::{AdjustmentContext, Changes, numbers, signed_share, tone};
use crate::photoshop::error::Result;
use crate::photoshop::format::{Bytes, ColorMode, Descriptor};
use crate::photoshop::model::{ChangedChannel, ColorChange};

/// Levels and Curves have settings for the master, and then for each of the first three channels.
const SETTINGS_COUNT: usize = 4;
/// A curve has at most one point for each level.
const MAX_POINTS: u16 = 256;
/// Photoshop's sliders for a gamma end here.
const MIN_GAMMA: f64 = 0.01;
const MAX_GAMMA: f64 = 9.99;

impl AdjustmentContext<'_> {
    /// Returns the channel that the settings at this `index` change.
    fn channel(&self, index: usize) -> ChangedChannel {
        index.checked_sub(1).filter(|_| self.document.header.mode != ColorMode::Grey)
    }
}

/// Puts the master's change, which files list first, after those of single channels. A grey file has only one of those.
fn master_last(
    mut changes: [Option<ColorChange>; SETTINGS_COUNT],
    context: &AdjustmentContext<'_>,
) -> Vec<ColorChange> {
    let count = SETTINGS_COUNT.min(1 + usize::from(context.document.header.color_count()));
    changes[..count].rotate_left(1);
    changes.into_iter().take(count).flatten().collect()
}

pub(super) fn levels(mut bytes: Bytes<'_>, context: &mut AdjustmentContext<'_>) -> Result<Changes> {
    const UNCHANGED: [f64; 5] = [0.0, 255.0, 0.0, 255.0, 100.0];
    let _version = bytes.u16()?;
    let mut changes = [const { None }; SETTINGS_COUNT];
    for (index, change) in changes.iter_mut().enumerate() {
        let settings @ [black, white, darkest, lightest, gamma] = numbers(&mut bytes)?;
        let black = black.clamp(0.0, 254.0);
        *change = (settings != UNCHANGED).then(|| ColorChange::Levels {
            channel: context.channel(index),
            input: [black, white.max(black + 1.0)].map(tone),
            gamma: (gamma / 100.0).clamp(MIN_GAMMA, MAX_GAMMA),
            output: [darkest, lightest].map(tone),
        });
    }
    Ok(Some(master_last(changes, context)))
}

pub(super) fn curves(mut bytes: Bytes<'_>, context: &mut AdjustmentContext<'_>) -> Result<Changes> {
    /// This version counts its curves. The usual one has a bit for each curve that follows.
    const COUNTED: u16 = 4;
    let is_drawn_by_hand = bytes.u8()? != 0;
    let version = bytes.u16()?;
    let listed = bytes.u32()?;
    let mut changes = [const { None }; SETTINGS_COUNT];
    for (index, change) in changes.iter_mut().enumerate() {
        let is_listed = if version == COUNTED { index < listed as usize } else { listed >> index & 1 != 0 };
        if !is_listed {
            continue;
        }
        let points = if is_drawn_by_hand { table_points(&mut bytes)? } else { curve_points(&mut bytes)? };
        if points.len() >= 2 && points != [[0.0; 2], [1.0; 2]] {
            *change = Some(ColorChange::Curve { channel: context.channel(index), points });
        }
    }
    Ok(Some(master_last(changes, context)))
}

/// Reads a curve that has an output for each level.
fn table_points(bytes: &mut Bytes<'_>) -> Result<Vec<[f64; 2]>> {
    let outputs = bytes.take(MAX_POINTS.into())?;
    Ok((0..=u8::MAX).zip(outputs).map(|(input, &output)| [input, output].map(f64::from).map(tone)).collect())
}

/// Reads a count and that many points. A point that does not lie to the right of the one before is left out.
fn curve_points(bytes: &mut Bytes<'_>) -> Result<Vec<[f64; 2]>> {
    let count = bytes.u16()?;
    if count > MAX_POINTS {
        return Err(bytes.damaged(format!("a curve has {count} points")).into());
    }
    let mut points: Vec<[f64; 2]> = Vec::new();
    for _ in 0..count {
        let [output, input] = numbers(bytes)?.map(tone);
        if points.last().is_none_or(|&[last_input, _]| input > last_input) {
            points.push([input, output]);
        }
    }
    Ok(points)
}

pub(super) fn exposure(mut bytes: Bytes<'_>, _: &mut AdjustmentContext<'_>) -> Result<Changes> {
    const MAX_STOPS: f64 = 20.0;
    let _version = bytes.u16()?;
    let settings = [bytes.f32()?, bytes.f32()?, bytes.f32()?];
    if !settings.iter().all(|setting| setting.is_finite()) {
        return Err(bytes.damaged("an exposure is not a number").into());
    }
    let [stops, offset, gamma] = settings.map(f64::from);
    Ok(Some(vec![ColorChange::Exposure {
        stops: stops.clamp(-MAX_STOPS, MAX_STOPS),
        offset: offset.clamp(-1.0, 1.0),
        gamma: gamma.clamp(MIN_GAMMA, MAX_GAMMA),
    }]))
}

pub(super) fn brightness_contrast(mut bytes: Bytes<'_>, _: &mut AdjustmentContext<'_>) -> Result<Changes> {
    const MAX_BRIGHTNESS: f64 = 1.5;
    let settings = Descriptor::read_versioned(&mut bytes)?;
    let [brightness, contrast] = ["Brgh", "Cntr"].map(|key| settings.number(key).unwrap_or(0.0));
    if settings.is_on("useLegacy") {
        return Ok(Some(legacy_changes(brightness, contrast)));
    }
    let brightness = (brightness / 100.0).clamp(-MAX_BRIGHTNESS, MAX_BRIGHTNESS);
    Ok(Some(vec![ColorChange::BrightnessContrast { brightness, contrast: signed_share(contrast) }]))
}

pub(super) fn legacy_brightness_contrast(
    mut bytes: Bytes<'_>,
    _: &mut AdjustmentContext<'_>,
) -> Result<Changes> {
    let [brightness, contrast] = numbers(&mut bytes)?;
    Ok(Some(legacy_changes(brightness, contrast)))
}

/// The legacy kind adds its `brightness`, which is in levels. A `contrast` above 0% then stretches the tones about mid
/// grey, and one below 0% shrinks them first.
fn legacy_changes(brightness: f64, contrast: f64) -> Vec<ColorChange> {
    /// This factor takes the two levels next to mid grey to black and white.
    const MAX_STRETCH: f64 = 255.0;
    let [up, down] = [brightness, -brightness].map(|levels| tone(levels.min(254.0)));
    let shift =
        ColorChange::Levels { channel: None, input: [down, 1.0 - up], gamma: 1.0, output: [up, 1.0 - down] };
    let contrast = signed_share(contrast);
    if contrast < 0.0 {
        vec![ColorChange::Stretch(1.0 + contrast), shift]
    } else {
        vec![shift, ColorChange::Stretch((1.0 / (1.0 - contrast)).min(MAX_STRETCH))]
    }
}

pub(super) fn color_balance(mut bytes: Bytes<'_>, _: &mut AdjustmentContext<'_>) -> Result<Changes> {
    let shadows = numbers(&mut bytes)?.map(signed_share);
    let midtones = numbers(&mut bytes)?.map(signed_share);
    let highlights = numbers(&mut bytes)?.map(signed_share);
    let keeps_brightness = bytes.u8()? != 0;
    Ok(Some(vec![ColorChange::ColorBalance { shadows, midtones, highlights, keeps_brightness }]))
}

pub(super) fn posterize(mut bytes: Bytes<'_>, _: &mut AdjustmentContext<'_>) -> Result<Changes> {
    Ok(Some(vec![ColorChange::Posterize(bytes.u16()?.clamp(2, 256))]))
}
