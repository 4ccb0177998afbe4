//! Looking up the names that a file's rules use.

use std::collections::BTreeMap;

use super::book::Reference;
use super::sets::Trials;
use crate::error::{Problem, quote};
use crate::format::Purpose;
use crate::format::native::cell_keys::{SINKING_WALL, is_wall_with_lift};
use crate::format::report::{Report, suggest};
use crate::grid::cell_at;
use crate::map::rules::Rules;
use crate::map::sort::Sort;
use crate::map::trigger::Action;
use crate::map::{Cell, CellKey, Map, Placing, Shape};

/// What has one name in a level, or may come to have it.
#[derive(Default)]
struct Bearers {
    /// The cells, shapes and things that have it from the start.
    places: usize,
    is_mortal: bool,
    is_mover: bool,
    is_removable: bool,
    is_settable: bool,
}

/// A level, with the built-in rules beneath its own.
pub struct Scope<'a> {
    map: &'a Map,
    rules: Rules,
    names: BTreeMap<String, Bearers>,
    trials: Trials<'a>,
}

impl<'a> Scope<'a> {
    pub fn new(map: &'a Map, rules: Rules, purpose: Purpose) -> Self {
        let mut names = BTreeMap::<String, Bearers>::new();
        let mut note =
            |name: &str, places: usize, [is_mortal, is_mover, is_removable, is_settable]: [bool; 4]| {
                if !name.is_empty() {
                    let all = names.entry(name.into()).or_default();
                    all.places += places;
                    (all.is_mortal, all.is_mover) = (all.is_mortal | is_mortal, all.is_mover | is_mover);
                    (all.is_removable, all.is_settable) =
                        (all.is_removable | is_removable, all.is_settable | is_settable);
                }
            };
        let moves = |keys: &[CellKey]| {
            keys.iter().any(|key| {
                matches!(key, CellKey::Door(Some(_)) | CellKey::Lift(Some(_)) | CellKey::Push(true))
            })
        };
        for (_, cells) in map.grids() {
            for (cell, uses) in cells.kinds.iter().zip(cells.uses()).filter(|(_, uses)| *uses > 0) {
                note(
                    &cell.name,
                    uses as usize,
                    [false, cell.door.is_some() || cell.lift.is_some() || cell.push, false, true],
                );
            }
        }
        // A shape that only names a cell's door names that door.
        map.shapes.iter().for_each(|shape| {
            note(shape.name(), 1, [false, moves(&shape.keys) || shape.leaf().is_none(), false, true])
        });
        let is_mortal = |kind: &str| rules.kinds.get(kind).is_some_and(|kind| kind.health.is_some());
        map.things
            .iter()
            .for_each(|thing| note(&thing.name, 1, [is_mortal(&thing.kind), false, true, false]));
        rules
            .kinds
            .values()
            .for_each(|kind| note(&kind.thing.name, 0, [kind.health.is_some(), false, true, false]));
        let others = map
            .lights
            .iter()
            .map(|light| light.name.as_str())
            .chain(rules.sounds.iter().map(|sound| &*sound.name));
        others.for_each(|name| note(name, 0, [false, false, true, false]));
        for action in rules.triggers.iter().flat_map(|trigger| &trigger.actions) {
            let Action::Set(name, keys) = action else { continue };
            keys.iter().for_each(|key| {
                if let CellKey::Name(new) = key {
                    note(new, 0, [false, true, false, true])
                }
            });
            if moves(keys) {
                note(name, 0, [false, true, false, false]);
            }
        }
        Self { map, rules, names, trials: Trials::new(map, purpose) }
    }

