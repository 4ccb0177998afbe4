//! Follows a level's keys, items, triggers, teleports, push walls and changes, to find what is out of reach.
//!
//! Counts are ignored, any shot hits, and any enemy can be killed and leaves its drop within reach.

use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::Changes;
use super::explorer::Explorer;
use super::footing::{Footing, Tread};
use super::ground::Terrain;
use crate::grid::{self, Area, Compass, Footprint};
use crate::map::rules::Rules;
use crate::map::trigger::{Action, Approach, Crosser, Occasion, Trigger};
use crate::map::{Map, Shape, Thing};
use crate::math;
use crate::world::leaf::Leaf;

/// The things and triggers that are looked at, before the search gives up in silence.
const PATIENCE: usize = 3_000_000;

struct Quest<'a> {
    map: &'a Map,
    rules: &'a Rules,
    explorer: Explorer<'a>,
    changes: Changes<'a>,
    /// The map's shapes and things, by their names.
    named: FxHashMap<&'a str, (Vec<&'a Shape>, Vec<&'a Thing>)>,
    has_creatures: bool,
    items: FxHashSet<&'a str>,
    opened: FxHashSet<&'a str>,
    /// The steps that a locked door stops, with its lock and its name, and those into push walls.
    doors: Vec<(Footing, [String; 2])>,
    push_walls: Vec<Footing>,
    /// The push walls that have been passed, and the cells where they are sure to have stopped.
    pushed: FxHashSet<(i32, i32)>,
    filled: FxHashSet<(i32, i32)>,
    barred: FxHashMap<usize, &'a str>,
    work: usize,
}

/// What a player who has gone everywhere is left without.
pub struct Lost<'a> {
    /// By their places among the map's things and the rules' triggers.
    pub things: Vec<usize>,
    pub triggers: Vec<usize>,
    /// Those triggers that `unless` always stops, each with the item that does.
    pub barred: FxHashMap<usize, &'a str>,
    /// The items that can be had, and the cells that push walls stop on.
    pub held: FxHashSet<&'a str>,
    pub filled: FxHashSet<(i32, i32)>,
}

/// `rules` have the built-in ones beneath them, and the player comes with `carried`. It gives nothing if it
/// cannot tell.
pub fn lost<'a>(
    map: &'a Map,
    rules: &'a Rules,
    terrain: &'a Terrain,
    carried: &'a FxHashSet<String>,
) -> Option<Lost<'a>> {
    let barred = barred(rules, carried.is_empty());
    let items =
        rules.player.items.iter().flat_map(|items| items.keys()).chain(carried).map(String::as_str).collect();
    let (opened, doors, push_walls, pushed, filled) = Default::default();
    let (mut explorer, changes) =
        (Explorer::new(terrain, rules.player.physique_at_best()), Changes::new(map, rules));
    explorer.has_width = true;
    let mut named = FxHashMap::<_, (Vec<_>, Vec<_>)>::default();
    map.shapes.iter().for_each(|shape| named.entry(shape.name()).or_default().0.push(shape));
    map.things.iter().for_each(|thing| named.entry(&*thing.name).or_default().1.push(thing));
    let spawns = |it: &Action| matches!(it, Action::Spawn { .. });
    let has_creatures = map
        .things
        .iter()
        .filter_map(|it| rules.kinds.get(&it.kind))
        .any(|it| it.speed > 0.0 || it.health.is_some())
        || rules.triggers.iter().flat_map(|trigger| &trigger.actions).any(spawns);
    let mut quest = Quest {
        named,
        has_creatures,
        map,
        rules,
        explorer,
        changes,
        items,
        opened,
        doors,
        push_walls,
        pushed,
        filled,
        barred,
        work: 0,
    };
    let mut things: Vec<usize> =
        (0..map.things.len()).filter(|&it| rules.kinds.contains_key(&map.things[it].kind)).collect();
    let mut triggers: Vec<usize> = (0..rules.triggers.len()).collect();
    if !things.is_empty() || !triggers.is_empty() {
        quest.play(&mut things, &mut triggers)?;
    }
    Some(Lost { things, triggers, barred: quest.barred, held: quest.items, filled: quest.filled })
}

/// The triggers that need as many of an item as their `unless` forbids, or that forbid what the player starts
/// with and cannot lose. After the first level, what the player has is not known.
fn barred(rules: &Rules, is_first: bool) -> FxHashMap<usize, &str> {
    let actions = rules.triggers.iter().flat_map(|trigger| &trigger.actions);
    let taken =
        actions.filter_map(|action| if let Action::Take(items) = action { Some(items.keys()) } else { None });
    let spent = rules.weapons.iter().filter_map(|weapon| weapon.ammo.as_ref());
    let losable: FxHashSet<&str> =
        taken.flatten().chain(spent).map(String::as_str).chain(["health"]).collect();
    let kept =
        |item: &str| rules.player.items.as_ref()?.get(item).filter(|_| is_first && !losable.contains(item));
    let stopped = rules.triggers.iter().enumerate().filter_map(|(number, trigger)| {
        let is_sure =
            |&(item, count): &(&String, &u32)| trigger.needs.get(item).max(kept(item)) >= Some(count);
        Some((number, trigger.unless.iter().find(is_sure)?.0.as_str()))
    });
    stopped.collect()
}

