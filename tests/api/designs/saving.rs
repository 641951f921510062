//! Tests writing a Photoshop file as a scene to edit.

use std::fs;

use super::files::varied;
use super::*;

fn listed(folder: &std::path::Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_saved_scene_draws_the_same_and_is_a_template_too() {
    let folder = tempfile::tempdir().unwrap();
    let design = open(&varied());
    for name in ["a.toml", "b.json"] {
        design.save(folder.path().join(name), false).unwrap();
        let saved = Template::open(folder.path().join(name)).unwrap();
        assert_eq!(pixels(&saved), pixels(&design));
        assert_eq!(
            rendered(&saved.set("Title", "I")).picture(),
            rendered(&design.clone().set("Title", "I")).picture()
        );
    }
}

#[test]
fn a_scene_saved_in_another_folder_finds_its_pictures_even_once_it_is_moved() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("design.psd");
    fs::write(&source, varied().bytes()).unwrap();
    let design = Template::open(source).unwrap();
    for name in ["scene.toml", "scene.json"] {
        design.save(folder.path().join("first").join(name), false).unwrap();
        let moved = folder.path().join(format!("moved {name}"));
        fs::rename(folder.path().join("first"), &moved).unwrap();
        assert_eq!(pixels(&Template::open(moved.join(name)).unwrap()), pixels(&design));
    }
}

#[test]
fn text_is_written_plainly_and_is_set_anew_once_it_is_edited() {
    let title = Layer::solid("Title", [5, 5, 9, 9], GREEN).text(&Type::at("Old \"{{x}}\"", 10.000001, 50.0));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    open(&Design::new(400, 80, [title.but(|layer| layer.opacity = 153)])).save(&path, false).unwrap();
    let written = fs::read_to_string(&path).unwrap();
    let want = r##"canvas = [400, 80]

[[layers]]
name = "Title"
text = "Old \"{{{{x}}\""
font = "Anton-Regular"
size = 40
fill = "#ff0000"
line_height = 1.2
at = [10, 50]
anchor = "baseline-left"
align = "left"
shrink = true
warn_shrink = 0.5
min_contrast = 1
stored = { image = "scene-title.png", box = [5, 5, 9, 9], digest = ""##;
    assert!(written.starts_with(want) && written.ends_with("\nopacity = 0.6\n"), "{written}");
    for (old, new, is_stored) in [
        ("0.6", "0.9", true),
        ("Old", "New", false),
        ("#ff0000", "blue", false),
        ("[10, 50]", "[11, 50]", false),
    ] {
        fs::write(&path, written.replace(old, new)).unwrap();
        assert_eq!(pixels(&Template::open(&path).unwrap()).bounds() == [5, 5, 14, 14], is_stored, "{new}");
    }
}

#[test]
fn no_name_chooses_where_a_picture_goes() {
    let names = ["../../up", "/etc/x", "C:\\con", "Photo", "PHOTO", "..", "标题\n1"];
    let layers: Vec<_> =
        (1..).zip(names).map(|(red, name)| Layer::solid(name, TOP, [red, 0, 0, 255])).collect();
    let folder = tempfile::tempdir().unwrap();
    template(layers).save(folder.path().join("in/s.toml"), false).unwrap();
    assert_eq!(listed(folder.path()), ["in"]);
    let want = [
        "s-c-con.png",
        "s-etc-x.png",
        "s-layer.png",
        "s-photo-2.png",
        "s-photo.png",
        "s-up.png",
        "s-标题-1.png",
        "s.toml",
    ];
    assert_eq!(listed(&folder.path().join("in")), want);
}

#[test]
fn nothing_is_written_over_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let design = open(&varied());
    let scene = folder.path().join("s.toml");
    let picture = folder.path().join("s-title.png");
    fs::write(&picture, "mine").unwrap();
    assert_says(design.save(&scene, false).unwrap_err(), &["s-title.png", "exists"]);
    assert_eq!((listed(folder.path()).len(), fs::read(&picture).unwrap()), (1, b"mine".to_vec()));
    assert!(design.save(&scene, true).unwrap().contains(&picture));
    assert_says(Template::open(&scene).unwrap().save(&scene, true).unwrap_err(), &["read from it"]);
}
