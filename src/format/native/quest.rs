//! Follows a level's keys, items, triggers, teleports and push walls, to find an exit or a needed
//! item that cannot be reached.
//!
//! A false alarm is worse than a miss. So counts are ignored, any shot hits, any enemy can be killed
//! and leaves its drop within reach, and a level whose ways a `set` changes is let be.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::explorer::{Explorer, Step};
use super::footing::{Footing, PieceId};
use super::grid::Origins;
use crate::error::{Problem, quote};
use crate::format::area::JUMP_REACH;
use crate::format::report::{Host, Report};
use crate::grid::{self, Area, Footprint, Side};
use crate::map::rules::Rules;
use crate::map::trigger::{Action, Occasion, Trigger};
use crate::map::{Cell, CellKey, Map, Thing};
use crate::math::{self, Point};
use crate::world::solid::{Address, Role};
use crate::world::terrain::{Pose, Terrain};

/// The things and triggers that are looked at, before the search gives up in silence.
const PATIENCE: usize = 3_000_000;

struct Quest<'a> {
    map: &'a Map,
    rules: &'a Rules,
    explorer: Explorer<'a>,
    items: FxHashSet<&'a str>,
    opened: FxHashSet<&'a str>,
    /// The steps that a locked door stops, with its lock and its name, and those into push walls.
    doors: Vec<(Footing, &'a str, &'a str)>,
    push_walls: Vec<Footing>,
    /// The push walls that have been passed, and the cells where they are sure to have stopped.
    pushed: FxHashSet<(i32, i32)>,
    filled: FxHashSet<(i32, i32)>,
    work: usize,
}

/// Whether an action may open a way that the level's solids do not show.
pub fn changes_ways(map: &Map, action: &Action) -> bool {
    use CellKey::{Ceiling, Damage, Door, Floor, Light, Pane, Roof, Side, Wall};
    let Action::Set(name, keys) = action else { return false };
    let cells = || map.grids().flat_map(|(_, cells)| &cells.kinds).filter(|cell| cell.name == *name);
    let shapes = || map.shapes.iter().filter(|shape| shape.name() == name);
    // A wall, a floor or a slab where there was none is something new to stand on.
    let all_have = |has: fn(&Cell) -> bool| {
        cells().all(has) && shapes().all(|shape| has(&Cell::default().with(&shape.keys)))
    };
    let is_looks = |key: &CellKey| match key {
        Wall(Some(_)) => all_have(|cell| cell.wall.is_some()),
        Floor(Some(_)) => all_have(|cell| cell.has_floor) && shapes().all(|shape| shape.base.is_none()),
        Ceiling(Some(_)) => all_have(|cell| cell.ceiling.is_some()),
        Door(Some(_)) | Pane(Some(_)) | Side(_) | Roof(_) | Light(_) | Damage(_) => true,
        _ => false,
    };
    !keys.iter().all(is_looks)
}

/// Where a teleport to a name leads, as [`Explorer::arrive`] takes it.
pub fn destinations<'a>(map: &'a Map, name: &'a str) -> impl Iterator<Item = (Point, Option<f64>)> {
    let things =
        map.things.iter().filter(move |thing| thing.name == name).map(|thing| ([thing.x, thing.y], thing.z));
    let shapes = map.shapes.iter().filter(move |shape| shape.name() == name);
    let cells = map.grids().flat_map(move |(base, cells)| {
        cells.named(name).map(move |(at, cell)| {
            (math::add(grid::corner(at), [0.5; 2]), base.map(|base| base + cell.floor_height))
        })
    });
    things.chain(shapes.map(|shape| (shape.middle(), shape.base.map(|base| base + JUMP_REACH)))).chain(cells)
}

