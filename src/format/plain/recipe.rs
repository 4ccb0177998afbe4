//! The `[plain]` table, with which a user says how to read a file that the grammar does not decide.

use toml::de::{DeTable, DeValue};

use super::choice::Grid;
use super::legend::{Code, Meaning};
use super::{Doubt, lines, spacing};
use crate::error::{Problem, quote};
use crate::files::Text;
use crate::format::images::resolve;
use crate::format::json::{self, Json};
use crate::format::native::item::Item;
use crate::format::report::Report;
use crate::format::rows::{Rows, Spacing};
use crate::format::{GRID_FILE_LINES, LINES};
use crate::limits::GRID_SIDE;
use crate::map::Map;

const FILE_BYTES: usize = 1 << 16;
/// The most codes that a refusal lists.
const SHOWN: usize = 16;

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
    codes: Option<(Vec<String>, bool)>,
    start_code: Option<String>,
    pub start_cell: Option<(usize, usize)>,
}

pub fn is_recipe(text: &str) -> bool {
    let is_header = |line: &str| {
        let line: String = line.split_ascii_whitespace().collect();
        ["[plain]", "plain={", "plain.file="].iter().any(|start| line.starts_with(start))
    };
    text.len() <= FILE_BYTES && text.contains('=') && text.lines().any(is_header)
}

/// The level in the file that a recipe names. That file's problems are told at their own places in it.
pub fn read(report: &Report) -> Option<Map> {
    let document = match DeTable::parse(report.text) {
        Ok(document) => DeValue::Table(document.into_inner()),
        Err(cause) => {
            let place = cause.span().and_then(|span| report.text.get(span)).unwrap_or("");
            return report.refuse_at(place, Problem::error(format!("invalid TOML: {}", cause.message())));
        }
    };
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
    recipe.codes = match [table.get("walls"), table.get("floors")] {
        [Some(_), Some(floors)] => floors.refuse(Problem::error("give `walls` or `floors`, not both")),
        [walls, floors] => walls
            .or(floors)
            .and_then(|item| Some((item.list()?.map(code).collect::<Option<_>>()?, walls.is_some()))),
    };
    match table.get("start") {
        Some(item) if item.value.is_array() => {
            recipe.start_cell = item.pair(|item| count(item, 0, GRID_SIDE)).map(Into::into);
        }
        item => recipe.start_code = item.and_then(code),
    }
    let file = table.require("file")?;
    let path = resolve(report.folder(), file.text()?);
    report.depends_on(&path);
    let text = Text::new(&file.accept(report.assets.bytes(&path, crate::limits::MAP_FILE_BYTES))?);
    if report.has_errors() {
        return None;
    }
    let outcome = crate::format::read(report.assets, &text, &path, report.host, |report| {
        match Json::parse(json::body(report.text)) {
            Ok((root, members))
                if root.is_object() || root.inside_list().is_some_and(|it| it.starts_with('[')) =>
            {
                super::read_json(root, members, &recipe, report)
            }
            _ if recipe.lines.is_none() && report.text.lines().nth(GRID_FILE_LINES).is_some() => {
                report.refuse(crate::format::rows::too_many("rows"))
            }
            _ => super::read(&recipe, report),
        }
    });
    outcome.problems.into_iter().for_each(|problem| report.add(problem));
    outcome.value
}

/// A number needs no quotes.
fn code(item: Item) -> Option<String> {
    item.as_integer().map(|number| number.to_string()).or_else(|| item.text().map(Into::into))
}

