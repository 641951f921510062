//! The words and spans of laid-out text, each with its frame.

use super::cluster::SOFT_HYPHEN;
use super::layout::TextLayout;
use super::segment::Segment;
use crate::geometry::{Rect, enclosing};
use crate::sort::CompactSort;

/// A word or a span, or as much of one as lies on one line.
#[derive(Clone)]
pub(crate) struct Extract {
    pub text: String,
    /// The index of the line.
    pub line: usize,
    /// The frame is as wide as the advances, and runs from the capitals' height to the baseline.
    pub frame: Rect,
    /// The byte of the whole text at which the extract starts.
    start: usize,
}

impl TextLayout {
    /// Returns the words in reading order.
    pub fn words(&self, segments: &[Segment<'_>]) -> Vec<Extract> {
        let mut inked: Vec<_> = segments.iter().filter(|segment| !segment.is_blank()).collect();
        inked.compact_sort_by_key(|segment| (segment.line, segment.word));
        inked
            .chunk_by(|a, b| (a.line, a.word) == (b.line, b.word))
            .filter_map(|word| self.extract(word))
            .collect()
    }

    /// Returns each stretch of a span with that span's number, in reading order.
    pub fn spans(&self, segments: &[Segment<'_>]) -> Vec<(usize, Extract)> {
        // A segment is listed once for each span that it lies in.
        let mut members = Vec::new();
        for segment in segments.iter().filter(|segment| !segment.bytes.is_empty()) {
            members.extend(self.shaped.styles[segment.style].spans.iter().map(|&span| (span, segment)));
        }
        members.compact_sort_by_key(|&(span, segment)| (span, segment.bytes.start));
        let stretches = members.chunk_by(|(span, a), (next_span, b)| {
            span == next_span && a.line == b.line && b.bytes.start <= a.bytes.end
        });
        let mut spans = Vec::new();
        for stretch in stretches {
            let (span, _) = stretch[0];
            let inked: Vec<_> =
                stretch.iter().map(|&(_, segment)| segment).filter(|segment| !segment.is_blank()).collect();
            spans.extend(self.extract(&inked).map(|extract| (span, extract)));
        }
        spans.compact_sort_by_key(|(_, extract)| extract.start);
        spans
    }

    /// Joins segments of one line into an extract. Returns `None` if none of them is typed text.
    fn extract(&self, segments: &[&Segment<'_>]) -> Option<Extract> {
        let typed = || segments.iter().map(|segment| &segment.bytes).filter(|bytes| !bytes.is_empty());
        let start = typed().map(|bytes| bytes.start).min()?;
        let end = typed().map(|bytes| bytes.end).max()?;
        let drawn_frame = |segment: &&Segment<'_>| {
            let frame = segment.frame();
            segment.track(frame.center().x).transform_rect_bbox(frame)
        };
        let frame = enclosing(segments.iter().map(drawn_frame))?;
        let text = self.shaped.text[start..end].replace(SOFT_HYPHEN, "");
        Some(Extract { text, line: segments[0].line, frame, start })
    }
}
