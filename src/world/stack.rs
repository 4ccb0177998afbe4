//! Sectors over sectors, and the solids that they come to.

use std::hash::{Hash, Hasher};

use super::height::{Height, Tract};
use super::pose::Pose;
use super::sector::Sector;
use super::solid::{Clearance, Role, Solid, Water};
use crate::error::Error;
use crate::math::Point;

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
    /// Whether any of its solids does.
    pub slopes: bool,
    /// Once any of them has begun to move, a height that none has passed or is on its way past.
    pub stirred: Option<f32>,
}

impl Stack {
    /// # Errors
    /// If a slope breaks a rule, or a lift would run into another solid. It comes with the storey of that.
    pub fn new(sectors: Vec<Sector>, shapes: Vec<u32>, tract: &Tract) -> Result<Self, (u8, Error)> {
        let mut solids: Vec<Solid> = Vec::new();
        for sector in &sectors {
            let sloped =
                [sector].into_iter().chain(sector.shelter.as_deref()).filter(|it| it.keys.has_slopes());
            sloped
                .into_iter()
                .try_for_each(|it| it.validate(tract))
                .map_err(|cause| (sector.storey, cause))?;
            solids = if sector.storey == 0 { sector.solids() } else { replace(solids, sector, tract) };
        }
        for pair in solids.windows(2).filter(|pair| pair[0].lift.is_some()) {
            if tract.is_below(pair[1].underside(), pair[0].reach()) {
                let (reach, ceiling) = (pair[0].top_range()[1], pair[1].bottom);
                let message = format!("`lift` reaches {reach}, but cannot pass the solid at {ceiling}");
                return Err((pair[0].storey, Error::new(message).about_keys(&["lift"])));
            }
        }
        // A floor that slopes up out of water is cut along the shore.
        for solid in solids.iter_mut().filter(|solid| solid.tilts[1].is_some() && !solid.moves[1]) {
            let is_under =
                |water: &Water| tract.is_below(solid.upside(Pose::Rest), Height::level(water.height));
            if solid.water.as_deref().is_some_and(|water| !is_under(water)) {
                solid.water = None;
            }
        }
        solids.iter_mut().for_each(|it| (it.built, it.drawn_bottom) = ([it.bottom, it.top], it.bottom));
        Ok(Self {
            stirred: None,
            slopes: solids.iter().any(Solid::slopes),
            sectors,
            shapes,
            solids,
            is_private: false,
        })
    }

