//! Finding the layers that the name of a value stands for.
//!
//! An *address* is a layer's name, its number as in `#7`, or either of those after its group's address and a slash.
//! A dot and one of the layer's keys may follow, as in `Header/Title.fill`. Names may hold slashes and dots
//! themselves, so the reading with the longest name wins.

use super::columns::same_column;
use super::contents::{CONTENTS, MAX_DOCUMENT_DEPTH, all_contents, all_contents_mut, contents_of};
use super::layer::LayerType;
use super::named::{children, children_mut, is_hidden, name_of};
use crate::effect::Effect;
use crate::error::Error;
use crate::keys::{Data, Value, same_word};

/// A longer text than this many bytes is only ever a whole name, so that trying its readings stays quick.
const MAX_SPLIT_BYTES: usize = 1000;

/// No value may set these keys, since they make up the scene's structure or say which layer is which.
const FIXED_KEYS: [&str; 5] = ["layers", "for_each", "name", "twin", "unsupported"];

/// All the layers of a template, in the order of Photoshop's Layers panel. The layers of an embedded document follow
/// the first smart object that shows it, as those of a group do.
#[derive(Debug, Default)]
pub(crate) struct Directory {
    entries: Vec<Entry>,
    /// These names stand in placeholders. The template has thus spelt out what their values are for.
    placeholders: Vec<String>,
}

/// One layer in a [`Directory`].
#[derive(Debug)]
pub(super) struct Entry {
    pub name: Option<String>,
    /// Layers count from 1. Twins share one number.
    pub number: usize,
    /// This is the index of the entry that the layer lies in.
    pub parent: Option<usize>,
    pub kind: Option<LayerType>,
    /// Neither the layer nor any group round it in its own document is switched off.
    pub is_showing: bool,
    /// A smart object has the index of its contents.
    pub contents: Option<usize>,
    place: Place,
}

/// The way to a layer.
#[derive(Clone, Debug, Default)]
struct Place {
    /// A layer of an embedded document has the index and the name of those contents.
    document: Option<(usize, String)>,
    /// These are the indices that lead through the lists of layers.
    indices: Vec<usize>,
}

/// One walk through a scene, which makes its [`Directory`].
struct Walk<'a> {
    entries: Vec<Entry>,
    /// This has the `twin` of each number so far.
    twins: Vec<Option<&'a Data>>,
    contents: &'a [(String, Value)],
    /// For each of the contents, this tells whether its layers have been added.
    is_listed: Vec<bool>,
    /// The walk is within this many embedded documents.
    depth: usize,
}

/// What an address stands for.
pub(super) struct Target<'a> {
    /// There is at least one layer.
    pub layers: Vec<&'a Entry>,
    pub key: Option<&'a str>,
}

impl Entry {
    /// Finds the layer in the template's scene, or in a copy of that scene.
    pub fn layer<'a>(&self, scene: &'a Value) -> &'a Value {
        let root = self.place.document.as_ref().map_or(scene, |(index, _)| &all_contents(scene)[*index].1);
        self.place.indices.iter().fold(root, |parent, &index| &children(parent)[index])
    }

    /// As [`layer`](Self::layer), for changing it.
    pub fn layer_mut<'a>(&self, scene: &'a mut Value) -> &'a mut Value {
        let root = match self.place.document {
            Some((index, _)) => &mut all_contents_mut(scene)[index].1,
            None => scene,
        };
        self.place.indices.iter().fold(root, |parent, &index| &mut children_mut(parent)[index])
    }

    /// Gives an error the layer's key path.
    pub fn blame(&self, error: Error) -> Error {
        let error =
            self.place.indices.iter().rev().fold(error, |error, &index| error.under(index).under("layers"));
        match &self.place.document {
            Some((_, name)) => error.under(name.as_str()).under(CONTENTS),
            None => error,
        }
    }

    /// Returns the index of the contents that the layer lies in, if it is in an embedded document.
    pub fn document(&self) -> Option<usize> {
        self.place.document.as_ref().map(|(index, _)| *index)
    }

    pub fn is(&self, kind: LayerType) -> bool {
        self.kind == Some(kind)
    }

    /// Lists the keys that a value may set on this layer.
    fn keys(&self) -> Vec<&'static str> {
        let declared = self.kind.iter().flat_map(|kind| kind.keys()).copied().flatten().map(|key| key.name);
        let settable = Vec::from_iter(declared.filter(|key| !FIXED_KEYS.contains(key)));
        if self.is(LayerType::Adjust) { settable } else { Effect::keys_and(&settable) }
    }
}

impl<'a> Walk<'a> {
    /// Adds the layers of `holder`, which lies at `place` and whose own entry is `parent`.
    fn add_layers(&mut self, holder: &'a Value, parent: Option<usize>, place: &Place, is_showing: bool) {
        for (index, layer) in children(holder).iter().enumerate().rev() {
            let twin = layer.get("twin").map(|twin| &twin.data);
            let known = twin.and_then(|_| self.twins.iter().position(|other| *other == twin));
            if known.is_none() {
                self.twins.push(twin);
            }
            let place = Place { indices: [&place.indices[..], &[index]].concat(), ..place.clone() };
            let is_showing = is_showing && !is_hidden(layer);
            let contents = contents_of(layer, self.contents);
            let own_entry = Some(self.entries.len());
            self.entries.push(Entry {
                name: name_of(layer).map(str::to_owned),
                number: known.map_or(self.twins.len(), |earlier| earlier + 1),
                parent,
                kind: LayerType::ALL.into_iter().find(|kind| layer.get(kind.key()).is_some()),
                is_showing,
                contents,
                place: place.clone(),
            });
            self.add_layers(layer, own_entry, &place, is_showing);
            if let Some(index) =
                contents.filter(|&index| !self.is_listed[index] && self.depth < MAX_DOCUMENT_DEPTH)
            {
                self.add_document(index, own_entry);
            }
        }
    }

