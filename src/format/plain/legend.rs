//! Rule 6. What a plain grid's symbols mean. Some are known, and of the rest, the border's are walls.

use super::grid::Doubt;
use super::symbols::{decimal, first_field, is_closed, is_floor, is_solid, number, sort};
use crate::error::{Problem, quote};
use crate::format::report::Report;
use crate::format::rows::{Rows, Spacing};
use crate::format::spaces::{floor_the_enclosed, floor_the_row_ends};
use crate::format::survey::{Survey, Symbol};
use crate::format::words::is_one_of;
use crate::map::{Cell, Cells};
use crate::sorting::Arrange;
use crate::texture::builtin;
use Meaning::{Floor, Start, Unknown, Void, Wall};

const HELP: &str = "floor is `0` or `.`, a wall is `#` or a number, and the start is `P`";

/// A column and a row.
type Spot = (usize, usize);

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Floor,
    /// With this built-in texture.
    Wall(u64),
    Start,
    Void,
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub text: &'a str,
    pub meaning: Meaning,
    pub count: usize,
    /// How many of the outermost cells have it.
    pub border: usize,
}

/// One code for each of a survey's symbols, by the manual's table.
pub fn known<'a>(survey: &Survey<'a>, spacing: Spacing, report: &Report) -> Vec<Code<'a>> {
    let code = |(&Symbol { text, count, .. }, border)| Code { text, meaning: Unknown, count, border };
    let mut codes: Vec<Code> = survey.symbols.iter().zip(survey.border_counts()).map(code).collect();
    let of = |texts: &[&str]| count(&codes, |code| texts.contains(&code.text));
    let (hashes, strokes, empties) = (of(&["#", "W"]), of(&["+", "|"]), of(&["-1", "-1.0"]));
    // Tiled's CSV export has −1 for floor and counts walls from 0. Other files use −1 as a marker among zeros.
    let has_zero_walls = empties > 1 && codes.iter().any(|code| code.text == "0" && code.border > 0);
    let is_sheet = matches!(spacing, Spacing::Delimiter(_));
    let floor = -i64::from(empties >= of(&["0", "0.0"]).max(1) || has_zero_walls && is_sheet);
    let floors = count(&codes, |code| is_floor(code.text) && !code.text.is_empty());
    for code in &mut codes {
        code.meaning = match (code.text, number(code.text).or_else(|| first_field(code.text))) {
            (_, Some(number)) if number > floor => Wall(number.abs_diff(floor)),
            (text, number) if number == Some(floor) || is_floor(text) => Floor,
            ("#" | "W", _) => Wall(1),
            ("+" | "-" | "|", _) if strokes > hashes => Wall(1),
            ("-", _) if hashes > 0 => Floor,
            (" ", _) if floors == 0 || code.count - code.border > 2 * floors => Floor,
            (" ", _) => Void,
            (text, _) if matches!(text, "P" | "@") || is_one_of(text, &["player", "start"]) => Start,
            _ => Unknown,
        };
    }
    let lone = |text: &&str| codes.iter().position(|code| code.text == *text && code.count == 1);
    let lone = ["p", "s", "x", "S", "N"].iter().find_map(lone);
    if let (Some(index), 0) = (lone, count(&codes, |code| code.meaning == Start)) {
        codes[index].meaning = Start;
    }
    if let Some(code) = codes.iter().find(|code| first_field(code.text).is_some()) {
        let problem = Problem::warning("a cell with several fields is read as its first");
        report.add_at(code.text, problem.help("write one number for each cell"));
    }
    if let (Some(space), Spacing::Stride(_), 0) = (survey.symbol(" "), spacing, floors) {
        let problem = Problem::warning("the columns that are blank throughout are read as gaps");
        report.add_at(space.text, problem.help("write the floor as `0` or `.`"));
    }
    codes
}

fn count(codes: &[Code], is_wanted: impl Fn(&Code) -> bool) -> usize {
    codes.iter().filter(|code| is_wanted(code)).map(|code| code.count).sum()
}

