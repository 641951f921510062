//! Chooses a text's room among the clear rectangles round its old words, and how new words align in it.
//!
//! A wide, low rectangle and a narrow, high one may both be clear. The one that would let longer words be largest
//! wins. It keeps a margin from whatever stops it, but never a wider one than the old words kept.

use super::clearance::{Clearance, Gap, Obstacle};
use super::old_words::{OldWords, Setting};
use crate::geometry::{Point, Rect};
use crate::photoshop::model::{LineAlignment, TextContent, TextFrame, TextRoom};

/// The margin at the ends of the lines is this many em, within these shares of the clear length.
const END_MARGIN_IN_EM: f64 = 0.5;
const MIN_END_MARGIN: f64 = 0.06;
const MAX_END_MARGIN: f64 = 0.12;
/// The room's corners keep only this share of that margin, so that a round plate does not cost it twice.
const CORNER_SHARE: f64 = 0.3;
/// The margin above and below is this many em, or this share of the clear height if that is more.
const SIDE_MARGIN_IN_EM: f64 = 0.3;
const MIN_SIDE_MARGIN: f64 = 0.08;
/// It is at most this share of the old words' margin, since those may have had no descenders or accents.
const MAX_SHARE_OF_OLD_MARGIN: f64 = 0.7;
/// Above and below, it also keeps this share of the canvas's shorter side from the canvas's edges.
const CANVAS_MARGIN: f64 = 0.08;
/// A room reaches at most this many em above or below the old words, which holds two more lines.
const MAX_GROWTH_IN_EM: f64 = 2.7;

/// What is decided for one text, in its line space.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    /// The room of point text, or the new box of box text.
    pub area: Rect,
    pub alignment: LineAlignment,
    /// The x that the lines are aligned to.
    pub anchor_x: f64,
    /// Which side of the old lines new ones keep, if there are more of them or they are smaller.
    pub side: LineAlignment,
}

impl Choice {
    /// Leaves a text with its old words' bounds, or with its box.
    pub fn unchanged(old: &OldWords) -> Self {
        let (area, anchor_x) = match old.setting {
            Setting::Point(anchor) => (old.ink, anchor.x),
            Setting::Box(area) => (area, area.x0 + share(old.alignment) * area.width()),
        };
        Self { area, alignment: old.alignment, anchor_x, side: LineAlignment::Start }
    }

    /// `bounds` is the text's part of the canvas, and `others` are the texts that it must keep clear of.
    pub fn new(old: &OldWords, clearance: &Clearance<'_>, bounds: Rect, others: &[&OldWords]) -> Self {
        let mut choice = Self::unchanged(old);
        let along = clearance.along_lines();
        let upwards = clearance.upwards();
        let downwards = clearance.downwards();
        if let Setting::Point(_) = old.setting {
            choice.align(old, along, bounds, others);
            let reach = |steps: &[(f64, Gap)]| steps[steps.len() - 1].0;
            choice.side = nearer_side(old.ink.y0 - reach(&upwards), reach(&downwards) - old.ink.y1, old.em);
        }

        let limits = limits_across(old, bounds);
        let given = choice.area;
        let mut best_worth = f64::NEG_INFINITY;
        for &(top, above) in &upwards {
            for &(bottom, below) in &downwards {
                let clear = Rect::new(above.start.max(below.start), top, above.end.min(below.end), bottom);
                let inner = within_margins(clear, old, along);
                let area = match old.setting {
                    Setting::Point(_) => {
                        Rect { y0: inner.y0.max(limits.y0), y1: inner.y1.min(limits.y1), ..inner }
                    }
                    Setting::Box(_) => cut_box(given, clear, inner, old.alignment),
                };
                let area = choice.usable(area, old);
                let worth = worth(area, old);
                if worth > best_worth {
                    best_worth = worth;
                    choice.area = area;
                }
            }
        }
        choice
    }

    /// Aligns new words as the old ones looked, where spaces or the designer's hand had moved those.
    fn align(&mut self, old: &OldWords, along: Gap, bounds: Rect, others: &[&OldWords]) {
        /// Side bearings may put the middle of a line's ink this many em from the middle of its advances.
        const MAX_BEARING: f64 = 0.2;
        let middle = old.ink.center().x;
        let is_one_line = old.line_count == 1;
        match old.alignment {
            LineAlignment::Center => {
                if is_one_line && (self.anchor_x - middle).abs() > MAX_BEARING * old.em {
                    self.anchor_x = middle;
                }
            }
            _ if is_one_line && looks_centred(old, along, bounds, others) => {
                self.alignment = LineAlignment::Center;
                self.anchor_x = middle;
            }
            LineAlignment::Start if self.anchor_x < along.start - MAX_BEARING * old.em => {
                self.anchor_x = old.ink.x0
            }
            LineAlignment::End if self.anchor_x > along.end + MAX_BEARING * old.em => {
                self.anchor_x = old.ink.x1
            }
            LineAlignment::Start | LineAlignment::End => {}
        }
    }

