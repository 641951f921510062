//! A batch from start to finish.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Mutex;

use super::contact_sheet::{ContactSheet, thumbnail};
use super::existing::is_done;
use super::names::file_name;
use super::outcome::{Outcome, Summary};
use super::outputs::Outputs;
use super::report::Report;
use super::rows::Rows;
use super::shard::Shard;
use super::stream::{Stream, StreamFrame};
use super::table::Table;
use super::workers::in_order;
use crate::cache::lock;
use crate::error::{Error, Result, catch_panic};
use crate::files::{refuse_read_only, write_whole};
use crate::inputs::inputs_of;
use crate::picture::{JpegCache, Output, Picture};
use crate::renderer::Renderer;
use crate::scene::{Scene, Template};

const MOST_JOBS: usize = 1024;

/// Draws a template once for each row. A bad row costs only itself.
///
/// ```no_run
/// use glyphshade::{Batch, Renderer, Rows, Status, Template};
///
/// let batch = Batch::new(Template::open("card.toml")?, Rows::open("episodes.csv")?);
/// let summary = batch.save(&Renderer::new(), "out/{{id}}.jpg", |outcome| {
///     if let Some(error) = outcome.error() {
///         eprintln!("row {}: {error}", outcome.row());
///     }
///     std::ops::ControlFlow::Continue(())
/// })?;
/// assert_eq!(summary.count(Status::Error), 0);
/// # Ok::<(), glyphshade::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    template: Template,
    rows: Rows,
    output: Output,
    jobs: Option<usize>,
    shard: Shard,
    check: bool,
    skip_existing: bool,
    contact_sheet: Option<PathBuf>,
    report: Option<PathBuf>,
}

/// What earlier rows leave for later ones.
struct Reuse {
    /// One for each job that is not encoding.
    jpegs: Mutex<Vec<JpegCache>>,
}

/// What a worker hands on for one row.
struct Drawn {
    outcome: Outcome,
    streamed: Option<StreamFrame>,
    thumbnail: Option<Picture>,
}

impl Batch {
    /// A batch of every row, on every core.
    pub fn new(template: Template, rows: Rows) -> Self {
        Self {
            template,
            rows,
            output: Output::new(),
            jobs: None,
            shard: Shard::WHOLE,
            check: false,
            skip_existing: false,
            contact_sheet: None,
            report: None,
        }
    }

    /// The format, quality or byte limit of every picture.
    #[must_use]
    pub fn output(self, output: impl Into<Output>) -> Self {
        Self { output: output.into(), ..self }
    }

    /// How many rows are drawn at once.
    #[must_use]
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Takes only rows `k`, `k + n`, `k + 2n` and so on, with `k` from 1 to `n`.
    #[must_use]
    pub fn shard(self, k: usize, n: usize) -> Self {
        Self { shard: Shard { number: k, count: n }, ..self }
    }

    /// Draws and reports each row, and writes none.
    #[must_use]
    pub fn check(self, check: bool) -> Self {
        Self { check, ..self }
    }

    /// Leaves out the rows whose file exists, which resumes an interrupted run. A row whose file is empty
    /// or cut short is drawn again.
    #[must_use]
    pub fn skip_existing(self, skip_existing: bool) -> Self {
        Self { skip_existing, ..self }
    }

    /// Also writes one picture of up to 200 rows, with problem rows marked and never crowded out by good ones.
    #[must_use]
    pub fn contact_sheet(self, path: impl Into<PathBuf>) -> Self {
        Self { contact_sheet: Some(path.into()), ..self }
    }

    /// Also writes every row's [`Outcome::to_json`], one to a line.
    ///
    /// [Shards](Self::shard) may share the file. Each replaces the lines of its own rows, and keeps the rest.
    #[must_use]
    pub fn report(self, path: impl Into<PathBuf>) -> Self {
        Self { report: Some(path.into()), ..self }
    }

    /// Writes each row to the file that `pattern` names, such as `"out/{{id}}.jpg"`.
    ///
    /// `on_row` hears of every row, in order, and may stop the batch. The rows that are under way then
    /// finish without a call of `on_row`, and count in the summary and the report. An error means that the
    /// batch as a whole cannot run.
    pub fn save(
        &self,
        renderer: &Renderer,
        pattern: &str,
        on_row: impl FnMut(&Outcome) -> ControlFlow<()> + Send,
    ) -> Result<Summary> {
        self.run(renderer, Some(pattern), None::<Stream<std::io::Sink>>, on_row)
    }

