//! One colour for each row, as an upright gradient has. These composite as quickly as a solid colour.

use std::ops::Range;

use super::color::Rgba;

pub(crate) struct Stripes {
    top: i32,
    /// Premultiplied.
    colors: Vec<Rgba>,
}

impl Stripes {
    pub fn new(rows: Range<i32>, color: impl FnMut(i32) -> Rgba) -> Self {
        Self { top: rows.start, colors: rows.map(color).collect() }
    }

    /// Clear above and below its rows.
    #[inline(always)]
    pub fn at(&self, y: i32) -> Rgba {
        self.colors.get((y - self.top) as usize).copied().unwrap_or_default()
    }

    pub(super) fn is_opaque(&self) -> bool {
        self.colors.iter().all(|color| color[3] == 1.0)
    }
}
