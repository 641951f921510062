//! Filters, which make pixels from pixels. Each has a file here.
//!
//! ```text
//! "sepia(1) contrast(1.2) blur(4px)" ─ syntax ─▶ tables ─ read ─▶ FilterSpecs ─ resolve ─▶ Filters
//!                                                                 (lengths may            (kernels: one for both
//!                                                                  be in em)               colour filters, and a blur)
//! ```
//!
//! A *colour filter* looks only at a pixel's own colour. It lowers to a `ColorOp`, and `color_pass` fuses neighbouring
//! ones into one kernel. Any other filter is a kernel of its own. `chain` runs the kernels.

mod chain;
mod color_models;
mod color_op;
mod color_pass;
mod declare;
mod input;
mod kinds;
mod spec;
mod syntax;
mod transpose;

mod black_and_white;
mod blur;
mod brightness;
mod brightness_contrast;
mod channel_mixer;
mod color_balance;
mod colorize;
mod contrast;
mod curves;
mod displace;
mod exposure;
mod gradient_map;
mod grain;
mod grayscale;
mod halftone;
mod hue_rotate;
mod hue_saturation;
mod invert;
mod levels;
mod motion_blur;
mod opacity;
mod photo_filter;
mod pixelate;
mod posterize;
mod rgb_split;
mod saturate;
mod sepia;
mod sharpen;
mod threshold;
mod vibrance;
mod vignette;

pub(crate) use chain::Filters;
pub(crate) use input::Edge;
pub use spec::Filter;
pub(crate) use spec::FilterSpecs;
pub(crate) use syntax::pictures_in;

const TYPES: &[declare::FilterType] = &[
    black_and_white::TYPE,
    blur::TYPE,
    brightness::TYPE,
    brightness_contrast::TYPE,
    channel_mixer::TYPE,
    color_balance::TYPE,
    colorize::TYPE,
    contrast::TYPE,
    curves::TYPE,
    displace::TYPE,
    exposure::TYPE,
    gradient_map::TYPE,
    grain::TYPE,
    grayscale::TYPE,
    halftone::TYPE,
    hue_rotate::TYPE,
    hue_saturation::TYPE,
    invert::TYPE,
    levels::TYPE,
    motion_blur::TYPE,
    opacity::TYPE,
    photo_filter::TYPE,
    pixelate::TYPE,
    posterize::TYPE,
    rgb_split::TYPE,
    saturate::TYPE,
    sepia::TYPE,
    sharpen::TYPE,
    threshold::TYPE,
    vibrance::TYPE,
    vignette::TYPE,
];
