//! Whole games, written as data: input in, a frame and sound out. It needs the feature `game`.
//!
//! A front end loads a [`Game`], starts a [`Session`], and then only passes things along. The crate's
//! `docs/making-games.md` describes the data.
//!
//! ```
//! use std::time::Duration;
//!
//! use skycaster::game::{Controls, Game, Key, Session};
//! use skycaster::{Frame, Renderer};
//!
//! let mut session = Session::new(&Game::demo(), 0, None)?;
//! let (renderer, mut frame, mut controls) = (Renderer::new(), Frame::new(640, 360)?, Controls::default());
//! let (speaker, mut samples) = (session.speaker(), [[0.0; 2]; 735]);
//! let start = session.status().camera;
//!
//! controls.set(Key::Up, true);
//! for _ in 0..30 {
//!     session.update(&mut controls, Duration::from_millis(17))?;
//!     session.draw(&renderer, &mut frame);
//!     speaker.fill(&mut samples);
//! }
//! assert_ne!(session.status().camera, start);
//! # Ok::<(), skycaster::Error>(())
//! ```

mod answering;
mod card;
mod commands;
mod controls;
mod document;
mod editing;
mod hands;
mod hud;
mod jump;
mod keeper;
mod keeping;
mod label;
mod loaded;
mod menu;
mod pack;
mod passage;
pub(crate) mod play;
mod prompts;
mod recorder;
mod recording;
mod register;
mod save;
mod session;
mod settings;
mod settings_file;
mod showing;
mod shown;
mod slot;
mod speaker;
mod status;
mod storage;
mod transcript;

pub use crate::format::{LoadOptions, vocabulary};
pub use controls::{Controls, Device, Key, Pad, Side};
pub use hud::cells::Line;
pub use hud::overlay::Overlay;
pub use hud::plan::Plan;
pub use loaded::Game;
pub use play::level::Outcome;
pub use recorder::Recorder;
pub use recording::Recording;
pub use session::{Request, Session};
pub use speaker::Speaker;
pub use status::Status;
pub use storage::Storage;
