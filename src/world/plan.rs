//! What a world is made of at a place, with its shapes and storeys.

use super::pose::Pose;
use super::state::World;
use crate::map::{Cell, Shape};

impl World {
    /// The map's shapes.
    pub fn shapes(&self) -> &[Shape] {
        &self.terrain.blueprint.shapes
    }

    /// The bases of the storeys, lowest first.
    pub fn storeys(&self) -> impl Iterator<Item = f64> {
        self.terrain.blueprint.storeys[1..].iter().map(|storey| storey.base)
    }

    /// The storey that a point is on, and the keys that its grid and its shapes give there. The
    /// storey is named by its base, from which the heights count, or by `None` for the ground.
    /// There is nothing in void.
    ///
    /// ```
    /// use skycaster::{Cell, Map, World};
    ///
    /// let mut map = Map::new(8, 8)?;
    /// map.set_storey_cell(1.5, 3, 4, Some(Cell::default()))?;
    /// let world = World::new(&map)?;
    /// let storey = |z| world.cell_at(3.5, 4.5, z).map(|(base, _)| base);
    /// assert_eq!((storey(0.0), storey(1.5)), (Some(None), Some(Some(1.5))));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn cell_at(&self, x: f64, y: f64, z: f64) -> Option<(Option<f64>, &Cell)> {
        let stack = self.terrain.spot([x, y], Pose::Rest).stack;
        // Feet that rounding has put a little into a floor are on it.
        let under = &stack.solids.get(stack.gap_at([x, y], (z + 1e-3) as f32).max(1) - 1)?;
        let is_above = z + 1e-3 >= under.upside(Pose::Rest).at([x, y]);
        let sector = stack.sector_over(under).filter(|_| is_above).or_else(|| stack.sector(under.storey))?;
        Some((self.terrain.blueprint.base(sector.storey), &sector.keys))
    }

    /// The convex polygons that shapes divide a cell of one storey into, each with its keys and its
    /// corners. The storey is named by its base, or by `None` for the ground. Void is left out.
    pub fn cell_parts(
        &self,
        x: i32,
        y: i32,
        base: Option<f64>,
    ) -> impl Iterator<Item = (&Cell, impl Iterator<Item = [f64; 2]>)> {
        let address = self.terrain.blueprint.address(base, (x, y));
        let plot = self.terrain.plot((x, y), Pose::Rest);
        plot.pieces.iter().filter_map(move |piece| {
            let corners = piece.corners(plot.origin((x, y)));
            Some((&self.terrain[piece.stack].sector(address?.storey)?.keys, corners))
        })
    }
}
