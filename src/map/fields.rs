//! How the map's own types pass as a key's [`Value`].

use std::collections::BTreeMap;

use super::face::{Align, Reading};
use super::key::{Keyed, TableKey};
use super::moves::{Aim, Mark, Opens, Way};
use super::slope::Slope;
use super::trigger::{Approach, Crosser, Occasion};
use super::value::{Field, Value};
use super::{Facade, Wave};
use crate::math::Axis;
use crate::sky::{Convention, Filter, Layout};
use crate::sorting::Inserted;
use crate::texture::{Peg, Texture};

/// A face of a line is the table of the textures that it has.
impl Field for Box<Facade> {
    fn to_value(&self) -> Value {
        let given = |key: &TableKey| Some((key.name.into(), Texture::from_value(self.get(key.name))?));
        Value::Icons(Facade::KEYS.iter().filter_map(given).inserted())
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
chosen!(Align, Reading);

impl Axis {
    const ALL: [Self; 2] = [Self::X, Self::Y];
    pub(crate) const NAMES: [&str; 2] = ["x", "y"];
}

impl Field for Slope {
    fn to_value(&self) -> Value {
        Value::Slope(Box::new(*self))
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Slope(slope) = value { Some(*slope) } else { None }
    }
}

impl Field for Aim {
    fn to_value(&self) -> Value {
        Value::Aim(*self)
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Aim(aim) = value { Some(aim) } else { None }
    }
}
