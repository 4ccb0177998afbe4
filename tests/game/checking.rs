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
    let ledge = "H = { floor_height = 2, thing = 'exit' }\n";
    let screen =
        "[[shapes]]\npoints = [[3.4, 1], [3.6, 1], [3.6, 2], [3.4, 2]]\nwall = 'moss'\nname = 'screen'\n";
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
        (">xW.#X", mat("", "{ set = 'wall', wall = 0 }"), "exit"),
        (">x#.E", mat("", "{ set = 'mat', ceiling = 'planks', ceiling_height = 2 }"), "exit"),
        (">.WxE", mat("", "{ set = 'wall', wall = 0 }"), "exit"),
        (">xW.E", mat("", "{ set = 'wall', wall = 0, floor_height = 2 }"), "exit"),
        (">xW.E", mat("", "{ set = 'wall', wall = 0 }, { wait = 9 }, { set = 'wall', wall = 1 }"), ""),
        (">xWGE", mat("", "{ set = 'wall', wall = 0 }"), "exit"),
        (">xWGE", mat("", "{ set = 'wall', wall = 0 }, { set = 'gate', door = false, lock = false }"), ""),
        (">xWpE", mat("", "{ set = 'wall', name = 'gap' }, { set = 'gap', wall = 0 }"), ""),
        (">xH", ledge.to_owned() + &mat("", "{ set = 'mat', floor_height = 2 }"), ""),
        (">xH", ledge.to_owned() + &mat("", "{ set = 'mat', floor_height = 0.1 }"), "exit"),
        (">x..E", screen.to_owned() + &mat("", "{ set = 'screen', wall = 0 }"), ""),
        (">x..E", screen.to_owned() + &mat("", "{ set = 'screen', top = 4 }"), "exit"),
        (">.#x", mat("", "{ exit = true }"), "exit"),
        (">x", mat("unless = { staff = 1 }", "{ exit = true }"), "exit"),
        (">x", mat("unless = { staff = 2, ammo = 1 }", "{ exit = true }"), ""),
        (">x", mat("unless = { staff = 1 }", "{ exit = true }") + &mat("", "{ take = { staff = 1 } }"), ""),
        (">kx", mat("needs = { gold = 1 }\nunless = { gold = 1 }", "{ exit = true }"), "exit"),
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

fn told(problems: &[Problem], words: &str) -> Vec<String> {
    problems.iter().map(Problem::summary).filter(|it| it.contains(words)).collect()
}

#[test]
fn a_room_is_sealed_unless_a_set_opens_that_very_room() {
    let rest = LEGEND.to_owned() + &trigger("enter", "mat", "", "{ set = 'wall', wall = 0 }");
    let found = told(&lone(">xW.#..", &rest), "an area");
    assert!(found.len() == 1 && found[0].contains("2 cells at (6, 1)"), "{found:?}");
}

#[test]
fn a_sealed_room_is_found_in_every_format() {
    let tiled = "<map width='6' height='3' tilewidth='1' tileheight='1'><layer name='walls' width='6' height='3'>\
        <data encoding='csv'>1,1,1,1,1,1, 1,0,0,1,0,1, 1,1,1,1,1,1</data></layer></map>";
    let cub = "NO a\nSO a\nWE a\nEA a\nF 1,1,1\nC 2,2,2\n111111\n1E0101\n111111";
    for (text, is_warning) in [(tiled, true), ("######\n#P.#.#\n######", false), (cub, false)] {
        let found = problems(&files(&[("game.toml", text)]));
        let room = found.iter().find(|it| it.message().contains("1 cell at (4, 1) cannot be reached"));
        assert_eq!(room.map(Problem::is_warning), Some(is_warning), "{found:?}");
    }
}

