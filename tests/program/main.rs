//! Tests that run the built program.
#![cfg(feature = "app")]

mod check;
mod desk;
mod docs;
mod drawing;
mod files;
mod games;
mod pack;
mod replay;
#[cfg(target_os = "linux")]
mod terminal;
mod usage;
#[allow(dead_code, reason = "each test program uses a part")]
#[path = "../common/wad.rs"]
mod wad;
mod wads;
#[cfg(target_os = "linux")]
mod window;
