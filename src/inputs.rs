//! Finding the files that pictures are drawn from, so that no output replaces one.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::files::destination;
use crate::keys::{Data, Value, same_word, words};
use crate::paint::pictures_named;
use crate::paths::as_on_disk;
use crate::picture::names_picture;
use crate::renderer::{Rendered, Renderer};
use crate::scene::Scene;

/// How many scenes with the same style files and font folders are tried, if none of them can be drawn.
const MOST_ATTEMPTS: usize = 8;

impl Rendered {
    /// The one of its [`inputs`](Self::inputs) that saving to `path` would replace, however either is spelt.
    pub fn input_at(&self, path: impl AsRef<Path>) -> Option<&Path> {
        let file = destination(path.as_ref());
        self.inputs().iter().map(PathBuf::as_path).find(|input| input.is_file() && destination(input) == file)
    }
}

/// Every file that these scenes read, even those that cannot be drawn, spelt as [`destination`] does.
///
/// Most are plain from the keys. A style file or a folder of fonts leads to more, which drawing one scene
/// that has it reveals.
pub(crate) fn inputs_of(scenes: impl Iterator<Item = Scene>, renderer: &Renderer) -> HashSet<PathBuf> {
    let (mut files, mut attempts) = (HashSet::new(), HashMap::new());
    for scene in scenes {
        let mut named = Vec::new();
        collect_paths("", &scene.0, &mut named);
        named.iter_mut().for_each(|(_, path)| *path = as_on_disk(path).into());
        let leads_on = |(key, path): &&(&str, PathBuf)| {
            (same_word(key, "style") && path.is_file()) || (same_word(key, "fonts") && path.is_dir())
        };
        let leads: BTreeSet<_> = named.iter().filter(leads_on).map(|(_, path)| path.clone()).collect();
        files.extend(named.into_iter().map(|(_, path)| path));
        if leads.is_empty() {
            continue;
        }
        let left = attempts.entry(leads).or_insert(MOST_ATTEMPTS);
        if *left > 0 {
            *left -= 1;
            if let Ok(rendered) = renderer.render(&scene) {
                files.extend(rendered.inputs().iter().cloned());
                *left = 0;
            }
        }
    }
    files.iter().filter_map(|file| file.canonicalize().ok()).collect()
}

/// Whatever may be a path, with its key.
fn collect_paths<'a>(key: &'a str, value: &'a Value, paths: &mut Vec<(&'a str, PathBuf)>) {
    match &value.data {
        Data::Table(entries) => entries.iter().for_each(|(key, inner)| collect_paths(key, inner, paths)),
        Data::List(items) => items.iter().for_each(|item| collect_paths(key, item, paths)),
        Data::Text(text) if !same_word(key, "text") => {
            let takes_path = ["image", "font", "fonts", "style"].iter().any(|known| same_word(key, known));
            // Fonts come as a list too, and with a face's number after a "#".
            let listed = text.split(',').map(|name| name.trim().trim_matches(['"', '\'']));
            let faces = listed.clone().filter_map(|name| Some(name.rsplit_once('#')?.0));
            let names = [text.trim()].into_iter().chain(listed).chain(faces);
            paths.extend(
                names.filter(|name| takes_path || names_picture(name)).map(|name| (key, value.resolve(name))),
            );
            // A paint, or an effect on one line, may name pictures among its words.
            let among_words =
                words(text).into_iter().map(|word| word.rsplit('=').next().unwrap_or(word).into());
            for paint in among_words.chain([value.clone()]) {
                paths.extend(pictures_named(&paint).iter().map(|name| (key, value.resolve(name))));
            }
        }
        _ => {}
    }
}
