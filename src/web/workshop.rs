//! The requests that only the playground makes.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use serde_json::{Value, json};
use skycaster::game::{self, Game};
use skycaster::{Assets, Problem};

use crate::Result;

/// A path as the page's list of files has it.
fn plain(path: &Path) -> String {
    let mut parts = Vec::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if parts.last().is_some_and(|last| last != "..") => drop(parts.pop()),
            other => parts.push(other.as_os_str().to_string_lossy()),
        }
    }
    parts.join("/")
}

pub fn report(game: Option<&Game>, problems: &[Problem]) -> Value {
    let describe = |problem: &Problem| {
        let severity = match (problem.is_error(), problem.is_warning()) {
            (true, _) => "error",
            (_, true) => "warning",
            _ => "info",
        };
        let (path, line, column) = (problem.path().map(plain), problem.line(), problem.column());
        json!({ "severity": severity, "path": path, "line": line, "column": column, "text": problem.summary() })
    };
    let levels = game.iter().flat_map(|game| game.levels());
    json!({
        "problems": problems.iter().map(describe).collect::<Value>(),
        "name": game.map_or("", Game::name),
        "levels": levels.map(|map| plain(&map.files()[0])).collect::<Value>(),
        "files": game.iter().flat_map(|game| game.files()).map(|path| plain(path)).collect::<Value>(),
    })
}

/// The files that a zip's game uses, one after another.
pub fn unzip(name: &str, zip: Vec<u8>, bytes: &mut Vec<u8>) -> Result {
    let (game, problems) = Game::inspect(&Assets::memory([(name, zip)]), name);
    let game = game.ok_or_else(|| problems.iter().map(Problem::summary).collect::<Vec<_>>().join("\n"))?;
    let inner = |path: &Path| plain(path.strip_prefix(name).unwrap_or(path));
    let read = |path: &Path| Some((inner(path), game.assets().read(path).ok()?));
    let files: BTreeMap<_, _> = game.files().iter().filter_map(|path| read(path)).collect();
    *bytes = files.values().flatten().copied().collect();
    let sizes: Value = files.iter().map(|(path, bytes)| json!([path, bytes.len()])).collect();
    Ok(json!({ "main": inner(game.path()), "sizes": sizes }))
}

pub fn plan(game: &Game, number: usize, bytes: &mut Vec<u8>) -> Result {
    let map = game.level(number)?;
    let game::Plan { frame, scale, panels, .. } = game::Plan::new(map)?;
    bytes.resize(4 * frame.pixels().len(), 0);
    frame.write_rgba(bytes)?;
    let panels: Value =
        panels.iter().map(|(base, [left, top])| json!({ "base": base, "left": left, "top": top })).collect();
    Ok(json!({
        "width": frame.width(),
        "height": frame.height(),
        "columns": map.width(),
        "rows": map.height(),
        "scale": scale,
        "panels": panels,
    }))
}
