//! What the menu shows of a saved game. It is the save's second line, so that it is read without the rest.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use toml::{Table, Value};

use super::play::run::Run;
use super::play::tick::title;
use crate::error::printable;
use crate::map::skill::Skill;
use crate::{Camera, Frame, Renderer, Result, Settings, Texture, World, color};

/// Of the picture, which is stored as deflated rows of red, green and blue bytes.
const SIZE: [usize; 2] = [128, 72];
const LEVEL_CHARACTERS: usize = 20;
const MOST_BYTES: usize = 64 << 10;

pub struct Label {
    pub level: String,
    /// As the menu calls it. It is empty in a game with no skills.
    pub skill: String,
    /// For how long the whole game has been played.
    pub ticks: u32,
    /// When it was saved, in seconds since 1970.
    pub made: Option<u64>,
    pub picture: Option<Texture>,
}

/// As the menu calls a skill.
pub fn skill_title(skill: &Skill) -> String {
    printable(&skill.title.clone().unwrap_or_else(|| title(&skill.name)), 32)
}

fn level_title(run: &Run, number: usize) -> String {
    let name = &run.game.levels()[number].name;
    if name.is_empty() { format!("Level {}", number + 1) } else { printable(name, 64) }
}

/// Whether a save is of a level that comes later in the game than the one that a run is in.
pub fn is_further_on(save: &[u8], run: &Run) -> bool {
    let is_of = |label: &Label, number| label.level == printable(&level_title(run, number), LEVEL_CHARACTERS);
    Label::of(save).is_some_and(|label| (run.number + 1..run.game.levels().len()).any(|it| is_of(&label, it)))
}

/// A save's text with a label for `run`, which is seen from `camera`.
pub fn attached(save: &str, run: &Run, camera: &Camera, made: Option<u64>) -> Result<String> {
    let level = level_title(run, run.number);
    let skill = run.game.skills().get(run.game.skill).map(skill_title).unwrap_or_default();
    let [level, skill] = [level, skill].map(Value::from);
    let made = made.map(|seconds| format!("made = {seconds}, ")).unwrap_or_default();
    let (ticks, picture) = (run.tally().ticks, STANDARD.encode(photograph(&run.level.world, camera)?));
    let label = format!("level = {level}, skill = {skill}, ticks = {ticks}, {made}picture = '{picture}'");
    Ok(save.replacen('\n', &format!("\nlabel = {{ {label} }}\n"), 1))
}

/// Each of its pixels is the mean of four, less the bits that would only cost room.
fn photograph(world: &World, camera: &Camera) -> Result<Vec<u8>> {
    let ([width, height], mut packed) = (SIZE, Vec::new());
    let mut frame = Frame::new(2 * width, 2 * height)?;
    Renderer::with_settings(Settings { threads: 1, ..Settings::default() })?
        .render(world, camera, &mut frame);
    let pixel = |at: usize| {
        let corner = at / width * 4 * width + at % width * 2;
        let four = [0, 1, 2 * width, 2 * width + 1].map(|step| color::unpack(frame.pixels()[corner + step]));
        [0, 1, 2].map(|part| (four.iter().map(|it| u32::from(it[part])).sum::<u32>() / 4) as u8 & 0xf8 | 4)
    };
    let bytes: Vec<u8> = (0..width * height).flat_map(pixel).collect();
    DeflateEncoder::new(&bytes[..], Compression::fast())
        .read_to_end(&mut packed)
        .expect("memory can be read");
    Ok(packed)
}

fn develop(text: &str) -> Option<Texture> {
    let ([width, height], packed) = (SIZE, STANDARD.decode(text).ok()?);
    let mut bytes = vec![0; 3 * width * height];
    DeflateDecoder::new(&packed[..]).read_exact(&mut bytes).ok()?;
    let pixels = bytes.as_chunks().0.iter().map(|&[red, green, blue]| color::pack([red, green, blue, 255]));
    Texture::from_pixels(width as u32, height as u32, &pixels.collect::<Vec<_>>()).ok()
}

impl Label {
    /// A save from release 1.1 has none.
    pub fn of(save: &[u8]) -> Option<Self> {
        let line = save[..save.len().min(MOST_BYTES)].split(|&byte| byte == b'\n').nth(1)?;
        let table: Table = str::from_utf8(line).ok()?.trim_end().parse().ok()?;
        let label = table.get("label")?;
        let (text, number) = (|key| label.get(key)?.as_str(), |key| label.get(key)?.as_integer());
        Some(Self {
            level: printable(text("level")?, LEVEL_CHARACTERS),
            skill: printable(text("skill")?, 32),
            ticks: number("ticks")?.try_into().ok()?,
            made: number("made").and_then(|seconds| seconds.try_into().ok()),
            picture: text("picture").and_then(develop),
        })
    }

    /// Its skill and its age, as far as they are known.
    pub fn remark(&self, now: Option<u64>) -> String {
        let age = now.zip(self.made).map(|(now, made)| {
            let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
            match units
                .map(|(length, unit)| (now.saturating_sub(made) / length, unit))
                .iter()
                .find(|it| it.0 > 0)
            {
                None => "Saved just now".into(),
                Some((1, unit)) => format!("Saved 1 {unit} ago"),
                Some((count, unit)) => format!("Saved {count} {unit}s ago"),
            }
        });
        let skill = Some(self.skill.clone()).filter(|skill| !skill.is_empty());
        skill.into_iter().chain(age).collect::<Vec<_>>().join("   ")
    }
}
