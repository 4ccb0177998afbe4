//! Custom properties as the native format's keys, so that its readers read them.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::LazyLock;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::element::Element;
use super::values;
use crate::error::{Problem, misspelt, quote};
use crate::format::native::item::{Item, Table};
use crate::format::native::rules::triggers;
use crate::format::native::tables::names;
use crate::format::report::Report;
use crate::map::{Atmosphere, Cell, Light, Shape, Thing};
use crate::sorting::Inserted;

/// Every key that a property can be, on anything.
static KNOWN: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let declared = names(&[Cell::KEYS, Shape::KEYS, Thing::KEYS, Light::KEYS, Atmosphere::KEYS]);
    [declared, triggers::key_names(), vec!["intro", "music", "sides", "sky"]].concat()
});
/// Many objects may each copy their layer's properties, so their number and size are bounded.
const MOST: usize = 64;
const LONGEST: usize = 1024;

struct Property<'a> {
    text: String,
    place: &'a str,
}

impl Property<'_> {
    /// Tiled's default type is text, so text that is a TOML value is read as that.
    fn value(&self, name: &str) -> DeValue<'_> {
        let (within, key) = last_steps(name);
        let is_text = values::is_text(within, key);
        let parsed = DeValue::parse(&self.text).ok().map(Spanned::into_inner);
        parsed
            .filter(|value| !is_text && !value.is_datetime())
            .unwrap_or(DeValue::String(self.text.as_str().into()))
    }
}

/// By their names, in which a dot leads into a table, as in `sky.image`.
#[derive(Clone, Default)]
pub struct Properties<'a>(BTreeMap<Rc<str>, Rc<Property<'a>>>);

fn table_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(table, _)| table)
}

/// Whether a property of this name is one of the map format's keys.
pub fn is_known(name: &str) -> bool {
    KNOWN.contains(&table_of(name))
}

/// The table that holds a key, if any, and that key.
fn last_steps(name: &str) -> (&str, &str) {
    let mut steps = name.rsplit('.');
    let key = steps.next().unwrap_or(name);
    (steps.next().unwrap_or(""), key)
}

impl<'a> Properties<'a> {
    /// An element's own. Those that are none of our keys are told of and dropped.
    pub fn of(element: &Element<'a>, report: &Report) -> Self {
        let mut properties = Self::default();
        properties.read(element, "", report);
        properties
    }

    fn read(&mut self, element: &Element<'a>, prefix: &str, report: &Report) {
        let known = || KNOWN.iter().copied();
        for property in element.all("properties").flat_map(|list| list.all("property")) {
            let name = format!("{prefix}{}", property.get("name").unwrap_or_default()).to_lowercase();
            let name = name.strip_prefix("atmosphere.").or(name.strip_prefix("defaults.")).unwrap_or(&name);
            let (within, key) = last_steps(name);
            let text = match property.get("type") {
                Some("list") => values::toml(property, within, key),
                _ => values::scalar(property),
            };
            if name == "rules" && element.name == "map" {
                continue;
            }
            let members = property.child("properties").map(|members| members.children.len());
            if members > Some(0) && name.len() < LONGEST {
                self.read(property, &format!("{name}."), report);
            } else if !is_known(name) {
                let problem = Problem::warning(format!("the property {} is not read", quote(name)));
                let help = misspelt(name, known())
                    .map_or("it is none of the map format's keys".into(), |key| {
                        format!("did you mean `{key}`?")
                    });
                report.add_once(property.place, problem.help(help));
            } else if self.0.len() == MOST
                || name.len() + text.len() > LONGEST
                || name.matches('.').count() > 3
            {
                let message = format!("only {MOST} properties of up to {LONGEST} bytes are read of anything");
                report.add_once(property.place, Problem::warning(message));
            } else if !text.is_empty() {
                let name = if name == "sky" && !text.starts_with('{') { "sky.image" } else { name };
                self.insert(name, text, property.place);
            } else if members.is_some() || property.get("type") == Some("class") {
                let problem = Problem::warning(format!(
                    "the property {} sets no member, so it is not read",
                    quote(name)
                ));
                report.add_once(
                    property.place,
                    problem.help("a class's defaults are not in the map, so set them here"),
                );
            }
        }
    }

    fn insert(&mut self, name: &str, text: String, place: &'a str) {
        // The texture reader takes a place that starts with a brace for the text of a table.
        self.0.insert(name.into(), Property { text, place: place.trim_start_matches('{') }.into());
    }

    /// Gives a key a text, unless it has a value.
    pub fn suggest(&mut self, key: &str, text: &str, place: &'a str) {
        if !self.has(key) {
            self.insert(key, text.into(), place);
        }
    }

