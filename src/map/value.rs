//! A key's value on its way between a file and a field.

use std::collections::BTreeMap;

use super::key::{Form, Key, Keyed};
use super::light::Name;
use super::moves::{Aim, Mark, Opens, Way};
use super::rules::{Amounts, Sounds};
use super::trigger::{Approach, Crosser, Items, Occasion};
use super::{Facade, Slope, Wave};
use crate::error::{Error, Result, check_range};
use crate::limits;
use crate::math::Axis;
use crate::sky::{Convention, Filter, Layout};
use crate::sound::Sound;
use crate::texture::{Peg, Texture};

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

/// A face of a line is the table of the textures that it has.
impl Field for Box<Facade> {
    fn to_value(&self) -> Value {
        let given = |key: &Key| Some((key.name.into(), Texture::from_value(self.get(key.name))?));
        Value::Icons(Facade::KEYS.iter().filter_map(given).collect())
    }

    fn from_value(value: Value) -> Option<Self> {
        let mut facade = Self::default();
        BTreeMap::from_value(value)?
            .into_iter()
            .for_each(|(name, it): (String, Texture)| facade.set(&name, it.to_value()));
        Some(facade)
    }
}

/// For enums with the constants `ALL` and `NAMES`, both in the order of the variants.
macro_rules! chosen {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn to_value(&self) -> Value {
                Value::Text(Self::NAMES[*self as usize].into())
            }

            fn from_value(value: Value) -> Option<Self> {
                let name = String::from_value(value)?;
                Self::NAMES.iter().position(|known| *known == name).map(|index| Self::ALL[index])
            }
        }
    )*};
}

chosen!(Way, Approach, Crosser, Mark, Opens, Axis, Wave, Peg, Occasion, Filter, Layout, Convention);
chosen!(super::face::Align, super::face::Reading);

impl Axis {
    const ALL: [Self; 2] = [Self::X, Self::Y];
    pub(crate) const NAMES: [&str; 2] = ["x", "y"];
}
