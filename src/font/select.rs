//! From the names, weight and slant that a layer asks for to faces.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use harfrust::Tag;

use super::catalog::{Entry, WEIGHT, same_name};
use super::face::{Face, Settings};
use super::library::{Entries, Library, has_font_extension};
use super::preference::{Need, generic, is_serif};
use crate::cache::Cache;
use crate::error::{Error, ErrorKind, Result, nearest, quoted, shown};
use crate::files::Access;
use crate::keys::Value;
use crate::limits::Limits;

const REGULAR: f32 = 400.0;
const BOLD: f32 = 700.0;

/// The fonts that one scene may use.
pub(crate) struct Fonts<'a> {
    pub(super) library: &'a Library,
    /// The scene's own, then the renderer's.
    pub(super) own: Vec<Arc<Entry>>,
    /// `own`, in the order that each need prefers.
    pub(super) ranked: Cache<Need, Entries>,
    pub(super) use_system: bool,
    pub(super) limits: &'a Limits,
    access: &'a Access,
}

#[derive(Clone, Default)]
pub(crate) struct Request {
    pub names: Vec<Value>,
    pub weight: Option<f32>,
    pub italic: bool,
    pub variations: Vec<(Tag, f32)>,
}

/// A request's faces in order, and the style that a fallback should match.
pub(crate) struct Stack {
    pub(super) faces: Vec<Arc<Face>>,
    pub(super) request: Request,
    pub(super) weight: f32,
    pub(super) italic: bool,
    /// The face chosen for a family, by the id of the entry through which it was found.
    pub(super) fallbacks: Mutex<HashMap<u64, Option<Arc<Face>>>>,
}

impl Stack {
    pub fn primary(&self) -> &Arc<Face> {
        &self.faces[0]
    }

    pub fn is_serif(&self) -> bool {
        is_serif(&self.primary().family)
    }

    pub fn has_axis(&self, tag: Tag) -> bool {
        self.faces.iter().any(|face| face.has_axis(tag))
    }
}

/// A face and the axis values that its name stood for.
struct Choice(Arc<Entry>, Vec<(Tag, f32)>);

impl<'a> Fonts<'a> {
    pub fn new(library: &'a Library, access: &'a Access, limits: &'a Limits, use_system: bool) -> Self {
        Self { library, own: library.added.clone(), ranked: Cache::new(64), use_system, limits, access }
    }

    pub fn load(&mut self, path: &Path) -> Result<()> {
        let entries = self.library.gather(path, self.access, self.limits, 0)?;
        if entries.is_empty() {
            return Err(Error::new(ErrorKind::Font, format!("{} holds no font files", shown(path))));
        }
        let before_added = self.own.len() - self.library.added.len();
        self.own.splice(before_added..before_added, entries);
        Ok(())
    }

    /// The system comes last, so that it is scanned only if the others fail.
    pub(super) fn pools(&self) -> impl Iterator<Item = &[Arc<Entry>]> {
        let system = std::iter::once_with(|| &self.library.system()[..]).take(self.use_system.into());
        [&self.own[..], &self.library.bundled[..]].into_iter().chain(system)
    }

    pub fn stack(&self, request: Request) -> Result<Stack> {
        let mut choices = Vec::new();
        for value in &request.names {
            let whole = value.text().unwrap_or_default();
            let is_list = whole.contains(',')
                && !(self.access.allow(&value.resolve(whole)).is_ok() && value.resolve(whole).is_file());
            for name in whole.split(|c| is_list && c == ',') {
                choices.push(self.choose(name.trim().trim_matches(['"', '\'']), value, &request)?);
            }
        }
        if choices.is_empty() {
            choices.push(self.nearest_in_family(&self.library.bundled[..1], &request));
        }
        let face = |Choice(entry, axes): &Choice| {
            self.library.face(entry, self.settings(entry, axes, &request), self.limits)
        };
        let faces = choices.iter().map(face).collect::<Result<_>>()?;
        let Choice(first, axes) = &choices[0];
        let on_axis = axes
            .iter()
            .chain(&request.variations)
            .rfind(|(tag, _)| *tag == WEIGHT)
            .map(|&(_, weight)| weight);
        let on_axis = on_axis.filter(|_| self.library.details(first).weights.is_some());
        // Anton calls itself regular, and looks black.
        let own = if first.is_bundled("Anton") { BOLD } else { first.weight };
        let (weight, italic) = (on_axis.or(request.weight).unwrap_or(own), request.italic || first.italic);
        Ok(Stack { faces, weight, italic, request, fallbacks: Mutex::default() })
    }

