//! How a stack shares its room.

use glyphshade::*;

use crate::support::*;

fn stack(direction: Stack, layers: impl IntoIterator<Item = Layer>) -> Rendered {
    let group = layers.into_iter().fold(Group::new().stack(direction).in_box(0, 0, 560, 400), Group::layer);
    render(scene(560, 400).layer(group))
}

fn sizes(rendered: &Rendered) -> Vec<f64> {
    rendered.measurement().layers()[0].layers().iter().filter_map(LayerMeasurement::size).collect()
}

fn line(words: &str) -> Layer {
    Text::new(words).font("Anton").max_lines(1).into()
}

#[test]
fn a_plain_group_in_a_stack_is_its_layer() {
    let layers: [Layer; 4] = [
        Text::new("Hi").into(),
        Text::new("Jay").max_size(300).align(Align::Left).into(),
        Text::new("Fixed").size(40.5).into(),
        Shape::ellipse().into(),
    ];
    for (layer, direction) in
        layers.iter().flat_map(|layer| [(layer, Stack::Vertical), (layer, Stack::Horizontal)])
    {
        let after_text = |layer: Layer| stack(direction, [Text::new("gypsy").into(), layer]);
        let (bare, grouped) =
            (after_text(layer.clone()), after_text(Group::new().layer(layer.clone()).into()));
        assert!(bare.picture() == grouped.picture() && bare.warnings().is_empty(), "{layer:?}");
    }
}

#[test]
fn a_stack_refuses_what_would_fix_a_layer_on_the_canvas() {
    let title = || Text::new("Hi");
    let framed = title().warp(Warp::new(WarpStyle::Arc).frame(0, 0, 99, 99));
    for (layer, key) in [(framed, "warp.frame"), (title().masked_by("red").mask_box(0, 0, 9, 9), "mask_box")]
    {
        let error = refusal(scene(99, 99).layer(Group::new().stack(Stack::Vertical).layer(layer)));
        assert_says(error, &[key, "a stack places its layers itself"]);
    }
}

#[test]
fn unused_room_goes_to_the_layers_that_can_use_it_in_any_order() {
    let (short, long) = ("SALE", "UP TO 70% OFF EVERYTHING");
    let alone = [short, long].map(|words| sizes(&stack(Stack::Vertical, [line(words)]))[0]);
    assert_eq!(sizes(&stack(Stack::Vertical, [line(short), line(long)])), alone);
    assert_eq!(sizes(&stack(Stack::Vertical, [line(long), line(short)])), [alone[1], alone[0]]);

    let twins = sizes(&stack(Stack::Vertical, [line("NO"), line(long), line("NO")]));
    assert!((twins[0] / twins[2] - 1.0).abs() < 0.04 && twins[0] > 160.0, "{twins:?}");
    let [wide, narrow] = [line("WIDEST"), Text::new("I").max_size(50).into()];
    let [first, last] =
        [[wide.clone(), narrow.clone()], [narrow, wide]].map(|pair| sizes(&stack(Stack::Horizontal, pair)));
    assert_eq!(first, [last[1], last[0]]);
}

#[test]
fn an_overfull_stack_is_named_with_its_own_box() {
    let photo = || -> Layer { Shape::rect().in_box(0, 0, 500, 390).into() };
    for text in [Text::new("Fitted"), Text::new("Fixed").size(60)] {
        let rendered = stack(Stack::Vertical, [photo(), text.clone().into()]);
        let overflows: Vec<_> =
            rendered.warnings().iter().filter(|warning| warning.kind() == WarningKind::Overflow).collect();
        assert_eq!(overflows.len(), 1);
        assert_says(overflows[0], &["layers[0]: the stack does not fit", "its box is 400"]);
        let strict = Group::new()
            .stack(Stack::Vertical)
            .in_box(0, 0, 560, 400)
            .layer(photo())
            .layer(text.overflow(Overflow::Error));
        assert_says(refusal(scene(560, 400).layer(strict)), &["layers[0].layers[1]", "a stack of 560 × 400"]);
    }
}
