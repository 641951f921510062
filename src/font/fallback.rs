//! Finding a face for one cluster of characters.

use std::sync::Arc;

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, EmojiPresentation};

use super::catalog::{Entry, WEIGHT};
use super::face::Face;
use super::preference::Need;
use super::select::{Fonts, Stack};
use crate::cache::lock;
use crate::error::Result;

/// Joiners, selectors and the like, which shaping hides if the font lacks them.
pub(crate) fn is_invisible(character: char) -> bool {
    !character.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}

pub(crate) fn is_emoji(cluster: &str) -> bool {
    let pictured = |c: char| {
        c == '\u{fe0f}' || c == '\u{20e3}' || CodePointSetData::new::<EmojiPresentation>().contains(c)
    };
    !cluster.is_ascii() && !cluster.contains('\u{fe0e}') && cluster.chars().any(pictured)
}

/// Whether shaping can draw `text` from the characters that `has` admits. It composes and decomposes
/// accents, and makes any space from the plain one.
pub(super) fn covers(text: &str, has: impl Fn(char) -> bool) -> bool {
    let made = |c: char| (c.is_whitespace() && has(' ')) || (c == '\u{2011}' && has('\u{2010}'));
    let all = |text: &str| text.chars().all(|c| has(c) || is_invisible(c) || made(c));
    all(text)
        || (!text.is_ascii()
            && (all(&ComposingNormalizerBorrowed::new_nfc().normalize(text))
                || all(&DecomposingNormalizerBorrowed::new_nfd().normalize(text))))
}

impl Fonts<'_> {
    /// The first face with all of `cluster`: the listed ones, the scene's, Inter, the system's, and last
    /// the two display faces. An emoji looks for colour first, and any other cluster for none.
    pub fn face_for(&self, stack: &Stack, cluster: &str, need: Need) -> Result<Option<Arc<Face>>> {
        let emoji = need == Need::Emoji;
        for in_color in [emoji, !emoji] {
            // A colour font that the user lists is meant for letters too, but not for the digits of its keycaps.
            let suits = |face: &Face| {
                face.colored == in_color
                    || (!emoji && !cluster.contains('\u{fe0e}') && face.glyph_for('A').is_some())
            };
            if let Some(face) = stack
                .faces
                .iter()
                .find(|face| covers(cluster, |c| face.glyph_for(c).is_some()) && suits(face))
            {
                return Ok(Some(face.clone()));
            }
            let search = |pool: &[Arc<Entry>]| self.search(pool, stack, cluster, in_color);
            let own = self.ranked.get_or_make(need, || Ok((need.ranked(&self.own).into(), 1)))?;
            let mut found = search(&own).or_else(|| search(&self.library.bundled[..1]));
            if found.is_none() && self.use_system {
                found = search(&self.library.system_for(need)?);
            }
            if let Some(face) = found.or_else(|| search(&self.library.bundled[1..])) {
                return Ok(Some(face));
            }
        }
        Ok(None)
    }

    fn search(&self, pool: &[Arc<Entry>], stack: &Stack, cluster: &str, in_color: bool) -> Option<Arc<Face>> {
        let able = |entry: &&Arc<Entry>| {
            self.library.details(entry).colored == in_color && covers(cluster, |c| self.library.has(entry, c))
        };
        // A face that fails to load is passed over: nobody asked for it by name.
        let load = |entry: &Entry| {
            self.library
                .face(entry, self.settings(entry, &[(WEIGHT, stack.weight)], &stack.request), self.limits)
                .ok()
        };
        pool.iter().filter(able).find_map(|entry| {
            let in_style = || {
                load(self.nearest(
                    pool.iter().filter(|other| other.family() == entry.family()),
                    stack.weight,
                    stack.italic,
                )?)
            };
            let styled = lock(&stack.fallbacks).entry(entry.id).or_insert_with(in_style).clone();
            styled.filter(|face| covers(cluster, |c| face.glyph_for(c).is_some())).or_else(|| load(entry))
        })
    }
}
