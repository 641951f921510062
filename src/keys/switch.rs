//! The words with which people and spreadsheets switch something on or off.

/// These are lower case. After the English words come "yes" in other languages, and then what Excel and LibreOffice
/// write for TRUE in theirs.
const ON: &str = "true yes y on 1 \
    是 はい 예 네 ja oui sí si sì sim tak да \
    真 참 wahr vrai verdadero verdadeiro vero waar sand sann sant tosi prawda pravda igaz doğru adevărat cert \
    истина істина αληθες αληθές αληθής จริง benar";

/// These are the opposites of [`ON`], in the same order.
const OFF: &str = "false no n off \
    否 いいえ 아니요 아니오 nein nee nej nei non não nie нет \
    假 偽 거짓 falsch faux falso onwaar falsk falskt usann epätosi fałsz nepravda yanlış yanliş fals \
    ложь хибність ψευδες ψευδές ψευδής เท็จ";

/// Indonesian and Hungarian spreadsheets write these for FALSE. In small letters they are people's names.
const OFF_IN_CAPITALS: [&str; 2] = ["SALAH", "HAMIS"];

/// No word of either list is longer than this, so a longer text needs no lower-case copy.
const MAX_WORD_BYTES: usize = 24;

/// Returns whether a text says on or off, or `None` if it says neither. Letter case and outer spaces are ignored.
pub(crate) fn switch(text: &str) -> Option<bool> {
    // Every default is one of Rust's own two words, and each picture reads a dozen of them.
    if let Ok(plain) = text.parse() {
        return Some(plain);
    }
    let text = text.trim();
    // A spreadsheet may write 0 as 0.00.
    let is_zero = text.contains('0') && text.chars().all(|c| "0.,".contains(c));
    if is_zero || OFF_IN_CAPITALS.contains(&text) {
        return Some(false);
    }
    if text.len() > MAX_WORD_BYTES {
        return None;
    }
    let word = text.to_lowercase();
    let is_among = |words: &str| words.split(' ').any(|known| known == word);
    if is_among(OFF) { Some(false) } else { is_among(ON).then_some(true) }
}
