//! The layout of `--help`: examples first, then commands and flags by task.

use clap::{Arg, ArgAction, Command};

use crate::arguments::with_every_flag;
use crate::key_flags::EFFECTS_HEADING;

const COMMANDS: [(&str, &[&str]); 4] = [
    ("Draw", &["text", "image", "render", "batch"]),
    ("Photoshop files", &["layers", "import"]),
    ("Look up", &["measure", "fonts", "styles"]),
    ("Set up an editor or a shell", &["schema", "completions", "man"]),
];

/// Each heading, with the flags that move to it. A flag that is not listed keeps the heading that it has.
const TASKS: [(&str, &str); 16] = [
    ("Rows", "sheet encoding keep_empty"),
    ("Running and checking", "report contact_sheet skip_existing jobs shard"),
    ("The picture", "fit focus radius trim blur darken invert_alpha tile_scale tile_offset"),
    (EFFECTS_HEADING, "drop-shadow stroke outer-glow inner-shadow long-shadow"),
    (
        "Font",
        "weight italic underline strike variations features language missing_glyphs fonts system_fonts font_alias \
         faux_bold faux_italic",
    ),
    (
        "Fitting and lines",
        "min_size max_size max_lines overflow shrink shrink_box wrap align valign justify line_height letter_spacing \
         indent paragraph_spacing transform direction top_edge bottom_edge",
    ),
    ("Columns and Chinese punctuation", "writing upright upright_digits center_capitals punctuation"),
    ("Words and letters", "spans letters highlight paint_box"),
    ("Place and canvas", "box at anchor padding scale"),
    (
        "Bending and turning",
        "rotate arc arc_radius path path_offset warp flip stretch skew tilt perspective corner_pin pivot",
    ),
    ("Blending and masks", "opacity fill_opacity blend clip mask mask_box min_contrast"),
    ("As in Photoshop", "style_scale blend_interior fade_to_neutral faint_edges stored unsupported"),
    ("Layer", ""),
    ("Scene", ""),
    ("The file", "format quality max_bytes subsampling smallest"),
    ("Warnings and limits", "strict allow limit confine no_files"),
];

fn common_flags(job: &str) -> &'static str {
    match job {
        "text" => "output font size fill style background canvas",
        "image" => "output style background canvas",
        "batch" => "output set check",
        _ => "output set rows row watch scale",
    }
}

/// Only asking for help pays for this.
pub fn laid_out() -> Command {
    let command = with_every_flag();
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n{}{{after-help}}",
        commands_by_task(&command)
    );
    command.help_template(template).mut_subcommands(flags_by_task)
}

fn commands_by_task(command: &Command) -> String {
    let styles = command.get_styles();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let line = |job: &Command| {
        format!(
            "\n  {literal}{:13}{literal:#}{}",
            job.get_name(),
            job.get_about().cloned().unwrap_or_default()
        )
    };
    let groups = COMMANDS.iter().map(|(task, names)| {
        (task, names.iter().filter_map(|name| command.find_subcommand(name)).map(line).collect::<String>())
    });
    let groups = groups.filter(|(_, lines)| !lines.is_empty());
    groups.map(|(task, lines)| format!("\n{header}{task}:{header:#}{lines}")).collect()
}

fn flags_by_task(job: Command) -> Command {
    let job = job.help_template("{about-with-newline}\n{usage-heading} {usage}{after-help}\n\n{all-args}");
    if !job.get_arguments().any(|flag| flag.get_id() == "strict") {
        return job;
    }
    let tasks: Vec<_> = [("Common", common_flags(job.get_name()))].into_iter().chain(TASKS).collect();
    let place = |flag: &Arg| {
        let listed = tasks.iter().enumerate().find_map(|(task, (_, ids))| {
            Some((task, ids.split_whitespace().position(|id| flag.get_id() == id)?))
        });
        let own = tasks.iter().position(|(heading, _)| Some(*heading) == flag.get_help_heading());
        listed.unwrap_or((own.unwrap_or(0), usize::MAX))
    };
    let flags = job.get_arguments().filter(|flag| !flag.is_positional());
    let mut flags: Vec<_> = flags.map(|flag| (place(flag), flag.get_id().clone())).collect();
    flags.sort_by_key(|(place, _)| *place);
    // Headings print in the order of their first flags, and changing a flag moves it to the end.
    let job = flags.into_iter().enumerate().fold(job, |job, (order, ((task, _), id))| {
        job.mut_arg(id, |flag| flag.help_heading(tasks[task].0).display_order(order))
    });
    let about = format!("Print this help. \"glyphshade help {}\" prints it at length", job.get_name());
    let help = Arg::new("help").short('h').long("help").action(ArgAction::HelpShort).help(about);
    job.disable_help_flag(true).arg(help.help_heading("Help"))
}
