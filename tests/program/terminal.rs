//! Playing in a real terminal. This needs tmux, so it runs only when asked for:
//! `cargo test --test program -- --ignored window`.

use std::process::Command;

use crate::desk::{Desk, eventually};

/// A tmux server of the test's own, with a shell that has no display.
struct Tmux<'a>(&'a Desk);

impl Tmux<'_> {
    fn run(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S"]).arg(self.0.path("socket")).args(arguments);
        self.0.confine(&mut tmux);
        String::from_utf8(tmux.current_dir(self.0.path("")).output().expect("tmux is installed").stdout)
            .unwrap()
    }

    #[track_caller]
    fn await_text(&self, text: &str) {
        eventually(text, || self.run(&["capture-pane", "-p", "-e"]).contains(text).then_some(()));
    }
}

impl Drop for Tmux<'_> {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_tmux_window_is_played_in_and_given_back_on_every_way_out() {
    for way_out in ["F10", "C-c", "TERM", "HUP"] {
        let desk = Desk::new();
        let program = env!("CARGO_BIN_EXE_skycaster");
        let play = format!("echo $$ > pid; exec \"{program}\" room.toml --fullbright --record run.rec");
        desk.write(
            "play.sh",
            format!("stty -g > before; sh -c '{play}'; s=$?; stty -g > after; echo status $s; read _"),
        );
        let tmux = Tmux(&desk);
        tmux.run(&["new-session", "-d", "-x", "80", "-y", "24", "sh play.sh"]);
        tmux.await_text("38;2;0;255;0m");
        tmux.run(&["send-keys", "Up", "F1"]);
        tmux.await_text("80x48");
        tmux.await_text("at 4.");

        if way_out.chars().all(char::is_uppercase) {
            tmux.run(&["run-shell", &format!("kill -{way_out} $(cat '{}')", desk.path("pid").display())]);
        } else {
            tmux.run(&["send-keys", way_out]);
        }
        tmux.await_text("status 0");
        assert_eq!(tmux.run(&["display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}"]), "0 1 1\n");
        assert_eq!(desk.read("before"), desk.read("after"));
        assert!(desk.json("replay run.rec")["x"].as_f64() > Some(3.9));
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_tmux_window_is_given_back_while_the_game_is_suspended() {
    let desk = Desk::new();
    let tmux = Tmux(&desk);
    let is_taken = |wanted: &str| {
        eventually("the screen", || {
            (tmux.run(&["display", "-p", "#{alternate_on}"]).trim() == wanted).then_some(())
        });
    };
    tmux.run(&["new-session", "-d", "-x", "80", "-y", "24", "bash --norc"]);
    tmux.run(&[
        "send-keys",
        &format!("'{}' room.toml --fullbright", env!("CARGO_BIN_EXE_skycaster")),
        "Enter",
    ]);
    tmux.await_text("38;2;0;255;0m");
    tmux.run(&["send-keys", "C-z"]);
    tmux.await_text("Stopped");
    is_taken("0");
    tmux.run(&["send-keys", "fg", "Enter"]);
    tmux.await_text("38;2;0;255;0m");
    tmux.run(&["send-keys", "Escape"]);
    tmux.await_text("Resume");
    tmux.run(&["send-keys", "Up", "Enter"]);
    is_taken("0");
}
