//! A layer's effects together: reading them, bounding them and stacking their paint operations.

use std::sync::Arc;

use serde_json::json;

use super::context::{Bounds, EffectContext, EffectInput};
use super::declare::{Draw, Reach, Type};
use super::{FIRST_ABOVE_CONTENT, TYPES};
use crate::error::{Error, Result, Under};
use crate::geometry::{Outset, Region};
use crate::keys::{Dimension, Reader, Value, choice, reject_unknown, same_word, table_schema};
use crate::mask::{Edges, Silhouette, Sweep};
use crate::paint::{Blend, PaintOp};

/// Requests this near the visible pixels share one coverage plane and one distance field.
const SHARED_MARGIN: f64 = 256.0;

struct Entry {
    rank: usize,
    /// Its place in the layer's list.
    index: usize,
    erases: bool,
    effect: Box<dyn Draw>,
}

/// Bottom first.
#[derive(Default)]
pub(crate) struct Effects {
    entries: Vec<Entry>,
    canvas: Option<Region>,
}

pub(super) fn type_named(name: &Value) -> Result<(usize, &'static Type)> {
    choice(name, "effect", &TYPES.map(|kind| kind.name)).map(|rank| (rank, &TYPES[rank]))
}

impl Effects {
    /// Reads the key `effects` of a layer.
    pub fn read(layer: &Value, reader: &Reader<'_>) -> Result<Self> {
        let items = layer.get("effects").map_or(Ok(&[][..]), Value::items).under("effects")?;
        reader.limits.effects.check_count(items.len(), "effects").under("effects")?;
        let entries =
            items.iter().enumerate().map(|(index, table)| Entry::read(index, table, reader).under(index));
        let mut entries = entries.collect::<Result<Vec<_>>>().under("effects")?;
        entries.sort_by_key(|entry| (entry.rank, std::cmp::Reverse(entry.index)));
        Ok(Self { entries, canvas: reader.canvas.map(|size| Region::around(size.to_rect())) })
    }

    /// The command and Python name an effect as if it were a key, and so people try that in scenes.
    pub fn reject_as_key(layer: &Value) -> Result<()> {
        let named = |key: &str| TYPES.iter().find(|kind| same_word(kind.name, key));
        match layer.entries().iter().find_map(|(key, _)| Some((key, named(key)?.name))) {
            None => Ok(()),
            Some((key, name)) => {
                Err(Error::invalid(format!("an effect goes in a list: effects = [{{ type = \"{name}\" }}]"))
                    .under(key.as_str()))
            }
        }
    }

