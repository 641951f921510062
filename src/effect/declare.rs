//! What an effect consists of, and the macro that declares one.

use super::context::{EffectContext, FinishedLayer, ShapeBounds};
use super::extrusion::Extrusion;
use crate::error::Result;
use crate::geometry::{Outset, Region, Vec2};
use crate::keys::{Em, Key, Reader, Resolve, Value, builder};
use crate::mask::{Coverage, Offset};
use crate::paint::{Blend, Fill, PaintOp};
use crate::picture::Canvas;

builder! {
    /// Any one effect. Each effect's builder converts into it.
    Effect
}

/// What scenes, flags and the schema need to know of one type of effect.
pub(super) struct EffectType {
    pub name: &'static str,
    pub doc: &'static str,
    pub keys: &'static [Key],
    /// The numbers of a shorthand set these keys, in order. `offset` takes two numbers.
    pub shorthand: &'static [&'static str],
    pub read: fn(&Value, &Reader<'_>) -> Result<Box<dyn EffectSpec>>,
}

/// How much of its layer an effect must see, and what the effect adds to the layer's shape. Lengths are in pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// A pixel depends on the shape within this distance of the line that leads from the pixel back along `travel`.
    pub radius: f64,
    /// The effect moves or sweeps the shape by this much.
    pub travel: Vec2,
    /// The effect reads the distance field this far from the edge.
    pub depth: f64,
    /// An outer stroke thickens the outline that casts shadows in this way.
    pub stroke: Option<Offset>,
    /// Every stroke has this. It shrinks the shape to the stroke's inner edge, by a radius that may be 0.
    pub inner_edge: Option<Offset>,
    /// If this is set, the effect paints all of the shape, as a fill does.
    pub fills: bool,
    /// An extrusion sweeps that outline along this path.
    pub extrusion: Option<Extrusion>,
    /// If this is set, the effect reads the content's colours as well as its shape.
    pub reads_colors: bool,
    /// If this is set, the effect needs the line that the layer stands on.
    pub needs_ground: bool,
    /// The effect reads the backdrop this far round the shape.
    pub backdrop_radius: f64,
    /// If this is set, one more letter may change what the effect paints for all the others, however far away.
    pub is_global: bool,
}

/// Returns how far these effects' strokes and extrusions together reach beyond the shape.
pub(super) fn outset(reaches: impl Iterator<Item = Reach>) -> Outset {
    let mut outset = Outset::default();
    for reach in reaches {
        if let Some(stroke) = reach.stroke {
            outset.stroke = outset.stroke.max(stroke.radius);
        }
        if let Some(extrusion) = reach.extrusion {
            outset = outset.extruded(extrusion.travel());
        }
    }
    outset
}

/// Returns the least share of what lies under it that a paint hides, from 0 to 1.
pub(super) fn hiding(paint: &Fill, opacity: f64, blend: Blend) -> f64 {
    match paint {
        _ if blend != Blend::Normal => 0.0,
        Fill::Color([.., alpha]) => opacity * f64::from(*alpha),
        Fill::Pattern(pattern) if !pattern.is_opaque() => 0.0,
        _ if paint.is_translucent() => 0.0,
        _ => opacity,
    }
}

/// An effect as it was read, with lengths that may be in em.
pub(super) trait EffectSpec: Send + Sync {
    /// Turns the effect's lengths into pixels, and holds them to the limits.
    fn resolved(&self, em: Em<'_>) -> Result<Box<dyn Draw>>;

    /// Returns the reach that the effect would have with an em of so many pixels. Fitting asks at each size that it tries.
    fn reach_at(&self, em: f64) -> Reach;
}

impl<Keys: Resolve<Resolved: Draw + 'static> + Send + Sync> EffectSpec for Keys {
    fn resolved(&self, em: Em<'_>) -> Result<Box<dyn Draw>> {
        Ok(Box::new(self.resolve(em)?))
    }

    fn reach_at(&self, em: f64) -> Reach {
        self.resolve(Em::trial(em)).map(|effect| effect.reach()).unwrap_or_default()
    }
}

/// The paints that an effect lays on. They tell whether it erases, and whether it must start anew in each paint box.
/// `effect!` implements this for an effect that has a `color`.
pub(super) trait Paints {
    /// Lists each paint with its blend mode. `None` stands for the content's own paint.
    fn paints(&self) -> Vec<(Option<&Fill>, Blend)>;
}

/// An effect whose lengths are in pixels. Most effects implement only `reach`, `paint_bounds` and `paint_ops`.
///
/// An effect states no cost, because the planes and kernels that it uses pay for themselves.
pub(super) trait Draw: Paints + Send + Sync {
    fn reach(&self) -> Reach;

