//! A Tiled file in either syntax, whether it is the map or one that the map names.

use super::element::Element;
use super::{from_json, from_xml};
use crate::error::{Error, Problem, Result};
use crate::files;
use crate::format::images::resolve;
use crate::format::report::Report;
use crate::limits;

pub fn is_xml(text: &str) -> bool {
    let text = text.trim_ascii_start();
    ["<?xml", "<map", "<!", "<tileset"].iter().any(|start| text.starts_with(start))
}

pub fn parse(text: &str) -> std::result::Result<Element<'_>, (&str, Problem)> {
    if text.trim_ascii_start().starts_with('{') { from_json::parse(text) } else { from_xml::parse(text) }
}

/// Reads the tilesets and templates of one map, which together may be as large as a map.
pub struct Library<'a> {
    report: &'a Report<'a>,
    room: u64,
}

impl<'a> Library<'a> {
    pub fn new(report: &'a Report<'a>) -> Self {
        Self { report, room: limits::MAP_FILE_BYTES }
    }

    /// The root of the file that the map names at `place`, which must be a `kind`.
    pub fn read(&mut self, written: &str, kind: &str, place: &'a str) -> Result<Element<'a>> {
        let path = resolve(self.report.folder(), written);
        self.report.depends_on(&path);
        files::open_regular(&path)?;
        let text = files::read_text(&path, self.room)?.text;
        self.room = self.room.saturating_sub(text.len() as u64);
        let root = parse(&text).map_err(|(_, problem)| Error::from(problem.in_file(&path)))?;
        if root.name != kind {
            return Err(Error::in_file(&path, format!("is not a Tiled {kind}")));
        }
        Ok(root.adopted(place, &written[..written.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]))
    }
}
