//! Finding the heights that a move's aim stands for.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::pose::Pose;
use super::solid::{Role, Solid};
use super::stacks::StackId;
use super::terrain::Terrain;
use crate::limits;
use crate::map::moves::{Aim, Mark};
use crate::math;

/// What a move takes for one sector: one plane of a shape, or of all the cells of a name. If any of a name's
/// slope, or they are to move together, they are all one.
pub struct Part {
    /// Each piston with the end of it that is that plane.
    pub ends: Vec<(usize, usize)>,
    /// That which it is, unless it is cells or a whole name.
    #[cfg_attr(not(feature = "game"), allow(dead_code))]
    pub shape: Option<u32>,
    /// Whether they must all shift equally.
    pub is_rigid: bool,
}

impl Terrain {
    /// Those of the floors, the ceilings or the tops of a name.
    pub fn parts(&self, name: &str, plane: usize, is_together: bool) -> Vec<Part> {
        let (mut parts, mut is_rigid) = (BTreeMap::<_, Vec<_>>::new(), false);
        for &number in self.machinery.named(name) {
            let label = &self.machinery.pistons[number].label;
            let Some(end) = label.role.planes().iter().position(|own| *own == Some(plane)) else { continue };
            if let Some(((_, shape), _)) =
                label.names.iter().rfind(|((own, _), ends)| own == name && ends[end])
            {
                is_rigid |= self.solids_of(number).any(|solid| solid.tilts[end].is_some());
                parts.entry(*shape).or_default().push((number, end));
            }
        }
        match is_rigid || is_together {
            true => vec![Part { ends: parts.into_values().flatten().collect(), shape: None, is_rigid }],
            false => parts.into_iter().map(|(shape, ends)| Part { ends, shape, is_rigid }).collect(),
        }
    }

    fn solids_of(&self, piston: usize) -> impl Iterator<Item = &Solid> {
        self.machinery.housings[piston].sites.iter().map(|site| &self[site.stack].solids[site.solid])
    }

    /// The height for each end of a part. One that finds no such mark stays where it is.
    pub fn goals(&self, part: &Part, Aim { to, by }: Aim) -> Vec<f64> {
        let beside = if to.is_beside() { self.beside(part, to) } else { Vec::new() };
        let base =
            |number: usize| self.blueprint.base(self.machinery.pistons[number].label.storey).unwrap_or(0.0);
        let height = |&(number, end): &(usize, usize)| f64::from(self.machinery.pistons[number].heights[end]);
        let goal = |own @ &(number, end): &(usize, usize)| {
            let piston = &self.machinery.pistons[number];
            let mark = match to {
                Mark::Base => return base(number) + by,
                Mark::Here => Some(piston.heights[end]),
                Mark::Home => Some(f32::from_bits(piston.label.built[end])),
                Mark::Back => Some(piston.began[end]),
                Mark::Floor | Mark::Ceiling => {
                    let sites = self.machinery.housings[number].sites.iter();
                    let faces = sites.filter_map(|site| self.face(site.stack, piston.label.storey, to));
                    to.among(faces.map(|(z, _)| z), piston.heights[end])
                }
                _ => {
                    let faces = beside.iter().filter(|(_, solid)| solid.storey == piston.label.storey);
                    to.among(faces.map(|&(z, _)| z), piston.heights[end])
                }
            };
            mark.map_or(height(own), |mark| f64::from(mark) + by)
        };
        let level = |own: &&(usize, usize)| height(own) - base(own.0);
        let lowest = part.ends.iter().min_by(|one, other| level(one).total_cmp(&level(other)));
        let shift = lowest.filter(|_| part.is_rigid).map(|lowest| goal(lowest) - height(lowest));
        let goals = part.ends.iter().map(|own| shift.map_or_else(|| goal(own), |shift| height(own) + shift));
        goals.map(|goal| math::tame(goal, 0.0, limits::COORDINATE)).collect()
    }

    /// The floor or the ceiling that a storey has in a stack, as a mark asks, with its solid.
    fn face(&self, stack: StackId, storey: u8, mark: Mark) -> Option<(f32, &Solid)> {
        let role = if mark.is_of_ceilings() { Role::Slab } else { Role::Floor };
        let solid = self[stack].solids.iter().find(|solid| (solid.storey, solid.role) == (storey, role))?;
        Some((if role == Role::Slab { solid.bottom } else { solid.top }, solid))
    }

    /// The floors or the ceilings, as a mark asks, that share an edge with a part.
    pub fn beside(&self, part: &Part, mark: Mark) -> Vec<(f32, &Solid)> {
        /// Further than any rounding, and less than any wall is thick.
        const BEYOND: f64 = 1e-6;
        /// Several pieces may lie along one edge.
        const SHARES: [f64; 5] = [0.02, 0.25, 0.5, 0.75, 0.98];
        let (mut own, mut cells, mut found) =
            (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
        for &(number, _) in &part.ends {
            let (housing, storey) =
                (&self.machinery.housings[number], self.machinery.pistons[number].label.storey);
            own.extend(housing.sites.iter().map(|site| (site.stack, storey)));
            cells.extend(housing.cells.iter().map(|&cell| (cell, storey)));
        }
        for (cell, storey) in cells {
            let plot = self.plot(cell, Pose::Rest);
            let pieces = plot.pieces.iter().filter(|piece| own.contains(&(piece.stack, storey)));
            for edge in pieces.flat_map(|piece| &piece.edges).map(|edge| edge.moved(plot.origin(cell))) {
                let points = SHARES
                    .map(|share| math::advanced(math::between(edge.ends, share), edge.plane.normal, BEYOND));
                found.extend(points.map(|point| (self.stack_at(point, Pose::Rest), storey)));
            }
        }
        found.difference(&own).filter_map(|&(stack, storey)| self.face(stack, storey, mark)).collect()
    }
}
