//! Merges the paint operations of several runs, or of several paint boxes, into those of one layer.
//!
//! A *member* is one such run or paint box. The layer's shape is the
//! sum of the members' shapes. The compositor paints each pixel twice, as if it lay wholly outside that shape
//! and as if it lay wholly inside, and then mixes the two by the shape's coverage.
//!
//! Outside the letters, the operations are stacked by slot, so that all shadows lie under all strokes.
//! Inside, each member must paint only its own letters. Where members meet in a pixel, each therefore gets a
//! share of the inside:
//!
//! ```text
//! share of member k = coverage k / (coverage 1 + … + coverage k)
//! ```
//!
//! The first member then paints the whole inside, and each later one is laid over it at its share. If the
//! paints are opaque, that leaves each member with its own coverage over the sum of all, and no seam. A
//! see-through paint lets the earlier members show through its share. The sum stops at full coverage, so where
//! letters overlap, the later member lies on top.

use std::sync::Arc;

use crate::budget::{self, rates};
use crate::geometry::Region;
use crate::mask::{Coverage, multiply};
use crate::paint::{LayerOps, MaskMode, PaintOp, PaintSource, Side, Slot};
use crate::sort::CompactSort;

/// Returns the operations of several runs as those of one layer, in `region`. `opacity` is that of the layer,
/// and `origin` is the pixel from which its grain counts. With more than one run, all the inside operations
/// follow all the others, so the list as a whole is not sorted by slot.
pub(super) fn merged(mut runs: Vec<LayerOps>, region: Region, opacity: f32, origin: (i32, i32)) -> LayerOps {
    if let [only] = &mut runs[..] {
        let ops = std::mem::take(&mut only.ops);
        return LayerOps { region, shape: only.shape.clone(), ops, opacity, gamma: None, origin };
    }
    let Sides { shape, mut stacked, inside } = Sides::of(runs, region);
    stacked.compact_sort_by_key(|op| op.slot);
    LayerOps { region, shape: shape.into(), ops: [stacked, inside].concat(), opacity, gamma: None, origin }
}

/// The operations of several members, sorted to the two sides of the shape that the members make together.
pub(super) struct Sides {
    /// This is the sum of the members' coverages, up to 255.
    pub shape: Coverage,
    /// These paint outside the shape, or lie under the content and paint both outside and inside it. They
    /// come member after member, and the caller sorts them by slot.
    pub stacked: Vec<PaintOp>,
    /// These paint inside the shape, member after member, each within its member's share.
    pub inside: Vec<PaintOp>,
}

impl Sides {
    /// Adds up the members' shapes within `visible`, and divides their operations between the two lists.
    pub fn of(members: Vec<LayerOps>, visible: Region) -> Self {
        let covered_by = |member: &LayerOps| member.shape.region().intersect(member.region);
        let region = members.iter().map(covered_by).fold(Region::EMPTY, Region::union).intersect(visible);
        let mut shape = Coverage::from_rows(region, || (), |(), _, row| row.fill(0));
        let mut stacked = Vec::new();
        let mut inside = Vec::new();
        for member in members {
            let own_region = covered_by(&member).intersect(region);
            add(&mut shape, &member.shape, own_region);
            // `shape` holds only the members up to this one, which is the divisor that the formula needs.
            let share = Arc::new(member.shape.zip(&shape, own_region, ratio));
            for op in member.ops {
                match op.side {
                    Side::Outside => stacked.push(op),
                    Side::Both if op.slot < Slot::Content => stacked.push(op),
                    Side::Both => {
                        stacked.push(PaintOp { side: Side::Outside, ..op.clone() });
                        inside.push(confined(op, &member.shape, &share));
                    }
                    Side::Inside => inside.push(confined(op, &member.shape, &share)),
                }
            }
        }
        Self { shape, stacked, inside }
    }
}

/// Adds `member` to `sum` in `region`, which lies within both.
fn add(sum: &mut Coverage, member: &Coverage, region: Region) {
    if !budget::charge(rates::pass(region, 1)) {
        return;
    }
    let whole = sum.region();
    for y in region.rows() {
        let start = (y - whole.y0) as usize * whole.width() + (region.x0 - whole.x0) as usize;
        let row = &member.row(y)[(region.x0 - member.region().x0) as usize..][..region.width()];
        for (sum, &member) in sum.samples_mut()[start..].iter_mut().zip(row) {
            *sum = sum.saturating_add(member);
        }
    }
}

/// Returns `own / whole` as a level from 0 to 255.
fn ratio(own: u8, whole: u8) -> u8 {
    (f32::from(own) * 255.0 / f32::from(whole.max(1)) + 0.5) as u8
}

/// Returns the inner side of an operation that was made for the shape `own`, limited to its `share` of a
/// larger shape. The mask is rewritten as a direct one, since the other modes would refer to the larger shape.
fn confined(op: PaintOp, own: &Coverage, share: &Arc<Coverage>) -> PaintOp {
    let op = PaintOp { side: Side::Inside, ..op };
    let region = share.region();
    let mask = match (&op.mask, op.mode) {
        // Such pixels have their own coverage in their alpha already.
        (None, _) if matches!(op.source, PaintSource::MaskedPixels(_)) => return op,
        (None, _) => share.clone(),
        (Some(mask), MaskMode::Direct | MaskMode::Outset) => multiply(share, mask).into(),
        (Some(mask), MaskMode::Inverted) => multiply(share, &mask.map(region, |level| !level)).into(),
        (Some(shrunk), MaskMode::Inset) => {
            // The band lies between the member's edge and the shrunk shape. Here it is a share of the member's
            // own coverage.
            let band = shrunk.zip(own, region, |shrunk, own| ratio(own.saturating_sub(shrunk), own));
            multiply(share, &band).into()
        }
    };
    op.masked(mask, MaskMode::Direct)
}
