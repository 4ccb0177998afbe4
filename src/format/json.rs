//! JSON values that know their place in the file, and are taken apart only as far as they are used.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::error::Problem;

/// The most lists, objects and members, which bounds the memory that they take.
const PARTS: usize = 4_000_000;

/// The text of one valid value.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub text: &'a str,
}

/// Why some text is not JSON.
pub struct Flaw<'a> {
    pub place: &'a str,
    pub problem: Problem,
    /// Whether it is a trailing comma, a comment, or something after the end.
    pub is_allowed_in_code: bool,
}

/// Whether the text starts with a brace and a quoted key.
pub fn starts_as_object(text: &str) -> bool {
    let key =
        text.trim_ascii_start().strip_prefix('{').and_then(|rest| rest.trim_ascii_start().strip_prefix('"'));
    key.and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| rest.trim_ascii_start().starts_with(':'))
}

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Flaw<'a>> {
        if text.bytes().filter(|byte| matches!(byte, b'{' | b'[' | b':')).count() > PARTS {
            let problem =
                Problem::error(format!("has more than the limit of {PARTS} keys, lists and objects"));
            return Err(Flaw { place: "", problem, is_allowed_in_code: false });
        }
        serde_json::from_str(text).map(Self::new).map_err(|cause| {
            let before: usize =
                text.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len).sum();
            let at = text.floor_char_boundary(
                (before + cause.column()).saturating_sub(1).min(text.trim_ascii_end().len()),
            );
            let (message, (read, rest)) = (cause.to_string(), text.split_at(at));
            let message = message.rsplit_once(" at line").map_or(&*message, |(what, _)| what);
            let help = if cause.is_eof() { "is the file cut off?" } else { "mend it, or save it again" };
            let is_comma = read.trim_ascii_end().ends_with(',') && rest.starts_with([']', '}']);
            Flaw {
                place: &rest[..0],
                problem: Problem::error(format!("invalid JSON: {message}")).help(help),
                is_allowed_in_code: is_comma || rest.starts_with(['/', '#', ';', '\'']),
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
    pub fn members(self) -> Vec<(String, Self)> {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(self.text).unwrap_or_default();
        let mut members: Vec<_> = members.into_iter().map(|(key, value)| (key, Self::new(value))).collect();
        members.sort_by_key(|(_, value)| value.text.as_ptr());
        members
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
