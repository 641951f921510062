//! The `batch` command: progress, messages and the report.

use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::ExitCode;

use glyphshade::{Batch, Outcome, Rows, Status, Template};
use indicatif::{ProgressBar, ProgressStyle};
use tempfile::NamedTempFile;

use crate::arguments::BatchJob;
use crate::console::{Failure, refuse_terminal, say, unbuffered_output};

pub fn run(template: Template, job: &BatchJob) -> Result<ExitCode, Failure> {
    let is_input = |path: &&Path| {
        [&job.scene.scene, &job.rows]
            .iter()
            .any(|input| input.is_file() && input.canonicalize().ok() == path.canonicalize().ok())
    };
    if let Some(input) = job.report.as_deref().filter(is_input) {
        return Err(format!("the report would replace {}, which the batch reads", input.display()).into());
    }
    let renderer = job.policy.renderer()?;
    let batch =
        Batch::new(template, Rows::open_encoded(&job.rows, &job.encoding)?).output(job.format.output());
    let batch = batch.shard(job.shard.0, job.shard.1).check(job.check).skip_existing(job.skip_existing);
    let batch = job.jobs.iter().fold(batch, |batch, &jobs| batch.jobs(jobs.into()));
    let batch = job.contact_sheet.iter().fold(batch, Batch::contact_sheet);

    let mut report = job.report.as_deref().map(Report::start).transpose()?;
    let progress = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} rows, {eta} left")?);
    let on_row = |outcome: &Outcome| {
        let file = outcome.file().map_or(String::new(), |file| format!(" ({})", file.display()));
        let warnings = outcome.warnings().iter().map(|warning| ("warning", warning.to_string()));
        for (level, cause) in warnings.chain(outcome.error().map(|error| ("error", error.to_string()))) {
            progress.suspend(|| say(format!("{level}: row {}{file}: {cause}", outcome.row())));
        }
        progress.set_length(outcome.total() as u64);
        progress.inc(1);
        report.iter_mut().for_each(|report| report.add(outcome));
        ControlFlow::Continue(())
    };
    let summary = match job.output.as_deref() {
        Some(pattern) if pattern != "-" => batch.save(&renderer, pattern, on_row),
        _ if job.check => batch.stream(&renderer, std::io::sink(), on_row),
        _ => batch.stream(&renderer, refuse_terminal().and_then(|()| Ok(unbuffered_output()?))?, on_row),
    };
    progress.finish_and_clear();
    let summary = summary?;

    let [ok, warned, skipped, failed] =
        [Status::Ok, Status::Warning, Status::Skipped, Status::Error].map(|status| summary.count(status));
    let others = [(warned, "with warnings"), (skipped, "skipped"), (failed, "failed")];
    let others: String = others
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!(", {count} {what}"))
        .collect();
    say(format!(
        "{} of {} rows {}{others}",
        ok + warned,
        ok + warned + skipped + failed,
        if job.check { "can be drawn" } else { "written" }
    ));
    report.map(Report::finish).transpose()?;
    Ok(if failed > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// Written beside its name, which it takes only when whole.
struct Report<'a> {
    path: &'a Path,
    partial: Option<NamedTempFile>,
    lines: std::io::Result<BufWriter<std::fs::File>>,
}

impl<'a> Report<'a> {
    fn start(path: &'a Path) -> Result<Self, Failure> {
        let open = || {
            if path.metadata().is_ok_and(|existing| !existing.is_file()) || path.is_symlink() {
                // A device or a pipe must not be replaced.
                return Ok((std::fs::File::create(path)?, None));
            }
            let folder = std::path::absolute(path)?.with_file_name("");
            std::fs::create_dir_all(&folder)?;
            let partial = tempfile::Builder::new()
                .prefix(".glyphshade-")
                .suffix(".partial")
                .make_in(folder, |name| std::fs::File::create_new(name))?;
            Ok((partial.as_file().try_clone()?, Some(partial)))
        };
        let (file, partial) = open().map_err(|cause| unwritable(path, cause))?;
        Ok(Self { path, partial, lines: Ok(BufWriter::new(file)) })
    }

    fn add(&mut self, outcome: &Outcome) {
        if let Ok(Err(cause)) = self.lines.as_mut().map(|lines| writeln!(lines, "{}", outcome.to_json())) {
            self.lines = Err(cause);
        }
    }

    fn finish(self) -> Result<(), Failure> {
        let flushed = self.lines.and_then(|mut lines| lines.flush());
        let named = |()| {
            self.partial.map_or(Ok(()), |partial| {
                partial.persist(self.path).map(drop).map_err(|failure| failure.error)
            })
        };
        flushed.and_then(named).map_err(|cause| unwritable(self.path, cause))
    }
}

fn unwritable(path: &Path, cause: std::io::Error) -> Failure {
    format!("cannot write {}: {cause}", path.display()).into()
}
