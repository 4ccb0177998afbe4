//! minifb keeps only the last state of Wayland's buttons, so a pointer of our own hears the short clicks.

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use wayland_client::backend::Backend;
use wayland_client::protocol::wl_pointer::{self, ButtonState, WlPointer};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, WEnum};

/// `BTN_LEFT` in Linux's `input-event-codes.h`.
const LEFT: u32 = 0x110;

/// It must be dropped before its window, whose connection it shares.
pub struct Clicks {
    queue: EventQueue<WasPressed>,
}

struct WasPressed(bool);

impl Clicks {
    pub fn of(window: &minifb::Window) -> Option<Self> {
        let RawDisplayHandle::Wayland(handle) = window.display_handle().ok()?.as_raw() else { return None };
        // SAFETY: it is a live `wl_display`, and the window that owns it outlives this.
        let connection = Connection::from_backend(unsafe {
            Backend::from_foreign_display(handle.display.as_ptr().cast())
        });
        let mut queue = connection.new_event_queue();
        connection.display().get_registry(&queue.handle(), ());
        // The seat is named, and then its devices. So the pointer is asked for before the first frame is shown.
        for _ in 0..2 {
            queue.roundtrip(&mut WasPressed(false)).ok()?;
        }
        Some(Self { queue })
    }

    /// Whether the left button has gone down since the last call. minifb reads the socket for both of us.
    pub fn take(&mut self) -> bool {
        let mut was_pressed = WasPressed(false);
        self.queue.dispatch_pending(&mut was_pressed).is_ok() && was_pressed.0
    }
}

impl Dispatch<WlRegistry, ()> for WasPressed {
    fn event(
        _: &mut Self,
        registry: &WlRegistry,
        event: wl_registry::Event,
        (): &(),
        _: &Connection,
        queue: &QueueHandle<Self>,
    ) {
        if let wl_registry::Event::Global { name, interface, .. } = event
            && interface == "wl_seat"
        {
            registry.bind::<WlSeat, _, _>(name, 1, queue, ());
        }
    }
}

impl Dispatch<WlSeat, ()> for WasPressed {
    fn event(
        _: &mut Self,
        seat: &WlSeat,
        event: wl_seat::Event,
        (): &(),
        _: &Connection,
        queue: &QueueHandle<Self>,
    ) {
        if let wl_seat::Event::Capabilities { capabilities: WEnum::Value(devices) } = event
            && devices.contains(Capability::Pointer)
        {
            seat.get_pointer(queue, ());
        }
    }
}

impl Dispatch<WlPointer, ()> for WasPressed {
    fn event(
        was_pressed: &mut Self,
        _: &WlPointer,
        event: wl_pointer::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        was_pressed.0 |= matches!(
            event,
            wl_pointer::Event::Button { button: LEFT, state: WEnum::Value(ButtonState::Pressed), .. }
        );
    }
}
