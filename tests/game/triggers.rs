//! What sets triggers off, and what they do.

use skycaster::game::{Key, Outcome};

use crate::player::{FIRE, Player, USE, trigger};

const HI: &str = "{ say = 'hi' }";
const CRATE: &str = "\n[kinds.crate]\nsprite = 'barrel'\nhealth = 10\n";

fn at_start(rows: &str, legend: &str, actions: &str) -> Player {
    Player::new(rows, &(legend.to_owned() + &trigger("start", "", "", actions)))
}

#[test]
fn actions_run_in_order_and_a_wait_delays_only_its_own_list() {
    let other = trigger("start", "", "", "{ say = 'a' }, { wait = 1 }, { say = 'c' }");
    let mut player =
        at_start(">.", &other, "{ say = 'b' }, { give = { coin = 3 } }, { take = { coin = 1 } }");
    assert_eq!((&*player.wait(59).sees("a b").said(), player.count("coin")), ("a b", 2));
    assert_eq!(player.wait(1).said(), "a b c");
}

#[test]
fn entering_fires_once_unless_it_repeats() {
    let shape = "x = {}\n[[shapes]]\nname = 'it'\npoints = [[3, 1], [5, 1], [5, 2], [3, 2]]";
    for place in ["x = { name = 'it' }", "x = { thing = { sprite = 'gem', name = 'it' } }", shape] {
        for (keys, said) in [("", "hi"), ("repeat = true", "hi hi")] {
            let mut player = Player::new(">.xx..", &(place.to_owned() + &trigger("enter", "it", keys, HI)));
            assert_eq!(player.walk_to(2).said(), "", "{place}");
            assert_eq!(player.walk_to(6).walk_to(1).said(), said, "{place}");
        }
    }
}

#[test]
fn a_place_is_entered_only_on_its_own_storey() {
    let rest = "x = { name = 'it' }\n[[storeys]]\nbase = 1.5\ngrid = '''\n#####\n#.x.#\n#####\n'''";
    assert_eq!(
        Player::new(">..", &(rest.to_owned() + &trigger("enter", "it", "", HI))).walk_to(3).said(),
        ""
    );
}

#[test]
fn a_trigger_whose_needs_are_not_met_is_not_spent() {
    let rest = "x = { name = 'it' }\na = { thing = 'ammo' }".to_owned()
        + &trigger("enter", "it", "needs = { ammo = 30 }", HI);
    let mut player = Player::new(">x.a", &rest);
    assert_eq!(player.walk_to(4).said(), "");
    assert_eq!(player.walk_to(1).said(), "hi");
}

#[test]
fn walls_doors_panes_and_things_can_be_used_from_near_and_shot_from_afar() {
    for keys in [
        "wall = 'runes', name = 'it'",
        "door = 'gate', lock = 'never', name = 'it'",
        "pane = 'brick', name = 'it'",
        "thing = { sprite = 'statue', name = 'it' }",
        "thing = { sprite = 'statue', name = 'it', solid = true }",
    ] {
        let triggers =
            ["use", "shoot"].map(|on| trigger(on, "it", "repeat = true", &format!("{{ say = '{on}' }}")));
        let mut player = Player::new(">...x.", &format!("x = {{ {keys} }}{}", triggers.concat()));
        assert_eq!(player.tap(USE).tap(FIRE).said(), "shoot", "{keys}");
        assert_eq!(player.walk_to(4).hold(USE, 30).wait(1).tap(USE).said(), "shoot use use", "{keys}");
    }
}

#[test]
fn each_shot_fires_a_trigger_once_however_many_are_in_the_air() {
    for keys in ["wall = 'runes', name = 'it'", "thing = { sprite = 'statue', name = 'it' }"] {
        let rest = format!(
            "x = {{ {keys} }}\n[weapons.staff]\ndamage = 1\ninterval = 0.1\npellets = 2\nprojectile = 'fireball'"
        );
        let rest = rest + &trigger("shoot", "it", "repeat = true", "{ give = { hits = 1 } }");
        assert_eq!(Player::new(">...x.", &rest).hold(FIRE, 90).wait(200).count("hits"), 15, "{keys}");
    }
}

#[test]
fn death_is_that_of_the_last_living_thing_of_a_name() {
    let rest = format!("x = {{ thing = {{ kind = 'crate', name = 'it' }} }}{CRATE}");
    let mut player = Player::new(">.xx", &(rest + &trigger("death", "it", "", HI)));
    assert_eq!(player.tap(FIRE).wait(30).said(), "");
    assert_eq!(player.tap(FIRE).said(), "hi");
}

#[test]
fn doors_open_and_close_whatever_their_locks_and_stay_so() {
    let gate = "G = { door = 'gate', lock = 'never', name = 'it' }";
    for (actions, column) in [("{ open = 'it' }", 4), ("{ open = 'it' }, { wait = 2 }, { close = 'it' }", 2)]
    {
        assert_eq!(at_start(">G..", gate, actions).wait(900).walk_to(4).column(), column, "{actions}");
    }
}

#[test]
fn lifts_and_push_walls_are_opened_too() {
    let lift = "s = { start = 90, lift = 2, name = 'it' }";
    let mut player = at_start("s.", lift, "{ open = 'it' }, { wait = 15 }, { close = 'it' }");
    let eye = player.status().camera.z;
    assert_eq!([890, 900].map(|ticks| player.wait(ticks).status().camera.z - eye), [2.0, 0.0]);
    let mut player = at_start(">.P...", "P = { wall = 'moss', push = true, name = 'it' }", "{ open = 'it' }");
    assert_eq!(player.wait(300).walk_to(6).column(), 4);
}

