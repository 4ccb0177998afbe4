//! What the player hears.

use std::f64::consts::TAU;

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

/// A tenth of a second of a sine wave, at half of full scale.
fn tone(hertz: f64, rate: u32) -> impl Iterator<Item = f64> {
    (0..rate / 10).map(move |frame| 0.5 * (TAU * hertz * f64::from(frame) / f64::from(rate)).sin())
}

fn chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

/// Of one channel.
fn format(tag: u8, rate: u32, bits: u8, extension: &[u8]) -> Vec<u8> {
    let rates = [rate, rate * u32::from(bits / 8)].map(u32::to_le_bytes).concat();
    let tag = [tag, if tag == 0xfe { 0xff } else { 0 }];
    chunk(b"fmt ", &[&tag[..], &[1, 0], &rates, &[bits / 8, 0, bits, 0], extension].concat())
}

fn wav(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

fn data<const N: usize>(hertz: f64, rate: u32, bytes: fn(f64) -> [u8; N]) -> Vec<u8> {
    chunk(b"data", &tone(hertz, rate).flat_map(bytes).collect::<Vec<_>>())
}

fn sixteen_bits(sample: f64) -> [u8; 2] {
    ((sample * 32767.0) as i16).to_le_bytes()
}

fn plain_wav(hertz: f64, rate: u32) -> Vec<u8> {
    wav(&[&format(1, rate, 16, &[]), &data(hertz, rate, sixteen_bits)])
}

/// The left ear's next frames of a file that is played as music, once it has faded in.
fn played(bytes: &[u8], count: usize) -> Vec<f64> {
    const FADE: usize = 3000;
    let mut frames = vec![[0.0; 2]; FADE + count];
    Player::of(&with_music("a.sound", bytes)).wait(1).session.speaker().fill(&mut frames);
    frames[FADE..].iter().map(|frame| f64::from(frame[0])).collect()
}

/// The amplitude of one pitch in some samples.
fn amplitude(samples: &[f64], hertz: f64) -> f64 {
    let angle = |frame: usize| TAU * hertz * frame as f64 / f64::from(Speaker::RATE);
    let [sine, cosine] = [f64::sin, f64::cos]
        .map(|wave| samples.iter().enumerate().map(|(frame, it)| it * wave(angle(frame))).sum::<f64>());
    2.0 * sine.hypot(cosine) / samples.len() as f64
}

/// Each is 0.3 seconds of 440 Hz at half of full scale. The chained one has a third each at 22,050, 48,000
/// and 8,000 frames a second.
const PACKED: [(&str, &[u8]); 4] = [
    ("MP3", include_bytes!("sounds/tone.mp3")),
    ("FLAC", include_bytes!("sounds/tone.flac")),
    ("ADPCM", include_bytes!("sounds/adpcm.wav")),
    ("chained Ogg", include_bytes!("sounds/chained.ogg")),
];

#[test]
fn every_form_of_a_tone_plays_as_that_tone() {
    let (plain, samples) = (format(1, 22_050, 16, &[]), data(440.0, 22_050, sixteen_bits));
    let unfinished =
        |length: [u8; 4]| [b"RIFF", &length[..], b"WAVE", &plain, b"data", &length, &samples[8..]].concat();
    let in_32_bits = data(440.0, 22_050, |it| (((it * 8_388_607.0) as i32) << 8).to_le_bytes());
    let of_24_bits = b"\x16\0\x18\0\x04\0\0\0\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    let wavs = [
        ("the mixer's rate", plain_wav(440.0, 44_100)),
        ("a high rate", plain_wav(440.0, 192_000)),
        ("8 bits", wav(&[&format(1, 8000, 8, &[]), &data(440.0, 8000, |it| [(it * 128.0 + 128.5) as u8])])),
        ("24 bits in 32", wav(&[&format(0xfe, 22_050, 32, of_24_bits), &in_32_bits])),
        ("doubles", wav(&[&format(3, 22_050, 64, &[]), &data(440.0, 22_050, f64::to_le_bytes)])),
        ("a padded format", wav(&[&format(1, 22_050, 16, &[4, 0, 0, 0, 0, 0]), &samples])),
        ("odd tags", wav(&[&plain, &chunk(b"LIST", b"INFOabc"), &samples, &chunk(b"note", &[99; 999])])),
        ("endless lengths", unfinished([0xff; 4])),
        ("no lengths", unfinished([0; 4])),
    ];
    let loudness = amplitude(&played(&plain_wav(440.0, 22_050), 8820), 440.0);
    assert!(loudness > 0.1);
    for (name, bytes) in wavs.iter().map(|(name, bytes)| (*name, &bytes[..])).chain(PACKED) {
        let heard = played(bytes, 8820);
        let whole = (2.0 * heard.iter().map(|it| it * it).sum::<f64>() / heard.len() as f64).sqrt();
        let pure = amplitude(&heard, 440.0);
        assert!(pure > 0.99 * whole && (pure / loudness - 1.0).abs() < 0.08, "{name}: {pure} of {whole}");
    }
}

