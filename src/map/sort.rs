//! The sorts of thing that a name in a map can refer to.

use super::CellKey;

/// What a name must stand for.
#[derive(Clone, PartialEq)]
pub enum Sort {
    /// A kind that needs a sprite, and one that needs a speed too.
    Spawned,
    Projectile,
    Weapon,
    Level,
    /// The name of anything; of a thing with health; of a mover; of things, lights or sounds; of just one place.
    Place,
    Mortal,
    Mover,
    Removable,
    Destination,
    /// The name of cells or shapes that these keys must suit.
    Settable(Vec<CellKey>),
    /// The name of cells or shapes that have a floor, a ceiling or a top, as far as each is asked for.
    Movable([bool; 3]),
    /// The name of a pane, a door or another line.
    Line,
}
