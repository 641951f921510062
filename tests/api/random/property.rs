//! What must hold of every scene, and how each property is checked.

use glyphshade::{Error, ErrorKind, LayerMeasurement, Rendered};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::drawings::{Drawings, try_render, try_render_cold};
use super::generator::CANVAS;
use super::grouping::without_plain_groups;
use super::json::{for_each_table, mentions, merged};
use super::moving::{is_anchored, magnifies_rounding, moved, with_own_backdrop};
use crate::support::{Pixels, lines};

/// A crop or a move may change a premultiplied channel by this many levels of 255. Several 8-bit masks, each rounded
/// on its own, may lie over one pixel.
const TOLERANCE: f64 = 4.0;

/// A layer of more pixels than this is drawn only as far as the canvas needs it, so its traced outline is cut.
const MAX_UNCUT_PIXELS: i64 = 1 << 20;
/// A traced outline is simplified to within 0.025 pixels, in a way that depends on where it is cut. Two such outlines
/// may lie 0.05 pixels apart, which is this many levels. That touches so few pixels that the mean barely changes.
const CUT_OUTLINE_TOLERANCE: f64 = 13.0;
const CUT_OUTLINE_MEAN_TOLERANCE: f64 = 0.1;

/// Coverage is summed in floats from the corner of the region that is drawn, so a rare pixel that lies half way between
/// two levels rounds either way. An `intensity`, a contour or a hard stop can make that one level any size. In a scene
/// with such a step, this many pixels may therefore pass `TOLERANCE`.
const MAX_MAGNIFIED_PIXELS: usize = 2;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Property {
    /// The scene draws, and its layers' reported bounds hold all that is painted.
    Bounds,
    /// A plain group round a layer changes no pixel.
    Groups,
    /// This `scale` changes no line break.
    Scale(f64),
    /// One thread gives the same pixels as two.
    Threads,
    /// A canvas of this smaller size shows that part of the whole picture.
    Crop([i32; 2]),
    /// A move by these whole pixels moves the picture.
    Move([i32; 2]),
    /// The scene is drawn as on a new renderer, although the cache holds this other scene, which is much like it.
    Cache(Value),
}

/// One property of one scene. As JSON, it is what a failure prints and what shrunk.txt lists.
#[derive(Clone, Serialize, Deserialize)]
pub struct Case {
    pub property: Property,
    pub scene: Value,
}

/// Why a property was not shown to hold.
#[derive(Debug)]
pub enum Stop {
    /// A drawing was refused for a limit, which is nearly always the test's own limit on work.
    TooHeavy,
    /// The scene is not one that the property speaks of, for the given reason. The shrinker makes many such scenes.
    Unsuitable(String),
    /// The property does not hold, in the given way.
    Broken(String),
}

type Verdict = Result<(), Stop>;

impl Property {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Bounds => "bounds",
            Self::Groups => "groups",
            Self::Scale(_) => "scale",
            Self::Threads => "threads",
            Self::Crop(_) => "crop",
            Self::Move(_) => "move",
            Self::Cache(_) => "cache",
        }
    }
}

impl Case {
    pub fn check(&self, drawings: &mut Drawings) -> Verdict {
        let scene = &self.scene;
        match self.property {
            Property::Bounds => bounds_hold_all_that_is_painted(scene, drawings),
            Property::Groups => plain_groups_change_nothing(scene, drawings),
            Property::Scale(scale) => scale_changes_no_line_break(scene, scale, drawings),
            Property::Threads => one_thread_equals_two(scene),
            Property::Crop(size) => a_crop_is_that_part_of_the_whole(scene, size, drawings),
            Property::Move(by) => a_move_by_whole_pixels_moves_the_picture(scene, by, drawings),
            Property::Cache(ref similar) => a_warm_cache_changes_nothing(scene, similar),
        }
    }
}

/// Takes the drawing of the scene that a property starts from, which need not be a valid scene.
fn original(drawn: Result<Rendered, Error>) -> Result<Rendered, Stop> {
    drawn.map_err(|error| match error.kind() {
        ErrorKind::Limit => Stop::TooHeavy,
        ErrorKind::Internal => Stop::Broken(error.to_string()),
        _ => Stop::Unsuitable(error.to_string()),
    })
}

