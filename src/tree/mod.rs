//! Reads a scene's keys once, into typed and validated nodes. No later step looks at a key.

mod content_key;
mod figure;
mod fonts;
mod format;
mod geometry;
mod group;
mod key_path;
mod layer;
mod looks;
mod masking;
mod node;
mod place;
mod root;
mod stored;
mod text;

pub(crate) use fonts::scene_fonts;
pub(crate) use format::{Baseline, CharacterFormat, LetterCycles};
pub(crate) use key_path::KeyPath;
pub(crate) use looks::Look;
pub(crate) use node::{
    Compositing, Content, GroupNode, MaskNode, Node, PictureNode, Place, PlateNode, ShapeNode, StackNode,
};
pub(crate) use root::Tree;
pub(crate) use text::TextNode;
