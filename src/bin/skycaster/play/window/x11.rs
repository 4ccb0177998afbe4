//! What minifb gets wrong on X11: it can crash as it opens a window, and it loses short clicks.

use std::env;
use std::ffi::c_int;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use x11_dl::xlib::{Button1, ButtonPress, Display, XEvent, Xlib, xEvent};

use super::facts::Facts;

type Translator = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;

/// Xlib's own way to turn a press from the server into an event.
static TRANSLATE: OnceLock<Translator> = OnceLock::new();
static WAS_PRESSED: AtomicBool = AtomicBool::new(false);

/// Must be called first in `main`.
pub fn prepare() {
    // SAFETY: no other thread exists yet, so nothing can be reading the environment.
    unsafe {
        // minifb crashes if this names an input method that is not running. A game needs none.
        env::set_var("XMODIFIERS", "@im=none");
        if env::var_os("WAYLAND_DISPLAY").is_some_and(|name| name.is_empty()) {
            env::remove_var("WAYLAND_DISPLAY");
        }
    }
}

pub struct System;

impl System {
    /// Whether minifb would crash on this display, as it does on one of under 24 bits.
    pub fn would_crash() -> bool {
        let Some(xlib) = env::var_os("WAYLAND_DISPLAY").is_none().then(Xlib::open).and_then(Result::ok)
        else {
            return false;
        };
        // SAFETY: a null name is the default display, and the result is used only if it is not null.
        // Neither is closed, since a server resets when its last client goes, and refuses the next meanwhile.
        unsafe {
            // minifb asks for this, and it must come before any other call.
            (xlib.XInitThreads)();
            let (display, xlib) = ((xlib.XOpenDisplay)(std::ptr::null()), std::mem::ManuallyDrop::new(xlib));
            !display.is_null() && (xlib.XDefaultDepth)(display, (xlib.XDefaultScreen)(display)) < 24
        }
    }

    /// minifb takes every event off the queue and keeps only the buttons' last state, so presses are
    /// noted earlier, as Xlib reads them from the server.
    pub fn new(window: &minifb::Window) -> Self {
        if let Ok(RawDisplayHandle::Xlib(handle)) = window.display_handle().map(|handle| handle.as_raw())
            && let (Some(display), Ok(xlib)) = (handle.display, Xlib::open())
        {
            // SAFETY: the display is open while `window` lives, and only this thread uses it.
            let own =
                unsafe { (xlib.XESetWireToEvent)(display.as_ptr().cast(), ButtonPress, Some(note_press)) };
            if let Some(own) = own {
                TRANSLATE.get_or_init(|| own);
            }
        }
        Self
    }

    pub fn correct(&mut self, facts: &mut Facts) {
        facts.was_pressed = WAS_PRESSED.swap(false, Ordering::Relaxed);
    }
}

unsafe extern "C" fn note_press(display: *mut Display, event: *mut XEvent, wire: *mut xEvent) -> c_int {
    // SAFETY: these are the arguments that Xlib would have given its own translator, which on success
    // has filled in the event as a button's.
    unsafe {
        let is_queued = TRANSLATE.get().map_or(0, |translate| translate(display, event, wire));
        WAS_PRESSED.fetch_or(is_queued != 0 && (*event).button.button == Button1, Ordering::Relaxed);
        is_queued
    }
}
