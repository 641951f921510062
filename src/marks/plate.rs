//! The outlines of plates that are not rectangles. Each is built outwards from what it must hold.

use kurbo::{BezPath, Shape as _};

use super::brush::brush;
use super::contours::{polygon, rounded, trace};
use super::oval::Oval;
use super::wobble::Wobble;
use crate::geometry::{Point, Rect, Vec2, enclosing};
use crate::keys::{Dimension, keywords};

/// A plate among other words has ends, spikes and margins of this share of the usual size.
const INLINE_SHARE: f64 = 0.45;
/// This much black lies over a ribbon's two ends, and this much more over the folds that join them to its band.
const RIBBON_SHADES: [f64; 2] = [0.2, 0.4];
/// An oval has radii of at least this many em, so that one round a narrow letter is no slit.
const MIN_OVAL_RADIUS: f64 = 0.55;
/// An oval is followed in this many steps.
const OVAL_STEPS: usize = 64;

keywords! {
    /// The outline of a plate.
    PlateShape, "shape of plate" {
        Rect = "rect",
        /// A broad stroke of a dry brush.
        Brush = "brush",
        /// A loop that is drawn by hand round the text.
        Ring = "ring",
        /// A band whose forked ends are folded behind it.
        Ribbon = "ribbon",
        /// An oval with spikes, as round a shout in a comic.
        Burst = "burst",
        /// A speech bubble.
        Bubble = "bubble",
    }
}

impl PlateShape {
    /// Returns whether the shape goes round all of a text's lines, instead of lying along each.
    pub(crate) fn is_oval(self) -> bool {
        matches!(self, Self::Ring | Self::Burst | Self::Bubble)
    }
}

/// What a scene says of a plate's outline.
#[derive(Clone, Copy)]
pub(crate) struct PlateForm {
    pub shape: PlateShape,
    pub seed: u32,
    /// A tip is in the coordinates of the layer's parent.
    pub tail: Tail<[Dimension; 2]>,
}

impl PlateForm {
    pub const RECT: Self = Self { shape: PlateShape::Rect, seed: 0, tail: Tail::None };
}

/// Where a plate's tail points.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tail<Tip = Point> {
    None,
    /// The tail is short, and points down and to the left.
    Short,
    To(Tip),
}

impl<Tip> Tail<Tip> {
    /// Returns the part of the tail that takes room. A tail with a given tip goes wherever it must, and takes none.
    pub fn in_layout(&self) -> Tail {
        if matches!(self, Self::Short) { Tail::Short } else { Tail::None }
    }
}

/// A plate and what it holds. Lengths are in pixels.
pub(crate) struct ShapedPlate {
    pub shape: PlateShape,
    /// The plate holds these rectangles, which have their padding already.
    pub held: Vec<Rect>,
    /// This is the size of the text, which the plate's details go by.
    pub em: f64,
    pub seed: u32,
    /// Whether other words stand beside the plate in its line.
    pub is_inline: bool,
}

impl ShapedPlate {
    /// Only a burst and a bubble take a tail.
    pub fn outline(&self, tail: Tail) -> BezPath {
        let (mut path, oval) = match self.shape {
            PlateShape::Rect => return self.band().to_path(0.0),
            PlateShape::Brush => return brush(self.band(), self.em, self.share(), self.seed),
            PlateShape::Ring => return self.ring(),
            PlateShape::Ribbon => {
                let [ends, _] = self.ribbon_ends();
                return self.band().path_elements(0.0).chain(ends).collect();
            }
            PlateShape::Burst => {
                let oval = self.oval(&self.held, 0.35);
                (self.burst(&oval), oval)
            }
            PlateShape::Bubble => {
                let oval = self.oval(&self.held, 0.5);
                (bubble(&oval), oval)
            }
        };
        path.extend(self.tail(&oval, tail));
        path
    }

    /// Returns the parts of the plate that are darker, each with the opacity of the black that lies over it.
    pub fn shades(&self) -> Vec<(BezPath, f64)> {
        if self.shape != PlateShape::Ribbon {
            return Vec::new();
        }
        self.ribbon_ends().into_iter().zip(RIBBON_SHADES).collect()
    }

    /// Returns the rectangle round all that the plate holds.
    pub fn band(&self) -> Rect {
        enclosing(self.held.iter().copied()).unwrap_or_default()
    }

