//! Tells a map's format from its text, and hands that to its reader.

use super::json::{Json, Members};
use super::plain::recipe_file;
use super::report::{Purpose, Report};
use super::text::GRID_FILE_LINES;
use super::{cub, json, native, plain, review, rows, tiled};
use crate::error::{ErrorKind, Problem};
use crate::map::Map;

pub fn read_map(report: &Report, purpose: Purpose) -> Option<Map> {
    if native::is_game(report) {
        return report.refuse(Problem::error("is a game, not a map").help("its `levels` are the maps"));
    }
    if ["skycaster-recording", "skycaster-save"].iter().any(|mark| report.text.starts_with(mark)) {
        let help = "`skycaster replay` runs a recording, and the menu loads a saved game";
        return report.refuse(Problem::error("is a recording or a saved game, not a map").help(help));
    }
    if tiled::from_xml::is_xml(report.text) {
        return tiled::read(tiled::from_xml::parse(report.text), report, purpose);
    }
    if recipe_file::is_recipe(report.text) {
        return recipe_file::read(report).inspect(|map| review::grid(map, purpose, report));
    }
    let body = json::body(report.text);
    let is_object = json::starts_as_object(body);
    if is_object || body.trim_ascii_start().starts_with('[') {
        match Json::parse(body) {
            Ok((root, members)) => return read_json(root, members, report, purpose),
            // JavaScript and Python allow what JSON does not, but no editor saves a level that way.
            Err(flaw)
                if is_object && (!flaw.is_allowed_in_code() || report.text.contains("\"tilesets\"")) =>
            {
                return report.refuse_at(flaw.place, flaw.problem);
            }
            Err(_) => {}
        }
    }
    let is_long = || report.text.lines().filter(|line| !line.is_empty()).nth(GRID_FILE_LINES).is_some();
    let is_ini = || !native::names_cells(report.text) && !is_long() && plain::has_bare_rows(report.text);
    if native::is_native(report) && !is_ini() {
        native::read(report, purpose)
    } else if is_long() {
        report.refuse(rows::too_many("rows"))
    } else if cub::is_cub(report) {
        cub::read(report).inspect(|map| review::grid(map, purpose, report))
    } else {
        plain::read(None, &Default::default(), report).inspect(|map| review::grid(map, purpose, report))
    }
}

fn read_json<'a>(root: Json<'a>, members: Members<'a>, report: &Report<'a>, purpose: Purpose) -> Option<Map> {
    let has = |keys: &[&str]| members.iter().any(|(key, _)| keys.contains(&key.as_str()));
    if has(&["__header__", "layerInstances"]) || has(&["defs"]) && has(&["levels", "worlds"]) {
        let problem = Problem::error("is an LDtk project, which is not read").of_kind(ErrorKind::Unsupported);
        report.refuse(problem.help("have LDtk export Tiled files, and give one of those"))
    } else if has(&["tiledversion", "tilesets"]) || has(&["tilewidth"]) && has(&["layers", "tilecount"]) {
        tiled::read(tiled::from_json::root(root, members), report, purpose)
    } else {
        plain::read(Some((root, members)), &Default::default(), report)
            .inspect(|map| review::grid(map, purpose, report))
    }
}
