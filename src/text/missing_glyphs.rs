//! Telling users of the characters that their fonts do not draw.

use super::choices::MissingGlyphs;
use crate::error::{Error, ErrorKind, Missing, Result};
use crate::font::{Face, Fonts, Need, is_invisible, spelt_out};
use crate::platform::note_missing;
use crate::warning::{Warning, WarningKind};

/// Returns `warnings` with one more at the front, for the `missing` characters. If the policy makes them an
/// error, its message repeats the other warnings, because one of those may be the cause.
pub(super) fn report_missing(
    missing: &[(char, Need)],
    policy: MissingGlyphs,
    fonts: &Fonts<'_>,
    mut warnings: Vec<Warning>,
) -> Result<Vec<Warning>> {
    if missing.is_empty() {
        return Ok(warnings);
    }
    for &(character, _) in missing {
        note_missing(character);
    }
    let (characters, mut needs): (Vec<_>, Vec<_>) =
        missing.iter().map(|&(c, need)| (c.to_string(), need)).unzip();
    let mut seen = std::collections::HashSet::new();
    needs.retain(|&need| seen.insert(need));
    let named = spelt_out(characters.iter().map(String::as_str));
    let remedy = fonts.remedy(&needs);
    let outcome = match policy {
        MissingGlyphs::Error => {
            let causes: String =
                warnings.iter().map(|warning| format!(". Also, {}", warning.message())).collect();
            let message = format!(
                "no font has {named}. {remedy}, or set missing_glyphs to \"skip\" or \"box\"{causes}"
            );
            return Err(Error::new(ErrorKind::MissingGlyph, message)
                .lacking(Missing::Characters(characters.concat())));
        }
        MissingGlyphs::Skip => "left out",
        MissingGlyphs::Box => "drawn as a box",
    };
    let message = format!("no font has {named}, which is {outcome}. {remedy}");
    warnings.insert(0, Warning::new(WarningKind::MissingGlyph, message));
    Ok(warnings)
}

/// Reports the first letter or digit for which its font draws nothing, which shaping can cause by
/// substituting an empty glyph. It is an error if the whole text draws nothing, and otherwise a warning. Each
/// cluster is given as its text, its face and whether it has ink.
pub(super) fn report_empty<'a>(
    mut clusters: impl Iterator<Item = (&'a str, &'a Face, bool)> + Clone,
) -> Result<Option<Warning>> {
    let letter = |text: &str| text.chars().next().filter(|&c| c.is_alphanumeric() && !is_invisible(c));
    let mut empty = clusters.clone().filter(|&(_, _, inked)| !inked);
    let Some((face, letter)) = empty.find_map(|(text, face, _)| Some((face, letter(text)?))) else {
        return Ok(None);
    };
    let message = format!(
        "the font {} draws nothing for {}; it may be damaged",
        face.label,
        spelt_out([&*letter.to_string()])
    );
    if clusters.all(|(_, _, inked)| !inked) {
        return Err(Error::new(ErrorKind::Font, message));
    }
    Ok(Some(Warning::new(WarningKind::Font, message)))
}
