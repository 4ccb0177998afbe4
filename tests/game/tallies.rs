//! Secrets, and the tally of a level and of a game.

use skycaster::game::Key::{Enter, Function, Up};

use crate::player::{FIRE, Player, USE, game, level, trigger};
use crate::shelf::Shelf;

const NOOK: &str = "\n[[triggers]]\non = 'enter'\nat = 'nook'\nsecret = true\n";

fn secrets(player: &Player) -> [usize; 2] {
    [player.status().secrets_found, player.status().secrets]
}

#[test]
fn a_secret_counts_once_and_a_save_remembers_it() {
    let rest = format!(
        "n = {{ name = 'nook' }}\nm = {{ name = 'loft' }}{NOOK}repeat = true{}",
        NOOK.replace("nook", "loft")
    );
    let mut player = Player::new(">.nn..m", &rest);
    player.session.set_storage(Box::new(Shelf::default()));
    assert_eq!(secrets(player.walk_to(3).sees("You found a secret!")), [1, 2]);
    assert_eq!(secrets(player.walk_to(1).walk_to(5).tap(Function(5))), [1, 2]);
    assert_eq!(secrets(player.walk_to(7)), [2, 2]);
    assert_eq!(secrets(player.tap(Function(9)).walk_to(3)), [1, 2]);
}

#[test]
fn each_level_ends_with_its_tally_and_the_game_with_the_sum() {
    let rules = format!(
        "ending = 'Farewell'\n[kinds.rat]\nlike = 'enemy'\nhealth = 1\ndrops = 'ammo'\n\
         [kinds.crumb]\nlike = 'ammo'\ncounted = false{NOOK}"
    );
    let legend = "a = { thing = 'ammo' }\nr = { thing = 'rat' }\nc = { thing = 'crumb' }";
    let first = level(">ancr.E#ar", &format!("{legend}\nn = {{ name = 'nook' }}"));
    let mut player =
        Player::of(&game(&rules, &[first.replace("[map]", "[map]\nname = 'Cellar'"), level(">a.E", legend)]));
    player
        .tap(FIRE)
        .wait(60)
        .hold(Up, 200)
        .sees("Cellar Kills 1/2 Items 1/2 Secrets 1/1 Time 0:03 Press Enter");
    assert_eq!(secrets(&player), [0, 0]);
    player.tap(Enter).hold(Up, 200).sees("Level 2 Items 1/1 Time 0:00").tap(Enter).wait(30).sees("Farewell");
    player.tap(Enter).sees("THE END Kills 1/2 Items 2/3 Secrets 1/1 Time 0:03");
}

#[test]
fn the_tally_can_be_turned_off_and_a_level_that_is_never_seen_has_none() {
    let mut player = Player::of(&game("[face]\ntally = false", &[level(">E", ""), level(">..", "")]));
    assert!(player.hold(Up, 40).status().level == 1 && !player.session.is_paused());
    let passed = level(">.", &trigger("start", "", "", "{ exit = true }"));
    let mut player = Player::of(&game("", &[passed, level(">..", "")]));
    assert!(player.wait(5).status().level == 1 && !player.session.is_paused());
}

#[test]
fn no_prompt_gives_a_secret_away() {
    let prompts = |cell: &str, keys: &str| {
        let rest =
            format!("x = {{ name = 'it', {cell} }}") + &trigger("use", "it", keys, "{ say = 'click' }");
        let mut player = Player::new(">x", &rest);
        let is_prompted = player.wait(1).words().contains("E: use");
        assert_eq!(player.tap(USE).said(), "click");
        is_prompted
    };
    assert!(prompts("wall = 'switch'", "") && prompts("floor_height = 1, side = 'lift'", ""));
    assert!(!prompts("wall = 'switch'", "secret = true") && !prompts("wall = 'switch'", "prompt = false"));
    assert!(!prompts("wall = 'stone'", "") && !prompts("floor_height = 1, side = 'stone'", ""));
    assert!(!Player::new(">D.", "[face]\nprompts = false").wait(1).words().contains("E: use"));
}
