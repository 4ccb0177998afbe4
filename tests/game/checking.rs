//! What is refused, and what is warned of.

use skycaster::game::Game;
use skycaster::{Assets, Problem};

use crate::player::{files, game, level, trigger};

const LEGEND: &str = "G = { door = 'gate', lock = 'gold', name = 'gate' }\nx = { name = 'mat' }\n\
    k = { thing = { kind = 'key', name = 'gold' } }\nP = { wall = 'moss', push = true }\n\
    W = { wall = 'moss', name = 'wall' }\nX = { wall = 'moss', thing = 'exit' }\np = { name = 'pad' }\n";

fn problems(assets: &Assets) -> Vec<Problem> {
    Game::inspect(assets, "game.toml").1
}

fn lone(rows: &str, rest: &str) -> Vec<Problem> {
    problems(&files(&[("game.toml", &level(rows, rest))]))
}

#[test]
fn what_the_game_lacks_is_an_error_with_its_line_and_the_nearest_match() {
    let acts = |action: &str| trigger("start", "", "", action);
    for (rest, typed, meant) in [
        (trigger("use", "gaet", "", ""), "gaet", "gate"),
        (trigger("entre", "gate", "", ""), "entre", "enter"),
        (acts("{ open = 'gaet' }"), "gaet", "gate"),
        (acts("{ close = 'gaet' }"), "gaet", "gate"),
        (acts("{ set = 'gaet', light = 0 }"), "gaet", "gate"),
        (acts("{ teleport = 'gaet' }"), "gaet", "gate"),
        (acts("{ remove = 'glod' }"), "glod", "gold"),
        (acts("{ spawn = 'enmy', at = 'gate' }"), "enmy", "enemy"),
        (acts("{ spawn = 'enemy', at = 'gaet' }"), "gaet", "gate"),
        (acts("{ exit = '1.tmol' }"), "1.tmol", "1.toml"),
        (acts("{ sound = 'chiem' }"), "chiem", "chime"),
        (acts("{ opne = 'gate' }"), "opne", "open"),
        ("[kinds.a]\nlike = 'enmy'".into(), "enmy", "enemy"),
        ("[kinds.a]\ndrops = 'amo'".into(), "amo", "ammo"),
        ("[kinds.a]\nweapon = 'staf'".into(), "staf", "staff"),
        ("[weapons.a]\ndamage = 1\ninterval = 1\nprojectile = 'firebal'".into(), "firebal", "fireball"),
    ] {
        let own = |rest: &str| level(">kG.E", &format!("{LEGEND}{rest}"));
        let shared = format!("\n\n\n{rest}");
        for (assets, file, text) in
            [(game(&rest, &[own("")]), "game.toml", shared), (game("", &[own(&rest)]), "1.toml", own(&rest))]
        {
            let line = text.lines().position(|line| line.contains(typed)).unwrap() + 1;
            let told = Game::load(&assets, "game.toml").expect_err(&rest).problems()[0].summary();
            assert!(told.starts_with(&format!("{file}:{line}:")) && told.contains(meant), "{rest}: {told}");
        }
    }
}

#[test]
fn bad_data_never_gets_as_far_as_play() {
    for (rows, rest, told) in [
        (">.>", String::new(), "start"),
        (">xx", trigger("start", "", "", "{ teleport = 'mat' }"), "2 places"),
        (">x", trigger("start", "mat", "", ""), "no `at`"),
        (">x", trigger("use", "", "", ""), "`at`"),
        (">x", trigger("start", "", "", "{ wait = -1 }"), "`wait`"),
        (">.", "[weapons.a]\ndamage = 1".into(), "`interval`"),
        (">.", "[kinds.a]\nx = 1".into(), "unknown key"),
        (">.", "[kinds.a]\nlike = 'b'\n[kinds.b]\nlike = 'a'".into(), "itself"),
        (">r", "r = { thing = 'rat' }".into(), "--level"),
    ] {
        let assets = files(&[("game.toml", &level(rows, &format!("{LEGEND}{rest}")))]);
        let error = Game::load(&assets, "game.toml").expect_err(told).problems()[0].summary();
        assert!(error.contains(told), "{error}");
    }
}

