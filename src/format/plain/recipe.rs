//! The `[plain]` table, with which a user says how to read a file that the grammar does not decide.

use rustc_hash::FxHashSet;

use super::grid::{Doubt, Grid};
use super::legend::{Code, Meaning::*};
use super::spacing::{self, COMMAS};
use super::trimming::trimmed_lines;
use crate::error::{Problem, quote};
use crate::format::report::Report;
use crate::format::rows::{Rows, Spacing};

const NO_WIDTH: &str = "the array is not written as one line for each row, so its width is unknown";

/// The default leaves everything to the grammar.
#[derive(Default)]
pub struct Recipe {
    /// Whether a user wrote it, and so has settled every doubt.
    pub is_given: bool,
    /// The first and the last, from 1.
    pub lines: Option<[usize; 2]>,
    pub separator: Option<Spacing>,
    pub width: Option<usize>,
    /// Some codes, and whether they are the walls. All others are then the opposite.
    pub codes: Option<(FxHashSet<String>, bool)>,
    pub start_code: Option<String>,
    pub start_cell: Option<(usize, usize)>,
}

impl Recipe {
    /// Gives codes the meanings that it names.
    pub fn name_codes(&self, codes: &mut [Code], report: &Report) {
        let ((named, are_walls), mut textures) = (self.codes.clone().unwrap_or_default(), 1..);
        let names = named.iter().chain(&self.start_code).take(Report::KEPT);
        for name in names.filter(|&name| codes.iter().all(|code| code.text != name)) {
            report.add(Problem::warning(format!("no cell has the code {}", quote(name))));
        }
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
    }

    /// The grids as it has them cut. A file's arrays still count, if they lie on its lines.
    pub fn cut<'a>(&self, mut grids: Vec<Grid<'a>>, report: &Report<'a>) -> Option<Vec<Grid<'a>>> {
        if let Some([first, last]) = self.lines {
            let start = |line: usize| report.text.split_inclusive('\n').take(line).map(str::len).sum();
            let (part, count) = (start(first - 1)..start(last), report.text.lines().count());
            if first > last || last > count {
                return report.refuse(Problem::error(format!("has lines 1 to {count}, not {first}–{last}")));
            }
            grids.retain_mut(|Grid { rows, .. }| {
                rows.lines.retain(|row| report.span(row).is_none_or(|span| part.contains(&span.start)));
                !rows.lines.is_empty()
            });
            if grids.is_empty() {
                grids.push(Grid::new("", trimmed_lines(&report.text[part])));
            }
        }
        for Grid { rows, .. } in grids.iter_mut().filter(|_| self.is_given) {
            *rows = spacing::cut_by(self.separator.unwrap_or(rows.spacing), std::mem::take(&mut rows.lines));
        }
        if let [Grid { rows, doubt, .. }] = &mut grids[..]
            && (rows.lines.len() == 1 || self.width.is_some())
            && let (COMMAS, Some(span)) = (rows.spacing, span(rows, report))
        {
            let list = &report.text[span];
            let count = COMMAS.count(list);
            let squarest = || (count.isqrt().max(1)..count).find(|width| count.is_multiple_of(*width));
            rows.lines = spacing::wrap(list, self.width.or_else(squarest).unwrap_or(0));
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
