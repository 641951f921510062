//! Reads a layer's warp, skew, tilt, turn, corner pin and mesh, and makes one map of them.

use std::sync::Arc;

use crate::deform::{Homography, Map, Mesh, MeshShape, Patch, WarpShape};
use crate::error::{Error, Result, Under};
use crate::geometry::{Affine, Point, Rect, Vec2, direction, rotation};
use crate::keys::{Dimension, Em, Reader, Resolve, Table, Value};
use crate::scene::{Flip, GeometryKeys, WarpKeys};

/// The fields are listed in the order in which they act on the layer.
#[derive(Clone, Default)]
pub(crate) struct Geometry {
    warp: Option<WarpShape>,
    /// If this is given, the warp bends this rectangle in the parent's coordinates, and not the layer's
    /// frame.
    warp_frame: Option<Rect>,
    /// This flips, stretches and skews the layer about the frame's centre.
    linear: Affine,
    /// The layer turns out of the canvas's plane by these two angles, in degrees.
    tilt: Vec2,
    perspective: Option<Dimension>,
    /// The layer turns by this many degrees clockwise.
    rotate: f64,
    /// If this is given, it replaces the frame's centre. It is in the parent's coordinates.
    pivot: Option<Point>,
    /// The corners of the layer's box go to these points, in the parent's coordinates.
    corner_pin: Option<[Point; 4]>,
    /// The layer's box is stretched over this mesh, which is in the parent's coordinates. It has no pinned corners then.
    mesh: Option<Arc<MeshShape>>,
}

impl Geometry {
    pub(super) fn read(layer: &Value, reader: &Reader<'_>) -> Result<Self> {
        let keys = GeometryKeys::read(layer, reader)?;
        let mesh = read_mesh(&keys)?;
        let GeometryKeys { warp, flip, stretch, skew, tilt, perspective, rotate, pivot, corner_pin, .. } =
            keys;
        let (warp, warp_frame) = warp.flatten().map(read_warp).transpose().under("warp")?.unzip();
        let [lean, drop] = [skew.x, skew.y].map(direction);
        if lean.x == 0.0 || drop.x == 0.0 {
            return Err(Error::invalid("a skew of 90 degrees would be endlessly long").under("skew"));
        }
        match perspective {
            Some(_) if layer.get("tilt").is_none() => Err(Error::invalid("this needs a \"tilt\"")),
            Some(distance) if distance.at(1.0) == 0.0 => {
                Err(Error::invalid("the camera's distance must be above 0"))
            }
            _ => Ok(()),
        }
        .under("perspective")?;
        let sign = |flipped: Flip| if flip == flipped || flip == Flip::Both { -1.0 } else { 1.0 };
        let linear = Affine::skew(-lean.y / lean.x, drop.y / drop.x)
            * Affine::scale_non_uniform(stretch.x * sign(Flip::Horizontal), stretch.y * sign(Flip::Vertical));
        let pivot = pivot.resolve(Em::UNKNOWN).under("pivot")?.map(Vec2::to_point);
        Ok(Self {
            warp,
            warp_frame: warp_frame.flatten(),
            linear,
            tilt,
            perspective,
            rotate,
            pivot,
            corner_pin,
            mesh,
        })
    }

    /// Tells whether the geometry does more than turn the layer.
    pub fn deforms(&self) -> bool {
        self.warp.is_some() || self.linear != Affine::IDENTITY || self.tilt != Vec2::ZERO || self.is_pinned()
    }

    /// Tells whether the geometry does anything at all.
    pub fn moves(&self) -> bool {
        self.deforms() || self.rotate % 360.0 != 0.0
    }

    pub fn is_pinned(&self) -> bool {
        self.corner_pin.is_some() || self.mesh.is_some()
    }

    /// Returns the part of the geometry that fitting makes room for, if there is any. A pivot, a warp's frame
    /// and pinned corners are fixed on the canvas, so they cannot follow the text's size.
    pub fn counted_in_fit(&self, with_rotation: bool) -> Option<Self> {
        if self.pivot.is_some() {
            return None;
        }
        let rotate = if with_rotation && !self.is_pinned() { self.rotate } else { 0.0 };
        let warp = self.warp.filter(|_| self.warp_frame.is_none());
        Some(Self { warp, warp_frame: None, rotate, corner_pin: None, mesh: None, ..*self })
            .filter(|part| part.deforms() || rotate % 360.0 != 0.0)
    }

    /// Returns the warp alone, which is all that acts on a text within its `room`.
    pub fn only_warp(&self) -> Self {
        Self { warp: self.warp, warp_frame: self.warp_frame, ..Self::default() }
    }

