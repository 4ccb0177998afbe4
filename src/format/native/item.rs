//! TOML values that know their place in the file, and report what is wrong with them.

use std::ops::RangeInclusive;

use toml::de::{DeTable, DeValue};

use crate::error::{Problem, Result, check_range, quote};
use crate::format::report::{Report, suggest};
use crate::limits;

/// A value and its key. A getter that returns `None` has reported why.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub key: &'a str,
    pub value: &'a DeValue<'a>,
    /// The key and the value as the file spells them.
    pub key_place: &'a str,
    pub place: &'a str,
    pub report: &'a Report<'a>,
}

impl<'a> Item<'a> {
    pub fn root(value: &'a DeValue<'a>, report: &'a Report<'a>) -> Self {
        let place = &report.text[..0];
        Self { key: "", value, key_place: place, place, report }
    }

    pub fn report(self, problem: Problem) {
        self.report.add_at(self.place, problem);
    }

    pub fn refuse<T>(self, problem: Problem) -> Option<T> {
        self.report.refuse_at(self.place, problem)
    }

    /// Reports a failure here.
    pub fn accept<T>(self, result: Result<T>) -> Option<T> {
        result.map_or_else(|cause| self.refuse(Problem::passing_on(&cause)), Some)
    }

    pub fn expected<T>(self, what: &str) -> Option<T> {
        self.refuse(self.mismatch(what))
    }

    fn mismatch(self, what: &str) -> Problem {
        let found = match self.value {
            DeValue::String(text) => format!("the text {}", quote(text)),
            DeValue::Array(_) => "a list".into(),
            DeValue::Table(_) => "a table".into(),
            DeValue::Integer(digits) => quote(&digits.to_string()),
            DeValue::Float(digits) => quote(digits.as_str()),
            DeValue::Boolean(flag) => format!("`{flag}`"),
            DeValue::Datetime(_) => quote(self.place),
        };
        Problem::error(format!("{} must be {what}, not {found}", quote(self.key)))
    }