    /// What is wrong with a reference in this level. It comes with whether the name is there at all.
    fn fault(&self, Reference { sort, name, .. }: &Reference, levels: &[String]) -> Option<(bool, Problem)> {
        let lacking = |what: &str, known: &mut dyn Iterator<Item = &str>| {
            let known: Vec<_> = known.collect();
            let problem = Problem::error(format!("there is no {what} {}", quote(name)));
            Some((false, if known.is_empty() { problem } else { problem.help(suggest(name, known)) }))
        };
        let unfit = |holds: bool, fault: &str| {
            (!holds).then(|| (true, Problem::error(format!("{} {fault}", quote(name)))))
        };
        match sort {
            Sort::Spawned | Sort::Projectile => match self.rules.kinds.get(name) {
                None => lacking("kind", &mut self.rules.kinds.keys().map(String::as_str)),
                Some(kind) => unfit(kind.has_sprite, "needs a `sprite` for this").or(unfit(
                    kind.speed > 0.0 || *sort != Sort::Projectile,
                    "needs a `speed` to be a projectile",
                )),
            },
            Sort::Weapon if self.rules.weapon(name).is_some() => None,
            Sort::Weapon => lacking("weapon", &mut self.rules.weapons.iter().map(|weapon| &*weapon.name)),
            Sort::Level if levels.contains(name) => None,
            Sort::Level if levels.is_empty() => unfit(
                false,
                "is no level of this map; to play one level of a game, give the game's file and `--level N`",
            ),
            Sort::Level => lacking("level", &mut levels.iter().map(String::as_str)),
            _ => {
                let Some(bearers) = self.names.get(name) else {
                    return lacking(
                        "cell, shape, thing or light with the name",
                        &mut self.names.keys().map(String::as_str),
                    );
                };
                let hinted = |(is_there, problem): (bool, Problem)| match self.naming_hint(name) {
                    Some(hint) => (is_there, problem.help(hint)),
                    None => (is_there, problem),
                };
                match sort {
                    Sort::Mortal => {
                        unfit(bearers.is_mortal, "is the name of no thing that has `health`").map(hinted)
                    }
                    Sort::Mover if self.is_walled_lift(name) => {
                        unfit(false, "is a `wall`, which a `lift` does not move")
                            .map(|(is_there, problem)| (is_there, problem.help(SINKING_WALL)))
                    }
                    Sort::Mover => unfit(bearers.is_mover, "is the name of no door, lift or push wall"),
                    Sort::Removable => unfit(
                        bearers.is_removable,
                        "is the name of no thing, light or sound; `set` changes cells",
                    )
                    .map(hinted),
                    Sort::Destination => unfit(
                        bearers.places == 1
                            || bearers.places == 0
                                && self.rules.kinds.values().any(|kind| kind.thing.name == *name),
                        &format!(
                            "is the name of {} places, but a teleport leads to just one",
                            bearers.places
                        ),
                    ),
                    Sort::Settable(keys) => unfit(bearers.is_settable, "is the name of no cell or shape")
                        .or_else(|| {
                            unfit(
                                false,
                                &format!("cannot take these keys: {}", self.misfit(name, keys)?.summary()),
                            )
                        }),
                    Sort::Movable(planes) => unfit(bearers.is_settable, "is the name of no cell or shape")
                        .or_else(|| unfit(false, self.lacking_plane(name, *planes)?)),
                    Sort::Line => {
                        unfit(self.has_line(name), "is the name of no line").map(|(is_there, it)| {
                            (
                                is_there,
                                it.help(
                                    "name a pane, a door or a shape of two `points`; an area takes `enter`",
                                ),
                            )
                        })
                    }
                    _ => None,
                }
            }
        }
    }

    /// The keys of the cells of a name, and of its shapes. There are none if a `set` may change what those are.
    fn fixed_parts(&self, name: &str) -> Option<(Vec<&Cell>, Vec<&Shape>)> {
        let is_changed = |action: &Action| matches!(action, Action::Set(own, keys) if own == name || CellKey::new_name(keys) == Some(name));
        let cells = self.map.grids().flat_map(|(_, cells)| &cells.kinds).filter(|cell| cell.name == name);
        let shapes = self.map.shapes.iter().filter(|shape| shape.name() == name);
        let mut actions = self.rules.triggers.iter().flat_map(|trigger| &trigger.actions);
        (!actions.any(is_changed)).then(|| (cells.collect(), shapes.collect()))
    }

    fn has_line(&self, name: &str) -> bool {
        self.fixed_parts(name).is_none_or(|(cells, shapes)| {
            cells.iter().any(|cell| cell.leaf().is_some()) || shapes.iter().any(|shape| shape.is_line())
        })
    }

