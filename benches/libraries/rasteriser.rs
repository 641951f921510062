//! Our rasteriser beside ab_glyph_rasterizer. Both take the same straight edges, and give a byte for each pixel.

use std::hint::black_box;

use ab_glyph_rasterizer::Rasterizer;
use kurbo::{Affine, BezPath, Point};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};

use crate::cpu::scratch::Scratch;
use crate::geometry::Region;
use crate::mask::fill::fill;
use crate::mask::outline::{Edges, FLATNESS, Outline};
use crate::timing::median_ms;

/// Few of this font's contours overlap, so its letters need no union before they are filled.
const FONT: &[u8] = include_bytes!("../../fonts/Anton-Regular.ttf");
const WORDS: &str = "Quick Brown Sphinx";

pub fn compare() {
    println!("\n{:28}{:>20}{:>28}", "Filling a line of text", "glyphshade", "ab_glyph_rasterizer");
    for size in [24.0, 148.0, 600.0] {
        let edges = edges_of_words(size);
        let bounds = edges.region();
        let (width, height) = (bounds.x1 as usize + 1, bounds.y1 as usize + 1);
        let region = Region::sized(width as u32, height as u32);

        // Each side keeps its memory from one run to the next, as a renderer would.
        let scratch = Scratch::new(u64::MAX);
        scratch.make_current();
        let mut rasterizer = Rasterizer::new(width, height);
        let mut levels = vec![0u8; width * height];
        let mut library = || {
            let point = |point: Point| ab_glyph_rasterizer::point(point.x as f32, point.y as f32);
            rasterizer.clear();
            for line in edges.lines() {
                rasterizer.draw_line(point(line.p0), point(line.p1));
            }
            rasterizer.for_each_pixel(|index, area| levels[index] = (area * 255.0 + 0.5) as u8);
            black_box(&levels);
        };
        let [our_ms, library_ms] = median_ms([&mut || drop(black_box(fill(&edges, region))), &mut library]);

        // The library steps along an edge in `f32`, so far from the origin a tall edge drifts by several levels.
        let ours = fill(&edges, region);
        let our_levels = region.rows().flat_map(|y| ours.row(y));
        let worst = our_levels.zip(&levels).map(|(a, b)| a.abs_diff(*b)).max().unwrap_or(0);
        let name = format!("at {size} px, {width} × {height}");
        println!("{name:28}{our_ms:17.3} ms{:8.2} × time, within {worst} levels", library_ms / our_ms);
    }
}

/// Sets [`WORDS`] at `size` pixels, to the right of and below the origin.
fn edges_of_words(size: f32) -> Edges {
    let font = FontRef::new(FONT).expect("the font is valid");
    let metrics = font.glyph_metrics(Size::new(size), LocationRef::default());
    let mut words = BezPath::new();
    let mut x = 2.0;
    for character in WORDS.chars() {
        let id = font.charmap().map(character).expect("the font has the letter");
        let mut pen = PathPen::default();
        let glyph = font.outline_glyphs().get(id).expect("the glyph has an outline");
        glyph.draw(Size::new(size), &mut pen).expect("the outline is valid");
        // A font's y runs upwards.
        words.extend(Affine::translate((x, f64::from(size))) * Affine::FLIP_Y * pen.0);
        x += f64::from(metrics.advance_width(id).unwrap_or(0.0));
    }
    Outline::flatten(words, FLATNESS).edges()
}

/// Collects a glyph's outline.
#[derive(Default)]
struct PathPen(BezPath);

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
