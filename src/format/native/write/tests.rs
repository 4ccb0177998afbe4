//! Any map survives being written and read. The maps are made from the declarations, so a new key is covered at once.

use std::sync::Arc;

use fastrand::Rng;

use crate::files::Assets;
use crate::format::native;
use crate::format::report::{Purpose, Report};
use crate::format::text::playable;
use crate::map::face::{Bar, Face, Font, Part};
use crate::map::form::Form;
use crate::map::key::{Keyed, TableKey};
use crate::map::moves::{Aim, Mark};
use crate::map::rules::{Ambience, Kind, Player, Rules, Screen, Weapon};
use crate::map::skill::Skill;
use crate::map::trigger::{Action, Occasion, Trigger};
use crate::map::value::{Field, Value};
use crate::map::{Cell, CellKey, Facade, Light, Map, Shape, Slope, Thing};
use crate::sky::{Sky, SkyOptions};
use crate::sound::Sound;
use crate::texture::{Placement, Sheet, Texture, builtin};
use crate::world::terrain::Terrain;

struct Maker(Rng);

impl Maker {
    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.0.usize(..all.len())]
    }

    fn some<T, C: FromIterator<T>>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> C {
        (0..self.0.u8(..4)).map(|_| make(self)).collect()
    }

    fn until<T>(&mut self, mut make: impl FnMut(&mut Self) -> Option<T>) -> T {
        (0..10_000).find_map(|_| make(self)).expect("some are valid")
    }

    fn name(&mut self) -> String {
        self.pick(&["key", "exit", "a.b", "two words", "12", "false", "é\"'\\", "\n\0\u{7f}"]).into()
    }

    fn number(&mut self, low: f64, high: f64) -> f64 {
        let any = self.0.f64() * 4.0 - 1.0;
        self.pick(&[any, any, any.round() + 0.0, any * 1e-9, low, high]).clamp(low, high)
    }

    fn cut(&mut self) -> Texture {
        self.until(|it| {
            let (image, source) = builtin::image("brick")?;
            let sheet = it.filled(Sheet::STILL, &[]);
            Texture::cut(&image, sheet, source).ok()?.restyled(sheet, it.filled(Placement::PLAIN, &[])).ok()
        })
    }

    fn texture(&mut self) -> Texture {
        let name = self.pick(&["brick", "grate", "key"]);
        match self.0.u8(..12) {
            0 => self.cut(),
            1..4 => Texture::from_color(self.0.u32(..1 << 24)),
            _ => builtin::named(name).unwrap(),
        }
    }

    fn sound(&mut self) -> Sound {
        Sound::built_in(self.pick(&["hum", "zap"])).unwrap()
    }

    fn value(&mut self, key: &TableKey) -> Value {
        match &key.form {
            _ if key.is_optional && self.0.u8(..4) == 0 => Value::None,
            Form::FlagOrAuto | Form::Wall | Form::Ceiling if self.0.bool() => Value::None,
            Form::Flag | Form::FlagOrAuto => Value::Flag(self.0.bool()),
            Form::Number(range) => Value::Number(self.number(*range.start(), *range.end())),
            Form::Height => {
                let mut heights = || [(); 4].map(|()| self.number(-9.0, 9.0));
                let ([a, b, c, d], [e, ..]) = (heights(), heights());
                let through = Slope::Through([[0.0, 0.5, a], [4.0, -1.0, b], [e, 20.0, c]]);
                let slopes = [
                    Slope::WestToEast([a, b]),
                    Slope::NorthToSouth([a, b]),
                    through,
                    Slope::Corners([a, b, c, d]),
                ];
                if self.0.bool() { self.pick(&slopes).to_value() } else { Value::Number(a) }
            }
            Form::Aim => {
                let by = if self.0.bool() { 0.0 } else { self.number(-9.0, 9.0) };
                Aim { to: self.pick(&Mark::ALL), by }.to_value()
            }
            Form::Positive => Value::Number(self.number(1e-9, 1e300)),
            Form::Count(range) => {
                let any = self.0.u32(range.clone());
                Value::Count(self.pick(&[any, *range.start(), *range.end(), (*range.end()).min(2)]))
            }
            Form::Pair => [(); 2].map(|()| self.number(0.5, 9.0)).to_value(),
            Form::Rect => [self.0.u32(..8), 0, 16, 8].to_value(),
            Form::Turn => Value::Count(self.0.u32(..4)),
            Form::Color => Value::Count(self.0.u32(..1 << 24)),
            Form::Choice(names) => Value::Text(self.pick(names).into()),
            Form::Text | Form::Name | Form::Words | Form::Reference(_) => Value::Text(self.name()),
            Form::Amounts(range) => {
                Value::Amounts(self.some(|it| (it.name(), it.number(*range.start(), *range.end()))))
            }
            Form::Names(_) | Form::References(..) => Value::List(self.some(|it| Value::Text(it.name()))),
            Form::Items => Value::Items(self.some(|it| (it.name(), it.0.u32(..9)))),
            Form::Texture | Form::Ceiling | Form::Clouds => Value::Texture(self.texture()),
            Form::Wall => [(); 4].map(|()| self.texture()).to_value(),
            Form::Outline => Value::List(self.some(|it| Value::Texture(it.texture()))),
            Form::Facade => Some(Box::new(self.filled(Facade::plain(), &[]))).to_value(),
            Form::Icons => Value::Icons(self.some(|it| (it.name(), it.texture()))),
            Form::Sound => Value::Sound(self.sound()),
            Form::Sounds(occasions) => {
                Value::Sounds(self.some(|it| (it.pick(occasions).into(), it.0.bool().then(|| it.sound()))))
            }
            Form::Special => unreachable!("`{}` needs a maker of its own", key.name),
        }
    }

    fn filled<T: Keyed>(&mut self, mut plain: T, kept: &[&str]) -> T {
        for key in plain.keys().iter().filter(|key| !kept.contains(&key.name)) {
            if self.0.bool() {
                plain.set(key.name, self.value(key));
            }
        }
        plain
    }

    /// In the order that they are read in.
    fn cell_keys(&mut self) -> Vec<CellKey> {
        let key = |key: &TableKey| (self.0.u8(..3) == 0).then(|| CellKey::new(key.name, self.value(key)));
        let mut keys: Vec<_> = Cell::KEYS.iter().filter_map(key).collect();
        keys.sort_by_key(CellKey::name);
        keys
    }

    fn thing(&mut self, plain: &Thing, kept: &[&str]) -> Thing {
        self.until(|it| Some(it.filled(plain.clone(), kept)).filter(|thing| thing.validate().is_ok()))
    }

    fn kind(&mut self) -> (String, Arc<Kind>) {
        let name = self.name();
        let mut kind = self.filled(Kind::new(&name), &[]);
        kind.has_sprite = self.0.bool();
        if kind.has_sprite {
            kind.thing.sprite = self.texture();
        }
        kind.thing = self.thing(&kind.thing, &["x", "y", "sprite", "kind"]);
        (name, kind.into())
    }

    fn sky(&mut self) -> Sky {
        self.filled(Sky::load("night", &SkyOptions::default()).unwrap(), &[])
    }

    /// One action, or a question with all its choices.
    fn actions(&mut self) -> Vec<Action> {
        let keys = self.pick(Action::KEYS);
        if keys[0].name != "ask" {
            return vec![self.action(keys)];
        }
        let mut all = vec![Action::Ask(self.name())];
        for _ in 0..self.0.u8(1..4) {
            all.push(Action::Choice(self.name()));
            all.extend(self.some::<_, Vec<_>>(Self::actions).concat());
        }
        [all, vec![Action::Asked]].concat()
    }

    fn action(&mut self, keys: &[TableKey]) -> Action {
        match keys[0].name {
            "wait" if self.0.bool() => Action::Await(self.name()),
            "set" => Action::Set(self.name(), self.cell_keys()),
            "sky" => Action::Sky(self.sky().into()),
            "again" => Action::Again,
            "win" => Action::Win,
            "exit" => Action::Exit(self.0.bool().then(|| self.name())),
            verb => Action::new(verb, keys.iter().map(|key| self.value(key)).collect()),
        }
    }

    fn trigger(&mut self) -> Arc<Trigger> {
        let trigger = self.filled(Trigger::plain(), &[]);
        let at = if trigger.on == Occasion::Start { String::new() } else { self.name() };
        Trigger { at, actions: self.some::<_, Vec<_>>(Self::actions).concat(), ..trigger }.into()
    }

    fn face(&mut self) -> Face {
        let mut face = self.filled(Face::plain(), &[]);
        face.has_crosshair = face.crosshair.is_some() || self.0.bool();
        face.fonts = self.some(|it| (it.name(), it.filled(Font::plain(), &[])));
        let parts = self.some(|it| it.filled(Part::plain(), &[]));
        face.bar = self.0.bool().then(|| Bar { parts, ..self.filled(Bar::plain(), &[]) });
        face
    }

    fn rules(&mut self) -> Rules {
        let mut rules = Rules {
            has_tables: true,
            player: self.until(|it| {
                Some(it.filled(Player::plain(), &[])).filter(|it| it.physique().eye <= it.physique().height)
            }),
            kinds: self.some(Self::kind),
            triggers: self.some(Self::trigger),
            intro: self.0.bool().then(|| self.filled(Screen::plain(), &[])),
            music: self.0.bool().then(|| self.sound()),
            sounds: self.some(|it| {
                let plain = Ambience::plain(it.sound());
                it.filled(plain, &[])
            }),
            skills: ["b", "a.b"].map(|name| self.filled(Skill::plain(name), &[])).into(),
            face: self.face().into(),
            ..Rules::default()
        };
        for name in self.some::<_, Vec<_>>(Self::name) {
            rules.define(self.filled(Weapon::plain(&name), &[]).into());
        }
        rules
    }

    /// The start has the last row to itself.
    fn map(&mut self) -> Map {
        let mut map = Map::new(3, 3).unwrap();
        (map.start.y, map.name, map.sky) = (2.5, self.name(), self.sky());
        (map.start, map.atmosphere) =
            (self.filled(map.start, &["x", "y", "z"]), self.filled(map.atmosphere, &[]));
        for (x, y) in [(0, 0), (1, 0), (2, 0), (0, 1)] {
            self.until(|it| {
                map.set_cell(x, y, Some(Cell::default().with(&it.cell_keys()))).ok()?;
                Terrain::new(&map).ok()
            });
        }
        for is_line in [false, false, false, true] {
            let kept: &[_] =
                if is_line { &["outline", "void"] } else { &["front", "back", "blocks", "muffles"] };
            let shape = self.filled(Shape::new(vec![[1.0, 1.0], [3.0, 1.25], [1.1, 2.0]]), kept);
            map.shapes.push(Shape { keys: if is_line { Vec::new() } else { self.cell_keys() }, ..shape });
            if Terrain::new(&map).is_err() {
                map.shapes.pop();
            }
        }
        map.things = self.some(|it| {
            let plain = Thing::new(it.cut(), it.0.f64(), it.0.f64());
            it.thing(&plain, &["x", "y"])
        });
        map.lights = self.some(|it| it.filled(Light::new(0.0, 1.5), &["x", "y"]));
        map.rules = self.rules().into();
        map
    }
}

