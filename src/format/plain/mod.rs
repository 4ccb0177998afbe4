//! Plain grids: rows of walls and floor, in the many spellings that other raycasters use.
//!
//! Each file here applies one rule:
//!
//! 1. `lines`, `literal`, `json`: a grid is a run of lines that are alike, or a list of rows.
//! 2. `spacing`: the separator is the one that makes a rectangle of cells.
//! 3. `captions`: a line at a grid's end that is unlike its core is no row.
//! 4. `choice`: of several grids, the level is the one that is named or enclosed as walls are.
//! 5. `legend`: the border's symbols are walls. A grid that then looks like no level is refused.
//! 6. `start_note`: a marker gives the start, or failing that a note beside the grid.

mod captions;
mod choice;
mod json;
mod legend;
mod lines;
mod literal;
mod spacing;
mod start_note;
mod symbols;

use super::json::Json;
use super::report::Report;
use super::survey::Survey;
use super::{border, start};
use crate::error::Problem;
use crate::map::Map;
use choice::Grid;
use legend::Legend;
use start_note::StartNote;

pub fn read(report: &Report) -> Option<Map> {
    match literal::grids(report)? {
        grids if grids.is_empty() => level(lines::grids(report.text), StartNote::among(report.text), report),
        grids => level(grids, StartNote::default(), report),
    }
}

pub fn read_json(root: Json, report: &Report) -> Option<Map> {
    let found = json::search(root);
    level(found.grids(), found.start.clone(), report)
}

fn level(grids: Vec<Grid>, note: StartNote, report: &Report) -> Option<Map> {
    let rows = choice::walls(grids, report)?;
    let legend = Legend::infer(Survey::new(&rows, report)?, &rows, report)?;
    let marker = legend.start(report);
    let mut map = Map::from_cells(legend.into_cells(report));
    border::warn_if_open(&map.cells, report, |x, y| rows.place(x, y));
    let marked = marker.map(|(x, y)| start::facing_longest_view(&map.cells, x, y));
    match marked.or_else(|| note.start(&map.cells, report)) {
        Some(start) => map.start = start,
        None => start::choose(&mut map, report),
    }
    if let Some(place) = marker.map(|(x, y)| rows.place(x, y)).filter(|&place| place == "N") {
        map.start.heading = 0.0;
        let problem = Problem::warning("`N` is read as cub3D's start, facing north");
        report.add_at(place, problem.help("a cub3D map needs `NO`, `SO`, `WE`, `EA`, `F` and `C` lines"));
    }
    Some(map)
}
