//! Reading a group's `channels`, the colour channels that its layers may change.

use serde_json::json;

use crate::error::Result;
use crate::keys::{Kind, Reader, Value, any_spelling, choice, parts, text_schema};

const NAMES: [&str; 3] = ["red", "green", "blue"];

pub(crate) struct Channels;

impl Kind for Channels {
    /// Each flag says whether one channel is listed, in the order red, green, blue.
    type Out = [bool; 3];

    fn read(value: &Value, _: &Reader<'_>) -> Result<[bool; 3]> {
        let named =
            parts(value).iter().map(|name| choice(name, "channel", &NAMES)).collect::<Result<Vec<_>>>()?;
        Ok([0, 1, 2].map(|channel| named.contains(&channel)))
    }

    fn schema() -> serde_json::Value {
        let line = text_schema(&format!(r#"\[?(?:"?(?:{})"?[\s,]*)*\]?"#, any_spelling(&NAMES)));
        json!({ "type": ["array", "string"], "items": { "enum": NAMES }, "pattern": line["pattern"], "examples": [["red", "blue"]] })
    }
}
