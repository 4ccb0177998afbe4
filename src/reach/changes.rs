//! What `set` can make of a level.
//!
//! Triggers may fire in any order, so a place may be in any state that some order of its `set`s gives.

use std::collections::BTreeMap;

use super::explorer::Explorer;
use super::strokes::Order;
use crate::grid::{self, Footprint};
use crate::map::physique::Physique;
use crate::map::rules::Rules;
use crate::map::trigger::Trigger;
use crate::map::{Cell, CellKey, Map, Placing, Shape};
use crate::math::{self, Point};
use crate::sorting::Inserted;

/// The cells that may be compiled for all the versions of a level, and what a shape, a state and a step count as.
const PATIENCE: usize = 24_000_000;
const SHAPE_COST: usize = 200;
const STATE_COST: usize = 4096;
const STEP_COST: usize = 20;

/// The keys that some `set`s leave a place with, in the order of their names.
type State = Vec<CellKey>;

pub struct Changes<'a> {
    map: &'a Map,
    /// Each old name, with one that a `set` gives it.
    renamings: Vec<(&'a str, &'a str)>,
    places: BTreeMap<&'a str, Named<'a>>,
    work: usize,
}

/// All that has one name in the map.
#[derive(Default)]
struct Named<'a> {
    sets: Vec<&'a [CellKey]>,
    states: Vec<State>,
    /// What its sets give in the order that they were found.
    latest: State,
}

fn merged(state: &[CellKey], keys: &[CellKey]) -> State {
    use CellKey::{Damage, Light, LowLight, Name, Period, Roof, Side, Water, WaterHeight, Wave};
    let solid = state.iter().chain(keys).filter(|key| {
        !matches!(key, Side(_) | Roof(_) | Light(_) | Damage(_) | Name(_) | Water(_) | WaterHeight(_))
            && !matches!(key, Wave(_) | LowLight(_) | Period(_))
    });
    solid.map(|key| (key.name(), key.clone())).inserted::<BTreeMap<_, _>>().into_values().collect()
}

impl<'a> Changes<'a> {
    pub fn new(map: &'a Map, rules: &'a Rules) -> Self {
        Self { map, renamings: rules.renamings().collect(), places: BTreeMap::new(), work: 0 }
    }

