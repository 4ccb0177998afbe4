//! Doom's levels, from WADs that the tests write themselves.
#![cfg(feature = "game")]

#[allow(dead_code, reason = "each test program uses a part")]
#[path = "../game/player.rs"]
mod player;
#[path = "../game/shelf.rs"]
#[allow(dead_code, reason = "each test program uses a part")]
mod shelf;
#[allow(dead_code, reason = "each test program uses a part")]
#[path = "../common/wad.rs"]
mod wad;

mod damage;
mod freedoom;
mod games;
mod hexen;
mod peer;
mod pictures;
mod repairs;
mod specials;
mod things;
mod trials;

use skycaster::game::{Game, LoadOptions, Session};
use skycaster::{Assets, Frame, Renderer, Settings, World};

use player::Player;
use wad::{FORMATS, Format, Level, Sector, Wad};

const GREY: u32 = 0x808080;
const RED: u32 = 0xff0000;
const GREEN: u32 = 0x00ff00;
const BLUE: u32 = 0x0000ff;
const YELLOW: u32 = 0xffff00;
const WHITE: u32 = 0xffffff;

/// A PWAD of one level.
fn pwad(level: &Level, format: Format) -> Wad {
    Wad::default().level("MAP01", level, format)
}

/// `a.wad` and `game.toml`, beside an IWAD.
fn beside_iwad(wad: &Wad, game: &str) -> Assets {
    Assets::memory([("a.wad", wad.bytes()), ("doom2.wad", Wad::iwad().bytes()), ("game.toml", game.into())])
}

#[track_caller]
fn load_from(assets: &Assets, path: &str, choose: impl FnOnce(&mut LoadOptions)) -> Game {
    let mut options = LoadOptions::default();
    choose(&mut options);
    Game::load_with(assets, path, &options).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn load(wad: &Wad) -> Game {
    load_from(&beside_iwad(wad, ""), "a.wad", |_| {})
}

fn play(game: &Game, level: usize) -> Player {
    let session = Session::new(game, level, None).unwrap();
    Player { session, controls: Default::default(), requests: Vec::new() }
}

/// The view from the start, 90° wide and 64 pixels square.
fn draw(world: &World, fullbright: bool) -> Vec<u32> {
    let (mut settings, mut camera) = (Settings::default(), world.start_camera());
    (settings.fullbright, settings.mipmaps, settings.threads, camera.fov) = (fullbright, false, 1, 90.0);
    let mut frame = Frame::new(64, 64).unwrap();
    Renderer::with_settings(settings).unwrap().render(world, &camera, &mut frame);
    frame.pixels().iter().map(|pixel| pixel & 0xffffff).collect()
}

/// The first level's, unlit.
fn view(game: &Game) -> Vec<u32> {
    draw(&game.world(0).unwrap(), true)
}

/// The colour at a point in Doom's units, seen from the start of a [`Level::row`] whose first floor is at 0.
fn seen(view: &[u32], [x, y, z]: [i16; 3]) -> u32 {
    let pixel = |aside: f64| (32.0 + 32.0 * aside / f64::from(x - 64)) as usize;
    view[pixel(1.2 * f64::from(41 - z)) * 64 + pixel(f64::from(64 - y))]
}

/// Those of the first level's things, at the game's skill.
fn kinds(game: &Game) -> Vec<&str> {
    let is_there = |marks: &[String]| marks.is_empty() || marks.iter().any(|it| Some(&**it) == game.skill());
    game.levels()[0].things.iter().filter(|thing| is_there(&thing.skills)).map(|thing| &*thing.kind).collect()
}
