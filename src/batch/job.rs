//! A batch's settings, and its run from the rows to the files.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::contact_sheet::{ContactSheet, thumbnail};
use super::existing::is_done;
use super::names::file_name;
use super::outcome::{Outcome, Summary};
use super::outputs::Outputs;
use super::report::Report;
use super::results::{DrawnRow, Results};
use super::rows::Rows;
use super::shard::Shard;
use super::stream::{Stream, StreamFrame};
use super::table::Table;
use super::variants::{Axis, Variants};
use super::workers::in_order;
use crate::error::{Error, Result, catch_panic};
use crate::files::{holds_already, refuse_read_only, write_whole};
use crate::inputs::InputFinder;
use crate::picture::{Output, Picture};
use crate::renderer::Renderer;
use crate::scene::{Scene, Template};

/// Each job is a thread, and a larger number than this is taken for a mistake.
const MAX_JOBS: usize = 1024;

/// Each job may be this many rows ahead of the last reported row, so that one slow row does not idle the rest.
const MAX_FILES_AHEAD: usize = 32;

/// A stream's jobs may be only this many rows ahead, because a frame waits for its turn in memory.
const MAX_FRAMES_AHEAD: usize = 2;

/// A batch that saves files passes this in place of a stream.
const NO_STREAM: Option<Stream<std::io::Sink>> = None;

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
    each: Vec<Axis>,
    only_row: Option<usize>,
    output: Output,
    jobs: Option<usize>,
    shard: Shard,
    check: bool,
    skip_existing: bool,
    contact_sheet: Option<PathBuf>,
    report: Option<PathBuf>,
}

impl Batch {
    /// Makes a batch that draws every row, on every core.
    pub fn new(template: Template, rows: Rows) -> Self {
        Self {
            template,
            rows,
            each: Vec::new(),
            only_row: None,
            output: Output::new(),
            jobs: None,
            shard: Shard::WHOLE,
            check: false,
            skip_existing: false,
            contact_sheet: None,
            report: None,
        }
    }

    /// Draws every row once for each of the `values`, which fills `{{name}}` in the template and in the files' names.
    /// Several of these multiply. A value counts as data, as one from [`Template::set`] does.
    ///
    /// ```no_run
    /// # use glyphshade::{Batch, Renderer, Rows, Template};
    /// let batch = Batch::new(Template::open("cover.toml")?, Rows::open("episodes.csv")?)
    ///     .each("shape", ["youtube", "instagram", "story"])
    ///     .each("lang", ["en", "ja"]);
    /// batch.save(&Renderer::new(), "{{lang}}/{{id}}-{{shape}}.jpg", |_| std::ops::ControlFlow::Continue(()))?;
    /// # Ok::<(), glyphshade::Error>(())
    /// ```
    #[must_use]
    pub fn each(mut self, name: &str, values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let values = values.into_iter().map(Into::into).collect();
        self.each.push(Axis { name: name.trim().into(), values, set: Template::set });
        self
    }

    /// Works as [`each`](Self::each) does, for values of your own. As with [`Template::set_trusted`], they may name
    /// any file.
    #[must_use]
    pub fn each_trusted(mut self, name: &str, values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let values = values.into_iter().map(Into::into).collect();
        self.each.push(Axis { name: name.trim().into(), values, set: Template::set_trusted });
        self
    }

    /// Takes only this row, which counts from 1 as `{{#}}` does. Its files' names need not differ from other rows'.
    #[must_use]
    pub fn only_row(self, row: usize) -> Self {
        Self { only_row: Some(row), ..self }
    }

    /// Sets the format, quality or byte limit of every picture.
    #[must_use]
    pub fn output(self, output: impl Into<Output>) -> Self {
        Self { output: output.into(), ..self }
    }

    /// Sets how many rows are drawn at once. The default is one for each core.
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

