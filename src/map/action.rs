//! What a trigger can do.

use super::CellKey;
use super::key::{Form, Key, Sort};
use super::trigger::Items;
use super::value::{Field, Value};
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
    ) => {
        #[derive(Clone, Debug)]
        pub enum Action {
            $(#[doc = $help] $single($type),)*
            $($several { $(#[doc = $field_help] $field: $field_type),+ },)*
            $(#[doc = $special_help] $special $(($($held),*))?,)*
        }

        crate::codec::variants!(Action {
            $($single(value),)* $($several { $($field),+ },)* $($special $(($($part),*))?,)*
        });

        impl Action {
            /// The keys of each action.
            pub const KEYS: &[&[Key]] = &[
                $(&[Key::new($verb, $form, $help)],)*
                $(&[$(Key::new($name, $field_form, $field_help)$(.$mark())*),+],)*
                $(&[Key::new($special_verb, Form::Special, $special_help)],)*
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
            pub fn values(&self) -> (&'static [Key], Vec<Value>) {
                let (verb, values) = match self {
                    $(Self::$single(value) => ($verb, vec![value.to_value()]),)*
                    $(Self::$several { $($field),+ } => ([$($name),+][0], vec![$($field.to_value()),+]),)*
                    $(Self::$special { .. } => ($special_verb, Vec::new()),)*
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
        /// Delays the rest of the list by so many seconds.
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
    }
}
