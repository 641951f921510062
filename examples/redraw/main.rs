//! Redraws the pictures of the manual: `cargo run --release --example redraw`.
//!
//! The pictures of scripts and columns need fonts for Chinese, Japanese, Arabic, Hindi, Thai and emoji.
#![allow(dead_code, reason = "each example has a `main` of its own")]

#[path = "../../src/bin/glyphshade/style_sheet.rs"]
mod style_sheet;

#[path = "../../tests/command/pages.rs"]
mod pages;

#[path = "../../tests/writers/mod.rs"]
mod writers;

mod design;

#[path = "../cut_plate.rs"]
mod cut_plate;
#[path = "../fake_shadow.rs"]
mod fake_shadow;
#[path = "../inner_shadow.rs"]
mod inner_shadow;
#[path = "../long_shadow.rs"]
mod long_shadow;
#[path = "../shadow_size.rs"]
mod shadow_size;
#[path = "../tinted_sprite.rs"]
mod tinted_sprite;

use std::ops::ControlFlow;
use std::process::Command;

use glyphshade::*;

const EFFECTS: [&str; 12] = [
    "drop-shadow",
    "inner-shadow",
    "long-shadow",
    "stroke",
    "outer-glow",
    "inner-glow",
    "overlay",
    "satin",
    "bevel",
    "extrude",
    "floor-shadow",
    "reflection",
];
const SCRIPTS: [&str; 7] = [
    "十分钟做出“爆款”封面 🔥",
    "日本語のタイトルを作る",
    "مرحبا بالعالم Rust 2026",
    "नमस्ते दुनिया, क्षितिज",
    "สวัสดีชาวโลก น้ำผึ้ง",
    "Tiếng Việt Ỗ",
    "👨‍👩‍👧‍👦 🇨🇳 1️⃣ 👍🏽",
];

const COLUMNS: [&str; 3] =
    ["第12天：学会《设计》，十分钟做出封面。", "「コーヒー、ちょっと。」第3話", "Rustで学ぶ100日間"];

fn columns() -> Scene {
    let title = |scene: Scene, (i, words): (u32, &str)| {
        let text = Text::new(words).writing(Writing::Vertical).valign(Valign::Top).style("youtube");
        scene.layer(text.max_size(44).in_box(20 + i * 180, 20, 170, 300))
    };
    (0..).zip(COLUMNS).fold(Scene::new().canvas(570, 340).background("#2b3a67"), title)
}

fn courses() -> Scene {
    let white = |words: &str| Text::new(words).fill("white");
    Scene::new()
        .canvas(840, 280)
        .background("#2b3a67")
        .layer(
            white("END OF SEASON\nSALE\nthis weekend only")
                .font("Anton")
                .size("fit-lines")
                .in_box(20, 20, 240, 240),
        )
        .layer(white("MOUNTAIN COFFEE CO.").arc_radius(100).at(400, 140))
        .layer(white("est. 2026").arc_radius(-100).at(400, 140).size(26).fill("gold"))
        .layer(white("Follow the winding road").path("M545 180C590 70 650 80 685 140S780 210 820 100"))
}

fn warps() -> Result<Scene> {
    let names = "arc arc-lower arc-upper arch bulge shell-lower shell-upper flag wave fish rise fisheye inflate squeeze twist";
    (0..).zip(names.split(' ')).try_fold(
        Scene::new().canvas(1000, 450).background("#f4f1ea"),
        |sheet, (i, name)| {
            let (x, y) = (i % 5 * 200, i / 5 * 150);
            let plate = Shape::rect().in_box(x + 35, y + 42, 130, 50).fill("#2b3a67");
            let word = Text::new("WARP")
                .font("Anton")
                .in_box(x + 45, y + 48, 110, 38)
                .letter_spacing("0.2em")
                .fill("#ffd23d");
            let warped = Layer::from(Group::new().layer(plate).layer(word))
                .set("warp", &format!("{name} bend=0.3"))?;
            Ok(sheet
                .layer(warped)
                .layer(Text::new(name).size(15).weight(500).fill("#444").at(x + 100, y + 132)))
        },
    )
}

/// Runs a page's own commands in a scratch folder, and keeps a small copy of each picture that it shows.
fn redraw_page(name: &str, width: u32) -> std::result::Result<(), Box<dyn std::error::Error>> {
    let (page, folder) = (std::fs::read_to_string(format!("docs/{name}.md"))?, tempfile::tempdir()?);
    let photos = folder.path().join("examples/pictures");
    let command = std::env::current_exe()?.with_file_name("../glyphshade");
    std::fs::create_dir_all(&photos)?;
    for entry in std::fs::read_dir("examples/pictures")?.flatten() {
        std::fs::copy(entry.path(), photos.join(entry.file_name()))?;
    }
    pages::files(&page).try_for_each(|(name, text)| std::fs::write(folder.path().join(name), text))?;
    for words in pages::commands(&page) {
        if !Command::new(&command).args(&words).current_dir(&folder).status()?.success() {
            return Err(format!("{words:?} failed").into());
        }
    }
    for shown in page.split("](pictures/").skip(1).filter_map(|rest| rest.split(')').next()) {
        let picture = Picture::open(folder.path().join(shown.rsplit('/').next().unwrap_or(shown)))?;
        let scale = (f64::from(width) / f64::from(picture.width())).min(1.0);
        let small = Scene::new().canvas(picture.width(), picture.height()).scale(scale).background(picture);
        Renderer::new().render(&small)?.save(format!("docs/pictures/{shown}"))?;
    }
    Ok(())
}

