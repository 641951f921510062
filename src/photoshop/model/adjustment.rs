//! The changes of colour that adjustment layers come to. Each stands for one filter.

use super::paint::{GradientColors, HexColor};

/// Tones and amounts run from 0 or −1 to 1, and hues are in degrees.
#[derive(Clone)]
pub(crate) enum ColorChange {
    Levels {
        channel: ChangedChannel,
        /// The tones that become the two of `output`.
        input: [f64; 2],
        gamma: f64,
        output: [f64; 2],
    },
    Curve {
        channel: ChangedChannel,
        /// Each point is an input and an output. There are two or more, and their inputs rise.
        points: Vec<[f64; 2]>,
    },
    Exposure {
        stops: f64,
        offset: f64,
        gamma: f64,
    },
    BrightnessContrast {
        brightness: f64,
        contrast: f64,
    },
    /// Multiplies each channel's distance from mid grey by this factor.
    Stretch(f64),
    ColorBalance {
        shadows: [f64; 3],
        midtones: [f64; 3],
        highlights: [f64; 3],
        keeps_brightness: bool,
    },
    HueSaturation {
        /// The changes of hue, saturation and lightness.
        changes: [f64; 3],
        /// The ranges that change anything.
        ranges: Vec<HueRange>,
    },
    /// Gives all colours a hue and a saturation, and changes their lightness.
    Colorize([f64; 3]),
    BlackAndWhite {
        /// The greys of the six hues, from red to magenta.
        weights: [f64; 6],
        tint: Option<HexColor>,
    },
    ChannelMixer {
        /// Each row gives one channel, by three shares and an offset.
        rows: [[f64; 4]; 3],
        mixes_light: bool,
    },
    PhotoFilter {
        /// The glass's colour is in CIE Lab, since it may lie beyond sRGB.
        lab: [f64; 3],
        density: f64,
        keeps_brightness: bool,
    },
    Vibrance {
        amount: f64,
        saturation: f64,
    },
    GradientMap(GradientColors),
    Invert,
    /// Makes colours white from this luma up, and black below it.
    Threshold(f64),
    /// Leaves this many levels in each channel.
    Posterize(u16),
}

/// The index of one channel, from 0 for red, or `None` for all three.
pub(crate) type ChangedChannel = Option<usize>;

/// Changes of hue, saturation and lightness that only some hues get.
#[derive(Clone, Copy)]
pub(crate) struct HueRange {
    /// Which of the six ranges this is, from 0 for the reds to 5 for the magentas.
    pub index: usize,
    pub changes: [f64; 3],
    /// The hues at which the range starts, is full, stops being full and ends, unless they are the usual ones.
    pub edges: Option<[f64; 4]>,
}
