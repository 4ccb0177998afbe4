//! What is noted of a game on a disk, so that it is known again when it has been moved or edited.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use toml::{Table, Value};

use super::loaded::Game;
use super::storage::checksum;
use crate::files::{Text, on_disk};
use crate::sorting::Inserted;
use crate::{Assets, limits};

/// How many of a game's lines stand for all of them.
const SAMPLE: usize = 16;

/// The best evidence that a game is the one on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    None,
    /// At least half of the lines are still there, or it has never had a title and is the same file or at its path.
    Lines,
    Title,
    Content,
    TitleAndContent,
    /// One of those, in the very same file.
    File,
}

pub struct Card {
    /// The real path of its game file, which may lead into a zip. It is empty once another game is there.
    pub home: String,
    title: String,
    /// What the file keeps when it is renamed, and a copy lacks. It is empty if the system does not tell.
    birth: String,
    /// The checksum of its levels' lines.
    content: u32,
    /// The checksums of those lines, ascending. Only the first few are stored, which is a fair sample.
    lines: Vec<u32>,
}

impl Card {
    /// There is none for a game in memory or from a pipe.
    pub fn of(game: &Game) -> Option<Self> {
        let (file, home) = place_on_disk(game)?;
        let mut lines = Vec::new();
        for path in game.levels().iter().filter_map(|map| map.files().first()) {
            let bytes = game.assets.bytes(path, limits::PACK_BYTES).unwrap_or_default();
            lines.extend(untitled_lines(&Text::new(&bytes).text, game.name()).map(checksum));
        }
        let content = checksum(lines.iter().flat_map(|line| line.to_le_bytes()).collect::<Vec<_>>());
        lines.sort_unstable();
        lines.dedup();
        let (home, birth) = (home.to_string_lossy().into(), birth(file).unwrap_or_default());
        Some(Self { home, title: game.name().into(), birth, content, lines })
    }

    /// How like this card the game with the fresh card `game` is.
    pub fn likeness(&self, game: &Self) -> Likeness {
        let is_same_file = self.has_birth() && self.birth == game.birth;
        let is_untitled = self.title.is_empty() && game.title.is_empty();
        let kept = self.lines.iter().filter(|line| game.lines.binary_search(line).is_ok()).count();
        let by_text = match (!self.title.is_empty() && self.title == game.title, self.content == game.content)
        {
            (true, true) => Likeness::TitleAndContent,
            (false, true) => Likeness::Content,
            (true, false) => Likeness::Title,
            _ if kept > 0 && 2 * kept >= self.lines.len() => Likeness::Lines,
            _ if is_same_file && self.is_bare() => Likeness::File,
            // A small edit can change every line of a plain grid, and many editors save by making a new file.
            _ if is_untitled && (is_same_file || self.home == game.home) => return Likeness::Lines,
            _ => return Likeness::None,
        };
        if is_same_file { Likeness::File } else { by_text }
    }

    pub fn homeless(self) -> Self {
        Self { home: String::new(), ..self }
    }

    /// A card that only a game with exactly its content is like.
    pub fn by_content_alone(self) -> Self {
        Self { title: String::new(), lines: Vec::new(), ..self }
    }

    /// A card that only the very same file is like.
    pub fn by_file_alone(self) -> Self {
        Self { content: 0, ..self.by_content_alone() }
    }

    fn is_bare(&self) -> bool {
        self.content == 0 && self.lines.is_empty()
    }

    pub fn has_birth(&self) -> bool {
        !self.birth.is_empty()
    }

    pub fn read(value: &Value) -> Option<Self> {
        let text = |key| value.get(key)?.as_str().map(String::from);
        let number = |value: &Value| u32::try_from(value.as_integer()?).ok();
        Some(Self {
            home: text("home")?,
            title: text("title")?,
            birth: text("birth")?,
            content: number(value.get("content")?)?,
            lines: value.get("lines")?.as_array()?.iter().filter_map(number).collect(),
        })
    }

    pub fn to_value(&self) -> Value {
        let fields: [(&str, Value); 5] = [
            ("home", self.home.as_str().into()),
            ("title", self.title.as_str().into()),
            ("birth", self.birth.as_str().into()),
            ("content", self.content.into()),
            ("lines", self.lines.iter().copied().take(SAMPLE).collect::<Vec<_>>().into()),
        ];
        fields.into_iter().map(|(key, value)| (key.to_owned(), value)).inserted::<Table>().into()
    }
}

/// The file that holds a game, and the real path of its game file, which for a zip leads into that.
pub fn place_on_disk(game: &Game) -> Option<(&Path, PathBuf)> {
    let file = game.path.ancestors().find(|path| path.is_file())?;
    let is_in_memory = game.assets.confined_to_zip(&game.path).is_some();
    let is_there = if file == game.path { !is_in_memory } else { Assets::default().is_zip(file) };
    is_there.then(|| (file, on_disk(&game.path)))
}

/// A level's lines, but for blank ones and the one with which a lone map gives its game's title.
pub fn untitled_lines<'a>(text: &'a str, title: &str) -> impl Iterator<Item = &'a str> {
    let is_title = move |line: &str| line.starts_with("name") && !title.is_empty() && line.contains(title);
    text.lines().map(str::trim_end).filter(move |line| !line.is_empty() && !is_title(line))
}

fn birth(file: &Path) -> Option<String> {
    let facts = file.metadata().ok()?;
    let time = facts.created().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos();
    // Files that are made together may share a time.
    #[cfg(unix)]
    let time = format!("{time} {}", std::os::unix::fs::MetadataExt::ino(&facts));
    Some(time.to_string())
}
