//! A map's tiles: their pictures, classes and properties.

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::element::Element;
use super::library::Library;
use super::properties::Properties;
use crate::error::{Error, Problem, Result};
use crate::format::images::{Images, resolve};
use crate::format::native::item::parse_color;
use crate::format::report::Report;
use crate::math::Point;
use crate::texture::{Sheet, Texture, builtin};

const TILESETS: usize = 256;

/// A tile's number among all the map's tilesets, from 1, below four bits that flip it. 0 is no tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Gid(pub u32);

impl Gid {
    pub const NONE: Self = Self(0);

    pub fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    /// Tiled swaps the axes, then flips across, then flips down. Those are the top bits, from the third.
    fn sheet(self) -> Sheet {
        const MIRRORS_AND_TURNS: [(bool, u32); 8] =
            [(false, 0), (true, 3), (true, 2), (false, 3), (true, 0), (false, 1), (false, 2), (true, 1)];
        let (mirror, turn) = MIRRORS_AND_TURNS[self.0 as usize >> 29];
        Sheet { mirror, turn, ..Sheet::STILL }
    }
}

struct Tileset<'a> {
    first: u32,
    /// The file that it is in, if that is not the map.
    path: Option<PathBuf>,
    /// It is empty if it could not be read, which has been told.
    element: Element<'a>,
    /// The place among its children of each tile that has an element.
    tiles: FxHashMap<u32, usize>,
}

/// One tile of a tileset.
pub struct Tile<'t, 'a> {
    set: &'t Tileset<'a>,
    id: u32,
    own: Option<&'t Element<'a>>,
}

pub struct Tilesets<'a> {
    report: &'a Report<'a>,
    pub library: Library<'a>,
    /// By their first numbers.
    sets: Vec<Tileset<'a>>,
    textures: FxHashMap<Gid, Texture>,
    properties: FxHashMap<u32, Properties<'a>>,
    /// One warning tells of each file, or of each tileset's bad tiles.
    told: FxHashSet<(u32, Option<PathBuf>)>,
}

impl<'a> Tilesets<'a> {
    pub fn new(map: &Element<'a>, report: &'a Report<'a>) -> Option<Self> {
        let (sets, textures, properties, told) = Default::default();
        let mut tilesets = Self { report, library: Library::new(report), sets, textures, properties, told };
        map.all("tileset")
            .try_for_each(|element| tilesets.add(element, element.count("firstgid").unwrap_or(1)))?;
        Some(tilesets)
    }

    fn add(&mut self, element: &Element<'a>, first: u32) -> Option<()> {
        let report = self.report;
        if self.sets.len() == TILESETS {
            return report
                .refuse_at(element.place, Problem::too_large(format!("the limit is {TILESETS} tilesets")));
        }
        let path = element.get("source").map(|source| real(report, source));
        let element = element.get("source").map_or_else(
            || element.clone(),
            |source| {
                self.library.read(source, "tileset", element.place).unwrap_or_else(|cause| {
                    warn_replaced(&cause, element.place, report);
                    Element::default()
                })
            },
        );
        let tiles = element.children.iter().enumerate().filter(|(_, child)| child.name == "tile");
        let tiles = tiles.filter_map(|(index, tile)| Some((tile.count("id")?, index))).collect();
        self.sets.insert(
            self.sets.partition_point(|set| set.first <= first),
            Tileset { first, path, element, tiles },
        );
        Some(())
    }

    /// The map's number for a tile that a template numbers by its own reference to a tileset.
    pub fn renumbered(&mut self, gid: Gid, reference: &Element<'a>) -> Option<Gid> {
        /// Leaves room for the tiles of the tileset before.
        const GAP: u32 = 1 << 19;
        let path = Some(real(self.report, reference.get("source")?));
        if self.sets.iter().all(|set| set.path != path) {
            self.add(reference, self.sets.last().map_or(1, |last| last.first.saturating_add(GAP)))?;
        }
        let first = self.sets.iter().find(|set| set.path == path)?.first;
        let id = gid.number().checked_sub(reference.count("firstgid").unwrap_or(1))?;
        Some(Gid((gid.0 - gid.number()) | Gid(first.checked_add(id)?).number()))
    }

