//! The places in a recording where the game changed by no input, as it does when it is loaded or reloaded.

use std::fmt::Write as _;
use std::sync::Arc;

use toml::Value;

use super::document::Document;
use crate::Result;

#[derive(Clone)]
pub struct Jump {
    /// The ticks before it.
    pub tick: u64,
    /// The tick whose play it goes on from. A save that is older than the recording has none.
    pub from: Option<u64>,
    /// The game just after it, as a save whose paths lead from beside the recording.
    pub save: Arc<str>,
}

/// The keys `jumps` and `saves`. A save that is loaded again and again is written once.
pub fn to_text(jumps: &[Jump]) -> String {
    let (mut text, mut saves) = (String::from("jumps = [\n"), Vec::new());
    for Jump { tick, from, save } in jumps {
        let known = saves.iter().position(|known| Arc::ptr_eq(known, save));
        saves.extend(known.is_none().then(|| save.clone()));
        let from = from.map(|from| format!(", from = {from}")).unwrap_or_default();
        let _ =
            writeln!(text, "{{ tick = {tick}, save = {}{from} }},", known.map_or(saves.len(), |at| at + 1));
    }
    let saves: Vec<_> = saves.iter().map(|save| Value::from(&**save).to_string()).collect();
    format!("{text}]\nsaves = [\n{}\n]\n", saves.join(",\n"))
}

/// Those of a recording that is `ticks` long.
pub fn parse(document: &Document, ticks: u64) -> Result<Vec<Jump>> {
    let table = &document.table;
    if !table.contains_key("jumps") {
        return Ok(Vec::new());
    }
    let texts = |list: &Value| list.as_array()?.iter().map(|text| text.as_str().map(Arc::from)).collect();
    let saves: Vec<Arc<str>> = document.field(table, "saves", "a list of texts", texts)?;
    let entries = document.field(table, "jumps", "a list of tables", |list| {
        list.as_array()?.iter().map(Value::as_table).collect::<Option<Vec<_>>>()
    })?;
    let mut jumps: Vec<Jump> = Vec::new();
    for entry in entries {
        let number = |key, low: u64, high: u64| {
            document.number(entry, key, low as f64..=high as f64).map(|it| it as u64)
        };
        let tick = number("tick", jumps.last().map_or(0, |last| last.tick + 1), ticks)?;
        let from = entry.contains_key("from").then(|| number("from", 0, tick)).transpose()?;
        let save = saves[number("save", 1, saves.len() as u64)? as usize - 1].clone();
        jumps.push(Jump { tick, from, save });
    }
    Ok(jumps)
}
