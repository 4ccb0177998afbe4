//! The world itself, and what can be asked of it.

use std::fmt;
use std::sync::Arc;

use super::ambient::Ambient;
use super::body::Body;
use super::crowd::Crowd;
use super::event::Event;
use super::lights::Lights;
use super::pose::Pose;
use super::solid::Solid;
use super::terrain::Terrain;
use super::things::Things;
use crate::camera::Camera;
use crate::error::{Error, Result, check_range};
use crate::grid::Area;
use crate::map::physique::Physique;
use crate::map::rules::Rules;
use crate::map::{Atmosphere, Cell, Map, Start};
use crate::old_rules::Edition;
use crate::sky::Sky;
use crate::{limits, math};

/// A [`Map`] ready to draw and to play in.
///
/// ```
/// use skycaster::{Body, Map, World};
///
/// let mut world = World::new(&Map::new(8, 8)?)?;
/// let mut body = Body::new(1.5, 1.5, 0.0);
/// body.velocity[0] = 3.0;
/// let walker = world.add_body(body)?;
/// for _ in 0..60 {
///     world.tick();
/// }
/// assert!(world.body(walker).is_some_and(|body| (body.x - 4.5).abs() < 1e-9));
/// # Ok::<(), skycaster::Error>(())
/// ```
#[derive(Clone)]
pub struct World {
    pub(crate) terrain: Terrain,
    pub(crate) things: Things,
    pub(crate) bodies: Crowd,
    pub(crate) ambient: Ambient,
    pub(crate) lights: Lights,
    pub(crate) atmosphere: Atmosphere,
    pub(super) sky: Sky,
    /// The sky's ground.
    pub(crate) backdrop: Option<Solid>,
    /// Those of its map. Only a game acts on them, but for the player's size.
    pub(crate) rules: Arc<Rules>,
    pub(crate) events: Vec<Event>,
    /// Whether it is drawn with no shade or fog, as a player's power may have it. Only drawing reads this.
    pub(crate) is_floodlit: bool,
    /// All the cells whose keys or solids have changed since a game last took this.
    pub(crate) disturbed: Option<Area>,
    pub(super) name: String,
    pub(super) start: Start,
    pub(super) time: f64,
}

impl World {
    /// Builds a level and bakes its lights.
    ///
    /// # Errors
    /// If a value in the map is out of range, or its shapes and storeys break a rule or a limit of
    /// the map format. A map that was just loaded has no such fault.
    pub fn new(map: &Map) -> Result<Self> {
        Self::with_progress(map, |_| {})
    }

    /// As [`new`](Self::new), and tells `progress` the fraction of the lights that have been baked.
    ///
    /// ```
    /// let map = skycaster::Map::load("maps/demo.toml")?;
    /// let world = skycaster::World::with_progress(&map, |done| println!("{:.0}%", 100.0 * done))?;
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `new`.
    pub fn with_progress(map: &Map, progress: impl Fn(f64)) -> Result<Self> {
        Self::under(map, Edition::LATEST, &progress)
    }

    pub(crate) fn under(map: &Map, edition: Edition, progress: &dyn Fn(f64)) -> Result<Self> {
        let terrain = Terrain::under(map, edition).map_err(|faults| Error::from(&faults[0]))?;
        terrain.make_districts();
        let mut world = Self::unlit(map, terrain)?;
        world.ambient.prepare(&world.terrain);
        world.add_lights(&map.lights, progress)?;
        Ok(world)
    }

    /// A new version of an `old` world, made soon. It keeps the old light until [`Lights::refresh`] has caught up,
    /// and leaves to the first frame what only that needs. `terrain` is the map's, if that is at hand.
    #[cfg(feature = "game")]
    pub(crate) fn sketch(map: &Map, terrain: Option<Terrain>, old: &Self) -> Result<Self> {
        let compile = || Terrain::under(map, old.edition()).map_err(|faults| Error::from(&faults[0]));
        let mut world = Self::unlit(map, terrain.map_or_else(compile, Ok)?)?;
        map.lights.iter().try_for_each(|light| light.validate())?;
        match old.lights.carried_over(&map.lights, [&old.terrain, &world.terrain]) {
            Some(lights) => world.lights = lights,
            None => drop(world.add_lights(&map.lights, &|_| {})?),
        }
        Ok(world)
    }

