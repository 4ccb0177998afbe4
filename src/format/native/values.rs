//! Reads declared keys, by their forms.
//!
//! [`Item::value`] reads the forms that need nothing but the text, [`Textures::value`] also those with
//! textures, and [`Book::value`] also those with sounds and names to look up.

use super::item::{Item, Table};
use super::rules::book::{self, Book};
use super::textures::{SIDES, Textures};
use crate::error::Problem;
use crate::limits;
use crate::map::Facade;
use crate::map::key::{Form, Key, Keyed};
use crate::map::value::{Field, Value};
use crate::texture::{Texture, builtin};

/// Reads a key's value, or reports why it cannot.
pub type ReadValue<'r> = dyn FnMut(Item, &Key) -> Option<Value> + 'r;

/// The names of several lists of keys.
pub fn names(lists: &[&[Key]]) -> Vec<&'static str> {
    lists.iter().copied().flatten().map(|key| key.name).collect()
}

impl<'a> Table<'a> {
    /// A declared key. If it is required and missing, that is reported.
    pub fn declared(self, key: &Key) -> Option<Item<'a>> {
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

pub fn plain(item: Item, key: &Key) -> Option<Value> {
    item.value(key)
}

impl Item<'_> {
    fn is_none(self, key: &Key) -> bool {
        key.is_optional && self.value.as_bool() == Some(false)
    }

    pub fn value(self, key: &Key) -> Option<Value> {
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
            Form::Words => Value::Text(book::words(self)?),
            Form::Items => Value::Items(book::items(self)?),
            Form::Amounts(range) => {
                self.open_table()?;
                let amount = |entry: Item| Some((entry.key.into(), entry.number_in(range.clone())?));
                Value::Amounts(book::definitions(Some(self)).into_iter().map(amount).collect::<Option<_>>()?)
            }
            _ => unreachable!("`{}` needs its table to be read with the textures or the book", key.name),
        })
    }

    /// A list of names, for which one name may stand, or `false` for none.
    fn one_or_more(self, most: usize, mut read: impl FnMut(Self) -> Option<String>) -> Option<Value> {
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

impl Textures<'_> {
    pub fn value(&mut self, item: Item, key: &Key) -> Option<Value> {
        Some(match key.form {
            _ if item.is_none(key) => Value::None,
            Form::Clouds if item.value.as_bool() == Some(true) => builtin::named("clouds").to_value(),
            Form::Texture if key.is_optional && item.value.get("lump").is_some() => {
                self.lump(item)?.to_value()
            }
            Form::Texture | Form::Clouds => Value::Texture(self.read(item)),
            Form::Wall => self.wall(item)?.to_value(),
            Form::Ceiling => self.ceiling(item).to_value(),
            Form::Outline => Value::List(match item.value.as_array() {
                Some(list) if list.is_empty() => {
                    return item.expected("a texture, or a list with one for each edge");
                }
                Some(_) => item.list()?.map(|edge| Value::Texture(self.read(edge))).collect(),
                None => vec![Value::Texture(self.read(item))],
            }),
            Form::Facade => {
                let mut facade = Box::new(Facade::default());
                item.table(&names(&[Facade::KEYS]))?
                    .read_keys(&mut *facade, &[], &mut |item, key| self.value(item, key));
                facade.to_value()
            }
            Form::Icons => {
                let icons = book::definitions(Some(item)).into_iter();
                Value::Icons(icons.map(|icon| (icon.key.into(), self.read(icon))).collect())
            }
            _ => return item.value(key),
        })
    }

    fn wall(&mut self, item: Item) -> Option<Option<[Texture; 4]>> {
        if item.as_integer() == Some(0) {
            return Some(None);
        }
        let table = item.value.as_table();
        if table.is_none_or(|table| ["image", "rect", "frames"].iter().any(|&key| table.contains_key(key))) {
            let texture = self.read(item);
            return Some(Some(std::array::from_fn(|_| texture.clone())));
        }
        let table = item.table(&SIDES)?;
        let [north, east, south, west] = SIDES.map(|side| table.require(side).map(|item| self.read(item)));
        Some(Some([north?, east?, south?, west?]))
    }

    /// A number that is no texture's shows the sky.
    fn ceiling(&mut self, item: Item) -> Option<Texture> {
        let Some(number) = item.as_integer() else {
            return (item.value.as_str() != Some("sky")).then(|| self.read(item));
        };
        let count = self.len();
        if number > count as i64 {
            let message = format!("ceiling {number} is past the list of {count} textures, so the sky shows");
            item.report(Problem::warning(message).help("write 0 if the sky is meant"));
        }
        self.numbered(number)
    }
}

impl Book {
    pub fn value(&mut self, item: Item, key: &Key, textures: &mut Textures) -> Option<Value> {
        Some(match &key.form {
            _ if item.is_none(key) => Value::None,
            Form::Reference(sort) => Value::Text(self.refer(item, sort.clone())?),
            Form::References(sort, most) => item.one_or_more(*most, |item| self.refer(item, sort.clone()))?,
            Form::Sound => self.sound(item)?.to_value(),
            Form::Sounds(occasions) => {
                let table = item.table(occasions)?;
                let sound = |&occasion: &&str| Some((occasion.into(), self.sound(table.get(occasion)?)?));
                Value::Sounds(occasions.iter().filter_map(sound).collect())
            }
            _ => return textures.value(item, key),
        })
    }
}
