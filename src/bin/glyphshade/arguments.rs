//! The commands and their own flags. `key_flags` adds the flags for scene keys.
//!
//! The doc comments on commands and flags are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Command, CommandFactory, Parser, Subcommand, value_parser};

use crate::console::Failure;
use crate::each::EachFlags;
use crate::key_flags::with_key_flags;
use crate::options::{
    Destination, LimitFlags, OutputFlags, RendererFlags, RowFlags, SceneFlags, TemplateFlags,
};

/// Turns text into finished titles, banners and thumbnails.
#[derive(Parser)]
#[command(
    name = "glyphshade",
    version,
    max_term_width = 110,
    after_help = r#"Examples:
  glyphshade text Hello --style neon --background black -o neon.png
  glyphshade batch card.toml rows.csv -o "out/{{id}}.jpg"

"glyphshade COMMAND --help" lists a command's flags, and --version the version.
The exit code is 0 on success, 1 on any failure and 2 on wrong usage."#
)]
pub struct Cli {
    #[command(subcommand)]
    pub job: Job,
}

#[derive(Subcommand)]
pub enum Job {
    /// Draw one text
    #[command(after_help = r##"Examples:
  glyphshade text "INNER\nSHADOW" --inner-shadow -o title.png
  glyphshade text SALE --font Anton --fill gold --stroke "6 black" -o sale.png
  glyphshade text Hi --style youtube --canvas og --background a.jpg -o hi.jpg"##)]
    Text {
        /// \n breaks the line, \\ is a backslash, and - reads standard input
        #[arg(value_name = "TEXT")]
        words: String,
        #[command(flatten)]
        destination: Destination,
        #[command(flatten)]
        renderer_flags: RendererFlags,
    },
    /// Put effects on one picture
    #[command(
        after_help = "Example:\n  glyphshade image cutout.png --stroke \"12 white\" --drop-shadow -o sticker.png"
    )]
    Image {
        /// A JPEG, PNG, WebP, GIF, BMP or TIFF file
        file: PathBuf,
        #[command(flatten)]
        destination: Destination,
        #[command(flatten)]
        renderer_flags: RendererFlags,
    },
    /// Draw a scene file or a Photoshop file
    #[command(after_help = "Examples:
  glyphshade render card.toml --set title=Hello -o out.jpg --max-bytes 2MB
  glyphshade render card.toml --rows rows.csv --row 3 --watch -o preview.png
  glyphshade render card.toml --each shape=og,story -o \"{{shape}}.jpg\"")]
    Render {
        #[command(flatten)]
        scene: SceneFlags,
        #[command(flatten)]
        each_flags: EachFlags,
        #[command(flatten)]
        destination: Destination,
        /// Draw again whenever a file that the scene reads changes
        #[arg(long, conflicts_with = "each")]
        watch: bool,
        #[command(flatten)]
        renderer_flags: RendererFlags,
    },
    /// Draw a template once for each row of a table
    #[command(after_help = r#"Examples:
  glyphshade batch card.toml rows.csv -o "out/{{id}}.jpg"
  glyphshade batch card.toml rows.xlsx --sheet May -o "out/{{#:3}}.png"
  glyphshade batch card.toml posts -o "out/{{file}}.jpg"
  glyphshade batch frame.toml frames.csv -o - --format pam |
      ffmpeg -f pam_pipe -i - -c:v qtrle title.mov"#)]
    Batch(BatchJob),
    /// Print a scene's sizes, lines, bounds, fonts and contrast as JSON
    #[command(after_help = "Example:\n  glyphshade measure card.toml --set title=Hello")]
    Measure {
        #[command(flatten)]
        scene: SceneFlags,
        #[command(flatten)]
        renderer_flags: RendererFlags,
    },
    /// List a Photoshop file's or a scene's layers, with the names to --set
    #[command(
        after_help = "Examples:\n  glyphshade layers design.psd\n  glyphshade layers design.psd -o sheet.png"
    )]
    Layers {
        /// A .psd or .psb file, or a scene file
        file: PathBuf,
        /// Print them as JSON
        #[arg(long)]
        json: bool,
        /// Draw each layer's number, name and room on the design, in this picture
        #[arg(short, long, value_name = "FILE", conflicts_with = "json")]
        output: Option<PathBuf>,
        /// Also look for fonts in this file or folder; may repeat
        #[arg(long, value_name = "PATH")]
        fonts: Vec<PathBuf>,
        #[command(flatten)]
        renderer_flags: RendererFlags,
    },
    /// Turn a Photoshop file into a scene file to edit, with its pictures beside it
    #[command(after_help = "Example:\n  glyphshade import design.psd -o design/scene.toml")]
    Import {
        /// A .psd or .psb file
        file: PathBuf,
        /// The scene file to write: TOML, or JSON if it ends in .json
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Replace files that exist
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        limit_flags: LimitFlags,
    },
    /// List the fonts that can be named, or draw a text in each
    #[command(after_help = r#"Examples:
  glyphshade fonts noto
  glyphshade fonts --covering "你好" -o sheet.png"#)]
    Fonts {
        /// Only the families with this in a name
        word: Option<String>,
        /// Only the families that have every character of this text
        #[arg(long, value_name = "TEXT")]
        covering: Option<String>,
        /// Draw that text in each family to this file, beside the name to type
        #[arg(short, long, value_name = "FILE", requires = "covering")]
        output: Option<PathBuf>,
    },
    /// List the built-in styles or those of a Photoshop pack, or draw them all
    #[command(after_help = "Examples:\n  glyphshade styles -o sheet.png\n  glyphshade styles pack.asl")]
    Styles {
        /// An .asl file of layer styles
        pack: Option<PathBuf>,
        /// Draw a sheet of them to this file
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Show each style on this text
        #[arg(long, requires = "output")]
        text: Option<String>,
        /// The largest size of the sheet's text, in pixels
        #[arg(long, default_value_t = 100.0, requires = "output")]
        size: f64,
    },
    /// Print the JSON Schema of scene files
    Schema,
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