#[test]
fn set_changes_cells_and_shapes() {
    let shape =
        "x = {}\n[[shapes]]\nname = 'it'\nwall = 'moss'\npoints = [[2.2, 1], [3.5, 1], [3, 2], [2, 2]]";
    for place in ["x = { wall = 'moss', name = 'it' }", shape] {
        let mut player = at_start(">xx.", place, "{ wait = 10 }, { set = 'it', wall = 0 }");
        assert_eq!(player.hold(Key::Up, 100).column(), 1, "{place}");
        assert_eq!(player.wait(500).walk_to(4).column(), 4, "{place}");
    }
}

#[test]
fn spawn_adds_at_each_place_and_remove_takes_things_and_lights() {
    let legend = "x = { name = 'it' }\ny = { thing = { sprite = 'gem', kind = 'old', name = 'it' } }\n\
                  [[lights]]\nx = 1.5\ny = 1.5\nname = 'lamp'";
    let actions = "{ spawn = 'enemy', at = 'it' }, { remove = 'it' }, { remove = 'lamp' }";
    let mut player = at_start(">#xxy", legend, actions);
    assert_eq!(player.places("enemy"), [[5.5, 1.5], [3.5, 1.5], [4.5, 1.5]]);
    assert_eq!((player.places("old").len(), player.status().enemies), (0, 3));
    assert_eq!(player.session.view().0.lights().count(), 0);
}

#[test]
fn a_teleport_leads_to_a_cell_or_a_thing_and_arriving_is_not_entering() {
    for place in ["name = 'b', floor_height = 1", "floor_height = 1, thing = { sprite = 'gem', name = 'b' }"]
    {
        let rest = format!("a = {{ name = 'a' }}\nb = {{ {place} }}")
            + &trigger("enter", "a", "repeat = true", "{ teleport = 'b' }")
            + &trigger("enter", "b", "repeat = true", "{ say = 'back' }, { teleport = 'a' }");
        let mut player = Player::new(">a#b", &rest);
        let eye = player.status().camera.z;
        while player.column() == 1 {
            player.tap(Key::Up);
        }
        let camera = player.wait(60).status().camera;
        assert_eq!(([camera.x, camera.y, camera.z - eye], &*player.said()), ([4.5, 1.5, 1.0], ""), "{place}");
    }
}

#[test]
fn the_sky_can_change() {
    let sky = |actions| {
        let (mut player, mut frame) = (at_start(">.", "", actions), skycaster::Frame::new(32, 32).unwrap());
        let (world, camera) = player.session.view();
        skycaster::Renderer::new().render(
            world,
            &skycaster::Camera::new(camera.x, camera.y, 50.0),
            &mut frame,
        );
        frame.pixels().to_vec()
    };
    assert_ne!(sky("{ sky = 'night' }"), sky("{ sky = 'ember' }"));
}

#[test]
fn what_is_set_off_on_the_way_out_still_happens() {
    let exit = "x = { thing = { kind = 'exit', name = 'it' } }".to_owned() + &trigger("enter", "it", "", HI);
    let cell = "x = { name = 'it' }".to_owned()
        + &trigger("enter", "it", "", "{ exit = true }")
        + &trigger("enter", "it", "", HI);
    for rest in [exit, cell] {
        let mut player = Player::new(">.x", &rest);
        assert_eq!((player.walk_to(3).status().outcome, &*player.said()), (Outcome::Won, "hi"), "{rest}");
    }
}

#[test]
fn no_chain_of_triggers_hangs_a_tick() {
    let legend = format!("x = {{ thing = 'crate' }}{CRATE}name = 'it'\n");
    let breed = "{ spawn = 'crate', at = 'it' },".repeat(40);
    for rest in [
        trigger("start", "", "", &breed) + &trigger("enter", "it", "", HI),
        trigger("death", "it", "repeat = true", "{ spawn = 'crate', at = 'it' }"),
        trigger("start", "", "", &"{ teleport = 'it' }, { wait = 0 },".repeat(2000)),
    ] {
        let mut player = Player::new(">.x", &(legend.clone() + &rest));
        for _ in 0..30 {
            player.tap(FIRE);
        }
        assert!(player.places("crate").len() <= 4097, "{rest:.80}");
    }
}

#[test]
fn walkers_that_breed_stop_at_a_limit() {
    let legend = "r = { thing = 'rat' }\n[kinds.rat]\nlike = 'enemy'\nname = 'it'";
    let mut player = at_start(">....r", legend, &"{ spawn = 'rat', at = 'it' },".repeat(40));
    assert_eq!(player.wait(10).status().enemies, 513);
}

#[test]
fn a_limit_that_leaves_out_a_spawn_or_a_trigger_says_so_once() {
    let bed = "b = { name = 'bed' }\n[kinds.weed]\nsprite = 'gem'\n";
    let spread = "{ spawn = 'weed', at = 'bed' }, { again = true }";
    let mut player = at_start(&format!(">{}", "b".repeat(64)), bed, spread);
    assert_eq!(player.wait(60).said(), "");
    let said = player.wait(20).said();
    assert!(said.matches("`spawn`").count() == 1 && said.contains("4096 spawned things"), "{said}");

    let slow = trigger("start", "", "", "{ wait = 9 }");
    assert_eq!(Player::new(">.", &slow.repeat(8192)).wait(1).said(), "");
    assert_eq!(
        Player::new(">.", &slow.repeat(8193)).wait(1).said(),
        "A trigger is left out: 8192 are running already"
    );
}
