//! Reads picture layers and shape layers.

use kurbo::BezPath;

use super::node::{Content, PictureNode, Place, ShapeNode};
use super::place::read_place;
use crate::error::{Error, Result, Under};
use crate::filter::FilterSpecs;
use crate::keys::{Dimension, Flag, Reader, Table, Value};
use crate::mask::{Mask, Outline};
use crate::paint::{Fit, FramedPicture, PaintSpec, PictureSpec, PictureSubject, Tiling};
use crate::picture::{Picture, StoredPicture};
use crate::scene::{Figure, FillKeys, FilterKeys, ImageKeys, ShapeKeys};

/// To see whether a path has any area, it is flattened to within this share of its size.
const COARSE_TOLERANCE: f64 = 0.001;
const MAX_CHECKED_POINTS: usize = 100;

pub(super) fn read_image(layer: &Value, reader: &Reader<'_>) -> Result<(Content, Place)> {
    let ImageKeys {
        image,
        fit,
        focus,
        matte,
        subject,
        blur,
        darken,
        tile_scale,
        tile_offset,
        invert_alpha,
        radius,
        trim,
        ..
    } = ImageKeys::read(layer, reader)?;
    let source = image.ok_or_else(|| Error::invalid("no picture is named"))?.invert_alpha(invert_alpha);
    let source = source.with_matte(matte.as_ref().map(|matte| &matte.picture));
    let source =
        if trim { reader.pictures.trimmed(source, reader.access.budget()).under("image")? } else { source };
    let subject = PictureSubject::read(&source, subject, matte, reader)?;
    let (fit, tiling) = Tiling::with_fit(fit, tile_scale, tile_offset, reader)?;
    let filters = FilterKeys::read(layer, reader)?.filter;
    let picture = FramedPicture {
        source,
        fit: fit.unwrap_or(Fit::Contain),
        focus,
        subject,
        blur,
        darken,
        tiling,
        filters,
    };
    place_picture(layer, picture, fit.is_some(), radius, None, reader)
}

fn place_picture(
    layer: &Value,
    picture: PictureSpec,
    fills_box: bool,
    radius: Dimension,
    fill: Option<PaintSpec>,
    reader: &Reader<'_>,
) -> Result<(Content, Place)> {
    let size = reader.pictures.size(&picture.source, reader.limits).under("image")?;
    // The em of a picture is its height, which is known now unless a box is to change it.
    let place = read_place(layer, layer.get("box").is_none().then_some(size.height * reader.scale), reader)?;
    let upright_effects = reader.optional::<Flag>(layer, "upright_effects")? == Some(true);
    Ok((Content::Picture(PictureNode { picture, size, fills_box, radius, fill, upright_effects }), place))
}

/// `has_box` says whether a layer in a given place has a box, of its own or from its parent.
pub(super) fn read_shape(
    layer: &Value,
    has_box: impl Fn(Place) -> bool,
    reader: &Reader<'_>,
) -> Result<(Content, Place)> {
    let ShapeKeys { shape, radius, points, inner, fit, line } = ShapeKeys::read(layer, reader)?;
    if layer.get("radius").is_some() && !matches!(shape, Some(Figure::Rect)) {
        return Err(Error::invalid("only a rect has a radius").under("radius"));
    }
    let is_star = matches!(shape, Some(Figure::Star));
    if let Some(key) = ["points", "inner"].into_iter().find(|key| !is_star && layer.get(key).is_some()) {
        return Err(Error::invalid("only a star has this").under(key));
    }
    let fill = FillKeys::read(layer, reader)?.fill;
    let shape = match shape {
        Some(Figure::Mask(_)) if line.is_some() => {
            return Err(Error::invalid("a mask has no path for a line to follow").under("line"));
        }
        Some(Figure::Mask(mask)) => {
            return place_picture(
                layer,
                stencil(&mask, fit, reader.scale),
                false,
                Dimension::default(),
                Some(fill),
                reader,
            );
        }
        Some(Figure::Path(path)) if line.is_some() => ShapeNode::Path { path, fit },
        Some(Figure::Path(path)) => ShapeNode::Path { path: enclosing_area(path).under("shape")?, fit },
        Some(Figure::Star) if !(3..=1000).contains(&points) => {
            return Err(
                Error::invalid(format!("a star has from 3 to 1000 points, not {points}")).under("points")
            );
        }
        Some(Figure::Star) if inner == 0.0 => {
            return Err(Error::invalid("this must be above 0").under("inner"));
        }
        Some(Figure::Star) => ShapeNode::Star { points, inner },
        Some(Figure::Ellipse) => ShapeNode::Ellipse,
        Some(Figure::Rect) | None => ShapeNode::Rect { radius },
    };
    let place = read_place(layer, None, reader)?;
    match (&shape, place) {
        (ShapeNode::Path { fit: Fit::Cover | Fit::Tile, .. }, Place::Box(_)) => {
            Err(Error::invalid("a path's fit is contain or stretch").under("fit"))
        }
        (ShapeNode::Rect { .. } | ShapeNode::Ellipse | ShapeNode::Star { .. }, _) if !has_box(place) => {
            Err(Error::invalid("a rect, an ellipse or a star needs a \"box\" to give it a size"))
        }
        _ => Ok((Content::Shape(shape, fill, line.map(Box::new)), place)),
    }
}

/// Returns a white picture whose alpha is the mask's coverage.
fn stencil(mask: &Mask, fit: Fit, scale: f64) -> PictureSpec {
    let rgba = mask.coverage().iter().flat_map(|&level| [255, 255, 255, level]).collect();
    let source =
        StoredPicture::memory(Picture::from_straight(mask.width() as usize, mask.height() as usize, rgba));
    FramedPicture {
        source,
        fit,
        focus: None,
        subject: None,
        blur: Dimension::default(),
        darken: 0.0,
        tiling: Tiling::new(scale),
        filters: FilterSpecs::default(),
    }
}

/// Refuses a path that would fill nothing, such as a single line. A path of many points is taken on trust,
/// since uniting it here would take time that no limit counts.
fn enclosing_area(path: BezPath) -> Result<BezPath> {
    let coarse = Outline::flatten(&path, (path.control_box().size().max_side() * COARSE_TOLERANCE).max(1e-6));
    if coarse.point_count() < MAX_CHECKED_POINTS && coarse.united().contours.is_empty() {
        return Err(Error::invalid(
            "this encloses no area, and shapes are filled; to draw it as a line, give \"line\" a width",
        ));
    }
    Ok(path)
}
