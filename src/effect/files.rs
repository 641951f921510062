//! Finding the files that a layer's effects name.

use super::declare::Effect;
use super::spec::{EffectSpecs, type_named};
use crate::keys::{FileVisitor, Value, visit_keys};

impl Effect {
    /// Visits the files in both effect lists of a layer or a span, whose shorthands must be spelt out already.
    pub(crate) fn visit_files(layer: &mut Value, visit: &mut FileVisitor<'_>) {
        for list in EffectSpecs::LISTS {
            let Some(effects) = layer.get_mut(list) else { continue };
            for effect in effects.one_or_many_mut() {
                if let Some(Ok((_, kind))) = effect.get("type").map(type_named) {
                    visit_keys(effect, &[kind.keys], visit);
                }
            }
        }
    }
}
