//! A paint with one colour for each row, as a vertical gradient has. It composites as quickly as a solid colour.

use std::ops::Range;

use super::color::Rgba;

/// A colour for each of some rows of the canvas.
pub(crate) struct Stripes {
    /// The canvas's y of the first row.
    top: i32,
    /// The colours are premultiplied.
    colors: Vec<Rgba>,
}

impl Stripes {
    pub fn new(rows: Range<i32>, color: impl FnMut(i32) -> Rgba) -> Self {
        Self { top: rows.start, colors: rows.map(color).collect() }
    }

    /// Gives the colour of row `y`, which is transparent above and below the stripes.
    #[inline(always)]
    pub fn at(&self, y: i32) -> Rgba {
        self.colors.get((y - self.top) as usize).copied().unwrap_or_default()
    }

    pub(super) fn is_opaque(&self) -> bool {
        self.colors.iter().all(|color| color[3] == 1.0)
    }
}