/// `trigger_spans` are where the last of the rules' triggers stand in the file.
pub fn review(
    (map, rules, terrain): (&Map, &Rules, &Terrain),
    host: &Host,
    (origins, trigger_spans): (&Origins, &[Range<usize>]),
    report: &Report,
) {
    let carried = host.carried.borrow();
    let held = rules.player.items.iter().filter(|_| rules.has_tables).flat_map(|items| items.keys());
    let (opened, doors, push_walls, pushed, filled) = Default::default();
    let (explorer, items) = (Explorer::new(terrain), held.chain(&*carried).map(String::as_str).collect());
    let mut quest = Quest { map, rules, explorer, items, opened, doors, push_walls, pushed, filled, work: 0 };
    let mut things: Vec<usize> =
        (0..map.things.len()).filter(|&it| rules.kinds.contains_key(&map.things[it].kind)).collect();
    let mut triggers: Vec<usize> = (0..rules.triggers.len()).collect();
    if host.revisits.get()
        || things.is_empty() && triggers.is_empty()
        || quest.play(&mut things, &mut triggers).is_none()
    {
        return;
    }

    let locks = map.grids().flat_map(|(_, cells)| &cells.kinds).filter_map(|cell| cell.lock.as_deref());
    let needs = rules.triggers.iter().flat_map(|trigger| trigger.needs.keys()).map(String::as_str);
    let wanted: FxHashSet<&str> =
        locks.chain(map.shapes.iter().filter_map(|shape| shape.lock())).chain(needs).collect();
    for (thing, place) in things.into_iter().map(|number| (&map.things[number], origins.things[number])) {
        let kind = &rules.kinds[&thing.kind];
        let mut lost = kind
            .items(&thing.name)
            .filter(|(item, _)| !quest.items.contains(item) && (rules.has_tables || kind.gives_name));
        let what = match lost.find(|(item, _)| kind.gives_name || wanted.contains(item)) {
            _ if kind.exit => "the exit".into(),
            Some((item, _)) => {
                format!("the {} {}", if kind.gives_name { "key" } else { "item" }, quote(item))
            }
            None => continue,
        };
        let (x, y) = grid::cell_at([thing.x, thing.y]);
        let help = match quest.filled.contains(&(x, y)) {
            true => "a push wall stops on it",
            false => "walls, heights or a lock whose key comes later keep the player from it",
        };
        let problem = Problem::warning(format!("{what} at {},{} cannot be reached", thing.x, thing.y));
        report.add_at(place, problem.help(help).on_cell(x as usize, y as usize));
    }
    for number in triggers {
        let (trigger, own) =
            (&rules.triggers[number], (number + trigger_spans.len()).checked_sub(rules.triggers.len()));
        if let Some(own) =
            own.filter(|_| trigger.actions.iter().any(|action| matches!(action, Action::Exit(_))))
        {
            let help = match trigger.needs.keys().find(|item| !quest.items.contains(item.as_str())) {
                Some(item) => format!("the player cannot come by {}", quote(item)),
                None => format!("the player cannot get to {}", quote(&trigger.at)),
            };
            report.add_at(
                &report.text[trigger_spans[own].clone()],
                Problem::warning("this exit cannot be reached").help(help),
            );
        }
    }
}

impl<'a> Quest<'a> {
    /// Leaves the things and triggers that are out of reach, unless it cannot tell.
    fn play(&mut self, things: &mut Vec<usize>, triggers: &mut Vec<usize>) -> Option<()> {
        let (map, rules) = (self.map, self.rules);
        self.explorer.arrive([map.start.x, map.start.y], map.start.z);
        loop {
            self.explore();
            self.work += things.len() + self.doors.len();
            let taken: Vec<_> =
                things.extract_if(.., |&mut number| self.can_touch(&map.things[number])).collect();
            let fired: Vec<_> =
                triggers.extract_if(.., |&mut number| self.can_fire(&rules.triggers[number])).collect();
            taken.iter().for_each(|&number| self.take(&map.things[number]));
            things
                .iter()
                .filter_map(|&number| rules.kinds[&map.things[number].kind].drops.as_ref())
                .for_each(|kind| self.take_kind(kind));
            fired
                .iter()
                .flat_map(|&number| &rules.triggers[number].actions)
                .try_for_each(|action| self.act(action))?;
            let opens = |(_, lock, name): &mut (Footing, &str, &str)| {
                self.items.contains(*lock) || self.opened.contains(*name)
            };
            let passed: Vec<_> = self.doors.extract_if(.., opens).collect();
            passed.iter().for_each(|&(footing, ..)| self.explorer.enter(footing));
            if self.work > PATIENCE {
                return None;
            }
            // A wall is pushed last, once every side that can be got to without it is known.
            if taken.is_empty() && fired.is_empty() && passed.is_empty() && !self.push() {
                return Some(());
            }
        }
    }

