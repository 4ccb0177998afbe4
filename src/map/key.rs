//! One key of a cell, with its value.

use super::cell::Cell;
use crate::math::Axis;
use crate::texture::Texture;

/// One field of a [`Cell`], with a value for it. A [`Shape`](crate::Shape) has a list of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CellKey {
    /// [`Cell::wall`].
    Wall(Option<[Texture; 4]>),
    /// [`Cell::floor`]. `None` keeps that, and clears [`Cell::has_floor`].
    Floor(Option<Texture>),
    /// [`Cell::ceiling`].
    Ceiling(Option<Texture>),
    /// [`Cell::floor_height`].
    FloorHeight(f64),
    /// [`Cell::ceiling_height`].
    CeilingHeight(f64),
    /// [`Cell::top`].
    Top(Option<f64>),
    /// [`Cell::side`].
    Side(Option<Texture>),
    /// [`Cell::roof`].
    Roof(Option<Texture>),
    /// [`Cell::light`].
    Light(f64),
    /// [`Cell::pane`].
    Pane(Option<Texture>),
    /// [`Cell::door`].
    Door(Option<Texture>),
    /// [`Cell::along`].
    Along(Option<Axis>),
    /// [`Cell::lock`].
    Lock(Option<String>),
    /// [`Cell::push`].
    Push(bool),
    /// [`Cell::lift`].
    Lift(Option<f64>),
    /// [`Cell::name`].
    Name(String),
    /// [`Cell::damage`].
    Damage(Option<u32>),
}

impl CellKey {
    /// As a map file spells it.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Wall(_) => "wall",
            Self::Floor(_) => "floor",
            Self::Ceiling(_) => "ceiling",
            Self::FloorHeight(_) => "floor_height",
            Self::CeilingHeight(_) => "ceiling_height",
            Self::Top(_) => "top",
            Self::Side(_) => "side",
            Self::Roof(_) => "roof",
            Self::Light(_) => "light",
            Self::Pane(_) => "pane",
            Self::Door(_) => "door",
            Self::Along(_) => "along",
            Self::Lock(_) => "lock",
            Self::Push(_) => "push",
            Self::Lift(_) => "lift",
            Self::Name(_) => "name",
            Self::Damage(_) => "damage",
        }
    }

    pub(crate) fn apply(&self, cell: &mut Cell) {
        match self.clone() {
            Self::Wall(wall) => cell.wall = wall,
            Self::Floor(Some(floor)) => (cell.floor, cell.has_floor) = (floor, true),
            Self::Floor(None) => cell.has_floor = false,
            Self::Ceiling(ceiling) => cell.ceiling = ceiling,
            Self::FloorHeight(height) => cell.floor_height = height,
            Self::CeilingHeight(height) => cell.ceiling_height = height,
            Self::Top(top) => cell.top = top,
            Self::Side(side) => cell.side = side,
            Self::Roof(roof) => cell.roof = roof,
            Self::Light(light) => cell.light = light,
            Self::Pane(pane) => cell.pane = pane,
            Self::Door(door) => cell.door = door,
            Self::Along(axis) => cell.along = axis,
            Self::Lock(lock) => cell.lock = lock,
            Self::Push(push) => cell.push = push,
            Self::Lift(lift) => cell.lift = lift,
            Self::Name(name) => cell.name = name,
            Self::Damage(damage) => cell.damage = damage,
        }
    }
}

impl Cell {
    /// A copy with some keys laid over it.
    pub(crate) fn with(&self, keys: &[CellKey]) -> Self {
        let mut cell = self.clone();
        keys.iter().for_each(|key| key.apply(&mut cell));
        cell
    }

    /// The keys that turn another cell into this one.
    pub(crate) fn keys_over(&self, other: &Self) -> impl Iterator<Item = CellKey> {
        self.clone()
            .keys()
            .into_iter()
            .zip(other.clone().keys())
            .filter(|(own, its)| own != its)
            .map(|(own, _)| own)
    }

    fn keys(self) -> [CellKey; 17] {
        [
            CellKey::Wall(self.wall),
            CellKey::Floor(self.has_floor.then_some(self.floor)),
            CellKey::Ceiling(self.ceiling),
            CellKey::Side(self.side),
            CellKey::Roof(self.roof),
            CellKey::Pane(self.pane),
            CellKey::Door(self.door),
            CellKey::FloorHeight(self.floor_height),
            CellKey::CeilingHeight(self.ceiling_height),
            CellKey::Top(self.top),
            CellKey::Light(self.light),
            CellKey::Along(self.along),
            CellKey::Lock(self.lock),
            CellKey::Push(self.push),
            CellKey::Lift(self.lift),
            CellKey::Name(self.name),
            CellKey::Damage(self.damage),
        ]
    }
}
