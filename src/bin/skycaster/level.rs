//! From the flags that commands share to a map, a camera and a renderer.

use std::path::{Path, PathBuf};

use skycaster::{Camera, Map, Renderer, Settings, Sky, SkyOptions, World};

use crate::cli::{Drawing, Level, Place, SkyReading, View};
use crate::game::lint;
use crate::game::recording::Recording;
use crate::{Result, report};

pub const DEMO: &str = include_str!("../../../maps/demo.toml");

/// A map with the flags' sky, ready to draw.
pub struct Loaded {
    pub map: Map,
    pub world: World,
}

impl Level {
    /// Loads the level and prints its warnings.
    pub fn load(&self) -> Result<Loaded> {
        self.load_reporting(&mut report::message, &report::progress("lighting"))
    }

    /// Loads the level, and gives each warning to `warn`.
    pub fn load_reporting(&self, warn: &mut dyn FnMut(String), progress: &dyn Fn(f64)) -> Result<Loaded> {
        let mut map = match &self.map {
            Some(path) => load_map(path, self.strict, warn)?,
            None => Map::parse(DEMO, "demo.toml")?,
        };
        if let Some(sky) = &self.sky {
            map.sky = self.reading.load(sky, warn)?;
        }
        Ok(Loaded { world: World::with_progress(&map, progress)?, map })
    }
}

pub fn load_map(path: &Path, strict: bool, warn: &mut dyn FnMut(String)) -> Result<Map> {
    refuse_recording(path)?;
    let map = Map::load(path)?;
    map.warnings().iter().for_each(|warning| warn(warning.to_string()));
    let doubts = lint::doubts(&map);
    doubts.iter().for_each(|doubt| warn(format!("warning: {}: {}", report::file_name(path), doubt.message)));
    if strict {
        refuse_warnings(path, map.warnings().len() + doubts.len())?;
    }
    Ok(map)
}

fn refuse_recording(path: &Path) -> Result {
    if Recording::is_at(path) {
        return Err(report::in_file(path, "it is a recording, not a map; `skycaster replay` runs it"));
    }
    Ok(())
}

pub fn refuse_warnings(path: &Path, count: usize) -> Result {
    if count == 0 {
        Ok(())
    } else {
        Err(report::in_file(path, "it has warnings, which --strict makes errors"))
    }
}

/// Every file that a map and its present sky came from.
pub fn inputs(map: &Map) -> Vec<PathBuf> {
    [map.files(), map.sky.files()].concat()
}

impl SkyReading {
    pub fn load(&self, source: &Path, warn: &mut dyn FnMut(String)) -> Result<Sky> {
        let mut options = SkyOptions::default();
        options.layout = self.layout;
        options.convention = self.convention;
        options.exposure = self.exposure.unwrap_or_default();
        let sky = Sky::load(source, &options)?;
        if let Some(note) = sky.note() {
            warn(format!("note: {note}"));
        }
        Ok(sky)
    }
}

impl Place {
    pub fn eye(self, world: &World) -> [f64; 3] {
        let Self { x, y, z } = self;
        [x, y, z.unwrap_or_else(|| world.ground(x, y).unwrap_or(0.0) + Camera::EYE_HEIGHT)]
    }
}

impl View {
    pub fn camera(&self, world: &World) -> Camera {
        let mut camera = world.start_camera();
        if let Some(place) = self.at {
            [camera.x, camera.y, camera.z] = place.eye(world);
        }
        camera.heading = self.heading.unwrap_or(camera.heading).rem_euclid(360.0);
        camera.pitch = self.pitch;
        camera.fov = self.fov;
        camera
    }
}

impl Drawing {
    pub fn renderer(&self) -> Result<Renderer> {
        let mut settings = Settings::default();
        settings.kernel = self.kernel;
        settings.threads = self.threads;
        settings.fullbright = self.fullbright;
        settings.mipmaps = !self.no_mipmaps;
        Ok(Renderer::with_settings(settings)?)
    }
}
