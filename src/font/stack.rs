//! From the names, weight and slant that a layer asks for to faces.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use harfrust::Tag;

use super::catalog::Entry;
use super::details::{BOLD, Slant, WEIGHT};
use super::face::Face;
use super::library::has_font_extension;
use super::lookup::{Choice, Lookup};
use super::preference::{generic, is_serif};
use super::request::{FontName, Request};
use super::sources::{CompositeFace, Fonts};
use crate::error::{Error, ErrorKind, Result, nearest, quoted, shown};

/// A request's fonts in order, and the style that a fallback should match.
pub(crate) struct Stack {
    /// Never empty, and each one's first part is loaded.
    pub(super) listed: Vec<CompositeFace>,
    primary: Arc<Face>,
    pub(super) request: Request,
    pub(super) weight: f32,
    pub(super) italic: bool,
    /// Families in this style, by the id of their first entry.
    pub(super) fallbacks: Mutex<HashMap<u64, Arc<CompositeFace>>>,
}

impl Stack {
    pub fn primary(&self) -> &Arc<Face> {
        &self.primary
    }

    pub fn is_serif(&self) -> bool {
        is_serif(&self.primary.family)
    }

    pub fn has_axis(&self, tag: Tag) -> bool {
        let mut faces = self.listed.iter().filter_map(|font| font.parts[0].1.get()?.as_ref());
        faces.any(|face| face.has_axis(tag))
    }
}

impl Fonts<'_> {
    pub fn stack(&self, request: Request) -> Result<Stack> {
        let lookup = Lookup { library: self.library, weight: request.weight, italic: request.italic };
        let mut choices = Vec::new();
        for written in &request.names {
            for name in self.split(written) {
                choices.push(self.choose(name, &written.folder, &lookup)?);
            }
        }
        if choices.is_empty() {
            choices.extend(lookup.family("Inter", &self.library.bundled));
        }
        let (mut listed, mut faces) = (Vec::new(), Vec::new());
        for font in choices.into_iter().map(CompositeFace::from) {
            let face = self.load_part(&font, &font.parts[0].0, &request)?;
            font.parts[0].1.get_or_init(|| Some(face.clone()));
            listed.push(font);
            faces.push(face);
        }
        let (first, variations) = (&listed[0].parts[0].0, &listed[0].variations);
        let details = self.library.details(&first.entry);
        let on_axis = variations.iter().chain(&request.variations).rfind(|(tag, _)| *tag == WEIGHT);
        let on_axis = on_axis.map(|&(_, weight)| weight).filter(|_| details.style_axis(WEIGHT).is_some());
        // Anton calls itself regular, and looks black.
        let own = if first.entry.is_bundled("Anton") { BOLD } else { first.weight };
        Ok(Stack {
            weight: on_axis.or(request.weight).unwrap_or(own),
            italic: request.italic || details.slant != Slant::Upright,
            primary: faces.swap_remove(0),
            listed,
            request,
            fallbacks: Mutex::default(),
        })
    }

    /// Commas part names, unless they are in the name of a file.
    fn split<'n>(&self, written: &'n FontName) -> impl Iterator<Item = &'n str> + use<'n> {
        let is_file = |path: &Path| self.access.allow(path).is_ok() && path.is_file();
        let is_list = written.text.contains(',') && !is_file(&written.folder.join(&written.text));
        written.text.split(move |c| is_list && c == ',').map(|name| name.trim().trim_matches(['"', '\'']))
    }

    fn choose(&self, name: &str, folder: &Path, lookup: &Lookup<'_>) -> Result<Choice> {
        let (file, index) = name
            .rsplit_once('#')
            .and_then(|(file, i)| Some((file, Some(i.parse().ok()?))))
            .unwrap_or((name, None));
        if has_font_extension(Path::new(file)) || file.contains(['/', '\\']) {
            return self.choose_in_file(&folder.join(file), index, lookup);
        }
        let by_family = |family: &str| self.pools().find_map(|pool| lookup.family(family, pool));
        let found = match generic(name) {
            Some(families) => families.iter().copied().find_map(by_family).or_else(|| {
                let name = name.to_lowercase();
                let suits = |entry: &&Arc<Entry>| match name.contains("mono") {
                    true => entry.monospaced,
                    false => name.contains("serif") && is_serif(entry.family()),
                };
                by_family(self.pools().flatten().filter(suits).find(|e| self.library.has(e, 'a'))?.family())
            }),
            None => lookup.find(name, || self.pools()),
        };
        found.ok_or_else(|| self.unknown(name))
    }

    fn choose_in_file(&self, path: &Path, index: Option<u32>, lookup: &Lookup<'_>) -> Result<Choice> {
        let entries = self.library.file(self.access.stamp(path)?, self.limits)?;
        let absent =
            || Error::new(ErrorKind::Font, format!("{} has faces #0 to #{}", shown(path), entries.len() - 1));
        let entry =
            entries.iter().find(|entry| index.is_none_or(|index| index == entry.index)).ok_or_else(absent)?;
        let siblings = if index.is_some() { std::slice::from_ref(entry) } else { &entries };
        Ok(lookup.restyled(lookup.plainest(&[entry]).ok_or_else(absent)?, siblings))
    }

    fn unknown(&self, name: &str) -> Error {
        let mut near =
            nearest(name, self.pools().flatten().flat_map(|entry| &entry.families).map(String::as_str));
        near.truncate(5);
        let advice = match near[..] {
            [] => "Inter, Anton and Kalam are built in".to_owned(),
            _ => format!("The nearest names are {}", near.join(", ")),
        };
        let scope = if self.use_system { "" } else { " (system fonts are off)" };
        Error::new(
            ErrorKind::Font,
            format!("no font is named {}{scope}. {advice}; `glyphshade fonts` lists them all", quoted(name)),
        )
    }
}
