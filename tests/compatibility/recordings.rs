//! The recording presses every button, and meets a key, a locked door, lava, a jump, both supplies,
//! an enemy, a push wall, a lift and the exit.

use std::process::Command;

use serde_json::Value;

use crate::frozen;

const FINAL_STATE: &str = r#"{
    "ticks": 1404, "seconds": 23.4, "outcome": "won",
    "x": 19.10651906016247, "y": 3.8, "z": 2.5, "heading": 90.0, "pitch": -7.5,
    "health": 88, "ammo": 24, "keys": ["gold"], "kills": 1, "enemies": 1
}"#;

#[test]
fn a_recording_replays_to_its_final_state() {
    let mut replay = Command::new(env!("CARGO_BIN_EXE_skycaster"));
    let output = replay.args(["replay", "--json"]).arg(frozen("course.rec")).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let state: Value = serde_json::from_slice(&output.stdout).unwrap();
    // A later release may print more fields.
    for (field, expected) in serde_json::from_str::<Value>(FINAL_STATE).unwrap().as_object().unwrap() {
        assert_eq!(&state[field], expected, "{field}");
    }
}
