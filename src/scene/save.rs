//! Writing a template as a scene file, with its pictures beside it.

use std::path::{Path, PathBuf};

use super::document::Scene;
use super::named::name_of;
use super::template::Template;
use super::to_toml::to_toml;
use crate::error::{Error, Result};
use crate::files::{destination, refuse_read_only, write_whole};
use crate::keys::{Data, Value};
use crate::picture::Picture;

impl Template {
    /// Writes the template as TOML, or as JSON if `path` ends in `.json`, and returns the files written.
    ///
    /// Pictures in memory, such as a Photoshop file's layers, become PNG files beside it. Paths stay as they were
    /// written, and values that were [`set`](Self::set) are not included. Unless `overwrite` is true, nothing is
    /// written if any of the files exists.
    pub fn save(&self, path: impl AsRef<Path>, overwrite: bool) -> Result<Vec<PathBuf>> {
        let path = path.as_ref();
        let stem = path.file_stem().map(|stem| slug(&stem.to_string_lossy())).unwrap_or_default();
        let (mut scene, mut pictures) = (self.scene.clone(), Pictures::default());
        pictures.extract(&mut scene, if stem.is_empty() { "scene" } else { &stem }, "", "");
        let text = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            Scene::of(scene).to_json()? + "\n"
        } else {
            to_toml(&scene)?
        };

        let beside = pictures.0.iter().map(|(name, _)| path.with_file_name(name));
        let files: Vec<_> = [path.to_owned()].into_iter().chain(beside).collect();
        let source = self.scene.file.as_deref().map(destination);
        for file in &files {
            if !overwrite && file.symlink_metadata().is_ok() {
                return Err(Error::io("write", file, "it exists already"));
            }
            if source == Some(destination(file)) {
                return Err(Error::io("write", file, "the template was read from it"));
            }
            refuse_read_only(file)?;
        }
        // The scene comes last, so that it never names a picture that is not there.
        pictures.0.iter().zip(&files[1..]).try_for_each(|((_, picture), file)| picture.save(file))?;
        write_whole(path, text.as_bytes()).map(|()| files)
    }
}

/// Each with its file's name.
#[derive(Default)]
struct Pictures(Vec<(String, Picture)>);

impl Pictures {
    /// Puts a file's name in the place of each picture. `layer` is the name of the one that `value` is in, and `role`
    /// says what a picture there is for.
    fn extract(&mut self, value: &mut Value, stem: &str, layer: &str, role: &str) {
        let own = name_of(value).map(slug);
        let layer = own.as_deref().unwrap_or(layer);
        match &mut value.data {
            Data::Picture(picture) => {
                let parts = [stem, if layer.is_empty() { "layer" } else { layer }, role];
                value.data = Data::Text(self.file_of(picture, parts.join("-").trim_end_matches('-')));
            }
            Data::List(items) => items.iter_mut().for_each(|item| self.extract(item, stem, layer, role)),
            Data::Table(entries) => {
                for (key, item) in entries {
                    let role = match key.as_str() {
                        "mask" => "mask",
                        "fill" | "effects" => "pattern",
                        _ => role,
                    };
                    self.extract(item, stem, layer, role);
                }
            }
            _ => {}
        }
    }

    fn file_of(&mut self, picture: &Picture, stem: &str) -> String {
        if let Some((name, _)) = self.0.iter().find(|(_, known)| known.pixmap() == picture.pixmap()) {
            return name.clone();
        }
        let mut name = format!("{stem}.png");
        for number in 2.. {
            if self.0.iter().all(|(taken, _)| *taken != name) {
                break;
            }
            name = format!("{stem}-{number}.png");
        }
        self.0.push((name.clone(), picture.clone()));
        name
    }
}

/// Only lower-case letters and digits, with hyphens between words, so that no name can choose a folder and no
/// two differ by case alone.
fn slug(name: &str) -> String {
    const MOST_CHARACTERS: usize = 24;
    let lower = name.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(MOST_CHARACTERS).collect::<String>().trim_end_matches('-').into()
}