/// Finished pictures in rows, each row as wide as the others.
fn mosaic(rows: &[&[Picture]], width: f64, gap: f64) -> Scene {
    let (mut scene, mut y) = (Scene::new().background("white"), 0.0);
    for row in rows {
        let aspect = |picture: &Picture| f64::from(picture.width()) / f64::from(picture.height());
        let height = ((width - gap * (row.len() - 1) as f64) / row.iter().map(aspect).sum::<f64>()).round();
        let mut x = 0.0;
        for picture in *row {
            let own = (aspect(picture) * height).round();
            scene = scene.layer(Image::from(picture.clone()).fit(Fit::Cover).in_box(x, y, own, height));
            x += own + gap;
        }
        y += height + gap;
    }
    scene.canvas(width, y - gap)
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    // With this example too, the command shares its build of the library.
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--bins", "--example", "redraw"])
        .args((!cfg!(debug_assertions)).then_some("--release"));
    if !cargo.status()?.success() {
        return Err("the command was not built".into());
    }
    redraw_page("tutorial", 560)?;
    redraw_page("tutorial.zh-CN", 560)?;
    redraw_page("recipes", 420)?;
    let renderer = Renderer::new().strict(true);
    let save = |name: &str, scene: Scene| {
        renderer.render(&scene)?.save_as(format!("docs/pictures/{name}"), Output::new().quality(90))
    };
    std::fs::write("examples/design.psd", design::bytes()?)?;
    let design = Template::open("examples/design.psd")?.scale_by(0.5);
    save("design.jpg", design.to_scene()?)?;
    save("design-retyped.jpg", design.set("Title", "LAST CALL").set("Panel", "turquoise").to_scene()?)?;
    save("styles.jpg", style_sheet::style_sheet(None, 100.0))?;
    save("cut_plate.png", cut_plate::scene())?;
    save("fake_shadow.png", fake_shadow::scene())?;
    save("inner_shadow.png", inner_shadow::scene())?;
    save("long_shadow.png", long_shadow::scene())?;
    save("shadow_size.png", shadow_size::scene())?;
    save("tinted_sprite.png", tinted_sprite::scene()?)?;
    for effect in EFFECTS {
        let sample = Text::new("Shade").size(84).effect(Effect::parse(effect, "")?);
        save(&format!("{effect}.png"), Scene::new().canvas(400, 190).background("#f4f1ea").layer(sample))?;
    }
    let glass = Text::new("Shade").size(120).fill("#fff5").effect(Effect::parse("backdrop-blur", "")?);
    let photo = Paint::image("examples/pictures/coffee.jpg");
    save("backdrop-blur.jpg", Scene::new().canvas(400, 190).padding(4).background(photo).layer(glass))?;
    let line = |scene: Scene, (i, words): (u32, &str)| {
        scene.layer(Text::new(words).size(60).style("youtube").in_box(0, 20 + i * 100, 900, 100))
    };
    save("scripts.png", (0..).zip(SCRIPTS).fold(Scene::new().canvas(900, 740).background("#2b3a67"), line))?;
    save("courses.png", courses())?;
    save("warps.png", warps()?)?;
    save("vertical.png", columns())?;
    for name in ["film", "badge", "gaming", "cover", "sale", "sign"] {
        save(
            &format!("title-{name}.jpg"),
            Template::open(format!("examples/titles/{name}.toml"))?.to_scene()?,
        )?;
    }
    for (name, rows, picked) in [("blog", "blog.csv", 3), ("certificate", "graduates.xlsx", 2)] {
        let template = Template::open(format!("examples/cards/{name}.toml"))?.scale_by(0.75);
        let batch = Batch::new(template, Rows::open(format!("examples/cards/{rows}"))?);
        (1..=picked).try_for_each(|row| save(&format!("{name}-{row}.jpg"), batch.scene(&renderer, row)?))?;
    }
    let template = Template::open("examples/cards/captions.toml")?.scale_by(0.5);
    let captions = Batch::new(template, Rows::open("examples/cards/captions.csv")?);
    for (index, row) in [(1, 4), (2, 12), (3, 19)] {
        let over_video =
            captions.scene(&renderer, row)?.background(Paint::image("examples/pictures/launch.jpg"));
        save(&format!("captions-{index}.jpg"), over_video)?;
    }
    for (template, rows) in [("thumbnail", "episodes"), ("card", "posts"), ("banner", "banners")] {
        let batch = Batch::new(
            Template::open(format!("examples/{template}.toml"))?,
            Rows::open(format!("examples/{rows}.csv"))?,
        );
        let mut failure = None;
        batch.shard(1, usize::MAX).output(Output::new().quality(85)).save(
            &renderer,
            &format!("docs/pictures/{template}-{{{{#}}}}.jpg"),
            |outcome| {
                failure = outcome.error().cloned();
                ControlFlow::Continue(())
            },
        )?;
        failure.map_or(Ok(()), Err)?;
    }
    let open = |names: &str| {
        names
            .split(' ')
            .map(|name| Picture::open(format!("docs/pictures/{name}.jpg")))
            .collect::<Result<Vec<_>>>()
    };
    let (upper, lower) =
        (open("title-gaming title-cover title-film")?, open("title-sale blog-1 title-badge title-sign")?);
    Ok(save("range.jpg", mosaic(&[&upper, &lower], 1400.0, 6.0))?)
}