    fn choose(&self, name: &str, written: &Value, request: &Request) -> Result<Choice> {
        let (file, index) = name
            .rsplit_once('#')
            .and_then(|(file, i)| Some((file, Some(i.parse().ok()?))))
            .unwrap_or((name, None));
        if has_font_extension(Path::new(file)) || file.contains(['/', '\\']) {
            return self.choose_in_file(&written.resolve(file), index, request);
        }
        let found = match generic(name) {
            Some(families) => {
                families.iter().find_map(|family| self.by_name(family, request)).or_else(|| {
                    let suits = |entry: &&Arc<Entry>| {
                        if name.to_lowercase().contains("mono") {
                            entry.monospaced
                        } else {
                            name.to_lowercase().contains("serif") && is_serif(entry.family())
                        }
                    };
                    let latin =
                        self.pools().flatten().filter(suits).find(|entry| self.library.has(entry, 'a'))?;
                    self.by_name(latin.family(), request)
                })
            }
            None => self.by_name(name, request),
        };
        found.ok_or_else(|| self.unknown(name))
    }

    fn choose_in_file(&self, path: &Path, index: Option<u32>, request: &Request) -> Result<Choice> {
        let entries = self.library.file(self.access.stamp(path)?, self.limits)?;
        let absent =
            || Error::new(ErrorKind::Font, format!("{} has faces #0 to #{}", shown(path), entries.len() - 1));
        let entry =
            entries.iter().find(|entry| index.is_none_or(|index| index == entry.index)).ok_or_else(absent)?;
        Ok(self.restyled(
            Choice(entry.clone(), Vec::new()),
            if index.is_some() { std::slice::from_ref(entry) } else { &entries },
            request,
        ))
    }

    fn by_name(&self, name: &str, request: &Request) -> Option<Choice> {
        self.pools().find_map(|pool| {
            let family: Vec<_> = pool
                .iter()
                .filter(|entry| entry.families.iter().any(|f| same_name(f, name)))
                .cloned()
                .collect();
            if !family.is_empty() {
                return Some(self.nearest_in_family(&family, request));
            }
            let named = |entry: &Arc<Entry>| {
                let (_, axes) =
                    self.library.details(entry).names.iter().find(|(full, _)| same_name(full, name))?;
                Some(Choice(entry.clone(), axes.clone()))
            };
            Some(self.restyled(pool.iter().find_map(named)?, pool, request))
        })
    }

    /// A face named outright is used as it is, unless a weight or slant asks for one of its siblings.
    fn restyled(&self, Choice(entry, mut axes): Choice, pool: &[Arc<Entry>], request: &Request) -> Choice {
        axes.extend(request.weight.map(|weight| (WEIGHT, weight)));
        if request.weight.is_none() && !request.italic {
            return Choice(entry, axes);
        }
        let siblings =
            pool.iter().filter(|other| other.family() == entry.family() && other.stretch == entry.stretch);
        let sibling =
            self.nearest(siblings, request.weight.unwrap_or(entry.weight), request.italic || entry.italic);
        Choice(sibling.unwrap_or(&entry).clone(), axes)
    }

    fn nearest_in_family(&self, family: &[Arc<Entry>], request: &Request) -> Choice {
        // Titles are the job, so the default font is bold unless told otherwise.
        let weight = request.weight.unwrap_or(if family[0].is_bundled("Inter") { BOLD } else { REGULAR });
        Choice(
            self.nearest(family.iter(), weight, request.italic).unwrap_or(&family[0]).clone(),
            vec![(WEIGHT, weight)],
        )
    }

    pub(super) fn nearest<'e>(
        &self,
        entries: impl Iterator<Item = &'e Arc<Entry>>,
        weight: f32,
        italic: bool,
    ) -> Option<&'e Arc<Entry>> {
        entries.min_by_key(|entry| {
            let (lightest, heaviest) =
                self.library.details(entry).weights.unwrap_or((entry.weight, entry.weight));
            let gap = weight.max(lightest).min(heaviest) - weight;
            (entry.stretch, entry.italic != italic, gap.abs() as u32, (gap > 0.0) != (weight > 500.0))
        })
    }

    /// Bold and italic are synthesised only if asked for and absent.
    pub(super) fn settings(&self, entry: &Entry, axes: &[(Tag, f32)], request: &Request) -> Settings {
        let details = self.library.details(entry);
        let slants = [(Tag::new(b"ital"), 1.0), (Tag::new(b"slnt"), -14.0)];
        let slant = slants.into_iter().find(|(tag, _)| request.italic && details.axes.contains(tag));
        let variations = axes
            .iter()
            .chain(&slant)
            .chain(&request.variations)
            .filter(|(tag, _)| details.axes.contains(tag));
        Settings {
            variations: variations.copied().collect(),
            embolden: request.weight.is_some_and(|weight| weight >= 600.0)
                && details.weights.is_none()
                && entry.weight < 600.0
                && !details.colored,
            lean: request.italic && !entry.italic && slant.is_none() && !details.colored,
        }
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
