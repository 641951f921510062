//! Writing a batch's pictures one after another to one writer.
//!
//! A stream of PAM pictures is raw video. Its reader takes the size from the first frame, and the time from
//! the number of frames. So every frame must have one size, and a row that fails must still have a frame.

use std::io::Write;

use tiny_skia::Pixmap;

use super::outcome::Outcome;
use crate::error::{Error, ErrorKind, Result};
use crate::picture::{Encoded, Format, Output, Picture};

/// One row's encoded picture, on its way to the stream.
pub(super) struct StreamFrame {
    pub encoded: Encoded,
    /// The picture's width and height, in pixels.
    pub size: (u32, u32),
}

/// The writer that takes a batch's pictures, in row order.
pub(super) struct Stream<W> {
    /// A batch that is only checked has no writer, though its frames' sizes are still compared.
    writer: Option<W>,
    is_video: bool,
    /// The width and height of the first frame that was drawn, in pixels.
    size: Option<(u32, u32)>,
    /// The number of failed rows whose clear frames are not written yet, because the size is not known.
    clear_frames_due: usize,
}

impl<W: Write> Stream<W> {
    pub fn new(writer: Option<W>, output: Output) -> Self {
        Self { writer, is_video: output.is_pam(), size: None, clear_frames_due: 0 }
    }

    /// Writes the next row's frame, which a failed row lacks. In a video, a frame of the wrong size fails
    /// its row. An error means that the writer takes no more.
    pub fn add(&mut self, outcome: &mut Outcome, mut frame: Option<StreamFrame>) -> Result<()> {
        if self.is_video {
            if let Some(error) = frame.as_ref().and_then(|frame| self.check_size(frame.size).err()) {
                outcome.error = Some(error);
                frame = None;
            }
            if frame.is_none() {
                self.clear_frames_due += 1;
            }
            self.write_clear_frames(outcome.row)?;
        }
        match frame {
            Some(frame) => self.write(&frame.encoded, outcome.row),
            None => Ok(()),
        }
    }

    /// Takes the first frame's size for the video's, and refuses any other.
    fn check_size(&mut self, (width, height): (u32, u32)) -> Result<()> {
        let (first_width, first_height) = *self.size.get_or_insert((width, height));
        if (width, height) == (first_width, first_height) {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "the frame is {width} × {height}, but the stream's first frame is {first_width} × {first_height}, \
             and all must have one size. Give the template a fixed canvas"
        )))
    }

    fn write_clear_frames(&mut self, row: usize) -> Result<()> {
        let Some((width, height)) = self.size.filter(|_| self.clear_frames_due > 0) else { return Ok(()) };
        let pixels = Pixmap::new(width, height).expect("a frame of this size has been drawn");
        let clear = Picture::from_premultiplied(pixels).encoded(Format::Pam.into(), None)?;
        for _ in 0..std::mem::take(&mut self.clear_frames_due) {
            self.write(&clear, row)?;
        }
        Ok(())
    }

    fn write(&mut self, encoded: &Encoded, row: usize) -> Result<()> {
        let Some(writer) = &mut self.writer else { return Ok(()) };
        encoded
            .write_to(writer)
            .map_err(|cause| Error::new(ErrorKind::Io, format!("cannot write row {row}: {cause}")))
    }
}