    fn oval(&self, held: &[Rect], squareness: f64) -> Oval {
        Oval::around(held, squareness, MIN_OVAL_RADIUS * self.em * self.share())
    }

    fn share(&self) -> f64 {
        if self.is_inline { INLINE_SHARE } else { 1.0 }
    }

    /// Returns the length that ends and spikes go by. It lies between the em and the plate's thickness, so that the
    /// details of a plate round many lines are larger, but not as many times larger.
    fn unit(&self, thickness: f64) -> f64 {
        (thickness * thickness.min(self.em)).sqrt() * self.share()
    }

    /// Returns what shows of a ribbon's two ends, and then of the folds within those.
    ///
    /// ```text
    ///           +-----------
    ///     ------|  band
    ///      \    +-----+-----
    ///      /      \ . |  fold
    ///     ------------+
    /// ```
    fn ribbon_ends(&self) -> [BezPath; 2] {
        let band = self.band();
        let unit = self.unit(band.height());
        let (drop, reach, notch) = (0.3 * unit, 0.85 * unit, 0.34 * unit);
        let tuck = (0.45 * unit).min(band.width() / 3.0);
        let (top, bottom) = (band.y0 + drop, band.y1 + drop);
        // Each corner is a distance inwards from the band's end, and a y.
        let fold = [(0.0, band.y1), (tuck, band.y1), (tuck, bottom)];
        let fork = [(-reach, bottom), (notch - reach, top.midpoint(bottom)), (-reach, top), (0.0, top)];
        let at_both_ends = |corners: &[(f64, f64)]| {
            let left: Vec<_> = corners.iter().map(|&(inwards, y)| Point::new(band.x0 + inwards, y)).collect();
            let right: Vec<_> =
                corners.iter().rev().map(|&(inwards, y)| Point::new(band.x1 - inwards, y)).collect();
            polygon(&left).into_iter().chain(polygon(&right)).collect()
        };
        [at_both_ends(&[&fold[..], &fork].concat()), at_both_ends(&fold)]
    }

    /// The pen starts at the upper right, and goes anticlockwise until it has crossed its own start. It strays only
    /// outwards from the oval, and so touches nothing that the ring holds.
    fn ring(&self) -> BezPath {
        /// The pen's radius is at most this many em.
        const PEN: f64 = 0.052;
        let [choices, drift, pressure] = Wobble::rows(self.seed);
        let band = self.band();
        // The loop rises to the right, as a right hand draws it. The oval is made round rectangles that lean the other way.
        let slope = (0.03 + 0.03 * choices.at(0)).min(0.25 * self.share() * self.em / band.width());
        let lean = |x: f64| slope * (x - band.center().x);
        let upright =
            |rect: &Rect| [rect.x0, rect.x1].map(|x| Rect::new(x, rect.y0 + lean(x), x, rect.y1 + lean(x)));
        let held: Vec<_> = self.held.iter().flat_map(upright).collect();
        let oval = self.oval(&held, if self.is_inline { 0.7 } else { 0.5 });
        let unit = self.unit(2.0 * oval.short_radius()).max(self.share() * self.em);
        let start = -62.0 + 20.0 * choices.at(1);
        let turn = 420.0 + 25.0 * choices.at(2);
        trace(OVAL_STEPS * 3 / 2, &|share| {
            let (point, outwards) = oval.at(start - turn * share);
            let entry = (1.0 - share / 0.16).max(0.0);
            let exit = (1.0 - (1.0 - share) / 0.16).max(0.0);
            let astray = unit * (0.07 * drift.smooth(5.0 * share) + 0.13 * entry * entry + 0.2 * exit * exit);
            let weight = (0.75 + 0.25 * pressure.smooth(6.0 * share))
                * (1.0 - 0.35 * entry * entry - 0.65 * exit * exit);
            let centre = point + outwards * (PEN * self.em + astray);
            (centre - Vec2::new(0.0, lean(centre.x)), PEN * self.em * weight)
        })
    }

