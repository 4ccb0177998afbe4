//! The requests that only the playground makes.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use serde_json::{Value, json};
use skycaster::game::{Game, Session};
use skycaster::{Assets, Filter, Frame, Map, Problem};

use crate::Result;

/// A path as the page's list of files has it.
pub fn plain(path: &Path) -> String {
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

/// A zip's files, one after another, and its main file if that is clear. The hidden ones are left out, unless its
/// game uses them.
pub fn unzip(name: &str, zip: Vec<u8>, bytes: &mut Vec<u8>) -> Result {
    let inside = Assets::zip(&zip).map_err(|cause| format!("{name}: {}", cause.problems()[0].summary()));
    let loaded = Game::load(&Assets::memory([(name, zip)]), name);
    let inner = |path: &Path| plain(path.strip_prefix(name).unwrap_or(path));
    let (game, main) = (loaded.as_ref().ok(), loaded.as_ref().ok().map(|game| inner(game.path())));
    let used: Vec<_> = game.into_iter().flat_map(Game::files).map(|path| inner(path)).collect();
    let (inside, mut files) = (inside?, BTreeMap::new());
    for path in inside.paths().iter().map(|path| plain(path)) {
        let is_shown = path.split('/').all(|part| !part.starts_with('.') || part == ".skycaster-main");
        if is_shown || used.contains(&path) {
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
            (map.sky.filter, map.sky.painted) = (Filter::Nearest, false);
            map.to_toml(folder).ok()
        };
        game.levels().iter().cloned().map(text).collect::<Vec<_>>()
    };
    one.is_same(other) || texts(one) == texts(other)
}

/// The level that is being played: its size, its storeys, its start, and the kinds that it may have.
pub fn survey(session: &mut Session) -> Result {
    let (game, level) = (session.game().clone(), session.status().level);
    let (world, kinds) = (session.view().0, game.kinds(level)?);
    let start = world.start_body();
    Ok(json!({
        "level": level,
        "size": [world.width(), world.height()],
        "bases": world.storeys().collect::<Value>(),
        "start": { "x": start.x, "y": start.y, "z": start.z, "heading": world.start_camera().heading },
        "kinds": kinds.into_iter().map(|(name, _)| name).collect::<Value>(),
        "titles": game.levels().iter().map(|map| map.name.as_str()).collect::<Value>(),
    }))
}

pub fn plan(session: &Session, request: &Value, bytes: &mut Vec<u8>) -> Result<()> {
    let number = |key: &str| request[key].as_f64().unwrap_or_default();
    let mut frame = Frame::new(number("width") as usize, number("height") as usize)?;
    let origin = ["left", "top"].map(|key| number(key) as i32);
    session.draw_plan(&mut frame, request["base"].as_f64(), origin, number("scale"));
    bytes.resize(4 * frame.pixels().len(), 0);
    Ok(frame.write_rgba(bytes)?)
}
