//! How a key declares which of its values name files.
//!
//! A kind of value that names files, or that holds other keys, overrides [`Kind::visit_files`](super::Kind). Every
//! key of that kind is then known to all that must find a scene's files without drawing it: the check that no
//! output replaces an input, and the writing of a scene with absolute paths. The kind's schema carries the same
//! fact to Python and JavaScript, as `x-path`, and as `x-picture` if pixels in memory may take the file's place.

use super::declare::Key;
use super::value::{Data, Value, same_word};

/// What a named file is for, which says what further files it may lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FileRole {
    /// A picture, which leads to the files that it links to if it is an SVG.
    Picture,
    /// A font file, or a folder of them.
    Fonts,
    /// A text with commas, which is one font's file if that exists, and is otherwise a list of fonts.
    FontOrList,
    /// A style file, which leads to the files that its keys name.
    Style,
    /// A pack of Photoshop's styles.
    StylePack,
}

/// Is called with a value, the role of a file that the value's text names, and that name as it is written. It may
/// return another name to write in that place.
pub(crate) type FileVisitor<'a> = dyn FnMut(&Value, FileRole, &str) -> Option<String> + 'a;

/// Visits the files of each key in `table` that one of `sets` declares.
pub(crate) fn visit_keys(table: &mut Value, sets: &[&[Key]], visit: &mut FileVisitor<'_>) {
    let Data::Table(entries) = &mut table.data else { return };
    for (name, value) in entries {
        if let Some(key) = sets.iter().copied().flatten().find(|key| same_word(key.name, name)) {
            (key.visit_files)(value, visit);
        }
    }
}

/// Visits the files that `value`'s text names. `names` are parts of that text, in order.
pub(crate) fn visit_names(
    value: &mut Value,
    role: FileRole,
    names: &[impl AsRef<str>],
    visit: &mut FileVisitor<'_>,
) {
    let mut rest = value.text().unwrap_or_default();
    let mut rewritten = String::new();
    let mut is_changed = false;
    for name in names.iter().map(AsRef::as_ref).filter(|name| !name.is_empty()) {
        let new_name = visit(value, role, name);
        let Some((before, after)) = rest.split_once(name) else { continue };
        // A new name within `url(…)` may have spaces or brackets, which the old one did not.
        let quote = if new_name.is_some() && before.trim_end().ends_with('(') { "\"" } else { "" };
        rewritten.extend([before, quote, new_name.as_deref().unwrap_or(name), quote]);
        is_changed |= new_name.is_some();
        rest = after;
    }
    if is_changed {
        value.data = Data::Text(rewritten + rest);
    }
}

/// Visits a value whose whole text is one file's name.
pub(crate) fn visit_name(value: &mut Value, role: FileRole, visit: &mut FileVisitor<'_>) {
    let name = value.text().unwrap_or_default().trim().to_owned();
    visit_names(value, role, &[name], visit);
}
