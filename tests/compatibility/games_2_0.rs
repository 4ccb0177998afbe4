//! The game has slopes, moves, lines, skills and a status bar. Its recording, at the hardest skill, raises a slab,
//! saves while a floor sinks, loads that save, passes a crusher and a secret, and wins on the hill.
//! `stored/` has what that play left on the disk: the quick save, the automatic save and the settings.

use std::time::Duration;
use std::{fs, io};

use serde_json::{Value, json};
use skycaster::Slope::{Corners, NorthToSouth, WestToEast};
use skycaster::game::{Controls, Game, Key, Recording, Session, Storage};
use skycaster::{Assets, Opens, Wave};

use crate::{assert_state, assert_written, frozen_2_0};

const QUICK_SAVE: &str = "hill-and-hall-5be3da9a.save";
const AUTOMATIC_SAVE: &str = "hill-and-hall-5be3da9a.auto.save";

fn final_state() -> Value {
    json!({
        "outcome": "won", "level": 2, "skill": "hard",
        "x": 7.949918887335885, "y": 1.5, "z": 1.0812297218339713, "heading": 90.0, "pitch": 0.0,
        "health": 62, "ammo": 44, "kills": 1, "enemies": 1, "keys": [],
        "items": {"ammo": 44, "coin": 7, "health": 62, "staff": 1}
    })
}

fn load(name: &str) -> Game {
    Game::load(&Assets::default(), frozen_2_0(name)).unwrap()
}

fn recording() -> Recording {
    Recording::load(&Assets::default(), frozen_2_0("win.rec")).unwrap()
}

#[track_caller]
fn assert_wins(mut session: Session) -> Session {
    while session.step().unwrap() {}
    assert_state(&session.status().to_json(), &final_state());
    session
}

/// Gives one of the stored files, under the name that is asked for.
struct Shelf {
    name: &'static str,
    file: &'static str,
}

impl Storage for Shelf {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        if name != self.name {
            return Err(io::ErrorKind::NotFound.into());
        }
        fs::read(frozen_2_0("stored").join(self.file))
    }

    fn write(&mut self, _: &str, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn game(&mut self) -> Option<String> {
        Some("hill-and-hall".into())
    }
}

/// Starts at the default skill, and holds a key for some ticks.
fn play(shelf: Shelf, key: Key, ticks: u32) -> Session {
    let mut session = Session::new(&load("game/game.toml"), 0, None).unwrap();
    session.set_storage(Box::new(shelf));
    session.resume();
    let mut controls = Controls::default();
    controls.set(key, true);
    for time in std::iter::once(0).chain((0..ticks).map(|_| 17)) {
        session.update(&mut controls, Duration::from_millis(time)).unwrap();
    }
    session
}

fn load_save(file: &'static str) -> Session {
    play(Shelf { name: QUICK_SAVE, file }, Key::Function(9), 0)
}

/// Gives a session the recording's input, but for its first `skipped` lines.
fn with_input(mut session: Session, skipped: usize) -> Session {
    let text = fs::read_to_string(frozen_2_0("win.rec")).unwrap();
    let (head, _) = text.split_once("jumps = [").unwrap();
    let (_, input) = text.split_once("input = '''\n").unwrap();
    let rest: String = input.split_inclusive('\n').skip(skipped).collect();
    let files = Assets::memory([("rest.rec", format!("{head}input = '''\n{rest}").into_bytes())]);
    session.replay_input(&Recording::load(&files, "rest.rec").unwrap());
    session
}

#[test]
fn a_recording_of_rules_3_replays_through_a_load_to_its_final_state() {
    let recording = recording();
    let session = assert_wins(Session::replay(&recording, &recording.game().unwrap()).unwrap());
    assert_eq!(recording.ticks(), 724);
    assert_eq!(session.status().messages, ["The block is down."]);
}

#[test]
fn the_games_own_files_and_its_pack_play_to_the_same_end() {
    for game in ["game/game.toml", "game.zip"].map(load) {
        assert_eq!((game.name(), game.skill(), game.warnings()), ("Hill and hall", Some("normal"), &[][..]));
        assert_eq!(game.levels().iter().map(|map| &map.name).collect::<Vec<_>>(), ["Hall", "Hill"]);
        assert_wins(Session::replay(&recording(), &game.at_skill("hard").unwrap()).unwrap());
    }
}

#[test]
fn a_save_made_while_a_floor_sinks_plays_on_to_the_same_end() {
    let session = load_save(QUICK_SAVE);
    assert_state(
        &session.status().to_json(),
        &json!({
            "outcome": "playing", "level": 1, "skill": "hard", "x": 4.798792360243985, "y": 1.5, "z": 0.5,
            "items": {"ammo": 50, "coin": 7, "health": 100, "staff": 1}
        }),
    );
    assert_wins(with_input(session, 6));
}

