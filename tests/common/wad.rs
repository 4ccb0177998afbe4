//! Writes small WADs. All is in Doom's units, with north at +y.

use std::fmt::Write;

pub type Point = [i16; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Doom,
    Hexen,
    /// With Hexen's specials.
    Udmf,
}

pub const FORMATS: [Format; 3] = [Format::Doom, Format::Hexen, Format::Udmf];

/// The flags of a line. The last two say what sets off a special of Hexen's, which is otherwise crossing.
pub const BLOCKS: u16 = 1;
pub const UPPER_UNPEGGED: u16 = 8;
pub const LOWER_UNPEGGED: u16 = 16;
pub const ON_USE: u16 = 1 << 10;
pub const ON_SHOT: u16 = 3 << 10;

/// The palette starts with these, and [`Wad::iwad`] has a flat and a wall of each name.
pub const COLORS: [(&str, u32); 6] = [
    ("GREY", 0x808080),
    ("RED", 0xff0000),
    ("GREEN", 0x00ff00),
    ("BLUE", 0x0000ff),
    ("YELLOW", 0xffff00),
    ("WHITE", 0xffffff),
];

#[derive(Clone)]
pub struct Sector {
    /// Each of these two is for the floor and the ceiling.
    pub heights: [i16; 2],
    pub flats: [&'static str; 2],
    pub light: i16,
    pub special: i16,
    pub tag: i16,
}

impl Sector {
    pub fn new(floor: i16, ceiling: i16) -> Self {
        Self { heights: [floor, ceiling], flats: ["GREY", "WHITE"], light: 255, special: 0, tag: 0 }
    }
}

#[derive(Clone)]
pub struct Side {
    pub sector: usize,
    /// Upper, middle and lower.
    pub textures: [&'static str; 3],
    pub offset: Point,
}

#[derive(Clone)]
pub struct Line {
    pub ends: [Point; 2],
    /// On its right and on its left.
    pub sides: [Option<Side>; 2],
    pub flags: u16,
    pub special: u16,
    /// In Doom's format the first is the tag.
    pub args: [u8; 5],
}

impl Line {
    /// Turns its front to the other side.
    pub fn flip(&mut self) {
        self.ends.reverse();
        self.sides.reverse();
    }
}

#[derive(Clone)]
pub struct Thing {
    pub at: Point,
    pub angle: i16,
    pub number: i16,
    /// A bit each for the easy skills, the middle one and the hard ones.
    pub skills: i16,
}

#[derive(Clone, Default)]
pub struct Level {
    pub sectors: Vec<Sector>,
    pub lines: Vec<Line>,
    pub things: Vec<Thing>,
}

impl Level {
    /// Rooms of 128 by 128 in a row from (0, 0) to the east, with the start in the first, facing along them.
    pub fn row(sectors: &[Sector]) -> Self {
        let mut level = Self::default();
        for (west, sector) in (0..).step_by(128).zip(sectors) {
            level.room(&[[west, 0], [west, 128], [west + 128, 128], [west + 128, 0]], sector.clone());
        }
        level.thing(1, [64, 64]);
        level
    }

    /// A [`row`](Self::row) of plain rooms.
    pub fn hall(rooms: usize) -> Self {
        Self::row(&vec![Sector::new(0, 128); rooms])
    }

    /// Adds a sector within clockwise corners. Its walls are red. An edge that it shares with an earlier one is
    /// an opening, blue above and green below, whose front is to that earlier one.
    pub fn room(&mut self, corners: &[Point], sector: Sector) -> &mut Self {
        let side = |sector, textures| Some(Side { sector, textures, offset: [0; 2] });
        let number = self.sectors.len();
        self.sectors.push(sector);
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            match self.lines.iter_mut().find(|line| line.ends == [to, from]) {
                Some(line) => {
                    let sectors = [line.sides[0].as_ref().unwrap().sector, number];
                    (line.sides, line.flags) = (sectors.map(|it| side(it, ["BLUE", "-", "GREEN"])), 4);
                }
                None => {
                    let sides = [side(number, ["-", "RED", "-"]), None];
                    self.lines.push(Line {
                        ends: [from, to],
                        sides,
                        flags: BLOCKS,
                        special: 0,
                        args: [0; 5],
                    });
                }
            }
        }
        self
    }

    /// The east edge of a room of a [`row`](Self::row), counted from 0.
    pub fn east_of(&mut self, room: i16) -> &mut Line {
        let ends = [128, 0].map(|y| [128 * (room + 1), y]);
        self.lines.iter_mut().find(|line| line.ends == ends).unwrap()
    }

    /// Adds one that faces east, at every skill.
    pub fn thing(&mut self, number: i16, at: Point) -> &mut Thing {
        self.things.push(Thing { at, angle: 0, number, skills: 7 });
        self.things.last_mut().unwrap()
    }

