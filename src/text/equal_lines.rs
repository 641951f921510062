//! Giving each line its own size, so that all are equally wide in ink.

use super::lines::Line;
use super::options::LayoutOptions;
use super::placed_line::PlacedLine;
use super::shape::Shaped;

/// In em, between the ink of two lines, where no line height is given.
const USUAL_GAP: f64 = 0.2;

/// The widest line has `size`, and the others grow to match it, as far as `most`. They are placed by their ink.
pub(super) fn equal_width_lines(
    shaped: &Shaped,
    options: &LayoutOptions,
    lines: &[Line],
    size: f64,
    most: f64,
) -> Vec<PlacedLine> {
    let ink_width = |placed: &PlacedLine| placed.ink.map_or(0.0, |ink| ink.width());
    let mut placed_lines: Vec<_> = lines.iter().map(|line| PlacedLine::new(shaped, line, size)).collect();
    let width = placed_lines.iter().map(ink_width).fold(0.0, f64::max);
    let gap = options.line_height.map_or(USUAL_GAP, |height| height - 1.0) * size;
    let mut top = 0.0;
    for placed in &mut placed_lines {
        if ink_width(placed) < width {
            // Letter spacing in pixels does not grow with the size, so the growth is measured.
            let growth =
                (ink_width(&PlacedLine::new(shaped, &placed.line, 2.0 * size)) - ink_width(placed)) / size;
            if growth > 0.0 {
                *placed = PlacedLine::new(
                    shaped,
                    &placed.line,
                    (size + (width - ink_width(placed)) / growth).min(most.max(size)),
                );
            }
        }
        let ink = placed.ink.unwrap_or_default();
        let share = options.share_along(shaped.paragraphs[placed.line.paragraph].right_to_left);
        (placed.x, placed.baseline) = ((width - ink.width()) * share - ink.x0, top - ink.y0);
        top += ink.height() + gap;
    }
    placed_lines
}
