//! A small, rough picture of a design without its texts, which is enough to tell where its edges are.
//!
//! Each *cell* is the mean of a square of pixels, so a hairline still leaves a trace. The sketch has no effects but
//! colour overlays, and only the three main kinds of blending. It makes up for that by also noting where a layer
//! ends, since a white button on white shows only by its shadow.

use super::flatten::Sheet;
use crate::geometry::{Affine, Point, Region};
use crate::limits::Limits;
use crate::mask::{Outline, fill};
use crate::paint::Blend;
use crate::photoshop::model::{
    DesignLayer, DesignMask, DesignPaint, EffectKind, GradientColors, HexColor, LayerContent, PlacedPixels,
    ShapeContent, ShapeOutline,
};

/// Red, green, blue and alpha from 0 to 1, with the colours multiplied by alpha.
pub(super) type Rgba = [f32; 4];

/// A layer ends where its opacity changes by this much from one cell to the next but one. Glows and vignettes fade
/// more slowly, and watermarks are fainter.
const MIN_BOUNDARY_STEP: f32 = 0.2;
/// A layer of this opacity hides the boundaries of those below it.
const MIN_HIDING_ALPHA: f32 = 0.9;
/// Painting a cell takes about as long as adding up this many pixels.
const WORK_PER_CELL: usize = 12;

pub(super) struct Sketch {
    /// The top left corner of the first cell, on the canvas.
    origin: (i32, i32),
    /// The side of a cell, in pixels.
    pub cell: usize,
    /// All the cells, counted from 0.
    pub grid: Region,
    pub colors: Vec<Rgba>,
    pub boundaries: Vec<Boundary>,
    /// How many pixels it took to draw the sketch, or their equivalent.
    pub work: usize,
}

/// Whether a layer ends in a cell, where no layer above covers it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Boundary {
    None,
    /// The layer shows only as far as its colour differs from what is beside it.
    Plain,
    /// The layer has effects, which set it off from any ground.
    Traced,
}

/// One layer's colours in some of a sketch's cells. It is clear in all the others.
#[derive(Default)]
struct Patch {
    cells: Region,
    colors: Vec<Rgba>,
}

/// Returns whether the layer is a picture or a shape that adds paint.
pub(super) fn can_draw(layer: &DesignLayer) -> bool {
    let has_content = pixels_of(layer).is_some() || matches!(layer.content, LayerContent::Shape(_));
    has_content && layer.blending.mode != Blend::Erase
}

fn pixels_of(layer: &DesignLayer) -> Option<&PlacedPixels> {
    match &layer.content {
        LayerContent::Picture(pixels) => Some(pixels),
        LayerContent::Shape(shape) => shape.stored.as_ref().map(|stored| &stored.pixels),
        _ => None,
    }
}

