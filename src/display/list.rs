//! A whole scene's items, and the canvas that they go on.

use std::sync::Arc;

use super::item::{Bounds, Item};
use crate::error::{Result, Under};
use crate::geometry::{Region, Vec2};
use crate::limits::Limits;
use crate::tree::Tree;

pub(crate) struct DisplayList {
    /// Bottom first.
    pub items: Vec<Arc<Item>>,
    /// An automatic one need not start at the origin.
    pub canvas: Region,
    /// Round what is painted, if the canvas is automatic.
    padding: Option<Vec2>,
}

impl DisplayList {
    pub fn new(items: Vec<Arc<Item>>, tree: &Tree, limits: &Limits) -> Result<Self> {
        let canvas = tree.canvas.map_or(Region::EMPTY, Region::around);
        let mut list = Self { items, canvas, padding: tree.canvas.is_none().then_some(tree.padding) };
        list.grow_to_hold(Bounds::of_group(&list.items).paint, limits)?;
        if list.canvas.is_empty() {
            list.canvas = Region::sized(1, 1);
        }
        Ok(list)
    }

    /// Makes an automatic canvas wrap `painted`, and says whether that changed it.
    pub fn grow_to_hold(&mut self, painted: Region, limits: &Limits) -> Result<bool> {
        let Some(padding) = self.padding else { return Ok(false) };
        let canvas = Region::around(painted.rect().inflate(padding.x, padding.y)).union(self.canvas);
        limits.check_region("a canvas", canvas).under("canvas")?;
        Ok(std::mem::replace(&mut self.canvas, canvas) != canvas)
    }
}