    /// These, with `other` laid over them.
    pub fn under(&self, other: &Self) -> Self {
        Self(
            self.0.iter().chain(&other.0).map(|(name, property)| (name.clone(), property.clone())).inserted(),
        )
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.keys().any(|name| table_of(name) == key)
    }

    /// Takes out a key if it is `true`, and says whether it was.
    pub fn take_flag(&mut self, key: &str) -> bool {
        self.0.get(key).is_some_and(|it| it.text == "true") && self.0.remove(key).is_some()
    }

    /// Gives a key, with all that is in its table, another name.
    pub fn rename(&mut self, old: &str, new: &str) {
        let moved = self.take(&[old]).0.into_iter();
        self.0.extend(moved.map(|(name, property)| (name.replacen(old, new, 1).into(), property)));
    }

    /// Takes out some keys, with all that is in their tables.
    pub fn take(&mut self, keys: &[&str]) -> Self {
        Self(self.0.extract_if(.., |name, _| keys.contains(&table_of(name))).inserted())
    }

    /// Takes out what is named `table.…`, without that prefix.
    pub fn take_table(&mut self, table: &str) -> Self {
        let inner = self.0.extract_if(.., |name, _| name.len() > table.len() && table_of(name) == table);
        Self(inner.map(|(name, property)| (name[table.len() + 1..].into(), property)).inserted())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Warns of each, unless it is `inherited`.
    pub fn warn_unused(&self, what: &str, inherited: &Self, report: &Report) {
        for (name, property) in self.0.iter().filter(|(name, _)| !inherited.0.contains_key(*name)) {
            let message = format!("the property {} does not apply to {what}", quote(name));
            report.add_once(property.place, Problem::warning(message));
        }
    }

    /// Lets `read` have them as a table that stands at `place`. What it finds wrong is only a warning.
    pub fn attempt<T>(
        &self,
        place: &str,
        report: &Report,
        read: impl FnOnce(Table) -> Option<T>,
    ) -> Option<T> {
        report.attempt(|| self.read_as_table(place, report, read))
    }

    pub fn read_as_table<T>(
        &self,
        place: &str,
        report: &Report,
        read: impl FnOnce(Table) -> Option<T>,
    ) -> Option<T> {
        let mut root = DeTable::new();
        for (name, property) in &self.0 {
            let span = report.span(property.place).unwrap_or_default();
            insert(&mut root, name, placed(property.value(name), &span), &span);
        }
        let root = DeValue::Table(root);
        read(Item { key: "properties", value: &root, key_place: place, place, report }.open_table()?)
    }

    /// As [`attempt`](Self::attempt), for each key alone, so that a bad one costs only itself.
    pub fn attempt_each<T>(&self, report: &Report, mut read: impl FnMut(Item) -> Option<T>) -> Vec<T> {
        let each =
            |table: Table| Some(table.entries().filter_map(|item| report.attempt(|| read(item))).collect());
        self.attempt("", report, each).unwrap_or_default()
    }
}

type Span = std::ops::Range<usize>;

fn insert<'v>(table: &mut DeTable<'v>, name: &str, value: DeValue<'v>, span: &Span) {
    let key = Spanned::new(span.clone(), table_of(name).to_owned().into());
    let Some((_, rest)) = name.split_once('.') else {
        table.insert(key, Spanned::new(span.clone(), value));
        return;
    };
    let mut inner = match table.remove(&key).map(Spanned::into_inner) {
        Some(DeValue::Table(inner)) => inner,
        // `wall = "brick"` with `wall.size` is a table whose image is the brick.
        Some(image) => DeTable::from_iter([(
            Spanned::new(span.clone(), "image".into()),
            Spanned::new(span.clone(), image),
        )]),
        None => DeTable::new(),
    };
    insert(&mut inner, rest, value, span);
    table.insert(key, Spanned::new(span.clone(), DeValue::Table(inner)));
}

/// Points every part of a value at its property.
pub fn placed<'v>(value: DeValue<'v>, span: &Span) -> DeValue<'v> {
    let inner = |value: Spanned<DeValue<'v>>| Spanned::new(span.clone(), placed(value.into_inner(), span));
    match value {
        DeValue::Array(list) => DeValue::Array(list.into_iter().map(inner).collect()),
        DeValue::Table(table) => DeValue::Table(
            table
                .into_iter()
                .map(|(key, value)| (Spanned::new(span.clone(), key.into_inner()), inner(value)))
                .inserted(),
        ),
        other => other,
    }
}
