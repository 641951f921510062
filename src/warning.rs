//! What a person should look at in a picture that was still drawn.

use std::fmt;

use crate::error::{Step, key_path, printable};

/// The broad cause of a [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// Text does not fit its box.
    Overflow,
    /// Text is hard to tell from what lies round it.
    LowContrast,
    /// A character that no font has was skipped or drawn as a box.
    MissingGlyph,
    /// A font cannot do something that was asked of it.
    Font,
    /// A span's tag has no partner.
    Markup,
    /// Text, or a picture given no place, lies partly or wholly outside the canvas.
    OffCanvas,
}

/// Something that was drawn, but perhaps not as meant.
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

    pub(crate) fn about(self, steps: &[Step]) -> Self {
        Self { steps: steps.to_vec(), ..self }
    }

    /// The broad cause.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The layer concerned, such as `layers[1]`.
    pub fn key_path(&self) -> String {
        key_path(&self.steps)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.key_path(), self.message)
    }
}

impl serde::Serialize for Warning {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
