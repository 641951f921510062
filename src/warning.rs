//! Warnings, which say what a person should look at in a picture that could still be drawn.

use std::cell::RefCell;
use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, Step, key_path, printable};

/// Declares [`WarningKind`], and `NAMES`, which holds the kinds' names in the same order.
macro_rules! kinds {
    ($($(#[doc = $doc:literal])+ $Kind:ident = $name:literal,)+) => {
        /// The broad cause of a [`Warning`]. It prints and parses as its name, such as `low-contrast`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum WarningKind {
            $($(#[doc = $doc])+ #[doc = concat!(" Its name is `", $name, "`.")] $Kind,)+
        }

        impl WarningKind {
            /// Returns every kind.
            pub fn all() -> &'static [Self] {
                &[$(Self::$Kind),+]
            }
        }

        const NAMES: &[&str] = &[$($name),+];
    };
}

kinds! {
    /// Text does not fit its box.
    Overflow = "overflow",
    /// Text is hard to tell from what lies round it.
    LowContrast = "low-contrast",
    /// A character that no font has was skipped or drawn as a box.
    MissingGlyph = "missing-glyph",
    /// A font cannot do something that was asked of it.
    Font = "font",
    /// A tag of a span or of ruby has no partner.
    Markup = "markup",
    /// Text, or a picture given no place, lies partly or wholly outside the canvas.
    OffCanvas = "off-canvas",
    /// An SVG file, or an imported layer or style, has something that is not drawn.
    Unsupported = "unsupported",
    /// A heading or a cell of the rows may not have been read as it was meant.
    Rows = "rows",
    /// A picture's subject hides much of a text that is behind it, or leaves no room for one that avoids it.
    Subject = "subject",
    /// Text had to shrink further than its `warn_shrink` allows.
    SmallText = "small-text",
}

impl fmt::Display for WarningKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize])
    }
}

/// Reads a kind's name. Letter case, hyphens, underscores and spaces do not matter.
impl FromStr for WarningKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let index = NAMES.iter().position(|known| letters(known) == letters(name));
        index.map(|index| Self::all()[index]).ok_or_else(|| Error::unknown("kind of warning", name, NAMES))
    }
}

/// Something that was drawn, but perhaps not as meant. It prints as `layers[1]: the cause [kind]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    kind: WarningKind,
    message: String,
    steps: Vec<Step>,
}

impl Warning {
    pub(crate) fn new(kind: WarningKind, message: impl AsRef<str>) -> Self {
        Self { kind, message: printable(message.as_ref()), steps: Vec::new() }
    }

    /// Gives the warning the key path of the layer that it concerns.
    pub(crate) fn about(self, steps: &[Step]) -> Self {
        Self { steps: steps.to_vec(), ..self }
    }

    /// Puts `steps` in front of the key path, as the warning travels out of an embedded document.
    pub(crate) fn within(self, steps: &[Step]) -> Self {
        Self { steps: [steps, &self.steps].concat(), ..self }
    }

    /// Returns the broad cause.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// Returns the cause, without its place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Returns the key path of the layer concerned, such as `layers[1]`. It is empty for a warning about the rows.
    pub fn key_path(&self) -> String {
        key_path(&self.steps)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.steps.is_empty() {
            write!(f, "{}: ", self.key_path())?;
        }
        write!(f, "{} [{}]", self.message, self.kind)
    }
}

/// Writes the warning as one string, as it prints.
impl serde::Serialize for Warning {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Collects the warnings that arise while keys are read.
#[derive(Default)]
pub(crate) struct WarningLog(RefCell<Vec<Warning>>);

impl WarningLog {
    /// Adds a warning, unless it is here already because its key is read twice.
    pub fn add(&self, warning: Warning) {
        let mut warnings = self.0.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// Runs `read`, and also gives the warnings that it added. Those of a call within it belong to that call alone.
    pub fn record<T>(&self, read: impl FnOnce() -> T) -> (T, Vec<Warning>) {
        let outer = self.0.take();
        let result = read();
        (result, self.0.replace(outer))
    }
}
