//! The types of layer, with the builders and keys of all but text and adjustments, which have files of their own.

use std::path::Path;

use super::adjust::{Adjust, AdjustKeys, FilterKeys};
use super::channels::Channels;
use super::colors::ColorKeys;
use super::condition::Condition;
use super::effect_keys::EffectKeys;
use super::figure::Figure;
use super::file_kinds::StyleName;
use super::gap::Gap;
use super::geometry::GeometryKeys;
use super::outline::OutlineKeys;
use super::parts::PartKeys;
use super::pen::{Pen, PenKind};
use super::plate::{GroupPlate, PlateKind};
use super::repeat::Repetition;
use super::text::{FontKeys, Text, TextKeys};
use crate::effect::Effect;
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect, Vec2};
use crate::keys::{
    Area, Count, Data, Distance, Flag, Fraction, Key, Position, Sides, Table, Value, Word, Words,
};
use crate::keys::{builder, keys, keywords, reject_unknown};
use crate::mask::Mask;
use crate::paint::{Blend, Fill, Fit, MaskChannel, Paint, picture_keys};
use crate::picture::Picture;
use crate::text::{Align, Valign};

builder! {
    /// Any one layer. [`Text`], [`Image`], [`Shape`], [`Group`] and [`Adjust`] convert into it.
    Layer
}

builder! {
    /// A layer of pixels, such as a logo or a cut-out. Effects follow its alpha.
    Image
}

builder! {
    /// A rectangle, an ellipse, a star, an SVG path or a [`Mask`], filled with a paint.
    Shape
}

builder! {
    /// Layers that move, blend and take effects as one.
    Group
}

keywords! {
    /// The point of a layer that lies on its `at`.
    Anchor, "anchor" {
        TopLeft = "top-left",
        Top = "top",
        TopRight = "top-right",
        Left = "left",
        Center = "center",
        Right = "right",
        BottomLeft = "bottom-left",
        Bottom = "bottom",
        BottomRight = "bottom-right",
        /// The left end of the first line's baseline.
        BaselineLeft = "baseline-left",
        BaselineCenter = "baseline-center",
        BaselineRight = "baseline-right",
    }
}

impl Anchor {
    /// Returns the anchor's point on a layer's frame. A baseline anchor lies on the bottom edge of
    /// `first_line`.
    pub(crate) fn on(self, frame: Rect, first_line: Rect) -> Point {
        // The variants are declared in rows of three, from left to right: top, middle, bottom and baseline.
        const BASELINE_ROW: usize = 3;
        let row = self as usize / 3;
        let share_across = (self as usize % 3) as f64 / 2.0;
        let (rect, share_down) =
            if row == BASELINE_ROW { (first_line, 1.0) } else { (frame, row as f64 / 2.0) };
        rect.origin() + Vec2::new(rect.width() * share_across, rect.height() * share_down)
    }
}

keywords! {
    /// The way in which a group sets its layers one after another.
    Stack, "stack" {
        Vertical = "vertical",
        Horizontal = "horizontal",
        /// The layers run in rows, as many to a row as the box holds.
        Wrap = "wrap",
    }
}

keys!(pub(crate) struct PlaceKeys => PlaceParams for [Text, Image, Shape, Group] {
    /// The x, y, width and height of the rectangle that the layer takes. Text wraps and aligns in it.
    in_box as "box"(lengths x, y, width, height): Area,
    /// A point to put the layer's anchor on, instead of a box. With neither, the layer is centred.
    at(lengths x, y): Position,
    /// The point of the layer that lies on `at`.
    anchor(Anchor): Anchor = "center",
});

keys!(pub(crate) struct LayerKeys for [Text, Image, Shape, Group, Adjust] {
    /// The opacity of the layer with its effects, from 0 to 1.
    opacity(number): Fraction = "1",
    /// The opacity of the layer's content alone. Its effects keep their own.
    fill_opacity(number): Fraction = "1",
    /// How the content meets what is below it.
    blend(Blend): Blend = "normal",
    /// A built-in style's name, a style file, or one of a Photoshop pack: pack.asl#Gold. The layer's own keys win over the style's.
    style(text): StyleName,
    /// Leaves the layer out, with no room and no gap, if this is blank, false, "no", "off" or 0. In a template it may compare: "{{status}} == draft", or !=.
    when(): Condition,
    /// In a template, repeats the layer for each item of a list, or of a text with commas, such as "{{tags}}". In each copy, {{item}} is the item.
    for_each(text): Repetition,
    /// What messages and measurements call the layer.
    name(text): Word,
    /// Imported layers with the same number here are copies of one Photoshop layer, and take its values together.
    twin(): Count,
    /// What an imported layer has that is not drawn. Each entry is a warning.
    unsupported(): Words,
});