impl Sketch {
    /// Draws the `sheets`, from the bottom up, in the whole cells that `region` holds. It gives up once its work
    /// is past `max_work`.
    pub fn draw(
        sheets: &[&Sheet<'_>],
        region: Region,
        cell: usize,
        max_work: usize,
        limits: &Limits,
    ) -> Self {
        let grid = Region::sized((region.width() / cell) as u32, (region.height() / cell) as u32);
        let mut sketch = Self {
            origin: (region.x0, region.y0),
            cell,
            grid,
            colors: vec![[0.0; 4]; grid.area()],
            boundaries: vec![Boundary::None; grid.area()],
            work: grid.area() + sheets.len(),
        };
        let mut base = Patch::default();
        for sheet in sheets {
            if sketch.work > max_work {
                break;
            }
            let mut patch = match (pixels_of(sheet.layer), &sheet.layer.content) {
                (Some(pixels), _) => sketch.reduce(pixels),
                (None, LayerContent::Shape(shape)) => sketch.rasterize(shape, limits),
                _ => Patch::default(),
            };
            sketch.work += WORK_PER_CELL * patch.cells.area() * (1 + sheet.masks.len());
            for mask in &sheet.masks {
                patch.multiply(|x, y| shown_by(mask, sketch.centre(x, y)));
            }
            if sheet.layer.is_clipped {
                patch.multiply(|x, y| base.alpha(x, y));
            }
            sketch.paint(&patch, sheet);
            if !sheet.layer.is_clipped {
                base = patch;
            }
        }
        sketch
    }

    pub fn index(&self, x: i32, y: i32) -> usize {
        y as usize * self.grid.width() + x as usize
    }

    /// Returns the middle of a cell, on the canvas.
    pub fn centre(&self, x: i32, y: i32) -> Point {
        let along = |origin: i32, index: i32| f64::from(origin) + (f64::from(index) + 0.5) * self.cell as f64;
        Point::new(along(self.origin.0, x), along(self.origin.1, y))
    }

    fn canvas_to_cells(&self) -> Affine {
        let origin = (-f64::from(self.origin.0), -f64::from(self.origin.1));
        Affine::translate(origin).then_scale(1.0 / self.cell as f64)
    }

    /// Returns the cells that a region of the canvas touches.
    pub fn cells_of(&self, region: Region) -> Region {
        Region::around_denoised(self.canvas_to_cells().transform_rect_bbox(region.rect()))
            .intersect(self.grid)
    }

    /// Averages a layer's pixels: first down each column of a row of cells, which vectorises, and then across.
    fn reduce(&mut self, pixels: &PlacedPixels) -> Patch {
        let cells = self.cells_of(pixels.region);
        let cell = self.cell as i32;
        let (left, top) = (self.origin.0 + cells.x0 * cell, self.origin.1 + cells.y0 * cell);
        let covered =
            Region::new(left, top, self.origin.0 + cells.x1 * cell, self.origin.1 + cells.y1 * cell);
        let read = covered.intersect(pixels.region);
        if read.is_empty() {
            return Patch::default();
        }
        self.work += read.area();
        let first_read = (read.x0 - pixels.region.x0) as usize;
        let first_sum = (read.x0 - left) as usize;
        let to_mean = 1.0 / (255.0 * (self.cell * self.cell) as f32);
        let mut sums = vec![[0_u32; 4]; covered.width()];
        let mut colors = Vec::with_capacity(cells.area());
        for band_top in covered.rows().step_by(self.cell) {
            sums.fill([0; 4]);
            for y in band_top.max(read.y0)..(band_top + cell).min(read.y1) {
                let row = &pixels.picture.row((y - pixels.region.y0) as usize)[first_read..][..read.width()];
                for (sum, &level) in sums[first_sum..].as_flattened_mut().iter_mut().zip(row.as_flattened()) {
                    *sum += u32::from(level);
                }
            }
            colors.extend(sums.chunks_exact(self.cell).map(|columns| {
                let add = |total: [u32; 4], column: &[u32; 4]| std::array::from_fn(|c| total[c] + column[c]);
                columns.iter().fold([0; 4], add).map(|total| total as f32 * to_mean)
            }));
        }
        Patch { cells, colors }
    }

    /// Fills a shape that has no pixels with one colour of its paint.
    fn rasterize(&mut self, shape: &ShapeContent, limits: &Limits) -> Patch {
        let outline = match &shape.outline {
            ShapeOutline::Rect(rect) => Outline::rectangle(*rect),
            // A path with too many edges is refused when the scene is drawn.
            ShapeOutline::Path(path) => Outline::flatten_within(path, limits).unwrap_or_default(),
        };
        let edges = outline.transformed(self.canvas_to_cells()).edges();
        let cells = edges.region().intersect(self.grid);
        self.work += edges.lines().len() * (WORK_PER_CELL + cells.height());
        let color = shape.fill.as_ref().map_or([0.0; 4], main_color);
        let coverage = fill(&edges, cells);
        let shade = |&level: &u8| color.map(|channel| channel * f32::from(level) / 255.0);
        Patch { cells, colors: cells.rows().flat_map(|y| coverage.row(y)).map(shade).collect() }
    }

    /// Blends one layer into the sketch, and notes where it ends.
    fn paint(&mut self, patch: &Patch, sheet: &Sheet<'_>) {
        let DesignLayer { blending, style, .. } = sheet.layer;
        let overlay = style.effects.iter().find_map(|effect| match &effect.kind {
            EffectKind::Overlay(paint) if effect.blend == Blend::Normal && effect.opacity > 0.5 => {
                Some(main_color(paint))
            }
            _ => None,
        });
        let opacity = (sheet.opacity * if overlay.is_some() { 1.0 } else { blending.fill_opacity }) as f32;
        let mixing = if overlay.is_some() { Mixing::Cover } else { Mixing::of(blending.mode) };
        for (y, row) in patch.cells.rows().zip(patch.colors.chunks_exact(patch.cells.width().max(1))) {
            let start = self.index(patch.cells.x0, y);
            let below = self.colors[start..].iter_mut().zip(&mut self.boundaries[start..]);
            for (own, (below, boundary)) in row.iter().zip(below) {
                let color = overlay.map_or(*own, |overlay| overlay.map(|channel| channel * own[3]));
                let color = color.map(|channel| channel * opacity);
                *below = mixing.blend(*below, color);
                if mixing == Mixing::Cover && color[3] >= MIN_HIDING_ALPHA {
                    *boundary = Boundary::None;
                }
            }
        }
        // Effects trace a layer's outline whatever its fill. Without them, a blended layer may end unseen.
        if style.has_effects() {
            self.note_boundary(patch, sheet.opacity as f32, Boundary::Traced);
        } else if mixing == Mixing::Cover {
            self.note_boundary(patch, opacity, Boundary::Plain);
        }
    }

    fn note_boundary(&mut self, patch: &Patch, opacity: f32, kind: Boundary) {
        let min_step = MIN_BOUNDARY_STEP / opacity;
        let cells = patch.cells.inflate(1.0).intersect(self.grid);
        // The sides of the sketch are no edges, so the cells beyond them repeat the last ones.
        let last_x = self.grid.x1 - 1;
        let alphas = |y: i32| -> Vec<f32> {
            let y = y.clamp(0, self.grid.y1 - 1);
            (cells.x0 - 1..=cells.x1).map(|x| patch.alpha(x.clamp(0, last_x), y)).collect()
        };
        if cells.is_empty() || min_step > 1.0 {
            return;
        }
        let mut above = alphas(cells.y0 - 1);
        let mut level = alphas(cells.y0);
        for y in cells.rows() {
            let below = alphas(y + 1);
            let start = y as usize * self.grid.width() + cells.x0 as usize;
            for (x, boundary) in self.boundaries[start..][..cells.width()].iter_mut().enumerate() {
                if (level[x + 2] - level[x]).abs() >= min_step
                    || (below[x + 1] - above[x + 1]).abs() >= min_step
                {
                    *boundary = kind.max(*boundary);
                }
            }
            above = std::mem::replace(&mut level, below);
        }
    }
}

impl Patch {
    fn alpha(&self, x: i32, y: i32) -> f32 {
        let Region { x0, y0, x1, y1 } = self.cells;
        if x < x0 || x >= x1 || y < y0 || y >= y1 {
            return 0.0;
        }
        self.colors[(y - y0) as usize * self.cells.width() + (x - x0) as usize][3]
    }

