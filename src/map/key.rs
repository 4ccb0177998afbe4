//! The keys of the map format, each declared once.
//!
//! A key is one entry of a [`declare!`] block:
//!
//! ```text
//! /// The distance at which it has faded to nothing.
//! pub radius: f64 = 5.0 => Form::Number(limits::LIGHT_RADIUS);
//! ```
//!
//! That gives a field with its default, and a [`TableKey`] of the same name whose help is the first line
//! of the comment. The reader, the writer, Tiled's properties and the hints for a misspelt name all
//! work from those keys, and pass a field's content around as a [`Value`].

use super::form::Form;
use super::value::Value;

/// One key of a table.
pub struct TableKey {
    pub name: &'static str,
    pub form: Form,
    /// One plain sentence for the author of a map.
    pub help: &'static str,
    pub is_required: bool,
    /// Whether `false` stands for none, which takes back a value that would be inherited.
    pub is_optional: bool,
}

impl TableKey {
    pub const fn new(name: &'static str, form: Form, help: &'static str) -> Self {
        Self { name, form, help: help.trim_ascii(), is_required: false, is_optional: false }
    }

    pub const fn required(mut self) -> Self {
        self.is_required = true;
        self
    }

    pub const fn optional(mut self) -> Self {
        self.is_optional = true;
        self
    }

    pub fn find<'k>(keys: impl IntoIterator<Item = &'k Self>, name: &str) -> Option<&'k Self> {
        keys.into_iter().find(|key| key.name == name)
    }

    /// `N` is the number of the keys.
    pub const fn names<const N: usize>(keys: &[Self]) -> [&'static str; N] {
        let (mut names, mut index) = ([""; N], 0);
        while index < N {
            names[index] = keys[index].name;
            index += 1;
        }
        names
    }
}

/// A struct whose fields can be reached by the names of their keys.
pub trait Keyed {
    fn keys(&self) -> &'static [TableKey];

    /// `name` is that of one of its keys.
    fn get(&self, name: &str) -> Value;

    /// `value` has the form of that key.
    fn set(&mut self, name: &str, value: Value);
}

/// Makes keys of some fields of a struct that is defined elsewhere. After a key's [`Form`] may come
/// `required` or `optional`.
macro_rules! keyed {
    ($struct:ident { $(#[doc = $help:literal] $field:ident => $form:expr $(, $mark:ident)*;)* }) => {
        impl $struct {
            pub(crate) const KEYS: &[$crate::map::key::TableKey] =
                &[$($crate::map::key::TableKey::new(stringify!($field), $form, $help)$(.$mark())*),*];

            /// Checks each value on its own, without allocating.
            #[allow(dead_code, reason = "what only the reader makes is checked as it is read")]
            pub(crate) fn check_ranges(&self) -> $crate::error::Result<()> {
                $($crate::map::value::Field::check(&self.$field, stringify!($field), &const { $form })?;)*
                Ok(())
            }
        }

        impl $crate::map::key::Keyed for $struct {
            fn keys(&self) -> &'static [$crate::map::key::TableKey] {
                Self::KEYS
            }

            fn get(&self, name: &str) -> $crate::map::value::Value {
                match name {
                    $(stringify!($field) => $crate::map::value::Field::to_value(&self.$field),)*
                    _ => unreachable!("`{name}` is not declared"),
                }
            }

            fn set(&mut self, name: &str, value: $crate::map::value::Value) {
                match name {
                    $(stringify!($field) => self.$field = value.into_field(),)*
                    _ => unreachable!("`{name}` is not declared"),
                }
            }
        }
    };
}

/// Defines a struct and its keys. A field with no `=>` is no key.
///
/// The defaults make the function `plain`, whose parameters they may use. A field that an older snapshot
/// lacks is taken from the value after `stored`.
macro_rules! declare {
    (
        $(#[$attribute:meta])*
        pub struct $struct:ident, plain($($parameter:ident: $parameter_type:ty),*), stored($base:expr) {$(
            #[doc = $help:literal]
            $(#[doc = $more:literal])*
            $vis:vis $field:ident: $type:ty = $default:expr $(=> $form:expr $(, $mark:ident)*)?;
        )*}
    ) => {
        $(#[$attribute])*
        pub struct $struct {
            $(#[doc = $help] $(#[doc = $more])* $vis $field: $type,)*
        }

        impl $struct {
            /// One with no key given.
            pub(crate) fn plain($($parameter: $parameter_type),*) -> Self {
                Self { $($field: $default),* }
            }
        }

        $crate::map::key::keyed!($struct { $($(#[doc = $help] $field => $form $(, $mark)*;)?)* });
        $crate::codec::record!($struct { $($field,)* ..$base });
    };
}

pub(crate) use {declare, keyed};
