//! A game file whose levels hold all the rules but the player's.

use std::path::Path;

use super::keys::{Keys, string};
use super::names::Names;
use super::rules;
use crate::error::Result;
use crate::format::native::VERSION;
use crate::format::native::game::Campaign;

pub fn text(Campaign { name, title, ending, entries, levels }: &Campaign, folder: &Path) -> Result<String> {
    let (names, mut keys) = (Names::new(folder)?, Keys::default());
    let entries: Vec<_> = entries.iter().map(|entry| string(entry)).collect();
    keys.text("name", name).put("levels", format!("[{}]", entries.join(", ")));
    keys.maybe("title", rules::screen(title.as_ref(), &names)?)
        .maybe("ending", rules::screen(ending.as_ref(), &names)?);
    Ok(format!(
        "version = {VERSION}\n{}{}",
        keys.table("[game]"),
        rules::player(&levels[0].rules.player, &names)?
    ))
}
