//! Textures as a native map gives them: by number, name, colour, path or table.

use rustc_hash::FxHashMap;
use toml::de::DeValue;

use super::item::{Item, Table, parse_color};
use crate::error::{Problem, quote};
use crate::format::Purpose;
use crate::format::images::{Images, resolve};
use crate::format::report::{Report, suggest};
use crate::limits::TEXTURE_SIDE;
use crate::texture::{Sheet, Texture, builtin};

pub const SIDES: [&str; 4] = ["north", "east", "south", "west"];
const SHEET_KEYS: [&str; 6] = ["image", "rect", "frames", "fps", "facings", "glow"];
const TEXTURE_KEYS: [&str; 9] =
    ["textures", "sprite", "wall", "floor", "ceiling", "side", "roof", "pane", "door"];

pub struct Textures<'a> {
    /// `None` is the built-in list, which is decoded only as far as it is used.
    list: Option<Vec<Texture>>,
    images: Images<'a>,
    colors: FxHashMap<u32, Texture>,
    /// What each name or path gave, so that a bad one is reported once.
    by_text: FxHashMap<String, Texture>,
    purpose: Purpose,
}

impl<'a> Textures<'a> {
    pub fn new(root: Table<'a>, list: Option<Item>, purpose: Purpose) -> Option<Self> {
        let images = Images::new(root.item.report);
        let mut textures =
            Self { list: None, images, colors: Default::default(), by_text: Default::default(), purpose };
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
            DeValue::Array(_) => return item.list()?.try_for_each(|element| self.reserve(element)),
            DeValue::Table(_) => {
                let table = item.open_table()?;
                let Some(image) = table.get("image") else {
                    return table.entries().try_for_each(|entry| self.reserve(entry));
                };
                // Its mistakes are told when it is read in earnest.
                let unheard = Report::new(item.report.text, item.report.path);
                (image, sheet(Item { report: &unheard, ..item }.open_table()?))
            }
            _ if TEXTURE_KEYS.contains(&item.key) || SIDES.contains(&item.key) => (item, Sheet::STILL),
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
            DeValue::Table(_) => self.cut(item.table(&SHEET_KEYS)?),
            _ if item.key == "textures" => item.expected("names, paths, colours or `{ image = … }` tables"),
            _ => item.expected("a texture's number, name, path or colour"),
        }
    }

    fn named(&mut self, item: Item, text: &str) -> Option<Texture> {
        if !is_path(text) {
            return builtin::named(text).or_else(|| {
                let color = item.color()?;
                Some(self.colors.entry(color).or_insert_with(|| Texture::from_color(color)).clone())
            });
        }
        if !text.contains(['.', '/', '\\']) && !resolve(item.report.folder(), text).is_file() {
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
        let (sheet, image) = (sheet(table), table.require("image")?);
        let text = image.text()?;
        if sheet == Sheet::STILL {
            self.entry(image)
        } else if is_path(text) {
            self.file(table.item, text, sheet)
        } else {
            let problem = Problem::error(format!("{} is not a file, so it takes no other keys", quote(text)));
            image.refuse(problem.help("give it alone, or name an image file"))
        }
    }

    fn file(&mut self, item: Item, text: &str, sheet: Sheet) -> Option<Texture> {
        let cause = match self.images.texture(&resolve(item.report.folder(), text), sheet) {
            Ok(texture) => return Some(texture),
            Err(cause) => cause,
        };
        item.refuse(match (self.purpose, cause.problems()[0].path()) {
            (Purpose::Replay, _) => Problem::warning(cause.summary()).help("a built-in texture stands in"),
            (_, Some(_)) => {
                Problem::error(cause.summary()).help("give an image's path from the map's folder")
            }
            (_, None) => Problem::error(format!("{}: {}", quote(text), cause.summary())),
        })
    }
}

pub fn is_path(text: &str) -> bool {
    !text.starts_with('#') && builtin::names().all(|name| name != text)
}

fn stand_in() -> Texture {
    builtin::numbered(1)
}

fn sheet(table: Table) -> Sheet {
    let mut sheet = Sheet::STILL;
    table.read_into("rect", &mut sheet.rect, |item| {
        let numbers: Option<Vec<u32>> =
            item.list()?.map(|number| number.count_in(0..=TEXTURE_SIDE)).collect();
        let wrong_length = || Problem::error("`rect` must be four numbers: `[x, y, width, height]`");
        numbers?.try_into().ok().or_else(|| item.refuse(wrong_length())).map(Some)
    });
    table.read_into("frames", &mut sheet.frames, |item| item.count_in(1..=TEXTURE_SIDE));
    table.read_into("fps", &mut sheet.fps, Item::number);
    table.read_into("facings", &mut sheet.facings, |item| item.count_in(1..=8));
    table.read_into("glow", &mut sheet.glow, Item::flag);
    sheet
}
