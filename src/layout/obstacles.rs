//! Gathers the subjects that a layer with `avoid` keeps clear of.

use super::frame::{Frame, FrameContent};
use super::layer::Layout;
use crate::budget::rates;
use crate::effect::EffectSpecs;
use crate::error::Result;
use crate::geometry::Rect;
use crate::paint::{FramedPicture, PaintSpec};
use crate::platform::require_full_module;
use crate::tree::Tree;

/// Rectangles that cover one picture's subject, in the coordinates of some scene or group.
type Parts = Vec<Rect>;

/// The subjects below a layer, in the coordinates of its parent.
#[derive(Clone, Default)]
pub(crate) struct Obstacles {
    /// Each subject has at least one part.
    pub(super) subjects: Vec<Parts>,
    /// If this is given, there are other subjects whose place is not known, and it tells the user what to do.
    pub(super) unplaced: Option<&'static str>,
}

impl Obstacles {
    /// Returns what the layers see in a group that will be moved or turned once they are laid out.
    pub(super) fn for_moved_group(&self) -> Self {
        let advice = "this layer's group is turned, stacked or placed with \"at\", so the layer cannot tell where the \
                      subjects outside that group are. Give this key to a group that has a box";
        Self {
            subjects: Vec::new(),
            unplaced: if self.subjects.is_empty() { self.unplaced } else { Some(advice) },
        }
    }
}

impl Layout<'_> {
    /// Returns the subjects of the scene's background, if any layer avoids them.
    pub fn obstacles_in_background(&self, tree: &Tree) -> Result<Obstacles> {
        let mut obstacles = Obstacles::default();
        if !tree.layers.iter().any(|layer| layer.any(&|node| node.avoid)) {
            return Ok(obstacles);
        }
        for picture in tree.background.iter().flat_map(|fill| fill.pictures()) {
            match tree.canvas {
                Some(canvas) => obstacles.subjects.extend(self.subject_of(picture, canvas)?),
                None if picture.subject.is_some() => {
                    obstacles.unplaced = Some("avoiding the background's subject needs a fixed \"canvas\"");
                }
                None => {}
            }
        }
        Ok(obstacles)
    }

    /// Returns the subjects in the last of these layers, in the coordinates of their parent.
    pub(super) fn subjects_in_last(&self, frames: &[Frame<'_>]) -> Result<Vec<Parts>> {
        require_full_module("subjects")?;
        let Some(frame) = frames.last().filter(|frame| frame.node.compositing.opacity > 0.0) else {
            return Ok(Vec::new());
        };
        let mut subjects = match &frame.content {
            FrameContent::Picture(own) => Vec::from_iter(self.subject_of(&own.picture, frame.rect)?),
            FrameContent::Path(_, fill) => self.subjects_in_paint(fill, frame.rect)?,
            FrameContent::Group(layers, plate) => {
                let paint = plate.as_ref().and_then(|plate| plate.paint);
                let mut within =
                    paint.map_or(Ok(Vec::new()), |paint| self.subjects_in_paint(paint, frame.rect))?;
                for count in 1..=layers.len() {
                    within.extend(self.subjects_in_last(&layers[..count])?);
                }
                within
            }
            FrameContent::Text(..) | FrameContent::Adjustment => Vec::new(),
        };
        if subjects.is_empty() {
            return Ok(subjects);
        }

        // A layer shows only within its mask's box, and within its base if it is clipped.
        let base = frames.iter().rfind(|below| frame.node.clip && !below.node.clip);
        let windows = [frame.node.mask.as_ref().and_then(|mask| mask.own_box), base.and_then(Frame::extent)];
        let map = frame.map();
        // The outline round a cut-out is part of what must be avoided.
        let stroke = EffectSpecs::outset(std::slice::from_ref(&frame.node.effects), frame.em()).stroke;
        let points = if map.affine().is_some() { 4.0 } else { rates::POINTS_PER_WARPED_RECT };
        for parts in &mut subjects {
            self.budget.meter(points * map.work() * parts.len() as f64, "placing subjects")?;
            for part in parts.iter_mut() {
                *part = windows
                    .into_iter()
                    .flatten()
                    .fold(map.bounds(*part).inflate(stroke, stroke), |part, window| part.intersect(window));
            }
            parts.retain(|part| !part.is_zero_area());
        }
        subjects.retain(|parts| !parts.is_empty());
        Ok(subjects)
    }

    fn subjects_in_paint(&self, paint: &PaintSpec, frame: Rect) -> Result<Vec<Parts>> {
        let mut subjects = Vec::new();
        match paint {
            PaintSpec::Picture(picture) => subjects.extend(self.subject_of(picture, frame)?),
            PaintSpec::List(paints) => {
                for paint in paints.iter() {
                    subjects.extend(self.subjects_in_paint(paint, frame)?);
                }
            }
            _ => {}
        }
        Ok(subjects)
    }

    /// Returns what shows of a picture's subject in its `frame`, if anything does.
    fn subject_of<Length, Chain>(
        &self,
        picture: &FramedPicture<Length, Chain>,
        frame: Rect,
    ) -> Result<Option<Parts>> {
        if picture.subject.is_none() || frame.is_zero_area() {
            return Ok(None);
        }
        let parts = picture.subject_parts(self.pictures.size(&picture.source, self.limits)?, frame);
        self.budget.meter(rates::SUBJECT_PART * parts.len(), "placing subjects")?;
        Ok(Some(parts).filter(|parts| !parts.is_empty()))
    }
}