    /// The notches lie on the oval, about evenly along it. Long and short spikes take turns between them.
    fn burst(&self, oval: &Oval) -> BezPath {
        const MIN_PAIRS: f64 = 6.0;
        const MAX_PAIRS: f64 = 40.0;
        let [spacing, lengths] = Wobble::rows(self.seed);
        let step = 360.0 / OVAL_STEPS as f64;
        let mut distances = vec![0.0];
        for index in 0..OVAL_STEPS {
            let [from, to] = [index, index + 1].map(|end| oval.at(end as f64 * step).0);
            distances.push(distances[index] + from.distance(to));
        }
        let perimeter = distances[OVAL_STEPS];
        let at_share = |share: f64| {
            let distance = share.rem_euclid(1.0) * perimeter;
            let index = distances.partition_point(|&other| other <= distance).clamp(1, OVAL_STEPS) - 1;
            oval.at(step
                * (index as f64 + (distance - distances[index]) / (distances[index + 1] - distances[index])))
        };

        let unit = self.unit(2.0 * oval.short_radius());
        let count = 2 * (perimeter / (0.92 * unit)).round().clamp(MIN_PAIRS, MAX_PAIRS) as usize;
        let notch = |index: usize| (index as f64 + 0.4 * spacing.at(index % count) - 0.7) / count as f64;
        let mut corners = Vec::with_capacity(2 * count);
        for index in 0..count {
            let (foot, outwards) = at_share(notch(index).midpoint(notch(index + 1)));
            // The spikes lean away from the centre, as if they flew from it.
            let heading = (outwards * 2.0 + (foot - oval.centre).normalize()).normalize();
            let usual = if index.is_multiple_of(2) { 0.42 } else { 0.24 };
            corners.push(at_share(notch(index)).0);
            corners.push(foot + heading * (unit * usual * (0.8 + 0.5 * lengths.at(index))));
        }
        polygon(&corners)
    }

    /// Returns a wedge from within the oval to the tail's tip. A tip that lies within the oval gets none.
    fn tail(&self, oval: &Oval, tail: Tail) -> BezPath {
        let unit = self.unit(2.0 * oval.short_radius());
        let tip = match tail {
            Tail::None => return BezPath::new(),
            Tail::Short => oval.at(112.0).0 + Vec2::new(-0.28, 0.5) * unit,
            Tail::To(tip) => tip,
        };
        if oval.gauge(tip) <= 1.0 {
            return BezPath::new();
        }
        // The root lies on the oval's long axis, where there is room for it, as near as it can to the tip.
        let leeway = (oval.radii - Vec2::splat(oval.short_radius())) * 0.45;
        let towards = (tip - oval.centre) * 0.6;
        let root = oval.centre
            + Vec2::new(towards.x.clamp(-leeway.x, leeway.x), towards.y.clamp(-leeway.y, leeway.y));
        // Bisection finds where the tail leaves the oval.
        let (mut mouth, mut outside) = (root, tip);
        for _ in 0..40 {
            let middle = mouth.midpoint(outside);
            if oval.gauge(middle) < 1.0 {
                mouth = middle;
            } else {
                outside = middle;
            }
        }
        let length = mouth.distance(tip);
        let half_width = (0.23 * unit + 0.03 * length).min(0.5 * oval.short_radius());
        let aside = (tip - root).normalize().turn_90() * half_width;
        // A bubble's tail curves like a horn, with its hollow side turned away from the bubble's middle.
        let bow = if self.shape == PlateShape::Bubble {
            (0.1 * length).min(1.5 * half_width) / half_width
        } else {
            0.0
        };
        let bend = aside * if (tip - root).x * aside.x < 0.0 { bow } else { -bow };
        let mut path = BezPath::new();
        path.move_to(root - aside);
        // The wedge's corners lie within the oval, so that its curved sides meet the oval's edge.
        let base = mouth.lerp(root, (1.5 * half_width / mouth.distance(root)).min(1.0));
        path.line_to(base - aside);
        path.quad_to(mouth.lerp(tip, 0.3) - aside * 0.75 + bend, tip);
        path.quad_to(mouth.lerp(tip, 0.3) + aside * 0.75 + bend, base + aside);
        path.line_to(root + aside);
        path.close_path();
        path
    }
}

fn bubble(oval: &Oval) -> BezPath {
    /// The spline passes inside its corners, so those lie this many times as far out as the oval.
    const GROWTH: f64 = 1.003;
    let corner = |index: usize| oval.centre.lerp(oval.at(360.0 * index as f64 / OVAL_STEPS as f64).0, GROWTH);
    rounded(&(0..OVAL_STEPS).map(corner).collect::<Vec<_>>())
}
