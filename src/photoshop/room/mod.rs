//! Works out from a design how much room each of its texts has for new words.
//!
//! Photoshop records where the old words stand, and nothing of where others may go. A designer would stop at the
//! first thing in the way, so that is what is searched for:
//!
//! ```text
//! layers ─ flatten ─▶ sheets ─ sketch ─▶ a small picture ─ edges ─▶ obstacles ─ clearance ─▶ room ─ neighbours
//!                     and texts          with no text               (with the other texts     (and its   (no two
//!                                                                    and the canvas's sides)   alignment) overlap)
//! ```
//!
//! The rim of a plate and the side of a logo are both edges, so neither needs to be recognised. A room always holds
//! the old words, and on busy ground it holds nothing more.

mod choice;
mod clearance;
mod edges;
mod flatten;
mod neighbours;
mod old_words;
mod sketch;

use std::cell::Cell;

use super::model::{Design, DesignLayer, LayerContent, TextContent};
use crate::geometry::Region;
use crate::limits::Limits;
use choice::Choice;
use clearance::{Clearance, Obstacle};
use flatten::{FlatDesign, FlatText};
use old_words::OldWords;
use sketch::Sketch;

/// The sketch of the whole canvas has at most this many cells, and that of one small text's surroundings this many.
const MAX_CANVAS_CELLS: usize = 250_000;
const MAX_DETAIL_CELLS: usize = 60_000;
/// A sketch is fine enough for a text if its em spans this many cells.
const CELLS_PER_EM: f64 = 8.0;
/// The search may visit about this many pixels and cells in one file, which takes under a second. The texts that
/// are then left keep the bounds of their old words, so that no file is refused for the sake of its rooms.
const MAX_WORK: usize = 400_000_000;

/// Gives each point text its room, and cuts each text box short of whatever it runs into. `work` counts the
/// search's visits, which all the documents in one file share.
pub(super) fn add_rooms(design: &mut Design, limits: &Limits, work: &Cell<usize>) {
    let flat = FlatDesign::new(design);
    let mut finder = Finder { flat: &flat, canvas: design.canvas, limits, overview: None, work: work.get() };
    let mut choices: Vec<_> = flat.texts.iter().map(|text| finder.choose(text)).collect();
    work.set(finder.work);
    neighbours::share_gaps(&flat.texts, &mut choices);
    neighbours::match_twins(&flat.texts, &mut choices);

    let FlatDesign { texts, .. } = flat;
    let mut found: Vec<_> =
        texts.into_iter().zip(choices).map(|(text, choice)| (text.index, text.old, choice)).collect();
    found.reverse();
    let mut index = 0;
    for_each_text(&mut design.layers, &mut |text| {
        if let Some((_, old, choice)) = found.pop_if(|(own_index, ..)| *own_index == index) {
            choice.apply(&old, text);
        }
        index += 1;
    });
}

/// Visits the texts from the bottom up, which is the order in which [`FlatDesign`] counts them.
fn for_each_text(layers: &mut [DesignLayer], visit: &mut dyn FnMut(&mut TextContent)) {
    for layer in layers {
        match &mut layer.content {
            LayerContent::Text(text) => visit(text),
            LayerContent::Group(group) => for_each_text(&mut group.layers, visit),
            _ => {}
        }
    }
}

struct Finder<'a> {
    flat: &'a FlatDesign<'a>,
    canvas: Region,
    limits: &'a Limits,
    /// The latest sketch of the whole canvas, and the hidden groups that it shows.
    overview: Option<(&'a [usize], Sketch)>,
    /// The pixels and cells that have been visited so far.
    work: usize,
}

impl<'a> Finder<'a> {
    fn choose(&mut self, text: &'a FlatText<'a>) -> Choice {
        let old = &text.old;
        let window = old.window();
        let region = Region::around(old.to_canvas.transform_rect_bbox(window)).intersect(self.canvas);
        if self.work > MAX_WORK || region.is_empty() {
            return Choice::unchanged(old);
        }
        let mut clearance = Clearance::new(old, window);
        clearance.add_bounds(text.bounds);
        let others: Vec<&OldWords> =
            self.flat.texts.iter().filter(|other| text.must_avoid(other)).map(|other| &other.old).collect();
        for other in &others {
            self.work += clearance.add_outline(other.ink, other.to_canvas, Obstacle::Words);
        }
        self.add_edges(text, region, &mut clearance);
        // A sketch that was given up lacks some of its obstacles.
        if self.work > MAX_WORK {
            return Choice::unchanged(old);
        }
        Choice::new(old, &clearance, text.bounds, &others)
    }

    /// Adds the edges of what the design shows in `region`, apart from its texts.
    fn add_edges(&mut self, text: &'a FlatText<'a>, region: Region, clearance: &mut Clearance<'_>) {
        let cell_for =
            |region: Region, max_cells: usize| (region.area() as f64 / max_cells as f64).sqrt().ceil();
        let overview_cell = cell_for(self.canvas, MAX_CANVAS_CELLS);
        let detail_cell = (text.old.em / CELLS_PER_EM).floor().max(cell_for(region, MAX_DETAIL_CELLS));
        let groups = text.hidden_groups.as_slice();
        let mut draw = |region, cell: f64| {
            let sheets = self.flat.sheets_shown_with(groups);
            let max_work = MAX_WORK.saturating_sub(self.work);
            let sketch = Sketch::draw(&sheets, region, cell as usize, max_work, self.limits);
            self.work += sketch.work;
            sketch
        };
        let detail;
        let sketch = if detail_cell < overview_cell {
            detail = draw(region, detail_cell);
            &detail
        } else {
            self.overview.take_if(|(shown, _)| *shown != groups);
            &self.overview.get_or_insert_with(|| (groups, draw(self.canvas, overview_cell))).1
        };
        self.work += edges::add_edges(sketch, region, &text.old, clearance);
    }
}
