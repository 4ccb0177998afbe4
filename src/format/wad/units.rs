//! Doom's measures of length and time.

/// One of Doom's units in ours, across and up. Its pixels are taller than they are wide.
pub const ACROSS: f64 = 1.0 / 64.0;
pub const UP: f64 = 1.2 / 64.0;
/// Doom's ticks in a second.
pub const TICS: f64 = 35.0;