    /// Writes each row to the file that `pattern` names, such as `"out/{{id}}.jpg"`. A file whose bytes would not
    /// change is left untouched.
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
        self.run(renderer, Some(pattern), NO_STREAM, on_row)
    }

    /// Works as [`save`](Self::save) does, but writes the pictures one after another, in row order.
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

    /// Returns the scene of one row, which counts from 1 as `{{#}}` does. Each call reads the rows anew,
    /// within the renderer's limits. A name that has [`each`](Self::each) takes its first value.
    pub fn scene(&self, renderer: &Renderer, row: usize) -> Result<Scene> {
        let (variants, table) = self.read_rows(renderer, None)?;
        let template = &variants.all()[0].template;
        self.check_row_exists(&table, row)?;
        table.check_row(row - 1)?;
        let scene = template.fill_to_save(&|name| table.cell(row - 1, name))?;
        Ok(scene.filled_from(self.rows.files(), table.warnings(row - 1)))
    }

    /// Reads the cells that the template and the `pattern` of the files' names ask for.
    fn read_rows(&self, renderer: &Renderer, pattern: Option<&str>) -> Result<(Variants, Table)> {
        let mut variants = Variants::new(&self.template, &self.each)?;
        let table =
            self.rows.table(&variants.all()[0].template, &variants.columns(pattern)?, &renderer.limits)?;
        variants.take_columns(&table);
        Ok((variants, table))
    }

    fn check_row_exists(&self, table: &Table, row: usize) -> Result<()> {
        if !(1..=table.len()).contains(&row) {
            let mut message = match table.len() {
                0 => "there are no rows to draw".into(),
                last => format!("there is no row {row}; the rows count from 1 to {last}"),
            };
            if !table.left_out.hidden.is_empty() {
                message += ". Hidden rows do not count";
            }
            return Err(Error::invalid(message).at(self.rows.file(), None));
        }
        Ok(())
    }

    /// Runs the batch. The pictures go either to the files that `pattern` names, or to `stream`.
    fn run(
        &self,
        renderer: &Renderer,
        pattern: Option<&str>,
        stream: Option<Stream<impl Write + Send>>,
        on_row: impl FnMut(&Outcome) -> ControlFlow<()> + Send,
    ) -> Result<Summary> {
        self.check_settings(pattern)?;
        let (variants, table) = self.read_rows(renderer, pattern)?;
        if let Some(row) = self.only_row {
            self.check_row_exists(&table, row)?;
        }
        self.check_outputs(renderer, &table, &variants, pattern)?;
        let draw_row = |template: &Template, drawn: &mut DrawnRow| {
            self.draw_row(renderer, template, &table, pattern, drawn)
        };
        let mut summary = self.for_rows(table.len(), &variants, draw_row, stream, on_row)?;
        summary.left_out = table.left_out;
        Ok(summary)
    }

    fn job_count(&self) -> usize {
        self.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Refuses at once the settings that would fail every row.
    fn check_settings(&self, pattern: Option<&str>) -> Result<()> {
        self.shard.check()?;
        let jobs = self.job_count();
        if !(1..=MAX_JOBS).contains(&jobs) {
            return Err(Error::invalid(format!("jobs must be from 1 to {MAX_JOBS}, not {jobs}")));
        }
        // A pattern that ends in a placeholder may get its extension from each row.
        let with_own_extension = pattern.filter(|pattern| !pattern.ends_with("}}"));
        self.output.resolved(with_own_extension.map(Path::new))?;
        Output::new().resolved(self.contact_sheet.as_deref())?;
        Ok(())
    }

    /// Calls `draw_row` on the workers for each variant of each row of the shard, and records the outcomes in row order.
    fn for_rows(
        &self,
        table_rows: usize,
        variants: &Variants,
        draw_row: impl Fn(&Template, &mut DrawnRow) -> Result<()> + Sync,
        stream: Option<Stream<impl Write + Send>>,
        mut on_row: impl FnMut(&Outcome) -> ControlFlow<()> + Send,
    ) -> Result<Summary> {
        let jobs = self.job_count();
        let max_ahead = jobs * if stream.is_some() { MAX_FRAMES_AHEAD } else { MAX_FILES_AHEAD };
        let report = self.report.as_deref().map(|path| Report::start(path, self.shard, table_rows));
        let contact_sheet = self.contact_sheet.as_deref().map(|path| ContactSheet::new(path, self.shard));
        let mut results = Results::new(stream, report.transpose()?, contact_sheet);

        let rows = self.only_row.map_or(self.shard.len(table_rows), |row| usize::from(self.shard.takes(row)));
        let total = rows * variants.all().len();
        let draw = |picture: usize| {
            let (earlier_rows, variant) = variants.of_picture(picture);
            let row = self.only_row.unwrap_or_else(|| self.shard.row(earlier_rows));
            let outcome = Outcome::new(row, variant.choice.clone(), total);
            let mut drawn = DrawnRow { outcome, frame: None, thumbnail: None };
            drawn.outcome.error = catch_panic(|| draw_row(&variant.template, &mut drawn)).err();
            drawn
        };
        in_order(total, jobs, max_ahead, draw, |drawn| results.add(drawn, &mut on_row))?;
        results.finish()
    }

    /// Refuses, before anything is written, a batch whose files would replace one another or an input.
    fn check_outputs(
        &self,
        renderer: &Renderer,
        table: &Table,
        variants: &Variants,
        pattern: Option<&str>,
    ) -> Result<()> {
        let file_of = |picture| {
            let (index, variant) = variants.of_picture(picture);
            let pattern = pattern.filter(|_| self.only_row.is_none_or(|row| row == index + 1))?;
            self.file(&variant.template, table, index, pattern).ok()
        };
        let others = [("the contact sheet", &self.contact_sheet), ("the report", &self.report)];
        let others = others.into_iter().filter_map(|(what, path)| Some((what, path.as_deref()?)));
        Outputs::new(table.len(), variants, &file_of, others.collect())
            .check(|| self.inputs(renderer, table, variants))
    }

    /// Lists every file that the template or any row names, in all shards and whether or not the row can be drawn.
    fn inputs(&self, renderer: &Renderer, table: &Table, variants: &Variants) -> Vec<PathBuf> {
        let rows = self.rows.files();
        let mut finder = InputFinder::new(&renderer.files, renderer.limits, rows.map(|rows| &*rows.folder));
        for file in rows.iter().flat_map(|rows| &rows.files) {
            finder.add_path(file);
        }
        finder.add_scene(renderer.aliases_as_scene());
        for variant in self.template.own_variants() {
            finder.add_scene(variant);
        }
        for template in variants.all().iter().map(|variant| &variant.template) {
            for row in 0..table.len() {
                finder.add_scene(template.fill_for_files(&|name| table.cell(row, name)));
            }
            for guess in table.guesses() {
                finder.add_scene(template.fill_for_files(&guess));
            }
        }
        finder.finish()
    }

    /// Returns the file of the row at `index`, which counts from 0.
    fn file(&self, template: &Template, table: &Table, index: usize, pattern: &str) -> Result<PathBuf> {
        table.check_row(index)?;
        file_name(pattern, |placeholder| template.text_of(placeholder, &|name| table.cell(index, name)))
            // With no file of its own, a post's row would be known only by its number.
            .map_err(|error| error.at(self.rows.posts().get(index).map(PathBuf::as_path), None))
    }

    /// Draws one row and writes its file. It fills in `drawn` step by step, so that a row which fails still
    /// has its file's name, its warnings and its thumbnail.
    fn draw_row(
        &self,
        renderer: &Renderer,
        template: &Template,
        table: &Table,
        pattern: Option<&str>,
        drawn: &mut DrawnRow,
    ) -> Result<()> {
        let outcome = &mut drawn.outcome;
        let index = outcome.row - 1;
        table.check_row(index)?;
        outcome.file = pattern.map(|pattern| self.file(template, table, index, pattern)).transpose()?;
        let file = outcome.file.as_deref();
        if let Some(done) = file.filter(|file| self.skip_existing && is_done(file)) {
            outcome.skipped = true;
            if self.contact_sheet.is_some() {
                drawn.thumbnail = Picture::open(done).ok().as_ref().and_then(thumbnail);
            }
            return Ok(());
        }

        let scene = template.fill(&|name| table.cell(index, name))?;
        let rendered = renderer.draw(&scene.filled_from(self.rows.files(), table.warnings(index)), None)?;
        let picture = rendered.picture();
        outcome.warnings = rendered.warnings().to_vec();
        if self.contact_sheet.is_some() {
            drawn.thumbnail = thumbnail(picture);
        }
        let output = self.output.resolved(file)?;
        outcome.warnings.extend_from_slice(rendered.warnings_as(output)?);

        // A check encodes too, since a byte limit can fail a row.
        let encoded = rendered.encoded(output)?;
        let Some(file) = file else {
            drawn.frame = Some(StreamFrame { encoded, size: (picture.width(), picture.height()) });
            return Ok(());
        };
        let bytes = encoded.into_bytes();
        // Build tools go by a file's time, so a file that would not change is left untouched.
        if holds_already(file, &bytes) {
            outcome.is_unchanged = true;
            Ok(())
        } else if self.check {
            refuse_read_only(file)
        } else {
            write_whole(file, &bytes)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ErrorKind, Status};

    #[test]
    fn a_row_that_panics_costs_only_itself() {
        for jobs in [1, 3] {
            let batch = Batch::new(Scene::new().into(), Rows::from_text("")).jobs(jobs);
            let variants = Variants::new(&batch.template, &[]).unwrap();
            let draw_row = |_: &Template, drawn: &mut DrawnRow| match drawn.outcome.row {
                3 => panic!("no such pixel"),
                _ => Ok(()),
            };
            let describe = |error: &Error| (error.kind(), error.message().ends_with("no such pixel"));
            let mut seen = Vec::new();
            let on_row = |outcome: &Outcome| {
                seen.push(outcome.error().map(describe));
                ControlFlow::Continue(())
            };
            let summary = batch.for_rows(5, &variants, draw_row, NO_STREAM, on_row).unwrap();
            assert_eq!(seen, [None, None, Some((ErrorKind::Internal, true)), None, None]);
            assert_eq!((summary.count(Status::Ok), summary.count(Status::Error)), (4, 1));
        }
    }
}
