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
