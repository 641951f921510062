//! What holds of every scene, tried on seeded random ones that use every key.
//!
//! `GLYPHSHADE_SEEDS=0..100000 cargo test --release --test api random` tries more than the usual few hundred.

mod generator;
mod vocabulary;

use glyphshade::{Error, ErrorKind, LayerMeasurement, Rendered};
use serde_json::{Value, json};

use self::generator::{CANVAS, Generator, for_tables, repaired};
use self::vocabulary::{Vocabulary, merged, try_render};
use crate::support::*;

/// The keys whose value starts with a point on the canvas.
const ON_CANVAS: [&str; 6] = ["box", "at", "frame", "mask_box", "pivot", "shrink_box"];

/// Why the checks of a scene stopped short.
enum Stop {
    /// It is past the small limit on work that keeps this test quick.
    TooHeavy,
    Failed(String),
}

impl Stop {
    fn refused(error: &Error, scene: &Value) -> Self {
        if error.kind() == ErrorKind::Limit {
            Self::TooHeavy
        } else {
            Self::Failed(format!("{error}, in {scene}"))
        }
    }
}

type Verdict = Result<(), Stop>;

#[test]
fn random_scenes_keep_their_properties() {
    let seeds = std::env::var("GLYPHSHADE_SEEDS").unwrap_or("0..400".into());
    let (first, end) = seeds.split_once("..").expect("GLYPHSHADE_SEEDS is a range such as 0..1000");
    let (seeds, vocabulary) = (first.parse().unwrap()..end.parse().unwrap(), Vocabulary::learn());
    let (mut failures, mut painted, mut heavy) = (0, 0, 0);
    for seed in seeds.clone() {
        let generator = &mut Generator::new(seed, &vocabulary);
        let mut scene = generator.scene();
        let verdict =
            repaired(&mut scene).map_err(|error| Stop::refused(&error, &scene)).and_then(|rendered| {
                let pixels = Pixels::from(rendered.picture());
                painted += u64::from(pixels.count(|pixel| pixel != pixels.at(0, 0)) > 20);
                bounds_hold_all_that_is_painted(&scene, &rendered)?;
                a_plain_group_changes_nothing(&scene, &rendered, generator)?;
                scale_changes_no_line_break(&scene, generator)?;
                one_thread_equals_two(&scene, generator)?;
                let (scene, whole) = anchored(&scene, generator)?;
                a_crop_is_that_part_of_the_whole(&scene, &whole, generator)?;
                a_move_by_whole_pixels_moves_the_picture(&scene, &whole, generator)
            });
        heavy += u64::from(matches!(verdict, Err(Stop::TooHeavy)));
        if let Err(Stop::Failed(failure)) = verdict {
            println!("seed {seed}: {failure}");
            failures += 1;
        }
    }
    println!("{painted} scenes show something, and {heavy} were too heavy for some check");
    assert!(heavy * 5 < seeds.end - seeds.start);
    assert_eq!(failures, 0, "some scenes failed");
    assert!(painted * 2 > seeds.end - seeds.start, "only {painted} scenes show anything");
}

fn drawn(scene: &Value) -> Result<Rendered, Stop> {
    try_render(scene).map_err(|error| Stop::refused(&error, scene))
}

fn holds(condition: bool, failure: impl FnOnce() -> String) -> Verdict {
    if condition { Ok(()) } else { Err(Stop::Failed(failure())) }
}

fn mentions(scene: &Value, words: &[&str]) -> bool {
    let text = scene.to_string();
    words.iter().any(|word| text.contains(&format!("\"{word}\"")))
}

fn bounds_hold_all_that_is_painted(scene: &Value, rendered: &Rendered) -> Verdict {
    let (pixels, layers) = (Pixels::from(rendered.picture()), rendered.measurement().layers());
    let is_within = |x: i32, y: i32| {
        layers.iter().map(LayerMeasurement::bounds).any(|[left, top, width, height]| {
            (left..left + width).contains(&x) && (top..top + height).contains(&y)
        })
    };
    let outside =
        Pixels::from_fn(
            pixels.width,
            pixels.height,
            |x, y| if is_within(x, y) { [0; 4] } else { pixels.at(x, y) },
        );
    holds(scene.get("background").is_some() || outside.ink() == 0.0, || {
        format!("paint lies outside the bounds of {scene}")
    })
}

