//! The flags that several commands share.

use std::path::PathBuf;

use clap::{Args, value_parser};
use glyphshade::{Format, Limits, Output, Renderer, Subsampling, WarningKind};

use crate::console::Failure;

#[derive(Args)]
pub struct Filled {
    /// A TOML or JSON scene file, or a Photoshop file
    pub scene: PathBuf,
    /// Give a value to a {{name}} in the scene, or to the layers of that name; may repeat
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    pub set: Vec<(String, String)>,
    /// Multiply the scene's scale: 0.5 for a quick preview, 2 for a dense screen
    #[arg(long, value_name = "FACTOR", value_parser = factor)]
    pub scale: Option<f64>,
    /// Also load this font file or folder; may repeat
    #[arg(long, value_name = "PATH")]
    pub fonts: Vec<PathBuf>,
}

#[derive(Args)]
#[command(mut_group("RowFormat", |group| group.requires("rows")))]
pub struct OneScene {
    #[command(flatten)]
    pub filled: Filled,
    /// Take the values from a row of this table or workbook
    #[arg(long, value_name = "FILE")]
    pub rows: Option<PathBuf>,
    /// Which row, counted from 1 as {{#}} is
    #[arg(long, value_name = "N", default_value_t = 1, requires = "rows")]
    pub row: usize,
    #[command(flatten)]
    pub format: RowFormat,
}

#[derive(Args)]
pub struct RowFormat {
    /// The workbook's sheet [default: the first that has the columns]
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// The rows' text encoding, such as gb18030 [default: utf-8]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
    /// Count and draw empty rows too, so that frames keep time
    #[arg(long)]
    pub keep_empty: bool,
}

#[derive(Args)]
pub struct Destination {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    #[command(flatten)]
    pub encoding: Encoding,
}

#[derive(Args, Default)]
pub struct Encoding {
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

#[derive(Args)]
pub struct Policy {
    /// Fail on any warning
    #[arg(long)]
    strict: bool,
    #[arg(long, value_name = "KIND", value_delimiter = ',', help = allow_help())]
    allow: Vec<WarningKind>,
    #[command(flatten)]
    pub bounds: Bounds,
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

#[derive(Args)]
pub struct Bounds {
    /// Change a limit: side, pixels, size, length, characters, marks, layers, effects, group_depth,
    /// style_depth, edges, file_bytes, memory or work; may repeat
    #[arg(long, value_name = "NAME=NUMBER", value_parser = limit)]
    limit: Vec<(String, u64)>,
}

fn allow_help() -> String {
    let kinds: Vec<_> = WarningKind::all().iter().map(ToString::to_string).collect();
    format!("Keep silent about a kind of warning, even under --strict (may repeat) [{}]", kinds.join(", "))
}

fn pair(text: &str) -> Result<(String, String), Failure> {
    Ok(text
        .split_once('=')
        .map(|(name, value)| (name.into(), value.into()))
        .ok_or("write it as NAME=VALUE")?)
}

fn limit(text: &str) -> Result<(String, u64), Failure> {
    let (name, most) = pair(text)?;
    let most = bytes(&most)?;
    Limits::new().set(&name, most)?;
    Ok((name, most))
}

fn factor(text: &str) -> Result<f64, Failure> {
    let factor = text.trim().trim_end_matches(['x', '×']).parse().ok();
    Ok(factor
        .filter(|factor| (0.001..=1000.0).contains(factor))
        .ok_or("write a number from 0.001 to 1000")?)
}

/// A megabyte is a million bytes, which is under an upload limit whichever way that is counted.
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
    let count = UNITS.iter().find_map(|&(unit, size)| {
        let number = text.strip_suffix('b').unwrap_or(&text).strip_suffix(unit)?;
        let fractional = number.parse::<f64>().ok().filter(|number| number.is_finite() && *number >= 0.0);
        number
            .parse::<u64>()
            .map(|whole| whole.saturating_mul(size))
            .ok()
            .or(fractional.map(|n| (n * size as f64).round() as u64))
    });
    Ok(count.ok_or("write a number, with a unit if you like: 2000000, 300KB, 1.5MB or 2MiB")?)
}

impl Destination {
    pub fn format(&self) -> Option<Format> {
        self.encoding.format.or_else(|| self.output.extension()?.to_str()?.parse().ok())
    }
}

impl Encoding {
    pub fn output(&self) -> Output {
        let output = self.format.map_or(Output::new(), Output::from).smallest(self.smallest);
        let output = self.subsampling.map_or(output, |subsampling| output.subsampling(subsampling));
        let output = self.quality.map_or(output, |quality| output.quality(quality));
        self.max_bytes.map_or(output, |most| output.max_bytes(most))
    }
}

impl Bounds {
    pub fn limits(&self) -> Result<Limits, Failure> {
        Ok(self.limit.iter().try_fold(Limits::new(), |limits, (name, most)| limits.set(name, *most))?)
    }
}

impl Policy {
    pub fn renderer(&self) -> Result<Renderer, Failure> {
        let renderer = Renderer::new().limits(self.bounds.limits()?).strict(self.strict);
        let renderer = self.allow.iter().copied().fold(renderer, Renderer::allow);
        let renderer =
            self.font_alias.iter().fold(renderer, |renderer, (name, font)| renderer.font_alias(name, font));
        if let Some(folder) = self.allow_files.iter().find(|folder| !folder.is_dir()) {
            return Err(format!("--allow-files: {} is not a folder", folder.display()).into());
        }
        let renderer = self.allow_files.iter().fold(renderer, Renderer::allow_files);
        Ok(match &self.confine {
            Some(folder) if !folder.is_dir() => {
                return Err(format!("--confine: {} is not a folder", folder.display()).into());
            }
            Some(folder) => renderer.confine(folder),
            None if self.no_files => renderer.no_files(),
            None => renderer,
        })
    }
}
