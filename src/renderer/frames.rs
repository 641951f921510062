//! Reuses a finished picture that its owner has dropped, and repaints only where the new one differs.
//!
//! The method is damage tracking, as in a window system. A frame remembers its prefix, and the key and region
//! of each item above that. An item that only the old frame or only the new one has is *changed*, and the
//! *damage* is the rectangle round all changed items. Outside the damage, the frame is right as it is. Inside,
//! it is wiped back to the prefix, and each item that reaches in is drawn again.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use crate::budget;
use crate::cache::lock;
use crate::display::Item;
use crate::error::Result;
use crate::geometry::Region;
use crate::memo::ContentKey;
use crate::paint::PaintSource;
use crate::picture::{Canvas, Patch};
use crate::render::RenderContext;

/// Repainting around unchanged items takes one more copy, which does not pay once the damage is this share of
/// the frame.
const MAX_DAMAGE_SHARE: f64 = 0.75;
/// A caller that keeps its pictures never frees a frame, so the list is kept short enough to search.
const MAX_FRAMES: usize = 128;

/// Each item above a frame's prefix has its key here, and the part of the frame that it paints.
type DrawnItems = Vec<(ContentKey, Region)>;

/// The pictures that a renderer has given out lately, within a budget of bytes.
pub(super) struct SpentFrames {
    max_bytes: usize,
    /// The oldest frame is first.
    frames: Mutex<Vec<SpentFrame>>,
}

struct SpentFrame {
    picture: Patch,
    prefix: ContentKey,
    items: DrawnItems,
}

impl SpentFrames {
    pub fn new(max_bytes: usize) -> Self {
        Self { max_bytes, frames: Mutex::default() }
    }

    /// Draws `items` on `prefix`, in a spent frame if there is one. `region` is the whole canvas.
    pub fn paint(
        &self,
        prefix: &PaintSource,
        prefix_key: ContentKey,
        items: &[Arc<Item>],
        region: Region,
        context: &RenderContext<'_>,
    ) -> Result<Patch> {
        let (canvas, damage) = match self.take(prefix_key, region) {
            Some((canvas, Some(old_items))) => (canvas, Damage::between(&old_items, items, region)),
            Some((canvas, None)) => (canvas, Damage::all(items, region)),
            None => (Canvas::dirty(region, false), Damage::all(items, region)),
        };
        let picture = damage.repaint(canvas, prefix, items, context)?;
        let items = items.iter().map(|item| (item.key, item.bounds.paint.intersect(region))).collect();
        if !budget::is_dry_run() {
            self.remember(SpentFrame { picture: picture.clone(), prefix: prefix_key, items });
        }
        Ok(picture)
    }

    /// Takes a frame that nothing else holds any more. Its items come with it if it has the same prefix.
    fn take(&self, prefix: ContentKey, region: Region) -> Option<(Canvas, Option<DrawnItems>)> {
        let is_free =
            |frame: &SpentFrame| frame.picture.region == region && !frame.picture.picture.is_shared();
        let frame = {
            let mut frames = lock(&self.frames);
            let with_prefix = frames.iter().rposition(|frame| is_free(frame) && frame.prefix == prefix);
            let index = with_prefix.or_else(|| frames.iter().position(is_free))?;
            frames.remove(index)
        };
        let was_opaque = frame.picture.picture.known_opaque();
        let mut canvas = frame.picture.reopen()?;
        canvas.known_opaque = was_opaque;
        Some((canvas, (frame.prefix == prefix).then_some(frame.items)))
    }

    fn remember(&self, frame: SpentFrame) {
        let bytes = |frame: &SpentFrame| frame.picture.region.area() * 4 + size_of_val(&frame.items[..]);
        let mut frames = lock(&self.frames);
        frames.push(frame);
        while frames.len() > MAX_FRAMES || frames.iter().map(bytes).sum::<usize>() > self.max_bytes {
            frames.remove(0);
        }
    }
}

/// How a spent frame differs from the picture that is wanted.
struct Damage {
    /// This region holds the old frame's changed items.
    stale: Region,
    /// This region holds those and the new picture's changed items.
    whole: Region,
    /// Each of the new picture's items has a flag here.
    is_changed: Vec<bool>,
}

