//! The native half of the Python package. Scenes cross as JSON, and the Python half shapes the API.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use glyphshade::{
    Attachment, Batch, ErrorKind, Limits, Missing, Output, Rows, Scene, Style, Template, WarningKind,
};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

pyo3::import_exception!(glyphshade._errors, Error);

/// Raises a failure as `glyphshade.Error`, and a panic too, since `except Exception` misses PyO3's own.
fn guarded<T>(work: impl FnOnce() -> glyphshade::Result<T>) -> PyResult<T> {
    let (message, kind) = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => (with_hint(&error), error.kind()),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            (format!("a bug in glyphshade: {}", cause.unwrap_or("it panicked")), ErrorKind::Internal)
        }
    };
    Err(Error::new_err((message, format!("{kind:?}"))))
}

/// Words an error, followed by the argument that would supply what is missing.
fn with_hint(error: &glyphshade::Error) -> String {
    match error.missing() {
        Some(Missing::Font { name, stand_in, .. }) => {
            let font = stand_in.as_deref().unwrap_or("FONT");
            let argument = format!("font_aliases={{{name:?}: {font:?}}}");
            format!(
                "{error}. glyphshade.fonts() lists all fonts. To draw in another, give a Renderer {argument}"
            )
        }
        Some(Missing::Value(name)) => format!("{error}. To set it, pass values={{{name:?}: …}}"),
        Some(Missing::Encoding) => format!("{error}, with encoding="),
        _ => error.to_string(),
    }
}

/// As `guarded`, while other Python threads run.
fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> glyphshade::Result<T> + Send) -> PyResult<T> {
    py.detach(|| guarded(work))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Encoding {
    format: Option<String>,
    quality: Option<u8>,
    max_bytes: Option<u64>,
    subsampling: Option<String>,
    smallest: bool,
}

impl Encoding {
    fn output(self) -> glyphshade::Result<Output> {
        let output = Output::new().smallest(self.smallest);
        let output =
            self.format.map(|name| name.parse()).transpose()?.into_iter().fold(output, Output::format);
        let subsampling = self.subsampling.map(|name| name.parse()).transpose()?;
        let output = subsampling.into_iter().fold(output, Output::subsampling);
        let output = self.quality.into_iter().fold(output, Output::quality);
        Ok(self.max_bytes.into_iter().fold(output, Output::max_bytes))
    }
}

#[pyclass(frozen)]
struct Picture(glyphshade::Picture);

#[pymethods]
impl Picture {
    #[new]
    fn new(py: Python<'_>, width: u32, height: u32, rgba: &[u8]) -> PyResult<Self> {
        detached(py, || glyphshade::Picture::from_rgba(width, height, rgba)).map(Self)
    }

    #[staticmethod]
    fn decode(py: Python<'_>, file: &[u8]) -> PyResult<Self> {
        detached(py, || glyphshade::Picture::decode(file)).map(Self)
    }

    fn size(&self) -> (u32, u32) {
        (self.0.width(), self.0.height())
    }

    fn rgba<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &py.detach(|| self.0.to_rgba()))
    }

    fn encode<'py>(&self, py: Python<'py>, encoding: Encoding) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &detached(py, || self.0.encode(encoding.output()?))?))
    }

    fn save(&self, py: Python<'_>, path: PathBuf, encoding: Encoding) -> PyResult<()> {
        detached(py, || self.0.save_as(path, encoding.output()?))
    }
}

#[pyclass(frozen)]
struct Rendered(glyphshade::Rendered);

#[pymethods]
impl Rendered {
    fn picture(&self) -> Picture {
        Picture(self.0.picture().clone())
    }

    fn encode<'py>(&self, py: Python<'py>, encoding: Encoding) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &detached(py, || self.0.encode(encoding.output()?))?))
    }

    fn save(&self, py: Python<'_>, path: PathBuf, encoding: Encoding) -> PyResult<()> {
        detached(py, || self.0.save_as(path, encoding.output()?))
    }

    fn measurement(&self) -> String {
        self.0.measurement().to_json()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    fn jpeg_warnings(&self) -> Vec<String> {
        self.0.jpeg_warnings().iter().map(ToString::to_string).collect()
    }
}

/// A value that is a picture or a path by its type.
#[derive(FromPyObject)]
enum TypedValue {
    Picture(Py<Picture>),
    Path(String),
}

impl TypedValue {
    fn to_attachment(&self) -> Attachment {
        match self {
            Self::Picture(picture) => Attachment::Picture(picture.get().0.clone()),
            Self::Path(path) => Attachment::Text(path.clone()),
        }
    }
}

/// A scene and the values of its names, read from the attributes of `_scene.Source`.
#[derive(FromPyObject)]
struct Source {
    /// This is the scene's file. Without one, the scene is `json`.
    file: Option<PathBuf>,
    json: String,
    has_placeholders: bool,
    attachments: Vec<TypedValue>,
    text_values: Vec<(String, String)>,
    typed_values: Vec<(String, TypedValue)>,
}

