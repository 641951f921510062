//! No output replaces an input, another output or a read-only file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glyphshade::Picture;

use crate::support::*;

const CARD: &str = "canvas = [60, 30]
system_fonts = false
fonts = ['fonts']
background = { image = '{{photo}}.png' }
layers = [{ text = 'Hi', size = 9, style = 'brand.toml', font = 'Inter, thai.ttf#0' }]";

/// What the card reads: plainly, through its style, and through its folder of fonts.
const INPUTS: [&str; 7] =
    ["card.toml", "a.png", "thai.ttf", "brand.toml", "base.toml", "grain.png", "fonts/thai.ttf"];

fn project() -> Folder {
    let (folder, font) = (Folder::new(), std::fs::read(repository("tests/fonts/Thai.ttf")).unwrap());
    std::fs::create_dir(folder.path("fonts")).unwrap();
    for name in ["a.png", "b.png", "grain.png"] {
        Picture::from_rgba(1, 1, [0, 99, 99, 255]).unwrap().save(folder.path(name)).unwrap();
    }
    folder
        .with("card.toml", CARD)
        .with("brand.toml", "style = 'base.toml'")
        .with("base.toml", "fill = { image = 'grain.png' }")
        .with("rows.csv", "photo\na\n")
        .with("thai.ttf", &font)
        .with("fonts/thai.ttf", &font)
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut all = BTreeMap::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        if entry.file_type().unwrap().is_dir() {
            all.extend(contents(&entry.path()));
        }
        all.insert(entry.path(), std::fs::read(entry.path()).unwrap_or_default());
    }
    all
}

#[track_caller]
fn assert_refused(folder: &Folder, line: &str, words: &str) {
    let (before, output) = (contents(&folder.path("")), folder.run(line));
    assert!(output.status.code() == Some(1) && said(&output).contains(words), "{line}: {}", said(&output));
    assert!(contents(&folder.path("")) == before, "{line} changed a file");
}

#[test]
fn no_output_replaces_an_input() {
    let folder = project();
    for input in INPUTS.into_iter().chain(["rows.csv"]) {
        for path in [input.to_owned(), format!("new/deeper/../../fonts/../{input}")] {
            let mut lines = vec![
                format!("batch card.toml rows.csv -o {path} --format png"),
                format!("batch card.toml rows.csv -o 'out/{{{{#}}}}.png' --report {path}"),
                format!("batch card.toml rows.csv --check --report {path}"),
            ];
            if input.ends_with(".png") {
                lines.push(format!("batch card.toml rows.csv --check --contact-sheet {path}"));
            }
            if input != "rows.csv" {
                lines.push(format!("render card.toml --set photo=a -o {path} --format png"));
            }
            lines.iter().for_each(|line| assert_refused(&folder, line, "would replace"));
        }
    }
    assert_refused(&folder, "text Hi --font thai.ttf -o thai.ttf --format png", "would replace thai.ttf");
    assert_refused(&folder, "text grain.png --style brand.toml -o grain.png", "would replace grain.png");
    assert_refused(&folder, "image a.png --style brand.toml -o brand.toml --format png", "would replace");
}

#[test]
fn a_row_spares_what_a_later_or_a_failing_row_reads() {
    let folder = project()
        .with(
            "card.toml",
            "layers = [{ text = 'Hi', size = '{{size}}', style = '{{style}}' }, { image = '{{photo}}' }]",
        )
        .with("later.csv", "id,size,style,photo\ngrain,9,gold,a.png\nother,9,brand.toml,a.png")
        .with("failing.csv", "id,size,style,photo\nb,9,gold,a.png\nother,huge,gold,b.png");
    for rows in ["later.csv", "failing.csv"] {
        assert_refused(
            &folder,
            &format!("batch card.toml {rows} -o '{{{{id}}}}.png' --shard 1/2"),
            "would replace",
        );
    }
}

#[test]
fn a_picture_that_the_command_line_names_may_be_replaced() {
    for line in [
        "image a.png --canvas 60x30 -o ./a.png",
        "text Hi --canvas 60x30 --background 'a.png darken=0.3' -o a.png",
        "render fonts/photo.toml --set photo=../a.png -o a.png",
    ] {
        let folder =
            project().with("fonts/photo.toml", "canvas = [60, 30]\nbackground = { image = '{{photo}}' }");
        folder.ok(line);
        assert_eq!(Picture::open(folder.path("a.png")).unwrap().width(), 60);
    }
}

#[test]
fn a_batch_may_replace_its_own_earlier_results() {
    let folder = project();
    for _ in 0..2 {
        folder.ok(
            "batch card.toml rows.csv -o b.png --report fonts/report.jsonl --contact-sheet fonts/sheet.png",
        );
    }
}

#[test]
fn no_output_replaces_another() {
    let folder = project().with("two.csv", "photo\na\nb\n");
    for (flags, words) in [
        ("--report new/../out/1.png", "the report would replace the file of row 1"),
        ("--contact-sheet OUT/./2.png", "the contact sheet would replace the file of row 2"),
        ("--contact-sheet x.png --report new/../x.png", "the report would replace the contact sheet"),
    ] {
        assert_refused(&folder, &format!("batch card.toml two.csv -o 'out/{{{{#}}}}.png' {flags}"), words);
    }
    assert_refused(&folder, "batch card.toml two.csv -o '{{#}}/../x.png'", "rows 1 and 2 would both be");
}

#[test]
#[cfg(unix)]
fn links_are_followed() {
    let folder = project();
    for (link, target) in
        [("here", "."), ("alias.png", "a.png"), ("dangling", "out/1.png"), ("result.png", "b.png")]
    {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    for path in ["here/a.png", "alias.png", "new/../here/alias.png"] {
        assert_refused(&folder, &format!("render card.toml --set photo=a -o {path}"), "would replace a.png");
        assert_refused(&folder, &format!("batch card.toml rows.csv -o {path}"), "would replace");
        assert_refused(
            &folder,
            &format!("batch card.toml rows.csv --check --report {path}"),
            "would replace",
        );
    }
    assert_refused(&folder, "batch card.toml rows.csv -o out/1.png --report dangling", "the file of row 1");
    folder.ok("render card.toml --set photo=a -o result.png");
    assert!(
        folder.path("result.png").is_symlink() && Picture::open(folder.path("b.png")).unwrap().width() == 60
    );
}

#[test]
fn a_read_only_file_is_refused() {
    let folder = project();
    let mut permissions = folder.path("b.png").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("b.png"), permissions).unwrap();
    for line in [
        "text Hi -o b.png",
        "image b.png -o b.png",
        "styles --size 10 -o b.png",
        "batch card.toml rows.csv -o b.png",
        "batch card.toml rows.csv -o b.png --check",
        "batch card.toml rows.csv -o out.png --report b.png",
        "batch card.toml rows.csv -o out.png --contact-sheet b.png",
    ] {
        assert_refused(&folder, line, "cannot write b.png: it is read-only");
    }
}

#[test]
fn a_path_may_be_longer_than_260_characters() {
    let (folder, deep) = (project(), vec!["d".repeat(100); 3].join("/"));
    for _ in 0..2 {
        folder.ok(&format!("batch card.toml rows.csv -o {deep}/1.png --report {deep}/report.jsonl"));
    }
    assert_eq!(folder.list(&deep), ["1.png", "report.jsonl"]);
}
