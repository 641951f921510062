//! The `glyphshade` command. It uses only the library's public API.

mod arguments;
mod batch;
mod console;
mod design;
mod draw;
mod font_sheet;
mod help;
mod hints;
mod interrupt;
mod key_flags;
mod listings;
mod one_layer;
mod options;
mod pack_sheet;
mod repeats;
mod source;
mod style_sheet;
mod usage;
mod watch;

use std::process::ExitCode;

use clap::{ArgMatches, FromArgMatches};
use glyphshade::{Image, Limits, Renderer, Scene, Template, Text, WarningKind};

use arguments::{Cli, Job};
use console::{Failure, print, say};
use draw::draw;
use options::Destination;

// It asks for huge pages, and faults on fresh memory are a quarter of a process that draws one picture.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let matches = usage::parse(std::env::args_os().collect());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|usage| usage.exit());
    run(cli.job, matches.subcommand().map_or(&matches, |(_, flags)| flags)).unwrap_or_else(|failure| {
        say(format!("error: {}", hints::describe(&failure)));
        ExitCode::FAILURE
    })
}

fn run(job: Job, flags: &ArgMatches) -> Result<ExitCode, Failure> {
    match job {
        Job::Text { words, destination, policy } => {
            let layer = Text::new(one_layer::read_text(&words)?);
            draw(&policy.renderer()?, &one_layer::scene("text", layer.into(), flags)?, &destination)?;
        }
        Job::Image { file, destination, policy } => {
            draw(
                &policy.renderer()?,
                &one_layer::scene("image", Image::new(file).into(), flags)?,
                &destination,
            )?;
        }
        Job::Render { scene, destination, watch, policy } => {
            draw::render(&scene, &policy, &destination, watch)?
        }
        Job::Measure { scene, policy } => {
            let renderer = policy.renderer()?;
            let measurement = renderer.measure(&source::scene(&scene, &policy, &renderer)?)?;
            print(console::json_for_terminal(&measurement.to_json()) + "\n")?;
        }
        Job::Batch(job) => return batch::run(&job),
        Job::Layers { file, json, bounds } => {
            design::list_layers(&Template::open_with(file, &bounds.limits()?)?, json)?
        }
        Job::Import { file, output, force, bounds } => {
            design::import(&Template::open_with(file, &bounds.limits()?)?, &output, force)?
        }
        Job::Fonts { word, covering, output } => {
            let (renderer, text) = (font_sheet::renderer(), covering.unwrap_or_default());
            let families = listings::families(&renderer, &word.unwrap_or_default(), &text)?;
            match output.map(|output| Destination { output, encoding: Default::default() }) {
                Some(to) => {
                    draw(&renderer, &font_sheet::font_sheet(&families, &text), &to)?;
                }
                None => listings::fonts(&families)?,
            }
        }
        Job::Styles { pack: Some(pack), output, text, size } => {
            // A pack may hold more styles than a scene has layers by default.
            let renderer =
                Renderer::new().limits(Limits::new().layers(u64::MAX)).allow(WarningKind::LowContrast);
            let names = renderer.style_names(&pack)?;
            match output.map(|output| Destination { output, encoding: Default::default() }) {
                _ if names.is_empty() => return Err(format!("{} has no styles", pack.display()).into()),
                Some(to) => {
                    let sheet = pack_sheet::pack_sheet(&pack, &names, text.as_deref(), size);
                    draw(&renderer, &sheet, &to)?;
                }
                None => listings::pack(&names)?,
            }
        }
        Job::Styles { output: None, .. } => listings::styles()?,
        Job::Styles { output: Some(output), text, size, .. } => {
            let sheet = style_sheet::style_sheet(text.as_deref(), size);
            draw(&Renderer::new(), &sheet, &Destination { output, encoding: Default::default() })?;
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
