//! JSON values that know their place in the file, and are taken apart only as far as they are used.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::error::Problem;
use crate::sorting::Arrange;

/// The most lists, objects and members, which bounds the memory that they take.
const PARTS: usize = 4_000_000;

/// The text of one valid value.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub text: &'a str,
}

pub type Members<'a> = Vec<(String, Json<'a>)>;

fn members(text: &str) -> serde_json::Result<Members<'_>> {
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(text)?;
    let mut members: Vec<_> = members.into_iter().map(|(key, value)| (key, Json::new(value))).collect();
    members.arrange_by_key(|(_, value)| value.text.as_ptr());
    Ok(members)
}

/// Why some text is not JSON.
pub struct Flaw<'a> {
    pub place: &'a str,
    pub problem: Problem,
}

impl Flaw<'_> {
    /// Whether Python or JavaScript would allow it.
    pub fn is_allowed_in_code(&self) -> bool {
        self.place.starts_with(['#', ';', '\'', '(', 'T', 'F', 'N'])
    }
}

/// Whether the text starts with a brace and a quoted key.
pub fn starts_as_object(text: &str) -> bool {
    let key =
        text.trim_ascii_start().strip_prefix('{').and_then(|rest| rest.trim_ascii_start().strip_prefix('"'));
    key.and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| rest.trim_ascii_start().starts_with(':'))
}

/// The part of a text that may be JSON: what a Markdown fence or Tiled's JavaScript export wraps, or else all.
pub fn body(text: &str) -> &str {
    let exported = || {
        let call = text.trim_ascii_start().strip_prefix("(function(name,data)")?.rsplit_once("})(\"")?.1;
        call.get(call.find('{')?..=call.rfind('}')?)
    };
    let fenced = || {
        let (before, rest) = text.split_once("```")?;
        let (inside, after) = rest.split_once('\n')?.1.split_once("\n```")?;
        let is_only = !before.contains(['{', '"']) && !after.contains("```");
        (is_only && inside.trim_ascii_start().starts_with(['{', '/'])).then_some(inside)
    };
    exported().or_else(fenced).unwrap_or(text)
}

/// An object as people type it, with spaces in place of its comments and trailing commas, if it has any.
pub fn tidied(text: &str) -> Option<String> {
    let typed = Some(body(text)).filter(|body| body.trim_ascii_start().starts_with(['{', '/']))?;
    let mut bytes = typed.as_bytes().to_vec();
    json_strip_comments::strip_slice(&mut bytes).ok()?;
    // A block comment's lines still count in messages.
    typed.match_indices('\n').for_each(|(at, _)| bytes[at] = b'\n');
    let tidy = String::from_utf8(bytes).ok().filter(|tidy| tidy != typed && starts_as_object(tidy))?;
    // In Python, what was taken for a comment may be a row in single quotes.
    let is_code = tidy.contains('\'') && Json::parse(&tidy).is_err_and(|flaw| flaw.is_allowed_in_code());
    (!is_code).then(|| text.replacen(typed, &tidy, 1))
}

impl<'a> Json<'a> {
    /// The root comes with its members, which spares a pass over a large file.
    pub fn parse(text: &'a str) -> Result<(Self, Members<'a>), Flaw<'a>> {
        if text.bytes().filter(|byte| matches!(byte, b'{' | b'[' | b':')).count() > PARTS {
            let problem =
                Problem::too_large(format!("has more than the limit of {PARTS} keys, lists and objects"));
            return Err(Flaw { place: "", problem });
        }
        let root = Self { text: text.trim_ascii() };
        let parsed = if root.is_object() {
            members(text)
        } else {
            serde_json::from_str::<&RawValue>(text).map(|_| Vec::new())
        };
        parsed.map(|members| (root, members)).map_err(|cause| {
            let before: usize =
                text.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len).sum();
            let at = text.floor_char_boundary(
                (before + cause.column()).saturating_sub(1).min(text.trim_ascii_end().len()),
            );
            let (message, rest) = (cause.to_string(), &text[at..]);
            let message = message.rsplit_once(" at line").map_or(&*message, |(what, _)| what);
            let help = if cause.is_eof() { "is the file cut off?" } else { "mend it, or save it again" };
            Flaw {
                place: &rest[..rest.ceil_char_boundary(1)],
                problem: Problem::error(format!("invalid JSON: {message}")).help(help),
            }
        })
    }

    fn new(raw: &'a RawValue) -> Self {
        Self { text: raw.get() }
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    /// What stands between a list's brackets.
    pub fn inside_list(self) -> Option<&'a str> {
        Some(self.text.strip_prefix('[')?.strip_suffix(']')?.trim_ascii())
    }

    /// An object's, in the order of the file. Anything else has none.
    pub fn members(self) -> Members<'a> {
        members(self.text).unwrap_or_default()
    }

    /// A list's. Anything else has none.
    pub fn elements(self) -> Vec<Self> {
        serde_json::from_str::<Vec<&RawValue>>(self.text)
            .unwrap_or_default()
            .into_iter()
            .map(Self::new)
            .collect()
    }

    /// A string without its quotes and escapes, or any other value as it is written.
    pub fn plain(self) -> Cow<'a, str> {
        match self.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) if inner.contains('\\') => {
                serde_json::from_str::<String>(self.text).unwrap_or_default().into()
            }
            inner => inner.unwrap_or(self.text).into(),
        }
    }
}
