//! Writers of Photoshop's files, for the tests and the benchmark.
#![allow(dead_code, reason = "each program that includes this uses a part of it")]

pub mod asl;
pub mod psd;
pub mod smart;
pub mod text;

use serde_json::json;

use self::asl::rgb;
use self::psd::{Design, Layer};
use self::text::Type;

/// Returns a small design with a Title, a Photo and a Badge, and a little of everything.
pub fn sample() -> Design {
    let sky = Layer::painted("Background", [0, 0, 160, 90], |_, y| [20, 40 + y as u8, 120, 255]);
    let photo = Layer::painted("Photo", [96, 8, 56, 56], |x, _| [250, (x / 8 * 12) as u8, 60, 255]);
    let photo = photo.mask([96, 8, 56, 56], &[0, 0], |_, y| (255 - y * 3) as u8);
    let badge = Layer::empty("Badge").described("SoCo", json!({ "Clr": rgb(255, 210, 0) }));
    let badge = badge.path(&[(1, &[[0.6, 0.7], [0.95, 0.6], [0.9, 0.95]])]);
    let effects = json!({ "FrFX": { "Sz": 2, "Clr": rgb(255, 255, 255) }, "DrSh": { "Dstn": 4, "blur": 3 } });
    let title = Layer::solid("Title", [10, 26, 5, 34], [255, 0, 0, 255]).text(&Type::at("I", 8.0, 60.0));
    Design::new(160, 90, [sky, Layer::group("Pictures", [photo, badge]), title.effects(effects)])
}
