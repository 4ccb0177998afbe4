//! A played game, as a TOML file: the map's text, the start and the input of every tick.
//!
//! The first line gives the format's version, so it can be read whatever follows. The input comes
//! last, in one string, so a file that is cut anywhere fails to parse.

use std::fmt::{Display, Write as _};
use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use skycaster::{Camera, Map};
use toml::{Table, Value};

use super::{Input, RULES, TICKS_A_SECOND};
use crate::{Result, output, report};

const MARK: &str = "skycaster-recording";
const FORMAT: i64 = 1;
/// Twelve hours.
const MOST_TICKS: u64 = 12 * 3600 * TICKS_A_SECOND as u64;
const MOST_BYTES: u64 = 192 << 20;

/// What a start may be, here and in the flags that it comes from.
pub const PITCH: RangeInclusive<f64> = -85.0..=85.0;
pub const FOV: RangeInclusive<f64> = 1.0..=170.0;
const ANY: RangeInclusive<f64> = f64::MIN..=f64::MAX;

pub struct Recording {
    /// A native map, whose paths lead from the recording's folder.
    map: String,
    pub start: Camera,
    /// Each input, with the number of ticks in a row that had it.
    runs: Vec<(u32, Input)>,
    ticks: u64,
}

impl Recording {
    /// An empty recording, to be saved at `path`.
    pub fn new(map: &Map, start: Camera, path: &Path) -> Result<Self> {
        Ok(Self { map: map.to_toml(output::folder_of(path))?, start, runs: Vec::new(), ticks: 0 })
    }

    /// Adds a tick, unless the recording is full.
    pub fn push(&mut self, input: Input) {
        match self.runs.last_mut() {
            _ if self.ticks == MOST_TICKS => return,
            Some((count, last)) if *last == input => *count += 1,
            _ => self.runs.push((1, input)),
        }
        self.ticks += 1;
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn seconds(&self) -> f64 {
        self.ticks as f64 / f64::from(TICKS_A_SECOND)
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.runs.iter().flat_map(|&(count, input)| std::iter::repeat_n(input, count as usize))
    }

    /// The recorded map. An image that has since gone is replaced, with a warning.
    pub fn map(&self, path: &Path) -> Result<Map> {
        Ok(Map::parse_with_stand_ins(&self.map, path)?)
    }

    pub fn save(&self, path: &Path) -> Result {
        output::write_whole(path, |file| Ok(file.write_all(self.to_text().as_bytes())?))
    }

    fn to_text(&self) -> String {
        let Camera { x, y, z, heading, pitch, fov, .. } = self.start;
        let map = Value::from(self.map.as_str());
        let mut text = format!(
            "{MARK} = {FORMAT}\nrules = {RULES}\n\
             start = {{ x = {x:?}, y = {y:?}, z = {z:?}, heading = {heading:?}, pitch = {pitch:?}, fov = {fov:?} }}\n\
             map = {map}\n# ticks buttons turn look\ninput = '''\n"
        );
        for (count, Input { buttons, turn, look }) in &self.runs {
            let _ = writeln!(text, "{count} {buttons} {turn} {look}");
        }
        text + "'''\n"
    }

    /// Whether a file starts as a recording does.
    pub fn is_at(path: &Path) -> bool {
        let mut head = [0; MARK.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
            && head == MARK.as_bytes()
    }

    pub fn load(path: &Path) -> Result<Self> {
        read(path).and_then(|text| Self::parse(&text)).map_err(|cause| report::in_file(path, cause))
    }

    fn parse(text: &str) -> Result<Self> {
        let first = text
            .lines()
            .map(str::trim)
            .find(|line| !line.is_empty() && !line.starts_with('#'))
            .unwrap_or_default();
        let heading = Some(first).filter(|line| line.len() < 100).and_then(|line| line.parse::<Table>().ok());
        match heading.and_then(|heading| heading.get(MARK)?.as_integer()) {
            Some(FORMAT) => {}
            Some(format) if format > FORMAT => return Err(later("file format", format, FORMAT)),
            _ if first.starts_with(MARK) || MARK.starts_with(first) => {
                return Err(damaged(format_args!("line 1 must be `{MARK} = {FORMAT}`")));
            }
            _ => return Err("this is not a recording; `skycaster play --record FILE` makes one".into()),
        }
        let table: Table = text.parse().map_err(|cause: toml::de::Error| {
            let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or(text);
            damaged(format_args!(
                "at line {}, {}",
                before.split('\n').count(),
                report::printable(cause.message(), 200)
            ))
        })?;
        match field(&table, "rules", "a whole number", Value::as_integer)? {
            RULES => Self::from_table(&table),
            rules if rules > RULES => Err(later("game's rules", rules, RULES)),
            rules => Err(damaged(format_args!("`rules` is {rules}, but versions start at 1"))),
        }
    }

    fn from_table(table: &Table) -> Result<Self> {
        let view = field(table, "start", "a table", Value::as_table)?;
        let number = |key, range: RangeInclusive<f64>| {
            let wanted = match range == ANY {
                true => "a finite number in `start`".into(),
                false => format!("a number from {} to {} in `start`", range.start(), range.end()),
            };
            let read = |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
            field(view, key, &wanted, |value| read(value).filter(|number| range.contains(number)))
        };
        let mut start = Camera::new(number("x", ANY)?, number("y", ANY)?, number("z", ANY)?);
        (start.heading, start.pitch, start.fov) =
            (number("heading", ANY)?, number("pitch", PITCH)?, number("fov", FOV)?);
        let map = field(table, "map", "text", Value::as_str)?.into();
        let lines = (1..).zip(field(table, "input", "text", Value::as_str)?.lines());
        let runs = lines.filter(|(_, line)| !line.trim_ascii().is_empty()).map(|(number, line)| {
            let line_is = || format!("line {number} of `input` is {:?}", report::printable(line, 40));
            run(line)
                .ok_or_else(|| damaged(format_args!("{}, and not ticks, buttons, turn and look", line_is())))
        });
        let runs: Vec<_> = runs.collect::<Result<_>>()?;
        match runs.iter().map(|&(count, _)| u64::from(count)).sum() {
            ticks @ ..=MOST_TICKS => Ok(Self { map, start, runs, ticks }),
            _ => Err("`input` is longer than the limit of twelve hours".into()),
        }
    }
}

fn field<'a, T>(
    table: &'a Table,
    key: &str,
    wanted: &str,
    read: impl FnOnce(&'a Value) -> Option<T>,
) -> Result<T> {
    match table.get(key) {
        Some(value) => read(value).ok_or_else(|| {
            format!("`{key}` must be {wanted}, not {}", report::printable(&value.to_string(), 40)).into()
        }),
        None => Err(damaged(format_args!("it lacks `{key}`"))),
    }
}

fn damaged(cause: impl Display) -> crate::Failure {
    format!("the recording is cut off or damaged: {cause}").into()
}

fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let file = File::open(path)?;
    if file.metadata()?.len() > MOST_BYTES
        || file.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES
    {
        return Err(format!("it is over {} MiB, too large to be a recording", MOST_BYTES >> 20).into());
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn run(line: &str) -> Option<(u32, Input)> {
    let mut words = line.split_whitespace();
    let count = words.next()?.parse().ok()?;
    let (buttons, turn, look) =
        (words.next()?.parse().ok()?, words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    words.next().is_none().then_some((count, Input { buttons, turn, look }))
}

fn later(what: &str, theirs: i64, ours: i64) -> crate::Failure {
    format!(
        "a later Skycaster recorded this, with version {theirs} of the {what}; this one knows version {ours}"
    )
    .into()
}
