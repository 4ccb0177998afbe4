//! What minifb gets wrong on X11: it can crash as it opens a window, it loses short clicks, and it
//! misreads some layouts. It also lacks a way to capture the mouse or to fill the screen.

use std::env;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use x11_dl::xlib::{self, Button1, ButtonPress, Display, KeyPress, KeyRelease, XEvent, Xlib, xEvent};

use super::facts::Facts;
use super::keysyms;
use super::wayland::Clicks;

type Translator = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;

/// Xlib's own way to turn a key's or a button's news from the server into an event. One serves them all.
static TRANSLATE: OnceLock<Translator> = OnceLock::new();
/// The code of each key that has gone down or up, in order.
static KEYS: Mutex<Vec<(u8, bool)>> = Mutex::new(Vec::new());
static WAS_PRESSED: AtomicBool = AtomicBool::new(false);

/// Must be called before any thread is started.
pub fn prepare() {
    // SAFETY: no other thread exists yet, so nothing can be reading the environment.
    unsafe {
        // minifb crashes if this names an input method that is not running. A game needs none.
        env::set_var("XMODIFIERS", "@im=none");
        // Its Wayland back end cannot capture the mouse, so XWayland is preferred wherever there is one.
        if env::var_os("WAYLAND_DISPLAY").is_some_and(|name| name.is_empty() || is_x_running()) {
            env::remove_var("WAYLAND_DISPLAY");
        }
    }
}

fn is_x_running() -> bool {
    env::var_os("DISPLAY").is_some_and(|name| !name.is_empty()) && depth().is_some()
}

/// That of the default display, if it can be opened.
fn depth() -> Option<c_int> {
    let xlib = std::mem::ManuallyDrop::new(Xlib::open().ok()?);
    // SAFETY: a null name is the default display, and the result is used only if it is not null.
    // Neither is closed, since a server resets when its last client goes, and refuses the next meanwhile.
    unsafe {
        // minifb asks for this, and it must come before any other call.
        (xlib.XInitThreads)();
        let display = (xlib.XOpenDisplay)(std::ptr::null());
        (!display.is_null()).then(|| (xlib.XDefaultDepth)(display, (xlib.XDefaultScreen)(display)))
    }
}

/// Under Wayland itself it has no window, and can neither capture nor fill.
pub struct System {
    own: Option<Own>,
    wayland: Option<Clicks>,
    /// Where the captured pointer was last seen, in the window.
    pointer: [c_int; 2],
}

/// It is dropped with the window, and only the window's thread uses it.
struct Own {
    xlib: Xlib,
    display: *mut Display,
    window: xlib::Window,
}

impl Own {
    fn pointer(&self) -> [c_int; 2] {
        let (mut root, mut child, mut mask, [mut root_x, mut root_y, mut x, mut y]) = (0, 0, 0, [0; 4]);
        // SAFETY: the display and the window are live, and each pointer is to a local of the right type.
        unsafe {
            (self.xlib.XQueryPointer)(
                self.display,
                self.window,
                &mut root,
                &mut child,
                &mut root_x,
                &mut root_y,
                &mut x,
                &mut y,
                &mut mask,
            )
        };
        [x, y]
    }
}

impl System {
    /// Whether minifb would crash on this display, as it does on one of under 24 bits.
    pub fn would_crash() -> bool {
        env::var_os("WAYLAND_DISPLAY").is_none() && depth().is_some_and(|depth| depth < 24)
    }

    /// minifb takes every event off the queue and keeps neither a key's code nor a short click, so those
    /// are noted earlier, as Xlib reads them from the server.
    pub fn new(window: &minifb::Window) -> Self {
        let mut found = None;
        if let Ok(RawWindowHandle::Xlib(own_window)) = window.window_handle().map(|handle| handle.as_raw())
            && let Ok(RawDisplayHandle::Xlib(handle)) = window.display_handle().map(|handle| handle.as_raw())
            && let (Some(display), Ok(xlib)) = (handle.display, Xlib::open())
        {
            for kind in [ButtonPress, KeyPress, KeyRelease] {
                // SAFETY: the display is open while `window` lives, and only this thread uses it.
                if let Some(own) =
                    unsafe { (xlib.XESetWireToEvent)(display.as_ptr().cast(), kind, Some(note)) }
                {
                    TRANSLATE.get_or_init(|| own);
                }
            }
            found = Some(Own { xlib, display: display.as_ptr().cast(), window: own_window.window });
        }
        Self { own: found, wayland: Clicks::of(window), pointer: [0; 2] }
    }

