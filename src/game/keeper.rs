//! One game's saves and settings in a storage that other copies of the program may share.

use std::collections::BTreeMap;
use std::io;

use super::label::Label;
use super::menu::Entry;
use super::settings::Settings;
use super::settings_file;
use super::slot::Slot;
use super::storage::{Storage, checksum, read_if_there};
use crate::files::Text;

/// A storage, and the game's place in it.
pub struct Keeper {
    pub storage: Box<dyn Storage>,
    pub stem: String,
    /// The checksum of each save as this session last met it. Only that very save is ever written over.
    pub met: BTreeMap<Slot, u32>,
}

impl Keeper {
    /// Gives the name under which it has kept a save that another copy wrote meanwhile, if there was one.
    pub fn save(&mut self, slot: Slot, text: &str) -> io::Result<Option<String>> {
        let (_lock, name) = (self.storage.lock(), slot.file(&self.stem));
        let mut aside = None;
        if let Some(old) = read_if_there(&mut *self.storage, &name)?
            .filter(|old| Some(&checksum(old)) != self.met.get(&slot))
        {
            let mut copy = 1;
            while read_if_there(&mut *self.storage, &slot.copy(&self.stem, copy))?
                .is_some_and(|kept| kept != old)
            {
                copy += 1;
            }
            self.storage.write(aside.insert(slot.copy(&self.stem, copy)), &old)?;
        }
        self.storage.write(&name, text.as_bytes())?;
        self.met.insert(slot, checksum(text));
        Ok(aside)
    }

    /// A slot's own save for a `copy` of 0. The player who is to save over one is shown it, and so `meets` it.
    pub fn entry(&mut self, slot: Slot, copy: u32, meets: bool) -> Option<Entry> {
        let bytes = self.storage.read(&slot.copy(&self.stem, copy)).ok()?;
        self.met.extend(meets.then(|| (slot, checksum(&bytes))));
        let label = Label::of(&bytes);
        let remark = label.as_ref().map(|label| label.remark(self.storage.now())).unwrap_or_default();
        Some(Entry { slot, copy, label, remark })
    }

    pub fn change_settings(&mut self, before: &Settings, after: &Settings) -> io::Result<()> {
        let _lock = self.storage.lock();
        let old = read_if_there(&mut *self.storage, settings_file::NAME)?.unwrap_or_default();
        let new = settings_file::changed(&Text::new(&old), before, after).map_err(io::Error::other)?;
        self.storage.write(settings_file::NAME, new.as_bytes())
    }
}
