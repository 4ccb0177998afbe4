//! The browser's front end. It uses only the library's public API, and `page/player/engine.ts` is its other half.
//!
//! The page writes a request into [`inbox`] and has [`answer`] carry it out. A request and a reply are
//! each some JSON and then some bytes. Nothing is imported, so no binding generator is needed.

mod files;
mod keys;
mod picking;
mod player;
mod reply;
mod shelf;
mod swatches;
mod workshop;

use std::cell::RefCell;

use serde_json::json;

use player::Player;
use reply::Result;

#[derive(Default)]
struct Mailbox {
    inbox: Vec<u8>,
    text: String,
    /// The address and the length of `text`, and then of the reply's bytes.
    reply: [usize; 4],
}

thread_local! {
    static MAILBOX: RefCell<Mailbox> = RefCell::default();
    static PLAYER: RefCell<Player> = RefCell::new(Player::new());
}

/// Makes room for a request, and gives its address.
// SAFETY: nothing else in the module has this name, or that of the next.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    MAILBOX.with_borrow_mut(|mailbox| {
        mailbox.inbox = vec![0; length];
        mailbox.inbox.as_mut_ptr()
    })
}

/// Carries out the request, whose JSON has this length. The reply lasts until the next request.
#[unsafe(no_mangle)]
pub extern "C" fn answer(json_length: usize) -> *const usize {
    MAILBOX.with_borrow_mut(|Mailbox { inbox, text, reply }| {
        let given = inbox.split_off(json_length.min(inbox.len()));
        let request = serde_json::from_slice(inbox).unwrap_or_default();
        let result = PLAYER.with_borrow_mut(|player| player.answer(&request, given));
        *text = result.unwrap_or_else(|failure| json!({ "failure": failure.to_string() })).to_string();
        let (bytes, length) = PLAYER.with_borrow(|player| (player.bytes().as_ptr(), player.bytes().len()));
        *reply = [text.as_ptr().addr(), text.len(), bytes.addr(), length];
        reply.as_ptr()
    })
}

fn main() {}