/// Takes the drawing of a changed scene, which must be valid because its original was.
fn changed(drawn: Result<Rendered, Error>) -> Result<Rendered, Stop> {
    drawn.map_err(|error| match error.kind() {
        ErrorKind::Limit => Stop::TooHeavy,
        _ => Stop::Broken(format!("only the changed scene is refused: {error}")),
    })
}

fn bounds_hold_all_that_is_painted(scene: &Value, drawings: &mut Drawings) -> Verdict {
    let rendered = original(drawings.of(scene))?;
    if scene.get("background").is_some() {
        return Ok(());
    }
    let bounds: Vec<_> = rendered.measurement().layers().iter().map(LayerMeasurement::bounds).collect();
    let is_within_bounds = |x: i32, y: i32| {
        bounds.iter().any(|&[left, top, width, height]| {
            (left..left + width).contains(&x) && (top..top + height).contains(&y)
        })
    };
    let pixels = Pixels::from(rendered.picture());
    let cut_to_bounds = Pixels::from_fn(pixels.width, pixels.height, |x, y| {
        if is_within_bounds(x, y) { pixels.at(x, y) } else { [0; 4] }
    });
    compare(&pixels, &cut_to_bounds, 0.0)
}

fn plain_groups_change_nothing(grouped: &Value, drawings: &mut Drawings) -> Verdict {
    let want = original(drawings.of(&without_plain_groups(grouped)))?;
    let got = changed(drawings.of(grouped))?;
    compare_exactly(&got, &want)
}

fn scale_changes_no_line_break(scene: &Value, scale: f64, drawings: &mut Drawings) -> Verdict {
    let plain = original(drawings.of(scene))?;
    let scaled = changed(drawings.of(&merged(scene, &json!({ "scale": scale }))))?;
    let want = all_lines(plain.measurement().layers());
    let got = all_lines(scaled.measurement().layers());
    if got == want || is_due_to_whole_pixels(scene, scale, &got, drawings) {
        return Ok(());
    }
    Err(Stop::Broken(format!("the lines {want:?} become {got:?}")))
}

fn all_lines(layers: &[LayerMeasurement]) -> Vec<Vec<&str>> {
    layers.iter().flat_map(|layer| [vec![lines(layer)], all_lines(layer.layers())].concat()).collect()
}

/// A picture takes whole pixels of the canvas, so that it stays sharp. The room that it leaves to the text in its
/// stack therefore differs with the scale, by less than a pixel. This returns whether the unscaled scene gets the
/// same lines as the scaled one when the gaps of such stacks change by that little.
fn is_due_to_whole_pixels(scene: &Value, scale: f64, got: &[Vec<&str>], drawings: &mut Drawings) -> bool {
    const DEFAULT_GAP: f64 = 24.0;
    let larger_pixel = 1.0 / scale.min(1.0);
    [-1.0, -0.5, -0.25, 0.25, 0.5, 1.0].into_iter().any(|pixels| {
        let mut nudged = scene.clone();
        for_each_table(&mut nudged, &mut |table| {
            if table.get("stack").is_none() || !mentions(&table["layers"], &["image"]) {
                return;
            }
            if let Some(gap) = table.get("gap").map_or(Some(DEFAULT_GAP), Value::as_f64) {
                table["gap"] = (gap + pixels * larger_pixel).into();
                return;
            }
            // Pixels cannot be added to a gap in another unit, so the stack's length changes instead.
            let side = if table["stack"] == "horizontal" { "/box/2" } else { "/box/3" };
            if let Some(length) = table.pointer_mut(side)
                && let Some(old) = length.as_f64()
            {
                *length = (old + pixels * larger_pixel).into();
            }
        });
        drawings.of(&nudged).is_ok_and(|rendered| all_lines(rendered.measurement().layers()) == got)
    })
}

fn one_thread_equals_two(scene: &Value) -> Verdict {
    let on_threads = |count: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        pool.install(|| try_render_cold(scene))
    };
    let want = original(on_threads(1))?;
    let got = changed(on_threads(2))?;
    compare_exactly(&got, &want)
}

