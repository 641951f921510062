//! Fits a plate that is no rectangle round a group's layers, and those layers within the group's box.

use kurbo::Shape as _;

use super::frame::{Frame, FrameContent, Plate};
use super::layer::{Container, Layout};
use super::stacked::{Arranged, SLACK};
use crate::effect::EffectSpecs;
use crate::error::Result;
use crate::geometry::{Rect, Size, Vec2, enclosing};
use crate::marks::{ShapedPlate, Tail};
use crate::tree::{GroupNode, PlateNode};

/// The layers are laid out again at most this many times.
const MAX_ROUNDS: usize = 6;
/// The layers get this share of the room that is estimated for them, so that the search ends inside the box.
const SPARE: f64 = 0.995;
/// The search ends once the layers could grow by less than this factor.
const MIN_GAIN: f64 = 1.015;

/// A plate round layers of no thickness still has details of this many pixels, since lengths are divided by them.
const MIN_EM: f64 = 0.01;

/// How well a plate suits its group's box.
struct Trial {
    /// These are the bounds of the layers' frames.
    hugged: Rect,
    fits: bool,
    /// The layers take this much room about their middle. Text is fitted by its ink, so that counts and not its frame.
    taken: Size,
    /// The plate would just fill the box if the layers grew by these factors, across and down.
    growth: Vec2,
}

impl Layout<'_> {
    /// Lays the layers out again in less room than `container` has, if their shaped plate leaves `area`. How far a plate
    /// reaches beyond its layers depends on their proportions, and so is known only once they are laid out.
    pub(super) fn with_room_for_shape<'a>(
        &self,
        group: &'a GroupNode,
        area: Rect,
        container: Container,
        mut best: Arranged<'a>,
    ) -> Result<Arranged<'a>> {
        let overflows = |arranged: &Arranged<'_>| {
            arranged.overflow.is_some() || arranged.frames.iter().any(Frame::overflows)
        };
        let Some((mut trial, whole_room)) = self.trial(group, area, &best)?.zip(container.text_box) else {
            return Ok(best);
        };
        // A layer with a place of its own may be what sticks out, and less room would not mend that.
        if trial.fits || !area.contains_rect(trial.hugged) || overflows(&best) {
            return Ok(best);
        }
        // This is the area of the largest layers so far whose plate fits.
        let mut best_area = None;
        for _ in 0..MAX_ROUNDS {
            let size =
                Size::new(trial.taken.width * trial.growth.x, trial.taken.height * trial.growth.y) * SPARE;
            if !(size.is_finite() && size.min_side() > self.scale) {
                break;
            }
            let room = Rect::from_center_size(area.center(), size.min(whole_room.size()));
            let whole = container.whole.map(|whole| whole.intersect(room));
            let arranged = self.layers(group, &Container { text_box: Some(room), whole, ..container })?;
            let Some(next) = self.trial(group, area, &arranged)?.filter(|_| !overflows(&arranged)) else {
                break;
            };
            trial = next;
            let own_area = trial.fits.then_some(trial.hugged.area());
            if own_area >= best_area {
                (best, best_area) = (arranged, own_area);
            }
            if trial.fits && trial.growth.x.min(trial.growth.y) < MIN_GAIN {
                break;
            }
        }
        Ok(best)
    }

    /// Measures the plate round these layers, if they have one.
    fn trial(&self, group: &GroupNode, area: Rect, arranged: &Arranged<'_>) -> Result<Option<Trial>> {
        let plate = self.plate(group.plate.as_ref(), &arranged.frames)?;
        let Some((_, Plate { shaped: Some((_, reach)), padding, .. })) = plate else { return Ok(None) };
        let hugged = enclosing(arranged.frames.iter().filter_map(Frame::placed_rect)).unwrap_or_default();
        // The plate is taken to grow in proportion to the layers, but for its padding.
        let beyond = reach - hugged;
        let within = |side: f64, hugged: f64, beyond: f64, padding: f64| {
            (side - 2.0 * padding) / (hugged + 2.0 * (beyond - padding))
        };
        let growth = Vec2::new(
            within(area.width(), hugged.width(), beyond.x0.max(beyond.x1), padding.x),
            within(area.height(), hugged.height(), beyond.y0.max(beyond.y1), padding.y),
        );
        let ink = enclosing(arranged.frames.iter().flat_map(ink_boxes)).unwrap_or(hugged)
            - hugged.center().to_vec2();
        let taken = Size::new(ink.x1.max(-ink.x0), ink.y1.max(-ink.y0)) * 2.0;
        let slack = SLACK * self.scale / 2.0;
        Ok(Some(Trial { hugged, fits: area.inflate(slack, slack).contains_rect(reach), taken, growth }))
    }
}

/// Returns a plate's frame, the plate, and the room that it takes with any short tail. `padded` is where a plain plate
/// would lie.
pub(super) fn shaped_plate(
    keys: &PlateNode,
    layers: &[Frame<'_>],
    padded: Rect,
    padding: Vec2,
) -> (Rect, (ShapedPlate, Rect)) {
    let inks: Vec<_> = layers.iter().flat_map(ink_boxes).collect();
    let held = if keys.form.shape.is_oval() {
        inks.iter().map(|ink| ink.inflate(padding.x, padding.y)).collect()
    } else {
        vec![inks.iter().fold(padded, |all, &ink| all.union(ink))]
    };
    let em = largest_text(layers).unwrap_or(padded.size().min_side() / 2.0).max(MIN_EM);
    let plate = ShapedPlate { shape: keys.form.shape, held, em, seed: keys.form.seed, is_inline: false };
    let frame = plate.outline(Tail::None).bounding_box();
    let reach = plate.outline(keys.form.tail.in_layout()).bounding_box();
    (frame, (plate, reach))
}

/// Returns rectangles in the parent's coordinates that together hold a layer's ink and strokes.
fn ink_boxes(frame: &Frame<'_>) -> Vec<Rect> {
    let (own, effects) = match &frame.content {
        _ if frame.node.clip => return Vec::new(),
        FrameContent::Text(text, layout) => (layout.held_boxes(), text.effects_in_use(&frame.node.effects)),
        FrameContent::Group(layers, None) => {
            (layers.iter().flat_map(ink_boxes).collect(), vec![frame.node.effects.clone()])
        }
        _ => (Vec::from_iter(frame.content_rect()), vec![frame.node.effects.clone()]),
    };
    let stroke = EffectSpecs::outset(&effects, frame.em()).stroke;
    let map = frame.map();
    own.into_iter().map(|ink| map.bounds(ink).inflate(stroke, stroke)).collect()
}

/// Returns the size of the largest text among these layers and within them.
fn largest_text(layers: &[Frame<'_>]) -> Option<f64> {
    let size = |frame: &Frame<'_>| match &frame.content {
        FrameContent::Text(_, layout) => layout.ink().map(|_| layout.size()),
        FrameContent::Group(layers, _) => largest_text(layers),
        _ => None,
    };
    layers.iter().filter_map(size).reduce(f64::max)
}
