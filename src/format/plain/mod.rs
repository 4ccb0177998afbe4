//! Plain grids: rows of walls and floor, in the many spellings that other raycasters use.

mod block;
mod captions;
mod legend;
mod literal;
mod spacing;

use super::report::Report;
use super::survey::Survey;
use super::{border, start};
use crate::error::{Problem, quote};
use crate::map::Map;
use legend::Legend;

pub fn read(report: &Report) -> Option<Map> {
    let rows = match literal::rows(report)? {
        lines if lines.is_empty() => block::rows(report.text.lines(), report),
        lines => Some(spacing::cut(lines)),
    };
    let Some(rows) = rows.filter(|rows| rows.lines.len() > 1) else {
        let help =
            "a map is native TOML, a cub3D or Tiled file, or at least two rows of cells such as `1001`";
        return report.refuse(Problem::error("has no grid of cells").help(help));
    };
    let survey = Survey::new(&rows, report)?;
    let legend = Legend::infer(survey, rows.spacing, report);
    let marker = legend.start(report);
    let mut map = Map::from_cells(legend.into_cells(report));
    border::warn_if_open(&map.cells, report, |x, y| rows.place(x, y));
    match marker {
        Some((x, y)) => map.start = start::facing_longest_view(&map.cells, x, y),
        None => start::choose(&mut map, report),
    }
    if let Some((x, y)) = marker
        && rows.place(x, y) == "N"
    {
        map.start.heading = 0.0;
        let problem = Problem::warning(format!("{} is read as cub3D's start, facing north", quote("N")));
        report.add_at(
            rows.place(x, y),
            problem.help("a cub3D map needs `NO`, `SO`, `WE`, `EA`, `F` and `C` lines"),
        );
    }
    Some(map)
}
