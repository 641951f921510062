//! Names all of a scene's missing fonts in the error for the first, so that one run tells what must be installed.

use crate::error::{Error, Missing, quoted};
use crate::font::{FontName, Fonts, Request};
use crate::keys::Value;
use crate::scene::{all_contents, kept_layers};

/// At most this many of the scene's lists of fonts are tried, since the advice for a missing one takes a search.
const MAX_TRIED_LISTS: usize = 32;

/// Adds the other fonts that `scene` needs and lacks to an error for a missing font. Other errors stay as they are.
pub(super) fn naming_all(error: Error, scene: &Value, fonts: &Fonts<'_>) -> Error {
    let Some(Missing::Font { name, stand_in, .. }) = error.missing().cloned() else { return error };
    let mut lists = Vec::new();
    gather_lists(scene, &mut lists);
    all_contents(scene).iter().for_each(|(_, entry)| gather_lists(entry, &mut lists));
    let mut others = Vec::new();
    for list in lists {
        let names = list.items().unwrap_or(std::slice::from_ref(list)).iter().map(FontName::from).collect();
        if let Err(fault) = fonts.stack(Request { names, ..Request::default() })
            && let Some(Missing::Font { name: other, stand_in, .. }) = fault.missing()
            && *other != name
        {
            others.push((other.clone(), stand_in.clone()));
        }
    }
    if others.is_empty() {
        return error;
    }
    let listed = Vec::from_iter(others.iter().map(|(name, _)| quoted(name))).join(", ");
    error.adding(&format!(". Also missing: {listed}")).lacking(Missing::Font { name, stand_in, others })
}

/// Adds the value of each `font` that the layers in `parent` are drawn in, once each.
fn gather_lists<'a>(parent: &'a Value, lists: &mut Vec<&'a Value>) {
    let layers = parent.get("layers").and_then(|layers| layers.items().ok()).unwrap_or_default();
    for (_, layer) in kept_layers(layers).filter(|(_, layer)| layer.get("stored").is_none()) {
        let spans = layer.get("spans").map(Value::entries).unwrap_or_default();
        for table in [layer].into_iter().chain(spans.iter().map(|(_, span)| span)) {
            let list =
                table.get("font").filter(|list| lists.len() < MAX_TRIED_LISTS && !lists.contains(list));
            lists.extend(list);
        }
        gather_lists(layer, lists);
    }
}
