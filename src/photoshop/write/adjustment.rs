//! Writes an adjustment layer's changes as a list of filters.

use super::paint::gradient_colors_value;
use crate::keys::Value;
use crate::photoshop::model::{ChangedChannel, ColorChange, HueRange};

const CHANNELS: [&str; 3] = ["red", "green", "blue"];
const HUES: [&str; 6] = ["reds", "yellows", "greens", "cyans", "blues", "magentas"];

pub(super) fn filters_value(changes: &[ColorChange]) -> Value {
    match changes {
        [] => "none".into(),
        [only] if !matches!(only, ColorChange::GradientMap(_)) => filter_value(only),
        _ => Value::list(changes.iter().map(filter_value)),
    }
}

fn filter_value(change: &ColorChange) -> Value {
    let call = match change {
        &ColorChange::Levels { channel, input: [black, white], gamma, output } => {
            let call = Call::new("levels", &[black, white, gamma]);
            call.with_unless("output", numbers(&output), "0 1").with_channel(channel)
        }
        ColorChange::Curve { channel, points } => {
            let points: Vec<_> = points.iter().map(|point| numbers(point)).collect();
            Call(format!("curves({}", points.join(", "))).with_channel(*channel)
        }
        &ColorChange::Exposure { stops, offset, gamma } => Call::new("exposure", &[stops, offset, gamma]),
        &ColorChange::BrightnessContrast { brightness, contrast } => {
            Call::new("brightness-contrast", &[brightness, contrast])
        }
        &ColorChange::Stretch(factor) => Call::new("contrast", &[factor]),
        ColorChange::ColorBalance { shadows, midtones, highlights, keeps_brightness } => {
            Call::new("color-balance", midtones)
                .with_unless("shadows", numbers(shadows), "0 0 0")
                .with_unless("highlights", numbers(highlights), "0 0 0")
                .with_unless("keep_brightness", keeps_brightness, "true")
        }
        ColorChange::HueSaturation { changes, ranges } => {
            ranges.iter().fold(Call::new("hue-saturation", changes), Call::with_range)
        }
        ColorChange::Colorize(settings) => Call::new("colorize", settings),
        ColorChange::BlackAndWhite { weights, tint } => {
            let tint = tint.map(|tint| tint.to_string()).unwrap_or_default();
            Call::new("black-and-white", weights).with_unless("tint", tint, "")
        }
        ColorChange::ChannelMixer { rows: [red, green, blue], mixes_light } => {
            Call::new("channel-mixer", &[])
                .with("red", numbers(red))
                .with("green", numbers(green))
                .with("blue", numbers(blue))
                .with_unless("linear", mixes_light, "false")
        }
        ColorChange::PhotoFilter { lab, density, keeps_brightness } => {
            let call = Call(format!("photo-filter(lab({}) {}", numbers(lab), numbers(&[*density])));
            call.with_unless("keep_brightness", keeps_brightness, "true")
        }
        &ColorChange::Vibrance { amount, saturation } => Call::new("vibrance", &[amount, saturation]),
        ColorChange::GradientMap(colors) => {
            return Value::table().with("type", "gradient-map").with("stops", gradient_colors_value(colors));
        }
        ColorChange::Invert => Call::new("invert", &[1.0]),
        &ColorChange::Threshold(level) => Call::new("threshold", &[level]),
        &ColorChange::Posterize(levels) => Call::new("posterize", &[levels.into()]),
    };
    (call.0 + ")").into()
}

/// A filter's function, without its closing bracket.
struct Call(String);

impl Call {
    fn new(name: &str, arguments: &[f64]) -> Self {
        Self(format!("{name}({}", numbers(arguments)))
    }

    fn with(self, key: &str, value: impl ToString) -> Self {
        let space = if self.0.ends_with('(') { "" } else { " " };
        Self(format!("{}{space}{key}={}", self.0, value.to_string()))
    }

    /// Adds a key, unless its `value` is the `default` that the filter gives it anyway.
    fn with_unless(self, key: &str, value: impl ToString, default: &str) -> Self {
        if value.to_string() == default { self } else { self.with(key, value) }
    }

    fn with_channel(self, channel: ChangedChannel) -> Self {
        self.with_unless("channel", channel.map_or("all", |index| CHANNELS[index]), "all")
    }

    fn with_range(self, range: &HueRange) -> Self {
        let settings: Vec<_> = range.changes.into_iter().chain(range.edges.into_iter().flatten()).collect();
        self.with(HUES[range.index], numbers(&settings))
    }
}

/// Lists numbers with four decimals. Three would be too few, because a steep curve magnifies their error.
fn numbers(values: &[f64]) -> String {
    // Adding zero turns a negative zero into a positive one.
    let words: Vec<_> = values.iter().map(|value| ((value * 1e4).round() / 1e4 + 0.0).to_string()).collect();
    words.join(" ")
}