impl Recipe {
    /// Gives codes the meanings that it names, and says whether it names the walls.
    pub fn name_codes(&self, codes: &mut [Code], report: &Report) -> bool {
        let (named, are_walls) = self.codes.clone().unwrap_or_default();
        for name in named.iter().chain(&self.start_code).take(Report::KEPT) {
            if codes.iter().all(|code| code.text != name) {
                report.add(Problem::warning(format!("no cell has the code {}", quote(name))));
            }
        }
        let (named, mut textures): (rustc_hash::FxHashSet<&str>, _) =
            (named.iter().map(|it| &**it).collect(), 1..);
        for code in codes {
            let is_named = named.contains(code.text);
            code.meaning = match code.meaning {
                _ if self.start_code.as_deref() == Some(code.text) => Meaning::Start,
                Meaning::Start if !is_named && self.start_code.is_some() && code.count == 1 => Meaning::Floor,
                same if self.codes.is_none() || !is_named && code.text == " " => same,
                Meaning::Start if !is_named && code.count == 1 => Meaning::Start,
                _ if is_named != are_walls => Meaning::Floor,
                Meaning::Wall(texture) => Meaning::Wall(texture),
                _ => Meaning::Wall(textures.next().unwrap_or(1)),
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
                return report
                    .refuse(Problem::error(format!("has lines 1 to {count}, and not {first} to {last}")));
            }
            for grid in &mut grids {
                grid.rows.lines.retain(|row| report.span(row).is_none_or(|span| part.contains(&span.start)));
            }
            grids.retain(|grid| !grid.rows.lines.is_empty());
            if grids.is_empty() {
                let lines = lines::verbatim(&report.text[part]);
                let rows = if self.separator.is_some() {
                    Rows { lines, spacing: Spacing::Packed }
                } else {
                    spacing::cut(lines)
                };
                grids.push(Grid::new("", rows));
            }
        }
        for grid in &mut grids {
            if let Some(separator) = self.separator {
                grid.rows = spacing::cut_by(std::mem::take(&mut grid.rows.lines), separator);
            }
        }
        if let [grid] = &mut grids[..]
            && (grid.rows.lines.len() == 1 || self.width.is_some())
            && grid.rows.spacing == Spacing::Delimiter(b',')
            && let Some((first, last)) = grid.rows.lines.first().zip(grid.rows.lines.last())
            && let Some((first, last)) = report.span(first).zip(report.span(last))
        {
            let list = &report.text[first.start..last.end];
            let count = grid.rows.spacing.count(list);
            let squarest = || (count.isqrt().max(1)..count).find(|width| count.is_multiple_of(*width));
            grid.rows.lines = spacing::wrap(list, self.width.or_else(squarest).unwrap_or(count.isqrt() + 1));
            grid.doubt =
                Doubt::at(list, "the array is not written as one line for each row, so its width is unknown");
            grid.is_wrapped = true;
        }
        Some(grids)
    }
}

/// A refusal that shows the best reading as a recipe.
pub fn ask(cause: &str, grid: &Grid, codes: &[Code], report: &Report) -> Problem {
    // JSON's strings are TOML's too.
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let name = report.path.file_name().unwrap_or_default().to_string_lossy();
    let mut keys = vec![format!("file = {}", quoted(&name))];
    let Rows { lines, spacing } = &grid.rows;
    if let Some((first, last)) = report.span(lines[0]).zip(report.span(lines[lines.len() - 1])) {
        let line = |offset| report.text[..offset].matches('\n').count() + 1;
        keys.push(format!("lines = [{}, {}]", line(first.start), line(last.end)));
    }
    let separator = match *spacing {
        Spacing::Packed => String::new(),
        Spacing::Stride(_) | Spacing::Blanks => " ".into(),
        Spacing::Delimiter(delimiter) => char::from(delimiter).into(),
    };
    keys.push(format!("separator = {}", quoted(&separator)));
    keys.extend(grid.is_wrapped.then(|| format!("width = {}", grid.size()[0])));
    let (mut walls, mut floors): (Vec<&Code>, Vec<&Code>) = codes
        .iter()
        .filter(|it| it.meaning != Meaning::Void)
        .partition(|it| matches!(it.meaning, Meaning::Wall(_)));
    // There must be something to stand on.
    let innermost = (0..walls.len()).max_by_key(|&at| walls[at].count - walls[at].border);
    floors.extend(innermost.filter(|_| floors.is_empty()).map(|at| walls.remove(at)));
    let (key, shown) =
        if walls.len() > SHOWN && floors.len() <= SHOWN { ("floors", floors) } else { ("walls", walls) };
    let shown: Vec<_> =
        shown.iter().filter(|it| it.text.len() <= 40).take(SHOWN).map(|it| quoted(it.text)).collect();
    keys.push(format!("{key} = [{}]", shown.join(", ")));
    let help =
        "to say how to read it, save these lines beside it as a `.toml` file, correct them, and give that";
    Problem::error(cause).help(help).showing("plain", &keys)
}
