//! Numbers as people write them.

/// Also takes a typographer's minus, and a decimal comma unless that may separate thousands.
pub(super) fn parse_number(text: &str) -> Option<f64> {
    if is_ambiguous(text) {
        return None;
    }
    text.parse().ok().or_else(|| {
        let plain = text.replacen(['−', '–'], "-", 1);
        let has_decimals = plain.split_once(',').is_some_and(|(whole, decimals)| {
            whole.ends_with(|c: char| c.is_ascii_digit())
                && decimals.starts_with(|c: char| c.is_ascii_digit())
        });
        if has_decimals { plain.replacen(',', ".", 1) } else { plain }.parse().ok()
    })
}

/// Whether it starts as "1,234" does, which is 1234 in some countries and 1.234 in others.
pub(super) fn is_ambiguous(text: &str) -> bool {
    let Some((whole, rest)) = text.trim().trim_start_matches(['+', '-', '−', '–']).split_once(',') else {
        return false;
    };
    matches!(whole.parse(), Ok(1..=999u16)) && rest.bytes().take_while(u8::is_ascii_digit).count() == 3
}

pub(crate) fn starts_as_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit() || "+-.−–".contains(c))
}
