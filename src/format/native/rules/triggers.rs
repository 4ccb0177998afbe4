//! `[[triggers]]`.

use super::book::Book;
use super::moves;
use crate::error::{Problem, quote};
use crate::format::Purpose;
use crate::format::native::cell_keys::{self, CELL_KEYS};
use crate::format::native::item::{Item, Table};
use crate::format::native::scenery;
use crate::format::native::textures::Textures;
use crate::format::native::{tables, values};
use crate::format::report::suggest;
use crate::limits;
use crate::map::form::Form;
use crate::map::key::TableKey;
use crate::map::sort::Sort;
use crate::map::trigger::{Action, Crosser, Occasion, Trigger};
use crate::map::value::Value;

pub fn key_names() -> Vec<&'static str> {
    tables::names(&[Trigger::KEYS, std::slice::from_ref(Trigger::DO)])
}

/// Adds a trigger. `own_name` is that of the object that holds it, if any.
pub fn read(item: Item, own_name: Option<&str>, book: &mut Book, textures: &mut Textures) -> Option<()> {
    let (table, mut trigger) = (item.table(&key_names())?, Trigger::plain());
    super::skills::check_marks(table, book);
    // A secret needs to do nothing more than be found.
    let list = if table.get("secret").is_some() { table.get("do") } else { table.declared(Trigger::DO) };
    let first = book.references.len();
    list.inspect(|&list| actions(list, &mut trigger.actions, book, textures));
    let of_actions = first..book.references.len();
    table.read_keys(&mut trigger, &["on", "at"], &mut |item, key| book.value(item, key, textures));
    let on = TableKey::find(Trigger::KEYS, "on")?;
    trigger.on = table.declared(on)?.value(on)?.into_field();
    trigger.at = match (trigger.on, table.get("at"), own_name) {
        (Occasion::Start, Some(at), _) => {
            return at.refuse(Problem::error("a trigger on `start` has no `at`"));
        }
        (Occasion::Start, None, _) => String::new(),
        (_, None, Some(name)) => name.into(),
        (Occasion::Death, ..) => book.refer(table.require("at")?, Sort::Mortal)?,
        _ if matches!(trigger.on, Occasion::Cross | Occasion::Bump)
            || trigger.from.is_some()
            || trigger.by != Crosser::Player =>
        {
            book.refer(table.require("at")?, Sort::Line)?
        }
        _ => book.refer(table.require("at")?, Sort::Place)?,
    };
    for reference in &mut book.references[of_actions] {
        reference.at = Some(trigger.at.clone()).filter(|at| !at.is_empty());
    }
    if book.purpose != Purpose::Replay {
        refuse_idle_keys(table, &trigger);
    }
    book.rules.has_tables = true;
    book.rules.triggers.push(trigger.into());
    book.trigger_spans.push(item.report.span(item.place).unwrap_or_default());
    Some(())
}

/// Reports the keys that cannot do what they say. A recording or a saved game may hold them, and plays as it did.
fn refuse_idle_keys(table: Table, trigger: &Trigger) {
    for (key, items, other) in [("needs", &trigger.needs, "unless"), ("unless", &trigger.unless, "needs")] {
        let Some((name, _)) = items.iter().find(|(_, count)| **count == 0) else { continue };
        let problem =
            Problem::error(format!("`{key}` asks for at least 0 of {}, which is always so", quote(name)));
        let wish = if key == "needs" { "has none" } else { "has some" };
        let help = format!("for a player who {wish}, write `{other} = {{ {name} = 1 }}`");
        table.get(key).unwrap_or(table.item).report(problem.help(help));
    }
    let occasions: [(&str, &[Occasion]); 5] = [
        ("from", &[Occasion::Cross, Occasion::Use, Occasion::Shoot, Occasion::Bump]),
        ("by", &[Occasion::Cross, Occasion::Use, Occasion::Bump]),
        ("seamless", &[Occasion::Cross, Occasion::Use]),
        ("reach", &[Occasion::Use]),
        ("passes", &[Occasion::Use]),
    ];
    for (key, suited) in occasions.into_iter().filter(|(_, suited)| !suited.contains(&trigger.on)) {
        let names: Vec<_> = suited.iter().map(|&on| format!("`{}`", Occasion::NAMES[on as usize])).collect();
        let problem = Problem::error(format!("only a trigger on {} has `{key}`", names.join(" or ")));
        table.get(key).into_iter().for_each(|item| item.report(problem.clone()));
    }
    if let Some(item) = table.get("reverses").filter(|_| trigger.reverses && trigger.group.is_empty()) {
        item.report(Problem::error("a trigger that `reverses` needs a `group`"));
    }
    if trigger.repeat && trigger.on == Occasion::Start {
        let problem = Problem::error("a level starts only once, so a trigger on `start` cannot `repeat`");
        let help = "take `repeat` out; to go on for ever, end `do` with `{ again = true }`";
        table.get("repeat").unwrap_or(table.item).report(problem.help(help));
    }
}

