//! Turns the names, the weight and the slant that a layer asks for into a stack of loaded fonts.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use harfrust::Tag;

use super::catalog::FaceEntry;
use super::details::{BOLD, LIGHT, REGULAR, SEMIBOLD, Slant, WEIGHT};
use super::face::Face;
use super::formats::unusable;
use super::lookup::{FaceChoice, NameLookup};
use super::names::{same_name, starts_with_name};
use super::preference::{generic_families, is_serif};
use super::request::{FontName, Request, font_file, listed_fonts, unquoted};
use super::sources::{CompositeFace, Fonts};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::files::File;

/// The fonts that a request lists, in order, and the style that a fallback should match.
pub(crate) struct FontStack {
    /// The listed fonts that can be used. There is at least one, and the first part of each is loaded.
    pub(super) listed: Vec<CompositeFace>,
    /// A warning for each listed font that is left out.
    pub(super) skipped: Vec<String>,
    primary: Arc<Face>,
    pub(super) request: Request,
    /// Whether fallbacks should be italic, because that is asked for or because the first font is.
    pub(super) italic: bool,
    /// The fallbacks that have been made in this style, by the id of their family's first entry.
    pub(super) fallbacks: Mutex<HashMap<u64, Arc<CompositeFace>>>,
}

impl FontStack {
    /// Returns the first font's face, whose metrics set the text.
    pub fn primary(&self) -> &Arc<Face> {
        &self.primary
    }

    /// Returns whether the first font seems, from its name, to have serifs.
    pub fn is_serif(&self) -> bool {
        is_serif(&self.primary.family)
    }

    /// Returns whether any listed font has this variation axis.
    pub fn has_axis(&self, tag: Tag) -> bool {
        self.listed.iter().filter_map(CompositeFace::first_face).any(|face| face.has_axis(tag))
    }
}

/// One font's name or file, after lists have been split and aliases have been replaced.
struct SingleName<'a> {
    name: &'a str,
    /// The value that the name is part of, which a file's path starts from.
    written: &'a FontName,
    /// The alias that stood for this name, if one did.
    alias: Option<&'a str>,
}

/// The result of looking for one name in a list.
enum NameOutcome {
    Found(CompositeFace),
    /// This machine has no such font, or none in a format that is read. Another name in the list may do.
    Absent(Error),
}

