//! A player for tests. It finds its own waypoints, so it outlives changes to a level.

use std::collections::{HashMap, VecDeque};

use skycaster::{Body, Cell, Probe, Target, World};

use super::vector::{self, Point};
use super::{Button, Game, Input, Kind, Outcome};

/// In degrees a tick.
const FASTEST_TURN: f64 = 3.5;
/// Ticks without reaching a waypoint after which the route is found anew.
const PATIENCE: u32 = 400;
const MOST_TICKS: usize = 10 * 60 * 60;

/// Plays until the game ends or ten minutes pass, and gives the input.
pub fn fly(game: &mut Game) -> Vec<Input> {
    let (mut pilot, mut inputs) = (Pilot::default(), Vec::new());
    while game.outcome == Outcome::Playing && inputs.len() < MOST_TICKS {
        let input = pilot.fight(game).unwrap_or_else(|| pilot.walk(game));
        game.tick(input).unwrap();
        inputs.push(input);
    }
    inputs
}

#[derive(Default)]
struct Pilot {
    /// Places for the feet.
    waypoints: VecDeque<Point>,
    waited: u32,
    /// In degrees a tick. It changes gradually, as a hand would change it.
    turning: f64,
}

impl Pilot {
    /// Turns towards a point, and says how many degrees remain.
    fn face(&mut self, game: &Game, point: Point) -> (Input, f64) {
        let pose = game.player.pose(&game.world);
        let off =
            (vector::bearing([pose.x, pose.y, 0.0], point) - pose.heading + 180.0).rem_euclid(360.0) - 180.0;
        self.turning += ((off * 0.12).clamp(-FASTEST_TURN, FASTEST_TURN) - self.turning) * 0.4;
        (Input { turn: Input::steps(self.turning), ..Input::default() }, off)
    }

    fn fight(&mut self, game: &Game) -> Option<Input> {
        let (world, pose) = (&game.world, game.player.pose(&game.world));
        let eye = [pose.x, pose.y, pose.z];
        let awake = game
            .enemies
            .iter()
            .filter(|enemy| matches!(enemy.target(), Some(Target::Body(_))) && game.weapon.ammo > 0);
        let exposed = awake.filter_map(|enemy| {
            let chest = vector::chest(&enemy.shape(world)?);
            let hit = world.cast_ray(eye, vector::direction(eye, chest), 8.0, Probe::Shot)?;
            (Some(hit.target) == enemy.target()).then_some((hit.distance, chest))
        });
        let (input, off) = self.face(game, exposed.min_by(|a, b| a.0.total_cmp(&b.0))?.1);
        Some(if off.abs() < 3.0 { input.with(Button::Fire) } else { input })
    }

    fn walk(&mut self, game: &Game) -> Input {
        let body = game.world.body(game.player.body).unwrap();
        let away = |[x, y, _]: Point| libm::hypot(x - body.x, y - body.y);
        self.waited += 1;
        if body.on_ground() && (self.waypoints.is_empty() || self.waited > PATIENCE) {
            (self.waypoints, self.waited) = (route(game, vector::feet(body)), 0);
        }
        let near = if self.waypoints.len() > 1 { 0.45 } else { 0.15 };
        if self.waypoints.pop_front_if(|next| away(*next) < near && (next[2] - body.z).abs() < 0.3).is_some()
        {
            self.waited = 0;
        }
        let Some(&next) = self.waypoints.front() else { return Input::default() };
        // Over or under the waypoint, it is riding a lift or falling, and looks to the one after.
        let riding = away(next) < 0.25 && (next[2] - body.z).abs() >= 0.3;
        let (mut input, off) =
            self.face(game, self.waypoints.get(usize::from(riding)).copied().unwrap_or(next));
        if off.abs() < 50.0 && !riding {
            input = input.with(Button::Forward);
        }
        let is_door =
            |&[x, y, _]: &Point| game.world.cell(x as i32, y as i32).is_some_and(|cell| cell.door.is_some());
        if self.waypoints.iter().take(2).any(is_door)
            && game.world.usable_ahead(&game.player.pose(&game.world))
        {
            input = input.with(Button::Use);
        }
        input
    }
}

/// The shortest way to something that is wanted, through the middles of cells.
fn route(game: &Game, [x, y, z]: Point) -> VecDeque<Point> {
    let (world, goals) = (with_doors_open(game), goals(game));
    let name = |[x, y, z]: Point| (x as i32, y as i32, (z * 100.0).round() as i64);
    let start = [x.floor() + 0.5, y.floor() + 0.5, z];
    let (mut came_from, mut frontier) = (HashMap::from([(name(start), None)]), VecDeque::from([start]));
    while let Some(here) = frontier.pop_front() {
        let is_here = |goal: &&Point| {
            (goal[0] - here[0]).abs().max((goal[1] - here[1]).abs()) <= 0.5 && (goal[2] - here[2]).abs() < 0.6
        };
        if let Some(goal) = goals.iter().find(is_here) {
            let mut way: Vec<_> = std::iter::successors(Some(here), |&at| came_from[&name(at)]).collect();
            way.pop();
            return way.into_iter().rev().chain([[goal[0], goal[1], here[2]]]).collect();
        }
        for next in moves(&world, here) {
            came_from.entry(name(next)).or_insert_with(|| {
                frontier.push_back(next);
                Some(here)
            });
        }
    }
    panic!("from {x:.1},{y:.1},{z:.1} there is no way to any of {goals:?}");
}

fn goals(game: &Game) -> Vec<Point> {
    let is_wanted = |kind| match kind {
        Kind::Health => game.player.health <= 50,
        Kind::Ammo => game.weapon.ammo <= 6,
        _ => true,
    };
    let wanted = game.pickups.iter().filter(|&&(_, kind)| is_wanted(kind));
    wanted.map(|&(id, _)| vector::base(&game.world, game.world.thing(id).unwrap())).collect()
}

/// The world without the doors that the player can open.
fn with_doors_open(game: &Game) -> World {
    let mut world = game.world.clone();
    let has_key = |lock: &String| game.player.keys.iter().any(|key| key.name == *lock);
    for (x, y) in (0..world.height() as i32).flat_map(|y| (0..game.world.width() as i32).map(move |x| (x, y)))
    {
        let opens = |cell: &&Cell| cell.door.is_some() && cell.lock.as_ref().is_none_or(has_key);
        if let Some(mut cell) = world.cell(x, y).filter(opens).cloned() {
            cell.door = None;
            world.set_cell(x, y, Some(cell)).unwrap();
        }
    }
    world
}

/// Where one step, or one ride on a lift, leads from the middle of a cell.
fn moves(world: &World, here @ [x, y, z]: Point) -> Vec<Point> {
    let step = |(east, south): (f64, f64)| {
        let next = [x + east, y + south, world.rest_height(x + east, y + south, z)?];
        let fits = |part: &f64| world.fits(&Body::new(x + east * part, y + south * part, z.max(next[2])));
        ([0.25, 0.5, 0.75, 1.0].iter().all(fits) && !vector::in_lava(world, next)).then_some(next)
    };
    let is_level = |way| step(way).is_some_and(|next| next[2] == here[2]);
    let diagonals = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
    let diagonals =
        diagonals.into_iter().filter(|&(east, south)| is_level((east, 0.0)) && is_level((0.0, south)));
    let ride = world.cell(x as i32, y as i32).and_then(|cell| cell.lift).map(|end| [x, y, end]);
    [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)]
        .into_iter()
        .chain(diagonals)
        .filter_map(step)
        .chain(ride)
        .collect()
}
