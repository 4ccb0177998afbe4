//! Plays a recording through the `game` module, and saves what its player saw last.
//!
//!     cargo run --release --example replay tests/program/episode-win.rec end.png

use skycaster::game::{Recording, Session};
use skycaster::{Assets, Frame, Renderer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, recording, picture] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: replay RECORDING PICTURE".into());
    };
    let recording = Recording::load(&Assets::default(), recording)?;
    let mut session = Session::replay(&recording, &recording.game()?)?;
    while session.step()? {}

    let mut frame = Frame::new(1280, 720)?;
    session.draw(&Renderer::new(), &mut frame);
    frame.save(picture)?;
    println!("{}", session.status());
    Ok(())
}
