//! The limits on a whole scene.

use glyphshade::*;

use crate::support::*;

/// The work and the memory that a scene is said to need, when it is allowed no memory to be drawn in.
fn needs(scene: Scene) -> (f64, f64) {
    let error = Renderer::new().limits(Limits::new().memory(0)).render(&scene).unwrap_err();
    let numbers: Vec<f64> = error.message().split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    (numbers[1], numbers[0])
}

fn many(count: usize, scene: Scene, layer: impl Into<Layer>) -> Scene {
    vec![layer.into(); count].into_iter().fold(scene, Scene::layer)
}

#[test]
fn what_people_really_bring_is_well_within_the_defaults() {
    for style in Style::all() {
        let title = Text::new("A poster for the side of a bus").style(style.name());
        let poster = scene(7680, 4320)
            .background(Paint::image(repository("examples/pictures/launch.jpg")))
            .layer(title.clone());
        let (work, bytes) = needs(poster);
        assert!(work < 8e9 && bytes < 1.75 * f64::from(1 << 30), "{}: {work} {bytes}", style.name());
        let layers = many(100, scene(1920, 1080), title.in_box(100, 100, 1400, 700));
        let (work, bytes) = needs(layers);
        assert!(work < 16e9 && bytes < 2e8, "{}: {work} {bytes}", style.name());
    }
}

#[test]
fn a_scene_is_refused_for_its_sum_though_each_part_is_allowed() {
    let (mut random, page) = (fastrand::Rng::with_seed(1), || scene(4000, 4000));
    let scribble: String =
        (0..10_000).map(|_| format!("L{} {}", random.u32(..1280), random.u32(..720))).collect();
    let noise = Mask::new(1000, 1000, &Vec::from_iter((0..1_000_000).map(|_| random.u8(..)))).unwrap();
    let words = || Text::new("word ".repeat(4000));
    let heap = Text::new("@&\n".repeat(6000)).size(300).line_height(0.0001).at(450, 450);
    let nested = (0..30).fold(Layer::from(Text::new("a")), |inner, _| {
        Group::new().stack(Stack::Vertical).gap(0).layer(inner).layer(Text::new("b").min_size(0.01)).into()
    });
    let tinted = DropShadow::new().blur(2).tint(Blend::Multiply);
    for (index, (scene, limit)) in
        [
            (scene(1280, 720).scale(15).layer(Text::new("Hello").style("fire")), "memory"),
            (
                page().layer((0..32).fold(Layer::from(Shape::rect()), |inner, _| {
                    Group::new().layer(inner).opacity(0.9).into()
                })),
                "memory",
            ),
            (page().layer(Shape::rect().effects(vec![tinted.clone(); 64])), "memory"),
            (many(40, page(), Shape::rect().effect(tinted)), "work"),
            (many(1000, page(), Shape::rect().blend(Blend::Hue)), "work"),
            (many(1000, page().background("white"), Text::new("a").fill("white").min_contrast(7)), "work"),
            (many(1000, scene(900, 900), words().size(9)), "work"),
            (scene(1280, 720).layer(Shape::path(format!("M0 0{scribble}"))), "work"),
            (many(50, scene(1000, 1000), Shape::mask(noise).effect(Stroke::new().width(2))), "work"),
            (scene(900, 900).layer(heap), "work"),
            (scene(900, 900).layer(nested), "work"),
            (scene(24, 16).layer(Shape::rect().effect(Bevel::new().soften(4000))), "memory"),
        ]
        .into_iter()
        .enumerate()
    {
        let error = refusal(scene);
        assert_eq!(error.kind(), ErrorKind::Limit, "case {index}: {error}");
        assert_says(format!("case {index}: {error}"), &[&format!("the limit \"{limit}\"")]);
    }
}

#[test]
fn memory_and_work_can_be_moved() {
    let title = || scene(600, 300).layer(Text::new("Title").style("gold"));
    for (limit, too_little) in [("memory", 100_000), ("work", 1_000_000)] {
        let render = |most| Renderer::new().limits(Limits::new().set(limit, most).unwrap()).render(&title());
        assert_says(render(too_little).unwrap_err(), &[limit]);
        render(too_little * 100).unwrap();
    }
}

#[test]
fn huge_text_tapers_on_a_small_canvas_with_little_work() {
    let extrude = Extrude::new().length(100).vanishing_point(0, 0);
    let text = Text::new("H".repeat(60)).size(16_000).wrap(Wrap::None).at(100, 100).effect(extrude);
    assert_eq!(Renderer::new().render(&scene(200, 200).layer(text)).unwrap().picture().width(), 200);
}
