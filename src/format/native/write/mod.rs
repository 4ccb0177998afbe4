//! Writes a map as native text.

mod cell;
#[cfg(feature = "game")]
pub mod game;
mod grid;
mod keys;
mod names;
mod rules;
mod scenery;

use std::path::Path;

use super::{VERSION, bulk};
use crate::error::{Error, Result, check_range};
use crate::format::start;
use crate::map::rules::Rules;
use crate::map::{Cell, Light, Map, Placing, Thing};
use crate::sky::Sky;
use crate::world::terrain::Terrain;
use crate::{files, limits};
use keys::{Keys, number};
use names::Names;
pub use names::{Folder, Locator};
use scenery::{atmosphere, light, shape, sky, thing};

impl Map {
    /// The map as native text, with image paths that lead from `folder`.
    ///
    /// Loading that text from there gives the same level, to the last bit of every number.
    ///
    /// ```
    /// use skycaster::Map;
    ///
    /// let text = Map::parse("111\n1P1\n111", "cell.txt")?.to_toml(".")?;
    /// assert!(text.contains("\"#\" = { wall = \"brick\" }"));
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a texture or the sky was made in memory, or the map breaks a rule or limit of the format.
    pub fn to_toml(&self, folder: impl AsRef<Path>) -> Result<String> {
        self.text(&self.rules, &Folder::new(folder.as_ref()))
    }

    /// `own` is those of its rules that it does not have from a game.
    pub(in crate::format) fn text(&self, own: &Rules, locator: &dyn Locator) -> Result<String> {
        self.check_writable()?;
        let mut names = Names::new(locator, Some(Vec::new()));
        // Only shapes have a use for the defaults, once the cells are known.
        let defaults = if self.shapes.is_empty() { Cell::default() } else { self.defaults.clone() };
        let (grid, grid_tables) = grid::grids(self, &defaults, &mut names)?;
        let mut tables =
            cell::keys(defaults.keys_over(&Cell::default()), &mut names)?.table("[defaults]") + &grid_tables;
        for entry in &self.shapes {
            tables += &shape(entry, &mut names)?;
        }
        tables += &sky(&self.sky, &mut names)?.table("[sky]");
        tables += &atmosphere(&self.atmosphere).table("[atmosphere]");
        for entry in &self.things {
            tables += &thing(entry, &self.rules, &mut names)?.table("[[things]]");
        }
        tables.extend(self.lights.iter().map(|entry| light(entry).table("[[lights]]")));

        tables += &rules::tables(own, &mut names)?;

        let mut start = Keys::default();
        start
            .put("x", number(self.start.x))
            .put("y", number(self.start.y))
            .maybe("z", self.start.z.map(number))
            .put("heading", number(self.start.heading));
        let list: String = names.list.iter().flatten().map(|entry| format!("    {entry},\n")).collect();
        let mut header = Keys::default();
        header.text("name", &self.name).maybe("textures", (!list.is_empty()).then(|| format!("[\n{list}]")));
        header.maybe("intro", rules::screen(self.rules.intro.as_ref(), &names)?);
        header.maybe(
            "music",
            self.rules.music.as_ref().map(|music| rules::sound(Some(music), &names)).transpose()?,
        );
        header.put("start", start.inline()).put("grid", grid);
        let text = format!("version = {VERSION}\n{}{tables}", header.table("[map]"));
        if text.len() as u64 > limits::MAP_FILE_BYTES || bulk::is_excessive(&text) {
            return Err(Error::too_large(
                "the map has too many different cells and things for a map file's size limit",
            ));
        }
        Ok(text)
    }

    /// Writes [`to_toml`](Self::to_toml) to a file, which appears whole or not at all.
    ///
    /// # Errors
    /// As for `to_toml`, or if the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        files::Draft::save_all([(path, self.to_toml(path.parent().unwrap_or(path))?.as_bytes())])
    }

    /// A program may have put anything in the public fields.
    fn check_writable(&self) -> Result<()> {
        check_range("things", self.things.len() as f64, 0.0..=limits::THINGS as f64)?;
        check_range("lights", self.lights.len() as f64, 0.0..=limits::LIGHTS as f64)?;
        check_range("heading", self.start.heading, limits::ANGLE)?;
        self.things.iter().try_for_each(Thing::validate)?;
        self.lights.iter().try_for_each(Light::validate)?;
        self.atmosphere.validate()?;
        let Sky { horizon, rotate, drift, ground_height, .. } = self.sky;
        let settings = [
            ("horizon", horizon, limits::COORDINATE),
            ("rotate", rotate, limits::ANGLE),
            ("drift", drift, limits::ANGLE),
            ("ground_height", ground_height, limits::COORDINATE),
        ];
        for (key, value, range) in settings.into_iter().filter(|(_, value, _)| value.is_finite()) {
            check_range(key, value, range)?;
        }
        let things = self.things.iter().map(|thing| (thing.x, thing.y));
        for (x, y) in things.chain(self.lights.iter().map(|light| (light.x, light.y))) {
            check_range("x", x, 0.0..=self.width() as f64)?;
            check_range("y", y, 0.0..=self.height() as f64)?;
        }
        check_range("z", self.start.z.unwrap_or(0.0), limits::COORDINATE)?;
        let fault = if self.ground_placing() == Placing::Only && self.start.z.is_none() {
            start::fault(&self.cells, self.start)
        } else {
            self.defaults.check_ranges()?;
            start::fault_on(&Terrain::new(self).map_err(|faults| Error::from(&faults[0]))?, self.start)
        };
        fault.map_or(Ok(()), |problem| Err(problem.into()))
    }
}
