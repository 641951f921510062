//! A pattern that has been placed on the canvas, and that gives its colour at any pixel.

use std::sync::Arc;

use super::cells::{cells, grain};
use super::clouds::Clouds;
use super::colors::Colors;
use super::placement::Placement;
use super::regular::{checker, dots, lines, rays};
use super::{Pattern, PatternFill};
use crate::budget::{self, Cost, rates};
use crate::cpu::simd::vectorised;
use crate::geometry::{Region, Vec2};
use crate::mask::{Field, Octave, octaves};
use crate::paint::blend::luma;
use crate::paint::block::{Block, LANES};
use crate::paint::fill::ReferenceBox;
use crate::platform::assume_full_module;

/// A further octave of cells is drawn only if its cells are at least this many pixels across, since their borders are thin.
const MIN_CELL: f32 = 6.0;
/// The same holds for the flakes of grain.
const MIN_FLAKE: f32 = 1.0;

pub(crate) struct PatternShader {
    placement: Placement,
    source: ValueSource,
    colors: Arc<Colors>,
}

/// What gives the values.
enum ValueSource {
    Clouds(Clouds),
    Cells(Vec<Octave>),
    Grain(Vec<Octave>),
    Lines,
    Dots,
    Checker,
    /// There are this many rays.
    Rays(f32),
}

impl PatternShader {
    /// Spreads a pattern over a box. The shader is valid only in `region`.
    pub fn new(fill: &PatternFill, paint_box: &ReferenceBox, region: Region) -> Self {
        assume_full_module();
        // A value's span is taken from the pixels round it.
        let placement = Placement::new(fill, paint_box, region.inflate(1.0));
        let all = octaves(fill.octaves, fill.seed);
        let down_to = |min_size: f32| {
            let finer = all[1..].iter().filter(|octave| placement.feature >= min_size * octave.frequency);
            all[..1].iter().chain(finer).copied().collect()
        };
        let source = match fill.pattern {
            Pattern::Clouds | Pattern::Ridges => {
                let (x, y) = placement.anchor;
                let region = region.shift(-Vec2::new(x.into(), y.into()));
                ValueSource::Clouds(Clouds::new(&all, &placement, region, fill.pattern == Pattern::Ridges))
            }
            Pattern::Cells => ValueSource::Cells(down_to(MIN_CELL)),
            Pattern::Grain => ValueSource::Grain(down_to(MIN_FLAKE)),
            Pattern::Lines => ValueSource::Lines,
            Pattern::Dots => ValueSource::Dots,
            Pattern::Checker => ValueSource::Checker,
            Pattern::Rays => ValueSource::Rays(fill.rays as f32),
        };
        Self { placement, source, colors: fill.colors.clone() }
    }

    pub fn is_opaque(&self) -> bool {
        self.colors.is_opaque
    }

    /// Returns about how much memory the shader holds.
    pub fn bytes(&self) -> usize {
        if let ValueSource::Clouds(clouds) = &self.source { clouds.bytes() } else { 0 }
    }

    /// Gives the cost of shading one pixel.
    pub fn pixel_cost(&self) -> Cost {
        let mut cost = rates::PATTERN_PIXEL + self.colors.cost();
        if let ValueSource::Cells(octaves) | ValueSource::Grain(octaves) = &self.source {
            cost += rates::CELL_OCTAVE_PIXEL * octaves.len();
        }
        // These two colour a second value.
        if matches!(self.source, ValueSource::Grain(_) | ValueSource::Checker) {
            cost += self.colors.cost();
        }
        // A pixel is taken back to the layer with two of its neighbours.
        if self.placement.is_warped() {
            cost += rates::UNWARPED_PIXEL * 3.0;
        }
        cost
    }

    /// Fills `block` with the colours of the pixels from (x, y) rightwards.
    #[inline(never)]
    pub(in crate::paint) fn shade(&self, x: i32, y: i32, block: &mut Block) {
        assume_full_module();
        let (x, y) = (x - self.placement.anchor.0, y - self.placement.anchor.1);
        vectorised!({
            let values = if let ValueSource::Clouds(clouds) = &self.source {
                clouds.values(x, y)
            } else {
                let points = self.placement.points(x, y);
                match &self.source {
                    ValueSource::Cells(octaves) => cells(octaves, &points),
                    ValueSource::Grain(octaves) => grain(octaves, &points),
                    ValueSource::Dots => dots(&points),
                    ValueSource::Checker => checker(&points),
                    ValueSource::Rays(count) => rays(*count, &points),
                    ValueSource::Lines | ValueSource::Clouds(_) => lines(&points),
                }
            };
            self.colors.paint(&values, block);
        });
    }

    /// Returns the luma of each pixel in `region`, from 0 to 255. It is not rounded to levels, whose steps would show
    /// as terraces in a bevel's texture.
    pub fn luma(&self, region: Region) -> Field {
        budget::charge(self.pixel_cost() * region.area());
        let write_row = |block: &mut Block, y: i32, row: &mut [f32]| {
            for (x, part) in (region.x0..).step_by(LANES).zip(row.chunks_mut(LANES)) {
                self.shade(x, y, block);
                let [red, green, blue, _] = &block.0;
                for (i, out) in part.iter_mut().enumerate() {
                    *out = 255.0 * luma([red[i], green[i], blue[i]]);
                }
            }
        };
        Field::from_rows(region, || Block::CLEAR, write_row)
    }
}
