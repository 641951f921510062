//! Finds the layers that conversion has copied, since a template must give all the copies the same values.

use crate::photoshop::model::{DesignLayer, LayerContent};

/// Takes the identity from each layer that has no copy.
pub(super) fn keep_shared_identities(layers: &mut [DesignLayer]) {
    let mut all = Vec::new();
    visit_identities(layers, &mut |identity| all.extend(*identity));
    visit_identities(layers, &mut |identity| {
        *identity = identity.filter(|own| all.iter().filter(|other| *other == own).count() > 1);
    });
}

fn visit_identities(layers: &mut [DesignLayer], visit: &mut dyn FnMut(&mut Option<u32>)) {
    for layer in layers {
        visit(&mut layer.identity);
        if let LayerContent::Group(group) = &mut layer.content {
            visit_identities(&mut group.layers, visit);
        }
    }
}
