//! Plain grids, by the grammar in `docs/other-formats.md`.
//!
//! Each step makes the best reading that it can, and where the grammar does not decide, it adds a [`Doubt`].
//! A file with a doubt is refused, and that reading is shown as a [`Recipe`] for the user to correct.

mod choice;
mod json;
mod left_out;
mod legend;
mod lines;
mod literal;
pub mod recipe;
mod spacing;
mod start_note;
mod symbols;

use super::json::{Json, Members};
use super::report::Report;
use super::survey::Survey;
use super::{border, start};
use crate::error::Problem;
use crate::map::Map;
use choice::Grid;
use recipe::Recipe;
use start_note::StartNote;

/// What the grammar does not decide, and where.
#[derive(Clone)]
pub struct Doubt<'a> {
    place: &'a str,
    cause: String,
}

impl<'a> Doubt<'a> {
    fn at(place: &'a str, cause: impl Into<String>) -> Option<Self> {
        Some(Self { place, cause: cause.into() })
    }
}

pub fn read(recipe: &Recipe, report: &Report) -> Option<Map> {
    let arrays = literal::grids(report.text);
    let is_code = !arrays.is_empty();
    let grids = if is_code || recipe.lines.is_some() { arrays } else { lines::grids(report.text) };
    level(grids, is_code, StartNote::among(report.text), recipe, report)
}

pub fn read_json<'a>(root: Json<'a>, members: Members<'a>, recipe: &Recipe, report: &Report) -> Option<Map> {
    let found = json::search(root, members);
    level(found.grids(), true, found.start.clone(), recipe, report)
}

fn level<'a>(
    grids: Vec<Grid<'a>>,
    is_code: bool,
    note: StartNote,
    recipe: &Recipe,
    report: &Report<'a>,
) -> Option<Map> {
    let (grid, rivals) = choice::level(recipe.cut(grids, report)?, report)?;
    let rows = &grid.rows;
    let survey = Survey::new(rows, report)?;
    let decide = |report: &Report<'a>| {
        let mut codes = legend::known(&survey, rows.spacing, report);
        let code =
            if recipe.name_codes(&mut codes, report) { None } else { legend::infer(&mut codes, report) };
        let line = left_out::tell(&grid, &rivals, is_code || recipe.lines.is_some(), report);
        (grid.doubt.clone().or(legend::doubt(&codes, rows, grid.size())).or(code).or(line), codes)
    };
    // A refusal comes without the warnings of a reading that is not used.
    if !recipe.is_given
        && let (Some(doubt), codes) = decide(&report.unheard())
    {
        return report.refuse_at(doubt.place, recipe::ask(&doubt.cause, &grid, &codes, report));
    }
    let (_, codes) = decide(report);
    let (cells, marker) = legend::cells(survey, &codes, report);
    let mut map = Map::from_cells(cells);
    border::warn_if_open(&map.cells, report, |x, y| rows.place(x, y));
    let marked = recipe.start_cell.or(marker).map(|(x, y)| start::facing_longest_view(&map.cells, x, y));
    match marked.or_else(|| note.start(&map.cells, report)) {
        Some(start) => start::place(&mut map, start, "", report),
        None => start::choose(&mut map, report),
    }
    if let Some(place) =
        marker.map(|(x, y)| rows.place(x, y)).filter(|&it| it == "N" && recipe.start_cell.is_none())
    {
        map.start.heading = 0.0;
        let problem = Problem::warning("`N` is read as cub3D's start, facing north");
        report.add_at(place, problem.help("a cub3D map needs `NO`, `SO`, `WE`, `EA`, `F` and `C` lines"));
    }
    Some(map)
}
