//! The Universal Doom Map Format: a level as text. Blocks and keys that are not known are passed over.

use super::effect::{Activation, Cause};
use super::records::{Level, Linedef, Sector, Side, Surface, Thing, check_count};
use crate::error::{Error, Result};
use crate::files::wad::Name;
use crate::math::Incline;

/// No number in a level is further from 0.
const LARGEST: f64 = 131_072.0;
const MOST_KEYS: usize = 1024;

struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Tokens<'a> {
    /// A word, a number, a sign, or a string with its first quote. It is empty at the end.
    fn next(&mut self) -> &'a [u8] {
        loop {
            let rest = &self.text[self.at..];
            let until = |end: &[u8]| {
                rest.windows(end.len()).skip(2).position(|it| it == end).map(|it| it + 2 + end.len())
            };
            let (length, skipped) = match rest {
                [] => return rest,
                [b'/', b'/', ..] => (0, until(b"\n").unwrap_or(rest.len())),
                [b'/', b'*', ..] => (0, until(b"*/").unwrap_or(rest.len())),
                [0..=b' ', ..] => (0, 1),
                [b'{' | b'}' | b'=' | b';', ..] => (1, 0),
                [b'"', ..] => {
                    let mut end = 1;
                    while rest.get(end).is_some_and(|&byte| byte != b'"') {
                        end += 1 + usize::from(rest[end] == b'\\');
                    }
                    (end.min(rest.len()), 1)
                }
                _ => {
                    (1 + rest[1..].iter().take_while(|it| **it > b' ' && !b"{}=;\"/".contains(it)).count(), 0)
                }
            };
            self.at = (self.at + length + skipped).min(self.text.len());
            if length > 0 {
                return &rest[..length];
            }
        }
    }

    fn fault(&self, fault: &str) -> Error {
        let line = 1 + self.text[..self.at].iter().filter(|&&byte| byte == b'\n').count();
        Error::new(format!("is cut short or damaged: on line {line} of its TEXTMAP, {fault}"))
    }

    fn expect(&mut self, sign: &str) -> Result<()> {
        if self.next() == sign.as_bytes() { Ok(()) } else { Err(self.fault(&format!("`{sign}` is missing"))) }
    }

    /// What follows `=`.
    fn value(&mut self) -> Result<&'a [u8]> {
        let value = self.next();
        self.expect(";").map(|()| value.strip_prefix(b"\"").unwrap_or(value))
    }
}

/// A block's keys and values.
struct Block<'a>(Vec<(&'a [u8], &'a [u8])>);

/// What is wrong with a block.
type Read<T> = std::result::Result<T, String>;

