//! Finds what stands out from the ground round a text, in a sketch of the design.
//!
//! A cell is an edge if a layer visibly ends there, or if the colours to either side of it differ by clearly more than they
//! do under the old words. The designer was content with that much texture, so grain, stripes and gradients are no
//! obstacle, while the rim of a button that is painted on them is. Specks are passed over too.

use super::clearance::{Clearance, Obstacle};
use super::old_words::{OldWords, Setting};
use super::sketch::{Boundary, Rgba, Sketch};
use crate::geometry::Region;

/// Colours are compared this many em to either side of a cell, so that an edge may be soft in proportion to the text.
const REACH_IN_EM: f64 = 0.04;
/// The ground's texture is the difference that this share of the cells under the old words stay below.
const TEXTURE_QUANTILE: f64 = 0.9;
/// An edge is this many times as strong as that texture. It is never fainter than the first of the next two
/// differences, and always counts from the second.
const EDGE_OVER_TEXTURE: f32 = 2.5;
const MIN_EDGE: f32 = 10.0 / 255.0;
const CERTAIN_EDGE: f32 = 64.0 / 255.0;
/// Ground that differs from the letters' colour by less than this would hide them.
const MIN_CONTRAST: f32 = 60.0 / 255.0;
/// A thing that is smaller than this many em each way is a speck, such as a star or a grain of dust.
const MAX_SPECK_IN_EM: f64 = 0.12;
/// Looking at a cell takes about as long as adding up this many pixels.
const WORK_PER_CELL: usize = 12;

/// What the old words stood on.
struct Ground {
    /// Colours that differ by this much make an edge.
    min_edge: f32,
    /// Whether layers end all over the ground, as a layer of dots does. Their edges then mean nothing.
    is_all_layer_edges: bool,
    /// The letters' colour, and how much the ground must differ from it.
    contrast: Option<(Rgba, f32)>,
}

/// Adds the edges within `region` of the canvas to `clearance`, and returns the work that this took.
pub(super) fn add_edges(
    sketch: &Sketch,
    region: Region,
    old: &OldWords,
    clearance: &mut Clearance<'_>,
) -> usize {
    let cells = sketch.cells_of(region);
    let em_in_cells = old.em / sketch.cell as f64;
    let reach = (REACH_IN_EM * em_in_cells).round().clamp(1.0, 8.0) as i32;
    let ground = Ground::under(old, sketch, reach);
    // The designer drew a text's box over whatever a picture shows there, so only other layers can cut it short.
    let heeds_colors = matches!(old.setting, Setting::Point(_));

    let mut is_edge = Vec::with_capacity(cells.area());
    for y in cells.rows() {
        is_edge.extend((cells.x0..cells.x1).map(|x| {
            let index = sketch.index(x, y);
            let step = color_step(sketch, x, y, reach);
            let is_painted_edge = step >= ground.min_edge || ground.hides_letters(sketch.colors[index]);
            (is_layer_edge(sketch.boundaries[index], step) && !ground.is_all_layer_edges)
                || (heeds_colors && is_painted_edge)
        }));
    }
    // A thing's edge lies on both sides of its outline, and so is a little larger than the thing.
    let max_speck = MAX_SPECK_IN_EM * em_in_cells + f64::from(2 * reach);
    for_each_component(cells, is_edge, |component, bounds| {
        if bounds.width().max(bounds.height()) as f64 > max_speck {
            for &(x, y) in component {
                clearance.add(old.from_canvas * sketch.centre(x, y), Obstacle::Edge);
            }
        }
    });
    WORK_PER_CELL * cells.area()
}

