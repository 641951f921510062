//! Photoshop's fifteen warps. Each is a Bézier patch over the layer's frame, whose control points follow the bend.
//! Those points are as the Patchy project measured them in Photoshop's own files.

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

#[derive(Clone, Copy)]
pub(crate) struct WarpShape {
    pub style: WarpStyle,
    /// From -1 to 1.
    pub bend: f64,
    /// How much larger the right and the bottom are.
    pub distort: Vec2,
    /// Swaps the axes.
    pub vertical: bool,
}

/// Rows of control points, from the top, for a frame whose corner is the origin.
type Net = Vec<Vec<Vec2>>;

#[derive(Clone)]
pub(crate) struct Patch {
    frame: Rect,
    /// Of v to the row's power times u to the column's, where u and v run from 0 to 1 over the frame.
    coefficients: [[Vec2; 4]; 4],
}

impl Patch {
    /// `frame` has an area.
    pub fn new(WarpShape { style, bend, distort, vertical }: WarpShape, frame: Rect) -> Self {
        let turned = |v: Vec2| if vertical { Vec2::new(v.y, v.x) } else { v };
        let (net, distort) =
            (control_points(style, bend, turned(frame.size().to_vec2()).to_size()), turned(distort));
        let mut net = transposed(&tapered(transposed(&tapered(net, distort.y)), distort.x));
        if vertical {
            net = transposed(&net).into_iter().map(|row| row.into_iter().map(turned).collect()).collect();
        }
        let across: Net = net.iter().map(|row| powers(row).to_vec()).collect();
        let columns: Vec<_> = transposed(&across).iter().map(|column| powers(column)).collect();
        Self {
            frame,
            coefficients: std::array::from_fn(|row| std::array::from_fn(|column| columns[column][row])),
        }
    }

    /// Beyond the frame, the patch runs on by the same polynomials.
    #[inline]
    pub fn apply(&self, point: Point) -> Point {
        let (u, v) =
            ((point.x - self.frame.x0) / self.frame.width(), (point.y - self.frame.y0) / self.frame.height());
        let cubic = |[a, b, c, d]: [Vec2; 4], t: f64| a + (b + (c + d * t) * t) * t;
        self.frame.origin() + cubic(self.coefficients.map(|row| cubic(row, u)), v)
    }
}