    fn explore(&mut self) {
        let Self { explorer, doors, push_walls, pushed, filled, map, .. } = self;
        let terrain = explorer.terrain;
        explorer.run(|(next, door): Step<'a>| {
            let lock = door.and_then(|(leaf, cell)| match leaf.shape {
                Some(line) => Some((map.shapes[line as usize].lock()?, map.shapes[line as usize].name())),
                None => {
                    let middle = terrain.spot(math::add(grid::corner(cell), [0.5; 2]), Pose::Rest).piece;
                    let keys = terrain.keys(middle, Address { cell, storey: leaf.storey })?;
                    Some((keys.lock.as_deref()?, keys.name.as_str()))
                }
            });
            let is_secret =
                next.role == Role::Wall && next.number % 2 == 1 && !pushed.contains(&next.id.cell);
            doors.extend(lock.map(|(lock, name)| (next, lock, name)));
            push_walls.extend(is_secret.then_some(next));
            lock.is_none() && !is_secret && (filled.is_empty() || !filled.contains(&next.id.cell))
        });
    }

    /// Passes one push wall, and says whether there was any.
    fn push(&mut self) -> bool {
        let Some(wall) = self.push_walls.pop() else { return false };
        let (cells, (x, y)) = (&self.map.cells, wall.id.cell);
        let is_free =
            |(x, y): (i32, i32)| cells.get(x, y).is_some_and(|cell| cell.wall.is_none() && cell.is_plain());
        let stops = Side::ALL.map(Side::outward).into_iter().filter_map(|[east, south]| {
            let way =
                (1..=2).map(|steps| (x - east * steps, y - south * steps)).take_while(|&cell| is_free(cell));
            way.last().filter(|_| self.explorer.has_reached((x + east, y + south), |_| true))
        });
        let own = cells.get(x, y);
        let is_sure = self.explorer.terrain.is_one_grid()
            && self.push_walls.iter().all(|other| other.id.cell == (x, y))
            && self.map.things.iter().all(|thing| {
                !thing.solid || (thing.x - f64::from(x)).abs().max((thing.y - f64::from(y)).abs()) > 4.0
            })
            && own.is_some_and(|own| own.name.is_empty() && own.top.is_none());
        if let ([stop], true) = (&stops.collect::<Vec<_>>()[..], is_sure && !self.pushed.contains(&(x, y))) {
            let is_level = |(x, y): (i32, i32)| cells.get(x, y).is_some_and(|cell| cell.floor_height <= 0.0);
            self.filled.extend(is_level(*stop).then_some(*stop));
        }
        self.work += self.map.things.len();
        self.pushed.insert((x, y));
        self.explorer.enter(wall);
        true
    }

    fn can_touch(&self, thing: &Thing) -> bool {
        /// How far beside a thing the player's own side may be, and how far above the feet a jump can take it.
        const BESIDE: f64 = 0.4;
        const ABOVE: f64 = 1.4;
        let (terrain, reach) =
            (self.explorer.terrain, if thing.solid { thing.radius + BESIDE } else { BESIDE });
        // What lies on a lift or a push wall, hangs in the air or walks may be met at any height.
        let is_fixed =
            thing.z.is_none() && terrain.plot(grid::cell_at([thing.x, thing.y]), Pose::Rest).is_plain;
        let z = terrain.ground([thing.x, thing.y], Pose::Rest).filter(|_| is_fixed).map(f64::from);
        let is_level = |footing: &Footing| z.is_none_or(|z| z <= footing.highest + ABOVE);
        let around = Area::cell(0, 0)
            .grown(1)
            .cells()
            .map(|way| math::advanced([thing.x, thing.y], grid::corner(way), reach));
        self.rules.kinds.get(&thing.kind).is_some_and(|kind| kind.speed > 0.0)
            || around
                .into_iter()
                .any(|point| self.explorer.has_reached_piece(PieceId::at(terrain, point), is_level))
    }

    fn can_fire(&mut self, trigger: &Trigger) -> bool {
        let reach = match trigger.on {
            _ if !trigger
                .needs
                .iter()
                .all(|(item, count)| *count == 0 || self.items.contains(item.as_str())) =>
            {
                return false;
            }
            Occasion::Start | Occasion::Shoot | Occasion::Death => return true,
            Occasion::Enter => 0,
            Occasion::Use => 2,
        };
        let (map, name) = (self.map, trigger.at.as_str());
        self.work += map.things.len() + map.shapes.len() + map.cells.indices.len() / 64;
        let shapes = map
            .shapes
            .iter()
            .filter(|shape| shape.name() == name)
            .map(|shape| Footprint::around(shape.points.iter().copied()).area());
        let cells = map.grids().flat_map(|(_, cells)| cells.named(name)).map(|((x, y), _)| Area::cell(x, y));
        let things = map
            .things
            .iter()
            .filter(|thing| thing.name == name)
            .map(|thing| Area::around([thing.x, thing.y], thing.radius + 0.4));
        let mut areas = shapes.chain(cells).chain(things).peekable();
        // What has no place yet is spawned, and could be anywhere.
        self.work > PATIENCE
            || self.rules.kinds.values().any(|kind| kind.thing.name == name)
            || areas
                .any(|area| area.grown(reach).cells().any(|cell| self.explorer.has_reached(cell, |_| true)))
    }

    fn take(&mut self, thing: &'a Thing) {
        let kind = &self.rules.kinds[&thing.kind];
        self.items.extend(
            kind.items(&thing.name)
                .map(|(item, _)| item)
                .filter(|_| self.rules.has_tables || kind.gives_name),
        );
        kind.drops.iter().for_each(|kind| self.take_kind(kind));
    }

    /// Takes a new thing of a kind, with what that drops in turn.
    fn take_kind(&mut self, name: &str) {
        let rules = self.rules;
        let line = std::iter::successors(rules.kinds.get(name), |kind| rules.kinds.get(kind.drops.as_ref()?))
            .take(8);
        self.items.extend(line.flat_map(|kind| kind.items(&kind.thing.name)).map(|(item, _)| item));
    }

    fn act(&mut self, action: &'a Action) -> Option<()> {
        match action {
            _ if changes_ways(self.map, action) => return None,
            Action::Open(name) => drop(self.opened.insert(name)),
            Action::Give(items) => self.items.extend(items.keys().map(String::as_str)),
            Action::Spawn { kind, .. } => self.take_kind(kind),
            Action::Teleport { to, .. } => {
                let (point, z) = destinations(self.map, to).next()?;
                self.explorer.arrive(point, z);
            }
            _ => {}
        }
        Some(())
    }
}
