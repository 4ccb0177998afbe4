//! Whole games, played by the pilot. `tests/game` has the rules one by one.

use std::path::Path;

use super::input::Input;
use super::level::{Outcome, RULES};
use super::pilot;
use super::run::Run;
use crate::Assets;
use crate::game::hud::seen::Seen;
use crate::game::{Game, Recording, Session, Status, save};

fn route(name: &str) -> String {
    std::fs::read_to_string(format!("tests/program/routes/{name}.txt")).unwrap()
}

fn win(game: &Game, name: &str) -> (Run, Vec<Input>) {
    let mut run = Run::new(game, 0, None, RULES).unwrap();
    let inputs = pilot::fly(&mut run, &route(name));
    assert_eq!(run.level.outcome, Outcome::Won);
    (run, inputs)
}

fn episode() -> Game {
    Game::load(&Assets::default(), "maps/episode/game.toml").unwrap()
}

#[test]
fn the_episode_can_be_won_at_its_easiest_skill() {
    win(&episode().at_skill("1").unwrap(), "episode");
}

#[test]
fn the_episode_can_be_won_at_its_hardest_skill() {
    assert_eq!(episode().skills().len(), 3, "each skill has a test");
    win(&episode().at_skill("3").unwrap(), "episode");
}

/// With `SKYCASTER_RECORD=FILE` this also keeps the win.
#[test]
fn the_episode_can_be_won_and_its_recording_replays_however_it_is_drawn() {
    let (game, folder) = (episode(), tempfile::tempdir().unwrap());
    let (run, inputs) = win(&game, "episode");
    let path = std::env::var_os("SKYCASTER_RECORD").map_or(folder.path().join("win.rec"), Into::into);
    let start = game.world(0).unwrap().start_camera();
    let mut recording = Recording::new(&game, (RULES, 0, start), Path::new(&path)).unwrap();
    inputs.into_iter().for_each(|input| recording.push(input).unwrap());
    recording.save().unwrap();

    let recording = Recording::load(&Assets::default(), &path).unwrap();
    let mut session = Session::replay(&recording, &recording.game().unwrap()).unwrap();
    while session.step().unwrap() {
        if session.run.level.ticks.is_multiple_of(23) {
            session.run.level.stage(0.37);
        }
    }
    assert_eq!(session.status(), Status::of(&run));
}

#[test]
fn the_museum_can_be_finished() {
    let (run, _) = win(&Game::load(&Assets::default(), "maps/museum/game.toml").unwrap(), "museum");
    assert!(run.level.weapon().is_none() && !run.level.inventory.is_mortal);
    let said = |words: &str| Status::of(&run).messages.iter().any(|text| text.contains(words));
    assert!(said("drawbridge comes down") && said("Night falls"));
    assert!(!said("needs a handle") && !said("It takes three stars"));
}

#[test]
fn saving_loading_and_playing_on_ends_as_never_stopping_does() {
    let game = episode();
    let (straight, inputs) = win(&game, "episode");
    let mut run = Run::new(&game, 0, None, RULES).unwrap();
    for (tick, input) in inputs.into_iter().enumerate() {
        if tick % 701 == 700 {
            run.level.stage(0.6);
            run = save::parse(save::to_text(&run, &Seen::default()).unwrap().as_bytes(), &game).unwrap().0;
        }
        run.tick(input).unwrap();
    }
    assert_eq!(Status::of(&run), Status::of(&straight));
}

#[test]
fn the_demo_is_safe_at_its_start() {
    let mut run = Run::new(&Game::demo(), 0, None, RULES).unwrap();
    (0..1800).for_each(|_| run.tick(Input::default()).unwrap());
    assert!(
        run.level.is_game && run.level.actors.iter().all(|actor| actor.state == super::actor::State::Asleep)
    );
}