    /// Returns the part of the caster that the pixels in `output` depend on.
    fn input_region(&self, output: Region, _bounds: &ShapeBounds) -> Region {
        let Reach { radius, travel, .. } = self.reach();
        output.sweep(-travel).inflate(radius)
    }

    /// Tells whether the effect is made from the shape's edge, and not only from its coverage.
    fn follows_edge(&self) -> bool {
        let Reach { depth, stroke, extrusion, .. } = self.reach();
        depth > 0.0 || stroke.is_some() || extrusion.is_some()
    }

    /// Returns the least share of what lies under it that a stroke or an extrusion hides, from 0 to 1.
    fn hiding(&self) -> f64 {
        1.0
    }

    /// Returns a region that holds all that the effect paints beyond the stroked and extruded shape.
    fn paint_bounds(&self, _bounds: &ShapeBounds) -> Region {
        Region::EMPTY
    }

    /// Returns the effect's paint operations for the visible pixels, bottom first.
    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>>;

    /// Tells whether the effect shows in its layer's reflection.
    fn is_reflected(&self) -> bool {
        true
    }

    /// Returns the part of the finished layer that the pixels in `output` depend on.
    fn reflected_region(&self, _output: Region, _bounds: &ShapeBounds) -> Region {
        Region::EMPTY
    }

    /// Returns the operations that are made from the finished layer.
    fn reflection_ops(&self, _layer: &FinishedLayer<'_>) -> Result<Vec<PaintOp>> {
        Ok(Vec::new())
    }

    /// Returns the operations that are made from the backdrop in `canvas`, for the pixels of `shape` in `want`.
    fn backdrop_ops(&self, _canvas: &mut Canvas, _shape: &Coverage, _want: Region) -> Vec<PaintOp> {
        Vec::new()
    }
}

/// Declares an effect's builder, its `Keys` as read and its `Params` in pixels. The file then implements [`Draw`]
/// for `Params`.
///
/// With a `color`, the effect also gets `opacity` and `blend`, and `Params::paint_op` to paint with them.
macro_rules! effect {
    // An effect with a `color` goes on to the next rule, with its head in brackets.
    ($(#[doc = $doc:literal])+ $Builder:ident $name:literal, shorthand $shorthand:tt, color $color:tt { $($keys:tt)* }) => {
        $crate::effect::declare::effect!(@colored [$(#[doc = $doc])+ $Builder $name, shorthand $shorthand,] $color $($keys)*);
    };
    // This adds the keys of the colour, and goes on to the last rule.
    (@colored [$($head:tt)*] ($(#[doc = $doc:literal])* $($default:literal)?) $($keys:tt)*) => {
        $crate::effect::declare::effect!($($head)* {
            $($keys)*
            /// A colour, a gradient or a picture.
            $(#[doc = $doc])*
            color(into $crate::paint::Paint): $crate::paint::Fill $(= $default)?,
            /// From 0 to 1.
            opacity(number): $crate::keys::Fraction = "1",
            /// How the effect meets what is below it.
            blend($crate::paint::Blend): $crate::paint::Blend = "normal",
        });

        impl $crate::effect::declare::Paints for Params {
            fn paints(&self) -> Vec<(Option<&$crate::paint::Fill>, $crate::paint::Blend)> {
                vec![((&self.color).into(), self.blend)]
            }
        }

        $(impl Params {
            #[doc = concat!("Returns a paint operation of `color`, which is ", $default, " by default.")]
            fn paint_op(&self, context: &EffectContext<'_>, side: $crate::paint::Side) -> $crate::error::Result<$crate::paint::PaintOp> {
                Ok(context.paint_op(&self.color, side)?.blended(self.opacity, self.blend))
            }
        })?
    };
    // This declares any effect from its whole list of keys.
    ($(#[doc = $doc:literal])+ $Builder:ident $name:literal, shorthand $shorthand:tt, $keys:tt) => {
        $crate::keys::builder!($(#[doc = $doc])+ $Builder);
        $crate::keys::keys!(struct Keys => Params for [$Builder] $keys);

        impl $Builder {
            pub(super) const TYPE: $crate::effect::declare::EffectType = $crate::effect::declare::EffectType {
                name: $name,
                doc: concat!($($doc),+),
                keys: <Keys as $crate::keys::Table>::KEYS,
                shorthand: &$shorthand,
                read: |table, reader| Ok(Box::new(<Keys as $crate::keys::Table>::read(table, reader)?)),
            };

            /// The effect with every key at its default.
            pub fn new() -> Self {
                Self($crate::keys::Value::table().with("type", $name))
            }
        }

        impl Default for $Builder {
            fn default() -> Self {
                Self::new()
            }
        }

        impl From<$Builder> for $crate::effect::declare::Effect {
            fn from(effect: $Builder) -> Self {
                Self(effect.0)
            }
        }
    };
}
pub(super) use effect;
