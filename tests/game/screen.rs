//! What the player sees and points at: the menu under a mouse, the Keys page, prompts and the overlay.

use skycaster::game::Key::{Click, Down, Enter, Escape, Function, Up};
use skycaster::game::{Device, Game, Key, Outcome, Overlay, Side};
use skycaster::{Frame, Renderer};

use crate::player::{FIRE, Player, game, level, trigger};

/// At this size a character of the menu is 6 pixels by 12.
const SIZE: [usize; 2] = [320, 200];
const SETTINGS: [Key; 4] = [Escape, Up, Up, Enter];

fn drawn(player: &mut Player) -> Frame<'static> {
    let mut frame = Frame::new(SIZE[0], SIZE[1]).unwrap();
    player.session.draw(&Renderer::new(), &mut frame);
    frame
}

/// The left, the right and the middle height of the chosen row's gold, which is the lowest gold.
fn chosen_row(player: &mut Player) -> [usize; 3] {
    let frame = drawn(player);
    let gold = frame.pixels().iter().enumerate().filter(|(_, pixel)| **pixel & 0xff_ffff == 0xff_d060);
    let gold: Vec<_> = gold.map(|(at, _)| [at % SIZE[0], at / SIZE[0]]).collect();
    let bottom = gold.last().unwrap()[1];
    let columns = || gold.iter().filter(|[_, y]| y + 10 > bottom).map(|[x, _]| *x);
    [columns().min().unwrap(), columns().max().unwrap(), bottom - 4]
}

fn click(player: &mut Player, [x, y]: [usize; 2]) -> &mut Player {
    drawn(player);
    player.controls.point(x as f64 / SIZE[0] as f64, y as f64 / SIZE[1] as f64);
    player.tap(Click)
}

#[test]
fn a_click_acts_only_on_a_row_and_a_double_click_restarts_nothing() {
    let mut player = Player::new(">...", "");
    let [left, _, y] = chosen_row(player.walk_to(3).taps(&[Escape, Down, Down, Down]));
    for beside in [[5, y], [SIZE[0] - 5, y], [left + 20, 3], [left + 20, SIZE[1] - 3]] {
        click(&mut player, beside).sees("PAUSED Resume Save Load » Restart");
    }
    click(&mut player, [left + 20, y]).sees("RESTART?");
    assert_eq!(click(&mut player, [left + 20, y]).sees("PAUSED").column(), 3);
    click(&mut player, [left + 20, y]);
    assert_eq!(click(&mut player, [left + 20, y - 12]).column(), 1);
}

#[test]
fn a_dial_s_arrows_turn_it_their_own_ways() {
    let mut player = Player::new(">", "");
    let [left, right, y] = chosen_row(player.taps(&SETTINGS).tap(Down));
    click(&mut player, [right - 7 * 6 - 2, y]).sees("Volume < 70% >");
    click(&mut player, [left + 20, y]).sees("Volume < 70% >");
    click(&mut player, [right - 2, y]).sees("Volume < 80% >");
}

#[test]
fn the_keys_page_shows_every_row_or_says_how_many_it_hides() {
    let mut player = Player::new(">", "");
    player.taps(&SETTINGS).taps(&[Up, Up, Enter]);
    player.sees("» Forward Up W Z Backward Down S").sees("Map Tab Use the usual keys Back to the settings");
    let low = |player: &mut Player| {
        let lines = player.session.draw_for_terminal(&Renderer::new(), &mut Frame::new(80, 24).unwrap());
        assert!(lines.iter().all(|line| line.row < 12));
        lines.iter().map(|line| line.text.trim()).collect::<Vec<_>>().join("/")
    };
    assert!(low(&mut player).contains("... 13 more below"));
    let end = low(player.tap(Up));
    assert!(
        end.contains("... 13 more above") && end.contains("» Back to") && !end.contains("below"),
        "{end}"
    );
}

#[test]
fn no_key_is_dropped_without_a_word() {
    let mut player = Player::new(">", "");
    player.taps(&SETTINGS).taps(&[Up, Up, Enter]);
    for letter in "ijkl".chars() {
        player.tap(Enter).sees("Press a key to add or remove it").tap(Key::Character(letter));
    }
    player.taps(&[Enter, FIRE]).sees("Forward F L K J I Up W Z").sees("F is taken from Fire");
    player.taps(&[Enter, Key::Character('m')]).sees("Forward F L K J I Up W Z").sees("remove one first");
    player.taps(&[Enter, Key::Character('w')]).sees("Forward F L K J I Up Z Backward");
}

