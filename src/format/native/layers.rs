//! One cell key, given for every cell as a grid of values.

use rustc_hash::FxHashMap;
use toml::de::DeValue;

use super::cell_keys;
use super::item::Item;
use super::textures::Textures;
use crate::error::Problem;
use crate::format::rows::{Rows, Spacing, Symbols};
use crate::format::survey::KINDS;
use crate::map::{CellKey, Cells};

pub struct Layer<'a> {
    pub item: Item<'a>,
    pub rows: Rows<'a>,
    /// Whether `rows` are slices of the file. They are not if the string has escapes.
    is_verbatim: bool,
}

impl<'a> Layer<'a> {
    /// Its outer blank lines and its rows' common indentation are dropped.
    pub fn new(item: Item<'a>) -> Option<Self> {
        Self::cut(item, |text| Rows::trimmed(text.lines()))
    }

    /// Blank lines count, and so do leading spaces beyond the first `indent`.
    pub fn indented(item: Item<'a>, indent: usize) -> Option<Self> {
        Self::cut(item, |text| {
            let blanks = |line: &str| line.len() - line.trim_ascii_start().len();
            // Spaces after the opening quotes make no row.
            let skipped = item.place.get(3..).is_some_and(|rest| {
                rest.starts_with([' ', '\t'])
                    && rest.trim_start_matches([' ', '\t']).starts_with(['\r', '\n'])
            });
            let lines = text.trim_ascii_end().lines().skip(skipped.into()).map(str::trim_ascii_end);
            Rows {
                lines: lines.map(|line| &line[blanks(line).min(indent)..]).collect(),
                spacing: Spacing::Packed,
            }
        })
    }

    /// How many blanks were dropped from the start of each row.
    pub fn indent(&self) -> usize {
        let first = self
            .item
            .value
            .as_str()
            .and_then(|text| text.lines().map(str::trim_ascii_end).find(|line| !line.is_empty()));
        first.map_or(0, str::len) - self.rows.lines[0].len()
    }

    fn cut(item: Item<'a>, rows: impl FnOnce(&'a str) -> Rows<'a>) -> Option<Self> {
        let Some(text) = item.value.as_str() else {
            return item.refuse(
                Problem::error("a grid must be text").help("put its rows between two lines of `'''`"),
            );
        };
        let fence = if item.place.starts_with("'''") || item.place.starts_with("\"\"\"") { 3 } else { 1 };
        let inner =
            item.place.get(..item.place.len().saturating_sub(fence)).filter(|inner| inner.ends_with(text));
        let rows = rows(inner.map_or(text, |inner| &inner[inner.len() - text.len()..]));
        if rows.lines.is_empty() {
            return item
                .refuse(Problem::error("the grid is empty").help("write a line for each row of cells"));
        }
        Some(Self { item, rows, is_verbatim: inner.is_some() })
    }

    /// Where in the file a part of the rows is.
    pub fn locate(&self, part: &'a str) -> &'a str {
        if self.is_verbatim { part } else { self.item.place }
    }

    pub fn place(&self, x: usize, y: usize) -> &'a str {
        self.locate(self.rows.place(x, y))
    }

    /// Reads the layer as packed or as separated, whichever gives it the size of the grid.
    pub fn fit(mut self, cells: &Cells) -> Option<Self> {
        let (key, height) = (self.item.key, self.rows.lines.len());
        if height != cells.height {
            let message = format!("the `{key}` layer has {height} rows, but the grid has {}", cells.height);
            return self.item.refuse(Problem::error(message).help("give a value for every cell"));
        }
        let misfit = |spacing| self.rows.width(spacing).abs_diff(cells.width);
        let is_packed =
            !self.rows.lines.iter().any(|line| ['.', '-', '\t'].into_iter().any(|mark| line.contains(mark)))
                && misfit(Spacing::Packed) < misfit(Spacing::Blanks);
        self.rows.spacing =
            self.rows.delimiter().unwrap_or(if is_packed { Spacing::Packed } else { Spacing::Blanks });
        for (y, (line, row)) in self.rows.lines.iter().zip(cells.indices.chunks(cells.width)).enumerate() {
            let needed = row.iter().rposition(|&kind| kind != Cells::VOID).map_or(0, |last| last + 1);
            let found = self.rows.spacing.count(line);
            if !(needed..=cells.width).contains(&found) {
                let message =
                    format!("this row of the `{key}` layer has {found} values, but the grid's has {needed}");
                let help =
                    "give a value for every cell; fractions and negatives need spaces or commas between them";
                return self
                    .item
                    .report
                    .refuse_at(self.locate(line), Problem::error(message).help(help).on_cell(0, y));
            }
        }
        Some(self)
    }

    /// Sets the key in every cell. A blank value leaves its cell as it is.
    pub fn apply(&self, cells: &mut Cells, textures: &mut Textures) -> Option<()> {
        let below = std::mem::take(&mut cells.kinds);
        let mut values = Symbols::new();
        let mut settings: Vec<Option<CellKey>> = Vec::new();
        let mut kinds = FxHashMap::default();
        // Old maps fill a floor layer with 0 under their walls, where no floor shows.
        let hides_floor = |kind: u32| below[kind as usize].wall.is_some() && !below[kind as usize].push;
        let is_floor = self.item.key == "floor";
        for (line, row) in self.rows.lines.iter().zip(cells.indices.chunks_mut(cells.width)) {
            for (text, kind) in
                self.rows.spacing.cells(line).zip(row).filter(|(_, kind)| **kind != Cells::VOID)
            {
                let text = if is_floor && text == "0" && hides_floor(*kind) { "" } else { text };
                let value = values.get(text, || {
                    settings.push(self.setting(text, textures));
                    settings.len() as u32 - 1
                });
                *kind = *kinds.entry((*kind, value)).or_insert_with(|| {
                    cells.kinds.push(below[*kind as usize].with(settings[value as usize].as_slice()));
                    cells.kinds.len() as u32 - 1
                });
            }
            if cells.kinds.len() > KINDS {
                let problem = Problem::too_large(format!(
                    "the layers make more than the limit of {KINDS} different cells"
                ));
                return self.item.refuse(problem.help("round their values"));
            }
        }
        Some(())
    }

    /// What one of the layer's values does to a cell.
    pub fn setting(&self, text: &'a str, textures: &mut Textures) -> Option<CellKey> {
        if text.trim_ascii().is_empty() || self.item.report.is_full() {
            return None;
        }
        if text == "0"
            && let Some(none) = cell_keys::zero_in_layer(self.item.key)
        {
            return Some(none);
        }
        // TOML would refuse numbers such as `01` and `.5`, so they are respelt for it.
        let literal = match (text, text.parse::<f64>()) {
            ("0" | "1", _) if cell_keys::is_flag(self.item.key) => (text == "1").to_string(),
            ("true" | "false", _) => text.into(),
            (_, Ok(number)) => format!("{number:?}").to_lowercase(),
            _ => String::new(),
        };
        let value = DeValue::parse(&literal).map_or(DeValue::String(text.into()), toml::Spanned::into_inner);
        cell_keys::read(Item { value: &value, place: self.locate(text), ..self.item }, textures)
    }
}
