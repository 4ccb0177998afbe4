//! What the player hears.

use std::io::Cursor;

use skycaster::Assets;
use skycaster::game::{Game, Speaker};

use crate::player::{FIRE, Player, level, trigger};

const HUM: &[u8] = include_bytes!("../../textures/sounds/hum.ogg");

/// The loudness in the left ear and the right, over the next half second.
fn heard(player: &mut Player) -> [f32; 2] {
    let mut frames = vec![[0.0; 2]; Speaker::RATE as usize / 2];
    player.wait(1).session.speaker().fill(&mut frames);
    [0, 1]
        .map(|ear| (frames.iter().map(|frame| frame[ear].powi(2)).sum::<f32>() / frames.len() as f32).sqrt())
}

fn with_music(name: &str, bytes: &[u8]) -> Assets {
    let text = level(">.", "").replace("[map]", &format!("[map]\nmusic = '{name}'"));
    Assets::memory([("game.toml", text.into_bytes()), (name, bytes.to_vec())])
}

#[test]
fn effects_are_placed_in_stereo_and_fade_with_distance() {
    let growl = |rows| heard(&mut Player::new(rows, "r = { thing = 'enemy' }"));
    let ([left, right], near, far) = (growl("r/./>"), growl(">.r"), growl(">.......r"));
    assert!(left > 2.0 * right && right > 0.0, "{left} {right}");
    assert_eq!(growl(">/./r"), [right, left]);
    assert!((near[0] - near[1]).abs() < 1e-6 && near[0] > 1.5 * far[0] && far[0] > 0.0, "{near:?} {far:?}");
}

#[test]
fn a_loop_is_heard_within_its_radius_until_it_is_removed() {
    let rest = |radius| {
        format!("[[sounds]]\nsound = 'hum'\nx = 1.5\ny = 4.5\nradius = {radius}\nname = 'it'")
            + &trigger("start", "", "", "{ wait = 1 }, { remove = 'it' }")
    };
    assert_eq!(heard(&mut Player::new(">/././.", &rest(2))), [0.0; 2]);
    let mut player = Player::new(">/././.", &rest(8));
    assert!((0..20).map(|_| heard(&mut player)).all(|[left, right]| right > 2.0 * left && left > 0.0));
    heard(player.wait(60));
    assert_eq!(heard(&mut player), [0.0; 2]);
}

#[test]
fn shots_and_triggers_sound_and_false_is_silence() {
    let mut player = Player::new(">.E", "");
    assert_eq!(heard(&mut player), [0.0; 2]);
    assert!(heard(player.tap(FIRE))[0] > 0.01);
    assert!(heard(&mut Player::new(">.", &trigger("start", "", "", "{ sound = 'chime' }")))[0] > 0.01);
    assert!(heard(Player::new(">...", "").walk_to(4))[0] > 0.0);
    assert_eq!(heard(Player::new(">...", "[player.sounds]\nstep = false").walk_to(4)), [0.0; 2]);
}

#[test]
fn an_ogg_file_sounds_like_a_wav_of_the_same_samples() {
    let mut reader = lewton::inside_ogg::OggStreamReader::new(Cursor::new(HUM)).unwrap();
    let (sample_rate, sample_format) = (reader.ident_hdr.audio_sample_rate, hound::SampleFormat::Int);
    let (spec, mut wav) =
        (hound::WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format }, Vec::new());
    let mut writer = hound::WavWriter::new(Cursor::new(&mut wav), spec).unwrap();
    let samples = std::iter::from_fn(|| reader.read_dec_packet_itl().unwrap()).flatten();
    samples.for_each(|sample| writer.write_sample(sample).unwrap());
    // A loop that came out longer than it was made would click.
    assert_eq!(writer.len(), 22_050);
    writer.finalize().unwrap();
    let [wav, ogg] = [&wav[..], HUM].map(|bytes| heard(&mut Player::of(&with_music("a.sound", bytes))));
    assert!(wav[0] > 0.005 && wav == ogg, "{wav:?} {ogg:?}");
}

#[test]
fn a_file_that_is_no_sound_is_refused_by_name() {
    for bytes in [&b"words"[..], b"RIFF", &HUM[..100]] {
        let error = Game::load(&with_music("tune.ogg", bytes), "game.toml").unwrap_err();
        assert!(error.problems()[0].summary().contains("tune.ogg"), "{error}");
    }
}