    pub fn text(self) -> Option<&'a str> {
        self.value.as_str().or_else(|| self.expected("text in quotes"))
    }

    /// A long name is refused here, before anything has copied it.
    pub fn name(self) -> Option<&'a str> {
        let name = Some(self.text()?).filter(|name| name.len() <= limits::NAME_BYTES);
        name.or_else(|| self.expected(&format!("a name of at most {} bytes", limits::NAME_BYTES)))
    }

    /// `false` stands for none.
    pub fn unless_false<T>(self, read: impl FnOnce(Self) -> Option<T>) -> Option<Option<T>> {
        if self.value.as_bool() == Some(false) { Some(None) } else { read(self).map(Some) }
    }

    pub fn flag(self) -> Option<bool> {
        self.value.as_bool().or_else(|| self.expected("`true` or `false`"))
    }

    /// The value, if it is a whole number. Nothing is reported.
    pub fn as_integer(self) -> Option<i64> {
        match self.value {
            DeValue::Integer(digits) => i64::from_str_radix(digits.as_str(), digits.radix()).ok(),
            DeValue::Float(digits) => digits
                .as_str()
                .parse()
                .ok()
                .filter(|number: &f64| number.fract() == 0.0)
                .map(|whole| whole as i64),
            _ => None,
        }
    }

    pub fn integer(self) -> Option<i64> {
        self.as_integer().or_else(|| self.expected("a whole number"))
    }

    pub fn count_in(self, range: RangeInclusive<u32>) -> Option<u32> {
        let count = u32::try_from(self.integer()?).ok().filter(|count| range.contains(count));
        count.or_else(|| self.expected(&format!("from {} to {}", range.start(), range.end())))
    }

    pub fn number(self) -> Option<f64> {
        let number = match self.value {
            DeValue::Float(digits) => digits.as_str().parse().ok(),
            _ => self.as_integer().map(|whole| whole as f64),
        };
        number.filter(|number: &f64| number.is_finite()).or_else(|| self.expected("a finite number"))
    }

    pub fn number_in(self, range: RangeInclusive<f64>) -> Option<f64> {
        let number = self.number()?;
        self.accept(check_range(self.key, number, range)).map(|()| number)
    }

    /// `0xRRGGBB`.
    pub fn color(self) -> Option<u32> {
        self.value.as_str().and_then(parse_color).or_else(|| self.expected("a colour such as \"#305080\""))
    }

    /// One of `names` in any letter case, parsed.
    pub fn choice<T: std::str::FromStr>(self, names: &[&str]) -> Option<T> {
        let name = self.text()?;
        let known = names.iter().find(|known| known.eq_ignore_ascii_case(name));
        known.and_then(|known| known.parse().ok()).or_else(|| {
            let problem = Problem::error(format!("{} cannot be {}", quote(self.key), quote(name)));
            self.refuse(problem.help(suggest(name, names.iter().copied())))
        })
    }

    /// The elements, each under this item's key. They end early once the report is full.
    pub fn list(self) -> Option<impl Iterator<Item = Self>> {
        let elements = self.value.as_array().or_else(|| self.expected("a list"))?;
        let element = move |value: &'a toml::Spanned<DeValue<'a>>| Self {
            value: value.get_ref(),
            place: self.source(value.span()),
            ..self
        };
        Some(elements.iter().map(element).take_while(move |_| !self.report.is_full()))
    }

    /// The tables of a list such as `[[things]]`, unless they are more than a limit.
    pub fn entries(self, limit: usize) -> impl Iterator<Item = Self> {
        let key = self.key;
        let list = match self.value.as_array().map(|entries| entries.len()) {
            Some(count) if count <= limit => self.list(),
            Some(count) => {
                self.refuse(Problem::too_large(format!("there are {count} {key}, but the limit is {limit}")))
            }
            None => self.refuse(
                Problem::error(format!("`{key}` must be a list"))
                    .help(format!("start each with a line `[[{key}]]`")),
            ),
        };
        list.into_iter().flatten()
    }

    /// A list of two, such as `[x, y]`.
    pub fn pair<T>(self, read: impl FnMut(Self) -> Option<T>) -> Option<[T; 2]> {
        if self.value.as_array().is_none_or(|elements| elements.len() != 2) {
            return self.refuse(Problem::error(format!(
                "{} needs a pair of numbers here, such as `[2, 3]`",
                quote(self.key)
            )));
        }
        self.list()?.map(read).collect::<Option<Vec<T>>>()?.try_into().ok()
    }

    /// A table with any keys.
    pub fn open_table(self) -> Option<Table<'a>> {
        let entries = self.value.as_table().or_else(|| self.expected("a table"))?;
        Some(Table { item: self, entries })
    }

    /// A table with no keys but the `known` ones.
    pub fn table(self, known: &[&str]) -> Option<Table<'a>> {
        let table = self.open_table()?;
        for entry in table.entries().filter(|entry| !known.contains(&entry.key)) {
            let problem = Problem::error(format!("unknown key {}", quote(entry.key)));
            self.report.add_at(entry.key_place, problem.help(suggest(entry.key, known.iter().copied())));
        }
        Some(table)
    }

    fn source(self, span: std::ops::Range<usize>) -> &'a str {
        self.report.text.get(span).unwrap_or(self.place)
    }
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub item: Item<'a>,
    entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    /// They end early once the report is full.
    pub fn entries(self) -> impl Iterator<Item = Item<'a>> {
        self.entries
            .iter()
            .map(move |entry| self.entry(entry))
            .take_while(move |_| !self.item.report.is_full())
    }

    pub fn get(self, key: &str) -> Option<Item<'a>> {
        self.entries.get_key_value(key).map(|entry| self.entry(entry))
    }

    pub fn require(self, key: &str) -> Option<Item<'a>> {
        self.get(key).or_else(|| self.lacks(key, None))
    }

    /// Reports a key as missing. `meaning` says what it is for.
    pub fn lacks<T>(self, key: &str, meaning: Option<&str>) -> Option<T> {
        let problem = Problem::error(format!("{} needs the key `{key}`", quote(self.item.key)));
        self.item.refuse(
            meaning.into_iter().fold(problem, |problem, meaning| problem.help(format!("`{key}`: {meaning}"))),
        )
    }

    /// Reports a broken rule at the first of this table's keys that it is about.
    pub fn validate<T>(self, result: Result<T>) -> Option<T> {
        let named = result.as_ref().err().and_then(|cause| cause.keys().find_map(|key| self.get(key)));
        named.unwrap_or(self.item).accept(result)
    }

    fn entry(
        self,
        (key, value): (&'a toml::Spanned<toml::de::DeString<'a>>, &'a toml::Spanned<DeValue<'a>>),
    ) -> Item<'a> {
        let (key_place, place) = (self.item.source(key.span()), self.item.source(value.span()));
        Item { key: key.get_ref(), value: value.get_ref(), key_place, place, report: self.item.report }
    }
}

/// `#rrggbb` or `#rgb`.
pub fn parse_color(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#')?;
    let mut values = digits.chars().map(|digit| digit.to_digit(16));
    match digits.len() {
        6 => values.try_fold(0, |color, value| Some(color << 4 | value?)),
        3 => values.try_fold(0, |color, value| Some(color << 8 | (value? * 0x11))),
        _ => None,
    }
}
