//! From the names, weight and slant that a layer asks for to faces.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use harfrust::Tag;

use super::catalog::Entry;
use super::details::{BOLD, REGULAR, Slant, WEIGHT};
use super::face::Face;
use super::formats::unusable;
use super::lookup::{Choice, Lookup};
use super::names::same_name;
use super::preference::{generic, is_serif};
use super::request::{FontName, Request, font_file, listed_fonts, unquoted};
use super::sources::{CompositeFace, Fonts};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::files::File;

/// A request's fonts in order, and the style that a fallback should match.
pub(crate) struct Stack {
    /// Never empty, and each one's first part is loaded.
    pub(super) listed: Vec<CompositeFace>,
    /// Why each of the other names is left out.
    pub(super) skipped: Vec<String>,
    primary: Arc<Face>,
    pub(super) request: Request,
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
        self.listed.iter().filter_map(CompositeFace::first_face).any(|face| face.has_axis(tag))
    }
}

/// What comes of one name in a list.
enum Outcome {
    Found(CompositeFace),
    /// This machine has no such font, or none that is read. Another name in the list may do.
    Absent(Error),
}

impl Fonts<'_> {
    pub fn stack(&self, request: Request) -> Result<Stack> {
        let lookup = Lookup { library: self.library, weight: request.weight, italic: request.italic };
        let (mut listed, mut absent, mut flawed) = (Vec::new(), Vec::new(), Vec::new());
        for (name, written, alias) in request.names.iter().flat_map(|written| self.aliased(written)) {
            match self.choose(name, written, &lookup, &request)? {
                Outcome::Found(font) => {
                    let face = self.load_first(&font, &request)?;
                    match face.flaw() {
                        Some(cause) => flawed.push(unusable(&face.described(), cause)),
                        None => listed.push(font),
                    }
                }
                Outcome::Absent(error) => absent.push(match alias {
                    Some(alias) => error.prefixed(&format!("for the alias {}, ", quoted(alias))),
                    None => error,
                }),
            }
        }
        if listed.is_empty() && flawed.is_empty() && !absent.is_empty() {
            return Err(absent.swap_remove(0));
        }
        if listed.is_empty() {
            listed.extend(lookup.family("Inter", &self.library.bundled).map(composite));
        }
        let primary = self.load_first(&listed[0], &request)?;
        let skipped = absent
            .iter()
            .chain(&flawed)
            .map(|error| format!("a listed font is passed over: {error}"))
            .collect();
        let italic =
            request.italic || self.library.details(&listed[0].parts[0].0.entry).slant != Slant::Upright;
        Ok(Stack { listed, skipped, primary, request, italic, fallbacks: Mutex::default() })
    }

    fn load_first(&self, font: &CompositeFace, request: &Request) -> Result<Arc<Face>> {
        let (part, loaded) = &font.parts[0];
        if let Some(face) = font.first_face() {
            return Ok(face.clone());
        }
        let face = self.load_part(font, part, request)?;
        loaded.get_or_init(|| Some(face.clone()));
        Ok(face)
    }

    /// The weight that was asked for, or else the one that the first font seems to have.
    pub(super) fn fallback_weight(&self, stack: &Stack) -> f32 {
        let (font, request) = (&stack.listed[0], &stack.request);
        let first = &font.parts[0].0;
        let axis = self.library.details(&first.entry).style_axis(WEIGHT);
        let on_axis = font.variations.iter().chain(&request.variations).rfind(|(tag, _)| *tag == WEIGHT);
        match on_axis.filter(|_| axis.is_some()).map(|&(_, weight)| weight).or(request.weight) {
            Some(weight) => weight,
            None if first.entry.is_bundled("Anton") => BOLD,
            None => self.library.visual_weight(first, self.limits),
        }
    }

    /// Each name with the list that it is from, and with the alias that stood for it. What an alias gives is no alias.
    fn aliased<'n>(&'n self, written: &'n FontName) -> Vec<(&'n str, &'n FontName, Option<&'n str>)> {
        let mut names = Vec::new();
        for name in self.split(written) {
            match self.aliases.iter().find(|(alias, _)| same_name(alias, name)) {
                Some((_, fonts)) => {
                    for font in fonts {
                        names.extend(self.split(font).into_iter().map(|real| (real, font, Some(name))));
                    }
                }
                None => names.push((name, written, None)),
            }
        }
        names
    }

    /// Commas part names, unless they are in the name of a file.
    fn split<'n>(&self, written: &'n FontName) -> Vec<&'n str> {
        let is_file = || self.access.exists(&written.context.name(&written.text)).unwrap_or(false);
        if written.text.contains(',') && !is_file() {
            listed_fonts(&written.text).collect()
        } else {
            vec![unquoted(&written.text)]
        }
    }

    fn choose(
        &self,
        name: &str,
        written: &FontName,
        lookup: &Lookup<'_>,
        request: &Request,
    ) -> Result<Outcome> {
        if let Some(file) = &written.file {
            return self.choose_in_file(file, None, lookup, request);
        }
        if let Some((file, index)) = font_file(name) {
            let file_name = written.context.name(file);
            return match self.access.open(&file_name) {
                Ok(file) => self.choose_in_file(&file, index, lookup, request),
                Err(error) if !self.access.exists(&file_name)? => Ok(Outcome::Absent(error)),
                Err(error) => Err(error),
            };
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
        let absent = || Outcome::Absent(self.unknown(name));
        Ok(found.map(composite).map_or_else(absent, Outcome::Found))
    }

    fn choose_in_file(
        &self,
        file: &File,
        index: Option<u32>,
        lookup: &Lookup<'_>,
        request: &Request,
    ) -> Result<Outcome> {
        let entries = match self.library.file(file, self.limits) {
            Err(error) if self.library.is_foreign(file, self.limits) => return Ok(Outcome::Absent(error)),
            entries => entries?,
        };
        let absent = || {
            Error::new(ErrorKind::Font, format!("{} has faces #0 to #{}", file.label(), entries.len() - 1))
        };
        let entry =
            entries.iter().find(|entry| index.is_none_or(|index| index == entry.index)).ok_or_else(absent)?;
        let siblings = if index.is_some() { std::slice::from_ref(entry) } else { &entries };
        let font = composite(lookup.restyled(lookup.plainest(&[entry]).ok_or_else(absent)?, siblings));
        let is_weighted =
            request.weight.is_some() || request.variations.iter().any(|(tag, _)| *tag == WEIGHT);
        let caveat = self.thin_default(entry).filter(|_| !is_weighted).map(|weight| {
            let file = file.label();
            format!("{file} is a variable font whose default is thin ({weight}). Set weight, for example to 400 or 700")
        });
        Ok(Outcome::Found(CompositeFace { caveat, ..font }))
    }

    /// A file is used at its default axes, and many start from their thinnest master.
    fn thin_default(&self, entry: &Entry) -> Option<f32> {
        const LIGHT: f32 = 300.0;
        let axis = self.library.details(entry).style_axis(WEIGHT)?;
        (axis.default < LIGHT && axis.most >= REGULAR).then_some(axis.default)
    }
}

fn composite(Choice { family, parts, variations }: Choice) -> CompositeFace {
    CompositeFace::new(family, parts, variations)
}
