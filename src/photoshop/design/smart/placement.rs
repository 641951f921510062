//! Works out where a smart object's contents land on the canvas.
//!
//! Photoshop warps the contents by a net of control points in their own pixels. It then takes the bounding box of those
//! points, and not that of the contents, to four corners on the canvas. That perspective moves the control points, and
//! the patches are evaluated afterwards. So a warped object is one mesh on the canvas, and any other is four corners.

use std::sync::Arc;

use super::super::warp::named_warp;
use crate::deform::{Homography, Map, Mesh, MeshShape};
use crate::geometry::{Point, Rect, Size, Vec2, enclosing, is_convex, rect_to_rect};
use crate::photoshop::format::{Descriptor, DescriptorItem};
use crate::photoshop::model::ObjectShape;

/// Points that differ by less than this many pixels of the canvas count as one.
const NEGLIGIBLE: f64 = 0.01;
/// The outermost slices of a split warp lie this many of the contents' pixels beyond their sides.
const SLICE_OVERHANG: f64 = 0.6;

/// A smart object's frame, and where that goes.
pub(super) struct Placement {
    pub frame: Rect,
    pub shape: ObjectShape,
    /// The object lies within this rectangle of the canvas.
    pub bounds: Rect,
    /// Whether the object has a warp that could not be read.
    pub lacks_warp: bool,
}

impl Placement {
    /// Returns `None` if the object has no area, or reaches farther than `max_length` pixels.
    pub fn read(object: &Descriptor, max_length: f64) -> Option<Self> {
        let size = object.object("Sz")?;
        let size = Size::new(size.number("Wdth")?, size.number("Hght")?);
        let corners = read_corners(object, "nonAffineTransform").or_else(|| read_corners(object, "Trnf"))?;
        let bounds = bounds_of(&corners);
        let is_within_reach =
            [bounds.x0, bounds.y0, bounds.x1, bounds.y1].iter().all(|side| side.abs() <= max_length);
        let has_area = size.min_side() > 0.0
            && (corners[1] - corners[0]).cross(corners[3] - corners[0]).abs() > NEGLIGIBLE;
        if !is_within_reach || !has_area || !is_convex(corners) {
            return None;
        }

        let warp = object.object("quiltWarp").or(object.object("warp"));
        let warp = warp.filter(|warp| warp.keyword("warpStyle").is_some_and(|style| style != "warpNone"));
        let net = warp.and_then(|warp| read_net(warp, size));
        let lacks_warp = warp.is_some() && net.is_none();
        let whole = size.to_rect();
        let (shape, map) = match net.filter(|net| !is_even(net, bounds.size().max_side())) {
            Some(mut mesh) => {
                let perspective = Homography::pinning(bounds_of(&mesh.points), corners);
                mesh.points.iter_mut().for_each(|point| *point = perspective.apply(*point));
                let map = Map::from(Mesh { frame: whole, shape: Arc::new(mesh.clone()) });
                (ObjectShape::Mesh(mesh), map)
            }
            None if is_upright(corners, size) => {
                return Some(Self { frame: bounds, shape: ObjectShape::Upright, bounds, lacks_warp });
            }
            None => (ObjectShape::Pinned(corners), Homography::pinning(whole, corners).into()),
        };
        // A picture is first resized to its frame, so the frame has the resolution of the object's most enlarged part.
        let zoom = map.distortion(whole).zoom.to_size().max_side();
        let frame = Rect::from_center_size(bounds.center(), size * zoom);
        (frame.size().min_side() > NEGLIGIBLE && frame.size().max_side() <= max_length).then_some(Self {
            frame,
            shape,
            bounds,
            lacks_warp,
        })
    }
}

fn read_corners(object: &Descriptor, key: &str) -> Option<[Point; 4]> {
    let numbers: [f64; 8] = Vec::from_iter(object.numbers(key)).try_into().ok()?;
    Some(std::array::from_fn(|corner| Point::new(numbers[2 * corner], numbers[2 * corner + 1])))
}

fn bounds_of(points: &[Point]) -> Rect {
    enclosing(points.iter().map(|&point| Rect::from_points(point, point))).unwrap_or_default()
}

/// Returns whether the corners are those of an upright rectangle that has the proportions of `size`, to within a pixel.
fn is_upright([a, b, c, d]: [Point; 4], size: Size) -> bool {
    let sides = c - a;
    let is_rectangle = [a.y - b.y, b.x - c.x, c.y - d.y, d.x - a.x].iter().all(|gap| gap.abs() < NEGLIGIBLE);
    let misfit = (sides.x * size.height - sides.y * size.width).abs() / size.max_side();
    is_rectangle && sides.x > 0.0 && sides.y > 0.0 && misfit <= 1.0
}

