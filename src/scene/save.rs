//! Writing a template as a scene file, with its pictures beside it.

use std::path::{Path, PathBuf};

use super::contents::{CONTENTS, all_contents_mut};
use super::named::name_of;
use super::stored::renew_digests;
use super::template::Template;
use super::to_toml::to_toml;
use super::write::to_json;
use crate::error::{Error, Result};
use crate::files::{destination, refuse_read_only, write_whole};
use crate::keys::{Data, Value};
use crate::limits::Limits;
use crate::picture::Picture;

impl Template {
    /// Writes the template as TOML, or as JSON if `path` ends in `.json`, and returns the files written.
    ///
    /// Pictures in memory, such as a Photoshop file's layers, become PNG files beside it. Paths stay as they
    /// were written, and values that were [`set`](Self::set) are not included. Unless `overwrite` is true,
    /// nothing is written if any of the files exists.
    pub fn save(&self, path: impl AsRef<Path>, overwrite: bool) -> Result<Vec<PathBuf>> {
        let path = path.as_ref();
        let mut scene = self.scene.clone();
        let mut pictures = PictureFiles::beside(path);
        pictures.extract(&mut scene, "", "");
        pictures.extract_files(&mut scene)?;
        renew_digests(&self.scene, &mut scene);
        let text = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            to_json(&scene)? + "\n"
        } else {
            to_toml(&scene)?
        };

        let names =
            pictures.files.iter().map(|(name, _)| name).chain(pictures.embedded.iter().map(|(name, _)| name));
        let beside = names.map(|name| path.with_file_name(name));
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
        for (name, picture) in &pictures.files {
            picture.save(path.with_file_name(name))?;
        }
        for (name, bytes) in &pictures.embedded {
            write_whole(&path.with_file_name(name), bytes)?;
        }
        write_whole(path, text.as_bytes())?;
        Ok(files)
    }
}

/// The pictures that a template holds in memory, and the PNG files that they are to become.
struct PictureFiles {
    /// Every file's name starts with this, which comes from the name of the scene's file.
    prefix: String,
    /// This holds each file's name and its picture.
    files: Vec<(String, Picture)>,
    /// This holds the name and the bytes of each file that smart objects show.
    embedded: Vec<(String, Vec<u8>)>,
}

impl PictureFiles {
    fn beside(scene_file: &Path) -> Self {
        let stem = slug(&scene_file.file_stem().unwrap_or_default().to_string_lossy());
        Self {
            prefix: if stem.is_empty() { "scene".into() } else { stem },
            files: Vec::new(),
            embedded: Vec::new(),
        }
    }

    /// Puts a file's name, such as "scene-title-mask.png", in the place of each picture. `layer` is the slug
    /// of the layer that `value` is in, and `role` says what a picture there is for.
    fn extract(&mut self, value: &mut Value, layer: &str, role: &str) {
        let own_name = name_of(value).map(slug);
        let layer = own_name.as_deref().unwrap_or(layer);
        match &mut value.data {
            Data::Picture(picture) => {
                let stem =
                    [self.prefix.as_str(), if layer.is_empty() { "layer" } else { layer }, role].join("-");
                value.data = Data::Text(self.file_of(picture, stem.trim_end_matches('-')));
            }
            Data::List(items) => items.iter_mut().for_each(|item| self.extract(item, layer, role)),
            Data::Table(entries) => {
                for (key, item) in entries {
                    let role = match key.as_str() {
                        "mask" => "mask",
                        "matte" | "subject" => "matte",
                        CONTENTS => "contents",
                        "fill" | "effects" => "pattern",
                        _ => role,
                    };
                    self.extract(item, layer, role);
                }
            }
            _ => {}
        }
    }

    /// Puts a file's name in the place of each of the scene's contents that is a file's bytes, which stay as they are.
    fn extract_files(&mut self, scene: &mut Value) -> Result<()> {
        for (index, (_, entry)) in all_contents_mut(scene).iter_mut().enumerate() {
            let Some(file) = entry.bytes() else { continue };
            let bytes = file.read(&Limits::new().file_bytes(u64::MAX))?;
            let extension = image::guess_format(&bytes).map_or("bin", |format| format.extensions_str()[0]);
            // No slug has an underscore, so no layer's picture has this name.
            let name = format!("{}-object_{}.{extension}", self.prefix, index + 1);
            entry.data = Data::Text(name.clone());
            self.embedded.push((name, bytes));
        }
        Ok(())
    }

    /// Returns the name of a picture's file. Equal pictures share one file, and a name that is taken gets a
    /// number.
    fn file_of(&mut self, picture: &Picture, stem: &str) -> String {
        if let Some((name, _)) = self.files.iter().find(|(_, known)| known.pixmap() == picture.pixmap()) {
            return name.clone();
        }
        let mut name = format!("{stem}.png");
        let mut number = 1;
        while self.files.iter().any(|(taken, _)| *taken == name) {
            number += 1;
            name = format!("{stem}-{number}.png");
        }
        self.files.push((name.clone(), picture.clone()));
        name
    }
}

/// Reduces a name to lower-case letters and digits, with hyphens between its words. So no name can choose a
/// folder, and no two files differ by letter case alone.
fn slug(name: &str) -> String {
    /// A file's name holds two slugs, of up to four bytes a character, and must stay under 255 bytes.
    const MAX_CHARACTERS: usize = 24;
    let lower = name.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(MAX_CHARACTERS).collect();
    slug.trim_end_matches('-').into()
}
