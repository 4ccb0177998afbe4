//! A key's value on its way between a file and a field.

use std::collections::BTreeMap;

use super::Slope;
use super::form::Form;
use super::light::Name;
use super::moves::Aim;
use crate::error::{Error, Result, check_range};
use crate::limits;
use crate::sound::Sound;
use crate::texture::Texture;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Flag(bool),
    Number(f64),
    /// A colour is one too.
    Count(u32),
    /// A choice is its name.
    Text(String),
    Slope(Box<Slope>),
    Aim(Aim),
    Texture(Texture),
    Sound(Sound),
    List(Vec<Value>),
    Items(Items),
    Amounts(Amounts),
    Icons(BTreeMap<String, Texture>),
    Sounds(Sounds),
}

impl Value {
    pub fn into_field<T: Field>(self) -> T {
        T::from_value(self).expect("a key's form suits the type of its field")
    }
}

/// Two sounds are the same to a map if they come from the same place.
impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        self.origin == other.origin
    }
}

/// A type that a key's field can have.
pub trait Field: Sized {
    fn to_value(&self) -> Value;

    fn from_value(value: Value) -> Option<Self>;

    /// Fails on a value that the key's form does not allow, since a program can put anything in a field.
    fn check(&self, _key: &str, _form: &Form) -> Result<()> {
        Ok(())
    }
}

/// For the types that a variant holds as they are. More of the trait's methods may follow each.
macro_rules! held {
    ($($variant:ident($type:ty) { $($more:item)* })*) => {$(
        impl Field for $type {
            fn to_value(&self) -> Value {
                Value::$variant(Clone::clone(self))
            }

            fn from_value(value: Value) -> Option<Self> {
                if let Value::$variant(held) = value { Some(held) } else { None }
            }

            $($more)*
        }
    )*};
}

held! {
    Flag(bool) {}
    Texture(Texture) {}
    Sound(Sound) {}
    Items(Items) {}
    Amounts(Amounts) {}
    Icons(BTreeMap<String, Texture>) {}
    Sounds(Sounds) {}
    Number(f64) {
        fn check(&self, key: &str, form: &Form) -> Result<()> {
            match form {
                Form::Number(range) => check_range(key, *self, range.clone()),
                Form::Height => check_range(key, *self, limits::COORDINATE),
                _ => Ok(()),
            }
        }
    }
    Count(u32) {
        fn check(&self, key: &str, form: &Form) -> Result<()> {
            let Form::Count(range) = form else { return Ok(()) };
            check_range(key, (*self).into(), (*range.start()).into()..=(*range.end()).into())
        }
    }
}

/// No text is the same as an empty one.
impl Field for String {
    fn to_value(&self) -> Value {
        Value::Text(self.clone())
    }

    fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::None => Some(Self::new()),
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    fn check(&self, key: &str, form: &Form) -> Result<()> {
        if matches!(form, Form::Name) && self.len() > limits::NAME_BYTES {
            let message = format!("`{key}` must be a name of at most {} bytes", limits::NAME_BYTES);
            return Err(Error::new(message).about_keys(&[key]));
        }
        Ok(())
    }
}

impl Field for Name {
    fn to_value(&self) -> Value {
        Value::Text(self.as_str().into())
    }

    fn from_value(value: Value) -> Option<Self> {
        Self::new(&String::from_value(value)?)
    }
}

impl<T: Field> Field for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::None, T::to_value)
    }

    fn from_value(value: Value) -> Option<Self> {
        if value == Value::None { Some(None) } else { T::from_value(value).map(Some) }
    }

    fn check(&self, key: &str, form: &Form) -> Result<()> {
        self.as_ref().map_or(Ok(()), |value| value.check(key, form))
    }
}

impl<T: Field> Field for Vec<T> {
    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::List(list) = value else { return None };
        list.into_iter().map(T::from_value).collect()
    }
}

impl<T: Field, const N: usize> Field for [T; N] {
    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: Value) -> Option<Self> {
        Vec::from_value(value)?.try_into().ok()
    }
}

/// Counts, by the items' names.
pub type Items = BTreeMap<String, u32>;

/// By the occasion. `None` silences one that would be inherited.
pub type Sounds = BTreeMap<String, Option<Sound>>;
/// By the item.
pub type Amounts = BTreeMap<String, f64>;
