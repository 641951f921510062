//! Comparing font names, and reading the weight, width and slant that their words state.

/// What the style words in a name say. Widths are percentages of the normal one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct StyleWords {
    pub weight: Option<f32>,
    pub width: Option<f32>,
    pub italic: bool,
}

#[derive(Clone, Copy)]
enum Meaning {
    Weight(f32),
    Width(f32),
    Italic,
    Regular,
}

struct Word<'a> {
    start: usize,
    text: &'a str,
    meaning: Option<Meaning>,
}

fn plain(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&c| !is_separator(c)).flat_map(char::to_lowercase)
}

fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '-' | '_')
}

/// The same for all spellings of a name: without letter case, spaces, hyphens or underscores.
pub(super) fn key(name: &str) -> String {
    plain(name).collect()
}

pub(super) fn same_name(a: &str, b: &str) -> bool {
    plain(a).eq(plain(b))
}

pub(super) fn starts_with_name(name: &str, start: &str) -> bool {
    let mut name = plain(name);
    plain(start).all(|character| name.next() == Some(character))
}

fn meaning(word: &str) -> Option<Meaning> {
    Some(match key(word).as_str() {
        "thin" | "hairline" | "w1" => Meaning::Weight(100.0),
        "extralight" | "ultralight" | "w2" => Meaning::Weight(200.0),
        "light" | "w3" => Meaning::Weight(300.0),
        "semilight" | "demilight" => Meaning::Weight(350.0),
        "medium" | "w5" => Meaning::Weight(500.0),
        "semibold" | "demibold" | "demi" | "w6" => Meaning::Weight(600.0),
        "bold" | "w7" => Meaning::Weight(700.0),
        "extrabold" | "ultrabold" | "w8" => Meaning::Weight(800.0),
        "black" | "heavy" | "w9" => Meaning::Weight(900.0),
        "extrablack" | "ultrablack" => Meaning::Weight(950.0),
        "ultracondensed" => Meaning::Width(50.0),
        "extracondensed" | "compressed" => Meaning::Width(62.5),
        "condensed" | "cond" | "narrow" => Meaning::Width(75.0),
        "semicondensed" => Meaning::Width(87.5),
        "semiexpanded" => Meaning::Width(112.5),
        "expanded" | "extended" | "wide" => Meaning::Width(125.0),
        "extraexpanded" => Meaning::Width(150.0),
        "ultraexpanded" => Meaning::Width(200.0),
        "italic" | "oblique" => Meaning::Italic,
        "regular" | "normal" | "book" | "roman" | "w4" => Meaning::Regular,
        _ => return None,
    })
}

/// Words end at separators and before a capital, as in `Poppins-SemiBoldItalic`.
fn words(name: &str) -> Vec<Word<'_>> {
    let (mut starts, mut before) = (Vec::new(), ' ');
    for (at, character) in name.char_indices() {
        let is_hump = before.is_lowercase() && character.is_uppercase();
        if !is_separator(character) && (is_separator(before) || is_hump) {
            starts.push(at);
        }
        before = character;
    }
    let mut words: Vec<Word<'_>> = Vec::new();
    for (index, &start) in starts.iter().enumerate() {
        let end = starts.get(index + 1).copied().unwrap_or(name.len());
        let from = |start| Word { start, text: &name[start..end], meaning: meaning(&name[start..end]) };
        // "Extra Bold" is one word, and "Old Italic" is a script.
        let pair = words.last().map(|last| from(last.start));
        match pair.filter(|pair| pair.meaning.is_some() || same_name(pair.text, "Old Italic")) {
            Some(pair) => drop(words.splice(words.len() - 1.., [pair])),
            None => words.push(from(start)),
        }
    }
    words
}

impl StyleWords {
    fn of(words: &[Word<'_>]) -> Self {
        let mut style = Self::default();
        for meaning in words.iter().filter_map(|word| word.meaning) {
            match meaning {
                Meaning::Weight(weight) => style.weight = Some(weight),
                Meaning::Width(width) => style.width = Some(width),
                Meaning::Italic => style.italic = true,
                Meaning::Regular => {}
            }
        }
        style
    }
}

/// A name without the style words that end it, and what they say.
pub(super) fn split_style(name: &str) -> (&str, StyleWords) {
    let words = words(name);
    let stem_words = words.iter().rposition(|word| word.meaning.is_none()).unwrap_or(0) + 1;
    let style = words.get(stem_words..).unwrap_or_default();
    let end = style.first().map_or(name.len(), |word| word.start);
    (name[..end].trim_end_matches(is_separator), StyleWords::of(style))
}

/// A PostScript name as a font menu has it: "Times New Roman Bold" for `TimesNewRomanPS-BoldMT`.
pub(super) fn menu_name(name: &str) -> String {
    let words = words(name).into_iter().map(|word| word.text.trim_end_matches(is_separator));
    let words = words.filter(|word| !["MT", "PS", "PSMT"].contains(word));
    words.map(|word| if word == "It" { "Italic" } else { word }).collect::<Vec<_>>().join(" ")
}

/// What a style name says, and its other words, such as the "outline" of "Bold Outline".
pub(super) fn read_style(style_name: &str) -> (StyleWords, String) {
    let words = words(style_name);
    let others = words.iter().filter(|word| word.meaning.is_none()).flat_map(|word| plain(word.text));
    (StyleWords::of(&words), others.filter(|c| !c.is_ascii_digit()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_at_the_end_are_style() {
        for (name, stem, weight, width, italic) in [
            ("Poppins-SemiBoldItalic", "Poppins", Some(600.0), None, true),
            ("Outfit Thin Extra Bold", "Outfit", Some(800.0), None, false),
            ("Demo Bold Semi Condensed", "Demo", Some(700.0), Some(87.5), false),
            ("Moonlight", "Moonlight", None, None, false),
            ("Black Ops One", "Black Ops One", None, None, false),
            ("Noto Sans Old Italic", "Noto Sans Old Italic", None, None, false),
            ("Bold", "Bold", None, None, false),
            ("", "", None, None, false),
        ] {
            assert_eq!(split_style(name), (stem, StyleWords { weight, width, italic }));
        }
    }
}
