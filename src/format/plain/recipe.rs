//! The `[plain]` table, with which a user says how to read a file that the grammar does not decide.

use rustc_hash::FxHashSet;
use toml::de::DeValue;

use super::choice::Grid;
use super::legend::{Code, Meaning::*};
use super::spacing::{self, COMMAS};
use super::{Doubt, lines};
use crate::error::{Problem, quote};
use crate::files::Text;
use crate::format::images::resolve;
use crate::format::json::{self, Json};
use crate::format::native::{self, item::Item};
use crate::format::report::Report;
use crate::format::rows::{Rows, Spacing, too_many};
use crate::format::{self, GRID_FILE_LINES, LINES};
use crate::limits::GRID_SIDE;
use crate::map::Map;

const NO_WIDTH: &str = "the array is not written as one line for each row, so its width is unknown";

/// The default leaves everything to the grammar.
#[derive(Default)]
pub struct Recipe {
    /// Whether a user wrote it, and so has settled every doubt.
    pub is_given: bool,
    /// The first and the last, from 1.
    pub lines: Option<[usize; 2]>,
    separator: Option<Spacing>,
    width: Option<usize>,
    /// Some codes, and whether they are the walls. All others are then the opposite.
    codes: Option<(FxHashSet<String>, bool)>,
    start_code: Option<String>,
    pub start_cell: Option<(usize, usize)>,
}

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
    let outcome = format::read(report.assets, &text, &path, report.host, |report| {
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

impl Recipe {
    /// Gives codes the meanings that it names, and says whether it names the walls.
    pub fn name_codes(&self, codes: &mut [Code], report: &Report) -> bool {
        let (named, are_walls) = self.codes.clone().unwrap_or_default();
        let names = named.iter().chain(&self.start_code).take(Report::KEPT);
        for name in names.filter(|&name| codes.iter().all(|code| code.text != name)) {
            report.add(Problem::warning(format!("no cell has the code {}", quote(name))));
        }
        let mut textures = 1..;
        for code in codes {
            let is_named = named.contains(code.text);
            code.meaning = match code.meaning {
                _ if self.start_code.as_deref() == Some(code.text) => Start,
                Start if !is_named && code.count == 1 => self.start_code.as_ref().map_or(Start, |_| Floor),
                same if self.codes.is_none() || !is_named && code.text == " " => same,
                _ if is_named != are_walls => Floor,
                Wall(texture) => Wall(texture),
                _ => Wall(textures.next().unwrap_or(1)),
            };
        }
        self.codes.is_some()
    }

    /// The grids as it has them cut. A file's arrays still count, if they lie on its lines.
    pub fn cut<'a>(&self, mut grids: Vec<Grid<'a>>, report: &Report<'a>) -> Option<Vec<Grid<'a>>> {
        if let Some([first, last]) = self.lines {
            let start = |line: usize| report.text.split_inclusive('\n').take(line).map(str::len).sum();
            let (part, count) = (start(first - 1)..start(last), report.text.lines().count());
            if first > last || last > count {
                let message = format!("has lines 1 to {count}, and not {first} to {last}");
                return report.refuse(Problem::error(message));
            }
            grids.retain_mut(|Grid { rows, .. }| {
                rows.lines.retain(|row| report.span(row).is_none_or(|span| part.contains(&span.start)));
                !rows.lines.is_empty()
            });
            if grids.is_empty() {
                let lines = lines::verbatim(&report.text[part]);
                grids.push(Grid::new("", Rows { spacing: spacing::infer(&lines), lines }));
            }
        }
        for Grid { rows, .. } in grids.iter_mut().filter(|_| self.is_given) {
            *rows = spacing::cut_by(std::mem::take(&mut rows.lines), self.separator.unwrap_or(rows.spacing));
        }
        if let [Grid { rows, doubt, .. }] = &mut grids[..]
            && (rows.lines.len() == 1 || self.width.is_some())
            && let (COMMAS, Some(span)) = (rows.spacing, span(rows, report))
        {
            let list = &report.text[span];
            let count = COMMAS.count(list);
            let squarest = || (count.isqrt().max(1)..count).find(|width| count.is_multiple_of(*width));
            rows.lines = spacing::wrap(list, self.width.or_else(squarest));
            *doubt = Some(Doubt(list, NO_WIDTH));
        }
        Some(grids)
    }
}

fn span(rows: &Rows, report: &Report) -> Option<std::ops::Range<usize>> {
    Some(report.span(rows.lines.first()?)?.start..report.span(rows.lines.last()?)?.end)
}

/// A refusal that shows the best reading as a recipe, with up to 16 codes.
pub fn ask(cause: &str, grid: &Grid, codes: &[Code], report: &Report) -> Problem {
    // JSON's strings are TOML's too.
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let name = report.path.file_name().unwrap_or_default().to_string_lossy();
    let mut keys = vec![format!("file = {}", quoted(&name))];
    let line = |offset| report.text[..offset].matches('\n').count() + 1;
    keys.extend(span(&grid.rows, report).map(|it| format!("lines = [{}, {}]", line(it.start), line(it.end))));
    let separator = match grid.rows.spacing {
        Spacing::Packed => String::new(),
        Spacing::Stride(_) | Spacing::Blanks => " ".into(),
        Spacing::Delimiter(delimiter) => char::from(delimiter).into(),
    };
    keys.push(format!("separator = {}", quoted(&separator)));
    keys.extend((cause == NO_WIDTH).then(|| format!("width = {}", grid.size()[0])));
    let cells = codes.iter().filter(|it| it.meaning != Void && it.text.len() <= 40);
    let (mut walls, mut floors): (Vec<&Code>, Vec<_>) = cells.partition(|it| matches!(it.meaning, Wall(_)));
    // There must be something to stand on.
    let innermost = (0..walls.len()).max_by_key(|&at| walls[at].count - walls[at].border);
    floors.extend(innermost.filter(|_| floors.is_empty()).map(|at| walls.remove(at)));
    let (key, shown) = if walls.len() > 16.max(floors.len()) { ("floors", floors) } else { ("walls", walls) };
    let shown: Vec<_> = shown.iter().take(16).map(|it| quoted(it.text)).collect();
    keys.push(format!("{key} = [{}]", shown.join(", ")));
    let help = "to say how to read it, correct these lines, save them beside it as `.toml`, and give that";
    Problem::error(cause).help(help).showing("plain", &keys)
}
