//! The rules at work. A game is a function of its data, its start and one [`Input`] a tick, the same on
//! every platform: it reads no clock, takes its trigonometry from `libm` and rolls its own dice.

mod actions;
pub mod actor;
mod airways;
pub mod arms;
mod belongings;
mod carrying;
mod combat;
mod crossing;
mod crowding;
pub mod dice;
mod effects;
mod fade;
mod feats;
mod finds;
mod hint;
mod hunting;
pub mod input;
pub mod inventory;
mod lattice;
pub mod level;
mod lodging;
mod machines;
mod noise;
mod paths;
mod patrols;
#[cfg(test)]
mod pilot;
pub mod player;
mod powers;
mod prey;
mod projectile;
pub mod questions;
pub mod run;
mod steering;
mod stored;
mod summons;
pub mod tally;
mod teleports;
#[cfg(test)]
mod tests;
pub mod tick;
mod triggers;
pub mod vector;
mod wounds;