fn a_plain_group_changes_nothing(
    scene: &Value,
    rendered: &Rendered,
    generator: &mut Generator<'_>,
) -> Verdict {
    let mut grouped = scene.clone();
    let mut is_new = false;
    for_tables(&mut grouped, &mut |table| {
        // What erases does so only within its group.
        let layers =
            table.get_mut("layers").and_then(Value::as_array_mut).filter(|layers| !layers.is_empty());
        if let Some(layers) = layers.filter(|_| !is_new && generator.random.bool()) {
            let index = generator.random.usize(..layers.len());
            // A clip reaches only the layers beside it.
            let clips = layers[index..].iter().take(2).any(|layer| layer.get("clip").is_some());
            if !mentions(&layers[index], &["erase"]) && !clips {
                (layers[index], is_new) = (json!({ "layers": [layers[index]] }), true);
            }
        }
    });
    holds(!is_new || drawn(&grouped)?.picture() == rendered.picture(), || {
        format!("a group changes {scene} as {grouped}")
    })
}

fn scale_changes_no_line_break(scene: &Value, generator: &mut Generator<'_>) -> Verdict {
    fn all_lines(layers: &[LayerMeasurement]) -> Vec<Vec<&str>> {
        layers.iter().flat_map(|layer| [vec![lines(layer)], all_lines(layer.layers())].concat()).collect()
    }
    let scale = *generator.pick(&[0.25, 0.5, 1.5, 2.0]);
    // Past a limit at the larger scale, there is nothing to compare.
    let [Ok(plain), Ok(scaled)] =
        [1.0, scale].map(|scale| try_render(&merged(scene, &json!({ "scale": scale }))))
    else {
        return Ok(());
    };
    let [plain, scaled] = [&plain, &scaled].map(|rendered| all_lines(rendered.measurement().layers()));
    holds(plain == scaled, || format!("scale {scale} makes {plain:?} into {scaled:?} in {scene}"))
}

fn one_thread_equals_two(scene: &Value, generator: &mut Generator<'_>) -> Verdict {
    // Only a large picture is shared between threads, and those take long.
    if generator.random.u8(..25) > 0 || scene.get("canvas").is_none() {
        return Ok(());
    }
    let large = merged(scene, &json!({ "scale": 7 }));
    let on_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        pool.install(|| {
            try_render(&large).map(|rendered| rendered.picture().clone()).map_err(|error| error.to_string())
        })
    };
    holds(on_threads(1) == on_threads(2), || format!("threads change {large}"))
}

/// The scene with nothing in it that depends on the canvas's size, and its picture.
fn anchored(scene: &Value, generator: &mut Generator<'_>) -> Result<(Value, Pixels), Stop> {
    let mut scene = merged(
        scene,
        &json!({ "canvas": CANVAS, "scale": 1, "background": generator.pick(&["transparent", "#9ab"]) }),
    );
    for_tables(&mut scene, &mut |table| {
        let has_box = table.get("box").is_some_and(|area| !area.to_string().contains('%'));
        let lists = table.as_object_mut().unwrap().iter_mut().filter(|(key, _)| key.ends_with("effects"));
        for effect in lists.filter_map(|(_, list)| list.as_array_mut()).flatten() {
            effect
                .as_object_mut()
                .unwrap()
                .retain(|key, value| *value != "edge" && (has_box || key != "ignore_border"));
        }
        let is_fixed = |key: &str, value: &Value| {
            !ON_CANVAS.contains(&key)
                || value.as_array().is_some_and(|parts| parts.iter().all(Value::is_number))
        };
        let follows_canvas = |key: &str| ["min_contrast", "fixed"].contains(&key);
        table.as_object_mut().unwrap().retain(|key, value| !follows_canvas(key) && is_fixed(key, value));
    });
    // A repair may take a layer's place away again.
    loop {
        let is_placed = |layer: &Value| ["box", "at", "path"].iter().any(|key| layer.get(key).is_some());
        for layer in scene["layers"].as_array_mut().into_iter().flatten().filter(|layer| !is_placed(layer)) {
            *layer = merged(layer, &generator.place());
        }
        let before = scene.clone();
        let rendered = repaired(&mut scene).map_err(|error| Stop::refused(&error, &before))?;
        if scene == before {
            if !mentions(&scene, &["backdrop-blur", "frosted"]) {
                return Ok((scene, rendered.picture().into()));
            }
            // That effect mirrors the canvas in its sides, which move. Those of an isolated group stay.
            scene["layers"] = json!([{ "layers": scene["layers"], "opacity": 0.99 }]);
            return drawn(&scene).map(|rendered| (scene.clone(), rendered.picture().into()));
        }
    }
}