    /// Confines the pointer to the window or frees it, and says whether it is confined.
    pub fn capture(&mut self, is_wanted: bool, _: (usize, usize)) -> bool {
        let Some(own @ Own { xlib, display, window }) = &self.own else { return false };
        let (events, at_once) =
            ((xlib::ButtonPressMask | xlib::ButtonReleaseMask) as u32, xlib::GrabModeAsync);
        // SAFETY: the display and the window are live.
        let is_captured = unsafe {
            (xlib.XUngrabPointer)(*display, xlib::CurrentTime);
            is_wanted
                && (xlib.XGrabPointer)(
                    *display,
                    *window,
                    xlib::True,
                    events,
                    at_once,
                    at_once,
                    *window,
                    0,
                    xlib::CurrentTime,
                ) == xlib::GrabSuccess
        };
        self.pointer = own.pointer();
        is_captured
    }

    /// How far the captured pointer has moved since the last call. It is kept near the middle by warping
    /// it back by a distance, since warping it to a place would lose what it moves meanwhile.
    pub fn motion(&mut self, (width, height): (usize, usize)) -> [f64; 2] {
        let Some(own) = &self.own else { return [0.0; 2] };
        let (now, middle) = (own.pointer(), [width as c_int / 2, height as c_int / 2]);
        let before = std::mem::replace(&mut self.pointer, now);
        if (0..2).any(|axis| (now[axis] - middle[axis]).abs() > middle[axis] / 4) {
            // SAFETY: the display is live, and no window means a move from where the pointer is.
            unsafe {
                (own.xlib.XWarpPointer)(own.display, 0, 0, 0, 0, 0, 0, middle[0] - now[0], middle[1] - now[1])
            };
            self.pointer = middle;
        }
        [0, 1].map(|axis| f64::from(now[axis] - before[axis]))
    }

    /// Asks the window manager, as the EWMH specification says to.
    pub fn toggle_full_screen(&mut self) {
        const TOGGLE: std::ffi::c_long = 2;
        let Some(&Own { ref xlib, display, window }) = self.own.as_ref() else { return };
        // SAFETY: the display and the window are live, the names end in a NUL, and the event is filled in whole.
        unsafe {
            let [state, full] = [c"_NET_WM_STATE", c"_NET_WM_STATE_FULLSCREEN"]
                .map(|name| (xlib.XInternAtom)(display, name.as_ptr(), xlib::False));
            let (data, type_) = ([TOGGLE, full as _, 0, 1, 0].into(), xlib::ClientMessage);
            let message = xlib::XClientMessageEvent {
                type_,
                serial: 0,
                send_event: xlib::True,
                display,
                window,
                message_type: state,
                format: 32,
                data,
            };
            let mask = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
            (xlib.XSendEvent)(
                display,
                (xlib.XDefaultRootWindow)(display),
                xlib::False,
                mask,
                &mut XEvent::from(message),
            );
            (xlib.XFlush)(display);
        }
    }

    pub fn correct(&mut self, _: &minifb::Window, facts: &mut Facts) {
        facts.was_pressed =
            WAS_PRESSED.swap(false, Ordering::Relaxed) | self.wayland.as_mut().is_some_and(Clicks::take);
        let Some(Own { xlib, display, .. }) = &self.own else { return };
        // SAFETY: the display is live, and a layout or a level that it lacks gives no symbol.
        let symbol =
            |code, group, level| unsafe { (xlib.XkbKeycodeToKeysym)(*display, code, group, level) } as u32;
        // Looking a symbol up may read more events, so the lock is let go first.
        let codes = std::mem::take(&mut *KEYS.lock().unwrap_or_else(PoisonError::into_inner));
        facts.keys =
            codes.into_iter().filter_map(|(code, down)| Some((keysyms::key(code, symbol)?, down))).collect();
    }
}

unsafe extern "C" fn note(display: *mut Display, event: *mut XEvent, wire: *mut xEvent) -> c_int {
    // SAFETY: these are the arguments that Xlib would have given its own translator, which on success
    // has filled in the event as a button's or a key's.
    unsafe {
        let is_queued = TRANSLATE.get().map_or(0, |translate| translate(display, event, wire));
        match (is_queued != 0).then(|| (*event).type_) {
            Some(xlib::ButtonPress) => {
                _ = WAS_PRESSED.fetch_or((*event).button.button == Button1, Ordering::Relaxed)
            }
            Some(kind) => KEYS
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(((*event).key.keycode as u8, kind == KeyPress)),
            None => {}
        }
        is_queued
    }
}
