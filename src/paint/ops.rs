//! A layer made ready for the compositor: a list of paint operations, each a source through a mask.
//!
//! Every pixel is painted twice over: as it would look outside the layer's shape, and as it would inside.
//! The shape's coverage then mixes the two, once, so that an edge has neither halo nor seam.

use std::sync::Arc;

use super::blend::{Blend, luma};
use super::color::{Rgba, pixel};
use super::gradient::Shader;
use super::pattern::PatternShader;
use super::slot::Slot;
use super::stripes::Stripes;
use crate::geometry::Region;
use crate::mask::{Coverage, Field};
use crate::picture::{Canvas, Patch};

/// Where an operation's colours come from.
#[derive(Clone)]
pub(crate) enum PaintSource {
    /// The one colour is premultiplied.
    Solid(Rgba),
    Stripes(Arc<Stripes>),
    Gradient(Arc<Shader>),
    Pattern(Arc<PatternShader>),
    Pixels(Patch),
    /// The alpha of these pixels has the shape's coverage in it already.
    MaskedPixels(Patch),
}

impl PaintSource {
    /// Joins sources that lie one above another. Each comes with its top row, and reaches down to the next
    /// one's. Returns `None` unless every source has one colour in each row.
    pub fn stacked(parts: &[(i32, Self)], region: Region) -> Option<Self> {
        let color = |y: i32| {
            let part = parts.partition_point(|&(top, _)| top <= y).saturating_sub(1);
            parts.get(part).and_then(|(_, source)| source.row_color(y)).unwrap_or_default()
        };
        parts
            .iter()
            .all(|(_, source)| source.row_color(0).is_some())
            .then(|| Self::Stripes(Stripes::new(region.rows(), color).into()))
    }

    /// Returns the colour of row `y`, or `None` if the colour may change along a row.
    #[inline(always)]
    pub(super) fn row_color(&self, y: i32) -> Option<Rgba> {
        match self {
            Self::Solid(color) => Some(*color),
            Self::Stripes(stripes) => Some(stripes.at(y)),
            _ => None,
        }
    }

    /// Returns the luma of each pixel in `region`, from 0 to 255.
    pub fn luma(&self, region: Region) -> Field {
        if let Self::Pattern(shader) = self {
            return shader.luma(region);
        }
        let pixels = self.to_canvas(region).finish();
        let write_row = |(): &mut (), y: i32, row: &mut [f32]| {
            for (out, &[red, green, blue, _]) in row.iter_mut().zip(pixels.row(y)) {
                *out = luma([red, green, blue].map(f32::from));
            }
        };
        Field::from_rows(region, || (), write_row)
    }

    /// Returns a new canvas that shows the source alone.
    pub fn to_canvas(&self, region: Region) -> Canvas {
        let mut canvas = Canvas::dirty(region, false);
        self.write(&mut canvas, region);
        canvas
    }

    /// Writes the source over `part` of a canvas. The next pass over the canvas must touch only `part`, or
    /// pixels that show the source already, since it may take a solid colour for granted.
    pub fn write(&self, canvas: &mut Canvas, part: Region) {
        canvas.known_opaque = match self {
            Self::Solid(color) => {
                canvas.make_flat(part, pixel(*color));
                pixel(*color)[3] == 255
            }
            Self::Pixels(patch) | Self::MaskedPixels(patch) => {
                canvas.copy(part, patch);
                patch.picture.known_opaque() && patch.region.contains(canvas.region())
            }
            Self::Stripes(stripes) => {
                canvas.for_rows(part, |y, row| row.fill(pixel(stripes.at(y))));
                stripes.is_opaque()
            }
            Self::Gradient(shader) => {
                self.shade(canvas, part);
                shader.opaque
            }
            Self::Pattern(shader) => {
                self.shade(canvas, part);
                shader.is_opaque()
            }
        };
    }