fn control_points(style: WarpStyle, bend: f64, size: Size) -> Net {
    let Size { width, height } = size;
    let (turn, bottom_left) = (bend * FRAC_PI_2, Vec2::new(0.0, height));
    // Straight down, turned to the left by the bend.
    let lean = Vec2::new(-turn.abs().sin(), turn.abs().cos());
    let mirrored = |point: Vec2| Vec2::new(width - point.x, point.y);
    let bowed = |left: Vec2, turn: f64| {
        // A cubic close to the circular arc that leaves its chord at `turn`, upwards if that is positive.
        let handle =
            left + Vec2::from_angle(-turn) * ((width - 2.0 * left.x) * 2.0 / 3.0 / (1.0 + turn.cos()));
        vec![left, handle, mirrored(handle), mirrored(left)]
    };
    let upside_down = |net: Net| -> Net {
        net.into_iter()
            .rev()
            .map(|row| row.into_iter().map(|point| Vec2::new(point.x, height - point.y)).collect())
            .collect()
    };
    // An even grid, with each point moved by `shift(row, column)` times the bend.
    let grid = |rows: usize, columns: usize, shift: &dyn Fn(usize, usize) -> Vec2| -> Net {
        let even = |row: usize, column: usize| {
            Vec2::new(width * column as f64 / (columns - 1) as f64, height * row as f64 / (rows - 1) as f64)
        };
        (0..rows)
            .map(|row| (0..columns).map(|column| even(row, column) + shift(row, column) * bend).collect())
            .collect()
    };
    let swing = |column: usize| bottom_left * [0.0, -2.0, 2.0, 0.0][column];
    let inner = |shifts: [[Vec2; 2]; 2]| {
        grid(4, 4, &|row, column| match (row, column) {
            (1..=2, 1..=2) => shifts[row - 1][column - 1],
            _ => Vec2::ZERO,
        })
    };
    let (right, down) = (Vec2::new(width, 0.0), bottom_left);
    match style {
        WarpStyle::Arc => {
            let smile = vec![bowed(Vec2::ZERO, -turn.abs()), bowed(lean * height, -turn.abs())];
            if bend < 0.0 { smile } else { upside_down(smile) }
        }
        WarpStyle::ArcLower => vec![bowed(Vec2::ZERO, 0.0), bowed(bottom_left, -turn)],
        WarpStyle::ArcUpper => upside_down(control_points(WarpStyle::ArcLower, bend, size)),
        WarpStyle::Arch => vec![bowed(Vec2::ZERO, turn), bowed(bottom_left, turn)],
        WarpStyle::Bulge => vec![bowed(Vec2::ZERO, turn), bowed(bottom_left, -turn)],
        WarpStyle::ShellLower => {
            let mut net = grid(4, 4, &|_, _| Vec2::ZERO);
            let (waist, hem) = match bend > 0.0 {
                true => (lean * (height * 2.0 / 3.0), lean * height),
                false => (bottom_left + Vec2::new(lean.x, -lean.y) * (height / 3.0), bottom_left),
            };
            (net[2][0], net[2][3], net[3]) = (waist, mirrored(waist), bowed(hem, -turn));
            net
        }
        WarpStyle::ShellUpper => upside_down(control_points(WarpStyle::ShellLower, bend, size)),
        WarpStyle::Flag => grid(2, 4, &|_, column| swing(column)),
        WarpStyle::Wave => grid(3, 4, &|row, column| swing(column) * [0.0, -1.0, 0.0][row]),
        WarpStyle::Fish => grid(2, 4, &|row, column| swing(column) * [1.0, -1.0][row]),
        WarpStyle::Rise => grid(2, 4, &|_, column| down * [2.0, 2.0, 0.0, 0.0][column]),
        WarpStyle::Fisheye => inner(
            [[-right - down, right - down], [down - right, right + down]]
                .map(|row| row.map(|v| v * (2.0 / 3.0))),
        ),
        WarpStyle::Inflate | WarpStyle::Squeeze => {
            let side = if style == WarpStyle::Inflate { right } else { -right };
            grid(3, 3, &|row, column| match (row, column) {
                (1, _) => side * (column as f64 - 1.0) / 2.0,
                (_, 1) => down * (row as f64 - 1.0) / 2.0,
                _ => Vec2::ZERO,
            })
        }
        WarpStyle::Twist if bend > 0.0 => inner([[right, down], [-down, -right]]),
        WarpStyle::Twist => inner([[-down, right], [-right, down]]),
    }
}

fn transposed(net: &Net) -> Net {
    (0..net[0].len()).map(|column| net.iter().map(|row| row[column]).collect()).collect()
}

/// Each row scaled about the middle of its ends: the first by 1 − `amount`, and the last by 1 + `amount`.
fn tapered(mut net: Net, amount: f64) -> Net {
    let last = (net.len() - 1) as f64;
    for (index, row) in net.iter_mut().enumerate() {
        let (middle, factor) =
            (row[0].lerp(row[row.len() - 1], 0.5), 1.0 + amount * (2.0 * index as f64 / last - 1.0));
        row.iter_mut().for_each(|point| *point = middle + (*point - middle) * factor);
    }
    net
}

/// A Bézier curve's coefficients of 1, t, t² and t³.
fn powers(points: &[Vec2]) -> [Vec2; 4] {
    let (degree, mut differences, mut binomial) = (points.len() - 1, points.to_vec(), 1.0);
    std::array::from_fn(|power| {
        let coefficient = differences.first().map_or(Vec2::ZERO, |&difference| difference * binomial);
        differences = differences.windows(2).map(|pair| pair[1] - pair[0]).collect();
        binomial *= (degree as f64 - power as f64) / (power as f64 + 1.0);
        coefficient
    })
}
