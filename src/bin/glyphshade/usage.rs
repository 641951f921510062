//! Reading the command line as people type it.

use std::ffi::OsString;

/// Joins `--drop-shadow "-4 4"` into one argument, since clap would take the value for a flag.
pub fn with_negative_values_attached() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = Vec::new();
    for argument in std::env::args_os() {
        let is_negative = matches!(argument.as_encoded_bytes(), [b'-', b'0'..=b'9' | b'.', ..]);
        let takes_it = |flag: &&mut OsString| {
            flag.to_str().is_some_and(|flag| flag.starts_with("--") && flag.len() > 2 && !flag.contains('='))
        };
        match arguments.last_mut().filter(takes_it).filter(|_| is_negative) {
            Some(flag) => flag.extend(["=".into(), argument]),
            None => arguments.push(argument),
        }
    }
    arguments
}
