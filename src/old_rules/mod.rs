//! All that earlier rules did in another way, kept so that a recording, a saved game or a snapshot that
//! was made under them goes on to the same end. Nothing here may change.

// A world without a game asks only what bears on bodies.
#![cfg_attr(not(feature = "game"), allow(dead_code))]

mod easing;
#[cfg(feature = "game")]
pub mod first_enemy;
pub mod lifting;
#[cfg(feature = "game")]
pub mod placing;
#[cfg(feature = "game")]
mod setting;
pub mod walking;

use crate::codec::by_proxy;
use crate::error::Error;
use crate::map::rules::Rules;
use crate::map::{Cell, Map};
use crate::world::sector::Sector;
use crate::world::solid::{Role, Solid};
use crate::world::stack::Stack;

/// A version of the rules. It changes whenever the same input could lead to another game.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Edition(pub u32);

by_proxy!(Edition as u32: |edition| edition.0, |number| Some(Self(number)).filter(|it| *it <= Self::LATEST));

impl Edition {
    pub const SECOND: Self = Self(2);
    pub const LATEST: Self = Self(3);

    /// In rules 1 bodies climb on each other, and do not jostle.
    pub fn has_crowds(self) -> bool {
        self.0 >= 2
    }

    /// In rules 1 the only enemy is the imp of `first_enemy`, and shots are simpler.
    pub fn has_hunters(self) -> bool {
        self.0 >= 2
    }

    /// Before rules 3, a map with no rules table was played as release 1 played it.
    fn is_bare(self, rules: &Rules) -> bool {
        self.0 < 3 && !rules.has_tables
    }

    /// In such a map a key is no item: one named `ammo` is no shot, and health opens no door.
    pub fn keeps_keys_apart(self, rules: &Rules) -> bool {
        self.is_bare(rules)
    }

    /// In such a map a fireball is scenery.
    pub fn knows(self, kind: &str, rules: &Rules) -> bool {
        !self.is_bare(rules) || kind != "fireball"
    }

    /// Whether a level has a weapon and health, if these rules decide that level by level. `rules` have the
    /// built-in ones beneath them.
    pub fn is_game(self, map: &Map, rules: &Rules) -> Option<bool> {
        (self.0 < 3).then(|| {
            rules.has_tables
                || map
                    .things
                    .iter()
                    .any(|it| rules.kinds.contains_key(&it.kind) && self.knows(&it.kind, rules))
                || map.grids().flat_map(|(_, cells)| &cells.kinds).any(|cell| cell.damage.is_some())
        })
    }

    /// The health that a floor takes each second. Before rules 3, any that glowed hurt as lava does.
    pub fn damage(self, cell: &Cell) -> u32 {
        const LAVA: u32 = 20;
        let burns = if self.0 < 3 { cell.floor.sheet().glow } else { cell.floor.is_lava() };
        cell.damage.unwrap_or(if burns { LAVA } else { 0 })
    }

    /// Before rules 3, a low wall under a roof left a hole in that.
    pub fn shelters_low_walls(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, a storey did not cut the doors and panes under it.
    pub fn cuts_leaves(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, a floor or a lift could not meet its ceiling, so a `set` that would have it do so was
    /// left out. The error comes with that floor's storey.
    pub fn accept(self, stack: Stack) -> Result<Stack, (u8, Error)> {
        let is_shut =
            |Sector { keys, .. }: &&Sector| keys.has_slab() && keys.floor_height == keys.ceiling_height;
        let meets = |pair: &&[Solid]| {
            pair[0].lift.is_some() && pair[1].role == Role::Slab && pair[0].top_range()[1] == pair[1].bottom
        };
        let shut = || stack.sectors.iter().find(is_shut).map(|sector| sector.storey);
        let met = || stack.solids.windows(2).find(meets).map(|pair| pair[0].storey);
        match (self.0 < 3).then(|| shut().or_else(met)).flatten() {
            Some(storey) => Err((storey, Error::new("a floor cannot meet its ceiling"))),
            None => Ok(stack),
        }
    }

    /// Before rules 3, a `set` took a tick for each thousand cells, and then compiled the whole level again
    /// for its shapes. What broke a rule was left out without a word.
    pub fn sets_at_once(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, bodies moved as in `walking`, and the player was put as in `placing`. One that was deep
    /// in a solid went onto it, or fell through it.
    pub fn makes_room(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, one could touch and use things through glass, and through the corner between two walls.
    pub fn bars_hands(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, nothing was said of a trigger or a spawn that a limit left out.
    pub fn tells_of_limits(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, a place was entered only if a tick ended in it.
    pub fn traces_strides(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, a way was tried only at points a quarter of a unit apart, each on the floor under it.
    pub fn sweeps_ways(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, a body's height counted for its ways in quarters from 2 to 12, and its radius in
    /// twentieths from 2 to 20. Both are given in thousandths.
    pub fn size_for_ways(self, radius: f64, height: f64) -> Option<[u32; 2]> {
        let radius = 50 * (radius * 20.0 - 1e-6).ceil().clamp(2.0, 20.0) as u32;
        (self.0 < 3).then_some([radius, 250 * (height * 4.0 - 1e-6).ceil().clamp(2.0, 12.0) as u32])
    }

    /// Before rules 3, a push wall that met a solid thing stopped for good.
    pub fn push_walls_wait(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, in a level of one grid a solid thing stopped a push wall however far above that it was.
    pub fn push_walls_reach_the_sky(self, is_one_grid: bool) -> bool {
        self.0 < 3 && is_one_grid
    }

    /// Before rules 3, an enemy's blast hurt only the player.
    pub fn blasts_hurt_all(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, an enemy's other shots hurt only the player too.
    pub fn has_infighting(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, an enemy walked straight at others that were in its way, and never sidestepped.
    pub fn enemies_give_way(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, removing the last living thing of a name fired no `death`.
    pub fn removal_is_death(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, an exit cancelled all that triggers were waiting to do.
    pub fn carries_dues(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, a lift carried bodies as in `lifting`, and turned back if one met another.
    pub fn shifts_lifts(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, every lift worked by hand until a trigger moved it.
    pub fn lifts_wait_for_triggers(self) -> bool {
        self.0 >= 3
    }

    /// Before rules 3, a map's `lock` was for doors alone.
    pub fn locks_every_mover(self) -> bool {
        self.0 >= 3
    }
}
