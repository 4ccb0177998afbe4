//! What a trigger can do.

use super::form::Form;
use super::key::TableKey;
use super::moves::{Aim, Route, Way};
use super::sort::Sort;
use super::value::{Field, Items, Value};
use super::{CellKey, Facade};
use crate::limits;
use crate::sky::Sky;
use crate::sound::Sound;

/// Defines [`Action`] with the keys of each variant, one for each field. The first is its verb.
///
/// The special ones have code of their own in the reader and the writer. A snapshot holds an action's fields in
/// order, so a new key for one takes a new variant.
macro_rules! actions {
    (
        with one key {$(
            #[doc = $help:literal] $single:ident($verb:literal: $type:ty => $form:expr);
        )*}
        with several {$(
            $several:ident {$(
                #[doc = $field_help:literal]
                $field:ident($name:literal: $field_type:ty => $field_form:expr $(, $mark:ident)*);
            )+}
        )*}
        special {$(
            #[doc = $special_help:literal] $special:ident $(($($part:ident: $held:ty),*))? = $special_verb:literal;
        )*}
        with no key {$(
            #[doc = $mark_help:literal] $keyless:ident $(($($mark_part:ident: $mark_held:ty),*))?;
        )*}
    ) => {
        #[derive(Clone, Debug)]
        pub enum Action {
            $(#[doc = $help] $single($type),)*
            $($several { $(#[doc = $field_help] $field: $field_type),+ },)*
            $(#[doc = $special_help] $special $(($($held),*))?,)*
            $(#[doc = $mark_help] $keyless $(($($mark_held),*))?,)*
        }

        crate::codec::variants!(Action {
            $($single(value),)* $($several { $($field),+ },)* $($special $(($($part),*))?,)*
            $($keyless $(($($mark_part),*))?,)*
        });

        impl Action {
            /// The keys of each action.
            pub const KEYS: &[&[TableKey]] = &[
                $(&[TableKey::new($verb, $form, $help)],)*
                $(&[$(TableKey::new($name, $field_form, $field_help)$(.$mark())*),+],)*
                $(&[TableKey::new($special_verb, Form::Special, $special_help)],)*
            ];

            /// One that is not special, from a value for each of its keys.
            pub fn new(verb: &str, values: Vec<Value>) -> Self {
                let mut values = values.into_iter();
                let mut next = || values.next().unwrap_or(Value::None);
                match verb {
                    $($verb => Self::$single(next().into_field()),)*
                    $(_ if verb == [$($name),+][0] => Self::$several { $($field: next().into_field()),+ },)*
                    _ => unreachable!("`{verb}` is special"),
                }
            }

            /// Its keys, and the value of each unless it is special.
            pub fn values(&self) -> (&'static [TableKey], Vec<Value>) {
                let (verb, values) = match self {
                    $(Self::$single(value) => ($verb, vec![value.to_value()]),)*
                    $(Self::$several { $($field),+ } => ([$($name),+][0], vec![$($field.to_value()),+]),)*
                    $(Self::$special { .. } => ($special_verb, Vec::new()),)*
                    $(Self::$keyless { .. })|* => unreachable!("it has no key of its own"),
                };
                (Self::KEYS.iter().find(|keys| keys[0].name == verb).expect("each has its keys"), values)
            }
        }
    };
}

actions! {
    with one key {
        /// Opens the doors, lifts and push walls of this name.
        Open("open": String => Form::Reference(Sort::Mover));
        /// Shuts the doors of this name, and sends its lifts back.
        Close("close": String => Form::Reference(Sort::Mover));
        /// Removes the things, lights and sounds of this name.
        Remove("remove": String => Form::Reference(Sort::Removable));
        /// Gives the player these items.
        Give("give": Items => Form::Items);
        /// Takes these items from the player.
        Take("take": Items => Form::Items);
        /// Shows this message.
        Say("say": String => Form::Words);
        /// Plays this sound.
        Sound("sound": Option<Sound> => Form::Sound);
        /// Stops the moves and fades of this name, and the lists that wait for them.
        Stop("stop": String => Form::Reference(Sort::Movable([false; 3])));
        /// Delays the rest of the list by so many seconds, or until nothing of this name is moving.
        Wait("wait": f64 => Form::Number(limits::SECONDS));
    }
    with several {
        Spawn {
            /// Adds things of this kind.
            kind("spawn": String => Form::Reference(Sort::Spawned));
            /// The name of the places where they appear.
            at("at": String => Form::Reference(Sort::Place), required);
        }
        Teleport {
            /// Moves the player to the one place of this name.
            to("teleport": String => Form::Reference(Sort::Destination));
            /// Where the player then faces.
            heading("heading": Option<f64> => Form::Number(limits::ANGLE));
        }
        Move {
            /// Starts the floors, ceilings or tops of this name moving.
            name("move": String => Form::Reference(Sort::Movable([false; 3])));
            /// Where its floors go.
            floor_height("floor_height": Option<Aim> => Form::Aim);
            /// Where its ceilings go.
            ceiling_height("ceiling_height": Option<Aim> => Form::Aim);
            /// Where the tops of its walls and slabs go.
            top("top": Option<Aim> => Form::Aim);
            /// The units that they go in a second.
            speed("speed": Option<f64> => Form::Number(limits::MOVE_SPEED));
            /// The health that one who is in the way loses each second.
            crush("crush": Option<u32> => Form::Count(limits::COUNT));
            /// What is heard as it starts, in place of the sound of a lift.
            sound("sound": Option<Sound> => Form::Sound);
            /// Whether nothing is heard.
            quiet("quiet": Option<bool> => Form::Flag);
            /// What is heard as it ends, if the list waits for that.
            end_sound("end_sound": Option<Sound> => Form::Sound);
            /// The only way that a plane goes, so that one whose goal lies the other way is left alone.
            way("way": Option<Way> => Form::Choice(&Way::NAMES));
            /// Whether all the shapes of the name share their neighbours, and wait together.
            together("together": Option<bool> => Form::Flag);
            /// Whether the list starts over if someone is in the way while it waits for the move.
            bounce("bounce": Option<bool> => Form::Flag);
        }
        Paint {
            /// Changes the textures on the faces of the lines of this name.
            name("paint": String => Form::Reference(Sort::Line));
            /// The new ones for their fronts.
            front("front": Option<Box<Facade>> => Form::Facade);
            /// The new ones for their backs.
            back("back": Option<Box<Facade>> => Form::Facade);
        }
        Fade {
            /// Changes the light of the cells and shapes of this name by degrees.
            name("fade": String => Form::Reference(Sort::Movable([false; 3])));
            /// The brightness that they come to.
            light("light": f64 => Form::Number(limits::FRACTION), required);
            /// How long that takes.
            seconds("seconds": Option<f64> => Form::Number(limits::SECONDS));
        }
    }
    special {
        /// Gives the cells or shapes of this name the cell keys that stand beside it.
        Set(name: String, keys: Vec<CellKey>) = "set";
        /// Changes the sky to an image, or to a table of the sky's keys.
        Sky(sky: Box<Sky>) = "sky";
        /// Starts the list over, on the next tick at the soonest.
        Again = "again";
        /// Leaves for the level with this entry in `levels`, or with `true` for the next.
        Exit(level: Option<String>) = "exit";
        /// Wins the game, whichever level this is.
        Win = "win";
        /// Shows this question, and runs the actions of the one of its `choices` that the player picks.
        Ask(text: String) = "ask";
    }
    with no key {
        /// A `wait` for a name.
        Await(name: String);
        /// Follows an `Ask`, once for each choice, and is followed by that one's actions. So a list stays flat.
        Choice(label: String);
        /// Follows the last choice's actions.
        Asked;
    }
}

impl Action {
    /// For a place in a list that is just inside a question, the places of its later `Choice`s and of its `Asked`.
    pub fn turns(actions: &[Self], inside: usize) -> impl Iterator<Item = usize> {
        let mut depth = 0;
        let within = (inside..).zip(actions.iter().skip(inside)).map_while(move |(place, action)| {
            let is_turn = depth == 0 && matches!(action, Self::Choice(_) | Self::Asked);
            let is_within = depth >= 0;
            depth += i32::from(matches!(action, Self::Ask(_))) - i32::from(matches!(action, Self::Asked));
            is_within.then_some(is_turn.then_some(place))
        });
        within.flatten()
    }

    /// For a `move`, its name and its aims for the floor, the ceiling and the top.
    pub fn aims(&self) -> Option<(&str, [Option<Aim>; 3])> {
        let Self::Move { name, floor_height, ceiling_height, top, .. } = self else { return None };
        Some((name, [*floor_height, *ceiling_height, *top]))
    }

    /// For a `move`, its name and its route.
    pub fn route(&self) -> Option<(&str, Route)> {
        let (Some((name, aims)), &Self::Move { way, together, .. }) = (self.aims(), self) else {
            return None;
        };
        Some((name, Route { aims, way, is_together: together == Some(true) }))
    }
}
