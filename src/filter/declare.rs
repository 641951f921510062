//! What a filter's file declares: its name and keys, and the step that they come to.

use std::sync::Arc;

use super::color_op::ColorOp;
use super::input::{Edge, Input};
use crate::error::Result;
use crate::geometry::{Region, Vec2};
use crate::keys::{Em, Key, Number, Reader, Value};
use crate::picture::Patch;

/// A filter's strength, as a number or a percentage.
pub(super) type Amount = Number<0, 1000>;

/// What is known of one type of filter without reading any value.
pub(super) struct FilterType {
    pub name: &'static str,
    pub doc: &'static str,
    /// The keys are in the order of the function's arguments.
    pub keys: &'static [Key],
    /// This many of the keys, at most, may be given without their names.
    pub argument_count: usize,
    pub read: fn(&Value, &Reader<'_>) -> Result<Spec>,
}

/// One filter as it was read. It becomes a step once the em is known.
pub(super) type Spec = Arc<dyn Fn(Em<'_>) -> Result<Step> + Send + Sync>;

/// What one filter comes to.
pub(super) enum Step {
    /// The filter's values change no pixel.
    Nothing,
    Color(ColorOp),
    Kernel(Arc<dyn Kernel>),
}

impl Step {
    /// Makes the step of a kernel, unless that `is_idle`.
    pub fn unless(is_idle: bool, kernel: impl Kernel + 'static) -> Self {
        if is_idle { Self::Nothing } else { Self::Kernel(Arc::new(kernel)) }
    }
}

/// One pass from pixels to pixels. Its coordinates count from the layer's corner, so that its grids move with the layer.
pub(super) trait Kernel: Send + Sync {
    /// Returns how many pixels away, across and down, the input can affect a pixel. No byte may depend on more.
    fn radius(&self) -> Vec2 {
        Vec2::ZERO
    }

    /// Returns how many pixels beyond the input's sides the result can show, if those sides have this `edge`.
    fn spread(&self, _edge: Edge) -> Vec2 {
        Vec2::ZERO
    }

    /// Tells whether the result depends on the size of the layer's frame.
    fn spans_frame(&self) -> bool {
        false
    }

    /// Returns the result in all of `want`, which is not empty.
    fn apply(&self, input: &Input<'_>, want: Region) -> Result<Patch>;
}

/// Declares a filter's `TYPE`, with its `Keys` and their resolved `Params`, as `keys!` does. The file must give `Params`
/// a method `step(self) -> Result<Step>`. `"name", arguments = 1` says that the keys after the first must be named.
macro_rules! filter {
    ($(#[doc = $doc:literal])+ $name:literal $(, arguments = $count:literal)? { $($keys:tt)* }) => {
        $crate::keys::keys!(struct Keys => Params for [] { $($keys)* });

        pub(super) const TYPE: super::declare::FilterType = super::declare::FilterType {
            name: $name,
            doc: concat!($($doc),+),
            keys: <Keys as $crate::keys::Table>::KEYS,
            argument_count: [$($count,)? usize::MAX][0],
            read: |table, reader| {
                $crate::platform::require_full_module("filters")?;
                let keys = <Keys as $crate::keys::Table>::read(table, reader)?;
                Ok(std::sync::Arc::new(move |em: $crate::keys::Em<'_>| {
                    $crate::keys::Resolve::resolve(&keys, em)?.step()
                }))
            },
        };
    };
}
pub(super) use filter;
