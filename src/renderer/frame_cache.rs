//! The parts of a template that no row changes, kept from one row of a batch to the next.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use crate::cache::lock;
use crate::display::{Content, DisplayList, Item, paint_bounds};
use crate::error::Result;
use crate::files::{Access, Stamp};
use crate::geometry::Region;
use crate::keys::{Value, same_word};
use crate::paint::PaintSource;
use crate::picture::{Canvas, Patch};
use crate::render::RenderContext;
use crate::scene::Template;
use crate::tree::{Node, Tree};

/// The most canvas pixels, summed over layers, whose masks are kept.
const MOST_CACHED_PIXELS: usize = 16 << 20;

pub(crate) struct FrameCache {
    /// For each of the scene's layers, whether it is the same in every row.
    layer_is_fixed: Vec<bool>,
    background_is_fixed: bool,
    parts: Mutex<Option<Arc<FixedParts>>>,
}

pub(super) struct FixedParts {
    /// The files that they were made from.
    inputs: Vec<Stamp>,
    /// By their layer's index in the scene.
    items: BTreeMap<usize, Arc<Item>>,
    /// How many of the bottom layers belong in the base, if there is one.
    base_layers: Option<usize>,
    base: Mutex<Option<Arc<Base>>>,
}

/// The background with the fixed layers that lie directly on it.
pub(super) struct Base {
    pub source: PaintSource,
    pub layers: usize,
    /// Rows' pictures, each with the part in which it differs from the base.
    frames: Mutex<Vec<(Patch, Region)>>,
}

impl FrameCache {
    pub fn new(template: &Template) -> Self {
        let scene = &template.scene;
        let is_fixed = |part| template.is_fixed(part);
        let follows_background =
            |canvas: &Value| canvas.text().is_some_and(|name| same_word(name.trim(), "background"));
        let mut canvas_is_fixed = scene.get("canvas").is_some_and(|canvas| {
            !follows_background(canvas) || scene.get("background").is_none_or(is_fixed)
        });
        for (key, value) in scene.entries() {
            canvas_is_fixed &= ["layers", "background", "defaults"].iter().any(|other| same_word(key, other))
                || is_fixed(value);
        }
        let layers = scene.get("layers").and_then(|layers| layers.items().ok()).unwrap_or_default();
        Self {
            layer_is_fixed: layers.iter().map(|layer| canvas_is_fixed && is_fixed(layer)).collect(),
            background_is_fixed: canvas_is_fixed && scene.get("background").is_none_or(is_fixed),
            parts: Mutex::default(),
        }
    }

    /// What an earlier row made, unless one of its files has been replaced since. Other rows wait meanwhile.
    pub(super) fn fixed_parts(
        &self,
        tree: &Tree,
        access: &Access,
        build: impl Fn(&Node) -> Result<Item>,
    ) -> Result<Arc<FixedParts>> {
        let mut parts = lock(&self.parts);
        let is_current = |stamp: &Stamp| Stamp::of(&stamp.path).is_ok_and(|now| now == *stamp);
        if let Some(parts) = parts.as_ref().filter(|parts| parts.inputs.iter().all(is_current)) {
            return Ok(parts.clone());
        }
        let items =
            tree.layers.iter().map(|node| self.layer_is_fixed[node.path.index()].then(|| build(node)));
        let mut items = items.map(Option::transpose).collect::<Result<Vec<_>>>()?;
        // Another row may have a layer that this one leaves out.
        let first_to_vary = self.layer_is_fixed.iter().take_while(|&&is_fixed| is_fixed).count();
        let in_every_row = tree.layers.iter().take_while(|node| node.path.index() < first_to_vary).count();
        // A scrim may sink below any text, and depends on all that is drawn.
        let has_scrims = tree.layers.iter().any(|node| node.any(&Node::has_min_contrast));
        let belongs =
            |item: &&Option<Item>| item.as_ref().is_some_and(|item| !(has_scrims && has_text(item)));
        let mut count = items[..in_every_row].iter().take_while(belongs).count();
        // A layer is drawn together with those that are clipped to it.
        while tree.layers.get(count).is_some_and(|above| above.clip) {
            count -= 1;
        }
        let base_layers = self.background_is_fixed.then_some(count);

        let canvas = tree.canvas.map_or(Region::EMPTY, Region::around);
        let share = MOST_CACHED_PIXELS / items.iter().flatten().count().max(1);
        for item in items[base_layers.unwrap_or(0)..].iter_mut().flatten() {
            cache_ops(item, canvas, &mut { share });
        }
        let indices = tree.layers.iter().map(|node| node.path.index());
        let items = indices.zip(items).filter_map(|(index, item)| Some((index, Arc::new(item?)))).collect();
        Ok(parts
            .insert(FixedParts { inputs: access.inputs(), items, base_layers, base: Mutex::default() }.into())
            .clone())
    }
}