#[test]
fn resampling_adds_no_pitch_of_its_own() {
    let low = played(&plain_wav(3000.0, 8000), 4410);
    assert!(amplitude(&low, 3000.0) > 0.1 && amplitude(&low, 5000.0) < 0.001);
    assert!(amplitude(&played(&plain_wav(40_000.0, 96_000), 4410), 4100.0) < 0.001);
}

#[test]
fn a_loop_is_as_long_as_it_was_made_and_does_not_click() {
    // The hum lasts two seconds.
    let hum = played(HUM, 90_200);
    assert!(hum.iter().any(|it| it.abs() > 0.005));
    assert!(hum.iter().zip(&hum[88_200..]).all(|(first, again)| (first - again).abs() < 1e-4));
    let cosine = (0..800).flat_map(|frame| sixteen_bits(0.5 * (TAU * f64::from(frame) / 80.0).cos()));
    let heard =
        played(&wav(&[&format(1, 8000, 16, &[]), &chunk(b"data", &cosine.collect::<Vec<_>>())]), 4410);
    // The seam is at the crest, about 0.2 high. A fade to silence there would be a step of half that.
    assert!(heard.windows(3).all(|it| (it[0] - 2.0 * it[1] + it[2]).abs() < 0.003));
}

#[test]
fn opus_is_refused_with_advice() {
    let error =
        Game::load(&with_music("a.ogg", include_bytes!("sounds/tone.opus")), "game.toml").unwrap_err();
    assert!(["Opus", "save it as Ogg Vorbis"].iter().all(|it| error.to_string().contains(it)), "{error}");
}

#[test]
fn a_damaged_sound_plays_or_is_refused_by_name() {
    let (mut random, plain) = (fastrand::Rng::with_seed(1), plain_wav(440.0, 8000));
    for whole in PACKED.map(|(_, bytes)| bytes).into_iter().chain([&plain[..]]) {
        for _ in 0..60 {
            let mut bytes = whole[..random.usize(64..=whole.len())].to_vec();
            for end in [64, bytes.len()] {
                bytes[random.usize(..end)] = random.choice([0, 1, 127, 255]).unwrap();
            }
            match Game::load(&with_music("a.sound", &bytes), "game.toml") {
                Ok(_) => assert!(played(&bytes, 100).iter().all(|sample| sample.abs() <= 1.0)),
                Err(error) => assert!(error.problems()[0].summary().contains("a.sound"), "{error}"),
            }
        }
    }
}

#[test]
fn a_file_that_is_no_sound_is_refused_by_name() {
    for bytes in [&b"words"[..], b"RIFF", &HUM[..100]] {
        let error = Game::load(&with_music("tune.ogg", bytes), "game.toml").unwrap_err();
        assert!(error.problems()[0].summary().contains("tune.ogg"), "{error}");
    }
}
