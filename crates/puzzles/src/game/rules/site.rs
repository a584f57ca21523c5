//! The ground that a layout stands on.

use gridsmith_grid::{Size3, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Plain,
    Blocked,
    Terrain(u8),
}

#[derive(Clone, Debug)]
pub struct Site {
    pub size: Size3,
    /// In tile order.
    pub ground: Vec<Ground>,
}

impl Site {
    /// Such as "(3, 4)".
    pub fn name(&self, tile: Tile, has_levels: bool) -> String {
        let [x, y, z] = self.size.position(tile);
        if has_levels { format!("({x}, {y}, {z})") } else { format!("({x}, {y})") }
    }
}