/// Adds the actions of a list, with those of its questions' choices among them.
fn actions(list: Item, all: &mut Vec<Action>, book: &mut Book, textures: &mut Textures) {
    if !list.value.is_array() {
        list.expected::<()>("a list of actions, such as `[{ say = \"Hello\" }]`");
        return;
    }
    for item in list.entries(limits::RULES) {
        if all.len() >= limits::RULES {
            let message = format!("the trigger has more than the limit of {} actions", limits::RULES);
            return item.report(Problem::too_large(message));
        }
        match item.open_table().and_then(verb) {
            Some((verb, _)) if verb.key == "ask" => _ = question(item, verb, all, book, textures),
            found => all.extend(found.and_then(|found| action(item, found, book, textures))),
        }
    }
}

fn question(
    item: Item,
    text: Item,
    all: &mut Vec<Action>,
    book: &mut Book,
    textures: &mut Textures,
) -> Option<()> {
    let choices =
        item.table(&[&["ask"], &tables::names(&[tables::QUESTION])[..]].concat())?.require("choices")?;
    if choices.value.as_array().is_none_or(|list| !(1..=limits::CHOICES).contains(&list.len())) {
        let example = "such as `[{ say = \"Yes\", do = [] }]`";
        return choices.expected(&format!("a list of 1 to {} answers, {example}", limits::CHOICES));
    }
    all.push(Action::Ask(values::words(text).unwrap_or_default()));
    for choice in
        choices.entries(limits::CHOICES).filter_map(|choice| choice.table(&tables::names(&[tables::CHOICE])))
    {
        all.push(Action::Choice(choice.require("say").and_then(values::words).unwrap_or_default()));
        choice.get("do").inspect(|&list| actions(list, all, book, textures));
    }
    all.push(Action::Asked);
    Some(())
}

fn action(
    item: Item,
    (verb, keys): (Item, &[TableKey]),
    book: &mut Book,
    textures: &mut Textures,
) -> Option<Action> {
    let cell_keys: &[&str] = if verb.key == "set" { &CELL_KEYS } else { &[] };
    let table = item.table(&[&tables::names(&[keys]), cell_keys].concat())?;
    if verb.key == "wait" && verb.value.is_str() {
        return Some(Action::Await(book.refer(verb, Sort::Movable([false; 3]))?));
    } else if !matches!(keys[0].form, Form::Special) {
        let mut read = |key: &TableKey| match table.declared(key) {
            Some(item) => book.value(item, key, textures),
            None => (!key.is_required).then_some(Value::None),
        };
        // All are read before any is judged, so that every mistake is told.
        let values: Vec<_> = keys.iter().map(&mut read).collect();
        return moves::review(Action::new(verb.key, values.into_iter().collect::<Option<_>>()?), table, book);
    }
    Some(match (verb.key, verb.value.as_bool()) {
        ("set", _) => {
            let keys = cell_keys::overrides(table, textures);
            Action::Set(book.refer(verb, Sort::Settable(keys.clone()))?, keys)
        }
        ("sky", _) => Action::Sky(scenery::sky_or_image(verb, book.purpose, textures)?.into()),
        ("again", Some(true)) => Action::Again,
        ("win", Some(true)) => Action::Win,
        ("again" | "win", _) => return verb.expected("`true`"),
        (_, Some(true)) => Action::Exit(None),
        _ if verb.value.is_str() => Action::Exit(Some(book.refer(verb, Sort::Level)?)),
        _ => return verb.expected("`true`, or a level's entry in `levels`"),
    })
}

/// The one verb of an action's table, and the keys that go with it.
fn verb(table: Table<'_>) -> Option<(Item<'_>, &'static [TableKey])> {
    let verbs = Action::KEYS.iter().filter_map(|&keys| Some((table.get(keys[0].name)?, keys)));
    // `sound` is an action, and a key of a `move` too.
    let mut verbs = verbs.filter(|(verb, _)| verb.key != "sound" || table.get("move").is_none());
    match (verbs.next(), verbs.next()) {
        (Some(verb), None) => Some(verb),
        (Some((one, _)), Some((other, _))) => {
            let problem = Problem::error(format!("`{}` and `{}` are two actions", one.key, other.key));
            table.item.refuse(problem.help("give each its own braces, in the order that they are to happen"))
        }
        (None, _) => {
            let known = [tables::names(Action::KEYS), CELL_KEYS.into()].concat();
            let typed = table.entries().map(|entry| entry.key).find(|key| !known.contains(key));
            let problem = Problem::error(
                typed.map_or("this names no action".into(), |key| format!("unknown action {}", quote(key))),
            );
            let verbs = Action::KEYS.iter().map(|keys| keys[0].name);
            table.item.refuse(problem.help(suggest(typed.unwrap_or("set"), verbs)))
        }
    }
}
