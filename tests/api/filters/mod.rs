//! Filters: how they are written, and what they do to each kind of layer.

mod adjustments;
mod grading;
mod references;

use glyphshade::*;

use crate::support::{Pixels, alone, assert_color, assert_says, draw, refusal, renderer, scene, word};

const WIDTH: i32 = 96;
const HEIGHT: i32 = 60;

/// Makes an opaque picture with ramps in red and green, and sharp squares in blue.
fn chart() -> Pixels {
    let color =
        |x: i32, y: i32| [x * 255 / (WIDTH - 1), y * 255 / (HEIGHT - 1), (x / 10 + y / 10) % 4 * 85, 255];
    Pixels::from_fn(WIDTH, HEIGHT, |x, y| color(x, y).map(|level| level as u8))
}

/// Draws some pixels as a background with a filter.
fn filtered(pixels: &Pixels, filter: impl Into<Filter>) -> Pixels {
    draw(
        scene(pixels.width as u32, pixels.height as u32)
            .background(Paint::from(pixels.picture()).filter(filter)),
    )
}

fn inverted(pixels: &Pixels) -> Pixels {
    Pixels { rgba: pixels.rgba.iter().map(|&[r, g, b, alpha]| [!r, !g, !b, alpha]).collect(), ..*pixels }
}

fn effects() -> [Effect; 2] {
    [Stroke::new().width(4).color("red").into(), DropShadow::new().offset(8, 8).color("blue").into()]
}

#[test]
fn every_spelling_of_a_list_draws_alike() {
    let want = filtered(&chart(), "contrast(1.5) levels(0.1 0.9) blur(2px)");
    assert_ne!(want, chart());
    for spelling in [
        "filter: contrast(150%)levels(10%, 90%, 1) BLUR( 2 );",
        "contrast(amount=1.5) levels(0.1 white=0.9, channel = all) blur(radius=2px)",
        "contrast(1,5), levels(0.1 0.9) opacity() blur(1.5pt) !important",
    ] {
        assert_eq!(filtered(&chart(), spelling), want, "{spelling}");
    }
    let in_steps = Paint::from(chart().picture()).filter("contrast(1.5)").filter("levels(0.1 0.9) blur(2px)");
    assert_eq!(draw(scene(96, 60).background(in_steps)), want);
    for idle in
        ["", "none", "blur(0) motion-blur(0) pixelate(1px) rgb-split(0 0) sharpen(0) vignette(0) grain(0)"]
    {
        assert_eq!(filtered(&chart(), idle), chart(), "{idle}");
    }
}

#[test]
fn a_faulty_filter_names_its_key_and_its_cause() {
    let nested = format!("{}{}", "displace(filter=".repeat(2000), ")".repeat(2000));
    for (filter, cause) in [
        ("invert(1) brigthness(2)", "unknown filter \"brigthness\""),
        ("grayscale", "no brackets"),
        ("blur(2px", "do not close"),
        ("blur(-2px)", "0 or more"),
        ("contrast(high)", "contrast(high)"),
        ("levels(0.9 0.1)", "above the black point"),
        ("levels(0.1 black=0.2)", "given twice"),
        ("curves(s-curve chanel=red)", "channel"),
        ("hue-saturation(reds=10deg)", "a saturation and a lightness"),
        ("channel-mixer(red=1 0)", "the shares of red, green and blue"),
        ("gradient-map(navy)", "two colours"),
        ("displace()", "needs \"by\""),
        ("drop-shadow(1px 1px red)", "an effect"),
        (&nested, "nest at most"),
    ] {
        assert_says(refusal(scene(9, 9).layer(word("a").filter(filter))), &["layers[0].filter", cause]);
    }
    let on_photo = Paint::from(chart().picture()).filter("blurr(1px)");
    assert_says(refusal(scene(9, 9).background(on_photo)), &["background.filter", "blur"]);
}

#[test]
fn filters_count_towards_the_limits() {
    let is_refused = |limits: Limits, filter: &str| {
        let drawn =
            Renderer::new().limits(limits).render(&scene(500, 500).layer(Shape::rect().filter(filter)));
        drawn.is_err_and(|error| error.kind() == ErrorKind::Limit)
    };
    assert!(is_refused(Limits::new(), &"invert(1) ".repeat(65)));
    assert!(is_refused(Limits::new(), "blur(20000px)"));
    let little_work = Limits::new().work(12_000_000);
    assert!(!is_refused(little_work, "invert(1)"));
    for filter in
        ["blur(1px)", "motion-blur(9px)", "pixelate()", "halftone()", "rgb-split()", "grain()", "sepia()"]
    {
        assert!(is_refused(little_work, &filter.repeat(64)), "{filter}");
    }
}

#[test]
fn a_filter_takes_in_the_effects_of_all_but_a_picture() {
    let text = word("Hog").effects(effects());
    alone(text.clone().filter("invert(1)")).assert_near(&inverted(&alone(text.clone())), 1.0);
    alone(Group::new().layer(text.clone()).filter("invert(1)")).assert_near(&inverted(&alone(text)), 1.0);
    let picture = |pixels: Pixels| Image::from(pixels.picture()).effects(effects());
    assert_eq!(alone(picture(chart()).filter("invert(1)")), alone(picture(inverted(&chart()))));
}

#[test]
fn opacity_and_blend_come_after_the_filter() {
    let on_chart = |shape: Shape| {
        draw(scene(96, 60).background(chart().picture()).layer(shape.opacity(0.6).blend(Blend::Multiply)))
    };
    on_chart(Shape::ellipse().fill("red").filter("invert(1)"))
        .assert_near(&on_chart(Shape::ellipse().fill("cyan")), 1.0);
}

