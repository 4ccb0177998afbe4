//! Reads a `[plain]` table, and then the file that it names.

use toml::de::DeValue;

use super::recipe::Recipe;
use crate::error::Problem;
use crate::files::Text;
use crate::format::images::resolve;
use crate::format::json::{self, Json};
use crate::format::native::{self, item::Item};
use crate::format::report::Report;
use crate::format::rows::{Spacing, too_many};
use crate::format::text::{self, GRID_FILE_LINES, LINES};
use crate::limits::GRID_SIDE;
use crate::map::Map;

pub fn is_recipe(text: &str) -> bool {
    let is_header = |it: String| ["[plain]", "plain={", "plain.file="].iter().any(|key| it.starts_with(key));
    let mut lines = text.lines().map(|line| line.replace([' ', '\t'], ""));
    text.len() <= 1 << 16 && text.contains('=') && lines.any(is_header)
}

/// The level in the file that a recipe names. That file's problems are told at their own places in it.
pub fn read(report: &Report) -> Option<Map> {
    let document = DeValue::Table(native::parse(report)?);
    let keys = ["file", "lines", "separator", "width", "walls", "floors", "start"];
    let table = Item::root(&document, report).table(&["plain"])?.require("plain")?.table(&keys)?;
    let count = |item: Item, least, most: usize| item.count_in(least..=most as u32).map(|it| it as usize);
    let mut recipe = Recipe { is_given: true, ..Recipe::default() };
    recipe.lines = table.get("lines").and_then(|item| item.pair(|line| count(line, 1, LINES)));
    recipe.width = table.get("width").and_then(|item| count(item, 1, GRID_SIDE));
    recipe.separator = table.get("separator").and_then(|item| match item.text()?.as_bytes() {
        [] => Some(Spacing::Packed),
        [b' '] => Some(Spacing::Blanks),
        &[delimiter] => Some(Spacing::Delimiter(delimiter)),
        _ => item.expected("one ASCII character, or \"\" for none"),
    });
    // A number needs no quotes.
    let code = |it: Item| it.as_integer().map(|it| it.to_string()).or_else(|| it.text().map(Into::into));
    let codes = |item: Item| item.list()?.map(code).collect::<Option<_>>();
    recipe.codes = match [table.get("walls"), table.get("floors")] {
        [Some(_), Some(floors)] => floors.refuse(Problem::error("give `walls` or `floors`, not both")),
        [walls, floors] => walls.or(floors).and_then(codes).map(|codes| (codes, walls.is_some())),
    };
    let cell = table.get("start").filter(|item| item.value.is_array());
    recipe.start_cell = cell.and_then(|item| item.pair(|item| count(item, 0, GRID_SIDE))).map(Into::into);
    recipe.start_code = table.get("start").filter(|_| cell.is_none()).and_then(code);
    let file = table.require("file")?;
    let path = resolve(report.folder(), file.text()?);
    report.depends_on(&path);
    let text = Text::new(&file.accept(report.assets.bytes(&path, crate::limits::MAP_FILE_BYTES))?);
    if report.has_errors() {
        return None;
    }
    let outcome = text::read(report.assets, &text, &path, report.host, |report| {
        let is_long = recipe.lines.is_none() && report.text.lines().nth(GRID_FILE_LINES).is_some();
        let is_nested = |root: &Json| root.inside_list().is_some_and(|it| it.starts_with('['));
        match Json::parse(json::body(report.text)).ok().filter(|it| it.0.is_object() || is_nested(&it.0)) {
            None if is_long => report.refuse(too_many("rows")),
            json => super::read(json, &recipe, report),
        }
    });
    outcome.problems.into_iter().for_each(|problem| report.add(problem));
    outcome.value
}
