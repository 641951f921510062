//! The flags that several commands share.

use std::path::PathBuf;

use clap::{Args, value_parser};
use glyphshade::{Format, Limits, Output, Renderer, WarningKind};

use crate::console::Failure;

#[derive(Args)]
pub struct Filled {
    /// A TOML or JSON scene file, or a Photoshop file
    pub scene: PathBuf,
    /// Give a value to a {{name}} in the scene, or to the layers of that name; may repeat
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    pub set: Vec<(String, String)>,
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
    /// Take the best quality whose file is no larger than this
    #[arg(long, value_name = "BYTES")]
    max_bytes: Option<u64>,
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
    Limits::new().set(&name, most.parse()?)?;
    Ok((name, most.parse()?))
}

impl Destination {
    pub fn format(&self) -> Option<Format> {
        self.encoding.format.or_else(|| self.output.extension()?.to_str()?.parse().ok())
    }
}

impl Encoding {
    pub fn output(&self) -> Output {
        let output = self.format.map_or(Output::new(), Output::from);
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