    /// Each line has two vertices of its own. It comes with the numbers of those and of its sides.
    fn numbered(&self) -> impl Iterator<Item = (&Line, [i16; 2], [i16; 2])> {
        let mut last = -1;
        self.lines.iter().zip(0..).map(move |(line, number)| {
            let sides = line.sides.each_ref().map(|side| {
                last += i16::from(side.is_some());
                if side.is_some() { last } else { -1 }
            });
            (line, [2 * number, 2 * number + 1], sides)
        })
    }

    fn sides(&self) -> impl Iterator<Item = &Side> {
        self.lines.iter().flat_map(|line| &line.sides).flatten()
    }

    fn lumps(&self, is_hexen: bool) -> [(&'static str, Vec<u8>); 5] {
        let things =
            self.things.iter().flat_map(|&Thing { at: [x, y], angle, number, skills }| match is_hexen {
                true => words(&[0, x, y, 0, angle, number, skills | 0x700, 0, 0, 0]),
                false => words(&[x, y, angle, number, skills]),
            });
        let lines = self.numbered().flat_map(|(line, ends, sides)| {
            let special = match is_hexen {
                true => [&[line.special as u8], &line.args[..]].concat(),
                false => words(&[line.special as i16, line.args[0].into()]),
            };
            [words(&ends), words(&[line.flags as i16]), special, words(&sides)].concat()
        });
        let sides = self.sides().flat_map(|&Side { sector, textures: [upper, middle, lower], offset }| {
            [words(&offset), name(upper), name(lower), name(middle), words(&[sector as i16])].concat()
        });
        let sectors = self.sectors.iter().flat_map(|&Sector { heights, flats, light, special, tag }| {
            [words(&heights), name(flats[0]), name(flats[1]), words(&[light, special, tag])].concat()
        });
        [
            ("THINGS", things.collect()),
            ("LINEDEFS", lines.collect()),
            ("SIDEDEFS", sides.collect()),
            ("VERTEXES", self.lines.iter().flat_map(|line| words(line.ends.as_flattened())).collect()),
            ("SECTORS", sectors.collect()),
        ]
    }

    fn text(&self) -> String {
        let mut text = "// A comment\nnamespace = \"zdoom\";\n".to_owned();
        for (Line { ends, flags, special, args, .. }, [v1, v2], [front, back]) in self.numbered() {
            ends.iter().for_each(|[x, y]| _ = writeln!(text, "vertex {{ x = {x}.0; y = {y}.0; }}"));
            _ = write!(
                text,
                "linedef {{ v1 = {v1}; v2 = {v2}; sidefront = {front}; sideback = {back}; special = {special};"
            );
            (0..5).for_each(|number| _ = write!(text, " arg{number} = {};", args[number]));
            for (key, flag) in
                [("blocking", BLOCKS), ("dontpegtop", UPPER_UNPEGGED), ("dontpegbottom", LOWER_UNPEGGED)]
            {
                _ = write!(text, " {key} = {};", flags & flag != 0);
            }
            let way = match flags & 7 << 10 {
                ON_USE => "playeruse",
                ON_SHOT => "impact",
                _ => "playercross",
            };
            _ = writeln!(text, " {way} = true; }}");
        }
        for Side { sector, textures: [upper, middle, lower], offset: [x, y] } in self.sides() {
            _ = writeln!(
                text,
                "sidedef {{ sector = {sector}; offsetx = {x}; offsety = {y}; texturetop = {upper:?}; \
                 texturemiddle = {middle:?}; texturebottom = {lower:?}; }}"
            );
        }
        for Sector { heights: [floor, ceiling], flats: [below, above], light, special, tag } in &self.sectors
        {
            _ = writeln!(
                text,
                "sector {{ heightfloor = {floor}; heightceiling = {ceiling}; texturefloor = {below:?}; \
                 textureceiling = {above:?}; lightlevel = {light}; special = {special}; id = {tag}; }}"
            );
        }
        for Thing { at: [x, y], angle, number, skills } in &self.things {
            _ = write!(text, "thing {{ x = {x}; y = {y}; angle = {angle}; type = {number}; single = true;");
            for (skill, bit) in (1..).zip([1, 1, 2, 4, 4]) {
                _ = write!(text, " skill{skill} = {};", skills & bit != 0);
            }
            text += " }\n";
        }
        text
    }
}

/// The default is an empty PWAD.
#[derive(Clone, Default)]
pub struct Wad {
    pub is_iwad: bool,
    pub lumps: Vec<(String, Vec<u8>)>,
}

impl Wad {
    /// It has no level. Besides the [`COLORS`], it has the wall `QUARTERS`, of 128 by 128 texels that are red and
    /// green above blue and yellow, a blue sky, a yellow imp, a green barrel and the sound `DSBEEP`.
    pub fn iwad() -> Self {
        let mut palette: Vec<u8> =
            COLORS.iter().flat_map(|color| color.1.to_be_bytes().into_iter().skip(1)).collect();
        palette.resize(768, 0);
        let mut wad = Self { is_iwad: true, lumps: Vec::new() }.lump("PLAYPAL", palette).lump("F_START", []);
        for (color, index) in COLORS.iter().zip(0..) {
            wad = wad.lump(color.0, [index; 4096]);
        }
        let plain = COLORS.iter().zip(0..).map(|(color, index)| (color.0, patch([8, 8], |_, _| index)));
        let others = [
            ("QUARTERS", patch([128, 128], |x, y| (1 + x / 64 + y / 64 * 2) as u8)),
            ("SKY1", patch([256, 128], |_, _| 3)),
        ];
        (wad.lump("F_END", []).walls(&plain.chain(others).collect::<Vec<_>>()).lump("S_START", []))
            .lump("TROOA0", patch([32, 56], |_, _| 4))
            .lump("TROOB0", patch([32, 56], |_, _| 4))
            .lump("BAR1A0", patch([20, 32], |_, _| 2))
            .lump("BAR1B0", patch([20, 32], |_, _| 2))
            .lump("S_END", [])
            .lump("DSBEEP", [words(&[3, 11025, 64, 0]), [0, 255].repeat(32)].concat())
    }

