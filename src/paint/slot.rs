//! The order in which the parts of one layer are painted.

use std::cmp::Reverse;

/// The place of a paint operation within its layer. Sorting by it gives the paint order, bottom first.
///
/// Outside the letters, the operations of all of a text's runs are sorted together, so every shadow lies
/// under every stroke. Inside the letters, each run's operations are sorted on their own; see `render::runs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    /// These operations repaint what lies below the layer, as a backdrop blur does.
    Backdrop,
    /// The mirror image of the slots from `Plate` upwards lies here. It leaves out the operations that are
    /// not `is_reflected`, such as those of drop shadows and long shadows.
    Reflection,
    /// A plate is the patch of colour that a highlight puts behind text. Even the text's shadows lie over it.
    Plate,
    /// Shadows, outer glows and extrusions lie under the content.
    Below(Rank),
    /// The content is the layer's own fill or pixels.
    Content,
    /// Overlays and satin colour the content, and layers that are clipped to it cover them.
    Interior(Rank),
    /// If layers are clipped to this one, they are drawn on a picture of `Content` and `Interior`. That
    /// picture lies here, and replaces the operations of those two slots that paint only inside the shape.
    Clipped,
    /// Inner glows, inner shadows, strokes and bevels lie over the clipped layers too.
    Above(Rank),
}

/// The order of the effects that share a slot. The fields are compared in turn, and the greater rank is on
/// top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    /// This is the index of the effect's type among all types, which are listed bottom first.
    pub effect_type: u8,
    /// This is set for an entry of the scene's key `extra_effects`, which lies over the entries of the same
    /// type in the key `effects`.
    pub is_extra: bool,
    /// Within one list, the earlier entry lies on top, as in CSS.
    pub index: Reverse<u32>,
}