fn a_crop_is_that_part_of_the_whole(scene: &Value, whole: &Pixels, generator: &mut Generator<'_>) -> Verdict {
    let [width, height] = CANVAS.map(|side| generator.random.i32(1..side));
    let crop = Pixels::from(drawn(&merged(scene, &json!({ "canvas": [width, height] })))?.picture());
    alike(&crop, &whole.crop(0, 0, width, height), scene, &format!("a crop to {width} × {height}"))
}

fn a_move_by_whole_pixels_moves_the_picture(
    scene: &Value,
    whole: &Pixels,
    generator: &mut Generator<'_>,
) -> Verdict {
    // A wide blur is sampled on a grid, and may differ by a level or two unless it moves by whole cells.
    let by = [(); 2].map(|()| {
        if magnifies_rounding(scene) { 128 * generator.random.i32(0..2) } else { generator.random.i32(0..40) }
    });
    let mut moved = merged(scene, &json!({ "canvas": [CANVAS[0] + by[0], CANVAS[1] + by[1]] }));
    move_layers(&mut moved, by);
    let moved = Pixels::from(drawn(&moved)?.picture()).crop(by[0], by[1], CANVAS[0], CANVAS[1]);
    alike(&moved, whole, scene, &format!("a move by {by:?}"))
}

fn move_layers(parent: &mut Value, by: [i32; 2]) {
    let shift = |point: &mut Value| {
        for (part, by) in point.as_array_mut().into_iter().flatten().zip(by) {
            *part = (part.as_f64().unwrap() + f64::from(by)).into();
        }
    };
    for layer in parent.get_mut("layers").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some(path) = layer.get_mut("path") {
            *path = moved_path(path.as_str().unwrap(), by).into();
        }
        ["/box", "/at", "/warp/frame", "/mask_box", "/pivot", "/shrink_box"]
            .iter()
            .for_each(|key| layer.pointer_mut(key).into_iter().for_each(shift));
        layer.get_mut("corner_pin").and_then(Value::as_array_mut).into_iter().flatten().for_each(shift);
        // These groups take their layers with them.
        if layer.get("at").or(layer.get("stack")).is_none() {
            move_layers(layer, by);
        }
    }
}

fn moved_path(data: &str, [x, y]: [i32; 2]) -> String {
    (kurbo::Affine::translate((f64::from(x), f64::from(y))) * kurbo::BezPath::from_svg(data).unwrap())
        .to_svg()
}

/// Whether anything in the scene can turn a difference of one level into many.
fn magnifies_rounding(scene: &Value) -> bool {
    const STEEP: [&str; 19] = [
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
        "intensity",
        "contour",
        "edge_contour",
        "burst",
        "noise",
        "bevel",
        "style",
    ];
    let mut found = false;
    for_tables(&mut scene.clone(), &mut |table| {
        let is_steep = |word: &str| STEEP.contains(&word);
        found |=
            table.as_object().unwrap().iter().any(|(key, value)| {
                (key != "color" && is_steep(key)) || value.as_str().is_some_and(is_steep)
            });
        // The edge of a group or of a masked layer is traced from its pixels.
        found |= table.get("layers").or(table.get("mask")).is_some()
            && table.get("effects").or(table.get("extra_effects")).is_some();
    });
    found
}

fn alike(got: &Pixels, want: &Pixels, scene: &Value, change: &str) -> Verdict {
    let (mean, worst) = got.difference(want);
    holds(worst <= 4.0, || {
        format!("{change} differs by {mean:.2} on average and {worst} at worst, in {scene}")
    })
}