    pub fn lump(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.lumps.push((name.into(), bytes.into()));
        self
    }

    /// Adds a table of walls' textures, each of which is one [`patch`].
    pub fn walls(mut self, walls: &[(&str, Vec<u8>)]) -> Self {
        let count = walls.len() as u32;
        let (mut names, mut table) = (count.to_le_bytes().to_vec(), count.to_le_bytes().to_vec());
        table.extend((0..count).flat_map(|number| (4 + 4 * count + 32 * number).to_le_bytes()));
        for ((wall, patch), number) in walls.iter().zip(0..) {
            names.extend(name(wall));
            table.extend(
                [&name(wall), &[0; 4][..], &patch[..4], &words(&[0, 0, 1, 0, 0, number, 0, 0])].concat(),
            );
            self = self.lump(wall, patch.clone());
        }
        self.lump("PNAMES", names).lump("TEXTURE1", table)
    }

    /// It has no nodes, block map or reject table.
    pub fn level(self, name: &str, level: &Level, format: Format) -> Self {
        let wad = self.lump(name, []);
        if format == Format::Udmf {
            return wad.lump("TEXTMAP", level.text()).lump("ENDMAP", []);
        }
        let no_script =
            (format == Format::Hexen).then(|| ("BEHAVIOR", b"ACS\0\x08\0\0\0\0\0\0\0\0\0\0\0".into()));
        let lumps = level.lumps(format == Format::Hexen).into_iter().chain(no_script);
        lumps.fold(wad, |wad, (name, bytes)| wad.lump(name, bytes))
    }

    /// The first lump of a name, to be damaged.
    pub fn bytes_of(&mut self, name: &str) -> &mut Vec<u8> {
        &mut self.lumps.iter_mut().find(|lump| lump.0 == name).unwrap().1
    }

    pub fn bytes(&self) -> Vec<u8> {
        let (mut body, mut list) = (Vec::new(), Vec::new());
        for (own, bytes) in &self.lumps {
            list.extend([12 + body.len(), bytes.len()].into_iter().flat_map(|it| (it as u32).to_le_bytes()));
            list.extend(name(own));
            body.extend(bytes);
        }
        let [count, start] = [self.lumps.len(), 12 + body.len()].map(|it| (it as u32).to_le_bytes());
        [if self.is_iwad { b"IWAD" } else { b"PWAD" }, &count[..], &start, &body, &list].concat()
    }
}

/// An opaque picture whose texels are places in the palette. As a sprite it stands on the middle of its bottom.
pub fn patch([width, height]: [i16; 2], texel: impl Fn(i16, i16) -> u8) -> Vec<u8> {
    let start = |x: i16| (8 + 4 * i32::from(width) + i32::from(x) * (i32::from(height) + 5)).to_le_bytes();
    let column =
        |x| [vec![0, height as u8, 0], (0..height).map(|y| texel(x, y)).collect(), vec![0, 255]].concat();
    let header = words(&[width, height, width / 2, height]);
    header.into_iter().chain((0..width).flat_map(start)).chain((0..width).flat_map(column)).collect()
}

fn words(numbers: &[i16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn name(text: &str) -> Vec<u8> {
    text.bytes().chain([0; 8]).take(8).collect()
}
