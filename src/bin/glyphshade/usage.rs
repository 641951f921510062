//! Reading the command line as people type it, and telling them our words for another tool's.

use std::ffi::{OsStr, OsString};

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgMatches, Command};
use glyphshade::Scene;

use crate::console::printable;
use crate::{arguments, help};

/// Flags of other tools that stand for no key of a scene.
const FOREIGN_FLAGS: [(&[&str], &str); 8] = [
    (&["effect", "effects"], "extra-effects"),
    (&["out", "outfile", "out-file", "outdir", "output-dir"], "output"),
    (&["threads", "workers", "parallel"], "jobs"),
    (&["dry-run"], "check"),
    (&["define", "var"], "set"),
    (&["data", "csv"], "rows"),
    (&["charset"], "encoding"),
    (&["worksheet", "sheet-name", "tab"], "sheet"),
];

/// Prints help or wrong usage, and exits.
pub fn parse(typed: Vec<OsString>) -> ArgMatches {
    let typed = without_false_flags(typed);
    arguments::command().try_get_matches_from(&typed).unwrap_or_else(|error| {
        let mut command = help::laid_out();
        match error.kind() {
            ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
                command.get_matches_from(&typed)
            }
            _ => explained(error, &mut command, &typed).exit(),
        }
    })
}

/// No flag starts with a digit or a sign such as €.
fn is_false_flag(argument: &OsStr) -> bool {
    matches!(argument.as_encoded_bytes(), [b'-', next, ..] if *next != b'-' && !next.is_ascii_alphabetic())
}

/// Joins `--drop-shadow "-4 4"` into one argument, and puts the text `"-50% today"` after `--`, since clap
/// would take either for a flag.
fn without_false_flags(typed: Vec<OsString>) -> Vec<OsString> {
    if !typed.iter().any(|argument| is_false_flag(argument)) {
        return typed;
    }
    let mut command = arguments::command();
    command.build();
    let Some(job) = typed.get(1).and_then(|name| command.find_subcommand(name)) else { return typed };
    let takes_value = |flag: &&mut OsString| {
        flag.to_str()
            .and_then(|flag| find_flag(job, flag))
            .is_some_and(|flag| flag.get_action().takes_values())
    };
    let (mut kept, mut texts, mut typed) = (Vec::<OsString>::new(), Vec::new(), typed.into_iter());
    for argument in typed.by_ref().take_while(|argument| argument != "--") {
        match kept.last_mut().filter(takes_value) {
            Some(flag) if is_false_flag(&argument) => flag.extend(["=".into(), argument]),
            None if is_false_flag(&argument) && job.get_name() == "text" => texts.push(argument),
            _ => kept.push(argument),
        }
    }
    kept.into_iter().chain(["--".into()]).chain(texts).chain(typed).collect()
}

fn find_flag<'a>(job: &'a Command, typed: &str) -> Option<&'a Arg> {
    job.get_arguments().find(|flag| {
        let mut names = flag.get_long().into_iter().chain(flag.get_all_aliases().unwrap_or_default());
        names.any(|name| typed.strip_prefix("--") == Some(name))
            || flag.get_short().is_some_and(|letter| typed == format!("-{letter}"))
    })
}

/// clap suggests flags by their spelling alone, and reads `-fill` as `-f`.
fn explained(mut error: clap::Error, command: &mut Command, typed: &[OsString]) -> clap::Error {
    command.build();
    let Some(job) = typed.get(1).and_then(|name| command.find_subcommand_mut(name)) else { return error };
    let words = typed.iter().filter_map(|word| word.to_str()).take_while(|word| *word != "--");
    let mut unknown = words
        .filter(|word| word.starts_with('-'))
        .map(|word| word.split('=').next().unwrap_or(word))
        .filter(|flag| find_flag(job, flag).is_none());
    if let Some((theirs, ours)) = unknown.find_map(|flag| Some((flag, our_flags(job, flag)?))) {
        let message = format!("unknown flag '{}'; did you mean {ours}?", printable(theirs));
        return job.error(ErrorKind::UnknownArgument, message);
    }
    // clap's own tip leaves out that no flag can follow.
    if error.remove(ContextKind::Suggested).is_some() && job.get_name() == "text" {
        let tip = "to draw a text that starts with '-', put it last, after '--': text -o out.png -- \"-ish\"";
        error.insert(ContextKind::Suggested, clap::error::ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn our_flags(job: &Command, theirs: &str) -> Option<String> {
    let name = theirs.trim_start_matches('-');
    let others = FOREIGN_FLAGS.iter().filter(|(names, _)| names.contains(&name)).map(|(_, ours)| *ours);
    let existing = |names: Vec<&str>| {
        let flags = names.into_iter().map(|name| format!("--{}", name.replace('_', "-")));
        let flags: Vec<_> = flags.filter(|flag| find_flag(job, flag).is_some()).collect();
        (!flags.is_empty()).then(|| format!("'{}'", flags.join("' or '")))
    };
    existing(vec![name]).or_else(|| existing(Scene::keys_for(name).into_iter().chain(others).collect()))
}
