//! Writes smart objects, and the files that they embed.

use serde_json::{Value, json};

use super::asl::{block, counted, descriptor, unicode};
use super::psd::{Design, Layer};

/// Returns the settings of an object whose contents have this `id` and `size`. The corners are on the canvas, as x and
/// y, clockwise from the top left.
pub fn placed(id: &str, [width, height]: [i32; 2], corners: [f64; 8]) -> Value {
    json!({ "Idnt": id, "Sz": { "Wdth": width, "Hght": height }, "nonAffineTransform": corners })
}

/// Gives an object a custom warp, whose sixteen control points are in its contents' pixels.
pub fn warped(mut settings: Value, point: impl Fn(usize, usize) -> [f64; 2]) -> Value {
    let column = |axis: usize| json!({ "#Pxl": Vec::from_iter((0..16).map(|index| point(index % 4, index / 4)[axis])) });
    let mesh = json!({ "meshPoints": { "Hrzn": column(0), "Vrtc": column(1) } });
    settings["warp"] = json!({ "warpStyle": "@warpCustom", "customEnvelopeWarp": mesh });
    settings
}

impl Layer {
    pub fn smart(self, settings: &Value) -> Self {
        self.block("SoLd", &[b"soLD".as_slice(), &counted(4, &counted(16, &descriptor(settings)))].concat())
    }
}

impl Design {
    /// Embeds files, each under its id.
    pub fn embedding(mut self, files: &[(&str, &[u8])]) -> Self {
        let mut list = Vec::new();
        for (id, bytes) in files {
            let head =
                [b"liFD\0\0\0\x02".as_slice(), &[id.len() as u8], id.as_bytes(), &unicode(id), &[b' '; 8]];
            let entry = [&head.concat()[..], &(bytes.len() as u64).to_be_bytes(), &[0], bytes].concat();
            list.extend((entry.len() as u64).to_be_bytes());
            list.extend(entry);
            list.resize(list.len().next_multiple_of(4), 0);
        }
        self.blocks.extend([b"8BIMlnk2".as_slice(), &block(&list)].concat());
        self
    }
}