    /// Returns the map from a layer's own coordinates to its parent's. With no geometry, that is a move by
    /// `offset`. `frame` is in the layer's coordinates, and `own_box` in the parent's.
    pub fn map(&self, frame: Rect, em: f64, offset: Vec2, own_box: Option<Rect>) -> Map {
        let centre = self.pivot.map_or(frame.center(), |pivot| pivot - offset);
        let placed = Map::from(Affine::translate(offset) * rotation(self.rotate, centre));
        if !self.deforms() {
            return placed;
        }
        let centre = centre.to_vec2();
        let has_area = |rect: &Rect| rect.width().min(rect.height()) > 1e-9;
        let warped = Some(self.warp_frame.map_or(frame, |frame| frame - offset)).filter(has_area);
        let mut map = self
            .warp
            .zip(warped)
            .map(|(shape, frame)| Map::from(Patch::new(shape, frame)))
            .unwrap_or_default();
        map = map.then(&(self.linear * Affine::translate(-centre)).into());
        if self.tilt != Vec2::ZERO {
            // By default the camera is twice the frame's longer side away.
            let distance = self.perspective.map_or(2.0 * frame.size().max_side(), |distance| distance.at(em));
            map = map.then(&Homography::tilt(self.tilt, distance.max(1e-9)).into());
        }
        map = map.then(&Affine::translate(centre).into()).then(&placed);
        let pinned = own_box.or(Some(frame + offset)).filter(has_area);
        if let Some((shape, frame)) = self.mesh.clone().zip(pinned) {
            return map.then(&Mesh { frame, shape }.into());
        }
        match self.corner_pin.zip(pinned) {
            // Corners in one line leave the layer no area.
            Some(([a, b, c, _], _)) if (b - a).cross(c - b) == 0.0 => map.then(&Affine::scale(0.0).into()),
            Some((corners, rect)) => map.then(&Homography::pinning(rect, corners).into()),
            None => map,
        }
    }

    /// Refuses geometry that takes any of `content` behind the camera, where it has no place on the canvas.
    pub fn check(
        &self,
        frame: Rect,
        content: Rect,
        em: Em<'_>,
        offset: Vec2,
        own_box: Option<Rect>,
    ) -> Result<()> {
        self.perspective.resolve(em).under("perspective")?;
        let sees =
            |geometry: &Self| em.pixels().map(|em| geometry.map(frame, em, offset, own_box).sees(content));
        if !sees(&Self { corner_pin: None, mesh: None, ..*self })? {
            let message =
                "this takes part of the layer past the camera. Tilt it less, or raise \"perspective\"";
            return Err(Error::invalid(message).under("tilt"));
        }
        if !sees(self)? {
            let message = "part of the layer lies outside its corners and beyond their horizon. Give it a box that holds it";
            return Err(Error::invalid(message).under("corner_pin"));
        }
        Ok(())
    }
}

fn read_warp(
    WarpKeys { style, bend, distort, vertical, frame }: WarpKeys,
) -> Result<(WarpShape, Option<Rect>)> {
    let style = style.ok_or_else(|| Error::invalid("a warp needs a \"style\", such as arc or flag"))?;
    Ok((WarpShape { style, bend, distort, vertical }, frame.resolve(Em::UNKNOWN).under("frame")?))
}

fn read_mesh(keys: &GeometryKeys) -> Result<Option<Arc<MeshShape>>> {
    let Some(points) = keys.mesh.clone() else {
        let stray = [("mesh_cuts_x", &keys.mesh_cuts_x), ("mesh_cuts_y", &keys.mesh_cuts_y)];
        return match stray.into_iter().find(|(_, cuts)| cuts.is_some()) {
            Some((key, _)) => Err(Error::invalid("this needs a \"mesh\"").under(key)),
            None => Ok(None),
        };
    };
    if keys.corner_pin.is_some() {
        return Err(Error::invalid("give either mesh or corner_pin, and not both").under("mesh"));
    }
    let cuts = [&keys.mesh_cuts_x, &keys.mesh_cuts_y].map(|cuts| cuts.clone().unwrap_or_default());
    let shape = MeshShape { points, cuts };
    let ([columns, rows], count) = (shape.counts(), shape.points.len());
    if count != columns * rows {
        let message = format!(
            "with its cuts, this mesh needs {rows} rows of {columns} points, and it has {count} points"
        );
        return Err(Error::invalid(message).under("mesh"));
    }
    Ok(Some(shape.into()))
}
