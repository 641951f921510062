//! Gradients and `color-mix()` in CSS's colour spaces.

use super::spread;
use crate::support::*;

#[test]
fn colours_mix_in_the_space_that_css_gives() {
    for (paint, [r, g, b]) in [
        ("linear-gradient(red, blue)", [128, 0, 128]),
        ("linear-gradient(hsl(0 100% 50%), hwb(240 0% 0%))", [128, 0, 128]),
        ("linear-gradient(in srgb, color(srgb 1 0 0), blue)", [128, 0, 128]),
        ("linear-gradient(in oklab, red, blue)", [140, 83, 162]),
        ("linear-gradient(color(srgb 1 0 0), blue)", [140, 83, 162]),
        ("linear-gradient(oklch(0 0 0), white)", [99, 99, 99]),
        ("linear-gradient(in lab, black, white)", [119, 119, 119]),
        ("linear-gradient(in srgb-linear to right, black, white)", [188, 188, 188]),
        ("linear-gradient(90deg in xyz, black, white)", [188, 188, 188]),
        ("linear-gradient(in hsl, red, blue)", [255, 0, 255]),
        ("linear-gradient(in hsl longer hue, red, blue)", [0, 255, 0]),
        ("linear-gradient(in hwb increasing hue, red, blue)", [0, 255, 0]),
        ("linear-gradient(in hsl decreasing hue, blue, red)", [0, 255, 0]),
        ("linear-gradient(in hsl longer hue, red, red)", [0, 255, 255]),
        ("linear-gradient(in hsl, white, blue)", [159, 159, 223]),
        ("linear-gradient(in oklab, red 25%, 50%, blue)", [140, 83, 162]),
        ("radial-gradient(10px at 100.5px 45.5px in oklab, red, blue)", [140, 83, 162]),
        ("conic-gradient(at 100.5px 0 in hsl longer hue, red, blue)", [0, 255, 0]),
        ("color-mix(in srgb, red, blue)", [128, 0, 128]),
        ("color-mix(red, blue)", [140, 83, 162]),
        ("color-mix(in srgb, 25% red, blue)", [64, 0, 191]),
        ("color-mix(in srgb, red, blue 25%)", [191, 0, 64]),
        ("color-mix(in srgb, red 90%, blue 30%)", [191, 0, 64]),
        ("COLOR-MIX(in hsl longer hue, red, var(--Sea, blue))", [0, 255, 0]),
        ("linear-gradient(in srgb, color-mix(in srgb, red, blue), white)", [191, 128, 191]),
    ] {
        let got = spread(paint).at(100, 50);
        assert!(
            got.iter().zip([r, g, b, 255]).all(|(got, want)| got.abs_diff(want) <= 2),
            "{paint} is {got:?}"
        );
    }
    assert_color(spread("color-mix(in oklch, red 40%, transparent)").at(0, 0), [255, 0, 0, 102]);
    assert_color(spread("color-mix(in srgb, red 20%, blue 20%)").at(0, 0), [128, 0, 128, 102]);
}

#[test]
fn a_curved_gradient_is_within_a_level_of_its_exact_colours() {
    for (space, from, to) in [
        ("oklab", "yellow", "blue"),
        ("oklch longer hue", "red", "orange"),
        ("lch", "#0f08", "purple"),
        ("oklch", "white", "teal"),
        ("oklab", "oklch(0.7 none 0)", "oklch(0.4 0.3 20)"),
    ] {
        let drawn =
            draw(scene(2000, 1).background(format!("linear-gradient(90deg in {space}, {from}, {to})")));
        for x in (30..2000).step_by(97) {
            let share = (f64::from(x) + 0.5) / 20.0;
            let exact = draw(scene(1, 1).background(format!("color-mix(in {space}, {from}, {to} {share}%)")));
            drawn.crop(x, 0, 1, 1).assert_near(&exact, 1.0);
        }
    }
}

#[test]
fn a_grey_takes_the_other_colours_hue() {
    for grey in ["white", "#777", "black", "lab(50 0 0)"] {
        for space in ["oklch", "lch", "hsl", "hwb"] {
            let [r, g, b, _] = spread(&format!("color-mix(in {space}, {grey}, #080)")).at(0, 0);
            assert!(g > r + 20 && r.abs_diff(b) < 20, "{grey} in {space} gives {:?}", [r, g, b]);
        }
    }
}

#[test]
fn a_bad_mix_is_refused_with_its_cause() {
    let nested = format!("{}red{}", "color-mix(red, ".repeat(5000), ")".repeat(5000));
    for (paint, cause) in [
        ("linear-gradient(in oklb, red, blue)", "\"oklab\"?"),
        ("linear-gradient(in, red, blue)", "unknown colour space"),
        ("linear-gradient(in oklab longer hue, red, blue)", "oklab has no hue"),
        ("linear-gradient(in hsl long hue, red, blue)", "\"longer\"?"),
        ("color-mix(in srgb, red)", "two colours"),
        ("color-mix()", "two colours"),
        ("color-mix(in srgb, red 120%, blue)", "from 0% to 100%"),
        ("color-mix(in srgb, red 0%, blue 0%)", "both shares"),
        ("var(--brand)", "has no value"),
        (&nested, "depth"),
    ] {
        assert_says(refusal(scene(2, 2).background(paint)), &["background", cause]);
    }
}