fn a_crop_is_that_part_of_the_whole(
    scene: &Value,
    [width, height]: [i32; 2],
    drawings: &mut Drawings,
) -> Verdict {
    let scene = independent_of_canvas(scene, drawings)?;
    let whole = original(drawings.of(&scene))?;
    let crop = changed(drawings.of(&merged(&scene, &json!({ "canvas": [width, height] }))))?;
    compare_views(
        &crop.picture().into(),
        &Pixels::from(whole.picture()).crop(0, 0, width, height),
        &scene,
        &whole,
    )
}

fn a_move_by_whole_pixels_moves_the_picture(scene: &Value, by: [i32; 2], drawings: &mut Drawings) -> Verdict {
    let scene = independent_of_canvas(scene, drawings)?;
    let want = original(drawings.of(&scene))?;
    let got = changed(drawings.of(&moved(&scene, by)))?;
    let got = Pixels::from(got.picture()).crop(by[0], by[1], CANVAS[0], CANVAS[1]);
    compare_views(&got, &want.picture().into(), &scene, &want)
}

fn a_warm_cache_changes_nothing(scene: &Value, similar: &Value) -> Verdict {
    let want = original(try_render_cold(scene))?;
    // The cache keeps what it sees for the second time, and uses that from the third time on.
    for _ in 0..2 {
        original(try_render(similar))?;
    }
    for _ in 0..3 {
        let got = changed(try_render(scene))?;
        compare_exactly(&got, &want)?;
        if got.measurement() != want.measurement() {
            return Err(Stop::Broken("the measurements differ".into()));
        }
    }
    Ok(())
}

fn independent_of_canvas(scene: &Value, drawings: &mut Drawings) -> Result<Value, Stop> {
    if !is_anchored(scene) {
        return Err(Stop::Unsuitable("the scene depends on its canvas".into()));
    }
    // A scene that is past a limit may have errors that it was never repaired of, and a group could bring them out.
    original(drawings.of(scene))?;
    Ok(with_own_backdrop(scene))
}

/// Compares one part of a scene as two canvases show it. `rendered` tells how large the scene's layers are.
fn compare_views(got: &Pixels, want: &Pixels, scene: &Value, rendered: &Rendered) -> Verdict {
    if magnifies_rounding(scene) && count_beyond_tolerance(got, want) <= MAX_MAGNIFIED_PIXELS {
        return Ok(());
    }
    let is_cut = |layer: &LayerMeasurement| {
        let [_, _, width, height] = layer.bounds();
        i64::from(width) * i64::from(height) > MAX_UNCUT_PIXELS
    };
    if rendered.measurement().layers().iter().any(is_cut)
        && got.difference(want).0 <= CUT_OUTLINE_MEAN_TOLERANCE
    {
        return compare(got, want, CUT_OUTLINE_TOLERANCE);
    }
    compare(got, want, TOLERANCE)
}

/// Counts the pixels of two views of one size that differ by more than `TOLERANCE`.
fn count_beyond_tolerance(got: &Pixels, want: &Pixels) -> usize {
    let alone = |pixel: [u8; 4]| Pixels::from_fn(1, 1, |_, _| pixel);
    let pairs = got.rgba.iter().zip(&want.rgba);
    pairs.filter(|&(&got, &want)| got != want && alone(got).difference(&alone(want)).1 > TOLERANCE).count()
}

fn compare_exactly(got: &Rendered, want: &Rendered) -> Verdict {
    if got.picture() == want.picture() {
        return Ok(());
    }
    compare(&got.picture().into(), &want.picture().into(), 0.0)?;
    Err(Stop::Broken("the pictures differ by less than a level".into()))
}

/// Checks that no premultiplied channel differs by more than `tolerance` levels.
fn compare(got: &Pixels, want: &Pixels, tolerance: f64) -> Verdict {
    let [got_size, want_size] = [got, want].map(|pixels| [pixels.width, pixels.height]);
    if got_size != want_size {
        return Err(Stop::Broken(format!("the picture's size is {got_size:?} and not {want_size:?}")));
    }
    let (mean, worst) = got.difference(want);
    if worst > tolerance {
        return Err(Stop::Broken(format!(
            "pixels differ by {mean:.2} levels on average and {worst} at worst"
        )));
    }
    Ok(())
}