    /// Multiplies each cell by the share of it that is `shown`.
    fn multiply(&mut self, shown: impl Fn(i32, i32) -> f32) {
        for (y, row) in self.cells.rows().zip(self.colors.chunks_exact_mut(self.cells.width().max(1))) {
            for (x, color) in (self.cells.x0..).zip(row) {
                let share = shown(x, y);
                *color = color.map(|channel| channel * share);
            }
        }
    }
}

/// Returns how much a mask shows at a point of the canvas, from 0 to 1.
fn shown_by(mask: &DesignMask, point: Point) -> f32 {
    match mask {
        DesignMask::Rect(rect) if rect.contains(point) => 1.0,
        DesignMask::Alpha(PlacedPixels { picture, region }) if region.rect().contains(point) => {
            let within = point - region.rect().origin();
            f32::from(picture.row(within.y as usize)[within.x as usize][3]) / 255.0
        }
        _ => 0.0,
    }
}

/// Returns one colour to stand for a whole paint.
fn main_color(paint: &DesignPaint) -> Rgba {
    const GREY: HexColor = HexColor([128, 128, 128, 255]);
    let color = match paint {
        DesignPaint::Solid(color) => *color,
        DesignPaint::Gradient(gradient) if paint.is_opaque() => match &gradient.colors {
            GradientColors::Stops { colors, .. } => {
                colors.get(colors.len() / 2).map_or(GREY, |stop| stop.value)
            }
            GradientColors::Samples(_) => GREY,
        },
        DesignPaint::Pattern(_) if paint.is_opaque() => GREY,
        _ => return [0.0; 4],
    };
    let [red, green, blue, alpha] = color.0.map(|level| f32::from(level) / 255.0);
    [red * alpha, green * alpha, blue * alpha, alpha]
}

/// A family of blend modes, which the sketch draws as its best-known member.
#[derive(Clone, Copy, PartialEq)]
enum Mixing {
    Cover,
    Multiply,
    Screen,
    /// The modes that change the contrast or the colour of what is below, and keep its forms.
    SoftLight,
}

impl Mixing {
    fn of(mode: Blend) -> Self {
        match mode {
            Blend::Normal | Blend::Dissolve | Blend::Luminosity => Self::Cover,
            Blend::Darken | Blend::Multiply | Blend::ColorBurn | Blend::LinearBurn | Blend::DarkerColor => {
                Self::Multiply
            }
            Blend::Lighten | Blend::Screen | Blend::ColorDodge | Blend::LinearDodge | Blend::LighterColor => {
                Self::Screen
            }
            Blend::Difference | Blend::Exclusion | Blend::Subtract => Self::Screen,
            _ => Self::SoftLight,
        }
    }

    fn blend(self, below: Rgba, above: Rgba) -> Rgba {
        let covered = |c: usize| above[c] + below[c] * (1.0 - above[3]);
        match self {
            Self::Cover => std::array::from_fn(covered),
            Self::Multiply => std::array::from_fn(|c| covered(c) - above[c] * (below[3] - below[c])),
            Self::Screen => std::array::from_fn(|c| above[c] + below[c] - above[c] * below[c]),
            Self::SoftLight => std::array::from_fn(|c| {
                below[c] + (2.0 * above[c] - above[3]) * below[c] * (below[3] - below[c])
            }),
        }
    }
}
