//! What stands over one spot of ground.

use std::hash::{Hash, Hasher};

use crate::grid::Side;
use crate::map::Cell;
use crate::texture::Texture;

/// What a face is painted with.
#[derive(Clone, PartialEq)]
pub struct Material {
    pub texture: Texture,
    /// How far a sliding wall has carried the texture, as `[x, y]`.
    pub shift: [f32; 2],
}

/// Matter between two heights. The ground reaches down for ever, and a slab may have no thickness.
#[derive(Clone, PartialEq)]
pub struct Solid {
    pub bottom: f32,
    /// At rest.
    pub top: f32,
    /// Where a lift takes `top`.
    pub lift: Option<f32>,
    pub upper: Material,
    pub lower: Material,
    /// By [`Side`].
    pub sides: [Material; 4],
}

/// Any number of solids, lowest first, that do not overlap. Void has none.
#[derive(Clone, Default, PartialEq, Hash)]
pub struct Stack {
    pub solids: Vec<Solid>,
}

/// Bounds on the solids of an area. A ray is clear above `top`, and between `floor` and `ceiling`.
#[derive(Clone, Copy, PartialEq)]
pub struct Clearance {
    pub floor: f32,
    pub ceiling: f32,
    pub top: f32,
}

impl Material {
    pub fn new(texture: &Texture) -> Self {
        Self { texture: texture.clone(), shift: [0.0; 2] }
    }
}

impl Solid {
    fn new([bottom, top]: [f32; 2], upper: &Texture, lower: &Texture, sides: [&Texture; 4]) -> Self {
        let (upper, lower) = (Material::new(upper), Material::new(lower));
        Self { bottom, top, lift: None, upper, lower, sides: sides.map(Material::new) }
    }

    /// The material of a vertical face that looks along `normal`.
    pub fn side(&self, normal: [f64; 2]) -> &Material {
        &self.sides[Side::facing(normal) as usize]
    }

    /// The lowest and highest that `top` ever is.
    pub fn top_range(&self) -> [f32; 2] {
        let end = self.lift.unwrap_or(self.top);
        [self.top.min(end), self.top.max(end)]
    }
}

impl Hash for Solid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.bottom, self.top, self.top_range()[0], self.top_range()[1]].map(f32::to_bits).hash(state);
        self.sides.iter().chain([&self.upper, &self.lower]).for_each(|face| face.texture.hash(state));
    }
}

impl Stack {
    /// The solids of a cell whose wall or slab ends at `top`.
    pub fn of_cell(cell: &Cell, top: f32) -> Self {
        if let Some(sides @ [north, ..]) = &cell.wall {
            let roof = cell.roof.as_ref().unwrap_or(north);
            return Self {
                solids: vec![Solid::new([f32::NEG_INFINITY, top], roof, north, sides.each_ref())],
            };
        }
        let (floor, side) = (&cell.floor, cell.side.as_ref());
        let heights = [f32::NEG_INFINITY, cell.floor_height as f32];
        let ground = Solid::new(heights, floor, floor, [side.unwrap_or(floor); 4]);
        let ground = Solid { lift: cell.lift.map(|end| end as f32), ..ground };
        let slab = cell.ceiling.as_ref().map(|ceiling| {
            let roof = cell.roof.as_ref().unwrap_or(ceiling);
            Solid::new([cell.ceiling_height as f32, top], roof, ceiling, [side.unwrap_or(ceiling); 4])
        });
        Self { solids: [ground].into_iter().chain(slab).collect() }
    }

    /// The same solids, with their textures slid by `shift`.
    pub fn shifted(mut self, shift: [f32; 2]) -> Self {
        for solid in &mut self.solids {
            let faces = solid.sides.iter_mut().chain([&mut solid.upper, &mut solid.lower]);
            faces.for_each(|face| face.shift = shift);
        }
        self
    }

    pub fn has_lift(&self) -> bool {
        self.solids.iter().any(|solid| solid.lift.is_some())
    }

    /// The number of the gap over the solids that start at or below `z`. Gap `n` lies under solid `n`.
    pub fn gap_at(&self, z: f32) -> usize {
        self.solids.partition_point(|solid| solid.bottom <= z)
    }

    /// The room that it leaves for rays, wherever its lifts are.
    pub fn clearance(&self) -> Clearance {
        let (Some(lowest), Some(highest)) = (self.solids.first(), self.solids.last()) else {
            return Clearance::EMPTY;
        };
        let ceiling = self.solids.get(1).map_or(f32::INFINITY, |slab| slab.bottom);
        Clearance { floor: lowest.top_range()[1], ceiling, top: highest.top_range()[1] }
    }
}

impl Clearance {
    pub const EMPTY: Self = Self::above(f32::NEG_INFINITY);

    pub const fn above(top: f32) -> Self {
        Self { floor: top, ceiling: f32::INFINITY, top }
    }

    pub fn with(self, other: Self) -> Self {
        let (floor, ceiling) = (self.floor.max(other.floor), self.ceiling.min(other.ceiling));
        Self { floor, ceiling, top: self.top.max(other.top) }
    }

    /// Whether rays that stay between two heights touch nothing.
    pub fn admits(self, low: f64, high: f64) -> bool {
        low > self.top.into() || low > self.floor.into() && high < self.ceiling.into()
    }
}
