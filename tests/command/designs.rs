//! Photoshop files on the command line.

use crate::support::*;
use crate::writers::psd::{Design, Layer};
use crate::writers::sample;
use crate::writers::text::Type;

fn folder() -> Folder {
    Folder::holding(&["examples/pictures"]).with("design.psd", sample().bytes())
}

#[test]
fn layers_lists_what_can_be_set_topmost_first() {
    let listing = String::from_utf8(folder().ok("layers design.psd").stdout).unwrap();
    let want = r#"#1  Title       text   "I" in Anton-Regular; point, room 8 14 76 64
#2  Pictures    group
#3    Badge     shape  56 × 32
#4    Photo     image  56 × 56
#5  Background  image  160 × 90
"#;
    assert_eq!(listing, want);
    let json: serde_json::Value =
        serde_json::from_slice(&folder().ok("layers design.psd --json").stdout).unwrap();
    assert_eq!((&json[0]["fonts"][0], &json[3]["depth"]), (&"Anton-Regular".into(), &1.into()));
}

#[test]
fn layers_names_spans_boxes_and_missing_fonts() {
    let runs = vec![("Only ", ""), ("$9", "/Font 2")];
    let text = Type { runs, text_box: Some([150.0, 60.0]), ..Type::at("", 10.0, 20.0) };
    let folder =
        Folder::new().with("a.psd", Design::new(200, 100, [Layer::empty("Offer").text(&text)]).bytes());
    let output = folder.ok("layers a.psd");
    let listing = String::from_utf8_lossy(&output.stdout);
    assert!(
        listing.ends_with("HouseSans-BoldIt (missing); box 10 20 150 60; <style1>$9</style1>\n"),
        "{listing}"
    );
    assert!(said(&output).contains("--font-alias"));
    let json: serde_json::Value = serde_json::from_slice(&folder.ok("layers a.psd --json").stdout).unwrap();
    assert_eq!(json[0]["missing_fonts"], serde_json::json!(["HouseSans-BoldIt"]));
    assert_eq!(said(&folder.ok("layers a.psd --font-alias HouseSans-BoldIt=Anton")), "");
}

#[test]
fn layers_draws_a_sheet_with_the_rooms_marked() {
    let sheet = folder().picture("layers design.psd");
    // The design of 160 by 90 is enlarged 6.25 times, within a margin of 24.
    assert_eq!((sheet.width(), sheet.height()), (1048, 611));
    let left_of_room = 24 + 50 - 1;
    assert_eq!(sheet.to_rgba()[4 * (120 * 1048 + left_of_room)..][..3], [0xe6, 0x00, 0x7e]);
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let design = Design::new(4, 4, [Layer::empty("\u{1b}[2J\u{9b}").block("selc", &[])]);
    let folder = Folder::new().with("a.psd", design.bytes());
    for line in ["layers a.psd", "layers a.psd --json", "import a.psd -o a.toml", "render a.psd -o a.png"] {
        let output = folder.ok(line);
        let all = said(&output) + &String::from_utf8_lossy(&output.stdout);
        assert!(all.contains("Selective Color") && !all.contains(['\u{1b}', '\u{9b}']), "{all:?}");
    }
}

#[test]
fn an_import_draws_the_same_and_replaces_files_only_by_force() {
    let folder = folder();
    folder.ok("import design.psd -o scene.toml");
    for values in ["", "--set Title=New --set Photo=examples/pictures/coffee.jpg"] {
        assert_eq!(
            folder.picture(&format!("render scene.toml {values}")),
            folder.picture(&format!("render design.psd {values}"))
        );
    }
    assert_fails(&folder.run("import design.psd -o scene.toml"), 1, "--force");
    folder.ok("import design.psd -o scene.toml --force");
    assert_fails(&folder.run("import design.psd -o design.psd --force"), 1, "read from it");
}

#[test]
fn errors_name_the_file_and_limits_hold_while_it_is_opened() {
    let folder = folder().with("cut.psd", &sample().bytes()[..900]).with("empty.PSB", "");
    assert_fails(&folder.run("render cut.psd -o out.png"), 1, "cut.psd: the file is cut short");
    assert_fails(&folder.run("layers empty.PSB"), 1, "empty.PSB: the file is cut short");
    assert_fails(&folder.run("layers design.psd --limit layers=4"), 1, "design.psd: a count of 5 layers");
    assert_fails(&folder.run("render design.psd --set Titel=x -o out.png"), 1, "Title");
}

#[test]
fn rows_that_name_no_layer_are_refused() {
    let folder = folder().with("rows.csv", "Headline\nHello\n");
    assert_fails(&folder.run("batch design.psd rows.csv -o 'out/{{#}}.png'"), 1, "Title");
}

#[test]
fn an_import_warns_only_of_what_would_show() {
    let undrawn = |name| Layer::empty(name).block("selc", &[]);
    let drafts = Layer::group("Drafts", [undrawn("Old")]).but(|group| group.hidden = true);
    let folder = Folder::new().with("a.psd", Design::new(4, 4, [undrawn("New"), drafts]).bytes());
    let warnings = said(&folder.ok("import a.psd -o a.toml"));
    assert!(warnings.contains("\"New\"") && !warnings.contains("Old"), "{warnings}");
}

#[test]
fn set_takes_names_with_spaces_and_equals_signs_and_words_with_breaks() {
    let text = |name| Layer::empty(name).text(&Type::at("Old", 0.0, 40.0));
    let folder = Folder::new().with("a.psd", Design::new(200, 150, [text("a=b"), text("Title ")]).bytes());
    let output = folder.ok(r"measure a.psd --set 'a=b=c=d' --set 'Title=x\ny\\n'");
    assert_eq!(said(&output), "");
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let line = |layer: usize, line: usize| json["layers"][layer]["lines"][line]["text"].as_str().unwrap();
    assert_eq!([line(0, 0), line(1, 0), line(1, 1)], ["c=d", "x", r"y\n"]);
}

#[test]
fn rows_find_their_pictures_after_an_import_into_another_folder() {
    let folder = folder().with("rows.csv", "Photo\nexamples/pictures/gem.png\n");
    folder.ok("import design.psd -o imported/scene.json");
    assert_eq!(
        folder.picture("render imported/scene.json --rows rows.csv"),
        folder.picture("render design.psd --rows rows.csv")
    );
}
