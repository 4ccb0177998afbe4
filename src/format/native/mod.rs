//! The native format: TOML.

mod bulk;
pub(super) mod cell_keys;
#[cfg(feature = "game")]
pub(super) mod game;
mod grid;
mod halves;
pub(super) mod item;
mod layers;
mod legend;
mod marks;
pub(super) mod rules;
pub(super) mod scenery;
pub(super) mod settle;
pub(super) mod shapes;
mod slopes;
pub(super) mod tables;
pub(super) mod textures;
mod unclosed;
pub(super) mod values;
#[cfg(feature = "game")]
pub(super) mod vocabulary;
pub(super) mod write;

use toml::de::{DeTable, DeValue};

use super::Purpose;
use super::report::Report;
use crate::error::{ErrorKind, Problem};

use crate::limits;
use crate::map::key::TableKey;
use crate::map::{Cell, Map, Start};

pub(super) use grid::Origins;
use item::Item;
use marks::{Marked, Marks};
use rules::book::Book;
use textures::Textures;

const VERSION: i64 = 1;

/// Whether the text has this format's tables or keys. Other formats may have `key = value` lines too.
pub fn is_native(report: &Report) -> bool {
    let is_named_toml =
        report.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let lines =
        report.text.lines().map(str::trim_ascii).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let (mut has_table, mut has_key, mut has_version, mut has_other) = (false, false, false, false);
    for line in lines.map(|line| &line[..line.floor_char_boundary(200)]) {
        let pair =
            line.split_once('=').map(|(key, value)| (key.trim_ascii().trim_matches('"'), value.trim_ascii()));
        match pair {
            Some((key, _)) if key.starts_with("map.") => return true,
            Some(("map", value))
                if value.starts_with('{') && !value.starts_with("{{") && value.contains('=') =>
            {
                return true;
            }
            Some((key, _)) => (has_key, has_version) = (true, has_version || key == "version"),
            None => {
                let name = line.trim_start_matches('[').split(']').next().unwrap_or(line).trim_ascii();
                has_table |=
                    line.starts_with('[') && TableKey::find(tables::LEVEL, name.trim_matches('"')).is_some();
                has_other |= !line.starts_with('[');
            }
        }
        if has_table && has_key || has_version && is_named_toml {
            return true;
        }
    }
    (has_table || has_version || has_key && is_named_toml && !report.text.contains("],")) && !has_other
        || has_version && report.text.contains("'''")
}

/// Whether a line gives a grid, a size or a legend as TOML does. Every valid map has one, and an INI file has none.
pub fn names_cells(text: &str) -> bool {
    let is_given = |(key, value): (&str, &str)| {
        (key.contains("grid") || key.contains("size") || value.contains('{'))
            && value.contains(['\'', '"', '[', '{'])
    };
    text.lines().any(|line| line.contains("[legend") || line.split_once('=').is_some_and(is_given))
}

/// Whether the text has a `[game]` table, and so is no map.
pub fn is_game(report: &Report) -> bool {
    let has = |table: &str| {
        report.text.contains(table)
            && report.text.lines().map(str::trim_ascii_start).any(|line| {
                let rest = line.trim_start_matches(['[', '"', ' ', '\t']).strip_prefix(table).unwrap_or("");
                let rest = rest.trim_start_matches(['"', ' ', '\t']);
                rest.starts_with(if line.starts_with('[') { &[']'][..] } else { &['.', '='] })
            })
    };
    has("game") && !has("map") && (report.text.contains("[game") || report.text.contains("levels"))
}