impl Source {
    fn template(&self, limits: &Limits) -> glyphshade::Result<Template> {
        let mut template = match &self.file {
            Some(file) => Template::open_with(file, limits)?,
            None => {
                let attachments: Vec<_> = self.attachments.iter().map(TypedValue::to_attachment).collect();
                Template::from_program(&self.json, self.has_placeholders, &attachments)?
            }
        };
        for (name, text) in &self.text_values {
            template = template.set(name, text);
        }
        for (name, value) in &self.typed_values {
            template = match value {
                TypedValue::Picture(picture) => template.set_picture(name, picture.get().0.clone()),
                TypedValue::Path(path) => template.set_trusted(name, path),
            };
        }
        Ok(template)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct BatchOptions {
    rows_file: Option<PathBuf>,
    records: Vec<HashMap<String, String>>,
    encoding: String,
    sheet: Option<String>,
    keep_empty: bool,
    output: Encoding,
    jobs: Option<usize>,
    shard: (usize, usize),
    check: bool,
    skip_existing: bool,
    contact_sheet: Option<PathBuf>,
}

impl BatchOptions {
    fn batch(self, template: Template) -> glyphshade::Result<Batch> {
        let rows = self.rows_file.map_or_else(
            || Ok(Rows::from_records(self.records)),
            |file| Rows::open_encoded(file, &self.encoding),
        )?;
        let rows = self.sheet.into_iter().fold(rows.keep_empty(self.keep_empty), Rows::sheet);
        let batch =
            Batch::new(template, rows).output(self.output.output()?).shard(self.shard.0, self.shard.1);
        let batch = self
            .jobs
            .into_iter()
            .fold(batch.check(self.check).skip_existing(self.skip_existing), Batch::jobs);
        Ok(self.contact_sheet.into_iter().fold(batch, Batch::contact_sheet))
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct RendererOptions {
    strict: bool,
    allow: Vec<String>,
    limits: HashMap<String, u64>,
    confine: Option<PathBuf>,
    no_files: bool,
    font_data: Vec<PyBackedBytes>,
    font_aliases: Vec<(String, String)>,
    style_data: Vec<(String, PyBackedBytes)>,
}

impl RendererOptions {
    fn renderer(self) -> glyphshade::Result<Renderer> {
        let limits =
            self.limits.iter().try_fold(Limits::new(), |limits, (name, most)| limits.set(name, *most))?;
        let mut renderer = glyphshade::Renderer::new().limits(limits).strict(self.strict);
        if let Some(folder) = self.confine {
            renderer = renderer.confine(folder);
        }
        if self.no_files {
            renderer = renderer.no_files();
        }
        for kind in self.allow {
            renderer = renderer.allow(kind.parse()?);
        }
        for (name, font) in self.font_aliases {
            renderer = renderer.font_alias(name, font);
        }
        for font in self.font_data {
            renderer = renderer.font_data(&font[..])?;
        }
        for (name, pack) in self.style_data {
            renderer = renderer.style_data(name, pack)?;
        }
        Ok(Renderer(renderer, limits))
    }
}

/// Its limits also hold while a template is opened.
#[pyclass(frozen)]
struct Renderer(glyphshade::Renderer, Limits);

#[pymethods]
impl Renderer {
    #[new]
    fn new(options: RendererOptions) -> PyResult<Self> {
        guarded(|| options.renderer())
    }

    /// A template's layers as JSON.
    fn layers(&self, py: Python<'_>, source: Source) -> PyResult<String> {
        let layers = detached(py, || Ok(source.template(&self.1)?.layers()))?;
        Ok(serde_json::json!(layers).to_string())
    }

    fn style_names(&self, py: Python<'_>, pack: PathBuf) -> PyResult<Vec<String>> {
        detached(py, || self.0.style_names(pack))
    }

    fn render(&self, py: Python<'_>, source: Source) -> PyResult<Rendered> {
        detached(py, || self.0.render(&source.template(&self.1)?.to_scene()?)).map(Rendered)
    }

    /// Each row's outcome as JSON. The rows run on another thread, so that this one can notice Ctrl-C.
    fn batch(
        &self,
        py: Python<'_>,
        source: Source,
        pattern: Option<&str>,
        options: BatchOptions,
    ) -> PyResult<Vec<String>> {
        let (interrupted, mut outcomes) = (AtomicBool::new(false), Vec::new());
        let on_row = |outcome: &glyphshade::Outcome| {
            outcomes.push(outcome.to_json());
            if interrupted.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let run = || {
            let batch = options.batch(source.template(&self.1)?)?;
            match pattern {
                Some(pattern) => batch.save(&self.0, pattern, on_row),
                None => batch.stream(&self.0, std::io::sink(), on_row),
            }
        };
        py.detach(|| {
            std::thread::scope(|scope| {
                let (done, result) = channel();
                scope.spawn(move || done.send(guarded(run)));
                loop {
                    match result.recv_timeout(Duration::from_millis(50)) {
                        Ok(summary) => return summary.map(drop),
                        Err(RecvTimeoutError::Disconnected) => return Ok(()),
                        Err(RecvTimeoutError::Timeout) => {
                            Python::attach(|py| py.check_signals())
                                .inspect_err(|_| interrupted.store(true, Ordering::Relaxed))?;
                        }
                    }
                }
            })
        })?;
        Ok(outcomes)
    }

    fn fonts(&self, py: Python<'_>, covering: &str) -> PyResult<Vec<String>> {
        let families = detached(py, || Ok(self.0.fonts(covering)))?;
        Ok(families.iter().filter_map(|family| family.names().first().cloned()).collect())
    }
}

#[pyfunction]
fn schema() -> String {
    Scene::schema()
}

#[pyfunction]
fn styles() -> Vec<String> {
    Style::all().iter().map(|style| style.name().to_owned()).collect()
}

#[pyfunction]
fn warning_kinds() -> Vec<String> {
    WarningKind::all().iter().map(ToString::to_string).collect()
}

/// Lets the tests see what a bug would raise.
#[pyfunction]
fn panic(py: Python<'_>, message: &str) -> PyResult<()> {
    detached(py, || panic!("{message}"))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Picture, Rendered, Renderer, panic, schema, styles, warning_kinds};
}