/// Unknown symbols that make a quarter of the border are walls, and so are their kin within it. With no known
/// floor, a symbol that fills most of the inside is that.
pub fn infer<'a>(codes: &mut [Code<'a>], report: &Report) -> Option<Doubt<'a>> {
    let is_outer = |it: &Code| it.meaning == Unknown && it.border > 1 || it.meaning == Start && it.border > 2;
    let border = |is: fn(&Code) -> bool| codes.iter().filter(|it| is(it)).map(|it| it.border).sum::<usize>();
    let (edge, area) = (border(|_| true), count(codes, |_| true));
    let is_surrounded = 4 * border(is_outer) >= edge && 2 * border(|code| code.meaning == Floor) < edge;
    let has_floor = count(codes, |code| code.meaning == Floor) > 0;
    let fills = |code: &&mut Code| code.meaning == Unknown && 2 * (code.count - code.border) > area - edge;
    if let Some(code) = codes.iter_mut().find(fills).filter(|code| !has_floor && 2 * code.border < edge) {
        code.meaning = Floor;
        let message = format!("the unknown symbol {} fills the map, so it is floor", quote(code.text));
        report.add_at(code.text, Problem::warning(message).help(HELP));
    }
    let outer: Vec<&str> = codes.iter().filter(|it| is_outer(it)).map(|it| it.text).take(64).collect();
    let (first, is_long) = (*outer.first().filter(|_| is_surrounded)?, |it: &str| it.chars().count() > 1);
    let style = |it: &str| (is_long(it), it.chars().next().map(|c| (c.is_uppercase(), c.is_lowercase())));
    let are_kin = |a: &str, b: &str| match [a, b].map(|it| it.trim_end_matches(char::is_numeric)) {
        _ if sort(a) == sort(b) => true,
        stems if stems == [a, b] => outer.len() > 1 && style(a) == style(b),
        [a, b] => a == b,
    };
    let is_kin = |code: &Code| code.meaning == Unknown && outer.iter().any(|wall| are_kin(wall, code.text));
    let mut walls: Vec<&mut Code> = codes.iter_mut().filter(|code| is_outer(code) || is_kin(code)).collect();
    walls.arrange_by_key(|code| !is_outer(code));
    walls.iter_mut().zip(1..).for_each(|(code, texture)| code.meaning = Wall(texture));
    let message = match &walls.iter().take(8).map(|code| quote(code.text)).collect::<Vec<_>>()[..] {
        [name] => format!("the unknown symbol {name} is read as a wall, since it surrounds the map"),
        names => format!("unknown symbols like those of the border are read as walls: {}", names.join(", ")),
    };
    report.add_at(first, Problem::warning(message).help("write walls as `#` or as numbers"));
    let code = codes.iter().find(|code| code.meaning == Unknown && is_long(code.text) && is_long(first))?;
    Some(Doubt(code.text, "nothing shows which codes are walls, such as this one"))
}

