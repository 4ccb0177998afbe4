//! What each object becomes: the start, a light, a thing, a shape, or a warning.

use super::context::Context;
use super::game;
use super::grids::WHOLE_TILES;
use super::layers::Layer;
use super::object::{Object, Templates};
use super::outline::outline;
use super::properties::Properties;
use super::roles::Role;
use crate::error::{Problem, check_range, quote};
use crate::format::native::cell_keys::{self, CELL_KEYS};
use crate::format::native::item::Table;
use crate::format::native::rules::level::with_sprite;
use crate::format::native::scenery::{self, LIGHT_KEYS, THING_KEYS};
use crate::format::native::shapes::{self, SIDES};
use crate::format::words::is_one_of;
use crate::grid::cell_at;
use crate::limits;
use crate::map::rules::Kind;
use crate::map::trigger::Occasion;
use crate::map::{CellKey, Light, Map, Name, Shape, Start, Thing};
use crate::math::Point;
use crate::reach::start;
use crate::sorting::Arrange;
use crate::texture::Texture;

/// What the map cannot hold until all of it is known.
#[derive(Default)]
pub struct Placed<'a> {
    pub start: Option<(&'a str, Start)>,
    /// For each of the map's shapes, and of its things.
    pub shapes: Vec<&'a str>,
    pub things: Vec<&'a str>,
    points: usize,
}

struct Furnisher<'a, 'm> {
    map: &'m mut Map,
    context: &'m mut Context<'a>,
    placed: Placed<'a>,
    /// Whether the start so far is named as one, which counts for more than a class.
    is_start_named: bool,
    /// Whether the map or its game has a trigger or a patrol.
    needs_places: bool,
    /// Whether any trigger is on `cross`. Only then is a named line more than a place.
    has_crossings: bool,
}

/// `corner` is where the grid's lies among Tiled's cells.
pub fn place<'a>(
    layers: &[Layer<'a>],
    corner: Point,
    map: &mut Map,
    context: &mut Context<'a>,
) -> Option<Placed<'a>> {
    let (report, mut templates) = (context.report, Templates::default());
    let needs_places = game::needs_places(layers, &context.book.rules);
    let has_crossings = context.book.rules.triggers.iter().any(|trigger| trigger.on == Occasion::Cross)
        || game::has_crossing_objects(layers);
    let mut furnisher = Furnisher {
        map,
        context,
        placed: Placed::default(),
        is_start_named: false,
        needs_places,
        has_crossings,
    };
    for (layer, element) in
        layers.iter().flat_map(|layer| layer.element.all("object").map(move |it| (layer, it)))
    {
        let object = Object::new(element, layer, corner, &mut templates, furnisher.context);
        furnisher.add(object, layer);
        let Furnisher { map: Map { things, lights, shapes, .. }, placed, .. } = &furnisher;
        let counts = [
            ("things", things.len(), limits::THINGS),
            ("lights", lights.len(), limits::LIGHTS),
            ("shapes", shapes.len(), limits::SHAPES),
            ("points", placed.points, limits::POINTS),
        ];
        if let Some((what, _, limit)) = counts.into_iter().find(|(_, count, limit)| count > limit) {
            return report.refuse_at(
                element.place,
                Problem::too_large(format!("there are more than the limit of {limit} {what}")),
            );
        }
    }
    Some(furnisher.placed)
}

/// Takes out some keys. An object's position is never a property.
fn take<'a>(properties: &mut Properties<'a>, keys: &[&str]) -> Properties<'a> {
    properties.take(&keys.iter().copied().filter(|key| !matches!(*key, "x" | "y")).collect::<Vec<_>>())
}

