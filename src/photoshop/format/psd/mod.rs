//! Reads the structure of .psd and .psb files. Pixels stay packed until a channel is asked for.
//!
//! A file has five parts, in this order:
//!
//! ```text
//! header           the canvas's size, the depth and the colour mode
//! colour table     a palette, which RGB and grey files leave empty
//! resources        settings of the document, such as its profile and its global light
//! layers           a record for each layer, then every layer's channels, then the document's tagged blocks
//! merged picture   the whole document, flattened
//! ```

mod blocks;
mod channel;
mod file;
mod header;
mod record;
mod smart;

pub use channel::Channel;
pub use file::PsdFile;
pub use header::{ColorMode, PsdHeader};
pub use record::{MaskParameters, PixelBounds, PixelMask, PsdRecord, RecordKind};

/// A size that a file states. The reader passes each to its caller, which may refuse the file, before it
/// reads anything that depends on the size.
#[derive(Clone, Copy)]
pub enum StatedSize {
    /// The canvas's width and height, in pixels.
    Canvas(u32, u32),
    /// The number of layer records, of which a group takes two.
    RecordCount(usize),
    /// The number of layers, of which a group is one.
    LayerCount(usize),
    /// The rectangle of a layer's pixels, or of its mask.
    LayerBounds(PixelBounds),
}
