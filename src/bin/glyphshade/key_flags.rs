//! A flag for every scene key, layer key and effect.
//!
//! key_flags.tsv is made from the library's schema, which would take a third of a run to build and read.
//! `GLYPHSHADE_ACCEPT=1 cargo test generated` writes it anew.

use clap::{Arg, ArgAction, Command};

pub const EFFECTS_HEADING: &str =
    "Effects (each may repeat, and takes nothing, its shorthand, or key=value pairs)";

struct Row {
    name: &'static str,
    /// `switch` or `value` for a key, and the shorthand for an effect.
    form: &'static str,
    help: &'static str,
}

/// `table` is `scene`, `effect`, or a kind of layer or effect.
fn rows(table: &str) -> impl Iterator<Item = Row> {
    include_str!("key_flags.tsv").lines().filter_map(move |line| {
        let mut cells = line.strip_prefix(table)?.strip_prefix('\t')?.split('\t');
        Some(Row { name: cells.next()?, form: cells.next()?, help: cells.next()? })
    })
}

pub fn names(table: &str) -> impl Iterator<Item = &'static str> {
    rows(table).map(|row| row.name)
}

pub fn with_key_flags(command: Command, layer: &str) -> Command {
    let scene = rows("scene").map(|key| key_flag(&key).help_heading("Scene"));
    let layer = rows(layer).map(|key| {
        key_flag(&key).help_heading(if key.name == "extra_effects" { EFFECTS_HEADING } else { "Layer" })
    });
    command.args(rows("effect").map(effect_flag)).args(layer).args(scene)
}

fn key_flag(&Row { name, form, help }: &Row) -> Arg {
    let flag =
        Arg::new(name).long(name.replace('_', "-")).value_name("VALUE").action(ArgAction::Append).help(help);
    let flag = if name.contains('_') { flag.alias(name) } else { flag };
    if form == "switch" {
        flag.num_args(0..=1).default_missing_value("true")
    } else {
        flag.allow_hyphen_values(name == "features")
    }
}

fn effect_flag(Row { name, form, help }: Row) -> Arg {
    let keys: Vec<_> = rows(name).collect();
    let names: Vec<_> = keys.iter().map(|key| key.name).collect();
    let details: String = keys.iter().map(|key| format!("\n{}: {}", key.name, key.help)).collect();
    let flag = Arg::new(name)
        .long(name)
        .value_name(form)
        .num_args(0..=1)
        .default_missing_value("")
        .action(ArgAction::Append);
    flag.help(format!("{help} Keys: {}", names.join(", ")))
        .long_help(format!("{help}\n{details}"))
        .help_heading(EFFECTS_HEADING)
}
