//! Games of several levels.

use skycaster::game::{Game, Key, Outcome, Session};
use skycaster::{Frame, Renderer};

use crate::player::{FIRE, Player, USE, files, game, level, trigger};

#[test]
fn an_exit_leads_on_with_all_but_the_keys_and_the_last_one_wins() {
    let kinds = "[kinds.card]\nlike = 'key'\nname = 'red'\n[kinds.ring]\nlike = 'key'\ngives = { seal = 2 }";
    let legend = "k = { thing = { kind = 'key', name = 'gold' } }\nc = { thing = 'card' }\n\
                  r = { thing = 'ring' }\na = { thing = 'ammo' }";
    let mut player = Player::of(&game(kinds, &[level(">kcra.E", legend), level(">.E", "")]));
    assert_eq!(player.walk_to(5).items(), "ammo 30, gold 1, health 100, red 1, seal 2, staff 1");
    assert_eq!(player.status().keys, ["gold", "red", "seal"]);
    assert_eq!(player.walk_to(7).items(), "ammo 30, health 100, staff 1");
    assert_eq!((player.status().level, player.x(), player.status().outcome), (1, 1.5, Outcome::Playing));
    assert_eq!(player.walk_to(3).status().outcome, Outcome::Won);
}

#[test]
fn the_dead_start_their_own_level_again() {
    let levels = [level(">a.E", "a = { thing = 'ammo' }"), level(">x", "x = { damage = 900 }")];
    let mut player = Player::of(&game("", &levels));
    assert_eq!(player.walk_to(4).tap(FIRE).walk_to(2).wait(90).status().outcome, Outcome::Dead);
    assert_eq!((player.tap(USE).status().level, &*player.items()), (1, "ammo 30, health 100, staff 1"));
}

#[test]
fn a_level_s_kinds_and_weapons_replace_the_game_s_and_its_player_is_ignored() {
    let tables = |item: &str| {
        format!(
            "[kinds.gift]\nsprite = 'gem'\ngives = {{ {item} = 5 }}\n[player]\nitems = {{ wand = 1, {item} = 1 }}\n\
             [weapons.wand]\ndamage = 1\ninterval = 1\nammo = '{item}'"
        )
    };
    let own = |rest: &str| level(">g.E", &format!("g = {{ thing = 'gift' }}\n{rest}"));
    let mut player = Player::of(&game(&tables("a"), &[own(&tables("b")), own("")]));
    assert_eq!(player.walk_to(2).tap(FIRE).items(), "a 1, b 4, wand 1");
    assert_eq!(player.walk_to(4).walk_to(2).tap(FIRE).items(), "a 5, b 4, wand 1");
}

#[test]
fn the_game_s_triggers_apply_in_each_level_that_has_their_place() {
    let shared = trigger("start", "", "", "{ say = 'go' }")
        + &trigger("enter", "mat", "", "{ say = 'mat' }, { teleport = 'pad' }");
    let with = level(">x#p.E", "x = { name = 'mat' }\np = { name = 'pad' }");
    let without = level(">pp..E", "p = { name = 'pad' }");
    let mut player = Player::of(&game(&shared, &[with.clone(), without, with]));
    assert_eq!(player.walk_to(6).walk_to(6).walk_to(6).said(), "go mat go go mat");
}

#[test]
fn an_exit_to_a_level_starts_it_afresh() {
    let first = level(">a.E", "a = { thing = 'ammo' }");
    let second =
        level(">x", &("x = { name = 'it' }".to_owned() + &trigger("enter", "it", "", "{ exit = '1.toml' }")));
    let mut player = Player::of(&game("", &[first, second]));
    assert_eq!(player.walk_to(4).walk_to(2).status().level, 0);
    assert_eq!(player.walk_to(2).count("ammo"), 40);
    let endless = level(">.", &trigger("start", "", "", "{ give = { lap = 1 } }, { exit = '1.toml' }"));
    assert_eq!(Player::of(&game("", &[endless])).wait(9).count("lap"), 10);
}

#[test]
fn paths_lead_from_the_file_that_holds_them_and_levels_may_be_in_any_format() {
    let (picture, first) =
        ("P3 1 1 255 9 9 9\n", level(">g", "g = { thing = 'gem' }\n[kinds.own]\nsprite = 'b.ppm'"));
    let assets = files(&[
        ("game.toml", "[game]\nlevels = ['in/1.toml', '2.txt']\n[kinds.gem]\nsprite = 'a.ppm'"),
        ("a.ppm", picture),
        ("in/b.ppm", picture),
        ("in/1.toml", &first),
        ("2.txt", "1111\n1001\n1111\n"),
    ]);
    let game = Game::load(&assets, "game.toml").unwrap();
    assert_eq!(Session::new(&game, 1, None).unwrap().status().level, 1);
    assert!(Session::new(&game, 2, None).unwrap_err().to_string().contains("no level 3"));
}

#[test]
fn screens_wait_for_a_key_and_take_no_ticks() {
    let second = level(">.E", "").replace("[map]", "[map]\nintro = 'Deeper'");
    let mut player =
        Player::of(&game("title = '“Плзень” Ω'\nending = 'Farewell'", &[level(">.E", ""), second]));
    player.session.record("trial.rec").unwrap();
    assert_eq!(player.hold(Key::Up, 60).sees("Trial “Плзень” Ω Press Enter").x(), 1.5);
    assert_eq!(player.session.recording().unwrap().ticks(), 0);
    player.tap(Key::Enter).walk_to(3).sees("Deeper").wait(30).tap(Key::Enter).walk_to(3).sees("Farewell");
}

#[test]
fn a_level_that_was_built_ahead_is_as_one_that_is_built_on_arrival() {
    let arrival = |ticks| {
        let second = level(">.D.", "[[lights]]\nx = 2.5\ny = 1.5");
        let mut player = Player::of(&game("", &[level(">E", ""), second]));
        player.wait(ticks);
        // The next level is first asked for after 30 ticks.
        assert!((0..25).any(|_| player.tap(Key::Up).places("exit").is_empty()));
        let (world, mut frame) = (player.session.view().0, Frame::new(64, 40).unwrap());
        Renderer::new().render(world, &world.start_camera(), &mut frame);
        frame.pixels().to_vec()
    };
    assert!(arrival(0) == arrival(90));
}

#[test]
fn what_a_list_never_comes_to_is_not_carried_into_the_next_level() {
    let actions = "{ wait = 2 }, { give = { gem = 1 } }, { again = true }, { give = { ghost = 1 } }";
    let mut player =
        Player::of(&game("", &[level(">E", &trigger("start", "", "", actions)), level(">..", "")]));
    player.walk_to(2).wait(300);
    assert_eq!([player.count("gem"), player.count("ghost")], [1, 0]);
}
