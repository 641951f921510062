//! Runs any number of colour filters in one pass, with one rounding at its end, so that a chain does not band.
//!
//! # Method
//!
//! As in CSS, each filter works on straight sRGB from 0 to 1, and its result is clamped. The filters are first reduced
//! to as few stages as those clamps allow:
//!
//! ```text
//! brightness contrast  saturate contrast  levels curves invert  gradient-map sepia opacity
//! └───── linear ────┘  └─── linear ────┘  └───── table ──────┘  └──────── palette ───────┘
//! ```
//!
//! - A gain and an offset join the linear stage before them, since they only move the bounds of its clamp:
//!   `g · clamp(x, low, high) + o = clamp(g · x + o, g · low + o, g · high + o)`.
//! - A matrix joins the linear stage before it if that stage never clamps.
//! - Filters that treat each channel alone become one table for each channel, if any of them is curved.
//! - A filter that needs a colour's hue, or its linear light, is a stage of its own.
//! - From a map of the luma on, the colour depends on one number, so all the rest becomes one palette.
//!
//! The stages then run on a few hundred pixels at a time, with one array for each channel.
//!
//! # Accuracy
//!
//! Tables have four entries to a level, so 8-bit colours hit an entry, and others miss by an eighth of a level at
//! most. Tests hold opaque results within one level of the filters applied one by one.

use super::color_op::{ColorOp, Linear, Planes};
use super::declare::Kernel;
use super::input::Input;
use crate::budget::{self, Cost, rates};
use crate::cpu::simd::{max, min, to_level, vectorised};
use crate::error::Result;
use crate::geometry::Region;
use crate::paint::{Rgba, luma, pixel};
use crate::picture::Patch;

/// A table's entries divide the range from 0 to 1 into this many steps.
const STEPS: usize = STEPS_PER_LEVEL * 255;
const STEPS_PER_LEVEL: usize = 4;
/// A table's length is a power of two, so that masking an index replaces the check of its bounds.
const TABLE_LENGTH: usize = 1 << STEP_BITS;
const STEP_BITS: u32 = 10;
/// The stages run on this many pixels at a time, whose channels stay in the nearest cache.
const RUN: usize = 256;

/// The kernel for a run of colour filters.
pub(super) struct ColorPass(pub Vec<ColorOp>);

impl Kernel for ColorPass {
    fn apply(&self, input: &Input<'_>, want: Region) -> Result<Patch> {
        let entry_cost = |op: &ColorOp| match op {
            ColorOp::Map(_, cost) => *cost + rates::COLOR_TABLE_ENTRY,
            ColorOp::Curves(_) | ColorOp::Function(_) => rates::COLOR_TABLE_ENTRY * 3.0,
            _ => rates::COLOR_TABLE_ENTRY,
        };
        let tables = self.0.iter().map(entry_cost).fold(Cost::default(), Cost::then) * TABLE_LENGTH;
        let pixel_cost = |op: &ColorOp| match op {
            ColorOp::Function(_) => rates::COLOR_FUNCTION_PIXEL,
            _ => rates::COLOR_FILTER_PIXEL,
        };
        let pixels = self.0.iter().map(pixel_cost).fold(Cost::default(), Cost::then) * want.area();
        let may_run = budget::charge(tables + pixels);
        let program = Program::new(if may_run { &self.0 } else { &[] });
        Ok(input.map_rows(want, program.keeps_alpha(), &|_, row, out| {
            let mut channels = [[0.0; RUN]; 3];
            for (pixels, out) in row.chunks(RUN).zip(out.chunks_mut(RUN)) {
                vectorised!(program.run(pixels, &mut channels, out));
            }
        }))
    }
}

enum Stage<'a> {
    Linear(Linear),
    /// Red, green and blue have a table each.
    Table(Box<[[f32; TABLE_LENGTH]; 3]>),
    Function(&'a (dyn Fn(Planes<'_>) + Sync)),
}

