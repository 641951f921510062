//! Giving each line its own size, so that all are equally wide in ink.

use super::lines::Line;
use super::options::LayoutOptions;
use super::placed_line::PlacedLine;
use super::shape::Shaped;

/// In em, between the ink of two lines, where no line height is given.
const USUAL_GAP: f64 = 0.2;

/// The widest line has `size`, and the others grow to match it, as far as `most`. They are placed by their ink.
pub(super) fn equal_rows(
    shaped: &Shaped,
    options: &LayoutOptions,
    lines: &[Line],
    size: f64,
    most: f64,
) -> Vec<PlacedLine> {
    let ink_width = |row: &PlacedLine| row.ink.map_or(0.0, |ink| ink.width());
    let mut rows: Vec<_> = lines.iter().map(|line| PlacedLine::new(shaped, line, size)).collect();
    let width = rows.iter().map(ink_width).fold(0.0, f64::max);
    let gap = options.line_height.map_or(USUAL_GAP, |height| height - 1.0) * size;
    let mut top = 0.0;
    for row in &mut rows {
        if ink_width(row) < width {
            // Letter spacing in pixels does not grow with the size, so the growth is measured.
            let growth = (ink_width(&PlacedLine::new(shaped, &row.line, 2.0 * size)) - ink_width(row)) / size;
            if growth > 0.0 {
                *row = PlacedLine::new(
                    shaped,
                    &row.line,
                    (size + (width - ink_width(row)) / growth).min(most.max(size)),
                );
            }
        }
        let ink = row.ink.unwrap_or_default();
        let share = options.share_along(shaped.paragraphs[row.line.paragraph].right_to_left);
        (row.x, row.baseline) = ((width - ink.width()) * share - ink.x0, top - ink.y0);
        top += ink.height() + gap;
    }
    rows
}
