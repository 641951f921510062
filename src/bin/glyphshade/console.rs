//! Writing to standard output and standard error, with no panic on a closed pipe and no raw control characters.

use std::io::{IsTerminal, Write};

/// Any error that ends the command with exit code 1.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Spells out control characters, which could otherwise drive the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.into() }).collect()
}

/// Escapes the control characters that JSON leaves raw, which are all but the first 32. They can stand only
/// within its strings, so the JSON means the same.
pub fn json_for_terminal(json: &str) -> String {
    json.chars()
        .map(|c| if c.is_control() && c != '\n' { format!("\\u{:04x}", u32::from(c)) } else { c.into() })
        .collect()
}

/// Writes one line of a message to standard error.
pub fn say(line: String) {
    // If standard error is gone there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{}", printable(&line));
}

/// Writes a result to standard output, as it is.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut out = std::io::stdout().lock();
    out.write_all(bytes.as_ref())
        .and_then(|()| out.flush())
        .map_err(|cause| format!("cannot write to standard output: {cause}").into())
}

/// Returns standard output without its line buffer, which searches every picture for a line break.
pub fn unbuffered_output() -> std::io::Result<std::fs::File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&std::io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&std::io::stdout()).try_clone_to_owned();
    handle.map(Into::into)
}

/// Fails if a picture's bytes would go to a terminal.
pub fn refuse_terminal() -> Result<(), Failure> {
    if std::io::stdout().is_terminal() {
        return Err("a picture cannot be written to the terminal; pipe it, or give -o a file name".into());
    }
    Ok(())
}
