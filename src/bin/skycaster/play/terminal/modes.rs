//! Taking a terminal over, and giving it back at the end or for a while.

use std::io::{self, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableFocusChange, EnableFocusChange, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, style};

pub fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide, EnableFocusChange)?;
    // This asks for key releases. A terminal that has none ignores it, and Windows refuses.
    let releases = KeyboardEnhancementFlags::all() - KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS;
    let _ = execute!(stdout(), PushKeyboardEnhancementFlags(releases));
    Ok(())
}

/// Undoes all that [`enter`] did, once. On a terminal that has gone there is nothing to undo.
pub fn leave() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(stdout(), PopKeyboardEnhancementFlags);
        let _ = execute!(
            stdout(),
            style::ResetColor,
            DisableFocusChange,
            cursor::Show,
            EnableLineWrap,
            LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Whether the terminal has kitty's keyboard protocol. It must be asked before any key is read.
///
/// crossterm would wait two seconds for a silent terminal, and hold the keys back meanwhile. So it is
/// left to confirm only once something has answered the question that no other terminal answers.
#[cfg(unix)]
pub fn reports_releases() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
    let input = io::stdin();
    execute!(stdout(), style::Print("\x1b[?u")).is_ok()
        && poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&PATIENCE)) == Ok(1)
        && terminal::supports_keyboard_enhancement().unwrap_or(false)
}

/// Windows' console always does.
#[cfg(not(unix))]
pub fn reports_releases() -> bool {
    true
}

/// Ctrl-Z and `kill -TSTP`, put off until the terminal has been given back.
pub struct Suspension(Arc<AtomicBool>);

impl Suspension {
    pub fn catch() -> io::Result<Self> {
        let is_wanted = Arc::default();
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGTSTP, Arc::clone(&is_wanted))?;
        Ok(Self(is_wanted))
    }

    pub fn request(&self) {
        self.0.store(cfg!(unix), Ordering::Relaxed);
    }

    /// Stops the process if that is wanted, and on its return says so.
    pub fn serve(&self) -> io::Result<bool> {
        if !self.0.swap(false, Ordering::Relaxed) {
            return Ok(false);
        }
        leave();
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        enter().map(|()| true)
    }
}
