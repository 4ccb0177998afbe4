//! `[[triggers]]`.

use super::book::{self, Book, Sort};
use crate::error::{Problem, quote};
use crate::format::native::cell_keys::{self, CELL_KEYS};
use crate::format::native::item::{Item, Table};
use crate::format::native::scenery;
use crate::format::native::textures::Textures;
use crate::format::report::suggest;
use crate::limits;
use crate::map::trigger::{Action, Occasion, Trigger};

pub const KEYS: [&str; 5] = ["on", "at", "needs", "repeat", "do"];
const VERBS: [&str; 13] = [
    "open", "close", "set", "spawn", "remove", "teleport", "give", "take", "say", "sound", "sky", "wait",
    "exit",
];

/// Adds a trigger. `own_name` is that of the object that holds it, if any.
pub fn read(item: Item, own_name: Option<&str>, book: &mut Book, textures: &mut Textures) -> Option<()> {
    let table = item.table(&KEYS)?;
    let list = table.require("do").filter(|list| {
        list.value.is_array()
            || list.expected("a list of actions, such as `[{ say = \"Hello\" }]`").unwrap_or(false)
    });
    let actions = list.into_iter().flat_map(|list| list.entries(limits::RULES));
    let first = book.references.len();
    let actions = actions.filter_map(|item| action(item, book, textures)).collect();
    let of_actions = first..book.references.len();
    let needs = table.get("needs").and_then(book::items).unwrap_or_default();
    let repeat = table.get("repeat").and_then(Item::flag).unwrap_or(false);
    let on = table.require("on")?;
    let name = on.text()?;
    let Some(on) = Occasion::ALL.into_iter().find(|&known| Occasion::NAMES[known as usize] == name) else {
        return on.refuse(
            Problem::error(format!("`on` cannot be {}", quote(name))).help(suggest(name, Occasion::NAMES)),
        );
    };
    let at = match (on, table.get("at"), own_name) {
        (Occasion::Start, Some(at), _) => {
            return at.refuse(Problem::error("a trigger on `start` has no `at`"));
        }
        (Occasion::Start, None, _) => String::new(),
        (_, None, Some(name)) => name.into(),
        _ => {
            book.refer(table.require("at")?, if on == Occasion::Death { Sort::Mortal } else { Sort::Place })?
        }
    };
    for reference in &mut book.references[of_actions] {
        reference.at = Some(at.clone()).filter(|at| !at.is_empty());
    }
    book.rules.has_tables = true;
    book.rules.triggers.push(Trigger { on, at, needs, repeat, actions }.into());
    book.trigger_spans.push(item.report.span(item.place).unwrap_or_default());
    Some(())
}

fn action(item: Item, book: &mut Book, textures: &mut Textures) -> Option<Action> {
    let open = item.open_table()?;
    let mut verbs = VERBS.into_iter().filter_map(|verb| open.get(verb));
    let verb = match (verbs.next(), verbs.next()) {
        (Some(verb), None) => verb,
        (Some(one), Some(other)) => {
            let problem = Problem::error(format!("`{}` and `{}` are two actions", one.key, other.key));
            return item
                .refuse(problem.help("give each its own braces, in the order that they are to happen"));
        }
        (None, _) => {
            let typed =
                open.entries().map(|entry| entry.key).find(|key| *key != "at" && !CELL_KEYS.contains(key));
            let problem = Problem::error(
                typed.map_or("this names no action".into(), |key| format!("unknown action {}", quote(key))),
            );
            return item.refuse(problem.help(suggest(typed.unwrap_or("set"), VERBS)));
        }
    };
    let others: &[&str] = match verb.key {
        "set" => &CELL_KEYS,
        "spawn" => &["at"],
        "teleport" => &["heading"],
        _ => &[],
    };
    let table: Table = item.table(&[&[verb.key], others].concat())?;
    Some(match verb.key {
        "open" => Action::Open(book.refer(verb, Sort::Mover)?),
        "close" => Action::Close(book.refer(verb, Sort::Mover)?),
        "set" => {
            let keys = cell_keys::overrides(table, textures);
            Action::Set(book.refer(verb, Sort::Settable(keys.clone()))?, keys)
        }
        "spawn" => {
            let (kind, at) = (book.refer(verb, Sort::Spawned), book.refer(table.require("at")?, Sort::Place));
            Action::Spawn { kind: kind?, at: at? }
        }
        "remove" => Action::Remove(book.refer(verb, Sort::Removable)?),
        "teleport" => Action::Teleport {
            to: book.refer(verb, Sort::Destination)?,
            heading: table.get("heading").and_then(|item| item.number_in(limits::ANGLE)),
        },
        "give" => Action::Give(book::items(verb)?),
        "take" => Action::Take(book::items(verb)?),
        "say" => Action::Say(book::words(verb)?),
        "sound" => Action::Sound(book.sound(verb)?),
        "sky" => Action::Sky(scenery::sky_or_image(verb, book.purpose, textures)?.into()),
        "wait" => Action::Wait(verb.number_in(limits::SECONDS)?),
        _ if verb.value.as_bool() == Some(true) => Action::Exit(None),
        _ if verb.value.is_str() => Action::Exit(Some(book.refer(verb, Sort::Level)?)),
        _ => return verb.expected("`true`, or a level's entry in `levels`"),
    })
}
