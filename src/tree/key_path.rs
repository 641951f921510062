//! Lets errors and warnings say which layer they are about.

use std::sync::Arc;

use crate::error::{Error, Step, quoted};
use crate::warning::Warning;

/// The way from the top of the scene to a layer, such as `layers[1].layers[0]`, and the layer's own name.
#[derive(Clone, Default)]
pub(crate) struct KeyPath {
    steps: Arc<[Step]>,
    name: Option<Arc<str>>,
}

impl KeyPath {
    pub fn child(&self, index: usize, name: Option<&str>) -> Self {
        let steps = self.steps.iter().cloned().chain(["layers".into(), index.into()]).collect();
        Self { steps, name: name.map(Arc::from) }
    }

    /// Returns the layer's index in its parent's `layers`. The layers that `when` leaves out count too.
    pub fn index(&self) -> usize {
        if let Some(Step::Index(index)) = self.steps.last() { *index } else { 0 }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Puts an error under this layer, unless the error is under this layer or one within it already.
    pub fn blame(&self, error: Error) -> Error {
        if error.steps().starts_with(&self.steps) {
            return error;
        }
        self.steps.iter().rev().fold(self.named(error), |error, step| error.under(step.clone()))
    }

    /// Gives the layer's name in an error about its own keys.
    pub(super) fn named(&self, error: Error) -> Error {
        let is_inner = error.steps().first() == Some(&"layers".into());
        match self.mention(error.message()).filter(|_| !is_inner) {
            Some(mention) => error.adding(&mention),
            None => error,
        }
    }

    pub fn warn(&self, warning: Warning) -> Warning {
        let message = warning.message().to_owned() + &self.mention(warning.message()).unwrap_or_default();
        Warning::new(warning.kind(), message).about(&self.steps)
    }

    /// Returns the words to add to a message, if the layer has a name that the message lacks.
    fn mention(&self, message: &str) -> Option<String> {
        let mention = format!("layer {}", quoted(self.name()?));
        (!message.contains(&mention)).then(|| format!(" (in the {mention})"))
    }
}
