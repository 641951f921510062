//! The order in which the parts of one layer are painted.

use std::cmp::Reverse;

/// The place of a paint operation within its layer. Sorting by it gives the paint order, bottom first.
///
/// The operations of all of a text's runs are sorted together, so every shadow lies under every stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    /// These operations repaint what lies below the layer, as a backdrop blur does.
    Backdrop,
    /// The mirror image of everything from `Plate` upwards lies here.
    Reflection,
    /// A text's highlights lie under all of its effects.
    Plate,
    /// Shadows, outer glows and extrusions lie under the content.
    Below(Rank),
    /// The content is the layer's own fill or pixels.
    Content,
    /// Overlays and satin colour the content, and layers that are clipped to it cover them.
    Interior(Rank),
    /// If layers are clipped to this one, a picture of them on `Content` and `Interior` replaces those two.
    Clipped,
    /// Inner glows, inner shadows, strokes and bevels lie over the clipped layers too.
    Above(Rank),
}

/// The order of the effects that share a slot. The fields count in turn, and the greater rank is on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    /// This is the index of the effect's type among all types, which are listed bottom first.
    pub effect_type: u8,
    /// An entry of `extra_effects` lies over those of `effects`.
    pub is_extra: bool,
    /// Within one list, the earlier entry lies on top, as in CSS.
    pub index: Reverse<u32>,
}
