//! Where a renderer's files come from, which of them a value may name, and which of them saving spares.

use glyphshade::{
    ErrorKind, Format, Image, Missing, Overlay, Paint, Picture, Renderer, Scene, Shape, Template,
};

use crate::support::*;

const TEAL: [u8; 4] = [0, 99, 99, 255];

fn teal_png() -> Vec<u8> {
    Picture::from_rgba(4, 4, TEAL.repeat(16)).unwrap().encode(Format::Png).unwrap()
}

fn first_pixel(renderer: &Renderer, scene: &Scene) -> Vec<u8> {
    renderer.render(scene).unwrap().picture().to_rgba()[..4].to_vec()
}

#[test]
fn a_value_names_a_file_elsewhere_only_if_it_is_trusted_or_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("private.png");
    std::fs::write(&path, teal_png()).unwrap();
    let template = Template::from(scene(4, 4).background("{{color}}"));
    let untrusted = template.clone().set("color", path.to_string_lossy()).to_scene().unwrap();
    let trusted = template.set_trusted("color", path.to_string_lossy()).to_scene().unwrap();

    // Whatever the first drawing leaves in the caches must not serve the second.
    let shared = renderer();
    for _ in 0..3 {
        assert_eq!(first_pixel(&shared, &trusted), TEAL);
    }
    let error = shared.render(&untrusted).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Denied);
    assert_eq!(error.missing(), Some(&Missing::Permission(folder.path().into())));
    assert_eq!(first_pixel(&shared.allow_files(folder.path()), &untrusted), TEAL);
}

#[test]
fn a_data_url_is_a_picture_wherever_a_file_is() {
    let escaped: String = teal_png().iter().map(|byte| format!("%{byte:02x}")).collect();
    let url = format!("data:image/png,{escaped}");
    let as_value = |layer: &str| {
        let toml = format!("canvas = [4, 4]\nlayers = [{{ {layer} }}]");
        Template::from_toml(&toml).unwrap().set("x", &url).to_scene().unwrap()
    };
    let renderer = renderer().no_files();
    for scene in [
        scene(4, 4).layer(Image::new(&url)),
        scene(4, 4).background(&*url),
        scene(4, 4).background(format!("url({url}) center / cover")),
        scene(4, 4).layer(Shape::rect().effect(Overlay::new().color(Paint::image(&url)))),
        as_value("shape = 'rect', overlay = '{{x}}'"),
        as_value("shape = 'rect', name = 'x'"),
    ] {
        assert_eq!(first_pixel(&renderer, &scene), TEAL, "{scene:?}");
    }
    // This is one white pixel, as a GIF.
    let white = "data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=";
    assert_eq!(first_pixel(&renderer, &scene(4, 4).background(format!("{white} darken=1"))), [0, 0, 0, 255]);
    assert_says(refusal(scene(4, 4).layer(Image::new("data:image/png;base64,!!"))), &["base64"]);
}

#[test]
fn files_in_memory_are_found_by_name_and_by_folder() {
    let thai = std::fs::read(repository("tests/fonts/Thai.ttf")).unwrap();
    let renderer = renderer()
        .no_files()
        .file_data("art/teal.png", teal_png())
        .file_data("looks/teal.toml", "fill = '../art/teal.png'")
        .file_data("fonts/thai/regular.ttf", thai);
    assert_eq!(first_pixel(&renderer, &scene(4, 4).layer(Shape::rect().style("./looks/teal.toml"))), TEAL);
    renderer.render(&scene(200, 80).fonts(["fonts"]).layer(word("ไทย"))).unwrap();
    let absent = renderer.render(&scene(4, 4).background("art/other.png")).unwrap_err();
    assert_eq!(absent.kind(), ErrorKind::Denied);

    let red = Picture::from_rgba(1, 1, [255, 0, 0, 255]).unwrap().encode(Format::Png).unwrap();
    let replaced = renderer.file_data("art/teal.png", red);
    assert_eq!(first_pixel(&replaced, &scene(4, 4).background("art/teal.png")), [255, 0, 0, 255]);
}

#[test]
fn saving_spares_an_input_unless_all_of_it_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("photo.png");
    std::fs::write(&path, teal_png()).unwrap();
    for lossy in [
        scene(2, 4).background(Paint::image(&path)),
        scene(4, 4).layer(Image::new(&path).when(false)),
        scene(4, 4).layer(Shape::ellipse().fill(Paint::image(&path))),
    ] {
        assert_says(render(lossy).save(&path).unwrap_err(), &["would replace", "photo.png"]);
        assert_eq!(std::fs::read(&path).unwrap(), teal_png());
    }
    render(scene(8, 8).background(Paint::image(&path))).save(&path).unwrap();
    assert_eq!(Picture::open(&path).unwrap().width(), 8);
}
