//! A stack that flows into rows.

use std::ops::Range;

use super::frame::Frame;
use super::layer::{Container, Layout};
use super::row::RowMetrics;
use super::stacked::{SLACK, is_flexible, overflow, shift};
use crate::error::{ErrorKind, Result};
use crate::geometry::{Rect, Size, Vec2};
use crate::text::Valign;
use crate::tree::{Node, StackNode};
use crate::warning::Warning;

/// Halvings in the search for the height of fitted layers.
const STEPS: usize = 8;

struct Row {
    frames: Range<usize>,
    /// Of those that take room.
    count: usize,
    width: f64,
    metrics: RowMetrics,
}

pub(super) struct Flow<'l> {
    pub layout: &'l Layout<'l>,
    pub keys: &'l StackNode,
    /// The least, if it is automatic.
    pub gap: f64,
    pub area: Rect,
}

impl Flow<'_> {
    /// Layers that fit their box all get the greatest height at which the rows fit theirs.
    pub fn lay_out<'a>(&self, layers: &'a [Node]) -> Result<(Vec<Frame<'a>>, Option<Warning>)> {
        let lay_out = |node: &'a Node, height: f64| {
            let slot = Size::new(self.area.width(), height).to_rect();
            self.layout.frame(node, &Container { align: self.keys.align, ..Container::of(Some(slot)) })
        };
        let mut frames =
            layers.iter().map(|node| lay_out(node, self.area.height())).collect::<Result<Vec<_>>>()?;
        let refit = |frames: &mut [Frame<'a>], height: f64| -> Result<bool> {
            for frame in frames.iter_mut().filter(|frame| is_flexible(frame.node)) {
                *frame = lay_out(frame.node, height)?;
            }
            Ok(self.height(&self.rows(frames)) <= self.area.height())
        };
        if layers.iter().any(is_flexible) && self.height(&self.rows(&frames)) > self.area.height() {
            let (mut fits, mut too_tall) = (self.layout.scale.min(self.area.height()), self.area.height());
            for _ in 0..STEPS {
                let height = (fits * too_tall).sqrt();
                match refit(&mut frames, height) {
                    Ok(false) => too_tall = height,
                    Err(error) if error.kind() != ErrorKind::Overflow => return Err(error),
                    _ => fits = height,
                }
            }
            refit(&mut frames, fits)?;
        }
        let rows = self.rows(&frames);
        self.arrange(&mut frames, &rows);
        let overfull =
            overflow(&mut frames, [self.height(&rows), self.area.height()], "tall", self.layout.scale);
        Ok((frames, overfull))
    }

    /// Each as full as it can be.
    fn rows(&self, frames: &[Frame<'_>]) -> Vec<Row> {
        let (mut rows, room) = (Vec::<Row>::new(), self.area.width() + SLACK * self.layout.scale / 64.0);
        for (index, frame) in frames.iter().enumerate() {
            let Some(width) = frame.extent().map(|extent| extent.width()) else { continue };
            match rows.last_mut().filter(|row| row.width + self.gap + width <= room) {
                Some(row) => {
                    (row.frames.end, row.count, row.width) =
                        (index + 1, row.count + 1, row.width + self.gap + width)
                }
                None => rows.push(Row {
                    frames: index..index + 1,
                    count: 1,
                    width,
                    metrics: RowMetrics::of(&[], self.keys.valign),
                }),
            }
        }
        rows.iter_mut()
            .for_each(|row| row.metrics = RowMetrics::of(&frames[row.frames.clone()], self.keys.valign));
        rows
    }

    fn height(&self, rows: &[Row]) -> f64 {
        rows.iter().map(|row| row.metrics.height() + self.gap).sum::<f64>() - self.gap
    }

    fn arrange(&self, frames: &mut [Frame<'_>], rows: &[Row]) {
        let (mut top, gap_down) = self.keys.spaced(
            self.gap,
            self.area.height() - self.height(rows),
            rows.len(),
            self.keys.valign.share(),
        );
        for row in rows {
            let (mut left, gap) = self.keys.spaced(
                self.gap,
                self.area.width() - row.width,
                row.count,
                self.keys.align.share(false),
            );
            for frame in &mut frames[row.frames.clone()] {
                let Some(extent) = frame.extent() else { continue };
                let by = Vec2::new(left - extent.x0, top + row.metrics.drop(frame));
                shift(frame, self.area.origin().to_vec2() + by, self.keys.valign == Valign::Baseline);
                left += extent.width() + gap;
            }
            top += row.metrics.height() + gap_down;
        }
    }
}
