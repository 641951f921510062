//! Smart objects, and the contents that they show.

use super::Notes;
use super::layer::Design;
use crate::deform::MeshShape;
use crate::files::File;
use crate::geometry::{Point, Rect};
use crate::picture::Picture;

/// How a picture layer is drawn from its contents, in place of the pixels that the file keeps of it.
#[derive(Clone)]
pub(crate) struct SmartObject {
    /// This is the index of the contents in the outermost [`Design`]. Several objects may share them.
    pub contents: usize,
    /// The contents cover this rectangle, which has their proportions.
    pub frame: Rect,
    pub shape: ObjectShape,
    /// The sigma of each Gaussian blur among the smart filters.
    pub blurs: Vec<f64>,
    /// Whether the file keeps any pixels of the object.
    pub has_pixels: bool,
    /// What those pixels have that is lost once the object is drawn from its contents.
    pub unsupported: Notes,
}

/// Where a smart object's frame goes on the canvas.
#[derive(Clone)]
pub(crate) enum ObjectShape {
    /// The frame stays where it is.
    Upright,
    /// The frame's corners go to these points, clockwise from the top left.
    Pinned([Point; 4]),
    Mesh(MeshShape),
}

/// What smart objects show.
pub(crate) enum Contents {
    Document(Design),
    /// The bytes of a picture's file.
    File(File),
    /// The contents cannot be read. An object's own pixels may serve as their `picture`.
    Unread {
        picture: Option<Picture>,
        cause: Option<String>,
    },
}