impl<'a> Furnisher<'a, '_> {
    fn add(&mut self, mut object: Object<'a>, layer: &Layer<'a>) {
        let (mut rest, report) = (std::mem::take(&mut object.properties), self.context.report);
        let (role, is_tiled) = self.role(&object, layer, &rest);
        // A thing that is a trigger too keeps the marks that the trigger takes.
        let marks = rest.clone().take(&["skills"]);
        game::trigger(&mut object.name, object.place, &mut rest, self.context);
        let book = &self.context.book;
        let kind = book.kind(&object.class).filter(|_| object.form() == "point");
        let is_drawn = kind.is_some_and(|kind| kind.has_sprite);
        // An object with nothing but a name is a place for triggers and patrols, or an unseen thing of its kind.
        let is_place =
            (self.needs_places || kind.is_some()) && !object.name.is_empty() && object.form() != "text";
        let is = |names| is_one_of(&object.name, names) || is_one_of(&object.class, names);
        let (glow, is_light) = (rest.take_table("light"), object.gid.is_none() && is(&["light"]));
        let what = if is(&["player", "start"]) {
            self.start(&object, &rest.take(&["z", "heading"]));
            "the start"
        } else if let Some(role) =
            role.filter(|_| is_tiled && (object.gid.is_some() || !is_light && glow.is_empty()))
        {
            if !glow.is_empty() {
                self.light(&object, &glow);
            }
            let keys = shape_keys(&object, &mut rest, Some(role), [true, false]).unwrap_or_default();
            self.tile(&object, role, &keys);
            &format!("a {}", role.name())
        } else if object.gid.is_some() || rest.has("sprite") || is_drawn {
            let keys = take(&mut rest, &THING_KEYS).under(&marks);
            if is_one_of(&object.class, &["light"]) {
                self.light(&object, &take(&mut rest, &LIGHT_KEYS).under(&glow));
            } else if !glow.is_empty() {
                self.light(&object, &glow);
            }
            if let Some(tile) =
                object.gid.and_then(|gid| self.context.tilesets.tile(gid)).filter(|_| !keys.has("solid"))
            {
                tile.warn_of_collision(false, "give the tile the properties `solid` and `radius`", report);
            }
            self.thing(&object, &keys, object.opacity);
            "a thing"
        } else if is_light || !glow.is_empty() {
            self.light(&object, &take(&mut rest, &LIGHT_KEYS).under(&glow));
            "a light"
        } else if let Some(keys) = shape_keys(&object, &mut rest, role, [is_place, self.has_crossings]) {
            self.shape(&object, &keys, None);
            "a shape"
        } else if is_place {
            if object.form() == "polyline" {
                let problem =
                    format!("the polyline {} is only a place at its first point", quote(&object.name));
                let help = "to make it a line, give it two points and the class `line`";
                report.add_once(object.place, Problem::note(problem).help(help));
            }
            self.thing(&object, &rest.take(&["z"]), 0.0);
            "a place"
        } else {
            let label = [&object.name, &object.class].into_iter().find(|label| !label.is_empty());
            let label =
                label.map_or_else(|| format!("in the layer {}", quote(layer.name())), |label| quote(label));
            let problem = Problem::warning(format!("the {} object {label} is left out", object.form()));
            let help =
                "give it a tile, a `sprite` or cell keys, or a class such as `wall`, `light` or `player`";
            return report.add_once(object.place, problem.help(help));
        };
        rest.warn_unused(what, &object.inherited, report);
    }

    /// What an object is built as, by a property, its class or else its layer's name. It comes with whether the
    /// object stands for a tile, as a tile object does, or a rectangle on a layer of doors or panes.
    fn role(&mut self, object: &Object, layer: &Layer, properties: &Properties) -> (Option<Role>, bool) {
        let mut flags = properties.clone();
        let stated =
            Role::ALL.into_iter().find(|role| flags.take_flag(role.name())).or(Role::named(&object.class));
        let has_any = |keys: &[&str]| keys.iter().any(|key| properties.has(key));
        let is_bare = object.class.is_empty() && !has_any(&["wall", "door", "pane", "void", "outline"]);
        // An outline that holds a trigger is that one's place.
        let is_part = is_bare && (object.gid.is_some() || !has_any(&["on"]));
        let role = stated.or(Role::named(layer.name()).filter(|_| is_part));
        let is_thing = has_any(&["sprite", "kind"]) || self.context.book.kind(&object.class).is_some();
        let is_tiled = role.is_some_and(|role| match object.gid {
            _ if is_thing => false,
            // A picture with holes is a torch on a wall, and not the wall.
            Some(gid) => role.is_leaf() || self.context.picture(gid).is_opaque(),
            None => role.is_leaf() && stated.is_none() && object.form() == "rectangle",
        });
        (role, is_tiled)
    }

    /// A door or a pane of about a cell's size is that cell's, as if it were painted there. The rest are shapes.
    fn tile(&mut self, object: &Object<'a>, role: Role, keys: &Properties) {
        let (report, picture) = (self.context.report, object.gid.map(|gid| self.context.picture(gid)));
        if let Some(tile) = object.gid.and_then(|gid| self.context.tilesets.tile(gid)) {
            tile.warn_of_collision(role.is_solid(), WHOLE_TILES, report);
        }
        let (x, y) = cell_at(object.middle());
        let under = object.base.map_or(self.map.cell(x, y), |base| self.map.storey_cell(base, x, y)).cloned();
        let fits = role.is_leaf() && object.size.iter().all(|side| (side - 1.0).abs() <= 0.25);
        let Some(under) = under.filter(|_| fits) else {
            return self.shape(object, keys, picture.map(|picture| (role, picture)));
        };
        self.warn_of_opacity(object);
        keys.attempt(object.place, report, |table| {
            let cleared = [CellKey::Wall(None), CellKey::Top(None), CellKey::Door(None), CellKey::Pane(None)];
            let own = cell_keys::overrides(table, &mut self.context.textures);
            let cell = Some(under.with(&cleared).with(picture.map(|it| role.key(it)).as_slice()).with(&own));
            table.validate(match object.base {
                Some(base) => self.map.set_storey_cell(base, x, y, cell),
                None => self.map.set_cell(x, y, cell),
            })
        });
    }

    fn warn_of_opacity(&self, object: &Object) {
        if object.opacity < 1.0 {
            let problem = Problem::warning("the opacity of an object that is no thing is left out");
            self.context
                .report
                .add_once(object.place, problem.help("give its texture an image that is partly clear"));
        }
    }

    /// The height that `z` means, and without it, on a storey, `rise` above the floor.
    fn height(&self, object: &Object, z: Option<f64>, rise: f64) -> Option<f64> {
        let (x, y) = cell_at(object.middle());
        let floor = |base| self.map.storey_cell(base, x, y).map_or(0.0, |cell| cell.floor_height);
        object.base.map(|base| base + z.unwrap_or_else(|| floor(base) + rise)).or(z)
    }

    fn position(&self, object: &Object, table: Table) -> Option<Point> {
        let [x, y] = object.middle();
        table.item.accept(check_range("x", x, 0.0..=self.map.width() as f64))?;
        table.item.accept(check_range("y", y, 0.0..=self.map.height() as f64)).map(|()| [x, y])
    }

    /// Its rotation is the heading, if it has one.
    fn start(&mut self, object: &Object<'a>, keys: &Properties) {
        let (report, [x, y], is_named) =
            (self.context.report, object.middle(), is_one_of(&object.name, &["player", "start"]));
        let number =
            |key, range| keys.attempt(object.place, report, |table| table.get(key)?.number_in(range));
        let view = || {
            start::facing_longest_view(
                &self.map.cells,
                (x as usize).min(limits::GRID_SIDE),
                (y as usize).min(limits::GRID_SIDE),
            )
        };
        let heading =
            number("heading", limits::ANGLE).or(Some(object.rotation).filter(|&degrees| degrees != 0.0));
        let heading = heading.map_or_else(|| view().heading, |degrees| degrees.rem_euclid(360.0));
        let z = self.height(object, number("z", limits::COORDINATE), 0.0);
        let mut start = Some((object.place, Start { x, y, heading, z }));
        if self.placed.start.is_none() || is_named && !self.is_start_named {
            (start, self.is_start_named) = (std::mem::replace(&mut self.placed.start, start), is_named);
        }
        if let Some((place, _)) = start {
            report.add_at(place, Problem::warning("another object marks the start, so this one is left out"));
        }
    }

    fn thing(&mut self, object: &Object<'a>, keys: &Properties, opacity: f64) {
        let thing = keys.attempt(object.place, self.context.report, |table| {
            let [x, y] = self.position(object, table)?;
            let kind = table.get("kind").and_then(|kind| kind.value.as_str()).unwrap_or(&object.class);
            let sprite = table.get("sprite").map(|sprite| self.context.textures.read(sprite));
            let mut plain = match sprite.or_else(|| object.gid.map(|gid| self.context.picture(gid))) {
                Some(sprite) => with_sprite(kind, sprite, &self.context.book),
                None => self
                    .context
                    .book
                    .kind(kind)
                    .map_or_else(|| Kind::new(kind).thing, |kind| kind.thing.clone()),
            };
            (plain.x, plain.y, plain.opacity) = (x, y, plain.opacity * opacity);
            plain.height = if object.gid.is_some() { object.size[1] } else { plain.height };
            plain.heading =
                if object.rotation == 0.0 { plain.heading } else { object.rotation.rem_euclid(360.0) };
            if !object.name.is_empty() {
                plain.name.clone_from(&object.name);
            }
            let thing = scenery::thing(table, plain, &self.context.book)?;
            let thing = Thing { z: self.height(object, thing.z, 0.0), ..thing };
            table.validate(thing.validate()).map(|()| thing)
        });
        self.placed.things.extend(thing.as_ref().map(|_| object.place));
        self.map.things.extend(thing);
    }

    /// An ellipse shows how far it reaches.
    fn light(&mut self, object: &Object, keys: &Properties) {
        let light = keys.attempt(object.place, self.context.report, |table| {
            let [x, y] = self.position(object, table.item.table(&LIGHT_KEYS)?)?;
            let mut plain = Light::new(x, y);
            plain.name = Name::new(&object.name).unwrap_or(plain.name);
            if object.form() == "ellipse" {
                plain.radius = object.size[0].max(object.size[1]) / 2.0;
            }
            let light = scenery::light(table, plain)?;
            let light = Light { z: self.height(object, light.z, Light::DEFAULT_HEIGHT), ..light };
            table.validate(light.validate()).map(|()| light)
        });
        self.map.lights.extend(light);
    }

    fn shape(&mut self, object: &Object<'a>, keys: &Properties, tile: Option<(Role, Texture)>) {
        if Role::ALL.iter().any(|role| keys.has(role.name())) || tile.is_some() {
            self.warn_of_opacity(object);
        }
        let shape = keys.attempt(object.place, self.context.report, |table| {
            let mut shape = Shape { base: object.base, ..Shape::new(Vec::new()) };
            shapes::read_keys(table, &mut shape, &mut self.context.textures);
            let picture = tile.filter(|(role, _)| !keys.has(role.name()));
            shape.keys.extend(picture.map(|(role, picture)| role.key(picture)));
            shape.keys.arrange_by_key(CellKey::name);
            let sides = table.get("sides").map_or(Some(SIDES), |sides| sides.count_in(3..=1024))?;
            shape.points = outline(object, shape.leaf().is_some(), sides);
            self.placed.points += shape.points.len();
            table.validate(shape.validate([self.map.width(), self.map.height()])).map(|()| shape)
        });
        self.placed.shapes.extend(shape.as_ref().map(|_| object.place));
        self.map.shapes.extend(shape);
    }
}

