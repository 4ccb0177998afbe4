//! A game file, and its levels without the rules that it gives them.

use std::sync::Arc;

use super::keys::Keys;
use super::names::{Locator, Names};
use super::rules;
use crate::error::Result;
use crate::format::native::VERSION;
use crate::format::native::game::Campaign;
use crate::map::Map;
use crate::map::rules::Rules;

pub fn text(campaign: &Campaign, locator: &dyn Locator) -> Result<String> {
    let Campaign { name, title, ending, entries, rules: shared, .. } = campaign;
    let (mut names, mut keys) = (Names::new(locator, None), Keys::default());
    let entries: Vec<_> = entries.iter().map(|entry| names.level(entry)).collect();
    keys.text("name", name).put("levels", format!("[{}]", entries.join(", ")));
    keys.maybe("title", rules::screen(title.as_ref(), &names)?)
        .maybe("ending", rules::screen(ending.as_ref(), &names)?);
    Ok(format!("version = {VERSION}\n{}{}", keys.table("[game]"), rules::tables(shared, &mut names)?))
}

pub fn level(map: &Map, shared: &Rules, locator: &dyn Locator) -> Result<String> {
    fn is_among<'a, T: 'a>(one: &Arc<T>, all: impl IntoIterator<Item = &'a Arc<T>>) -> bool {
        all.into_iter().any(|other| Arc::ptr_eq(one, other))
    }
    let mut own = Rules { player: Default::default(), has_tables: false, ..Rules::clone(&map.rules) };
    own.weapons.retain(|weapon| !is_among(weapon, &shared.weapons));
    own.kinds.retain(|name, kind| !is_among(kind, shared.kinds.get(name)));
    own.triggers.retain(|trigger| !is_among(trigger, &shared.triggers));
    map.text(&own, locator)
}

/// A map that is a game by itself.
pub fn lone(map: &Map, locator: &dyn Locator) -> Result<String> {
    map.text(&map.rules, locator)
}
