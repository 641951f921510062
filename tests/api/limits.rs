//! The limits on a whole scene.

use glyphshade::*;

use crate::support::*;

/// The `work` and the `memory` that a refusal says that its scene needs.
fn needs_in(refusal: &Error) -> (f64, f64) {
    let (_, needs) = refusal.message().split_once("needs about").unwrap_or_else(|| panic!("{refusal}"));
    let numbers: Vec<f64> = needs.split(' ').filter_map(|word| word.parse().ok()).collect();
    let [megabytes, seconds] = numbers[..] else { panic!("{refusal}") };
    (seconds * 1e9, megabytes * 1e6)
}

/// The `work` and the `memory` that a scene is said to need, when its memory is enough to work out its outlines but
/// not to draw them.
fn needs(scene: Scene) -> (f64, f64) {
    needs_in(&render_within(Limits::new().memory(5_000_000), &scene).unwrap_err())
}

fn render_within(limits: Limits, scene: &Scene) -> Result<Rendered> {
    renderer().limits(limits).render(scene)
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
        assert!(work < 8e9 && bytes < 2.5 * f64::from(1 << 30), "{}: {work} {bytes}", style.name());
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
            (
                scene(1280, 720).scale(15).layer(
                    Text::new("Hello").style(repository("styles/classic/fire.toml").to_str().unwrap()),
                ),
                "memory",
            ),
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
            (scene(24, 16).layer(Shape::rect().effect(Bevel::new().soften(2500))), "memory"),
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
fn huge_text_is_extruded_in_perspective_on_a_small_canvas_with_little_work() {
    let extrude = Extrude::new().length(100).vanishing_point(0, 0);
    let text = Text::new("H".repeat(60)).size(16_000).wrap(Wrap::None).at(100, 100).effect(extrude);
    assert_eq!(Renderer::new().render(&scene(200, 200).layer(text)).unwrap().picture().width(), 200);
}

#[test]
fn a_caption_on_a_photo_of_108_megapixels_is_within_the_defaults() {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    image::GrayImage::new(12_000, 9000).save(&file).unwrap();
    let photo = scene(12_000, 9000).background(Paint::image(file.path()));
    let (work, bytes) = needs(photo.layer(Text::new("A caption for the photo").style("youtube")));
    assert!(work < 16e9 && bytes < 2.5 * f64::from(1 << 30), "{work} {bytes}");
}

#[test]
fn a_page_of_styled_text_and_texts_in_nested_stacks_are_within_the_defaults() {
    let page = Text::new("The quick brown fox jumps over a lazy dog and runs ".repeat(40)).style("telop");
    let nested = (0..8).fold(Layer::from(Text::new("Innermost words")), |inner, depth| {
        let direction = if depth % 2 == 0 { Stack::Vertical } else { Stack::Horizontal };
        Group::new()
            .stack(direction)
            .layer(inner)
            .layer(Text::new(format!("Line number {depth} of the text")))
            .into()
    });
    for layer in [page.into(), nested] {
        render(scene(1920, 1080).layer(layer));
    }
}

#[test]
fn a_refusal_names_the_layer_and_limits_that_are_enough() {
    let heavy = Shape::rect().name("panel").effect(DropShadow::new().blur(9).tint(Blend::Multiply));
    let scene = scene(900, 600).layer(word("Hi")).layer(Group::new().layer(word("Ho")).layer(heavy));
    for (limits, limit) in [
        (Limits::new().memory(9_000_000), "\"memory\" of 9 MB"),
        (Limits::new().work(20_000_000), "\"work\" of 0.02 s"),
    ] {
        let refusal = render_within(limits, &scene).unwrap_err();
        assert_says(&refusal, &["layers[1].layers[1]: ", "panel", limit]);
        let Some(&Missing::Limit { name, needed: Some(needed), .. }) = refusal.missing() else {
            panic!("{refusal}")
        };
        render_within(limits.set(name, needed).unwrap(), &scene).unwrap();
        assert!(render_within(limits.set(name, needed / 4 * 3).unwrap(), &scene).is_err());
    }
}

/// Wherever a limit turns the drawing into a dry run, the scene is refused or else drawn as it always is.
#[test]
fn limits_never_change_a_picture() {
    let mut drawn = 0;
    for file in std::fs::read_dir(repository("tests/v1/scenes")).unwrap() {
        let path = file.unwrap().path();
        // The folder also holds templates, which need rows, and files that the scenes use.
        let Ok(scene) = Scene::open(&path) else { continue };
        let Ok(whole) = render_within(Limits::new(), &scene) else { continue };
        let with_work = (20..32).map(|power| Limits::new().work(1 << power));
        let with_memory = (16..24).map(|power| Limits::new().memory(1 << power));
        for limits in with_work.chain(with_memory) {
            match render_within(limits, &scene) {
                Ok(rendered) => assert_eq!(rendered.picture(), whole.picture(), "{path:?} {limits:?}"),
                Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{path:?}: {error}"),
            }
        }
        drawn += 1;
    }
    assert!(drawn >= 20, "only {drawn} scenes were drawn");
}

#[test]
fn a_scene_needs_the_same_on_any_number_of_threads_and_whatever_is_cached() {
    let photo = Paint::image(repository("examples/pictures/launch.jpg"));
    let scene = scene(1600, 900).background(photo).layer(Text::new("Title").style("gold"));
    let limits = Limits::new().memory(16_000_000);
    let refusal_on = |threads: usize, renderer: &Renderer| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| renderer.render(&scene)).unwrap_err().to_string()
    };
    let used = renderer().limits(limits);
    let first = refusal_on(1, &used);
    assert_eq!(refusal_on(4, &renderer().limits(limits)), first);
    assert_eq!(refusal_on(1, &used), first);
}
