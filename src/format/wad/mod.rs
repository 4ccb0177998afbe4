//! Doom's levels, in the Doom, Hexen and UDMF formats. Nothing after this reader knows of Doom.

mod art;
mod effect;
mod events;
mod faces;
#[cfg(feature = "game")]
pub mod game;
mod geometry;
mod graph;
mod hexen;
mod iwad;
mod kinds;
#[cfg(feature = "game")]
pub mod listed;
pub mod lumps;
mod machines;
mod music;
mod numbers;
mod order;
mod records;
mod repairs;
#[cfg(feature = "game")]
mod review;
mod slopes;
mod slot;
mod specials;
mod teleports;
mod things;
mod udmf;
mod units;
#[cfg(feature = "game")]
mod unplayed;
#[cfg(feature = "game")]
mod unused;
mod wiring;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::LoadOptions;
use crate::error::{Error, Problem, Result};
use crate::files::Assets;
use crate::files::wad::{Name, Wad};
use crate::map::Map;
use crate::map::choice::place_of_level;
use crate::map::rules::Rules;
use crate::texture::Sheet;
use art::{Art, Claims};
use effect::{Effect, Onward};
use faces::Faces;
use geometry::{Builder, Frame};
use graph::Graph;
use kinds::Kinds;
use order::Exits;
use repairs::{Repair, Repairs};
use units::TICS;
use wiring::{Fittings, Wirer};

/// Reads the levels of one WAD, which share its pictures and its warnings.
pub struct Reader<'a> {
    assets: &'a Assets,
    options: &'a LoadOptions,
    /// As the user gave it.
    path: PathBuf,
    wad: Arc<Wad>,
    iwad: Option<Arc<Wad>>,
    art: Art,
    kinds: Kinds,
    repairs: Repairs,
    /// What [`Self::way_to_secrets`] finds.
    way_in: OnceCell<Option<usize>>,
}

/// The WAD that a path names or leads into, and what it names in that.
pub fn split<'a>(assets: &Assets, path: &'a Path) -> Option<(&'a Path, Option<String>)> {
    if assets.wad_mark(path).is_some() {
        return Some((path, None));
    }
    let wad = assets.wad_around(path)?;
    Some((wad, Some(path.strip_prefix(wad).ok()?.to_string_lossy().into())))
}

/// The level that a path names, or else its WAD's first.
pub fn read_map(assets: &Assets, wad: &Path, level: Option<&str>) -> Result<Map> {
    let options = LoadOptions::default();
    let mut reader = Reader::new(assets, wad, &options, Claims::default())?;
    let place = level.map_or(Ok(0), |level| reader.place_of(level))?;
    // A map that is no game has the things of one skill.
    let rules = Rules { skills: Vec::new(), ..reader.kinds.first_rules(|_| false) };
    let map = reader.level(place, rules, None)?;
    Ok(Map { warnings: reader.warnings(), ..map })
}

impl<'a> Reader<'a> {
    fn new(assets: &'a Assets, path: &Path, options: &'a LoadOptions, claims: Claims) -> Result<Self> {
        let wad = assets.wad(path)?;
        if wad.levels.is_empty() {
            return Err(Error::in_file(path, "is a WAD with no level in it"));
        }
        let iwad = match &options.iwad {
            Some(named) => Some(assets.wad_from(&assets.disk().unwrap_or_else(|| assets.clone()), named)?),
            None if wad.is_iwad => None,
            None => iwad::find(assets, &wad),
        };
        let iwad = iwad.filter(|iwad| !Arc::ptr_eq(iwad, &wad));
        let library = assets.library(iwad.iter().chain([&wad]).cloned().collect())?;
        let kinds = Kinds::new(lumps::Lumps::new(assets, library.clone()));
        let art = Art::new(library, claims);
        let (repairs, way_in) = Default::default();
        Ok(Self { assets, options, path: path.into(), wad, iwad, art, kinds, repairs, way_in })
    }

    fn names(&self) -> Vec<Name> {
        self.wad.levels.iter().map(|level| level.0).collect()
    }

    /// The place from 0 of the level that has this name, or this place from 1.
    fn place_of(&self, level: &str) -> Result<usize> {
        let names: Vec<_> = self.names().iter().map(Name::to_string).collect();
        place_of_level(&names, level).map_err(|cause| cause.about(&self.path))
    }

