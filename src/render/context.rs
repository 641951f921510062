//! What drawing any layer needs to know.

use crate::display::Placed;
use crate::geometry::Rect;
use crate::limits::Limits;
use crate::paint::Rgba;
use crate::picture::Store;

pub(crate) struct RenderContext<'a> {
    pub pictures: &'a Store,
    pub limits: &'a Limits,
    /// If it is fixed.
    pub canvas: Option<Rect>,
    /// The text layers that have a scrim, and its premultiplied colour.
    pub scrims: Vec<(&'a Placed, Rgba)>,
}
