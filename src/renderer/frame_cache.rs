//! The parts of a template that no row changes, kept from one row of a batch to the next.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::base::{Base, are_same};
use super::variation::Variation;
use crate::cache::lock;
use crate::display::{Content, DisplayList, Item};
use crate::error::Result;
use crate::files::{Access, Stamp};
use crate::geometry::Region;
use crate::paint::PaintSource;
use crate::render::RenderContext;
use crate::scene::Template;
use crate::tree::{Node, Tree};

/// The most canvas pixels, summed over layers, whose masks are kept.
const MOST_CACHED_PIXELS: usize = 16 << 20;

type Items = Vec<Arc<Item>>;

pub(crate) struct FrameCache {
    variation: Arc<Variation>,
    parts: Mutex<Arc<FixedParts>>,
}

pub(super) struct FixedParts {
    variation: Arc<Variation>,
    made: Mutex<Made>,
    base: Mutex<Option<Arc<Base>>>,
}

#[derive(Default)]
struct Made {
    /// The files that the items, and the background, were made from.
    inputs: Vec<Stamp>,
    items: HashMap<Vec<usize>, Arc<Item>>,
    cached_pixels: usize,
}

impl FrameCache {
    pub fn new(template: &Template) -> Self {
        let variation = Arc::new(Variation::of(template));
        Self { parts: Mutex::new(FixedParts::new(&variation)), variation }
    }

    /// What earlier rows made, unless one of its files has been replaced since.
    pub(super) fn fixed_parts(&self, access: &Access) -> Arc<FixedParts> {
        let mut parts = lock(&self.parts);
        let is_current = |stamp: &Stamp| Stamp::of(&stamp.path).is_ok_and(|now| now == *stamp);
        if !lock(&parts.made).inputs.iter().all(is_current) {
            *parts = FixedParts::new(&self.variation);
        }
        let mut made = lock(&parts.made);
        if made.inputs.is_empty() {
            made.inputs = access.inputs();
        }
        parts.clone()
    }
}

impl FixedParts {
    fn new(variation: &Arc<Variation>) -> Arc<Self> {
        Arc::new(Self { variation: variation.clone(), made: Mutex::default(), base: Mutex::default() })
    }

    /// A top layer's item, with those of earlier rows in it wherever they are the same.
    pub fn item(
        &self,
        node: &Node,
        tree: &Tree,
        access: &Access,
        build: impl Fn(&Node) -> Result<Item>,
    ) -> Result<Arc<Item>> {
        match self.known(node) {
            Some(item) => Ok(item),
            None => Ok(self.shared(node, Arc::new(build(node)?), tree, access)),
        }
    }

    fn known(&self, node: &Node) -> Option<Arc<Item>> {
        // A group is isolated only in those rows that clip a layer to it.
        lock(&self.made)
            .items
            .get(&node.path.indices())
            .filter(|item| item.isolate == node.isolate())
            .cloned()
    }

    fn shared(&self, node: &Node, mut item: Arc<Item>, tree: &Tree, access: &Access) -> Arc<Item> {
        let path = node.path.indices();
        if self.variation.is_fixed(&path) {
            let Made { inputs, items, cached_pixels } = &mut *lock(&self.made);
            let known = items.entry(path).or_insert_with(|| {
                let unseen: Vec<_> =
                    access.inputs().into_iter().filter(|stamp| !inputs.contains(stamp)).collect();
                inputs.extend(unseen);
                let mut item = Item { is_fixed: true, ..Item::clone(&item) };
                if !(self.variation.background_is_fixed && self.variation.is_in_base(&node.path.indices())) {
                    cache_ops(&mut item, tree.canvas.map_or(Region::EMPTY, Region::around), cached_pixels);
                }
                item.into()
            });
            return if known.isolate == node.isolate() { known.clone() } else { item };
        }
        if let (Some(layers), Content::Group(items)) =
            (node.independent_layers(), &mut Arc::make_mut(&mut item).content)
        {
            *items = layers
                .iter()
                .zip(items.drain(..))
                .map(|(node, item)| self.shared(node, item, tree, access))
                .collect();
        }
        item
    }

    /// The base, if this row can be drawn on one, and the items to draw on it. The first row to ask draws it.
    pub fn base(
        &self,
        list: &DisplayList,
        background: impl Fn() -> Result<PaintSource>,
        context: &RenderContext<'_>,
    ) -> Result<Option<(Arc<Base>, Items)>> {
        if !self.variation.background_is_fixed {
            return Ok(None);
        }
        let mut below = ungrouped(&list.items);
        // A scrim may sink below any text, and depends on all that is drawn.
        let has_scrims = below.iter().any(|item| item.any(&|item| item.scrim_shape().is_some()));
        let belongs = |item: &&Arc<Item>| {
            let has_text = || item.any(&|item| item.text.is_some());
            item.is_fixed && self.variation.is_in_base(&item.path.indices()) && !(has_scrims && has_text())
        };
        let mut count = below.iter().take_while(belongs).count();
        // A layer is drawn together with those that are clipped to it.
        while below.get(count).is_some_and(|above| above.clip) {
            count -= 1;
        }
        let above = below.split_off(count);
        let mut base = lock(&self.base);
        if base.is_none() {
            let source = match background()? {
                // A colour is quicker to fill than to copy.
                color @ PaintSource::Solid(_) if below.is_empty() => color,
                background => PaintSource::Pixels(context.render(&below, background.to_canvas(list.canvas))?),
            };
            *base = Some(Arc::new(Base::new(source, below.clone())));
        }
        Ok(base.clone().filter(|base| are_same(&base.items, &below)).zip(Some(above)))
    }
}

/// With the layers of each varying group in its place, if it does nothing but hold them.
fn ungrouped(items: &[Arc<Item>]) -> Vec<Arc<Item>> {
    let only_holds = |item: &Item| item.passes_through() && !item.mixes_with_backdrop();
    let opened = |item: &Arc<Item>| match !item.is_fixed && !item.clip && only_holds(item) {
        true => ungrouped(item.children()),
        false => vec![item.clone()],
    };
    items.iter().flat_map(opened).collect()
}

/// Lets items keep their paint operations, for as many pixels as are left. Those of clipped items are in their base's.
fn cache_ops(item: &mut Item, canvas: Region, cached_pixels: &mut usize) {
    let (passes_through, area) = (item.passes_through(), item.bounds.paint.intersect(canvas).area());
    item.is_fixed = true;
    match &mut item.content {
        _ if item.clip => {}
        Content::Group(items) if passes_through => {
            items.iter_mut().for_each(|item| cache_ops(Arc::make_mut(item), canvas, cached_pixels))
        }
        _ if *cached_pixels + area <= MOST_CACHED_PIXELS => {
            *cached_pixels += area;
            item.cached_ops = Some(OnceLock::new());
        }
        _ => {}
    }
}
