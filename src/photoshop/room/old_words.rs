//! Measures the words that a text was saved with.
//!
//! All of the search for a room is done in the text's own *line space*, where x runs along its lines and y from each
//! line to the next. A turned, leaning or vertical text is then no different from a plain one.

use crate::geometry::{Affine, Point, Rect, enclosing};
use crate::photoshop::model::{
    EffectKind, HexColor, LayerStyle, LineAlignment, PlacedPixels, TextContent, TextFrame,
};

/// The bounds that a file states are those of the outlines in Photoshop's own font. They grow by this many pixels,
/// for its hinting and for fonts that stand in.
const STATED_INK_SPARE: f64 = 3.0;
/// The search looks this many em to either side of the lines.
const REACH_ACROSS: f64 = 4.0;
/// Along the lines it looks this many em beyond each end, or this many times their length if that is more.
const REACH_ALONG: f64 = 16.0;
const REACH_IN_LENGTHS: f64 = 3.0;

/// Lengths are in line space, whose unit is a pixel before the layer's stretch.
pub(super) struct OldWords {
    /// This takes line space to the space in which the scene sets the text.
    pub to_layer: Affine,
    pub to_canvas: Affine,
    pub from_canvas: Affine,
    pub ink: Rect,
    pub em: f64,
    pub line_count: usize,
    pub alignment: LineAlignment,
    pub setting: Setting,
    /// The letters' colour, unless effects may change it or set it off from the ground.
    pub plain_color: Option<HexColor>,
}

#[derive(Clone, Copy)]
pub(super) enum Setting {
    /// The lines are aligned to this point on the first of them.
    Point(Point),
    Box(Rect),
}

impl OldWords {
    /// Returns `None` if the file does not say where the words were.
    pub fn measure(text: &TextContent, style: &LayerStyle) -> Option<Self> {
        // Columns follow one another from the right.
        let to_layer = if text.orientation.is_vertical() {
            Affine::new([0.0, 1.0, -1.0, 0.0, 0.0, 0.0])
        } else {
            Affine::IDENTITY
        };
        let to_canvas = text.transform.affine() * to_layer;
        let from_canvas = to_canvas.inverse();
        let ink = match &text.stored {
            Some(stored) => painted_bounds(&stored.pixels, from_canvas)?,
            None => to_layer
                .inverse()
                .transform_rect_bbox(text.stated_ink?)
                .inflate(STATED_INK_SPARE, STATED_INK_SPARE),
        };
        let setting = match text.frame {
            TextFrame::Point { anchor, .. } => Setting::Point(to_layer.inverse() * anchor),
            TextFrame::Box { area, .. } => Setting::Box(to_layer.inverse().transform_rect_bbox(area)),
        };
        let is_plain = style.effects.iter().all(|effect| matches!(effect.kind, EffectKind::InnerShadow(_)));
        let old = Self {
            to_layer,
            to_canvas,
            from_canvas,
            ink,
            em: text.size,
            line_count: text.line_count(),
            alignment: text.alignment,
            setting,
            plain_color: text.letters.fill.filter(|_| is_plain),
        };
        old.is_plausible(text).then_some(old)
    }

    /// Returns whether the ink lies where the text's settings would put it. That of text on a path does not.
    fn is_plausible(&self, text: &TextContent) -> bool {
        /// The first baseline may lie this many em outside the ink, as that of a dash or of a low line does.
        const MAX_DISTANCE: f64 = 0.75;
        /// A warp may add this many em, and so may each blank line before the words.
        const MAX_SHIFT: f64 = 3.0;
        let is_near = match self.setting {
            Setting::Point(anchor) => {
                let blank_lines =
                    text.characters().take_while(|c| c.is_whitespace()).filter(|&c| c == '\n').count();
                let shifts = blank_lines + usize::from(text.warp.is_some());
                let reach = (MAX_DISTANCE + MAX_SHIFT * shifts as f64) * self.em;
                (self.ink.y0 - reach..=self.ink.y1 + reach).contains(&anchor.y)
            }
            Setting::Box(area) => area.overlaps(self.ink),
        };
        is_near && self.from_canvas.is_finite() && self.ink.is_finite() && self.ink.area() > 0.0
    }

    /// Returns the area in which obstacles matter.
    pub fn window(&self) -> Rect {
        match self.setting {
            Setting::Point(_) => {
                let along = (REACH_ALONG * self.em).max(REACH_IN_LENGTHS * self.ink.width());
                self.ink.inflate(along, REACH_ACROSS * self.em)
            }
            Setting::Box(area) => area.union(self.ink).inflate(self.em, self.em),
        }
    }
}

/// Returns the bounds of the pixels that are painted, once `map` has moved them. Only the two ends of each row can
/// lie on those bounds.
fn painted_bounds(pixels: &PlacedPixels, map: Affine) -> Option<Rect> {
    let row_bounds = |index: usize| {
        let row = pixels.picture.row(index);
        let first = row.iter().position(|pixel| pixel[3] > 0)?;
        let last = row.iter().rposition(|pixel| pixel[3] > 0)?;
        let stretch = Rect::new(first as f64, index as f64, (last + 1) as f64, (index + 1) as f64);
        Some(map.transform_rect_bbox(stretch + pixels.region.rect().origin().to_vec2()))
    };
    enclosing((0..pixels.region.height()).filter_map(row_bounds))
}
