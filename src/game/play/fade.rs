//! A light that a trigger is changing.

use crate::codec::record;

/// The light of a name, on its way to a level.
#[derive(Clone)]
pub(super) struct Fade {
    pub name: String,
    pub light: f64,
    /// The ticks of its last step and of its end.
    pub since: u32,
    pub until: u32,
}

record!(Fade { name, light, since, until });
