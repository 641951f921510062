//! Colour profiles, and what else a picture file says about its samples.

use std::io::Cursor;

use glyphshade::Picture;
use glyphshade::interop::image::{self, ExtendedColorType, ImageEncoder};
use jpeg_encoder::ColorType as JpegColor;
use moxcms::{
    ColorProfile, DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d, ProfileClass,
};
use tiff::encoder::{TiffEncoder, TiffValue, colortype};
use tiff::tags::Tag;

use crate::support::*;

/// sRGB's red, as Display P3 spells it.
const P3_RED: [u8; 3] = [234, 51, 35];
const RED: [u8; 4] = [255, 0, 0, 255];

fn first_pixel(file: &[u8]) -> [u8; 4] {
    Pixels::from(&Picture::decode(file).unwrap()).at(0, 0)
}

fn grey(level: u8) -> [u8; 4] {
    [level, level, level, 255]
}

fn p3() -> Vec<u8> {
    ColorProfile::new_display_p3().encode().unwrap()
}

fn linear_grey() -> Vec<u8> {
    ColorProfile::new_gray_with_gamma(1.0).encode().unwrap()
}

/// A press whose black ink takes the lightness evenly from 100 to 16, and whose cyan adds only a tint.
pub fn press() -> Vec<u8> {
    let lab = |corner: u16| {
        let (cyan, black) = (f64::from(corner >> 3), f64::from(corner & 1));
        let tint = cyan * (1.0 - black) * -20.0;
        [(100.0 - 84.0 * black) * 652.8, (128.0 + tint) * 256.0, (128.0 + tint) * 256.0].map(|v| v as u16)
    };
    let table = LutWarehouse::Lut(LutDataType {
        num_input_channels: 4,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: LutStore::Store16([0, u16::MAX].repeat(4)),
        clut_table: LutStore::Store16((0..16).flat_map(lab).collect()),
        output_table: LutStore::Store16([0, u16::MAX].repeat(3)),
        lut_type: LutType::Lut16,
    });
    let mut profile = ColorProfile::default();
    (profile.color_space, profile.pcs) = (DataColorSpace::Cmyk, DataColorSpace::Lab);
    (profile.profile_class, profile.lut_a_to_b_perceptual) = (ProfileClass::OutputDevice, Some(table));
    let mut icc = profile.encode().unwrap();
    // Version 2, as most press profiles are.
    icc[8..10].copy_from_slice(&[2, 0x10]);
    icc
}

fn jpeg(pixel: &[u8], color: JpegColor, icc: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 100);
    encoder.add_icc_profile(icc).unwrap();
    encoder.encode(&pixel.repeat(64), 8, 8, color).unwrap();
    bytes
}

fn tiff<C: colortype::ColorType>(row: &[C::Inner], icc: &[u8], tags: &[(Tag, u16)]) -> Vec<u8>
where
    [C::Inner]: TiffValue,
{
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<C>((row.len() / C::BITS_PER_SAMPLE.len()) as u32, 1).unwrap();
    if !icc.is_empty() {
        image.encoder().write_tag(Tag::IccProfile, icc).unwrap();
    }
    tags.iter().for_each(|&(tag, value)| image.encoder().write_tag(tag, value).unwrap());
    image.write_data(row).unwrap();
    bytes.into_inner()
}

/// One RGB pixel of 8 or 16 bits, with a Display P3 profile that a cICP chunk outranks.
fn png_with_cicp(pixel: &[u8], cicp: [u8; 4]) -> Vec<u8> {
    let (mut bytes, mut info) = (Vec::new(), png::Info::with_size(1, 1));
    info.color_type = png::ColorType::Rgb;
    info.bit_depth = if pixel.len() == 3 { png::BitDepth::Eight } else { png::BitDepth::Sixteen };
    info.icc_profile = Some(p3().into());
    let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::cICP, &cicp).unwrap();
    writer.write_image_data(pixel).and_then(|()| writer.finish()).unwrap();
    bytes
}

