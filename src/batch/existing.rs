//! Deciding whether a row's file is done already, so that a resumed batch may skip the row.
//!
//! A batch gives a file its name only when the file is whole. But a power cut, or a copy that was
//! interrupted, can still leave a file empty or cut short, and such a row has to be drawn again. Any other
//! file counts as done, even if it is no picture, because someone may have put it there on purpose.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use memchr::memmem;

use crate::picture::Picture;

const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n";
/// A PNG file closes with the name of the chunk IEND and that chunk's checksum.
const PNG_END: &[u8] = b"IEND\xae\x42\x60\x82";
const JPEG_START: &[u8] = b"\xff\xd8\xff";
const JPEG_END: &[u8] = b"\xff\xd9";
const WEBP_START: &[u8] = b"RIFF";
const PAM_START: &[u8] = b"P7\n";
const PAM_HEADER_END: &[u8] = b"ENDHDR\n";

/// This many bytes at the start of a file hold any header that we write.
const HEAD_BYTES: u64 = 512;

/// Tells whether `path` is a file that is neither empty nor a picture cut short. A file that cannot be read
/// counts as done, since nothing shows that it may be replaced.
pub(super) fn is_done(path: &Path) -> bool {
    path.is_file() && !is_unfinished(path).unwrap_or(false)
}

/// Looks for the end that the file's format calls for. Of a whole file that a batch wrote, only the first and
/// the last bytes are read.
fn is_unfinished(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut head = Vec::new();
    Read::by_ref(&mut file).take(HEAD_BYTES).read_to_end(&mut head)?;
    // After a power cut, some file systems keep a file's length and fill it with zeros.
    if head.iter().all(|&byte| byte == 0) {
        return Ok(true);
    }
    // The file may end within its signature.
    let starts_like = |signature: &[u8]| head.starts_with(signature) || signature.starts_with(&head);
    if starts_like(PNG_START) {
        Ok(!ends_with(&mut file, length, PNG_END)? && memmem::find(&fs::read(path)?, PNG_END).is_none())
    } else if starts_like(JPEG_START) {
        Ok(!ends_with(&mut file, length, JPEG_END)? && !is_jpeg_with_trailer(&fs::read(path)?))
    } else if starts_like(WEBP_START) {
        Ok(webp_length(&head).is_none_or(|stated| length < stated))
    } else if starts_like(PAM_START) {
        Ok(pam_length(&head).is_none_or(|stated| length < stated))
    } else {
        Ok(false)
    }
}

fn ends_with(file: &mut File, length: u64, end: &[u8]) -> io::Result<bool> {
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(length.saturating_sub(end.len() as u64)))?;
    file.read_to_end(&mut tail)?;
    Ok(tail == end)
}

/// Tells whether the file is a whole JPEG with other data after it. The end marker's two bytes can occur by
/// chance in a table, so the picture has to decode as well.
fn is_jpeg_with_trailer(bytes: &[u8]) -> bool {
    memmem::find(bytes, JPEG_END).is_some() && Picture::decode(bytes).is_ok()
}

/// Returns the length in bytes that a WebP file states. Its size field counts what follows the first eight.
fn webp_length(head: &[u8]) -> Option<u64> {
    let size = head.get(WEBP_START.len()..)?.first_chunk()?;
    Some(8 + u64::from(u32::from_le_bytes(*size)))
}

/// Returns the length in bytes of a PAM file with this header and one byte for each sample.
fn pam_length(head: &[u8]) -> Option<u64> {
    let header_length = memmem::find(head, PAM_HEADER_END)? + PAM_HEADER_END.len();
    let header = String::from_utf8_lossy(&head[..header_length]);
    let field =
        |name: &str| header.lines().find_map(|line| line.strip_prefix(name)?.trim().parse::<u64>().ok());
    let samples = field("WIDTH")?.checked_mul(field("HEIGHT")?)?.checked_mul(field("DEPTH")?)?;
    samples.checked_add(header_length as u64)
}
