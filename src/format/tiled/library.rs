//! The tilesets and templates that a map names, in either syntax.

use super::element::Element;
use super::{from_json, from_xml};
use crate::error::{Error, Problem, Result, quote};
use crate::files::Text;
use crate::format::images::resolve;
use crate::format::report::Report;
use crate::limits;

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
        let Text { text, is_lossy } = Text::new(&self.report.assets.bytes(&path, self.room)?);
        if is_lossy {
            let problem =
                Problem::warning(format!("{} is not UTF-8, so some characters are lost", quote(written)));
            self.report.add_at(place, problem.help("save it as UTF-8"));
        }
        self.room = self.room.saturating_sub(text.len() as u64);
        let parse = if text.trim_ascii_start().starts_with('{') { from_json::parse } else { from_xml::parse };
        let root = parse(&text).map_err(|(_, problem)| Error::from(problem.in_file(&path)))?;
        if root.name != kind {
            return Err(Error::in_file(&path, format!("is not a Tiled {kind}")));
        }
        Ok(root.adopted(place, &written[..written.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]))
    }
}
