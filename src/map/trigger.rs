//! What makes things happen in a level.

use std::collections::BTreeMap;

use super::key::CellKey;
use crate::sky::Sky;
use crate::sound::Sound;

/// Counts, by the items' names.
pub type Items = BTreeMap<String, u32>;

#[derive(Clone, Debug)]
pub struct Trigger {
    pub on: Occasion,
    /// Empty for the start.
    pub at: String,
    pub needs: Items,
    pub repeat: bool,
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occasion {
    Start,
    Enter,
    Use,
    Shoot,
    Death,
}

#[derive(Clone, Debug)]
pub enum Action {
    Open(String),
    Close(String),
    Set(String, Vec<CellKey>),
    Spawn {
        kind: String,
        at: String,
    },
    Remove(String),
    Teleport {
        to: String,
        heading: Option<f64>,
    },
    Give(Items),
    Take(Items),
    Say(String),
    Sound(Option<Sound>),
    Sky(Box<Sky>),
    /// In seconds.
    Wait(f64),
    /// To the next level, or to the one with this entry.
    Exit(Option<String>),
}

impl Occasion {
    pub const ALL: [Self; 5] = [Self::Start, Self::Enter, Self::Use, Self::Shoot, Self::Death];
    pub const NAMES: [&str; 5] = ["start", "enter", "use", "shoot", "death"];
}
