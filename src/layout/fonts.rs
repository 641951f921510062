//! The fonts that a scene may use.

use crate::error::{Result, Under};
use crate::files::Access;
use crate::font::{Fonts, Library};
use crate::limits::Limits;
use crate::tree::Tree;

pub(crate) fn scene_fonts<'a>(
    tree: &Tree,
    library: &'a Library,
    access: &'a Access,
    limits: &'a Limits,
) -> Result<Fonts<'a>> {
    let mut fonts = Fonts::new(library, access, limits, tree.system_fonts);
    for (index, path) in tree.fonts.iter().enumerate() {
        fonts.load(path).under(index).under("fonts")?;
    }
    fonts.add_aliases(&tree.font_aliases);
    Ok(fonts)
}