    /// As [`save`](Self::save), but writes the pictures one after another, in row order.
    ///
    /// [PAM](crate::Format::Pam) pictures are the frames of a video. A row whose picture differs in size from
    /// the first fails, and a row that fails gets a clear frame, so that the later frames keep their times.
    pub fn stream(
        &self,
        renderer: &Renderer,
        writer: impl Write + Send,
        on_row: impl FnMut(&Outcome) -> ControlFlow<()> + Send,
    ) -> Result<Summary> {
        let stream = Stream::new((!self.check).then_some(writer), self.output);
        self.run(renderer, None, Some(stream), on_row)
    }

    /// The scene of one row, which counts from 1 as `{{#}}` does. It reads the rows anew, within the
    /// renderer's limits.
    pub fn scene(&self, renderer: &Renderer, row: usize) -> Result<Scene> {
        let table = self.rows.table(&self.template.columns(None)?, &renderer.limits)?;
        if !(1..=table.len()).contains(&row) {
            let message = format!("there is no row {row}; the rows count from 1 to {}", table.len());
            return Err(Error::invalid(message).at(self.rows.file(), None));
        }
        table.fault(row - 1).cloned().map_or(Ok(()), Err)?;
        self.template.fill(&|name| table.cell(row - 1, name))
    }

    fn run(
        &self,
        renderer: &Renderer,
        pattern: Option<&str>,
        stream: Option<Stream<impl Write + Send>>,
        on_row: impl FnMut(&Outcome) -> ControlFlow<()> + Send,
    ) -> Result<Summary> {
        self.shard.check()?;
        let jobs = self.job_count();
        if !(1..=MOST_JOBS).contains(&jobs) {
            return Err(Error::invalid(format!("jobs must be from 1 to {MOST_JOBS}, not {jobs}")));
        }
        let table = self.table(renderer, pattern)?;
        let reuse = Reuse { jpegs: Mutex::default() };
        self.check_outputs(renderer, &table, pattern)?;
        let draw_row = |drawn: &mut Drawn| self.draw(renderer, &reuse, &table, pattern, drawn);
        // Pictures wait their turn in memory, and files do not.
        self.for_rows(table.len(), if pattern.is_some() { 32 } else { 2 }, draw_row, stream, on_row)
    }