/// Colour filters that have been reduced to stages.
struct Program<'a> {
    stages: Vec<Stage<'a>>,
    /// This multiplies the alpha, from 0 to 1. A palette has it in its colours already.
    opacity: f32,
    /// If this is given, the luma of the stages' result chooses one of these premultiplied pixels.
    palette: Option<Box<[[u8; 4]; TABLE_LENGTH]>>,
}

impl<'a> Program<'a> {
    fn new(ops: &'a [ColorOp]) -> Self {
        let first_map = ops.iter().position(|op| matches!(op, ColorOp::Map(..)));
        let (before, mapped) = ops.split_at(first_map.unwrap_or(ops.len()));
        let mut stages = Vec::new();
        let mut opacity = 1.0;
        for run in before.chunk_by(|a, b| a.is_per_channel() && b.is_per_channel()) {
            if run.iter().any(|op| matches!(op, ColorOp::Curve(_) | ColorOp::Curves(_))) {
                let colors: Vec<_> = (0..TABLE_LENGTH).map(|step| filtered_gray(run, step, 1.0)).collect();
                let table = |channel: usize| std::array::from_fn(|step| colors[step][channel]);
                stages.push(Stage::Table(Box::new([0, 1, 2].map(table))));
                continue;
            }
            for op in run {
                match op {
                    ColorOp::Linear(next) => push_linear(&mut stages, next),
                    ColorOp::Opacity(share) => opacity *= share,
                    ColorOp::Function(function) => stages.push(Stage::Function(&**function)),
                    ColorOp::Curve(_) | ColorOp::Curves(_) | ColorOp::Map(..) => {}
                }
            }
        }
        let entry = |step: usize| {
            let [r, g, b, alpha] = filtered_gray(mapped, step, opacity);
            pixel([r * alpha, g * alpha, b * alpha, alpha])
        };
        Self { stages, opacity, palette: first_map.map(|_| Box::new(std::array::from_fn(entry))) }
    }

    fn keeps_alpha(&self) -> bool {
        self.opacity == 1.0
            && self.palette.iter().flat_map(|palette| palette.iter()).all(|entry| entry[3] == 255)
    }

    /// Filters at most [`RUN`] pixels. `channels` is working memory.
    #[inline(always)]
    fn run(&self, pixels: &[[u8; 4]], channels: &mut [[f32; RUN]; 3], out: &mut [[u8; 4]]) {
        let count = pixels.len().min(RUN);
        let (pixels, out) = (&pixels[..count], &mut out[..count]);
        let [red, green, blue] = channels;
        let (red, green, blue) = (&mut red[..count], &mut green[..count], &mut blue[..count]);
        let is_opaque =
            pixels.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255;
        let mut steps = [0; RUN];
        let steps = &mut steps[..count];
        let mut stages = &self.stages[..];
        if is_opaque && let [Stage::Table(tables), later @ ..] = stages {
            // An opaque pixel's levels give its steps at once.
            for i in 0..count {
                let word = u32::from_le_bytes(pixels[i]);
                let step = |channel: u32| (word >> (8 * channel) & 255) * STEPS_PER_LEVEL as u32;
                steps[i] = in_one_word([step(0), step(1), step(2)]);
            }
            look_up(tables, steps, [red, green, blue]);
            stages = later;
        } else {
            for i in 0..count {
                let word = u32::from_le_bytes(pixels[i]);
                let scale = 1.0 / max(level_at(word, 24), 1.0);
                red[i] = level_at(word, 0) * scale;
                green[i] = level_at(word, 8) * scale;
                blue[i] = level_at(word, 16) * scale;
            }
        }

        for stage in stages {
            match stage {
                &Stage::Linear(linear) => {
                    for i in 0..count {
                        [red[i], green[i], blue[i]] = linear.at([red[i], green[i], blue[i]]);
                    }
                }
                Stage::Function(function) => function([red, green, blue]),
                Stage::Table(tables) => {
                    // Finding the steps is vectorised, and so is kept apart from looking them up.
                    for i in 0..count {
                        steps[i] = in_one_word([step_of(red[i]), step_of(green[i]), step_of(blue[i])]);
                    }
                    look_up(tables, steps, [red, green, blue]);
                }
            }
        }

        let Some(palette) = &self.palette else {
            let opacity = self.opacity;
            for i in 0..count {
                let alpha = level_at(u32::from_le_bytes(pixels[i]), 24) * opacity;
                out[i] = packed([red[i] * alpha, green[i] * alpha, blue[i] * alpha, alpha]);
            }
            return;
        };
        for i in 0..count {
            steps[i] = step_of(luma([red[i], green[i], blue[i]]));
        }
        out.iter_mut().zip(&*steps).for_each(|(out, &step)| *out = palette[step as usize % TABLE_LENGTH]);
        if !is_opaque {
            for i in 0..count {
                let share = level_at(u32::from_le_bytes(pixels[i]), 24) * (1.0 / 255.0);
                let [r, g, b, alpha] = levels(out[i]);
                out[i] = packed([r * share, g * share, b * share, alpha * share]);
            }
        }
    }
}

