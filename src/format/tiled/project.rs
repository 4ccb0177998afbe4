//! The default values that a Tiled project gives its classes. A map does not hold them, so each is told of.

use std::collections::BTreeMap;

use serde_json::Value;

use super::element::Element;
use super::properties::is_known;
use crate::error::{Problem, quote};
use crate::format::report::Report;
use crate::sorting::Inserted;

const MOST_BYTES: u64 = 4 << 20;
/// Among so many of a folder's files, a project is looked for.
const MOST_NAMES: usize = 4096;

/// For each class, those of our keys that it sets.
type Defaults = BTreeMap<String, Vec<String>>;

pub fn warn_of_defaults(root: &Element, report: &Report) {
    if let Some(project) = find(report) {
        let types = project["propertyTypes"].as_array().into_iter().flatten();
        warn(
            root,
            &types.filter_map(|it| Some((it["name"].as_str()?.into(), keys_set(it)))).inserted(),
            report,
        );
    }
}

/// A project is kept beside its maps, or in the folder above them.
fn find(report: &Report) -> Option<Value> {
    [report.folder().into(), report.folder().join("..")].into_iter().find_map(|folder| {
        let names = report.assets.names(&folder, MOST_NAMES).ok()?;
        let name = names.iter().find(|name| name.extension().is_some_and(|it| it == "tiled-project"))?;
        serde_json::from_slice(&report.assets.bytes(&folder.join(name), MOST_BYTES).ok()?).ok()
    })
}

/// Tiled gives a member that has had no value a zero, `false` or an empty text.
fn keys_set(class: &Value) -> Vec<String> {
    let is_set = |value: &Value| {
        value.as_f64().is_some_and(|it| it != 0.0)
            || value == true
            || value.as_str().is_some_and(|it| !it.is_empty())
    };
    let members = class["members"].as_array().into_iter().flatten().filter(|it| is_set(&it["value"]));
    members.filter_map(|it| Some(it["name"].as_str()?.to_lowercase())).filter(|name| is_known(name)).collect()
}

fn warn(element: &Element, defaults: &Defaults, report: &Report) {
    let class = element.class().filter(|_| element.name != "property");
    if let Some((class, keys)) = class.and_then(|class| defaults.get_key_value(class)) {
        let own =
            || element.all("properties").flat_map(|list| &list.children).filter_map(|it| it.get("name"));
        for key in keys.iter().take_while(|_| report.takes_warnings()) {
            if !own().any(|name| name.eq_ignore_ascii_case(key)) {
                let message = format!(
                    "the {} that the project gives the class {} is not read",
                    quote(key),
                    quote(class)
                );
                let help = "set it here, or export the map with \"Resolve object types and properties\"";
                report.add_once(element.place, Problem::warning(message).help(help));
            }
        }
    }
    element.children.iter().for_each(|child| warn(child, defaults, report));
}
