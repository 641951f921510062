//! Kinds of warning: their names, and allowing one.

use glyphshade::*;

use crate::support::*;

fn faint() -> Text {
    Text::new("Hi").size(30).fill("white")
}

#[test]
fn a_warning_shows_its_kind_by_the_name_that_parses() {
    let rendered = render(scene(160, 120).background("snow").layer(faint()));
    assert!(rendered.warnings()[0].to_string().ends_with(" [low-contrast]"));
    assert_says(rendered.measurement().to_json(), &["[low-contrast]"]);
    for kind in WarningKind::all() {
        assert_eq!(kind.to_string().parse::<WarningKind>().unwrap(), *kind);
    }
    assert_eq!("LOW_CONTRAST".parse::<WarningKind>().unwrap(), WarningKind::LowContrast);
    assert_says("contrast".parse::<WarningKind>().unwrap_err(), &["did you mean \"low-contrast\""]);
}

#[test]
fn an_allowed_kind_is_silent_and_passes_while_others_still_fail() {
    let renderer = Renderer::new().strict(true).allow(WarningKind::LowContrast);
    assert_eq!(renderer.render(&scene(160, 120).background("snow").layer(faint())).unwrap().warnings(), []);
    let clear = renderer.render(&scene(160, 120).layer(faint())).unwrap();
    assert!(clear.jpeg_warnings().is_empty() && clear.encode(Format::Jpeg).is_ok());
    let error = renderer.render(&scene(160, 120).background("snow").layer(faint().at(160, 60))).unwrap_err();
    assert!(error.message().ends_with("[off-canvas]") && !error.message().contains("contrast"), "{error}");
}
