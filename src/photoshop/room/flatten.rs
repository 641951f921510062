//! Takes a design's tree apart into a list of what is painted and a list of its texts.

use super::old_words::OldWords;
use crate::geometry::Rect;
use crate::photoshop::model::{Design, DesignLayer, DesignMask, LayerContent, TextContent};

/// Two texts lie on each other, as a title does on its own shadow or on a watermark, if they share this much of the
/// smaller one's bounds.
const MIN_OVERLAP: f64 = 0.25;

pub(super) struct FlatDesign<'a> {
    /// Both lists run from the bottom up.
    sheets: Vec<Sheet<'a>>,
    pub texts: Vec<FlatText<'a>>,
    text_count: usize,
    hidden_group_count: usize,
}

/// A picture or a shape, with what its groups do to it.
pub(super) struct Sheet<'a> {
    pub layer: &'a DesignLayer,
    /// The product of the layer's opacity and those of its groups.
    pub opacity: f64,
    /// The masks of the layer's groups, and its own.
    pub masks: Vec<&'a DesignMask>,
    /// The number of the innermost hidden group that holds the layer.
    hidden_group: Option<usize>,
}

/// A text whose old words could be measured.
pub(super) struct FlatText<'a> {
    /// How many texts of any kind lie below this one.
    pub index: usize,
    pub content: &'a TextContent,
    pub old: OldWords,
    /// The part of the canvas that the masks of the text and of its groups leave.
    pub bounds: Rect,
    /// The numbers of the hidden groups that hold the text, outermost first. New words show them all.
    pub hidden_groups: Vec<usize>,
    is_visible: bool,
}

/// What a layer has from the groups that hold it.
#[derive(Clone)]
struct Inherited<'a> {
    opacity: f64,
    masks: Vec<&'a DesignMask>,
    bounds: Rect,
    hidden_groups: Vec<usize>,
}

impl<'a> FlatDesign<'a> {
    pub fn new(design: &'a Design) -> Self {
        let mut flat = Self { sheets: Vec::new(), texts: Vec::new(), text_count: 0, hidden_group_count: 0 };
        let canvas = Inherited {
            opacity: 1.0,
            masks: Vec::new(),
            bounds: design.canvas.rect(),
            hidden_groups: Vec::new(),
        };
        flat.add(&design.layers, &canvas);
        flat
    }

    fn add(&mut self, layers: &'a [DesignLayer], parent: &Inherited<'a>) {
        // What is clipped to a text or a group only colours that base, so it is left out.
        let mut base_is_sheet = false;
        for layer in layers {
            let mut own = parent.within(layer);
            let is_sheet = layer.is_visible && super::sketch::can_draw(layer);
            if !layer.is_clipped {
                base_is_sheet = is_sheet;
            }
            match &layer.content {
                LayerContent::Text(content) => {
                    let Inherited { bounds, hidden_groups, .. } = own;
                    if let Some(old) = OldWords::measure(content, &layer.style) {
                        let (index, is_visible) = (self.text_count, layer.is_visible);
                        self.texts.push(FlatText { index, content, old, bounds, hidden_groups, is_visible });
                    }
                    self.text_count += 1;
                }
                LayerContent::Group(group) => {
                    if !layer.is_visible {
                        own.hidden_groups.push(self.hidden_group_count);
                        self.hidden_group_count += 1;
                    }
                    own.opacity *= layer.blending.fill_opacity;
                    self.add(&group.layers, &own);
                }
                _ if is_sheet && base_is_sheet => {
                    let hidden_group = own.hidden_groups.last().copied();
                    self.sheets.push(Sheet { layer, opacity: own.opacity, masks: own.masks, hidden_group });
                }
                _ => {}
            }
        }
    }

    /// Lists the sheets that show once these hidden `groups` do.
    pub fn sheets_shown_with(&self, groups: &[usize]) -> Vec<&Sheet<'a>> {
        self.sheets
            .iter()
            .filter(|sheet| sheet.hidden_group.is_none_or(|group| groups.contains(&group)))
            .collect()
    }
}

impl<'a> Inherited<'a> {
    fn within(&self, layer: &'a DesignLayer) -> Self {
        let mut own = self.clone();
        own.opacity *= layer.blending.opacity;
        own.masks.extend(&layer.mask);
        match &layer.mask {
            Some(DesignMask::Rect(rect)) => own.bounds = own.bounds.intersect(*rect),
            Some(DesignMask::Alpha(pixels)) => own.bounds = own.bounds.intersect(pixels.region.rect()),
            Some(DesignMask::HidesAll) | None => {}
        }
        own
    }
}

impl FlatText<'_> {
    /// Returns whether `other` shows whenever this text does, and its old words were clear of this text's.
    pub fn must_avoid(&self, other: &Self) -> bool {
        let shows = other.is_visible && self.hidden_groups.starts_with(&other.hidden_groups);
        shows && self.index != other.index && self.overlap(other) < MIN_OVERLAP
    }

    /// Returns the share of the smaller text's bounds that lies within the other's.
    pub fn overlap(&self, other: &Self) -> f64 {
        let own = self.old.ink;
        let other = (self.old.from_canvas * other.old.to_canvas).transform_rect_bbox(other.old.ink);
        own.intersect(other).area() / own.area().min(other.area())
    }
}
