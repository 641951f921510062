//! What the command can tell of itself: fonts, styles and its manual.

use glyphshade::{FontFamily, Renderer, Style};

use crate::console::{Failure, print};

/// Those with `word` in a name that draw all of `covering`. There is at least one.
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

pub fn fonts(families: &[FontFamily]) -> Result<(), Failure> {
    let lines = families.iter().map(|family| {
        let weights: Vec<_> = family.weights().iter().map(u16::to_string).collect();
        let italic = if family.has_italic() { ", italic" } else { "" };
        let place = family
            .file()
            .map_or("built in".into(), |file| crate::console::printable(&file.to_string_lossy()));
        format!("{}\t{}{italic}\t{place}\n", family.names().join(", "), weights.join(" "))
    });
    print(lines.collect::<String>())
}

pub fn styles() -> Result<(), Failure> {
    print(
        Style::all()
            .iter()
            .map(|style| format!("{:12} {}\n", style.name(), style.description()))
            .collect::<String>(),
    )
}

pub fn pack(names: &[String]) -> Result<(), Failure> {
    let line = |(name, number): (&String, usize)| format!("{number}\t{}\n", crate::console::printable(name));
    print(names.iter().zip(1..).map(line).collect::<String>())
}

/// One page, with a section for each command.
pub fn manual() -> Result<Vec<u8>, Failure> {
    let (mut command, mut page) = (crate::help::laid_out().disable_help_subcommand(true), Vec::new());
    command.build();
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    for job in command.get_subcommands() {
        page.extend(format!(".SH \"GLYPHSHADE {}\"\n", job.get_name().to_uppercase()).bytes());
        let (man, mut sections) = (clap_mangen::Man::new(job.clone()), Vec::new());
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        page.extend(String::from_utf8(sections)?.replace("\n.SH ", "\n.SS ").bytes());
    }
    Ok(page)
}
