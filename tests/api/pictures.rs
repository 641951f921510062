//! Reading and writing picture files.

use glyphshade::interop::image::{self, ExtendedColorType, ImageEncoder, ImageFormat, RgbaImage};
use glyphshade::*;
use moxcms::ColorProfile;

use crate::support::*;

fn photo() -> Picture {
    Picture::open(repository("examples/pictures/launch.jpg")).unwrap()
}

fn decoded(bytes: &[u8]) -> Pixels {
    Pixels::from(&Picture::decode(bytes).unwrap())
}

fn jpeg(
    pixels: &[u8],
    color: jpeg_encoder::ColorType,
    set_up: impl FnOnce(&mut jpeg_encoder::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 100);
    set_up(&mut encoder);
    encoder.encode(pixels, 32, 16, color).unwrap();
    bytes
}

#[test]
fn a_phone_photo_is_turned_upright() {
    let left_is_white: Vec<u8> = (0..32 * 16).map(|i| if i % 32 < 16 { 255 } else { 0 }).collect();
    let turn_clockwise = b"Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let upright = decoded(&jpeg(&left_is_white, jpeg_encoder::ColorType::Luma, |encoder| {
        encoder.set_progressive(true);
        encoder.add_app_segment(1, turn_clockwise.to_vec()).unwrap();
    }));
    assert_eq!((upright.width, upright.bounds_of(|pixel| pixel[0] > 128)), (16, [0, 0, 16, 16]));
}

#[test]
fn wide_gamut_and_cmyk_become_srgb() {
    // These are sRGB's red, as each space spells it.
    for (profile, red) in
        [(ColorProfile::new_display_p3(), [234, 51, 35]), (ColorProfile::new_adobe_rgb(), [219, 0, 0])]
    {
        let mut png = Vec::new();
        let mut encoder = image::codecs::png::PngEncoder::new(&mut png);
        encoder.set_icc_profile(profile.encode().unwrap()).unwrap();
        encoder.write_image(&red, 1, 1, ExtendedColorType::Rgb8).unwrap();
        assert_color(decoded(&png).at(0, 0), [255, 0, 0, 255]);
    }
    for color in [jpeg_encoder::ColorType::Cmyk, jpeg_encoder::ColorType::CmykAsYcck] {
        assert_color(
            decoded(&jpeg(&[255, 0, 0, 0].repeat(32 * 16), color, |_| {})).at(5, 5),
            [0, 255, 255, 255],
        );
    }
}

#[test]
fn files_are_read_by_content_and_never_half() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.jpg");
    let small = RgbaImage::from(render(scene(60, 40).background(photo())).picture());
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif] {
        image::DynamicImage::from(small.clone()).into_rgb8().save_with_format(&path, format).unwrap();
        assert!(
            draw(scene(60, 40).layer(Image::new(&path)))
                .difference(&Pixels::from(&Picture::try_from(small.clone()).unwrap()))
                .0
                < 8.0
        );
        let whole = std::fs::read(&path).unwrap();
        std::fs::write(&path, &whole[..whole.len() * 3 / 4]).unwrap();
        assert_says(
            refusal(scene(60, 40).background(Paint::image(&path))),
            &["background.image", "picture.jpg"],
        );
    }
}

#[test]
fn shrinking_does_not_alias() {
    let stripes = Pixels::from_fn(1000, 10, |x, _| if x % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    let small = draw(scene(97, 10).background(Paint::from(stripes.picture()).fit(Fit::Stretch)));
    assert_eq!(small.crop(3, 0, 91, 10).count(|pixel| pixel[0].abs_diff(128) > 3), 0);
}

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

#[test]
fn a_replaced_file_is_read_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("photo.png");
    for (side, color, red) in [(4, "red", 255), (90, "blue", 0)] {
        render(scene(side, side).background(color)).save(&path).unwrap();
        assert_eq!(draw(scene(8, 8).background(Paint::image(&path))).at(4, 4)[0], red);
    }
}