fn contents(map: &Map) -> String {
    let Map { name, start, sky, atmosphere, things, lights, shapes, rules, .. } = map;
    let cells: Vec<_> = map.cells.bounds().cells().map(|(x, y)| map.cell(x, y)).collect();
    let sky: Vec<_> = Sky::KEYS.iter().map(|key| sky.get(key.name)).collect();
    let cuts: Vec<_> = things.iter().map(|thing| (thing.sprite.sheet(), thing.sprite.placement())).collect();
    format!("{:#?}", (name, start, sky, atmosphere, things, cuts, lights, shapes, rules, cells))
}

#[test]
fn any_map_survives_being_written_and_read() {
    for seed in 0..150 {
        let map = Maker(Rng::with_seed(seed)).map();
        let text = map.to_toml(".").unwrap();
        // Its rules name what it does not have, which only a replay lets pass.
        let assets = Assets::default();
        let report = Report::new(&text, "any.toml".as_ref(), &assets, None);
        let again = playable((native::read(&report, Purpose::Replay), report.finish().0));
        let again = again.unwrap_or_else(|error| panic!("{error}\n{text}"));
        let (written, read) = (contents(&map), contents(&again));
        let difference = written.lines().zip(read.lines()).find(|(one, other)| one != other);
        assert_eq!(difference, None, "seed {seed}:\n{text}");
    }
}

#[test]
fn each_key_s_help_is_one_sentence() {
    let scenery =
        [Cell::KEYS, Shape::KEYS, Thing::KEYS, Light::KEYS, Sky::KEYS, Sheet::KEYS, Placement::KEYS];
    let rules = [Player::KEYS, Weapon::KEYS, Kind::KEYS, Trigger::KEYS, Ambience::KEYS, Screen::KEYS];
    let face = [Skill::KEYS, Face::KEYS, Font::KEYS, Bar::KEYS, Part::KEYS];
    for TableKey { name, help, .. } in
        scenery.iter().chain(&rules).chain(&face).chain(Action::KEYS).copied().flatten()
    {
        assert!(help.ends_with('.') && !help.contains(". "), "`{name}`: {help}");
    }
}
