//! Rewrites a Tiled file as the small, flat part of it that a level needs.
//!
//! The `tiled` crate trusts its input: it allocates whatever a size claims, recurses as deep as
//! groups nest, and indexes past short data. It also refuses the oldest encoding, and tilesets
//! from before `tilecount`. So it is given only what passes through here.

use super::layer_data::{Extent, data};
use super::roles::Role;
use super::xml::{Tag, number, tags};
use crate::error::Problem;
use crate::format::report::Report;

/// Stands in for a tileset that cannot be read. Screening gives no other tileset a name.
pub const MISSING_TILESET: &str =
    r#"<tileset firstgid="1" name="missing" tilewidth="1" tileheight="1" tilecount="0" columns="0"/>"#;

const TILESETS: usize = 256;
/// The most tiles with an image of their own in one file.
const TILES: usize = 16_384;

pub struct Screened<'a> {
    /// The map with its tilesets, its start, and the layers that have a role, named after it.
    pub xml: String,
    /// The start's tag in the original text, for messages to point at. It is empty if there is none.
    pub start_tag: &'a str,
}

pub fn map<'a>(report: &Report<'a>, roles: &[Option<Role>]) -> Option<Screened<'a>> {
    let mut tags = tags(report.text);
    let root = tags.next()?;
    let (mut tilesets, mut layers, mut start) = (Vec::new(), String::new(), None);
    let (mut roles, mut extent) = (roles.iter(), Extent::default());
    let (mut offset, mut best_claim, mut start_tag) = (String::new(), 0, "");
    while let Some(tag) = tags.next() {
        match tag.name {
            "tileset" if tilesets.len() == TILESETS => {
                return report
                    .refuse_at(tag.text, Problem::error(format!("the limit is {TILESETS} tilesets")));
            }
            "tileset" => tilesets.push(tileset(&tag, &mut tags)),
            "layer" => {
                if let Some(role) = roles.next().copied().flatten() {
                    let data = data(&tag, &root, &mut tags, &mut extent, report)?;
                    layers +=
                        &format!("<layer name=\"{}\" width=\"1\" height=\"1\">{data}</layer>", role.name());
                }
            }
            "objectgroup" => offset = tag.copy(&["offsetx", "offsety"]),
            "object" if claim_to_start(&tag) > best_claim => {
                (best_claim, start_tag) = (claim_to_start(&tag), tag.text);
                let keys = tag.copy(&["x", "y", "width", "height", "rotation", "gid"]);
                start = Some(format!("<objectgroup{offset}><object{keys}/></objectgroup>"));
            }
            "/map" => {
                if tilesets.is_empty() {
                    report.add(Problem::warning("the map has no tileset, so built-in textures stand in"));
                    tilesets.push(MISSING_TILESET.into());
                }
                let keys = root.copy(&["width", "height", "tilewidth", "tileheight"]);
                let body = tilesets.concat() + &layers + &start.unwrap_or_default();
                let xml = format!(
                    "<map version=\"1.0\" orientation=\"orthogonal\" infinite=\"1\"{keys}>{body}</map>"
                );
                return Some(Screened { xml, start_tag });
            }
            _ => {}
        }
    }
    cut_off(report)
}

pub fn cut_off<T>(report: &Report) -> Option<T> {
    let end = report.text.trim_ascii_end().len();
    report.refuse_at(
        &report.text[end..end],
        Problem::error("the XML ends before `</map>`").help("is the file cut off?"),
    )
}

/// 2 for an object that is named as the start, 1 for one that only has that class, and otherwise 0.
fn claim_to_start(object: &Tag) -> u8 {
    let says = |key| {
        let value = object.get(key).unwrap_or_default().trim_ascii();
        ["player", "start"].iter().any(|name| value.eq_ignore_ascii_case(name))
    };
    if says("name") { 2 } else { u8::from(says("type") || says("class")) }
}

/// A tileset with its images alone. Its tiles are not counted, since each would be allocated.
pub fn tileset<'a>(start: &Tag, rest: &mut impl Iterator<Item = Tag<'a>>) -> String {
    if let Some(source) = start.get("source") {
        let source = source.replace('\\', "/").replace('"', "&quot;");
        return format!("<tileset{} source=\"{source}\"/>", start.copy(&["firstgid"]));
    }
    let keys = start.copy(&["firstgid", "tilewidth", "tileheight", "spacing", "margin"]);
    let columns = number(start, "columns").unwrap_or(0);
    let mut tile = None;
    let children = std::iter::from_fn(|| if start.is_empty() { None } else { rest.next() });
    let images = children.take_while(|tag| tag.name != "/tileset").filter_map(|tag| {
        match tag.name {
            "tile" if !tag.is_empty() => tile = Some(tag.copy(&["id", "x", "y", "width", "height"])),
            "/tile" => tile = None,
            "image" if tag.get("source").is_some() => {
                let image =
                    format!("<image{} width=\"1\" height=\"1\"/>", tag.copy(&["source"]).replace('\\', "/"));
                return Some(
                    tile.take().map_or_else(|| image.clone(), |keys| format!("<tile{keys}>{image}</tile>")),
                );
            }
            _ => {}
        }
        None
    });
    let body: String = images.take(TILES).collect();
    format!("<tileset{keys} name=\"\" tilecount=\"0\" columns=\"{columns}\">{body}</tileset>")
}
