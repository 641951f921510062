//! What an effect consists of, and the macro that declares one.

use super::context::{Bounds, EffectContext, FinishedLayer};
use super::extrusion::Extrusion;
use crate::error::Result;
use crate::geometry::{Outset, Region, Vec2};
use crate::keys::{Em, Key, Reader, Resolve, Value, builder};
use crate::mask::Offset;
use crate::paint::{Blend, Fill, PaintOp};
use crate::picture::Canvas;

builder! {
    /// Any one effect. Each effect's builder converts into it.
    Effect
}

pub(super) struct Type {
    pub name: &'static str,
    pub doc: &'static str,
    pub keys: &'static [Key],
    /// The keys that the numbers of a shorthand set, in order. `offset` takes two.
    pub shorthand: &'static [&'static str],
    pub read: fn(&Value, &Reader<'_>) -> Result<Box<dyn EffectSpec>>,
}

/// How much of the shape an effect must see, and what it adds to the shape.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// A pixel depends on the shape within `radius` of the line from it back along `travel`.
    pub radius: f64,
    pub travel: Vec2,
    /// How far from the edge it reads the distance field.
    pub depth: f64,
    /// How it thickens the outline that casts shadows.
    pub stroke: Option<Offset>,
    /// How it drags that outline.
    pub extrusion: Option<Extrusion>,
    /// Whether it reads the content's colours as well as its shape.
    pub colors: bool,
    /// Whether it needs the ground that the layer stands on.
    pub stands: bool,
    /// How far round the shape it reads what is below the layer.
    pub backdrop: f64,
}

/// How far these effects' strokes and extrusions reach together.
pub(super) fn outset(reaches: impl Iterator<Item = Reach>) -> Outset {
    reaches.fold(Outset::default(), |outset, reach| {
        let stroked =
            Outset { stroke: outset.stroke.max(reach.stroke.map_or(0.0, |stroke| stroke.radius)), ..outset };
        reach.extrusion.map_or(stroked, |sweep| stroked.extruded(sweep.travel()))
    })
}

/// An effect as it was read, with lengths that may be in em.
pub(super) trait EffectSpec: Send + Sync {
    fn resolved(&self, em: Em<'_>) -> Result<Box<dyn Draw>>;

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

pub(super) trait Paints {
    /// Each paint of its own, if it has one, and how that meets what is below.
    fn paints(&self) -> Vec<(Option<&Fill>, Blend)>;
}

/// An effect whose lengths are in pixels.
pub(super) trait Draw: Paints + Send + Sync {
    fn reach(&self) -> Reach;

    /// The part of the shape that the pixels in `output` depend on.
    fn input_region(&self, output: Region, _bounds: &Bounds) -> Region {
        let Reach { radius, travel, .. } = self.reach();
        output.sweep(-travel).inflate(radius)
    }

    /// Whether it is made from the shape's edge, and not only from its coverage.
    fn follows_edge(&self) -> bool {
        let Reach { depth, stroke, extrusion, .. } = self.reach();
        depth > 0.0 || stroke.is_some() || extrusion.is_some()
    }

    /// Where it may paint outside the shape.
    fn paint_bounds(&self, _bounds: &Bounds) -> Region {
        Region::EMPTY
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>>;

    /// Whether it shows in the layer's reflection.
    fn is_reflected(&self) -> bool {
        true
    }

    /// The part of the finished layer that the pixels in `output` depend on.
    fn reflected_region(&self, _output: Region, _bounds: &Bounds) -> Region {
        Region::EMPTY
    }

    /// Operations made from the finished layer.
    fn reflection_ops(&self, _layer: &FinishedLayer<'_>) -> Result<Vec<PaintOp>> {
        Ok(Vec::new())
    }

    /// Operations made from what is below the layer, for the shape's pixels in `want`.
    fn backdrop_ops(&self, _canvas: &mut Canvas, _want: Region) -> Vec<PaintOp> {
        Vec::new()
    }
}

/// Declares an effect's builder, its `Keys` as read and its `Params` in pixels. The file then implements [`Draw`]
/// for `Params`.
///
/// With a `color`, the effect also gets `opacity` and `blend`, and `Params::paint_op` to paint with them.
macro_rules! effect {
    ($(#[doc = $doc:literal])+ $Builder:ident $name:literal, shorthand $shorthand:tt, color $color:tt { $($keys:tt)* }) => {
        $crate::effect::declare::effect!(@colored [$(#[doc = $doc])+ $Builder $name, shorthand $shorthand,] $color $($keys)*);
    };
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
            #[doc = concat!("A paint operation of `color`, which is ", $default, " by default.")]
            fn paint_op(&self, context: &EffectContext<'_>, side: $crate::paint::Side) -> $crate::error::Result<$crate::paint::PaintOp> {
                Ok(context.paint_op(&self.color, side)?.blended(self.opacity, self.blend))
            }
        })?
    };
    ($(#[doc = $doc:literal])+ $Builder:ident $name:literal, shorthand $shorthand:tt, $keys:tt) => {
        $crate::keys::builder!($(#[doc = $doc])+ $Builder);
        $crate::keys::keys!(struct Keys => Params for [$Builder] $keys);

        impl $Builder {
            pub(super) const TYPE: $crate::effect::declare::Type = $crate::effect::declare::Type {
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
