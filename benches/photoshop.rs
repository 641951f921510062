//! Times a Photoshop file as a template, on one core: `cargo bench --bench photoshop`.

#[path = "../tests/writers/mod.rs"]
mod writers;

use std::ops::ControlFlow;
use std::time::Instant;

use glyphshade::{Batch, Format, Limits, Paint, Renderer, Result, Rows, Scene, Status, Template};
use peak_alloc::PeakAlloc;
use serde_json::json;
use writers::asl::rgb;
use writers::psd::{Design, Layer};
use writers::smart::{placed, warped};
use writers::text::Type;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

const CANVAS: [i32; 4] = [0, 0, 1920, 1080];

/// Makes a layer that is grainy, as a photo is, so that run-length coding saves nothing.
fn photo(name: &str, area: [i32; 4], alpha: impl Fn(i32, i32) -> u8) -> Layer {
    let grain = |x: i32, y: i32| ((x * 7919 + y * 104_729) % 23) as u8;
    Layer::painted(name, area, |x, y| {
        [(x / 9) as u8 + grain(x, y), (y / 5) as u8 + grain(y, x), 90 + grain(x, y), alpha(x, y)]
    })
}

/// Makes a design of twenty layers: photos, cut-outs with shadows, a styled title, and a texture and badges above that.
/// More layers may lie `on_top`.
fn design(on_top: Vec<Layer>) -> Design {
    let shadow = json!({ "DrSh": { "Md": "@Mltp", "Opct": 60, "Dstn": 12, "blur": 24 } });
    let cut_out = |index: i32, top: i32| {
        let left = 40 + 260 * index;
        let disc = move |x: i32, y: i32| {
            if (x - left - 140).pow(2) + (y - top - 140).pow(2) < 19_000 { 255 } else { 0 }
        };
        photo(&format!("Cut-out {index} {top}"), [left, top, 280, 280], disc).effects(shadow.clone())
    };
    let stops = json!([{ "Clr": rgb(255, 240, 150), "Lctn": 0 }, { "Clr": rgb(240, 120, 0), "Lctn": 4096 }]);
    let style = json!({
        "DrSh": shadow["DrSh"],
        "FrFX": { "Sz": 8, "Clr": rgb(40, 10, 0) },
        "GrFl": { "Angl": 90, "Grad": { "Clrs": stops } },
    });
    let words = Type {
        runs: vec![("Title", "/FontSize 200")],
        paragraph: "/Justification 2",
        ..Type::at("", 960.0, 620.0)
    };
    let title = Layer::solid("Title", [700, 440, 520, 180], [255; 4]).text(&words).effects(style);
    let mut layers = vec![
        photo("Background", CANVAS, |_, _| 255),
        photo("Photo", CANVAS, |_, _| 255).mask(CANVAS, &[0, 0], |x, _| (x / 8) as u8),
        photo("Tint", CANVAS, |_, y| (y / 8) as u8).but(|layer| layer.blend = "mul"),
        Layer::group("Cut-outs", Vec::from_iter((0..7).map(|index| cut_out(index, 60)))),
        Layer::group("Heading", [Layer::solid("Plate", [200, 400, 1520, 280], [0, 0, 40, 160]), title]),
        photo("Texture", CANVAS, |_, _| 60).but(|layer| layer.blend = "over"),
    ];
    layers.extend((0..7).map(|index| cut_out(index, 740)));
    layers.extend(on_top);
    Design::new(1920, 1080, layers)
}

/// Makes a design of twenty layers, eight of which are words of several sizes. Unless they are `texts`, they are plain
/// pictures, for which no rooms are found.
fn wordy_design(texts: bool) -> Design {
    let mut layers = vec![
        photo("Background", CANVAS, |_, _| 255),
        photo("Photo", CANVAS, |_, _| 255).mask(CANVAS, &[0, 0], |x, _| (x / 8) as u8),
        photo("Tint", CANVAS, |_, y| (y / 8) as u8).but(|layer| layer.blend = "mul"),
        photo("Texture", CANVAS, |_, _| 60).but(|layer| layer.blend = "over"),
    ];
    let sizes = [(160, "/FontSize 160"), (80, "/FontSize 80"), (40, "/FontSize 40"), (18, "/FontSize 18")];
    for (index, (size, setting)) in (0..).zip(sizes.into_iter().flat_map(|size| [size; 2])) {
        let (left, top) = (60 + 940 * (index % 2), 30 + 260 * (index / 2));
        layers.push(photo("Plate", [left, top, 860, 230], |_, _| 255));
        let words =
            Layer::solid("Words", [left + 60, top + 170 - size * 3 / 4, 3 * size, size * 3 / 4], [255; 4]);
        let text = Type {
            runs: vec![("Words", setting)],
            ..Type::at("", f64::from(left + 60), f64::from(top + 170))
        };
        layers.push(if texts { words.text(&text) } else { words });
    }
    Design::new(1920, 1080, layers)
}

