//! Properties of single layers that are made with the Rust builders from a seed. The tests in random/ try whole
//! scenes with every key, and these hold the commonest layers to further rules.

use fastrand::Rng;
use glyphshade::*;

use crate::support::*;

const WORDS: [&str; 12] =
    ["Wjgy", "fit", "AVATAR", "Ỗ", "a", "typography", "10 kg", "你好", "设计，", "سلام", "🔥", "(quiz)"];
/// These effects paint only within the shape, and the `OUTER` ones paint beyond it.
const INNER: [&str; 6] = [
    "inner-shadow 3 -2 5 1",
    "inner-glow 6 2",
    "overlay",
    "satin 3 2 4",
    "bevel 4 chisel",
    "stroke 2 inside",
];
const OUTER: [&str; 9] = [
    "drop-shadow 7 -4 9 2",
    "drop-shadow -3 30 40",
    "long-shadow 40 200",
    "long-shadow 30 75 blur=6",
    "outer-glow 10 1 intensity=2",
    "stroke 3.5",
    "stroke 6 center red",
    "extrude 12 120",
    "bevel 6 emboss round",
];

fn pick<T: Copy>(random: &mut Rng, from: &[T]) -> T {
    from[random.usize(..from.len())]
}

fn title(random: &mut Rng, max_words: usize) -> String {
    (0..random.usize(1..=max_words)).map(|_| pick(random, &WORDS)).collect::<Vec<_>>().join(" ")
}

/// Reads an effect from its type and its shorthand, with every length multiplied by `scale`.
fn effect(spelt: &str, scale: f64) -> Effect {
    let (kind, values) = spelt.split_once(' ').unwrap_or((spelt, ""));
    let has_angle = ["long-shadow", "extrude"].contains(&kind);
    let scaled = |(index, word): (usize, &str)| {
        if let Some(blur) = word.strip_prefix("blur=") {
            return format!("blur={}", blur.parse::<f64>().unwrap() * scale);
        }
        let is_angle = has_angle && index > 0;
        match word.parse::<f64>() {
            Ok(length) if !is_angle => (length * scale).to_string(),
            _ => word.to_owned(),
        }
    };
    Effect::parse(kind, &values.split(' ').enumerate().map(scaled).collect::<Vec<_>>().join(" ")).unwrap()
}

/// Makes a seed's layer, with every length multiplied by `scale`, and then moves it by `dx` and `dy`.
fn layer(seed: u64, effects: &[&str], scale: f64, (dx, dy): (f64, f64)) -> Layer {
    let random = &mut Rng::with_seed(seed);
    let [x, y, width, height] =
        [40.0, 30.0, 120.0, 60.0].map(|least| (least + f64::from(random.u8(..160)) / 4.0) * scale);
    let x = x + dx;
    let y = y + dy;
    let turn = pick(random, &[0, 0, 17, -90]);
    let text = Text::new(title(random, 3))
        .font(pick(random, &["Inter", "Kalam", "Anton"]))
        .in_box(x, y, width, height)
        .min_size(4.0 * scale);
    let layer: Layer = match random.u8(..5) {
        0 => {
            Shape::ellipse().in_box(x, y, width, height).fill("conic-gradient(red, blue)").rotate(turn).into()
        }
        1 => Group::new().layer(text).rotate(turn).into(),
        2 => text.arc(70).highlight(Highlight::new()).into(),
        _ => text.rotate(turn).into(),
    };
    (0..random.usize(1..4)).fold(layer, |layer, _| layer.effect(effect(pick(random, effects), scale)))
}

fn any_layer(seed: u64, scale: f64, shift: (f64, f64)) -> Layer {
    layer(seed, &[&INNER[..], &OUTER].concat(), scale, shift)
}

