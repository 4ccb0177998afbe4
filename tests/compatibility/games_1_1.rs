//! The game uses every key, occasion and action of version 1.1's rules. Its recording fires each weapon,
//! fights three kinds of enemy, is teleported, restarts a Tiled level and wins in the third.

use std::time::Duration;
use std::{fs, io};

use serde_json::{Value, json};
use skycaster::game::{Controls, Game, Key, Recording, Session, Storage};
use skycaster::{Assets, Map};

use crate::{assert_state, assert_written, frozen_1_1};

const FINAL_STATE: &str = r#"{
    "ticks": 1507, "seconds": 25.116666666666667, "outcome": "won", "level": 3,
    "x": 6.119692740891593, "y": 1.4003463846313446, "z": 0.5, "heading": 90.0, "pitch": -1.25,
    "health": 63, "ammo": 0, "kills": 1, "enemies": 1, "keys": [],
    "items": {"chime": 1, "coin": 12, "fist": 1, "fuse": 1, "gun": 1, "health": 63, "mortar": 1, "pebbles": 1, "shells": 2, "sling": 1, "visits": 3},
    "messages": ["Click.", "Click.", "Something rumbles.", "The gate lifts.", "Dong.",
                 "A purse.", "A purse.", "Who goes there?"]
}"#;

/// What the game's save is called when its files are in memory.
const SAVE_NAME: &str = "every-rule-3d62f900.save";

/// The game, at a path that is the same in every checkout.
fn game() -> Game {
    let names = ["game.toml", "cellar.toml", "yard.tmx", "roof.toml", "tile.ppm", "beep.wav"];
    let files = names.map(|name| (name, fs::read(frozen_1_1("game").join(name)).unwrap()));
    Game::load(&Assets::memory(files), "game.toml").unwrap()
}

/// Plays the recording's input but for its first `skipped` lines, and asserts the end.
#[track_caller]
fn assert_wins(mut session: Session, skipped: usize) {
    let text = fs::read_to_string(frozen_1_1("win.rec")).unwrap();
    let (head, input) = text.split_once("input = '''\n").unwrap();
    let rest: String = input.split_inclusive('\n').skip(skipped).collect();
    let files = Assets::memory([("rest.rec", format!("{head}input = '''\n{rest}").into_bytes())]);
    session.replay_input(&Recording::load(&files, "rest.rec").unwrap());
    while session.step().unwrap() {}
    let mut expected: Value = serde_json::from_str(FINAL_STATE).unwrap();
    expected.as_object_mut().unwrap().retain(|field, _| field != "ticks" && field != "seconds");
    assert_state(&session.status().to_json(), &expected);
}

fn under_rules_2(game: &Game) -> Session {
    Session::replay(&Recording::load(&Assets::default(), frozen_1_1("win.rec")).unwrap(), game).unwrap()
}

/// Holds one save, under the name that version 1.1 gave it.
struct Shelf(Vec<u8>);

