//! Writes a map as native text.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::textures::{SIDES, is_path};
use super::{VERSION, bulk, write_grid};
use crate::error::{Error, Result, check_range};
use crate::format::start;
use crate::map::{Atmosphere, Cell, Light, Map, Thing};
use crate::math::Axis;
use crate::sky::Sky;
use crate::texture::{Sheet, Source, Texture};
use crate::{files, limits};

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
        let mut names =
            Names { folder: real(folder.as_ref())?, list: Vec::new(), numbers: FxHashMap::default() };
        let (grid, mut tables) = write_grid::grid(&self.cells, &mut names)?;
        tables += &sky(&self.sky, &names)?.table("[sky]");
        tables += &atmosphere(&self.atmosphere).table("[atmosphere]");
        for entry in &self.things {
            tables += &thing(entry, &mut names)?.table("[[things]]");
        }
        tables.extend(self.lights.iter().map(|entry| light(entry).table("[[lights]]")));

        let mut start = Keys::default();
        start
            .put("x", number(self.start.x))
            .put("y", number(self.start.y))
            .put("heading", number(self.start.heading));
        let list: String = names.list.iter().map(|entry| format!("    {entry},\n")).collect();
        let mut header = Keys::default();
        header.text("name", &self.name).maybe("textures", (!list.is_empty()).then(|| format!("[\n{list}]")));
        header.put("start", start.inline()).put("grid", grid);
        let text = format!("version = {VERSION}\n{}{tables}", header.table("[map]"));
        if text.len() as u64 > limits::MAP_FILE_BYTES || bulk::is_excessive(&text) {
            return Err(Error::new(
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
        files::write_whole(path, self.to_toml(path.parent().unwrap_or(path))?.as_bytes())
    }

    /// A program may have put anything in the public fields.
    fn check_writable(&self) -> Result<()> {
        check_range("things", self.things.len() as f64, 0.0..=limits::THINGS as f64)?;
        check_range("lights", self.lights.len() as f64, 0.0..=limits::LIGHTS as f64)?;
        check_range("heading", self.start.heading, limits::ANGLE)?;
        self.things.iter().try_for_each(Thing::validate)?;
        self.lights.iter().try_for_each(Light::validate)?;
        self.atmosphere.validate()?;
        let Sky { horizon, rotate, drift, .. } = self.sky;
        let settings = [
            ("horizon", horizon, limits::COORDINATE),
            ("rotate", rotate, limits::ANGLE),
            ("drift", drift, limits::ANGLE),
        ];
        for (key, value, range) in settings.into_iter().filter(|(_, value, _)| value.is_finite()) {
            check_range(key, value, range)?;
        }
        let things = self.things.iter().map(|thing| (thing.x, thing.y));
        for (x, y) in things.chain(self.lights.iter().map(|light| (light.x, light.y))) {
            check_range("x", x, 0.0..=self.width() as f64)?;
            check_range("y", y, 0.0..=self.height() as f64)?;
        }
        start::fault(&self.cells, self.start).map_or(Ok(()), |problem| Err(problem.into()))
    }
}

/// The keys of one table, with their values as TOML.
#[derive(Default)]
pub struct Keys(Vec<String>);

impl Keys {
    pub fn put(&mut self, key: &str, value: impl std::fmt::Display) -> &mut Self {
        self.0.push(format!("{key} = {value}"));
        self
    }

    fn maybe(&mut self, key: &str, value: Option<impl std::fmt::Display>) -> &mut Self {
        match value {
            Some(value) => self.put(key, value),
            None => self,
        }
    }

    /// This and the next three leave out a value that is the default.
    fn number(&mut self, key: &str, value: f64, default: f64) -> &mut Self {
        self.maybe(key, (value != default && value.is_finite()).then(|| number(value)))
    }

    fn color(&mut self, key: &str, value: u32, default: u32) -> &mut Self {
        self.maybe(key, (value != default).then(|| color(value)))
    }

    fn text(&mut self, key: &str, value: &str) -> &mut Self {
        self.maybe(key, (!value.is_empty()).then(|| string(value)))
    }

    fn flag(&mut self, key: &str, value: bool) -> &mut Self {
        self.maybe(key, value.then_some(true))
    }

    pub fn inline(&self) -> String {
        if self.0.is_empty() { "{}".into() } else { format!("{{ {} }}", self.0.join(", ")) }
    }

    /// A table without keys is left out.
    pub fn table(&self, header: &str) -> String {
        if self.0.is_empty() { String::new() } else { format!("\n{header}\n{}\n", self.0.join("\n")) }
    }
}

/// The shortest text that reads back as the same number.
pub fn number(value: f64) -> String {
    let text = format!("{value:?}");
    text.strip_suffix(".0").filter(|whole| *whole != "-0").unwrap_or(&text).into()
}

fn color(rgb: u32) -> String {
    format!("\"#{:06x}\"", rgb & crate::color::RGB)
}

fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// The one absolute name of a file or folder, as far as it exists.
fn real(path: &Path) -> Result<PathBuf> {
    let path = Path::new(".").join(path);
    path.canonicalize().or_else(|_| std::path::absolute(&path)).map_err(|cause| Error::in_file(&path, cause))
}

/// How textures are written: built-in ones by name, and files by their number in `textures`.
pub struct Names {
    folder: PathBuf,
    list: Vec<String>,
    numbers: FxHashMap<Texture, usize>,
}

impl Names {
    fn of(&mut self, texture: &Texture) -> Result<String> {
        let path = match texture.source() {
            Source::Builtin(name) => return Ok(string(name)),
            Source::Color(rgb) => return Ok(color(*rgb)),
            Source::Memory => {
                return Err(Error::new("a texture made in memory cannot be written to a map file"));
            }
            Source::File(path) => path,
        };
        if !self.numbers.contains_key(texture) {
            self.list.push(entry(self.path(path)?, texture.sheet()));
            self.numbers.insert(texture.clone(), self.list.len());
        }
        Ok(self.numbers[texture].to_string())
    }

    fn path(&self, path: &Path) -> Result<String> {
        let path = real(path)?;
        let relative = pathdiff::diff_paths(&path, &self.folder).unwrap_or_else(|| path.clone());
        let text = relative.to_str().map(|text| text.replace(std::path::MAIN_SEPARATOR, "/"));
        let text = text.filter(|text| !text.contains('\\'));
        let text = text.ok_or_else(|| Error::in_file(&path, "has a name that a map file cannot hold"))?;
        // A bare word would be taken for a built-in name or a colour.
        Ok(string(&if is_path(&text) && text.contains(['.', '/']) { text } else { format!("./{text}") }))
    }
}

fn entry(path: String, sheet: &Sheet) -> String {
    if *sheet == Sheet::STILL {
        return path;
    }
    let mut keys = Keys::default();
    keys.put("image", path).maybe("rect", sheet.rect.map(|rect| format!("{rect:?}")));
    keys.number("frames", sheet.frames.into(), 1.0).number("fps", sheet.fps, Sheet::STILL.fps);
    keys.number("facings", sheet.facings.into(), 1.0).flag("glow", sheet.glow).inline()
}

pub fn cell(cell: &Cell, names: &mut Names) -> Result<Keys> {
    let (mut keys, plain) = (Keys::default(), Cell::default());
    if let Some(wall) = &cell.wall {
        let mut sides = Keys::default();
        for (side, texture) in SIDES.iter().zip(wall) {
            sides.put(side, names.of(texture)?);
        }
        let is_uniform = wall.iter().all(|side| *side == wall[0]);
        keys.put("wall", if is_uniform { names.of(&wall[0])? } else { sides.inline() });
    }
    let floor = Some(cell.floor.clone()).filter(|floor| *floor != plain.floor);
    let Cell { ceiling, side, roof, pane, door, .. } = cell;
    let textures = [
        ("floor", &floor),
        ("ceiling", ceiling),
        ("side", side),
        ("roof", roof),
        ("pane", pane),
        ("door", door),
    ];
    for (key, texture) in textures {
        keys.maybe(key, texture.as_ref().map(|texture| names.of(texture)).transpose()?);
    }
    keys.number("floor_height", cell.floor_height, plain.floor_height);
    keys.number("ceiling_height", cell.ceiling_height, plain.ceiling_height);
    keys.maybe("top", cell.top.map(number)).number("light", cell.light, plain.light);
    keys.maybe("along", cell.along.map(|axis| string(if axis == Axis::X { "x" } else { "y" })));
    keys.maybe("lock", cell.lock.as_deref().map(string))
        .flag("push", cell.push)
        .maybe("lift", cell.lift.map(number));
    Ok(keys)
}

fn thing(thing: &Thing, names: &mut Names) -> Result<Keys> {
    let (mut keys, plain) = (Keys::default(), Thing::new(thing.sprite.clone(), thing.x, thing.y));
    keys.put("sprite", names.of(&thing.sprite)?).put("x", number(thing.x)).put("y", number(thing.y));
    keys.maybe("z", thing.z.map(number)).number("height", thing.height, plain.height);
    keys.number("heading", thing.heading, plain.heading).number("opacity", thing.opacity, plain.opacity);
    keys.maybe("frame", thing.frame).flag("solid", thing.solid).number("radius", thing.radius, plain.radius);
    keys.text("kind", &thing.kind).text("name", &thing.name);
    Ok(keys)
}

fn light(light: &Light) -> Keys {
    let (mut keys, plain) = (Keys::default(), Light::new(light.x, light.y));
    keys.put("x", number(light.x)).put("y", number(light.y)).maybe("z", light.z.map(number));
    keys.color("color", light.color, plain.color).number("radius", light.radius, plain.radius);
    keys.number("intensity", light.intensity, plain.intensity);
    keys
}

fn atmosphere(air: &Atmosphere) -> Keys {
    let (mut keys, plain) = (Keys::default(), Atmosphere::default());
    keys.color("ambient", air.ambient, plain.ambient).color("fog", air.fog, plain.fog);
    keys.number("fog_distance", air.fog_distance, plain.fog_distance);
    keys
}

fn sky(sky: &Sky, names: &Names) -> Result<Keys> {
    let (source, options) =
        sky.origin().ok_or_else(|| Error::new("a sky made in memory cannot be written to a map file"))?;
    let (mut keys, plain) = (Keys::default(), Sky::default());
    let image = match Sky::builtin_names().find(|name| Path::new(name) == source) {
        Some(name) => string(name),
        None => names.path(source)?,
    };
    keys.put("image", image).maybe("layout", options.layout.map(|layout| string(layout.name())));
    keys.maybe("convention", options.convention.map(|convention| string(convention.name())));
    keys.put("filter", string(sky.filter.name()));
    let repeat = sky.repeat.clamp(*limits::SKY_REPEAT.start(), *limits::SKY_REPEAT.end());
    keys.number("repeat", repeat.into(), plain.repeat.into()).number("horizon", sky.horizon, plain.horizon);
    keys.number("rotate", sky.rotate, plain.rotate).number("drift", sky.drift, plain.drift);
    keys.maybe(
        "distance",
        sky.distance.filter(|distance| distance.is_finite() && *distance > 0.0).map(number),
    );
    Ok(keys)
}
