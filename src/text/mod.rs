//! Typesetting: text and its character styles go in, and placed glyphs come out.
//!
//! ```text
//! step     modules                   result
//! shape    itemize, shaper, shape    Shaped: clusters of glyphs, in em. This happens once.
//! break    breaks, lines             Lines: ranges of clusters      \
//! place    placed_line, justify,     Placement: lines in pixels,     |  Fitting repeats these
//!          enlargement, leading,     with their bounds               |  at each trial size.
//!          place, track                                              |
//! fit      fit, sizes, overflow,     TextLayout                      |
//!          ellipse                                                  /
//! draw     segment, decorations      Artwork: outlines and colour glyphs on the canvas
//! ```
//!
//! # Terms
//!
//! - The *size* is the layer's font size in pixels, and *em* means that size as a unit of length.
//! - A *cluster* is the smallest group of glyphs that moves as one, such as a letter with its accents, or a
//!   ligature.
//! - *Ink* is the bounding box of what is drawn. An *advance* is how far a cluster moves the pen.
//! - The *frame* is the rectangle by which text is aligned. It runs from the first line's cap height to the
//!   last baseline.
//! - The *extent* is the bounding box that must stay in the layer's box: the ink, with strokes and plates.
//! - A *rule* is an underline or a strike, and a *plate* is a rounded rectangle or another shape behind text.
//! - An *annotation* is an emphasis mark, or the *reading* that ruby sets over a *base*. It is part of a cluster.
//! - A *column* of vertical text is laid out as a line, and is turned a quarter clockwise at the end.
//! - Lines are always laid out straight. A *track* then takes them onto a circle or a path, and a *mapping*
//!   stands for the layer's rotation or warp.

mod annotations;
mod artwork;
mod breaks;
mod case;
mod choices;
mod cluster;
mod curve;
mod curved;
mod decorations;
mod ellipse;
mod endings;
mod enlargement;
mod equal_lines;
mod extracts;
mod fit;
mod itemize;
mod justify;
mod layout;
mod leading;
mod lines;
mod mapping;
mod markup;
mod missing_glyphs;
mod options;
mod orientation;
mod overflow;
mod place;
mod placed_line;
mod punctuation;
mod ruby;
mod ruby_markup;
mod segment;
mod shape;
mod shaped_plates;
mod shaper;
mod sizes;
mod skyline;
mod styled_rules;
mod top_alignment;
mod top_edge;
mod track;
mod words;
mod work;

pub(crate) use artwork::{Artwork, ColorGlyph, PlacedOutline};
pub(crate) use case::{apply_case, small_capitals};
pub use choices::{
    Align, BoxShape, Direction, MissingGlyphs, Overflow, Punctuation, Transform, Valign, Wrap, Writing,
};
pub(crate) use curve::Curve;
pub(crate) use decorations::RuleKind;
pub(crate) use enlargement::Enlargement;
pub(crate) use extracts::Extract;
pub(crate) use layout::TextLayout;
pub(crate) use leading::USUAL_LINE_HEIGHT;
pub(crate) use mapping::Mapping;
pub(crate) use markup::{Piece, parse_markup};
pub(crate) use options::{
    CharacterStyle, Guide, LayoutOptions, PathOffset, Plate, ShapingOptions, StyledRule, StyledStretch,
};
pub(crate) use ruby_markup::parse_ruby;
pub(crate) use segment::Segment;
pub(crate) use shape::{Shaped, face_for, one_line};
pub(crate) use sizes::Sizing;
pub(crate) use top_edge::TopEdge;
