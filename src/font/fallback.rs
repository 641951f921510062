//! Finding a face for one cluster of characters.

use std::sync::Arc;

use super::catalog::Entry;
use super::characters::covers;
use super::details::{NORMAL_WIDTH, WEIGHT};
use super::face::Face;
use super::lookup::Choice;
use super::matching::FontStyle;
use super::preference::Need;
use super::sources::Fonts;
use super::stack::Stack;
use crate::cache::lock;
use crate::error::Result;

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
                .listed
                .iter()
                .flat_map(|font| self.faces(font, cluster, &stack.request))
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
        pool.iter().filter(able).find_map(|entry| {
            let in_style = || {
                let members = self.library.members(pool.iter().filter(|e| e.family() == entry.family()));
                let wanted = FontStyle { width: NORMAL_WIDTH, italic: stack.italic, weight: stack.weight };
                let parts = self.library.by_nearness(members, wanted);
                let variations = vec![(WEIGHT, stack.weight)];
                Arc::new(Choice { family: entry.family().into(), parts, variations }.into())
            };
            let font = lock(&stack.fallbacks).entry(entry.id).or_insert_with(in_style).clone();
            let mut faces = self.faces(&font, cluster, &stack.request);
            faces.find(|face| covers(cluster, |c| face.glyph_for(c).is_some())).cloned()
        })
    }
}