#[test]
fn cmyk_goes_through_its_profile_and_its_darkest_ink_is_black() {
    // Lightness 16 is 2.05% of white's light, and 58 is 25.9%. Compensation makes that 24.4%, which is level 135.
    // Lab (100, -20, -20) is a pale blue.
    let inks = [
        ([0, 0, 0, 0], grey(255)),
        ([0, 0, 0, 255], grey(0)),
        ([255; 4], grey(0)),
        ([0, 0, 0, 128], grey(135)),
        ([255, 0, 0, 0], [190, 255, 255, 255]),
    ];
    for (inks, want) in inks {
        let files = [
            jpeg(&inks, JpegColor::Cmyk, &press()),
            jpeg(&inks, JpegColor::CmykAsYcck, &press()),
            tiff::<colortype::CMYK8>(&inks, &press(), &[]),
            tiff::<colortype::CMYK16>(&inks.map(|ink| u16::from(ink) * 257), &press(), &[]),
        ];
        files.iter().for_each(|file| assert_color(first_pixel(file), want));
    }
}

#[test]
fn rich_black_is_black_by_the_colorimetric_table_and_the_ink_limit() {
    let mut profile = ColorProfile::new_from_slice(&press()).unwrap();
    let Some(LutWarehouse::Lut(colorimetric)) = profile.lut_a_to_b_perceptual.clone() else { panic!() };
    let table = |inputs: u8, outputs: u8, corner: &[u16]| {
        Some(LutWarehouse::Lut(LutDataType {
            num_input_channels: inputs,
            num_output_channels: outputs,
            input_table: LutStore::Store16([0, u16::MAX].repeat(inputs.into())),
            clut_table: LutStore::Store16(corner.repeat(1 << inputs)),
            output_table: LutStore::Store16([0, u16::MAX].repeat(outputs.into())),
            ..colorimetric.clone()
        }))
    };
    // The perceptual table makes everything grey, and the press prints black with 80% of its black ink.
    profile.lut_a_to_b_perceptual = table(4, 3, &[0x8000; 3]);
    profile.lut_b_to_a_perceptual = table(3, 4, &[0, 0, 0, 204 * 257]);
    profile.lut_a_to_b_colorimetric = Some(LutWarehouse::Lut(colorimetric));
    let mut icc = profile.encode().unwrap();
    icc[8..10].copy_from_slice(&[2, 0x10]);
    for (inks, want) in [([0, 0, 0, 204], grey(0)), ([0; 4], grey(255))] {
        assert_color(first_pixel(&tiff::<colortype::CMYK8>(&inks, &icc, &[])), want);
    }
}

#[test]
fn an_animated_png_shows_its_first_frame_and_not_a_hidden_default_image() {
    for (is_hidden, want) in [(true, [[0; 4], grey(200)]), (false, [grey(50); 2])] {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
        encoder.set_animated(if is_hidden { 1 } else { 2 }, 0).unwrap();
        encoder.set_sep_def_img(is_hidden).unwrap();
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(&[50, 50]).unwrap();
        writer.set_frame_dimension(1, 1).and_then(|()| writer.set_frame_position(1, 0)).unwrap();
        writer.write_image_data(&[200]).and_then(|()| writer.finish()).unwrap();
        let pixels = Pixels::from(&Picture::decode(&bytes).unwrap());
        assert_eq!([pixels.at(0, 0), pixels.at(1, 0)], want);
    }
}

#[test]
fn a_profile_for_other_samples_is_ignored() {
    for icc in [linear_grey(), press(), b"no profile".into()] {
        assert_color(first_pixel(&jpeg(&[200, 90, 30], JpegColor::Rgb, &icc)), [200, 90, 30, 255]);
        assert_color(
            first_pixel(&tiff::<colortype::RGB16>(&[51_400, 23_130, 7710], &icc, &[])),
            [200, 90, 30, 255],
        );
    }
    for icc in [linear_grey(), ColorProfile::new_pro_photo_rgb().encode().unwrap()] {
        assert_color(first_pixel(&jpeg(&[155, 55, 0, 0], JpegColor::Cmyk, &icc)), [100, 200, 255, 255]);
    }
    assert_color(first_pixel(&jpeg(&[128], JpegColor::Luma, &press())), grey(128));
    // Half of white's light is level 188.
    assert_color(first_pixel(&jpeg(&[128], JpegColor::Luma, &linear_grey())), grey(188));
}

