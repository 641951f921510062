//! Settles the rooms of texts that lie beside or on each other, since any number of them may get new words at once.

use super::choice::Choice;
use super::flatten::FlatText;
use super::old_words::{OldWords, Setting};
use crate::geometry::{Affine, Point, Rect};

/// Rooms that are side by side stay this many em apart, and those above each other this many.
const GAP_BESIDE: f64 = 0.6;
const GAP_BETWEEN_LINES: f64 = 0.2;

/// Divides the space that two texts could both grow into. The larger text gets more of it, and a box keeps all that
/// its designer gave it.
pub(super) fn share_gaps(texts: &[FlatText<'_>], choices: &mut [Choice]) {
    for (first, a) in texts.iter().enumerate() {
        for (second, b) in texts.iter().enumerate().skip(first + 1) {
            if !(is_upright(&a.old) && is_upright(&b.old) && a.must_avoid(b) && b.must_avoid(a)) {
                continue;
            }
            // All that follows is in the first text's line space.
            let to_a = a.old.from_canvas * b.old.to_canvas;
            let claim = |old: &OldWords, choice: &Choice, map: Affine| Claim {
                ink: map.transform_rect_bbox(old.ink),
                area: map.transform_rect_bbox(choice.area),
                is_fixed: matches!(old.setting, Setting::Box(_)),
            };
            let claims =
                [claim(&a.old, &choices[first], Affine::IDENTITY), claim(&b.old, &choices[second], to_a)];
            if let Some([area_a, area_b]) = divide(claims, a.old.em.min(b.old.em)) {
                choices[first].area = choices[first].usable(area_a, &a.old);
                choices[second].area =
                    choices[second].usable(to_a.inverse().transform_rect_bbox(area_b), &b.old);
            }
        }
    }
}

/// Returns whether the text's lines run along an axis of the canvas.
fn is_upright(old: &OldWords) -> bool {
    let [xx, xy, yx, yy, ..] = old.to_canvas.as_coeffs();
    (xy == 0.0 && yx == 0.0) || (xx == 0.0 && yy == 0.0)
}

#[derive(Clone, Copy)]
struct Claim {
    ink: Rect,
    area: Rect,
    is_fixed: bool,
}

/// Returns the two areas once they no longer overlap, or `None` if they never did.
fn divide(claims: [Claim; 2], em: f64) -> Option<[Rect; 2]> {
    let [a, b] = claims;
    if a.area.intersect(b.area).area() <= 0.0 {
        return None;
    }
    // Dividing the height leaves both texts their long lines, so it is preferred.
    let shared_height = a.ink.y1.min(b.ink.y1) - a.ink.y0.max(b.ink.y0);
    if shared_height < 0.25 * a.ink.height().min(b.ink.height()) {
        return Some(divide_height(claims, GAP_BETWEEN_LINES * em));
    }
    let transposed = |rect: Rect| Rect::new(rect.y0, rect.x0, rect.y1, rect.x1);
    let claims =
        claims.map(|claim| Claim { ink: transposed(claim.ink), area: transposed(claim.area), ..claim });
    Some(divide_height(claims, GAP_BESIDE * em).map(transposed))
}

fn divide_height([a, b]: [Claim; 2], gap: f64) -> [Rect; 2] {
    if a.ink.center().y > b.ink.center().y {
        let [upper, lower] = divide_height([b, a], gap);
        return [lower, upper];
    }
    let space = (b.ink.y0 - a.ink.y1 - gap).max(0.0);
    let fair = a.ink.y1 + space * a.ink.height() / (a.ink.height() + b.ink.height());
    // What one text cannot reach goes to the other.
    let end = match (a.is_fixed, b.is_fixed) {
        (true, true) => return [a.area, b.area],
        (true, false) => a.area.y1,
        (false, true) => b.area.y0 - gap,
        (false, false) => fair.max(b.area.y0 - gap).min(a.area.y1),
    };
    let upper = if a.is_fixed { a.area } else { Rect { y1: end.min(a.area.y1).max(a.ink.y1), ..a.area } };
    let lower =
        if b.is_fixed { b.area } else { Rect { y0: (end + gap).max(b.area.y0).min(b.ink.y0), ..b.area } };
    [upper, lower]
}

/// Gives the copies of a text, such as its shadow, its outline or its reflection, the room of the topmost one that is
/// not flipped. New words then have the same size and the same lines in all of them.
pub(super) fn match_twins(texts: &[FlatText<'_>], choices: &mut [Choice]) {
    for (index, text) in texts.iter().enumerate() {
        let twins = (0..texts.len()).filter(|&other| are_twins(text, &texts[other]));
        let Some(model) = twins.max_by_key(|&twin| !texts[twin].content.transform.is_flipped) else {
            continue;
        };
        if model != index
            && let (Setting::Point(own), Setting::Point(its)) = (text.old.setting, texts[model].old.setting)
        {
            // A reflection may be squashed, and its room then shrinks as its size does.
            let scale = Affine::scale(text.old.em / texts[model].old.em);
            let map = Affine::translate(own.to_vec2()) * scale * Affine::translate(-its.to_vec2());
            let choice = choices[model];
            let anchor_x = (map * Point::new(choice.anchor_x, its.y)).x;
            choices[index] = Choice { area: map.transform_rect_bbox(choice.area), anchor_x, ..choice };
        }
    }
}

fn are_twins(a: &FlatText<'_>, b: &FlatText<'_>) -> bool {
    const MIN_OVERLAP: f64 = 0.5;
    /// The ends of a reflection lie within this many em of its text's.
    const MAX_OFFSET_IN_EM: f64 = 0.25;
    let (own, its) = (a.content, b.content);
    let is_shifted_copy = own.size == its.size && a.overlap(b) >= MIN_OVERLAP;
    let is_reflection = || {
        let ink = (a.old.from_canvas * b.old.to_canvas).transform_rect_bbox(b.old.ink);
        let offset = (ink.x0 - a.old.ink.x0).abs().max((ink.x1 - a.old.ink.x1).abs());
        own.transform.is_flipped != its.transform.is_flipped
            && offset <= MAX_OFFSET_IN_EM * a.old.em
            && a.old.ink.inflate(0.0, a.old.em).overlaps(ink)
    };
    own.alignment == its.alignment
        && (is_shifted_copy || is_reflection())
        && own.characters().eq(its.characters())
}
