//! Redraws the pictures of the manual: `cargo run --release --example redraw`.
//!
//! The pictures of scripts and columns need fonts for Chinese, Japanese, Arabic, Hindi, Thai and emoji.
#![allow(dead_code, reason = "each example has a `main` of its own")]

#[path = "../../src/bin/glyphshade/style_sheet.rs"]
mod style_sheet;

#[path = "../../src/bin/glyphshade/layer_sheet.rs"]
mod layer_sheet;

#[path = "../../tests/command/pages.rs"]
mod pages;

#[path = "../../tests/writers/mod.rs"]
mod writers;

mod design;
mod mockup;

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

use std::process::Command;

use glyphshade::*;

/// A step of this program can fail in the library, on the disk or in a command that it starts.
type Step = std::result::Result<(), Box<dyn std::error::Error>>;

const NAVY: &str = "#2b3a67";
const PAPER: &str = "#f4f1ea";

/// Each of these effects is shown with its defaults, on a plain background.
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

/// Each of these lines shows how one script is shaped.
const SCRIPTS: [&str; 7] = [
    "十分钟做出“爆款”封面 🔥",
    "日本語のタイトルを作る",
    "مرحبا بالعالم Rust 2026",
    "नमस्ते दुनिया, क्षितिज",
    "สวัสดีชาวโลก น้ำผึ้ง",
    "Tiếng Việt Ỗ",
    "👨‍👩‍👧‍👦 🇨🇳 1️⃣ 👍🏽",
];

/// Each of these titles is set in columns.
const COLUMNS: [&str; 3] =
    ["第12天：学会《设计》，十分钟做出封面。", "「コーヒー、ちょっと。」第3話", "Rustで学ぶ100日間"];

const WARPS: &str = "arc arc-lower arc-upper arch bulge shell-lower shell-upper flag wave fish rise fisheye inflate squeeze twist";

fn main() -> Step {
    build_command()?;
    redraw_page("tutorial", 560)?;
    redraw_page("tutorial.zh-CN", 560)?;
    redraw_page("recipes", 420)?;
    // The renderer is strict, so that no picture of the manual is drawn with a warning.
    let renderer = &Renderer::new().strict(true);
    redraw_design(renderer)?;
    redraw_mockup(renderer)?;
    redraw_examples(renderer)?;
    redraw_effects(renderer)?;
    redraw_sheets(renderer)?;
    redraw_photos(renderer)?;
    redraw_typography(renderer)?;
    redraw_marks(renderer)?;
    redraw_cards(renderer)?;
    redraw_first_rows(renderer)?;
    // The mosaic is made from pictures that the steps above have saved.
    redraw_mosaic(renderer)
}

fn save(renderer: &Renderer, name: &str, scene: Scene) -> Result<()> {
    renderer.render(&scene)?.save_as(format!("docs/pictures/{name}"), Output::new().quality(90))
}

/// Builds the command, which the pages' own lines call.
fn build_command() -> Step {
    let mut cargo = Command::new(env!("CARGO"));
    // Naming this example too makes the command share the example's build of the library.
    cargo.args(["build", "--bins", "--example", "redraw"]);
    if !cfg!(debug_assertions) {
        cargo.arg("--release");
    }
    if !cargo.status()?.success() {
        return Err("the command was not built".into());
    }
    Ok(())
}