    pub fn tile(&self, gid: Gid) -> Option<Tile<'_, 'a>> {
        let set = self.sets[..self.sets.partition_point(|set| set.first <= gid.number())].last()?;
        Some(set.tile(gid.number() - set.first))
    }

    /// The tile's, over its tileset's.
    pub fn properties(&mut self, gid: Gid) -> Properties<'a> {
        if !self.properties.contains_key(&gid.number()) {
            let elements =
                self.tile(gid).into_iter().flat_map(|tile| [Some(&tile.set.element), tile.own]).flatten();
            let all =
                elements.fold(Properties::default(), |all, it| all.under(&Properties::of(it, self.report)));
            self.properties.insert(gid.number(), all);
        }
        self.properties[&gid.number()].clone()
    }

    /// Counts a tile towards the limit on textures, before any is decoded.
    pub fn reserve(&self, gid: Gid, images: &mut Images) -> Option<()> {
        let source = self.tile(gid).and_then(|tile| tile.source(gid.sheet(), images, self.report).ok());
        let excess = source.and_then(|(path, sheet)| images.reserve(&path, sheet).err());
        excess.map_or(Some(()), |excess| self.report.refuse(Problem::error(excess.summary())))
    }

    /// A built-in texture stands in for one that cannot be had.
    pub fn texture(&mut self, gid: Gid, images: &mut Images) -> Texture {
        if let Some(texture) = self.textures.get(&gid) {
            return texture.clone();
        }
        let texture = match self.tile(gid) {
            Some(tile) if tile.set.element.name.is_empty() => builtin::numbered(u64::from(tile.id) + 1),
            Some(tile) => {
                let (first, place, id) = (tile.set.first, tile.set.element.place, tile.id);
                tile.texture(gid.sheet(), images, self.report).unwrap_or_else(|cause| {
                    if self.told.insert((first, cause.problems()[0].path().map(Into::into))) {
                        warn_replaced(&cause, place, self.report);
                    }
                    builtin::numbered(u64::from(id) + 1)
                })
            }
            None => {
                self.report
                    .add_once("", Problem::warning("the map has no tileset, so built-in textures stand in"));
                builtin::numbered(gid.number().into())
            }
        };
        self.textures.entry(gid).or_insert(texture).clone()
    }
}

fn real(report: &Report, written: &str) -> PathBuf {
    report.assets.real_path(&resolve(report.folder(), written))
}

fn warn_replaced(cause: &Error, place: &str, report: &Report) {
    let problem = Problem::warning(format!("built-in textures stand in for {}", cause.summary()));
    report.add_at(place, problem.help("keep a map's tilesets and images where Tiled saved them"));
}

impl<'a> Tileset<'a> {
    fn tile(&self, id: u32) -> Tile<'_, 'a> {
        Tile { set: self, id, own: self.tiles.get(&id).map(|&index| &self.element.children[index]) }
    }
}

