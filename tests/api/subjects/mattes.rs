//! Cutting a picture out with a matte.

use super::*;

#[test]
fn a_picture_with_a_matte_is_drawn_as_its_cut_out_is() {
    let cut_out = chart(|x, y| blob([96, 60], x, y));
    for keys in [
        &[][..],
        &[("fit", "cover"), ("focus", "0.2 0.5")],
        &[("trim", "true"), ("rotate", "25"), ("flip", "horizontal")],
        &[("tilt", "30 10"), ("extra_effects", "stroke 3 red")],
        &[("fit", "tile"), ("filter", "blur(2px)")],
    ] {
        let drawn = |image: Image| draw(scene(120, 120).layer(set(image.in_box(20, 10, 80, 100), keys)));
        let want = drawn(cut_out.clone().into());
        for matte in [grey_blob([96, 60]), cut_out.clone()] {
            drawn(Image::from(chart(|_, _| 255)).matte(matte)).assert_near(&want, 1.0);
        }
    }
}

#[test]
fn a_matte_of_any_size_is_stretched_and_multiplies_the_alpha() {
    let got = draw(scene(96, 60).background(Paint::from(chart(|_, _| 128)).matte(grey_blob([50, 200]))));
    got.assert_near(&Pixels::from(&chart(|x, y| blob([96, 60], x, y) / 2)), 4.0);
}

#[cfg(feature = "svg")]
#[test]
fn an_svg_may_be_the_picture_or_the_matte() {
    let svg = |content: &str| {
        format!(
            "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='40' height='20'>{content}</svg>"
        )
    };
    let picture = Image::new(svg("<rect width='40' height='20' fill='red'/>"));
    let left = "<rect width='10' height='20' fill='white'/>";
    for matte in [svg(left), svg(&format!("<rect width='40' height='20'/>{left}"))] {
        let got = draw(scene(40, 20).layer(picture.clone().matte(matte.clone())));
        assert_eq!((got.bounds(), got.ink()), ([0, 0, 10, 20], 200.0));
        assert_eq!(draw(Scene::new().padding(0).layer(picture.clone().matte(matte).trim(true))).width, 10);
    }
}

#[test]
fn a_matte_that_cannot_be_read_names_its_key() {
    let folder = tempfile::tempdir().unwrap();
    let damaged = folder.path().join("damaged.png");
    grey_blob([96, 60]).save(&damaged).unwrap();
    let mut bytes = std::fs::read(&damaged).unwrap();
    bytes[60..100].fill(0xff);
    std::fs::write(&damaged, bytes).unwrap();
    for file in [damaged, folder.path().join("absent.png")] {
        let name = file.file_name().unwrap().to_str().unwrap();
        let image = Image::from(chart(|_, _| 255));
        assert_says(refusal(scene(9, 9).layer(image.clone().matte(&*file))), &["layers[0].matte", name]);
        assert_says(refusal(scene(9, 9).layer(image.subject(&*file))), &["layers[0].subject", name]);
    }
}

#[test]
fn no_output_replaces_a_matte() {
    let folder = tempfile::tempdir().unwrap();
    let [photo, matte] = ["photo.png", "matte.png"].map(|name| folder.path().join(name));
    chart(|_, _| 255).save(&photo).unwrap();
    grey_blob([9, 9]).save(&matte).unwrap();
    for key in ["matte", "subject"] {
        // The layer is left out, so only its keys' declarations tell of the file.
        for keys in [
            format!("image = 'photo.png'\n{key} = 'matte.png'"),
            format!("shape = 'rect'\nfill = 'photo.png {key}=matte.png darken=0.1'"),
        ] {
            let path = folder.path().join("scene.toml");
            std::fs::write(&path, format!("canvas = [9, 9]\n[[layers]]\nwhen = false\n{keys}")).unwrap();
            let rendered = render(Template::open(path).unwrap().to_scene().unwrap());
            assert_says(rendered.save(&matte).unwrap_err(), &["matte.png"]);
        }
    }
}
