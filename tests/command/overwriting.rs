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
    let folder = Folder::new();
    let font = std::fs::read(repository("tests/fonts/Thai.ttf")).unwrap();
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
    let before = contents(&folder.path(""));
    let output = folder.run(line);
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

/// Each of these scenes names "my photo.png" in another way, given the rows of the test below.
const READERS: [&str; 19] = [
    "layers = [{ image = 'logo.svg' }]",
    "layers = [{ image = 'outer.svg' }]",
    "layers = [{ text = 'Hi', style = 'look.toml', when = '{{show}}' }]",
    "layers = [{ text = '<a>Hi</a>', spans.a.style = 'look.toml' }]",
    "layers = [{ text = 'Hi', overlay = \"color='my photo.png'\" }]",
    "layers = [{ text = 'Hi', extra_effects = [\"bevel texture='my photo.png'\"] }]",
    "layers = [{ text = 'Hi', stroke = 'no such stroke', overlay = \"color='my photo.png'\" }]",
    "layers = [{ text = 'Hi', highlight = \"color='my photo.png'\" }]",
    "layers = [{ text = 'Hi', letters.fill = ['red', 'my photo.png'] }]",
    "layers = [{ layers = [{ text = 'Hi', mask = 'my photo.png fit=tile' }] }]",
    "layers = [{ name = 'other', image = 'my photo.png' }]",
    "layers = [{ text = 'Hi' }, { image = 'my photo.png', when = false }]",
    "layers = [{ text = 'Hi' }, { image = '{{id}}.png', when = '{{show}}' }]",
    "layers = [{ text = 'Hi', font = 'Inter, ./my photo.png#1' }]",
    "layers = [{ image = '{{other}}' }]\ndefaults.other = 'my photo.png'",
    "layers = [{ name = 'other', image = 'a.png' }]\ndefaults.other = 'my photo.png'",
    "layers = [{ text = 'Hi' }]\nfont_aliases.Unused = './my photo.png'",
    "background = \"linear-gradient(#0008, #0000), url('my photo.png')\"",
    "background = 'url(\"my photo.png\"), {{show}}'",
];

#[test]
fn an_input_is_spared_however_the_scene_comes_to_name_it() {
    let svg = |href: &str| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><image href='{href}'/></svg>")
    };
    let embedded = svg("my photo.png").replace('<', "%3C").replace('\'', "%27");
    let folder = project()
        .with("logo.svg", svg("my photo.png"))
        .with("outer.svg", svg(&format!("data:image/svg+xml,{embedded}")))
        .with("look.toml", "fill = 'my photo.png'")
        .with("rows.csv", "id,show,other\nmy photo,no,b.png\n");
    std::fs::copy(folder.path("a.png"), folder.path("my photo.png")).unwrap();
    for reader in READERS {
        let scene = format!("canvas = [9, 9]\nsystem_fonts = false\n{reader}");
        std::fs::write(folder.path("reader.toml"), scene).unwrap();
        eprintln!("{reader}");
        assert_refused(&folder, "batch reader.toml rows.csv -o '{{id}}.png'", "would replace my photo.png");
        // A scene that cannot be drawn is refused for that reason.
        let single = "render reader.toml --rows rows.csv -o";
        let can_be_drawn = folder.run(&format!("{single} new.png")).status.success();
        let words = if can_be_drawn { "would replace my photo.png" } else { "" };
        assert_refused(&folder, &format!("{single} 'my photo.png'"), words);
    }
    let folder = folder.with("plain.toml", "layers = [{ text = 'Hi' }]");
    let line = "batch plain.toml rows.csv --font-alias Unused=thai.ttf --check --report thai.ttf";
    assert_refused(&folder, line, "would replace thai.ttf");
}

#[test]
fn a_row_that_cannot_be_read_keeps_its_files() {
    let folder =
        project().with("card.toml", "layers = [{ text = '{{title}}' }, { image = '{{photo}}.png' }]");
    for faulty in ["x,Hello, world,b", "x,One, two, three,b", "x,\"Hello,b"] {
        std::fs::write(folder.path("rows.csv"), format!("id,title,photo\nb,Hi,a\n{faulty}\n")).unwrap();
        assert_refused(&folder, "batch card.toml rows.csv -o '{{id}}.png'", "would replace b.png");
    }
}

/// Makes a project whose a.png is 60 by 30 pixels.
fn project_with_photo() -> Folder {
    let folder =
        project().with("fonts/photo.toml", "canvas = 'background'\nbackground = { image = '{{photo}}' }");
    Picture::from_rgba(60, 30, [0, 99, 99, 255].repeat(60 * 30)).unwrap().save(folder.path("a.png")).unwrap();
    folder
}

#[test]
fn a_picture_may_be_edited_in_place_if_all_of_it_is_kept() {
    for (line, width) in [
        ("image a.png --canvas 80x30 -o ./a.png", 80),
        ("image a.png --padding 5 -o a.png", 70),
        ("text Hi --canvas 60x30 --background 'a.png darken=0.3' -o a.png", 60),
        ("text Hi --canvas background --scale 2 --background a.png -o a.png", 120),
        ("text Hi --canvas 90x90 --background 'a.png fit=contain' -o a.png", 90),
        ("render fonts/photo.toml --set photo=../a.png -o a.png", 60),
    ] {
        let folder = project_with_photo();
        folder.ok(line);
        assert_eq!(Picture::open(folder.path("a.png")).unwrap().width(), width, "{line}");
    }
}

#[test]
fn a_picture_is_never_replaced_by_a_part_or_a_smaller_copy_of_itself() {
    let folder = project_with_photo()
        .with("boxed.toml", "box = [0, 0, 9, 9]")
        .with("own.toml", "canvas = 'background'\nbackground = 'a.png'");
    for line in [
        "text Hi --background a.png",
        "text Hi --background a.png --canvas 90x90",
        "text Hi --background a.png --canvas background --scale 0.5",
        "text Hi --background 'a.png tile_scale=3' --canvas background",
        "image a.png --canvas 40x30",
        "image a.png --canvas 60x30 --at '0 0'",
        "image a.png --canvas 90x90 --fit cover",
        "image a.png --scale 0.5",
        "image a.png --stretch '0.5 0.5'",
        "image a.png --style boxed.toml",
        "render fonts/photo.toml --set photo=../a.png --scale 0.5",
    ] {
        assert_refused(&folder, &format!("{line} -o a.png"), "would keep only a part of it");
    }
    for line in ["text Hi --canvas 60x30 --fill a.png", "render own.toml"] {
        assert_refused(&folder, &format!("{line} -o a.png"), "would replace a.png");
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
    std::fs::hard_link(folder.path("a.png"), folder.path("hard.png")).unwrap();
    for path in ["here/a.png", "alias.png", "new/../here/alias.png", "hard.png"] {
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
    let folder = project();
    let deep = vec!["d".repeat(100); 3].join("/");
    for _ in 0..2 {
        folder.ok(&format!("batch card.toml rows.csv -o {deep}/1.png --report {deep}/report.jsonl"));
    }
    assert_eq!(folder.list(&deep), ["1.png", "report.jsonl"]);
}