#[test]
fn bounds_hold_all_ink_and_cut_none_off() {
    for seed in 0..60 {
        let rendered = render(scene(520, 460).layer(any_layer(seed, 1.0, (130.0, 130.0))));
        let [x, y, width, height] = rendered.measurement().layers()[0].bounds();
        let pixels = Pixels::from(rendered.picture());
        let [left, top, right, bottom] = pixels.bounds();
        assert!(left >= x && top >= y && right <= x + width && bottom <= y + height, "seed {seed}");
        let automatic = draw(Scene::new().padding(0).layer(any_layer(seed, 1.0, (0.0, 0.0))));
        assert!((automatic.ink() - pixels.ink()).abs() < 0.002 * pixels.ink(), "seed {seed}");
    }
}

#[test]
fn a_crop_is_that_part_of_the_whole() {
    for seed in 0..120 {
        let random = &mut Rng::with_seed(!seed);
        let (x, y) = (random.i32(60..160), random.i32(40..110));
        let whole = draw(scene(260, 180).layer(any_layer(seed, 1.0, (0.0, 0.0))));
        let (mean, worst) = draw(scene(70, 50).layer(any_layer(seed, 1.0, (-f64::from(x), -f64::from(y)))))
            .difference(&whole.crop(x, y, 70, 50));
        assert!(
            worst <= 4.0,
            "seed {seed}: {mean} {worst} {:?}",
            scene(1, 1).layer(any_layer(seed, 1.0, (0.0, 0.0))).to_json()
        );
    }
}

#[test]
fn an_inner_effect_never_leaves_the_shape() {
    for seed in 0..60 {
        let [with, without] = [&INNER[..], &["overlay"]]
            .map(|effects| draw(scene(260, 220).layer(layer(seed, effects, 1.0, (0.0, 0.0)))).alpha());
        assert!(with.difference(&without).1 <= 1.0, "seed {seed}");
    }
}

#[test]
fn scale_two_is_the_doubled_scene() {
    for seed in 0..40 {
        let scaled = draw(scene(260, 180).scale(2).layer(any_layer(seed, 1.0, (0.0, 0.0))));
        assert!(scaled == draw(scene(520, 360).layer(any_layer(seed, 2.0, (0.0, 0.0)))), "seed {seed}");
    }
}

#[test]
fn scale_does_not_change_the_size_that_fits_with_mitres() {
    let stroke = Stroke::new().width(7).join(StrokeJoin::Miter);
    let text = Text::new("A/B").font("Kalam").min_size(1).in_box(0, 0, 96, 64).effect(stroke);
    let [small, plain] = [0.25, 1.0].map(|scale: f64| {
        let rendered = render(scene(96, 64).scale(scale).layer(text.clone()));
        rendered.measurement().layers()[0].size().unwrap() / scale
    });
    assert!((small - plain).abs() < 1e-3, "{small} is not {plain}");
}

#[test]
fn fitted_text_fits_and_a_larger_box_never_gives_smaller_text() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let text = Text::new(title(random, 8))
            .font(pick(random, &["Inter", "Kalam, Inter", "Anton"]))
            .min_size(2)
            .effect(Stroke::new().width("0.06em"));
        let text = text
            .align(pick(random, &[Align::Left, Align::Center, Align::Right]))
            .valign(pick(random, &[Valign::Top, Valign::Center, Valign::Bottom]));
        let mut width = random.i32(60..200);
        let mut height = random.i32(30..100);
        let mut size = 0.0;
        for _ in 0..3 {
            let rendered = render(scene(300, 200).layer(text.clone().in_box(10, 10, width, height)));
            let [left, top, right, bottom] =
                Pixels::from(rendered.picture()).bounds_of(|pixel| pixel[3] > 25);
            assert!(
                left >= 10
                    && top >= 10
                    && right <= 10 + width
                    && bottom <= 10 + height
                    && rendered.warnings().is_empty(),
                "seed {seed}: {left} {top} {right} {bottom} in {width} × {height}, {:?}",
                rendered.measurement()
            );
            let larger = rendered.measurement().layers()[0].size().unwrap();
            assert!(
                larger >= size,
                "seed {seed}: {size} became {larger} in {width} × {height}, {text:?} {:?}",
                lines(&rendered.measurement().layers()[0])
            );
            (size, width, height) = (larger, width + random.i32(0..30), height + random.i32(0..2) * 15);
        }
    }
}

