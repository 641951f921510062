//! Underlines and strikes that have a look of their own, on lines that are still straight.
//!
//! As in CSS, such a rule belongs to the layer or span that has it, and runs unbroken past the spans within that.

use super::cluster::Cluster;
use super::decorations::{Bar, Form, RuleKind, Stretch, stretches};
use super::itemize::{is_cjk, is_full_width_mark};
use super::options::{LayoutOptions, StyledRule};
use super::placed_line::PlacedLine;
use super::shape::Shaped;
use crate::geometry::{Affine, Rect, Vec2, direction, rotation};
use crate::marks::RuleStyle;
use crate::mask::Outline;

/// Chinese and Japanese letters hang below the baseline, so their underline starts at least this many em below it.
const BELOW_IDEOGRAPHS: f64 = 0.16;
/// A gap leaves this many em on each side of a descender, or the rule's width if that is more, up to the second number.
const CLEARANCE: (f64, f64) = (0.05, 0.09);
/// A piece of a rule that is shorter than this many em would look like a speck, and is left out.
const MIN_PIECE: f64 = 0.2;

/// A rule as it is drawn. Lengths are in pixels.
pub(super) struct RuleForm {
    style: RuleStyle,
    /// The rule lies within this rectangle before it is turned.
    band: Rect,
    turn: Affine,
    /// This is the size of the rule's text.
    em: f64,
    /// These are the left and right ends of each gap in the band.
    gaps: Vec<(f64, f64)>,
}

impl RuleForm {
    pub fn outline(&self, tolerance: f64) -> Outline {
        let mut outline = Outline::flatten(self.style.outline(self.band, self.em), tolerance);
        if !self.gaps.is_empty() {
            let tall = self.band.inflate(0.0, self.em);
            let windows =
                self.gaps.iter().flat_map(|&(x0, x1)| Outline::rectangle(Rect { x0, x1, ..tall }).contours);
            outline = outline.without(&Outline { contours: windows.collect() });
        }
        outline.transformed(self.turn)
    }
}

/// Returns the rules, each with its index in the options. Only drawing needs the gaps, and so `finds_gaps`.
pub(super) fn styled_rules(
    shaped: &Shaped,
    options: &LayoutOptions,
    lines: &[PlacedLine],
    size: f64,
    finds_gaps: bool,
) -> Vec<(usize, Bar)> {
    let mut bars = Vec::new();
    if options.rules.is_empty() {
        return bars;
    }
    for kind in RuleKind::ALL {
        let rule_of = |cluster: &Cluster| shaped.styles[cluster.style].styled_rules[kind as usize];
        for stretch in stretches(shaped, lines, rule_of) {
            let Some(index) = rule_of(stretch.clusters[0].0) else { continue };
            let rule = &options.rules[index];
            let mut form = rule.along(&stretch, kind, shaped, options, size);
            if form.band.height() <= 0.0 {
                continue;
            }
            if finds_gaps && rule.skips_ink {
                form.gaps = gaps(&form, rule.angle, &stretch, shaped, (options.outset)(size).stroke);
            }
            bars.push((index, stretch.bar(form.turn.transform_rect_bbox(form.band), Form::Rule(form))));
        }
    }
    bars
}

fn is_ideographic(shaped: &Shaped, cluster: &Cluster) -> bool {
    shaped
        .text_of_cluster(cluster)
        .starts_with(|character| is_cjk(character) || is_full_width_mark(character))
}

impl StyledRule {
    /// Places the rule by the font of the stretch's largest letters. `size` is the layer's.
    fn along(
        &self,
        stretch: &Stretch<'_>,
        kind: RuleKind,
        shaped: &Shaped,
        options: &LayoutOptions,
        size: f64,
    ) -> RuleForm {
        let largest = stretch.largest(shaped);
        let style = &shaped.styles[largest.style];
        let em = style.size * stretch.placed.size;
        let (font_top, thickness) = kind.top_and_thickness(style.fonts.primary(), shaped, options);
        let width =
            self.width.map_or(thickness.abs() * em * self.style.usual_width(), |width| width.at(size));
        let height = width * self.style.height();
        let offset = self.offset.at(size);
        // An underline grows away from its letters, and a strike about its middle.
        let top = match kind {
            RuleKind::Strike => (font_top + thickness / 2.0) * em - height / 2.0 + offset,
            RuleKind::Underline if shaped.rules_on_the_right => (font_top + thickness) * em - height - offset,
            RuleKind::Underline
                if stretch.clusters.iter().any(|(cluster, _)| is_ideographic(shaped, cluster)) =>
            {
                font_top.max(BELOW_IDEOGRAPHS) * em + offset
            }
            RuleKind::Underline => font_top * em + offset,
        };
        let top = stretch.baseline(shaped) + top;
        let whole = Rect::new(stretch.left, top, stretch.right, top + height).abs();
        // A turned rule is kept short enough that its corners do not pass the text's ends.
        let Vec2 { x: cos, y: sin } = direction(self.angle);
        let length =
            ((whole.width() - height * sin.abs()) / cos.abs()).max(whole.width() / 2.0).min(whole.width());
        let band = whole.inflate((length - whole.width()) / 2.0, 0.0);
        RuleForm { style: self.style, band, turn: rotation(self.angle, band.center()), em, gaps: Vec::new() }
    }
}

/// Returns the gaps that keep a rule clear of its letters and of their `stroke`, from left to right. As in browsers,
/// each letter makes one gap, and Chinese and Japanese letters make none.
fn gaps(form: &RuleForm, angle: f64, stretch: &Stretch<'_>, shaped: &Shaped, stroke: f64) -> Vec<(f64, f64)> {
    let RuleForm { band, em, .. } = *form;
    let PlacedLine { size, baseline, .. } = *stretch.placed;
    let width = band.height() / form.style.height();
    let clearance = width.clamp(CLEARANCE.0 * em, CLEARANCE.1 * em) + stroke;
    // Ink that passes just above or below the rule counts too, but not that of letters which stand on the baseline.
    let margin = ((band.y0 - stretch.baseline(shaped)) / 2.0).clamp(0.0, clearance / 2.0);
    let level = band.inflate(0.0, margin);
    let mut gaps: Vec<(f64, f64)> = Vec::new();
    for &(cluster, x) in stretch.clusters.iter().filter(|(cluster, _)| !is_ideographic(shaped, cluster)) {
        let to_band =
            rotation(-angle, band.center()) * Affine::translate((x, baseline)) * Affine::scale(size);
        let crosses = |ink: &Rect| ink.y1 > level.y0 && ink.y0 < level.y1;
        if !cluster.ink.is_some_and(|ink| crosses(&to_band.transform_rect_bbox(ink))) {
            continue;
        }
        let strips = cluster.skyline().strips().map(|strip| to_band.transform_rect_bbox(strip));
        let Some(ink) = strips.filter(crosses).reduce(|all, strip| all.union(strip)) else { continue };
        let left = ink.x0 - clearance;
        let right = if band.x1 - ink.x1 - clearance < MIN_PIECE * em {
            band.x1.max(ink.x1) + em
        } else {
            ink.x1 + clearance
        };
        match gaps.last_mut() {
            Some(last) if left - last.1 < MIN_PIECE * em => *last = (last.0.min(left), last.1.max(right)),
            None if left - band.x0 < MIN_PIECE * em => gaps.push((band.x0.min(left) - em, right)),
            _ => gaps.push((left, right)),
        }
    }
    gaps
}
