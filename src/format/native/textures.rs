//! Textures as a native map gives them: by number, name, colour, path or table.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use toml::de::DeValue;

use super::item::{Item, Table, parse_color};
use super::tables::names;
use super::values::definitions;
use super::{tables, values};
use crate::error::{Problem, quote};
use crate::format::Purpose;
use crate::format::images::{Images, resolve};
use crate::format::report::suggest;
use crate::format::wad::lumps::Lumps;
use crate::map::face::{Bar, Face};
use crate::map::form::Form;
use crate::map::key::TableKey;
use crate::map::rules::{Kind, Screen, Weapon};
use crate::map::value::{Field, Value};
use crate::map::{Cell, Facade, Shape, Thing};
use crate::sorting::Inserted;
use crate::texture::{Placement, Sheet, Texture, builtin};

pub const SIDES: [&str; 4] = ["north", "east", "south", "west"];
/// Those of a table whose `frames` is a list, besides its placement.
const ANIMATION_KEYS: [&str; 4] = ["frames", "durations", "fps", "glow"];

/// Whether the text of a key with this name is a texture, in some table.
fn holds_textures(name: &str) -> bool {
    let declared =
        [Cell::KEYS, Shape::KEYS, Facade::KEYS, Thing::KEYS, Kind::KEYS, Weapon::KEYS, Screen::KEYS];
    let is_pictured =
        |key: &TableKey| matches!(key.form, Form::Texture | Form::Wall | Form::Ceiling | Form::Outline);
    ["textures", "frames"].contains(&name)
        || SIDES.contains(&name)
        || declared
            .into_iter()
            .chain([Face::KEYS, Bar::KEYS])
            .flatten()
            .any(|key| key.name == name && is_pictured(key))
}

pub struct Textures<'a> {
    /// `None` is the built-in list, which is decoded only as far as it is used.
    list: Option<Vec<Texture>>,
    pub images: Images<'a>,
    colors: FxHashMap<u32, Texture>,
    /// What each name or path gave, so that a bad one is reported once.
    by_text: FxHashMap<String, Texture>,
    /// What each table gave, by its text, so that equal ones make one surface.
    by_table: FxHashMap<String, Texture>,
    pub purpose: Purpose,
    /// Those of the game's WAD, if it has one.
    pub lumps: Option<Rc<Lumps>>,
}

impl<'a> Textures<'a> {
    pub fn new(root: Table<'a>, list: Option<Item>, purpose: Purpose) -> Option<Self> {
        let images = Images::new(root.item.report);
        let mut textures = Self {
            list: None,
            images,
            colors: Default::default(),
            by_text: Default::default(),
            by_table: Default::default(),
            purpose,
            lumps: None,
        };
        for table in root.entries().filter(|table| table.key != "sky" && table.key != "layers") {
            textures.reserve(table)?;
        }
        if let Some(list) = list {
            textures.list =
                Some(list.list()?.map(|entry| textures.entry(entry).unwrap_or_else(stand_in)).collect());
        }
        Some(textures)
    }

    /// Counts every image below `item` towards the limit on their size, before any is decoded.
    fn reserve(&mut self, item: Item) -> Option<()> {
        let (image, sheet) = match item.value {
            _ if ["points", "sky", "sounds"].contains(&item.key) => return Some(()),
            DeValue::Array(_) => return item.list()?.try_for_each(|element| self.reserve(element)),
            DeValue::Table(_) => {
                let table = item.open_table()?;
                let Some(image) = table.get("image") else {
                    return table.entries().try_for_each(|entry| self.reserve(entry));
                };
                // Its mistakes are told when it is read in earnest.
                let unheard = item.report.unheard();
                (image, sheet(Item { report: &unheard, ..item }.open_table()?, Sheet::STILL))
            }
            DeValue::String(_) if holds_textures(item.key) => (item, Sheet::STILL),
            _ => return Some(()),
        };
        match image.value.as_str().filter(|text| *text != "sky" && is_path(text)) {
            Some(text) => item.accept(self.images.reserve(&resolve(item.report.folder(), text), sheet)),
            None => Some(()),
        }
    }

    pub fn len(&self) -> usize {
        self.list.as_ref().map_or(builtin::NUMBERED, Vec::len)
    }

    pub fn numbered(&self, number: i64) -> Option<Texture> {
        let index = usize::try_from(number).ok()?.checked_sub(1).filter(|&index| index < self.len())?;
        Some(self.list.as_ref().map_or_else(|| builtin::numbered(number as u64), |list| list[index].clone()))
    }

