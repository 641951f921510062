//! Where a picture's pixels come from.

use super::pixels::Picture;
use crate::files::Stamp;
use crate::geometry::Rect;

#[derive(Clone)]
pub(crate) struct Source {
    pub(super) origin: Origin,
    pub(super) invert_alpha: bool,
    /// What is left once its margins are trimmed, in its own pixels.
    pub(super) part: Option<Rect>,
}

#[derive(Clone)]
pub(super) enum Origin {
    File(Stamp),
    Memory(Picture),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    origin: OriginKey,
    invert_alpha: bool,
    is_trimmed: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum OriginKey {
    File(Stamp),
    Memory(u64),
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Source {
    pub(super) fn new(origin: Origin) -> Self {
        Self { origin, invert_alpha: false, part: None }
    }

    pub fn file(stamp: Stamp) -> Self {
        Self::new(Origin::File(stamp))
    }

    pub fn memory(picture: Picture) -> Self {
        Self::new(Origin::Memory(picture))
    }

    pub fn invert_alpha(self, invert_alpha: bool) -> Self {
        Self { invert_alpha, ..self }
    }

    pub(super) fn whole(&self) -> Self {
        Self { part: None, ..self.clone() }
    }

    pub(super) fn key(&self) -> Key {
        let origin = match &self.origin {
            Origin::File(stamp) => OriginKey::File(stamp.clone()),
            Origin::Memory(picture) => OriginKey::Memory(picture.id()),
        };
        Key { origin, invert_alpha: self.invert_alpha, is_trimmed: self.part.is_some() }
    }
}
