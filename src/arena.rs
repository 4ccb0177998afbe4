//! Values that are named by keys. Which slot each takes decides the order of a tick, so it is part of the rules.

use std::ops::{Index, IndexMut};

use crate::codec::{Codec, Reader, Writer, damaged};
use crate::error::Result;

/// `KIND` keeps the keys of different arenas apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ArenaKey<const KIND: char> {
    pub index: u32,
    /// How many values its slot has had before.
    version: u32,
}

#[derive(Clone)]
pub struct Arena<const KIND: char, T> {
    slots: Vec<(u32, Option<T>)>,
    /// The last is filled first.
    vacant: Vec<u32>,
}

impl<const KIND: char, T> Default for Arena<KIND, T> {
    fn default() -> Self {
        Self { slots: Vec::new(), vacant: Vec::new() }
    }
}

impl<const KIND: char, T> Arena<KIND, T> {
    pub fn len(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn insert(&mut self, value: T) -> ArenaKey<KIND> {
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() as u32 - 1
        });
        let (version, slot) = &mut self.slots[index as usize];
        *slot = Some(value);
        ArenaKey { index, version: *version }
    }

    pub fn remove(&mut self, key: ArenaKey<KIND>) -> Option<T> {
        self.get(key)?;
        self.vacant.push(key.index);
        std::mem::replace(&mut self.slots[key.index as usize], (key.version.wrapping_add(1), None)).1
    }

    pub fn get(&self, key: ArenaKey<KIND>) -> Option<&T> {
        self.slots.get(key.index as usize).filter(|slot| slot.0 == key.version)?.1.as_ref()
    }

    pub fn get_mut(&mut self, key: ArenaKey<KIND>) -> Option<&mut T> {
        self.slots.get_mut(key.index as usize).filter(|slot| slot.0 == key.version)?.1.as_mut()
    }

    /// That of a value which is borrowed from this arena.
    pub fn key_of(&self, value: &T) -> ArenaKey<KIND> {
        let index =
            (std::ptr::from_ref(value).addr() - self.slots.as_ptr().addr()) / size_of::<(u32, Option<T>)>();
        ArenaKey { index: index as u32, version: self.slots[index].0 }
    }

    /// In the order of the slots.
    pub fn iter(&self) -> impl Iterator<Item = (ArenaKey<KIND>, &T)> {
        (0..).zip(&self.slots).filter_map(|(index, (version, slot))| {
            Some((ArenaKey { index, version: *version }, slot.as_ref()?))
        })
    }

    pub fn keys(&self) -> Vec<ArenaKey<KIND>> {
        self.iter().map(|(key, _)| key).collect()
    }

    /// Another value for each key.
    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Arena<KIND, U> {
        let slots = self.slots.iter().map(|(version, slot)| (*version, slot.as_ref().map(&change)));
        Arena { slots: slots.collect(), vacant: self.vacant.clone() }
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().filter_map(|(_, slot)| slot.as_ref())
    }
}

impl<const KIND: char, T> Index<ArenaKey<KIND>> for Arena<KIND, T> {
    type Output = T;

    fn index(&self, key: ArenaKey<KIND>) -> &T {
        self.get(key).expect("the key is live")
    }
}

impl<const KIND: char, T> IndexMut<ArenaKey<KIND>> for Arena<KIND, T> {
    fn index_mut(&mut self, key: ArenaKey<KIND>) -> &mut T {
        self.get_mut(key).expect("the key is live")
    }
}

impl<const KIND: char> Codec for ArenaKey<KIND> {
    fn write(&self, writer: &mut Writer) {
        [self.index, self.version].write(writer);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        reader.get().map(|[index, version]: [u32; 2]| Self { index, version })
    }
}

impl<const KIND: char, T: Codec> Codec for Arena<KIND, T> {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.slots).put(&self.vacant);
    }

    fn read(reader: &mut Reader) -> Result<Self> {
        let arena = Self { slots: reader.get()?, vacant: reader.get()? };
        let mut vacant = arena.vacant.clone();
        vacant.sort_unstable();
        let empty = (0..).zip(&arena.slots).filter(|(_, slot)| slot.1.is_none()).map(|(index, _)| index);
        if empty.eq(vacant) { Ok(arena) } else { Err(damaged()) }
    }
}
