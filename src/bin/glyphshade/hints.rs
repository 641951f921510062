//! The command's own advice on the library's errors, which name no flags.

use glyphshade::{Error, Missing};

use crate::console::{Failure, printable};

/// Words any failure, and adds a hint if it is one of the library's errors.
pub fn describe(failure: &Failure) -> String {
    failure.downcast_ref().map_or_else(|| failure.to_string(), with_hint)
}

/// Words an error, followed by the flag that would supply what is missing.
pub fn with_hint(error: &Error) -> String {
    match error.missing() {
        Some(Missing::Font { name, stand_in, others, .. }) => {
            let flag = |name: &str, stand_in: &Option<String>| {
                format!(" --font-alias \"{}={}\"", printable(name), stand_in.as_deref().unwrap_or("FONT"))
            };
            let more = String::from_iter(others.iter().map(|(name, stand_in)| flag(name, stand_in)));
            let flags = flag(name, stand_in) + &more;
            format!("{error}. `glyphshade fonts` lists all fonts. To draw in another, add{flags}")
        }
        Some(Missing::Value(name)) => format!("{error}. To set it, write --set \"{name}=…\""),
        Some(Missing::Encoding) => format!("{error}, with --encoding"),
        Some(Missing::Permission(folder)) => {
            format!("{error}. To allow it, add --allow-files \"{}\"", printable(&folder.to_string_lossy()))
        }
        Some(Missing::Limit { name: "memory", needed: Some(bytes), .. }) => {
            format!("{error}. To allow it, add --limit memory={}MB", bytes.div_ceil(1_000_000))
        }
        Some(Missing::Limit { name: "work", needed: Some(nanoseconds), .. }) => {
            format!("{error}. To allow it, add --limit work={}s", nanoseconds.div_ceil(1_000_000_000))
        }
        Some(Missing::Limit { name: "memory", .. }) => {
            format!("{error}. To allow more, add --limit memory=…MB")
        }
        Some(Missing::Limit { name: "work", .. }) => {
            format!("{error}. To allow more, add --limit work=…s")
        }
        _ => error.to_string(),
    }
}
