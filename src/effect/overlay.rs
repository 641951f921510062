//! Paint over all of the shape.

use super::declare::{Draw, Reach, effect};
use super::stage::Stage;
use crate::error::Result;
use crate::paint::{Coat, Side};

effect! {
    /// A colour, gradient or picture over all of the layer.
    Overlay "overlay", shorthand [], color ("linear-gradient(#ffffff73, #00000033)") {}
}

impl Draw for Keys {
    fn reach(&self) -> Reach {
        Reach::default()
    }

    fn coats(&self, stage: &Stage<'_>) -> Result<Vec<Coat>> {
        Ok(vec![self.coat(stage, Side::Inside)?])
    }
}
