//! Plain grids, by the grammar in `docs/other-formats.md`.
//!
//! Each step makes the best reading that it can, and where the grammar does not decide, it adds a [`Doubt`].
//! A file with a doubt is refused, and that reading is shown as a [`Recipe`] for the user to correct.

mod grid;
mod json;
mod left_out;
mod legend;
mod lines;
mod literal;
pub mod recipe;
pub mod recipe_file;
mod spacing;
mod start_note;
mod symbols;
mod trimming;

use super::json::{Json, Members};
use super::report::Report;
use super::survey::Survey;
use super::{border, start};
use crate::error::Problem;
use crate::map::Map;
use crate::reach::start::facing_longest_view;
use grid::{Doubt, Grid};
use recipe::Recipe;
use start_note::StartNote;

/// Whether a text has rows that are no TOML, as one with INI's headings may.
pub fn has_bare_rows(text: &str) -> bool {
    let is_bare = |it: &Grid| it.size()[1] > 2 && it.is_playable() && !it.rows.lines[0].contains(['[', '=']);
    lines::grids(text).iter().any(is_bare)
}

/// `json` is the file's value and its members, if it is JSON.
pub fn read<'a>(json: Option<(Json<'a>, Members<'a>)>, recipe: &Recipe, report: &Report<'a>) -> Option<Map> {
    let (mut found, is_json) = (json::Found::default(), json.is_some());
    let lines = report.text.lines().filter(|line| start_note::is_note(line));
    match json {
        Some(root) => found.visit("", root, 0, 0),
        None => found.notes = lines.filter_map(|it| Some((StartNote::read(it, it)?, None))).collect(),
    }
    let arrays = if is_json { found.grids() } else { literal::grids(report.text) };
    let is_marked = is_json || !arrays.is_empty() || recipe.lines.is_some();
    let grids = if is_marked { arrays } else { lines::grids(report.text) };
    let (index, grid, rivals) = grid::level(recipe.cut(grids, report)?, report)?;
    let (rows, survey) = (&grid.rows, Survey::new(&grid.rows, report)?);
    let decide = |report: &Report<'a>| {
        let mut codes = legend::known(&survey, rows.spacing, report);
        recipe.name_codes(&mut codes, report);
        let code = if recipe.codes.is_some() { None } else { legend::infer(&mut codes, report) };
        let line = left_out::tell(&grid, &rivals, &codes, report);
        (grid.doubt.or(legend::doubt(&codes, rows, grid.size())).or(code).or(line), codes)
    };
    // A refusal comes without the warnings of a reading that is not used.
    if !recipe.is_given
        && let (Some(Doubt(place, cause)), codes) = decide(&report.unheard())
    {
        return report.refuse_at(place, recipe::ask(cause, &grid, &codes, report));
    }
    let (_, codes) = decide(report);
    let (cells, marker) = legend::cells(survey, &codes, rows, report);
    let mut map = Map::from_cells(cells);
    border::warn_if_open(&map.cells, report, |x, y| rows.place(x, y));
    let marked = recipe.start_cell.or(marker).map(|(x, y)| facing_longest_view(&map.cells, x, y));
    let own = found.notes.iter().filter(|(_, lists)| lists.as_ref().is_none_or(|it| it.contains(&index)));
    match marked.or_else(|| start_note::start(&Vec::from_iter(own.map(|it| &it.0)), &map.cells, report)) {
        Some(start) => start::place(&mut map, start, "", report),
        None => start::choose(&mut map, report),
    }
    if let (Some(place @ "N"), None) = (marker.map(|(x, y)| rows.place(x, y)), recipe.start_cell) {
        map.start.heading = 0.0;
        let problem = Problem::warning("`N` is read as cub3D's start, facing north");
        report.add_at(place, problem.help("a cub3D map needs `NO`, `SO`, `WE`, `EA`, `F` and `C` lines"));
    }
    Some(map)
}
