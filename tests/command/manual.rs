//! The manual's commands and scenes run, its links lead somewhere, and it names every key.

use glyphshade::{Renderer, Scene, Template, WarningKind};

use crate::pages::{blocks, commands, files};
use crate::support::*;

/// Returns the path and the text of each page of the manual, with the READMEs.
fn pages() -> Vec<(std::path::PathBuf, String)> {
    let docs = std::fs::read_dir(repository("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    let paths = docs.chain(["README.md", "README.zh-CN.md"].map(repository));
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn its_commands_run() {
    let folder = Folder::holding(&["examples", "tests/fonts"]);
    let folder = folder
        .with("design.psd", std::fs::read(repository("examples/design.psd")).unwrap())
        .with("titles.csv", "Title\nHello\n");
    let folder = folder.with("pack.asl", std::fs::read(repository("tests/v1/photoshop/pack.asl")).unwrap());
    let mut count = 0;
    for (_, page) in pages() {
        files(&page).for_each(|(name, text)| std::fs::write(folder.path(name), text).unwrap());
        for words in commands(&page) {
            let line = shlex::try_join(words.iter().map(String::as_str)).unwrap();
            // The tests' own font stands in for the system's Chinese one.
            let needs_font = !line.is_ascii() && ["text", "render", "batch"].contains(&words[0].as_str());
            folder.ok(&format!("{line}{}", if needs_font { " --fonts tests/fonts" } else { "" }));
            count += 1;
        }
    }
    assert!(count > 50, "only {count} commands");
}

#[test]
fn its_scenes_draw() {
    let folder = Folder::holding(&["examples"]);
    let manual: String = pages().into_iter().map(|(_, page)| page).collect();
    for (_, toml) in blocks(&manual).filter(|(info, code)| *info == "toml" && code.contains("layers")) {
        std::fs::write(folder.path("scene.toml"), toml).unwrap();
        Renderer::new()
            .strict(true)
            .render(
                &Template::open(folder.path("scene.toml")).unwrap().set("title", "Hello").to_scene().unwrap(),
            )
            .unwrap();
    }
}

#[test]
fn its_titles_draw_without_a_warning() {
    // The cover and the furigana need a font that the tests do not have.
    let titles = ["film", "badge", "shirt", "gaming", "sale", "sign"].map(|name| format!("titles/{name}"));
    for name in titles.into_iter().chain(["comic", "note", "offer"].map(|name| format!("marks/{name}"))) {
        let scene = Template::open(repository(&format!("examples/{name}.toml"))).unwrap().to_scene().unwrap();
        assert_eq!(Renderer::new().render(&scene).unwrap().warnings().len(), 0, "{name}");
    }
}

#[test]
fn its_links_and_pictures_exist() {
    for (path, page) in pages() {
        for target in page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                path.with_file_name(target).exists() || target.is_empty(),
                "{} links to {target}",
                path.display()
            );
        }
    }
}

#[test]
fn it_explains_every_key_outside_the_reference() {
    let schema: serde_json::Value = serde_json::from_str(&Scene::schema()).unwrap();
    let prose = pages().into_iter().filter(|(path, _)| !path.ends_with("keys.md"));
    let manual: String = prose.map(|(_, page)| page).collect();
    for table in schema["$defs"].as_object().unwrap().values().chain([&schema]) {
        for key in table["properties"].as_object().into_iter().flat_map(|keys| keys.keys()) {
            assert!(manual.contains(&format!("`{key}`")), "the manual lacks `{key}`");
        }
    }
}

#[test]
fn it_has_a_row_for_every_kind_of_warning() {
    let page = std::fs::read_to_string(repository("docs/messages.md")).unwrap();
    let (warnings, _) = page.split_once("## Errors").unwrap();
    for kind in WarningKind::all() {
        assert!(warnings.contains(&format!("| `{kind}` |")), "{kind}");
    }
}

#[test]
fn the_example_templates_draw_their_rows_without_a_warning() {
    let folder = Folder::holding(&["examples"]);
    for (template, rows) in [("thumbnail", "episodes"), ("card", "posts"), ("banner", "banners")] {
        folder.ok(&format!(
            "batch examples/{template}.toml examples/{rows}.csv --strict -o 'out/{{{{id}}}}.jpg'"
        ));
    }
    assert_eq!(folder.list("out").len(), 7);
    for template in ["thumbnail", "magazine"] {
        folder.ok(&format!("render examples/photos/{template}.toml --scale 0.3 --strict -o photo.jpg"));
    }
    let covers =
        "examples/photos/duotone.toml examples/photos/covers.csv --each shape=youtube,instagram,story";
    folder.ok(&format!("batch {covers} --scale 0.2 --strict --check"));
    for (template, rows) in
        [("blog", "blog.csv"), ("certificate", "graduates.xlsx"), ("captions", "captions.csv")]
    {
        folder.ok(&format!("batch examples/cards/{template}.toml examples/cards/{rows} --strict --check"));
    }
}
