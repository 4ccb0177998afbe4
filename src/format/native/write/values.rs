//! Writes declared keys, by their forms.

use super::keys::{Keys, color, list, number, string};
use super::names::Names;
use crate::error::Result;
use crate::format::native::textures::SIDES;
use crate::map::form::Form;
use crate::map::key::{Keyed, TableKey};
use crate::map::moves::{Aim, Mark};
use crate::map::value::{Field, Value};
use crate::map::{Cell, CellKey, Slope};
use crate::sound::Origin;

impl Names<'_> {
    /// The keys of `own` that are required or differ from those of `plain`, but for those that the caller has `taken`.
    pub fn keys(&mut self, own: &dyn Keyed, plain: &dyn Keyed, taken: &[&str]) -> Result<Keys> {
        self.chosen(own, |key, value| {
            !taken.contains(&key.name) && (key.is_required || *value != plain.get(key.name))
        })
    }

    /// As [`keys`](Self::keys), with the defaults too, for a table that is there to be tuned.
    pub fn all_keys(&mut self, own: &dyn Keyed, plain: &dyn Keyed) -> Result<Keys> {
        self.chosen(own, |key, value| *value != Value::None || *value != plain.get(key.name))
    }

    fn chosen(&mut self, own: &dyn Keyed, is_written: impl Fn(&TableKey, &Value) -> bool) -> Result<Keys> {
        let mut keys = Keys::default();
        for key in own.keys() {
            let value = own.get(key.name);
            if is_written(key, &value) {
                keys.put(key.name, self.value(&value, &key.form)?);
            }
        }
        Ok(keys)
    }

    /// Of two keys with one name, only the later is written.
    pub fn cell_keys(&mut self, all: impl IntoIterator<Item = CellKey>) -> Result<Keys> {
        let (all, mut keys): (Vec<_>, _) = (all.into_iter().collect(), Keys::default());
        for TableKey { name, form, .. } in Cell::KEYS {
            if let Some(key) = all.iter().rfind(|key| key.name() == *name) {
                keys.put(name, self.value(&key.value(), form)?);
            }
        }
        Ok(keys)
    }

    pub fn value(&mut self, value: &Value, form: &Form) -> Result<String> {
        Ok(match (value, form) {
            (Value::None, Form::Wall) => "0".into(),
            (Value::None, Form::Ceiling) => string("sky"),
            (Value::None, Form::FlagOrAuto) => string("auto"),
            (Value::None, _) => "false".into(),
            (Value::Flag(flag), _) => flag.to_string(),
            (Value::Number(value), _) => number(*value),
            (Value::Count(rgb), Form::Color) => color(*rgb),
            (Value::Count(quarters), Form::Turn) => (90 * quarters).to_string(),
            (Value::Count(count), _) => count.to_string(),
            (Value::Text(text), _) => string(text),
            (Value::Slope(slope), _) => sloped(slope),
            (Value::Aim(Aim { to: Mark::Base, by }), _) => number(*by),
            (Value::Aim(Aim { to, by: 0.0 }), _) => self.value(&to.to_value(), form)?,
            (Value::Aim(Aim { to, by }), _) => {
                self.table([("to", to.to_value()), ("by", by.to_value())].into_iter())?
            }
            (Value::Texture(texture), _) => self.of(texture)?,
            (Value::Sound(sound), _) => match &sound.origin {
                Origin::BuiltIn(name) => string(name),
                Origin::File(path) => self.path(path, &[])?,
            },
            (Value::List(sides), Form::Wall) if sides.iter().all(|side| *side == sides[0]) => {
                self.value(&sides[0], form)?
            }
            (Value::List(sides), Form::Wall) => self.table(SIDES.into_iter().zip(sides.iter().cloned()))?,
            (Value::List(names), Form::References(..)) if names.len() == 1 => self.value(&names[0], form)?,
            (Value::List(values), _) => {
                list(&values.iter().map(|value| self.value(value, form)).collect::<Result<Vec<_>>>()?)
            }
            (Value::Items(items), _) => {
                self.table(items.iter().map(|(name, it)| (&**name, it.to_value())))?
            }
            (Value::Amounts(amounts), _) => {
                self.table(amounts.iter().map(|(name, it)| (&**name, it.to_value())))?
            }
            (Value::Icons(icons), _) => {
                self.table(icons.iter().map(|(name, it)| (&**name, it.to_value())))?
            }
            (Value::Sounds(sounds), _) => {
                self.table(sounds.iter().map(|(name, it)| (&**name, it.to_value())))?
            }
        })
    }

    fn table<'k>(&mut self, entries: impl Iterator<Item = (&'k str, Value)>) -> Result<String> {
        let mut keys = Keys::default();
        for (name, value) in entries {
            keys.put(name, self.value(&value, &Form::Special)?);
        }
        Ok(keys.inline())
    }
}

fn sloped(slope: &Slope) -> String {
    let numbers = |all: &[f64]| list(&all.iter().map(|&it| number(it)).collect::<Vec<_>>());
    let mut keys = Keys::default();
    match *slope {
        Slope::WestToEast([west, east]) => keys.put("west", number(west)).put("east", number(east)).inline(),
        Slope::NorthToSouth([north, south]) => {
            keys.put("north", number(north)).put("south", number(south)).inline()
        }
        Slope::Through(points) => list(&points.map(|point| numbers(&point))),
        Slope::Corners(heights) => keys.put("corners", numbers(&heights)).inline(),
    }
}
