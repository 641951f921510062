//! The Photoshop file that the manual retypes.

use glyphshade::{Anchor, Picture, Renderer, Result, Scene, Template, Text};
use serde_json::json;

use crate::writers::asl::rgb;
use crate::writers::psd::{Design, Layer};
use crate::writers::text::Type;

/// This is the canvas's width and height, in pixels.
const SIZE: [i32; 2] = [960, 540];

/// Makes a layer from the pixels of a picture whose corner is at `left` and `top`. The layer keeps only `area`,
/// which is a left, a top, a width and a height on the canvas.
pub fn pixels(name: &str, picture: &Picture, [left, top]: [i32; 2], area: [i32; 4]) -> Layer {
    let rgba = picture.to_rgba();
    let width = picture.width() as i32;
    Layer::painted(name, area, |x, y| rgba.as_chunks().0[((y - top) * width + x - left) as usize])
}

/// Makes a text layer. Photoshop stores the pixels of a layer's words too, and `lettering` draws those.
pub fn type_layer(name: &str, text: &Type, lettering: Text) -> Result<Layer> {
    let is_centred = text.paragraph.contains("/Justification 2");
    let anchor = if is_centred { Anchor::BaselineCenter } else { Anchor::BaselineLeft };
    let lettering = lettering.at(text.matrix[4], text.matrix[5]).anchor(anchor);
    let drawn = Renderer::new().render(&Scene::new().canvas(SIZE[0], SIZE[1]).layer(lettering))?;
    Ok(pixels(name, drawn.picture(), [0, 0], drawn.measurement().layers()[0].bounds()).text(text))
}

/// Returns the bytes of examples/design.psd.
pub fn bytes() -> Result<Vec<u8>> {
    let fill = |name: &str, color| Layer::empty(name).described("SoCo", json!({ "Clr": color }));
    let panel =
        fill("Panel", rgb(255, 214, 64)).path(&[(1, &[[0.76, 0.0], [1.0, 0.0], [1.0, 1.0], [0.64, 1.0]])]);
    let shadow = json!({ "Dstn": 12, "blur": 16, "Opct": 45, "Clr": rgb(16, 6, 40) });
    let gem =
        pixels("Picture", &Picture::open("examples/pictures/gem.png")?, [622, 130], [622, 130, 320, 280]);

    let runs = vec![("RARE FINDS", "/FontSize 120 /FillColor << /Values [ 1 1 1 1 ] >>")];
    let title = Type { runs, ..Type::at("", 60.0, 280.0) };
    let title = type_layer("Title", &title, Text::new("RARE FINDS").font("Anton").size(120).fill("white"))?;
    let outline = json!({ "Sz": 6, "Styl": "@OutF", "Clr": rgb(226, 40, 110) });

    let runs = vec![("New every Friday", "/Font 1 /FontSize 54 /FillColor << /Values [ 1 1 0.84 0.25 ] >>")];
    let subtitle = Type { runs, ..Type::at("", 62.0, 370.0) };
    let lettering = Text::new("New every Friday").font("Kalam").size(54).fill("#ffd640");

    let layers = [
        fill("Background", rgb(52, 24, 112)),
        panel,
        gem.effects(
            json!({ "DrSh": shadow, "FrFX": { "Sz": 8, "Styl": "@OutF", "Clr": rgb(255, 255, 255) } }),
        ),
        title.effects(json!({ "DrSh": shadow, "FrFX": outline })),
        type_layer("Subtitle", &subtitle, lettering)?,
    ];
    let design = Design::new(SIZE[0], SIZE[1], layers);
    // A Photoshop file also holds its merged picture, which other programs show.
    let scene = Template::from_psd(&design.bytes(), &Default::default())?.to_scene()?;
    let merged = Renderer::new().strict(true).render(&scene)?.picture().to_rgba();
    Ok(Design { merged: merged.as_chunks().0.to_vec(), ..design }.bytes())
}
