//! From the flags that commands share to a game, a camera and a renderer.

use std::path::Path;

use skycaster::game::{Game, LoadOptions};
use skycaster::{Assets, Camera, Probe, Renderer, Settings, Sky, SkyOptions, World};

use crate::cli::{Drawing, Level, Loading, Place, SkyReading, View};
use crate::{Result, packed, report};

impl Level {
    /// Loads the level as a game of its own, prints its warnings, and builds it.
    pub fn load(&self) -> Result<(Game, World)> {
        let game = self.load_reporting(Some(&self.which.level), &mut report::message)?;
        let world = game.world_with_progress(0, report::progress("lighting"))?;
        Ok((game, world))
    }

    /// Loads the game with the flags' sky, or `only` one level of it, and gives each warning to `warn`.
    pub fn load_reporting(&self, only: Option<&str>, warn: &mut dyn FnMut(String)) -> Result<Game> {
        let options = self.loading.options(only);
        let mut game = match self.map.clone().or_else(packed::own_game) {
            Some(path) => load_game(&path, &options, self.strict, warn)?,
            None => Game::demo_with(&options)?,
        };
        if let Some(sky) = &self.sky {
            game.set_sky(&self.reading.load(sky, warn)?);
        }
        Ok(game)
    }
}

impl Loading {
    pub fn options(&self, only: Option<&str>) -> LoadOptions {
        let mut options = LoadOptions::default();
        (options.iwad, options.skill) = (self.iwad.clone(), self.skill.clone());
        (options.no_monsters, options.only) = (self.no_monsters, only.map(Into::into));
        options
    }
}

pub fn load_game(
    path: &Path,
    options: &LoadOptions,
    strict: bool,
    warn: &mut dyn FnMut(String),
) -> Result<Game> {
    let game = Game::load_with(&Assets::default(), path, options)?;
    game.warnings().iter().for_each(|warning| warn(warning.to_string()));
    if strict {
        refuse_warnings(path, game.warnings().len())?;
    }
    Ok(game)
}

pub fn refuse_warnings(path: &Path, count: usize) -> Result {
    if count == 0 {
        Ok(())
    } else {
        Err(report::in_file(path, "it has warnings, which --strict makes errors"))
    }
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
        [x, y, z.unwrap_or_else(|| world.ground(x, y).unwrap_or(0.0) + world.eye_height())]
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
        camera.fov = self.fov.unwrap_or(camera.fov);
        camera
    }

    /// For a view with no player, who would be moved out from under a ceiling that is lower than the eye.
    pub fn camera_alone(&self, world: &World) -> Camera {
        const CLEARANCE: f64 = 0.075;
        let mut camera = self.camera(world);
        let floor = world.start_body().z + CLEARANCE;
        let above =
            world.cast_ray([camera.x, camera.y, floor], [0.0, 0.0, 1.0], camera.z - floor, Probe::Sight);
        if let Some(ceiling) = above.filter(|hit| self.at.is_none() && hit.distance > 0.0) {
            camera.z = floor.max(ceiling.point[2] - CLEARANCE);
        }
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
