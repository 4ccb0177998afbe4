//! The real window, driven by xdotool. These need Xvfb, so they run only when asked for:
//! `cargo test --test program -- --ignored window`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use image::RgbImage;

use crate::desk::{BLUE, Desk, GREEN, RED, ROOM, eventually, in_repository, middle};

/// A process that ends with the test, however that ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Asked politely, Xvfb removes its socket.
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
            let _ = self.0.wait();
        }
    }
}

/// Starts an X server of that colour depth, and gives its name.
fn display(depth: u32) -> (Running, String) {
    let arguments = format!("-displayfd 1 -noreset -nolisten tcp -screen 0 800x600x{depth}");
    let mut server = Command::new("Xvfb");
    server.args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
    let (mut server, mut number) = (Running(server.spawn().expect("Xvfb is installed")), String::new());
    BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
    (server, format!(":{}", number.trim()))
}

struct Sitting<'a> {
    desk: &'a Desk,
    game: Running,
    display: String,
    window: String,
    _server: Running,
}

impl<'a> Sitting<'a> {
    fn start(desk: &'a Desk, line: &str) -> Self {
        Self::on(display(24), desk, line)
    }

    fn on((_server, display): (Running, String), desk: &'a Desk, line: &str) -> Self {
        let mut command = desk.command(&format!("{line} --size 320x200 --fullbright"));
        // An input method that is not running must do no harm.
        command.env("DISPLAY", &display).env("XMODIFIERS", "@im=absent");
        let game = Running(command.stderr(File::create(desk.path("log")).unwrap()).spawn().unwrap());
        let mut sitting = Self { desk, game, display, window: String::new(), _server };
        let find =
            || Some(sitting.xdotool("search --onlyvisible --name ^Skycaster")).filter(|id| !id.is_empty());
        sitting.window = eventually("the window", find);
        sitting.xdotool("windowfocus --sync WINDOW");
        sitting
    }

    fn xdotool(&self, line: &str) -> String {
        let mut xdotool = Command::new("xdotool");
        xdotool.args(line.replace("WINDOW", &self.window).split(' ')).env("DISPLAY", &self.display);
        String::from_utf8(xdotool.output().expect("xdotool is installed").stdout).unwrap().trim().into()
    }

    fn log(&self) -> String {
        String::from_utf8(self.desk.read("log")).unwrap()
    }

    fn screenshot(&self) -> RgbImage {
        let saved = |log: String| {
            log.lines().filter_map(|line| Some(line.strip_prefix("Saved ")?.to_owned())).collect::<Vec<_>>()
        };
        let before = saved(self.log()).len();
        self.xdotool("key F12");
        self.desk.image(&eventually("a screenshot", || {
            saved(self.log()).get(before).filter(|name| name.ends_with(".png")).cloned()
        }))
    }

    #[track_caller]
    fn await_view(&self, what: &str, is_right: impl Fn(&RgbImage) -> bool) {
        eventually(what, || is_right(&self.screenshot()).then_some(()));
    }

