//! The library, through its public API, with only the fonts in this repository.

mod advice;
mod batches;
mod colors;
mod continuity;
mod conversions;
#[cfg(feature = "photoshop")]
mod designs;
mod each;
mod effects;
mod encoding;
mod errors;
mod figures;
mod files;
mod filters;
mod fonts;
mod geometry;
mod gradient_tables;
mod layers;
mod layout;
mod legibility;
mod limits;
mod marks;
mod masking;
mod materials;
mod meshes;
mod paints;
mod palettes;
mod parts;
mod photoshop;
mod pictures;
mod plates;
#[cfg(feature = "posts")]
mod posts;
mod profiles;
mod properties;
mod random;
mod reuse;
mod rows;
mod rust;
#[cfg(feature = "workbooks")]
mod shown_cells;
mod spellings;
mod stacks;
#[cfg(feature = "photoshop")]
mod style_packs;
mod subjects;
mod support;
#[cfg(feature = "svg")]
mod svg;
#[cfg(feature = "svg")]
mod svg_styles;
mod templates;
mod text;
mod values;
mod viewport;
mod warnings;
#[cfg(feature = "workbooks")]
mod workbooks;
#[cfg(feature = "photoshop")]
#[path = "../writers/mod.rs"]
mod writers;
