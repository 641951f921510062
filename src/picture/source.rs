//! A picture as a scene refers to it, before the [`Store`](super::Store) decodes it or draws it at some size.

use std::path::Path;
use std::sync::Arc;

use super::pixels::Picture;
use super::svg::Svg;
use crate::files::{File, Stamp};
use crate::geometry::Rect;
use crate::memo::bits;

/// Where a picture's pixels come from, and what is done to them before they are resized. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct StoredPicture {
    pub(super) origin: Origin,
    /// If this is set, alpha is read as 1 − alpha.
    pub(super) invert_alpha: bool,
    /// This multiplies the alpha, after that is inverted and before the margins are trimmed.
    matte: Option<Origin>,
    /// If this is set, the picture is white and has only its matte's alpha.
    pub(super) is_matte_alone: bool,
    /// The part that is left once the transparent margins are trimmed, in the whole picture's pixels.
    pub(super) part: Option<Rect>,
    /// If this is set, resizing must paint nothing in the clear pixels beside an edge, however faintly.
    pub(super) keeps_clear: bool,
}

#[derive(Clone)]
pub(super) enum Origin {
    /// A file of pixels, whose header has been read.
    File(File),
    Memory(Picture),
    Svg(Arc<Svg>),
}

/// Identifies a picture in the caches, without keeping its pixels or its bytes alive.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct PictureKey {
    origin: OriginKey,
    invert_alpha: bool,
    matte: Option<OriginKey>,
    is_matte_alone: bool,
    part: Option<[u64; 4]>,
    keeps_clear: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum OriginKey {
    File(Stamp),
    Memory(u64),
    Svg(u64),
}

impl PartialEq for StoredPicture {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl StoredPicture {
    pub(super) fn new(origin: Origin) -> Self {
        Self {
            origin,
            invert_alpha: false,
            matte: None,
            is_matte_alone: false,
            part: None,
            keeps_clear: false,
        }
    }

    pub(super) fn file(file: File) -> Self {
        Self::new(Origin::File(file))
    }

    pub fn memory(picture: Picture) -> Self {
        Self::new(Origin::Memory(picture))
    }

    /// Gives the path of the file that the pixels are decoded from. An SVG has no pixels, and so gives none.
    pub fn path(&self) -> Option<&Path> {
        if let Origin::File(file) = &self.origin { file.path() } else { None }
    }

    /// Lists, in words, what the picture's file has and is not drawn. Only an SVG has any such thing.
    pub fn omissions(&self) -> Option<&str> {
        if let Origin::Svg(svg) = &self.origin { svg.omissions() } else { None }
    }

    pub fn invert_alpha(self, invert_alpha: bool) -> Self {
        Self { invert_alpha, ..self }
    }

    pub fn keeping_clear(self, keeps_clear: bool) -> Self {
        Self { keeps_clear, ..self }
    }

    /// Gives the picture cut out by a `matte`, if there is one.
    pub fn with_matte(self, matte: Option<&Self>) -> Self {
        Self { matte: matte.map(|matte| matte.origin.clone()), ..self }
    }

    /// Gives a white picture of the same size and trim, whose alpha is a `matte`.
    pub fn showing_only(&self, matte: &Self) -> Self {
        Self { is_matte_alone: true, ..self.clone().with_matte(Some(matte)) }
    }

    pub(super) fn matte(&self) -> Option<Self> {
        self.matte.clone().map(Self::new)
    }

    /// Gives the whole picture without its matte.
    pub(super) fn uncut(&self) -> Self {
        Self::new(self.origin.clone()).invert_alpha(self.invert_alpha)
    }

    /// Moves a rectangle from the trimmed picture's coordinates to the whole picture's.
    pub(super) fn in_whole(&self, crop: Rect) -> Rect {
        crop + self.part.unwrap_or_default().origin().to_vec2()
    }

    pub(super) fn trimmed_to(self, part: Option<Rect>) -> Self {
        Self { part, ..self }
    }

    /// Gives the same picture with its margins.
    pub fn whole(&self) -> Self {
        Self { part: None, ..self.clone() }
    }

    pub(super) fn key(&self) -> PictureKey {
        PictureKey {
            origin: self.origin.key(),
            invert_alpha: self.invert_alpha,
            matte: self.matte.as_ref().map(Origin::key),
            is_matte_alone: self.is_matte_alone,
            part: self.part.map(|part| bits([part.x0, part.y0, part.x1, part.y1])),
            keeps_clear: self.keeps_clear,
        }
    }
}

impl Origin {
    fn key(&self) -> OriginKey {
        match self {
            Self::File(file) => OriginKey::File(file.stamp.clone()),
            Self::Memory(picture) => OriginKey::Memory(picture.id()),
            Self::Svg(svg) => OriginKey::Svg(svg.id()),
        }
    }
}
