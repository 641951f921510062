//! What drawing a scene gives back.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use super::jpeg_tiles::JpegTiles;
use crate::error::{Error, ErrorKind, Result};
use crate::files::write_whole;
use crate::inputs::InputRecord;
use crate::inspect::Measurement;
use crate::picture::{Encoded, Output, Picture};
use crate::warning::Warning;

/// A drawn scene.
#[derive(Clone, Debug)]
pub struct Rendered {
    pub(super) picture: Picture,
    pub(super) measurement: Measurement,
    /// These warnings hold only once transparency has become white.
    pub(super) on_white: Vec<Warning>,
    pub(super) inputs: Vec<PathBuf>,
    /// Saving uses this to spare the scene's files. A batch has none, since it checks all of its rows
    /// beforehand.
    pub(super) record: Option<Arc<InputRecord>>,
    pub(super) strict: bool,
    /// If the renderer has drawn a similar picture, these let the JPEG encoder skip the tiles that are alike.
    pub(super) jpeg_tiles: Option<Weak<JpegTiles>>,
}

impl Rendered {
    /// Returns the pixels.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Returns the layers' sizes, lines, bounds, fonts and contrast.
    pub fn measurement(&self) -> &Measurement {
        &self.measurement
    }

    /// Lists what a person should look at.
    pub fn warnings(&self) -> &[Warning] {
        self.measurement.warnings()
    }

    /// Lists what a person should also look at if this is saved as a JPEG, in which transparency becomes
    /// white.
    /// If the renderer is strict, these fail the saving.
    pub fn jpeg_warnings(&self) -> &[Warning] {
        &self.on_white
    }

    /// Lists the files that the picture was drawn from: the scene's own, and the pictures, fonts and styles
    /// that the scene names.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// As [`Picture::save`], but it refuses to replace a file that the scene names. A picture that the caller named
    /// as the background or as a layer may be edited in place, if the result keeps all of it at full size.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_as(path, Output::new())
    }

    /// As [`Picture::save_as`], with the same care for inputs as [`save`](Self::save).
    pub fn save_as(&self, path: impl AsRef<Path>, output: impl Into<Output>) -> Result<()> {
        let output = output.into().resolved(Some(path.as_ref()))?;
        self.spare_inputs(path.as_ref())?;
        write_whole(path.as_ref(), &self.encode(output)?)
    }

    /// As [`Picture::encode`].
    pub fn encode(&self, output: impl Into<Output>) -> Result<Vec<u8>> {
        let output = output.into();
        self.warnings_as(output)?;
        self.encoded(output).map(Encoded::into_bytes)
    }

    /// Encodes the picture, whatever its warnings.
    pub(crate) fn encoded(&self, output: Output) -> Result<Encoded> {
        match self.jpeg_tiles.as_ref().and_then(Weak::upgrade) {
            Some(tiles) => tiles.encode(&self.picture, output),
            None => self.picture.encoded(output, None),
        }
    }

    /// Returns the warnings that `output` adds, or fails with them if the renderer is strict.
    pub(crate) fn warnings_as(&self, output: Output) -> Result<&[Warning]> {
        let added = if output.is_jpeg() { self.jpeg_warnings() } else { &[] };
        self.tolerate(added).map(|()| added)
    }

    /// Turns warnings into an error if the renderer is strict.
    pub(super) fn tolerate(&self, warnings: &[Warning]) -> Result<()> {
        if self.strict && !warnings.is_empty() {
            let listed: Vec<_> = warnings.iter().map(Warning::to_string).collect();
            return Err(Error::new(ErrorKind::Warning, listed.join("; ")));
        }
        Ok(())
    }
}
