//! The values of custom properties, as the TOML that they stand for.

use toml::de::DeValue;

use super::element::Element;
use crate::format::native::write::keys::{Keys, list, string};
use crate::map::form::Form;
use crate::map::key::TableKey;
use crate::map::rules::Screen;
use crate::map::sort::Sort;
use crate::map::trigger::{Action, Trigger};
use crate::map::{Cell, Light, Thing};

/// Whether a key of this name has such a form, in any table that properties can make.
fn has_form(name: &str, is_wanted: impl Fn(&Form) -> bool) -> bool {
    let tables = [Cell::KEYS, Thing::KEYS, Light::KEYS, Trigger::KEYS, Screen::KEYS];
    let mut keys = tables.iter().chain(Action::KEYS).copied().flatten();
    keys.any(|key: &TableKey| key.name.eq_ignore_ascii_case(name) && is_wanted(&key.form))
}

/// Whether the members of this key are items, whose names are the author's own.
fn holds_items(name: &str) -> bool {
    has_form(name, |form| matches!(form, Form::Items))
}

/// Whether the key `name` in the table `within` holds text, even if that looks like a number.
pub fn is_text(within: &str, name: &str) -> bool {
    let is_text = |form: &Form| matches!(form, Form::Text | Form::Name | Form::Words | Form::Reference(_));
    !holds_items(within) && (["image", "set", "ask"].contains(&name) || has_form(name, is_text))
}

/// Whether that key holds the name of something in the level.
pub fn names_an_object(within: &str, name: &str) -> bool {
    let is_name = |form: &Form| matches!(form, Form::Reference(sort) if *sort != Sort::Spawned);
    !holds_items(within) && (name == "set" || has_form(name, is_name))
}

/// The text of a property or an item that is neither a list nor a class.
pub fn scalar(property: &Element) -> String {
    let text = property.get("value").unwrap_or(property.text.trim());
    match (property.get("type"), text.get(3..)) {
        // Tiled puts a colour's alpha first.
        (_, Some(rgb)) if text.starts_with('#') && text.len() == 9 => format!("#{rgb}"),
        (Some("file"), _) if !text.is_empty() && !text.contains(['.', '/']) => format!("./{text}"),
        _ => text.into(),
    }
}

/// A property or an item of any type, which is the key `name` in the table `within`.
pub fn toml(property: &Element, within: &str, name: &str) -> String {
    let kind = property.get("type");
    if kind == Some("list") {
        return list(&property.all("item").map(|item| toml(item, within, name)).collect::<Vec<_>>());
    }
    if kind == Some("class") || property.child("properties").is_some() {
        let mut keys = Keys::default();
        for member in property.all("properties").flat_map(|members| members.all("property")) {
            let own = member.get("name").unwrap_or_default();
            let own = if holds_items(name) { own.into() } else { own.to_lowercase() };
            keys.put(&own, toml(member, name, &own));
        }
        return keys.inline();
    }
    let text = scalar(property);
    let is_value = DeValue::parse(&text).is_ok_and(|value| !value.get_ref().is_datetime());
    if is_value && (kind == Some("bool") || !is_text(within, name)) { text } else { string(&text) }
}
