//! An output may replace a picture that its own command line names, and no other input.

use std::path::{Component, Path, PathBuf};

use clap::ArgMatches;
use glyphshade::Rendered;
use glyphshade::interop::image::guess_format;

use crate::console::Failure;
use crate::options::Filled;

/// The arguments that may name an input.
#[derive(Default)]
pub struct Named(Vec<String>);

impl Named {
    pub fn in_flags(flags: &ArgMatches) -> Self {
        let ids = flags.ids().map(|id| id.as_str()).filter(|id| !["output", "words"].contains(id));
        let values = ids.filter_map(|id| flags.try_get_raw(id).ok().flatten()).flatten();
        Self(values.map(|value| value.to_string_lossy().into()).collect())
    }

    /// A path in `--set` is relative to the scene.
    pub fn in_values(filled: &Filled) -> Self {
        let folder = filled.scene.parent().unwrap_or(Path::new(""));
        Self(filled.set.iter().map(|(_, value)| folder.join(value.trim()).to_string_lossy().into()).collect())
    }

    pub fn spare_inputs(&self, rendered: &Rendered, output: &Path) -> Result<(), Failure> {
        let is_picture = |file| std::fs::read(file).is_ok_and(|bytes| guess_format(&bytes).is_ok());
        match rendered.input_at(output) {
            Some(input) if !(self.includes(&input.to_string_lossy()) && is_picture(input)) => {
                let input = input.display();
                Err(format!(
                    "the picture would replace {input}, which it is drawn from. Give -o another name"
                )
                .into())
            }
            _ => Ok(()),
        }
    }

    /// Alone, or among the words of a flag such as `--background "a.png darken=0.3"`.
    fn includes(&self, path: &str) -> bool {
        let is_edge = |next: Option<char>| next.is_none_or(|c| c.is_whitespace() || "=\"'()".contains(c));
        self.0.iter().any(|value| {
            value.match_indices(path).any(|(at, _)| {
                is_edge(value[..at].chars().next_back()) && is_edge(value[at + path.len()..].chars().next())
            })
        })
    }
}

pub fn spare_rows(rows: &Path, output: &Path) -> Result<(), Failure> {
    // Writing makes any missing folder, after which "new/.." leads back.
    let follow = |mut path: PathBuf, step| {
        match step {
            Component::ParentDir => _ = path.pop(),
            step => path.push(step),
        }
        path.canonicalize().unwrap_or(path)
    };
    let output = std::path::absolute(output)?.components().fold(PathBuf::new(), follow);
    if rows.canonicalize().is_ok_and(|rows| rows == output) {
        return Err(
            format!("the picture would replace the rows, {}. Give -o another name", rows.display()).into()
        );
    }
    Ok(())
}
