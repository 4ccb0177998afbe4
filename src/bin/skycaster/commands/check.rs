//! `check`: every problem of every map and game.

use std::path::Path;
use std::process::ExitCode;

use serde_json::json;
use skycaster::game::{Game, Plan};
use skycaster::{Assets, Map, Problem};

use crate::cli::Check;
use crate::output::Output;
use crate::{Result, level, report};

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

/// Reports on one map or game, and says whether it passed.
fn check(path: &Path, args: &Check) -> Result<bool> {
    let (game, problems) = Game::inspect_with(&Assets::default(), path, &args.loading.options(None));
    report::problems(&problems);
    let Some(game) = game else { return Ok(false) };
    let has_errors = problems.iter().any(Problem::is_error);
    let chosen = game.find_level(&args.which.level).and_then(|place| game.level(place));
    if let Some(picture) = args.plan.as_ref().filter(|_| !has_errors || chosen.is_ok()) {
        let map = chosen?;
        let marks = problems
            .iter()
            .filter(|problem| problem.path() == Some(&map.files()[0]))
            .filter_map(Problem::cell);
        let (file, plan) =
            (Output::file(picture, game.files())?, Plan::marked(map, &marks.collect::<Vec<_>>())?);
        file.replace(|| plan.frame.save(picture))?;
    }
    if has_errors {
        return Ok(false);
    }
    let refusal = level::refuse_warnings(path, game.warnings().len()).err().filter(|_| args.strict);
    refusal.iter().for_each(report::failure);
    for (number, map) in game.levels().iter().enumerate().filter(|_| refusal.is_none()) {
        // Those of a game file, or of a whole WAD, go with the first level.
        let shared = game
            .warnings()
            .iter()
            .filter(|it| number == 0 && game.levels().iter().all(|level| !level.warnings().contains(it)));
        summarise(map, &shared.chain(map.warnings()).map(Problem::summary).collect::<Vec<_>>(), args.json)?;
    }
    Ok(refusal.is_none())
}

fn summarise(map: &Map, warnings: &[String], as_json: bool) -> Result {
    let (path, width, height, start) = (&map.files()[0], map.width(), map.height(), map.start);
    let (mut walls, mut sky_cells) = (0, 0);
    let mut count = |cell: &skycaster::Cell| {
        walls += usize::from(cell.wall.is_some());
        sky_cells += usize::from(cell.wall.is_none() && cell.ceiling.is_none());
    };
    let places = (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y)));
    if map.shapes.iter().all(|shape| shape.base.is_some()) {
        places.filter_map(|(x, y)| map.cell(x, y)).for_each(count);
    } else {
        let mut bare = map.clone();
        (bare.lights, bare.things) = Default::default();
        let world = skycaster::World::new(&bare)?;
        let centres =
            places.filter_map(|(x, y)| world.cell_at(f64::from(x) + 0.5, f64::from(y) + 0.5, f64::MIN));
        centres.filter(|(base, _)| base.is_none()).for_each(|(_, cell)| count(cell));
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
