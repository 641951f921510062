//! The flags of `text` and `image`: one for every scene key, layer key and effect.
//!
//! key_flags.tsv is made from the library's schema, which would take a third of a run to build and read.
//! `GLYPHSHADE_ACCEPT=1 cargo test generated` writes it anew.

use std::sync::LazyLock;

use clap::{Arg, ArgAction, Command};

pub const EFFECTS_HEADING: &str =
    "Effects (each may repeat, and takes nothing, its shorthand, or key=value pairs)";

/// One line of key_flags.tsv, which describes a key or an effect.
#[derive(Clone, Copy)]
struct FlagEntry {
    /// This is `scene`, `effect`, or a kind of layer or effect.
    table: &'static str,
    name: &'static str,
    /// For a key, this is `switch` or `value`. For an effect, it is the shorthand, such as `width color`.
    form: &'static str,
    help: &'static str,
}

/// Returns the entries of one table.
fn entries(table: &str) -> impl Iterator<Item = FlagEntry> {
    static ALL: LazyLock<Vec<FlagEntry>> = LazyLock::new(|| {
        let entry = |line: &'static str| {
            let mut cells = line.split('\t');
            Some(FlagEntry {
                table: cells.next()?,
                name: cells.next()?,
                form: cells.next()?,
                help: cells.next()?,
            })
        };
        include_str!("key_flags.tsv").lines().filter_map(entry).collect()
    });
    ALL.iter().copied().filter(move |entry| entry.table == table)
}

/// Returns the names of one table's entries, which are also the ids of their flags.
pub fn names(table: &str) -> impl Iterator<Item = &'static str> {
    entries(table).map(|entry| entry.name)
}

/// Returns the names of the effects that have this key.
pub fn effects_with(key: &str) -> Vec<&'static str> {
    let key = key.replace('-', "_");
    names("effect").filter(|effect| names(effect).any(|name| name == key)).collect()
}

/// Adds the flags for the effects, for the keys of this kind of layer, and for the scene's keys.
pub fn with_key_flags(command: Command, layer_kind: &str) -> Command {
    let effect_flags = entries("effect").map(effect_flag);
    let layer_flags = entries(layer_kind).map(|key| {
        let heading = if key.name == "extra_effects" { EFFECTS_HEADING } else { "Layer" };
        key_flag(key).help_heading(heading)
    });
    // One flag serves a key that both the layer and the scene have.
    let scene_keys = entries("scene").filter(|key| !names(layer_kind).any(|name| name == key.name));
    let scene_flags = scene_keys.map(|key| key_flag(key).help_heading("Scene"));
    command.args(effect_flags).args(layer_flags).args(scene_flags)
}

fn key_flag(FlagEntry { name, form, help, .. }: FlagEntry) -> Arg {
    let mut flag =
        Arg::new(name).long(name.replace('_', "-")).value_name("VALUE").action(ArgAction::Append).help(help);
    if name.contains('_') {
        // The key's own spelling works too.
        flag = flag.alias(name);
    }
    if form == "switch" {
        flag.num_args(0..=1).default_missing_value("true")
    } else {
        // A font's feature is turned off by a minus, as in `--features -kern`.
        flag.allow_hyphen_values(name == "features")
    }
}

/// Makes an effect's flag. Its short help names the effect's keys, and its long help explains each.
fn effect_flag(FlagEntry { name, form, help, .. }: FlagEntry) -> Arg {
    let key_names = Vec::from_iter(names(name)).join(", ");
    let key_details: String = entries(name).map(|key| format!("\n{}: {}", key.name, key.help)).collect();
    Arg::new(name)
        .long(name)
        .value_name(form)
        .num_args(0..=1)
        .default_missing_value("")
        .action(ArgAction::Append)
        .help(format!("{help} Keys: {key_names}"))
        .long_help(format!("{help}\n{key_details}"))
        .help_heading(EFFECTS_HEADING)
}
