//! What stands over one spot of ground.

use std::hash::{Hash, Hasher};

use crate::grid::Side;
use crate::map::Cell;
use crate::sky::Sky;
use crate::texture::Texture;
use crate::{limits, math};

/// What a face is painted with.
#[derive(Clone, PartialEq)]
pub struct Material {
    pub texture: Texture,
    /// How far a sliding wall has carried the texture, as `[x, y]`.
    pub shift: [f32; 2],
}

/// A cell of one storey. The ground is storey 0, and the rest count up from the lowest.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    pub cell: (i32, i32),
    pub storey: u8,
}

/// What a door, lift or push wall belongs to: a cell, or a shape by its place in the list.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum Anchor {
    Cell(Address),
    Shape(u32),
}

/// Matter between two heights. The ground reaches down for ever, and a slab may have no thickness.
#[derive(Clone, PartialEq)]
pub struct Solid {
    pub bottom: f32,
    /// At rest.
    pub top: f32,
    pub lift: Option<Lift>,
    pub role: Role,
    pub storey: u8,
    pub upper: Material,
    pub lower: Material,
    /// By [`Side`].
    pub sides: [Material; 4],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Wall,
    Floor,
    Slab,
    /// The sky's ground, which is only drawn.
    Backdrop,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Lift {
    /// The top of its solid at rest, and where it takes that.
    pub rest: f64,
    pub end: f64,
    /// That which it moves with, unless it is a cell's own.
    pub shape: Option<u32>,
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

impl Address {
    /// The cell that is some steps out through a side.
    pub fn beside(self, side: Side, steps: i32) -> Self {
        let ((x, y), [dx, dy]) = (self.cell, side.outward());
        Self { cell: (x + dx * steps, y + dy * steps), ..self }
    }
}

impl Material {
    pub fn new(texture: &Texture) -> Self {
        Self { texture: texture.clone(), shift: [0.0; 2] }
    }
}

impl Solid {
    /// The ground of a sky, if it has any.
    pub fn backdrop(sky: &Sky) -> Option<Self> {
        let floor_height = math::tame(sky.ground_height, 0.0, limits::COORDINATE);
        let cell = Cell { floor: sky.ground.clone()?, floor_height, ..Cell::default() };
        Some(Self { role: Role::Backdrop, ..Stack::of_cell(&cell, 0.0, 0, 0.0, None).solids.pop()? })
    }

    /// What moves it, in a cell, if it is a lift.
    pub fn mover(&self, cell: (i32, i32)) -> Option<Anchor> {
        Some(self.lift?.shape.map_or(Anchor::Cell(Address { cell, storey: self.storey }), Anchor::Shape))
    }

    /// The material of a vertical face that looks along `normal`.
    pub fn side(&self, normal: [f64; 2]) -> &Material {
        &self.sides[Side::facing(normal) as usize]
    }

    /// The lowest and highest that `top` ever is.
    pub fn top_range(&self) -> [f32; 2] {
        let end = self.lift.map_or(self.top, |lift| lift.end as f32);
        [self.top.min(end), self.top.max(end)]
    }
}

impl Hash for Solid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.bottom, self.top, self.top_range()[0], self.top_range()[1]].map(f32::to_bits).hash(state);
        self.lift.map(|lift| lift.shape).hash(state);
        self.sides.iter().chain([&self.upper, &self.lower]).for_each(|face| face.texture.hash(state));
    }
}

// No height is NaN.
impl Eq for Stack {}

impl Stack {
    /// The solids of a cell whose wall or slab ends at `top`. Its heights count from `base`.
    pub fn of_cell(cell: &Cell, top: f64, storey: u8, base: f64, lifter: Option<u32>) -> Self {
        let solid =
            |role, [bottom, top]: [f64; 2], [upper, lower]: [&Texture; 2], sides: [&Texture; 4]| Solid {
                bottom: (base + bottom) as f32,
                top: (base + top) as f32,
                lift: None,
                role,
                storey,
                upper: Material::new(upper),
                lower: Material::new(lower),
                sides: sides.map(Material::new),
            };
        let bottom = if storey == 0 { f64::NEG_INFINITY } else { 0.0 };
        if let Some(sides @ [north, ..]) = &cell.wall {
            let roof = cell.roof.as_ref().unwrap_or(north);
            return Self { solids: vec![solid(Role::Wall, [bottom, top], [roof, north], sides.each_ref())] };
        }
        let (floor, side) = (&cell.floor, cell.side.as_ref());
        let ground = cell.has_floor.then(|| Solid {
            lift: cell.lift.map(|end| Lift {
                rest: base + cell.floor_height,
                end: base + end,
                shape: lifter,
            }),
            ..solid(Role::Floor, [bottom, cell.floor_height], [floor; 2], [side.unwrap_or(floor); 4])
        });
        let slab = cell.ceiling.as_ref().map(|ceiling| {
            let roof = cell.roof.as_ref().unwrap_or(ceiling);
            solid(Role::Slab, [cell.ceiling_height, top], [roof, ceiling], [side.unwrap_or(ceiling); 4])
        });
        Self { solids: ground.into_iter().chain(slab).collect() }
    }

    /// Slides the textures of a storey's solids.
    pub fn shift(&mut self, storey: u8, shift: [f32; 2]) {
        for solid in self.solids.iter_mut().filter(|solid| solid.storey == storey) {
            let faces = solid.sides.iter_mut().chain([&mut solid.upper, &mut solid.lower]);
            faces.for_each(|face| face.shift = shift);
        }
    }

    /// The solids that have air above them, each with the bottom of the next.
    pub fn floors(&self) -> impl Iterator<Item = (&Solid, f32)> {
        let ceilings = self.solids.iter().skip(1).map(|solid| solid.bottom).chain([f32::INFINITY]);
        self.solids
            .iter()
            .zip(ceilings)
            .filter(|(solid, ceiling)| solid.lift.is_some() || solid.top < *ceiling)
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
        let (Some((floor, ceiling)), Some(highest)) = (self.floors().next(), self.solids.last()) else {
            return Clearance::EMPTY;
        };
        Clearance { floor: floor.top_range()[1], ceiling, top: highest.top_range()[1] }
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
