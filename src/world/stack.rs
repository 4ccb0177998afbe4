//! Sectors over sectors, and the solids that they come to.

use std::hash::{Hash, Hasher};

use super::sector::Sector;
use super::solid::{Clearance, Role, Solid};
use super::terrain::Pose;
use crate::error::Error;

/// All that stands over some ground. Void has nothing.
#[derive(Clone, Default)]
pub struct Stack {
    /// One for each storey that is there, lowest first.
    pub sectors: Vec<Sector>,
    /// The areas that lie over it, by their places among the shapes, in order.
    pub shapes: Vec<u32>,
    /// Lowest first. They do not overlap.
    pub solids: Vec<Solid>,
    /// Whether it is one cell's alone, because a part of that cell is moving.
    pub is_private: bool,
}

impl Stack {
    /// # Errors
    /// If a lift would run into another solid. It comes with that lift's storey.
    pub fn new(sectors: Vec<Sector>, shapes: Vec<u32>) -> Result<Self, (u8, Error)> {
        let mut solids: Vec<Solid> = Vec::new();
        for sector in &sectors {
            solids = if sector.storey == 0 { sector.solids() } else { replace(solids, sector) };
        }
        for pair in solids.windows(2).filter(|pair| pair[0].lift.is_some()) {
            let (reach, ceiling) = (pair[0].top_range()[1], pair[1].bottom);
            if reach > ceiling {
                let message = format!("`lift` reaches {reach}, but cannot pass the solid at {ceiling}");
                return Err((pair[0].storey, Error::new(message).about_keys(&["lift"])));
            }
        }
        Ok(Self { sectors, shapes, solids, is_private: false })
    }

    pub fn sector(&self, storey: u8) -> Option<&Sector> {
        self.sectors.iter().find(|sector| sector.storey == storey)
    }

    /// The sector whose air is over one of its solids. Over a roof or a bare wall, that is one with no floor.
    pub fn sector_over(&self, floor: &Solid) -> Option<&Sector> {
        self.sectors.iter().find(|Sector { storey, base, keys, shelter, .. }| match floor.role {
            Role::Floor => *storey == floor.storey,
            Role::Wall if *storey == floor.storey && shelter.is_some() => true,
            _ => keys.wall.is_none() && !keys.has_floor && *base as f32 >= floor.top,
        })
    }

    /// From the floor of a storey's sector to whatever is over that, unless it has no floor.
    pub fn air(&self, storey: u8, pose: Pose) -> Option<[f32; 2]> {
        let floor =
            self.solids.iter().position(|solid| solid.storey == storey && solid.role == Role::Floor)?;
        Some([
            self.solids[floor].top_at(pose),
            self.solids.get(floor + 1).map_or(f32::INFINITY, |over| over.bottom),
        ])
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

    /// The lowest of its [`floors`](Self::floors), or a floor under that which its own ceiling has shut.
    pub fn ground(&self) -> Option<&Solid> {
        match &self.solids[..] {
            [floor, slab, ..]
                if (floor.role, slab.role, floor.storey) == (Role::Floor, Role::Slab, slab.storey) =>
            {
                Some(floor)
            }
            _ => Some(self.floors().next()?.0),
        }
    }

    pub fn has_lift(&self) -> bool {
        self.solids.iter().any(|solid| solid.lift.is_some())
    }

    /// Whether no eye can tell it from another, now or after any change that is made in place.
    pub fn always_looks_like(&self, other: &Self) -> bool {
        let is_fixed = |stack: &Self| stack.shapes.is_empty() && !stack.has_lift();
        std::ptr::eq(self, other) || is_fixed(self) && is_fixed(other) && self.solids == other.solids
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

/// The heights that a storey's sector takes for its own: from its base to the top of its highest solid.
pub fn claim(sector: &Sector, own: &[Solid]) -> [f32; 2] {
    let base = sector.base as f32;
    [base, own.last().map_or(base, |highest| highest.top_range()[1])]
}

/// A storey's sector replaces whatever lies in its [`claim`].
fn replace(old: Vec<Solid>, sector: &Sector) -> Vec<Solid> {
    let own = sector.solids();
    let ([base, end], is_well) = (claim(sector, &own), sector.keys.wall.is_none() && !sector.keys.has_floor);
    let (mut below, mut above) = (Vec::new(), Vec::new());
    for solid in old {
        let is_ceiling = solid.role == Role::Slab && solid.bottom == base;
        if is_ceiling && is_well {
            continue;
        }
        if solid.lift.is_some() && solid.bottom < base && (is_well || solid.top <= base) {
            below.push(solid);
            continue;
        }
        // What is left of a lift that is cut stands still.
        if solid.top > end {
            above.push(Solid {
                bottom: solid.bottom.max(end),
                lift: solid.lift.filter(|_| solid.bottom >= end),
                ..solid.clone()
            });
        }
        if solid.bottom < base || is_ceiling {
            let top = solid.top.min(base);
            below.push(Solid { top, lifted: [top; 2], lift: None, ..solid });
        }
    }
    [below, own, above].concat()
}

/// The solids follow from the rest.
impl PartialEq for Stack {
    fn eq(&self, other: &Self) -> bool {
        (&self.shapes, &self.sectors) == (&other.shapes, &other.sectors)
    }
}

impl Hash for Stack {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.shapes, &self.sectors).hash(state);
    }
}
