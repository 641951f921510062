//! Version 1 scenes and command lines must keep giving the same pictures.
//!
//! Add cases and never edit one. `GLYPHSHADE_ACCEPT=1` writes the pictures that are missing, so a corrected
//! wrong result needs its old picture deleted first.

use glyphshade::{Image, Picture, Renderer, Scene, Template};
use serde_json::Value;

use crate::coverage;
use crate::support::*;

/// Each name, and a command line that writes `out.png`.
fn cases() -> Vec<(String, String)> {
    let lines = std::fs::read_to_string(repository("tests/v1/commands.txt")).unwrap();
    let cases = lines
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| line.split_once(": ").unwrap());
    cases.map(|(name, line)| (name.into(), line.into())).collect()
}

/// Leaves room for a better antialiaser, and none for a moved or missing thing.
fn alike(a: &Picture, b: &Picture) -> bool {
    let premultiplied = |picture| glyphshade::interop::tiny_skia::Pixmap::from(picture).take();
    let errors: Vec<_> =
        premultiplied(a).iter().zip(premultiplied(b)).map(|(a, b)| usize::from(a.abs_diff(b))).collect();
    (a.width(), a.height()) == (b.width(), b.height())
        && errors.iter().all(|&error| error <= 24)
        && errors.iter().sum::<usize>() * 4 <= errors.len()
}

#[test]
fn every_case_gives_its_picture() {
    let (folder, mut changed) =
        (Folder::holding(&["tests/v1", "tests/workbooks", "tests/fonts", "examples/pictures"]), Vec::new());
    for (name, line) in cases() {
        folder.ok(&line);
        let (got, kept) = (
            Picture::open(folder.path("out.png")).unwrap(),
            repository(&format!("tests/v1/pictures/{name}.png")),
        );
        std::fs::remove_file(folder.path("out.png")).unwrap();
        if !kept.exists() && std::env::var_os("GLYPHSHADE_ACCEPT").is_some() {
            got.save(&kept).unwrap();
        }
        if !alike(&got, &Picture::open(&kept).unwrap()) {
            let difference = Scene::new()
                .padding(0)
                .layer(Image::new(kept))
                .layer(Image::from(got.clone()).blend(glyphshade::Blend::Difference));
            let saved = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
            got.save(format!("{saved}.png"))
                .and(Renderer::new().render(&difference).unwrap().save(format!("{saved}-difference.png")))
                .unwrap();
            changed.push(saved);
        }
    }
    assert!(changed.is_empty(), "these changed: {changed:#?}");
    assert_eq!(
        folder
            .list("tests/v1/pictures")
            .iter()
            .filter(|file| !cases().iter().any(|(name, _)| **file == format!("{name}.png")))
            .count(),
        0,
        "a picture has no case"
    );
}

#[test]
fn the_cases_use_every_key_and_keyword_in_its_own_table() {
    let schema: Value = serde_json::from_str(&Scene::schema()).unwrap();
    let mut unused = coverage::declared(&schema);
    for (_, line) in cases() {
        let words = shlex::split(&line).unwrap();
        if words[0] != "render" || words[1].ends_with(".psd") {
            continue;
        }
        let values =
            words.windows(2).filter(|pair| pair[0] == "--set").map(|pair| pair[1].split_once('=').unwrap());
        let template = Template::open(repository(&words[1])).unwrap();
        let scene =
            values.fold(template, |template, (name, value)| template.set(name, value)).to_scene().unwrap();
        unused =
            &unused - &coverage::used(&schema, &serde_json::from_str(&scene.to_json().unwrap()).unwrap());
    }
    // These are for a mask in memory, which no file can hold.
    unused.retain(|name| !["shape.fit=cover", "shape.fit=tile"].contains(&name.as_str()));
    assert!(unused.is_empty(), "no frozen scene uses {unused:?}");
}

#[test]
fn the_cases_use_every_style_and_flag() {
    let scenes = repository("tests/v1/scenes").read_dir().unwrap();
    let scenes: String = scenes.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    for style in glyphshade::Style::all() {
        assert!(
            scenes.contains(&format!("style = \"{}\"", style.name())),
            "no frozen case uses {}",
            style.name()
        );
    }
    let typed: Vec<_> = cases().iter().flat_map(|(_, line)| shlex::split(line).unwrap()).collect();
    for job in ["text", "image", "render", "batch"] {
        let help = String::from_utf8(Folder::new().ok(&format!("{job} -h")).stdout).unwrap();
        let flags = help
            .split_whitespace()
            .filter(|word| word.starts_with("--") && !["--help", "--output", "--watch"].contains(word));
        let unused: Vec<_> = flags.filter(|flag| !typed.iter().any(|word| word == flag)).collect();
        assert!(unused.is_empty(), "no frozen case uses {unused:?}");
    }
}
