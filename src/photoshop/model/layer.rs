//! A design's tree of layers.

use kurbo::{BezPath, Shape as _};

use super::Notes;
use super::adjustment::ColorChange;
use super::effect::{EffectSwitches, LayerEffect};
use super::paint::{DesignPaint, HexColor};
use super::smart::SmartObject;
use super::text::TextContent;
use crate::geometry::{Rect, Region};
use crate::paint::Blend;
use crate::picture::Picture;

/// A whole Photoshop document.
pub(crate) struct Design {
    pub canvas: Region,
    /// The outermost layers, bottom first.
    pub layers: Vec<DesignLayer>,
}

/// One layer of the scene. Most stand for one of Photoshop's layers. The others are added to draw what a
/// scene has no key for, such as a knockout.
#[derive(Clone)]
pub(crate) struct DesignLayer {
    /// The name by which a template gives this layer a value. A copy of a layer has the same name, so that it
    /// takes the same value.
    pub name: Option<String>,
    /// Each of Photoshop's layers has an identity of its own, which its copies share.
    pub identity: Option<u32>,
    pub is_visible: bool,
    pub content: LayerContent,
    /// A picture that is a smart object has this.
    pub smart: Option<Box<SmartObject>>,
    /// A mask that shapes the content, so that the effects follow the mask's edge.
    pub mask: Option<DesignMask>,
    pub blending: LayerBlending,
    pub style: LayerStyle,
    /// Whether the layer shows only within the nearest unclipped layer below it.
    pub is_clipped: bool,
    pub unsupported: Notes,
}

/// What a layer shows, before its mask and its effects.
#[derive(Clone)]
pub(crate) enum LayerContent {
    /// The layer draws nothing. It stays in the scene for its name and its notes.
    Empty,
    Picture(PlacedPixels),
    Shape(Box<ShapeContent>),
    Text(Box<TextContent>),
    Group(GroupContent),
    /// The layer changes the colours below it, in this order.
    Adjustment(Vec<ColorChange>),
}

/// A picture, and the pixels of the canvas that it covers one for one.
#[derive(Clone)]
pub(crate) struct PlacedPixels {
    pub picture: Picture,
    pub region: Region,
}

/// Photoshop's own picture of a text or a shape, which is drawn until the layer is edited.
#[derive(Clone)]
pub(crate) struct StoredPixels {
    pub pixels: PlacedPixels,
    /// What the picture has that is lost once the layer is drawn from its keys.
    pub unsupported: Notes,
}

#[derive(Clone)]
pub(crate) struct ShapeContent {
    pub outline: ShapeOutline,
    /// The shape's paint. A shape that only carries effects has none, and leaves it to the scene's default.
    pub fill: Option<DesignPaint>,
    pub stored: Option<StoredPixels>,
}

#[derive(Clone)]
pub(crate) enum ShapeOutline {
    Rect(Rect),
    Path(BezPath),
}

#[derive(Clone)]
pub(crate) struct GroupContent {
    /// The group's layers, bottom first.
    pub layers: Vec<DesignLayer>,
    /// Whether the layers blend only with each other. `None` leaves that to the scene's own rule, which
    /// isolates a group that has an opacity, a blend mode, a mask or effects.
    pub isolate: Option<bool>,
    /// Whether the group may change the red, the green and the blue of what lies below it.
    pub channels: [bool; 3],
}

/// A layer's mask, in the simplest form that describes it.
#[derive(Clone)]
pub(crate) enum DesignMask {
    HidesAll,
    /// The mask shows all of this rectangle, and nothing outside it.
    Rect(Rect),
    /// The mask is this picture's alpha, and shows nothing outside the picture.
    Alpha(PlacedPixels),
}

/// How a layer meets what is below it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct LayerBlending {
    /// The opacity of the content and its effects together, from 0 to 1.
    pub opacity: f64,
    /// The opacity of the content alone, from 0 to 1. Photoshop calls it Fill.
    pub fill_opacity: f64,
    pub mode: Blend,
}

/// A layer's effects, and the switches that make them draw as Photoshop's do.
#[derive(Clone, Default)]
pub(crate) struct LayerStyle {
    /// The effects, topmost first.
    pub effects: Vec<LayerEffect>,
    pub switches: EffectSwitches,
}

/// One style from a pack.
pub(crate) struct StylePreset {
    pub blending: LayerBlending,
    pub style: LayerStyle,
    pub unsupported: Notes,
}

impl DesignLayer {
    /// Makes a visible layer that has only its content.
    pub fn new(content: LayerContent) -> Self {
        Self {
            name: None,
            identity: None,
            is_visible: true,
            content,
            smart: None,
            mask: None,
            blending: LayerBlending::NORMAL,
            style: LayerStyle::default(),
            is_clipped: false,
            unsupported: Notes::default(),
        }
    }

    /// Makes a layer of the `pixels`, or an empty layer if there are none.
    pub fn picture(pixels: Option<PlacedPixels>) -> Self {
        Self::new(pixels.map_or(LayerContent::Empty, LayerContent::Picture))
    }

