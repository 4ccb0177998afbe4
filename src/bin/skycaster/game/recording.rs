//! A played game, as a TOML file: the map's text, the start and the input of every tick.
//!
//! The first line gives the format's version, so it can be read whatever follows. The input comes
//! last, in one string, so a file that is cut anywhere fails to parse.

use std::fmt::Write as _;
use std::fs::File;
use std::io::Read;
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
        const DAMAGED: &str = "the recording is cut off or damaged";
        let heading =
            text.lines().next().filter(|line| line.len() < 100).and_then(|line| line.parse::<Table>().ok());
        match heading.and_then(|heading| heading.get(MARK)?.as_integer()) {
            Some(FORMAT) => {}
            Some(format) if format > FORMAT => return Err(later("file format", format, FORMAT)),
            _ if text.starts_with(MARK) || MARK.starts_with(text) => return Err(DAMAGED.into()),
            _ => return Err("this is not a recording; `skycaster play --record FILE` makes one".into()),
        }
        let table: Table = text.parse().map_err(|_| DAMAGED)?;
        match table.get("rules").and_then(Value::as_integer) {
            Some(RULES) => Ok(Self::from_table(&table).ok_or(DAMAGED)?),
            Some(rules) if rules > RULES => Err(later("game's rules", rules, RULES)),
            _ => Err(DAMAGED.into()),
        }
    }

    fn from_table(table: &Table) -> Option<Self> {
        let number = |key| table.get("start")?.get(key)?.as_float().filter(|number| number.is_finite());
        let mut start = Camera::new(number("x")?, number("y")?, number("z")?);
        (start.heading, start.pitch, start.fov) = (number("heading")?, number("pitch")?, number("fov")?);
        let lines = table.get("input")?.as_str()?.lines().filter(|line| !line.trim_ascii().is_empty());
        let runs: Vec<_> = lines.map(run).collect::<Option<_>>()?;
        let ticks = runs.iter().map(|&(count, _)| u64::from(count)).sum();
        (ticks <= MOST_TICKS).then_some(Self { map: table.get("map")?.as_str()?.into(), start, runs, ticks })
    }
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
