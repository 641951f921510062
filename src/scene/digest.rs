//! The digest in a layer's `stored`, which stands for all that the stored picture shows.
//!
//! Scene files hold these digests, so the method must never change. A smart object's digest also covers its contents.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::contents::{MAX_DOCUMENT_DEPTH, all_contents, contents_of, is_document};
use super::geometry::GeometryKeys;
use super::layer::{ImageKeys, LayerType, PlaceKeys};
use super::named::children;
use crate::keys::{Data, Key, Table, Value, same_word};

/// Gives the digests of one scene's layers.
pub(super) struct Digests {
    /// This has the scene's contents, with a hash in the place of each entry.
    contents: Vec<(String, Value)>,
}

impl Digests {
    pub fn of(scene: &Value) -> Self {
        let contents = all_contents(scene);
        let mut hashes = vec![None; contents.len()];
        let hashed = |(index, (name, _)): (usize, &(String, Value))| {
            (name.clone(), hash_contents(index, contents, &mut hashes, 0).to_string().into())
        };
        Self { contents: contents.iter().enumerate().map(hashed).collect() }
    }

    pub fn digest(&self, layer: &Value) -> String {
        let is_picture = layer.get("image").is_some();
        // A picture's filters change its own pixels, and any other layer's act on what is stored.
        let is_shown = |key: &str| is_content(key) || (is_picture && same_word(key, "filter"));
        let own = hash_entries(layer.entries().iter().filter(|(key, _)| is_shown(key)));
        let contents = contents_of(layer, &self.contents).map_or(0, |index| hash(&self.contents[index].1));
        format!("{:016x}", own.wrapping_add(contents))
    }
}

/// Hashes one entry of `contents`, which lies `depth` deep in others. `hashes` keeps those that are known.
fn hash_contents(
    index: usize,
    contents: &[(String, Value)],
    hashes: &mut [Option<u64>],
    depth: usize,
) -> u64 {
    let entry = &contents[index].1;
    if let Some(known) = hashes[index] {
        return known;
    }
    if !is_document(entry) || depth > MAX_DOCUMENT_DEPTH {
        return hash(entry);
    }
    // A document that shows itself finds this, and is refused when it is drawn.
    hashes[index] = Some(0);
    let whole = hash_layer(entry, &mut |inner| hash_contents(inner, contents, hashes, depth + 1), contents);
    *hashes[index].insert(whole)
}

/// Hashes a document or one of its layers. What is `stored` follows from the other keys, and so is left out.
fn hash_layer(layer: &Value, of_contents: &mut dyn FnMut(usize) -> u64, contents: &[(String, Value)]) -> u64 {
    let is_own = |key: &str| !same_word(key, "layers") && !same_word(key, "stored");
    let mut parts = vec![hash_entries(layer.entries().iter().filter(|(key, _)| is_own(key)))];
    parts.extend(contents_of(layer, contents).map(&mut *of_contents));
    parts.extend(children(layer).iter().map(|child| hash_layer(child, of_contents, contents)));
    fnv(parts.into_iter().flat_map(u64::to_le_bytes))
}

/// Returns whether a key says what the picture shows, or where. Other keys act on the picture as they would
/// on the layer, and may change freely.
fn is_content(key: &str) -> bool {
    let is_among = |sets: &[&[Key]]| sets.iter().copied().flatten().any(|known| same_word(known.name, key));
    let is_free =
        ["effects", "extra_effects", "stored", "text_gamma"].iter().any(|other| same_word(other, key));
    let acts_on_a_picture = is_free || is_among(LayerType::Image.keys());
    // The stored picture is already framed, placed and warped, so it cannot follow a change to these keys.
    is_among(&[ImageKeys::KEYS, PlaceKeys::KEYS, GeometryKeys::KEYS]) || !acts_on_a_picture
}

/// Adds up the entries' hashes, so that their order does not matter.
fn hash_entries<'a>(entries: impl Iterator<Item = &'a (String, Value)>) -> u64 {
    entries.map(|(key, value)| fnv(key.bytes().chain(hash(value).to_le_bytes()))).fold(0, u64::wrapping_add)
}

fn hash(value: &Value) -> u64 {
    match &value.data {
        Data::Flag(flag) => u64::from(*flag),
        // Adding zero turns a negative zero into a positive one.
        Data::Number(number) => (number + 0.0).to_bits(),
        Data::Text(text) => {
            // A run of opening braces counts as one, since the digests in scene files were made so.
            let mut bytes = text.clone().into_bytes();
            bytes.dedup_by(|a, b| (*a, *b) == (b'{', b'{'));
            fnv(bytes.into_iter())
        }
        Data::List(items) => fnv(items.iter().flat_map(|item| hash(item).to_le_bytes())),
        Data::Table(entries) => hash_entries(entries.iter()),
        // These hashes hold only in one process. Saving such values as files renews the digests.
        Data::Picture(picture) => fnv(picture.id().to_le_bytes().into_iter()),
        Data::File(file) => BuildHasherDefault::<DefaultHasher>::new().hash_one(&file.stamp),
        _ => 0,
    }
}

/// Computes the 64-bit FNV-1a hash. The standard library's hashes may differ from one release to the next.
fn fnv(bytes: impl Iterator<Item = u8>) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    bytes.fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}
