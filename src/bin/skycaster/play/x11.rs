//! Two ways in which minifb crashes while it opens an X11 window, and how they are avoided.

use std::env;
use std::os::unix::process::ExitStatusExt;
use std::process::{self, Command, Stdio};

/// Set for the copy of this program that tries the display.
const TRIAL: &str = "SKYCASTER_DISPLAY_TRIAL";

/// Must be called first in `main`.
pub fn prepare() {
    // minifb crashes if this names an input method that is not running. A game needs none.
    // SAFETY: no other thread exists yet, so nothing can be reading the environment.
    unsafe { env::set_var("XMODIFIERS", "@im=none") };
    if env::var_os(TRIAL).is_some() {
        // The server refuses a window of no size, so none appears, but only after the display is tried.
        drop(minifb::Window::new("", 0, 0, minifb::WindowOptions::default()));
        process::exit(0);
    }
}

/// Whether minifb would crash on this display, as it does on one of under 24 bits.
/// It offers no way to ask, so a copy of this program takes the risk.
pub fn would_crash() -> bool {
    let on_x11 = env::var_os("DISPLAY").is_some() && env::var_os("WAYLAND_DISPLAY").is_none();
    let trial = || {
        Command::new(env::current_exe()?).env(TRIAL, "1").stdout(Stdio::null()).stderr(Stdio::null()).status()
    };
    on_x11 && trial().is_ok_and(|status| status.signal().is_some())
}
