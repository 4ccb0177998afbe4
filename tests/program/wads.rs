//! WADs in the commands. `tests/wads` has the reader's own tests.

use crate::desk::{Desk, RED};
use crate::wad::{Format, Level, Sector, Wad};

#[test]
fn every_command_takes_a_wad() {
    let desk = Desk::new();
    // The second level starts under a ceiling that is lower than the eye.
    let wad = Wad::default().level("E1M1", &Level::hall(2), Format::Doom);
    desk.write("a.wad", wad.level("E1M2", &Level::row(&[Sector::new(0, 32)]), Format::Udmf).bytes());
    desk.write("art/base.wad", Wad::iwad().bytes());
    let given = "a.wad --iwad art/base.wad";
    assert_eq!(desk.run(&format!("check --strict --json {given}")).out.lines().count(), 2);
    assert_eq!(desk.json(&format!("bench {given} --size 16x16 --frames 2"))["frames"], 2);
    desk.run(&format!("convert {given} --level E1M2 -o two.toml"));
    assert!(desk.run(&format!("pack {given} -o a.zip")).err.contains("from base.wad"));
    let view = desk.view(&format!("{given} --level 2"));
    assert_eq!(view[(32, 26)].0, RED);
    assert!(desk.view("two.toml --strict") == view);
    std::fs::remove_file(desk.path("art/base.wad")).unwrap();
    assert!(desk.view("a.zip --level 2 --strict") == view);
    desk.refuses("render a.wad --level E1M3 -o view.png", "there is no level");
}
