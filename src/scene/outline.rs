//! The keys that change the outline of a text or a shape.

use serde_json::json;

use super::layer::Shape;
use super::text::Text;
use crate::error::{Result, Under};
use crate::keys::{
    Distance, Em, Kind, Length, Radius, Reader, Resolve, Seed, Spread, Table, Value, Whole, builder, keys,
    table_schema,
};
use crate::mask::{MAX_OCTAVES, Reshaping, Roughness};

/// With no `size`, the bumps of a rough outline are this many times as wide as they may be high.
const SIZE_PER_AMOUNT: f64 = 4.0;

builder! {
    /// Random bumps in the outline of a text or a shape. A length converts into one.
    ///
    /// ```
    /// use glyphshade::{Roughen, Text};
    ///
    /// let stamp = Text::new("PAID").roughen("0.01em");
    /// let wobbly = Text::new("JELLY").roughen(Roughen::new("0.03em").size("0.3em").detail(1));
    /// ```
    Roughen
}

keys!(pub(crate) struct OutlineKeys for [Text, Shape] {
    /// Moves the outline outwards, or inwards if negative, and rounds the corners that this opens. No letter moves.
    grow(length): Spread,
    /// Rounds the outline's corners, convex and concave, to this radius. Thin parts and gaps are kept.
    round(length): Radius,
    /// Moves the outline at random, by at most this length. A table also gives the bumps' size, detail and seed.
    roughen(into Roughen): RoughenKind,
});

keys!(pub(crate) struct RoughenKeys for [Roughen] {
    /// No point of the outline moves farther than this.
    amount(): Radius = "0.01em",
    /// How wide the largest bumps are. Default: 4 times the amount.
    size(length): Distance,
    /// How many octaves of bumps there are, from 1 to 8. Each adds bumps of half the size.
    detail(u32): Whole<1, MAX_OCTAVES> = "3",
    /// Each number gives other bumps.
    seed(u32): Seed = "0",
});

impl Roughen {
    /// Makes bumps that move the outline by at most `amount`.
    pub fn new(amount: impl Into<Length>) -> Self {
        Self(Value::table().with("amount", amount.into()))
    }
}

impl<T: Into<Length>> From<T> for Roughen {
    fn from(amount: T) -> Self {
        Self::new(amount)
    }
}

/// Reads `roughen`: a table, or its amount alone.
pub(crate) struct RoughenKind;

impl Kind for RoughenKind {
    type Out = RoughenKeys;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<RoughenKeys> {
        if value.is_table() {
            return RoughenKeys::read_strictly(value, reader);
        }
        Ok(RoughenKeys {
            amount: Radius::read(value, reader)?,
            ..RoughenKeys::read(&Value::table(), reader)?
        })
    }

    fn schema() -> serde_json::Value {
        json!({ "anyOf": [Radius::schema(), table_schema(&[RoughenKeys::KEYS])] })
    }
}

impl Resolve for RoughenKeys {
    type Resolved = Roughness;

    fn resolve(&self, em: Em<'_>) -> Result<Roughness> {
        let amount = self.amount.resolve(em).under("amount")?;
        let size = self.size.resolve(em).under("size")?.unwrap_or(SIZE_PER_AMOUNT * amount);
        Ok(Roughness { amount, size, octaves: self.detail, seed: self.seed })
    }
}

/// Keys that change nothing give `None`.
impl Resolve for OutlineKeys {
    type Resolved = Option<Reshaping>;

    fn resolve(&self, em: Em<'_>) -> Result<Option<Reshaping>> {
        let grow = self.grow.resolve(em).under("grow")?.unwrap_or(0.0);
        let round = self.round.resolve(em).under("round")?.unwrap_or(0.0);
        let roughness = self.roughen.resolve(em).under("roughen")?.filter(|roughness| roughness.amount > 0.0);
        Ok((grow != 0.0 || round > 0.0 || roughness.is_some()).then_some(Reshaping {
            grow,
            round,
            roughness,
        }))
    }
}

impl OutlineKeys {
    /// Returns how far the changed outline may leave the bounds of the original, with an em of so many pixels.
    pub fn reach_at(&self, em: f64) -> f64 {
        self.resolve(Em::trial(em)).ok().flatten().map_or(0.0, Reshaping::reach)
    }
}
