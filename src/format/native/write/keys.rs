//! Tables and values, as TOML.

use std::fmt::Display;

use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

/// The keys of one table, with their values as TOML.
#[derive(Default)]
pub struct Keys(Vec<String>);

impl Keys {
    pub fn put(&mut self, name: &str, value: impl Display) -> &mut Self {
        self.0.push(format!("{} = {value}", key(name)));
        self
    }

    /// A symbol of the legend is always in quotes, so that they all look alike.
    pub fn symbol(&mut self, symbol: char, value: &str) {
        self.0.push(format!("{} = {value}", string(&symbol.to_string())));
    }

    pub fn maybe(&mut self, name: &str, value: Option<impl Display>) -> &mut Self {
        match value {
            Some(value) => self.put(name, value),
            None => self,
        }
    }

    /// Leaves out a text that is empty.
    pub fn text(&mut self, name: &str, value: &str) -> &mut Self {
        self.maybe(name, (!value.is_empty()).then(|| string(value)))
    }

    pub fn append(&mut self, others: Self) -> &mut Self {
        self.0.extend(others.0);
        self
    }

    pub fn inline(&self) -> String {
        if self.0.is_empty() { "{}".into() } else { format!("{{ {} }}", self.0.join(", ")) }
    }

    /// A table that is there even without keys.
    pub fn entry(&self, header: &str) -> String {
        self.0.iter().fold(format!("\n{header}\n"), |text, line| text + line + "\n")
    }

    /// A table without keys is left out.
    pub fn table(&self, header: &str) -> String {
        if self.0.is_empty() { String::new() } else { self.entry(header) }
    }
}

pub fn key(name: &str) -> String {
    TomlKeyBuilder::new(name).as_default().to_toml_key()
}

/// The shortest text that reads back as the same number. A whole one is written as people write it.
pub fn number(value: f64) -> String {
    let whole = value as i32;
    if f64::from(whole).to_bits() == value.to_bits() { whole.to_toml_value() } else { value.to_toml_value() }
}

pub fn color(rgb: u32) -> String {
    string(&format!("#{:06x}", rgb & crate::color::RGB))
}

/// On one line, so that it can stand in an inline table.
pub fn string(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

pub fn list(values: &[String]) -> String {
    format!("[{}]", values.join(", "))
}
