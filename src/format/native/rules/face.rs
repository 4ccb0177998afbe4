//! `[face]`, `[fonts]` and `[bar]`.

use super::book::Book;
use crate::error::{Problem, quote};
use crate::format::Purpose;
use crate::format::native::item::{Item, Table};
use crate::format::native::textures::Textures;
use crate::format::native::{tables, values};
use crate::format::report::suggest;
use crate::limits;
use crate::map::face::{Bar, Face, Font, Part};
use crate::map::key::Keyed;

/// A level of a game has the game's face, and keeps its own for when it is played alone.
pub fn read(root: Table, book: &mut Book, textures: &mut Textures) {
    let mut reader = Reader { face: Face::clone(&book.rules.face), book, textures };
    for item in values::definitions(root.get("fonts")) {
        let font = reader.font(item);
        reader.face.fonts.insert(item.key.into(), font);
    }
    if let Some(item) = root.get("face") {
        let mut face = reader.face.clone();
        reader.fill(&mut face, item, &[]);
        face.has_crosshair =
            item.value.get("crosshair").is_none_or(|it| it.get_ref().as_bool() != Some(false));
        reader.face = face;
    }
    if let Some(item) = root.get("bar") {
        reader.face.bar = reader.bar(item);
    }
    let face = reader.face;
    if !book.is_level_of_game {
        book.rules.face = face.into();
    }
}

struct Reader<'a, 't> {
    face: Face,
    book: &'a mut Book,
    textures: &'a mut Textures<'t>,
}

impl Reader<'_, '_> {
    /// Gives the table if its keys are to be judged together: not once one is wrong, nor in a recording, where
    /// a picture that has gone is stood in for. `others` are keys that the caller reads.
    fn fill<'i>(&mut self, target: &mut dyn Keyed, item: Item<'i>, others: &[&str]) -> Option<Table<'i>> {
        let errors = item.report.error_count();
        let table = item.table(&[&tables::names(&[target.keys()]), others].concat())?;
        table.read_keys(target, &[], &mut |item, key| self.book.value(item, key, self.textures));
        if self.book.purpose == Purpose::Replay || item.report.error_count() > errors {
            return None;
        }
        if let Some((item, name)) = table.get("font").and_then(|item| Some((item, item.value.as_str()?)))
            && !self.face.fonts.contains_key(name)
        {
            let help = match self.face.fonts.is_empty() {
                true => {
                    "each font needs a table such as `[fonts.small]`, with its `picture` and `characters`"
                        .into()
                }
                false => suggest(name, self.face.fonts.keys().map(String::as_str)),
            };
            item.report(Problem::error(format!("there is no font {}", quote(name))).help(help));
        }
        Some(table)
    }

    fn font(&mut self, item: Item) -> Font {
        let mut font = Font::plain();
        self.fill(&mut font, item, &[]).map(|table| table.validate(font.validate()));
        font
    }

    fn bar(&mut self, item: Item) -> Option<Bar> {
        let (table, mut bar) = (item.open_table()?, Bar::plain());
        self.fill(&mut bar, item, &tables::names(&[tables::BAR]));
        for item in table.get("parts").into_iter().flat_map(|list| list.entries(limits::BAR_PARTS)) {
            let mut part = Part::plain();
            self.fill(&mut part, item, &[]).map(|table| table.validate(part.validate()));
            bar.parts.push(part);
        }
        Some(bar)
    }
}
