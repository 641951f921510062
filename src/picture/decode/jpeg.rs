//! Reads JPEG files with zune-jpeg itself, since the image crate tells neither a file's inks nor whether its scans are
//! whole. Using its decoder beside this would compile zune-jpeg twice, which is 70 kB of the npm package's core module.

use std::borrow::Cow;

use image::error::DecodingError;
use image::{ColorType, ImageDecoder, ImageError, ImageFormat, ImageResult};
use zune_jpeg::JpegDecoder;
use zune_jpeg::JpegScale;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::CUT_SHORT;

// A marker is 0xff and then one of these bytes.
const FIRST_RESTART: u8 = 0xd0;
const LAST_RESTART: u8 = 0xd7;
const END_OF_IMAGE: u8 = 0xd9;
const START_OF_SCAN: u8 = 0xda;
const END_MARKER: [u8; 2] = [0xff, END_OF_IMAGE];

/// A file may lack data for this many rows and still be read: the last row of blocks, and the two rows above it that take
/// colour from it.
const MAX_MISSING_ROWS: usize = 18;

/// A JPEG file whose headers have been read, in the form that the image crate gives to the other formats.
pub(super) struct Decoder<'a> {
    jpeg: &'a [u8],
    headers: JpegDecoder<ZCursor<&'a [u8]>>,
}

impl<'a> Decoder<'a> {
    pub fn new(jpeg: &'a [u8]) -> ImageResult<Self> {
        let mut headers = decoder(jpeg, strict(false));
        headers.decode_headers().map_err(image_error)?;
        Ok(Self { jpeg, headers })
    }
}

impl ImageDecoder for Decoder<'_> {
    fn dimensions(&self) -> (u32, u32) {
        let (width, height) = self.headers.dimensions().unwrap_or_default();
        (width as u32, height as u32)
    }

    fn color_type(&self) -> ColorType {
        if self.headers.input_colorspace() == Some(ColorSpace::Luma) {
            ColorType::L8
        } else {
            ColorType::Rgb8
        }
    }

    fn icc_profile(&mut self) -> ImageResult<Option<Vec<u8>>> {
        Ok(self.headers.icc_profile())
    }

    fn exif_metadata(&mut self) -> ImageResult<Option<Vec<u8>>> {
        Ok(self.headers.exif().cloned())
    }

    fn read_image(self, samples: &mut [u8]) -> ImageResult<()> {
        let space = if self.color_type().has_color() { ColorSpace::RGB } else { ColorSpace::Luma };
        read(self.jpeg, space, samples).map_err(image_error)
    }

    fn read_image_boxed(self: Box<Self>, samples: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(samples)
    }
}

/// Converts zune-jpeg's error. That of a file which is cut short is worded as for any other format.
fn image_error(error: DecodeErrors) -> ImageError {
    match error {
        DecodeErrors::ExhaustedData => std::io::Error::other(CUT_SHORT).into(),
        _ => ImageError::Decoding(DecodingError::new(ImageFormat::Jpeg.into(), error)),
    }
}

/// Makes a decoder without zune-jpeg's limits on size, since the caller has applied its own.
fn decoder(jpeg: &[u8], options: DecoderOptions) -> JpegDecoder<ZCursor<&[u8]>> {
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    JpegDecoder::new_with_options(ZCursor::new(jpeg), options)
}

fn strict(strict: bool) -> DecoderOptions {
    DecoderOptions::default().set_strict_mode(strict)
}

/// Makes a decoder that has read the file's headers.
fn headers(jpeg: &[u8]) -> Option<JpegDecoder<ZCursor<&[u8]>>> {
    let mut decoder = decoder(jpeg, strict(false));
    decoder.decode_headers().ok().map(|()| decoder)
}

/// Gives the bytes for each pixel that the decoder keeps from one scan to the next.
pub(super) fn coefficient_bytes(jpeg: &[u8]) -> u64 {
    let buffering = headers(jpeg).filter(|decoder| decoder.buffers_all_coefficients() == Some(true));
    buffering.and_then(|decoder| decoder.info()).map_or(0, |info| 2 * u64::from(info.components))
}

/// Fills `samples` in this colour space, forgiving the flaws that viewers forgive.
fn read(jpeg: &[u8], space: ColorSpace, samples: &mut [u8]) -> Result<(), DecodeErrors> {
    let mut first = decoder(jpeg, strict(true).jpeg_set_out_colorspace(space));
    let Err(flaw) = first.decode_into(samples) else { return Ok(()) };
    let missing =
        first.dimensions().zip(first.decoded_scanlines()).map(|((_, all), done)| all.saturating_sub(done));
    if matches!(flaw, DecodeErrors::ExhaustedData) && missing > Some(MAX_MISSING_ROWS) {
        return Err(flaw);
    }
    drop(first);
    decoder(jpeg, strict(false).jpeg_set_out_colorspace(space)).decode_into(samples)
}

/// Tells how the file codes its four inks, if it has them.
pub(super) fn ink_coding(jpeg: &[u8]) -> Option<ColorSpace> {
    headers(jpeg)?.input_colorspace().filter(|space| matches!(space, ColorSpace::CMYK | ColorSpace::YCCK))
}

