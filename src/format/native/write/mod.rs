//! Writes a map as native text.

mod face;
#[cfg(feature = "game")]
pub mod game;
mod grid;
pub mod keys;
mod names;
mod rules;
mod scenery;
#[cfg(test)]
mod tests;
mod values;

use std::path::Path;

use super::{VERSION, bulk};
use crate::error::{Error, Result, check_range};
use crate::map::form::Form;
use crate::map::rules::Rules;
use crate::map::value::Value;
use crate::map::{Atmosphere, Cell, Light, Map, Start, Thing};
use crate::reach::start;
use crate::world::terrain::Terrain;
use crate::{files, limits};
use keys::Keys;
use names::Names;
pub use names::{Folder, Locator};
use scenery::{shape, sky, thing};

impl Map {
    /// The map as native text, with image paths that lead from `folder`.
    ///
    /// Loading that text from there gives the same level, to the last bit of every number. A level
    /// of a game has the game file's rules in `[alone]`, so it plays the same by itself and in that game.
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
        self.check_writable()?;
        self.text(self.rules.game.as_deref(), &Folder::new(folder.as_ref()))
    }

    /// `alone` is the rules to stand in for its game's, when it is played without that.
    pub(in crate::format) fn text(&self, alone: Option<&Rules>, locator: &dyn Locator) -> Result<String> {
        let mut names = Names::new(locator, Some(Vec::new()));
        // Only shapes have a use for the defaults, once the cells are known.
        let defaults = if self.shapes.is_empty() { Cell::default() } else { self.defaults.clone() };
        let (grid, grid_tables) = grid::grids(self, &defaults, &mut names)?;
        let mut tables =
            names.cell_keys(defaults.keys_over(&Cell::default()))?.table("[defaults]") + &grid_tables;
        for entry in &self.shapes {
            tables += &shape(entry, &mut names)?.entry("[[shapes]]");
        }
        tables += &sky(&self.sky, &mut names)?.table("[sky]");
        tables += &names.keys(&self.atmosphere, &Atmosphere::default(), &[])?.table("[atmosphere]");
        for entry in &self.things {
            tables += &thing(entry, &self.rules, &mut names)?.table("[[things]]");
        }
        for light in &self.lights {
            tables += &names.keys(light, &Light::new(0.0, 0.0), &[])?.entry("[[lights]]");
        }
        tables += &rules::tables(&self.rules.own(), "", &mut names.unnumbered())?;
        if let Some(game) = alone {
            tables += &rules::tables(game, "alone.", &mut names.unnumbered())?;
        }
        let intro = rules::screen(self.rules.intro.as_ref(), &mut names.unnumbered())?;
        let music = self.rules.music.clone().map(|music| names.value(&Value::Sound(music), &Form::Sound));
        let start = names.keys(&self.start, &Start::plain(), &[])?;

        let list: String = names.list.iter().flatten().map(|entry| format!("    {entry},\n")).collect();
        let mut header = Keys::default();
        header.text("name", &self.name).maybe("textures", (!list.is_empty()).then(|| format!("[\n{list}]")));
        header.maybe("intro", intro).maybe("music", music.transpose()?);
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

    /// A program may have put anything in the public fields, though not in those of a game's levels.
    fn check_writable(&self) -> Result<()> {
        check_range("things", self.things.len() as f64, 0.0..=limits::THINGS as f64)?;
        check_range("lights", self.lights.len() as f64, 0.0..=limits::LIGHTS as f64)?;
        self.start.check_ranges()?;
        self.things.iter().try_for_each(Thing::validate)?;
        self.lights.iter().try_for_each(Light::validate)?;
        self.atmosphere.validate()?;
        let things = self.things.iter().map(|thing| (thing.x, thing.y));
        for (x, y) in things.chain(self.lights.iter().map(|light| (light.x, light.y))) {
            check_range("x", x, 0.0..=self.width() as f64)?;
            check_range("y", y, 0.0..=self.height() as f64)?;
        }
        let fault = if self.is_one_level_grid() && self.start.z.is_none() {
            start::fault(&self.cells, self.start)
        } else {
            self.defaults.check_ranges()?;
            start::fault_on(&Terrain::new(self).map_err(|faults| Error::from(&faults[0]))?, self.start)
        };
        fault.map_or(Ok(()), |problem| Err(problem.into()))
    }
}
