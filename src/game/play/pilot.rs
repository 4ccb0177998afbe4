//! A player for tests. It follows a route of a few spots, and finds its own way between them.
//!
//! | Line of a route | What it does |
//! |---|---|
//! | `level N` | Waits for that level |
//! | `go X Y Z` | Walks there, and dodges about in any fight on the way |
//! | `use X Y`, `shoot X Y` | Faces that point from where it stands, and presses the key |
//! | `wait SECONDS` | Stands its ground |
//! | `fight SECONDS` | Dodges about for at least so long, and until no enemy that is awake is near |
//! | `explore` | Finds its own way to an exit, in a level whose triggers are on lines |

mod errands;
mod exploring;
mod flood;
mod tactics;

use super::input::{Button, Input};
use super::lattice::{Ground, Lattice, Search, Size};
use super::level::Outcome;
use super::run::Run;
use super::vector::{self, Point};

/// In degrees a tick.
const FASTEST_TURN: f64 = 4.5;
/// The ticks that one line of a route may take.
const PATIENCE: u32 = 150 * 60;

pub struct Pilot<'a> {
    run: &'a mut Run,
    inputs: Vec<Input>,
    /// In degrees a tick. It changes gradually, as a hand would change it.
    turning: f64,
    /// Whether it may leave its spot in a fight, and the bearing on which it last did.
    is_free: bool,
    course: f64,
    /// The last tick in which it fought.
    fought: usize,
}

/// Plays a route, printing how each line ends, and gives the input.
pub fn fly(run: &mut Run, route: &str) -> Vec<Input> {
    let mut pilot = Pilot { run, inputs: Vec::new(), turning: 0.0, is_free: false, course: 0.0, fought: 0 };
    for line in
        route.lines().map(|line| line.split('#').next().unwrap().trim()).filter(|line| !line.is_empty())
    {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        let numbers: Vec<f64> = rest.split_whitespace().map(|number| number.parse().unwrap()).collect();
        pilot.is_free = matches!(verb, "go" | "fight" | "explore");
        let is_done = match (verb, &numbers[..]) {
            ("level", &[number]) => {
                pilot.until(|pilot| (pilot.run.number + 1 != number as usize).then(Input::default))
            }
            ("go", &[x, y, z]) => pilot.go([x, y, z]),
            ("explore", []) => pilot.explore(),
            ("use", &[x, y]) => pilot.press([x, y, 0.0], Button::Use),
            ("shoot", &[x, y]) => pilot.press([x, y, 0.0], Button::Fire),
            ("wait" | "fight", &[seconds]) => {
                let end = pilot.inputs.len() + vector::ticks(seconds) as usize;
                pilot.until(|pilot| {
                    let is_pressed = pilot.is_free && tactics::is_threatened(&pilot.run.level);
                    (pilot.inputs.len() < end || is_pressed).then(Input::default)
                })
            }
            _ => panic!("`{line}` is no line of a route"),
        };
        let (status, seconds) = (crate::game::Status::of(pilot.run), pilot.inputs.len() / 60);
        println!("{seconds:4} s  {line:24} {status} {:?}", status.items);
        assert!(
            is_done && status.outcome != Outcome::Dead,
            "the pilot did not get past `{line}`; it was told {:?}",
            status.messages
        );
    }
    pilot.inputs
}

