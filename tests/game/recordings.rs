//! Recording through loads and reloads.

use std::fs;
use std::path::Path;

use skycaster::Assets;
use skycaster::game::Key::{Function, Left, Up};
use skycaster::game::{Game, Recorder, Recording, Session, Status};

use crate::player::{FIRE, Player, files, level};
use crate::shelf::Shelf;

const ENEMY: &str = "r = { thing = 'enemy' }";

fn game(rows: &str) -> Assets {
    files(&[("game.toml", &level(rows, ENEMY))])
}

fn recorder(shelf: &Shelf, path: &Path) -> Player {
    let mut player = Player::of(&game(">.....r/......."));
    player.session.set_storage(Box::new(shelf.clone()));
    player.session.record(path).unwrap();
    player
}

fn saved(player: &Player, path: &Path) -> Recording {
    player.session.recording().unwrap().save().unwrap();
    Recording::load(&Assets::default(), path).unwrap()
}

fn end(recording: &Recording) -> Status {
    let mut session = Session::replay(recording, &recording.game().unwrap()).unwrap();
    while session.step().unwrap() {}
    session.status()
}

#[test]
fn play_after_loading_reloading_and_visiting_is_recorded_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.rec");
    let mut player = recorder(&Shelf::default(), &path);
    player.hold(FIRE, 30).tap(Function(5));
    for _ in 0..3 {
        player.hold(Up, 50).tap(Function(9)).hold(Left, 3).hold(Up, 20);
    }
    let recording = saved(&player, &path);
    let straight = recording.straightened().unwrap();
    assert_eq!([end(&recording), end(&straight)], [player.status(), player.status()]);
    assert_eq!(
        (
            [recording.ticks(), straight.ticks()],
            fs::read_to_string(&path).unwrap().matches("skycaster-save").count()
        ),
        ([253, 54], 1)
    );

    player.session.reload(&Game::load(&game(">...r.r/......."), "game.toml").unwrap()).unwrap();
    player.hold(FIRE, 60).session.visit(0, Some([1.5, 2.5, 0.0])).unwrap();
    assert_eq!((end(&saved(&player, &path)), player.status().enemies), (player.status(), 2));
}

#[test]
fn a_recording_goes_on_from_an_older_save_and_a_damaged_jump_is_refused() {
    let (folder, shelf) = (tempfile::tempdir().unwrap(), Shelf::default());
    let path = folder.path().join("run.rec");
    recorder(&shelf, &path).hold(Up, 40).tap(Function(5));
    let mut player = recorder(&shelf, &path);
    player.tap(Function(9)).hold(Up, 20);
    let recording = saved(&player, &path);
    assert_eq!(end(&recording), player.status());
    assert!(recording.straightened().unwrap_err().to_string().contains("only in its own game"));

    let text = fs::read_to_string(&path).unwrap();
    for (good, bad) in [
        ("save = 1 }", "save = 2 }"),
        ("save = 1 }", "save = 0 }"),
        ("tick = 0", "tick = 99"),
        ("tick = 0", "from = 1, tick = 0"),
    ] {
        assert!(
            Recording::load(&files(&[("bad.rec", &text.replace(good, bad))]), "bad.rec").is_err(),
            "{bad}"
        );
    }
}

fn no_other_file() -> std::io::Result<()> {
    panic!("the recorder took its own file for another")
}

#[test]
fn the_file_holds_every_tick_that_has_been_played() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.rec");
    let (mut player, mut writer) = (recorder(&Shelf::default(), &path), Recorder::default());
    writer.follow(player.session.recording().unwrap(), no_other_file).unwrap();
    assert!(!path.exists());
    let moves = [(Up, 1), (Up, 7), (Function(5), 1), (FIRE, 20), (Function(9), 1), (Left, 2), (Up, 1)];
    for (key, ticks) in moves {
        player.hold(key, ticks);
        let live = player.session.recording().unwrap();
        writer.follow(live, no_other_file).unwrap();
        let stored = Recording::load(&Assets::default(), &path).unwrap();
        assert_eq!((stored.ticks(), end(&stored)), (live.ticks(), player.status()));
    }
}

#[test]
fn a_file_that_cannot_be_written_is_told_of_once_and_catches_up() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("later/run.rec");
    let (mut player, mut writer) = (recorder(&Shelf::default(), &path), Recorder::default());
    let mut follow = |player: &Player| writer.follow(player.session.recording().unwrap(), no_other_file);
    let stored = || end(&Recording::load(&Assets::default(), &path).unwrap());
    assert!(follow(player.hold(Left, 9)).unwrap_err().to_string().contains("run.rec"));
    (0..130).for_each(|_| follow(&player).unwrap());
    // The game may be paused while the fault is mended.
    fs::create_dir(folder.path().join("later")).unwrap();
    (0..60).for_each(|_| follow(&player).unwrap());
    assert_eq!(stored(), player.status());
    fs::remove_file(&path).unwrap();
    follow(player.hold(Up, 9)).unwrap();
    assert_eq!(stored(), player.status());
}

#[test]
fn a_file_that_takes_the_recordings_place_is_replaced_only_when_way_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let (path, spare) = (folder.path().join("run.rec"), folder.path().join("spare"));
    let (mut player, mut writer) = (recorder(&Shelf::default(), &path), Recorder::default());
    let mut kept = Vec::new();
    let mut keep = || fs::read(&path).map(|bytes| kept.push(bytes));
    fs::write(&path, "earlier").unwrap();
    writer.follow(player.hold(Up, 3).session.recording().unwrap(), &mut keep).unwrap();
    // It is as long as the recording.
    let moved = vec![b'x'; fs::read(&path).unwrap().len()];
    fs::write(&spare, &moved).unwrap();
    fs::File::options().write(true).open(&spare).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    fs::rename(&spare, &path).unwrap();
    writer.follow(player.hold(Left, 3).session.recording().unwrap(), &mut keep).unwrap();
    fs::write(&path, "copied").unwrap();
    let refuse = || Err(std::io::Error::other("no room"));
    assert!(writer.follow(player.hold(Up, 3).session.recording().unwrap(), refuse).is_err());
    writer.finish(player.session.recording().unwrap(), &mut keep).unwrap();
    assert_eq!(kept, [b"earlier", &moved[..], b"copied"]);
    assert_eq!(end(&Recording::load(&Assets::default(), &path).unwrap()), player.status());
}