#[test]
fn a_scene_survives_being_written_and_read() {
    for seed in 0..40 {
        let scene = scene(90, 60)
            .scale(0.1 + 0.7 / (seed + 1) as f64)
            .layer(any_layer(seed, 0.3, (0.0, 0.0)))
            .layer(Text::new("{{a}} {{{{ \"b\"\n\\"));
        assert_eq!(Scene::from_json(&scene.to_json().unwrap()).unwrap(), scene);
    }
}

#[test]
fn no_number_in_any_key_panics() {
    const NUMBERS: [&str; 12] =
        ["0", "-1", "1e-30", "0.004", "1", "360", "16384", "-999999", "1e6", "1e300", "NaN", "-inf"];
    let schema: serde_json::Value = serde_json::from_str(&Scene::schema()).unwrap();
    let keys = |table: &serde_json::Value| {
        table["properties"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };
    let renderer = Renderer::new().limits(Limits::new().pixels(300_000));
    let mut drawn = 0;
    let picture = Pixels::from_fn(6, 4, |x, y| [200, 0, 0, (x * y * 17) as u8]).picture();
    let layers: [(&str, Layer); 4] = [
        ("text", Text::new("Ag 1").highlight(Highlight::new()).into()),
        ("image", Image::from(picture).into()),
        ("shape", Shape::rect().into()),
        ("group", Group::new().stack(Stack::Vertical).layer(Text::new("a")).layer(Text::new("b")).into()),
    ];
    for value in NUMBERS.iter().flat_map(|n| {
        [
            n.to_string(),
            format!("{n}em"),
            format!("{n} {n}"),
            format!("{n} {n} {n} {n}"),
            format!("1 1 {n} {n}"),
        ]
    }) {
        let mut attempt = |scene: Result<Scene>| {
            drawn += usize::from(scene.and_then(|scene| renderer.render(&scene.system_fonts(false))).is_ok())
        };
        for (kind, layer) in &layers {
            for key in keys(&schema) {
                attempt(scene(24, 16).layer(layer.clone()).set(&key, &value));
            }
            for key in keys(&schema["$defs"][kind]) {
                attempt(layer.clone().set(&key, &value).map(|layer| scene(24, 16).layer(layer)));
            }
            for reference in schema["$defs"]["effect"]["anyOf"].as_array().unwrap() {
                let name = reference["$ref"].as_str().unwrap().strip_prefix("#/$defs/").unwrap();
                for key in keys(&schema["$defs"][name]) {
                    let effect = Effect::parse(name, &format!("{key}={value}"));
                    attempt(effect.map(|effect| scene(24, 16).layer(layer.clone().effect(effect))));
                }
            }
        }
    }
    assert!(drawn > 1000, "only {drawn} scenes were valid");
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let scenes: Vec<_> = (0..8)
        .map(|seed| {
            scene(260, 180).scale(4).background("radial-gradient(white, teal)").layer(any_layer(
                seed,
                1.0,
                (0.0, 0.0),
            ))
        })
        .collect();
    let on_pool = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| scenes.iter().cloned().map(draw).collect::<Vec<_>>())
    };
    let alone = on_pool(1);
    assert!(on_pool(5) == alone);
    std::thread::scope(|threads| {
        for (scene, want) in scenes.iter().zip(&alone) {
            threads.spawn(move || assert!(draw(scene.clone()) == *want));
        }
    });
}

#[test]
fn a_flat_background_gives_what_a_picture_of_its_colour_does() {
    let flat = Pixels::from_fn(333, 150, |_, _| [40, 90, 160, 255]).picture();
    for layer in [
        word("Flat").effect(DropShadow::new()),
        word("Flat").fill("linear-gradient(red, #00f8)").effect(InnerShadow::new()).effect(Stroke::new()),
        word("Flat").at(300, 140).effect(LongShadow::new()),
    ] {
        let [color, picture] =
            [scene(333, 150).background("#285aa0"), scene(333, 150).background(flat.clone())]
                .map(|scene| draw(scene.layer(layer.clone())));
        assert!(color.count(|pixel| pixel != [40, 90, 160, 255]) > 200);
        color.assert_near(&picture, 0.0);
    }
}
