//! Writing picture files.

use glyphshade::*;

use crate::support::*;

#[test]
fn lossless_formats_keep_every_pixel() {
    let flat = |width, height| {
        scene(width, height)
            .layer(Text::new("Hg").min_size(0.1).overflow(Overflow::Warn).effect(DropShadow::new()))
    };
    let scenes = [
        flat(1, 1),
        flat(301, 77),
        flat(700, 300).background("teal"),
        scene(333, 200).background(photo()),
        scene(90, 400).background("linear-gradient(red, blue)"),
    ];
    for rendered in scenes.map(render) {
        for format in [Format::Png, Format::Webp] {
            assert_eq!(decoded(&rendered.encode(format).unwrap()), Pixels::from(rendered.picture()));
        }
        assert!(
            rendered
                .encode(Format::Pam)
                .unwrap()
                .ends_with(&[b"ENDHDR\n", &rendered.picture().to_rgba()[..]].concat())
        );
    }
}

#[test]
fn a_jpeg_is_faithful_at_any_size_and_flattens_onto_white() {
    for (width, height, quality, mean) in
        [(640, 427, 90, 4.0), (333, 207, 90, 4.0), (333, 207, 100, 1.2), (1, 1, 90, 2.0), (17, 3, 95, 4.0)]
    {
        let rendered = render(scene(width, height).background(photo()));
        let jpeg = decoded(&rendered.encode(Output::new().format(Format::Jpeg).quality(quality)).unwrap());
        assert!(
            jpeg.difference(&rendered.picture().into()).0 <= mean,
            "{width} × {height}: {:?}",
            jpeg.difference(&rendered.picture().into())
        );
    }
    assert_color(
        decoded(&render(scene(16, 16).background("#00000080")).encode(Format::Jpeg).unwrap()).at(8, 8),
        [127, 127, 127, 255],
    );
}

#[test]
fn a_jpeg_of_lower_quality_halves_its_colour_as_another_encoder_does() {
    for (width, height) in [(320, 208), (333, 207), (17, 3), (1, 1)] {
        let rendered = render(scene(width, height).background(photo()));
        let ours = rendered.encode(Output::new().format(Format::Jpeg).quality(75)).unwrap();
        let frame = ours.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        assert_eq!([11, 14, 17].map(|at| ours[frame + at]), [0x22, 0x11, 0x11], "it is not 4:2:0");

        let (source, mut theirs) = (Pixels::from(rendered.picture()), Vec::new());
        let mut encoder = jpeg_encoder::Encoder::new(&mut theirs, 75);
        encoder.set_sampling_factor(jpeg_encoder::SamplingFactor::R_4_2_0);
        encoder
            .encode(source.rgba.as_flattened(), width as u16, height as u16, jpeg_encoder::ColorType::Rgba)
            .unwrap();
        let [ours, theirs] = [ours, theirs].map(|jpeg| decoded(&jpeg).difference(&source).0);
        assert!(ours <= theirs + 0.1, "{width} × {height}: {ours} against {theirs}");
    }
}

#[test]
fn a_byte_limit_takes_the_best_quality_under_it_or_says_that_there_is_none() {
    let formats = [Format::Jpeg, Format::Webp];
    for format in formats.into_iter().take(if cfg!(feature = "lossy-webp") { 2 } else { 1 }) {
        let size = photo().encode(Output::from(format).max_bytes(20_000)).unwrap().len();
        assert!((17_000..=20_000).contains(&size), "{size}");
        assert_says(
            photo().encode(Output::from(format).max_bytes(100)).unwrap_err(),
            &["no quality fits in 100 bytes"],
        );
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.JPG");
    std::fs::write(&path, "old").unwrap();
    assert!(photo().save_as(&path, Output::new().max_bytes(10)).is_err());
    assert!(
        photo().save(folder.path().join("new.bmp")).is_err()
            && photo().save(path.join("inside.png")).is_err()
    );
    assert_eq!(
        (std::fs::read(&path).unwrap(), std::fs::read_dir(folder.path()).unwrap().count()),
        (b"old".into(), 1)
    );
}

/// Each IDAT chunk's bytes, in one.
fn compressed_rows(png: &[u8]) -> Vec<u8> {
    let (mut rest, mut rows) = (&png[8..], Vec::new());
    while let Some((length, after)) = rest.split_first_chunk() {
        let length = u32::from_be_bytes(*length) as usize;
        rows.extend(after[4..][..length].iter().filter(|_| after.starts_with(b"IDAT")));
        rest = &after[length + 8..];
    }
    rows
}

#[test]
fn a_png_of_any_runs_repeats_and_noise_inflates_with_its_checksum() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (width, height) =
            [(1, 90), (7, 3), (86, 9), (259, 40), (900, 230), (22_000, 9)][seed as usize % 6];
        let (mut rgba, alpha) = (vec![[0, 0, 0, 255]], if seed % 4 == 0 { 0 } else { 255 });
        while rgba.len() < width * height {
            let (kind, back) = (random.u8(..3), random.usize(1..=rgba.len().min(12_000)));
            for _ in 0..random.usize(..1 << (seed % 11)) + 1 {
                let [r, g, b, a] = random.u32(..).to_le_bytes();
                rgba.push(
                    [[r, g, b, a | alpha], rgba[rgba.len() - 1], rgba[rgba.len() - back]][usize::from(kind)],
                );
            }
        }
        let picture =
            Picture::from_rgba(width as u32, height as u32, rgba[..width * height].as_flattened()).unwrap();
        let png = picture.encode(Format::Png).unwrap();
        assert!(Picture::decode(&png).unwrap() == picture, "seed {seed}");
        let rows = compressed_rows(&png);
        std::io::copy(&mut flate2::read::ZlibDecoder::new(&rows[..]), &mut std::io::sink()).unwrap();
    }
}

