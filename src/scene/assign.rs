//! Giving values to layers by their addresses, which is how a Photoshop file is filled in.
//!
//! A value replaces the words of a text, the file of a picture or the fill of a shape. An empty value hides
//! the layer, and on anything but text a word such as "yes" or "no" only shows or hides it. A value whose address
//! ends in a key sets that key instead.

use super::address::{Directory, Entry, Target};
use super::condition::holds;
use super::contents::all_contents_mut;
use super::layer::LayerType;
use super::named::{is_hidden, plain_words, retype};
use super::set_key::set_key;
use super::spelling::is_blank;
use crate::error::{Error, Result, quoted};
use crate::keys::{Data, Value, switch};
use crate::picture::names_picture;

/// The error for a name that several texts share lists at most this many of them.
const MAX_LISTED_LAYERS: usize = 12;

/// One value on its way to the layers of one address.
pub(super) struct Assignment<'a> {
    pub directory: &'a Directory,
    pub address: &'a str,
    pub target: Target<'a>,
    pub value: Value,
}

/// The values of one row are given in these stages.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Content,
    /// Hiding comes after the contents, so that a value within a group cannot show a group that another value hides.
    Hiding,
    /// Keys come next, so that `Title.text` and `Title.when` win over what `Title` implies.
    Keys,
    /// A picture for a smart object takes the place of its contents, after which their layers are gone.
    Objects,
}

impl Stage {
    pub const ALL: [Self; 4] = [Self::Content, Self::Hiding, Self::Keys, Self::Objects];
}

