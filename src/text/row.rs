//! Giving every cluster of a line its place along it.

use unicode_bidi::{BidiInfo, Level};

use super::cluster::Cluster;
use super::lines::Line;
use super::options::LayoutOptions;
use super::shape::Shaped;

pub(super) struct Row {
    pub line: Line,
    pub x: f64,
    pub baseline: f64,
    /// The height at which the row keeps its length when it is bent.
    pub spine: f64,
    pub width: f64,
    /// The size of its largest span, as a multiple of the layer's.
    pub largest: f64,
    /// Each cluster's index, or `None` for the line's ending, and its x. From left to right.
    pub slots: Vec<(Option<usize>, f64)>,
}

impl Row {
    pub fn clusters<'a>(&'a self, shaped: &'a Shaped) -> impl Iterator<Item = (&'a Cluster, f64)> {
        self.slots.iter().filter_map(|&(index, x)| {
            Some((index.map(|i| &shaped.clusters[i]).or(shaped.ending_of(&self.line))?, x))
        })
    }

    pub fn new(shaped: &Shaped, options: &LayoutOptions, line: &Line, size: f64) -> Self {
        let right_to_left = shaped.paragraphs[line.paragraph].right_to_left;
        let mut order: Vec<_> =
            line.clusters.clone().map(Some).chain(shaped.ending_of(line).map(|_| None)).collect();
        let level = |index: &Option<usize>| index.map_or(right_to_left.into(), |i| shaped.clusters[i].level);
        if order.iter().any(|index| level(index) > 0) {
            let levels: Vec<_> = order.iter().map(|index| Level::from(level(index))).collect();
            order = BidiInfo::reorder_visual(&levels).into_iter().map(|i| order[i]).collect();
        }
        let sizes = shaped.clusters[line.clusters.clone()].iter().map(|c| shaped.styles[c.style].size);
        let mut row = Self {
            line: line.clone(),
            x: 0.0,
            baseline: 0.0,
            spine: 0.0,
            largest: sizes.reduce(f64::max).unwrap_or(1.0),
            width: 0.0,
            slots: order.into_iter().map(|i| (i, 0.0)).collect(),
        };
        let (spacing, mut pen) = (options.letter_spacing.at(size), 0.0);
        for (index, x) in &mut row.slots {
            let Some(cluster) = index.map(|i| &shaped.clusters[i]).or(shaped.ending_of(line)) else {
                continue;
            };
            *x = pen;
            row.width = pen + cluster.advance * size;
            pen = row.width + if cluster.spaced { spacing } else { 0.0 };
        }
        row
    }
}