/// Runs a page's own commands in a scratch folder, and keeps a copy of each picture that the page shows, at
/// most `width` pixels wide.
fn redraw_page(name: &str, width: u32) -> Step {
    let page = std::fs::read_to_string(format!("docs/{name}.md"))?;
    let folder = tempfile::tempdir()?;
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

/// Writes the Photoshop file, and draws it as it is, with its layers marked and with new words.
fn redraw_design(renderer: &Renderer) -> Step {
    std::fs::write("examples/design.psd", design::bytes()?)?;
    let design = Template::open("examples/design.psd")?;
    let sheet = layer_sheet::layer_sheet(renderer.render(&design.to_scene()?)?.picture(), &design.layers());
    save(renderer, "design-layers.jpg", sheet.scale(0.65))?;
    let design = design.scale_by(0.5);
    save(renderer, "design.jpg", design.to_scene()?)?;
    let retyped = design.set("Title", "LAST CALL").set("Panel", "turquoise");
    Ok(save(renderer, "design-retyped.jpg", retyped.to_scene()?)?)
}

fn redraw_mockup(renderer: &Renderer) -> Step {
    std::fs::write("examples/mockup.psd", mockup::bytes()?)?;
    let mockup = Template::open("examples/mockup.psd")?.scale_by(0.75);
    save(renderer, "mockup.jpg", mockup.to_scene()?)?;
    let filled = mockup.set("Card", "pictures/launch.jpg").set("Words", "LIFT-OFF").set("Glaze", "navy");
    Ok(save(renderer, "mockup-filled.jpg", filled.to_scene()?)?)
}

/// Draws the sheet of styles, the Rust examples and the finished titles.
fn redraw_examples(renderer: &Renderer) -> Result<()> {
    save(renderer, "styles.jpg", style_sheet::style_sheet(None, 60.0))?;
    save(renderer, "accents.jpg", Scene::open("examples/accents.toml")?)?;
    save(renderer, "cut_plate.png", cut_plate::scene())?;
    save(renderer, "fake_shadow.png", fake_shadow::scene())?;
    save(renderer, "inner_shadow.png", inner_shadow::scene())?;
    save(renderer, "long_shadow.png", long_shadow::scene())?;
    save(renderer, "shadow_size.png", shadow_size::scene())?;
    save(renderer, "tinted_sprite.png", tinted_sprite::scene()?)?;
    for name in ["film", "badge", "gaming", "cover", "sale", "sign"] {
        let title = Template::open(format!("examples/titles/{name}.toml"))?.to_scene()?;
        save(renderer, &format!("title-{name}.jpg"), title)?;
    }
    // Specks take many bytes, so this picture has a lower quality than the others.
    let shirt = renderer.render(&Scene::open("examples/titles/shirt.toml")?)?;
    shirt.save_as("docs/pictures/title-shirt.jpg", Output::new().quality(78))
}

fn redraw_effects(renderer: &Renderer) -> Result<()> {
    let canvas = || Scene::new().canvas(400, 190);
    for effect in EFFECTS {
        let sample = Text::new("Shade").size(84).effect(Effect::parse(effect, "")?);
        save(renderer, &format!("{effect}.png"), canvas().background(PAPER).layer(sample))?;
    }
    // A blurred backdrop shows only through translucent letters, and only over a photo.
    let glass = Text::new("Shade").size(120).fill("#fff5").effect(Effect::parse("backdrop-blur", "")?);
    let photo = Paint::image("examples/pictures/coffee.jpg");
    save(renderer, "backdrop-blur.jpg", canvas().padding(4).background(photo).layer(glass))
}

fn redraw_sheets(renderer: &Renderer) -> Result<()> {
    for name in ["filters", "materials"] {
        let sheet = renderer.render(&Template::open(format!("examples/{name}.toml"))?.to_scene()?)?;
        sheet.save_as(format!("docs/pictures/{name}.jpg"), Output::new().quality(72))?;
    }
    Ok(())
}

fn redraw_marks(renderer: &Renderer) -> Result<()> {
    for name in ["comic", "furigana", "note", "offer"] {
        let picture = renderer.render(&Scene::open(format!("examples/marks/{name}.toml"))?)?;
        picture.save_as(format!("docs/pictures/marks-{name}.jpg"), Output::new().quality(80))?;
    }
    Ok(())
}

/// Draws the templates in examples/photos.
fn redraw_photos(renderer: &Renderer) -> Result<()> {
    let open = |name: &str| Template::open(format!("examples/photos/{name}.toml"));
    let save = |name: &str, scene: Scene| {
        renderer.render(&scene)?.save_as(format!("docs/pictures/{name}.jpg"), Output::new().quality(78))
    };
    save("photo-thumbnail", open("thumbnail")?.scale_by(0.5).to_scene()?)?;
    save("photo-magazine", open("magazine")?.scale_by(0.3).to_scene()?)?;
    // Each scale makes its shape 180 pixels tall.
    for (shape, scale) in [("youtube", 0.25), ("instagram", 1.0 / 6.0), ("story", 0.09375)] {
        let template = open("duotone")?.set("shape", shape).scale_by(scale);
        let covers = Batch::new(template, Rows::open("examples/photos/covers.csv")?);
        for row in 1..=3 {
            save(&format!("duotone-{row}-{shape}"), covers.scene(renderer, row)?)?;
        }
    }
    Ok(())
}

fn redraw_typography(renderer: &Renderer) -> Result<()> {
    save(renderer, "scripts.png", scripts())?;
    save(renderer, "courses.png", lines_and_curves())?;
    save(renderer, "warps.png", warps()?)?;
    save(renderer, "vertical.png", columns())
}

fn scripts() -> Scene {
    let mut scene = Scene::new().canvas(900, 740).background(NAVY);
    for (index, words) in (0..).zip(SCRIPTS) {
        scene = scene.layer(Text::new(words).size(60).style("youtube").in_box(0, 20 + index * 100, 900, 100));
    }
    scene
}

fn columns() -> Scene {
    let mut scene = Scene::new().canvas(570, 340).background(NAVY);
    for (index, words) in (0..).zip(COLUMNS) {
        let text = Text::new(words).writing(Writing::Vertical).valign(Valign::Top).style("youtube");
        scene = scene.layer(text.max_size(44).in_box(20 + index * 180, 20, 170, 300));
    }
    scene
}

/// Shows lines of equal width, text round a circle and text on a path.
fn lines_and_curves() -> Scene {
    let white = |words: &str| Text::new(words).fill("white");
    let poster = white("END OF SEASON\nSALE\nthis weekend only").font("Anton").size("fit-lines");
    Scene::new()
        .canvas(840, 280)
        .background(NAVY)
        .layer(poster.in_box(20, 20, 240, 240))
        .layer(white("MOUNTAIN COFFEE CO.").arc_radius(100).at(400, 140))
        .layer(white("est. 2026").arc_radius(-100).at(400, 140).size(26).fill("gold"))
        .layer(white("Follow the winding road").path("M545 180C590 70 650 80 685 140S780 210 820 100"))
}

/// Shows each warp on a plate, over its name, five to a row.
fn warps() -> Result<Scene> {
    let mut sheet = Scene::new().canvas(1000, 450).background(PAPER);
    for (index, name) in (0..).zip(WARPS.split(' ')) {
        let (x, y) = (index % 5 * 200, index / 5 * 150);
        let plate = Shape::rect().in_box(x + 35, y + 42, 130, 50).fill(NAVY);
        let word = Text::new("WARP").font("Anton").letter_spacing("0.2em").fill("#ffd23d");
        let group = Group::new().layer(plate).layer(word.in_box(x + 45, y + 48, 110, 38));
        let warped = Layer::from(group).set("warp", &format!("{name} bend=0.3"))?;
        let label = Text::new(name).size(15).weight(500).fill("#444").at(x + 100, y + 132);
        sheet = sheet.layer(warped).layer(label);
    }
    Ok(sheet)
}

/// Draws a few rows of each template in examples/cards and examples/blog.
fn redraw_cards(renderer: &Renderer) -> Result<()> {
    let open = |name: &str, rows: &str, scale: f64| -> Result<Batch> {
        let template = Template::open(format!("examples/cards/{name}.toml"))?.scale_by(scale);
        Ok(Batch::new(template, Rows::open(format!("examples/cards/{rows}"))?))
    };
    for (name, rows, last_row) in [("blog", "blog.csv", 3), ("certificate", "graduates.xlsx", 2)] {
        let batch = open(name, rows, 0.75)?;
        for row in 1..=last_row {
            save(renderer, &format!("{name}-{row}.jpg"), batch.scene(renderer, row)?)?;
        }
    }
    let post_card = Template::open("examples/blog/card.toml")?.scale_by(0.5);
    let posts = Batch::new(post_card, Rows::open("examples/blog/posts")?);
    for row in 1..=3 {
        save(renderer, &format!("post-{row}.jpg"), posts.scene(renderer, row)?)?;
    }
    let captions = open("captions", "captions.csv", 0.5)?;
    for (number, row) in [(1, 4), (2, 12), (3, 19)] {
        let over_video =
            captions.scene(renderer, row)?.background(Paint::image("examples/pictures/launch.jpg"));
        save(renderer, &format!("captions-{number}.jpg"), over_video)?;
    }
    Ok(())
}

/// Draws the first row of each of the three example batches.
fn redraw_first_rows(renderer: &Renderer) -> Result<()> {
    for (name, rows) in [("thumbnail", "episodes"), ("card", "posts"), ("banner", "banners")] {
        let template = Template::open(format!("examples/{name}.toml"))?;
        let batch = Batch::new(template, Rows::open(format!("examples/{rows}.csv"))?);
        let rendered = renderer.render(&batch.scene(renderer, 1)?)?;
        rendered.save_as(format!("docs/pictures/{name}-1.jpg"), Output::new().quality(85))?;
    }
    Ok(())
}

/// Draws the picture at the top of the README.
fn redraw_mosaic(renderer: &Renderer) -> Step {
    let open = |names: &[&str]| -> Result<Vec<Picture>> {
        names.iter().map(|name| Picture::open(format!("docs/pictures/{name}.jpg"))).collect()
    };
    let upper = open(&["title-gaming", "title-cover", "title-film"])?;
    let lower = open(&["title-sale", "blog-1", "title-badge", "title-sign"])?;
    Ok(save(renderer, "range.jpg", mosaic(&[&upper, &lower], 1400.0, 6.0))?)
}

/// Sets pictures in rows. Each row gets the height at which its pictures and their gaps fill `width`.
fn mosaic(rows: &[&[Picture]], width: f64, gap: f64) -> Scene {
    let aspect = |picture: &Picture| f64::from(picture.width()) / f64::from(picture.height());
    let mut scene = Scene::new().background("white");
    let mut y = 0.0;
    for row in rows {
        let gaps = gap * (row.len() - 1) as f64;
        let height = ((width - gaps) / row.iter().map(aspect).sum::<f64>()).round();
        let mut x = 0.0;
        for picture in *row {
            let own_width = (aspect(picture) * height).round();
            scene = scene.layer(Image::from(picture.clone()).fit(Fit::Cover).in_box(x, y, own_width, height));
            x += own_width + gap;
        }
        y += height + gap;
    }
    scene.canvas(width, y - gap)
}
