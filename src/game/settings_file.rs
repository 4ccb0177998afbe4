//! The settings' file, which people also edit, and which several running copies share.

use toml_edit::{Array, DocumentMut, Item, TableLike, TomlError, Value};

use super::controls::Key;
use super::settings::{ACTIONS, DIALS, Dial, MOST_KEYS, Settings};
use crate::error::{printable, quote};
use crate::files::Text;
use crate::sorting::Arrange;

pub const NAME: &str = "settings.toml";
const KEYS: &str = "keys";
/// The most lines that one setting is looked for in, and the most of a faulty file that are looked at.
const SETTING_LINES: usize = 16;
const MOST_LINES: usize = 1000;

/// What is wrong is told, and stays at its default.
pub fn parse(text: &str, mut tell: impl FnMut(String)) -> Settings {
    let mut settings = Settings::default();
    match text.parse::<DocumentMut>() {
        Ok(document) => document.iter().for_each(|(key, item)| set(&mut settings, key, item, &mut tell)),
        Err(cause) => {
            tell(fault(text, &cause));
            salvage(text, &mut settings, &mut tell);
        }
    }
    settings
}

fn fault(text: &str, cause: &TomlError) -> String {
    let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or(text);
    format!("invalid TOML at line {}: {}", before.split('\n').count(), printable(cause.message(), 200))
}

/// Takes each setting that is valid by itself. No action has a dial's name, so headings are not needed.
fn salvage(text: &str, settings: &mut Settings, tell: &mut impl FnMut(String)) {
    let lines: Vec<_> = text.lines().take(MOST_LINES).collect();
    let mut rest = &lines[..];
    while !rest.is_empty() {
        let read = |count| Some((count, rest[..count].join("\n").parse::<DocumentMut>().ok()?));
        let (count, part) =
            (1..=rest.len().min(SETTING_LINES)).find_map(read).unwrap_or((1, DocumentMut::new()));
        for (key, item) in part.iter() {
            let take = if ACTIONS.iter().any(|action| action.1 == key) { bind } else { set };
            take(settings, key, item, tell);
        }
        rest = &rest[count..];
    }
}

fn set(settings: &mut Settings, key: &str, item: &Item, tell: &mut dyn FnMut(String)) {
    let number = item.as_float().or(item.as_integer().map(|whole| whole as f64));
    match (DIALS.iter().zip(&mut settings.dials).find(|(dial, _)| dial.0 == key), item.as_table_like()) {
        (Some((Dial(_, _, range, ..), dial)), _) => match number.filter(|number| range.contains(number)) {
            Some(number) => *dial = number,
            None => tell(format!("`{key}` must be a number from {} to {}", range.start(), range.end())),
        },
        (None, Some(actions)) if key == KEYS => {
            // In the order of their names, so that a key which is given twice always goes the same way.
            let mut actions: Vec<_> = actions.iter().collect();
            actions.arrange_by_key(|(name, _)| *name);
            actions.into_iter().for_each(|(name, keys)| bind(settings, name, keys, tell));
        }
        (None, None) if key == KEYS => tell("`keys` must be a table, under the heading `[keys]`".into()),
        (None, _) => tell(format!("unknown key {}", quote(key))),
    }
}

fn bind(settings: &mut Settings, name: &str, item: &Item, tell: &mut dyn FnMut(String)) {
    let names: Vec<_> = match item.as_array() {
        Some(names) => names.iter().take(MOST_KEYS).map(Value::as_str).collect(),
        None => vec![item.as_str()],
    };
    let keys: Option<Vec<_>> = names.into_iter().map(|name| Key::named(name?)).collect();
    match (ACTIONS.iter().position(|action| action.1 == name), keys) {
        (Some(action), Some(keys)) => give(settings, action, keys),
        (Some(_), None) => tell(format!(
            "`{name}` must be a list of keys, such as `[\"Up\", \"W\"]`, but not Esc or F1 to F12"
        )),
        (None, _) => tell(format!("unknown action {}", quote(name))),
    }
}

fn give(settings: &mut Settings, action: usize, keys: Vec<Key>) {
    settings.keys.iter_mut().for_each(|old| old.retain(|old| !keys.contains(old)));
    settings.keys[action] = keys;
}

/// A file's text with the change from `before` to `after` made in it, and all else as it was.
pub fn changed(old: &Text, before: &Settings, after: &Settings) -> Result<String, String> {
    if old.is_lossy {
        return Err("it is not UTF-8, so it is left as it is".into());
    }
    let mut document: DocumentMut =
        old.text.parse().map_err(|cause| format!("{}; it is left as it is", fault(&old.text, &cause)))?;
    for (number, dial) in DIALS.iter().enumerate().filter(|(at, _)| after.dials[*at] != before.dials[*at]) {
        let value = after.dials[number];
        put(
            document.as_table_mut(),
            dial.0,
            if value.fract() == 0.0 { (value as i64).into() } else { value.into() },
        );
    }
    let stored = parse(&old.text, drop);
    let mut merged = stored.clone();
    for action in (0..ACTIONS.len()).filter(|&action| after.keys[action] != before.keys[action]) {
        let [was, now, theirs] = [before, after, &stored].map(|settings| &settings.keys[action]);
        // Another copy's additions and removals both stand.
        let own = now.iter().filter(|key| theirs.contains(key) || !was.contains(key));
        let others = theirs
            .iter()
            .filter(|key| !was.contains(key) && !after.keys.iter().any(|keys| keys.contains(key)));
        give(&mut merged, action, own.chain(others).copied().take(MOST_KEYS).collect());
    }
    for (action, (_, name, _)) in
        ACTIONS.iter().enumerate().filter(|(at, _)| merged.keys[*at] != stored.keys[*at])
    {
        let actions = document.entry(KEYS).or_insert_with(toml_edit::table).as_table_like_mut();
        let keys: Array = merged.keys[action].iter().map(Key::to_string).collect();
        put(actions.ok_or("`keys` is not a table, so it is left as it is")?, name, keys.into());
    }
    let text = document.to_string();
    Ok(if old.text.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text })
}

/// The comments around an old value stay.
fn put(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, value.into())),
    }
}
