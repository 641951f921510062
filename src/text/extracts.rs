//! The words and spans of laid-out text, each with its frame.

use super::cluster::SOFT_HYPHEN;
use super::layout::TextLayout;
use super::segment::Segment;
use crate::geometry::{Rect, enclosing};

/// A word or a span, or as much of one as lies on one line.
#[derive(Clone)]
pub(crate) struct Extract {
    pub text: String,
    pub line: usize,
    /// As wide as its advances, from its capitals' height to the baseline.
    pub frame: Rect,
    /// The byte at which it starts.
    start: usize,
}

impl TextLayout {
    /// In reading order.
    pub fn words(&self, segments: &[Segment<'_>]) -> Vec<Extract> {
        let mut inked: Vec<_> = segments.iter().filter(|segment| !segment.is_blank()).collect();
        inked.sort_by_key(|segment| (segment.line, segment.word));
        inked
            .chunk_by(|a, b| (a.line, a.word) == (b.line, b.word))
            .filter_map(|word| self.extract(word))
            .collect()
    }

    /// Each with the number of its span, in reading order.
    pub fn spans(&self, segments: &[Segment<'_>]) -> Vec<(usize, Extract)> {
        let spans_of = |segment: &Segment<'_>| &self.shaped.styles[segment.style].spans;
        let mut within: Vec<_> = (segments.iter().filter(|segment| !segment.bytes.is_empty()))
            .flat_map(|segment| spans_of(segment).iter().map(move |&span| (span, segment)))
            .collect();
        within.sort_by_key(|&(span, segment)| (span, segment.bytes.start));
        let stretches = within.chunk_by(|(span, a), (other, b)| {
            span == other && a.line == b.line && b.bytes.start <= a.bytes.end
        });
        let extract = |stretch: &[(usize, &Segment<'_>)]| {
            let inked: Vec<_> =
                stretch.iter().map(|&(_, segment)| segment).filter(|segment| !segment.is_blank()).collect();
            Some((stretch[0].0, self.extract(&inked)?))
        };
        let mut spans: Vec<_> = stretches.filter_map(extract).collect();
        spans.sort_by_key(|(_, extract)| extract.start);
        spans
    }

    fn extract(&self, segments: &[&Segment<'_>]) -> Option<Extract> {
        let typed = || segments.iter().map(|segment| &segment.bytes).filter(|bytes| !bytes.is_empty());
        let (start, end) = (typed().map(|bytes| bytes.start).min()?, typed().map(|bytes| bytes.end).max()?);
        let placed = |segment: &&Segment<'_>| {
            let frame = segment.frame();
            segment.track(frame.center().x).transform_rect_bbox(frame)
        };
        let text = self.shaped.text[start..end].replace(SOFT_HYPHEN, "");
        Some(Extract { text, line: segments[0].line, frame: enclosing(segments.iter().map(placed))?, start })
    }
}
