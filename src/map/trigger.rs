//! What makes things happen in a level.

pub use super::action::Action;
use super::form::Form;
use super::key::{TableKey, declare};
use super::sort::Sort;
use super::value::Items;
use crate::texture::Texture;

declare! {
    #[derive(Clone, Debug)]
    pub struct Trigger, plain(), stored(Trigger::plain()) {
        /// What sets it off.
        pub on: Occasion = Occasion::Start => Form::Choice(&Occasion::NAMES), required;
        /// The name of the cells, shapes or things where that must happen.
        /// It is empty for the start.
        pub at: String = String::new() => Form::Reference(Sort::Place);
        /// The items that the player must have, or else nothing happens.
        pub needs: Items = Items::new() => Form::Items;
        /// Nothing happens while the player has this many or more of any one of these items.
        pub unless: Items = Items::new() => Form::Items;
        /// Whether it can fire more than once.
        pub repeat: bool = false => Form::Flag;
        /// The names of the skills at which it is there, which by default is all of them.
        pub skills: Vec<String> = Vec::new() => Form::Names(crate::limits::SKILLS);
        /// Whether setting it off finds one of the level's secrets.
        pub secret: bool = false => Form::Flag;
        /// Whether the player may be prompted to use it, which is never so of a secret.
        pub prompt: bool = true => Form::Flag;
        /// Whether it waits for its own list to end before it can fire again.
        pub alone: bool = false => Form::Flag;
        /// A name that it shares with other triggers, none of which fires while the list of any is running.
        pub group: String = String::new() => Form::Name;
        /// Whether firing it turns round a running list of its group that has a move with `bounce`.
        pub reverses: bool = false => Form::Flag;
        /// The side from which a line must be crossed, used, shot or bumped, if either will not do.
        pub from: Option<Approach> = None => Form::Choice(&Approach::NAMES), optional;
        /// Who must cross, use or bump the line.
        pub by: Crosser = Crosser::Player => Form::Choice(&Crosser::NAMES);
        /// How near the player must be to use it, in units, if that is less than usual.
        pub reach: Option<f64> = None => Form::Number(crate::limits::DISTANCE), optional;
        /// Whether using it also uses what is next behind it.
        pub passes: bool = false => Form::Flag;
        /// Whether a player whom it teleports kills those who are in the way, and a creature waits for a free place.
        pub telefrag: bool = false => Form::Flag;
        /// Whether its teleports are silent, and lead from its line to another with no change of pace.
        pub seamless: bool = false => Form::Flag;
        /// A sprite that plays at both ends of its teleports.
        pub flare: Option<Texture> = None => Form::Texture, optional;
        /// What [`Trigger::DO`] lists.
        pub actions: Vec<Action> = Vec::new();
    }
}

impl Trigger {
    pub const DO: &TableKey =
        &TableKey::new("do", Form::Special, "The actions, in the order that they happen.").required();

    /// Whether it answers to a creature, or else to the player, who comes from some sides: a bit for each [`Approach`].
    #[cfg(feature = "game")]
    pub fn suits(&self, is_creature: bool, sides: u8) -> bool {
        self.from.is_none_or(|side| sides >> side as u8 & 1 == 1)
            && self.by != if is_creature { Crosser::Player } else { Crosser::Enemies }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Occasion {
    Start,
    Enter,
    Use,
    Shoot,
    Death,
    Cross,
    Stay,
    Bump,
}

impl Occasion {
    pub const ALL: [Self; 8] =
        [Self::Start, Self::Enter, Self::Use, Self::Shoot, Self::Death, Self::Cross, Self::Stay, Self::Bump];
    pub const NAMES: [&str; 8] = ["start", "enter", "use", "shoot", "death", "cross", "stay", "bump"];
}

/// A side of a line. Seen from its front, it runs from left to right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Approach {
    Front,
    Back,
    North,
    East,
    South,
    West,
}

impl Approach {
    pub const ALL: [Self; 6] = [Self::Front, Self::Back, Self::North, Self::East, Self::South, Self::West];
    pub const NAMES: [&str; 6] = ["front", "back", "north", "east", "south", "west"];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crosser {
    Player,
    Enemies,
    Anyone,
}

impl Crosser {
    pub const ALL: [Self; 3] = [Self::Player, Self::Enemies, Self::Anyone];
    pub const NAMES: [&str; 3] = ["player", "enemies", "anyone"];
}
