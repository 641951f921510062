//! Loads the fonts that a scene may use. They come first, since an SVG file among its other keys may need
//! them.

use std::sync::Arc;

use super::root::only;
use crate::error::{Error, Result, Under};
use crate::files::{Access, PathContext};
use crate::font::{FontName, Fonts, Library, Request, metric_twins, weight_in_name};
use crate::keys::{Data, Reader, Table, Value, reject_unknown};
use crate::limits::Limits;
use crate::picture::{FontFile, FontQuery, FontSource, QueriedFont, Store};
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
    let reader = Reader {
        limits,
        access,
        pictures,
        fonts: &NoFonts,
        warnings: &Default::default(),
        colors: &Default::default(),
        scale: 1.0,
        canvas: None,
        viewport: None,
    };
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
        let font_name =
            |text, file| FontName { text, context: PathContext::in_svg(None), file, is_built_in: false };
        let mut names = Vec::new();
        for font in &query.families {
            match font {
                QueriedFont::Named(name) => {
                    names.push(font_name(name.clone(), None));
                    names.extend(metric_twins(name).into_iter().map(|twin| font_name(twin, None)));
                }
                QueriedFont::Own(file) => names.push(font_name(String::new(), Some(file.clone()))),
            }
        }
        let request =
            Request { names, weight: Some(query.weight.into()), italic: query.italic, ..Request::default() };
        let stack = self.stack(request)?;
        let face = match query.character {
            Some(character) => face_for(character, stack, self)?,
            None => stack.primary().clone(),
        };
        let (bytes, index) = face.file();
        let (lacks_bold, lacks_italic) = face.synthetic_styles();
        Ok(FontFile { bytes: Arc::new(bytes), index, lacks_bold, lacks_italic })
    }

    fn weight_in_name(&self, name: &str) -> Option<f32> {
        weight_in_name(name)
    }
}