    fn add_document(&mut self, index: usize, object: Option<usize>) {
        let (name, document) = &self.contents[index];
        self.is_listed[index] = true;
        self.depth += 1;
        self.add_layers(
            document,
            object,
            &Place { document: Some((index, name.clone())), indices: Vec::new() },
            true,
        );
        self.depth -= 1;
    }
}

impl Directory {
    pub(super) fn new(scene: &Value, placeholders: Vec<String>) -> Self {
        let contents = all_contents(scene);
        let is_listed = vec![false; contents.len()];
        let mut walk = Walk { entries: Vec::new(), twins: Vec::new(), contents, is_listed, depth: 0 };
        walk.add_layers(scene, None, &Place::default(), true);
        Self { entries: walk.entries, placeholders }
    }

    /// Returns whether a layer is seen in the picture. One in an embedded document needs an object that shows that.
    pub(super) fn is_seen(&self, entry: &Entry) -> bool {
        entry.is_showing && entry.document().is_none_or(|document| self.shows_contents(document))
    }

    /// Returns whether any smart object that shows these contents is switched on.
    pub(super) fn shows_contents(&self, index: usize) -> bool {
        self.entries.iter().any(|object| object.contents == Some(index) && object.is_showing)
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Iterates over the layers that `entry` lies in, from the inside out.
    pub(super) fn ancestors<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = &'a Entry> {
        std::iter::successors(Some(entry), |inner| self.entries.get(inner.parent?)).skip(1)
    }

    /// Iterates over the names by which layers take values, bottom first and with repeats.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.entries.iter().rev().filter_map(|entry| entry.name.as_deref());
        names.filter(|name| !self.is_placeholder(name))
    }

    /// Returns whether any layer has a name. A template with none takes values only through its placeholders.
    pub(super) fn has_names(&self) -> bool {
        self.entries.iter().any(|entry| entry.name.is_some())
    }

    pub(super) fn has_placeholders(&self) -> bool {
        !self.placeholders.is_empty()
    }

    fn is_placeholder(&self, name: &str) -> bool {
        self.placeholders.iter().any(|placeholder| same_column(placeholder, name))
    }

    /// Finds the layers, and perhaps the key, that a value of this name is for.
    pub(super) fn find<'a>(&'a self, address: &'a str) -> Option<Target<'a>> {
        if !self.has_names() || self.is_placeholder(address) {
            return None;
        }
        let layers = self.layers_at(address);
        if !layers.is_empty() {
            return Some(Target { layers, key: None });
        }
        let (mut layers, key) = self.split_key(address)?;
        layers.retain(|entry| entry.keys().iter().any(|known| same_word(known, key)));
        (!layers.is_empty()).then_some(Target { layers, key: Some(key) })
    }

    /// Returns the error for an address that names a layer, and then a key that the layer cannot take.
    pub(crate) fn unknown_key(&self, address: &str) -> Option<Error> {
        let (layers, key) = self.split_key(address)?;
        Some(Error::unknown("key", key, &layers[0].keys()))
    }

    /// Reads an address as some layers and a word after a dot.
    fn split_key<'a>(&self, address: &'a str) -> Option<(Vec<&Entry>, &'a str)> {
        let (name, key) = address.rsplit_once('.')?;
        let layers = self.layers_at(name);
        (!layers.is_empty()).then_some((layers, key.trim()))
    }

    /// Finds the layers at an address that has no key.
    fn layers_at(&self, address: &str) -> Vec<&Entry> {
        let has_whole_name =
            |entry: &&Entry| entry.name.as_ref().is_some_and(|own| same_column(own, address));
        let named = Vec::from_iter(self.entries.iter().filter(has_whole_name));
        if !named.is_empty() || address.len() > MAX_SPLIT_BYTES || !address.contains(['#', '/']) {
            return named;
        }
        self.entries.iter().filter(|entry| self.is_at(entry, address)).collect()
    }

    fn is_at(&self, entry: &Entry, address: &str) -> bool {
        let is_step = |step: &str| {
            step.trim().strip_prefix('#').is_some_and(|number| number.parse() == Ok(entry.number))
                || entry.name.as_ref().is_some_and(|own| same_column(own, step))
        };
        if is_step(address) {
            return true;
        }
        let Some((slash, _)) = address.rmatch_indices('/').find(|(at, _)| is_step(&address[at + 1..])) else {
            return false;
        };
        // An import wraps some layers in groups with no name, which Photoshop does not show.
        let group = self.ancestors(entry).find(|group| group.name.is_some());
        group.is_some_and(|group| self.is_at(group, &address[..slash]))
    }
}