#[derive(Args)]
pub struct BatchJob {
    #[command(flatten)]
    pub template_flags: TemplateFlags,
    #[command(flatten)]
    pub each_flags: EachFlags,
    /// A CSV, TSV, JSON Lines, JSON, .xlsx, .xls or .ods file, or a folder of Markdown posts
    pub rows: PathBuf,
    /// Each row's file, such as "out/{{id}}.jpg"; or - for all pictures on standard output, in row order
    #[arg(short, long, value_name = "PATTERN", required_unless_present = "check")]
    pub output: Option<String>,
    #[command(flatten)]
    pub output_flags: OutputFlags,
    #[command(flatten)]
    pub row_flags: RowFlags,
    /// How many rows to draw at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Take only rows K, K + N, K + 2N and so on
    #[arg(long, value_name = "K/N", value_parser = shard, default_value = "1/1")]
    pub shard: (usize, usize),
    /// Report on every row, and write none
    #[arg(long)]
    pub check: bool,
    /// Leave out the rows whose file exists, unless it is empty or cut short
    #[arg(long)]
    pub skip_existing: bool,
    /// Write every row's outcome to this file as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Write one picture of the results, with problem rows marked
    #[arg(long, value_name = "FILE")]
    pub contact_sheet: Option<PathBuf>,
    #[command(flatten)]
    pub renderer_flags: RendererFlags,
}

/// Returns the command line for parsing.
pub fn command() -> Command {
    // Only the command in use pays for building its many flags.
    let text = |command: Command| command.defer(|command| with_key_flags(command, "text"));
    let image = |command: Command| command.defer(|command| with_key_flags(command, "image"));
    Cli::command().mut_subcommand("text", text).mut_subcommand("image", image)
}

/// Returns the command line with every flag built at once, so that help and the manual page can rearrange them.
pub fn with_every_flag() -> Command {
    let add = |layer| move |command| with_key_flags(command, layer);
    Cli::command().mut_subcommand("text", add("text")).mut_subcommand("image", add("image"))
}

/// Parses `K/N` into a shard's number and the number of shards.
fn shard(text: &str) -> Result<(usize, usize), Failure> {
    let (number, count) = text.split_once('/').unwrap_or_default();
    match (number.trim().parse(), count.trim().parse()) {
        (Ok(number), Ok(count)) if (1..=count).contains(&number) => Ok((number, count)),
        _ => Err("write it as K/N, with K from 1 to N".into()),
    }
}