    /// Returns the part of `area` that lines with this alignment can reach. For point text, it holds the old words.
    pub fn usable(&self, area: Rect, old: &OldWords) -> Rect {
        let x = self.anchor_x;
        let (x0, x1) = match self.alignment {
            LineAlignment::Start => (x, area.x1),
            LineAlignment::End => (area.x0, x),
            LineAlignment::Center => {
                let for_old_words = (x - old.ink.x0).max(old.ink.x1 - x);
                let half = (x - area.x0).min(area.x1 - x);
                let half = if let Setting::Box(given) = old.setting {
                    half.max(for_old_words).min(given.width() / 2.0)
                } else {
                    half
                };
                (x - half, x + half)
            }
        };
        let area = Rect { x0, x1, ..area };
        if let Setting::Point(_) = old.setting { area.union(old.ink) } else { area }
    }

    /// Writes the choice into the text that `old` was measured from.
    pub fn apply(self, old: &OldWords, text: &mut TextContent) {
        let area = old.to_layer.transform_rect_bbox(self.area);
        match (&mut text.frame, old.setting) {
            (TextFrame::Point { .. }, Setting::Point(anchor)) => {
                text.alignment = self.alignment;
                text.frame = TextFrame::Point {
                    anchor: old.to_layer * Point::new(self.anchor_x, anchor.y),
                    room: TextRoom::Found { area: area.expand(), side: self.side },
                };
            }
            // A warp bends the whole box, and justified lines fill it, so both would change with the box.
            (TextFrame::Box { area: given, is_justified: false, .. }, _) if text.warp.is_none() => {
                *given = area
            }
            _ => {}
        }
    }
}

fn share(alignment: LineAlignment) -> f64 {
    match alignment {
        LineAlignment::Start => 0.0,
        LineAlignment::Center => 0.5,
        LineAlignment::End => 1.0,
    }
}

/// Returns whether the old words had about as much space before them as after them, either on the canvas or between
/// the things that stop their line.
fn sits_in_middle(old: &OldWords, along: Gap, bounds: Rect) -> bool {
    /// The two spaces may differ by these shares of the canvas, or of the clear length and of their own sum.
    const OF_CANVAS: f64 = 0.025;
    const OF_LENGTH: f64 = 0.08;
    const OF_SPACE: f64 = 0.3;
    let spaces = |start: f64, end: f64| (old.ink.x0 - start, end - old.ink.x1);
    let canvas = old.from_canvas.transform_rect_bbox(bounds);
    let (before, after) = spaces(canvas.x0, canvas.x1);
    if (before - after).abs() <= (OF_CANVAS * canvas.width()).min(OF_SPACE * (before + after)) {
        return true;
    }
    // Words between a logo and the canvas's side belong with the logo, however even their spaces are.
    let is_enclosed = along.obstacles[0] == along.obstacles[1] && along.obstacles[0] != Obstacle::None;
    let (before, after) = spaces(along.start, along.end);
    is_enclosed
        && (before - after).abs() <= (OF_LENGTH * (along.end - along.start)).min(OF_SPACE * (before + after))
}

/// Returns whether a line that is aligned to one side was placed so as to look centred. A text of another length, just
/// above or below it, settles that by being flush with that side or by sharing its middle.
fn looks_centred(old: &OldWords, along: Gap, bounds: Rect, others: &[&OldWords]) -> bool {
    const MAX_OFFSET_IN_EM: f64 = 0.2;
    const MAX_DISTANCE_IN_EM: f64 = 2.0;
    let mut shares_a_middle = false;
    for other in others {
        let ink = (old.from_canvas * other.to_canvas).transform_rect_bbox(other.ink);
        let em = old.em.max(other.em);
        if !old.ink.inflate(0.0, MAX_DISTANCE_IN_EM * em).overlaps(ink) {
            continue;
        }
        let side = |ink: Rect| ink.x0 + share(old.alignment) * ink.width();
        let is_flush = (side(ink) - side(old.ink)).abs() <= MAX_OFFSET_IN_EM * em;
        let shares_middle = (ink.center().x - old.ink.center().x).abs() <= MAX_OFFSET_IN_EM * em;
        if is_flush && !shares_middle {
            return false;
        }
        shares_a_middle |= shares_middle && !is_flush;
    }
    shares_a_middle || sits_in_middle(old, along, bounds)
}

