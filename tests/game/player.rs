//! Small levels, and someone to play them.

use std::time::Duration;

use skycaster::game::{Controls, Game, Key, Session, Status};
use skycaster::{Assets, Frame, Renderer};

pub const FIRE: Key = Key::Character('f');
pub const USE: Key = Key::Character('e');
const TICK: Duration = Duration::from_nanos(16_666_667);

/// A level with walls round some rows, which `/` parts. `rest` goes on with the legend, and may add tables.
/// The first row is at y = 1, on line 4.
pub fn level(rows: &str, rest: &str) -> String {
    let edge = "#".repeat(rows.split('/').next().unwrap().len() + 2);
    let rows = rows.replace('/', "#\n#");
    format!(
        "[map]\ngrid = '''\n{edge}\n#{rows}#\n{edge}\n'''\n[legend]\n'#' = {{ wall = 'stone' }}\n'.' = {{}}\n\
         '>' = {{ start = 90 }}\nE = {{ thing = 'exit' }}\nD = {{ door = 'door' }}\n{rest}\n"
    )
}

/// A trigger, with any other keys on lines of their own.
pub fn trigger(on: &str, at: &str, keys: &str, actions: &str) -> String {
    let at = if at.is_empty() { String::new() } else { format!("at = '{at}'") };
    format!("\n[[triggers]]\non = '{on}'\n{at}\n{keys}\ndo = [{actions}]\n")
}

pub fn files(texts: &[(&str, &str)]) -> Assets {
    Assets::memory(texts.iter().map(|(name, text)| (name, text.as_bytes().to_vec())))
}

/// A game of the levels `1.toml`, `2.toml` and so on. `rest` goes on with `[game]`.
pub fn game(rest: &str, levels: &[String]) -> Assets {
    let names: Vec<_> = (1..=levels.len()).map(|number| format!("{number}.toml")).collect();
    let text = format!("[game]\nname = 'Trial'\nlevels = {names:?}\n{rest}");
    let levels = names.iter().zip(levels).map(|(name, level)| (&**name, &**level));
    files(&levels.chain([("game.toml", &*text)]).collect::<Vec<_>>())
}

pub struct Player {
    pub session: Session,
    pub controls: Controls,
    pub requests: Vec<skycaster::game::Request>,
}

impl Player {
    pub fn of(assets: &Assets) -> Self {
        Self::playing(&Game::load(assets, "game.toml").unwrap_or_else(|error| panic!("{error}")))
    }

    pub fn playing(game: &Game) -> Self {
        let session = Session::new(game, 0, None).unwrap();
        Self { session, controls: Controls::default(), requests: Vec::new() }
    }

    /// In a lone [`level`].
    pub fn new(rows: &str, rest: &str) -> Self {
        Self::of(&files(&[("game.toml", &level(rows, rest))]))
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.requests.extend(self.session.update(&mut self.controls, TICK).unwrap());
        }
        self
    }

    pub fn hold(&mut self, key: Key, ticks: u32) -> &mut Self {
        self.controls.set(key, true);
        self.wait(ticks).controls.set(key, false);
        self
    }

    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.hold(key, 1)
    }

    pub fn taps(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |player, &key| player.tap(key))
    }

    /// Walks east or west to the middle of a column, unless it is stopped or the level changes. It passes a tally.
    pub fn walk_to(&mut self, column: u32) -> &mut Self {
        let (goal, level) = (f64::from(column) + 0.5, self.status().level);
        let (key, sign) = if goal > self.x() { (Key::Up, 1.0) } else { (Key::Down, -1.0) };
        for _ in 0..400 {
            if sign * (goal - self.x()) > 0.2 && self.status().level == level {
                self.tap(key);
            }
        }
        self.pass_tally().wait(20)
    }

    /// Goes on from a level's tally, if that shows.
    pub fn pass_tally(&mut self) -> &mut Self {
        if self.session.is_paused() && self.words().contains("Time ") {
            self.wait(30).tap(Key::Enter)
        } else {
            self
        }
    }

    pub fn status(&self) -> Status {
        self.session.status()
    }

    pub fn x(&self) -> f64 {
        self.status().camera.x
    }

    pub fn feet(&mut self) -> f64 {
        self.session.view().0.bodies().next().unwrap().1.z
    }

    pub fn ground(&mut self, x: f64, y: f64) -> f64 {
        self.session.view().0.ground(x, y).unwrap()
    }

    pub fn column(&self) -> u32 {
        self.x() as u32
    }

    pub fn count(&self, item: &str) -> u32 {
        self.status().items.get(item).copied().unwrap_or(0)
    }

    /// As `ammo 20, health 100`.
    pub fn items(&self) -> String {
        let items = self.status().items;
        items.iter().map(|(item, count)| format!("{item} {count}")).collect::<Vec<_>>().join(", ")
    }

    pub fn said(&self) -> String {
        self.status().messages.join(" ")
    }

    /// Where the things of a kind are. The dead have no kind.
    pub fn places(&mut self, kind: &str) -> Vec<[f64; 2]> {
        let things = self.session.view().0.things();
        things.filter(|(_, thing)| thing.kind == kind).map(|(_, thing)| [thing.x, thing.y]).collect()
    }

    /// All the words on the screen, a space apart.
    pub fn words(&mut self) -> String {
        let lines = self.session.draw_for_terminal(&Renderer::new(), &mut Frame::new(80, 48).unwrap());
        lines.iter().flat_map(|line| line.text.split_whitespace()).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        let words = self.words();
        assert!(words.contains(text), "{text:?} is not in {words:?}");
        self
    }
}
