//! Version 1 scenes and command lines must keep giving the same pictures.
//!
//! Add cases and never edit one. `GLYPHSHADE_ACCEPT=1` writes the pictures that are missing, so a corrected
//! wrong result needs its old picture deleted first.

use glyphshade::{Image, Picture, Renderer, Scene};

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
        (Folder::holding(&["tests/v1", "tests/fonts", "examples/pictures"]), Vec::new());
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
fn the_cases_cover_every_key_keyword_style_and_flag() {
    fn collect(schema: &serde_json::Value, words: &mut Vec<String>) {
        words.extend(schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().cloned()));
        words.extend(
            schema["enum"]
                .as_array()
                .into_iter()
                .flatten()
                .chain(schema.get("const"))
                .filter_map(|word| Some(word.as_str()?.into())),
        );
        let inner = schema
            .as_object()
            .into_iter()
            .flat_map(|table| table.values())
            .chain(schema.as_array().into_iter().flatten());
        inner.for_each(|inner| collect(inner, words));
    }
    let (folder, mut words) = (Folder::holding(&["tests/v1"]), Vec::new());
    collect(&serde_json::from_str(&Scene::schema()).unwrap(), &mut words);
    words.extend(glyphshade::Style::all().iter().map(|style| style.name().to_owned()));
    for job in ["text", "image", "render", "batch"] {
        let help = String::from_utf8(folder.ok(&format!("{job} -h")).stdout).unwrap();
        words.extend(
            help.split_whitespace()
                .filter(|word| word.starts_with("--") && !["--help", "--output"].contains(word))
                .map(String::from),
        );
    }
    let scenes = folder
        .list("tests/v1/scenes")
        .into_iter()
        .map(|name| std::fs::read_to_string(folder.path("tests/v1/scenes").join(name)).unwrap());
    let all: String = scenes.chain(cases().into_iter().map(|(_, line)| line + " ")).collect();
    let used: Vec<_> = all.split(|c: char| !c.is_alphanumeric() && !"-_$".contains(c)).collect();
    words.retain(|word| !used.contains(&word.as_str()));
    words.sort();
    words.dedup();
    assert!(words.is_empty(), "no frozen case uses {words:?}");
}
