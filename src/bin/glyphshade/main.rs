//! The `glyphshade` command. It uses only the library's public API.

mod arguments;
mod batch;
mod console;
mod design;
mod draw;
mod each;
mod font_sheet;
mod help;
mod hints;
mod interrupt;
mod key_flags;
mod layer_sheet;
mod listings;
mod one_layer;
mod options;
mod pack_sheet;
mod repeats;
mod source;
mod style_sheet;
mod usage;
mod watch;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgMatches, FromArgMatches};
use glyphshade::{Image, Limits, Renderer, Scene, Template, Text, WarningKind};

use arguments::{Cli, Job};
use console::{Failure, print, say};
use draw::draw;
use options::Destination;

// mimalloc asks for huge pages. Without them, page faults take a quarter of the time of a process that draws
// one picture.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let matches = usage::parse(std::env::args_os().collect());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit());
    let flags = matches.subcommand().map_or(&matches, |(_, flags)| flags);
    run(cli.job, flags).unwrap_or_else(|failure| {
        say(format!("error: {}", hints::describe(&failure)));
        ExitCode::FAILURE
    })
}

/// Runs one command. `flags` also holds the flags for scene keys, which `Job` has no fields for.
fn run(job: Job, flags: &ArgMatches) -> Result<ExitCode, Failure> {
    match job {
        Job::Text { words, destination, renderer_flags } => {
            let text = Text::new(one_layer::read_text(&words)?);
            let renderer = renderer_flags.renderer()?;
            draw(&renderer, &one_layer::scene("text", text.into(), flags)?, &destination)?;
        }
        Job::Image { file, destination, renderer_flags } => {
            let renderer = renderer_flags.renderer()?;
            draw(&renderer, &one_layer::scene("image", Image::new(file).into(), flags)?, &destination)?;
        }
        Job::Render { scene, each_flags, destination, watch, renderer_flags } => {
            if each_flags.is_given() {
                return each::render(&scene, &each_flags, &renderer_flags, &destination);
            }
            draw::render(&scene, &renderer_flags, &destination, watch)?
        }
        Job::Measure { scene, renderer_flags } => {
            let renderer = renderer_flags.renderer()?;
            let rows = source::rows_of_scene(&scene)?;
            let measurement = renderer.measure(&source::scene(&scene, rows, &renderer_flags, &renderer)?)?;
            print(console::json_for_terminal(&measurement.to_json()) + "\n")?;
        }
        Job::Batch(job) => return batch::run(&job),
        Job::Layers { file, json, output, fonts, renderer_flags } => {
            let template = Template::open_with(file, &renderer_flags.limit_flags.limits()?)?;
            let template = fonts.iter().fold(template, Template::add_fonts);
            let renderer = renderer_flags.renderer()?;
            match output {
                Some(output) => design::draw_layers(&template, &renderer, output)?,
                None => design::list_layers(&template, &renderer, json)?,
            }
        }
        Job::Import { file, output, force, limit_flags } => {
            design::import(&Template::open_with(file, &limit_flags.limits()?)?, &output, force)?
        }
        Job::Fonts { word, covering, output } => {
            show_fonts(&word.unwrap_or_default(), &covering.unwrap_or_default(), output)?
        }
        Job::Styles { pack: Some(pack), output, text, size } => {
            show_pack(&pack, output, text.as_deref(), size)?
        }
        Job::Styles { pack: None, output: None, .. } => listings::styles()?,
        Job::Styles { pack: None, output: Some(output), text, size } => {
            let sheet = style_sheet::style_sheet(text.as_deref(), size);
            draw(&Renderer::new(), &sheet, &Destination::file(output))?;
        }
        Job::Schema => print(Scene::schema() + "\n")?,
        Job::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut arguments::command(), "glyphshade", &mut script);
            print(script)?;
        }
        Job::Man => print(listings::manual()?)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Lists the fonts that have `word` in a name and every character of `text`, or draws `text` in each.
fn show_fonts(word: &str, text: &str, output: Option<PathBuf>) -> Result<(), Failure> {
    let renderer = font_sheet::renderer();
    let families = listings::families(&renderer, word, text)?;
    match output {
        Some(output) => draw(&renderer, &font_sheet::font_sheet(&families, text), &Destination::file(output)),
        None => listings::fonts(&families),
    }
}

/// Lists the styles of a Photoshop pack, or draws them all.
fn show_pack(pack: &Path, output: Option<PathBuf>, sample: Option<&str>, size: f64) -> Result<(), Failure> {
    // A pack may hold more styles than a scene has layers by default.
    let renderer = Renderer::new().limits(Limits::new().layers(u64::MAX)).allow(WarningKind::LowContrast);
    let names = renderer.style_names(pack)?;
    if names.is_empty() {
        return Err(format!("{} has no styles", pack.display()).into());
    }
    match output {
        Some(output) => {
            draw(&renderer, &pack_sheet::pack_sheet(pack, &names, sample, size), &Destination::file(output))
        }
        None => listings::pack(&names),
    }
}
