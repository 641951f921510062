//! SVG files as pictures.

use std::path::PathBuf;

use glyphshade::*;
use tempfile::TempDir;

use crate::support::*;

const DISC: &str = r#"<style>.a { fill: red }</style><circle class="a" cx="4" cy="4" r="4"/>"#;

fn svg(folder: &TempDir, name: &str, content: &str) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::write(
        &path,
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">{content}</svg>"#),
    )
    .unwrap();
    path
}

fn logo(path: &PathBuf) -> Image {
    Image::new(path).in_box(110, 10, 180, 180)
}

fn refused(content: &str) -> Error {
    refusal(scene(400, 200).layer(logo(&svg(&TempDir::new().unwrap(), "logo.svg", content))))
}

#[test]
fn it_is_sharp_at_any_size_and_takes_effects() {
    let folder = TempDir::new().unwrap();
    let (disc, stroke) = (svg(&folder, "disc.svg", DISC), Stroke::new().width(6).color("blue"));
    let want = alone(Shape::ellipse().fill("red").in_box(110, 10, 180, 180).effect(stroke.clone()));
    let (mean, worst) = alone(logo(&disc).effect(stroke)).difference(&want);
    assert!(mean < 0.15 && worst <= 40.0, "{mean} and {worst}");
    // Enlarged far beyond the canvas, its edge is still one pixel wide.
    let edge = alone(Image::new(&disc).in_box(200, -9900, 20_000, 20_000));
    assert_eq!([edge.at(198, 100)[3], edge.at(202, 100)[3]], [0, 255]);
    assert_eq!(alone(Shape::rect().fill(Paint::image(&disc))).at(200, 100), [255, 0, 0, 255]);
}

#[test]
fn it_is_read_as_editors_save_it() {
    let folder = TempDir::new().unwrap();
    let plain = svg(&folder, "disc.svg", DISC);
    let (text, want) = (std::fs::read_to_string(&plain).unwrap(), alone(logo(&plain)));
    let declared = format!(
        "\u{feff}\n<?xml version=\"1.0\"?><!-- x --><!DOCTYPE svg [<!ENTITY c \"red\">]>{}",
        text.replace("red", "&c;")
    );
    let wide: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut packed, text.as_bytes()).unwrap();
    for (name, bytes) in
        [("a.SVG", declared.into_bytes()), ("wide", wide), ("c.svgz", packed.finish().unwrap())]
    {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        assert!(alone(logo(&folder.path().join(name))) == want, "{name}");
    }
}

#[test]
fn trimming_goes_by_what_it_paints() {
    let folder = TempDir::new().unwrap();
    let icon = svg(
        &folder,
        "icon.svg",
        r#"<path fill="none" d="M0 0H8V8H0Z"/><rect x="2" y="1" width="4" height="2"/>"#,
    );
    alone(Image::new(icon).trim(true).in_box(0, 0, 400, 200))
        .assert_near(&alone(Shape::rect().fill("black")), 0.0);
}

#[test]
fn its_text_is_drawn_from_the_scenes_fonts() {
    let folder = TempDir::new().unwrap();
    let words = |family: &str, text: &str| {
        format!(r#"<text y="6" font-size="4" font-family="{family}">{text}</text>"#)
    };
    let title = |font: &str, text: &str| {
        alone(
            Text::new(text)
                .font(font)
                .weight(400)
                .size(90)
                .fill("black")
                .at(110, 145)
                .anchor(Anchor::BaselineLeft),
        )
    };
    let branded = svg(&folder, "brand.svg", &words("Brand", "Hi"));
    for font in ["Anton", "Inter", "Anton"] {
        let got = draw(scene(400, 200).font_alias("Brand", font).layer(logo(&branded)));
        assert!(got.difference(&title(font, "Hi")).0 < 0.6 && got.ink() > 1000.0, "{font}");
    }
    let chinese = alone(logo(&svg(&folder, "han.svg", &words("Inter", "你好"))));
    assert!(chinese.difference(&title("Inter", "你好")).0 < 0.6 && chinese.ink() > 1000.0);
    assert_says(refused(&words("Nonesuch", "Hi")), &["logo.svg", "Nonesuch"]);
    assert_says(refused(&words("Inter", "\u{13000}")), &["logo.svg", "U+13000"]);
}

#[test]
fn linked_pictures_are_confined_and_kept_current() {
    let folder = TempDir::new().unwrap();
    let renderer = Renderer::new().allow_files(folder.path());
    std::fs::create_dir(folder.path().join("inside")).unwrap();
    let card = scene(400, 200).layer(logo(&svg(
        &folder,
        "inside/logo.svg",
        r#"<image href="../photo.png" width="8" height="8"/>"#,
    )));
    for (side, color) in [(2, [0, 0, 255, 255]), (30, [0, 255, 0, 255])] {
        Pixels::from_fn(side, side, |_, _| color).picture().save(folder.path().join("photo.png")).unwrap();
        assert_eq!(Pixels::from(renderer.render(&card).unwrap().picture()).at(200, 100), color);
    }
    for strict in [Renderer::new(), Renderer::new().confine(folder.path().join("inside"))] {
        let error = strict.render(&card).unwrap_err();
        assert!(error.kind() == ErrorKind::Denied && error.message().contains("photo.png"), "{error}");
    }
}

#[test]
fn what_cannot_be_drawn_is_named() {
    for (content, cause) in [
        ("<g>", "not well-formed"),
        (r#"<image href="absent.png"/>"#, "absent.png"),
        (r#"<image href="https://example.invalid/a.png"/>"#, "nothing is fetched"),
        (r#"<image href="data:image/png;base64,AAAA"/>"#, "an embedded picture"),
        (r#"<image href="logo.svg"/>"#, "inside more than 4"),
        (r##"<use href="icons.svg#a"/>"##, "icons.svg#a"),
        ("<foreignObject><p>Hi</p></foreignObject>", "HTML"),
    ] {
        assert_says(refused(content), &["layers[0].image", "logo.svg", cause]);
    }
}

#[test]
fn one_that_multiplies_or_nests_past_the_limits_is_refused() {
    let tenfold = |level: &dyn Fn(usize) -> String| (1..12).map(level).collect::<String>();
    let used = tenfold(&|i| format!("<g id='a{i}'>{}</g>", format!("<use href='#a{}'/>", i - 1).repeat(10)));
    let masked = tenfold(&|i| {
        let rects = format!("<rect class='c{i}' width='8' height='8'/>").repeat(10);
        format!("<style>.c{i} {{ mask: url(#m{}) }}</style><mask id='m{i}'>{rects}</mask>", i - 1)
    });
    for (content, limit) in [
        (format!("<rect id='a0' width='8' height='8'/>{used}"), "work"),
        (format!("{masked}<rect class='c11' width='8' height='8'/>"), "work"),
        ("<g>".repeat(5000) + &"</g>".repeat(5000), "group_depth"),
        ("<filter id='f'><feTurbulence numOctaves='99999'/></filter><rect width='8' height='8' filter='url(#f)'/>".into(), "work"),
        ("<pattern id='p' width='9000' height='9000'><rect width='1' height='1'/></pattern><rect width='8' height='8' fill='url(#p)'/>".into(), "memory"),
    ] {
        let error = refused(&content);
        assert!(error.kind() == ErrorKind::Limit && error.message().contains(limit), "{error}");
    }
}
