//! What a line's special does, and what sets it off. Speeds are in Doom's units a tic, and waits in tics.

use crate::map::moves::{Mark, Way};

#[derive(Clone, Copy)]
pub struct Special {
    pub cause: Cause,
    pub effect: Effect,
    /// That of the sectors that it works on. With none it works on the one behind its line.
    pub tag: Option<i32>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Cause {
    pub activation: Activation,
    pub repeats: bool,
    pub by_player: bool,
    pub by_monsters: bool,
    pub lock: Option<Lock>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lock {
    /// An item.
    TableKey(&'static str),
    AnyKey,
    /// A key of each colour, or all six.
    Colours,
    AllKeys,
}

#[derive(Clone, Copy)]
pub enum Effect {
    Door(Swing, f64),
    /// It goes somewhere, waits and comes back.
    Lift {
        there: Shift,
        wait: f64,
    },
    /// It goes between the lowest floor, less a lip, and the highest.
    Perpetual {
        speed: f64,
        wait: f64,
        lip: f64,
    },
    Move(Shift),
    /// The ceiling's, and then the floor's.
    Both(Shift, Shift),
    /// The ceiling keeps its distance from the floor.
    Elevator(Shift),
    Crusher {
        speeds: [f64; 2],
        /// How far over the floor it stops.
        lip: f64,
        blow: f64,
        is_silent: bool,
        is_endless: bool,
    },
    /// Stops a perpetual lift or a crusher.
    Stop(Plane),
    Stairs {
        rise: f64,
        speed: f64,
        crushes: bool,
        over_any_flat: bool,
    },
    /// With the speeds of its pillar and its ring.
    Donut([f64; 2]),
    Change(Change),
    Light(Lighting),
    Teleport {
        to: Destination,
        is_silent: bool,
    },
    Exit(Onward),
}

/// Where an exit leads.
#[derive(Clone, Copy)]
pub enum Onward {
    Usual,
    Secret,
    /// To the level `MAPnn` of this number.
    To(u32),
    /// Past the WAD's last level.
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Swing {
    Open,
    Close,
    /// Each of these two has its wait between.
    OpenClose(f64),
    CloseOpen(f64),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Plane {
    Floor,
    Ceiling,
}

#[derive(Clone, Copy)]
pub struct Shift {
    pub plane: Plane,
    /// If its goal lies the other way, it jumps there.
    pub way: Option<Way>,
    pub goal: Goal,
    pub speed: f64,
    /// What it takes from those whom it crushes, in each [`BLOW_TICS`]. With 0 it waits for them.
    pub blow: f64,
    pub change: Option<Change>,
}

#[derive(Clone, Copy)]
pub enum Goal {
    /// So far above a mark.
    At(Mark, f64),
    /// As far as the shortest texture on its steps is tall.
    ByTexture,
    /// The floor before the line.
    Front,
}

/// A plane takes the flat of a model.
#[derive(Clone, Copy)]
pub struct Change {
    /// Whether the model is the neighbour that is level with it at last, and not the sector before the line.
    pub is_numeric: bool,
    pub harm: Harm,
    /// Whether it comes at the end of a move.
    pub is_late: bool,
}

/// What a change does to the harm that a floor does.
#[derive(Clone, Copy)]
pub enum Harm {
    Kept,
    Cleared,
    Copied,
}

#[derive(Clone, Copy)]
pub enum Lighting {
    Level(i32),
    Brightest,
    Darkest,
    Strobe,
}

#[derive(Clone, Copy)]
pub enum Destination {
    /// The mark with this id, or any if that is 0.
    Mark(i32, Bearing),
    /// The line with this id, which is left by its front unless it is reversed.
    Line { id: i32, is_reversed: bool },
}

/// The way that one goes on from a mark, after a silent teleport straight over its line.
#[derive(Clone, Copy)]
pub enum Bearing {
    /// As the mark faces.
    Marked,
    /// Boom turns by as much the other way, and its levels are built for that.
    Mirrored,
    Kept,
}

/// The health that a crusher takes in each blow, unless its line says, and the tics between blows.
pub const BLOW: f64 = 10.0;
pub const BLOW_TICS: f64 = 4.0;
/// The speed of what takes no time.
pub const AT_ONCE: f64 = 65_536.0;

pub const fn floor(way: Way, to: Mark, by: f64, speed: f64) -> Shift {
    Shift { plane: Plane::Floor, way: Some(way), goal: Goal::At(to, by), speed, blow: 0.0, change: None }
}

pub const fn ceiling(way: Way, to: Mark, by: f64, speed: f64) -> Shift {
    Shift { plane: Plane::Ceiling, ..floor(way, to, by, speed) }
}

impl Shift {
    /// One that Boom's generalised numbers and ZDoom's generic specials describe. Their six `target`s are marks, and
    /// any other goes `by` a distance. `change` has two bits for what is changed, and a third for the model.
    pub fn generalised(
        plane: Plane,
        is_up: bool,
        (target, by): (usize, f64),
        speed: f64,
        change: usize,
    ) -> Self {
        use Mark::*;
        let (way, by) = if is_up { (Way::Up, by) } else { (Way::Down, -by) };
        let next = |down, up| if is_up { up } else { down };
        let marks = match plane {
            Plane::Floor => {
                [HighestFloor, LowestFloor, next(NextFloorDown, NextFloorUp), LowestCeiling, Ceiling]
            }
            Plane::Ceiling => {
                [HighestCeiling, LowestCeiling, next(NextCeilingDown, NextCeilingUp), HighestFloor, Floor]
            }
        };
        let goal = match target {
            0..5 => Goal::At(marks[target], 0.0),
            5 => Goal::ByTexture,
            _ => Goal::At(Here, by),
        };
        let harm = [None, Some(Harm::Cleared), Some(Harm::Kept), Some(Harm::Copied)][change & 3];
        let change = harm.map(|harm| Change { is_numeric: change & 4 != 0, harm, is_late: true });
        Self { plane, way: Some(way), goal, speed, blow: 0.0, change }
    }

    pub const fn crushing(self, blow: f64) -> Self {
        Self { blow, ..self }
    }

    pub const fn either_way(self) -> Self {
        Self { way: None, ..self }
    }

    pub const fn to(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// It takes the flat before the line as it starts.
    pub const fn like_front(self, harm: Harm) -> Self {
        Self { change: Some(Change { is_numeric: false, harm, is_late: false }), ..self }
    }

    /// It becomes like the neighbour that it ends level with.
    pub const fn like_neighbour(self) -> Self {
        Self { change: Some(Change { is_numeric: true, harm: Harm::Copied, is_late: true }), ..self }
    }
}

impl Lock {
    pub const COLOURS: [&str; 3] = ["red-key", "blue-key", "yellow-key"];
    pub const KEYS: [&str; 6] =
        ["red-card", "blue-card", "yellow-card", "red-skull", "blue-skull", "yellow-skull"];
}

#[derive(Clone, Copy, PartialEq)]
pub enum Activation {
    Cross,
    Use,
    Shoot,
    /// Walking into it.
    Bump,
}
