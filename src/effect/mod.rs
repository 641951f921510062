//! Layer effects. Each has a file with its keys, its reach and the masks that it makes, and a line in the
//! list below. They work on any shape, and know nothing of text.

mod backdrop_blur;
mod bevel;
mod caster;
mod channels;
mod context;
mod contour;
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
mod lighting;
mod list;
mod long_shadow;
mod options;
mod outer_glow;
mod overlay;
mod penumbra;
mod reflection;
mod satin;
mod shaping;
mod shorthand;
mod spec;
mod stroke;
mod surroundings;

pub use backdrop_blur::BackdropBlur;
pub use bevel::{Bevel, BevelProfile, BevelStyle};
pub use caster::Cast;
pub(crate) use context::{EffectInput, Extents};
pub use contour::Contour;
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

/// Every effect, bottom to top.
const TYPES: [declare::Type; 13] = [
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
/// The layer's content lies just under this one.
const FIRST_ABOVE_CONTENT: &str = Overlay::TYPE.name;
/// The layers that are clipped to it lie just under this one.
const FIRST_ABOVE_CLIPS: &str = InnerGlow::TYPE.name;
/// These may blend as part of the content.
const INTERIOR: [&str; 3] = [Overlay::TYPE.name, Satin::TYPE.name, InnerGlow::TYPE.name];
