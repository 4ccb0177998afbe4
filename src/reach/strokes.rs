//! How far the moves that have been set off can take each floor, ceiling and top.
//!
//! One can step on and off at any moment, so each is taken to be at all the heights of its way at once, as a lift is.

use super::ground::Terrain;
use crate::map::moves::{Mark, Route};
use crate::map::trigger::{Action, Trigger};
use crate::world::solid::Solid;

/// Beyond any height, in units.
const FAR: f64 = 200_000.0;

/// A move, and whether it can be made again and again.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub name: &'a str,
    pub route: Route,
    pub repeats: bool,
}

/// For each piston of a terrain and each of its ends, how far down and how far up that can go.
pub struct Strokes(Vec<[[f64; 2]; 2]>);

impl Strokes {
    pub fn new(terrain: &Terrain) -> Self {
        Self(vec![[[0.0; 2]; 2]; terrain.machinery.pistons.len()])
    }

    pub fn of(&self, solid: &Solid, end: usize) -> [f64; 2] {
        solid.piston.map_or([0.0; 2], |piston| self.0[piston as usize][end])
    }

    /// Adds what an order can do, and gives the cells where that is anything new.
    pub fn add(&mut self, terrain: &Terrain, Order { name, route, repeats }: Order) -> Vec<(i32, i32)> {
        let mut cells = Vec::new();
        for (plane, aim) in (0..3).filter_map(|plane| Some((plane, route.aims[plane]?))) {
            for part in terrain.parts(name, plane, route.is_together) {
                let beside = if aim.to.is_beside() { terrain.beside(&part, aim.to) } else { Vec::new() };
                let is_unsure =
                    beside.iter().any(|(_, solid)| solid.moves[usize::from(!aim.to.is_of_ceilings())]);
                for (&(number, end), goal) in part.ends.iter().zip(terrain.goals(&part, aim)) {
                    let own = f64::from(terrain.machinery.pistons[number].heights[end]);
                    let ([down, up], shift) = (self.0[number][end], goal - own);
                    let shifts = match aim.to {
                        _ if is_unsure => vec![-FAR, FAR],
                        Mark::Base | Mark::Home => vec![shift],
                        Mark::Here | Mark::Back if repeats && aim.by != 0.0 => vec![FAR.copysign(aim.by)],
                        Mark::Here | Mark::Back => vec![down + aim.by, up + aim.by],
                        // The sector's other plane may have gone anywhere meanwhile.
                        Mark::Floor | Mark::Ceiling if has_other_moves(terrain, name) => vec![-FAR, FAR],
                        // Which is the next depends on where it has got to.
                        Mark::NextFloorUp
                        | Mark::NextCeilingUp
                        | Mark::NextFloorDown
                        | Mark::NextCeilingDown
                            if repeats || [down, up] != [0.0; 2] =>
                        {
                            let is_up = matches!(aim.to, Mark::NextFloorUp | Mark::NextCeilingUp);
                            let all = beside.iter().map(|&(z, _)| f64::from(z) - own);
                            all.filter(|&z| if is_up { z > down } else { z < up })
                                .map(|z| z + aim.by)
                                .collect()
                        }
                        _ => vec![shift],
                    };
                    let stroke = shifts
                        .into_iter()
                        .filter(|&it| route.allows(it))
                        .fold([down, up], |[down, up], it| [down.min(it), up.max(it)]);
                    if std::mem::replace(&mut self.0[number][end], stroke) != stroke {
                        cells.extend(&terrain.machinery.housings[number].cells);
                    }
                }
            }
        }
        cells
    }
}

fn has_other_moves(terrain: &Terrain, name: &str) -> bool {
    terrain.blueprint.moved.get(name).is_some_and(|planes| planes.iter().filter(|&&it| it).count() > 1)
}

impl<'a> Order<'a> {
    /// Those of a trigger.
    pub fn all_of(trigger: &'a Trigger) -> impl Iterator<Item = Self> {
        let repeats = trigger.repeat || trigger.actions.iter().any(|it| matches!(it, Action::Again));
        trigger.actions.iter().filter_map(|action| action.route()).map(move |(name, route)| Self {
            name,
            route,
            repeats,
        })
    }
}
