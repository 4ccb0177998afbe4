//! Names, kinds and triggers that are set in Tiled.

use skycaster::Assets;
use skycaster::game::{Game, Outcome};

use crate::player::{Player, USE, files, trigger};

/// A game of one corridor, from x = 1 to 6, in tiles of 10 pixels.
fn corridor(shared: &str, rules: &str, objects: &str) -> Assets {
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="8" height="3" tilewidth="10" tileheight="10">
<properties><property name="rules">{rules}</property></properties>
<tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="1" columns="1">
<image source="t.ppm" width="1" height="1"/></tileset>
<layer name="walls" width="8" height="3">
<data encoding="csv">1,1,1,1,1,1,1,1, 1,0,0,0,0,0,0,1, 1,1,1,1,1,1,1,1</data></layer>
<objectgroup><object name="player" x="15" y="15" rotation="90"/>
{objects}</objectgroup></map>"#
    );
    let game = format!("[game]\nlevels = ['1.tmx']\n{shared}");
    files(&[("game.toml", &game), ("1.tmx", &map), ("t.ppm", "P3 1 1 255 9 9 9\n")])
}

/// A rectangle over a cell.
fn object(attributes: &str, column: u32, properties: &[(&str, &str)]) -> String {
    let properties: String = properties
        .iter()
        .map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#))
        .collect();
    format!(
        r#"<object {attributes} x="{column}0" y="10" width="10" height="10"><properties>{properties}</properties></object>"#
    )
}

#[test]
fn a_class_is_a_kind_of_the_game_or_of_the_map_s_own_rules() {
    let kind = |name| format!("[kinds.{name}]\nsprite = 'gem'\ngives = {{ {name} = 1 }}\n");
    let points = [("coin", 25), ("ruby", 35), ("exit", 55)]
        .map(|(kind, x)| format!(r#"<object type="{kind}" x="{x}" y="15"><point/></object>"#));
    let mut player = Player::of(&corridor(&kind("coin"), &kind("ruby"), &points.concat()));
    let outcome = player.walk_to(6).status().outcome;
    assert_eq!((player.count("coin"), player.count("ruby"), outcome), (1, 1, Outcome::Won));
}

#[test]
fn an_object_s_name_is_what_triggers_call_it_and_it_may_hold_one() {
    let objects = object(r#"name="mat""#, 2, &[])
        + &object("", 3, &[("on", "enter"), ("do", "[{ say = 'own' }]")])
        + &object(r#"name="slab" type="wall""#, 5, &[]);
    let shared = trigger("enter", "mat", "", "{ say = 'mat' }");
    let rules = trigger("use", "slab", "", "{ set = 'slab', wall = 0 }");
    let mut player = Player::of(&corridor(&shared, &rules, &objects));
    assert_eq!((player.walk_to(6).column(), &*player.said()), (4, "mat own"));
    assert_eq!(player.tap(USE).walk_to(6).column(), 6);
}

#[test]
fn a_wrong_name_is_told_at_its_line() {
    let objects = object(r#"name="mat""#, 2, &[("on", "enter"), ("do", "[{ teleport = 'mta' }]")]);
    let told = Game::load(&corridor("", "", &objects), "game.toml").unwrap_err().problems()[0].summary();
    assert!(told.starts_with("1.tmx:8:") && told.contains("mat"), "{told}");
}

#[test]
fn an_object_may_be_a_secret_and_be_marked_for_a_skill() {
    let prize =
        [("sprite", "gem"), ("kind", "ammo"), ("skills", "hard"), ("on", "enter"), ("secret", "true")];
    let objects = object("", 2, &[("on", "enter"), ("secret", "true")]) + &object("", 4, &prize);
    let game = Game::load(&corridor("[skills.easy]\n[skills.hard]", "", &objects), "game.toml").unwrap();
    assert_eq!(game.warnings(), []);
    let found = ["easy", "hard"].map(|skill| {
        let status = Player::playing(&game.at_skill(skill).unwrap()).walk_to(6).status();
        [status.secrets_found, status.secrets, status.pickups]
    });
    assert_eq!(found, [[1, 1, 0], [2, 2, 1]]);
}

#[test]
fn a_patrol_is_a_list_of_objects_or_of_their_names() {
    let posts = r#"<object id="7" name="near" x="30" y="10" width="10" height="10"/>
        <object id="8" name="far" x="60" y="10" width="10" height="10"/>"#;
    for list in [
        r#"type="list"><item type="object" value="8"/><item type="object" value="7"/></property>"#,
        r#"value="['far', 'near']"/>"#,
    ] {
        let guard = format!(
            r#"<object type="cat" x="45" y="15"><properties><property name="patrol" {list}</properties><point/></object>"#
        );
        let mut player =
            Player::of(&corridor("[kinds.cat]\nsprite = 'imp'\nspeed = 2", "", &(guard + posts)));
        assert_eq!([52, 75].map(|ticks| player.wait(ticks).places("cat")[0][0] as u32), [6, 3]);
    }
}

#[test]
fn a_named_polyline_is_a_line_to_cross() {
    let line = r#"<object name="wire" x="30" y="10"><polyline points="0,0 0,10"/><properties>
<property name="on" value="cross"/><property name="from" value="west"/>
<property name="do" value="[{ move = 'pool', floor_height = -0.25 }]"/></properties></object>"#;
    let pool = object(r#"name="pool""#, 4, &[("water", "water"), ("water_height", "-0.1")]);
    let mut player = Player::of(&corridor("", "", &(line.to_owned() + &pool)));
    assert_eq!([2, 3].map(|column| player.walk_to(column).ground(4.5, 1.5)), [0.0, -0.25]);
}

#[test]
fn a_polyline_of_the_class_line_is_a_line_to_use() {
    let line = |class: &str| {
        let line = format!(
            r#"<object name="panel" type="{class}" x="30" y="5"><polyline points="0,0 0,20"/><properties>
<property name="on" value="use"/><property name="do" value="[{{ say = 'hi' }}]"/></properties></object>"#
        );
        corridor("", "", &line)
    };
    assert_eq!(Player::of(&line("line")).tap(USE).wait(2).said(), "hi");
    let told = Game::inspect(&line(""), "game.toml").1;
    assert!(told.iter().any(|it| it.message().contains("only a place at its first point")), "{told:?}");
}