    /// Why nothing of a name has one of some planes, if that is sure.
    fn lacking_plane(&self, name: &str, planes: [bool; 3]) -> Option<&'static str> {
        let (cells, shapes) = self.fixed_parts(name)?;
        let areas: Vec<_> = shapes.into_iter().filter(|shape| !shape.is_line()).collect();
        // A shape may lie over anything, and may lay anything over a cell.
        let is_wall = |shape: &&Shape| shape.keys.iter().any(|key| matches!(key, CellKey::Wall(Some(_))));
        let is_bare = self.map.shapes.iter().all(Shape::is_line);
        let any = |has: fn(&Cell) -> bool| cells.iter().any(|cell| !is_bare || has(cell));
        match planes {
            [false, false, false] => None,
            _ if cells.is_empty() && areas.is_empty() => Some("is a line, which `open` and `close` move"),
            [true, ..] if !any(|cell| cell.wall.is_none()) && areas.iter().all(is_wall) => {
                Some("is a `wall`, which has no floor; move its `top`, or make it a high floor with a `side`")
            }
            [_, true, _] if !any(Cell::has_slab) && areas.is_empty() => Some("has no `ceiling` to move"),
            [.., true] if !any(|cell| cell.has_slab() || cell.wall.is_some()) && areas.is_empty() => {
                Some("has no `wall` or `ceiling`, and so no `top` to move")
            }
            _ => None,
        }
    }

    /// How to name a thing, if one stands in a cell or a shape that has been named in its place.
    fn naming_hint(&self, name: &str) -> Option<String> {
        let shapes = self.map.shapes.iter().filter(|shape| shape.name() == name);
        let middles: Vec<_> = shapes.map(|shape| shape.middle()).take(100).collect();
        self.map.things.iter().filter(|thing| thing.name != name && !thing.kind.is_empty()).find_map(|thing| {
            let (x, y) = cell_at([thing.x, thing.y]);
            let is_in_cell = self.map.grids().any(|(_, cells)| cells.get(x, y).is_some_and(|it| it.name == name));
            let place = is_in_cell.then_some("cell").or(middles.contains(&[thing.x, thing.y]).then_some("shape"))?;
            Some(format!(
                "that names the {place}, not the thing in it; write `thing = {{ kind = {:?}, name = {name:?} }}`",
                thing.kind
            ))
        })
    }

    /// Whether all that has a name is a wall, some with a `lift`, and stays one.
    fn is_walled_lift(&self, name: &str) -> bool {
        let cells = || self.map.grids().flat_map(|(_, cells)| &cells.kinds).filter(|cell| cell.name == name);
        let shapes = || self.map.shapes.iter().filter(|shape| shape.name() == name);
        let mut actions = self.rules.triggers.iter().flat_map(|trigger| &trigger.actions);
        let frees = |key: &CellKey| matches!(key, CellKey::Wall(None) | CellKey::Push(true));
        (cells().any(|cell| cell.lift.is_some()) || shapes().next().is_some())
            && cells().all(|cell| cell.wall.is_some() && !cell.push)
            && shapes().all(|shape| is_wall_with_lift(&shape.keys))
            && !actions.any(|action| matches!(action, Action::Set(_, keys) if keys.iter().any(frees)))
    }

    /// Why some keys do not suit the cells or the shapes of a name.
    fn misfit(&self, name: &str, keys: &[CellKey]) -> Option<crate::Error> {
        let cells = self.map.grids().flat_map(|(base, cells)| {
            let placing = if base.is_some() { Placing::Storey } else { self.map.ground_placing() };
            cells
                .kinds
                .iter()
                .filter(|cell| cell.name == name)
                .map(move |cell| cell.with(keys).validate(placing))
        });
        let shapes = self.map.shapes.iter().filter(|shape| shape.name() == name);
        cells
            .chain(shapes.map(|shape| shape.with(keys).validate([self.map.width(), self.map.height()])))
            .find_map(Result::err)
            .or_else(|| self.trials.fault(name, keys, &self.rules))
    }
}

/// Reports each reference that none of some levels has, or that does not suit one which has it.
pub fn check(references: &[Reference], scopes: &[Scope], levels: &[String], report: &Report) {
    for reference in references.iter().take_while(|_| !report.is_full()) {
        // Where a trigger does not apply, it is enough that the name is there.
        let applies = |scope: &Scope| reference.at.as_ref().is_none_or(|at| scope.names.contains_key(at));
        let fault = |scope: &Scope| {
            scope.fault(reference, levels).filter(|(is_there, _)| !is_there || applies(scope))
        };
        let faults: Vec<_> = scopes.iter().map(fault).collect();
        let is_lacking = faults.iter().all(|fault| matches!(fault, Some((false, _))));
        if let Some((_, problem)) = faults.into_iter().flatten().find(|(is_there, _)| *is_there || is_lacking)
        {
            report.add_at(&report.text[reference.span.clone()], problem);
        }
    }
}
