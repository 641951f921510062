//! The mock-up that the manual fills: a mug whose Print is an embedded document, and a Card that stands in perspective.

use glyphshade::{Format, Limits, Picture, Renderer, Result, Scene, Template, Text};
use serde_json::{Value, json};

use crate::design::{pixels, type_layer};
use crate::writers::asl::rgb;
use crate::writers::psd::{Design, Layer, Packing};
use crate::writers::smart::{placed, warped};
use crate::writers::text::Type;

/// These are the widths and heights of the canvas, of the print and of the card, in pixels.
const SIZE: [i32; 2] = [640, 400];
const PRINT: [i32; 2] = [300, 190];
const CARD: [i32; 2] = [150, 200];
const CANVAS: [i32; 4] = [0, 0, SIZE[0], SIZE[1]];

const TABLE: &str = r##"
    { shape = "rect", box = [0, 0, 640, 400], fill = "#e9e2d6" },
    { shape = "rect", box = [0, 270, 640, 130], fill = "#d3c4ae" },
    { shape = "M402 332L580 306L622 314L470 346Z", box = [402, 306, 220, 40], fill = "#b9a88f" },
    { shape = "ellipse", box = [112, 312, 256, 50], fill = "#b9a88f" },
"##;
const MUG: &str = r##"
    { shape = "ellipse", box = [50, 164, 110, 118], fill = "transparent", stroke = "20 #fbfaf8" },
    { shape = "M120 110H340V325C340 360 120 360 120 325Z", box = [120, 110, 220, 241.25], fill = "white" },
    { shape = "ellipse", box = [120, 86, 220, 48], fill = "white" },
    { shape = "ellipse", box = [128, 91, 204, 37], fill = "#d8d4ce" },
    { shape = "ellipse", box = [143, 105, 174, 23], fill = "#4a2c1a" },
"##;
const MUG_SIDE: &str = r##"
    { shape = "M120 110C120 142 340 142 340 110V325C340 360 120 360 120 325Z", box = [120, 110, 220, 241.25] },
"##;

fn draw(scene: &Scene) -> Result<Picture> {
    Ok(Renderer::new().strict(true).render(scene)?.picture().clone())
}

fn draw_design(design: &Design) -> Result<Picture> {
    draw(&Template::from_psd(&design.bytes(), &Limits::new())?.to_scene()?)
}

fn draw_layers(layers: &str) -> Result<Picture> {
    draw(&Scene::from_toml(&format!("canvas = {SIZE:?}\nlayers = [{layers}]"))?)
}

/// Makes a layer of pixels from some layers of a scene.
fn painted(name: &str, layers: &str) -> Result<Layer> {
    Ok(pixels(name, &draw_layers(layers)?, [0, 0], CANVAS))
}

/// Makes the layer that darkens the mug's side and its print, as they turn away from a light on the left.
fn shading() -> Result<Layer> {
    let side = draw_layers(MUG_SIDE)?.to_rgba();
    let shade = Layer::painted("Shading", [120, 110, 220, 242], |x, y| {
        let level = (255.0 - 80.0 * (f64::from(x - 200) / 140.0).powi(2)) as u8;
        [level, level, level, side[(y * SIZE[0] + x) as usize * 4 + 3]]
    });
    Ok(shade.but(|layer| layer.blend = "mul"))
}

/// Makes the print's document, which has centred Words on a Glaze of one colour.
fn print() -> Result<Vec<u8>> {
    const WORDS: &str = "YOUR WORDS";
    let runs = vec![(WORDS, "/FontSize 52 /FillColor << /Values [ 1 1 1 1 ] >>")];
    let words = Type { runs, paragraph: "/Justification 2", ..Type::at("", 150.0, 117.0) };
    let layers = [
        Layer::empty("Glaze").described("SoCo", json!({ "Clr": rgb(24, 110, 120) })),
        type_layer("Words", &words, Text::new(WORDS).font("Anton").size(52).fill("white"))?,
    ];
    Ok(Design { packing: Packing::Zip, ..Design::new(PRINT[0], PRINT[1], layers) }.bytes())
}

/// Returns the bytes of examples/mockup.psd.
pub fn bytes() -> Result<Vec<u8>> {
    let print = print()?;
    let card = draw(&Scene::new().canvas(CARD[0], CARD[1]).background("#e25a46"))?.encode(Format::Png)?;
    let files = [("print", &print[..]), ("card", &card[..])];
    // An object with no pixels is drawn from its contents, which gives the pixels that Photoshop would keep of it.
    let object = |name: &str, settings: Value| -> Result<Layer> {
        let alone = Design::new(SIZE[0], SIZE[1], [Layer::empty(name).smart(&settings)]).embedding(&files);
        Ok(pixels(name, &draw_design(&alone)?, [0, 0], CANVAS).smart(&settings))
    };
    // The print turns away at the mug's sides, and sags as the mug's rim does.
    let round_the_mug = |column: usize, row: usize| {
        [[0.0, 30.0, 270.0, 300.0][column], 56.0 * row as f64 + [0.0, 34.0, 34.0, 0.0][column]]
    };
    let on_the_mug = placed("print", PRINT, [120.0, 134.0, 340.0, 134.0, 340.0, 334.0, 120.0, 334.0]);
    let standing = placed("card", CARD, [420.0, 84.0, 584.0, 104.0, 578.0, 308.0, 402.0, 332.0]);
    let border = json!({ "FrFX": { "Sz": 7, "Styl": "@InsF", "Clr": rgb(255, 255, 255) } });

    let layers = [
        painted("Table", TABLE)?,
        object("Card", standing)?.effects(border),
        painted("Mug", MUG)?,
        object("Print", warped(on_the_mug, round_the_mug))?,
        shading()?,
    ];
    // The merged picture is left white, as Photoshop leaves it without Maximize Compatibility, to keep the file small.
    let design =
        Design { packing: Packing::Zip, merged: vec![[255; 4]], ..Design::new(SIZE[0], SIZE[1], layers) };
    Ok(design.embedding(&files).bytes())
}
