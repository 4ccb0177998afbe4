//! A level as its WAD has it, whichever of the three formats that is in. All is in Doom's units, with north at +y.

use std::ops::Range;

use super::effect::{Activation, Cause};
use crate::error::{Error, Result};
use crate::files::wad::{Name, Wad, int16};
use crate::limits;
use crate::math::{Incline, Point};

#[derive(Default)]
pub struct Level {
    /// Whether specials have Hexen's numbers and arguments, and not Doom's.
    pub is_hexen: bool,
    pub vertices: Vec<Point>,
    /// In UDMF, what each vertex says of the floor and the ceiling there.
    pub vertex_heights: Vec<[Option<f64>; 2]>,
    pub lines: Vec<Linedef>,
    pub sides: Vec<Side>,
    pub sectors: Vec<Sector>,
    pub things: Vec<Thing>,
}

#[derive(Clone, Default)]
pub struct Linedef {
    pub ends: [usize; 2],
    /// On its right and on its left.
    pub sides: [Option<usize>; 2],
    pub blocks: bool,
    pub muffles: bool,
    pub is_upper_unpegged: bool,
    pub is_lower_unpegged: bool,
    pub special: u16,
    /// In Doom's format the first is the tag.
    pub args: [i32; 5],
    /// What sets off a special of Hexen's, and ZDoom's number for the key that it needs.
    pub causes: Vec<Cause>,
    pub lock: i32,
    /// What other lines know it by.
    pub id: i32,
    /// Monsters do not use one that is secret.
    pub is_secret: bool,
    pub passes_use: bool,
    pub is_used_from_behind: bool,
}

#[derive(Clone, Default)]
pub struct Side {
    pub sector: usize,
    /// Upper, middle and lower.
    pub parts: [Surface; 3],
}

/// A texture's name, and how it lies.
#[derive(Clone, Copy)]
pub struct Surface {
    pub name: Name,
    /// In texels, and in texels a tic.
    pub offset: Point,
    pub scroll: Point,
    /// Texels to a unit.
    pub scale: Point,
}

impl Default for Surface {
    fn default() -> Self {
        Self { name: Name::default(), offset: [0.0; 2], scroll: [0.0; 2], scale: [1.0; 2] }
    }
}

impl Surface {
    pub fn is_blank(&self) -> bool {
        matches!(self.name.bytes(), [] | [b'-'])
    }
}

#[derive(Clone, Default)]
pub struct Sector {
    /// Each of these two is for the floor and the ceiling.
    pub heights: [f64; 2],
    pub flats: [Surface; 2],
    pub light: i32,
    pub special: u16,
    pub tag: i32,
    pub more_tags: Vec<i32>,
    /// In health a tic, in place of what its special says.
    pub damage: Option<f64>,
    pub carries: bool,
    pub slopes: [Option<Incline>; 2],
}

impl Sector {
    pub fn heights_at(&self, point: Point) -> [f64; 2] {
        [0, 1].map(|plane| self.slopes[plane].map_or(self.heights[plane], |slope| slope.at(point)))
    }

    pub fn has_sky(&self) -> bool {
        self.flats[1].name.is("F_SKY1")
    }
}

#[derive(Clone, Default)]
pub struct Thing {
    pub at: Point,
    /// Over the floor, or for what hangs, under the ceiling.
    pub z: f64,
    /// In degrees anticlockwise from east.
    pub angle: f64,
    pub id: i32,
    pub number: u32,
    /// A bit for each of the five skills at which one player meets it.
    pub skills: u8,
    pub is_ambush: bool,
    /// One of Hexen's, which its death or its taking sets off.
    pub special: u16,
    pub args: [i32; 5],
}

impl Level {
    /// The sector on each side of a line.
    pub fn sectors_of(&self, line: &Linedef) -> [Option<usize>; 2] {
        line.sides.map(|side| Some(self.sides[side?].sector))
    }

    pub fn ends(&self, line: &Linedef) -> [Point; 2] {
        line.ends.map(|end| self.vertices[end])
    }
}

pub fn check_count(what: &str, count: usize) -> Result<()> {
    let most = match what {
        "lines" => limits::WAD_LINES,
        "things" => limits::WAD_THINGS,
        _ => limits::WAD_RECORDS,
    };
    if count > most {
        return Err(Error::too_large(format!("has more than the limit of {most} {what}")));
    }
    Ok(())
}

