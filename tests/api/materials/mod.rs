//! Patterns, changed outlines, bevels that shine, and separate letters.

mod bevels;
mod outlines;
mod patterns;
mod separate;

use glyphshade::Layer;

use crate::support::*;

/// Draws a layer `factor` times as large, and averages the pixels back to the size of the canvas. That is the
/// reference for antialiasing.
fn supersampled(width: u32, height: u32, layer: impl Into<Layer>, factor: i32) -> Pixels {
    let large = draw(scene(width, height).scale(factor).background("black").layer(layer));
    Pixels::from_fn(width as i32, height as i32, |x, y| {
        let square = large.crop(x * factor, y * factor, factor, factor).rgba;
        let sum = |channel: usize| square.iter().map(|pixel| f64::from(pixel[channel])).sum::<f64>();
        [0, 1, 2, 3].map(|channel| (sum(channel) / square.len() as f64).round() as u8)
    })
}

/// Asserts that a layer is drawn alike when it is moved by whole pixels, so that the canvas crops it.
#[track_caller]
fn assert_fixed_to_layer(placed_at: impl Fn(f64, f64) -> Layer) {
    let whole = draw(scene(160, 100).layer(placed_at(20.25, 15.5)));
    let cropped = draw(scene(60, 40).layer(placed_at(20.25 - 53.0, 15.5 - 31.0)));
    assert!(cropped.ink() > 100.0);
    cropped.assert_near(&whole.crop(53, 31, 60, 40), 1.0);
}
