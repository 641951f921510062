//! Trimming the empty halves of full-width marks, as CSS's `text-spacing-trim` does.
//!
//! Marks are judged by their ink, so that this works in any font, with or without `halt`, and for each region's
//! forms: a Taiwanese comma is centred and has no empty half.

use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;

use super::cluster::Cluster;
use super::options::CharacterStyle;
use crate::geometry::Affine;

/// A full-width punctuation mark, by where its empty room lies.
#[derive(Clone, Copy)]
enum WideMark {
    /// The mark's first half is empty, by this many em.
    Opening(f64),
    /// The mark's second half is empty, by this many em.
    Closing(f64),
    /// The mark is a centred dot or an ideographic space, beside which another mark needs no room of its own.
    Middle,
}

/// Closes up neighbouring marks in one paragraph, and notes what each of the other marks gives up at a line's end.
pub(super) fn trim_marks(text: &str, styles: &[CharacterStyle], clusters: &mut [Cluster]) {
    if clusters.iter().all(|cluster| text.as_bytes()[cluster.bytes.start].is_ascii()) {
        return;
    }
    let sizes: Vec<_> = clusters.iter().map(|cluster| styles[cluster.style].size).collect();
    let marks: Vec<_> = clusters.iter().zip(&sizes).map(|(cluster, &em)| mark(text, cluster, em)).collect();
    for (i, cluster) in clusters.iter_mut().enumerate() {
        match marks[i] {
            Some(WideMark::Opening(empty)) => match i.checked_sub(1).and_then(|before| marks[before]) {
                Some(WideMark::Closing(_)) if sizes[i - 1] < sizes[i] => cluster.trim[0] = empty,
                Some(_) => {
                    cluster.transform(Affine::translate((-empty, 0.0)));
                    cluster.advance -= empty;
                }
                None => cluster.trim[0] = empty,
            },
            Some(WideMark::Closing(empty)) => match marks.get(i + 1).copied().flatten() {
                // Between a closing and an opening mark one empty half stays, which is that of the larger mark.
                Some(WideMark::Opening(_)) if sizes[i + 1] <= sizes[i] => cluster.trim[1] = empty,
                Some(_) => cluster.advance -= empty,
                None => cluster.trim[1] = empty,
            },
            _ => {}
        }
    }
}

/// Classifies a cluster, if it is a full-width mark. `em` is the cluster's own size, in the layer's em.
fn mark(text: &str, cluster: &Cluster, em: f64) -> Option<WideMark> {
    /// Empty room of at least this share of the advance counts as an empty half. Heavy marks reach a little
    /// over the middle.
    const HALF: f64 = 0.42;
    let character = text[cluster.bytes.clone()].chars().next()?;
    let is_shared_with_latin = matches!(character, '‘' | '’' | '“' | '”' | '·' | '‧');
    let is_cjk_mark = matches!(character, '・' | '\u{3000}'..='\u{301f}' | '\u{ff01}'..='\u{ff60}');
    let may_be_wide = is_shared_with_latin || is_cjk_mark;
    if !may_be_wide || cluster.is_right_to_left() || !(0.75 * em..1.25 * em).contains(&cluster.advance) {
        return None;
    }
    if "\u{3000}·‧・".contains(character) {
        return Some(WideMark::Middle);
    }
    let empty = |room: f64| (room >= HALF * cluster.advance).then_some(room.min(cluster.advance / 2.0));
    let ink = cluster.ink?;
    let opening = empty(ink.x0).map(WideMark::Opening);
    let closing = empty(cluster.advance - ink.x1).map(WideMark::Closing);
    // A thin centred mark has nearly half of its room on each side.
    let centred = ink.center().x > 0.4 * cluster.advance;
    match CodePointMapData::<GeneralCategory>::new().get(character) {
        GeneralCategory::OpenPunctuation | GeneralCategory::InitialPunctuation => opening,
        GeneralCategory::ClosePunctuation | GeneralCategory::FinalPunctuation => closing,
        _ if "、。，．：；".contains(character) => {
            closing.filter(|_| !centred).or(Some(WideMark::Middle))
        }
        _ if "！？".contains(character) => closing.filter(|_| !centred),
        _ => None,
    }
}
