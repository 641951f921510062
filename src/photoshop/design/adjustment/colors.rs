//! Reads the adjustments that need a pixel's three channels together. Most blocks start with a version of 16 bits.

use color::{ColorSpace as _, Lab, Srgb};

use super::{AdjustmentContext, Changes, numbers, signed_share, tone};
use crate::photoshop::design::document::PsdDocument;
use crate::photoshop::error::Result;
use crate::photoshop::format::{Bytes, Descriptor};
use crate::photoshop::model::{ColorChange, GradientStop, HexColor, HueRange};
use crate::photoshop::style::{
    FULL_SCALE, GradientMixing, MAX_STOPS, from_hsb, from_lab, mixed_stops, read_rgb,
};

pub(super) fn hue_saturation(mut bytes: Bytes<'_>, _: &mut AdjustmentContext<'_>) -> Result<Changes> {
    /// The reds have these edges unless they were moved, and each further range lies 60° on.
    const USUAL_EDGES: [f64; 4] = [315.0, 345.0, 15.0, 45.0];
    let _version = bytes.u16()?;
    let [colorizes, _spare] = bytes.array()?;
    let [hue, saturation, lightness] = hue_changes(&mut bytes)?;
    if colorizes != 0 {
        return Ok(Some(vec![ColorChange::Colorize([hue, saturation.max(0.0), lightness])]));
    }
    let changes = hue_changes(&mut bytes)?;
    let mut ranges = Vec::new();
    for index in 0..6 {
        let edges = numbers(&mut bytes)?;
        let changes = hue_changes(&mut bytes)?;
        let usual = USUAL_EDGES.map(|edge| (edge + 60.0 * index as f64) % 360.0);
        if changes != [0.0; 3] {
            ranges.push(HueRange { index, changes, edges: (edges != usual).then_some(edges) });
        }
    }
    Ok(Some(vec![ColorChange::HueSaturation { changes, ranges }]))
}

/// Reads a hue in degrees, and a saturation and a lightness in percent.
fn hue_changes(bytes: &mut Bytes<'_>) -> Result<[f64; 3]> {
    let [hue, saturation, lightness] = numbers(bytes)?;
    Ok([hue, signed_share(saturation), signed_share(lightness)])
}

pub(super) fn vibrance(mut bytes: Bytes<'_>, context: &mut AdjustmentContext<'_>) -> Result<Changes> {
    let settings = Descriptor::read_versioned(&mut bytes)?;
    let slider = |key: &str| signed_share(settings.number(key).unwrap_or(0.0));
    if slider("temperature") != 0.0 || slider("tint") != 0.0 {
        context.notes.add("a Vibrance adjustment's Temperature and Tint are not applied");
    }
    Ok(Some(vec![ColorChange::Vibrance { amount: slider("vibrance"), saturation: slider("Strt") }]))
}

pub(super) fn black_and_white(mut bytes: Bytes<'_>, _: &mut AdjustmentContext<'_>) -> Result<Changes> {
    const DEFAULTS: [(&str, f64); 6] =
        [("Rd", 0.4), ("Yllw", 0.6), ("Grn", 0.4), ("Cyn", 0.6), ("Bl", 0.2), ("Mgnt", 0.8)];
    let settings = Descriptor::read_versioned(&mut bytes)?;
    let weights = DEFAULTS.map(|(key, default)| settings.factor(key, default).clamp(-2.0, 3.0));
    let tint = settings.object("tintColor").filter(|_| settings.is_on("useTint")).and_then(read_rgb);
    Ok(Some(vec![ColorChange::BlackAndWhite { weights, tint: tint.map(HexColor::opaque) }]))
}

pub(super) fn channel_mixer(mut bytes: Bytes<'_>, _: &mut AdjustmentContext<'_>) -> Result<Changes> {
    let _version = bytes.u16()?;
    let is_monochrome = bytes.u16()? != 0;
    let mut read_row = || -> Result<[f64; 4]> {
        let [red, green, blue, _black, offset] = numbers(&mut bytes)?;
        Ok([red, green, blue, offset].map(|percent| (percent / 100.0).clamp(-2.0, 2.0)))
    };
    let first = read_row()?;
    let rows = if is_monochrome { [first; 3] } else { [first, read_row()?, read_row()?] };
    Ok(Some(vec![ColorChange::ChannelMixer { rows, mixes_light: false }]))
}

pub(super) fn threshold(mut bytes: Bytes<'_>, _: &mut AdjustmentContext<'_>) -> Result<Changes> {
    let [level] = numbers(&mut bytes)?;
    // Photoshop rounds the luma to a level before it compares.
    Ok(Some(vec![ColorChange::Threshold(tone(level - 0.5))]))
}

