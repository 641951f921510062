//! Fitting plates that are not rectangles round their text.
//!
//! A brush stroke or a ribbon lies along each line, and so does any plate of a span. Those bend with their lines. A
//! layer's ring, burst or bubble goes round all the lines as they are drawn, and neither bends nor turns with them.

use kurbo::Shape as _;

use super::decorations::{Bar, Form, Stretch, plates};
use super::options::{LayoutOptions, Plate};
use super::place::Placement;
use super::shape::Shaped;
use crate::geometry::{Rect, Vec2};
use crate::marks::{PlateShape, ShapedPlate};

/// By default, a ribbon's band is this many em longer at each end than a plain plate.
const RIBBON_PADDING: f64 = 0.2;

impl Plate {
    pub(super) fn is_shaped(&self) -> bool {
        self.form.shape != PlateShape::Rect
    }

    /// Returns whether the plate goes round all of the text's lines.
    pub(super) fn surrounds_lines(&self) -> bool {
        self.whole_lines && self.form.shape.is_oval()
    }

    /// Returns the bar of a shaped plate along one stretch. `rect` is where a plain plate would lie.
    pub(super) fn shaped_bar(
        &self,
        stretch: &Stretch<'_>,
        rect: Rect,
        shaped: &Shaped,
        options: &LayoutOptions,
        size: f64,
    ) -> Bar {
        let em = shaped.styles[stretch.largest(shaped).style].size * stretch.placed.size;
        let ink = stretch.ink(shaped).unwrap_or(rect);
        let down = Vec2::new(0.0, self.offset.map_or(0.0, |offset| offset.at(size)));
        let stroke = (options.outset)(size).stroke;
        let held = if self.form.shape.is_oval() {
            let padding = self.oval_padding(options, size);
            let (along, across) = options.along_and_across(padding.x, padding.y);
            ink.inflate(along, across) + down
        } else if self.height.is_some() {
            rect
        } else {
            let is_roomy =
                self.form.shape == PlateShape::Ribbon && self.whole_lines && self.padding.is_none();
            let more = if is_roomy { RIBBON_PADDING * em } else { 0.0 };
            rect.union(ink.inflate(stroke, stroke) + down).inflate(more, 0.0)
        };
        let (rect, form) = self.form_around(vec![held], em);
        stretch.bar(rect, form)
    }

    /// Returns how far an oval keeps from the corners of the ink along the canvas's x and y, in pixels.
    fn oval_padding(&self, options: &LayoutOptions, size: f64) -> Vec2 {
        let ems = match self.form.shape {
            _ if !self.whole_lines => 0.03,
            PlateShape::Bubble => 0.2,
            _ => 0.07,
        };
        let padding =
            self.padding.map_or(Vec2::splat(ems * size), |[x, y]| Vec2::new(x.at(size), y.at(size)));
        padding + Vec2::splat((options.outset)(size).stroke)
    }

    /// Returns the bounds and the form of the plate that holds these rectangles.
    fn form_around(&self, held: Vec<Rect>, em: f64) -> (Rect, Form) {
        let plate = ShapedPlate {
            shape: self.form.shape,
            held,
            em,
            seed: self.form.seed,
            is_inline: !self.whole_lines,
        };
        let tail = self.form.tail.in_layout();
        (plate.outline(tail).bounding_box(), Form::Plate(plate, tail))
    }
}

impl Placement {
    /// Returns the bars of all plates from the bottom one up, each with its plate's index in the options.
    pub(super) fn plates(&self, shaped: &Shaped, options: &LayoutOptions) -> Vec<(usize, Bar)> {
        let mut bars = plates(shaped, options, &self.lines, self.size);
        // Only the first plate can be the layer's.
        if let Some(plate) = options.plates.first().filter(|plate| plate.surrounds_lines())
            && let Some(first) = self.lines.first().filter(|_| self.ink.is_some())
        {
            let padding = plate.oval_padding(options, self.size);
            let down = Vec2::new(0.0, plate.offset.map_or(0.0, |offset| offset.at(self.size)));
            let held = self
                .line_boxes(shaped, options)
                .into_iter()
                .map(|ink| ink.inflate(padding.x, padding.y) + down);
            let em = self.lines.iter().map(|placed| placed.size * placed.largest_span).fold(0.0, f64::max);
            let (rect, form) = plate.form_around(held.collect(), em);
            bars.insert(0, (0, Bar { rect, form, middle: first.x, spine: first.spine, is_on_track: false }));
        }
        bars
    }
}
