//! `replay`.

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::desk::{Desk, GREEN, ROOM, YELLOW, in_repository};

/// In the room: half a second's wait, a half turn in a second, and a second's walk to the wall.
fn recording(map: &str) -> String {
    format!(
        "skycaster-recording = 1\nrules = 1\n\
         start = {{ x = 3.5, y = 3.5, z = 0.5, heading = 90.0, pitch = 0.0, fov = 80.0 }}\n\
         map = {map:?}\ninput = '''\n30 0 0 0\n60 0 192 0\n60 1 0 0\n'''\n"
    )
}

fn desk_with(recording: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.write("run.rec", recording);
    desk
}

#[test]
fn the_recorded_win_of_the_demo_still_wins() {
    let state = desk_with(in_repository("tests/program/demo-win.rec")).json("replay run.rec");
    assert_eq!(state["outcome"], "won");
    assert!(state["kills"].as_u64() > Some(0) && state["keys"][0].is_string(), "{state}");
}

#[test]
fn the_recorded_win_of_the_episode_still_wins_as_it_was_and_on_the_episode_as_it_is() {
    let desk = desk_with(in_repository("tests/program/episode-win.rec"));
    for name in ["demo.toml", "episode/game.toml", "episode/harbour.toml", "episode/spire.toml"] {
        desk.write(name, in_repository(&format!("maps/{name}")));
    }
    let state = desk.json("replay run.rec");
    assert_eq!((&state["outcome"], &state["level"]), (&"won".into(), &3.into()));
    assert!(state["items"]["launcher"] == 1 && state["messages"][0].is_string(), "{state}");
    assert_eq!(desk.json("replay run.rec --on episode/game.toml"), state);
}

#[test]
fn on_another_game_the_input_is_played_from_that_ones_start() {
    let desk = desk_with(recording(ROOM));
    let trigger = "[[triggers]]\non = 'start'\ndo = [{ say = '“Hi”' }, { give = { coin = 2 } }]\n";
    desk.write("other.toml", ROOM.replace("heading = 90", "heading = 0") + trigger);
    let state = desk.json("replay run.rec --on other.toml");
    assert_eq!(
        [&state["x"], &state["heading"], &state["level"]].map(|it| it.as_f64().unwrap()),
        [3.5, 180.0, 1.0]
    );
    assert_eq!((&state["messages"][0], &state["items"]["coin"]), (&"“Hi”".into(), &2.into()));
    desk.refuses("replay run.rec --on other.toml --level 2", "no level 2");
}

