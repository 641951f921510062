//! Our PNG encoder beside the png crate, and our JPEG encoder beside the jpeg-encoder crate.
//!
//! The libraries get their pixels ready in the layout that suits them. Our times include converting a [`Picture`].

use std::hint::black_box;

use glyphshade::*;
use jpeg_encoder::SamplingFactor;

use crate::timing::median_ms;

/// A picture to encode.
pub struct Sample {
    name: &'static str,
    picture: Picture,
    is_opaque: bool,
    /// The picture's RGB bytes if it is opaque, and otherwise its straight RGBA.
    bytes: Vec<u8>,
}

/// Draws one title over each kind of background.
pub fn pictures() -> Result<Vec<Sample>> {
    let photo = Paint::image(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pictures/launch.jpg"));
    let backgrounds = [
        ("on nothing", Paint::from("transparent")),
        ("on one colour", Paint::from("#336699")),
        ("on a gradient", Paint::from("linear-gradient(135deg, #12132b, #6a7ade)")),
        ("on a photo", photo),
    ];
    let title = Text::new("Quick Brown\nSphinx Jumps").size(148).fill("white").effect(DropShadow::new());
    let renderer = Renderer::new();
    let mut samples = Vec::new();
    for (name, background) in backgrounds {
        let scene = Scene::new().canvas(1280, 720).background(background).layer(title.clone());
        let picture = renderer.render(&scene)?.picture().clone();
        let mut bytes = picture.to_rgba();
        let is_opaque = bytes.chunks(4).all(|pixel| pixel[3] == 255);
        if is_opaque {
            bytes = bytes.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        }
        samples.push(Sample { name, picture, is_opaque, bytes });
    }
    Ok(samples)
}

pub fn compare_png(samples: &[Sample]) {
    print_heading("PNG, a title on 1280 × 720", ["png, Fast", "png, Balanced"]);
    for sample in samples {
        let library = |compression| {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, sample.picture.width(), sample.picture.height());
            encoder.set_color(if sample.is_opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
            encoder.set_compression(compression);
            let mut writer = encoder.write_header().expect("the size is valid");
            writer.write_image_data(&sample.bytes).expect("the pixels match the header");
            writer.finish().expect("memory takes the file");
            file
        };
        let ours = || sample.picture.encode(Format::Png).expect("the picture encodes");
        print_row(
            sample.name,
            [&ours, &|| library(png::Compression::Fast), &|| library(png::Compression::Balanced)],
        );
    }
}

pub fn compare_jpeg(samples: &[Sample]) {
    let settings = [
        ("JPEG, quality 90, 4:4:4", 90, Subsampling::Yuv444, SamplingFactor::R_4_4_4),
        ("JPEG, quality 80, 4:2:0", 80, Subsampling::Yuv420, SamplingFactor::R_4_2_0),
    ];
    for (heading, quality, subsampling, sampling_factor) in settings {
        // Ours always makes Huffman codes for the picture, which the library does only when it is asked to.
        print_heading(heading, ["jpeg-encoder", "with optimised codes"]);
        for sample in samples.iter().filter(|sample| sample.is_opaque) {
            let library = |optimises_codes| {
                let (width, height) = (sample.picture.width() as u16, sample.picture.height() as u16);
                let mut file = Vec::new();
                let mut encoder = jpeg_encoder::Encoder::new(&mut file, quality);
                encoder.set_sampling_factor(sampling_factor);
                encoder.set_optimized_huffman_tables(optimises_codes);
                encoder
                    .encode(&sample.bytes, width, height, jpeg_encoder::ColorType::Rgb)
                    .expect("it encodes");
                file
            };
            let output = Output::from(Format::Jpeg).quality(quality).subsampling(subsampling);
            let ours = || sample.picture.encode(output).expect("the picture encodes");
            print_row(sample.name, [&ours, &|| library(false), &|| library(true)]);
        }
    }
}

fn print_heading(heading: &str, [first, second]: [&str; 2]) {
    println!("\n{heading:28}{:>20}{first:>28}{second:>28}", "glyphshade");
}

/// Prints our time and size, and then each library's as a multiple of ours.
fn print_row(name: &str, encoders: [&dyn Fn() -> Vec<u8>; 3]) {
    let sizes = encoders.map(|encode| encode().len() as f64);
    let [mut ours, mut first, mut second] = encoders.map(|encode| move || drop(black_box(encode())));
    let times = median_ms([&mut ours, &mut first, &mut second]);
    print!("{name:28}{:8.2} ms {:5.0} kB", times[0], sizes[0] / 1e3);
    for (time, size) in times.iter().zip(sizes).skip(1) {
        print!("{:8.2} × time {:5.2} × bytes", time / times[0], size / sizes[0]);
    }
    println!();
}
