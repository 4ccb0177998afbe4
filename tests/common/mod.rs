//! What the render, world and compatibility tests share.

#![allow(dead_code, reason = "each test program uses a part")]

pub mod levels;
pub mod pictures;
pub mod scenes;
mod shapes;
mod slopes;
