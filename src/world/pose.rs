//! The moments at which a level can be looked at.

/// Where the moving parts are taken to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Pose {
    /// Doors, lifts and push walls as the map has them, and the rest where moves have left it.
    Rest,
    /// As the last tick left them.
    Now,
    /// Between the last two ticks.
    Drawn,
    /// As light is baked: all as the map has it, but with doors at the nearest third of their way.
    Lit,
}
