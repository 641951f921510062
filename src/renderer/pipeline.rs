//! One scene from its keys to its pixels.

use std::sync::Arc;

use super::Renderer;
use super::rendered::Rendered;
use crate::budget::Budget;
use crate::display::{Builder, DisplayList, Item};
use crate::error::{Result, catch_panic};
use crate::files::Access;
use crate::geometry::Region;
use crate::inspect::{Findings, Scrims, measure};
use crate::keys::Value;
use crate::layout::{Container, Layout};
use crate::picture::{Patch, Picture};
use crate::render::RenderContext;
use crate::scene::{Scene, Styles};
use crate::tree::{Node, Tree, scene_fonts};

/// One render.
struct Job<'a> {
    renderer: &'a Renderer,
    access: &'a Access,
    budget: &'a Budget,
    /// Pixels to draw on, in place of a clear canvas.
    underlay: Option<&'a Picture>,
}

impl Renderer {
    pub(crate) fn draw(&self, scene: &Scene, underlay: Option<&Picture>) -> Result<Rendered> {
        self.scratch.make_current();
        let budget = &Budget::new(self.limits);
        let access = &Access::new(&self.files, budget).with_rows(scene.1.rows.as_deref());
        let job = Job { renderer: self, access, budget, underlay };
        let (picture, findings) = catch_panic(|| {
            let styles = Styles { packs: &self.style_packs, access, limits: &self.limits };
            let styled = styles.applied_to(&scene.0).map_err(|error| scene.0.locate(error))?;
            job.run(&styled).map_err(|error| styled.locate(error))
        })?;
        let Findings { measurement, on_white } = findings.without(&self.allowed);
        let named = access.inputs().into_iter().map(|stamp| stamp.path);
        let inputs = scene.0.file.iter().map(|file| file.to_path_buf()).chain(named).collect();
        let rendered = Rendered { picture, measurement, on_white, inputs, record: None, strict: self.strict };
        rendered.tolerate(rendered.warnings()).map(|()| rendered)
    }
}

impl Job<'_> {
    fn run(&self, scene: &Value) -> Result<(Picture, Findings)> {
        let Renderer { library, pictures, limits, .. } = self.renderer;
        let underlay = self.underlay.map(|picture| picture.region().rect().size());
        let fonts = scene_fonts(scene, library, self.access, pictures, limits)?;
        let tree = Tree::read(scene, underlay, self.access, pictures, &fonts, limits)?;

        let (layout, builder) = (
            Layout { fonts: &fonts, limits, budget: self.budget, scale: tree.scale },
            Builder::new(tree.canvas, pictures, self.budget),
        );
        let build = |node: &Node| builder.layer(&layout.frame(node, &Container::canvas(&tree))?);
        let records = tree.layers.iter().map(build);
        let mut list = DisplayList::new(records.collect::<Result<_>>()?, &tree, limits)?;

        loop {
            let (picture, scrims) = self.paint(&tree, &list)?;
            // Only now is it known which scrims an automatic canvas must hold.
            let scrimmed = list
                .records
                .iter()
                .map(|layer| scrims.bounds_within(&layer.item))
                .fold(Region::EMPTY, Region::union);
            if scrims.is_empty() || !list.grow_to_hold(scrimmed, limits)? {
                let findings = measure(&list, &scrims, &picture)?;
                return Ok((picture.picture, findings));
            }
        }
    }

    fn paint(&self, tree: &Tree, list: &DisplayList) -> Result<(Patch, Scrims)> {
        let context = RenderContext::new(&self.renderer.pictures, self.budget);
        self.budget.admit(context.cost(list, tree.background.as_ref(), Scrims::TRIALS)?)?;
        let backdrop = context.backdrop(tree.background.as_ref(), self.underlay, list.canvas)?;
        let items = &list.items;
        let paint = |items: &[Arc<Item>]| context.render(items, backdrop.to_canvas(list.canvas));
        let picture = paint(items)?;
        let scrims = Scrims::find(list, &backdrop, &picture, &context)?;
        if scrims.is_empty() {
            return Ok((picture, scrims));
        }
        drop(picture);
        Ok((paint(&scrims.inserted(items, list.canvas))?, scrims))
    }
}