    /// Whether it has the sectors of another. Where a storey cuts a slope, those may still give other solids.
    pub fn is_like(&self, other: &Self) -> bool {
        let pairs = || self.solids.iter().zip(&other.solids);
        self.sectors == other.sectors
            && (!(self.slopes || other.slopes)
                || self.solids.len() == other.solids.len()
                    && pairs().all(|(one, other)| one.has_form_of(other) && one.water == other.water))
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
            self.solids.get(floor + 1).map_or(f32::INFINITY, |over| over.underside_at(pose).peak()),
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
    pub fn floors(&self) -> impl Iterator<Item = (&Solid, Height<'_>)> {
        let ceilings = self.solids.iter().skip(1).map(Solid::underside).chain([Height::level(f32::INFINITY)]);
        // Where either face can move, there may be air at another time.
        let mut opens = self.solids.iter().skip(1).map(|over| over.moves[0]);
        self.solids.iter().zip(ceilings).filter(move |(solid, ceiling)| {
            let top = solid.upside(Pose::Rest);
            opens.next() == Some(true)
                || solid.moves[1]
                || solid.lift.is_some()
                || if top.tilt.or(ceiling.tilt).is_some() {
                    top.plane() != ceiling.plane()
                } else {
                    top.low < ceiling.low
                }
        })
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

    pub fn can_move(&self) -> bool {
        self.solids.iter().any(Solid::can_move)
    }

    pub fn has_lift(&self) -> bool {
        self.solids.iter().any(|solid| solid.lift.is_some())
    }

    /// Whether no eye can tell it from another, now or after any change that is made in place.
    pub fn always_looks_like(&self, other: &Self) -> bool {
        let is_fixed = |stack: &Self| stack.shapes.is_empty() && !stack.has_lift() && !stack.can_move();
        std::ptr::eq(self, other) || is_fixed(self) && is_fixed(other) && self.solids == other.solids
    }

    /// The number of the gap over the solids that start at or below `z` at a point. Gap `n` lies under solid `n`.
    pub fn gap_at(&self, point: Point, z: f32) -> usize {
        self.gap_in(Pose::Now, point, z)
    }

    pub fn gap_in(&self, pose: Pose, point: Point, z: f32) -> usize {
        self.solids.partition_point(|solid| solid.underside_at(pose).at(point) as f32 <= z)
    }

    /// The room that it leaves for rays, wherever its lifts are and its moves go.
    pub fn clearance(&self) -> Clearance {
        let (Some((floor, ceiling)), Some(highest)) = (self.floors().next(), self.solids.last()) else {
            return Clearance::EMPTY;
        };
        // Slopes that lie in other shapes need not be in the order of their lowest points.
        let top = self
            .solids
            .iter()
            .filter(|_| self.slopes)
            .fold(highest.top_range()[1], |top, it| top.max(it.top_range()[1]));
        let level = |solid: &Solid| solid.water.as_ref().map_or(f32::NEG_INFINITY, |water| water.height);
        let top = self.solids.iter().map(level).fold(top, f32::max);
        let Some(stirred) = self.stirred else {
            return Clearance { floor: floor.top_range()[1].max(level(floor)), ceiling: ceiling.low, top };
        };
        // Light is baked where the map has them.
        let built = self.solids.iter().map(|solid| solid.upside(Pose::Lit).peak());
        Clearance::above(built.fold(top.max(stirred), f32::max))
    }
}

/// The heights that a storey's sector takes for its own: from its base to the top of its highest solid.
pub fn claim(sector: &Sector, own: &[Solid]) -> [f32; 2] {
    let base = sector.base as f32;
    [base, own.last().map_or(base, |highest| highest.top_range()[1])]
}

/// A storey's sector replaces whatever lies in its [`claim`].
fn replace(old: Vec<Solid>, sector: &Sector, tract: &Tract) -> Vec<Solid> {
    let (own, base) = (sector.solids(), Height::level(sector.base as f32));
    let (end, is_well) =
        (own.last().map_or(base, Solid::reach), sector.keys.wall.is_none() && !sector.keys.has_floor);
    let (mut below, mut above) = (Vec::new(), Vec::new());
    for solid in old {
        let (bottom, top) = (solid.underside(), solid.upside(Pose::Rest));
        let is_ceiling = solid.role == Role::Slab && bottom.tilt.is_none() && bottom.low == base.low;
        if is_ceiling && is_well {
            continue;
        }
        let (starts_below, passes) = (tract.is_below(bottom, base), tract.is_below(base, top));
        if solid.lift.is_some() && starts_below && (is_well || !passes) {
            below.push(solid);
            continue;
        }
        // What is left of a lift that is cut stands still.
        if tract.is_below(end, top) {
            let mut rest = solid.clone();
            if tract.is_below(bottom, end) {
                (rest.bottom, rest.tilts[0], rest.lift) = (end.low, end.tilt.copied().map(Box::new), None);
                rest.moves[0] = false;
            }
            above.push(rest);
        }
        if starts_below || is_ceiling {
            let mut rest = Solid { lift: None, ..solid };
            if passes {
                (rest.top, rest.lifted, rest.tilts[1]) = (base.low, [base.low; 2], None);
                rest.moves[1] = false;
            }
            below.push(rest);
        }
    }
    [below, own, above].concat()
}

impl PartialEq for Stack {
    fn eq(&self, other: &Self) -> bool {
        self.shapes == other.shapes && self.is_like(other)
    }
}

impl Hash for Stack {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.shapes, &self.sectors).hash(state);
    }
}
