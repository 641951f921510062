//! The layout of `--help`: examples first, then commands and flags by task.

use clap::{Arg, ArgAction, Command};

use crate::arguments::with_every_flag;
use crate::key_flags::EFFECTS_HEADING;

/// These are the headings of the list of commands, each with its commands.
const COMMANDS: [(&str, &[&str]); 4] = [
    ("Draw", &["text", "image", "render", "batch"]),
    ("Photoshop files", &["layers", "import"]),
    ("Look up", &["measure", "fonts", "styles"]),
    ("Set up an editor or a shell", &["schema", "completions", "man"]),
];

/// These are the headings of a command's flags, in order, each with the ids of the flags that move to it.
/// A flag that is not listed keeps the heading that it has.
const TASKS: [(&str, &str); 17] = [
    ("Rows", "sheet encoding keep_empty hidden_rows"),
    ("Running and checking", "report contact_sheet skip_existing jobs shard"),
    ("The picture", "fit focus subject matte radius trim blur darken invert_alpha tile_scale tile_offset"),
    (EFFECTS_HEADING, "drop-shadow stroke outer-glow inner-shadow long-shadow"),
    (
        "Font",
        "weight italic underline strike variations features language missing_glyphs fonts system_fonts font_alias \
         faux_bold faux_italic",
    ),
    (
        "Fitting and lines",
        "min_size max_size max_lines overflow shrink shrink_box wrap box_shape align valign justify line_height letter_spacing \
         indent paragraph_spacing transform direction top_edge bottom_edge",
    ),
    ("Columns and Chinese punctuation", "writing upright upright_digits center_capitals punctuation"),
    ("Colours", "accent colors palette"),
    ("Words and letters", "spans letters highlight ruby paint_box"),
    ("Place and canvas", "box at anchor avoid padding scale"),
    (
        "Bending and turning",
        "rotate arc arc_radius path path_offset warp flip stretch skew tilt perspective corner_pin mesh mesh_cuts_x mesh_cuts_y pivot",
    ),
    ("Blending and masks", "opacity fill_opacity blend clip behind mask mask_mode mask_box min_contrast"),
    (
        "As in Photoshop",
        "style_scale blend_interior fade_to_neutral faint_edges text_gamma stored unsupported",
    ),
    ("Layer", ""),
    ("Scene", ""),
    ("The file", "format quality max_bytes subsampling smallest"),
    ("Warnings and limits", "strict allow limit allow_files confine no_files"),
];

/// Returns the ids of the flags that come first in a command's help.
fn common_flags(job: &str) -> &'static str {
    match job {
        "text" => "output font size fill style background canvas",
        "image" => "output style background canvas",
        "batch" => "output set check",
        _ => "output set rows row watch scale",
    }
}

/// Returns the command line with its help laid out. This is slow, so it is built only when help is wanted.
pub fn laid_out() -> Command {
    let command = with_every_flag();
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n{}{{after-help}}",
        commands_by_task(&command)
    );
    command.help_template(template).mut_subcommands(flags_by_task)
}

/// Lists the commands under their headings, in clap's own colours.
fn commands_by_task(command: &Command) -> String {
    let header = command.get_styles().get_header();
    let literal = command.get_styles().get_literal();
    let mut listing = String::new();
    for (heading, names) in COMMANDS {
        listing += &format!("\n{header}{heading}:{header:#}");
        for job in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let about = job.get_about().cloned().unwrap_or_default();
            listing += &format!("\n  {literal}{:13}{literal:#}{about}", job.get_name());
        }
    }
    listing
}

/// Puts a command's examples before its flags, and sorts the flags under the headings of `TASKS`.
fn flags_by_task(job: Command) -> Command {
    let mut job =
        job.help_template("{about-with-newline}\n{usage-heading} {usage}{after-help}\n\n{all-args}");
    // Only the commands that draw a scene have flags enough to need headings, and they all take --strict.
    if !job.get_arguments().any(|flag| flag.get_id() == "strict") {
        return job;
    }
    let tasks: Vec<_> = [("Common", common_flags(job.get_name()))].into_iter().chain(TASKS).collect();
    let flags = job.get_arguments().filter(|flag| !flag.is_positional());
    let mut flags: Vec<_> = flags.map(|flag| (place_of(flag, &tasks), flag.get_id().clone())).collect();
    flags.sort_by_key(|(place, _)| *place);
    // Headings print in the order of their first flags, and changing a flag moves it to the end.
    for (order, ((task, _), id)) in flags.into_iter().enumerate() {
        let (heading, _) = tasks[task];
        job = job.mut_arg(id, |flag| flag.help_heading(heading).display_order(order));
    }
    let about = format!("Print this help. \"glyphshade help {}\" prints it at length", job.get_name());
    let help = Arg::new("help").short('h').long("help").action(ArgAction::HelpShort).help(about);
    job.disable_help_flag(true).arg(help.help_heading("Help"))
}

/// Returns the index of a flag's task, and the flag's rank within that task. A flag that no task lists comes
/// last under its own heading, or else under the first.
fn place_of(flag: &Arg, tasks: &[(&str, &str)]) -> (usize, usize) {
    for (task, (_, ids)) in tasks.iter().enumerate() {
        if let Some(rank) = ids.split_whitespace().position(|id| flag.get_id() == id) {
            return (task, rank);
        }
    }
    let own_task = tasks.iter().position(|(heading, _)| Some(*heading) == flag.get_help_heading());
    (own_task.unwrap_or(0), usize::MAX)
}
