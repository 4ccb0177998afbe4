//! An area with one floor, one ceiling and one light.

use std::hash::{Hash, Hasher};

use super::solid::{Brightness, Lift, Material, Role, Solid};
use crate::map::Cell;
use crate::texture::Texture;

/// What one storey has over an area: a cell of its grid, with the shapes that lie there laid over it.
/// The area may be of any form, and in any number of parts. A wall is a sector that is filled.
#[derive(Clone, PartialEq)]
pub struct Sector {
    /// The ground is storey 0, and the rest count up from the lowest.
    pub storey: u8,
    /// What its heights count from.
    pub base: f64,
    pub keys: Cell,
    /// Where its wall or slab ends, with the default applied.
    pub top: f64,
    /// For a wall that stands under a roof, the sector that has that roof.
    pub shelter: Option<Box<Sector>>,
    /// Shapes, by their places in the list: the last over it, the one that made its wall or slab,
    /// and the one that made it a lift.
    pub shape: Option<u32>,
    pub maker: Option<u32>,
    pub lifter: Option<u32>,
}

impl Sector {
    /// One that no shape lies over. Its `top` is yet to be found.
    pub fn new(storey: u8, base: f64, keys: Cell) -> Self {
        Self { storey, base, keys, top: 0.0, shelter: None, shape: None, maker: None, lifter: None }
    }

    /// The keys that its air goes by. Over a sheltered wall, those are the roof's.
    pub fn air(&self) -> &Cell {
        &self.shelter.as_deref().unwrap_or(self).keys
    }

    pub fn brightness(&self) -> Brightness {
        Brightness::new(self.air(), self.shape.unwrap_or(0))
    }

    /// Its own solids, lowest first.
    pub fn solids(&self) -> Vec<Solid> {
        let (keys, bottom) = (&self.keys, if self.storey == 0 { f64::NEG_INFINITY } else { 0.0 });
        let light = self.air().diminish.then(|| self.brightness());
        if let Some(sides @ [north, ..]) = &keys.wall {
            let roof = keys.roof.as_ref().unwrap_or(north);
            let wall = self.solid(Role::Wall, [bottom, self.top], [roof, north], sides.each_ref());
            let slab = self.shelter.as_ref().and_then(|roof| roof.slab());
            return [Solid { light, ..wall }].into_iter().chain(slab).collect();
        }
        let (floor, side) = (&keys.floor, keys.side.as_ref().unwrap_or(&keys.floor));
        let lift =
            |end| Lift { rest: self.base + keys.floor_height, end: self.base + end, shape: self.lifter };
        let ground = keys.has_floor.then(|| Solid {
            lift: keys.lift.map(lift),
            light,
            ..self.solid(Role::Floor, [bottom, keys.floor_height], [floor; 2], [side; 4])
        });
        ground.into_iter().chain(self.slab()).collect()
    }

    fn slab(&self) -> Option<Solid> {
        let Self { ref keys, top, .. } = *self;
        let ceiling = keys.ceiling.as_ref().or(keys.capped.then_some(&keys.floor))?;
        let [roof, side] = [&keys.roof, &keys.side].map(|own| own.as_ref().unwrap_or(ceiling));
        let slab = self.solid(Role::Slab, [keys.ceiling_height, top], [roof, ceiling], [side; 4]);
        Some(Solid { shows_sky: keys.ceiling.is_none(), ..slab })
    }

    fn solid(
        &self,
        role: Role,
        heights: [f64; 2],
        [upper, lower]: [&Texture; 2],
        sides: [&Texture; 4],
    ) -> Solid {
        let [bottom, top] = heights.map(|height| (self.base + height) as f32);
        Solid {
            bottom,
            top,
            lifted: [top; 2],
            lift: None,
            role,
            storey: self.storey,
            shows_sky: false,
            light: None,
            upper: Material::new(upper),
            lower: Material::new(lower),
            sides: sides.map(Material::new),
        }
    }
}

impl Hash for Sector {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Cell { wall, floor, ceiling, side, roof, pane, door, name, lock, damage, .. } = &self.keys;
        let Cell { floor_height, ceiling_height, light, lift, .. } = self.keys;
        (self.storey, wall, floor, [ceiling, side, roof, pane, door], name, lock, damage).hash(state);
        [self.top, floor_height, ceiling_height, light, lift.unwrap_or(0.0)].map(f64::to_bits).hash(state);
    }
}
