//! Gives each smart object that is drawn anew a picture of its contents, before its scene is read.
//!
//! An embedded document is drawn flat, as a scene of its own within the same budget, and only once however many objects
//! show it. Its effects then shrink and bend with the object, as they do in Photoshop.

use super::painter::Painted;
use crate::error::{Error, Result, Under};
use crate::inspect::Findings;
use crate::keys::{Data, Value, quantity, reject_unknown};
use crate::limits::Limits;
use crate::picture::Picture;
use crate::scene::{CONTENTS, MAX_DOCUMENT_DEPTH, all_contents, contents_of, is_document, kept_layers};
use crate::warning::Warning;

/// A document takes these keys from the scene that it is embedded in.
const INHERITED_KEYS: [&str; 4] = ["fonts", "system_fonts", "font_aliases", "colors"];

/// Draws a scene that has no contents.
pub(super) type DrawFlat<'a> = &'a dyn Fn(&Value) -> Result<(Painted, Findings)>;

/// Returns `scene` with pictures in the place of its contents, and the warnings from drawing those.
pub(super) fn flattened(scene: &Value, limits: &Limits, draw: DrawFlat<'_>) -> Result<(Value, Vec<Warning>)> {
    let contents = all_contents(scene);
    let pictures = vec![None; contents.len()];
    let mut flattener = Flattener { scene, limits, draw, pictures, depth: 0, warnings: Vec::new() };
    let mut flat = scene.clone();
    flat.remove(CONTENTS);
    flattener.fill_objects(&mut flat)?;
    Ok((flat, flattener.warnings))
}

struct Flattener<'a> {
    scene: &'a Value,
    limits: &'a Limits,
    draw: DrawFlat<'a>,
    /// For each entry of the contents, this has its picture once it is drawn.
    pictures: Vec<Option<Picture>>,
    /// This many documents are being drawn, each for an object in the one before.
    depth: usize,
    warnings: Vec<Warning>,
}

impl Flattener<'_> {
    /// Sets the `image` of each object in `parent` that is to be drawn from its contents.
    fn fill_objects(&mut self, parent: &mut Value) -> Result<()> {
        let Some(Data::List(layers)) = parent.get_mut("layers").map(|layers| &mut layers.data) else {
            return Ok(());
        };
        for index in Vec::from_iter(kept_layers(layers).map(|(index, _)| index)) {
            let layer = &mut layers[index];
            match contents_of(layer, all_contents(self.scene)).filter(|_| layer.get("stored").is_none()) {
                Some(entry) => self.fill_object(layer, entry)?,
                None => self.fill_objects(layer)?,
            }
        }
        Ok(())
    }

    fn fill_object(&mut self, layer: &mut Value, index: usize) -> Result<()> {
        let entry = &all_contents(self.scene)[index].1;
        if is_document(entry) {
            layer.set("image", self.picture_of(index)?);
        } else if !entry.is_table() {
            layer.set("image", entry.clone());
        } else if let Some(likeness) = entry.get("image") {
            layer.set("image", likeness.clone());
        } else {
            layer.set("image", Picture::from_straight(1, 1, vec![0; 4]));
            let note =
                "the file has no picture of this smart object's contents, so it is not drawn. Give it one";
            layer.push("unsupported", note.into());
        }
        Ok(())
    }

    /// Draws a document, unless that has been done. An error has the document's own key path.
    fn picture_of(&mut self, index: usize) -> Result<Picture> {
        if let Some(picture) = &self.pictures[index] {
            return Ok(picture.clone());
        }
        let (name, document) = &all_contents(self.scene)[index];
        self.depth += 1;
        self.check(document).under(name.as_str()).under(CONTENTS)?;
        let mut own_scene = document.clone();
        self.fill_objects(&mut own_scene)?;
        self.depth -= 1;
        for key in INHERITED_KEYS {
            if let Some(value) = self.scene.get(key) {
                own_scene.set(key, value.clone());
            }
        }
        own_scene.set("scale", self.scale_for(document));
        let (painted, findings) = (self.draw)(&own_scene).under(name.as_str()).under(CONTENTS)?;
        let warnings = findings.measurement.warnings().iter().cloned();
        self.warnings
            .extend(warnings.map(|warning| warning.within(&[CONTENTS.into(), name.as_str().into()])));
        Ok(self.pictures[index].insert(painted.picture.picture).clone())
    }

    fn check(&self, document: &Value) -> Result<()> {
        reject_unknown(document, &[], &["canvas", "layers"])?;
        self.limits.group_depth.check_count(self.depth, "documents inside one another")?;
        if self.depth > MAX_DOCUMENT_DEPTH {
            let message =
                format!("documents lie over {MAX_DOCUMENT_DEPTH} deep in one another, perhaps in a circle");
            return Err(Error::invalid(message));
        }
        Ok(())
    }

    /// A document is drawn at its own size, as Photoshop draws it. In a scene that is enlarged, it is enlarged as well
    /// until it is as large as the whole picture, so that its words stay sharp.
    fn scale_for(&self, document: &Value) -> f64 {
        let number = |value: &Value| quantity(value, &["px"]).map(|(number, _)| number);
        let longer_side =
            |scene: &Value| scene.get("canvas")?.items().ok()?.iter().filter_map(number).reduce(f64::max);
        let scale = self.scene.get("scale").and_then(number).unwrap_or(1.0);
        let sides = longer_side(self.scene).zip(longer_side(document));
        (scale * sides.map_or(1.0, |(outer, own)| (outer / own).min(1.0))).max(1.0)
    }
}