pub fn read(report: &Report, purpose: Purpose) -> Option<Map> {
    let document = DeValue::Table(parse(report)?);
    let root = Item::root(&document, report);
    check_version(root)?;
    let root = root.table(&tables::names(&[tables::VERSION, tables::ALONE, tables::LEVEL, tables::RULES]))?;
    let Some(header) = root.get("map") else {
        let help = "add a line `[map]`, and below it `grid = '''`, the rows and `'''`";
        return report.refuse(Problem::error("there is no `[map]` table").help(help));
    };
    let header = header.table(&tables::names(&[tables::MAP]))?;
    let mut textures = Textures::new(root, header.get("textures"), purpose)?;
    let mut book = Book::new(report, purpose, Some(rules::built_in));
    rules::read_alone(root.get("alone"), &mut book, &mut textures);
    rules::read(root, &mut book, &mut textures);
    rules::level::read(header, root.get("sounds"), &mut book, &mut textures);
    let grid = grid::read(root, header, &book, &mut textures);
    let size = grid.as_ref().map(|(map, ..)| (map.width(), map.height()));

    // The rest is read even without a grid, for its own problems.
    let name = header.get("name").and_then(Item::text).unwrap_or_default().into();
    let given_start = header.get("start").map(|item| (item, read_start(item)));
    let shapes = root.get("shapes").map(|list| shapes::read(list, size.map(Into::into), &mut textures));
    let things = scenery::things(root.get("things"), size, &book, &mut textures);
    let lights = scenery::lights(root.get("lights"), size);
    let atmosphere = root.get("atmosphere").and_then(scenery::atmosphere).unwrap_or_default();
    let sky = root.get("sky").and_then(|item| scenery::sky(item, purpose, &mut textures)).unwrap_or_default();

    let (grids, mut origins, mut marked) = grid?;
    let mut map = Map { name, lights, atmosphere, sky, ..grids };
    for (shape, item) in shapes.into_iter().flatten() {
        let storey = shape
            .base
            .map(|base| [base, Cell::default().with(&shape.keys).floor_at(&shape.points, shape.middle())]);
        Marks::read(item.open_table()?, &book, &mut textures).place(
            shape.middle(),
            storey,
            item.place,
            &mut marked,
        );
        map.shapes.push(shape);
        origins.shapes.push(item);
    }
    let Marked { things: in_cells, starts } = marked;
    (map.things, origins.things) = things.into_iter().chain(in_cells).unzip();
    if let Some(place) = origins.things.get(limits::THINGS) {
        report.add_at(
            place,
            Problem::too_large(format!("there are more than the limit of {} things", limits::THINGS)),
        );
    }
    let given = given_start.map(|(item, start)| (item.place, start));
    let mut starts = given.into_iter().chain(starts.into_iter().map(|(start, place)| (place, Some(start))));
    let (start, second) = (starts.next(), starts.next());
    if let Some((place, _)) = second {
        report.add_at(
            place,
            Problem::error("this is a second `start`").help("a level has one, in a cell or in `[map]`"),
        );
    }
    report.host.inspect(|host| host.texture_bytes.set(textures.images.bytes()));
    settle::settle(&mut map, &origins, start, &book, purpose == Purpose::Inspect, report);
    Some(map)
}

pub(super) fn parse<'a>(report: &Report<'a>) -> Option<DeTable<'a>> {
    if bulk::is_excessive(report.text) {
        let help = format!(
            "the limit is room for {} things or {} points; give many values in `[layers]`",
            limits::THINGS,
            limits::POINTS
        );
        return report.refuse(Problem::too_large("has too many keys, tables or brackets").help(help));
    }
    let cause = match DeTable::parse(report.text) {
        Ok(document) => return Some(document.into_inner()),
        Err(cause) => cause,
    };
    let blamed = report.text.as_ptr().addr() + cause.span().map_or(report.text.len(), |span| span.end);
    if let Some((opening, closer)) = unclosed::unclosed(report.text)
        .filter(|(opening, _)| opening.as_ptr().addr() <= blamed && !cause.message().contains("recurs"))
    {
        let help = match closer {
            "'''" => "close the grid with a line of `'''`; is the file cut off?".into(),
            _ => format!("add a `{closer}` where it ends"),
        };
        let problem = Problem::error(format!("invalid TOML: this `{opening}` is never closed"));
        return report.refuse_at(opening, problem.help(help));
    }
    let help = match cause.message() {
        text if text.contains("escape") => "write paths with `/`, and a grid between two lines of `'''`",
        text if text.contains("duplicate") => "give each key and table once",
        text if text.contains("recurs") => "brackets are nested too deeply",
        _ => "a line is `[table]` or `key = value`, with text and symbols in quotes",
    };
    let problem = Problem::error(format!("invalid TOML: {}", cause.message())).help(help);
    let end = report.text.trim_ascii_end().len();
    match cause.span().and_then(|span| report.text.get(span.start.min(end)..span.end.min(end))) {
        Some(place) => report.refuse_at(place, problem),
        None => report.refuse(problem),
    }
}

/// A later version's keys would all look like mistakes, so nothing more is read of it.
fn check_version(root: Item) -> Option<()> {
    let Some(item) = root.open_table()?.get("version") else { return Some(()) };
    match item.integer()? {
        VERSION => Some(()),
        later @ 2.. => item.refuse(
            Problem::error(format!("the map is version {later}, but this Skycaster reads version {VERSION}"))
                .of_kind(ErrorKind::Unsupported)
                .help("upgrade Skycaster"),
        ),
        other => {
            item.refuse(Problem::error(format!("there is no version {other}")).help("write `version = 1`"))
        }
    }
}

fn read_start(item: Item) -> Option<Start> {
    let (table, mut start) = (item.table(&tables::names(&[Start::KEYS]))?, Start::plain());
    let errors = item.report.error_count();
    table.read_keys(&mut start, &[], &mut values::plain);
    (item.report.error_count() == errors).then_some(start)
}
