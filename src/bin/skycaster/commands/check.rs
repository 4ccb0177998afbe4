//! `check`: every problem of every map.

use std::path::Path;
use std::process::ExitCode;

use serde_json::json;
use skycaster::{Map, Problem};

use crate::cli::Check;
use crate::game::{layout, lint};
use crate::{Result, level, output, plan, report};

const BAD_USAGE: u8 = 2;

pub fn run(args: &Check) -> Result<ExitCode> {
    if args.plan.is_some() && args.maps.len() > 1 {
        report::failure(&"--plan draws one map; give it only one".into());
        return Ok(BAD_USAGE.into());
    }
    let mut status = ExitCode::SUCCESS;
    for path in &args.maps {
        if !check(path, args)? {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

/// Reports on one map, and says whether it passed.
fn check(path: &Path, args: &Check) -> Result<bool> {
    let (map, problems) = Map::inspect(path);
    report::problems(&problems);
    let Some(map) = map else { return Ok(false) };
    let name = report::file_name(path);
    let mut warnings: Vec<String> = problems.iter().map(Problem::summary).collect();
    let mut marks: Vec<_> = problems.iter().filter_map(Problem::cell).collect();
    for doubt in lint::doubts(&map) {
        let warning = format!("{name}: {}", doubt.message);
        report::warning(&warning);
        warnings.push(warning);
        marks.push(doubt.cell);
    }
    if let Some(picture) = &args.plan {
        output::check(picture, &level::inputs(&map))?;
        plan::draw(&map, &marks)?.save(picture)?;
    }
    if problems.iter().any(Problem::is_error) {
        return Ok(false);
    }
    let refusal = level::refuse_warnings(path, warnings.len()).err().filter(|_| args.strict);
    refusal.iter().for_each(report::failure);
    if refusal.is_none() {
        summarise(path, &map, &warnings, args.json)?;
    }
    Ok(refusal.is_none())
}

fn summarise(path: &Path, map: &Map, warnings: &[String], as_json: bool) -> Result {
    let (width, height, start) = (map.width(), map.height(), map.start);
    let (mut walls, mut sky_cells) = (0, 0);
    for cell in layout::places(map).filter_map(|(x, y)| map.cell(x, y)) {
        walls += usize::from(cell.wall.is_some());
        sky_cells += usize::from(cell.wall.is_none() && cell.ceiling.is_none());
    }
    if as_json {
        return report::result(json!({
            "path": path.to_string_lossy(),
            "width": width,
            "height": height,
            "start": { "x": start.x, "y": start.y, "heading": start.heading },
            "walls": walls,
            "sky_cells": sky_cells,
            "warnings": warnings,
        }));
    }
    let verdict = match warnings.len() {
        0 => "ok".into(),
        1 => "1 warning".into(),
        count => format!("{count} warnings"),
    };
    let name = report::file_name(path);
    let counts = [("shapes", map.shapes.len()), ("storeys", map.storeys().len())];
    let more: String = counts
        .iter()
        .filter(|(_, count)| *count > 0)
        .map(|(what, count)| format!(", {what} {count}"))
        .collect();
    report::result(format_args!(
        "{name}: {verdict}; {width}x{height}, walls {walls}, under the sky {sky_cells}{more}, start {},{} heading {}",
        start.x, start.y, start.heading
    ))
}
