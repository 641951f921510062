//! A [`Surface`] gives one form to everything that can have effects: a run of text, a shape, a picture or an
//! isolated group. It only borrows from the display list, and is not a target to draw on.

use std::sync::Arc;

use crate::display::{Bounds, Item, LayerMask, Part, PictureItem, Run, StyledVector, Styling, Vector};
use crate::geometry::Region;
use crate::mask::whole_if_small;
use crate::paint::Blend;
use crate::tree::Compositing;

/// A piece of content with one set of effects.
#[derive(Clone, Copy)]
pub(super) struct Surface<'a> {
    pub content: Content<'a>,
    pub styling: &'a Styling,
    pub bounds: Bounds,
    pub compositing: Compositing,
    /// The mask cuts the content before the effects are made, so they follow the masked shape.
    pub mask: Option<&'a LayerMask>,
    /// These are the highlights behind a run's letters, bottom first. Other surfaces have none.
    pub plates: &'a [Part],
    /// A run has these if some of its effects start anew in each paint box.
    pub boxes: &'a [StyledVector],
    /// The effects of a group follow those of its see-through layers that have at least this presence.
    pub min_presence: f64,
}

/// This is what a surface shows before any effect is added.
#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Vector(&'a Vector),
    Picture(&'a PictureItem),
    /// These are the children of an isolated group.
    Group(&'a [Arc<Item>]),
}

impl<'a> Surface<'a> {
    /// Makes one surface of a whole item, with the item's bounds, opacities, blend mode and mask.
    pub fn of_item(item: &'a Item, content: Content<'a>, styling: &'a Styling) -> Self {
        let Item { bounds, compositing, .. } = *item;
        Self {
            content,
            styling,
            bounds,
            compositing,
            mask: item.mask.as_ref(),
            plates: &[],
            boxes: &[],
            min_presence: 1.0,
        }
    }

    /// Makes the surface of one of an item's runs. It has an opacity of 1, because the layer's opacity is
    /// applied once the runs are merged, and the run's by the cross-fade in `faded`. If the layer dissolves,
    /// the surface has the product of the two instead, which sets the density of the run's grain.
    pub fn of_run(item: &'a Item, run: &'a Run) -> Self {
        let Compositing { opacity, fill_opacity, blend, gamma } = item.compositing;
        let compositing = Compositing {
            opacity: if blend == Blend::Dissolve { run.opacity * opacity } else { 1.0 },
            fill_opacity: run.fill_opacity.unwrap_or(fill_opacity),
            blend,
            gamma,
        };
        let whole = Self::of_item(item, Content::Vector(&run.whole.vector), &run.whole.styling);
        Self { bounds: run.whole.bounds, compositing, plates: &run.plates, boxes: &run.boxes, ..whole }
    }

    /// Makes the surface of one of this run's paint boxes.
    pub fn of_box(self, letters: &'a StyledVector) -> Self {
        let StyledVector { vector, styling, bounds } = letters;
        Self { content: Content::Vector(vector), styling, bounds: *bounds, plates: &[], boxes: &[], ..self }
    }

    /// Returns the part of the shape that must be worked out to paint the pixels in `visible`.
    pub fn input_region(&self, visible: Region) -> Region {
        whole_if_small(self.styling.effects.input_region(visible), self.bounds.shape)
    }

    /// Tells whether this is a group whose effects follow the edges of see-through layers. Those edges are
    /// found by drawing the layers a second time in a `solid` context, which draws them at full opacity.
    pub fn needs_solid_shape(&self) -> bool {
        let Content::Group(children) = self.content else { return false };
        self.styling.effects.follow_edge() && children.iter().any(|child| child.any(&Item::is_translucent))
    }
}
