//! The hyphens and ellipses that layout may add to a line.

use std::collections::HashMap;

use super::cluster::Cluster;
use super::itemize::{Itemizer, script_of};
use super::shaper::Shaper;
use crate::error::Result;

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

/// Each ending, shaped for each context that it can follow: a paragraph, a style and a script.
#[derive(Default)]
pub(super) struct Endings(Vec<[Option<Cluster>; 2]>);

impl Endings {
    pub fn get(&self, context: usize, ending: Ending) -> Option<&Cluster> {
        self.0.get(context)?[ending as usize].as_ref()
    }

    /// Shapes the `needed` endings for one paragraph, and gives each of its clusters its context.
    ///
    /// An ending's font and form depend on the text round it, so it is typed after the paragraph and a letter
    /// of each context. Returns the paragraph's first context; one with no clusters has the layer's style.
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
        let (mut known, mut contexts, mut letters) = (HashMap::new(), Vec::new(), HashMap::new());
        for cluster in clusters.iter_mut() {
            cluster.context = *known.entry((cluster.style, cluster.script)).or_insert_with(|| {
                contexts.push((cluster.style, Some(cluster.script)));
                first + contexts.len() - 1
            });
            let letter = text[cluster.bytes.clone()].chars().find(|&c| script_of(c) == cluster.script);
            letters.extend(letter.map(|letter| (cluster.script, letter)));
        }
        if contexts.is_empty() {
            contexts.push((0, None));
        }

        let start = clusters.first().map_or(0, |cluster| cluster.bytes.start);
        let mut typed = text[start..clusters.last().map_or(0, |cluster| cluster.bytes.end)].to_owned();
        let mut styles: Vec<_> =
            clusters.iter().map(|cluster| (cluster.bytes.start - start, cluster.style)).collect();
        let mut marks = Vec::new();
        for (index, &(style, script)) in contexts.iter().enumerate() {
            styles.push((typed.len(), style));
            for &ending in needed {
                typed.extend(script.and_then(|script| letters.get(&script)));
                marks.push((first + index, ending, typed.len()));
                typed.push_str(ending.text());
            }
        }
        let style_at = |byte| styles[styles.partition_point(|&(start, _)| start <= byte) - 1].1;
        let (items, _) = itemizer.itemize(&typed, style_at)?;

        self.0.resize(first + contexts.len(), [None, None]);
        for (context, ending, byte) in marks {
            let item = items.partition_point(|item| item.bytes.end <= byte);
            self.0[context][ending as usize] = shaper.paragraph(&typed, &items[item..=item], 0)?.pop();
        }
        Ok(first)
    }
}