#[test]
fn a_png_of_few_colours_is_left_unfiltered_and_keeps_every_pixel() {
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (width, height) = [(40, 300), (259, 90), (900, 230), (12_000, 30)][seed as usize % 4];
        let alpha = if seed % 3 == 0 { 0 } else { 0xff00_0000 };
        let colors = Vec::from_iter((0..9).map(|_| (random.u32(..) | alpha).to_le_bytes()));
        let mut rgba = vec![colors[0]; width + 1];
        while rgba.len() < width * height {
            rgba.extend((0..random.usize(..4)).map(|_| colors[random.usize(..9)]));
            let back = [1, width, width + 1][random.usize(..3)];
            (0..random.usize(..20 << (seed % 5))).for_each(|_| rgba.push(rgba[rgba.len() - back]));
        }
        let picture =
            Picture::from_rgba(width as u32, height as u32, rgba[..width * height].as_flattened()).unwrap();
        let (png, mut rows) = (picture.encode(Format::Png).unwrap(), Vec::new());
        assert!(Picture::decode(&png).unwrap() == picture, "seed {seed}");
        std::io::copy(&mut flate2::read::ZlibDecoder::new(&compressed_rows(&png)[..]), &mut rows).unwrap();
        assert!(rows.chunks(rows.len() / height).any(|row| row[0] == 0), "seed {seed}");
    }
}

fn titled(background: impl Into<Paint>) -> Picture {
    let title = Text::new("Small files").fill("white").effect(DropShadow::new());
    render(scene(600, 315).background(background).layer(title)).picture().clone()
}

#[test]
fn a_png_is_nearly_as_small_as_by_zlibs_usual_level() {
    let gradient = titled("linear-gradient(120deg, #f06, #08f)");
    for (picture, percent) in [(gradient, 110), (titled(photo()), 110), (titled("teal"), 120)] {
        let rgb: Vec<_> = Pixels::from(&picture).rgba.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        let mut theirs = Vec::new();
        let mut encoder = png::Encoder::new(&mut theirs, picture.width(), picture.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(6));
        encoder.write_header().unwrap().write_image_data(&rgb).unwrap();
        let (ours, theirs) = (picture.encode(Format::Png).unwrap().len(), theirs.len());
        assert!(ours * 100 <= theirs * percent, "{ours} against {theirs}");
    }
}

#[test]
fn the_smallest_file_is_smaller_and_has_the_same_pixels() {
    for picture in [titled("teal"), titled("transparent")] {
        for format in
            [Format::Png, Format::Webp].into_iter().take(1 + usize::from(cfg!(feature = "lossy-webp")))
        {
            let [usual, smallest] =
                [false, true].map(|on| picture.encode(Output::from(format).smallest(on)).unwrap());
            assert!(smallest.len() < usual.len(), "{format:?}");
            assert!(decoded(&smallest) == decoded(&usual), "{format:?}");
        }
    }
}

#[test]
fn a_jpegs_subsampling_can_be_chosen_and_its_codes_suit_it() {
    use jpeg_encoder::SamplingFactor::{R_4_2_0, R_4_2_2, R_4_4_4};
    let source = draw(scene(333, 207).background(photo()));
    for (name, factors, same) in [("4:4:4", 0x11, R_4_4_4), ("422", 0x21, R_4_2_2), ("4:2:0", 0x22, R_4_2_0)]
    {
        let output = Output::from(Format::Jpeg).quality(95).subsampling(name.parse().unwrap());
        let ours = source.picture().encode(output).unwrap();
        let frame = ours.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        assert_eq!(ours[frame + 11], factors);
        let mut theirs = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut theirs, 95);
        encoder.set_sampling_factor(same);
        encoder.encode(source.rgba.as_flattened(), 333, 207, jpeg_encoder::ColorType::Rgba).unwrap();
        assert!(ours.len() < theirs.len(), "{name}: {} against {}", ours.len(), theirs.len());
        let [ours, theirs] = [ours, theirs].map(|jpeg| decoded(&jpeg).difference(&source).0);
        assert!(ours <= theirs + 0.1, "{name}: {ours} against {theirs}");
    }
    assert_says("4:1:1".parse::<Subsampling>().unwrap_err(), &["4:1:1", "4:2:0"]);
}

#[test]
fn a_rows_jpeg_does_not_depend_on_the_rows_before_it() {
    let title = serde_json::json!({ "text": "{{title}}", "size": 40, "fill": "white", "stroke": 3 });
    let background = serde_json::json!({ "image": repository("examples/pictures/launch.jpg") });
    let scene = serde_json::json!({ "canvas": "{{canvas}}", "background": background, "layers": [title] });
    let template: Template = serde_json::from_value(scene).unwrap();
    let rows =
        [("A", "400x150"), ("Wide title", "400x150"), ("A", "400x150"), ("A", "150x400"), ("B", "150x400")];
    for output in [
        Format::Jpeg.into(),
        Output::from(Format::Jpeg).quality(70),
        Output::from(Format::Jpeg).max_bytes(9000),
    ] {
        let records = Rows::from_records(rows.map(|(title, canvas)| [("title", title), ("canvas", canvas)]));
        let (batch, mut streamed) =
            (Batch::new(template.clone(), records).output(output).jobs(1), Vec::new());
        batch.stream(&RENDERER, &mut streamed, |_| std::ops::ControlFlow::Continue(())).unwrap();
        let alone = |row| render(batch.scene(&RENDERER, row).unwrap()).encode(output).unwrap();
        assert!(streamed == (1..=rows.len()).flat_map(alone).collect::<Vec<_>>(), "{output:?}");
    }
}