#[test]
fn see_through_edges_keep_their_colour() {
    let disc =
        |x: i32, y: i32| if (x - 48).pow(2) + (y - 30).pow(2) < 300 { [255, 204, 51, 255] } else { [0; 4] };
    let disc = Pixels::from_fn(WIDTH, HEIGHT, disc).picture();
    for filter in [
        "blur(3px)",
        "motion-blur(15px 30deg)",
        "pixelate(7px)",
        "invert(1) blur(2px) invert(1)",
        "blur(2px) sharpen(1)",
        "displace(white 1.5px 0.5px)",
    ] {
        let drawn = alone(Image::from(disc.clone()).filter(filter));
        let edge: Vec<_> = drawn.rgba.iter().filter(|pixel| (64..250).contains(&pixel[3])).collect();
        let is_gold =
            |pixel: &&[u8; 4]| pixel.iter().zip([255, 204, 51]).all(|(got, want)| got.abs_diff(want) <= 8);
        assert!(edge.len() > 30 && edge.iter().all(is_gold), "{filter}");
    }
}

#[test]
fn split_channels_are_right_on_the_opposite_of_their_ink() {
    let split = |ink: &str, paper: &str| {
        let bar = Shape::rect().in_box(10, 0, 10, 4).fill(ink).filter("rgb-split(3px 0)");
        let drawn = draw(scene(30, 4).background(paper).layer(bar));
        [8, 21].map(|x| drawn.at(x, 2))
    };
    assert_eq!(split("white", "black"), [[0, 0, 255, 255], [255, 0, 0, 255]]);
    assert_eq!(split("black", "white"), [[255, 255, 0, 255], [0, 255, 255, 255]]);
    assert_eq!(split("yellow", "white")[0], [255; 4]);
}

#[test]
fn an_automatic_canvas_holds_what_a_filter_spreads() {
    let white = Pixels::from_fn(40, 40, |_, _| [255; 4]).picture();
    let hugged = |layer: Layer| draw(Scene::new().padding(0).layer(layer));
    for filter in ["blur(5px)", "motion-blur(30px 20deg)", "displace(white 9px 4px)"] {
        let square = Shape::rect().in_box(0, 0, 40, 40).filter(filter);
        for layer in [square.into(), Image::from(white.clone()).filter(filter).into()] {
            assert!((hugged(layer).ink() / 1600.0 - 1.0).abs() < 0.005, "{filter}");
        }
    }
    assert_eq!(hugged(Image::from(white.clone()).filter("pixelate(12px)").into()), Pixels::from(&white));
}

#[test]
fn a_paint_stays_opaque_in_every_fit_and_beyond_its_box() {
    for fit in [Fit::Cover, Fit::Contain, Fit::Stretch, Fit::Tile] {
        let drawn = |filter: &str| {
            let paint = Paint::from(chart().picture()).fit(fit).filter(filter);
            alone(
                Shape::rect()
                    .in_box(50, 30, 120, 120)
                    .fill(paint.clone())
                    .effect(Stroke::new().width(9).color(paint)),
            )
        };
        drawn("blur(5px) motion-blur(20px 30deg) pixelate(7px)")
            .alpha()
            .assert_near(&drawn("none").alpha(), 0.0);
    }
}

#[test]
fn lengths_follow_the_scale() {
    let bar = |scale: i32, filter: &str| {
        Shape::rect().in_box(20 * scale, 9 * scale, 30 * scale, 20 * scale).filter(filter)
    };
    let scaled =
        draw(scene(70, 40).scale(2).layer(bar(1, "blur(2px) pixelate(3px) grain(0.5) halftone(4px)")));
    assert_eq!(
        scaled,
        draw(scene(140, 80).layer(bar(2, "blur(4px) pixelate(6px) grain(0.5 2px) halftone(8px)")))
    );
}

#[test]
fn a_layer_that_is_moved_and_cropped_keeps_its_bytes() {
    for filter in [
        "blur(2px)",
        "blur(13px)",
        "motion-blur(25px 20deg)",
        "pixelate(7.5px)",
        "halftone()",
        "sharpen(2) grain() vignette()",
    ] {
        let at = |x: i32, y: i32| Image::from(chart().picture()).in_box(x, y, WIDTH, HEIGHT).filter(filter);
        let whole = draw(scene(200, 160).layer(at(50, 50)));
        assert_eq!(draw(scene(20, 15).layer(at(-37, -21))), whole.crop(87, 71, 20, 15), "{filter}");
    }
}

#[test]
fn a_graded_background_is_kept_and_follows_its_filter() {
    let renderer = renderer();
    let photo = chart().picture();
    for (filter, words) in
        [("sepia(1)", "a"), ("sepia(1)", "b"), ("sepia(1)", "c"), ("blur(2px)", "c"), ("sepia(1)", "a")]
    {
        let title = Text::new(words).min_contrast(7);
        let graded = scene(96, 60)
            .system_fonts(false)
            .background(Paint::from(photo.clone()).filter(filter))
            .layer(title);
        assert_eq!(
            renderer.render(&graded).unwrap().picture(),
            Renderer::new().render(&graded).unwrap().picture()
        );
    }
}

#[test]
fn no_output_replaces_a_displacement_map() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.png");
    chart().picture().save(&map).unwrap();
    let call = format!("displace(url(\"{}\") 2 2)", map.display());
    let rendered =
        Renderer::new().render(&scene(9, 9).layer(Shape::rect().fill("red").filter(call))).unwrap();
    assert_color(Pixels::from(rendered.picture()).at(4, 4), [255, 0, 0, 255]);
    assert!(rendered.save(&map).is_err());
}
