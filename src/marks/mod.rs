//! The outlines of marks that are drawn beside text. Nothing here knows of text or of paints.
//!
//! Every outline is a path that is filled by the non-zero rule, and whose pieces run clockwise so that they add up.

mod brush;
mod contours;
mod emphasis;
mod line;
mod oval;
mod plate;
mod rule;
mod wobble;

pub use emphasis::Emphasis;
pub(crate) use line::ResolvedPen;
pub use line::{LineCap, LineEnd, LineJoin};
pub use plate::PlateShape;
pub(crate) use plate::{PlateForm, ShapedPlate, Tail};
pub use rule::RuleStyle;
