//! Tests Photoshop files as scenes and as templates. The tests write their own files.

mod addresses;
mod adjustments;
mod colors;
mod files;
mod layers;
mod names;
mod rooms;
mod saving;
mod shapes;
mod smart;
mod text;

use glyphshade::{Limits, Rendered, Template};

use crate::support::*;
use crate::writers::asl::rgb;
use crate::writers::psd::{Design, Layer, Packing};
use crate::writers::text::Type;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const GREY: [u8; 4] = [128, 128, 128, 255];
const CLEAR: [u8; 4] = [0; 4];
// These areas are all of the usual canvas, and two of its halves.
const WHOLE: [i32; 4] = [0, 0, 40, 20];
const LEFT: [i32; 4] = [0, 0, 20, 20];
const TOP: [i32; 4] = [0, 0, 40, 10];

fn open(design: &Design) -> Template {
    Template::from_psd(&design.bytes(), &Limits::new()).unwrap()
}

fn template(layers: impl Into<Vec<Layer>>) -> Template {
    open(&Design::new(40, 20, layers))
}

fn rendered(template: &Template) -> Rendered {
    render(template.to_scene().unwrap())
}

/// Draws a template, and fails if that gives a warning.
#[track_caller]
fn pixels(template: &Template) -> Pixels {
    let rendered = rendered(template);
    assert_eq!(rendered.warnings(), []);
    rendered.picture().into()
}

/// Checks the colours in the middles of the canvas's quarters, in reading order.
#[track_caller]
fn assert_quarters(template: &Template, want: [[u8; 4]; 4]) {
    let pixels = pixels(template);
    [(10, 5), (30, 5), (10, 15), (30, 15)]
        .into_iter()
        .zip(want)
        .for_each(|((x, y), want)| assert_color(pixels.at(x, y), want));
}
