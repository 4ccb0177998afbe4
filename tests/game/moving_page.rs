//! The examples of the page on things that move, played as they stand.

use skycaster::game::{Game, Key, Outcome};
use skycaster::{Frame, Renderer};

use crate::player::{Player, USE, files};

/// The first game under a heading, in which `check` must find nothing.
fn example(heading: &str) -> Player {
    let assets = files(&[("game.toml", &crate::pages::example("moving", heading))]);
    assert_eq!(Game::inspect(&assets, "game.toml").1, [], "{heading}");
    Player::of(&assets)
}

#[track_caller]
fn wins(player: &mut Player) {
    assert_eq!(player.walk_to(20).status().outcome, Outcome::Won);
}

#[test]
fn a_door_that_rises() {
    let mut player = example("A door that rises");
    assert_eq!(player.walk_to(6).column(), 3);
    wins(player.tap(USE));
}

#[test]
fn a_switch_that_lowers_a_floor() {
    let mut player = example("A switch that lowers a floor");
    assert!((player.tap(USE).wait(60).ground(4.5, 2.5) - 0.5).abs() < 0.02);
    wins(player.wait(60).hold(Key::Character('d'), 40));
}

#[test]
fn a_slab_that_gives_way() {
    let is_shut = |player: &mut Player| {
        player
            .session
            .view()
            .0
            .cast_ray([1.9, 1.1, 0.8], [1.0, 0.0, 0.0], 0.2, skycaster::Probe::Shot)
            .is_some()
    };
    let mut player = example("A slab that gives way");
    assert!(!is_shut(player.tap(USE).wait(60)));
    assert!(is_shut(player.tap(USE).wait(60)));
    assert!(!is_shut(player.tap(USE).wait(40).walk_to(2).wait(300)));
    wins(&mut player);
}

#[test]
fn a_switch_on_a_line() {
    let mut player = example("A switch on a line");
    assert_eq!(player.tap(USE).wait(70).status().outcome, Outcome::Playing);
    let before = player.session.view().0.shapes()[0].front.clone();
    assert_ne!(player.walk_to(2).tap(USE).session.view().0.shapes()[0].front, before);
    assert_eq!(player.wait(70).status().outcome, Outcome::Won);
}

#[test]
fn a_seamless_teleport() {
    let mut player = example("A seamless teleport");
    let before = player.hold(Key::Up, 60).x();
    let step = player.tap(Key::Up).x() - before;
    let expected = (before + 201.0 * step - 2.0) % 3.0 + 2.0;
    assert!((player.hold(Key::Up, 200).x() - expected).abs() < 0.01);
}

#[test]
fn a_crusher() {
    let mut player = example("A crusher");
    let health = player.walk_to(3).wait(60).count("health");
    assert!(health < 100 && player.wait(60).count("health") == health - 40);
    assert_eq!(player.wait(120).status().outcome, Outcome::Dead);
    wins(example("A crusher").wait(128));
}

#[test]
fn stairs_that_build() {
    let mut player = example("Stairs that build");
    assert_eq!(player.wait(60).ground(6.5, 1.5), 0.0);
    player.walk_to(3).wait(60);
    assert_eq!([4.5, 5.5, 6.5].map(|x| player.ground(x, 1.5) as f32), [0.3, 0.6, 0.9]);
    wins(&mut player);
}

#[test]
fn a_platform_that_aims_at_its_neighbour() {
    let mut player = example("Aiming at a neighbour");
    assert_eq!(player.tap(USE).wait(20).tap(USE).wait(30).ground(2.5, 1.5), 0.0);
    assert_eq!(player.walk_to(2).wait(180).feet(), 1.5);
    wins(&mut player);
}

#[test]
fn a_character_who_offers_a_choice() {
    let mut player = example("A character who offers a choice");
    player.tap(USE).sees("Two coins open the gate. 1. Pay 2. Not now");
    assert_eq!((player.tap(Key::Character('2')).count("coin"), &*player.said()), (3, "As you like."));
    assert_eq!(player.tap(USE).tap(Key::Character('1')).count("coin"), 1);
    wins(&mut player);
}

#[test]
fn a_flickering_room() {
    let mut player = example("A flickering room");
    let mut brightness = |ticks| {
        let (mut frame, (world, _)) = (Frame::new(32, 18).unwrap(), player.wait(ticks).session.view());
        let camera = skycaster::Camera::new(5.5, 1.5, 0.5);
        Renderer::new().render(world, &camera, &mut frame);
        let sum = frame.pixels().iter().map(|pixel| pixel >> 8 & 0xff).sum::<u32>();
        player.controls.set(Key::Up, player.column() < 3);
        sum
    };
    let levels: Vec<_> = (0..30).map(|_| brightness(7)).collect();
    let (fading, flickering) = levels.split_at(13);
    assert!(fading.is_sorted_by(|one, other| one >= other) && fading[12] < fading[9], "{levels:?}");
    assert!(flickering.windows(2).filter(|pair| pair[1] > pair[0]).count() > 3, "{levels:?}");
}

#[test]
fn a_conveyor() {
    let mut player = example("A conveyor");
    assert!((player.wait(60).x() - 3.0).abs() < 0.03);
    assert_eq!(player.wait(180).status().outcome, Outcome::Won);
}

#[test]
fn water() {
    let mut player = example("Water");
    let before = player.hold(Key::Up, 60).x();
    let speed = 2.0 * (player.hold(Key::Up, 30).x() - before);
    assert!((speed - 0.6 * 2.8).abs() < 0.01 && player.feet() < -0.29, "{speed}");
    wins(&mut player);
}
