//! Telling users of the characters that their fonts do not draw.

use super::options::MissingGlyphs;
use crate::error::{Error, ErrorKind, Result};
use crate::font::{Face, Need, is_emoji, is_invisible};
use crate::warning::{Warning, WarningKind};

fn code_point(character: char) -> String {
    let shown = character.is_alphanumeric() || is_emoji(&character.to_string());
    format!("U+{:04X}{}", u32::from(character), if shown { format!(" ({character})") } else { String::new() })
}

pub(super) fn report_missing(
    mut missing: Vec<(char, Need)>,
    policy: MissingGlyphs,
) -> Result<Option<Warning>> {
    const MOST_NAMED: usize = 8;
    let mut seen = std::collections::HashSet::new();
    missing.retain(|&(character, _)| seen.insert(character));
    if missing.is_empty() {
        return Ok(None);
    }
    let mut named = missing
        .iter()
        .take(MOST_NAMED)
        .map(|&(character, _)| code_point(character))
        .collect::<Vec<_>>()
        .join(", ");
    if missing.len() > MOST_NAMED {
        named += &format!(" or {} more", missing.len() - MOST_NAMED);
    }
    let mut seen = std::collections::HashSet::new();
    let advice: Vec<_> = missing
        .iter()
        .map(|(_, need)| need.advice())
        .filter(|advice| seen.insert(advice.clone()))
        .take(3)
        .collect();
    let remedy = format!("Install {}, or list such a font's file under \"fonts\"", advice.join(" and "));
    let outcome = match policy {
        MissingGlyphs::Error => {
            let message =
                format!("no font has {named}. {remedy}, or set missing_glyphs to \"skip\" or \"box\"");
            return Err(Error::new(ErrorKind::MissingGlyph, message));
        }
        MissingGlyphs::Skip => "left out",
        MissingGlyphs::Box => "drawn as a box",
    };
    Ok(Some(Warning::new(
        WarningKind::MissingGlyph,
        format!("no font has {named}, which is {outcome}. {remedy}"),
    )))
}

/// A half-copied font can be whole in length, and full of zeros where its outlines should be. Each cluster is
/// its text, its face and whether it has ink.
pub(super) fn report_empty<'a>(
    mut clusters: impl Iterator<Item = (&'a str, &'a Face, bool)> + Clone,
) -> Result<Option<Warning>> {
    let letter = |text: &str| text.chars().next().filter(|&c| c.is_alphanumeric() && !is_invisible(c));
    let mut empty = clusters.clone().filter(|&(_, _, inked)| !inked);
    let Some((face, letter)) = empty.find_map(|(text, face, _)| Some((face, letter(text)?))) else {
        return Ok(None);
    };
    let message =
        format!("the font {} draws nothing for {}; it may be damaged", face.label, code_point(letter));
    if clusters.all(|(_, _, inked)| !inked) {
        return Err(Error::new(ErrorKind::Font, message));
    }
    Ok(Some(Warning::new(WarningKind::Font, message)))
}