impl Assignment<'_> {
    /// Makes those of the value's changes to `scene` that belong to this stage. `template` is that scene as written.
    pub fn apply(&self, stage: Stage, template: &Value, scene: &mut Value) -> Result<()> {
        // An empty cell leaves a key as it was designed.
        let is_due = match self.target.key {
            Some(_) => stage == Stage::Keys && !is_blank(&self.value),
            None => stage != Stage::Keys,
        };
        if !is_due {
            return Ok(());
        }
        let layers = self.meant_layers();
        self.refuse_different_words(&layers, template)?;
        if let Some(key) = self.target.key {
            for entry in layers {
                let layer = entry.layer_mut(scene);
                let value = Value { template: Some(self.address.into()), ..self.placed_in(layer) };
                set_key(layer, key, value).map_err(|error| entry.blame(error))?;
            }
        } else if !self.hides(layers[0]) {
            if stage == Stage::Content {
                self.show(&layers, scene);
                for entry in layers {
                    self.replace_content(entry, entry.layer_mut(scene))
                        .map_err(|error| entry.blame(error))?;
                }
            } else if stage == Stage::Objects && !self.only_shows() {
                self.replace_contents(&layers, template, scene);
            }
        } else if stage == Stage::Hiding {
            let groups = self.target.layers.iter().filter(|entry| entry.is(LayerType::Group));
            for entry in layers.iter().chain(groups) {
                entry.layer_mut(scene).set("when", false);
            }
        }
        Ok(())
    }

    /// Chooses among the layers that share the address. A picture is meant for the pictures, anything else for the
    /// texts, and a group is meant only if there is nothing else.
    fn meant_layers(&self) -> Vec<&Entry> {
        let prefers_pictures = self.target.key.is_none() && self.text().is_none_or(names_picture);
        let rank = |entry: &Entry| match entry.kind {
            Some(LayerType::Image) if prefers_pictures => 0,
            Some(LayerType::Text) => 1,
            Some(LayerType::Group) => 3,
            _ => 2,
        };
        let best = self.target.layers.iter().map(|entry| rank(entry)).min();
        let takes_switch = best != Some(1) && self.target.key.is_none() && self.only_shows();
        let is_meant = |entry: &&Entry| Some(rank(entry)) == best || (takes_switch && rank(entry) == 2);
        self.target.layers.iter().copied().filter(is_meant).collect()
    }

    /// Refuses a name that stands for texts with different words. Hidden drafts beside a text that shows do not count.
    fn refuse_different_words(&self, layers: &[&Entry], template: &Value) -> Result<()> {
        let any_shows = layers.iter().any(|entry| self.directory.is_seen(entry));
        let rivals = layers.iter().filter(|entry| self.directory.is_seen(entry) == any_shows);
        let texts =
            Vec::from_iter(rivals.filter_map(|entry| Some((entry, plain_words(entry.layer(template))?))));
        if texts.iter().all(|(_, words)| words.trim() == texts[0].1.trim()) {
            return Ok(());
        }
        let described = texts.iter().take(MAX_LISTED_LAYERS).map(|(entry, words)| {
            let group = self.directory.ancestors(entry).find_map(|group| group.name.as_deref());
            let place = group.map_or(String::new(), |name| format!(" in {}", quoted(name)));
            format!("#{} {}{place}", entry.number, quoted(words))
        });
        Err(Error::invalid(format!(
            "{} names texts with different words: {}. Name one by its number, or as Group/Name",
            quoted(self.address),
            Vec::from_iter(described).join(", "),
        )))
    }

    /// Shows the layers and the groups round them, unless one of the layers shows already. Designers keep hidden
    /// drafts beside the layer that they chose, and those drafts must stay hidden.
    fn show(&self, layers: &[&Entry], scene: &mut Value) {
        // A hidden smart object is often only the handle for contents that its visible copies show.
        let is_handle =
            |entry: &Entry| entry.contents.is_some_and(|index| self.directory.shows_contents(index));
        if layers
            .iter()
            .any(|entry| self.directory.is_seen(entry) || (is_handle(entry) && !self.only_shows()))
        {
            return;
        }
        let is_switched_on = |entry: &&Entry| !is_hidden(entry.layer(scene));
        let switched_on = Vec::from_iter(layers.iter().copied().filter(is_switched_on));
        for &entry in if switched_on.is_empty() { layers } else { &switched_on } {
            for entry in self.directory.ancestors(entry).take_while(|outer| !is_handle(outer)).chain([entry])
            {
                let layer = entry.layer_mut(scene);
                if is_hidden(layer) {
                    layer.set("when", true);
                }
            }
        }
    }

    fn replace_content(&self, entry: &Entry, layer: &mut Value) -> Result<()> {
        let value = self.placed_in(layer);
        match entry.kind {
            Some(LayerType::Text) => retype(layer, value),
            _ if self.only_shows() => {}
            Some(LayerType::Group) => {
                let name = quoted(self.address);
                return Err(Error::invalid(format!(
                    "the layer {name} has no words or picture of its own to replace. Give it true to show it, or false or nothing to hide it"
                )));
            }
            Some(kind @ (LayerType::Image | LayerType::Adjust)) => layer.set(kind.key(), value),
            _ if self.text().is_none_or(names_picture) => {
                layer.set("fill", Value::table().with("image", value))
            }
            _ => layer.set("fill", value),
        }
        Ok(())
    }

    /// Gives the picture to the contents of each smart object, as Photoshop does, so that the object's copies show it too.
    fn replace_contents(&self, layers: &[&Entry], template: &Value, scene: &mut Value) {
        for entry in layers {
            if let Some(index) = entry.contents {
                all_contents_mut(scene)[index].1 = self.placed_in(entry.layer(template));
            }
        }
    }

    /// Gives the value the layer's place in its file, so that a path in it starts from that file's folder. The value
    /// keeps its own trust, which limits the files that it may name.
    fn placed_in(&self, layer: &Value) -> Value {
        Value { untrusted: self.value.untrusted.clone(), ..layer.holding(self.value.data.clone()) }
    }

    fn text(&self) -> Option<&str> {
        self.value.text().map(str::trim)
    }

    fn hides(&self, entry: &Entry) -> bool {
        // To a text layer, "No" and "0" are words like any other.
        self.text() == Some("") || (!entry.is(LayerType::Text) && !holds(&self.value))
    }

    fn only_shows(&self) -> bool {
        matches!(self.value.data, Data::Flag(_)) || self.text().and_then(switch) == Some(true)
    }
}
