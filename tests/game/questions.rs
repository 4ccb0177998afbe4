//! Questions, and the player's answers.

use skycaster::game::Key::Character;

use crate::player::{Player, trigger};

const NESTED: &str = "{ ask = 'First?', choices = [\
    { say = 'Ask on', do = [{ ask = 'Second?', choices = [{ say = 'A', do = [{ say = 'a' }] }, { say = 'B' }] }, { say = 'b' }] }, \
    { say = 'Slowly', do = [{ wait = 0.1 }, { say = 'c' }] }, \
    { say = 'Again', do = [{ again = true }] }] }, { say = 'end' }";

#[test]
fn the_list_waits_and_runs_only_the_answer_that_is_picked() {
    for (keys, said) in
        [("", ""), ("4", ""), ("1", ""), ("11", "a b end"), ("12", "b end"), ("2", "c end"), ("392", "c end")]
    {
        let mut player = Player::new(">.", &trigger("start", "", "", NESTED));
        player.wait(5).sees("First? 1. Ask on 2. Slowly 3. Again");
        keys.chars().for_each(|key| _ = player.hold(Character(key), 3).wait(1));
        assert_eq!(
            (&*player.wait(10).said(), player.words().contains('?')),
            (said, said.is_empty()),
            "{keys}"
        );
    }
}

#[test]
fn questions_take_turns_while_the_game_goes_on() {
    let asks = |text: &str| {
        format!("{{ ask = '{text}', choices = [{{ say = 'Yes', do = [{{ give = {{ {text} = 1 }} }}] }}] }}")
    };
    let rest = "x = { name = 'it' }".to_owned()
        + &trigger("enter", "it", "repeat = true", &asks("later"))
        + &trigger("start", "", "", &asks("sooner"));
    let mut player = Player::new(">x.", &rest);
    player.walk_to(3).walk_to(1).sees("sooner 1. Yes").tap(Character('1')).wait(1).sees("later 1. Yes");
    player.tap(Character('1')).wait(1).tap(Character('1'));
    assert_eq!(["sooner", "later"].map(|item| player.count(item)), [1, 1]);
}

#[test]
fn an_answer_is_marked_as_a_weapon_is_changed_and_picked_with_use() {
    let mut player = Player::new(">.", &trigger("start", "", "", NESTED));
    let press =
        |player: &mut Player, keys: &str| keys.chars().for_each(|key| _ = player.tap(Character(key)).wait(1));
    player.wait(5);
    press(&mut player, "errrr");
    player.sees("First? » 1. Ask on 2. Slowly");
    press(&mut player, "ree");
    assert_eq!(player.wait(200).said(), "c end");
    assert!(!player.session.is_asking());
}