impl Storage for Shelf {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        if name == SAVE_NAME { Ok(self.0.clone()) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    fn write(&mut self, name: &str, _: &[u8]) -> io::Result<()> {
        panic!("{name} was written");
    }
}

fn load_save(name: &str) -> Session {
    let (mut session, mut controls) = (Session::new(&game(), 0, None).unwrap(), Controls::default());
    session.set_storage(Box::new(Shelf(fs::read(frozen_1_1(name)).unwrap())));
    session.resume();
    controls.set(Key::Function(9), true);
    session.update(&mut controls, Duration::ZERO).unwrap();
    session
}

#[cfg(feature = "app")]
#[test]
fn a_recording_of_rules_2_replays_to_its_final_state() {
    let mut replay = std::process::Command::new(env!("CARGO_BIN_EXE_skycaster"));
    let output = replay.args(["replay", "--json"]).arg(frozen_1_1("win.rec")).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    assert_state(&String::from_utf8(output.stdout).unwrap(), &serde_json::from_str(FINAL_STATE).unwrap());
}

#[test]
fn the_games_own_files_play_to_the_same_end() {
    let game = game();
    assert_eq!((game.name(), game.warnings()), ("Every rule", &[][..]));
    assert_eq!(game.levels().iter().map(|map| &map.name).collect::<Vec<_>>(), ["Cellar", "Yard", "Roof"]);
    let session = Session::new(&game, 0, None).unwrap();
    assert_eq!((session.is_paused(), session.status().weapon.as_deref()), (true, Some("sling")));
    assert_wins(under_rules_2(&game), 0);
}

#[test]
fn a_pack_opens_and_plays_to_the_same_end() {
    let game = Game::load(&Assets::default(), frozen_1_1("game.zip")).unwrap();
    assert_eq!((game.name(), game.levels().len(), game.warnings()), ("Every rule", 3, &[][..]));
    assert_wins(under_rules_2(&game), 0);
}

#[test]
fn a_save_made_while_a_trigger_waits_plays_on_to_the_same_end() {
    let session = load_save("waiting.save");
    assert_state(
        &session.status().to_json(),
        &json!({
            "outcome": "playing", "level": 1,
            "x": 7.8, "y": 1.5, "z": 0.5, "heading": 90.0, "pitch": 0.0,
            "health": 85, "ammo": 0, "kills": 0, "enemies": 1, "keys": ["gold"],
            "items": {"fist": 1, "fuse": 1, "gold": 1, "gun": 1, "health": 85, "mortar": 1, "pebbles": 1, "shells": 7, "sling": 1, "visits": 1},
            "messages": ["Click.", "Click.", "Something rumbles."]
        }),
    );
    assert_eq!(session.status().weapon.as_deref(), Some("mortar"));
    assert_wins(session, 9);
}

#[test]
fn a_save_made_in_a_fight_plays_on_to_the_same_end() {
    let session = load_save("fighting.save");
    assert_state(
        &session.status().to_json(),
        &json!({
            "outcome": "playing", "level": 1,
            "x": 3.4154100185452467, "y": 3.5, "z": 0.5, "heading": 90.0, "pitch": 0.0,
            "health": 70, "ammo": 0, "kills": 1, "enemies": 2, "keys": ["gold"],
            "items": {"fist": 1, "fuse": 1, "gold": 1, "gun": 1, "health": 70, "mortar": 1, "pebbles": 1, "shells": 4, "sling": 1, "visits": 1},
            "messages": ["Click.", "Click.", "Something rumbles.", "The gate lifts."]
        }),
    );
    assert_wins(session, 16);
}

#[test]
fn what_is_only_seen_or_heard_is_the_same() {
    let game = game();
    let cellar = "
        map = { music = 'beep.wav', intro = { text = 'Find the lever.', picture = 'tile.ppm' } }
        sounds = [
            { sound = 'beep.wav', x = 3.5, y = 3.5, z = 0.25, radius = 6, volume = 0.5, name = 'clutter' },
            { sound = 'water', radius = 8 },
        ]
        [[triggers]]
        do = [{}, { set = 'lever', wall = 'switch-on' }, { set = 'acid', damage = 0 }, { sound = 'switch' },
              {}, {}, { sky = { image = 'tile.ppm' } }, {}, {}, { teleport = 'arena', heading = 90 }]
        [[triggers]]
        [[triggers]]
        do = [{}, {}, { sky = { image = 'night', drift = 2 } }]
        [[triggers]]
        do = [{ close = 'gate' }]
        [[triggers]]";
    assert_written(&game.level_to_toml(0).unwrap(), cellar);

    // A recording holds the game file as it was understood.
    let folder = tempfile::tempdir().unwrap();
    let (path, mut session) = (folder.path().join("new.rec"), Session::new(&game, 0, None).unwrap());
    session.record(&path).unwrap();
    session.recording().unwrap().save().unwrap();
    let recording: toml::Table = fs::read_to_string(path).unwrap().parse().unwrap();
    let rules = "
        game = { title = { text = 'Begin.' }, ending = { text = 'The end.' } }
        [player]
        show = ['health', 'coin']
        [player.sounds]
        step = false
        land = 'thud'
        hurt = 'yelp'
        death = 'groan'
        lift = 'hum'
        push_wall = 'boom'
        locked = 'squeak'
        teleport = 'whoosh'
        exit = 'chime'
        [weapons]
        fist = { impact = false, aim = 0.3, noise = 20, sprite = 'weapon' }
        gun = { sprite = { frames = 2 }, impact = 'orb', flash = '#ffc080', impact_sound = 'thud' }
        [kinds]
        bomb = { glow = '#40ff40' }
        crate = { message = 'Guns.' }
        [kinds.sentry]
        walk = 'imp'
        attack = 'imp-attack'
        pain = 'crawler-death'
        death = 'imp-death'
        sounds = { wake = 'roar', death = false }";
    assert_written(recording["game"].as_str().unwrap(), rules);
}

#[test]
fn a_tiled_level_has_the_same_game_properties() {
    let game = game();
    let yard = game.level(1).unwrap();
    let wicket = yard.cell(4, 1).unwrap();
    assert_eq!((wicket.name.as_str(), wicket.lock.as_deref()), ("wicket", Some("never")));
    let purse = &yard.things[0];
    assert_eq!((&*purse.kind, &*purse.name, purse.x, purse.y), ("coin", "purse", 2.5, 1.5));
    let shapes: Vec<_> = yard.shapes.iter().map(|shape| (shape.points.len(), shape.base)).collect();
    assert_eq!(shapes, [(4, None), (4, None), (6, Some(2.0)), (3, None)]);
    assert_eq!((yard.lights[0].flicker, yard.sky.drift), (0.5, 0.5));
    let written = "
        map = { music = 'march', intro = { text = 'Cross the yard.' } }
        lights = [{ name = 'lamp' }]
        triggers = [{ at = 'porch' }, { at = 'mat', needs = { coin = 10 }, repeat = true }, { at = 'purse' }]";
    assert_written(&game.level_to_toml(1).unwrap(), written);
}

#[test]
fn every_built_in_name_still_names_a_sound() {
    let names = "step land hurt die pickup chime teleport win door lift grind locked switch zap bang whoosh boom \
                 bite thud growl yelp groan chitter squeak roar wind fire water hum dirge march lullaby";
    for name in names.split(' ') {
        let map = Map::parse(&format!("[map]\nsize = [3, 3]\nmusic = '{name}'"), "music.toml").unwrap();
        assert_eq!(map.warnings(), [], "{name}");
    }
}
