//! Pixels that a batch draws once: the background with the fixed layers that lie on it.

use std::sync::{Arc, Mutex};

use crate::cache::lock;
use crate::display::{Item, with_clipped};
use crate::error::Result;
use crate::geometry::Region;
use crate::paint::PaintSource;
use crate::picture::{Canvas, Patch};
use crate::render::RenderContext;

pub(super) struct Base {
    pub source: PaintSource,
    /// Those that are drawn in it.
    pub items: Vec<Arc<Item>>,
    /// The base under the first row's other fixed items, and those items.
    covered: Mutex<Option<(Patch, Vec<Arc<Item>>)>>,
    frames: Mutex<Vec<SpentFrame>>,
}

/// A row's picture.
struct SpentFrame {
    picture: Patch,
    /// The part in which it differs from the base, or from the covered base.
    changed: Region,
    is_covered: bool,
}

impl Base {
    pub fn new(source: PaintSource, items: Vec<Arc<Item>>) -> Self {
        Self { source, items, covered: Mutex::default(), frames: Mutex::default() }
    }

    /// Draws `items` on the base. Fixed ones are drawn again only where the others paint.
    pub fn render(&self, items: &[Arc<Item>], region: Region, context: &RenderContext<'_>) -> Result<Patch> {
        let (mut fixed, mut varying) = (Vec::new(), Region::EMPTY);
        for chain in items.chunk_by(|_, above| above.clip) {
            match chain.iter().all(|item| item.is_fixed) && crops_exactly(&chain[0]) {
                true => fixed.extend_from_slice(chain),
                false => varying = varying.union(chain[0].bounds.paint.intersect(region)),
            }
        }
        let reads_below = items.iter().any(|item| item.any(&|item| item.effects.backdrop_radius() > 0.0));
        let covered = match fixed.is_empty() || reads_below || varying.area() > region.area() / 4 * 3 {
            true => None,
            false => self.covered(fixed, region, context)?,
        };
        let (picture, changed) = match &covered {
            Some(covered) => {
                let mut canvas = self.frame(&PaintSource::Pixels(covered.clone()), true, region);
                if !varying.is_empty() {
                    let part = context.render(items, self.source.to_canvas(varying))?;
                    canvas.copy(varying, &part);
                    canvas.known_opaque &= part.picture.known_opaque();
                }
                (canvas.finish(), varying)
            }
            None => {
                let painted =
                    with_clipped(items).map(|(item, _)| item.bounds.paint).fold(Region::EMPTY, Region::union);
                (context.render(items, self.frame(&self.source, false, region))?, painted.intersect(region))
            }
        };
        lock(&self.frames).push(SpentFrame {
            picture: picture.clone(),
            changed,
            is_covered: covered.is_some(),
        });
        Ok(picture)
    }

    /// `None` if the first row had other fixed items.
    fn covered(
        &self,
        fixed: Vec<Arc<Item>>,
        region: Region,
        context: &RenderContext<'_>,
    ) -> Result<Option<Patch>> {
        let mut covered = lock(&self.covered);
        let (picture, items) = match &mut *covered {
            Some(known) => known,
            none => none.insert((context.render(&fixed, self.source.to_canvas(region))?, fixed.clone())),
        };
        Ok(are_same(items, &fixed).then(|| picture.clone()))
    }

    /// A canvas that shows `source`. That of a row which has been written out needs only that row's part wiped.
    fn frame(&self, source: &PaintSource, is_covered: bool, region: Region) -> Canvas {
        let spent = {
            let mut frames = lock(&self.frames);
            frames.iter().position(|frame| !frame.picture.picture.is_shared()).map(|i| frames.remove(i))
        };
        let reopened = spent.and_then(|frame| {
            Some((
                frame.picture.reopen()?,
                if frame.is_covered == is_covered { frame.changed } else { region },
            ))
        });
        let (mut canvas, stale) = reopened.unwrap_or_else(|| (Canvas::dirty(region, false), region));
        source.write(&mut canvas, stale);
        canvas
    }
}

pub(super) fn are_same(a: &[Arc<Item>], b: &[Arc<Item>]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| Arc::ptr_eq(a, b))
}

/// Whether any part of it comes out as that part of the whole does, to the last level.
fn crops_exactly(item: &Item) -> bool {
    match item.passes_through() {
        true => item.mask.is_none() && with_clipped(item.children()).all(|(item, _)| crops_exactly(item)),
        false => item.cached_ops.is_some(),
    }
}
