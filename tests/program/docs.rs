//! The manual and `--help` against the program.

use crate::desk::{Desk, in_repository};

const COMMANDS: [&str; 10] =
    ["play", "render", "bench", "check", "convert", "sky convert", "sky bake", "replay", "new", "pack"];

fn page(name: &str) -> String {
    String::from_utf8(in_repository(name)).unwrap().replace("\r\n", "\n")
}

#[test]
fn every_flag_is_in_the_manual() {
    let (desk, manual) = (Desk::new(), page("docs/commands.md"));
    for command in COMMANDS {
        let help = desk.run(&format!("{command} --help")).out;
        assert!(help.contains(&format!("\n  skycaster {command} ")), "{command} has no example");
        for flag in help.split([' ', '\n', ',', ']', '`']).filter(|word| word.starts_with("--")) {
            assert!(manual.contains(flag), "{command} {flag}");
        }
    }
}

#[test]
fn every_example_is_well_formed() {
    let desk = Desk::new();
    let helps = COMMANDS.iter().chain(&[""]).map(|command| desk.run(&format!("{command} --help")).out);
    let text: String = helps.chain(["docs/commands.md", "docs/game.md"].map(page)).collect();
    let examples: Vec<_> =
        text.lines().filter_map(|line| line.trim_start().strip_prefix("skycaster ")).collect();
    assert!(examples.len() > 20);
    for example in examples {
        let line = example.split("  ").next().unwrap();
        // Asking for help as well stops the command, though only after its flags are read.
        let output = desk
            .command(&format!("{line} {}", if line.starts_with("help") { "" } else { "--help" }))
            .output()
            .unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
    }
}

#[test]
fn the_game_page_s_map_has_no_warnings() {
    let (desk, page) = (Desk::new(), page("docs/game.md"));
    let (_, rest) = page.split_once("```toml\n").unwrap();
    desk.write("game.toml", rest.split_once("```").unwrap().0);
    assert_eq!(desk.run("check game.toml --strict").err, "");
}