pub(super) fn photo_filter(mut bytes: Bytes<'_>, context: &mut AdjustmentContext<'_>) -> Result<Changes> {
    /// Version 3 holds its colour in another way, which no picture from Photoshop has confirmed.
    const KNOWN_VERSION: u16 = 2;
    if bytes.u16()? != KNOWN_VERSION {
        return Ok(None);
    }
    let lab = match read_color(&mut bytes, context.document)? {
        None => return Ok(None),
        Some(PackedColor::Lab(lab)) => lab,
        Some(PackedColor::Rgb(rgb)) => {
            Srgb::convert::<Lab>(context.document.to_srgb(rgb).map(|channel| channel as f32)).map(f64::from)
        }
    };
    let density = (f64::from(bytes.u32()?) / 100.0).min(1.0);
    Ok(Some(vec![ColorChange::PhotoFilter { lab, density, keeps_brightness: bytes.u8()? != 0 }]))
}

pub(super) fn gradient_map(mut bytes: Bytes<'_>, context: &mut AdjustmentContext<'_>) -> Result<Changes> {
    /// From this version on, the block names a method of mixing.
    const WITH_METHOD: u16 = 3;
    /// An opacity's stop has a position, a midpoint and a level.
    const OPACITY_STOP_BYTES: usize = 10;

    let version = bytes.u16()?;
    let [reverses, _dithers] = bytes.array()?;
    let method = if version >= WITH_METHOD { str::from_utf8(bytes.take(4)?).ok() } else { None };
    let _name = bytes.unicode()?;
    let mut stops: Vec<GradientStop<[f64; 3]>> = Vec::new();
    for _ in 0..bytes.u16()? {
        let previous = stops.last().map_or(0.0, |stop| stop.position);
        let position = (f64::from(bytes.u32()?) / FULL_SCALE).clamp(previous, 1.0);
        let midpoint = (f64::from(bytes.u32()?) / 100.0).min(1.0);
        let value = match read_color(&mut bytes, context.document)? {
            None => return Ok(None),
            Some(PackedColor::Lab(lab)) => from_lab(lab),
            Some(PackedColor::Rgb(rgb)) => rgb,
        };
        let _source = bytes.u16()?;
        stops.push(GradientStop { value, position, midpoint });
    }
    // A gradient map ignores its gradient's opacities.
    let opacity_count = usize::from(bytes.u16()?);
    bytes.skip(opacity_count * OPACITY_STOP_BYTES)?;
    let [_, smoothness, _, noise] = numbers(&mut bytes)?;
    if noise != 0.0 || !(1..=MAX_STOPS).contains(&stops.len()) {
        return Ok(None);
    }
    let mixing = GradientMixing {
        method: method.map(str::trim_end),
        smoothness: smoothness / FULL_SCALE,
        is_reversed: reverses != 0,
    };
    Ok(Some(vec![ColorChange::GradientMap(mixed_stops(stops, Vec::new(), mixing, &mut context.notes))]))
}

/// A colour from a block that is not a descriptor.
enum PackedColor {
    /// The channels are the document's own, from 0 to 1.
    Rgb([f64; 3]),
    Lab([f64; 3]),
}

/// Reads the number of a colour model and four components. Returns `None` for a colour from a colour book.
fn read_color(bytes: &mut Bytes<'_>, document: &PsdDocument<'_>) -> Result<Option<PackedColor>> {
    const RGB: u16 = 0;
    const HSB: u16 = 1;
    const CMYK: u16 = 2;
    const LAB: u16 = 7;
    const GREY: u16 = 8;

    let model = bytes.u16()?;
    let components = [bytes.u16()?, bytes.u16()?, bytes.u16()?, bytes.u16()?];
    let shares @ [first, second, third, _] = components.map(|component| f64::from(component) / 65_535.0);
    let [hundredths @ .., _] = components.map(|component| f64::from(component as i16) / 100.0);
    Ok(Some(PackedColor::Rgb(match model {
        RGB => [first, second, third],
        HSB => from_hsb([360.0 * first, 100.0 * second, 100.0 * third]),
        CMYK => document.inks_to_srgb(shares.map(|paper| 1.0 - paper)),
        LAB => return Ok(Some(PackedColor::Lab(hundredths))),
        // A grey is a percentage of black ink.
        GREY => [(1.0 - hundredths[0] / 100.0).clamp(0.0, 1.0); 3],
        _ => return Ok(None),
    })))
}
