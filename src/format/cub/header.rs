//! The lines above a cub3D grid: a key and then a path or a colour.

use std::path::{Path, PathBuf};

use crate::error::{Problem, quote};
use crate::format::images::{Images, resolve};
use crate::format::report::Report;
use crate::texture::{Sheet, Texture, builtin};

/// How many folders above the map's are tried as the working directory that its author used.
const PARENTS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Identifier {
    North,
    South,
    West,
    East,
    Floor,
    Ceiling,
    Sprite,
    Door,
    Resolution,
}

/// Each key's usual spelling comes first.
const SPELLINGS: [(&str, Identifier); 11] = [
    ("NO", Identifier::North),
    ("SO", Identifier::South),
    ("WE", Identifier::West),
    ("EA", Identifier::East),
    ("F", Identifier::Floor),
    ("C", Identifier::Ceiling),
    ("S", Identifier::Sprite),
    ("D", Identifier::Door),
    ("R", Identifier::Resolution),
    ("DO", Identifier::Door),
    ("DR", Identifier::Door),
];

impl Identifier {
    fn spelling(self) -> &'static str {
        SPELLINGS[self as usize].0
    }

    fn role(self) -> &'static str {
        match self {
            Self::North | Self::South | Self::West | Self::East => "wall texture",
            Self::Floor => "floor colour",
            Self::Ceiling => "ceiling colour",
            Self::Sprite => "sprite texture",
            Self::Door => "door texture",
            Self::Resolution => "resolution",
        }
    }

    pub fn stand_in(self) -> Texture {
        let name = match self {
            Self::Sprite => "barrel",
            Self::Door => "door",
            Self::Ceiling => "planks",
            Self::Floor => "flagstone",
            _ => "brick",
        };
        builtin::named(name).expect("these are built in")
    }
}

/// A line's first word, and the rest. The space after a key is sometimes left out.
fn key_and_value(line: &str) -> (&str, &str) {
    let is_key_letter =
        |c: char| if line.starts_with(char::is_alphabetic) { c.is_alphabetic() } else { c.is_alphanumeric() };
    let word = line.split_ascii_whitespace().next().unwrap_or(line);
    let end = if word.contains([',', '/', '.']) {
        line.find(|c| !is_key_letter(c)).unwrap_or(word.len())
    } else {
        word.len()
    };
    (&line[..end], line[end..].trim_ascii())
}

fn known(spelling: &str) -> Option<Identifier> {
    SPELLINGS.iter().find(|(known, _)| *known == spelling).map(|&(_, key)| key)
}

/// Whether a line is a key and its value. A row may start with a key's letter too, but has only cells after it.
pub fn has_known_key(line: &str) -> bool {
    let (key, value) = key_and_value(line);
    known(key).is_some() && (key.len() > 1 || value.contains([',', '.', '/']) || is_entry(line))
}

/// Whether a line that could pass for a row is a key and its value, such as `R 1 1` or `1 wall1`.
pub fn is_entry(line: &str) -> bool {
    let (key, value) = key_and_value(line);
    let is_one_value = !value.contains(char::is_whitespace) && value.contains(|c| c != '1');
    matches!(known(key), Some(Identifier::Floor | Identifier::Ceiling | Identifier::Resolution))
        || key.len() == 1 && is_one_value
}

pub fn without_comment(line: &str) -> &str {
    let end = [" #", "\t#", " //", "\t//"].into_iter().filter_map(|mark| line.find(mark)).min();
    line[..end.unwrap_or(line.len())].trim_ascii_end()
}

/// Whether any line is one that only a cub3D file has.
pub fn is_present(text: &str) -> bool {
    let mut walls = 0;
    let lines =
        text.lines().map(str::trim_ascii).filter(|line| line.starts_with(['N', 'S', 'W', 'E', 'F', 'C']));
    lines.map(|line| key_and_value(&line[..line.floor_char_boundary(256)])).any(|(key, value)| {
        match known(key) {
            Some(Identifier::Floor | Identifier::Ceiling) => {
                value.split(',').count() == 3 && value.starts_with(|c: char| c.is_ascii_digit())
            }
            Some(Identifier::North | Identifier::South | Identifier::West | Identifier::East) => {
                walls += 1;
                walls > 1
                    || value.contains(['/', '\\'])
                    || Path::new(value).extension().is_some_and(|end| end.len() > 1)
            }
            _ => false,
        }
    })
}

