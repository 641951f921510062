//! The parts of a template that no row changes, kept from one row of a batch to the next.

use std::sync::{Arc, Mutex, OnceLock};

use crate::cache::lock;
use crate::display::{Content, Placed};
use crate::error::Result;
use crate::geometry::Region;
use crate::keys::same_word;
use crate::picture::{Canvas, Patch};
use crate::scene::Template;

/// The most canvas pixels, summed over layers, whose masks are kept.
const MOST_KEPT_PIXELS: usize = 16 << 20;

pub(crate) struct FrameCache {
    /// A slot for each of the scene's layers that is the same in every row.
    layers: Vec<Option<OnceLock<Arc<Placed>>>>,
    background_is_fixed: bool,
    /// The background with the unchanging layers that lie directly on it.
    pub(super) base: OnceLock<Base>,
    /// Rows' pictures, each with the part in which it differs from the base.
    finished: Mutex<Vec<(Patch, Region)>>,
}

pub(super) enum Base {
    /// A colour is quicker to fill than to copy.
    Plain([u8; 4]),
    Drawn(Patch),
}

impl FrameCache {
    pub fn new(template: &Template) -> Result<Self> {
        let scene = &template.scene;
        let is_fixed = |part| template.names_in(part).map(|names| names.is_empty());
        let mut frame_is_fixed = scene.get("canvas").is_some();
        for (key, value) in scene.entries() {
            frame_is_fixed &= same_word(key, "layers") || same_word(key, "background") || is_fixed(value)?;
        }
        let layers = scene.get("layers").and_then(|layers| layers.items().ok()).unwrap_or_default();
        let slot = |layer| Ok((frame_is_fixed && is_fixed(layer)?).then(OnceLock::new));
        Ok(Self {
            layers: layers.iter().map(slot).collect::<Result<_>>()?,
            background_is_fixed: frame_is_fixed && scene.get("background").map_or(Ok(true), is_fixed)?,
            base: OnceLock::new(),
            finished: Mutex::default(),
        })
    }

    /// The layer as an earlier row laid it out, or else as `lay_out` does now.
    pub(super) fn layer(
        &self,
        index: usize,
        canvas_area: usize,
        lay_out: impl FnOnce() -> Result<Placed>,
    ) -> Result<Arc<Placed>> {
        let Some(Some(slot)) = self.layers.get(index) else { return lay_out().map(Arc::new) };
        if let Some(layer) = slot.get() {
            return Ok(layer.clone());
        }
        let mut layer = lay_out()?;
        let in_base = self.background_is_fixed && self.layers[..index].iter().all(Option::is_some);
        if !in_base {
            keep(&mut layer, canvas_area, &mut (MOST_KEPT_PIXELS / self.layers.iter().flatten().count()));
        }
        Ok(slot.get_or_init(|| Arc::new(layer)).clone())
    }

    /// How many of the bottom layers belong in the base, if there is one.
    pub(super) fn in_base(&self, layers: &[Arc<Placed>]) -> Option<usize> {
        let fixed = self
            .layers
            .iter()
            .zip(layers)
            .take_while(|(slot, layer)| slot.is_some() && !may_get_scrim(layer));
        self.background_is_fixed.then(|| fixed.count())
    }

    /// The base, once it is set. A picture that has been written out needs only its own layers wiped off.
    pub(super) fn canvas(&self, region: Region) -> Canvas {
        let spent = {
            let mut finished = lock(&self.finished);
            finished.iter().position(|(patch, _)| !patch.picture.is_shared()).map(|i| finished.remove(i))
        };
        let reopened = spent
            .filter(|(patch, _)| patch.region == region)
            .and_then(|(patch, changed)| Some((patch.reopen()?, changed)));
        let (mut canvas, stale) = reopened.unwrap_or_else(|| (Canvas::dirty(region, false), region));
        canvas.known_opaque = match self.base.wait() {
            Base::Plain(pixel) => {
                canvas.fill(stale, *pixel);
                pixel[3] == 255
            }
            Base::Drawn(patch) => {
                canvas.copy(stale, patch);
                patch.picture.known_opaque()
            }
        };
        canvas
    }

    /// Takes note of a picture that was drawn on `canvas`, and only within `changed`.
    pub(super) fn remember(&self, picture: &Patch, changed: Region) {
        lock(&self.finished).push((picture.clone(), changed.intersect(picture.region)));
    }
}

/// A scrim depends on all that is drawn, and so on the row.
fn may_get_scrim(layer: &Placed) -> bool {
    layer.with_descendants().iter().any(|layer| layer.lettering().is_some_and(|text| text.scrim().is_some()))
}

fn keep(layer: &mut Placed, canvas_area: usize, budget: &mut usize) {
    let passes_through = layer.passes_through();
    let area = layer.settled.painted.area().min(canvas_area);
    let varies = layer.layers().iter().any(may_get_scrim);
    match &mut layer.content {
        Content::Group(layers) if passes_through => {
            layers.iter_mut().for_each(|layer| keep(layer, canvas_area, budget))
        }
        _ if area <= *budget && !varies => {
            *budget -= area;
            layer.kept = Some(OnceLock::new());
        }
        _ => {}
    }
}
