//! cub3D scenes: textures and colours, then a grid. What cub3D would refuse gets a warning.

mod header;

use super::report::Report;
use super::rows::{Rows, Spacing};
use super::survey::Survey;
use super::{border, start};
use crate::error::Problem;
use crate::limits;
use crate::map::{Cell, Map, Start, Thing};
use header::{Header, Identifier};

/// The start's letters, clockwise from north.
const STARTS: [&str; 4] = ["N", "E", "S", "W"];
const SYMBOLS: &[u8] = b"012NSEWD \t";
const TAB: &str = "    ";
/// The built-in sprite is a barrel, which is lower than a wall.
const BARREL_HEIGHT: f64 = 0.6;

/// Whether the text has cub3D's header or, under cub3D's name, a bare grid with its start.
pub fn is_cub(report: &Report) -> bool {
    let is_bare = || {
        report.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cub"))
            && report.text.bytes().all(|byte| byte == b'\n' || SYMBOLS.contains(&byte))
            && report.text.contains('1')
            && report.text.contains(['N', 'S', 'E', 'W'])
    };
    header::is_present(report.text) || is_bare()
}

pub fn read(report: &Report) -> Option<Map> {
    let (mut header, lines) = split(report);
    if lines.is_empty() {
        return report.refuse(
            Problem::error("has cub3D's header but no map grid").help("add rows such as `10N01` below it"),
        );
    }
    let mut untabbed = Vec::new();
    let rows = cut(&lines, &mut untabbed, report);
    let mut survey = Survey::new(&rows, report)?;
    let walls = Vec::from_iter(survey.symbols.iter().map(|symbol| symbol.text == "1"));
    super::spaces::floor_the_enclosed(&mut survey, &walls, &rows, report);
    let start = marked_start(&survey, &rows, report);
    let things = sprites(&survey, &mut header, report)?;
    // `NO` is seen when looking north, so it is on the south side of a wall.
    let wall = [Identifier::South, Identifier::West, Identifier::North, Identifier::East]
        .map(|key| header.texture(key));
    let floor =
        Cell { floor: header.texture(Identifier::Floor), ceiling: header.ceiling(), ..Cell::default() };
    let help = "cub3D has `0`, `1`, `2`, `D`, spaces and one of `N`, `S`, `E` and `W`";
    let cells = survey.into_cells(|symbol| match symbol.text {
        " " => None,
        "1" => Some(Cell { wall: Some(wall.clone()), ..Cell::default() }),
        "D" => Some(Cell { door: Some(header.texture(Identifier::Door)), ..floor.clone() }),
        "0" | "2" | "N" | "E" | "S" | "W" => Some(floor.clone()),
        _ => Some(symbol.unknown(floor.clone(), report, help)),
    });
    border::warn_if_open(&cells, report, |x, y| rows.place(x, y));
    let mut map = Map { things, ..Map::from_cells(cells) };
    match start {
        Some(start) => map.start = start,
        None => start::choose(&mut map, report),
    }
    Some(map)
}

/// The header, and the lines of the grid.
fn split<'a>(report: &'a Report<'a>) -> (Header<'a>, Vec<&'a str>) {
    let mut header = Header::new(report);
    let mut rows: Vec<&str> = Vec::new();
    let (mut gap, mut first_gap, mut first_late) = (None, None, None);
    let lines: Vec<&str> = report.text.lines().collect();
    for (index, &line) in lines.iter().enumerate() {
        let text = line.trim_ascii();
        let above = rows.last().copied().filter(|_| gap.is_none());
        if text.is_empty() {
            gap = gap.or(rows.last().map(|_| line));
        } else if is_among_rows(line, above, &lines[index + 1..]) {
            first_gap = first_gap.or(gap.take());
            rows.push(header::without_comment(line));
        } else if is_comment(text, !rows.is_empty()) {
            continue;
        } else if is_row(text, above.is_some()) {
            first_gap = first_gap.or(gap.take());
            gap = None;
            rows.push(header::without_comment(line));
        } else {
            first_late = first_late.or(rows.last().map(|_| line));
            header.add(text);
        }
    }
    if let Some(line) = first_gap {
        report.add_at(line, Problem::warning("a blank line inside the map is ignored").help("remove it"));
    }
    if let Some(line) = first_late {
        report.add_at(
            line,
            Problem::warning("the map is not the last part of the file").help("move this line above it"),
        );
    }
    (header, rows)
}

/// Whether a line is a row whatever its symbols: it is no key or remark, and it lies between two rows, or has
/// cells and is as long as the row beside it.
fn is_among_rows(line: &str, above: Option<&str>, below: &[&str]) -> bool {
    /// How many lines of private symbols may follow each other.
    const REACH: usize = 16;
    let text = line.trim_ascii();
    // A row may start like a key, as `S 0001` does.
    if above.is_some() && text.bytes().all(|byte| SYMBOLS.contains(&byte)) {
        return true;
    }
    let is_remark = is_comment(text, true) && text.contains(' ');
    if is_remark || header::has_known_key(text) {
        return false;
    }
    let is_sure_row = |line: &str| is_row(line.trim_ascii(), false) && !is_comment(line.trim_ascii(), false);
    let is_as_long =
        |row: &str| row.trim_ascii_end().chars().count() == line.trim_ascii_end().chars().count();
    let mut run = below.iter().take(REACH).take_while(|line| !line.trim_ascii().is_empty());
    let is_beside = above.is_some_and(is_as_long)
        || below.first().is_some_and(|next| is_as_long(next) && is_sure_row(next));
    is_beside && text.contains(['0', '1']) && !text.contains(' ')
        || above.is_some() && !is_comment(text, true) && run.any(|line| is_sure_row(line))
}