/// Fills `inks` with cyan, magenta, yellow and black, where 0 is no ink.
pub(super) fn read_inks(jpeg: &[u8], coding: ColorSpace, inks: &mut [u8]) -> ImageResult<()> {
    read(jpeg, coding, inks).map_err(image_error)?;
    for pixel in inks.as_chunks_mut::<4>().0 {
        // Adobe stores every ink inverted, and YCCK codes the first three as if they were red, green and blue.
        if coding == ColorSpace::YCCK {
            let luma = f32::from(pixel[0]);
            let blue = f32::from(pixel[1]) - 128.0;
            let red = f32::from(pixel[2]) - 128.0;
            let rgb = [luma + 1.402 * red, luma - 0.344_136 * blue - 0.714_136 * red, luma + 1.772 * blue];
            let [cyan, magenta, yellow] = rgb.map(|level| (level + 0.5) as u8);
            *pixel = [cyan, magenta, yellow, !pixel[3]];
        } else {
            *pixel = pixel.map(|ink| !ink);
        }
    }
    Ok(())
}

/// A marker, and the header that follows it. A scan's coded data lies between its header and `end`.
struct Segment<'a> {
    marker: u8,
    header: &'a [u8],
    /// The number of restart markers in the coded data.
    restarts: usize,
    /// The byte offset of the next marker, or else the file's length.
    end: usize,
}

/// Finds the first marker from `at` on that is not a restart. It gives that marker's offset, or else the file's length,
/// and the number of restarts that it passed.
fn next_marker(jpeg: &[u8], mut at: usize) -> (usize, usize) {
    let mut restarts = 0;
    while let Some(skipped) = jpeg.get(at..).and_then(|rest| rest.iter().position(|&byte| byte == 0xff)) {
        at += skipped + 1;
        match jpeg.get(at) {
            Some(FIRST_RESTART..=LAST_RESTART) => restarts += 1,
            // A zero makes the 0xff a byte of data, and another 0xff makes it padding.
            Some(0 | 0xff) => {}
            _ => return (at - 1, restarts),
        }
    }
    (jpeg.len(), restarts)
}

/// Lists the file's segments. It steps over each header, since a thumbnail within one has markers of its own.
fn segments(jpeg: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    let (mut at, _) = next_marker(jpeg, 2);
    std::iter::from_fn(move || {
        let (marker, length) = match *jpeg.get(at + 1..)? {
            // These markers have a header, which starts with its own length.
            [marker @ (0xc0..=0xcf | 0xda..=0xfe), high, low, ..] => {
                (marker, u16::from_be_bytes([high, low]).into())
            }
            [marker, ..] => (marker, 0),
            [] => return None,
        };
        let header = jpeg.get(at + 2..at + 2 + length)?.get(2..).unwrap_or_default();
        let (end, restarts) = next_marker(jpeg, at + 2 + length);
        at = end;
        Some(Segment { marker, header, restarts, end })
    })
}

fn has_end_marker(jpeg: &[u8]) -> bool {
    segments(jpeg).any(|segment| segment.marker == END_OF_IMAGE)
}

/// Finds the scan that brings the last bit of the last coefficient, and tells whether the file is progressive.
fn last_scan(jpeg: &[u8]) -> Option<(Segment<'_>, bool)> {
    // This holds each component's number, and a bit for every coefficient of it that is still to come.
    let mut lacking: Vec<(u8, u64)> = Vec::new();
    let mut progressive = false;
    for segment in segments(jpeg) {
        match (segment.marker, segment.header) {
            // A frame's header ends with three bytes for each component.
            (0xc0..=0xc3 | 0xc9..=0xcb, [_, _, _, _, _, _, components @ ..]) => {
                progressive = matches!(segment.marker, 0xc2 | 0xca);
                lacking = components.chunks(3).map(|component| (component[0], u64::MAX)).collect();
            }
            // A scan's header names its components, its range of coefficients and the lowest bit that it brings.
            (START_OF_SCAN, [_, components @ .., first, last, precision]) => {
                let completed = match (progressive, precision & 15) {
                    (false, _) => u64::MAX,
                    (true, 0) => (*first..=*last.min(&63)).fold(0, |bits, index| bits | 1 << index),
                    (true, _) => 0,
                };
                for (id, bits) in &mut lacking {
                    if components.chunks(2).any(|component| component[0] == *id) {
                        *bits &= !completed;
                    }
                }
                if lacking.iter().all(|&(_, bits)| bits == 0) {
                    return Some((segment, progressive));
                }
            }
            _ => {}
        }
    }
    None
}

/// Adds the end marker that some phones leave out. It gives `None` if the file lacks a whole scan too.
pub(super) fn with_end_marker(jpeg: &[u8]) -> Option<Cow<'_, [u8]>> {
    if has_end_marker(jpeg) {
        return Some(jpeg.into());
    }
    Some([&jpeg[..last_scan(jpeg)?.0.end], &END_MARKER].concat().into())
}

/// Whether the last scan has data for every block. The check takes as much memory as [`coefficient_bytes`] says.
pub(super) fn last_scan_is_whole(jpeg: &[u8]) -> bool {
    let Some((scan, progressive)) = last_scan(jpeg) else { return false };
    // The decoder takes any marker for the end of a progressive scan. No Huffman code is all ones, so a scan
    // that needs more data fails on these first, whether it stops within a restart interval or after one.
    let ones = [0xff, 0].repeat(64);
    let restart = [0xff, FIRST_RESTART + (scan.restarts % 8) as u8];
    let padding = if progressive { [&ones[..], &restart, &ones].concat() } else { Vec::new() };
    let probe = [&jpeg[..scan.end], &padding, &END_MARKER].concat();
    decoder(&probe, strict(true).jpeg_set_scale(JpegScale::Eighth)).decode().is_ok()
}
