//! Reads declared keys, by their forms.
//!
//! [`Item::value`] reads the forms that need nothing but the text, `Textures::value` also those with
//! textures, and `Book::value` also those with sounds and names to look up.

use super::item::{Item, Table};
use crate::error::{Problem, quote};
use crate::limits;
use crate::map::form::Form;
use crate::map::key::{Keyed, TableKey};
use crate::map::value::{Field, Items, Value};
use crate::sorting::Arrange;

/// Reads a key's value, or reports why it cannot.
pub type ReadValue<'r> = dyn FnMut(Item, &TableKey) -> Option<Value> + 'r;

impl<'a> Table<'a> {
    /// A declared key. If it is required and missing, that is reported.
    pub fn declared(self, key: &TableKey) -> Option<Item<'a>> {
        if key.is_required {
            self.get(key.name).or_else(|| self.lacks(key.name, Some(key.help)))
        } else {
            self.get(key.name)
        }
    }

    /// Gives `target` the keys that are here, but for those that the caller has `taken` itself. A bad
    /// value is reported and leaves its field as it was, so that reading goes on.
    pub fn read_keys(self, target: &mut dyn Keyed, taken: &[&str], read: &mut ReadValue) {
        for key in target.keys().iter().filter(|key| !taken.contains(&key.name)) {
            if let Some(value) = self.declared(key).and_then(|item| read(item, key)) {
                target.set(key.name, value);
            }
        }
    }
}

pub fn plain(item: Item, key: &TableKey) -> Option<Value> {
    item.value(key)
}

impl Item<'_> {
    pub fn is_none(self, key: &TableKey) -> bool {
        key.is_optional && self.value.as_bool() == Some(false)
    }

    pub fn value(self, key: &TableKey) -> Option<Value> {
        Some(match &key.form {
            _ if self.is_none(key) => Value::None,
            Form::FlagOrAuto if self.value.as_str() == Some("auto") => Value::None,
            Form::Flag | Form::FlagOrAuto => Value::Flag(self.flag()?),
            Form::Number(range) => Value::Number(self.number_in(range.clone())?),
            Form::Height if self.value.is_table() || self.value.is_array() => {
                super::slopes::slope(self)?.to_value()
            }
            Form::Height => Value::Number(self.number_in(limits::COORDINATE)?),
            Form::Aim => Value::Aim(super::rules::moves::aim(self)?),
            Form::Positive => Value::Number(
                Some(self.number()?).filter(|&number| number > 0.0).or_else(|| self.expected("above 0"))?,
            ),
            Form::Count(range) => Value::Count(self.count_in(range.clone())?),
            Form::Pair => self.pair(Item::number)?.to_value(),
            Form::Rect => self.rect()?.to_value(),
            Form::Turn => match self.integer()? {
                degrees if degrees % 90 == 0 => Value::Count((degrees / 90).rem_euclid(4) as u32),
                _ => return self.expected("0, 90, 180 or 270"),
            },
            Form::Color => Value::Count(self.color()?),
            Form::Choice(names) => Value::Text(self.choice(names)?),
            Form::Text => Value::Text(self.text()?.into()),
            Form::Name => Value::Text(self.name()?.into()),
            Form::Names(most) => self.one_or_more(*most, |item| Some(item.name()?.into()))?,
            Form::Words => Value::Text(words(self)?),
            Form::Items => Value::Items(items(self)?),
            Form::Amounts(range) => {
                self.open_table()?;
                let amount = |entry: Item| Some((entry.key.into(), entry.number_in(range.clone())?));
                Value::Amounts(definitions(Some(self)).into_iter().map(amount).collect::<Option<_>>()?)
            }
            _ => unreachable!("`{}` needs its table to be read with the textures or the book", key.name),
        })
    }

    /// A list of names, for which one name may stand, or `false` for none.
    pub fn one_or_more(self, most: usize, mut read: impl FnMut(Self) -> Option<String>) -> Option<Value> {
        let names: Vec<_> = match self.value.as_array() {
            Some(list) if list.len() > most => return self.expected(&format!("at most {most} names long")),
            Some(_) => self.list()?.map(read).collect::<Option<_>>()?,
            None => self.unless_false(&mut read)?.into_iter().collect(),
        };
        Some(names.to_value())
    }

    fn rect(self) -> Option<[u32; 4]> {
        let numbers = self.list()?.map(|number| number.count_in(0..=limits::TEXTURE_SIDE));
        let wrong_length = || Problem::error("`rect` must be four numbers: `[x, y, width, height]`");
        numbers.collect::<Option<Vec<_>>>()?.try_into().ok().or_else(|| self.refuse(wrong_length()))
    }
}

/// The entries of a table such as `[kinds]`, in the order of the file.
pub fn definitions(item: Option<Item>) -> Vec<Item> {
    let mut entries: Vec<_> =
        item.and_then(Item::open_table).into_iter().flat_map(|table| table.entries()).collect();
    if let Some(item) = item.filter(|_| entries.len() > limits::RULES) {
        item.report(Problem::too_large(format!(
            "there are more than the limit of {} {}",
            limits::RULES,
            item.key
        )));
        entries.clear();
    }
    entries.retain(|entry| {
        let is_name = (1..=limits::NAME_BYTES).contains(&entry.key.len());
        if !is_name {
            let message = format!("{} must be a name of 1 to {} bytes", quote(entry.key), limits::NAME_BYTES);
            entry.report.add_at(entry.key_place, Problem::error(message));
        }
        is_name
    });
    entries.arrange_by_key(|entry| entry.key_place.as_ptr().addr());
    entries
}

pub fn items(item: Item) -> Option<Items> {
    item.open_table()?;
    let entries = definitions(Some(item)).into_iter();
    entries.map(|entry| Some((entry.key.into(), entry.count_in(limits::COUNT)?))).collect()
}

/// Words for the player.
pub fn words(item: Item) -> Option<String> {
    let text = item.text()?;
    if text.len() > limits::WORDS_BYTES {
        return item.expected(&format!("at most {} bytes long", limits::WORDS_BYTES));
    }
    Some(text.into())
}
