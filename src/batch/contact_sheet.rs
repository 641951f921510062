//! A batch's pictures at a glance, with problem rows marked.

use super::outcome::{Outcome, Status};
use super::shard::Shard;
use crate::error::Result;
use crate::geometry::Size;
use crate::picture::{Picture, resize};
use crate::renderer::Renderer;
use crate::scene::{Image, Scene, Shape, Text};
use crate::text::{Align, MissingGlyphs, Overflow, Wrap};

const MOST_CELLS: usize = 200;
const CELL: f64 = 280.0;
const MARGIN: f64 = 16.0;
const LABEL: f64 = 44.0;

#[derive(Default)]
pub(super) struct ContactSheet {
    cells: Vec<(Outcome, Option<Picture>)>,
    rows: usize,
}

pub(super) fn thumbnail(picture: &Picture) -> Option<Picture> {
    let whole = picture.region().rect();
    let size = (whole.size() * (CELL / whole.size().max_side())).round().max(Size::new(1.0, 1.0));
    resize(picture, whole, size.width as u32, size.height as u32).ok()
}

fn is_problem(outcome: &Outcome) -> bool {
    matches!(outcome.status(), Status::Warning | Status::Error)
}

impl ContactSheet {
    /// On a full sheet, a problem row takes the place of the last good one.
    pub fn add(&mut self, outcome: &Outcome, thumbnail: Option<Picture>) {
        self.rows += 1;
        if self.cells.len() == MOST_CELLS {
            let Some(good) =
                self.cells.iter().rposition(|(kept, _)| !is_problem(kept)).filter(|_| is_problem(outcome))
            else {
                return;
            };
            self.cells.remove(good);
        }
        self.cells.push((outcome.clone(), thumbnail));
    }

    pub fn draw(&self, shard: Shard) -> Result<Picture> {
        let height = self
            .cells
            .iter()
            .filter_map(|(_, picture)| picture.as_ref())
            .map(Picture::height)
            .max()
            .map_or(CELL * 0.5625, f64::from);
        let (count, pitch) = (self.cells.len(), Size::new(CELL + MARGIN, height + LABEL + MARGIN));
        let columns =
            ((count as f64 * pitch.height / pitch.width * 1.6).sqrt().ceil() as usize).clamp(1, count.max(1));
        let footer = if self.rows > count || !shard.is_whole() { LABEL } else { 0.0 };
        let size = Size::new(
            columns as f64 * pitch.width + MARGIN,
            count.div_ceil(columns) as f64 * pitch.height + MARGIN + footer,
        );
        let label = |words: String, color: &str, x: f64, y: f64, width: f64| {
            let text = Text::new(words)
                .size(13)
                .weight(500)
                .fill(color)
                .align(Align::Left)
                .wrap(Wrap::None)
                .in_box(x, y, width, 18);
            text.overflow(Overflow::Ellipsis).missing_glyphs(MissingGlyphs::Box)
        };
        let mut scene = Scene::new().canvas(size.width, size.height).background("#1c1e24");
        for (i, (outcome, picture)) in self.cells.iter().enumerate() {
            let (x, y) =
                (MARGIN + (i % columns) as f64 * pitch.width, MARGIN + (i / columns) as f64 * pitch.height);
            let (mark, ink) = match outcome.status() {
                Status::Error => ("#e5342b", "#ff8a80"),
                Status::Warning => ("#ffb000", "#ffcf5c"),
                Status::Ok | Status::Skipped => ("#555a66", "#c9ccd4"),
            };
            let border = if is_problem(outcome) { 5.0 } else { 0.0 };
            scene = scene.layer(
                Shape::rect()
                    .in_box(x - border, y - border, CELL + 2.0 * border, height + 2.0 * border)
                    .fill(mark),
            );
            if let Some(picture) = picture {
                scene = scene.layer(Image::from(picture.clone()).in_box(x, y, CELL, height));
            }
            let file = outcome.file().and_then(|file| file.file_name()).unwrap_or_default().to_string_lossy();
            scene = scene.layer(label(format!("{}  {file}", outcome.row()), ink, x, y + height + 8.0, CELL));
            let cause = outcome
                .error()
                .map(|error| error.message())
                .or(outcome.warnings().first().map(|warning| warning.message()));
            scene = scene.layer(label(
                cause.unwrap_or_default().chars().take(80).collect(),
                ink,
                x,
                y + height + 26.0,
                CELL,
            ));
        }
        if footer > 0.0 {
            let mut words = Vec::new();
            if !shard.is_whole() {
                words.push(format!("Shard {} of {} only", shard.number, shard.count));
            }
            if self.rows > count {
                words.push(format!("{count} of {} rows, with problem rows given first place", self.rows));
            }
            let words = words.join(": ");
            scene = scene.layer(label(words, "white", MARGIN, size.height - footer, size.width - MARGIN));
        }
        Ok(Renderer::new().render(&scene)?.picture().clone())
    }
}