    /// Has the compositor write a source that works out each pixel's colour.
    fn shade(&self, canvas: &mut Canvas, part: Region) {
        canvas.fill(part, [0; 4]);
        LayerOps::of(part, vec![PaintOp::new(self.clone(), Side::Both)]).apply(canvas);
    }
}

/// The side of the layer's edge on which an operation paints.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Outside,
    Inside,
    Both,
}

/// How an operation reads its mask.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MaskMode {
    Direct,
    Inverted,
    /// The mask is the shape grown. The band between the two is painted.
    Outset,
    /// The mask is the shape shrunk. The band between the two is painted.
    Inset,
}

/// One source, blended through one mask.
#[derive(Clone)]
pub(crate) struct PaintOp {
    pub source: PaintSource,
    pub side: Side,
    /// An operation with no mask covers its whole side.
    pub mask: Option<Arc<Coverage>>,
    pub mode: MaskMode,
    /// If this is given, it darkens the source at each pixel, as on the shaded side of an extrusion.
    pub shading: Option<Arc<Coverage>>,
    pub opacity: f32,
    pub blend: Blend,
    /// With this, the opacity and the mask fade the colour towards the blend mode's neutral colour, and leave
    /// the alpha whole.
    pub fades: bool,
    /// An operation that knocks out replaces the content and the operations between, and so blends with what
    /// lies under those.
    pub knocks_out: bool,
    /// If this is set, a knockout replaces this operation too, although it lies under the content.
    pub is_knocked_out: bool,
    /// If this is set, the operation shows in the layer's reflection.
    pub is_reflected: bool,
    /// The slot orders the operation among all those of its layer.
    pub slot: Slot,
}

impl PaintOp {
    pub fn new(source: PaintSource, side: Side) -> Self {
        Self {
            source,
            side,
            mask: None,
            mode: MaskMode::Direct,
            shading: None,
            opacity: 1.0,
            blend: Blend::Normal,
            fades: false,
            knocks_out: false,
            is_knocked_out: false,
            is_reflected: true,
            slot: Slot::Content,
        }
    }

    pub fn masked(self, mask: impl Into<Arc<Coverage>>, mode: MaskMode) -> Self {
        Self { mask: Some(mask.into()), mode, ..self }
    }

    pub fn blended(self, opacity: f64, blend: Blend) -> Self {
        Self { opacity: opacity as f32, blend, ..self }
    }
}

/// All that one layer paints.
pub(crate) struct LayerOps {
    /// The operations were worked out for these pixels, and paint no others.
    pub region: Region,
    pub shape: Arc<Coverage>,
    /// The operations are listed bottom first.
    pub ops: Vec<PaintOp>,
    pub opacity: f32,
    /// If this is given, the shape's coverage and the opacity mix colours by this gamma, and not as sRGB stores them.
    pub gamma: Option<f32>,
    /// Dissolving counts from this pixel, so that the grain moves with the layer.
    pub origin: (i32, i32),
}

impl LayerOps {
    /// Returns about how much memory the masks and pixels hold. One that is shared counts each time.
    pub fn bytes(&self) -> usize {
        /// An operation with its gradient's table of colours takes no more than this many bytes.
        const OP_BYTES: usize = 16 << 10;
        let mut bytes = self.shape.region().area();
        for op in &self.ops {
            bytes += OP_BYTES;
            bytes +=
                [&op.mask, &op.shading].into_iter().flatten().map(|mask| mask.region().area()).sum::<usize>();
            bytes += match &op.source {
                PaintSource::Pixels(patch) | PaintSource::MaskedPixels(patch) => patch.region.area() * 4,
                PaintSource::Pattern(shader) => shader.bytes(),
                _ => 0,
            };
        }
        bytes
    }

    /// Makes a layer with no shape, in which every pixel counts as outside.
    pub fn of(region: Region, ops: Vec<PaintOp>) -> Self {
        Self { region, shape: Arc::default(), ops, opacity: 1.0, gamma: None, origin: (0, 0) }
    }
}