impl Pilot<'_> {
    /// Fights when it must, and otherwise does what `next` says until that is nothing. Says whether it got so far.
    fn until(&mut self, mut next: impl FnMut(&mut Self) -> Option<Input>) -> bool {
        for _ in 0..PATIENCE {
            let turning = self.turning;
            let Some(input) = next(self).filter(|_| self.run.level.outcome == Outcome::Playing) else {
                return true;
            };
            let walking = std::mem::replace(&mut self.turning, turning);
            let input = self.fight().unwrap_or_else(|| {
                self.turning = walking;
                input
            });
            self.run.tick(input).unwrap();
            self.inputs.push(input);
        }
        false
    }

    /// Turns towards a point, and says how many degrees remain.
    fn face(&mut self, point: Point) -> (Input, f64) {
        let pose = self.run.level.pose();
        let off =
            (vector::bearing(vector::eye(&pose), point) - pose.heading + 180.0).rem_euclid(360.0) - 180.0;
        self.turning += ((off * 0.15).clamp(-FASTEST_TURN, FASTEST_TURN) - self.turning) * 0.4;
        (Input { turn: Input::steps(self.turning), ..Input::default() }, off)
    }

    /// With the keys that push it nearest to a bearing.
    fn pushing(&self, input: Input, bearing: f64) -> Input {
        let [aside, back, _] = vector::ahead(bearing - self.run.level.pose().heading);
        let keys =
            [(Button::Right, aside), (Button::Left, -aside), (Button::Back, back), (Button::Forward, -back)];
        keys.into_iter().filter(|(_, share)| *share > 0.38).fold(input, |input, (key, _)| input.with(key))
    }

    fn press(&mut self, point: Point, button: Button) -> bool {
        let pressed = |inputs: &[Input]| inputs.last() == Some(&Input::default().with(button));
        let first = self.inputs.len();
        self.until(|pilot| {
            let (input, off) = pilot.face(point);
            let is_ready = off.abs() < 1.0 && pilot.run.level.arms.since_shot >= pilot.run.level.arms.delay;
            (!pressed(&pilot.inputs[first..]))
                .then(|| if is_ready { Input::default().with(button) } else { input })
        })
    }

    fn fight(&mut self) -> Option<Input> {
        let mark = tactics::mark(&self.run.level)?;
        let slot = tactics::weapon_slot(&self.run.level, &mark)?;
        let (mut input, off) = self.face(mark.chest);
        self.fought = self.inputs.len();
        if let Some(course) =
            self.is_free.then(|| tactics::course(&self.run.level, &mark, self.course)).flatten()
        {
            input = self.pushing(input, course);
            self.course = course;
        }
        Some(if off.abs() < mark.tolerance { input.with(Button::Fire) } else { input }.with_slot(slot))
    }

    /// It ends early if the player is moved.
    fn go(&mut self, goal: Point) -> bool {
        let (size, beginnings) =
            (Size::of(&self.run.level.world.start_body(), self.run.level.edition()), self.run.beginnings);
        let (mut last, mut plan) = (self.run.level.player.feet(&self.run.level.world), None);
        self.until(|pilot| {
            let (level, now) = (&pilot.run.level, pilot.inputs.len());
            let (ground, feet) =
                (Ground { world: &level.world, rules: &level.rules }, level.player.feet(&level.world));
            let is_moved = vector::distance(std::mem::replace(&mut last, feet), feet) > 1.0
                || pilot.run.beginnings != beginnings;
            if is_moved || vector::level_distance(feet, goal) < 0.25 && (feet[2] - goal[2]).abs() < 0.4 {
                return None;
            }
            plan.take_if(|_| now.is_multiple_of(120));
            let (search, lattice) =
                plan.get_or_insert_with(|| (Search::new(ground, size, goal), Lattice::default()));
            let keys = level.inventory.openers();
            let way = search.way(ground, lattice, (size, feet), f64::INFINITY, |door| {
                door.travel > 0.0 || door.lock.is_none_or(|lock| keys.contains(&lock))
            });
            let way = way.filter(|way| way.length > 0.5);
            let is_shut = way
                .as_ref()
                .and_then(|way| level.world.mover(way.door?))
                .is_some_and(|door| door.travel == 0.0);
            let (mut input, off) = pilot.face(way.map_or(goal, |way| way.next));
            if off.abs() < 35.0 {
                input = input.with(Button::Forward);
            }
            Some(if is_shut && off.abs() < 35.0 { input.with(Button::Use) } else { input })
        })
    }
}
