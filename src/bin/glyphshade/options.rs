//! The flags that several commands share. The doc comments on the fields are the text of `--help`.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use glyphshade::{Format, Limits, Output, Renderer, Subsampling, WarningKind};

use crate::console::Failure;

/// A template, and the values and settings that it is opened with.
#[derive(Args)]
pub struct TemplateFlags {
    /// A TOML or JSON scene file, or a Photoshop file
    pub scene: PathBuf,
    /// Give a value to a {{name}} in the scene, to a layer (Title, Group/Title or #7) or to its key (Title.fill); may repeat
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    pub set: Vec<(String, String)>,
    /// Multiply the scene's scale: 0.5 for a quick preview, 2 for a dense screen
    #[arg(long, value_name = "FACTOR", value_parser = factor)]
    pub scale: Option<f64>,
    /// Also load this font file or folder; may repeat
    #[arg(long, value_name = "PATH")]
    pub fonts: Vec<PathBuf>,
}

/// One scene: a template, and perhaps one row to fill it.
#[derive(Args)]
#[command(mut_group("RowFlags", |group| group.requires("rows")))]
pub struct SceneFlags {
    #[command(flatten)]
    pub template_flags: TemplateFlags,
    /// Take the values from a row of this table, workbook or folder of posts
    #[arg(long, value_name = "FILE")]
    pub rows: Option<PathBuf>,
    /// Which row, counted from 1 as {{#}} is
    #[arg(long, value_name = "N", default_value_t = 1, requires = "rows")]
    pub row: usize,
    #[command(flatten)]
    pub row_flags: RowFlags,
}

/// How a file of rows is read.
#[derive(Args)]
pub struct RowFlags {
    /// The workbook's sheet [default: the active one, or the first that has the columns]
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// The rows' text encoding, such as gb18030 [default: utf-8]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
    /// Count and draw empty rows too, so that frames keep time
    #[arg(long)]
    pub keep_empty: bool,
    /// Count and draw the rows that the sheet hides or filters too
    #[arg(long)]
    pub hidden_rows: bool,
}

/// Where one picture goes, and in which format.
#[derive(Args)]
pub struct Destination {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    #[command(flatten)]
    pub output_flags: OutputFlags,
}

/// How pictures are encoded.
#[derive(Args, Default)]
pub struct OutputFlags {
    /// png, jpg, webp or pam, if the extension does not say
    #[arg(long)]
    format: Option<Format>,
    /// From 1 to 100, for JPEG (default 90) and WebP, which it makes lossy
    #[arg(long, value_parser = value_parser!(u8).range(1..=100))]
    quality: Option<u8>,
    /// Take the best quality whose file is no larger than this, such as 2MB or 300KB
    #[arg(long, value_name = "BYTES", value_parser = bytes)]
    max_bytes: Option<u64>,
    /// The resolution of a JPEG's colour: 4:4:4, 4:2:2 or 4:2:0 [default: 4:4:4 from quality 90, else 4:2:0]
    #[arg(long, value_name = "RATIO")]
    subsampling: Option<Subsampling>,
    /// Spend far more time on a smaller PNG or lossless WebP file of the same pixels
    #[arg(long)]
    smallest: bool,
}

/// The renderer's settings: its warnings, its limits, the files that it may read, and its fonts' aliases.
#[derive(Args)]
pub struct RendererFlags {
    /// Fail on any warning
    #[arg(long)]
    strict: bool,
    #[arg(long, value_name = "KIND", value_delimiter = ',', help = allow_help())]
    allow: Vec<WarningKind>,
    #[command(flatten)]
    pub limit_flags: LimitFlags,
    /// Let cells and the links in SVG files also name the files in this folder; may repeat
    #[arg(long, value_name = "FOLDER", conflicts_with = "no_files")]
    allow_files: Vec<PathBuf>,
    /// Let the scene read pictures, fonts and styles only from this folder
    #[arg(long, value_name = "FOLDER")]
    confine: Option<PathBuf>,
    /// Let the scene read no files
    #[arg(long, conflicts_with = "confine")]
    no_files: bool,
    /// Draw in FONT wherever the font NAME is asked for; may repeat
    #[arg(long, value_name = "NAME=FONT", value_parser = pair)]
    font_alias: Vec<(String, String)>,
}

/// Changes to the default limits.
#[derive(Args)]
pub struct LimitFlags {
    /// Change a limit: side, pixels, size, length, characters, marks, layers, effects, group_depth,
    /// style_depth, edges, file_bytes, memory or work; may repeat
    #[arg(long, value_name = "NAME=NUMBER", value_parser = limit)]
    limit: Vec<(String, u64)>,
}

fn allow_help() -> String {
    let kinds: Vec<_> = WarningKind::all().iter().map(ToString::to_string).collect();
    format!("Keep silent about a kind of warning, even under --strict (may repeat) [{}]", kinds.join(", "))
}