    /// A bad texture is reported and replaced, so that reading goes on.
    pub fn read(&mut self, item: Item) -> Texture {
        let texture = match item.as_integer() {
            Some(number) => self.numbered(number).or_else(|| {
                let problem = Problem::error(format!("there is no texture {number} for {}", quote(item.key)));
                item.refuse(problem.help(format!("the list has {} textures, numbered from 1", self.len())))
            }),
            None => self.entry(item),
        };
        texture.unwrap_or_else(stand_in)
    }

    fn entry(&mut self, item: Item) -> Option<Texture> {
        match item.value {
            DeValue::String(text) => Some(self.by_text.get(text.as_ref()).cloned().unwrap_or_else(|| {
                let texture = self.named(item, text).unwrap_or_else(stand_in);
                self.by_text.insert(text.to_string(), texture.clone());
                texture
            })),
            DeValue::Table(table) if table.contains_key("lump") => Some(
                self.lump(item)?.unwrap_or_else(|| Texture::from_pixels(1, 1, &[0]).expect("it has a pixel")),
            ),
            DeValue::Table(_) => self.by_table.get(item.place).cloned().or_else(|| {
                let texture = match item.open_table()?.get("frames").filter(|frames| frames.value.is_array())
                {
                    Some(frames) => self.animation(
                        item.table(&[&ANIMATION_KEYS, &tables::names(&[Placement::KEYS])[..]].concat())?,
                        frames,
                    )?,
                    None => self.cut(item.table(&tables::names(&[
                        super::tables::IMAGE,
                        Sheet::KEYS,
                        Placement::KEYS,
                    ]))?)?,
                };
                // Only an inline table's text has its keys.
                if item.place.starts_with('{') {
                    self.by_table.insert(item.place.into(), texture.clone());
                }
                Some(texture)
            }),
            _ if item.key == "textures" => item.expected("names, paths, colours or `{ image = … }` tables"),
            _ => item.expected("a texture's number, name, path or colour"),
        }
    }

    /// One from the game's WAD. It is none if that lacks it, and nothing is named to stand in.
    pub fn lump(&mut self, item: Item) -> Option<Option<Texture>> {
        let table = item.table(&["lump", "or", "fps", "glow", "held"])?;
        let is_held = table.get("held").map_or(Some(false), Item::flag)?;
        let (name, sheet) = (table.require("lump")?.name()?, sheet(table, Sheet::STILL));
        match self.lumps.as_ref().and_then(|lumps| lumps.picture(name, sheet, is_held)) {
            Some(texture) => Some(Some(texture)),
            None => table.get("or").map_or(Some(None), |other| self.entry(other).map(Some)),
        }
    }

    fn named(&mut self, item: Item, text: &str) -> Option<Texture> {
        if !is_path(text) {
            return builtin::named(text).or_else(|| {
                let color = item.color()?;
                Some(self.colors.entry(color).or_insert_with(|| Texture::from_color(color)).clone())
            });
        }
        if !text.contains(['.', '/', '\\'])
            && !item.report.assets.is_file(&resolve(item.report.folder(), text))
        {
            let help = match parse_color(&format!("#{text}")) {
                Some(_) if text.len() == 6 => "a colour starts with `#`".into(),
                _ if text.parse::<i64>().is_ok() => "a texture's number takes no quotes".into(),
                _ if text == "sky" => "only a `ceiling` can be the sky".into(),
                _ => suggest(text, builtin::names().chain((item.key == "ceiling").then_some("sky"))),
            };
            return item
                .refuse(Problem::error(format!("no built-in texture is named {}", quote(text))).help(help));
        }
        self.file(item, text, Sheet::STILL)
    }

    fn cut(&mut self, table: Table) -> Option<Texture> {
        let image = table.require("image")?;
        let text = image.text()?;
        let plain = if is_path(text) { None } else { Some(self.entry(image)?) };
        let (usual, placement) =
            plain.as_ref().map_or((Sheet::STILL, Placement::PLAIN), |it| (*it.sheet(), *it.placement()));
        let sheet = sheet(table, usual);
        let texture = match plain {
            None if sheet == usual => self.entry(image)?,
            None => self.file(table.item, text, sheet)?,
            Some(plain) if usual == (Sheet { fps: usual.fps, glow: usual.glow, ..sheet }) => plain,
            Some(_) if text.starts_with('#') => {
                return image
                    .refuse(Problem::error(format!("{} is one colour, which cannot be cut", quote(text))));
            }
            Some(_) => table.item.accept(self.images.builtin(text, sheet))?,
        };
        styled(table, &texture, sheet, placement)
    }