impl<'t> Tile<'t, '_> {
    pub fn class(&self) -> Option<&'t str> {
        self.own?.class()
    }

    /// Warns if it has collision shapes, unless it `is_solid` and one of them is the whole tile.
    pub fn warn_of_collision(&self, is_solid: bool, help: &str, report: &Report) {
        let Some(group) = self.own.and_then(|tile| tile.child("objectgroup")) else { return };
        let size = self.size().unwrap_or_default();
        let is_whole = |shape: &Element| {
            let (corner, own) = (shape.pair(["x", "y"]), shape.pair(["width", "height"]));
            // They are drawn by hand, so a pixel either way is allowed.
            (0..2).all(|axis| corner[axis] <= 1.0 && corner[axis] + own[axis] >= size[axis] - 1.0)
                && shape.number("rotation").unwrap_or(0.0) == 0.0
                && shape.children.iter().all(|child| child.name == "properties")
        };
        if group.child("object").is_some() && !(is_solid && group.all("object").any(is_whole)) {
            let problem = Problem::warning(format!("the collision shape of tile {} is left out", self.id));
            report.add_once(group.place, problem.help(help));
        }
    }

    /// In pixels.
    pub fn size(&self) -> Option<Point> {
        let whole =
            self.own.and_then(|tile| tile.child("image")).map(|image| image.pair(["width", "height"]));
        let own = self.own.into_iter().flat_map(|tile| {
            [["width", "height"], ["imagewidth", "imageheight"]].map(|keys| tile.pair(keys))
        });
        let mut sizes = own.chain(whole).chain([self.set.element.pair(["tilewidth", "tileheight"])]);
        sizes.find(|size| size.iter().all(|&side| side > 0.0))
    }

    /// The point of the tile that an object's position gives, in shares of its size from the top
    /// left, if the tileset says.
    pub fn alignment(&self) -> Option<Point> {
        let name = self.set.element.get("objectalignment").filter(|name| *name != "unspecified")?;
        let share = |first, last| {
            if name.contains(first) {
                0.0
            } else if name.contains(last) {
                1.0
            } else {
                0.5
            }
        };
        Some([share("left", "right"), share("top", "bottom")])
    }

    /// How far it is drawn from its place, in its own pixels.
    pub fn offset(&self) -> Point {
        self.set.element.child("tileoffset").map_or([0.0; 2], |offset| offset.pair(["x", "y"]))
    }

    fn texture(&self, flips: Sheet, images: &mut Images, report: &Report) -> Result<Texture> {
        let mut still = |tile: &Tile| {
            tile.source(flips, images, report).and_then(|(path, sheet)| images.texture(&path, sheet))
        };
        let Some(animation) =
            self.own.and_then(|tile| tile.child("animation")).filter(|it| !it.children.is_empty())
        else {
            return still(self);
        };
        let frames = animation
            .all("frame")
            .map(|frame| still(&self.set.tile(frame.count("tileid").unwrap_or(self.id))));
        let frames = frames.collect::<Result<Vec<_>>>()?;
        let seconds = |frame: &Element| frame.number("duration").unwrap_or(0.0).max(1.0) / 1000.0;
        Texture::from_frames(&frames, &animation.all("frame").map(seconds).collect::<Vec<_>>()).or_else(
            |cause| {
                report.add_at(
                    animation.place,
                    Problem::warning(format!("tile {} stands still: {}", self.id, cause.summary())),
                );
                still(self)
            },
        )
    }

    /// The image that holds it, and its part of that.
    fn source(&self, flips: Sheet, images: &mut Images, report: &Report) -> Result<(PathBuf, Sheet)> {
        let (set, id) = (&self.set.element, self.id);
        let own = self.own.and_then(|tile| tile.child("image"));
        let image = own.or(set.child("image")).and_then(|image| Some((image, image.get("source")?)));
        let (image, source) =
            image.ok_or_else(|| Error::new(format!("tile {id}, which has no image file")))?;
        let path = resolve(report.folder(), source);
        let transparent =
            image.get("trans").and_then(|color| parse_color(&format!("#{}", color.trim_start_matches('#'))));
        let rect = match self.own.filter(|_| own.is_some()) {
            Some(tile) => tile.count("width").zip(tile.count("height")).map(|(width, height)| {
                [tile.count("x").unwrap_or(0), tile.count("y").unwrap_or(0), width, height]
            }),
            None => {
                let [width, height, margin, spacing, columns] =
                    ["tilewidth", "tileheight", "margin", "spacing", "columns"]
                        .map(|key| set.count(key).unwrap_or(0));
                let step = |side: u32| side.saturating_add(spacing).max(1);
                let fitting =
                    images.size(&path)?.0.saturating_sub(margin).saturating_add(spacing) / step(width);
                let columns = if columns == 0 { fitting.max(1) } else { columns };
                let corner = |index: u32, side: u32| index.saturating_mul(step(side)).saturating_add(margin);
                Some([corner(id % columns, width), corner(id / columns, height), width, height])
            }
        };
        Ok((path, Sheet { rect, transparent, ..flips }))
    }
}
