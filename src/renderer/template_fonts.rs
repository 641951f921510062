//! Tells which of a template's fonts are missing, before any words are set in them.

use super::Renderer;
use crate::budget::Budget;
use crate::error::{Missing, Result};
use crate::files::Access;
use crate::font::{FontName, Request};
use crate::keys::{Data, Value};
use crate::scene::{LayerInfo, Template};
use crate::tree::scene_fonts;

impl Renderer {
    /// Lists the [fonts](LayerInfo::fonts) of the template's layers that are neither installed, added nor given an
    /// alias, topmost layer first. A Photoshop file needs a font only for a layer that gets new words.
    pub fn missing_fonts(&self, template: &Template) -> Result<Vec<String>> {
        let budget = Budget::new(self.limits);
        let access = Access::new(&self.files, &budget);
        let mut settings = Value::table();
        for key in ["fonts", "system_fonts", "font_aliases"] {
            if let Some(value) = template.scene.get(key) {
                settings.set(key, value.clone());
            }
        }
        let fonts = scene_fonts(&settings, &self.library, &access, &self.pictures, &self.limits)?;

        let layers = template.layers();
        let mut names = Vec::new();
        // A name with a placeholder is not known yet.
        for name in layers.iter().flat_map(LayerInfo::fonts).filter(|name| !name.contains("{{")) {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
        names.retain(|name| {
            // A font's file is found from the template's folder.
            let names = vec![FontName::from(&template.scene.holding(Data::Text(name.clone())))];
            let fault = fonts.stack(Request { names, ..Request::default() }).err();
            fault
                .is_some_and(|fault| matches!(fault.missing(), Some(Missing::Font { .. } | Missing::File(_))))
        });
        Ok(names)
    }
}
