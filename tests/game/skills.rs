//! Skills, and the things and triggers that are marked for some of them.

use skycaster::game::Key::{Down, Enter, Escape, Function, Up};
use skycaster::game::{Game, LoadOptions, Recording, Session, Status};
use skycaster::{Assets, Map};

use crate::player::{Player, files, game, level, trigger};
use crate::shelf::Shelf;

const SKILLS: &str =
    "[skills.easy]\nharm = 0.5\nplenty = { ammo = 2 }\n[skills.fair]\n[skills.hard]\nharm = 2\n";

fn load(assets: &Assets, skill: Option<&str>) -> skycaster::Result<Game> {
    let mut options = LoadOptions::default();
    options.skill = skill.map(Into::into);
    Game::load_with(assets, "game.toml", &options)
}

fn at(assets: &Assets, skill: &str) -> Player {
    Player::playing(&load(assets, Some(skill)).unwrap())
}

/// Two levels, each with an imp for `hard` behind a wall, and a greeting for each skill.
fn marked() -> Assets {
    let greetings = trigger("start", "", "skills = ['easy', 'fair']", "{ say = 'hello' }")
        + &trigger("start", "", "skills = 'hard'", "{ say = 'beware' }");
    let legend = "a = { thing = 'ammo' }\nr = { thing = { kind = 'enemy', skills = ['hard'] } }";
    game(&format!("{SKILLS}{greetings}"), &[(); 2].map(|()| level(">a.E#r", legend)))
}

#[test]
fn a_skill_chooses_the_things_and_the_triggers_of_every_level() {
    for (skill, name, enemies, said, ammo) in [
        ("1", "easy", 0, "hello hello", 40),
        ("2", "fair", 0, "hello hello", 30),
        ("HARD", "hard", 1, "beware beware", 30),
    ] {
        let mut player = at(&marked(), skill);
        assert_eq!((player.status().enemies, player.places("enemy").len()), (enemies, enemies));
        let status = player.walk_to(4).status();
        assert_eq!((status.level, status.skill.as_deref(), status.enemies), (1, Some(name), enemies));
        assert_eq!((&*player.said(), player.count("ammo")), (said, ammo));
    }
}

#[test]
fn the_middle_skill_is_the_default_and_a_missing_one_is_refused() {
    assert_eq!(load(&marked(), None).unwrap().skill(), Some("fair"));
    for skill in ["4", "brutal"] {
        assert!(
            load(&marked(), Some(skill)).unwrap_err().to_string().contains("1 `easy`, 2 `fair`, 3 `hard`")
        );
    }
    assert_eq!(load(&game("", &[level(">", "")]), Some("5")).unwrap().skill(), None);
}

#[test]
fn a_skill_scales_the_harm_of_weapons() {
    let assets = game(SKILLS, &[level(">...r", "r = { thing = 'enemy' }")]);
    let first_wound = |skill| {
        let mut player = at(&assets, skill);
        (0..600).find_map(|_| Some(100 - player.wait(1).count("health")).filter(|&lost| lost > 0))
    };
    assert_eq!(["easy", "fair", "hard"].map(first_wound), [6, 12, 24].map(Some));
}

#[test]
fn a_marked_kind_is_neither_placed_nor_spawned_at_other_skills() {
    let rest = "g = { thing = 'gem' }\nx = { name = 'it' }\n[kinds.gem]\nsprite = 'gem'\nskills = ['easy']"
        .to_owned()
        + &trigger("start", "", "", "{ spawn = 'gem', at = 'it' }, { say = 'done' }");
    let assets = game(SKILLS, &[level(">.gx", &rest)]);
    let found =
        ["easy", "hard"].map(|skill| (at(&assets, skill).places("gem").len(), at(&assets, skill).said()));
    assert_eq!(found, [(2, "done".into()), (0, "done".into())]);
}

#[test]
fn a_save_a_reload_a_pack_and_a_recording_keep_the_skill() {
    let (shelf, folder) = (Shelf::default(), tempfile::tempdir().unwrap());
    let [mut hard, mut easy] = ["hard", "easy"].map(|skill| at(&marked(), skill));
    hard.session.set_storage(Box::new(shelf.clone()));
    easy.session.set_storage(Box::new(shelf));
    hard.session.record(folder.path().join("run.rec")).unwrap();
    hard.walk_to(2).tap(Function(5)).session.reload(&load(&marked(), None).unwrap()).unwrap();
    assert_eq!(hard.walk_to(4).status().skill.as_deref(), Some("hard"));
    assert_eq!(easy.tap(Function(9)).walk_to(4).status().enemies, 1);

    hard.session.recording().unwrap().save().unwrap();
    let recording = Recording::load(&Assets::default(), folder.path().join("run.rec")).unwrap();
    let mut replay = Session::replay(&recording, &recording.game().unwrap()).unwrap();
    assert_eq!(replay.status().enemies, 1);
    while replay.step().unwrap() {}
    assert_eq!(replay.status(), hard.status());

    let zip = Assets::memory([("a.zip", load(&marked(), None).unwrap().pack().unwrap())]);
    assert_eq!(Player::playing(&Game::load(&zip, "a.zip").unwrap().at_skill("3").unwrap()).said(), "beware");
}

