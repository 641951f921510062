//! Writes small .asl files.

use serde_json::{Value, json};

pub fn counted(count: usize, body: &[u8]) -> Vec<u8> {
    [&(count as u32).to_be_bytes(), body].concat()
}

pub fn block(body: &[u8]) -> Vec<u8> {
    counted(body.len(), body)
}

fn padded_block(body: &[u8]) -> Vec<u8> {
    let mut block = block(body);
    block.resize(block.len().next_multiple_of(4), 0);
    block
}

pub fn unicode(text: &str) -> Vec<u8> {
    let units: Vec<_> = text.encode_utf16().chain([0]).flat_map(u16::to_be_bytes).collect();
    counted(units.len() / 2, &units)
}

pub fn key(key: &str) -> Vec<u8> {
    counted(if key.len() > 4 { key.len() } else { 0 }, format!("{key:4}").as_bytes())
}

pub fn descriptor(table: &Value) -> Vec<u8> {
    let items: Vec<_> =
        table.as_object().unwrap().iter().map(|(name, value)| [key(name), item(value)].concat()).collect();
    [unicode(""), key("null"), counted(items.len(), &items.concat())].concat()
}

/// Writes one item of a descriptor from JSON. Text that starts with `@` is an enum's value, and an object
/// whose key is `#Pxl` is an array of pixels.
fn item(value: &Value) -> Vec<u8> {
    let (kind, body) = match value {
        Value::Object(table) if table.contains_key("#Pxl") => {
            let numbers = table["#Pxl"].as_array().unwrap();
            let bytes =
                Vec::from_iter(numbers.iter().flat_map(|number| number.as_f64().unwrap().to_be_bytes()));
            (b"UnFl", [b"#Pxl".to_vec(), counted(numbers.len(), &bytes)].concat())
        }
        Value::Object(_) => (b"Objc", descriptor(value)),
        Value::Array(items) => {
            (b"VlLs", counted(items.len(), &items.iter().flat_map(item).collect::<Vec<_>>()))
        }
        Value::Bool(flag) => (b"bool", vec![u8::from(*flag)]),
        Value::String(word) if word.starts_with('@') => (b"enum", [key("Type"), key(&word[1..])].concat()),
        Value::String(text) => (b"TEXT", unicode(text)),
        number => (b"doub", number.as_f64().unwrap().to_be_bytes().to_vec()),
    };
    [kind.to_vec(), body].concat()
}

/// Writes a pattern of one row. `channels` hold their depth, their compression and their bytes.
pub fn pattern(id: &str, mode: u32, width: u16, palette: &[u8], channels: &[(u8, u8, &[u8])]) -> Vec<u8> {
    let area = [0, 0, 1, width.into()].map(u32::to_be_bytes).concat();
    let mut places = [area.clone(), 24u32.to_be_bytes().into()].concat();
    for &(depth, compression, bytes) in channels {
        places.extend(counted(
            1,
            &block(&[&[0, 0, 0, depth], &area[..], &[0, depth, compression], bytes].concat()),
        ));
    }
    places.resize(places.len() + 4 * (26 - channels.len()), 0);
    let head =
        [[1, mode].map(u32::to_be_bytes).concat(), [1, width].map(u16::to_be_bytes).concat(), unicode(id)];
    padded_block(
        &[&head.concat(), &[id.len() as u8][..], id.as_bytes(), palette, &counted(3, &block(&places))]
            .concat(),
    )
}

/// Writes a pack. Each style has a name, and a descriptor with `Lefx` and perhaps `blendOptions`.
pub fn pack(patterns: &[u8], styles: &[(&str, Value)]) -> Vec<u8> {
    let style = |(name, style): &(&str, Value)| {
        padded_block(
            &[counted(16, &descriptor(&json!({ "Nm": name }))), counted(16, &descriptor(style))].concat(),
        )
    };
    let records: Vec<_> = styles.iter().flat_map(style).collect();
    [b"\0\x028BSL\0\x03".to_vec(), block(patterns), counted(styles.len(), &records)].concat()
}

pub fn rgb(red: u8, green: u8, blue: u8) -> Value {
    json!({ "Rd": red, "Grn": green, "Bl": blue })
}

/// Returns a style that paints the layer in one colour.
pub fn overlay(color: Value) -> Value {
    json!({ "Lefx": { "SoFi": { "enab": true, "Md": "@Nrml", "Opct": 100, "Clr": color } } })
}
