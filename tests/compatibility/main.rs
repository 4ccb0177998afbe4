//! What users stored opens, whole, in every later release, and an old recording replays to the same end.
//! That is the second promise of `docs/compatibility.md`. The first, to programs, covers only what the manual
//! shows, so the code of these tests follows the API as it changes.
//!
//! `v1/` holds the maps and a recording of 1.0. `v1.1/` holds maps and a game with every key that 1.1
//! added, and a recording, two saves and a pack of that game. `v2.0/` holds a game with slopes, moves, lines,
//! skills and a status bar, and its recording, saves, snapshots, settings and pack. No such file is ever edited, and no
//! expected value here is ever changed. A new key, format version or rules version adds files of its own.

#[cfg(feature = "game")]
mod games_1_1;
#[cfg(feature = "game")]
mod games_2_0;
mod maps;
mod maps_1_1;
#[cfg(feature = "app")]
mod recordings;
mod snapshots;
mod snapshots_2_0;
#[cfg(feature = "game")]
mod stored_1_1;

use std::path::{Path, PathBuf};

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility/v1").join(name)
}

fn frozen_1_1(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility/v1.1").join(name)
}

fn frozen_2_0(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility/v2.0").join(name)
}

/// A later release may give more fields.
#[cfg(feature = "game")]
#[track_caller]
fn assert_state(state: &str, expected: &serde_json::Value) {
    let state: serde_json::Value = serde_json::from_str(state).unwrap();
    for (field, expected) in expected.as_object().unwrap() {
        assert_eq!(&state[field], expected, "{field}");
    }
}

/// Asserts that `actual` has all that `expected` has. A later release may write more keys.
#[track_caller]
fn assert_holds(actual: &toml::Value, expected: &toml::Value, path: &str) {
    match (actual, expected) {
        (toml::Value::Table(actual), toml::Value::Table(expected)) => {
            for (key, expected) in expected {
                let Some(actual) = actual.get(key) else { panic!("{path}.{key} is missing") };
                assert_holds(actual, expected, &format!("{path}.{key}"));
            }
        }
        (toml::Value::Array(actual), toml::Value::Array(expected)) => {
            assert_eq!(actual.len(), expected.len(), "{path}");
            for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
                assert_holds(actual, expected, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(actual, expected, "{path}"),
    }
}

/// For keys that have no getter, and show only when a map is written out again.
#[track_caller]
fn assert_written(text: &str, expected: &str) {
    let [actual, expected] = [text, expected].map(|text| toml::Value::Table(text.parse().unwrap()));
    assert_holds(&actual, &expected, "");
}
