//! Tiled's JSON maps, tilesets and templates as the elements of their XML forms.

use std::borrow::Cow;

use super::element::{DEPTH, ELEMENTS, Element, Parsed};
use super::values;
use crate::error::Problem;
use crate::format::json::{Json, Members};

pub fn parse(text: &str) -> Parsed<'_> {
    Json::parse(text)
        .map_err(|flaw| (flaw.place, flaw.problem))
        .and_then(|(json, members)| root(json, members))
}

pub fn root<'a>(json: Json<'a>, members: Members<'a>) -> Parsed<'a> {
    let limit = || {
        (
            &json.text[..0],
            Problem::too_large(format!(
                "has more than the limit of {ELEMENTS} elements, nested {DEPTH} deep"
            )),
        )
    };
    let mut root = Builder { room: ELEMENTS }.with_members("map", json, members, 0).ok_or_else(limit)?;
    if root.child("object").is_some() {
        root.name = "template".into();
    } else if root.get("type") == Some("tileset")
        || root.get("width").is_none() && root.get("orientation").is_none()
    {
        root.name = "tileset".into();
    }
    Ok(root)
}

/// Each method gives `None` past a limit.
struct Builder {
    room: usize,
}

impl Builder {
    fn element<'a>(&mut self, name: &str, json: Json<'a>, depth: usize) -> Option<Element<'a>> {
        self.with_members(name, json, json.members(), depth)
    }

    fn with_members<'a>(
        &mut self,
        name: &str,
        json: Json<'a>,
        members: Members<'a>,
        depth: usize,
    ) -> Option<Element<'a>> {
        self.room = self.room.checked_sub(1).filter(|_| depth <= DEPTH)?;
        let mut element = Element::new(name, json.text);
        let own_name =
            members.iter().find(|(key, _)| key == "name").map(|(_, name)| name.plain()).unwrap_or_default();
        let is_list = members.iter().any(|(key, kind)| key == "type" && kind.plain() == "list");
        for (key, value) in members {
            let child = |name: &str| Element::new(name, value.text);
            let mut each = |name| -> Option<Vec<_>> {
                value.elements().into_iter().map(|json| self.element(name, json, depth + 1)).collect()
            };
            match key.as_str() {
                "layers" => element.children.extend(each("layer")?.into_iter().map(named_by_type)),
                // Before version 1.2, tiles were listed by their numbers.
                "tiles" if value.is_object() => {
                    for (id, tile) in value.members() {
                        element.children.push(self.element("tile", tile, depth + 1)?.with("id", id));
                    }
                }
                "tilesets" | "objects" | "tiles" => element.children.extend(each(&key[..key.len() - 1])?),
                "animation" => element.children.push(Element { children: each("frame")?, ..child(&key) }),
                "chunks" => element.children.push(Element { children: each("chunk")?, ..child("data") }),
                "data" if name == "chunk" => element.text = cells(value),
                "data" => element.children.push(Element { text: cells(value), ..child(&key) }),
                "properties" if !value.is_object() => {
                    element.children.push(Element { children: each("property")?, ..child(&key) });
                }
                "properties" | "value" if value.is_object() => {
                    element.children.push(self.class(&own_name, value, depth)?)
                }
                "value" if value.inside_list().is_some() && is_list => element.children.extend(each("item")?),
                "image" => element.children.push(child(&key).with("source", value.plain())),
                "polygon" | "polyline" => {
                    let text = |point: Element| point.pair(["x", "y"]).map(|at| at.to_string()).join(",");
                    let points: Vec<String> = each("point")?.into_iter().map(text).collect();
                    element.children.push(child(&key).with("points", points.join(" ")));
                }
                _ if value.is_object() => element.children.push(self.element(&key, value, depth + 1)?),
                "point" | "ellipse" | "capsule" => {
                    element.children.extend((value.text == "true").then(|| child(&key)))
                }
                _ if element.attributes.len() < 64 => element = element.with(&key, value.plain()),
                _ => {}
            }
        }
        // XML has these on the child that they are about.
        for (own, child, key) in [
            ("encoding", "data", "encoding"),
            ("compression", "data", "compression"),
            ("transparentcolor", "image", "trans"),
        ] {
            let value = element.get(own).map(String::from);
            if let Some((child, value)) = element.children.iter_mut().find(|it| it.name == child).zip(value) {
                child.attributes.push((key.into(), value));
            }
        }
        Some(element)
    }

    /// Properties that are given by their names, as the members of the class `within` are. They come
    /// without their types, which their values and their keys must show.
    fn class<'a>(&mut self, within: &str, json: Json<'a>, depth: usize) -> Option<Element<'a>> {
        let mut properties = Element::new("properties", json.text);
        for (name, value) in json.members() {
            self.room = self.room.checked_sub(1).filter(|_| depth <= DEPTH)?;
            let property = Element::new("property", value.text).with("name", &name);
            properties.children.push(if value.is_object() {
                Element { children: vec![self.class(&name, value, depth + 2)?], ..property }
            } else if value.inside_list().is_some() && value.elements().iter().all(|item| item.is_object()) {
                let items = value.elements().into_iter().map(|item| self.element("item", item, depth + 2));
                Element { children: items.collect::<Option<_>>()?, ..property.with("type", "list") }
            } else if value.text.parse::<u32>().is_ok() && values::names_an_object(within, &name) {
                property.with("type", "object").with("value", value.text)
            } else if value.text.parse::<bool>().is_ok() {
                property.with("type", "bool").with("value", value.text)
            } else {
                property.with("value", value.plain())
            });
        }
        Some(properties)
    }
}

fn named_by_type(mut layer: Element) -> Element {
    if let Some(kind) = layer.get("type").filter(|kind| *kind != "tilelayer") {
        layer.name = kind.into();
    }
    layer.attributes.retain(|(key, _)| key != "type");
    layer
}

/// A list of numbers is CSV, and a string is base64.
fn cells(data: Json<'_>) -> Cow<'_, str> {
    data.inside_list().map_or_else(|| data.plain(), Cow::from)
}