/// Why the cells may be no level.
pub fn doubt<'a>(codes: &[Code], rows: &Rows<'a>, [width, height]: [usize; 2]) -> Option<Doubt<'a>> {
    let [floors, unknown] = [Floor, Unknown].map(|meaning| count(codes, |code| code.meaning == meaning));
    // How large a cell's number usually is at most, and how many that are larger make the rows a list.
    let (most, measures) = match is_closed(&rows.lines, rows.spacing) {
        false if width < 5 && rows.spacing != Spacing::Packed => (1.0, (width * height).div_ceil(5)),
        is_closed => (if is_closed { 16.0 } else { 4.0 }, (2 * width * height).div_ceil(5)),
    };
    let is_measure = |it: &Code| decimal(it.text).is_some_and(|it| it.abs() > most || it.fract() != 0.0);
    let is_open = codes.iter().any(|code| code.border > 0 && !matches!(code.meaning, Wall(_)));
    let is_export = codes.iter().any(|it| it.text == "-1" && 2 * it.count >= floors && it.meaning == Floor);
    // Digits and marks of other scripts may stand for any of ours.
    let is_foreign = |c: char| !c.is_ascii() && c.is_numeric() || ('！'..='～').contains(&c);
    let label = |row: &&str| row.split(|c: char| !c.is_ascii_digit()).find_map(|it| it.parse::<u16>().ok());
    let labels = Vec::from_iter(rows.lines.iter().map(|row| label(row).map_or(-2, i64::from)));
    let is_next = |one: &i64, other: &i64| other.wrapping_sub(*one) == 1;
    let counts = |it: &[i64]| it.len() > 3 - usize::from(it.starts_with(&[0])) && it.is_sorted_by(is_next);
    let top: Vec<_> = rows.spacing.cells(rows.lines[0]).map(number).collect();
    let is_record = matches!(&top[..], [None, _, ..]) && top[1..].iter().all(Option::is_some);
    let is_size = top.starts_with(&[Some(width as i64), Some(height as i64 - 1)]);
    let ruler = Vec::from_iter(top.iter().flatten().copied());
    let is_ruler = counts(&ruler) && (ruler[0] == 0 || is_solid(rows.lines[1], rows.spacing));
    let is_list = width <= 7 && is_open && !is_export && count(codes, is_measure) >= measures
        || is_record && rows.lines.iter().all(|line| line.starts_with(char::is_alphabetic));
    let is_table = rows.lines.iter().all(|line| line.starts_with('|')) && rows.lines[1].contains('-');
    let is_unknown = floors + count(codes, |code| code.meaning == Start) == 0
        || 4 * unknown > width * height && !codes.iter().any(|code| matches!(code.meaning, Wall(_)))
        || 4 * count(codes, |code| code.meaning == Unknown && code.text.chars().count() > 1) > width * height
        || codes.iter().any(|code| code.meaning == Unknown && (height < 3 || code.text.contains(is_foreign)));
    let is_labelled = width > 4 && (is_size || is_ruler) || counts(&labels) || counts(&labels[1..]);
    let is_inverse = codes.iter().all(|code| code.border == 0 || code.text == "0" && code.meaning == Floor)
        && 3 * (width * height - floors - unknown) > 2 * width.saturating_sub(2) * height.saturating_sub(2);
    let causes = [
        (is_table, "this looks like a Markdown table; take out its second line and the bars"),
        (is_list, "has no grid of cells: these lines look like a list of coordinates"),
        (is_unknown, "has no grid of cells: nothing shows which of these symbols are floor"),
        (is_labelled, "nothing shows whether the numbers along the grid's edge are cells or labels"),
        (is_inverse, "nothing shows whether `0` is floor, or the wall around the map"),
    ];
    causes.into_iter().find_map(|(holds, cause)| holds.then_some(Doubt(rows.lines[0], cause)))
}

/// The cells, and the one that is marked as the start.
pub fn cells(mut survey: Survey, codes: &[Code], rows: &Rows, report: &Report) -> (Cells, Option<Spot>) {
    let walls = Vec::from_iter(codes.iter().map(|code| matches!(code.meaning, Wall(_))));
    let has_floor = codes.iter().any(|code| is_floor(code.text) && !code.text.is_empty());
    match (0..).zip(codes).find(|(_, code)| code.text.trim_ascii().is_empty()) {
        Some((_, Code { meaning: Void, .. })) => floor_the_enclosed(&mut survey, &walls, rows, report),
        Some((blank, _)) if !has_floor => floor_the_row_ends(&mut survey, blank),
        _ => {}
    }
    let marker = codes.iter().position(|code| code.meaning == Start).map(|index| &survey.symbols[index]);
    if let (Some(first), count @ 2..) = (marker, count(codes, |code| code.meaning == Start)) {
        let problem = Problem::warning(format!("{count} cells mark the start; this one is used"));
        report.add_at(first.text, problem.help("keep one").on_cell(first.x, first.y));
    }
    let (marker, mut codes) = (marker.map(|first| (first.x, first.y)), codes.iter());
    let cells = survey.into_cells(|symbol| match codes.next().map_or(Floor, |code| code.meaning) {
        Void => None,
        Wall(number) => Some(Cell::wall(builtin::numbered(number))),
        Floor | Start => Some(Cell::default()),
        Unknown => Some(symbol.unknown(Cell::default(), report, HELP)),
    });
    (cells, marker)
}
