//! Layer effects, which work on any shape and know nothing of text.
//!
//! An effect turns its layer's shape into a few paint operations, each a paint laid through a mask. Every effect has
//! one file or folder, which opens with its formula, and one line in [`TYPES`]. `overlay` is the smallest, and `inner_glow` a
//! typical one. A layer's effects pass through three forms:
//!
//! ```text
//! Value ── spec ──▶ EffectSpecs ── list ──▶ Effects ── each effect's Draw ──▶ PaintOps
//!                 (lengths in em)     (lengths in pixels)
//! ```

mod backdrop_blur;
mod bevel;
mod caster;
mod context;
mod conversions;
mod declare;
mod drop_shadow;
mod extrude;
mod extrusion;
mod files;
mod floor_shadow;
mod glow;
mod inner_glow;
mod inner_shadow;
mod list;
mod long_shadow;
mod options;
mod outer_glow;
mod overlay;
mod penumbra;
mod reflection;
mod refraction;
mod satin;
mod shaping;
mod shorthand;
mod spec;
mod stroke;
mod surroundings;

pub use backdrop_blur::BackdropBlur;
pub use bevel::{Bevel, BevelProfile, BevelStyle};
pub use caster::Cast;
pub(crate) use context::{EffectInput, Extents, Unfilled};
pub use declare::Effect;
pub use drop_shadow::DropShadow;
pub use extrude::Extrude;
pub use floor_shadow::FloorShadow;
pub use inner_glow::{GlowSource, InnerGlow};
pub use inner_shadow::InnerShadow;
pub(crate) use list::Effects;
pub use long_shadow::LongShadow;
pub(crate) use options::EffectOptions;
pub use outer_glow::OuterGlow;
pub use overlay::Overlay;
pub use reflection::Reflection;
pub use satin::Satin;
pub(crate) use spec::EffectSpecs;
pub use stroke::{Stroke, StrokeJoin, StrokePosition};

/// Every type of effect is listed here, in the order in which a layer paints them, from the bottom.
const TYPES: [declare::EffectType; 13] = [
    BackdropBlur::TYPE,
    Reflection::TYPE,
    FloorShadow::TYPE,
    DropShadow::TYPE,
    LongShadow::TYPE,
    OuterGlow::TYPE,
    Extrude::TYPE,
    Overlay::TYPE,
    Satin::TYPE,
    InnerGlow::TYPE,
    InnerShadow::TYPE,
    Stroke::TYPE,
    Bevel::TYPE,
];
/// The layer's content lies just under the effects of this type.
const FIRST_ABOVE_CONTENT: &str = Overlay::TYPE.name;
/// The layers that are clipped to a layer lie just under its effects of this type.
const FIRST_ABOVE_CLIPS: &str = InnerGlow::TYPE.name;
/// With `blend_interior`, the effects of these types blend as part of the content.
const INTERIOR: [&str; 3] = [Overlay::TYPE.name, Satin::TYPE.name, InnerGlow::TYPE.name];