    /// A name, and those of the cells and shapes that may come to have it.
    pub fn bearers(&self, name: &'a str) -> Vec<&'a str> {
        let (mut names, mut done) = (vec![name], 0);
        while let Some(&name) = names.get(done) {
            for &(old, _) in self.renamings.iter().filter(|(_, new)| *new == name) {
                names.extend((!names.contains(&old)).then_some(old));
            }
            done += 1;
        }
        names
    }

    /// Where a teleport to a name leads, as [`Explorer::arrive`] takes it.
    pub fn destination(&self, name: &'a str) -> Option<(Point, Option<f64>)> {
        let map = self.map;
        let thing = map.things.iter().find(|thing| thing.name == name).map(|it| ([it.x, it.y], it.z));
        let shape = || map.shapes.iter().find(|shape| shape.name() == name);
        let cell = |(base, cells): (Option<f64>, &crate::map::Cells)| {
            let (at, cell) = cells.named(name).next()?;
            Some((math::add(grid::corner(at), [0.5; 2]), base.map(|base| base + cell.floor_height)))
        };
        thing
            .or_else(|| {
                shape().map(|shape| (shape.middle(), shape.base.map(|base| base + Physique::USUAL.climb())))
            })
            .or_else(|| map.grids().find_map(cell))
    }

    /// Lets the explorer use all that a `set` opens. It gives nothing once its patience is spent.
    pub fn set(&mut self, name: &'a str, keys: &'a [CellKey], explorer: &mut Explorer) -> Option<()> {
        for name in self.bearers(name) {
            for state in self.new_states(name, keys)? {
                if !self.is_looks(name, &state) {
                    let size: usize = self.map.grids().map(|(_, cells)| cells.indices.len()).sum();
                    let cells = self.cells(name);
                    // Each version of a cell is tried against all the others.
                    let steps = cells.len() * STEP_COST * (5 + self.places[name].states.len());
                    self.work += size + SHAPE_COST * self.map.shapes.len() + steps;
                    (self.work <= PATIENCE)
                        .then(|| explorer.add_version(&self.version(name, &state), &cells))?;
                }
            }
        }
        Some(())
    }

    /// Lets the explorer use all that a trigger's moves open. It gives nothing once its patience is spent.
    pub fn make_moves(&mut self, trigger: &'a Trigger, explorer: &mut Explorer) -> Option<()> {
        for order in Order::all_of(trigger) {
            for name in self.bearers(order.name) {
                let cells = explorer.ground.add_move(Order { name, ..order });
                self.work += STEP_COST * (1 + cells.len());
                (self.work <= PATIENCE).then(|| explorer.look_again(&cells))?;
            }
        }
        Some(())
    }

    /// The states that a place can be in only now that it has one more `set`.
    fn new_states(&mut self, name: &'a str, keys: &'a [CellKey]) -> Option<Vec<State>> {
        let place =
            self.places.entry(name).or_insert_with(|| Named { states: vec![Vec::new()], ..Named::default() });
        if place.sets.contains(&keys) {
            return Some(Vec::new());
        }
        place.sets.push(keys);
        place.latest = merged(&place.latest, keys);
        let (known, mut done) = (place.states.len(), 0);
        while done < place.states.len() {
            // The known states have already met the earlier sets.
            for keys in &place.sets[if done < known { place.sets.len() - 1 } else { 0 }..] {
                let state = merged(&place.states[done], keys);
                self.work += place.states.len();
                if !place.states.contains(&state) {
                    place.states.push(state);
                    self.work += STATE_COST;
                }
            }
            done = Some(done + 1).filter(|_| self.work <= PATIENCE)?;
        }
        Some(place.states[known..].to_vec())
    }

    /// Whether some keys only repaint what a place already has.
    fn is_looks(&self, name: &str, keys: &[CellKey]) -> bool {
        let cells = || self.map.grids().flat_map(|(_, cells)| &cells.kinds).filter(|cell| cell.name == name);
        let shapes = || self.map.shapes.iter().filter(|shape| shape.name() == name);
        let all_have = |has: fn(&Cell) -> bool| {
            cells().all(has) && shapes().all(|shape| has(&Cell::default().with(&shape.keys)))
        };
        keys.iter().all(|key| match key {
            CellKey::Wall(Some(_)) => all_have(|cell| cell.wall.is_some()),
            CellKey::Floor(Some(_)) => {
                all_have(|cell| cell.has_floor) && shapes().all(|it| it.base.is_none())
            }
            CellKey::Ceiling(Some(_)) => all_have(|cell| cell.ceiling.is_some()),
            CellKey::Door(Some(_)) => all_have(|cell| cell.door.is_some()),
            CellKey::Pane(Some(_)) => all_have(|cell| cell.pane.is_some()),
            _ => false,
        })
    }

    /// The cells that a place lies in.
    fn cells(&self, name: &str) -> Vec<(i32, i32)> {
        let shapes = self.map.shapes.iter().filter(|shape| shape.name() == name);
        let areas = shapes.map(|shape| Footprint::around(shape.points.iter().copied()).area().grown(1));
        let named = self.map.grids().flat_map(|(_, cells)| cells.named(name)).map(|(at, _)| at);
        let covered = areas.flat_map(|area| area.clamped(self.map.cells.bounds()).cells());
        covered.chain(named).inserted::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// The level's solids with one place in a state, and the others in their latest. As in play, a change that
    /// breaks a rule of the map format is left out.
    fn version(&self, name: &str, state: &[CellKey]) -> Map {
        let Map { cells, storeys, shapes, defaults, .. } = self.map;
        let keys =
            |own: &str| if own == name { Some(state) } else { Some(&self.places.get(own)?.latest[..]) };
        let size = [cells.width, cells.height];
        let changed =
            |shape: &Shape| Some(shape.with(keys(shape.name())?)).filter(|it| it.validate(size).is_ok());
        let shapes = shapes.iter().map(|shape| changed(shape).unwrap_or_else(|| shape.clone())).collect();
        let mut map = Map {
            storeys: storeys.clone(),
            shapes,
            defaults: defaults.clone(),
            rules: self.map.rules.clone(),
            ..Map::from_cells(cells.clone())
        };
        let upper = map.storeys.iter_mut().map(|storey| (&mut storey.cells, Placing::Storey));
        for (cells, placing) in upper.chain([(&mut map.cells, self.map.ground_placing())]) {
            for cell in &mut cells.kinds {
                let changed = keys(&cell.name).map(|keys| cell.with(keys));
                changed.filter(|it| it.validate(placing).is_ok()).into_iter().for_each(|it| *cell = it);
            }
        }
        map
    }
}
