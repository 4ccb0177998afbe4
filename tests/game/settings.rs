//! The settings' file.

use skycaster::game::Key::{Character, Down, Enter, Escape, Right, Up};
use skycaster::game::{Key, Request, Storage};

use crate::player::Player;
use crate::shelf::Shelf;

const SETTINGS: [Key; 4] = [Escape, Up, Up, Enter];

fn shelf(file: impl AsRef<[u8]>) -> Shelf {
    let mut shelf = Shelf::default();
    shelf.write("settings.toml", file.as_ref()).unwrap();
    shelf
}

fn player(shelf: &Shelf) -> Player {
    let mut player = Player::new(">...", "");
    player.session.set_storage(Box::new(shelf.clone()));
    player
}

#[test]
fn the_menu_changes_only_its_own_key() {
    let file = "# Mine\nfov  = 110 # wide\nlater = true\n\n[keys]\n# Left hand\njump = 'X'\n";
    for file in [file.to_owned(), file.replace('\n', "\r\n")] {
        let mut shelf = shelf(&file);
        player(&shelf).taps(&SETTINGS).taps(&[Down, Down, Right]);
        assert_eq!(shelf.text("settings.toml"), file.replace("110", "115"));
    }
}

#[test]
fn a_typo_drops_only_its_own_setting_and_the_file_is_left_alone() {
    let typos: [&[u8]; 7] = [
        b"jump = ['Space]",
        b"jump = ['Space'",
        b"jump 'Space'",
        b"jump = '''",
        b"[keys",
        b"run = 'Alt'\nrun = 'Alt'",
        b"# \xe9",
    ];
    for typo in typos {
        let file = [b"fov = 110\n[keys]\n", typo, b"\nforward = [\n'I',\n]\n"].concat();
        let mut shelf = shelf(&file);
        let mut player = player(&shelf);
        assert_eq!((player.hold(Character('i'), 30).column(), player.session.view().1.fov), (2, 110.0));
        player.taps(&SETTINGS).tap(Right);
        assert_eq!(shelf.read("settings.toml").unwrap(), file);
        assert!(
            matches!(player.requests.last(), Some(Request::Log(line)) if line.ends_with("left as it is"))
        );
    }
}

#[test]
fn two_running_copies_keep_each_others_changes() {
    let mut shelf = shelf("");
    let [mut first, mut second] = [(); 2].map(|()| player(&shelf));
    first.taps(&SETTINGS).taps(&[Down, Down, Right, Down, Down, Enter, Enter, Character('i')]);
    second.taps(&SETTINGS).taps(&[Down, Right, Down, Down, Down, Enter, Enter, Character('k')]);
    let file: toml::Table = shelf.text("settings.toml").parse().unwrap();
    assert_eq!((&file["fov"], &file["volume"]), (&85.into(), &0.9.into()));
    let forward = file["keys"]["forward"].as_array().unwrap();
    assert!(forward.contains(&"I".into()) && forward.contains(&"K".into()), "{file}");
}

#[test]
fn a_field_of_view_that_is_asked_for_wins_over_the_setting() {
    let mut player = player(&shelf("fov = 110"));
    player.session.set_fov(80.0);
    assert_eq!(player.session.view().1.fov, 80.0);
}