impl Block<'_> {
    fn get(&self, key: &str) -> Option<&[u8]> {
        self.0.iter().rfind(|entry| entry.0.eq_ignore_ascii_case(key.as_bytes())).map(|entry| entry.1)
    }

    fn flag(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value.eq_ignore_ascii_case(b"true"))
    }

    /// A key with no `usual` value must be there.
    fn number(&self, key: &str, usual: impl Into<Option<f64>>) -> Read<f64> {
        let Some(value) = self.get(key) else {
            return usual.into().ok_or_else(|| format!("`{key}` is missing"));
        };
        let text = str::from_utf8(value).unwrap_or_default();
        let number = match text.strip_prefix("0x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
            None => text.parse().ok(),
        };
        number.filter(|it: &f64| it.is_finite()).ok_or_else(|| format!("`{key}` is not a number"))
    }

    fn length(&self, key: &str, usual: impl Into<Option<f64>>) -> Read<f64> {
        let number = Some(self.number(key, usual)?).filter(|number| number.abs() <= LARGEST);
        number.ok_or_else(|| format!("`{key}` is past the limit of {LARGEST}"))
    }

    /// A negative one stands for none.
    fn index(&self, key: &str, usual: impl Into<Option<f64>>) -> Read<usize> {
        self.number(key, usual).map(|number| if number < 0.0 { usize::MAX } else { number as usize })
    }

    fn point(&self, keys: [&str; 2], usual: Option<f64>) -> Read<[f64; 2]> {
        Ok([self.length(keys[0], usual)?, self.length(keys[1], usual)?])
    }

    fn surface(&self, name: &str, offsets: [&str; 2], scales: [&str; 2]) -> Read<Surface> {
        let scale =
            self.point(scales, Some(1.0))?.map(|it| if it == 0.0 { 1.0 } else { it.abs().clamp(0.01, 8.0) });
        let name = Name::new(self.get(name).unwrap_or_default());
        Ok(Surface { name, offset: self.point(offsets, Some(0.0))?, scale, ..Surface::default() })
    }

    /// One that is text is for a script.
    fn args(&self) -> [i32; 5] {
        ["arg0", "arg1", "arg2", "arg3", "arg4"].map(|key| self.number(key, 0.0).unwrap_or(0.0) as i32)
    }

    fn line(&self) -> Read<Linedef> {
        // For each way, the keys that let the player set it off so, and those that let monsters.
        let ways: [(_, [&[&str]; 2]); 4] = [
            (Activation::Cross, [&["playercross", "anycross"], &["monstercross", "anycross"]]),
            (Activation::Use, [&["playeruse", "playeruseback"], &["monsteruse"]]),
            (Activation::Shoot, [&["impact"], &[]]),
            (Activation::Bump, [&["playerpush"], &["monsterpush"]]),
        ];
        let causes = ways.into_iter().filter_map(|(activation, keys)| {
            let [by_player, by_monsters] = keys.map(|keys| keys.iter().any(|key| self.flag(key)));
            let (repeats, by_monsters) =
                (self.flag("repeatspecial"), by_monsters || by_player && self.flag("monsteractivate"));
            (by_player || by_monsters).then_some(Cause {
                activation,
                repeats,
                by_player,
                by_monsters,
                lock: None,
            })
        });
        Ok(Linedef {
            ends: [self.index("v1", None)?, self.index("v2", None)?],
            sides: [self.index("sidefront", -1.0)?, self.index("sideback", -1.0)?]
                .map(|it| (it != usize::MAX).then_some(it)),
            blocks: ["blocking", "blockplayers", "blockeverything"].iter().any(|key| self.flag(key)),
            muffles: self.flag("blocksound"),
            is_upper_unpegged: self.flag("dontpegtop"),
            is_lower_unpegged: self.flag("dontpegbottom"),
            special: self.number("special", 0.0)? as u16,
            args: self.args(),
            causes: causes.collect(),
            lock: self.number("locknumber", 0.0)? as i32,
            id: self.number("id", 0.0)?.max(0.0) as i32,
            is_secret: self.flag("secret"),
            passes_use: self.flag("passuse"),
            is_used_from_behind: self.flag("playeruseback"),
        })
    }

    fn side(&self) -> Read<Side> {
        let mut parts = [
            self.surface("texturetop", ["offsetx_top", "offsety_top"], ["scalex_top", "scaley_top"])?,
            self.surface("texturemiddle", ["offsetx_mid", "offsety_mid"], ["scalex_mid", "scaley_mid"])?,
            self.surface(
                "texturebottom",
                ["offsetx_bottom", "offsety_bottom"],
                ["scalex_bottom", "scaley_bottom"],
            )?,
        ];
        let shared = self.point(["offsetx", "offsety"], Some(0.0))?;
        parts.iter_mut().for_each(|part| part.offset = crate::math::add(part.offset, shared));
        Ok(Side { sector: self.index("sector", None)?, parts })
    }

    fn sector(&self) -> Read<Sector> {
        const MOST_TAGS: usize = 64;
        let more_tags = str::from_utf8(self.get("moreids").unwrap_or_default()).unwrap_or_default();
        Ok(Sector {
            heights: self.point(["heightfloor", "heightceiling"], Some(0.0))?,
            flats: [
                self.surface(
                    "texturefloor",
                    ["xpanningfloor", "ypanningfloor"],
                    ["xscalefloor", "yscalefloor"],
                )?,
                self.surface(
                    "textureceiling",
                    ["xpanningceiling", "ypanningceiling"],
                    ["xscaleceiling", "yscaleceiling"],
                )?,
            ],
            light: self.number("lightlevel", 160.0)? as i32,
            special: self.number("special", 0.0)? as u16,
            tag: self.number("id", 0.0)?.max(0.0) as i32,
            more_tags: more_tags.split_whitespace().flat_map(str::parse).take(MOST_TAGS).collect(),
            damage: Some(self.number("damageamount", 0.0)? / self.number("damageinterval", 32.0)?.max(1.0))
                .filter(|&it| it > 0.0),
            carries: false,
            slopes: [self.slope("floorplane")?, self.slope("ceilingplane")?],
        })
    }

    /// The plane on which ax + by + cz + d is 0.
    fn slope(&self, stem: &str) -> Read<Option<Incline>> {
        let [a, b, c, d] = ['a', 'b', 'c', 'd'].map(|letter| self.number(&format!("{stem}_{letter}"), 0.0));
        let (a, b, c, d) = (a?, b?, c?, d?);
        Ok((c != 0.0).then(|| Incline { gradient: [-a / c, -b / c], offset: -d / c }))
    }

    fn vertex(&self, level: &mut Level) -> Read<[f64; 2]> {
        let height = |key| self.get(key).map(|_| self.length(key, None)).transpose();
        level.vertex_heights.push([height("zfloor")?, height("zceiling")?]);
        self.point(["x", "y"], None)
    }

    fn thing(&self) -> Read<Thing> {
        let skills = ["skill5", "skill4", "skill3", "skill2", "skill1"].iter();
        Ok(Thing {
            at: self.point(["x", "y"], None)?,
            z: self.length("height", 0.0)?,
            angle: self.number("angle", 0.0)?,
            id: self.number("id", 0.0)? as i32,
            number: self.number("type", None)? as u32,
            skills: skills.fold(0, |bits, key| bits << 1 | u8::from(self.flag(key) && self.flag("single"))),
            is_ambush: self.flag("ambush"),
            special: self.number("special", 0.0)? as u16,
            args: self.args(),
        })
    }
}