/// Takes off a ceiling that is one plain colour over all the floor, as `C` gives, so that a sky can show.
#[cfg(feature = "game")]
pub fn open_to_sky(map: &mut Map) {
    let is_painted =
        |cell: &Cell| cell.ceiling.as_ref().is_some_and(|it| (it.width(), it.height()) == (1, 1));
    let is_one_grid = map.shapes.is_empty() && map.grids().count() == 1;
    if is_one_grid && map.cells.kinds.iter().all(|cell| cell.wall.is_some() || is_painted(cell)) {
        map.cells.kinds.iter_mut().for_each(|cell| cell.ceiling = None);
    }
}

/// Within the grid, a `#` before cells is a cell.
fn is_comment(line: &str, is_in_grid: bool) -> bool {
    line.starts_with("//")
        || line.strip_prefix('#').is_some_and(|rest| !is_in_grid || !rest.starts_with(['0', '1']))
}

/// Authors invent both cells and keys, so a row is known by being mostly walls and floor.
fn is_row(line: &str, follows_row: bool) -> bool {
    let line = header::without_comment(line);
    let line = &line[..line.floor_char_boundary(4 * limits::GRID_SIDE)];
    if !follows_row && header::is_entry(line) {
        return false;
    }
    let marks = line.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let is_mostly_cells = 2 * marks.clone().filter(u8::is_ascii_digit).count() > marks.count();
    let is_walled = line.starts_with('1') && line.ends_with('1');
    let has_key = line.starts_with(char::is_alphabetic)
        && line.bytes().take(4).any(|byte| byte.is_ascii_whitespace())
        && line.split_ascii_whitespace().any(|word| word.len() > 1);
    let goes_on = follows_row && (line.starts_with(['0', '1', '#']) || !has_key && line.contains(['0', '1']));
    let is_lettered_wall =
        line.len() > 2 && line.bytes().all(|c| c.is_ascii_alphabetic() && c == line.as_bytes()[0]);
    is_lettered_wall
        || is_walled && (follows_row || !line.contains([',', '/']))
        || (goes_on || is_mostly_cells && !has_key) && !line.contains([',', '/', '\\', ':', '='])
}

/// The rows with their spacing. If tabs stand for spaces, they are widened into `untabbed`.
fn cut<'a>(lines: &[&'a str], untabbed: &'a mut Vec<String>, report: &Report) -> Rows<'a> {
    let rows = Rows::trimmed(lines.iter().copied());
    let is_lone = |word: &str| word.chars().nth(1).is_none();
    if rows.has_stride(2) {
        return Rows { spacing: Spacing::Stride(2), ..rows };
    }
    if rows.is_spaced(is_lone) && Spacing::Blanks.cells(rows.lines[0]).all(is_lone) {
        return Rows { spacing: Spacing::Blanks, ..rows };
    }
    let Some(tab) = rows.lines.iter().find_map(|line| line.matches('\t').next()) else { return rows };
    report.add_at(tab, Problem::warning("a tab in the map is read as four spaces").help("use spaces"));
    untabbed.extend(rows.lines.iter().map(|line| line.replacen('\t', TAB, limits::GRID_SIDE)));
    Rows::trimmed(untabbed.iter().map(String::as_str))
}

fn marked_start(survey: &Survey, rows: &Rows, report: &Report) -> Option<Start> {
    let marked = |letter: &str, turns: usize| {
        survey.cells_with(letter).take(2).map(move |(x, y)| (y, x, turns)).collect::<Vec<_>>()
    };
    let mut marks: Vec<_> =
        STARTS.iter().zip(0..).flat_map(|(letter, turns)| marked(letter, turns)).collect();
    marks.sort_unstable();
    let Some(&(y, x, turns)) = marks.first() else {
        let problem = Problem::warning("the map has no player start, so one is chosen");
        report.add_at(rows.lines[0], problem.help("mark a floor cell with `N`, `S`, `E` or `W`"));
        return None;
    };
    if let Some(&(y, x, _)) = marks.get(1) {
        let problem = Problem::warning("the map has more than one player start; the first is used");
        report.add_at(rows.place(x, y), problem.help("keep one").on_cell(x, y));
    }
    Some(Start { x: x as f64 + 0.5, y: y as f64 + 0.5, heading: 90.0 * turns as f64, z: None })
}

fn sprites(survey: &Survey, header: &mut Header, report: &Report) -> Option<Vec<Thing>> {
    let Some(symbol) = survey.symbol("2") else { return Some(Vec::new()) };
    if symbol.count > limits::THINGS {
        let message =
            format!("there are {} sprites, but the limit is {} things", symbol.count, limits::THINGS);
        return report.refuse_at(symbol.text, Problem::error(message));
    }
    let sprite = header.texture(Identifier::Sprite);
    let height = if sprite == Identifier::Sprite.stand_in() { BARREL_HEIGHT } else { 1.0 };
    let thing = |(x, y)| Thing { height, ..Thing::new(sprite.clone(), x as f64 + 0.5, y as f64 + 0.5) };
    Some(survey.cells_with("2").map(thing).collect())
}
