//! Raising the spans whose capitals' tops are level with their line's, as the cents of a price are.

use std::ops::Range;

use super::cluster::Cluster;
use super::options::{CharacterStyle, LayoutOptions};
use super::shape::Shaped;
use crate::geometry::Affine;

/// Moves the clusters of such spans, given the indices of each line's clusters. A line's top is that of its tallest
/// letters which stay on the baseline.
pub(super) fn align_tops(shaped: &mut Shaped, options: &LayoutOptions, lines: Vec<Range<usize>>) {
    let Shaped { styles, clusters, .. } = shaped;
    let height = |style: &CharacterStyle| -options.band(style.fonts.primary()).0 * style.size;
    let tallest = |line: &[Cluster], aligns_top: bool| {
        let inked = line.iter().filter(|cluster| cluster.ink.is_some()).map(|cluster| &styles[cluster.style]);
        inked.filter(|style| style.aligns_top == aligns_top).map(height).reduce(f64::max)
    };
    for line in lines {
        let line = &mut clusters[line];
        let Some(top) = tallest(line, false).or_else(|| tallest(line, true)) else { continue };
        for cluster in line.iter_mut().filter(|cluster| styles[cluster.style].aligns_top) {
            let rise = top - height(&styles[cluster.style]);
            cluster.transform(Affine::translate((0.0, cluster.rise - rise)));
            cluster.rise = rise;
            cluster.skyline.take();
        }
    }
}