keys!(pub(crate) struct MaskKeys for [Text, Image, Shape, Group, Adjust] {
    /// A paint that multiplies the layer's coverage, before its effects. It spans the layer as a fill does.
    masked_by as "mask"(into Paint): Fill,
    /// Whether the mask is read by its alpha or by its luminance, where white shows and black hides. "auto" takes the luminance of an opaque picture or gradient.
    mask_mode(MaskChannel): MaskChannel = "auto",
    /// The x, y, width and height of the rectangle that the mask spans instead. Nothing outside it shows.
    mask_box(lengths x, y, width, height): Area,
    /// Shows the layer only within the content of the nearest unclipped layer below it.
    clip(bool): Flag = "false",
    /// Draws the layer, with its effects, behind the subjects of the pictures below it. That needs a `subject` that is a matte.
    behind(bool): Flag = "false",
});

keys!(pub(crate) struct AvoidKeys for [Text, Group] {
    /// Moves the layer to a part of its box that is clear of the subjects below it, and takes the part in which its text is largest.
    avoid(bool): Flag = "false",
});

keys!(pub(crate) struct FillKeys for [Text, Shape] {
    /// A colour, a gradient or a picture.
    fill(into Paint): Fill = "#ff5a36",
});

picture_keys!(pub(crate) struct ImageKeys for Image {
    /// Reads alpha as 1 − alpha, as game engines' scene captures store it.
    invert_alpha(bool): Flag = "false",
    /// Rounds the corners.
    radius(length): Distance = "0",
    /// Crops the picture's see-through margins before it is placed.
    trim(bool): Flag = "false",
    /// Lays the effects' gradients and pictures over the upright bounds of what the picture paints, as Photoshop does, and not over its frame.
    upright_effects(bool): Flag = "false",
});

keys!(pub(crate) struct ShapeKeys for [Shape] {
    /// "rect", "ellipse", "star", or SVG path data.
    shape(): Figure,
    /// Rounds the corners of a rectangle.
    radius(length): Distance = "0",
    /// How many points a star has, from 3 to 1000.
    points(u32): Count = "5",
    /// The radius of a star's inner corners, as a share of that of its points.
    inner(number): Fraction = "0.5",
    /// How a path or a mask takes up its box.
    fit(Fit): Fit = "contain",
    /// Draws a line along the shape's path, painted with `fill`: a width, or a table with its caps, dashes and arrows.
    line(into Pen): PenKind,
});

keys!(pub(crate) struct GroupKeys for [Group] {
    /// Sets the layers one after another. Text that is fitted takes the room that the others leave.
    stack(Stack): Stack,
    /// The space between the layers of a stack, or "auto" to spread them from end to end of its box.
    gap(length): Gap = "24",
    /// Where a stack stands across its box, and the alignment of its text unless that has its own.
    align(Align): Align = "center",
    /// Where a stack stands down its box, and its layers in their row.
    valign(Valign): Valign = "center",
    /// A colour, a gradient or a picture, on a plate that hugs the layers. The group's effects follow the plate.
    background(into Paint): Fill,
    /// The outline of the background: a shape's name, or a table with its `seed` and `tail`.
    plate(into GroupPlate): PlateKind,
    /// Room round the layers: one length, or one across and one down. Default: 24 with a background, 8 for a ring, a burst or a bubble, else 0.
    padding(lengths across, down): Sides,
    /// Rounds the corners of the background.
    radius(length): Distance = "0",
    /// Whether the group's layers blend only with each other, and not with what is below the group. Default: only if the group has effects, a filter, opacity, a blend, a mask or an erasing layer.
    isolate(bool): Flag,
    /// With isolate = false, the only channels that the group's layers may change: any of "red", "green" and "blue".
    channels(texts): Channels,
});

/// Gives these builders the methods that every type of layer has, and that `keys!` cannot declare.
macro_rules! layers {
    ($($Builder:ident),*) => {$(
        impl $Builder {
            /// Adds an effect. Among effects of one type, the first added is on top.
            #[must_use]
            pub fn effect(mut self, effect: impl Into<Effect>) -> Self {
                self.0.push("effects", effect.into().0);
                self
            }

            /// Adds an effect on top of those of the layer's style, which [`effect`](Self::effect) would
            /// replace.
            #[must_use]
            pub fn extra_effect(mut self, effect: impl Into<Effect>) -> Self {
                self.0.push("extra_effects", effect.into().0);
                self
            }

            /// Leaves the layer out, with no room and no gap, if this is `false`, 0, blank or "no". In a
            /// [`Template`](crate::Template) it may be a placeholder or a comparison: `.when("{{subtitle}}")`,
            /// `.when("{{status}} != draft")`.
            #[must_use]
            pub fn when(self, condition: impl ToString) -> Self {
                Self(self.0.with("when", condition.to_string()))
            }

            /// Adds several effects.
            #[must_use]
            pub fn effects(self, effects: impl IntoIterator<Item = impl Into<Effect>>) -> Self {
                effects.into_iter().fold(self, Self::effect)
            }
        }

        impl From<$Builder> for Layer {
            fn from(layer: $Builder) -> Self {
                Self(layer.0)
            }
        }
    )*};
}

