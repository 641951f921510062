//! The band between the shape grown and the shape shrunk.

use super::declare::{Draw, Reach, effect};
use super::stage::Stage;
use crate::error::Result;
use crate::keys::{Radius, keywords};
use crate::paint::{Coat, Reading, Side};

keywords! {
    /// Which side of the edge a stroke lies on.
    StrokePosition, "position" { Outside = "outside", Inside = "inside", Center = "center", }
}

effect! {
    /// An outline with round joins. Each of several strokes measures from the layer's own edge.
    Stroke "stroke", shorthand ["width"], color ("black") {
        /// Its thickness.
        width(length): Radius = "0.04em",
        /// Which side of the edge it lies on.
        position(StrokePosition): StrokePosition = "outside",
    }
}

impl Keys {
    fn outward(&self) -> f64 {
        match self.position {
            StrokePosition::Outside => self.width,
            StrokePosition::Center => self.width / 2.0,
            StrokePosition::Inside => 0.0,
        }
    }
}

impl Draw for Keys {
    fn reach(&self) -> Reach {
        let inward = self.width - self.outward();
        Reach { radius: inward, depth: inward, stroke: self.outward(), ..Reach::default() }
    }

    fn coats(&self, stage: &Stage<'_>) -> Result<Vec<Coat>> {
        let halves = [
            (self.outward(), Side::Outside, Reading::Gained),
            (self.outward() - self.width, Side::Inside, Reading::Lost),
        ];
        let coat = |(radius, side, reading)| {
            Ok(self
                .coat(stage, side)?
                .through(stage.layer.shape.grown(radius, stage.layer.visible)?, reading))
        };
        halves.into_iter().filter(|half| half.0 != 0.0).map(coat).collect()
    }
}
