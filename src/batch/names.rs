//! File names from cells: safe on every system, and inside the output folder.

use std::path::{PathBuf, is_separator};

use crate::error::{Error, Result, quoted};
use crate::keys::{TemplatePart, TemplateText};

/// File systems allow 255 bytes, and some tools add to a name.
const LONGEST_STEM: usize = 200;

/// Only the folders and names that a cell has a part in are made safe. The rest is the caller's own.
pub(super) fn file_name(pattern: &str, cell: impl Fn(&str) -> Result<String>) -> Result<PathBuf> {
    let pattern = TemplateText::parse(pattern);
    let (mut path, mut component, mut filled_by) = (String::new(), String::new(), None);
    let mut finish = |component: &mut String, filled_by: &mut Option<&str>, is_last: bool| -> Result<()> {
        let component = std::mem::take(component);
        path += &filled_by
            .take()
            .map_or(Ok(component.clone()), |name| safe_component(&component, name, is_last))?;
        Ok(())
    };
    for part in pattern.parts()? {
        match part {
            TemplatePart::Placeholder(blank) => {
                let forbidden = |c: char| {
                    c.is_control()
                        || "/\\:*?\"<>|".contains(c)
                        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
                };
                let text = blank.formatted(cell(&blank.name)?.trim()).replace(forbidden, "_");
                // A leading dot would hide the file, or climb out of the folder.
                let dots =
                    if component.is_empty() { text.len() - text.trim_start_matches('.').len() } else { 0 };
                component += &("_".repeat(dots) + &text[dots..]);
                filled_by = Some(blank.name.as_str());
            }
            TemplatePart::Literal(text) => {
                for character in text.chars() {
                    if is_separator(character) {
                        finish(&mut component, &mut filled_by, false)?;
                        component.push(character);
                        finish(&mut component, &mut filled_by, false)?;
                    } else {
                        component.push(character);
                    }
                }
            }
        }
    }
    finish(&mut component, &mut filled_by, true)?;
    Ok(path.into())
}

fn safe_component(component: &str, column: &str, has_extension: bool) -> Result<String> {
    let dot = component.rfind('.').filter(|&dot| has_extension && (2..=5).contains(&(component.len() - dot)));
    let (stem, extension) = component.split_at(dot.unwrap_or(component.len()));
    let end = (0..=LONGEST_STEM.min(stem.len())).rev().find(|&end| stem.is_char_boundary(end)).unwrap_or(0);
    // Windows drops a name's last dots and spaces, and keeps some names for devices.
    let stem = if extension.is_empty() { stem[..end].trim_end_matches(['.', ' ']) } else { &stem[..end] };
    if stem.is_empty() {
        return Err(Error::invalid(format!("{} is empty, and the file's name needs it", quoted(column))));
    }
    Ok(format!("{}{stem}{extension}", if names_device(stem) { "_" } else { "" }))
}

/// Windows keeps these names whatever follows a dot, and reads superscripts as digits.
fn names_device(stem: &str) -> bool {
    let name = stem.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port =
        name.strip_prefix("COM").or_else(|| name.strip_prefix("LPT")).and_then(|rest| rest.parse().ok());
    matches!(port, Some('0'..='9' | '¹' | '²' | '³'))
        || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$", "CLOCK$"].contains(&name.as_str())
}