#[test]
fn deep_samples_are_converted_before_they_are_rounded() {
    // 0.15% of white's light is level 5, and would round to nothing in eight bits.
    assert_color(first_pixel(&tiff::<colortype::Gray16>(&[100], &linear_grey(), &[])), grey(5));
}

#[test]
fn cicp_outranks_a_profile() {
    let unchanged = [234, 51, 35, 255];
    for (pixel, cicp, want) in [
        (P3_RED, [12, 13, 0, 1], RED),
        (P3_RED, [1, 13, 0, 1], unchanged),
        (P3_RED, [1, 1, 0, 1], unchanged),
        (P3_RED, [2, 2, 0, 1], RED),
        (P3_RED, [200, 13, 0, 1], RED),
        ([128; 3], [1, 8, 0, 1], grey(188)),
        ([235, 16, 16], [1, 13, 0, 0], RED),
    ] {
        assert_color(first_pixel(&png_with_cicp(&pixel, cicp)), want);
    }
}

#[test]
fn hdr_keeps_its_greys_and_rolls_off_its_highlights() {
    // By ITU-R BT.2408, a grey card of 26 cd/m² is 38% in both curves, and white paper 58% in PQ and 75% in HLG.
    for (curve, paper) in [(16, 0.58), (18, 0.75)] {
        let shown = |signal: f64| {
            first_pixel(&png_with_cicp(
                &((signal * 65535.0) as u16).to_be_bytes().repeat(3),
                [9, curve, 0, 1],
            ))
        };
        assert_color(shown(0.0), grey(0));
        assert_color(shown(0.38), grey(100));
        assert!((245..253).contains(&shown(paper)[1]), "{:?}", shown(paper));
        assert_color(shown(1.0), grey(255));
    }
}

#[test]
fn a_tiff_has_a_profile_an_orientation_and_either_kind_of_alpha() {
    let turned = tiff::<colortype::RGB8>(&[P3_RED, [0; 3]].concat(), &p3(), &[(Tag::Orientation, 8)]);
    let turned = Pixels::from(&Picture::decode(&turned).unwrap());
    assert_eq!((turned.width, turned.height), (1, 2));
    assert_color(turned.at(0, 1), RED);
    for (kind, red) in [(1, 199), (2, 100)] {
        let file = tiff::<colortype::RGBA8>(&[100, 0, 0, 128], &[], &[(Tag::ExtraSamples, kind)]);
        assert_eq!(first_pixel(&file), [red, 0, 0, 128]);
    }
}

#[test]
fn a_kind_of_tiff_that_is_not_read_says_what_to_do() {
    let error = Picture::decode(&tiff::<colortype::GrayI16>(&[1], &[], &[])).unwrap_err();
    assert_says(error, &["this kind of TIFF", "Save it as RGB"]);
}

#[test]
fn a_bmp_has_a_profile() {
    let mut bmp = Vec::new();
    let encoder = image::codecs::bmp::BmpEncoder::new(&mut bmp);
    encoder.write_image(&[234, 51, 35, 255], 1, 1, ExtendedColorType::Rgba8).unwrap();
    assert_eq!(first_pixel(&bmp), [234, 51, 35, 255]);
    // From version 4 of the header to version 5, which adds the intent and where the profile lies.
    let fields = [4, 128, p3().len() as u32, 0].map(u32::to_le_bytes);
    bmp.splice(122..122, fields.into_iter().flatten());
    (bmp[10], bmp[14]) = (138, 124);
    bmp[70..74].copy_from_slice(b"DEBM");
    assert_color(first_pixel(&[bmp, p3()].concat()), RED);
}
