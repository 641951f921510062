//! The listings that the command prints: fonts, styles and its manual page.

use glyphshade::{FontFamily, Renderer, Style};

use crate::console::{Failure, print, printable};

/// Returns the font families that have `word` in a name and every character of `covering`. Finding none is an
/// error.
pub fn families(renderer: &Renderer, word: &str, covering: &str) -> Result<Vec<FontFamily>, Failure> {
    let mut families = renderer.fonts(covering);
    families.retain(|family| {
        family.names().iter().any(|name| name.to_lowercase().contains(&word.to_lowercase()))
    });
    if families.is_empty() {
        let named = if word.is_empty() { String::new() } else { format!(" named like {word:?}") };
        let lacks =
            if covering.is_empty() { "is installed".into() } else { format!("has all of {covering:?}") };
        return Err(format!("no font{named} {lacks}").into());
    }
    Ok(families)
}

/// Prints each family's names, its weights and its file, with tabs between them.
pub fn fonts(families: &[FontFamily]) -> Result<(), Failure> {
    let lines = families.iter().map(|family| {
        let weights: Vec<_> = family.weights().iter().map(u16::to_string).collect();
        let italic = if family.has_italic() { ", italic" } else { "" };
        let place = family.file().map_or("built in".into(), |file| printable(&file.to_string_lossy()));
        format!("{}\t{}{italic}\t{place}\n", family.names().join(", "), weights.join(" "))
    });
    print(String::from_iter(lines))
}

/// Prints each built-in style's name and description.
pub fn styles() -> Result<(), Failure> {
    let line = |style: &Style| format!("{:14} {}\n", style.name(), style.description());
    print(String::from_iter(Style::all().iter().map(line)))
}

/// Prints the names of a pack's styles, each after the number that also picks it.
pub fn pack(names: &[String]) -> Result<(), Failure> {
    let lines = (1..).zip(names).map(|(number, name)| format!("{number}\t{}\n", printable(name)));
    print(String::from_iter(lines))
}

/// Returns one manual page in roff, with a section for each command.
pub fn manual() -> Result<Vec<u8>, Failure> {
    let mut command = crate::help::laid_out().disable_help_subcommand(true);
    let mut page = Vec::new();
    command.build();
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    for job in command.get_subcommands() {
        page.extend(format!(".SH \"GLYPHSHADE {}\"\n", job.get_name().to_uppercase()).bytes());
        let man = clap_mangen::Man::new(job.clone());
        let mut sections = Vec::new();
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        // The command's own sections become subsections.
        page.extend(String::from_utf8(sections)?.replace("\n.SH ", "\n.SS ").bytes());
    }
    Ok(page)
}
