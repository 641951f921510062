//! Comments in JSON, which people write although the standard has none.

use std::borrow::Cow;

/// Replaces each `// …`, `# …` and `/* … */` outside a string with spaces. Line numbers and byte offsets stay as
/// they were, so that errors point at the right place.
pub(crate) fn without_comments(json: &str) -> Cow<'_, str> {
    let mut blanked = Cow::Borrowed(json);
    let mut at = 0;
    while let Some(skipped) = json[at..].find(['"', '/', '#']) {
        at += skipped;
        let rest = &json[at..];
        let comment_length = match rest.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => match rest[2..].find("*/") {
                Some(inside) => inside + "/**/".len(),
                // A comment that is never closed stays, for the parser to refuse.
                None => break,
            },
            _ => {
                at += if rest.starts_with('"') { string_length(rest) } else { 1 };
                continue;
            }
        };
        let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
        let spaces: String = rest[..comment_length].bytes().map(blank).collect();
        blanked.to_mut().replace_range(at..at + comment_length, &spaces);
        at += comment_length;
    }
    blanked
}

/// Measures the string that `text` starts with, in bytes and with its quotes. A string that is not closed ends with
/// its line, so that it does not hide the comments of later lines.
fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'\n' || (byte == b'"' && !is_escaped) {
            return at + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    text.len()
}
