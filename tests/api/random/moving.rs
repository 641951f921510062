//! Making a scene independent of its canvas, so that it can be cropped or moved.

use kurbo::{Affine, BezPath};
use serde_json::{Value, json};

use super::dice::Dice;
use super::drawings::Drawings;
use super::generator::{CANVAS, random_place, repaired};
use super::json::{for_each_table, has_any_key, items_mut, mentions, merged};

/// These are the paths, within a layer, of the values that start with a point on the canvas.
const POINTS: [&str; 12] = [
    "/box",
    "/at",
    "/warp/frame",
    "/mask_box",
    "/pivot",
    "/shrink_box",
    "/room",
    "/plate/tail",
    "/highlight/tail",
    "/spans/a/highlight/tail",
    "/spans/b/highlight/tail",
    "/spans/wght/highlight/tail",
];

/// These keys are meant to follow the canvas: a scrim answers to what is in view, and `fixed` pins a paint to it.
const FOLLOW_THE_CANVAS: [&str; 2] = ["min_contrast", "fixed"];

/// Returns the scene with nothing in it that depends on the canvas's size or on where the canvas starts.
pub fn anchored(scene: &Value, dice: Dice, drawings: &mut Drawings) -> Value {
    let background = dice.at("background").pick(&["transparent", "#9ab"]);
    let mut scene = merged(scene, &json!({ "canvas": CANVAS, "scale": 1, "background": background }));
    // A repair may take a layer's place away again, and the layer then gets another.
    for attempt in 0.. {
        remove_what_follows_the_canvas(&mut scene);
        for (index, layer) in items_mut(&mut scene, "layers").iter_mut().enumerate() {
            if !has_place(layer) {
                *layer = merged(layer, &random_place(dice.at(attempt).at(index)));
            }
        }
        scene = repaired(scene, drawings);
        if is_anchored(&scene) {
            break;
        }
    }
    scene
}

pub fn is_anchored(scene: &Value) -> bool {
    let mut stripped = scene.clone();
    remove_what_follows_the_canvas(&mut stripped);
    stripped == *scene
        && scene["canvas"] == json!(CANVAS)
        && items_mut(&mut stripped, "layers").iter().all(has_place)
}

fn has_place(layer: &Value) -> bool {
    has_any_key(layer, &["box", "at", "path"])
}

fn remove_what_follows_the_canvas(scene: &mut Value) {
    // A percentage or a name, such as "center", counts from the canvas's sides.
    let is_relative_point = |key: &str, value: &Value| {
        let is_point = POINTS.iter().any(|path| path.ends_with(&format!("/{key}")));
        is_point && !value.as_array().is_some_and(|parts| parts.iter().all(Value::is_number))
    };
    let is_share_of_canvas =
        |value: &Value| value.as_str().is_some_and(|text| text.ends_with("vw") || text.ends_with("vmin"));
    for_each_table(scene, &mut |table| {
        let keys = table.as_object_mut().unwrap();
        keys.retain(|key, value| {
            !FOLLOW_THE_CANVAS.contains(&key.as_str())
                && !is_relative_point(key, value)
                && !is_share_of_canvas(value)
        });
        // Text at a point shrinks to stay on the canvas, unless it is given other room.
        if keys.contains_key("at") && !keys.contains_key("shrink_box") {
            keys.remove("shrink");
        }
        // A shadow may run to the canvas's "edge", and the border of a layer with no box is that of the canvas.
        let has_box = keys.contains_key("box");
        for list in ["effects", "extra_effects"] {
            for effect in items_mut(table, list).iter_mut().filter_map(Value::as_object_mut) {
                effect.retain(|key, value| *value != "edge" && (has_box || key != "ignore_border"));
            }
        }
    });
}

/// A backdrop blur or an adjustment mirrors the canvas in its sides, which a crop or a move changes. This puts the
/// layers of a scene that has one in an isolated group, whose sides stay with the layers.
pub fn with_own_backdrop(scene: &Value) -> Value {
    if !mentions(scene, &["backdrop-blur", "frosted", "glass", "adjust"]) {
        return scene.clone();
    }
    merged(scene, &json!({ "layers": [{ "layers": scene["layers"], "opacity": 0.99 }] }))
}

/// Returns an anchored scene moved right and down, on a canvas that has grown by as much.
pub fn moved(scene: &Value, by: [i32; 2]) -> Value {
    let mut scene = merged(scene, &json!({ "canvas": [CANVAS[0] + by[0], CANVAS[1] + by[1]] }));
    move_layers(&mut scene, by);
    scene
}

fn move_layers(parent: &mut Value, by: [i32; 2]) {
    for layer in items_mut(parent, "layers") {
        if let Some(data) = layer.get_mut("path") {
            *data = moved_path(data.as_str().unwrap(), by);
        }
        // A line with no place keeps the coordinates of its path.
        if layer.get("line").is_some()
            && !has_any_key(layer, &["box", "at"])
            && let Some(data) = layer["shape"].as_str().filter(|data| data.starts_with('M'))
        {
            layer["shape"] = moved_path(data, by);
        }
        for path in POINTS {
            if let Some(point) = layer.pointer_mut(path) {
                move_point(point, by);
            }
        }
        for key in ["corner_pin", "mesh"] {
            items_mut(layer, key).iter_mut().for_each(|point| move_point(point, by));
        }
        // A stack, or a group that is placed by a point, takes its layers with it.
        if !has_any_key(layer, &["at", "stack"]) {
            move_layers(layer, by);
        }
    }
}

fn moved_path(data: &str, by: [i32; 2]) -> Value {
    (Affine::translate((f64::from(by[0]), f64::from(by[1]))) * BezPath::from_svg(data).unwrap())
        .to_svg()
        .into()
}

/// Moves the first two numbers of a list, which may go on with a width and a height.
fn move_point(point: &mut Value, by: [i32; 2]) {
    for (coordinate, by) in point.as_array_mut().into_iter().flatten().zip(by) {
        *coordinate = (coordinate.as_f64().unwrap() + f64::from(by)).into();
    }
}

/// Returns whether anything in the scene can turn a difference of one level into many.
pub fn magnifies_rounding(scene: &Value) -> bool {
    const STEEP_BLENDS: [&str; 12] = [
        "dissolve",
        "color-burn",
        "color-dodge",
        "darker-color",
        "lighter-color",
        "vivid-light",
        "hard-mix",
        "divide",
        "hue",
        "saturation",
        "color",
        "luminosity",
    ];
    const STEEP_KEYS: [&str; 6] = ["intensity", "contour", "edge_contour", "burst", "noise", "style"];
    let is_steep = |(key, value): (&String, &Value)| {
        let word = value.as_str().unwrap_or_default();
        STEEP_KEYS.contains(&key.as_str())
            || STEEP_BLENDS.contains(&word)
            || ["bevel", "burst"].contains(&word)
    };
    const STEEP_FILTERS: [&str; 3] = ["threshold(", "posterize(", "halftone("];
    let mut found = STEEP_FILTERS.iter().any(|name| scene.to_string().contains(name));
    for_each_table(&mut scene.clone(), &mut |table| {
        // The edge of a group or of a masked layer is traced from its pixels.
        let is_traced =
            has_any_key(table, &["layers", "mask"]) && has_any_key(table, &["effects", "extra_effects"]);
        found |= is_traced || table.as_object().unwrap().iter().any(is_steep);
    });
    found
}
