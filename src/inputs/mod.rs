//! Keeping outputs from replacing inputs, any of which may be someone's only copy.
//!
//! An input is any file that a scene's keys name, even in a layer that is left out or that a value replaces, and any
//! file that such a file leads to. The keys declare which of their values are files, so nothing has to be drawn to
//! find them. The search happens only when an output would replace an existing file.

mod finder;
mod in_place;
mod record;

pub(crate) use finder::InputFinder;
pub(crate) use record::InputRecord;
