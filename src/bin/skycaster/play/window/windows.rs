//! What minifb gets wrong on Windows: it never reports Alt, and it loses short clicks and the end
//! of a drag that leaves the window. It also lacks a way to capture the mouse or to fill the screen.

use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, Ordering};

use skycaster::game::{Key, Side};

use super::facts::Facts;

const VK_LBUTTON: i32 = 0x01;
const VK_RBUTTON: i32 = 0x02;
const VK_LMENU: i32 = 0xa4;
const VK_RMENU: i32 = 0xa5;
const SM_SWAPBUTTON: i32 = 23;
const GWL_STYLE: i32 = -16;
const WS_OVERLAPPEDWINDOW: i32 = 0x00cf_0000;
const MONITOR_DEFAULTTONEAREST: u32 = 2;
const SWP_FRAMECHANGED: u32 = 0x20;
/// It is sent only for the view. The title bar and the frame have a message of their own.
const WM_LBUTTONDOWN: u32 = 0x0201;

static WAS_PRESSED: AtomicBool = AtomicBool::new(false);

type Handle = *mut c_void;
/// Left, top, right and bottom.
type Rect = [i32; 4];

#[derive(Default)]
#[repr(C)]
struct MonitorInfo {
    size: u32,
    monitor: Rect,
    work: Rect,
    flags: u32,
}

// SAFETY: these are their signatures in `winuser.h`, and any argument is allowed.
#[link(name = "user32")]
unsafe extern "system" {
    /// The top bit says that a key is down.
    safe fn GetAsyncKeyState(key: i32) -> i16;
    safe fn GetSystemMetrics(index: i32) -> i32;
    safe fn GetCursorPos(point: &mut [i32; 2]) -> i32;
    safe fn SetCursorPos(x: i32, y: i32) -> i32;
    safe fn ClipCursor(rect: Option<&Rect>) -> i32;
    safe fn ClientToScreen(window: Handle, point: &mut [i32; 2]) -> i32;
    safe fn GetWindowRect(window: Handle, rect: &mut Rect) -> i32;
    safe fn GetWindowLongW(window: Handle, index: i32) -> i32;
    safe fn SetWindowLongW(window: Handle, index: i32, value: i32) -> i32;
    safe fn SetWindowPos(
        window: Handle,
        after: Handle,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        flags: u32,
    ) -> i32;
    safe fn MonitorFromWindow(window: Handle, flags: u32) -> Handle;
    safe fn GetMonitorInfoW(monitor: Handle, info: &mut MonitorInfo) -> i32;
}

type Subclass = unsafe extern "system" fn(Handle, u32, usize, isize, usize, usize) -> isize;

// SAFETY: these are their signatures in `commctrl.h`.
#[link(name = "comctl32")]
unsafe extern "system" {
    fn SetWindowSubclass(window: Handle, procedure: Subclass, id: usize, data: usize) -> i32;
    fn DefSubclassProc(window: Handle, message: u32, first: usize, second: isize) -> isize;
}

/// Sees each of the window's messages before minifb does.
unsafe extern "system" fn note_press(
    window: Handle,
    message: u32,
    first: usize,
    second: isize,
    _: usize,
    _: usize,
) -> isize {
    WAS_PRESSED.fetch_or(message == WM_LBUTTONDOWN, Ordering::Relaxed);
    // SAFETY: the message is passed on as it came.
    unsafe { DefSubclassProc(window, message, first, second) }
}

pub fn prepare() {}

pub struct System {
    window: Handle,
    /// The style and the place to go back to from full screen.
    windowed: Option<(i32, Rect)>,
}

impl Drop for System {
    fn drop(&mut self) {
        ClipCursor(None);
    }
}

impl System {
    pub fn would_crash() -> bool {
        false
    }

    pub fn new(window: &minifb::Window) -> Self {
        // SAFETY: the window is live and is this thread's, and the procedure uses no data.
        unsafe { SetWindowSubclass(window.get_window_handle(), note_press, 0, 0) };
        Self { window: window.get_window_handle(), windowed: None }
    }

    /// Confines the pointer to the window or frees it, and says whether it is confined.
    pub fn capture(&mut self, is_wanted: bool, size: (usize, usize)) -> bool {
        if is_wanted { self.centre(size).is_some() } else { ClipCursor(None) == 0 }
    }

    /// Confines the pointer to the window as that now lies, and gives the middle, where it has put it.
    fn centre(&self, (width, height): (usize, usize)) -> Option<[i32; 2]> {
        let mut corner = [0; 2];
        ClientToScreen(self.window, &mut corner);
        let ([left, top], [width, height]) = (corner, [width as i32, height as i32]);
        let middle @ [x, y] = [left + width / 2, top + height / 2];
        (ClipCursor(Some(&[left, top, left + width, top + height])) != 0 && SetCursorPos(x, y) != 0)
            .then_some(middle)
    }

    /// How far the captured pointer has moved since the last call.
    pub fn motion(&mut self, size: (usize, usize)) -> [f64; 2] {
        let mut now = [0; 2];
        let middle = (GetCursorPos(&mut now) != 0).then(|| self.centre(size)).flatten();
        middle.map_or([0.0; 2], |middle| [0, 1].map(|axis| f64::from(now[axis] - middle[axis])))
    }

    pub fn toggle_full_screen(&mut self) {
        let (style, [left, top, right, bottom]) = self.windowed.take().unwrap_or_else(|| {
            let (style, mut place) = (GetWindowLongW(self.window, GWL_STYLE), Rect::default());
            let mut info = MonitorInfo { size: size_of::<MonitorInfo>() as u32, ..MonitorInfo::default() };
            GetWindowRect(self.window, &mut place);
            GetMonitorInfoW(MonitorFromWindow(self.window, MONITOR_DEFAULTTONEAREST), &mut info);
            self.windowed = Some((style, place));
            (style & !WS_OVERLAPPEDWINDOW, info.monitor)
        });
        SetWindowLongW(self.window, GWL_STYLE, style);
        SetWindowPos(
            self.window,
            std::ptr::null_mut(),
            left,
            top,
            right - left,
            bottom - top,
            SWP_FRAMECHANGED,
        );
    }

    pub fn correct(&mut self, _: &minifb::Window, facts: &mut Facts) {
        // The codes are of the physical buttons, which a left-handed user swaps.
        let codes = if GetSystemMetrics(SM_SWAPBUTTON) == 0 {
            [VK_LBUTTON, VK_RBUTTON]
        } else {
            [VK_RBUTTON, VK_LBUTTON]
        };
        let [left, right] = codes.map(|code| GetAsyncKeyState(code));
        facts.buttons = [facts.buttons[0] && left < 0, facts.buttons[1] && right < 0];
        facts.was_pressed = WAS_PRESSED.swap(false, Ordering::Relaxed);
        let alts = [(Side::Left, VK_LMENU), (Side::Right, VK_RMENU)];
        facts.polled.extend(alts.map(|(side, code)| (Key::Alt(side), GetAsyncKeyState(code) < 0)));
    }
}
