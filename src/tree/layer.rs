//! Reading a layer's keys, and checking that they make sense together.

use kurbo::BezPath;

use super::geometry::Geometry;
use super::group::{read_plate, read_stack};
use super::key_path::KeyPath;
use super::masking::{check_isolation, link_clips, read_masking};
use super::node::{Compositing, Content, GroupNode, Node, PictureNode, Place, ShapeNode};
use super::text::TextNode;
use crate::error::{Error, Result, Under};
use crate::geometry::Vec2;
use crate::keys::{Dimension, Em, Reader, Resolve, Table, Value, Word};
use crate::mask::{Mask, Outline};
use crate::paint::{Fit, FramedPicture, PaintSpec, Tiling};
use crate::picture::{Picture, Source};
use crate::scene::{
    Anchor, Figure, FillKeys, GroupKeys, ImageKeys, LayerKeys, LayerType, PlaceKeys, PlaceParams, ShapeKeys,
    TextKeys, kept_layers, read_effects,
};
use crate::warning::{Warning, WarningKind};

/// The scene or group that layers are in.
#[derive(Clone, Copy)]
pub(super) struct Parent<'a> {
    pub path: &'a KeyPath,
    /// Whether a layer with no place of its own gets a box from it.
    pub gives_box: bool,
    pub is_stack: bool,
}

impl Parent<'_> {
    fn has_box(self, place: Place) -> bool {
        place.own_box().is_some() || (place == Place::Inherited && self.gives_box)
    }
}

pub(super) fn read_layers(table: &Value, parent: Parent<'_>, reader: &Reader<'_>) -> Result<Vec<Node>> {
    let layers = table.get("layers").map_or(Ok(&[][..]), Value::items).under("layers")?;
    let read = |(index, layer): (usize, &Value)| {
        let path = parent.path.child(index, reader.optional::<Word>(layer, "name").under(index)?.as_deref());
        read_layer(layer, path.clone(), parent, reader).map_err(|error| path.named(error)).under(index)
    };
    let mut nodes = kept_layers(layers).map(read).collect::<Result<Vec<_>>>().under("layers")?;
    link_clips(&mut nodes).under("layers").map(|()| nodes)
}

fn read_layer(layer: &Value, path: KeyPath, parent: Parent<'_>, reader: &Reader<'_>) -> Result<Node> {
    let layer_type = LayerType::of(layer)?;
    if parent.is_stack {
        reject_canvas_coordinates(layer)?;
    }
    let (content, place) = match layer_type {
        LayerType::Text => {
            let keys = TextKeys::read(layer, reader)?;
            let place = read_place(layer, keys.size.and_then(|size| size.pixels()), reader)?;
            (Content::Text(TextNode::new(keys, layer, parent.has_box(place), reader)?.into()), place)
        }
        LayerType::Image => read_image(layer, reader)?,
        LayerType::Shape => read_shape(layer, parent, reader)?,
        LayerType::Group => {
            let place = read_place(layer, None, reader)?;
            (Content::Group(read_group(layer, &path, parent.has_box(place), reader)?), place)
        }
    };
    let LayerKeys { opacity, fill_opacity, blend, unsupported, .. } = LayerKeys::read(layer, reader)?;
    let notes = unsupported.iter().flatten().filter_map(Value::text);
    let warnings = notes.map(|note| Warning::new(WarningKind::Unsupported, note)).collect();
    let (compositing, effects) = (Compositing { opacity, fill_opacity, blend }, read_effects(layer, reader)?);
    let (geometry, (mask, clip)) = (Geometry::read(layer, reader)?, read_masking(layer, reader)?);
    if clip && parent.is_stack {
        return Err(Error::invalid("a stack sets its layers apart; put this one in a group with its base")
            .under("clip"));
    }
    let node = Node { path, content, place, geometry, compositing, effects, mask, clip, warnings };
    check_isolation(&node).map(|()| node)
}

/// For a layer in a stack.
fn reject_canvas_coordinates(layer: &Value) -> Result<()> {
    let refusal = |key: &'static str| {
        Error::invalid(format!("a stack places its layers itself; leave out \"{key}\"")).under(key)
    };
    match ["at", "path", "corner_pin", "mask_box"].into_iter().find(|key| layer.get(key).is_some()) {
        Some(key) => Err(refusal(key)),
        None if layer.get("warp").is_some_and(|warp| warp.get("frame").is_some()) => {
            Err(refusal("frame").under("warp"))
        }
        None => Ok(()),
    }
}

