//! From a file's name in a scene to its path, and to the folders that the name may lead into.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::disk::is_network_path;
use super::file::File;

/// Where a file's name was written, and by whom.
#[derive(Clone, Debug, Default)]
pub(crate) struct PathContext {
    /// The folder that a relative name starts from. It is empty for the working folder.
    folder: PathBuf,
    author: Author,
}

/// The writer of a name, who decides how far the name is trusted.
#[derive(Clone, Debug, Default)]
enum Author {
    /// The scene, a style or the program wrote the name.
    #[default]
    Scene,
    /// A cell or a caller's value wrote some of the text. The scene's own part of the text is kept here, with
    /// a NUL in place of each value.
    Value(Arc<str>),
    /// An SVG wrote the name.
    Svg { has_folder: bool },
}

/// A path that something names, with how far that name may reach.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FileName {
    pub path: PathBuf,
    pub(super) reach: Reach,
}

/// The folders that a name may lead into, besides those that the renderer allows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Reach {
    Anywhere,
    /// A value reaches these folders of its template, the rows' folder and the working folder.
    Job(Vec<PathBuf>),
    /// An SVG's link reaches the SVG's folder. An SVG that came as bytes has no folder.
    Svg(Option<PathBuf>),
}

impl PathContext {
    /// The context of a text in the scene or style `file`. `untrusted` is the field of that name in the text's
    /// value.
    pub fn in_scene(file: Option<&Path>, untrusted: Option<Arc<str>>) -> Self {
        Self { folder: folder_of(file), author: untrusted.map_or(Author::Scene, Author::Value) }
    }

    /// The context of a name in an SVG, whose own file is `svg` if that is known.
    pub fn in_svg(svg: Option<&File>) -> Self {
        let path = svg.and_then(File::path);
        Self { folder: folder_of(path), author: Author::Svg { has_folder: path.is_some() } }
    }

    /// Resolves a name that was written here. It touches no file.
    pub fn name(&self, written: &str) -> FileName {
        let reach = match &self.author {
            Author::Scene => Reach::Anywhere,
            Author::Value(own_text) if spells_file(own_text, written) => Reach::Anywhere,
            Author::Value(own_text) => {
                let mut folders = vec![self.folder.clone()];
                folders.extend(spelt_folder(own_text, written).map(|folder| self.join(folder)));
                Reach::Job(folders)
            }
            Author::Svg { has_folder } => Reach::Svg(has_folder.then(|| self.folder.clone())),
        };
        FileName { path: self.join(written), reach }
    }

    fn join(&self, written: &str) -> PathBuf {
        // WebAssembly's paths know nothing of drives, though Node may be running on Windows.
        let has_drive = matches!(written.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b':', b'/' | b'\\', ..]);
        if cfg!(glyphshade_hosted) && has_drive { written.into() } else { self.folder.join(written) }
    }
}

impl FileName {
    /// A path that the program itself gives.
    pub fn trusted(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), reach: Reach::Anywhere }
    }

    /// Another path that this name leads to, such as a file in the folder that it names.
    pub fn leading_to(&self, path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), reach: self.reach.clone() }
    }

    /// Resolves the name from `working_folder`, in place of today's working folder.
    pub fn starting_from(self, working_folder: &Path) -> Self {
        let reach = match self.reach {
            Reach::Anywhere => Reach::Anywhere,
            Reach::Job(folders) => Reach::Job(folders.iter().map(|own| working_folder.join(own)).collect()),
            Reach::Svg(folder) => Reach::Svg(folder.map(|own| working_folder.join(own))),
        };
        Self { path: working_folder.join(self.path), reach }
    }

    /// Gives the path from the template's folder on, if a value wrote any of it.
    pub(super) fn as_a_value_wrote_it(&self) -> Option<&Path> {
        let Reach::Job(folders) = &self.reach else { return None };
        self.path.strip_prefix(folders.first()?).ok()
    }

    /// Says whether merely looking at this path could contact a server that a value or an SVG chose.
    pub fn is_untrusted_network_path(&self) -> bool {
        self.reach != Reach::Anywhere && is_network_path(&self.path)
    }
}

fn folder_of(file: Option<&Path>) -> PathBuf {
    file.and_then(Path::parent).map(Path::to_owned).unwrap_or_default()
}

/// Says whether this character can stand next to a file's name in a paint, an effect or a list of fonts.
fn is_delimiter(character: char) -> bool {
    character.is_whitespace() || "\"'(),=#".contains(character)
}

/// Says whether the scene's own text has the whole of `name`, as `"url(../paper.png), {{color}}"` has.
fn spells_file(own_text: &str, name: &str) -> bool {
    let is_edge = |neighbour: Option<char>| neighbour.is_none_or(is_delimiter);
    let stands_alone = |start: usize| {
        is_edge(own_text[..start].chars().next_back())
            && is_edge(own_text[start + name.len()..].chars().next())
    };
    has_named_step(name) && own_text.match_indices(name).any(|(start, _)| stands_alone(start))
}

/// Finds the folder with which the scene's own text begins `name`: `/srv/photos/` in `"/srv/photos/{{id}}.jpg"`.
fn spelt_folder<'a>(own_text: &'a str, name: &str) -> Option<&'a str> {
    let after_delimiters = own_text.match_indices(is_delimiter).map(|(at, delimiter)| at + delimiter.len());
    [0].into_iter().chain(after_delimiters).find_map(|start| {
        let (before_value, _) = own_text[start..].split_once('\0')?;
        let folder = &before_value[..=before_value.rfind(std::path::is_separator)?];
        (name.starts_with(before_value) && has_named_step(folder)).then_some(folder)
    })
}

/// A lone slash, as in `"rgb(0 0 0 /{{alpha}})"`, must not open the whole disk.
fn has_named_step(path: &str) -> bool {
    Path::new(path).components().any(|step| matches!(step, Component::Normal(_)))
}

#[cfg(test)]
mod tests {
    use super::{spells_file, spelt_folder};

    #[test]
    fn a_scene_vouches_only_for_what_it_spells_out() {
        assert!(spells_file("url(../paper.png), \0", "../paper.png"));
        assert!(!spells_file("url(../paper.png), \0", "/paper.png"));
        assert!(!spells_file("\0/paper.png", "/paper.png"));

        assert_eq!(spelt_folder("/my photos/no \0.jpg", "/my photos/no 1.jpg"), Some("/my photos/"));
        assert_eq!(spelt_folder("url('../photos/\0')", "../photos/a.png"), Some("../photos/"));
        assert_eq!(spelt_folder("\0/etc/\0", "/etc/a.png"), None);
        assert_eq!(spelt_folder("rgb(0 0 0 /\0)", "/a.png"), None);
        assert_eq!(spelt_folder("url(../art/paper.png), \0", "../art/private.png"), None);
    }
}