/// Takes out the keys of a shape, if the object has an outline and a key or a class that makes it one.
fn shape_keys<'a>(
    object: &Object<'a>,
    properties: &mut Properties<'a>,
    role: Option<Role>,
    [is_place, has_crossings]: [bool; 2],
) -> Option<Properties<'a>> {
    let mut keys = properties.take(&[&CELL_KEYS[..], &["void", "outline", "sides"]].concat());
    let ends = (object.form() == "polyline").then(|| (object.points().next(), object.points().last()));
    let is_line = ends.is_some_and(|(first, last)| first != last);
    role.inspect(|role| _ = keys.take_flag(role.name()));
    match role {
        Some(_) if object.gid.is_some() => {}
        Some(role) => keys.suggest(
            role.name(),
            ["brick", "flagstone", "planks", "door", "glass"][role as usize],
            object.place,
        ),
        None if is_one_of(&object.class, &["void"]) => keys.suggest("void", "true", object.place),
        None => {}
    }
    // A line has no inside, so its wall is an opaque pane.
    if is_line {
        keys.rename("wall", "pane");
        keys.rename("top", "ceiling_height");
    }
    let is_shape = CELL_KEYS.iter().chain(&["void", "outline"]).any(|key| *key != "name" && keys.has(key));
    if !object.name.is_empty() && object.name.len() <= limits::NAME_BYTES {
        keys.suggest("name", &object.name, object.place);
    }
    let is_crossed = (has_crossings || is_one_of(&object.class, &["line"])) && object.points().count() == 2;
    Some(keys).filter(|_| {
        (is_shape || is_place && (!is_line || is_crossed)) && !matches!(object.form(), "point" | "text")
    })
}