pub struct Header<'a> {
    report: &'a Report<'a>,
    images: Images<'a>,
    values: [Option<&'a str>; SPELLINGS.len()],
}

impl<'a> Header<'a> {
    pub fn new(report: &'a Report<'a>) -> Self {
        Self { report, images: Images::new(report), values: Default::default() }
    }

    pub fn add(&mut self, line: &'a str) {
        let (spelling, value) = key_and_value(line);
        let (message, help) = match known(spelling) {
            Some(key) if self.values[key as usize].is_none() => {
                self.values[key as usize] = Some(value);
                if key != Identifier::Resolution || is_resolution(value) {
                    return;
                }
                (
                    "the resolution is not two positive numbers".into(),
                    "the window sets it, so remove the line",
                )
            }
            _ if !self.report.takes_warnings() => return,
            Some(key) => {
                (format!("`{spelling}` is a duplicate {}; the first is used", key.role()), "keep one")
            }
            None => (
                format!("the line with the unknown key {} is ignored", quote(spelling)),
                "cub3D's keys are NO, SO, WE, EA, F, C, S, D and R",
            ),
        };
        self.report.add_at(line, Problem::warning(message).help(help));
    }

    /// Without a `C` line, the sky shows.
    pub fn ceiling(&mut self) -> Option<Texture> {
        let texture = self.texture(Identifier::Ceiling);
        self.values[Identifier::Ceiling as usize].map(|_| texture)
    }

    /// What the key gives or else, with a warning, a built-in texture.
    pub fn texture(&mut self, key: Identifier) -> Texture {
        let is_surface = matches!(key, Identifier::Floor | Identifier::Ceiling);
        let Some(value) = self.values[key as usize].filter(|value| !value.is_empty()) else {
            let example = if is_surface { "120,110,100" } else { "./texture.xpm" };
            let problem = Problem::warning(format!("the {} `{}` is missing", key.role(), key.spelling()));
            self.report.add(problem.help(format!("add a line such as `{} {example}`", key.spelling())));
            return key.stand_in();
        };
        let bare = without_comment(value);
        let is_color =
            is_surface && !bare.contains(['/', '\\']) && (bare.contains(',') || !bare.contains('.'));
        if is_color { self.color(bare) } else { self.image(value) }.unwrap_or_else(|| key.stand_in())
    }

    fn color(&self, value: &str) -> Option<Texture> {
        let channel = |text: &str| text.trim_ascii().parse::<u8>().ok().filter(|_| !text.contains('+'));
        let channels: Option<Vec<u8>> = value.splitn(4, ',').map(channel).collect();
        let Some(&[red, green, blue]) = channels.as_deref() else {
            let problem =
                Problem::warning(format!("the colour {} is invalid, so a texture stands in", quote(value)));
            return self
                .report
                .refuse_at(value, problem.help("write three numbers from 0 to 255, as in `220,100,0`"));
        };
        Some(Texture::from_color(u32::from_be_bytes([0, red, green, blue])))
    }

    fn image(&mut self, value: &str) -> Option<Texture> {
        let path = self.find(&value[..value.floor_char_boundary(4096)]);
        self.images.texture(&path, Sheet::STILL).map(Some).unwrap_or_else(|cause| {
            let problem = Problem::warning(format!("a built-in texture stands in for {}", cause.summary()));
            self.report.refuse_at(
                value,
                problem.help("give an image's path from the map's folder or the working one"),
            )
        })
    }

    /// The first file that the path leads to: from the map's folder, the working directory or a
    /// folder above the map's.
    fn find(&self, value: &str) -> PathBuf {
        let folder = self.report.folder();
        let parents = (1..=PARENTS).map(|levels| folder.join("../".repeat(levels)));
        let folders: Vec<PathBuf> = [folder.into(), PathBuf::new()].into_iter().chain(parents).collect();
        let spellings = [value, without_comment(value).trim_matches('"')];
        let mut paths = folders.iter().flat_map(|folder| spellings.map(|spelling| resolve(folder, spelling)));
        paths.find(|path| self.report.assets.is_file(path)).unwrap_or_else(|| resolve(folder, spellings[1]))
    }
}

fn is_resolution(value: &str) -> bool {
    let mut numbers = without_comment(value).split_ascii_whitespace();
    let is_positive = |number: &str| number.parse().is_ok_and(|number: f64| number >= 1.0);
    numbers.clone().count() == 2 && numbers.all(is_positive)
}