/// Makes a mock-up: a photo, a smart object of 900 × 700 pixels that wraps round a mug, and shading above that.
fn mockup() -> Design {
    let corners = [510.0, 170.0, 1410.0, 170.0, 1390.0, 910.0, 530.0, 910.0];
    let round_a_mug = |column: usize, row: usize| {
        [[0.0, 250.0, 950.0, 1200.0][column], 300.0 * row as f64 + [0.0, 90.0, 90.0, 0.0][column]]
    };
    let area = [510, 170, 900, 740];
    let layers = [
        photo("Background", CANVAS, |_, _| 255),
        photo("Print", area, |_, _| 255).smart(&warped(placed("print", [1200, 900], corners), round_a_mug)),
        photo("Shading", area, |x, _| (x / 8) as u8).but(|layer| layer.blend = "mul"),
    ];
    Design::new(1920, 1080, layers)
}

/// Times a row of the mock-up. Each row has a JPEG file of its own, so no cache has its pixels.
fn time_mockup() -> Result<f64> {
    const ROWS: usize = 20;
    let folder = tempfile::tempdir().expect("a temporary folder is made");
    let photo = Scene::new().canvas(1200, 900).background(Paint::image("examples/pictures/coffee.jpg"));
    let photo = Renderer::new().render(&photo)?;
    let paths = Vec::from_iter((0..=ROWS).map(|row| folder.path().join(format!("{row}.jpg"))));
    paths.iter().try_for_each(|path| photo.save(path))?;
    let template = Template::from_psd(&mockup().bytes(), &Limits::new())?;
    let run = |rows: usize| {
        let rows = Rows::from_records(paths[..rows].iter().map(|path| [("Print", path.to_string_lossy())]));
        let batch = Batch::new(template.clone(), rows).output(Format::Pam).jobs(1);
        best_ms(|| {
            let renderer = Renderer::new().allow_files(folder.path());
            let summary = batch.stream(&renderer, std::io::sink(), |_| ControlFlow::Continue(()))?;
            assert_eq!(summary.count(Status::Error), 0);
            Ok(())
        })
    };
    Ok((run(ROWS + 1)? - run(1)?) / ROWS as f64)
}

/// Makes a Hue/Saturation layer that fades in from the left.
fn grade() -> Layer {
    // The version and the settings for Colorize come before the master's, and the six ranges after them.
    let settings = [&[2, 0, 0, 0, 0, 20, 30, 0][..], &[0i16; 42]].concat();
    let bytes: Vec<_> = settings.into_iter().flat_map(i16::to_be_bytes).collect();
    Layer::empty("Grade").block("hue2", &bytes).mask(CANVAS, &[0, 0], |x, _| (x / 8) as u8)
}

/// Gives the shortest of five runs, in milliseconds.
fn best_ms(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    (0..5).try_fold(f64::MAX, |best, _| {
        let start = Instant::now();
        work().map(|()| best.min(start.elapsed().as_secs_f64() * 1e3))
    })
}

fn main() -> Result<()> {
    const ROWS: usize = 100;
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("threads start");
    let file = tempfile::NamedTempFile::with_suffix(".psd").expect("a temporary file is made");
    std::fs::write(&file, design(Vec::new()).bytes()).expect("the design is written");
    MEMORY.reset_peak_usage();

    println!("1920 × 1080, twenty layers, one core");
    println!("{:24}{:8.2} ms", "opening the file", best_ms(|| Template::open(&file).map(drop))?);
    let template = Template::open(&file)?;
    let run = |template: &Template, rows: usize, format: Format| {
        let rows = Rows::from_records((0..rows).map(|number| [("Title", format!("EPISODE {number:03}"))]));
        let batch = Batch::new(template.clone(), rows).output(format).jobs(1);
        best_ms(|| {
            // Each run has a new renderer, whose cache has seen none of the rows.
            let summary = batch.stream(&Renderer::new(), std::io::sink(), |_| ControlFlow::Continue(()))?;
            assert_eq!(summary.count(Status::Error), 0);
            Ok(())
        })
    };
    println!("{:24}{:8.2} ms", "the first row", run(&template, 1, Format::Pam)?);
    let further_row = |template: &Template, format: Format| -> Result<f64> {
        Ok((run(template, ROWS + 1, format)? - run(template, 1, format)?) / ROWS as f64)
    };
    for (name, format) in [("each further row", Format::Pam), ("the same, to JPEG", Format::Jpeg)] {
        println!("{name:24}{:8.2} ms", further_row(&template, format)?);
    }
    println!("{:24}{:8.1} MB", "most memory in use", MEMORY.peak_usage_as_mb());

    let opening_ms = |texts| {
        let bytes = wordy_design(texts).bytes();
        best_ms(|| Template::from_psd(&bytes, &Limits::new()).map(drop))
    };
    println!("{:24}{:8.2} ms", "finding eight rooms", opening_ms(true)? - opening_ms(false)?);
    println!("{:24}{:8.2} ms", "a photo on a mug", time_mockup()?);
    let adjusted = Template::from_psd(&design(vec![grade()]).bytes(), &Limits::new())?;
    println!("{:24}{:8.2} ms", "a row under a grade", further_row(&adjusted, Format::Pam)?);
    Ok(())
}
