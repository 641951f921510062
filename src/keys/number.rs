//! Numbers as people write them.

/// Parses a number. It also takes a typographer's minus, and a decimal comma unless that may separate thousands.
pub(super) fn parse_number(text: &str) -> Option<f64> {
    if is_ambiguous(text) {
        return None;
    }
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    let mut plain = text.replacen(['−', '–'], "-", 1);
    if has_decimal_comma(&plain) {
        plain = plain.replacen(',', ".", 1);
    }
    plain.parse().ok()
}

/// Says whether the first comma in `text` stands between two digits.
fn has_decimal_comma(text: &str) -> bool {
    let Some((whole, decimals)) = text.split_once(',') else { return false };
    whole.ends_with(|c: char| c.is_ascii_digit()) && decimals.starts_with(|c: char| c.is_ascii_digit())
}

/// Says whether `text` starts as "1,234" does, which is 1234 in some countries and 1.234 in others.
pub(super) fn is_ambiguous(text: &str) -> bool {
    let Some((whole, rest)) = text.trim().trim_start_matches(['+', '-', '−', '–']).split_once(',') else {
        return false;
    };
    matches!(whole.parse(), Ok(1..=999u16)) && rest.bytes().take_while(u8::is_ascii_digit).count() == 3
}

/// Says whether a word of a shorthand is meant as a number or a length, and not as a colour or a keyword.
pub(crate) fn starts_as_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit() || "+-.−–".contains(c))
}
