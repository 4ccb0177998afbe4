//! TMX, TSX and TX files as elements.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::element::{DEPTH, ELEMENTS, Element, Parsed};
use crate::error::Problem;

/// More than any of Tiled's elements has.
const ATTRIBUTES: usize = 32;

pub fn is_xml(text: &str) -> bool {
    let text = text.trim_ascii_start();
    ["<?xml", "<map", "<!", "<tileset"].iter().any(|start| text.starts_with(start))
}

pub fn parse(text: &str) -> Parsed<'_> {
    let (mut reader, mut open, mut count) = (Reader::from_str(text), Vec::<Element>::new(), 0);
    reader.config_mut().allow_dangling_amp = true;
    let end = &text[text.trim_ascii_end().len()..][..0];
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|cause| {
            let problem = Problem::error(format!("invalid XML: {cause}")).help("is the file cut off?");
            (text.get(reader.error_position() as usize..).map_or(end, |rest| &rest[..0]), problem)
        })?;
        let place = text.get(start..reader.buffer_position() as usize).unwrap_or(end);
        let closed = match (event, open.last_mut()) {
            (Event::Start(tag), _) => {
                open.push(element(&tag, place));
                None
            }
            (Event::Empty(tag), _) => Some(element(&tag, place)),
            (Event::End(_), _) => open.pop(),
            (Event::Text(_), Some(parent)) if parent.text.is_empty() => {
                parent.text = if place.trim_ascii().is_empty() { "" } else { place }.into();
                None
            }
            (Event::Text(_) | Event::GeneralRef(_), Some(parent)) => {
                parent.text.to_mut().push_str(&unescape(place).unwrap_or(place.into()));
                None
            }
            (Event::CData(data), Some(parent)) => {
                parent.text.to_mut().push_str(&String::from_utf8_lossy(&data));
                None
            }
            (Event::Eof, _) => {
                return Err((end, Problem::error("the XML ends too soon").help("is the file cut off?")));
            }
            _ => None,
        };
        match (closed, open.last_mut()) {
            (Some(root), None) => return Ok(root),
            // The oldest encoding has an element for each cell. It is kept as CSV, in a hundredth of the memory.
            (Some(tile), Some(data)) if tile.name == "tile" && matches!(&*data.name, "data" | "chunk") => {
                data.text.to_mut().extend([tile.get("gid").unwrap_or("0"), ","]);
            }
            (Some(child), Some(parent)) => {
                parent.children.push(child);
                count += 1;
            }
            (None, _) => {}
        }
        if open.len() > DEPTH || count > ELEMENTS {
            let message = format!("has more than the limit of {ELEMENTS} elements, nested {DEPTH} deep");
            return Err((place, Problem::error(message)));
        }
    }
}

fn element<'a>(tag: &BytesStart, place: &'a str) -> Element<'a> {
    let (mut element, mut attributes) =
        (Element::new(&String::from_utf8_lossy(tag.name().0), place), tag.attributes());
    for attribute in attributes.with_checks(false).take(ATTRIBUTES).flatten() {
        let value = String::from_utf8_lossy(&attribute.value);
        element = element
            .with(&String::from_utf8_lossy(attribute.key.0), unescape(&value).as_deref().unwrap_or(&value));
    }
    element
}
