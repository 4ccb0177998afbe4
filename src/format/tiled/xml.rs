//! The tags of an XML text, as slices of it.

pub struct Tag<'a> {
    /// An end tag's name starts with `/`.
    pub name: &'a str,
    /// All from `<` to `>`.
    pub text: &'a str,
    /// The text between this tag and the next.
    pub content: &'a str,
}

impl<'a> Tag<'a> {
    /// Whether it is `<name … />`.
    pub fn is_empty(&self) -> bool {
        self.text.ends_with("/>")
    }

    /// An attribute's value, still escaped.
    pub fn get(&self, wanted: &str) -> Option<&'a str> {
        let mut rest = &self.text[1 + self.name.len()..];
        loop {
            let (name, after) = rest.split_once('=')?;
            let after = after.trim_ascii_start();
            let quote = after.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
            let value;
            (value, rest) = after[1..].split_once(quote)?;
            if name.trim_ascii() == wanted {
                return Some(value);
            }
        }
    }

    /// The `names` that this tag has, as attributes to write into another.
    pub fn copy(&self, names: &[&str]) -> String {
        let attribute = |name: &&str| Some(format!(" {name}=\"{}\"", self.get(name)?.replace('"', "&quot;")));
        names.iter().filter_map(attribute).collect()
    }
}

/// Start and end tags, up to the first that is cut off. Comments and declarations are skipped.
pub fn tags(mut rest: &str) -> impl Iterator<Item = Tag<'_>> {
    std::iter::from_fn(move || {
        loop {
            rest = &rest[rest.find('<')?..];
            if rest.starts_with("<!--") {
                rest = rest.split_once("-->")?.1;
                continue;
            }
            let mut quote = None;
            let is_end = |byte: u8| {
                if quote.is_none() && matches!(byte, b'"' | b'\'') || quote == Some(byte) {
                    quote = quote.xor(Some(byte));
                }
                quote.is_none() && byte == b'>'
            };
            let text;
            (text, rest) = rest.split_at(rest.bytes().position(is_end)? + 1);
            let content = match rest.trim_ascii_start().strip_prefix("<![CDATA[") {
                Some(data) => {
                    let content;
                    (content, rest) = data.split_once("]]>")?;
                    content
                }
                None => &rest[..rest.find('<').unwrap_or(rest.len())],
            };
            let is_past_name =
                |(at, c): &(usize, char)| c.is_whitespace() || *c == '>' || *c == '/' && *at > 1;
            let name = &text[1..text.char_indices().find(is_past_name)?.0];
            if !name.starts_with(['?', '!']) {
                return Some(Tag { name, text, content });
            }
        }
    })
}

pub fn number(tag: &Tag, key: &str) -> Option<i64> {
    tag.get(key)?.trim_ascii().parse().ok()
}