#[test]
fn prompts_name_the_controls_of_the_device_in_hand() {
    for (device, go_on, greeting, using) in [
        (Device::Keyboard, "Press Enter", "Arrows walk F1 lists the keys", "E: use"),
        (Device::Gamepad, "Press A", "The sticks walk and look", "X: use"),
        (Device::Touch, "Tap to go on", "Left thumb walks", "Tap Use"),
    ] {
        let mut player = Player::of(&game("title = 'Hello'", &[level(">D.", "")]));
        player.controls.take_up(device);
        player.wait(30).sees(go_on).tap(Enter).wait(1).sees(greeting).sees(using);
    }
}

#[test]
fn a_new_weapon_is_given_the_number_that_chooses_it() {
    let rest = "b = { thing = 'bow' }\n[weapons.axe]\ndamage = 1\ninterval = 1\nsprite = 'launcher'\n[weapons.bow]\ndamage = 1\ninterval = 1\n\
                sprite = 'launcher'\n[kinds.bow]\nsprite = 'heart'\ngives = { bow = 1 }";
    let mut player = Player::new(">.b.E", rest);
    player.walk_to(3).sees("2: Bow").tap(Key::Character('1'));
    assert_ne!(player.status().weapon.unwrap(), "bow");
    assert_eq!(player.tap(Key::Character('2')).status().weapon.unwrap(), "bow");
    assert!(!player.wait(200).words().contains("Bow"));
}

#[test]
fn a_reserved_key_does_nothing() {
    let mut player = Player::new(">.E", "");
    player.controls.reserve(Key::Control(Side::Left));
    assert_eq!(player.hold(Key::Control(Side::Right), 30).count("ammo"), 20);
    assert!(player.hold(FIRE, 30).count("ammo") < 20);
}

#[test]
fn an_overlay_on_the_view_looks_as_one_frame_does_whatever_the_view_s_size() {
    let mut player = Player::new(">.E", "");
    let whole = drawn(player.tap(Escape));
    let (renderer, mut overlay) = (Renderer::new(), Overlay::new(SIZE[0], SIZE[1]).unwrap());
    let mut view = Frame::new(SIZE[0], SIZE[1]).unwrap();
    assert!(player.session.draw_apart(&renderer, &mut view, &mut overlay));
    assert_ne!(view.pixels(), whole.pixels());
    for ((over, under), expected) in overlay.rgba().chunks(4).zip(view.pixels()).zip(whole.pixels()) {
        for part in 0..3 {
            let [under, expected] = [under, expected].map(|pixel| i32::from(pixel.to_be_bytes()[part + 1]));
            let blend = under + (i32::from(over[part]) - under) * i32::from(over[3]) / 255;
            assert!((blend - expected).abs() <= 4, "{blend} is not {expected}");
        }
    }
    assert!(!player.session.draw_apart(&renderer, &mut Frame::new(80, 50).unwrap(), &mut overlay));
    assert!(player.tap(Function(1)).tap(Down).session.draw_apart(&renderer, &mut view, &mut overlay));
}

#[test]
fn a_visit_keeps_what_was_carried_in_and_the_place_that_was_left() {
    let gift = trigger("start", "", "", "{ give = { coin = 3 } }");
    let assets = game("", &[level(">E", &gift), level(">...x.", "x = { damage = 500 }")]);
    let mut player = Player::of(&assets);
    let before = player.walk_to(2).walk_to(3).status();
    assert_eq!((before.level, player.count("coin")), (1, 3));
    for is_edited in [false, true] {
        player.session.visit(0, None).unwrap();
        assert_eq!(player.status().level, 0);
        if is_edited {
            player.session.reload(&Game::load(&assets, "game.toml").unwrap()).unwrap();
        }
        player.session.visit(1, None).unwrap();
        assert_eq!((player.x(), player.status().items), (before.camera.x, before.items.clone()));
    }
    assert_eq!(player.walk_to(5).wait(120).status().outcome, Outcome::Dead);
    player.session.visit(1, Some([2.5, 1.5, 0.0])).unwrap();
    assert_eq!((player.status().outcome, player.column(), player.count("coin")), (Outcome::Playing, 2, 3));
}
