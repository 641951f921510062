//! Photoshop's fifteen warps.
//!
//! Each warp is a tensor-product Bézier patch over the layer's frame, whose *net* of control points moves
//! with the bend. Those points are as the Patchy project measured them in Photoshop's own files. With u and v
//! running from 0 to 1 across and down the frame:
//!
//! ```text
//!     o---o---o---o          ,o-----o.
//!     |           |   ->    o         o       image(u, v) = Σ B_row(v) · B_column(u) · net[row][column]
//!     o---o---o---o          \ ,o-o. /
//!                             o     o
//! ```
//!
//! The B are Bernstein polynomials, of degree 3 at most. The patch is converted once to powers of u and v, so
//! that mapping a point is Horner's rule.

use std::f64::consts::FRAC_PI_2;

use crate::geometry::{Point, Rect, Size, Vec2};
use crate::keys::keywords;

keywords! {
    /// The shape of a warp: Photoshop's fifteen.
    WarpStyle, "warp" {
        Arc = "arc",
        ArcLower = "arc-lower",
        ArcUpper = "arc-upper",
        Arch = "arch",
        Bulge = "bulge",
        ShellLower = "shell-lower",
        ShellUpper = "shell-upper",
        Flag = "flag",
        Wave = "wave",
        Fish = "fish",
        Rise = "rise",
        Fisheye = "fisheye",
        Inflate = "inflate",
        Squeeze = "squeeze",
        Twist = "twist",
    }
}

/// A warp's settings, which do not depend on the frame.
#[derive(Clone, Copy)]
pub(crate) struct WarpShape {
    pub style: WarpStyle,
    /// The bend is from -1 to 1, and 0 leaves the frame flat.
    pub bend: f64,
    /// How much larger the right side (x) and the bottom (y) become, as shares from -1 to 1. The opposite
    /// sides shrink as much.
    pub distort: Vec2,
    /// Whether the warp's two axes are swapped.
    pub vertical: bool,
}

/// Rows of control points from the top down, for a frame whose top left corner is the origin.
type Net = Vec<Vec<Vec2>>;

/// A warp of one frame.
#[derive(Clone)]
pub(crate) struct Patch {
    frame: Rect,
    /// `coefficients[row][column]` multiplies v to the power `row` times u to the power `column`.
    coefficients: [[Vec2; 4]; 4],
}

impl WarpShape {
    /// Returns the net that warps a frame of this size.
    pub fn net(self, size: Size) -> Net {
        let Self { style, bend, distort, vertical } = self;
        // A vertical warp is made as a horizontal one with x and y swapped, and is then swapped back.
        let swapped = |v: Vec2| if vertical { Vec2::new(v.y, v.x) } else { v };
        let distort = swapped(distort);
        let net = control_points(style, bend, swapped(size.to_vec2()).to_size());
        let net = with_rows_scaled(net, distort.y);
        let net = transposed(&with_rows_scaled(transposed(&net), distort.x));
        if vertical {
            return transposed(&net).into_iter().map(|row| row.into_iter().map(swapped).collect()).collect();
        }
        net
    }
}

impl Patch {
    /// Makes the warp of `frame`, which must have an area.
    pub fn new(shape: WarpShape, frame: Rect) -> Self {
        let net = shape.net(frame.size());
        let rows: Net = net.iter().map(|row| power_basis(row).to_vec()).collect();
        let columns: Vec<_> = transposed(&rows).iter().map(|column| power_basis(column)).collect();
        Self {
            frame,
            coefficients: std::array::from_fn(|row| std::array::from_fn(|column| columns[column][row])),
        }
    }

    /// Maps a point. Beyond the frame, the patch runs on by the same polynomials.
    #[inline]
    pub fn apply(&self, point: Point) -> Point {
        let (u, v) =
            ((point.x - self.frame.x0) / self.frame.width(), (point.y - self.frame.y0) / self.frame.height());
        let cubic = |[a, b, c, d]: [Vec2; 4], t: f64| a + (b + (c + d * t) * t) * t;
        self.frame.origin() + cubic(self.coefficients.map(|row| cubic(row, u)), v)
    }
}

