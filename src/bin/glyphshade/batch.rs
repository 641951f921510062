//! The `batch` command: progress and messages.

use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Duration;

use glyphshade::{Batch, Outcome, Renderer, Status};
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::BatchJob;
use crate::console::{Failure, refuse_terminal, say, unbuffered_output};
use crate::hints::with_hint;
use crate::repeats::Repeats;
use crate::{interrupt, source};

/// After Ctrl-C or SIGTERM, the rows under way and the report get this long. Docker kills after ten seconds.
const GRACE: Duration = Duration::from_secs(8);

pub fn run(job: &BatchJob) -> Result<ExitCode, Failure> {
    let (template, renderer) = (source::template(&job.scene, &job.policy)?, job.policy.renderer()?);
    source::note_unused_values(&job.scene, &template, job.output.as_deref().unwrap_or_default());
    let batch = Batch::new(template, source::rows(&job.rows, &job.row_format)?).output(job.format.output());
    let batch = batch.shard(job.shard.0, job.shard.1).check(job.check).skip_existing(job.skip_existing);
    let batch = job.jobs.iter().fold(batch, |batch, &jobs| batch.jobs(jobs.into()));
    let batch = job.contact_sheet.iter().fold(batch, Batch::contact_sheet);
    let batch = job.report.iter().fold(batch, Batch::report);
    let saves_rows = !job.check && job.output.as_deref() != Some("-");
    if saves_rows || job.report.is_some() || job.contact_sheet.is_some() {
        interrupt::deferred(GRACE, || draw_rows(job, &batch, &renderer))
    } else {
        draw_rows(job, &batch, &renderer)
    }
}

fn draw_rows(job: &BatchJob, batch: &Batch, renderer: &Renderer) -> Result<ExitCode, Failure> {
    let progress = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} rows, {eta} left")?);
    let mut repeats = Repeats::default();
    let on_row = |outcome: &Outcome| {
        let file = outcome.file().map_or(String::new(), |file| format!(" ({})", file.display()));
        let warnings = outcome.warnings().iter().map(|warning| ("warning", warning.to_string()));
        for (level, cause) in warnings.chain(outcome.error().map(|error| ("error", with_hint(error)))) {
            if repeats.is_new(level, &cause, outcome.row()) {
                progress.suspend(|| say(format!("{level}: row {}{file}: {cause}", outcome.row())));
            }
        }
        progress.set_length(outcome.total() as u64);
        progress.inc(1);
        if interrupt::is_pending() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let summary = match job.output.as_deref() {
        Some(pattern) if pattern != "-" => batch.save(renderer, pattern, on_row),
        _ if job.check => batch.stream(renderer, std::io::sink(), on_row),
        _ => batch.stream(renderer, refuse_terminal().and_then(|()| Ok(unbuffered_output()?))?, on_row),
    };
    progress.finish_and_clear();
    repeats.summary().into_iter().for_each(say);
    let summary = summary?;

    let [ok, warned, skipped, failed] =
        [Status::Ok, Status::Warning, Status::Skipped, Status::Error].map(|status| summary.count(status));
    let others = [(warned, "with warnings"), (skipped, "skipped"), (failed, "failed")];
    let others: String = others
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!(", {count} {what}"))
        .collect();
    let total = progress.length().unwrap_or(0);
    let interrupted = if interrupt::is_pending() { "; interrupted" } else { "" };
    say(format!(
        "{} of {total} rows {}{others}{interrupted}",
        ok + warned,
        if job.check { "can be drawn" } else { "written" }
    ));
    Ok(if failed > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
