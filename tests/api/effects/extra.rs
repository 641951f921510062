//! Effects that add to a style's.

use glyphshade::*;

use crate::support::*;

fn stroke(width: i32, color: &str) -> Stroke {
    Stroke::new().width(width).color(color)
}

#[test]
fn extra_effects_lie_on_top_and_add_up_through_styles() {
    let folder = tempfile::tempdir().unwrap();
    let [base, derived] = ["base.toml", "derived.toml"].map(|name| folder.path().join(name));
    std::fs::write(&base, "effects = [{ type = 'stroke', width = 12, color = 'blue' }]").unwrap();
    std::fs::write(
        &derived,
        "style = 'base.toml'\nextra_effects = [{ type = 'stroke', width = 8, color = 'lime' }]",
    )
    .unwrap();
    let styled = || word("Hi").style(derived.to_str().unwrap());
    let want = alone(word("Hi").effects([stroke(4, "red"), stroke(8, "lime"), stroke(12, "blue")]));
    assert_eq!(alone(styled().extra_effect(stroke(4, "red"))), want);
    assert_eq!(alone(Layer::from(styled()).set("extra_effects", "stroke 4 red").unwrap()), want);
    assert_eq!(alone(styled().effect(stroke(4, "red"))), alone(word("Hi").effect(stroke(4, "red"))));
}

#[test]
fn an_error_names_the_list_and_the_limit_counts_both() {
    let with = |layer: Text| refusal(scene(9, 9).layer(layer));
    assert_says(
        with(word("a").style("gold").extra_effect(stroke(-1, "red"))),
        &["layers[0].extra_effects[0].width"],
    );
    assert_says(
        with(word("a").effects(vec![Overlay::new(); 64]).extra_effect(Overlay::new())),
        &["extra_effects", "64"],
    );
}