pub fn read(text: &[u8]) -> Result<Level> {
    let mut tokens = Tokens { text: text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text), at: 0 };
    let (mut level, mut block) = (Level::default(), Block(Vec::new()));
    while let name @ [_, ..] = tokens.next() {
        match tokens.next() {
            b"=" => {
                let value = tokens.value()?.to_ascii_lowercase();
                if name.eq_ignore_ascii_case(b"namespace") {
                    level.is_hexen =
                        !matches!(&value[..], b"doom" | b"heretic" | b"strife" | b"zdoomtranslated");
                }
                continue;
            }
            b"{" => block.0.clear(),
            _ => return Err(tokens.fault("`=` or `{` is missing")),
        }
        loop {
            match tokens.next() {
                b"}" => break,
                [] => return Err(tokens.fault("`}` is missing")),
                _ if block.0.len() == MOST_KEYS => return Err(tokens.fault("a block has too many keys")),
                key => block.0.push((key, tokens.expect("=").and_then(|()| tokens.value())?)),
            }
        }
        let added = match &name.to_ascii_lowercase()[..] {
            b"vertex" => block.vertex(&mut level).map(|it| push(&mut level.vertices, it, "vertices")),
            b"linedef" => block.line().map(|it| push(&mut level.lines, it, "lines")),
            b"sidedef" => block.side().map(|it| push(&mut level.sides, it, "sides")),
            b"sector" => block.sector().map(|it| push(&mut level.sectors, it, "sectors")),
            b"thing" => block.thing().map(|it| push(&mut level.things, it, "things")),
            _ => continue,
        };
        added.map_err(|fault| tokens.fault(&fault))??;
    }
    for line in level.lines.iter_mut().filter(|line| !level.is_hexen && line.args[0] == 0) {
        line.args[0] = line.id;
    }
    Ok(level)
}

fn push<T>(all: &mut Vec<T>, one: T, what: &str) -> Result<()> {
    all.push(one);
    check_count(what, all.len())
}