#[test]
fn an_unknown_kind_is_noted_or_in_a_game_with_kinds_warned_of() {
    for (kinds, is_warning) in [("", false), ("[kinds.rat]", true)] {
        let found = lone(">m", &format!("m = {{ thing = {{ kind = 'monster', sprite = 'imp' }} }}\n{kinds}"));
        assert_eq!((found.len(), found[0].is_warning(), found[0].is_error()), (1, is_warning, false));
        assert!(found[0].summary().contains("ammo, enemy, exit"), "{found:?}");
    }
}

/// The exits and items that are said to be out of reach, each of which must have its place in the text.
fn lost(problems: &[Problem]) -> String {
    assert!(!problems.iter().any(Problem::is_error), "{problems:?}");
    let lost = problems.iter().filter(|it| it.is_warning() && it.message().contains("cannot be reached"));
    let nouns = lost.inspect(|it| assert!(it.line().and(it.column()).is_some())).filter_map(|it| {
        it.message().split(' ').nth(1).filter(|noun| ["exit", "key", "item"].contains(noun))
    });
    nouns.collect::<Vec<_>>().join(" ")
}

#[test]
fn an_exit_or_a_needed_item_out_of_reach_is_warned_of() {
    let mat = |keys, action| trigger("enter", "mat", keys, action);
    let fuse = "f = { thing = 'fuse' }\n[kinds.fuse]\nsprite = 'gem'\ngives = { fuse = 1 }".to_owned()
        + &mat("needs = { fuse = 1 }", "{ open = 'gate' }");
    let guard = "r = { thing = 'guard' }\n[kinds.guard]\nlike = 'enemy'\ndrops = 'gold'\n\
                 [kinds.gold]\nlike = 'key'\nname = 'gold'";
    let deck = "S = { start = 90 }\nT = { wall = 'moss', top = 3 }\n\
                b = { floor = false, name = 'bridge' }\n[[storeys]]\nbase = 3\n\
                grid = '''\n##########\n#SxbbbbbE#\n##########\n'''";
    for (rows, rest, expected) in [
        (">kG.E", String::new(), ""),
        (">.GkE", String::new(), "key exit"),
        (">.#X", String::new(), "exit"),
        (">P.k", String::new(), "key"),
        (">P../#k##", String::new(), ""),
        (">xG.E", mat("", "{ open = 'gate' }"), ""),
        (">.GxE", mat("", "{ open = 'gate' }"), "exit"),
        (">xG.E", mat("", "{ give = { gold = 1 } }"), ""),
        (">x#pE", mat("", "{ teleport = 'pad' }"), ""),
        (">p#xE", mat("", "{ teleport = 'pad' }"), "exit"),
        (">xW.E", mat("", "{ set = 'wall', wall = 0 }"), ""),
        (">xW.E", mat("", "{ set = 'wall', wall = 'brick' }"), "exit"),
        (">.#x", mat("", "{ exit = true }"), "exit"),
        (">fxGE", fuse.clone(), ""),
        (">xGfE", fuse, "item exit"),
        (">rG.E", guard.into(), ""),
        (".......T", deck.to_owned() + &mat("", "{ say = 'No.' }"), "exit"),
        (".......T", deck.to_owned() + &mat("", "{ set = 'bridge', floor = 'planks' }"), ""),
    ] {
        assert_eq!(lost(&lone(rows, &format!("{LEGEND}{rest}"))), expected, "{rows} {rest}");
    }
}

#[test]
fn items_count_in_later_levels_but_keys_do_not() {
    for (kind, expected) in
        [("sprite = 'gem'\ngives = { gold = 1 }", ""), ("like = 'key'\nname = 'gold'", "exit")]
    {
        let levels = [level(">gE", "g = { thing = 'gift' }"), level(">G.E", LEGEND)];
        assert_eq!(lost(&problems(&game(&format!("[kinds.gift]\n{kind}"), &levels))), expected);
    }
}
