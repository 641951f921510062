//! Writes colours, gradients and patterns.

use super::{OptionalKeys, point_value};
use crate::geometry::Point;
use crate::keys::Value;
use crate::paint::ColorSpace;
use crate::photoshop::model::{
    DesignPaint, GradientColors, GradientGeometry, GradientPaint, GradientStop, HexColor, PatternPaint,
};

impl From<HexColor> for Value {
    fn from(color: HexColor) -> Self {
        color.to_string().into()
    }
}

pub(super) fn paint_value(paint: &DesignPaint) -> Value {
    match paint {
        DesignPaint::Transparent => "transparent".into(),
        DesignPaint::Solid(color) => Value::from(*color),
        DesignPaint::Gradient(gradient) => gradient_value(gradient),
        DesignPaint::Pattern(pattern) => pattern_value(pattern),
    }
}

pub(super) fn pattern_value(pattern: &PatternPaint) -> Value {
    let mut keys = Value::table();
    keys.set("image", pattern.tile.clone());
    keys.set("fit", "tile");
    keys.set_unless("tile_scale", pattern.scale, 1.0);
    keys.set_unless("tile_angle", pattern.angle, 0.0);
    keys.set_unless("tile_offset", point_value(pattern.origin), point_value(Point::ZERO));
    keys.set("fixed", true);
    keys
}

/// Writes a gradient's table, without its geometry.
pub(super) fn gradient_colors_value(colors: &GradientColors) -> Value {
    let mut keys = Value::table();
    match colors {
        GradientColors::Stops { colors, opacities, is_reversed, smoothness, space } => {
            let colors = stop_list(colors, *is_reversed);
            keys.set("gradient", colors.unwrap_or_else(|| HexColor::BLACK.to_string()));
            keys.set_some("opacities", stop_list(opacities, *is_reversed));
            keys.set_unless("smoothness", *smoothness, 0.0);
            keys.set_unless("color_space", *space, ColorSpace::Srgb);
        }
        GradientColors::Samples(colors) => {
            let colors: Vec<_> = colors.iter().map(HexColor::to_string).collect();
            keys.set("gradient", colors.join(", "));
        }
    }
    keys
}

fn gradient_value(gradient: &GradientPaint) -> Value {
    let mut keys = gradient_colors_value(&gradient.colors);
    let geometry = gradient.geometry;
    let default = GradientGeometry::DEFAULT;
    keys.set_unless("shape", geometry.shape, default.shape);
    keys.set_unless("angle", geometry.angle, default.angle);
    keys.set_unless("scale", geometry.scale, default.scale);
    keys.set_unless("offset", Value::list(geometry.offset), Value::list(default.offset));
    keys.set_unless("outset", geometry.outset, default.outset);
    keys.set_unless("fixed", geometry.is_fixed, default.is_fixed);
    keys
}

/// Lists stops as CSS does, such as `#ff0000, 30%, #0000ff 80%`, in which a position on its own is a
/// midpoint. Returns `None` if there are no stops.
fn stop_list<T: ToString>(stops: &[GradientStop<T>], is_reversed: bool) -> Option<String> {
    let percentage = |position: f64| {
        let position = if is_reversed { 1.0 - position } else { position };
        format!("{}%", (position * 10_000.0).round() / 100.0)
    };
    let mut items = Vec::new();
    for (index, stop) in stops.iter().enumerate() {
        if index > 0 && stop.midpoint != 0.5 {
            let previous = stops[index - 1].position;
            items.push(percentage(previous + (stop.position - previous) * stop.midpoint));
        }
        let value = stop.value.to_string();
        let is_at_start = index == 0 && stop.position == 0.0;
        let is_at_end = index + 1 == stops.len() && stop.position == 1.0;
        if is_at_start || is_at_end {
            items.push(value);
        } else {
            items.push(format!("{value} {}", percentage(stop.position)));
        }
    }
    if is_reversed {
        items.reverse();
    }
    (!items.is_empty()).then(|| items.join(", "))
}
