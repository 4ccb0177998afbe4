//! Whose a saved game is.

use std::fs;
use std::path::PathBuf;

use skycaster::Assets;
use skycaster::game::Key::{Down, Enter, Escape, Function};
use skycaster::game::{Game, Request, Session, Storage};
use tempfile::TempDir;

use crate::player::{Player, files, level, trigger};
use crate::shelf::Shelf;

/// Games on a disk, and their player's storage. A save is told by the column that it was made in.
struct Disk(TempDir, Shelf);

impl Disk {
    /// With the game `a`, saved in column 3.
    fn new() -> Self {
        let disk = Self(tempfile::tempdir().unwrap(), Shelf::default());
        disk.write("a", "Quest", 0);
        disk.save("a/game.toml", 3);
        disk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, folder: &str, title: &str, version: u32) {
        fs::create_dir_all(self.path(folder)).unwrap();
        let game = format!("[game]\nname = '{title}'\nlevels = ['1.toml']");
        fs::write(self.path(folder).join("game.toml"), game).unwrap();
        let text = level(">.....", &format!("[[lights]]\nx = 1.{version}\ny = 1.5"));
        fs::write(self.path(folder).join("1.toml"), text).unwrap();
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    fn game(&self, name: &str) -> Game {
        Game::load(&Assets::default(), self.path(name)).unwrap()
    }

    fn start(&self, name: &str) -> Player {
        let mut session = Session::new(&self.game(name), 0, None).unwrap();
        session.set_storage(Box::new(self.1.clone()));
        Player { session, controls: Default::default(), requests: Vec::new() }
    }

    fn save(&self, name: &str, column: u32) {
        self.start(name).walk_to(column).tap(Function(5)).sees("Saved.");
    }

    /// It is 1 if there is no save.
    fn load(&self, name: &str) -> u32 {
        self.start(name).tap(Function(9)).column()
    }
}

#[test]
fn a_save_follows_a_game_that_is_moved_retitled_or_edited() {
    for (folder, title, version) in
        [("a", "Saga", 0), ("a", "Quest", 1), ("a", "Saga", 1), ("b", "Saga", 0), ("b", "Quest", 1)]
    {
        let disk = Disk::new();
        // As on another disk, the files are new.
        fs::remove_dir_all(disk.path("a")).unwrap();
        disk.write(folder, title, version);
        disk.write("copy", title, version);
        let columns = [folder, "copy"].map(|folder| disk.load(&format!("{folder}/game.toml")));
        assert_eq!(columns, [3, 1], "{folder} {title} {version}");
    }
}

#[test]
fn a_copy_and_a_namesake_never_take_a_save_even_when_its_game_moves() {
    let disk = Disk::new();
    disk.write("copy", "Quest", 0);
    disk.write("namesake", "Quest", 1);
    let others = || ["copy/game.toml", "namesake/game.toml"].map(|name| disk.load(name));
    assert_eq!(others(), [1, 1]);
    disk.rename("a", "b");
    assert_eq!(others(), [1, 1]);
    disk.save("copy/game.toml", 4);
    disk.write("stranger", "Quest", 2);
    disk.save("stranger/game.toml", 5);
    assert_eq!(disk.load("b/game.toml"), 3);
}

#[test]
fn another_game_at_a_games_old_path_has_saves_of_its_own() {
    let disk = Disk::new();
    disk.rename("a", "b");
    fs::create_dir(disk.path("a")).unwrap();
    fs::write(disk.path("a/game.toml"), "[map]\nsize = [9, 3]\nstart = { x = 1.5, y = 1.5, heading = 90 }")
        .unwrap();
    assert_eq!(disk.load("a/game.toml"), 1);
    disk.save("a/game.toml", 5);
    assert_eq!([disk.load("b/game.toml"), disk.load("a/game.toml")], [3, 5]);
}

#[test]
fn zips_of_one_name_and_title_have_a_save_each_which_follows_them() {
    let disk = Disk::new();
    for (folder, column) in [("one", 4), ("two", 5)] {
        disk.write(folder, "Quest", column);
        fs::write(
            disk.path(folder).join("game.zip"),
            disk.game(&format!("{folder}/game.toml")).pack().unwrap(),
        )
        .unwrap();
        disk.save(&format!("{folder}/game.zip"), column);
    }
    disk.rename("one/game.zip", "first.zip");
    assert_eq!(["two/game.zip", "first.zip", "a/game.toml"].map(|name| disk.load(name)), [5, 4, 3]);
}

#[test]
fn a_game_that_is_edited_while_it_is_played_keeps_its_save() {
    let disk = Disk::new();
    let mut player = disk.start("a/game.toml");
    disk.write("a", "Saga", 1);
    player.session.reload(&disk.game("a/game.toml")).unwrap();
    assert_eq!(player.tap(Function(9)).column(), 3);
    disk.rename("a", "b");
    assert_eq!(disk.load("b/game.toml"), 3);
}

#[test]
fn a_save_that_another_running_copy_made_is_kept() {
    let mut disk = Disk::new();
    let [mut first, mut second] = [(); 2].map(|()| disk.start("a/game.toml"));
    first.walk_to(4).tap(Function(5)).wait(1).tap(Function(5));
    let name = disk.1.names().pop().unwrap();
    let firsts = disk.1.text(&name);
    second.walk_to(5).tap(Function(5)).wait(1).tap(Function(5));
    assert_eq!((disk.1.text(&format!("{name}.bak")), disk.1.names().len()), (firsts, 3));
    assert!(
        first.requests.is_empty()
            && matches!(&second.requests[..], [Request::Log(note)] if note.ends_with(".bak"))
    );
}

#[test]
fn a_damaged_register_is_left_alone_and_the_save_is_still_found() {
    let mut disk = Disk::new();
    disk.1.write("games.toml", b"[cut").unwrap();
    assert_eq!((disk.load("a/game.toml"), disk.1.text("games.toml")), (3, "[cut".into()));
}

#[test]
fn a_front_ends_own_name_for_a_game_decides_alone() {
    let shelf = Shelf::default();
    let start = |name: &str, title: &str| {
        let text = level(">.....", "").replace("[map]", &format!("[map]\nname = '{title}'"));
        let mut player = Player::of(&files(&[("game.toml", &text)]));
        player.session.set_storage(Box::new(Shelf(shelf.0.clone(), Some(name.into()))));
        player
    };
    start("entry 1", "Quest").walk_to(3).tap(Function(5));
    let columns = [("entry 1", "Saga"), ("entry 2", "Quest")]
        .map(|(name, title)| start(name, title).tap(Function(9)).column());
    assert_eq!(columns, [3, 1]);
}

#[test]
fn a_numbered_save_follows_its_game_too_and_no_copy_takes_it() {
    let disk = Disk(tempfile::tempdir().unwrap(), Shelf::default());
    disk.write("a", "Quest", 0);
    disk.start("a/game.toml").walk_to(4).taps(&[Escape, Down, Enter, Enter]).sees("Saved.");
    fs::remove_dir_all(disk.path("a")).unwrap();
    disk.write("b", "Quest", 1);
    disk.write("copy", "Quest", 1);
    let load = |name| disk.start(name).taps(&[Escape, Down, Down, Enter, Enter]).column();
    assert_eq!(["b/game.toml", "copy/game.toml"].map(load), [4, 1]);
}

#[test]
fn a_large_game_s_save_is_small_and_still_holds_its_text() {
    let mut disk = Disk(tempfile::tempdir().unwrap(), Shelf::default());
    disk.write("a", "Quest", 0);
    let chatter =
        trigger("use", "far", "", &format!("{{ say = '{}' }}", "Well met. ".repeat(400))).repeat(100);
    let text = level(">...x.f", &format!("x = {{ name = 'it' }}\nf = {{ name = 'far' }}{chatter}"))
        + &trigger("enter", "it", "", "{ say = 'old' }");
    fs::write(disk.path("a/1.toml"), &text).unwrap();
    disk.save("a/game.toml", 3);
    let name = disk.1.names().pop().unwrap();
    let save = disk.1.text(&name);
    assert!(save.len() < text.len() / 10, "{} bytes", save.len());
    assert_eq!(disk.load("a/game.toml"), 3);

    fs::write(disk.path("a/1.toml"), text.replace("'old'", "'new'")).unwrap();
    disk.rename("a", "b");
    assert_eq!(disk.start("b/game.toml").tap(Function(9)).walk_to(5).said(), "old");

    disk.1.write(&name, save.replace("packed = '''\n", "packed = '''\nAAAA").as_bytes()).unwrap();
    disk.start("b/game.toml").tap(Function(9)).sees("damaged");
}

#[test]
fn a_twin_that_is_played_first_does_not_replace_a_moved_games_save() {
    for twin in ["a", "twin"] {
        let disk = Disk::new();
        disk.rename("a", "b");
        disk.write(twin, "Quest", 0);
        disk.save(&format!("{twin}/game.toml"), 5);
        assert_eq!([disk.load("b/game.toml"), disk.load(&format!("{twin}/game.toml"))], [3, 5]);
    }
}

#[test]
fn a_plain_grid_keeps_its_save_when_every_line_is_edited() {
    let disk = Disk::new();
    fs::write(disk.path("grid.txt"), "1111111\n1P00001\n1111111").unwrap();
    disk.save("grid.txt", 3);
    fs::write(disk.path("grid.txt"), "11111111\n1P000001\n11111111").unwrap();
    assert_eq!(disk.load("grid.txt"), 3);
    // As `sed -i` and many editors save.
    fs::write(disk.path("new"), "222222222\n2P0000002\n222222222").unwrap();
    disk.rename("new", "grid.txt");
    assert_eq!(disk.load("grid.txt"), 3);
}

#[test]
fn a_plain_grid_that_is_moved_takes_its_save_from_under_another() {
    let disk = Disk::new();
    fs::write(disk.path("grid.txt"), "1111111\n1P00001\n1111111").unwrap();
    disk.save("grid.txt", 3);
    disk.rename("grid.txt", "old.txt");
    fs::write(disk.path("grid.txt"), "222222222\n2P0000002\n222222222").unwrap();
    disk.save("grid.txt", 5);
    assert_eq!([disk.load("old.txt"), disk.load("grid.txt")], [3, 5]);
}
