//! What version 1.1's own program left on a player's disk, in `v1.1-stored/`: the settings as its menu wrote
//! them, the bytes that `pack --for program` put after the executable, and a save of `v1.1/game.zip` made while
//! that was called `quest.zip`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use skycaster::Assets;
use skycaster::game::{Controls, Game, Key, Session, Storage};

use crate::frozen_1_1;

const SAVE: &str = "every-rule-0dc3986b.save";
/// Where the player stands in it, and in a new game.
const SAVED_X: f64 = 2.9328172259207785;
const START_X: f64 = 1.5;

fn stored(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility/v1.1-stored").join(name))
        .unwrap()
}

/// A folder, with only the methods that version 1.1's trait had.
struct Folder(PathBuf);

impl Storage for Folder {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        fs::read(self.0.join(name))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::write(self.0.join(name), bytes)
    }
}

/// The same folder, which can also list its files.
struct Listed(Folder);

impl Storage for Listed {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.0.read(name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.write(name, bytes)
    }

    fn names(&mut self) -> Vec<String> {
        fs::read_dir(&self.0.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect()
    }
}

/// Holds a key for some ticks of a game, whose storage is `folder`.
fn play(game: &Path, folder: &Path, key: Key, ticks: u32) -> Session {
    play_with(game, Box::new(Folder(folder.into())), key, ticks)
}

fn play_with(game: &Path, storage: Box<dyn Storage>, key: Key, ticks: u32) -> Session {
    let mut session = Session::new(&Game::load(&Assets::default(), game).unwrap(), 0, None).unwrap();
    session.set_storage(storage);
    session.resume();
    let mut controls = Controls::default();
    controls.set(key, true);
    for time in std::iter::once(0).chain((0..ticks).map(|_| 17)) {
        assert_eq!(session.update(&mut controls, Duration::from_millis(time)).unwrap(), []);
    }
    session
}

fn x_after_loading(game: &Path, folder: &Path) -> f64 {
    play(game, folder, Key::Function(9), 0).status().camera.x
}

#[test]
fn settings_that_the_menu_wrote_still_count() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), stored("settings.toml")).unwrap();
    let mut session = play(&frozen_1_1("game.zip"), folder.path(), Key::Character('i'), 10);
    assert!(session.status().camera.x > START_X && session.view().1.fov == 90.0);
}

#[test]
fn a_packed_programs_zip_opens_and_so_does_that_of_one_that_has_since_been_signed() {
    for signature in [0, 9000] {
        let program = [&b"MZ, and so on"[..], &stored("program.tail"), &vec![7; signature]].concat();
        let game = Game::load(&Assets::memory([("quest.exe", program)]), "quest.exe").unwrap();
        assert_eq!((game.name(), game.levels().len(), game.warnings()), ("Every rule", 3, &[][..]));
    }
}

#[test]
fn a_zips_save_is_found_by_its_old_name_but_not_by_another_game_and_then_follows_the_zip() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path(SAVE), stored(SAVE)).unwrap();
    fs::copy(frozen_1_1("game.zip"), path("quest.zip")).unwrap();
    let other = BTreeMap::from([
        ("game.toml", &b"[game]\nname = 'Every rule'\nlevels = ['1.txt']"[..]),
        ("1.txt", b"111\n1P1\n111"),
    ]);
    fs::create_dir(path("other")).unwrap();
    fs::write(
        path("other/quest.zip"),
        Game::load(&Assets::memory(other), "game.toml").unwrap().pack().unwrap(),
    )
    .unwrap();
    assert_eq!(x_after_loading(&path("other/quest.zip"), folder.path()), START_X);
    assert_eq!(x_after_loading(&path("quest.zip"), folder.path()), SAVED_X);
    fs::rename(path("quest.zip"), path("saga.zip")).unwrap();
    assert_eq!(x_after_loading(&path("saga.zip"), folder.path()), SAVED_X);
    assert_eq!(fs::read(path(SAVE)).unwrap(), stored(SAVE));
}

#[test]
fn a_folders_save_is_found_by_the_checksum_of_its_real_path() {
    let (folder, game, mut crc) =
        (tempfile::tempdir().unwrap(), frozen_1_1("game/game.toml"), flate2::Crc::new());
    crc.update(game.canonicalize().unwrap().to_string_lossy().as_bytes());
    fs::write(folder.path().join(format!("every-rule-{:08x}.save", crc.sum())), stored(SAVE)).unwrap();
    assert_eq!(x_after_loading(&game, folder.path()), SAVED_X);
}

#[test]
fn a_save_is_found_by_a_game_that_has_since_moved_but_not_by_its_copy_or_its_namesake() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let x = |name: &str| {
        let storage = Box::new(Listed(Folder(folder.path().into())));
        play_with(&path(name), storage, Key::Function(9), 0).status().camera.x
    };
    fs::write(path(SAVE), stored(SAVE)).unwrap();
    fs::write(path("other.toml"), "[map]\nname = 'Every rule'\ngrid = \"111\\n101\\n111\"").unwrap();
    for name in ["saga.zip", "copy.zip", "quest.zip"] {
        fs::copy(frozen_1_1("game.zip"), path(name)).unwrap();
    }
    let found = ["other.toml", "saga.zip", "copy.zip", "quest.zip"].map(x);
    assert_eq!(found, [START_X, SAVED_X, START_X, SAVED_X]);
}