    fn quit(mut self) -> String {
        self.xdotool("key F10");
        assert!(eventually("the exit", || self.game.0.try_wait().unwrap()).success());
        self.log()
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_is_played_with_keys_and_mouse_and_replays_to_the_same_state() {
    let desk = Desk::new();
    desk.write("skycaster-001.png", "precious");
    let sitting = Sitting::start(&desk, "room.toml --record run.rec");
    assert_eq!(sitting.xdotool("getwindowname WINDOW"), "Skycaster - Room");
    desk.run("render room.toml --size 320x200 --fullbright -o start.png");
    assert!(sitting.screenshot() == desk.image("start.png"));

    sitting.xdotool("keydown Up");
    sitting.await_view("the east wall to fill the view", |view| view.pixels().all(|pixel| pixel.0 == GREEN));
    sitting.xdotool("keyup Up mousemove --window WINDOW 10 100 sleep 0.5 click 1 sleep 0.5");
    // In all, this is further than the window is wide.
    sitting.xdotool(&["mousemove_relative 100 0 sleep 0.2"; 6].join(" "));
    sitting.await_view("the captured mouse to face south", |view| middle(view) == BLUE);
    sitting.xdotool("keydown Left");
    sitting.await_view("a held key to turn north", |view| middle(view) == RED);
    sitting.xdotool("keyup Left windowsize WINDOW 401 233");
    sitting.await_view("the new size", |view| view.dimensions() == (401, 233));

    let (log, replayed) = (sitting.quit(), desk.run("replay run.rec").out);
    assert!(log.ends_with(&format!("Recorded run.rec, {replayed}")), "{log}{replayed}");
    assert_eq!(desk.read("skycaster-001.png"), b"precious");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_reloads_saved_files_and_outlasts_broken_ones() {
    let desk = Desk::new();
    let sitting = Sitting::start(&desk, "room.toml --heading 0 --record run.rec");
    desk.write("room.toml", ROOM.replace("#ff0000", "#0000ff"));
    sitting.await_view("the saved map, seen from the same place", |view| middle(view) == BLUE);
    eventually("the recording", || desk.path("run.rec").exists().then_some(()));
    assert_eq!(desk.json("replay run.rec")["heading"], 0.0);

    desk.write("room.new", ROOM.replace("#ff0000", "wall.png"));
    fs::rename(desk.path("room.new"), desk.path("room.toml")).unwrap();
    eventually("the message", || sitting.log().contains("wall.png").then_some(()));
    assert_eq!(middle(&sitting.screenshot()), BLUE);

    fs::rename(desk.path("room.toml"), desk.path("room.new")).unwrap();
    assert!(Command::new("mkfifo").arg(desk.path("room.toml")).status().unwrap().success());
    eventually("the pipe's refusal", || sitting.log().contains("not a regular file").then_some(()));
    fs::rename(desk.path("room.new"), desk.path("room.toml")).unwrap();

    for color in [GREEN, RED] {
        desk.paint("wall.png", (2, 2), color);
        sitting.await_view("the saved image", |view| middle(view) == color);
    }
    let sky = sitting.screenshot()[(160, 10)];
    sitting.xdotool("key F2");
    sitting.await_view("another sky", |view| view[(160, 10)] != sky);
    sitting.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_reloads_a_folder_when_its_map_is_saved_but_not_when_a_recording_is() {
    let desk = Desk::new();
    desk.write("quest/room.toml", ROOM);
    let sitting = Sitting::start(&desk, "quest --record quest/run.rec");
    let seconds = || {
        desk.path("quest/run.rec").exists().then(|| desk.json("replay quest/run.rec")["seconds"].as_f64())?
    };
    eventually("a second save", || seconds().filter(|&seconds| seconds > 1.9));
    desk.write("quest/room.toml", ROOM.replace("#00ff00", "#0000ff"));
    sitting.await_view("the saved map", |view| middle(view) == BLUE);
    assert_eq!(sitting.quit().matches("Reloaded").count(), 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_on_a_16_bit_display_is_refused_without_a_crash() {
    let (_server, display) = display(16);
    let screen = [("DISPLAY", display.as_str()), ("WAYLAND_DISPLAY", "")];
    let output = Desk::new().command("").current_dir("/").envs(screen).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("24-bit"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_hears_a_click_of_no_length_and_its_recording_outlives_a_kill() {
    let desk = Desk::new();
    let mut sitting = Sitting::start(&desk, "room.toml --record run.rec");
    sitting.xdotool("mousemove --window WINDOW 50 50 mousedown 1 mouseup 1 sleep 0.5 mousedown 1 mouseup 1");
    let has_shot = || fs::read_to_string(desk.path("run.rec")).is_ok_and(|text| text.contains(" 128 0 0\n"));
    eventually("the shot to be saved", || has_shot().then_some(()));
    sitting.game.0.kill().unwrap();
    assert!(desk.json("replay run.rec")["seconds"].as_f64() > Some(0.5));
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_window_hears_digits_and_letters_in_any_layout() {
    // The keys are given by their codes: those of 2 and F on a US keyboard.
    for layout in ["us", "fr", "ru,us", "ru"] {
        let (desk, (server, name)) = (Desk::new(), display(24));
        assert!(Command::new("setxkbmap").args(["-display", &name, layout]).status().unwrap().success());
        let sitting = Sitting::on((server, name), &desk, "room.toml --record run.rec");
        for (code, buttons) in [(11, 8192), (41, 128)] {
            sitting.xdotool(&format!("key {code}"));
            let is_heard = |text: String| text.contains(&format!(" {buttons} 0 0\n"));
            eventually(layout, || fs::read_to_string(desk.path("run.rec")).is_ok_and(is_heard).then_some(()));
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_keeps_an_earlier_recording_and_shares_its_own_with_no_other() {
    let (desk, win) = (Desk::new(), in_repository("tests/program/demo-win.rec"));
    desk.write("run.rec", &win);
    desk.write("config/skycaster/settings.toml", "fov = 110");
    let sitting = Sitting::start(&desk, "room.toml --record run.rec --fov 80");
    sitting.screenshot();
    let second =
        desk.command("room.toml --record run.rec").env("DISPLAY", &sitting.display).output().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another Skycaster is writing it"));
    desk.write("notes.txt", "precious");
    std::fs::rename(desk.path("notes.txt"), desk.path("run.rec")).unwrap();
    sitting.xdotool("windowfocus --sync WINDOW");
    sitting.quit();
    assert_eq!(desk.read("run.rec.bak2"), b"precious");
    assert!(
        desk.read("run.rec.bak") == win
            && String::from_utf8_lossy(&desk.read("run.rec")).contains("fov = 80")
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and weston"]
fn a_window_on_wayland_hears_a_click_of_no_length() {
    let (desk, (_server, display)) = (Desk::new(), display(24));
    let in_weston = |command: &mut Command| {
        desk.confine(command);
        command.env("XDG_RUNTIME_DIR", desk.path("")).stderr(Stdio::null());
    };
    let mut weston = Command::new("weston");
    in_weston(&mut weston);
    weston.args("--backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --socket=wayland --width=320 --height=200".split(' '));
    let _weston = Running(weston.env("DISPLAY", &display).spawn().expect("weston is installed"));
    eventually("weston", || desk.path("wayland").exists().then_some(()));
    let mut game = desk.command("room.toml --record run.rec --size 320x200 --fullbright");
    in_weston(&mut game);
    let game = Running(game.env("WAYLAND_DISPLAY", "wayland").spawn().unwrap());
    let mut sitting = Sitting { desk: &desk, game, display, window: String::new(), _server };
    // Only a window that is on the screen hears keys.
    eventually("the window", || {
        sitting.xdotool("mousemove 90 90 key F12");
        desk.path("skycaster-001.png").exists().then_some(())
    });
    // The game is stopped meanwhile, so that it meets the press and the release together.
    let signal = |name: &str| {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", sitting.game.0.id())]).status()
    };
    signal("STOP").unwrap();
    sitting.xdotool("mousemove 100 100 sleep 0.3 click 1 sleep 0.5");
    signal("CONT").unwrap();
    let has_shot = || fs::read_to_string(desk.path("run.rec")).is_ok_and(|text| text.contains(" 128 0 0\n"));
    eventually("the shot", || has_shot().then_some(()));
    sitting.xdotool("key F10");
    assert!(eventually("the exit", || sitting.game.0.try_wait().unwrap()).success());
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn a_window_frees_the_mouse_in_its_menu_fills_the_screen_and_keeps_its_settings_and_saves() {
    let (desk, (server, name)) = (Desk::new(), display(24));
    let mut manager = Command::new("openbox");
    desk.confine(&mut manager);
    manager.args(["--startup", &format!("touch {}", desk.path("managed").display())]).env("DISPLAY", &name);
    let _manager = Running(manager.stderr(Stdio::null()).spawn().expect("openbox is installed"));
    eventually("the window manager", || desk.path("managed").exists().then_some(()));
    let sitting = Sitting::on((server, name), &desk, "room.toml");
    let can_leave = || {
        let place = sitting.xdotool("mousemove 799 599 sleep 0.2 getmouselocation");
        place.starts_with("x:799 y:599")
    };
    sitting.xdotool("mousemove --window WINDOW 160 100 sleep 0.2 click 1");
    eventually("the capture", || (!can_leave()).then_some(()));
    sitting.xdotool("key Escape");
    eventually("the release", || can_leave().then_some(()));

    // Save, and then lower the first of the settings.
    sitting.xdotool("key F5 sleep 0.2 key F9 sleep 0.2");
    let saved = sitting.screenshot();
    sitting.xdotool("keydown Left");
    sitting.await_view("a turn", |view| *view != saved);
    sitting.xdotool("keyup Left sleep 0.3 key F9");
    sitting.await_view("the saved view", |view| *view == saved);
    let names = fs::read_dir(desk.path("data/skycaster")).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(names.filter(|name| name.extension().is_some_and(|it| it == "save")).count(), 1);
    sitting.xdotool("key Escape Down Down Down Down Return Left Escape Escape");
    eventually("the settings", || desk.path("config/skycaster/settings.toml").exists().then_some(()));

    for size in [(800, 600), (320, 200)] {
        sitting.xdotool("key F11");
        sitting.await_view("the other size", |view| view.dimensions() == size);
    }
    sitting.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn a_window_plays_a_sound_on_its_right_through_the_right_speaker_unless_it_is_muted() {
    let desk = Desk::new();
    desk.write("room.toml", format!("{ROOM}[[sounds]]\nsound = 'hum'\nx = 3.5\ny = 5.5\n"));
    let socket =
        format!("module-native-protocol-unix auth-anonymous=1 socket={}", desk.path("pulse").display());
    let mut server = Command::new("pulseaudio");
    desk.confine(&mut server);
    server.args(["-n", "--exit-idle-time=-1", "-L", "module-null-sink sink_name=out", "-L", &socket]);
    server.env("HOME", desk.path("")).env("PULSE_RUNTIME_PATH", desk.path("run")).stderr(Stdio::null());
    let _server = Running(server.spawn().expect("PulseAudio is installed"));
    eventually("the sound server", || desk.path("pulse").exists().then_some(()));

    // The sums of the sizes of a second's samples, left and right.
    let listen = || {
        let mut recorder = Command::new("parec");
        desk.confine(&mut recorder);
        recorder.args(["-d", "out.monitor", "--format=s16le", "--channels=2", "--latency-msec=50"]);
        let mut recorder = Running(recorder.stdout(Stdio::piped()).spawn().expect("parec is installed"));
        let mut bytes = vec![0; 4 * 44_100];
        recorder.0.stdout.as_mut().unwrap().read_exact(&mut bytes).unwrap();
        let size = |frame: &[u8], at: usize| i64::from(i16::from_le_bytes([frame[at], frame[at + 1]])).abs();
        [0, 2].map(|at| bytes.chunks(4).map(|frame| size(frame, at)).sum::<i64>())
    };
    let sitting = Sitting::start(&desk, "room.toml --mute");
    assert_eq!(listen(), [0, 0]);
    sitting.quit();
    let sitting = Sitting::start(&desk, "room.toml");
    let [left, right] = eventually("a sound", || Some(listen()).filter(|[_, right]| *right > 4_000_000));
    assert!(right > 2 * left, "{left} on the left, and {right} on the right");
    assert_eq!(sitting.quit(), "");
}