#[test]
fn an_automatic_save_plays_on_to_the_same_end() {
    let session = load_save(AUTOMATIC_SAVE);
    assert_state(
        &session.status().to_json(),
        &json!({"outcome": "playing", "level": 2, "skill": "hard", "x": 1.5, "health": 98, "enemies": 1}),
    );
    assert_wins(with_input(session, 11));
}

#[test]
fn settings_that_the_menu_wrote_still_count() {
    let mut session = play(Shelf { name: "settings.toml", file: "settings.toml" }, Key::Character('i'), 10);
    assert!(session.status().camera.x > 1.5 && session.view().1.fov == 90.0);
}

#[test]
fn the_maps_keep_their_slopes_moves_and_lines() {
    let game = load("game/game.toml");
    let hall = "
        shapes = [
            { name = 'face', front = { upper = 'switch' }, back = {} },
            { name = 'threshold', points = [[4.25, 1], [4.25, 2]] },
            { front = { middle = 'grate' }, blocks = true },
        ]
        [[triggers]]
        group = 'slab'
        do = [{ paint = 'face', front = { upper = 'switch-on' } },
              { move = 'slab', ceiling_height = { to = 'lowest_ceiling', by = -0.25 }, speed = 2 }]
        [[triggers]]
        on = 'cross'
        from = 'west'
        do = [{ floor_height = 'lowest_floor', end_sound = 'thud' }, { fade = 'nook', light = 0.5, seconds = 3 },
              { wait = 'block' }, {}]
        [[triggers]]
        do = [{ crush = 20 }, {}, { ceiling_height = 'home' }]
        [[triggers]]
        secret = true
        [[triggers]]
        skills = ['hard']";
    assert_written(&game.level_to_toml(0).unwrap(), hall);
    let cell = |level, x, y| game.level(level).unwrap().cell(x, y).unwrap();
    assert!(cell(0, 2, 1).diminish && cell(0, 7, 1).carries && cell(0, 8, 1).water.is_some());
    assert_eq!((cell(0, 8, 1).water_height, cell(0, 10, 1).opens), (-0.05, Opens::Up));
    let nook = cell(0, 9, 1);
    assert_eq!((nook.wave, nook.low_light, nook.period), (Some(Wave::Flicker), 0.25, 0.5));

    let hill = "
        shapes = [{ floor_height = [[8, 1, 0.5], [9, 1, 0.75], [8, 3, 0.625]] }]
        things = [{ skills = ['normal', 'hard'] }, {}, { skills = ['easy'] }]";
    assert_written(&game.level_to_toml(1).unwrap(), hill);
    let (ramp, porch, mound) = (cell(1, 2, 1), cell(1, 3, 1), cell(1, 4, 1));
    assert_eq!(
        [&ramp.floor_slope, &porch.ceiling_slope, &porch.top_slope, &mound.floor_slope].map(Clone::clone),
        [
            WestToEast([0.0, 0.5]),
            NorthToSouth([1.5, 2.0]),
            NorthToSouth([1.75, 2.25]),
            Corners([0.5, 0.75, 0.5, 0.625])
        ]
        .map(|slope| Some(Box::new(slope)))
    );
}

#[test]
fn the_game_keeps_its_skills_and_its_face() {
    // A recording holds the game file as it was understood.
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.rec");
    let mut session = Session::new(&load("game/game.toml"), 0, None).unwrap();
    session.record(&path).unwrap();
    session.recording().unwrap().save().unwrap();
    let recording: toml::Table = fs::read_to_string(path).unwrap().parse().unwrap();
    let rules = "
        player = { height = 0.75, walk = 3 }
        face = { accent_color = '#60e0ff', font = 'small', crosshair = 'crosshair' }
        fonts.small = { picture = 'font-small', characters = '0123456789/:ABCDEFGHIJKLMNOPQRSTUVWXYZ' }
        [skills]
        easy = { title = 'A stroll', harm = 0.5, plenty = { ammo = 2 } }
        normal = { default = true }
        hard = { harm = 1.5, haste = 2, plenty = { ammo = 3 } }
        [bar]
        picture = 'bar'
        sides = 'bar-side'
        share = 0.2
        parts = [
            { x = 50, y = 6, size = 16, hurt = true },
            { align = 'right', count = 'health', font = 'small' },
            { picture = 'gauge-red', fill = 'health', full = 120 },
            { text = 'Coins', color = '#ffd060', needs = { coin = 1 } },
            { align = 'center', show = 'secrets' },
        ]";
    assert_written(recording["game"].as_str().unwrap(), rules);
}
