//! Any text gives a map or a short, printable error, and any map survives writing and reading.
#![no_main]

use skycaster::Map;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Map::parse(text, "fuzz.map") {
        Ok(map) => {
            let native = map.to_toml("").expect("a loaded map can be written");
            let again = Map::parse(&native, "fuzz.toml").expect("a written map can be read");
            assert_eq!((again.width(), again.height(), again.start), (map.width(), map.height(), map.start));
        }
        Err(error) => {
            let message = error.to_string();
            assert!(message.len() < 200_000 && message.chars().all(|c| c == '\n' || !c.is_control()));
        }
    }
});