/// Returns the net of a horizontal warp for a frame of this size.
fn control_points(style: WarpStyle, bend: f64, size: Size) -> Net {
    let nets = NetBuilder { size, bend };
    let (right, down) = (Vec2::new(size.width, 0.0), Vec2::new(0.0, size.height));
    let (top_left, bottom_left) = (Vec2::ZERO, down);
    // A full bend turns each end of a row by a right angle.
    let turn = bend * FRAC_PI_2;
    // This unit vector points straight down, turned to the left by the size of the bend.
    let lean = Vec2::new(-turn.abs().sin(), turn.abs().cos());
    // These shifts of a row's four points make it one period of a wave.
    let wave = |column: usize| down * [0.0, -2.0, 2.0, 0.0][column];
    match style {
        WarpStyle::Arc => {
            let smile = vec![nets.arc(top_left, -turn.abs()), nets.arc(lean * size.height, -turn.abs())];
            if bend < 0.0 { smile } else { nets.upside_down(smile) }
        }
        WarpStyle::ArcLower => vec![nets.arc(top_left, 0.0), nets.arc(bottom_left, -turn)],
        WarpStyle::ArcUpper => nets.upside_down(control_points(WarpStyle::ArcLower, bend, size)),
        WarpStyle::Arch => vec![nets.arc(top_left, turn), nets.arc(bottom_left, turn)],
        WarpStyle::Bulge => vec![nets.arc(top_left, turn), nets.arc(bottom_left, -turn)],
        WarpStyle::ShellLower => {
            // These are the left ends of the third and the fourth row.
            let (third, fourth) = if bend > 0.0 {
                (lean * (size.height * 2.0 / 3.0), lean * size.height)
            } else {
                (bottom_left + Vec2::new(lean.x, -lean.y) * (size.height / 3.0), bottom_left)
            };
            let mut net = nets.grid(4, 4, &|_, _| Vec2::ZERO);
            net[2][0] = third;
            net[2][3] = nets.mirrored(third);
            net[3] = nets.arc(fourth, -turn);
            net
        }
        WarpStyle::ShellUpper => nets.upside_down(control_points(WarpStyle::ShellLower, bend, size)),
        WarpStyle::Flag => nets.grid(2, 4, &|_, column| wave(column)),
        WarpStyle::Wave => nets.grid(3, 4, &|row, column| wave(column) * [0.0, -1.0, 0.0][row]),
        WarpStyle::Fish => nets.grid(2, 4, &|row, column| wave(column) * [1.0, -1.0][row]),
        WarpStyle::Rise => nets.grid(2, 4, &|_, column| down * [2.0, 2.0, 0.0, 0.0][column]),
        WarpStyle::Fisheye => {
            let outwards = [[-right - down, right - down], [down - right, right + down]];
            nets.with_inner_points(outwards.map(|row| row.map(|shift| shift * (2.0 / 3.0))))
        }
        WarpStyle::Inflate | WarpStyle::Squeeze => {
            let sideways = if style == WarpStyle::Inflate { right } else { -right };
            nets.grid(3, 3, &|row, column| match (row, column) {
                (1, _) => sideways * (column as f64 - 1.0) / 2.0,
                (_, 1) => down * (row as f64 - 1.0) / 2.0,
                _ => Vec2::ZERO,
            })
        }
        WarpStyle::Twist if bend > 0.0 => nets.with_inner_points([[right, down], [-down, -right]]),
        WarpStyle::Twist => nets.with_inner_points([[-down, right], [-right, down]]),
    }
}

/// The parts from which nets are made, for one size of frame and one bend.
struct NetBuilder {
    size: Size,
    bend: f64,
}

impl NetBuilder {
    /// Mirrors a point from the frame's left to its right.
    fn mirrored(&self, point: Vec2) -> Vec2 {
        Vec2::new(self.size.width - point.x, point.y)
    }

    fn upside_down(&self, net: Net) -> Net {
        let flipped = |point: Vec2| Vec2::new(point.x, self.size.height - point.y);
        net.into_iter().rev().map(|row| row.into_iter().map(flipped).collect()).collect()
    }

    /// Returns a row that is close to a circular arc from `left` to its mirror image. The arc leaves its
    /// chord at `turn` radians, upwards if that is positive.
    fn arc(&self, left: Vec2, turn: f64) -> Vec<Vec2> {
        let chord = self.size.width - 2.0 * left.x;
        let handle = left + Vec2::from_angle(-turn) * (chord * 2.0 / 3.0 / (1.0 + turn.cos()));
        vec![left, handle, self.mirrored(handle), self.mirrored(left)]
    }

    /// Returns an even grid, with each point moved by `shift(row, column)` times the bend.
    fn grid(&self, rows: usize, columns: usize, shift: &dyn Fn(usize, usize) -> Vec2) -> Net {
        let point = |row: usize, column: usize| {
            let x = self.size.width * column as f64 / (columns - 1) as f64;
            let y = self.size.height * row as f64 / (rows - 1) as f64;
            Vec2::new(x, y) + shift(row, column) * self.bend
        };
        (0..rows).map(|row| (0..columns).map(|column| point(row, column)).collect()).collect()
    }

    /// Returns a grid of 4 × 4 in which only the four inner points move.
    fn with_inner_points(&self, shifts: [[Vec2; 2]; 2]) -> Net {
        self.grid(4, 4, &|row, column| match (row, column) {
            (1..=2, 1..=2) => shifts[row - 1][column - 1],
            _ => Vec2::ZERO,
        })
    }
}

fn transposed(net: &Net) -> Net {
    (0..net[0].len()).map(|column| net.iter().map(|row| row[column]).collect()).collect()
}

/// Scales each row about the middle of its ends. The factor runs evenly from 1 − `amount` for the first row
/// to 1 + `amount` for the last.
fn with_rows_scaled(mut net: Net, amount: f64) -> Net {
    let last = (net.len() - 1) as f64;
    for (index, row) in net.iter_mut().enumerate() {
        let middle = row[0].lerp(row[row.len() - 1], 0.5);
        let factor = 1.0 + amount * (2.0 * index as f64 / last - 1.0);
        for point in row {
            *point = middle + (*point - middle) * factor;
        }
    }
    net
}

/// Returns a Bézier curve's coefficients of 1, t, t² and t³. The coefficient of tᵏ is the kth forward
/// difference of the control points, times the binomial coefficient of the degree and k.
fn power_basis(points: &[Vec2]) -> [Vec2; 4] {
    let degree = points.len() - 1;
    let mut differences = points.to_vec();
    let mut binomial = 1.0;
    std::array::from_fn(|power| {
        let coefficient = differences.first().map_or(Vec2::ZERO, |&difference| difference * binomial);
        differences = differences.windows(2).map(|pair| pair[1] - pair[0]).collect();
        binomial *= (degree as f64 - power as f64) / (power as f64 + 1.0);
        coefficient
    })
}