layers!(Text, Image, Shape, Group);

impl Image {
    /// Makes a layer of the picture in a file. For pixels in memory, convert from a [`Picture`].
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self(Paint::image(path).0)
    }
}

impl From<Picture> for Image {
    fn from(picture: Picture) -> Self {
        Self(Paint::from(picture).0)
    }
}

impl Shape {
    /// Makes a rectangle that fills its box, or else the canvas.
    pub fn rect() -> Self {
        Self::path("rect")
    }

    /// Makes an ellipse that fills its box, or else the canvas.
    pub fn ellipse() -> Self {
        Self::path("ellipse")
    }

    /// Makes a star with a point upwards, on the ellipse that fills its box, or else the canvas.
    pub fn star() -> Self {
        Self::path("star")
    }

    /// Makes a shape of SVG path data, filled by the non-zero rule.
    pub fn path(data: impl Into<String>) -> Self {
        Self(Value::table().with("shape", data.into()))
    }

    /// Makes a shape of a mask, placed as a picture of its size would be.
    pub fn mask(mask: Mask) -> Self {
        Self(Value::table().with("shape", mask))
    }
}

impl Group {
    /// Makes an empty group.
    pub fn new() -> Self {
        Self(Value::table().with("layers", Data::List(Vec::new())))
    }

    /// Adds a layer above the others, or after them in a stack.
    #[must_use]
    pub fn layer(mut self, layer: impl Into<Layer>) -> Self {
        self.0.push("layers", layer.into().0);
        self
    }
}

impl Default for Group {
    fn default() -> Self {
        Self::new()
    }
}

/// The type of a layer, which decides the keys that it may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LayerType {
    Text,
    Image,
    Shape,
    Group,
    Adjust,
}

impl LayerType {
    pub const ALL: [Self; 5] = [Self::Text, Self::Image, Self::Shape, Self::Group, Self::Adjust];

    /// Returns the key that marks a layer as being of this type.
    pub fn key(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Image => "image",
            Self::Shape => "shape",
            Self::Group => "layers",
            Self::Adjust => "adjust",
        }
    }

    /// Returns the sets of keys that this type has.
    pub fn keys(self) -> &'static [&'static [Key]] {
        match self {
            Self::Text => &[
                TextKeys::KEYS,
                PartKeys::KEYS,
                FontKeys::KEYS,
                FillKeys::KEYS,
                OutlineKeys::KEYS,
                PlaceKeys::KEYS,
                AvoidKeys::KEYS,
                GeometryKeys::KEYS,
                LayerKeys::KEYS,
                ColorKeys::KEYS,
                MaskKeys::KEYS,
                FilterKeys::KEYS,
                EffectKeys::KEYS,
            ],
            Self::Image => &[
                ImageKeys::KEYS,
                PlaceKeys::KEYS,
                GeometryKeys::KEYS,
                LayerKeys::KEYS,
                ColorKeys::KEYS,
                MaskKeys::KEYS,
                FilterKeys::KEYS,
                EffectKeys::KEYS,
            ],
            Self::Shape => &[
                ShapeKeys::KEYS,
                FillKeys::KEYS,
                OutlineKeys::KEYS,
                PlaceKeys::KEYS,
                GeometryKeys::KEYS,
                LayerKeys::KEYS,
                ColorKeys::KEYS,
                MaskKeys::KEYS,
                FilterKeys::KEYS,
                EffectKeys::KEYS,
            ],
            Self::Group => &[
                GroupKeys::KEYS,
                PlaceKeys::KEYS,
                AvoidKeys::KEYS,
                GeometryKeys::KEYS,
                LayerKeys::KEYS,
                ColorKeys::KEYS,
                MaskKeys::KEYS,
                FilterKeys::KEYS,
                EffectKeys::KEYS,
            ],
            Self::Adjust => &[AdjustKeys::KEYS, LayerKeys::KEYS, ColorKeys::KEYS, MaskKeys::KEYS],
        }
    }

    /// Returns the sets of keys of all the types together.
    pub fn every_key() -> Vec<&'static [Key]> {
        Self::ALL.iter().flat_map(|kind| kind.keys()).copied().collect()
    }

    /// Returns a layer's type, and refuses any key that the type does not have.
    pub fn of(layer: &Value) -> Result<Self> {
        let mut marked = Self::ALL.into_iter().filter(|kind| layer.get(kind.key()).is_some());
        let (Some(kind), None) = (marked.next(), marked.next()) else {
            // A misspelt key is the likeliest cause, and its error says more.
            reject_unknown(
                layer,
                &Self::every_key(),
                &Effect::keys_and(&["effects", "extra_effects", "layers"]),
            )?;
            return Err(Error::invalid(
                "a layer needs exactly one of the keys text, image, shape, layers and adjust",
            ));
        };
        reject_unknown(layer, kind.keys(), &Effect::keys_and(&["effects", "extra_effects", kind.key()]))?;
        Ok(kind)
    }
}
