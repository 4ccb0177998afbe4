//! `play`: the loop that joins a screen, the controls and the game.

mod controls;
mod recorder;
mod reload;
mod session;
mod terminal;
mod window;

use std::io::{IsTerminal, stdin, stdout};
use std::time::{Duration, Instant};

use skycaster::Frame;

use crate::cli::{Play, Size};
use crate::game::Game;
use crate::hud::Caption;
use crate::output::Interrupt;
use crate::{Result, report};
use controls::Controls;
use session::Session;
pub use window::prepare;

/// After a longer stall than this the game carries on from where it was, and does not catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// Somewhere to play: a window or a terminal.
trait Screen {
    /// The shortest time between two frames while the input stays the same.
    fn frame_time(&self) -> Duration;

    /// In pixels.
    fn size(&self) -> Size;

    /// Gives `controls` the input. It returns at `deadline`, or as soon as there is any.
    fn listen(&mut self, controls: &mut Controls, deadline: Instant) -> Result;

    fn show(&mut self, frame: &mut Frame, game: &Game, captions: &[Caption]) -> Result;

    /// Puts a message on standard error, now or when that can be read again.
    fn log(&mut self, message: String);
}

pub fn run(args: &Play) -> Result {
    let mut frame = args.scene.view.size.frame()?;
    let mut session = Session::start(args)?;
    let interrupt = Interrupt::catch()?;
    let mut screen = open(args, session.title())?;
    let played = play(&mut session, screen.as_mut(), &mut frame, &interrupt);
    drop(screen);
    // The recording is worth keeping even if the screen was lost.
    session.finish().and(played)
}

fn open(args: &Play, title: &str) -> Result<Box<dyn Screen>> {
    let has_terminal = stdin().is_terminal() && stdout().is_terminal();
    if !args.terminal {
        match window::Window::open(title, args.scene.view.size) {
            Ok(window) => return Ok(Box::new(window)),
            Err(cause) if has_terminal => {
                report::message(format_args!("note: {cause}; playing in the terminal"))
            }
            Err(cause) => {
                return Err(
                    format!("{cause}. `skycaster render -o view.png` draws a frame without one").into()
                );
            }
        }
    } else if !has_terminal {
        return Err(
            "--terminal needs a terminal as standard input and output; `skycaster render` needs none".into(),
        );
    }
    Ok(Box::new(terminal::Terminal::open()?))
}

/// The wait comes first and any input ends it, so a key is drawn by the very next frame.
fn play(
    session: &mut Session,
    screen: &mut dyn Screen,
    frame: &mut Frame<'static>,
    interrupt: &Interrupt,
) -> Result {
    let mut controls = Controls::default();
    let mut last = Instant::now();
    let mut deadline = last;
    while !session.is_over() && !interrupt.is_raised() {
        screen.listen(&mut controls, deadline)?;
        let now = Instant::now();
        session.update(&mut controls, (now - last).min(LONGEST_FRAME))?;
        (last, deadline) = (now, now + screen.frame_time());
        let size = screen.size();
        if (frame.width(), frame.height()) != (size.width as usize, size.height as usize) {
            *frame = size.frame()?;
        }
        let captions = session.draw(frame, &controls);
        session.take_log().into_iter().for_each(|message| screen.log(message));
        screen.show(frame, session.game(), &captions)?;
    }
    Ok(())
}
