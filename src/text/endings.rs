//! The hyphens and ellipses that layout may add to a line.

use std::collections::HashMap;

use super::cluster::Cluster;
use super::itemize::{Itemizer, script_of};
use super::shape::style_in;
use super::shaper::Shaper;
use crate::error::Result;

/// A mark that layout adds at the end of a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Hyphen,
    Ellipsis,
}

impl Ending {
    pub fn text(self) -> &'static str {
        match self {
            Self::Hyphen => "-",
            Self::Ellipsis => "…",
        }
    }
}

/// The shaped endings. A *context* is one paragraph, style and script that an ending can follow. Each context
/// has one entry, which is indexed by [`Ending`].
#[derive(Default)]
pub(super) struct Endings(Vec<[Option<Cluster>; 2]>);

impl Endings {
    pub fn get(&self, context: usize, ending: Ending) -> Option<&Cluster> {
        self.0.get(context)?[ending as usize].as_ref()
    }

    /// Shapes the `needed` endings for one paragraph, and gives each of its clusters its context. Returns the
    /// paragraph's first context, which has the layer's own style if the paragraph is empty.
    ///
    /// An ending's font and form depend on the text round it. So the paragraph is itemized again with each
    /// ending appended, after a sample letter in the style and script of each context.
    pub fn add(
        &mut self,
        needed: &[Ending],
        text: &str,
        clusters: &mut [Cluster],
        itemizer: &Itemizer<'_>,
        shaper: &mut Shaper<'_>,
    ) -> Result<usize> {
        let first = self.0.len();
        if needed.is_empty() {
            return Ok(first);
        }
        let mut context_of = HashMap::new();
        let mut contexts = Vec::new();
        let mut sample_letters = HashMap::new();
        for cluster in clusters.iter_mut() {
            cluster.ending_context =
                *context_of.entry((cluster.style, cluster.script)).or_insert_with(|| {
                    contexts.push((cluster.style, Some(cluster.script)));
                    first + contexts.len() - 1
                });
            if let Some(letter) =
                text[cluster.bytes.clone()].chars().find(|&c| script_of(c) == cluster.script)
            {
                sample_letters.insert(cluster.script, letter);
            }
        }
        if contexts.is_empty() {
            contexts.push((0, None));
        }

        let start = clusters.first().map_or(0, |cluster| cluster.bytes.start);
        let end = clusters.last().map_or(0, |cluster| cluster.bytes.end);
        let mut extended = text[start..end].to_owned();
        let mut style_runs: Vec<_> =
            clusters.iter().map(|cluster| (cluster.bytes.start - start, cluster.style)).collect();
        // Each entry is a context, an ending, and that ending's byte in the extended text.
        let mut appended = Vec::new();
        for (index, &(style, script)) in contexts.iter().enumerate() {
            style_runs.push((extended.len(), style));
            for &ending in needed {
                extended.extend(script.and_then(|script| sample_letters.get(&script)));
                appended.push((first + index, ending, extended.len()));
                extended.push_str(ending.text());
            }
        }
        let (items, _) = itemizer.itemize(&extended, |byte| style_in(&style_runs, byte))?;

        self.0.resize(first + contexts.len(), [None, None]);
        for (context, ending, byte) in appended {
            let item = items.partition_point(|item| item.bytes.end <= byte);
            self.0[context][ending as usize] = shaper.paragraph(&extended, &items[item..=item], 0)?.pop();
        }
        Ok(first)
    }
}