/// Parses `NAME=VALUE`.
pub fn pair(text: &str) -> Result<(String, String), Failure> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

/// Parses `NAME=NUMBER`. The name is checked here, so that a wrong one counts as wrong usage.
fn limit(text: &str) -> Result<(String, u64), Failure> {
    let (name, number) = pair(text)?;
    let maximum = match number.trim().strip_suffix('s') {
        Some(seconds) if name.trim().eq_ignore_ascii_case("work") => nanoseconds(seconds)?,
        _ => bytes(&number)?,
    };
    Limits::new().set(&name, maximum)?;
    Ok((name, maximum))
}

/// Converts a number of seconds to the unit of the limit `work`.
fn nanoseconds(seconds: &str) -> Result<u64, Failure> {
    match seconds.trim().parse::<f64>() {
        Ok(seconds) if seconds.is_finite() && seconds >= 0.0 => Ok((seconds * 1e9).round() as u64),
        _ => Err("write a number of seconds, such as 60s".into()),
    }
}

/// Parses a scale, such as `0.5` or `2x`.
fn factor(text: &str) -> Result<f64, Failure> {
    match text.trim().trim_end_matches(['x', '×']).parse() {
        Ok(factor) if (0.001..=1000.0).contains(&factor) => Ok(factor),
        _ => Err("write a number from 0.001 to 1000".into()),
    }
}

/// Parses a number with an optional unit, such as `300KB`. A megabyte is a million bytes, which is under an
/// upload limit whichever way that limit is counted.
fn bytes(text: &str) -> Result<u64, Failure> {
    const UNITS: [(&str, u64); 7] = [
        ("", 1),
        ("k", 1000),
        ("m", 1_000_000),
        ("g", 1_000_000_000),
        ("ki", 1 << 10),
        ("mi", 1 << 20),
        ("gi", 1 << 30),
    ];
    let text = text.to_lowercase().replace([' ', '_'], "");
    let text = text.strip_suffix('b').unwrap_or(&text);
    for (unit, size) in UNITS {
        let Some(number) = text.strip_suffix(unit) else { continue };
        // A whole number is tried first, because a float would round a large one.
        if let Ok(whole) = number.parse::<u64>() {
            return Ok(whole.saturating_mul(size));
        }
        if let Ok(fractional) = number.parse::<f64>()
            && (0.0..f64::INFINITY).contains(&fractional)
        {
            return Ok((fractional * size as f64).round() as u64);
        }
    }
    Err("write a number, with a unit if you like: 2000000, 300KB, 1.5MB or 2MiB".into())
}

impl Destination {
    /// Makes a destination whose extension alone decides how it is encoded.
    pub fn file(output: PathBuf) -> Self {
        Self { output, output_flags: OutputFlags::default() }
    }

    /// Returns the format that --format names, or else the one that the extension names.
    pub fn format(&self) -> Option<Format> {
        self.output_flags.format.or_else(|| self.output.extension()?.to_str()?.parse().ok())
    }
}

impl OutputFlags {
    pub fn output(&self) -> Output {
        let mut output = Output::new().smallest(self.smallest);
        if let Some(format) = self.format {
            output = output.format(format);
        }
        if let Some(subsampling) = self.subsampling {
            output = output.subsampling(subsampling);
        }
        if let Some(quality) = self.quality {
            output = output.quality(quality);
        }
        if let Some(max_bytes) = self.max_bytes {
            output = output.max_bytes(max_bytes);
        }
        output
    }
}

impl LimitFlags {
    pub fn limits(&self) -> Result<Limits, Failure> {
        let mut limits = Limits::new();
        for (name, maximum) in &self.limit {
            limits = limits.set(name, *maximum)?;
        }
        Ok(limits)
    }
}

impl RendererFlags {
    pub fn renderer(&self) -> Result<Renderer, Failure> {
        let mut renderer = Renderer::new().limits(self.limit_flags.limits()?).strict(self.strict);
        for &kind in &self.allow {
            renderer = renderer.allow(kind);
        }
        for (name, font) in &self.font_alias {
            renderer = renderer.font_alias(name, font);
        }
        for folder in &self.allow_files {
            check_folder("--allow-files", folder)?;
            renderer = renderer.allow_files(folder);
        }
        if let Some(folder) = &self.confine {
            check_folder("--confine", folder)?;
            renderer = renderer.confine(folder);
        } else if self.no_files {
            renderer = renderer.no_files();
        }
        Ok(renderer)
    }
}

fn check_folder(flag: &str, folder: &Path) -> Result<(), Failure> {
    if !folder.is_dir() {
        return Err(format!("{flag}: {} is not a folder", folder.display()).into());
    }
    Ok(())
}
