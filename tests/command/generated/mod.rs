//! The files that are made from the schema are current. `GLYPHSHADE_ACCEPT=1` writes them anew.

mod key_flags;
mod key_reference;

use crate::support::*;

#[test]
fn they_are_current() {
    let schema = serde_json::from_str(&glyphshade::Scene::schema()).unwrap();
    for (file, fresh) in [
        ("docs/keys.md", key_reference::page(&schema)),
        ("src/bin/glyphshade/key_flags.tsv", key_flags::table(&schema)),
    ] {
        if std::fs::read_to_string(repository(file)).unwrap_or_default() != fresh {
            let accepted = std::env::var_os("GLYPHSHADE_ACCEPT").is_some();
            assert!(accepted, "{file} is stale: run GLYPHSHADE_ACCEPT=1 cargo test generated");
            std::fs::write(repository(file), fresh).unwrap();
        }
    }
}
