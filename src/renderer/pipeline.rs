//! Takes one scene from its keys to its pixels.

use std::sync::Arc;

use super::painter::{Painted, Painter};
use super::rendered::Rendered;
use super::{Renderer, contents, missing_fonts};
use crate::budget::Budget;
use crate::display::{Builder, DisplayList, Subjects};
use crate::error::{Error, Missing, Result, catch_panic};
use crate::files::Access;
use crate::geometry::Region;
use crate::inspect::{Findings, Scrims, measure};
use crate::keys::Value;
use crate::layout::{Container, Layout, Obstacles};
use crate::picture::Picture;
use crate::render::RenderContext;
use crate::scene::{Scene, Styles, all_contents};
use crate::tree::{Tree, scene_fonts};

/// The drawing of one scene.
struct Job<'a> {
    renderer: &'a Renderer,
    access: &'a Access,
    budget: &'a Budget,
    /// If this is given, the scene is drawn on these pixels in place of a clear canvas.
    underlay: Option<&'a Picture>,
}

impl Renderer {
    pub(crate) fn draw(&self, scene: &Scene, underlay: Option<&Picture>) -> Result<Rendered> {
        self.scratch.make_current();
        self.caches.release_evicted_fonts(&self.library);
        let budget = &Budget::new(self.limits);
        let access = &Access::new(&self.files, budget).with_rows_folder(scene.1.rows_folder());
        let job = Job { renderer: self, access, budget, underlay };
        let (painted, findings) = catch_panic(|| {
            let styles = Styles { packs: &self.style_packs, access, limits: &self.limits };
            let styled = styles.applied_to(&scene.0).map_err(|error| scene.0.locate(error))?;
            job.run_with_contents(&styled).map_err(|error| styled.locate(job.naming_fonts(error, &styled)))
        })?;
        let Findings { measurement, on_white } =
            findings.after(scene.1.row_warnings.clone()).without(&self.allowed);
        let named = access.inputs().into_iter().map(|stamp| stamp.path);
        let inputs = scene.0.file.iter().map(|file| file.to_path_buf()).chain(named).collect();
        let jpeg_tiles = painted.has_precedent.then(|| Arc::downgrade(&self.caches.jpeg_tiles));
        let picture = painted.picture.picture;
        let rendered = Rendered {
            picture,
            measurement,
            on_white,
            inputs,
            record: None,
            strict: self.strict,
            jpeg_tiles,
        };
        rendered.tolerate(rendered.warnings()).map(|()| rendered)
    }
}

impl Job<'_> {
    /// Draws the contents of the scene's smart objects, and then the scene, which has its styles applied.
    fn run_with_contents(&self, scene: &Value) -> Result<(Painted, Findings)> {
        if all_contents(scene).is_empty() {
            return self.run(scene);
        }
        let inner = Job { underlay: None, ..*self };
        let (flat, warnings) =
            contents::flattened(scene, &self.renderer.limits, &|document| inner.run(document))?;
        self.run(&flat).map(|(painted, findings)| (painted, findings.after(warnings)))
    }

    /// Makes an error for one missing font name all that the scene lacks.
    fn naming_fonts(&self, error: Error, scene: &Value) -> Error {
        let Renderer { library, pictures, limits, .. } = self.renderer;
        let is_for_font = matches!(error.missing(), Some(Missing::Font { .. }));
        match is_for_font.then(|| scene_fonts(scene, library, self.access, pictures, limits)) {
            Some(Ok(fonts)) => missing_fonts::naming_all(error, scene, &fonts),
            _ => error,
        }
    }

    /// `scene` has its styles applied, and no contents.
    fn run(&self, scene: &Value) -> Result<(Painted, Findings)> {
        let Renderer { library, pictures, limits, caches, .. } = self.renderer;
        let (access, budget) = (self.access, self.budget);

        let underlay_size = self.underlay.map(|picture| picture.region().rect().size());
        let (fonts, font_files) = access.record(|| scene_fonts(scene, library, access, pictures, limits));
        let fonts = fonts?;
        let tree = Tree::read(scene, underlay_size, access, pictures, (&fonts, &font_files), limits)?;

        let layout = Layout {
            fonts: &fonts,
            access,
            pictures,
            limits,
            budget,
            memo: &caches.layouts,
            scale: tree.scale,
            obstacles: &Obstacles::default(),
        };
        let obstacles = &layout.obstacles_in_background(&tree)?;
        let frames = Layout { obstacles, ..layout }.frames(&tree.layers, &Container::canvas(&tree))?;
        let subjects = &Subjects::of_background(&tree);
        let records =
            Builder::new(tree.canvas, subjects, pictures, budget, &caches.records).layers(&frames, None)?;
        drop(frames);
        let mut list = DisplayList::new(records, &tree, limits)?;

        loop {
            let is_large = budget.is_large(list.pixels_to_paint());
            let (painted, scrims) = budget.draw(is_large, || self.paint(&tree, &list))?;
            // Only now is it known which scrims an automatic canvas must hold.
            let scrim_bounds = list.records.iter().map(|layer| scrims.bounds_within(&layer.item));
            let scrim_bounds = scrim_bounds.fold(Region::EMPTY, Region::union);
            if scrims.is_empty() || !list.grow_to_hold(scrim_bounds, limits)? {
                let context = RenderContext::new(pictures, budget, &caches.paints);
                let findings = measure(&list, &scrims, &painted.picture, &context)?;
                return Ok((painted, findings.after(tree.background_warnings)));
            }
        }
    }

    /// Paints the list, and paints it again with scrims if any text turns out to need one.
    fn paint(&self, tree: &Tree, list: &DisplayList) -> Result<(Painted, Scrims)> {
        let Renderer { pictures, caches, .. } = self.renderer;
        let context = RenderContext::new(pictures, self.budget, &caches.paints);
        let painter = Painter::new(caches, &context, tree, self.underlay, list.canvas);
        let painted = painter.paint(&list.items)?;
        if list.texts().iter().all(|text| text.scrim_shape().is_none()) {
            return Ok((painted, Scrims::default()));
        }
        let scrims = Scrims::find(list, painter.background()?, &painted.picture, &context)?;
        if scrims.is_empty() {
            return Ok((painted, scrims));
        }
        // Dropping the first picture lets the second reuse its memory.
        let has_precedent = painted.has_precedent;
        drop(painted);
        let picture = painter.paint(&scrims.inserted(&list.items, list.canvas))?.picture;
        Ok((Painted { picture, has_precedent }, scrims))
    }
}
