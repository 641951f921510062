//! What can go wrong, and where in a scene it did.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::sort::CompactSort;

/// A message shows at most this many characters of a user's text, so that one bad value cannot flood a log.
const MAX_QUOTED_CHARACTERS: usize = 80;
/// A key path shows at most this many characters of each key.
const MAX_KEY_CHARACTERS: usize = 60;
/// A message shows at most this many characters of a file's path.
const MAX_PATH_CHARACTERS: usize = 400;
/// A message lists at most this many of the choices for an unknown word.
const MAX_CHOICES: usize = 80;
/// A list of choices shows at most this many characters of each.
const MAX_CHOICE_CHARACTERS: usize = 40;

/// A choice is suggested for a misspelt word only if its [`likeness`] to the word is at least this.
const MIN_LIKENESS: f64 = 0.5;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A key, value, row or option makes no sense.
    Invalid,
    /// A font is unknown or damaged.
    Font,
    /// No font has one of the characters.
    MissingGlyph,
    /// Text does not fit, and its `overflow` is `error`.
    Overflow,
    /// A picture is damaged, or cannot be encoded as asked.
    Picture,
    /// The input is past one of the [`Limits`](crate::Limits).
    Limit,
    /// A file cannot be read or written.
    Io,
    /// A confined renderer may not read the file.
    Denied,
    /// A strict renderer met a warning.
    Warning,
    /// A bug in glyphshade stopped this picture. The renderer can still draw others.
    Internal,
}

/// What the caller could supply to make an [`Error`] go away.
///
/// An error's message names no flag and no argument, since those differ from one program to the next. Each
/// program words its own hint from this, or fetches what is missing and tries again.
///
/// ```
/// use glyphshade::{Missing, Renderer, Scene, Text};
///
/// let scene = Scene::new().layer(Text::new("Hi").font("House Sans"));
/// let error = Renderer::new().render(&scene).unwrap_err();
/// assert!(matches!(error.missing(), Some(Missing::Font { name, .. }) if name == "House Sans"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Missing {
    /// No font has the name that the scene asks for.
    #[non_exhaustive]
    Font {
        /// The name as the scene spells it.
        name: String,
        /// An available font that looks like the missing one, and so would make a good alias.
        stand_in: Option<String>,
        /// The scene's other missing fonts, each with its stand-in.
        others: Vec<(String, Option<String>)>,
    },
    /// No font has these characters.
    Characters(String),
    /// No file lies at this path.
    File(PathBuf),
    /// A value names a file in this folder, which the renderer has not been allowed to read.
    Permission(PathBuf),
    /// This build leaves out the code that the input needs. The name is one of the crate's features, such as
    /// `"svg"`, or a decoder that only the npm package's smaller module lacks: `"woff2"` or
    /// `"picture-formats"`.
    Feature(&'static str),
    /// The placeholder of this name has no value.
    Value(String),
    /// The rows are in another encoding than the one that they were read in.
    Encoding,
    /// The input needs more than one of the [`Limits`](crate::Limits) allows.
    #[non_exhaustive]
    Limit {
        /// The limit's name, as [`Limits::set`](crate::Limits::set) takes it.
        name: &'static str,
        /// A value of the limit that would be enough, if one is known.
        needed: Option<u64>,
    },
}

/// One step on the way from the top of a scene to a value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

/// A failure, with its cause and its place: `card.toml:12: layers[0].size: …`.
///
/// `{:?}` prints the same line, because that is how `main` and `unwrap` show an error. `{:#?}` prints its
/// parts.
#[derive(Clone)]
pub struct Error(Box<Details>);

