//! Opens the contents of a document's smart objects, once all of its own layers have been read.
//!
//! The file keeps each object's pixels, so it can be drawn as saved without any contents. Contents that are damaged or
//! past a limit therefore cost only their own layers, and leave the cause in their place.

use std::cell::{Cell, RefCell};

use super::super::document::PsdDocument;
use super::super::read_document;
use crate::budget::Budget;
use crate::error::Error;
use crate::files::File;
use crate::geometry::{Rect, Region};
use crate::limits::Limits;
use crate::photoshop::error::Result;
use crate::photoshop::model::{Contents, PlacedPixels};
use crate::picture::{Patch, Picture};

/// Documents lie at most this many deep in one another, whatever the limit `group_depth` allows.
const MAX_DEPTH: usize = 8;
/// A PNG file and a JPEG file start with these bytes.
const PICTURE_SIGNATURES: [&[u8]; 2] = [b"\x89PNG", b"\xff\xd8\xff"];

/// What a file shares with all the documents that are embedded in it, at any depth.
pub(crate) struct Family {
    pub budget: Budget,
    /// This is the area of all the pictures and masks that have been made so far.
    pub reserved_pixels: Cell<f64>,
    /// This many records have been given an identity.
    pub record_count: Cell<u32>,
    /// The embedded documents have this many layers together.
    pub embedded_layers: Cell<usize>,
    /// The search for rooms has visited this many pixels and cells.
    pub room_work: Cell<usize>,
    /// This many pixels of smart filters' masks have been unpacked. None of them is kept.
    pub filter_mask_pixels: Cell<usize>,
    pub contents: RefCell<Vec<Contents>>,
}

impl Family {
    pub fn new(limits: &Limits) -> Self {
        Self {
            budget: Budget::new(*limits),
            reserved_pixels: Cell::default(),
            record_count: Cell::default(),
            embedded_layers: Cell::default(),
            room_work: Cell::default(),
            filter_mask_pixels: Cell::default(),
            contents: RefCell::default(),
        }
    }
}

/// Contents that one document's objects show, and that are yet to be opened.
pub(crate) struct WantedContents {
    /// This is Photoshop's identifier. An object with none has contents of its own.
    id: String,
    /// This is their index among the family's contents.
    index: usize,
    /// These are the pixels and the frame of the largest object that shows the contents upright and unfiltered.
    likeness: Option<(PlacedPixels, Rect)>,
}

impl PsdDocument<'_> {
    /// Notes that an object shows the contents with this `id`, and returns their index.
    pub(super) fn want_contents(&self, id: &str, likeness: Option<(PlacedPixels, Rect)>) -> usize {
        let mut wanted = self.wanted_contents.borrow_mut();
        if let Some(known) = wanted.iter_mut().find(|known| known.id == id && !id.is_empty()) {
            let area = |likeness: &Option<(_, Rect)>| likeness.as_ref().map(|(_, frame)| frame.area());
            if area(&likeness) > area(&known.likeness) {
                known.likeness = likeness;
            }
            return known.index;
        }
        let mut contents = self.family.contents.borrow_mut();
        let index = contents.len();
        contents.push(Contents::Unread { picture: None, cause: None });
        wanted.push(WantedContents { id: id.to_owned(), index, likeness });
        index
    }

    /// Opens all the contents that the objects want. This document lies `depth` deep in others.
    pub(in super::super) fn open_contents(&self, depth: usize) {
        for WantedContents { id, index, likeness } in self.wanted_contents.take() {
            let picture = || likeness.as_ref().and_then(|(pixels, frame)| self.with_margins(pixels, *frame));
            let contents = match self.open_embedded(&id, depth + 1) {
                Ok(Some(contents)) => contents,
                Ok(None) => Contents::Unread { picture: picture(), cause: None },
                Err(error) => {
                    Contents::Unread { picture: picture(), cause: Some(error.0.message().to_owned()) }
                }
            };
            self.family.contents.borrow_mut()[index] = contents;
        }
    }

    /// Returns `None` for contents that are linked, or are in a format such as Illustrator's.
    fn open_embedded(&self, id: &str, depth: usize) -> Result<Option<Contents>> {
        let Some(bytes) = self.file.embedded_file(id)? else { return Ok(None) };
        if PICTURE_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
            return Ok(Some(Contents::File(File::from_bytes("a smart object's picture", bytes.to_vec()))));
        }
        if !bytes.starts_with(b"8BPS") {
            return Ok(None);
        }
        self.limits.group_depth.check_count(depth, "documents inside one another")?;
        if depth > MAX_DEPTH {
            return Err(Error::invalid(format!("documents lie over {MAX_DEPTH} deep in one another")).into());
        }
        read_document(bytes, self.limits, self.family, depth).map(|design| Some(Contents::Document(design)))
    }

    /// Makes a picture of all of `frame` from the `pixels` that are painted in it, if the limits leave room for one.
    fn with_margins(&self, pixels: &PlacedPixels, frame: Rect) -> Option<Picture> {
        let whole = Region::around(frame.round());
        // Resampling has softened the object's edge by a pixel or two.
        if whole.contains(pixels.region.inflate(-2.0)) && pixels.region.inflate(1.0).contains(whole) {
            return Some(pixels.picture.clone());
        }
        self.reserve_for_extras(whole).ok().filter(|()| !whole.is_empty())?;
        Some(
            Patch::at(pixels.region.x0, pixels.region.y0, pixels.picture.clone())
                .copy(whole)
                .finish()
                .picture,
        )
    }

    /// Works as [`reserve`](Self::reserve) does, for pixels that the document can do without. A refusal takes nothing.
    fn reserve_for_extras(&self, region: Region) -> Result<()> {
        let before = self.family.reserved_pixels.get();
        self.reserve(region).inspect_err(|_| self.family.reserved_pixels.set(before))
    }
}