impl Damage {
    /// Returns the damage of a frame in which nothing is right.
    fn all(items: &[Arc<Item>], frame: Region) -> Self {
        Self { stale: frame, whole: frame, is_changed: vec![true; items.len()] }
    }

    /// An item's key holds its place in the scene, so the items that both lists have are in the same order.
    fn between(old: &[(ContentKey, Region)], new: &[Arc<Item>], frame: Region) -> Self {
        let old_keys: HashSet<_> = old.iter().map(|(key, _)| key).collect();
        let is_new = |item: &Arc<Item>| !old_keys.contains(&item.key);
        let damage = Self::of_changed(new.iter().map(is_new).collect(), old, new, frame);
        let crossed: Vec<_> =
            damage.unchanged(new).filter(|item| item.bounds.paint.overlaps(damage.whole)).collect();
        // A blurred backdrop reaches across the damage's edge, and the mask of a group that passes through is
        // sampled for the region that is drawn. Neither can be repainted in part to the same bytes.
        let reads_neighbours = |item: &Item| item.backdrop.as_ref().is_some_and(|input| input.radius > 0.0);
        let is_exact = !new.iter().any(|item| item.any(&reads_neighbours))
            && !crossed.iter().any(|item| item.passes_through());
        let is_small = damage.whole.area() as f64 <= frame.area() as f64 * MAX_DAMAGE_SHARE;
        if is_exact && (is_small || crossed.is_empty()) {
            return damage;
        }
        Self::of_changed(vec![true; new.len()], old, new, frame)
    }

    /// `is_changed` has a flag for each of the `new` items. An old item is stale unless an unchanged one has its key.
    fn of_changed(
        is_changed: Vec<bool>,
        old: &[(ContentKey, Region)],
        new: &[Arc<Item>],
        frame: Region,
    ) -> Self {
        let mut kept = HashSet::new();
        let mut fresh = Region::EMPTY;
        for (item, &is_changed) in new.iter().zip(&is_changed) {
            if is_changed {
                fresh = fresh.union(item.bounds.paint.intersect(frame));
            } else {
                kept.insert(item.key);
            }
        }
        let gone = old.iter().filter(|(key, _)| !kept.contains(key));
        let stale = gone.map(|&(_, region)| region).fold(Region::EMPTY, Region::union);
        Self { stale, whole: stale.union(fresh), is_changed }
    }

    fn unchanged<'a>(&'a self, items: &'a [Arc<Item>]) -> impl Iterator<Item = &'a Arc<Item>> {
        items.iter().zip(&self.is_changed).filter(|(_, is_changed)| !**is_changed).map(|(item, _)| item)
    }

    fn repaint(
        &self,
        mut canvas: Canvas,
        prefix: &PaintSource,
        items: &[Arc<Item>],
        context: &RenderContext<'_>,
    ) -> Result<Patch> {
        let frame = canvas.region();
        // An adjustment's filters may have lowered the alpha of the pixels that are kept.
        let stays_opaque =
            canvas.known_opaque || !self.unchanged(items).any(|item| item.any(&Item::is_adjustment));
        let touched: Vec<_> =
            items.iter().filter(|item| item.bounds.paint.overlaps(self.whole)).cloned().collect();
        if self.unchanged(items).any(|item| item.bounds.paint.overlaps(self.whole)) {
            // The unchanged items must not be drawn a second time outside the damage.
            let part = context.render_part(&touched, frame, prefix.to_canvas(self.whole))?;
            prefix.write(&mut canvas, Region::EMPTY);
            canvas.copy(self.whole, &part);
            canvas.known_opaque &=
                stays_opaque && part.picture.known_opaque() && !items.iter().any(|item| item.erases());
            return Ok(canvas.finish());
        }
        prefix.write(&mut canvas, self.stale);
        canvas.known_opaque &= stays_opaque && !self.unchanged(items).any(|item| item.erases());
        context.render(&touched, canvas)
    }
}