    pub fn shape(shape: ShapeContent) -> Self {
        Self::new(LayerContent::Shape(Box::new(shape)))
    }

    pub fn rectangle(rect: Rect, color: HexColor) -> Self {
        let fill = Some(DesignPaint::Solid(color));
        Self::shape(ShapeContent { outline: ShapeOutline::Rect(rect), fill, stored: None })
    }

    pub fn group(layers: Vec<Self>) -> Self {
        Self::new(LayerContent::Group(GroupContent { layers, isolate: None, channels: [true; 3] }))
    }

    /// Makes a group whose layers blend with what is below it, even once the group has an opacity or a mask.
    pub fn pass_through_group(layers: Vec<Self>) -> Self {
        let mut group = Self::group(layers);
        group.set_isolation(Some(false));
        group
    }

    /// Sets [`GroupContent::isolate`]. A layer that is not a group has no such setting.
    pub fn set_isolation(&mut self, isolate: Option<bool>) {
        if let LayerContent::Group(group) = &mut self.content {
            group.isolate = isolate;
        }
    }

    /// Returns whether any of the layer's paint mixes with what is below it, and does not simply cover it.
    pub fn blends_with_backdrop(&self) -> bool {
        let group_blends = |group: &GroupContent| {
            let is_isolated = group.isolate == Some(true);
            group.channels != [true; 3]
                || (!is_isolated && group.layers.iter().any(Self::blends_with_backdrop))
        };
        !matches!(self.blending.mode, Blend::Normal | Blend::Erase)
            || self.style.effects.iter().any(LayerEffect::may_blend)
            || matches!(&self.content, LayerContent::Group(group) if group_blends(group))
    }

    /// Returns whether the layer is an adjustment that changes all that is below it, or lets one reach through.
    pub fn adjusts_backdrop(&self) -> bool {
        match &self.content {
            _ if self.is_clipped => false,
            LayerContent::Adjustment(_) => true,
            LayerContent::Group(group) => {
                group.isolate != Some(true) && group.layers.iter().any(Self::adjusts_backdrop)
            }
            _ => false,
        }
    }

    /// Returns whether the layer is a text that mixes with what is below it by a gamma, or lets one reach through.
    pub fn has_gamma_text(&self) -> bool {
        match &self.content {
            LayerContent::Text(text) => text.gamma.is_some(),
            LayerContent::Group(group) => {
                group.isolate != Some(true) && group.layers.iter().any(Self::has_gamma_text)
            }
            _ => false,
        }
    }

    /// Returns whether the layer is small enough to be written a second time. Without this bound, copies
    /// within copies would multiply at each level of nesting.
    pub fn can_be_copied(&self) -> bool {
        const MAX_COPIED_LAYERS: usize = 24;
        self.layer_count() <= MAX_COPIED_LAYERS
    }

    /// Counts this layer and all the layers within it.
    fn layer_count(&self) -> usize {
        match &self.content {
            LayerContent::Group(group) => 1 + group.layers.iter().map(Self::layer_count).sum::<usize>(),
            _ => 1,
        }
    }

    /// Copies what decides the layer's silhouette: its name, visibility, content, mask and opacity.
    pub fn unstyled_copy(&self) -> Self {
        let mut copy = Self {
            name: self.name.clone(),
            identity: self.identity,
            is_visible: self.is_visible,
            smart: self.smart.clone(),
            mask: self.mask.clone(),
            ..Self::new(self.content.clone())
        };
        copy.blending.opacity = self.blending.opacity;
        copy.set_isolation(None);
        copy
    }
}

impl PlacedPixels {
    /// Makes one transparent pixel in the canvas's corner.
    pub fn transparent() -> Self {
        Self { picture: Picture::from_straight(1, 1, vec![0; 4]), region: Region::sized(1, 1) }
    }

    /// Returns the picture's colour, if every pixel is opaque and has the same one.
    pub fn uniform_color(&self) -> Option<HexColor> {
        let first = self.picture.row(0)[0];
        let row_matches = |y| self.picture.row(y).iter().all(|&pixel| pixel == first);
        let is_uniform = first[3] == 255 && (0..self.region.height()).all(row_matches);
        is_uniform.then_some(HexColor(first))
    }
}

impl ShapeContent {
    pub fn unpainted(outline: ShapeOutline) -> Self {
        Self { outline, fill: None, stored: None }
    }
}

impl ShapeOutline {
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect) => *rect,
            Self::Path(path) => path.bounding_box(),
        }
    }
}

impl LayerBlending {
    pub const NORMAL: Self = Self { opacity: 1.0, fill_opacity: 1.0, mode: Blend::Normal };
}

impl LayerStyle {
    pub fn has_effects(&self) -> bool {
        !self.effects.is_empty()
    }

    /// Removes the effects that pass `test`, and returns them in their order.
    pub fn take_effects(&mut self, test: impl Fn(&LayerEffect) -> bool) -> Vec<LayerEffect> {
        let (taken, kept) = std::mem::take(&mut self.effects).into_iter().partition(test);
        self.effects = kept;
        taken
    }
}
