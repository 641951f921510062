//! Flags, standard streams and exit codes.

use std::io::Write;
use std::process::Stdio;

use glyphshade::*;

use crate::support::*;

fn drawn(scene: Scene) -> Picture {
    Renderer::new().render(&scene).unwrap().picture().clone()
}

#[test]
fn flags_are_the_builders() {
    let line = r##"text 'A\nB\\n <b>{{c}}</b>' --canvas 300x200 --background '#369' --size 40 --rotate -5 --features -kern --italic
        --spans 'b.fill=red' --drop-shadow '-4 4 6 black' --stroke --stroke 'width=6 color=white'"##;
    let text = Text::new("A\nB\\n <b>{{c}}</b>")
        .size(40)
        .rotate(-5)
        .features(["-kern"])
        .italic(true)
        .span("b", Span::new().fill("red"));
    let text = text
        .effect(DropShadow::new().offset(-4, 4).blur(6).color("black"))
        .effects([Stroke::new(), Stroke::new().width(6).color("white")]);
    assert_eq!(
        Folder::new().picture(line),
        drawn(Scene::new().canvas(300, 200).background("#369").layer(text))
    );
}

#[test]
fn a_dash_reads_the_text_as_it_is() {
    let folder = Folder::new();
    let mut child =
        folder.command("text - -o -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all("\u{feff}C:\\new\r\n".as_bytes()).unwrap();
    assert_eq!(
        Picture::decode(&child.wait_with_output().unwrap().stdout).unwrap(),
        drawn(Scene::new().layer(Text::new(r"C:\new")))
    );
}

#[test]
fn exit_codes_tell_failure_from_wrong_usage() {
    let folder = Folder::new().with("old.png", "old");
    assert_fails(&folder.run("text a --sise 3 -o old.png"), 2, "--size");
    assert_fails(&folder.run("text a"), 2, "--output");
    assert_fails(&folder.run("batch a b -o c --shard 4/3"), 2, "K/N");
    assert_fails(&folder.run("text a --size 0 -o old.png"), 1, "size");
    assert_fails(&folder.run("text abc --limit characters=2 -o old.png"), 1, "\"characters\"");
    assert_fails(&folder.run("image old.png --no-files -o old.png"), 1, "reads no files");
    let faint = "text a --fill white --background snow -o";
    assert_fails(&folder.run(&format!("{faint} old.png --strict")), 1, "contrast");
    assert_eq!(std::fs::read(folder.path("old.png")).unwrap(), b"old");
    assert!(said(&folder.ok(&format!("{faint} new.png"))).starts_with("warning: layers[0]"));
}

#[test]
fn a_batch_names_its_bad_rows_and_reports_them_all() {
    let folder = Folder::new()
        .with("card.toml", "system_fonts = false\nlayers = [{ text = '{{title}}' }]")
        .with("rows.csv", "id,title\na,x\n\u{1b}[2J,\u{1b}y\n");
    let output = folder.run("batch card.toml rows.csv -o 'out/{{id}}.png' --report report.jsonl");
    assert_fails(&output, 1, "error: row 2 (out/_[2J.png): card.toml:2: layers[0].text: no font has U+001B");
    assert!(said(&output).ends_with("1 of 2 rows written, 1 failed\n") && !said(&output).contains('\u{1b}'));
    let report = std::fs::read_to_string(folder.path("report.jsonl")).unwrap();
    let statuses: Vec<_> = report
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["status"].clone())
        .collect();
    assert_eq!(statuses, ["ok", "error"]);
}

#[test]
fn listings_come_from_the_code() {
    for (line, words) in [
        ("fonts ANT", "Anton\t400"),
        ("styles", "letterpress"),
        ("schema", "\"long-shadow\""),
        ("completions bash", "--inner-shadow"),
        ("man", "drop\\-shadow"),
    ] {
        assert!(String::from_utf8(Folder::new().ok(line).stdout).unwrap().contains(words), "{line}");
    }
    assert_fails(&Folder::new().run("fonts anton --covering 你"), 1, "no font");
}

#[test]
fn a_batch_replaces_neither_its_input_nor_its_own_rows() {
    let folder =
        Folder::new().with("card.toml", "layers = [{ text = '{{title}}' }]").with("rows.csv", "title\na\n");
    assert_fails(&folder.run("batch card.toml rows.csv --check --report ./rows.csv"), 1, "would replace");
    assert_fails(
        &folder.run("batch card.toml rows.csv -o '{{#}}.png' --contact-sheet 1.png"),
        1,
        "would replace",
    );
    assert_eq!(folder.list(""), ["card.toml", "rows.csv"]);
}

#[test]
fn effect_flags_take_css_lists_and_pictures() {
    let folder = Folder::new();
    assert_eq!(
        folder.picture("text a --drop-shadow '2px 2px 4px rgba(0, 0, 0, 0.5), 0 0 9px red'"),
        folder.picture("text a --drop-shadow '2 2 4 rgba(0,0,0,0.5)' --drop-shadow '0 0 9 red'")
    );
    folder.ok("text '' --canvas 4x4 --background teal -o teal.png");
    let folder = folder.with(
        "same.json",
        r#"{"layers": [{"text": "a", "effects": [{"type": "stroke", "width": 9, "color": {"image": "teal.png"}}]}]}"#,
    );
    assert_eq!(folder.picture("text a --stroke '9 teal.png'"), folder.picture("render same.json"));
    assert_ne!(folder.picture("text a --stroke '9 teal.png'"), folder.picture("text a --stroke 9"));
}