/// `em` is known this early only if the layer's size does not depend on its place.
fn read_place(layer: &Value, em: Option<f64>, reader: &Reader<'_>) -> Result<Place> {
    let PlaceParams { in_box, at, anchor } =
        PlaceKeys::read(layer, reader)?.resolve(Em::new(em, reader.limits))?;
    match (in_box, at) {
        (Some(_), Some(_)) => Err(Error::invalid("give either box or at, and not both").under("at")),
        (None, Some(point)) => Ok(Place::At(point.to_point(), anchor)),
        _ if anchor != Anchor::Center => {
            Err(Error::invalid("an anchor needs a point; set \"at\"").under("anchor"))
        }
        (Some(area), None) => Ok(Place::Box(area)),
        (None, None) => Ok(Place::Inherited),
    }
}

fn read_image(layer: &Value, reader: &Reader<'_>) -> Result<(Content, Place)> {
    let ImageKeys { image, fit, focus, blur, darken, tile_scale, tile_offset, invert_alpha } =
        ImageKeys::read(layer, reader)?;
    let source = image.ok_or_else(|| Error::invalid("no picture is named"))?.invert_alpha(invert_alpha);
    let (fit, tiling) = Tiling::with_fit(fit, tile_scale, tile_offset, reader)?;
    let picture = FramedPicture { source, fit: fit.unwrap_or(Fit::Contain), focus, blur, darken, tiling };
    place_picture(layer, picture, fit.is_some(), None, reader)
}

fn place_picture(
    layer: &Value,
    picture: FramedPicture<Dimension>,
    fills_box: bool,
    fill: Option<PaintSpec>,
    reader: &Reader<'_>,
) -> Result<(Content, Place)> {
    let size = reader.pictures.size(&picture.source, reader.limits).under("image")?;
    let place = read_place(layer, layer.get("box").is_none().then_some(size.height * reader.scale), reader)?;
    Ok((Content::Picture(PictureNode { picture, size, fills_box, fill }), place))
}

fn read_shape(layer: &Value, parent: Parent<'_>, reader: &Reader<'_>) -> Result<(Content, Place)> {
    let ShapeKeys { shape, radius, fit } = ShapeKeys::read(layer, reader)?;
    if layer.get("radius").is_some() && !matches!(shape, Some(Figure::Rect)) {
        return Err(Error::invalid("only a rect has a radius").under("radius"));
    }
    let fill = FillKeys::read(layer, reader)?.fill;
    let shape = match shape {
        Some(Figure::Mask(mask)) => {
            return place_picture(layer, stencil(&mask, fit, reader.scale), false, Some(fill), reader);
        }
        Some(Figure::Path(path)) => ShapeNode::Path { path: enclosing_area(path).under("shape")?, fit },
        Some(Figure::Ellipse) => ShapeNode::Ellipse,
        Some(Figure::Rect) | None => ShapeNode::Rect { radius },
    };
    let place = read_place(layer, None, reader)?;
    match (&shape, place) {
        (ShapeNode::Path { fit: Fit::Cover | Fit::Tile, .. }, Place::Box(_)) => {
            Err(Error::invalid("a path's fit is contain or stretch").under("fit"))
        }
        (ShapeNode::Rect { .. } | ShapeNode::Ellipse, _) if !parent.has_box(place) => {
            Err(Error::invalid("a rect or an ellipse needs a \"box\" to give it a size"))
        }
        _ => Ok((Content::Shape(shape, fill), place)),
    }
}

/// A mask as a white picture.
fn stencil(mask: &Mask, fit: Fit, scale: f64) -> FramedPicture<Dimension> {
    let rgba = mask.coverage().iter().flat_map(|&level| [255, 255, 255, level]).collect();
    let source = Source::memory(Picture::from_straight(mask.width() as usize, mask.height() as usize, rgba));
    FramedPicture {
        source,
        fit,
        focus: Vec2::new(0.5, 0.5),
        blur: Dimension::default(),
        darken: 0.0,
        tiling: Tiling::new(scale),
    }
}

fn enclosing_area(path: BezPath) -> Result<BezPath> {
    let coarse = Outline::flatten(&path, (path.control_box().size().max_side() / 1000.0).max(1e-6));
    if coarse.point_count() < 100 && coarse.united().contours.is_empty() {
        return Err(Error::invalid(
            "this encloses no area, and shapes are filled; draw a line as a thin rect",
        ));
    }
    Ok(path)
}

fn read_group(layer: &Value, path: &KeyPath, has_box: bool, reader: &Reader<'_>) -> Result<GroupNode> {
    let keys = GroupKeys::read(layer, reader)?;
    let (stack, plate) = (read_stack(&keys, layer, has_box)?, read_plate(&keys, layer, reader)?);
    let layers = read_layers(layer, Parent { path, gives_box: has_box, is_stack: stack.is_some() }, reader)?;
    Ok(GroupNode { layers, stack, plate, isolate: keys.isolate })
}