#[test]
fn checking_but_not_loading_warns_of_a_misspelt_item() {
    let gun = |held: &str, found: &str| {
        format!(
            "b = {{ thing = 'box' }}\n[player]\nitems = {{ health = 9, gun = 1, {held} = 5 }}\n\
             [weapons.gun]\ndamage = 1\ninterval = 1\nammo = 'nails'\n\
             [kinds.box]\nsprite = 'ammo'\ngives = {{ {found} = 5 }}\n"
        )
    };
    for (rest, expected) in [
        (gun("nails", "nails"), &[][..]),
        (gun("nails", "nials"), &["`nials` is never used, and its name is nearly `nails`"]),
        (gun("tacks", "tacks"), &["`nails` is used but never given"]),
        (gun("nails", "gem1") + &trigger("start", "", "", "{ give = { gem2 = 1 } }"), &[]),
        (
            gun("nails", "gem") + &trigger("start", "", "needs = { gems = 1 }", ""),
            &["`gems` is used", "`gem` is never"],
        ),
    ] {
        let text = level(">b", &rest);
        let assets = files(&[("game.toml", &text)]);
        let found = problems(&assets);
        assert_eq!(told(&found, "the item").len(), expected.len(), "{found:?}");
        assert!(expected.iter().all(|words| told(&found, words).len() == 1), "{found:?}");
        assert!(found.iter().all(|it| it.is_warning() && it.line().is_some()), "{found:?}");
        assert_eq!(Game::load(&assets, "game.toml").unwrap().warnings().len(), 0);
    }
}

#[test]
fn an_item_may_be_given_in_one_level_and_used_in_another() {
    let gives = level(">E", &trigger("start", "", "", "{ give = { fuse = 1 } }"));
    for (item, expected) in [("fuse", 0), ("wire", 1)] {
        let uses = level(">E", &trigger("start", "", &format!("needs = {{ {item} = 1 }}"), ""));
        assert_eq!(
            told(&problems(&game("", &[gives.clone(), uses])), "in `2.toml`, is used").len(),
            expected
        );
    }
}

#[test]
fn naming_a_cell_in_place_of_its_thing_gets_the_way_to_name_the_thing() {
    for rest in [trigger("death", "boss", "", ""), trigger("start", "", "", "{ remove = 'boss' }")] {
        let found = lone(">b", &format!("b = {{ thing = 'enemy', name = 'boss' }}\n{rest}"));
        assert_eq!(told(&found, r#"`thing = { kind = "enemy", name = "boss" }`"#).len(), 1, "{found:?}");
    }
}

#[test]
fn a_gap_that_is_narrower_than_the_player_keeps_them_from_the_exit() {
    let jamb = "[[shapes]]\npoints = [[4, 2], [5, 2], [5, 2.4], [4, 2.4]]\nwall = 'brick'\ntop = 3";
    for (width, rest, warnings) in [(0.9, "", 0), (1.2, "", 1), (0.55, jamb, 0), (0.8, jamb, 1)] {
        let found = lone("...#.../.>....E/...#...", &format!("[player]\nwidth = {width}\n{rest}"));
        assert_eq!(told(&found, "cannot be reached").len(), warnings, "{width}: {found:?}");
    }
}

#[test]
fn an_enemy_that_a_skill_lacks_opens_no_way_at_that_skill() {
    let rest = "G = { door = 'gate', lock = 'none', name = 'gate' }\n\
        b = { thing = { kind = 'enemy', name = 'boss', skills = ['hard'] } }\n[skills.easy]\n[skills.hard]\n";
    let found = lone(">.b.GE", &(rest.to_owned() + &trigger("death", "boss", "", "{ open = 'gate' }")));
    assert_eq!(told(&found, "cannot be reached at the skill `easy`").len(), 1, "{found:?}");
}

#[test]
fn a_slip_in_an_item_of_the_bar_a_skill_or_leaves_is_a_warning() {
    for (rest, meant) in [
        ("[skills.easy]\nplenty = { amo = 2 }", "ammo"),
        ("[player]\nleaves = ['amo']", "ammo"),
        ("[bar]\npicture = 'bar'\nparts = [{ x = 1, y = 1, count = 'helth' }]", "health"),
    ] {
        let found = lone(">a", &format!("a = {{ thing = 'ammo' }}\n{rest}"));
        assert_eq!(told(&found, &format!("did you mean `{meant}`")).len(), 1, "{found:?}");
    }
}

#[test]
fn a_player_who_starts_in_too_narrow_a_place_gets_out_of_it() {
    let found = lone("#..../>...E/#....", "[player]\nwidth = 1.2");
    assert_eq!(told(&found, "cannot be reached"), [""; 0]);
}