impl Ground {
    fn under(old: &OldWords, sketch: &Sketch, reach: i32) -> Self {
        /// The ground is judged from about this many cells.
        const SAMPLE_COUNT: f64 = 4000.0;
        /// If layers end in more than this share of those, they are the ground's texture.
        const MAX_LAYER_EDGES: f64 = 0.25;
        let cells = sketch.cells_of(Region::around(old.to_canvas.transform_rect_bbox(old.ink)));
        let stride = (cells.area() as f64 / SAMPLE_COUNT).sqrt().ceil().max(1.0) as usize;
        let letters = old.plain_color.map(|color| color.0.map(|level| f32::from(level) / 255.0));
        // This counts the cells at each difference, in 255ths.
        let mut histogram = [0_usize; 256];
        let mut layer_edge_count = 0;
        let mut least_contrast = f32::INFINITY;
        for y in cells.rows().step_by(stride) {
            for x in (cells.x0..cells.x1).step_by(stride) {
                if !old.ink.contains(old.from_canvas * sketch.centre(x, y)) {
                    continue;
                }
                let index = sketch.index(x, y);
                let step = color_step(sketch, x, y, reach);
                histogram[usize::from((step * 255.0) as u8)] += 1;
                layer_edge_count += usize::from(is_layer_edge(sketch.boundaries[index], step));
                if let Some(letters) = letters {
                    least_contrast = least_contrast.min(difference(letters, sketch.colors[index]));
                }
            }
        }
        let count = histogram.iter().sum::<usize>() as f64;
        let mut seen = 0;
        let texture = histogram.iter().position(|&more| {
            seen += more;
            seen as f64 >= TEXTURE_QUANTILE * count
        });
        let texture = (texture.unwrap_or(0) + 1) as f32 / 255.0;
        Self {
            min_edge: (EDGE_OVER_TEXTURE * texture).clamp(MIN_EDGE, CERTAIN_EDGE),
            is_all_layer_edges: layer_edge_count as f64 > MAX_LAYER_EDGES * count,
            // Faint letters are the designer's choice, so the ground may be half as close to them again.
            contrast: letters.map(|letters| (letters, MIN_CONTRAST.min(least_contrast / 2.0))),
        }
    }

    /// Returns whether the letters would be lost on this colour, as at the far end of a gradient.
    fn hides_letters(&self, color: Rgba) -> bool {
        self.contrast.is_some_and(|(letters, min)| difference(letters, color) < min)
    }
}

/// Returns whether a layer can be seen to end in a cell, across which the colours differ by `step`.
fn is_layer_edge(boundary: Boundary, step: f32) -> bool {
    const MIN_VISIBLE_STEP: f32 = 2.0 / 255.0;
    boundary == Boundary::Traced || (boundary == Boundary::Plain && step >= MIN_VISIBLE_STEP)
}

/// Returns how much the colours differ `reach` cells to either side of a cell, across or down.
fn color_step(sketch: &Sketch, x: i32, y: i32, reach: i32) -> f32 {
    let at = |x: i32, y: i32| sketch.colors[sketch.index(x, y)];
    let across = difference(at((x - reach).max(0), y), at((x + reach).min(sketch.grid.x1 - 1), y));
    let down = difference(at(x, (y - reach).max(0)), at(x, (y + reach).min(sketch.grid.y1 - 1)));
    across.max(down)
}

/// Returns the largest difference in any channel.
fn difference(a: Rgba, b: Rgba) -> f32 {
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    let [red, green, blue, alpha] = std::array::from_fn(|c| (a[c] - b[c]).abs());
    larger(larger(red, green), larger(blue, alpha))
}

/// Calls `visit` with the cells and the bounds of each connected component of the cells that are set. Cells that
/// touch at a corner are connected.
fn for_each_component(cells: Region, mut is_set: Vec<bool>, mut visit: impl FnMut(&[(i32, i32)], Region)) {
    let index = |x: i32, y: i32| (y - cells.y0) as usize * cells.width() + (x - cells.x0) as usize;
    let mut component = Vec::new();
    for start in 0..is_set.len() {
        if !std::mem::take(&mut is_set[start]) {
            continue;
        }
        let (x, y) = (cells.x0 + (start % cells.width()) as i32, cells.y0 + (start / cells.width()) as i32);
        let mut bounds = Region::new(x, y, x + 1, y + 1);
        component.clear();
        component.push((x, y));
        let mut done = 0;
        while let Some(&(x, y)) = component.get(done) {
            done += 1;
            bounds =
                Region::new(bounds.x0.min(x), bounds.y0.min(y), bounds.x1.max(x + 1), bounds.y1.max(y + 1));
            let around = Region::new(x - 1, y - 1, x + 2, y + 2).intersect(cells);
            for y in around.rows() {
                for x in around.x0..around.x1 {
                    if std::mem::take(&mut is_set[index(x, y)]) {
                        component.push((x, y));
                    }
                }
            }
        }
        visit(&component, bounds);
    }
}
