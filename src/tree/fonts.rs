//! Loads the fonts that a scene may use. They come first, since an SVG file among its other keys may need
//! them.

use std::sync::Arc;

use super::root::only;
use crate::error::{Error, Result, Under};
use crate::files::{Access, PathContext};
use crate::font::{FontName, Fonts, Library, Request};
use crate::keys::{Data, Reader, Table, Value, reject_unknown};
use crate::limits::Limits;
use crate::picture::{FontFile, FontQuery, FontSource, Store};
use crate::scene::SceneKeys;
use crate::text::face_for;

pub(crate) fn scene_fonts<'a>(
    scene: &Value,
    library: &'a Library,
    access: &'a Access,
    pictures: &Store,
    limits: &'a Limits,
) -> Result<Fonts<'a>> {
    reject_unknown(scene, &[SceneKeys::KEYS], &["layers", "$schema"])?;
    let reader = Reader { limits, access, pictures, fonts: &NoFonts, scale: 1.0, canvas: None };
    let keys = only(scene, &["fonts", "system_fonts", "font_aliases"], &reader)?;
    let mut fonts = Fonts::new(library, access, limits, keys.system_fonts);
    for (index, given) in keys.fonts.iter().flatten().enumerate() {
        let loaded = match &given.data {
            Data::File(file) => fonts.load_file(file),
            _ => fonts.load(&given.file_name(given.text().unwrap_or_default())),
        };
        loaded.under(index).under("fonts")?;
    }
    fonts.add_aliases(&keys.font_aliases.unwrap_or_default());
    Ok(fonts)
}

/// This stands in for the fonts while the keys that name them are read. Those keys name no SVG file.
struct NoFonts;

impl FontSource for NoFonts {
    fn find(&self, _: &FontQuery) -> Result<FontFile> {
        Err(Error::invalid("no fonts are loaded yet"))
    }
}

impl FontSource for Fonts<'_> {
    fn find(&self, query: &FontQuery) -> Result<FontFile> {
        let names = query.families.iter().map(|text| FontName {
            text: text.clone(),
            context: PathContext::in_svg(None),
            file: None,
        });
        let request = Request {
            names: names.collect(),
            weight: Some(query.weight.into()),
            italic: query.italic,
            ..Request::default()
        };
        let stack = self.stack(request)?;
        let face = match query.character {
            Some(character) => face_for(character, stack, self)?,
            None => stack.primary().clone(),
        };
        let (bytes, index) = face.file();
        Ok(FontFile { bytes: Arc::new(bytes), index })
    }
}