/// Reads Doom's or Hexen's format.
pub fn binary(wad: &Wad, lumps: Range<usize>) -> Result<Level> {
    let is_hexen = wad.among(lumps.clone(), "BEHAVIOR").is_some();
    let records = |name: &str, what: &str, size: usize| {
        let bytes = wad.among(lumps.clone(), name).or((name == "THINGS").then_some(&[]));
        let bytes = bytes.ok_or_else(|| Error::new(format!("is damaged: it has no lump {name}")))?;
        if !bytes.len().is_multiple_of(size) {
            return Err(Error::new(format!("is damaged: its lump {name} is cut short")));
        }
        check_count(what, bytes.len() / size).map(|()| bytes.chunks_exact(size))
    };
    let [line_size, thing_size] = if is_hexen { [16, 20] } else { [14, 10] };
    let lines = records("LINEDEFS", "lines", line_size)?.map(|bytes| line(bytes, is_hexen));
    let things = records("THINGS", "things", thing_size)?.map(|bytes| thing(bytes, is_hexen));
    Ok(Level {
        is_hexen,
        vertex_heights: Vec::new(),
        lines: lines.collect(),
        things: things.collect(),
        vertices: records("VERTEXES", "vertices", 4)?.map(|bytes| pair(bytes, 0)).collect(),
        sides: records("SIDEDEFS", "sides", 30)?.map(side).collect(),
        sectors: records("SECTORS", "sectors", 26)?.map(sector).collect(),
    })
}

fn signed(record: &[u8], at: usize) -> i16 {
    int16(record, at).expect("it is within the record")
}

fn unsigned(record: &[u8], at: usize) -> u16 {
    signed(record, at) as u16
}

fn pair(record: &[u8], at: usize) -> Point {
    [at, at + 2].map(|at| signed(record, at).into())
}

fn line(record: &[u8], is_hexen: bool) -> Linedef {
    let (flags, sides) = (unsigned(record, 4), record.len() - 4);
    let (special, args): (u16, [i32; 5]) = match is_hexen {
        true => (record[6].into(), std::array::from_fn(|number| record[7 + number].into())),
        false => (unsigned(record, 6), [unsigned(record, 8).into(), 0, 0, 0, 0]),
    };
    let way = flags >> 10 & 7;
    let activation = match way {
        0 | 2 => Some(Activation::Cross),
        1 | 6 => Some(Activation::Use),
        3 => Some(Activation::Shoot),
        4 => Some(Activation::Bump),
        _ => None,
    };
    let (repeats, by_player, by_monsters) = (flags & 0x200 != 0, way != 2, way == 2 || flags & 0x2000 != 0);
    Linedef {
        ends: [0, 2].map(|at| unsigned(record, at).into()),
        sides: [sides, sides + 2].map(|at| Some(unsigned(record, at).into()).filter(|&side| side != 0xffff)),
        blocks: flags & if is_hexen { 0xc001 } else { 1 } != 0,
        muffles: flags & 64 != 0,
        is_upper_unpegged: flags & 8 != 0,
        is_lower_unpegged: flags & 16 != 0,
        special,
        args,
        causes: Vec::from_iter(activation.map(|activation| Cause {
            activation,
            repeats,
            by_player,
            by_monsters,
            lock: None,
        })),
        lock: 0,
        id: if !is_hexen || matches!(special, 121 | 215) { args[0] } else { 0 },
        is_secret: flags & 32 != 0,
        // Some editors set all the flags that Doom has no use for, 0x800 among them.
        passes_use: if is_hexen { way == 6 } else { flags & 0xa00 == 0x200 },
        is_used_from_behind: false,
    }
}

fn side(record: &[u8]) -> Side {
    let part = |at| Surface { name: Name::new(&record[at..]), offset: pair(record, 0), ..Surface::default() };
    Side { sector: unsigned(record, 28).into(), parts: [4, 20, 12].map(part) }
}

fn sector(record: &[u8]) -> Sector {
    Sector {
        heights: pair(record, 0),
        flats: [4, 12].map(|at| Surface { name: Name::new(&record[at..]), ..Surface::default() }),
        light: signed(record, 20).into(),
        special: unsigned(record, 22),
        tag: unsigned(record, 24).into(),
        ..Sector::default()
    }
}

fn thing(record: &[u8], is_hexen: bool) -> Thing {
    let [place, rest] = if is_hexen { [2, 8] } else { [0, 4] };
    let flags = unsigned(record, rest + 4);
    let is_for_one_player = if is_hexen { flags & 0x100 != 0 } else { flags & 0x10 == 0 };
    // The two easiest skills share a flag, and so do the two hardest.
    let skills = (0..3).map(|bit| (flags >> bit & 1) as u8 * [0b11, 0b100, 0b11000][bit]).sum();
    Thing {
        at: pair(record, place),
        z: if is_hexen { signed(record, 6).into() } else { 0.0 },
        angle: signed(record, rest).into(),
        id: if is_hexen { signed(record, 0).into() } else { 0 },
        number: unsigned(record, rest + 2).into(),
        skills: if is_for_one_player { skills } else { 0 },
        is_ambush: flags & 8 != 0,
        special: record.get(14).map_or(0, |&byte| byte.into()),
        args: std::array::from_fn(|number| record.get(15 + number).map_or(0, |&byte| byte.into())),
    }
}