impl Fonts<'_> {
    /// Finds and loads the fonts of a request.
    ///
    /// It is an error if none of the listed fonts is here. If none is listed, or if those that are here can
    /// draw nothing, the built-in Inter takes their place.
    pub fn stack(&self, request: Request) -> Result<FontStack> {
        let lookup = NameLookup { library: self.library, weight: request.weight, italic: request.italic };
        let mut listed = Vec::new();
        let mut absent = Vec::new();
        let mut flawed = Vec::new();
        for single in request.names.iter().flat_map(|written| self.single_names(written)) {
            match self.find(&single, &lookup, &request)? {
                NameOutcome::Found(mut font) => {
                    let face = self.load_first(&font, &request)?;
                    font.weight_caveat = self.missing_weight(&font, &face, &request);
                    match face.flaw() {
                        Some(cause) => flawed.push(unusable(&face.described(), cause)),
                        None => listed.push(font),
                    }
                }
                NameOutcome::Absent(error) => absent.push(match single.alias {
                    Some(alias) => error.prefixed(&format!("for the alias {}, ", quoted(alias))),
                    None => error,
                }),
            }
        }
        if listed.is_empty() && flawed.is_empty() && !absent.is_empty() {
            return Err(absent.swap_remove(0));
        }
        if listed.is_empty() {
            listed.extend(lookup.family("Inter", &self.library.bundled).map(CompositeFace::from));
        }
        let primary = self.load_first(&listed[0], &request)?;
        let passed_over = absent.iter().chain(&flawed);
        let skipped = passed_over.map(|error| format!("a listed font is passed over: {error}")).collect();
        let first_slant = self.library.details(&listed[0].first_member().entry).slant;
        let italic = request.italic || first_slant != Slant::Upright;
        Ok(FontStack { listed, skipped, primary, request, italic, fallbacks: Mutex::default() })
    }

    /// Loads the first part of a listed font. Unlike a failure in any other part, a failure here is an error.
    fn load_first(&self, font: &CompositeFace, request: &Request) -> Result<Arc<Face>> {
        if let Some(face) = font.first_face() {
            return Ok(face.clone());
        }
        let face = self.load_part(font, font.first_member(), request)?;
        font.parts[0].face.get_or_init(|| Some(face.clone()));
        Ok(face)
    }

    /// Returns a warning if `font`, whose first face is `face`, has nothing near the weight that is asked for. The
    /// next weight up or down looks much the same, but a regular face does not pass for a light one.
    fn missing_weight(&self, font: &CompositeFace, face: &Face, request: &Request) -> Option<String> {
        /// Weights that are this far apart, such as regular and semibold, are plain to tell apart.
        const MIN_GAP: f32 = 200.0;
        let member = font.first_member();
        let details = self.library.details(&member.entry);
        let by_key = request.weight.filter(|_| request.warns_of_weight);
        let (wanted, drawn) = if details.axis(WEIGHT).is_some() {
            let by_axis = request.variations.iter().rfind(|(tag, _)| *tag == WEIGHT);
            let wanted = by_axis.map(|&(_, weight)| weight).or(by_key)?;
            (wanted, details.style_axis(WEIGHT)?.clamp(wanted))
        } else {
            (by_key?, member.weight)
        };
        let is_near = (wanted - drawn).abs() < MIN_GAP && (wanted > LIGHT || drawn < REGULAR);
        // Whoever asks for bold gets it from any face that is at least as heavy.
        let is_bold_enough = (SEMIBOLD..=drawn).contains(&wanted);
        if is_near || is_bold_enough || (request.faux_bold && wanted > drawn) {
            return None;
        }
        let outcome = if face.settings.synthetic_bold { "is thickened from" } else { "is drawn at" };
        let family = &font.family;
        Some(format!(
            "{family} has no weight {wanted} here, and {outcome} {drawn}. Ask for {drawn}, or add a font that has {wanted}"
        ))
    }

    /// Returns the weight that fallbacks should have. That is the weight which was asked for, or else the one
    /// that the first font seems to have.
    pub(super) fn fallback_weight(&self, stack: &FontStack) -> f32 {
        let font = &stack.listed[0];
        let first = font.first_member();
        let has_weight_axis = self.library.details(&first.entry).style_axis(WEIGHT).is_some();
        let mut variations = font.variations.iter().chain(&stack.request.variations);
        if has_weight_axis && let Some(&(_, weight)) = variations.rfind(|(tag, _)| *tag == WEIGHT) {
            return weight;
        }
        match stack.request.weight {
            Some(weight) => weight,
            None if first.entry.is_bundled("Anton") => BOLD,
            None => self.library.visual_weight(first, self.limits),
        }
    }

    /// Splits a value into names, and replaces each alias by the names that it stands for. Those names are
    /// not looked up as aliases again.
    fn single_names<'n>(&'n self, written: &'n FontName) -> Vec<SingleName<'n>> {
        let mut names = Vec::new();
        for name in self.split(written) {
            let Some((_, targets)) = self.aliases.iter().find(|(alias, _)| same_name(alias, name)) else {
                names.push(SingleName { name, written, alias: None });
                continue;
            };
            for target in targets {
                for real_name in self.split(target) {
                    names.push(SingleName { name: real_name, written: target, alias: Some(name) });
                }
            }
        }
        names
    }

    /// Splits a value at its commas, unless the whole value is the name of a file that exists.
    fn split<'n>(&self, written: &'n FontName) -> Vec<&'n str> {
        let is_file = || self.access.exists(&written.context.name(&written.text)).unwrap_or(false);
        if written.text.contains(',') && !is_file() {
            listed_fonts(&written.text).collect()
        } else {
            vec![unquoted(&written.text)]
        }
    }

    /// Looks for one font, which may be bytes, a file, one of CSS's generic names or a font's own name.
    fn find(
        &self,
        single: &SingleName<'_>,
        lookup: &NameLookup<'_>,
        request: &Request,
    ) -> Result<NameOutcome> {
        let &SingleName { name, written, .. } = single;
        if let Some(file) = &written.file {
            return self.find_in_file(file, None, lookup, request);
        }
        if let Some((file, index)) = font_file(name) {
            let file_name = written.context.name(file);
            return match self.access.open(&file_name) {
                Ok(file) => self.find_in_file(&file, index, lookup, request),
                Err(error) if !self.access.exists(&file_name)? => Ok(NameOutcome::Absent(error)),
                Err(error) => Err(error),
            };
        }
        let found = match generic_families(name) {
            Some(families) => self.find_generic(name, families, lookup),
            None => self.find_named(name, written.is_built_in, lookup),
        };
        Ok(match found {
            Some(choice) => NameOutcome::Found(choice.into()),
            None => NameOutcome::Absent(self.unknown_font(name)),
        })
    }

    /// Finds a font by its own name. An installed family may have more weights and letters than the display font of
    /// that name, and so comes first. A built-in style gets the display font, and looks the same on every machine.
    fn find_named(&self, name: &str, is_built_in: bool, lookup: &NameLookup<'_>) -> Option<FaceChoice> {
        // Looking at a font's other names reads its bytes, which the npm package would have to download.
        let is_namesake = |entry: &&Arc<FaceEntry>| starts_with_name(name, entry.family());
        let display_font = self.library.display_fonts.iter().find(is_namesake).map(std::slice::from_ref);
        let among_display_fonts = || lookup.find(name, || display_font.into_iter());
        if is_built_in && display_font.is_some() {
            return among_display_fonts();
        }
        lookup.find(name, || self.pools()).or_else(among_display_fonts)
    }

    /// Finds the first of a generic name's usual `families` that is here. Without any, a monospace or a serif
    /// name takes any Latin font of that kind.
    fn find_generic(&self, name: &str, families: &[&str], lookup: &NameLookup<'_>) -> Option<FaceChoice> {
        let find_family = |family: &str| self.pools().find_map(|pool| lookup.family(family, pool));
        if let Some(choice) = families.iter().copied().find_map(find_family) {
            return Some(choice);
        }
        let name = name.to_lowercase();
        let is_of_kind = |entry: &FaceEntry| {
            if name.contains("mono") {
                entry.is_monospaced
            } else {
                name.contains("serif") && is_serif(entry.family())
            }
        };
        let entry = self.pools().flatten().find(|entry| is_of_kind(entry) && self.library.has(entry, 'a'))?;
        find_family(entry.family())
    }

    /// Takes the face at `index` in a file. Without an index, the first face is taken, or whichever of its
    /// siblings in the file suits the layer's weight and slant.
    fn find_in_file(
        &self,
        file: &File,
        index: Option<u32>,
        lookup: &NameLookup<'_>,
        request: &Request,
    ) -> Result<NameOutcome> {
        let entries = match self.library.file(file, self.limits) {
            Ok(entries) => entries,
            Err(error) if self.library.is_foreign(file, self.limits) => {
                return Ok(NameOutcome::Absent(error));
            }
            Err(error) => return Err(error),
        };
        let no_such_face = || {
            Error::new(ErrorKind::Font, format!("{} has faces #0 to #{}", file.label(), entries.len() - 1))
        };
        let entry = entries.iter().find(|entry| index.is_none_or(|index| index == entry.index));
        let entry = entry.ok_or_else(no_such_face)?;
        let siblings = if index.is_some() { std::slice::from_ref(entry) } else { &entries };
        let choice = lookup.most_regular(&[entry]).ok_or_else(no_such_face)?;
        let mut font = CompositeFace::from(lookup.restyled(choice, siblings));

        let sets_weight =
            request.weight.is_some() || request.variations.iter().any(|(tag, _)| *tag == WEIGHT);
        if !sets_weight && let Some(weight) = self.thin_default_weight(entry) {
            let file = file.label();
            font.caveat = Some(format!(
                "{file} is a variable font whose default is thin ({weight}). Set weight, for example to 400 or 700"
            ));
        }
        Ok(NameOutcome::Found(font))
    }

    /// Returns a variable font's default weight, if that is thin although the font can be regular. A file is
    /// used with its axes at their defaults, and many fonts start from their thinnest master.
    fn thin_default_weight(&self, entry: &FaceEntry) -> Option<f32> {
        let axis = self.library.details(entry).style_axis(WEIGHT)?;
        (axis.default < LIGHT && axis.max >= REGULAR).then_some(axis.default)
    }
}
