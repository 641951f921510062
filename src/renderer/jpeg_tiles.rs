//! Lets the JPEG encoder transform only those tiles of a picture that differ from an earlier one's.

use std::sync::Mutex;

use crate::cache::lock;
use crate::error::Result;
use crate::picture::{Encoded, JpegCache, Output, Picture};

/// The tiles of recent pictures. Each thread that encodes takes one picture's tiles out for that time.
pub(super) struct JpegTiles {
    max_bytes: usize,
    /// Each comes with its size in bytes, and the latest is last.
    idle: Mutex<Vec<(JpegCache, usize)>>,
}

impl JpegTiles {
    pub fn new(max_bytes: usize) -> Self {
        Self { max_bytes, idle: Mutex::default() }
    }

    /// Gives the bytes that [`Picture::encode`] gives.
    pub fn encode(&self, picture: &Picture, output: Output) -> Result<Encoded> {
        if !output.is_jpeg() || picture.region().area() * 4 > self.max_bytes {
            return picture.encoded(output, None);
        }
        let (mut tiles, _) = lock(&self.idle).pop().unwrap_or_default();
        let encoded = picture.encoded(output, Some(&mut tiles))?;
        let bytes = tiles.bytes();
        let mut idle = lock(&self.idle);
        idle.push((tiles, bytes));
        while idle.iter().map(|(_, bytes)| bytes).sum::<usize>() > self.max_bytes {
            idle.remove(0);
        }
        Ok(encoded)
    }
}
