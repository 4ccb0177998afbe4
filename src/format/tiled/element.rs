//! The one model of Tiled's files: a tree of elements, named as in its XML.

use std::borrow::Cow;

use crate::error::Problem;

/// The deepest that elements nest, and the most in a file: room for every thing to have properties.
pub const DEPTH: usize = 40;
pub const ELEMENTS: usize = 1_500_000;

/// A file's root, or what is wrong and where.
pub type Parsed<'a> = Result<Element<'a>, (&'a str, Problem)>;

#[derive(Clone, Default)]
pub struct Element<'a> {
    pub name: String,
    /// Where messages about it point, in the map's text.
    pub place: &'a str,
    pub attributes: Vec<(String, String)>,
    pub text: Cow<'a, str>,
    pub children: Vec<Element<'a>>,
}

impl<'a> Element<'a> {
    pub fn new(name: &str, place: &'a str) -> Self {
        Self { name: name.into(), place, ..Self::default() }
    }

    pub fn with(mut self, key: &str, value: impl Into<String>) -> Self {
        self.attributes.push((key.into(), value.into()));
        self
    }

    pub fn set(&mut self, key: &str, value: &str) {
        self.attributes.retain(|(own, _)| own != key);
        self.attributes.push((key.into(), value.into()));
    }

    /// An attribute that is not empty.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(own, _)| own == key)
            .map(|(_, value)| value.trim())
            .filter(|it| !it.is_empty())
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.parse().ok()
    }

    /// A whole number that is not negative.
    pub fn count(&self, key: &str) -> Option<u32> {
        self.number(key).filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|whole| whole as u32)
    }

    /// Two numbers that are 0 unless given.
    pub fn pair(&self, keys: [&str; 2]) -> [f64; 2] {
        keys.map(|key| self.number(key).unwrap_or(0.0))
    }

    /// XML writes it as 1, and JSON as `true`.
    pub fn flag(&self, key: &str) -> bool {
        matches!(self.get(key), Some("1" | "true"))
    }

    /// Only Tiled 1.9 calls an object's or a tile's class by that name.
    pub fn class(&self) -> Option<&str> {
        self.get("class").or(self.get("type"))
    }

    pub fn all<'e>(&'e self, name: &'e str) -> impl Iterator<Item = &'e Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Makes another file's element part of the map, at `place`. Its paths lead from `folder`, which
    /// is empty or ends in a slash, and come to lead from the map's.
    pub fn adopted<'b>(self, place: &'b str, folder: &str) -> Element<'b> {
        let path_key = if matches!(&*self.name, "property" | "item") && self.get("type") == Some("file") {
            "value"
        } else {
            "source"
        };
        let Self { name, mut attributes, text, children, .. } = self;
        for (_, path) in attributes.iter_mut().filter(|(key, path)| key == path_key && !path.is_empty()) {
            if std::path::Path::new(path).is_relative() {
                path.insert_str(0, folder);
            }
        }
        let children = children.into_iter().map(|child| child.adopted(place, folder)).collect();
        Element { name, place, attributes, text: text.into_owned().into(), children }
    }
}