/// Returns the side that has clearly less space, from which new lines should grow away.
fn nearer_side(above: f64, below: f64, em: f64) -> LineAlignment {
    /// Spaces are alike unless one is this many times the other, once both have grown by a descender's depth.
    const MIN_RATIO: f64 = 1.6;
    let [above, below] = [above, below].map(|space| space.max(0.0) + 0.25 * em);
    if below > MIN_RATIO * above {
        LineAlignment::Start
    } else if above > MIN_RATIO * below {
        LineAlignment::End
    } else {
        LineAlignment::Center
    }
}

/// Returns a rectangle whose top and bottom no room may pass, however much is clear. It holds the old words.
fn limits_across(old: &OldWords, bounds: Rect) -> Rect {
    let ink = old.ink;
    let canvas = old.from_canvas.transform_rect_bbox(bounds);
    let margin = |old_margin: f64| {
        (CANVAS_MARGIN * canvas.size().min_side()).min(MAX_SHARE_OF_OLD_MARGIN * old_margin)
    };
    let top = (canvas.y0 + margin(ink.y0 - canvas.y0)).max(ink.y0 - MAX_GROWTH_IN_EM * old.em);
    let bottom = (canvas.y1 - margin(canvas.y1 - ink.y1)).min(ink.y1 + MAX_GROWTH_IN_EM * old.em);
    Rect { y0: top.min(ink.y0), y1: bottom.max(ink.y1), ..ink }
}

/// Takes the margins off a `clear` rectangle. The result holds the old words.
fn within_margins(clear: Rect, old: &OldWords, along: Gap) -> Rect {
    let ink = old.ink;
    let length = along.end - along.start;
    let at_ends = (END_MARGIN_IN_EM * old.em).max(MIN_END_MARGIN * length).min(MAX_END_MARGIN * length);
    let at_sides = (SIDE_MARGIN_IN_EM * old.em).max(MIN_SIDE_MARGIN * clear.height());
    Rect::new(
        (along.start + at_ends).max(clear.x0 + CORNER_SHARE * at_ends).min(ink.x0),
        (clear.y0 + at_sides.min(MAX_SHARE_OF_OLD_MARGIN * (ink.y0 - clear.y0))).min(ink.y0),
        (along.end - at_ends).min(clear.x1 - CORNER_SHARE * at_ends).max(ink.x1),
        (clear.y1 - at_sides.min(MAX_SHARE_OF_OLD_MARGIN * (clear.y1 - ink.y1))).max(ink.y1),
    )
}

/// Moves each side of a text's box that lies beyond what is `clear` back to the margin, `inner`. The first line hangs
/// from the box's top, so that stays.
fn cut_box(given: Rect, clear: Rect, inner: Rect, alignment: LineAlignment) -> Rect {
    /// The old lines must still fit, and their advances are longer than their ink by about this share.
    const BEARINGS: f64 = 0.02;
    let spare = BEARINGS * inner.width();
    let cuts_start = given.x0 < clear.x0 && alignment != LineAlignment::Start;
    let cuts_end = given.x1 > clear.x1 && alignment != LineAlignment::End;
    Rect::new(
        if cuts_start { given.x0.max(inner.x0 - spare) } else { given.x0 },
        given.y0,
        if cuts_end { given.x1.min(inner.x1 + spare) } else { given.x1 },
        if given.y1 > clear.y1 { given.y1.min(inner.y1) } else { given.y1 },
    )
}

/// Estimates how large longer words would be in `area`, as a sum of shares of the old size.
fn worth(area: Rect, old: &OldWords) -> f64 {
    /// The words that are tried are this many times as long as the old ones.
    const LENGTHS: [f64; 2] = [1.5, 3.0];
    /// Wrapped lines are about this many em apart, and fill about this share of their length.
    const PITCH: f64 = 1.2;
    const FILL: f64 = 0.75;
    /// Among rooms that hold all of those words, the largest wins.
    const WEIGHT_OF_AREA: f64 = 1e-4;
    let old_length = old.ink.width() * old.line_count as f64;
    let worth_for = |length: f64| {
        // A line with both ascenders and descenders is about an em high.
        let in_old_lines =
            (area.width() * old.line_count as f64 / length).min(area.height() / old.em).min(1.0);
        let wrapped = (FILL * area.area() / (length * PITCH * old.em)).sqrt().min(1.0);
        in_old_lines + in_old_lines.max(wrapped)
    };
    LENGTHS.map(|factor| worth_for(factor * old_length)).iter().sum::<f64>()
        + WEIGHT_OF_AREA * area.area() / old.ink.area()
}
