//! Writes a map as native text.

mod cell;
mod grid;
mod keys;
mod names;

use std::path::Path;

use super::{VERSION, bulk};
use crate::error::{Error, Result, check_range};
use crate::format::start;
use crate::map::{Atmosphere, Cell, Light, Map, Placing, Shape, Thing};
use crate::sky::Sky;
use crate::world::terrain::Terrain;
use crate::{files, limits};
use keys::{Keys, number, string};
use names::Names;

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
        self.check_writable()?;
        let mut names = Names::new(folder.as_ref())?;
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
            tables += &thing(entry, &mut names)?.table("[[things]]");
        }
        tables.extend(self.lights.iter().map(|entry| light(entry).table("[[lights]]")));

        let mut start = Keys::default();
        start
            .put("x", number(self.start.x))
            .put("y", number(self.start.y))
            .maybe("z", self.start.z.map(number))
            .put("heading", number(self.start.heading));
        let list: String = names.list.iter().map(|entry| format!("    {entry},\n")).collect();
        let mut header = Keys::default();
        header.text("name", &self.name).maybe("textures", (!list.is_empty()).then(|| format!("[\n{list}]")));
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

fn shape(shape: &Shape, names: &mut Names) -> Result<String> {
    let mut keys = cell::keys(shape.keys.iter().cloned(), names)?;
    let outline = shape.outline.iter().map(|texture| names.of(texture)).collect::<Result<Vec<_>>>()?;
    keys.maybe("outline", (!outline.is_empty()).then(|| format!("[{}]", outline.join(", "))));
    keys.maybe("base", shape.base.map(number)).flag("void", shape.void);
    let points: Vec<_> = shape.points.iter().map(|&point| keys::pair(point)).collect();
    Ok(keys.put("points", format!("[{}]", points.join(", "))).table("[[shapes]]"))
}

fn thing(thing: &Thing, names: &mut Names) -> Result<Keys> {
    let (mut keys, plain) = (Keys::default(), Thing::new(thing.sprite.clone(), thing.x, thing.y));
    keys.put("sprite", names.of(&thing.sprite)?).put("x", number(thing.x)).put("y", number(thing.y));
    keys.maybe("z", thing.z.map(number)).number("height", thing.height, plain.height);
    keys.number("heading", thing.heading, plain.heading).number("opacity", thing.opacity, plain.opacity);
    keys.maybe("frame", thing.frame).flag("solid", thing.solid).number("radius", thing.radius, plain.radius);
    keys.flag("flat", thing.flat).flag("over_walls", thing.over_walls);
    keys.text("kind", &thing.kind).text("name", &thing.name);
    Ok(keys)
}

fn light(light: &Light) -> Keys {
    let (mut keys, plain) = (Keys::default(), Light::new(light.x, light.y));
    keys.put("x", number(light.x)).put("y", number(light.y)).maybe("z", light.z.map(number));
    keys.color("color", light.color, plain.color).number("radius", light.radius, plain.radius);
    keys.number("intensity", light.intensity, plain.intensity).number(
        "flicker",
        light.flicker,
        plain.flicker,
    );
    keys.number("pulse", light.pulse, plain.pulse).number("period", light.period, plain.period);
    keys
}

fn atmosphere(air: &Atmosphere) -> Keys {
    let (mut keys, plain) = (Keys::default(), Atmosphere::default());
    keys.color("ambient", air.ambient, plain.ambient).color("fog", air.fog, plain.fog);
    keys.number("fog_distance", air.fog_distance, plain.fog_distance);
    keys
}

fn sky(sky: &Sky, names: &mut Names) -> Result<Keys> {
    let (source, options) =
        sky.origin().ok_or_else(|| Error::new("a sky made in memory cannot be written to a map file"))?;
    let (mut keys, plain) = (Keys::default(), Sky::default());
    let image = match Sky::builtin_names().find(|name| Path::new(name) == source) {
        Some(name) => string(name),
        None => names.path(source)?,
    };
    keys.put("image", image).maybe("layout", options.layout.map(|layout| string(layout.name())));
    keys.maybe("convention", options.convention.map(|convention| string(convention.name())));
    keys.number("exposure", options.exposure, 0.0).put("filter", string(sky.filter.name()));
    let repeat = sky.repeat.clamp(*limits::SKY_REPEAT.start(), *limits::SKY_REPEAT.end());
    keys.number("repeat", repeat.into(), plain.repeat.into()).number("horizon", sky.horizon, plain.horizon);
    keys.number("rotate", sky.rotate, plain.rotate).number("drift", sky.drift, plain.drift);
    keys.maybe(
        "distance",
        sky.distance.filter(|distance| distance.is_finite() && *distance > 0.0).map(number),
    );
    keys.maybe("clouds", sky.clouds.as_ref().map(|clouds| names.of(clouds)).transpose()?);
    keys.maybe("cloud_color", sky.cloud_color.map(keys::color));
    keys.maybe("ground", sky.ground.as_ref().map(|ground| names.of(ground)).transpose()?);
    keys.number("ground_height", sky.ground_height, plain.ground_height);
    Ok(keys)
}
