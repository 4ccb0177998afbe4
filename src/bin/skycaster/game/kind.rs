//! The things that mean something to the game.

use skycaster::Thing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Key,
    Health,
    Ammo,
    Enemy,
    Exit,
}

impl Kind {
    /// Each with the `kind` that a map gives it.
    pub const ALL: [(&str, Self); 5] = [
        ("key", Self::Key),
        ("health", Self::Health),
        ("ammo", Self::Ammo),
        ("enemy", Self::Enemy),
        ("exit", Self::Exit),
    ];

    pub fn of(thing: &Thing) -> Option<Self> {
        Self::ALL.iter().find(|(name, _)| *name == thing.kind).map(|&(_, kind)| kind)
    }
}
