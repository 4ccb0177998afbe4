//! A game file.

use super::keys::{Keys, list};
use super::names::{Locator, Names};
use super::rules;
use crate::error::Result;
use crate::format::native::VERSION;
use crate::map::campaign::Campaign;

pub fn text(campaign: &Campaign, locator: &dyn Locator) -> Result<String> {
    let Campaign { name, title, ending, entries, rules: shared, .. } = campaign;
    let (mut names, mut keys) = (Names::new(locator, None), Keys::default());
    let entries: Vec<_> = entries.iter().map(|entry| names.level(entry)).collect();
    keys.text("name", name).put("levels", list(&entries));
    keys.maybe("title", rules::screen(title.as_ref(), &mut names)?)
        .maybe("ending", rules::screen(ending.as_ref(), &mut names)?);
    Ok(format!("version = {VERSION}\n{}{}", keys.table("[game]"), rules::tables(shared, "", &mut names)?))
}