#[test]
fn a_converted_level_has_its_game_s_skills_when_it_is_played_alone() {
    let text = load(&marked(), None).unwrap().level(0).unwrap().to_toml("").unwrap();
    assert_eq!(Map::parse(&text, "1.toml").unwrap().things.len(), 3);
    assert_eq!(at(&files(&[("game.toml", &text)]), "hard").status().enemies, 1);
}

#[test]
fn a_mark_that_names_no_skill_is_an_error_at_its_line() {
    for rest in [
        "r = { thing = { kind = 'enemy', skills = ['hart'] } }",
        "[[things]]\nx = 1\ny = 1\nkind = 'ammo'\nskills = [\n'easy',\n'hart',\n]",
        "[kinds.gem]\nskills = 'hart'",
        &trigger("start", "", "skills = ['hart']", ""),
    ] {
        let text = level(">.", rest);
        let error = load(&game(SKILLS, std::slice::from_ref(&text)), None).unwrap_err();
        let line = text.lines().position(|line| line.contains("hart")).map(|line| line + 1);
        assert!(error.problems()[0].line() == line && error.to_string().contains("`hard`"), "{error}");
    }
}

#[test]
fn check_names_the_skill_at_which_the_exit_cannot_be_reached() {
    let warnings = |skills: &str| {
        let legend = format!(
            "k = {{ thing = {{ kind = 'key', name = 'gold', skills = {skills} }} }}\nG = {{ door = 'gate', lock = 'gold' }}"
        );
        let problems = Game::inspect(&game(SKILLS, &[level(">kGE", &legend)]), "game.toml").1;
        problems.iter().map(|problem| problem.message().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(warnings("['easy', 'fair']"), ["the exit at 4.5,1.5 cannot be reached at the skill `hard`"]);
    assert_eq!(warnings("['easy', 'fair', 'hard']"), [""; 0]);
}

#[test]
fn skills_are_offered_after_the_title_and_a_recording_starts_at_the_chosen_one() {
    let first = level(">.E#r", "r = { thing = { kind = 'enemy', skills = 'hard' } }");
    let assets = game(
        &format!("title = 'Hello'\n{SKILLS}title = 'No mercy'"),
        &[first.replace("[map]", "[map]\nintro = 'Dawn'")],
    );
    let mut player = Player::of(&assets);
    player.session.offer_skills();
    player.session.record("run.rec").unwrap();
    player.wait(30).sees("Hello").tap(Enter).sees("NEW GAME Easy » Fair No mercy Load");
    player.taps(&[Down, Enter]).wait(30).sees("Dawn").tap(Enter).walk_to(2);
    let recording = player.session.recording().unwrap();
    assert_eq!((recording.skill(), player.status().enemies), (Some("hard"), 1));
    assert_eq!(replayed(recording), player.status());
}

#[test]
fn a_new_game_from_the_menu_asks_first_and_starts_at_the_first_level() {
    let mut player = at(&marked(), "hard");
    player.session.record("run.rec").unwrap();
    player
        .walk_to(4)
        .taps(&[Escape, Up, Up, Up])
        .sees("Restart » New game Settings")
        .tap(Enter)
        .sees("» Hard");
    assert_eq!(player.taps(&[Up, Up, Enter]).sees("NEW GAME? Yes, start anew » No").status().level, 1);
    let status = player.taps(&[Up, Enter]).walk_to(2).status();
    assert_eq!((status.level, status.skill.as_deref(), player.count("ammo")), (0, Some("easy"), 40));
    assert_eq!(replayed(player.session.recording().unwrap()), status);
}

#[test]
fn a_game_with_no_choice_of_skills_offers_none() {
    let mut player = Player::of(&game("[skills.only]", &[level(">.", "")]));
    player.session.offer_skills();
    assert!(!player.session.is_paused() && !player.tap(Escape).words().contains("New game"));
}

fn replayed(recording: &Recording) -> Status {
    let mut replay = Session::replay(recording, &recording.game().unwrap()).unwrap();
    while replay.step().unwrap() {}
    replay.status()
}

#[test]
fn a_secret_is_not_counted_at_a_skill_that_lacks_its_thing() {
    let legend = "a = { thing = { kind = 'ammo', name = 'cache', skills = ['hard'] } }\n";
    let assets =
        game(SKILLS, &[level(">.a", &(legend.to_owned() + &trigger("enter", "cache", "secret = true", "")))]);
    assert_eq!(["easy", "hard"].map(|skill| at(&assets, skill).status().secrets), [0, 1]);
}