/// The parts of an [`Error`]. They are boxed so that a `Result` stays small.
#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    missing: Option<Missing>,
    /// The key path leads from the top of the scene to the value at fault, outermost step first.
    steps: Vec<Step>,
    file: Option<PathBuf>,
    line: Option<usize>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl AsRef<str>) -> Self {
        let message = printable(message.as_ref());
        Self(Box::new(Details { kind, message, missing: None, steps: Vec::new(), file: None, line: None }))
    }

    pub(crate) fn invalid(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// Says that a file cannot be read or written, as in "cannot `verb` `path`: `cause`".
    pub(crate) fn io(verb: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {verb} {}: {cause}", shown(path)))
    }

    /// Says that `word` is not a known `what`, suggests the nearest of the choices, and then lists them.
    pub(crate) fn unknown(what: &str, word: &str, choices: &[&str]) -> Self {
        let hint = did_you_mean(word, choices.iter().copied());
        let mut seen = std::collections::HashSet::new();
        let listed: Vec<_> = choices
            .iter()
            .filter(|choice| seen.insert(**choice))
            .take(MAX_CHOICES)
            .map(|choice| shortened(choice, MAX_CHOICE_CHARACTERS))
            .collect();
        Self::invalid(format!("unknown {what} {}{hint} The choices are {}", quoted(word), listed.join(", ")))
    }

    /// Returns the broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Returns the cause, without its place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Returns what the caller could supply to mend the error, if the cause is something that is missing.
    pub fn missing(&self) -> Option<&Missing> {
        self.0.missing.as_ref()
    }

    /// Returns the way to the value at fault, such as `layers[1].effects[0].blur`.
    pub fn key_path(&self) -> Option<String> {
        (!self.0.steps.is_empty()).then(|| key_path(&self.0.steps))
    }

    /// Returns the scene, style or rows file at fault.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// Returns the line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.0.steps
    }

    /// Puts one more step in front of the key path, as the error travels out of a table or a list.
    pub(crate) fn under(mut self, step: impl Into<Step>) -> Self {
        self.0.steps.insert(0, step.into());
        self
    }

    /// Puts more words after the message.
    pub(crate) fn adding(mut self, more: &str) -> Self {
        self.0.message += &printable(more);
        self
    }

    /// Puts `words` before the message, and keeps all else that the error knows.
    pub(crate) fn prefixed(mut self, words: &str) -> Self {
        self.0.message.insert_str(0, &printable(words));
        self
    }

    /// Records what the caller could supply to mend the error.
    pub(crate) fn lacking(mut self, missing: Missing) -> Self {
        self.0.missing = Some(missing);
        self
    }

    /// Gives the error a file and a line, unless it has a file already.
    pub(crate) fn at(mut self, file: Option<&Path>, line: Option<usize>) -> Self {
        if self.0.file.is_none() {
            self.0.file = file.map(Path::to_owned);
            self.0.line = self.0.line.or(line);
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.file, self.0.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", shown(file))?,
            (Some(file), None) => write!(f, "{}: ", shown(file))?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        if let Some(path) = self.key_path() {
            write!(f, "{path}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() { fmt::Debug::fmt(&self.0, f) } else { fmt::Display::fmt(self, f) }
    }
}

impl std::error::Error for Error {}

/// Turns a panic into an error, so that a bug costs only one picture. The shared caches stay valid through a
/// panic, because each of them takes only finished values.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        let cause = cause.unwrap_or("it panicked");
        Err(Error::new(ErrorKind::Internal, format!("a bug in glyphshade stopped this picture: {cause}")))
    })
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Builds an error's key path as the error travels outwards.
pub(crate) trait Under {
    fn under(self, step: impl Into<Step>) -> Self;
}

impl<T> Under for Result<T> {
    fn under(self, step: impl Into<Step>) -> Self {
        self.map_err(|error| error.under(step))
    }
}

/// Spells a key path, such as `layers[1].effects[0].blur`.
pub(crate) fn key_path(steps: &[Step]) -> String {
    let spelt = steps.iter().map(|step| match step {
        Step::Key(key) => format!(".{}", printable(&shortened(key, MAX_KEY_CHARACTERS))),
        Step::Index(index) => format!("[{index}]"),
    });
    spelt.collect::<String>().trim_start_matches('.').to_owned()
}

/// Spells out the characters that could move a terminal's cursor or reorder its line.
pub(crate) fn printable(text: &str) -> String {
    let mut printed = String::with_capacity(text.len());
    for character in text.chars() {
        let is_bidi_control = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || is_bidi_control {
            printed.extend(character.escape_default());
        } else {
            printed.push(character);
        }
    }
    printed
}

/// Cuts text after `max_characters`, and marks the cut with an ellipsis.
fn shortened(text: &str, max_characters: usize) -> String {
    match text.char_indices().nth(max_characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Spells a user's text for a message: in quotes, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, MAX_QUOTED_CHARACTERS))
}

/// Spells a path for a message.
pub(crate) fn shown(path: &Path) -> String {
    printable(&shortened(&path.to_string_lossy(), MAX_PATH_CHARACTERS))
}

/// Returns the choices that `word` may be a misspelling of, nearest first.
pub(crate) fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    // Comparing takes time in proportion to the word's length, so a long word is cut first.
    let word = shortened(word, MAX_QUOTED_CHARACTERS).to_lowercase();
    let mut near: Vec<_> = choices
        .into_iter()
        .map(|choice| (likeness(&word, &choice.to_lowercase()), choice))
        .filter(|&(likeness, _)| likeness >= MIN_LIKENESS)
        .collect();
    near.compact_sort_by(|(likeness_a, a), (likeness_b, b)| likeness_b.total_cmp(likeness_a).then(a.cmp(b)));
    near.dedup();
    near.into_iter().map(|(_, choice)| choice).collect()
}

/// Scores how alike two lower-case words are, from 0 for nothing in common to about 1 for the same word.
///
/// The score is their normalised Damerau-Levenshtein similarity. If one word holds the other, the score is
/// moved halfway to 1, so that such a choice is always suggested.
fn likeness(word: &str, choice: &str) -> f64 {
    /// A word shorter than this many bytes lies within too many others to mean anything.
    const MIN_CONTAINED_BYTES: usize = 3;
    /// The last part of a compound says most, so "font_size" is nearer to "size" than to "font" by this much.
    const LAST_PART_BONUS: f64 = 0.2;

    let spelling = strsim::normalized_damerau_levenshtein(word, choice);
    let one_holds_the_other = word.len().min(choice.len()) >= MIN_CONTAINED_BYTES
        && (choice.contains(word) || word.contains(choice));
    if !one_holds_the_other {
        return spelling;
    }
    let bonus = if word.ends_with(&format!("_{choice}")) { LAST_PART_BONUS } else { 0.0 };
    0.5 + spelling / 2.0 + bonus
}

/// Ends a sentence about an unknown word: with a suggestion if a choice is near, and otherwise with a full
/// stop.
pub(crate) fn did_you_mean<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    match nearest(word, choices).first() {
        Some(near) => format!("; did you mean {}?", quoted(near)),
        None => ".".into(),
    }
}