fn is_teleport(action: &Action) -> bool {
    matches!(action, Action::Teleport { .. })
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
            let fired: Vec<_> = triggers
                .extract_if(.., |&mut number| {
                    !self.barred.contains_key(&number) && self.can_fire(&rules.triggers[number])
                })
                .collect();
            taken.iter().for_each(|&number| self.take(&map.things[number]));
            things
                .iter()
                .flat_map(|&number| rules.offspring(&rules.kinds[&map.things[number].kind]))
                .for_each(|kind| self.take_kind(kind));
            fired
                .iter()
                .map(|&number| &rules.triggers[number])
                .flat_map(|trigger| trigger.actions.iter().map(|action| (trigger.by, action)))
                .filter(|(by, action)| *by != Crosser::Enemies || !is_teleport(action))
                .try_for_each(|(_, action)| self.act(action))?;
            fired
                .iter()
                .try_for_each(|&it| self.changes.make_moves(&rules.triggers[it], &mut self.explorer))?;
            let opens = |(_, [lock, name]): &mut (Footing, [String; 2])| {
                self.items.contains(lock.as_str()) || self.opened.contains(name.as_str())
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
        let Self { explorer, doors, push_walls, pushed, filled, .. } = self;
        explorer.run(|(next, lock)| {
            let is_secret = next.tread == Tread::UnderPushWall && !pushed.contains(&next.id.cell);
            doors.extend(lock.map(|lock| (next, lock.map(String::from))));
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
        let stops = Compass::ALL.map(Compass::outward).into_iter().filter_map(|[east, south]| {
            let way =
                (1..=2).map(|steps| (x - east * steps, y - south * steps)).take_while(|&cell| is_free(cell));
            way.last().filter(|_| self.explorer.has_reached((x + east, y + south)))
        });
        let own = cells.get(x, y);
        let is_set = |name: &str| {
            let mut actions = self.rules.triggers.iter().flat_map(|trigger| &trigger.actions);
            !name.is_empty() && actions.any(|action| matches!(action, Action::Set(own, _) if own == name))
        };
        let is_sure = self.explorer.ground.has_thick_walls()
            && Area::cell(x, y)
                .grown(2)
                .cells()
                .all(|(x, y)| cells.get(x, y).is_none_or(|it| !is_set(&it.name)))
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
        /// How far beside a thing the player's own side may be, and how far above the head.
        const BESIDE: f64 = 0.4;
        const ABOVE: f64 = 0.2;
        let (ground, player) = (&self.explorer.ground, self.explorer.ground.player);
        let reach = BESIDE + player.girth() + if thing.solid { thing.radius } else { 0.0 };
        // What lies on a lift or a push wall, hangs in the air or walks may be met at any height.
        let z = ground.fixed_height([thing.x, thing.y]).filter(|_| thing.z.is_none());
        let is_level =
            |footing: &Footing| z.is_none_or(|z| z <= footing.highest + player.jump + player.height + ABOVE);
        let around = Area::cell(0, 0)
            .grown(1)
            .cells()
            .map(|way| math::advanced([thing.x, thing.y], grid::corner(way), reach));
        self.rules.kinds.get(&thing.kind).is_some_and(|kind| kind.speed > 0.0)
            || ground.may_carry([thing.x, thing.y])
            || around
                .into_iter()
                .flat_map(|point| ground.pieces_at(point))
                .any(|id| self.explorer.has_reached_piece(id, is_level))
    }

    fn can_fire(&mut self, trigger: &'a Trigger) -> bool {
        let reach = match trigger.on {
            _ if !trigger.needs.keys().all(|item| self.items.contains(item.as_str())) => return false,
            Occasion::Start | Occasion::Shoot => return true,
            Occasion::Death => {
                let is_placed = self.named.get(&*trigger.at).is_some_and(|named| !named.1.is_empty());
                return is_placed || self.rules.may_spawn(&trigger.at);
            }
            _ if trigger.by == Crosser::Enemies => return true,
            // A creature may do it, unless it is the player who must be teleported.
            Occasion::Cross
                if trigger.by == Crosser::Anyone
                    && self.has_creatures
                    && !trigger.actions.iter().any(is_teleport) =>
            {
                return true;
            }
            Occasion::Cross => return self.can_cross(&trigger.at),
            Occasion::Enter | Occasion::Stay => 0,
            Occasion::Use | Occasion::Bump => 2,
        };
        let (map, name) = (self.map, trigger.at.as_str());
        let bearers = self.changes.bearers(name);
        let (lines, shapes): (Vec<_>, Vec<_>) = self
            .shapes(&bearers)
            .into_iter()
            .partition(|it| reach > 0 && it.is_line() && it.leaf().is_none());
        let sides: &[f64] = match trigger.from {
            Some(Approach::Front) => &[1.0],
            Some(Approach::Back) => &[-1.0],
            _ => &[1.0, -1.0],
        };
        let arm = trigger
            .reach
            .unwrap_or(f64::INFINITY)
            .min(f64::from(reach) + self.explorer.ground.player.girth());
        for ends in lines.iter().flat_map(|line| (0..line.edge_count()).map(|number| line.edge(number))) {
            self.work += 1 + 8 * math::length(ends) as usize;
            if self.work > PATIENCE || self.explorer.can_use(ends, sides, arm) {
                return true;
            }
        }
        let shapes = shapes.into_iter().map(|shape| Footprint::around(shape.points.iter().copied()).area());
        let cells = bearers
            .iter()
            .flat_map(|name| map.grids().flat_map(|(_, cells)| cells.named(name)))
            .map(|((x, y), _)| Area::cell(x, y));
        let things = self
            .named
            .get(name)
            .into_iter()
            .flat_map(|named| &named.1)
            .map(|thing| Area::around([thing.x, thing.y], thing.radius + 0.4));
        let mut areas = shapes.chain(cells).chain(things).peekable();
        // What has no place yet is spawned, and could be anywhere.
        self.work > PATIENCE
            || self.rules.may_spawn(name)
            || areas.any(|area| area.grown(reach).cells().any(|cell| self.explorer.has_reached(cell)))
    }

    /// Those of some names. It also counts the work of looking for the cells and the things of those.
    fn shapes(&mut self, names: &[&str]) -> Vec<&'a Shape> {
        let named = || names.iter().filter_map(|name| self.named.get(*name));
        let is_named = |cell: &crate::map::Cell| names.contains(&cell.name.as_str());
        let (cells, shapes) =
            (&self.map.cells, named().flat_map(|it| it.0.iter().copied()).collect::<Vec<_>>());
        let has_cells = self.map.grids().any(|(_, cells)| cells.kinds.iter().any(is_named));
        self.work += 1 + shapes.len() + named().map(|it| it.1.len()).sum::<usize>() + cells.kinds.len() / 64;
        self.work += if has_cells { cells.indices.len() / 64 } else { 0 };
        shapes
    }

    fn can_cross(&mut self, name: &'a str) -> bool {
        let (map, bearers) = (self.map, self.changes.bearers(name));
        let shapes = self.shapes(&bearers).into_iter();
        let edges = shapes.flat_map(|shape| (0..shape.edge_count()).map(|number| shape.edge(number)));
        let cells = bearers.iter().flat_map(|name| {
            map.grids().flat_map(move |(_, cells)| {
                cells.named(name).map(move |(at @ (x, y), cell)| {
                    Leaf::across_cell(cells.along(x, y, cell)).map(|end| math::add(end, grid::corner(at)))
                })
            })
        });
        let lines: Vec<_> = edges.chain(cells).collect();
        self.work += lines.iter().map(|&ends| 5 * math::length(ends) as usize).sum::<usize>();
        self.work > PATIENCE || lines.into_iter().any(|ends| self.explorer.can_cross(ends))
    }

    fn take(&mut self, thing: &'a Thing) {
        let kind = &self.rules.kinds[&thing.kind];
        self.items.extend(kind.items(&thing.name).map(|(item, _)| item));
        self.rules.offspring(kind).for_each(|kind| self.take_kind(kind));
    }

    /// Takes a new thing of a kind, with what that drops and spawns in turn.
    fn take_kind(&mut self, name: &str) {
        const MOST_KINDS: usize = 32;
        let rules = self.rules;
        let mut line = Vec::from_iter(rules.kinds.get(name));
        for place in 0..MOST_KINDS {
            let Some(&kind) = line.get(place) else { break };
            self.items.extend(kind.items(&kind.thing.name).map(|(item, _)| item));
            line.extend(rules.offspring(kind).filter_map(|name| rules.kinds.get(name)));
        }
    }

    fn act(&mut self, action: &'a Action) -> Option<()> {
        match action {
            Action::Set(name, keys) => self.changes.set(name, keys, &mut self.explorer)?,
            Action::Open(name) => self.opened.extend(self.changes.bearers(name)),
            Action::Give(items) => self.items.extend(items.keys().map(String::as_str)),
            Action::Spawn { kind, .. } => self.take_kind(kind),
            Action::Teleport { to, .. } => {
                let (point, z) = self.changes.destination(to)?;
                self.explorer.arrive(point, z);
            }
            _ => {}
        }
        Some(())
    }
}
