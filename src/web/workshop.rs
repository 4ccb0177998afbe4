//! The requests that only the playground makes.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use serde_json::{Value, json};
use skycaster::game::{self, Game};
use skycaster::{Assets, Filter, Map, Problem};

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

/// A zip's files, one after another. The hidden ones are left out, unless its game uses them.
pub fn unzip(name: &str, zip: Vec<u8>, bytes: &mut Vec<u8>) -> Result {
    let inside = Assets::zip(&zip);
    let (game, problems) = Game::inspect(&Assets::memory([(name, zip)]), name);
    let inner = |path: &Path| plain(path.strip_prefix(name).unwrap_or(path));
    // A main file that cannot be read at all is the one that has the problem.
    let main = game.as_ref().map(Game::path).or_else(|| problems.first()?.path()).map(inner);
    let main = (main.filter(|main| !main.is_empty()))
        .ok_or_else(|| problems.iter().map(Problem::summary).collect::<Vec<_>>().join("\n"))?;
    let used: Vec<_> = game.iter().flat_map(Game::files).map(|path| inner(path)).collect();
    let (inside, mut files) = (inside?, BTreeMap::new());
    for path in inside.paths().iter().map(|path| plain(path)) {
        if path.split('/').all(|part| !part.starts_with('.')) || path == main || used.contains(&path) {
            files.insert(path.clone(), inside.read(path)?);
        }
    }
    *bytes = files.values().map(Vec::as_slice).collect::<Vec<_>>().concat();
    let sizes: Value = files.iter().map(|(path, bytes)| json!([path, bytes.len()])).collect();
    Ok(json!({ "main": main, "sizes": sizes }))
}

/// Whether two games have the same levels and rules, however those were written.
pub fn are_alike(one: &Game, other: &Game) -> bool {
    let texts = |game: &Game| {
        let folder = game.path().parent().unwrap_or(Path::new(""));
        let text = |mut map: Map| {
            // A save of version 1.1 has that version's default written out.
            map.sky.filter = Filter::Nearest;
            map.to_toml(folder).ok()
        };
        game.levels().iter().cloned().map(text).collect::<Vec<_>>()
    };
    one.is_same(other) || texts(one) == texts(other)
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
