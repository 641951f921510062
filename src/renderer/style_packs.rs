//! A renderer's packs of Photoshop's layer styles.

use std::path::Path;

use super::Renderer;
use crate::budget::Budget;
use crate::error::Result;
use crate::files::Access;

impl Renderer {
    /// Adds the bytes of an .asl pack. Its styles are then `NAME#Gold` or `NAME#3` to a layer's `style`, and no
    /// file is read for them.
    pub fn style_data(mut self, name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Result<Self> {
        self.style_packs.add(name.into(), bytes.as_ref(), &self.limits).map(|()| self)
    }

    /// Lists the names of the styles in an .asl file, or in a pack given to [`style_data`](Self::style_data), in the
    /// order of their numbers.
    pub fn style_names(&self, pack: impl AsRef<Path>) -> Result<Vec<String>> {
        let access = Access::new(&self.files, &Budget::new(self.limits));
        self.style_packs.names(pack.as_ref(), &access, &self.limits)
    }
}