/// Returns whether a net leaves the contents flat, when they are `side` pixels long on the canvas. An object that was
/// never warped often has such a net, and a perspective must then act on the picture itself.
fn is_even(net: &MeshShape, side: f64) -> bool {
    const MAX_SHIFT: f64 = 0.1;
    let [across, down] = net.cuts.each_ref().map(|cuts| {
        let sides = [&[0.0], &cuts[..], &[1.0]].concat();
        let thirds = sides
            .windows(2)
            .flat_map(|piece| [0.0, 1.0, 2.0].map(|k| piece[0] + (piece[1] - piece[0]) * k / 3.0));
        Vec::from_iter(thirds.chain([1.0]))
    });
    let to_shares = rect_to_rect(bounds_of(&net.points), Rect::new(0.0, 0.0, 1.0, 1.0));
    let even = down.iter().flat_map(|&y| across.iter().map(move |&x| Point::new(x, y)));
    net.points.iter().zip(even).all(|(&point, even)| (to_shares * point).distance(even) * side < MAX_SHIFT)
}

/// Reads a warp's control points, in the pixels of contents of this `size`.
fn read_net(warp: &Descriptor, size: Size) -> Option<MeshShape> {
    let net = match (named_warp(warp), warp.object("customEnvelopeWarp")) {
        (Some(shape), _) => single_patch(&shape.net(size))?,
        (None, Some(envelope)) => read_custom_net(warp, envelope)?,
        (None, None) => return None,
    };
    let [columns, rows] = net.counts();
    let is_whole = net.points.len() == columns * rows && net.points.iter().all(|point| point.is_finite());
    let bounds = bounds_of(&net.points);
    (is_whole && bounds.is_finite() && bounds.size().min_side() > NEGLIGIBLE).then_some(net)
}

fn read_custom_net(warp: &Descriptor, envelope: &Descriptor) -> Option<MeshShape> {
    let mesh = envelope.object("meshPoints")?;
    let points = column(mesh, "Hrzn")?.iter().zip(column(mesh, "Vrtc")?).map(|(&x, &y)| Vec2::new(x, y));
    let points = Vec::from_iter(points);
    if envelope.get("quiltSliceX").is_none() {
        let row_length = warp.number("uOrder").unwrap_or(4.0).clamp(2.0, 4.0) as usize;
        return single_patch(&Vec::from_iter(points.chunks(row_length).map(<[_]>::to_vec)));
    }
    let cuts = |key: &str| {
        let [first, inner @ .., last] = column(envelope.object(key)?, key)? else { return None };
        let (start, end) = (first + SLICE_OVERHANG, last - SLICE_OVERHANG);
        let shares = Vec::from_iter(inner.iter().map(|slice| (slice - start) / (end - start)));
        MeshShape::are_valid_cuts(&shares).then_some(shares)
    };
    let points = points.into_iter().map(Vec2::to_point).collect();
    Some(MeshShape { points, cuts: [cuts("quiltSliceX")?, cuts("quiltSliceY")?] })
}

/// Returns one column of an array of objects.
fn column<'a>(array: &'a Descriptor, key: &str) -> Option<&'a [f64]> {
    if let DescriptorItem::Numbers(numbers) = array.get(key)? { Some(numbers) } else { None }
}

/// Makes a bicubic patch of the same shape as one that has from two to four `rows` of two to four points.
fn single_patch(rows: &[Vec<Vec2>]) -> Option<MeshShape> {
    let rows: Vec<_> = rows.iter().map(|row| as_cubic(row)).collect::<Option<_>>()?;
    let columns = (0..4).map(|column| as_cubic(&Vec::from_iter(rows.iter().map(|row| row[column]))));
    let columns: Vec<_> = columns.collect::<Option<_>>()?;
    let points = (0..16).map(|index| columns[index % 4][index / 4].to_point()).collect();
    Some(MeshShape { points, cuts: Default::default() })
}

/// Raises the degree of a Bézier curve to three.
fn as_cubic(curve: &[Vec2]) -> Option<[Vec2; 4]> {
    match *curve {
        [a, b] => Some([a, a.lerp(b, 1.0 / 3.0), a.lerp(b, 2.0 / 3.0), b]),
        [a, b, c] => Some([a, a.lerp(b, 2.0 / 3.0), c.lerp(b, 2.0 / 3.0), c]),
        [a, b, c, d] => Some([a, b, c, d]),
        _ => None,
    }
}