    fn job_count(&self) -> usize {
        self.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Each job may run `lead` rows ahead of those reported.
    fn for_rows(
        &self,
        rows: usize,
        lead: usize,
        draw_row: impl Fn(&mut Drawn) -> Result<()> + Sync,
        mut stream: Option<Stream<impl Write + Send>>,
        mut on_row: impl FnMut(&Outcome) -> ControlFlow<()> + Send,
    ) -> Result<Summary> {
        let jobs = self.job_count();
        let total = self.shard.len(rows);
        let draw = |index: usize| {
            let outcome = Outcome {
                row: self.shard.row(index),
                total,
                file: None,
                skipped: false,
                warnings: Vec::new(),
                error: None,
            };
            let mut drawn = Drawn { outcome, streamed: None, thumbnail: None };
            drawn.outcome.error = catch_panic(|| draw_row(&mut drawn)).err();
            drawn
        };
        let (mut summary, mut sheet) = (Summary::default(), ContactSheet::default());
        let mut report =
            self.report.as_deref().map(|path| Report::start(path, self.shard, rows)).transpose()?;
        let mut is_stopped = false;
        let mut streamed_all = Ok(());
        let take = |Drawn { mut outcome, streamed, thumbnail }| {
            if let Some(stream) = &mut stream {
                if is_stopped {
                    return ControlFlow::Break(());
                }
                streamed_all = stream.add(&mut outcome, streamed);
                if streamed_all.is_err() {
                    is_stopped = true;
                    return ControlFlow::Break(());
                }
            }
            summary.add(outcome.status());
            report.iter_mut().for_each(|report| report.add(&outcome));
            if self.contact_sheet.is_some() {
                sheet.add(&outcome, thumbnail);
            }
            is_stopped = is_stopped || on_row(&outcome).is_break();
            if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        in_order(total, jobs, jobs * lead, draw, take)?;
        let reported = report.map_or(Ok(()), Report::finish);
        self.contact_sheet.iter().try_for_each(|path| sheet.draw(self.shard)?.save(path))?;
        streamed_all.and(reported).map(|()| summary)
    }

    /// Reads the rows, and refuses at once what would fail them all.
    fn table(&self, renderer: &Renderer, pattern: Option<&str>) -> Result<Table> {
        let columns = self.template.columns(pattern)?;
        let fixed_extension =
            pattern.map(std::path::Path::new).filter(|path| !path.to_string_lossy().ends_with("}}"));
        self.output.resolved(fixed_extension)?;
        Output::new().resolved(self.contact_sheet.as_deref())?;
        self.rows.table(&columns, &renderer.limits)
    }

    fn check_outputs(&self, renderer: &Renderer, table: &Table, pattern: Option<&str>) -> Result<()> {
        let row_file = |row| self.file(table, row, pattern?).ok();
        let others = [("the contact sheet", &self.contact_sheet), ("the report", &self.report)];
        let others = others.into_iter().filter_map(|(what, path)| Some((what, path.as_deref()?)));
        Outputs::new(table.len(), &row_file, others.collect()).check(|| {
            let scenes =
                (0..table.len()).filter_map(|row| self.template.fill(&|name| table.cell(row, name)).ok());
            let own = self.template.scene.file.as_deref().into_iter().chain(self.rows.file());
            let mut inputs = inputs_of(scenes, renderer);
            inputs.extend(own.filter_map(|file| file.canonicalize().ok()));
            inputs
        })
    }

    fn file(&self, table: &Table, row: usize, pattern: &str) -> Result<PathBuf> {
        let cell = |name: &str| self.template.text_of(name, &|name| table.cell(row, name));
        table.fault(row).cloned().map_or_else(|| file_name(pattern, cell), Err)
    }

    fn draw(
        &self,
        renderer: &Renderer,
        reuse: &Reuse,
        table: &Table,
        pattern: Option<&str>,
        drawn: &mut Drawn,
    ) -> Result<()> {
        let (row, outcome) = (drawn.outcome.row - 1, &mut drawn.outcome);
        table.fault(row).cloned().map_or(Ok(()), Err)?;
        outcome.file = pattern.map(|pattern| self.file(table, row, pattern)).transpose()?;
        if let Some(existing) = outcome.file.as_ref().filter(|file| self.skip_existing && is_done(file)) {
            outcome.skipped = true;
            drawn.thumbnail =
                self.contact_sheet.as_ref().and_then(|_| thumbnail(&Picture::open(existing).ok()?));
            return Ok(());
        }
        let rendered = renderer.draw(&self.template.fill(&|name| table.cell(row, name))?, None)?;
        outcome.warnings = rendered.warnings().to_vec();
        drawn.thumbnail = self.contact_sheet.as_ref().and_then(|_| thumbnail(rendered.picture()));
        let output = self.output.resolved(outcome.file.as_deref())?;
        outcome.warnings.extend_from_slice(rendered.warnings_as(output)?);
        outcome.file.as_deref().filter(|_| self.check).map_or(Ok(()), refuse_read_only)?;
        // A check encodes too, since a byte limit can fail a row.
        let mut cache = lock(&reuse.jpegs).pop().unwrap_or_default();
        let encoded = rendered.picture().encoded(output, Some(&mut cache))?;
        lock(&reuse.jpegs).push(cache);
        match &outcome.file {
            Some(_) if self.check => {}
            Some(file) => write_whole(file, &encoded.into_bytes())?,
            None => {
                let size = (rendered.picture().width(), rendered.picture().height());
                drawn.streamed = Some(StreamFrame { encoded, size });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ErrorKind, Status};

    #[test]
    fn a_row_that_panics_costs_only_itself() {
        for jobs in [1, 3] {
            let (batch, mut seen) =
                (Batch::new(Scene::new().into(), Rows::from_text("")).jobs(jobs), Vec::new());
            let draw_row = |drawn: &mut Drawn| match drawn.outcome.row {
                3 => panic!("no such pixel"),
                _ => Ok(()),
            };
            let on_row = |outcome: &Outcome| {
                seen.push(
                    outcome.error().map(|error| (error.kind(), error.message().ends_with("no such pixel"))),
                );
                ControlFlow::Continue(())
            };
            let summary = batch.for_rows(5, 2, draw_row, None::<Stream<std::io::Sink>>, on_row).unwrap();
            assert_eq!(seen, [None, None, Some((ErrorKind::Internal, true)), None, None]);
            assert_eq!((summary.count(Status::Ok), summary.count(Status::Error)), (4, 1));
        }
    }
}
