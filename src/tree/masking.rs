//! Reads the keys that limit where a layer shows and what it blends with: masks, clips and isolation.

use super::node::{Compositing, Content, GroupNode, MaskNode, Node};
use crate::error::{Error, Result, Under};
use crate::keys::{Em, Reader, Resolve, Table, Value};
use crate::scene::MaskKeys;

/// What hides parts of a layer.
pub(super) struct Masking {
    pub mask: Option<MaskNode>,
    pub clip: bool,
    pub behind: bool,
}

pub(super) fn read_masking(layer: &Value, reader: &Reader<'_>) -> Result<Masking> {
    let MaskKeys { masked_by, mask_mode, mask_box, clip, behind } = MaskKeys::read(layer, reader)?;
    let own_box = mask_box.resolve(Em::UNKNOWN).under("mask_box")?;
    if own_box.is_some() && masked_by.is_none() {
        return Err(Error::invalid("this needs a \"mask\"; a plain colour crops the layer to the box")
            .under("mask_box"));
    }
    let mask = masked_by.map(|paint| MaskNode { paint, channel: mask_mode, own_box });
    Ok(Masking { mask, clip, behind })
}

/// Refuses a clipped layer that has no base. A group that is a base is isolated, unless the scene lets it pass
/// through.
pub(super) fn link_clips(layers: &mut [Node]) -> Result<()> {
    if let Some(first) = layers.first().filter(|first| first.clip) {
        return Err(Error::invalid("there is no layer below this one, in its group, to clip it to")
            .under("clip")
            .under(first.path.index()));
    }
    for chain in layers.chunk_by_mut(|_, above| above.clip) {
        if let [Node { content: Content::Adjustment, .. }, clipped, ..] = chain {
            let message =
                "the layer below is an adjust layer, which has no content to clip to. Clip that one too";
            return Err(Error::invalid(message).under("clip").under(clipped.path.index()));
        }
        if let [Node { content: Content::Group(group), .. }, _, ..] = chain
            && (group.isolate.is_none() || group.channels.is_some())
        {
            group.isolate = Some(true);
        }
    }
    if let Some(node) = layers.iter().find(|node| node.channels().is_some() && node.isolate() != Some(false))
    {
        return Err(Error::invalid("this needs isolate = false, and no layer clipped to the group")
            .under("channels")
            .under(node.path.index()));
    }
    Ok(())
}

/// Refuses `isolate = false` on a group whose other keys need the group as one picture.
pub(super) fn check_isolation(node: &Node) -> Result<()> {
    let needs_content = !node.effects.is_empty()
        || !node.filters.is_empty()
        || Compositing { opacity: 1.0, ..node.compositing } != Compositing::NORMAL;
    if needs_content && matches!(node.content, Content::Group(GroupNode { isolate: Some(false), .. })) {
        return Err(Error::invalid(
            "a group with effects, a filter, a blend or a fill_opacity is always isolated",
        )
        .under("isolate"));
    }
    Ok(())
}
