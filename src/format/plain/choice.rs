//! Of several grids, the level is the one that is named or closed as walls are. All else is left out.

use super::doubt::Doubt;
use super::spacing;
use super::symbols::*;
use crate::error::Problem;
use crate::format::report::Report;
use crate::format::rows::Rows;

/// Parts of the titles of other layers, of the walls, and of a level as a whole.
const OTHER_NAMES: [&str; 8] = ["floor", "ceil", "roof", "ground", "sprite", "thing", "object", "light"];
const WALL_NAMES: [&str; 3] = ["wall", "solid", "colli"];
const LEVEL_NAMES: [&str; 3] = ["map", "grid", "level"];
/// Why a line is left out. It is words, code or the grid's size; it meant something to the file's own engine; or
/// it is a row of another grid.
const TEXT: &str = " of the grid";
const DATA: &str = ", as neither a row nor the grid's size";
const RIVAL: &str = ": the file has more than one grid, and only the walls are read";

/// Some rows that may be the level.
pub struct Grid<'a> {
    /// The key or the line that comes before them.
    pub title: &'a str,
    pub rows: Rows<'a>,
    pub doubt: Option<Doubt<'a>>,
}

impl<'a> Grid<'a> {
    pub fn new(title: &'a str, rows: Rows<'a>) -> Self {
        Self { title, rows, doubt: None }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.rows.width(self.rows.spacing), self.rows.lines.len()]
    }

    /// Whether its first and last rows are all wall.
    pub fn is_closed(&self) -> bool {
        [0, self.rows.lines.len() - 1].iter().all(|&row| is_solid(self.rows.lines[row], self.rows.spacing))
    }

    pub fn has_floor(&self) -> bool {
        !self.rows.lines.iter().all(|row| is_solid(row, self.rows.spacing))
    }

    fn is_titled(&self, names: &[&str]) -> bool {
        names.iter().any(|name| head(self.title).to_lowercase().contains(name))
    }

    /// Itself, or its parts if the size above it shows it to be several grids with nothing between them.
    pub fn layers(self) -> Vec<Self> {
        let [one, other] = figures(self.title)[..] else { return vec![self] };
        let [width, height] = self.size();
        let down = if one == width as f64 { other } else { one } as usize;
        let is_stack = (3..height).contains(&down) && height % down == 0;
        if !is_stack
            || one * other != (width * down) as f64
            || !is_solid(self.rows.lines[down - 1], self.rows.spacing)
        {
            return vec![self];
        }
        let layer = |lines: &[&'a str]| Self::new("", Rows { lines: lines.into(), ..self.rows });
        self.rows.lines.chunks(down).map(layer).collect()
    }
}

/// The level, and the other grids that could have been it.
pub fn level<'a>(mut grids: Vec<Grid<'a>>, report: &Report) -> Option<(Grid<'a>, Vec<Grid<'a>>)> {
    grids.retain(|grid| grid.rows.lines.len() > 1);
    let is_words = |grid: &Grid| !grid.is_closed() && grid.rows.lines.iter().all(|line| is_prose(line));
    let area = |grid: &Grid| grid.size().iter().product::<usize>();
    let is_likely = |grid: &Grid| grid.has_floor() && !is_words(grid);
    let largest = grids.iter().filter(|grid| is_likely(grid)).map(area).max().unwrap_or(0);
    let merit = |&index: &usize| {
        let grid = &grids[index];
        let named = i8::from(grid.is_titled(&WALL_NAMES)) - i8::from(grid.is_titled(&OTHER_NAMES));
        let is_level = grid.is_titled(&LEVEL_NAMES) && !grid.is_closed();
        (is_likely(grid), 4 * area(grid) >= largest, named, grid.is_closed(), is_level, area(grid))
    };
    let Some(best) = (0..grids.len()).rev().max_by_key(merit) else {
        let help = "a map is TOML, cub3D, Tiled, or rows like `1001`, which a `[plain]` table can point out";
        return report.refuse(Problem::error("has no grid of cells").help(help));
    };
    let mut level = grids.remove(best);
    let (size, is_closed) = (level.size(), level.is_closed());
    grids.retain(|it| it.rows.lines.len() > 2 && (it.size() == size || it.is_closed() && it.has_floor()));
    let is_named = level.is_titled(&WALL_NAMES) || level.is_titled(&LEVEL_NAMES);
    let other = grids.iter().find(|grid| grid.has_floor() && !grid.is_titled(&OTHER_NAMES));
    if let Some(other) = other.filter(|_| !is_closed && !is_named) {
        level.doubt = Some(Doubt(other.rows.lines[0], "nothing shows which of the grids is the walls"));
    }
    Some((level, grids))
}

