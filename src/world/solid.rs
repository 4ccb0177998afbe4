//! Matter between two heights.

use super::height::{Height, Tilt};
use super::pose::Pose;
use crate::grid::Compass;
use crate::map::{Cell, Wave};
use crate::texture::Texture;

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
    /// Where moves have left them, with any lift at rest.
    pub bottom: f32,
    pub top: f32,
    /// Those two as the map has them, and whether moves can take each elsewhere.
    pub built: [f32; 2],
    pub moves: [bool; 2],
    /// If they can, its place among the terrain's pistons.
    pub piston: Option<u32>,
    pub drawn_bottom: f32,
    /// Where its lift has put its top: after the last tick, and as it is drawn.
    pub lifted: [f32; 2],
    /// Those of its bottom and its top, where they slope. The heights above are then their lowest.
    pub tilts: [Option<Box<Tilt>>; 2],
    pub lift: Option<Lift>,
    pub role: Role,
    pub storey: u8,
    /// Whether it is the cap of a sector under the sky, whose underside shows that.
    pub shows_sky: bool,
    /// That of the air over it, if that diminishes with distance.
    pub light: Option<Brightness>,
    /// The units a second, east and south, at which it carries what stands on it.
    pub carry: Option<[f64; 2]>,
    /// What lies over it, if that is higher.
    pub water: Option<Box<Water>>,
    pub upper: Material,
    pub lower: Material,
    /// By [`Compass`].
    pub sides: [Material; 4],
}

#[derive(Clone, PartialEq)]
pub struct Water {
    pub height: f32,
    pub surface: Material,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

/// A sector's even light, from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Brightness {
    level: f32,
    /// With the level that it falls to, its period, and what sets it apart from other sectors'.
    wave: Option<(Wave, f32, f32, u32)>,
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
    pub fn beside(self, side: Compass, steps: i32) -> Self {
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
    /// Where it ends, with its lift where that is.
    pub fn top_at(&self, pose: Pose) -> f32 {
        match pose {
            Pose::Now => self.lifted[0],
            Pose::Drawn => self.lifted[1],
            Pose::Rest => self.top,
            Pose::Lit => self.built[1],
        }
    }

    #[inline]
    pub fn underside(&self) -> Height<'_> {
        Height { low: self.bottom, tilt: self.tilts[0].as_deref() }
    }

    #[inline]
    pub fn underside_at(&self, pose: Pose) -> Height<'_> {
        let low = match pose {
            Pose::Rest | Pose::Now => self.bottom,
            Pose::Drawn => self.drawn_bottom,
            Pose::Lit => self.built[0],
        };
        Height { low, ..self.underside() }
    }

    pub fn can_move(&self) -> bool {
        self.moves[0] || self.moves[1]
    }

    /// How far moves and its lift have carried the texture on its sides, as it is drawn.
    pub fn travel(&self) -> f32 {
        let is_hung = self.moves[0] && self.drawn_bottom != self.built[0];
        if is_hung { self.drawn_bottom - self.built[0] } else { self.lifted[1] - self.built[1] }
    }

    #[inline]
    pub fn upside(&self, pose: Pose) -> Height<'_> {
        Height { low: self.top_at(pose), tilt: self.tilts[1].as_deref() }
    }

    /// Its top, as high as its lift takes that.
    pub fn reach(&self) -> Height<'_> {
        Height {
            low: self.lift.map_or(self.top, |lift| self.top.max(lift.end as f32)),
            ..self.upside(Pose::Rest)
        }
    }

    pub fn slopes(&self) -> bool {
        self.tilts.iter().any(Option::is_some)
    }

    /// Whether it fills the same room as another, wherever moves have taken the two.
    pub fn has_form_of(&self, other: &Self) -> bool {
        let form = |solid: &Self| {
            (
                solid.built,
                solid.moves,
                solid.lift.map(|lift| lift.end as f32).filter(|&end| end != solid.built[1]),
            )
        };
        (form(self), &self.tilts) == (form(other), &other.tilts)
    }

    /// What moves it, in a cell, if it is a lift.
    pub fn mover(&self, cell: (i32, i32)) -> Option<Anchor> {
        Some(self.lift?.shape.map_or(Anchor::Cell(Address { cell, storey: self.storey }), Anchor::Shape))
    }

    /// The material of a vertical face that looks along `normal`.
    pub fn side(&self, normal: [f64; 2]) -> &Material {
        &self.sides[Compass::facing(normal) as usize]
    }

    /// The lowest and highest that its lift takes its top.
    pub fn top_range(&self) -> [f32; 2] {
        let end = self.lift.map_or(self.top, |lift| lift.end as f32);
        [self.top.min(end), self.reach().peak()]
    }
}

impl Brightness {
    pub fn new(keys: &Cell, seed: u32) -> Self {
        let wave = keys.wave.map(|wave| (wave, keys.low_light as f32, keys.period as f32, seed));
        Self { level: keys.light as f32, wave }
    }

    pub fn at(self, time: f64) -> f32 {
        self.wave.map_or(self.level, |(wave, low, period, seed)| {
            low + (self.level - low) * wave.share(time, period.into(), seed) as f32
        })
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
