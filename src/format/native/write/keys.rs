//! Tables and values, as TOML.

/// The keys of one table, with their values as TOML.
#[derive(Default)]
pub struct Keys(Vec<String>);

impl Keys {
    pub fn put(&mut self, key: &str, value: impl std::fmt::Display) -> &mut Self {
        self.0.push(format!("{key} = {value}"));
        self
    }

    pub fn maybe(&mut self, key: &str, value: Option<impl std::fmt::Display>) -> &mut Self {
        match value {
            Some(value) => self.put(key, value),
            None => self,
        }
    }

    /// This and the next three leave out a value that is the default.
    pub fn number(&mut self, key: &str, value: f64, default: f64) -> &mut Self {
        self.maybe(key, (value != default && value.is_finite()).then(|| number(value)))
    }

    pub fn color(&mut self, key: &str, value: u32, default: u32) -> &mut Self {
        self.maybe(key, (value != default).then(|| color(value)))
    }

    pub fn text(&mut self, key: &str, value: &str) -> &mut Self {
        self.maybe(key, (!value.is_empty()).then(|| string(value)))
    }

    pub fn flag(&mut self, key: &str, value: bool) -> &mut Self {
        self.maybe(key, value.then_some(true))
    }

    pub fn inline(&self) -> String {
        if self.0.is_empty() { "{}".into() } else { format!("{{ {} }}", self.0.join(", ")) }
    }

    /// A table without keys is left out.
    pub fn table(&self, header: &str) -> String {
        if self.0.is_empty() { String::new() } else { format!("\n{header}\n{}\n", self.0.join("\n")) }
    }
}

/// The shortest text that reads back as the same number.
pub fn number(value: f64) -> String {
    let text = format!("{value:?}");
    text.strip_suffix(".0").filter(|whole| *whole != "-0").unwrap_or(&text).into()
}

pub fn color(rgb: u32) -> String {
    format!("\"#{:06x}\"", rgb & crate::color::RGB)
}

pub fn string(text: &str) -> String {
    // On one line, so that it can be a key, and can stand in an inline table.
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

pub fn pair([first, second]: [f64; 2]) -> String {
    format!("[{}, {}]", number(first), number(second))
}
