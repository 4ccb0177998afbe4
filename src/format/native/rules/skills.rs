//! `[skills]`, and the marks that name them.

use super::book::Book;
use crate::error::{Problem, quote};
use crate::format::Purpose;
use crate::format::native::item::{Item, Table};
use crate::format::native::{tables, values};
use crate::format::report::suggest;
use crate::limits;
use crate::map::skill::Skill;

/// A level of a game has the game's skills, and keeps its own for when it is played alone.
pub fn read(list: Option<Item>, book: &mut Book) {
    let skill = |item: Item| {
        let mut skill = Skill::plain(item.key);
        item.table(&tables::names(&[Skill::KEYS]))?.read_keys(&mut skill, &[], &mut values::plain);
        Some(skill)
    };
    let entries = values::definitions(list);
    if let Some(excess) = entries.get(limits::SKILLS) {
        excess.report(Problem::too_large(format!(
            "there are more than the limit of {} skills",
            limits::SKILLS
        )));
    }
    let skills = entries.into_iter().take(limits::SKILLS).filter_map(skill).collect();
    if list.is_some() && !book.is_level_of_game {
        book.rules.skills = skills;
    }
}

/// Reports each name in a table's `skills` that is no skill's.
pub fn check_marks(table: Table, book: &Book) {
    let Some(marks) = table.get("skills").filter(|_| book.purpose != Purpose::Replay) else { return };
    let known = || book.rules.skills.iter().map(|skill| skill.name.as_str());
    let listed = marks.value.is_array().then(|| marks.list()).flatten().into_iter().flatten();
    for mark in listed.chain([marks]) {
        let Some(name) = mark.value.as_str().filter(|name| known().all(|it| it != *name)) else { continue };
        let help = match book.rules.skills.is_empty() {
            true => {
                "each skill needs a table such as `[skills.hard]`, in the game's file if there is one".into()
            }
            false => suggest(name, known()),
        };
        mark.report(Problem::error(format!("there is no skill {}", quote(name))).help(help));
    }
}