    /// How far strokes and extrusions will reach, for a layer whose size is not known yet.
    pub fn outset(layer: &Value, reader: &Reader<'_>) -> Result<Box<dyn Fn(f64) -> Outset + Send + Sync>> {
        let reaches = |em: f64| {
            Self::read(layer, &reader.with_em(em)).map(|effects| effects.reaches().collect::<Vec<_>>())
        };
        // One effect's length is in pixels or in em, so each alone is linear.
        let pairs: Vec<_> = reaches(0.0)?.into_iter().zip(reaches(1.0)?).collect();
        Ok(Box::new(move |em| {
            pairs.iter().fold(Outset::default(), |outset, (bare, with_em)| {
                let [from, to] =
                    [bare, with_em].map(|reach| reach.extrusion.map(Sweep::travel).unwrap_or_default());
                let stroke = outset.stroke.max(Dimension::between(bare.stroke, with_em.stroke).at(em));
                Outset { stroke, ..outset }.extruded(from.lerp(to, em))
            })
        }))
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn erase(&self) -> bool {
        self.entries.iter().any(|entry| entry.erases)
    }

    fn reaches(&self) -> impl Iterator<Item = Reach> {
        self.entries.iter().map(|entry| entry.effect.reach())
    }

    fn stroke(&self) -> f64 {
        self.reaches().map(|reach| reach.stroke).fold(0.0, f64::max)
    }

    fn bounds(&self, fill: Region) -> Bounds {
        let stroked = fill.inflate(self.stroke());
        let extruded =
            self.reaches().filter_map(|reach| reach.extrusion).map(|sweep| stroked.sweep(sweep.travel()));
        Bounds { fill, outline: extruded.fold(stroked, Region::union), canvas: self.canvas }
    }

    /// Around all that a shape within `fill` paints with these effects.
    pub fn paint_bounds(&self, fill: Region) -> Region {
        let bounds = self.bounds(fill);
        self.entries
            .iter()
            .map(|entry| entry.effect.paint_bounds(&bounds))
            .fold(bounds.outline, Region::union)
    }

    /// The part of the outline that the pixels in `visible` depend on.
    fn casting(&self, visible: Region) -> Region {
        self.reaches()
            .map(|reach| visible.sweep(-reach.travel).inflate(reach.radius + 2.0))
            .fold(visible, Region::union)
    }

    /// The part of the shape that the pixels in `visible` depend on.
    pub fn input_region(&self, visible: Region) -> Region {
        let casting = self.casting(visible);
        let dragged =
            self.reaches().filter_map(|reach| reach.extrusion).map(|sweep| casting.sweep(-sweep.travel()));
        dragged.fold(casting, Region::union).inflate(self.stroke())
    }

    /// The part of the content whose colours the pixels in `visible` depend on.
    pub fn color_region(&self, visible: Region, fill: Region) -> Region {
        if self.reaches().any(|reach| reach.colors) {
            self.input_region(visible).intersect(fill).union(visible)
        } else {
            visible
        }
    }

    /// Lets the shape work out one distance field for all the effects.
    pub fn prepare(&self, shape: Silhouette, visible: Region) -> Silhouette {
        let depth = self.reaches().map(|reach| reach.depth).fold(0.0, f64::max) + self.stroke();
        shape.expecting(self.input_region(visible).intersect(visible.inflate(SHARED_MARGIN)), depth)
    }

    /// Every paint operation in order, with `content` in its place. `fill` is around the whole shape.
    pub fn paint_ops(&self, input: &EffectInput<'_>, fill: Region, content: PaintOp) -> Result<Vec<PaintOp>> {
        let stroke = self.stroke();
        let extrude = |sweep: Sweep| {
            let stroked = input.shape.grown_edges(stroke, self.input_region(input.visible))?;
            Ok((sweep, sweep.outline(&stroked, self.casting(input.visible))))
        };
        let extrusions: Vec<_> =
            self.reaches().filter_map(|reach| reach.extrusion).map(extrude).collect::<Result<_>>()?;
        let extruded =
            together(&extrusions).map(|edges| Silhouette::new(Arc::new(edges), None, input.shape.limits()));
        let context = EffectContext { input, bounds: self.bounds(fill), stroke, extrusions, extruded };
        let first_above = TYPES.iter().position(|kind| kind.name == FIRST_ABOVE_CONTENT);
        let (mut ops, mut content) = (Vec::new(), Some(content));
        for entry in &self.entries {
            ops.extend(content.take_if(|_| Some(entry.rank) >= first_above));
            ops.extend(entry.effect.paint_ops(&context).under(entry.index).under("effects")?);
        }
        ops.extend(content);
        Ok(ops)
    }

    /// Each type's name and JSON Schema.
    pub fn schemas() -> impl Iterator<Item = (&'static str, serde_json::Value)> {
        TYPES.iter().map(|kind| {
            let mut schema = table_schema(&[kind.keys]);
            schema["description"] = json!(kind.doc.trim());
            schema["properties"]["type"] = json!({ "const": kind.name });
            schema["required"] = json!(["type"]);
            schema["x-shorthand"] = json!(kind.shorthand);
            (kind.name, schema)
        })
    }
}

/// Leaves out each extrusion that lies within another, whose edges would otherwise count twice.
fn together(extrusions: &[(Sweep, Edges)]) -> Option<Edges> {
    let hidden = |index: usize, ours: Sweep| {
        let mut others = extrusions.iter().map(|(sweep, _)| sweep).zip(0..);
        others.any(|(other, i)| other.direction == ours.direction && (other.length, i) > (ours.length, index))
    };
    let outermost = extrusions.iter().enumerate().filter(|(index, (sweep, _))| !hidden(*index, *sweep));
    outermost.fold(None, |all: Option<Edges>, (_, (_, edges))| Some(all.unwrap_or_default().joined(edges)))
}

impl Entry {
    fn read(index: usize, table: &Value, reader: &Reader<'_>) -> Result<Self> {
        let name = table
            .get("type")
            .ok_or_else(|| table.expected("a table with a \"type\", such as { type = \"drop-shadow\" }"))?;
        let (rank, kind) = type_named(name).under("type")?;
        reject_unknown(table, &[kind.keys], &["type"])?;
        if table.get("offset").is_some() && table.get("angle").or(table.get("distance")).is_some() {
            return Err(
                Error::invalid("give either offset, or angle and distance, and not both").under("offset")
            );
        }
        let erases = reader.optional::<Blend>(table, "blend")? == Some(Blend::Erase);
        Ok(Self { rank, index, erases, effect: (kind.read)(table, reader)? })
    }
}
