//! Standard output and error, without panics on a closed pipe and without raw control characters.

use std::io::{IsTerminal, Write};

pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Spells out control characters, which could otherwise drive the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.into() }).collect()
}

/// JSON escapes only the first 32 control characters. The rest can stand only in its strings.
pub fn json_for_terminal(json: &str) -> String {
    json.chars()
        .map(|c| if c.is_control() && c != '\n' { format!("\\u{:04x}", u32::from(c)) } else { c.into() })
        .collect()
}

pub fn say(line: String) {
    // If standard error is gone there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{}", printable(&line));
}

pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut out = std::io::stdout().lock();
    out.write_all(bytes.as_ref())
        .and_then(|()| out.flush())
        .map_err(|cause| format!("cannot write to standard output: {cause}").into())
}

/// Standard output without its line buffer, which searches every picture for a line break.
pub fn unbuffered_output() -> std::io::Result<std::fs::File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&std::io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&std::io::stdout()).try_clone_to_owned();
    handle.map(Into::into)
}

pub fn refuse_terminal() -> Result<(), Failure> {
    if std::io::stdout().is_terminal() {
        return Err("a picture cannot be written to the terminal; pipe it, or give -o a file name".into());
    }
    Ok(())
}