    fn unlit(map: &Map, terrain: Terrain) -> Result<Self> {
        let mut world = Self {
            things: Things::new(terrain.bounds()),
            bodies: Crowd::default(),
            ambient: Ambient::new(&terrain.blueprint, &[]),
            lights: Lights::default(),
            atmosphere: map.atmosphere,
            sky: map.sky.clone(),
            backdrop: Solid::backdrop(&map.sky),
            rules: map.rules.clone(),
            events: Vec::new(),
            is_floodlit: false,
            disturbed: None,
            name: map.name.clone(),
            start: map.start,
            time: 0.0,
            terrain,
        };
        world.check_settings()?;
        for thing in &map.things {
            world.add_thing(thing.clone())?;
        }
        Ok(world)
    }

    /// The version of the rules that it runs under.
    pub(crate) fn edition(&self) -> Edition {
        self.terrain.blueprint.edition
    }

    pub(super) fn check_settings(&self) -> Result<()> {
        self.atmosphere.validate()?;
        check_range("start.x", self.start.x, limits::COORDINATE)?;
        check_range("start.y", self.start.y, limits::COORDINATE)?;
        check_range("start.heading", self.start.heading, limits::ANGLE)?;
        check_range("start.z", self.start.z.unwrap_or(0.0), limits::COORDINATE)
    }

    /// The view of a player standing at the map's start.
    pub fn start_camera(&self) -> Camera {
        let Body { x, y, z, .. } = self.start_body();
        Camera { heading: self.start.heading, ..Camera::new(x, y, z + self.eye_height()) }
    }

    /// A body at the map's start, with the size, step and jump of its `[player]`.
    ///
    /// ```
    /// let mut world = skycaster::World::new(&skycaster::Map::new(8, 8)?)?;
    /// let body = world.start_body();
    /// assert_eq!(world.start_camera().z, body.z + world.eye_height());
    /// let player = world.add_body(body)?;
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    pub fn start_body(&self) -> Body {
        let Start { x, y, z, .. } = self.start;
        Body::of(&self.physique(), [x, y, z.or(self.ground(x, y)).unwrap_or(0.0)])
    }

    /// How far the eye of the map's `[player]` is above the feet. See [`start_body`](Self::start_body).
    pub fn eye_height(&self) -> f64 {
        self.physique().eye
    }

    pub(crate) fn physique(&self) -> Physique {
        self.rules.player.physique()
    }

    /// The number of cells from west to east.
    pub fn width(&self) -> usize {
        self.terrain.cells().width
    }

    /// The number of cells from north to south.
    pub fn height(&self) -> usize {
        self.terrain.cells().height
    }

    /// The ground's cell in column `x` and row `y`, or `None` for void and beyond the edge.
    /// [`World::cell_at`] counts shapes and storeys too.
    pub fn cell(&self, x: i32, y: i32) -> Option<&Cell> {
        self.terrain.cells().get(x, y)
    }

    /// The height of the lowest floor at a point, or of the top of the wall there. Void has none.
    pub fn ground(&self, x: f64, y: f64) -> Option<f64> {
        self.terrain.ground([x, y], Pose::Now).map(f64::from)
    }

    /// What shows where no solid does.
    pub fn sky(&self) -> &Sky {
        &self.sky
    }

    /// Replaces the sky.
    pub fn set_sky(&mut self, sky: Sky) {
        (self.backdrop, self.sky) = (Solid::backdrop(&sky), sky);
    }

    /// The colours of ambient light and fog. See [`set_atmosphere`](Self::set_atmosphere).
    pub fn atmosphere(&self) -> Atmosphere {
        self.atmosphere
    }

    /// Changes the ambient light and the fog. It bakes nothing, so it can be done on every frame.
    ///
    /// ```
    /// let mut world = skycaster::World::new(&skycaster::Map::new(8, 8)?)?;
    /// let mut dusk = world.atmosphere();
    /// (dusk.ambient, dusk.fog_distance) = (0x806070, 12.0);
    /// world.set_atmosphere(dusk)?;
    /// # Ok::<(), skycaster::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a value is out of range.
    pub fn set_atmosphere(&mut self, atmosphere: Atmosphere) -> Result<()> {
        atmosphere.validate().map(|()| self.atmosphere = atmosphere)
    }

    /// What happened in the last tick, in order. See the example on [`Event`].
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The clock that animations and a drifting sky follow, in seconds. Each tick advances it.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Sets the clock. A time that is not finite is taken as 0.
    pub fn set_time(&mut self, seconds: f64) {
        self.time = if seconds.is_finite() { seconds } else { 0.0 };
    }

    /// Draws doors, lifts, push walls and riders `fraction` of the way from the tick before last to the
    /// last one, until the next tick. Only drawing is affected.
    pub fn interpolate(&mut self, fraction: f64) {
        let blend = math::tame(fraction, 1.0, limits::FRACTION);
        self.terrain.set_blend(blend as f32);
        self.place_riders(blend);
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "World({}×{})", self.width(), self.height())
    }
}
