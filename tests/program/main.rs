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
#[cfg(target_os = "linux")]
mod window;