impl FixedParts {
    pub fn item(&self, node: &Node) -> Option<Arc<Item>> {
        // A group is isolated only in those rows that clip a layer to it.
        self.items.get(&node.path.index()).filter(|item| item.isolate == node.isolate()).cloned()
    }

    /// The base, if this row can be drawn on one. The first row to ask draws it.
    pub fn base(
        &self,
        list: &DisplayList,
        background: impl Fn() -> Result<PaintSource>,
        context: &RenderContext<'_>,
    ) -> Result<Option<Arc<Base>>> {
        let Some(layers) = self.base_layers else { return Ok(None) };
        let items = &list.items[..layers];
        if list.items.get(layers).is_some_and(|above| above.clip) {
            return Ok(None);
        }
        // A row's own style can ask for a scrim that the first row did not.
        if items.iter().any(|item| has_text(item))
            && list.items.iter().any(|item| item.any(&|item| item.scrim_shape().is_some()))
        {
            return Ok(None);
        }
        let mut base = lock(&self.base);
        if base.is_none() {
            let source = match background()? {
                // A colour is quicker to fill than to copy.
                color @ PaintSource::Solid(_) if items.is_empty() => color,
                background => PaintSource::Pixels(context.render(items, background.to_canvas(list.canvas))?),
            };
            *base = Some(Arc::new(Base { source, layers, frames: Mutex::default() }));
        }
        Ok(base.clone())
    }
}

impl Base {
    /// Draws on the frame of a row that has been written out, which needs only that row's layers wiped off.
    pub fn render(&self, items: &[Arc<Item>], region: Region, context: &RenderContext<'_>) -> Result<Patch> {
        let spent = {
            let mut frames = lock(&self.frames);
            frames.iter().position(|(patch, _)| !patch.picture.is_shared()).map(|i| frames.remove(i))
        };
        let reopened = spent.and_then(|(patch, changed)| Some((patch.reopen()?, changed)));
        let (mut canvas, stale) = reopened.unwrap_or_else(|| (Canvas::dirty(region, false), region));
        self.source.write(&mut canvas, stale);
        let picture = context.render(items, canvas)?;
        let changed = paint_bounds(items).intersect(region);
        lock(&self.frames).push((picture.clone(), changed));
        Ok(picture)
    }
}

fn has_text(item: &Item) -> bool {
    item.any(&|item| item.text.is_some())
}

/// Lets items keep their paint operations, for as many pixels as `allowance` has left.
fn cache_ops(item: &mut Item, canvas: Region, allowance: &mut usize) {
    let (passes_through, area) = (item.passes_through(), item.bounds.paint.intersect(canvas).area());
    match &mut item.content {
        Content::Group(items) if passes_through => {
            items.iter_mut().for_each(|item| cache_ops(Arc::make_mut(item), canvas, allowance))
        }
        _ if area <= *allowance => {
            *allowance -= area;
            item.cached_ops = Some(OnceLock::new());
        }
        _ => {}
    }
}
