//! A WAD's list of lumps.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use super::escape;
use crate::error::{Error, Result};
use crate::limits;

/// Up to eight bytes, in upper case and padded with zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name(pub [u8; 8]);

impl Name {
    pub fn new(text: impl AsRef<[u8]>) -> Self {
        let mut name = [0; 8];
        let letters = text.as_ref().iter().take_while(|&&byte| byte != 0);
        name.iter_mut().zip(letters).for_each(|(own, letter)| *own = letter.to_ascii_uppercase());
        Self(name)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0[..self.0.iter().position(|&byte| byte == 0).unwrap_or(8)]
    }

    pub fn is(&self, text: &str) -> bool {
        self.bytes() == text.as_bytes()
    }
}

/// As a path has it, which is also safe to print.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&escape::escaped(self.bytes(), b""))
    }
}

/// The markers that a lump lies between.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Space {
    Global,
    Flats,
    Sprites,
    Patches,
    Textures,
}

pub struct Lump {
    pub name: Name,
    pub space: Space,
    range: Range<usize>,
}

pub struct Wad {
    /// The one name of its file.
    pub path: PathBuf,
    pub is_iwad: bool,
    pub lumps: Vec<Lump>,
    /// Each level's name, and the numbers of the lumps after its marker.
    pub levels: Vec<(Name, Range<usize>)>,
    bytes: Vec<u8>,
}

const LEVEL_LUMPS: [&str; 12] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT",
    "BLOCKMAP", "BEHAVIOR", "SCRIPTS",
];

pub fn int16(bytes: &[u8], at: usize) -> Option<i16> {
    Some(i16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

pub fn int32(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

impl Wad {
    pub fn new(path: PathBuf, bytes: Vec<u8>) -> Result<Self> {
        let damaged = |fault: &str| Error::new(format!("the WAD is cut short or damaged: {fault}"));
        let (count, start) =
            int32(&bytes, 4).zip(int32(&bytes, 8)).ok_or_else(|| damaged("it has no header"))?;
        let span = |start: u32, size: u64| {
            let end = u64::from(start) + size;
            (end <= bytes.len() as u64).then_some(start as usize..end as usize)
        };
        let list = span(start, 16 * u64::from(count));
        let list = list.ok_or_else(|| damaged("its list of lumps lies past its end"))?;
        if count as usize > limits::WAD_LUMPS {
            return Err(Error::too_large(format!("has more than the limit of {} lumps", limits::WAD_LUMPS)));
        }
        let (mut lumps, mut space) = (Vec::new(), Space::Global);
        for entry in bytes[list].chunks_exact(16) {
            let (name, [start, size]) =
                (Name::new(&entry[8..]), [0, 4].map(|at| int32(entry, at).unwrap_or(0)));
            // Editors leave anything in a marker's position.
            let range = if size == 0 { Some(0..0) } else { span(start, size.into()) };
            let range = range.ok_or_else(|| damaged(&format!("its lump {name} lies past its end")))?;
            space = match name.bytes() {
                b"F_START" | b"FF_START" => Space::Flats,
                b"S_START" | b"SS_START" => Space::Sprites,
                b"P_START" | b"PP_START" => Space::Patches,
                b"TX_START" => Space::Textures,
                b"F_END" | b"FF_END" | b"S_END" | b"SS_END" | b"P_END" | b"PP_END" | b"TX_END" => {
                    Space::Global
                }
                _ => space,
            };
            lumps.push(Lump { name, space, range });
        }
        Ok(Self { path, is_iwad: bytes.starts_with(b"IWAD"), levels: levels(&lumps)?, lumps, bytes })
    }

    pub fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    pub fn data(&self, number: usize) -> &[u8] {
        &self.bytes[self.lumps[number].range.clone()]
    }

    pub fn level(&self, name: Name) -> Option<Range<usize>> {
        self.levels.iter().find(|level| level.0 == name).map(|level| level.1.clone())
    }

    /// The first of some lumps that has this name.
    pub fn among(&self, mut numbers: Range<usize>, name: &str) -> Option<&[u8]> {
        numbers.find(|&number| self.lumps[number].name.is(name)).map(|number| self.data(number))
    }
}

/// A later level takes the place of an earlier one of its name.
fn levels(lumps: &[Lump]) -> Result<Vec<(Name, Range<usize>)>> {
    let is_part = |lump: &&Lump| LEVEL_LUMPS.iter().any(|name| lump.name.is(name));
    let (mut levels, mut next) = (Vec::<(Name, Range<usize>)>::new(), 1);
    while let Some(first) = lumps.get(next) {
        let count = match first.name.bytes() {
            b"TEXTMAP" => {
                let is_own = |lump: &&Lump| !lump.name.is("ENDMAP") && !lump.name.is("TEXTMAP");
                lumps[next + 1..].iter().take_while(is_own).count() + 1
            }
            b"THINGS" | b"LINEDEFS" | b"SIDEDEFS" | b"VERTEXES" | b"SECTORS" => {
                lumps[next..].iter().take_while(is_part).count()
            }
            _ => 0,
        };
        let level = (lumps[next - 1].name, next..next + count);
        next += count.max(1);
        match levels.iter_mut().find(|known| known.0 == level.0) {
            _ if count == 0 => {}
            Some(known) => *known = level,
            None => levels.push(level),
        }
        if levels.len() > limits::LEVELS {
            return Err(Error::too_large(format!("has more than the limit of {} levels", limits::LEVELS)));
        }
    }
    Ok(levels)
}
