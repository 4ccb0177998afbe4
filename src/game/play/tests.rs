//! Whole games, played by the pilot. `tests/game` has the rules one by one.

use std::path::Path;

use super::input::{Button, Input};
use super::level::{Level, Outcome, RULES};
use super::pilot;
use super::run::Run;
use crate::Assets;
use crate::codec::{pack, unpack};
use crate::game::hud::seen::Seen;
use crate::game::{Game, LoadOptions, Recording, Session, Status, save};

fn route(name: &str) -> String {
    std::fs::read_to_string(format!("tests/program/routes/{name}.txt")).unwrap()
}

fn win(game: &Game, route: &str) -> (Run, Vec<Input>) {
    let mut run = Run::new(game, 0, None, RULES).unwrap();
    let inputs = pilot::fly(&mut run, route);
    assert_eq!(run.level.outcome, Outcome::Won);
    (run, inputs)
}

fn episode() -> Game {
    Game::load(&Assets::default(), "maps/episode/game.toml").unwrap()
}

#[test]
fn the_episode_can_be_won_at_its_easiest_skill() {
    win(&episode().at_skill("1").unwrap(), &route("episode"));
}

#[test]
fn the_episode_can_be_won_at_its_hardest_skill() {
    assert_eq!(episode().skills().len(), 3, "each skill has a test");
    win(&episode().at_skill("3").unwrap(), &route("episode"));
}

#[test]
fn a_stored_run_with_a_place_or_a_body_out_of_range_is_refused() {
    let game = Game::load(&Assets::default(), "maps/starter/game.toml").unwrap();
    let is_read = |change: fn(&mut Level)| {
        let mut run = Run::new(&game, 0, None, RULES).unwrap();
        change(&mut run.level);
        unpack(&pack(|writer| run.write(writer)), |reader| Run::read(reader, &game, RULES)).is_ok()
    };
    assert!(is_read(|_| {}));
    assert!(!is_read(|level| level.paths.goal[0] = 1e12));
    assert!(!is_read(|level| level.player.first_feet[1] = f64::NAN));
    assert!(!is_read(|level| level.world.body_mut(level.player.body).unwrap().x = -1e12));
    assert!(!is_read(|level| level.world.body_mut(level.player.body).unwrap().radius = 1e6));
}

/// Records some input to a file, and plays that back, drawing now and then.
fn assert_replays(game: &Game, (run, inputs): &(Run, Vec<Input>), path: &Path) {
    let start = game.world(0).unwrap().start_camera();
    let mut recording = Recording::new(game, (RULES, 0, start), path).unwrap();
    inputs.iter().for_each(|&input| recording.push(input).unwrap());
    recording.save().unwrap();

    let recording = Recording::load(&Assets::default(), path).unwrap();
    let mut session = Session::replay(&recording, &recording.game().unwrap()).unwrap();
    while session.step().unwrap() {
        if session.run.level.ticks.is_multiple_of(23) {
            session.run.level.stage(0.37);
        }
    }
    assert_eq!(session.status(), Status::of(run));
}

/// Plays some input again, saving and loading whenever it `stops`, and says how often that was.
fn assert_resumes(
    game: &Game,
    (straight, inputs): &(Run, Vec<Input>),
    stops: impl Fn(usize) -> bool,
) -> usize {
    let mut run = Run::new(game, 0, None, RULES).unwrap();
    for (tick, &input) in inputs.iter().enumerate() {
        if stops(tick) {
            run.level.stage(0.6);
            run = save::parse(save::to_text(&run, &Seen::default()).unwrap().as_bytes(), game).unwrap().0;
        }
        run.tick(input).unwrap();
    }
    assert_eq!(Status::of(&run), Status::of(straight));
    (0..inputs.len()).filter(|&tick| stops(tick)).count()
}

/// With `SKYCASTER_RECORD=FILE` this also keeps the win.
#[test]
fn the_episode_can_be_won_and_that_replays_however_it_is_drawn_or_saved() {
    let (game, folder) = (episode(), tempfile::tempdir().unwrap());
    let path = std::env::var_os("SKYCASTER_RECORD").map_or(folder.path().join("win.rec"), Into::into);
    let won = win(&game, &route("episode"));
    assert_replays(&game, &won, Path::new(&path));
    assert!(assert_resumes(&game, &won, |tick| tick % 701 == 700) > 20);
}

fn freedoom(level: &str, no_monsters: bool) -> Game {
    let path = format!("/usr/share/games/doom/freedoom{}.wad", if level.starts_with('E') { 1 } else { 2 });
    let options = LoadOptions { no_monsters, only: Some(level.into()), ..LoadOptions::default() };
    Game::load_with(&Assets::default(), path, &options).unwrap()
}

#[test]
#[ignore = "it needs Debian's package `freedoom`"]
fn the_first_three_levels_of_each_freedoom_can_be_won_with_no_monsters() {
    for level in ["E1M1", "E1M2", "E1M3", "MAP01", "MAP02", "MAP03"] {
        assert_eq!(win(&freedoom(level, true), "explore").0.level.kills(), (0, 0), "{level}");
    }
}

#[test]
#[ignore = "it needs Debian's package `freedoom`"]
fn the_first_level_of_each_freedoom_can_be_won_and_saved_in_a_fight_and_replayed() {
    for level in ["E1M1", "MAP01"] {
        let (game, folder) = (freedoom(level, false), tempfile::tempdir().unwrap());
        // The pilot is mortal, and a change of rules can lose it a fight. Another wait then gives it other dice.
        let won = win(&game, "wait 0.25\nexplore");
        assert!(won.0.level.kills().0 > 10, "{level}");
        assert_replays(&game, &won, &folder.path().join("win.rec"));
        let shots: Vec<_> = (0..won.1.len()).filter(|&tick| won.1[tick].has(Button::Fire)).collect();
        let stops: Vec<_> = shots.iter().step_by(shots.len() / 4).collect();
        assert!(assert_resumes(&game, &won, |tick| stops.contains(&&tick)) >= 4);
    }
}

#[test]
fn the_museum_can_be_finished() {
    let (run, _) = win(&Game::load(&Assets::default(), "maps/museum/game.toml").unwrap(), &route("museum"));
    assert!(run.level.weapon().is_none() && !run.level.inventory.is_mortal);
    let said = |words: &str| Status::of(&run).messages.iter().any(|text| text.contains(words));
    assert!(said("drawbridge comes down") && said("Night falls"));
    assert!(!said("needs a handle") && !said("It takes three stars"));
}

#[test]
fn the_demo_is_safe_at_its_start() {
    let mut run = Run::new(&Game::demo(), 0, None, RULES).unwrap();
    (0..1800).for_each(|_| run.tick(Input::default()).unwrap());
    assert!(
        run.level.is_game && run.level.actors.iter().all(|actor| actor.state == super::actor::State::Asleep)
    );
}