#[test]
fn the_sound_lasts_as_long_as_the_play_and_crosses_over_as_the_player_turns() {
    let desk = desk_with(recording(ROOM));
    desk.run("replay run.rec --on room.toml -o quiet.wav");
    desk.write("hum.toml", format!("{ROOM}[[sounds]]\nsound = 'hum'\nx = 3.5\ny = 5.5\n"));
    desk.run("replay run.rec --on hum.toml -o run.wav");
    let samples = |name: &str| -> Vec<i16> {
        let file = std::fs::read(desk.path(name)).unwrap();
        let (header, samples) = file.split_at(44);
        let length = |at: usize| u32::from_le_bytes(header[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((&header[..4], length(4), length(40)), (&b"RIFF"[..], file.len() - 8, samples.len()));
        assert_eq!(
            &header[8..40],
            b"WAVEfmt \x10\0\0\0\x01\0\x02\0\x44\xac\0\0\x10\xb1\x02\0\x04\0\x10\0data"
        );
        samples.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect()
    };
    let (quiet, heard) = (samples("quiet.wav"), samples("run.wav"));
    assert_eq!(heard.len(), 2 * 150 * 735);
    let loudness = |samples: &[i16], ticks: std::ops::Range<usize>| {
        let frames = || samples[2 * 735 * ticks.start..2 * 735 * ticks.end].chunks(2);
        [0, 1].map(|side| frames().map(|frame| i64::from(frame[side]).abs()).sum::<i64>())
    };
    let ([left, right], [later_left, later_right]) = (loudness(&heard, 0..30), loudness(&heard, 88..98));
    assert!(right > 2 * left && later_left > 2 * later_right, "{left} {right} {later_left} {later_right}");
    assert_eq!(loudness(&quiet, 0..90), [0, 0]);
}

#[test]
fn the_final_state_follows_from_the_input_whatever_the_line_ends() {
    let clean = recording(ROOM);
    for text in [format!("\u{feff}{}", clean.replace('\n', "\r\n")), clean.replace('\n', "  \n"), clean] {
        let state = desk_with(text).json("replay run.rec");
        let numbers = ["ticks", "seconds", "x", "y", "z", "heading"].map(|key| state[key].as_f64().unwrap());
        assert_eq!(numbers.map(|number| (number * 1e6).round() / 1e6), [150.0, 2.5, 1.2, 3.5, 0.5, 270.0]);
    }
}

#[test]
fn a_missing_image_is_only_a_warning() {
    let printed = desk_with(recording(&ROOM.replace("#ff0000", "gone.png"))).run("replay run.rec");
    assert!(printed.err.contains("gone.png") && printed.out.contains("heading 270"));
}

#[test]
fn a_recording_that_cannot_be_played_says_why() {
    let whole = recording(ROOM);
    for length in (0..whole.len() - 1).step_by(23).chain(whole.len() - 6..whole.len() - 1) {
        desk_with(&whole[..length]).refuses("replay run.rec", "run.rec: the recording is cut off");
    }
    for (old, new, cause) in [
        ("recording = 1\n", "recording = 4\n\0", "a later Skycaster"),
        ("rules = 1", "rules = 99", "a later Skycaster"),
        ("30 0 0 0", "4000000000 0 0 0", "`input` is longer"),
        ("30 0 0 0", "30 0 0", "of `input` is \"30 0 0\""),
        ("x = 3.5", "x = nan", "`x` must be a finite number"),
        ("pitch = 0.0", "pitch = 900.0", "`pitch` must be a number from -85 to 85"),
        ("rules = 1", "rules = ", "at line 2"),
        ("map =", "mop =", "lacks `map`"),
        ("skycaster-", "", "not a recording"),
    ] {
        desk_with(whole.replacen(old, new, 1)).refuses("replay run.rec", cause);
    }
}

#[test]
fn the_animation_shows_the_chosen_seconds_at_their_true_speed() {
    let desk = desk_with(recording(ROOM));
    desk.run("replay run.rec -o run.gif --size 160x100 --from 0.2 --to 1.7 --fps 15 --fullbright");
    let decoder = GifDecoder::new(std::io::Cursor::new(desk.read("run.gif"))).unwrap();
    let frames = decoder.into_frames().collect_frames().unwrap();
    let milliseconds: u32 = frames.iter().map(|frame| frame.delay().numer_denom_ms().0).sum();
    assert_eq!((frames.len(), milliseconds), (23, 1530));
    for (frame, wall) in [(&frames[0], GREEN), (&frames[22], YELLOW)] {
        let pixel = frame.buffer()[(80, 50)].0;
        assert!(pixel.iter().zip(wall).all(|(seen, wall)| seen.abs_diff(wall) < 16), "{pixel:?}");
    }
    desk.refuses("replay run.rec -o late.gif --from 9", "it lasts 2.50 s");
    desk.refuses("replay run.rec -o run.png", ".gif");
    assert_eq!(desk.names(), ["room.toml", "run.gif", "run.rec"]);
}

#[test]
fn bench_draws_every_tick_and_ends_in_the_same_state() {
    let desk = desk_with(recording(ROOM));
    let timed = desk.json("replay run.rec --bench --size 32x20 --threads 1");
    assert_eq!(["frames", "width", "threads"].map(|key| timed[key].as_u64().unwrap()), [151, 32, 1]);
    assert!(timed["p99_ms"].as_f64() >= timed["median_ms"].as_f64());
    assert!(desk.json("replay run.rec").as_object().unwrap().iter().all(|(key, value)| timed[key] == *value));
}

#[test]
fn a_whole_number_is_as_good_as_a_fraction() {
    let whole = recording(ROOM).replace("heading = 90.0", "heading = 90");
    assert!(whole != recording(ROOM));
    assert_eq!(desk_with(whole).json("replay run.rec"), desk_with(recording(ROOM)).json("replay run.rec"));
}