    fn animation(&mut self, table: Table, list: Item) -> Option<Texture> {
        let frames: Vec<Texture> = list.list()?.map(|frame| self.entry(frame)).collect::<Option<_>>()?;
        let fps = table.get("fps").map_or(Some(Sheet::STILL.fps), |fps| fps.number_in(0.001..=1000.0))?;
        let durations = match table.get("durations") {
            Some(durations) => durations.list()?.map(Item::number).collect::<Option<_>>()?,
            None => vec![1.0 / fps; frames.len()],
        };
        let texture = table.validate(Texture::from_frames(&frames, &durations))?;
        let mut sheet = *texture.sheet();
        sheet.glow = table.get("glow").and_then(Item::flag).unwrap_or(sheet.glow);
        styled(table, &texture, sheet, Placement::PLAIN)
    }

    fn file(&mut self, item: Item, text: &str, sheet: Sheet) -> Option<Texture> {
        let cause = match self.images.texture(&resolve(item.report.folder(), text), sheet) {
            Ok(texture) => return Some(texture),
            Err(cause) => cause,
        };
        item.refuse(match (self.purpose, cause.problems()[0].path()) {
            (Purpose::Replay, _) => Problem::warning(cause.summary()).help("a built-in texture stands in"),
            (_, Some(_)) => Problem::passing_on(&cause).help("give an image's path from the map's folder"),
            (_, None) => Problem::error(format!("{}: {}", quote(text), cause.summary())).after(&cause),
        })
    }

    pub fn value(&mut self, item: Item, key: &TableKey) -> Option<Value> {
        Some(match key.form {
            _ if item.is_none(key) => Value::None,
            Form::Clouds if item.value.as_bool() == Some(true) => builtin::named("clouds").to_value(),
            Form::Texture if key.is_optional && item.value.get("lump").is_some() => {
                self.lump(item)?.to_value()
            }
            Form::Texture | Form::Clouds => Value::Texture(self.read(item)),
            Form::Wall => self.wall(item)?.to_value(),
            Form::Ceiling => self.ceiling(item).to_value(),
            Form::Outline => Value::List(match item.value.as_array() {
                Some(list) if list.is_empty() => {
                    return item.expected("a texture, or a list with one for each edge");
                }
                Some(_) => item.list()?.map(|edge| Value::Texture(self.read(edge))).collect(),
                None => vec![Value::Texture(self.read(item))],
            }),
            Form::Facade => {
                let mut facade = Box::new(Facade::default());
                item.table(&names(&[Facade::KEYS]))?
                    .read_keys(&mut *facade, &[], &mut |item, key| self.value(item, key));
                facade.to_value()
            }
            Form::Icons => {
                let icons = definitions(Some(item)).into_iter();
                Value::Icons(icons.map(|icon| (icon.key.into(), self.read(icon))).inserted())
            }
            _ => return item.value(key),
        })
    }

    fn wall(&mut self, item: Item) -> Option<Option<[Texture; 4]>> {
        if item.as_integer() == Some(0) {
            return Some(None);
        }
        let table = item.value.as_table();
        if table.is_none_or(|table| ["image", "rect", "frames"].iter().any(|&key| table.contains_key(key))) {
            let texture = self.read(item);
            return Some(Some(std::array::from_fn(|_| texture.clone())));
        }
        let table = item.table(&SIDES)?;
        let [north, east, south, west] = SIDES.map(|side| table.require(side).map(|item| self.read(item)));
        Some(Some([north?, east?, south?, west?]))
    }

    /// A number that is no texture's shows the sky.
    fn ceiling(&mut self, item: Item) -> Option<Texture> {
        let Some(number) = item.as_integer() else {
            return (item.value.as_str() != Some("sky")).then(|| self.read(item));
        };
        let count = self.len();
        if number > count as i64 {
            let message = format!("ceiling {number} is past the list of {count} textures, so the sky shows");
            item.report(Problem::warning(message).help("write 0 if the sky is meant"));
        }
        self.numbered(number)
    }
}

pub fn is_path(text: &str) -> bool {
    !text.starts_with('#') && builtin::names().all(|name| name != text)
}

fn stand_in() -> Texture {
    builtin::numbered(1)
}

/// The texture with the table's keys for placement.
fn styled(table: Table, texture: &Texture, sheet: Sheet, mut placement: Placement) -> Option<Texture> {
    table.read_keys(&mut placement, &[], &mut values::plain);
    table.validate(texture.restyled(sheet, placement))
}

fn sheet(table: Table, mut sheet: Sheet) -> Sheet {
    table.read_keys(&mut sheet, &[], &mut values::plain);
    sheet
}
