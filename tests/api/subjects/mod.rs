//! Mattes and subjects, and the layers that go behind them or keep clear of them.

mod avoid;
mod behind;
mod crops;
mod mattes;

use glyphshade::*;

use crate::support::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// Makes a black picture with these boxes, each an x, a y, a width and a height, in a colour.
fn boxes_on_black([width, height]: [i32; 2], boxes: &[[i32; 4]], color: [u8; 4]) -> Picture {
    let is_inside = |x: i32, y: i32| {
        boxes.iter().any(|&[left, top, w, h]| (left..left + w).contains(&x) && (top..top + h).contains(&y))
    };
    Pixels::from_fn(width, height, |x, y| if is_inside(x, y) { color } else { BLACK }).picture()
}

/// Makes a black photo with a red subject, and gives it that subject's matte.
fn portrait(size: [i32; 2], boxes: &[[i32; 4]]) -> Paint {
    Paint::from(boxes_on_black(size, boxes, RED)).subject(boxes_on_black(size, boxes, WHITE))
}

/// Returns the level of a soft, lopsided matte at a pixel of a picture of this size.
fn blob([width, height]: [i32; 2], x: i32, y: i32) -> u8 {
    let (u, v) = ((f64::from(x) + 0.5) / f64::from(width), (f64::from(y) + 0.5) / f64::from(height));
    ((2.5 - 8.0 * (u - 0.35).hypot(v - 0.4)).clamp(0.0, 1.0) * 255.0).round() as u8
}

fn grey_blob(size: [i32; 2]) -> Picture {
    let grey = |level| [level, level, level, 255];
    Pixels::from_fn(size[0], size[1], |x, y| grey(blob(size, x, y))).picture()
}

fn chart(alpha: impl Fn(i32, i32) -> u8) -> Picture {
    Pixels::from_fn(96, 60, |x, y| [(x * 2) as u8, (y * 4) as u8, 200, alpha(x, y)]).picture()
}

fn kinds(rendered: &Rendered) -> Vec<WarningKind> {
    rendered.warnings().iter().map(Warning::kind).collect()
}

fn set(layer: impl Into<Layer>, keys: &[(&str, &str)]) -> Layer {
    keys.iter().fold(layer.into(), |layer, (key, text)| layer.set(key, text).unwrap())
}
