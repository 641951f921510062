//! Telling users what their fonts could not do for a text.

use std::sync::Arc;

use icu_properties::props::Script;

use super::characters::{letter_script, spelt_out};
use super::coverage::EmojiForm;
use super::face::Face;
use super::formats::{SVG_COLORS, other_glyph_source};
use super::names::{same_name, split_style};
use super::preference::Need;
use super::sources::Fonts;
use super::stack::Stack;
use crate::error::{Error, ErrorKind, Result};
use crate::warning::{Warning, WarningKind};

#[derive(Default)]
pub(crate) struct Findings {
    notes: Vec<Note>,
    uses: Vec<Use>,
    /// The last font that was found to be damaged.
    damaged: Option<Arc<Face>>,
    listed_font_drew: bool,
}

/// A message with a list of characters in its middle.
struct Note {
    before: String,
    clusters: Vec<String>,
    after: String,
}

/// The letters of one script that one face drew, for one layer or span font.
struct Use {
    primary: Arc<Face>,
    script: Option<Script>,
    face: Arc<Face>,
    /// `None` for a listed font.
    letters: Option<String>,
}

impl Findings {
    fn note(&mut self, before: String, cluster: &str, after: String) {
        match self.notes.iter_mut().find(|note| note.before == before && note.after == after) {
            Some(note) => note.clusters.push(cluster.into()),
            None => self.notes.push(Note { before, clusters: vec![cluster.into()], after }),
        }
    }

    pub(super) fn drawn(&mut self, stack: &Stack, cluster: &str, face: &Arc<Face>, listed: bool) {
        if cluster.trim().is_empty() {
            return;
        }
        self.listed_font_drew |= listed;
        if face.has_only_svg_colors(cluster) {
            self.note(format!("{} draws", face.family), cluster, format!(" in one colour: {SVG_COLORS}"));
        }
        let (primary, script) = (stack.primary(), letter_script(cluster));
        let is_same = |used: &Use| {
            used.script == script && Arc::ptr_eq(&used.face, face) && Arc::ptr_eq(&used.primary, primary)
        };
        let index = self.uses.iter().position(is_same).unwrap_or_else(|| {
            let letters = (!listed).then(String::new);
            self.uses.push(Use { primary: primary.clone(), script, face: face.clone(), letters });
            self.uses.len() - 1
        });
        self.uses[index].letters.iter_mut().for_each(|letters| letters.push_str(cluster));
    }

    pub(super) fn empty(&mut self, face: &Arc<Face>, cluster: &str) {
        let glyph = face.empty_glyphs(cluster).next();
        let cause = match face.tables().and_then(|tables| other_glyph_source(&tables, glyph)) {
            Some(cause) => cause,
            None if glyph.is_some_and(|glyph| face.is_damaged(glyph)) => {
                self.damaged = Some(face.clone());
                "the file is damaged"
            }
            None => "its glyph is empty",
        };
        self.note(
            format!("{} draws nothing for", face.described()),
            cluster,
            format!(", and is passed over: {cause}"),
        );
    }

    pub(super) fn svg_passed_over(&mut self, face: &Face, cluster: &str) {
        self.note(format!("{} is passed over for", face.described()), cluster, format!(": {SVG_COLORS}"));
    }

    pub(super) fn displaced(&mut self, family: &str, lacking: &[String]) {
        for letter in lacking {
            let after = ", and is passed over for a font that has the whole text. Name it in \"font\" to use it for what it has";
            self.note(format!("{family} lacks"), letter, after.into());
        }
    }

    pub(super) fn poor_emoji(&mut self, emoji: &str, face: &Face, form: EmojiForm, fonts: &Fonts<'_>) {
        // That it is drawn without its SVG colours is noted already.
        if !face.has_only_svg_colors(emoji) {
            let how = if form.colored { "as its parts or a placeholder" } else { "in one colour" };
            let after = format!(" {how}, since no colour font has it. {}", fonts.remedy(&[Need::Emoji]));
            self.note(format!("{} draws the emoji", face.family), emoji, after);
        }
    }

    /// `stacks` are those of all the text's styles.
    pub fn warnings<'s>(&self, stacks: impl Iterator<Item = &'s Stack>) -> Result<Vec<Warning>> {
        if let Some(face) = self.damaged.as_ref().filter(|_| !self.listed_font_drew) {
            let message = format!("the font {} draws nothing for this text; it is damaged", face.label);
            return Err(Error::new(ErrorKind::Font, message));
        }
        let mut messages = Vec::new();
        for stack in stacks {
            messages.extend(stack.skipped.iter().cloned());
            let is_used = |family: &str| self.uses.iter().any(|used| used.face.family == family);
            messages.extend(
                stack.listed.iter().filter(|font| is_used(&font.family)).filter_map(|f| f.caveat.clone()),
            );
        }
        messages.extend(self.uses.iter().filter(|used| used.face.graphite_only).map(|used| {
            let font = used.face.described();
            format!("{font} joins and places its letters only by Graphite, which glyphshade does not run. Use an OpenType font")
        }));
        let told = |note: &Note| {
            format!("{} {}{}", note.before, spelt_out(note.clusters.iter().map(String::as_str)), note.after)
        };
        messages.extend(
            self.notes.iter().map(told).chain(self.uses.iter().filter_map(|used| self.mixture(used))),
        );
        let mut seen = std::collections::HashSet::new();
        messages.retain(|message| seen.insert(message.clone()));
        Ok(messages.into_iter().map(|message| Warning::new(WarningKind::Font, message)).collect())
    }

    /// Letters of one script in two designs look wrong, where a change of font between scripts does not.
    fn mixture(&self, used: &Use) -> Option<String> {
        let letters = used.letters.as_ref().filter(|_| used.script.is_some())?;
        let beside =
            self.uses.iter().filter(|o| o.script == used.script && o.primary.family == used.primary.family);
        // The earliest of equals, as `max_by_key` takes the last.
        let main = beside.rev().max_by_key(|other| other.letters.as_ref().map_or(usize::MAX, String::len))?;
        let (main, other) = (&main.face.family, &used.face.family);
        if main == other || same_name(split_style(main).0, split_style(other).0) {
            return None;
        }
        let letters = letters.char_indices().map(|(at, letter)| &letters[at..at + letter.len_utf8()]);
        Some(format!(
            "{main} lacks {}, so its letters are mixed with those of {other}. Choose a font that has them all, \
             or list both in \"font\" to accept the mix",
            spelt_out(letters)
        ))
    }
}
