//! Annotations: the readings of ruby and the emphasis marks that stand beside letters.
//!
//! Each annotation belongs to one cluster, and counts in that cluster's ink. So it is fitted, turned, bent and painted
//! with its letter, and later steps need to know little of it.

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

use super::cluster::{Cluster, UPRIGHT};
use super::itemize::graphemes;
use super::options::CharacterStyle;
use crate::geometry::{Affine, Rect, enclosing};
use crate::marks::Emphasis;

/// A reading has this share of the size of its base, as in CSS.
pub(super) const READING_SIZE: f64 = 0.5;
/// The em square of Chinese, Japanese and Korean letters reaches this many em above the baseline.
pub(super) const IDEOGRAPHIC_ASCENT: f64 = 0.88;
/// In other text it reaches this many.
pub(super) const ALPHABETIC_ASCENT: f64 = 0.78;
/// Ink may pass its em square by this many em before it pushes an annotation away.
const LEEWAY: f64 = 0.03;
/// The middle of an emphasis mark lies this many em beyond the em square.
const MARK_DISTANCE: f64 = 0.23;
/// CSS gives these a mark, although Unicode counts them as punctuation.
const MARKED_PUNCTUATION: &str = "#%&@§¶‰‱＃％＆＠〽";

/// All that stands beside one cluster, in that cluster's coordinates.
#[derive(Clone)]
pub(super) struct Annotations {
    /// These are clusters of a reading. Each is drawn so many pixels farther right, to follow a base whose letter
    /// spacing is in pixels. That only moves a cluster towards the base's middle, so no bounds need to know of it.
    pub readings: Vec<(Cluster, f64)>,
    /// Each mark comes with the transform that places it.
    pub marks: Vec<(Emphasis, Affine)>,
    /// These are the bounds of the readings and the marks.
    pub ink: Rect,
    /// These are the bounds of the cluster's own glyphs.
    pub letter_ink: Option<Rect>,
}

/// The em square of a text's letters, beside which annotations stand.
#[derive(Clone, Copy)]
pub(super) struct EmSquare {
    pub is_in_column: bool,
    /// The square reaches this many em above the baseline, and the rest of an em below it.
    pub ascent: f64,
}

impl EmSquare {
    /// Returns the y of the square's top for letters of size `em`, or that of their `ink` if it is higher.
    pub fn top(self, em: f64, ink: Option<Rect>) -> f64 {
        ink.map_or(0.0, |ink| ink.y0 + LEEWAY * em).min(-self.ascent * em)
    }

    fn bottom(self, em: f64, ink: Option<Rect>) -> f64 {
        ink.map_or(0.0, |ink| ink.y1 - LEEWAY * em).max((1.0 - self.ascent) * em)
    }
}

impl Annotations {
    /// Iterates over the bounds of each cluster of a reading, and of each mark.
    pub fn inks(&self) -> impl Iterator<Item = Rect> {
        let marks = self.marks.iter().map(|(mark, place)| place.transform_rect_bbox(mark.bounds()));
        self.readings.iter().filter_map(|(reading, _)| reading.ink).chain(marks)
    }

    pub fn transform(&mut self, transform: Affine) {
        self.readings.iter_mut().for_each(|(reading, _)| reading.transform(transform));
        self.marks.iter_mut().for_each(|(_, place)| *place = transform * *place);
        self.ink = transform.transform_rect_bbox(self.ink);
        self.letter_ink = self.letter_ink.map(|ink| transform.transform_rect_bbox(ink));
    }
}

impl Cluster {
    /// Returns the bounds of the cluster's own glyphs, without its annotations.
    pub fn letter_ink(&self) -> Option<Rect> {
        self.annotations.as_ref().map_or(self.ink, |annotations| annotations.letter_ink)
    }

    /// Makes room in the cluster's ink for one more annotation, and returns the lists to add that annotation to.
    pub fn annotate(&mut self, ink: Rect) -> &mut Annotations {
        let letter_ink = self.ink;
        self.ink = enclosing(self.ink.into_iter().chain([ink]));
        let first = || Box::new(Annotations { readings: Vec::new(), marks: Vec::new(), ink, letter_ink });
        let annotations = self.annotations.get_or_insert_with(first);
        annotations.ink = annotations.ink.union(ink);
        annotations
    }
}

/// Gives each letter of an emphasised style its mark. `is_below` says whether a style's marks lie below the line, and
/// `has_reading` whether a cluster is of a base, whose mark then lies beyond its reading.
pub(super) fn add_emphasis(
    text: &str,
    styles: &[CharacterStyle],
    clusters: &mut [Cluster],
    square: EmSquare,
    is_below: &dyn Fn(usize) -> bool,
    has_reading: &dyn Fn(&Cluster) -> bool,
) {
    for alike in clusters.chunk_by_mut(|a, b| a.style == b.style) {
        let CharacterStyle { emphasis, size: em, .. } = styles[alike[0].style];
        if emphasis == Emphasis::None {
            continue;
        }
        // All the marks of a stretch are level, and clear of its tallest or deepest letter.
        let ink = enclosing(alike.iter().filter_map(|cluster| cluster.ink));
        let is_below = !square.is_in_column && is_below(alike[0].style);
        let bounds = emphasis.bounds();
        for cluster in alike.iter_mut().filter(|cluster| cluster.ink.is_some()) {
            let y = if is_below {
                square.bottom(em, ink) + MARK_DISTANCE * em
            } else {
                square.top(em, ink)
                    - (MARK_DISTANCE + if has_reading(cluster) { READING_SIZE } else { 0.0 }) * em
            };
            let own_text = &text[cluster.bytes.clone()];
            if !own_text.starts_with(takes_mark) {
                continue;
            }
            // A ligature has a mark for each of its letters, and digits that share an upright cell have one.
            let count = if cluster.upright { 1 } else { graphemes(own_text).len() };
            for letter in 0..count {
                let x = cluster.advance * (letter as f64 + 0.5) / count as f64;
                let turn = if square.is_in_column { UPRIGHT } else { Affine::IDENTITY };
                let place = turn.then_scale(em).then_translate((x, y).into());
                cluster.annotate(place.transform_rect_bbox(bounds)).marks.push((emphasis, place));
            }
        }
    }
}

fn takes_mark(character: char) -> bool {
    let category = CodePointMapData::<GeneralCategory>::new().get(character);
    !GeneralCategoryGroup::Punctuation.contains(category) || MARKED_PUNCTUATION.contains(character)
}