#[inline(always)]
fn in_one_word([red, green, blue]: [u32; 3]) -> u32 {
    red | green << STEP_BITS | blue << (2 * STEP_BITS)
}

/// Looks up each pixel's three channels, whose `steps` share one word. This is kept out of the vectorised code, where the
/// compiler would use gathers, which are slower than plain loads.
#[inline(never)]
fn look_up(tables: &[[f32; TABLE_LENGTH]; 3], steps: &[u32], [red, green, blue]: Planes<'_>) {
    for (((&steps, r), g), b) in steps.iter().zip(red).zip(green).zip(blue) {
        let entry =
            |channel: u32| tables[channel as usize][(steps >> (channel * STEP_BITS)) as usize % TABLE_LENGTH];
        [*r, *g, *b] = [entry(0), entry(1), entry(2)];
    }
}

/// Joins a linear function to the last stage if it can, and otherwise adds it as a stage.
fn push_linear(stages: &mut Vec<Stage<'_>>, next: &Linear) {
    if let Some(Stage::Linear(last)) = stages.last_mut()
        && let Some(both) = last.then(next)
    {
        *last = both;
    } else {
        stages.push(Stage::Linear(*next));
    }
}

/// Applies filters one by one to the grey of a table's entry.
fn filtered_gray(ops: &[ColorOp], step: usize, alpha: f32) -> Rgba {
    let gray = step.min(STEPS) as f32 / STEPS as f32;
    ops.iter().fold([gray, gray, gray, alpha], |color, op| op.at(color))
}

/// Returns the index of the table's entry that is nearest to a value from 0 to 1.
#[inline(always)]
fn step_of(value: f32) -> u32 {
    /// Floats from 2²³ on are spaced 1 apart, so adding this rounds a value and leaves it in the low bits.
    const TWO_TO_THE_23: f32 = 8_388_608.0;
    (min(value, 1.0) * STEPS as f32 + TWO_TO_THE_23).to_bits() % TABLE_LENGTH as u32
}

#[inline(always)]
fn level_at(word: u32, shift: u32) -> f32 {
    (word >> shift & 255) as i32 as f32
}

/// Converts a pixel to levels, in a way that is vectorised across pixels.
#[inline(always)]
pub(super) fn levels(pixel: [u8; 4]) -> [f32; 4] {
    let word = u32::from_le_bytes(pixel);
    [level_at(word, 0), level_at(word, 8), level_at(word, 16), level_at(word, 24)]
}

/// Rounds levels to a pixel, which is the reverse of [`levels`].
#[inline(always)]
pub(super) fn packed([r, g, b, alpha]: [f32; 4]) -> [u8; 4] {
    (to_level(r) | to_level(g) << 8 | to_level(b) << 16 | to_level(alpha) << 24).to_le_bytes()
}