    fn records(&self, place: usize) -> Result<records::Level> {
        let lumps = self.wad.levels[place].1.clone();
        match self.wad.among(lumps.clone(), "TEXTMAP") {
            Some(text) => udmf::read(text),
            None => records::binary(&self.wad, lumps),
        }
    }

    /// The first level that is not secret and has a secret exit. Going on from there skips no level.
    fn way_to_secrets(&self) -> Option<usize> {
        let has_exit = |level: records::Level| {
            let mut all = level.lines.iter().filter_map(|line| wiring::specials_of(&level, line)).flatten();
            all.any(|special| matches!(special.effect, Effect::Exit(Onward::Secret)))
        };
        let mut usual = (0..self.wad.levels.len()).filter(|&it| !order::is_secret(self.wad.levels[it].0));
        usual.find(|&place| self.records(place).is_ok_and(has_exit))
    }

    /// `rules` are its game's. If that has all the WAD's levels, `entries` are its own from the first of those on.
    fn level(&mut self, place: usize, rules: Rules, entries: Option<&[String]>) -> Result<Map> {
        let levels = self.names();
        let exits = entries.map_or_else(Exits::default, |entries| {
            let way_in =
                order::is_secret(levels[place]).then(|| *self.way_in.get_or_init(|| self.way_to_secrets()));
            Exits { levels: &levels, place, entries, way_in: way_in.flatten() }
        });
        let name = self.wad.levels[place].0;
        let path = self.path.join(name.to_string());
        self.repairs.level = name;
        let map = self.build(place, rules, exits).map_err(|cause| cause.about(&path))?;
        let files =
            [path, self.path.clone()].into_iter().chain(self.iwad.iter().map(|iwad| iwad.path.clone()));
        Ok(Map { name: name.to_string(), files: files.collect(), ..map })
    }

    fn build(&mut self, place: usize, mut rules: Rules, exits: Exits) -> Result<Map> {
        let (name, mut level) = (self.wad.levels[place].0, self.records(place)?);
        self.repairs.tidy(&mut level)?;
        let graph = Graph::new(&level, &mut self.repairs)?;
        let faces = Faces::new(&graph);
        if faces.0.is_empty() {
            return Err(Error::new("has no sector to stand in"));
        }
        specials::scroll(&mut level);
        slopes::tilt(&mut level, &faces, &mut self.repairs);
        let frame = Frame::around(&graph.nodes)?;
        let mut builder =
            Builder { level: &level, faces: &faces, frame, art: &mut self.art, repairs: &mut self.repairs };
        let (mut map, lines) = builder.map()?;
        map.start = builder.start()?;
        let numbers: Vec<usize>;
        (numbers, map.things) =
            builder.things(&mut self.kinds, &mut rules, self.options)?.into_iter().unzip();
        let lumps = &self.kinds.lumps;
        rules.music = music::lumps(name).find_map(|lump| lumps.sound(&lump));
        let flare = || {
            lumps.picture("TFOG-ABABCDEFGHIJ", Sheet { fps: TICS / 6.0, glow: true, ..Sheet::STILL }, false)
        };
        let fittings = Fittings { exits, sound: &|name| lumps.sound(name), flare: &flare };
        let mut wirer = Wirer::new(&mut builder, &mut map, fittings);
        wirer.wire_lines(&lines)?;
        wirer.wire_sectors()?;
        wirer.wire_bosses(name, &rules)?;
        wirer.wire_things(&numbers, &rules)?;
        rules.triggers.extend(wirer.finish().into_iter().map(Arc::new));
        map.rules = rules.into();
        if level.sectors.iter().any(records::Sector::has_sky) {
            match self.art.sky(slot::sky(name), self.assets)? {
                Some(sky) => map.sky = sky,
                None => self.repairs.note(Repair::MissingTexture, slot::sky(name)),
            }
        }
        Ok(map)
    }

    /// For all the levels so far.
    fn warnings(&self) -> Vec<Problem> {
        let warnings = self.repairs.warnings(self.wad.is_iwad || self.iwad.is_some());
        warnings.into_iter().map(|warning| warning.in_file(&self.path)).collect()
    }
}