/// Names each line that is neither blank nor a row. `is_chosen` says that brackets or the user marked the rows.
/// A grid that walls do not close is in doubt if it may be a part of one, or a chance likeness among numbers.
pub fn tell<'a>(grid: &Grid, rivals: &[Grid], is_chosen: bool, report: &Report<'a>) -> Option<Doubt<'a>> {
    let kinds = std::iter::once((grid, "")).chain(rivals.iter().map(|it| (it, RIVAL)));
    let rows = kinds.flat_map(|(grid, kind)| grid.rows.lines.iter().map(move |row| (row, kind)));
    // JSON may have its rows in a string with escapes, and those have no lines of their own.
    let mut rows: Vec<_> = rows.map(|(row, kind)| Some((report.span(row)?, kind))).collect::<Option<_>>()?;
    rows.sort_by_key(|(span, _)| span.start);
    let (size @ [width, height], mut rows, mut lines) = (grid.size(), &rows[..], Vec::new());
    let is_size = |all: &[f64]| matches!(all.len(), 1 | 2) && all.iter().all(|&it| size.contains(&(it as _)));
    // Where walls are words, a line that starts with one is no text.
    let first = |line| spacing::ends(line, grid.rows.spacing)[0];
    let is_walled = |line| is_prose(first(line)) && first(line) == first(grid.rows.lines[0]);
    for (number, line) in (1..).zip(report.text.lines()).filter(|(_, line)| !is_blank(line)) {
        let span = report.span(line)?;
        rows = &rows[rows.iter().take_while(|(row, _)| row.end < span.start).count()..];
        let is_text = is_prose(line) || is_comment(line) || is_rule(line) || line.starts_with("# ");
        let is_text = is_chosen || is_text && !is_walled(line) || is_size(&figures(line));
        let own = rows.first().filter(|(row, _)| row.start <= span.end);
        lines.push((number, line, own.map_or(if is_text { TEXT } else { DATA }, |row| row.1)));
    }
    for cause in [TEXT, DATA, RIVAL] {
        let runs: Vec<_> = lines.chunk_by(|a, b| a.2 == b.2).filter(|run| run[0].2 == cause).collect();
        let size = if cause == DATA { format!(", {width}×{height}") } else { String::new() };
        for runs in runs.chunks(20) {
            let name = |a: usize, b| if a == b { format!("{a}") } else { format!("{a} to {b}") };
            let names = Vec::from_iter(runs.iter().map(|it| name(it[0].0, it[it.len() - 1].0))).join(", ");
            let (noun, verb) = if let [[_]] = runs { ("line", "is") } else { ("lines", "are") };
            let problem = if cause == TEXT { Problem::note } else { Problem::warning };
            report.add_at(runs[0][0].1, problem(format!("{noun} {names} {verb} left out{cause}{size}")));
        }
    }
    let data: Vec<&str> = lines.iter().filter(|line| line.2 == DATA).map(|line| line.1).collect();
    if (!grid.is_closed() || width < 5) && data.len() > height {
        return Some(Doubt(data[0], "has no grid of cells: most of its lines are numbers of another kind"));
    }
    let could_be_row = |line: &&'a str| is_walled(line) || is_row(line) && figures(line).is_empty();
    let line = data.into_iter().find(could_be_row).filter(|_| !grid.is_closed())?;
    Some(Doubt(line, "this line could be a row, but is apart from a grid that walls do not close"))
}
