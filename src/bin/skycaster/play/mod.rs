//! `play`: the loop that joins a screen, a speaker and a session.

mod audio;
mod reload;
mod screen;
mod storage;
mod terminal;
mod window;

use std::io::{IsTerminal, stdin, stdout};
use std::path::Path;
use std::time::Instant;

use skycaster::game::{Controls, Game, Recorder, Recording, Request, Session};
use skycaster::{Frame, Renderer};

use crate::cli::Play;
use crate::interrupt::Interrupt;
use crate::output::{self, Claim, Output};
use crate::{Result, report};
use reload::{Reload, Watcher};
use screen::Screen;

/// All that runs beside the screen.
struct Sitting {
    session: Session,
    renderer: Renderer,
    frame: Frame<'static>,
    watcher: Watcher,
    recorder: Option<(Recorder, Claim)>,
}

pub fn run(args: &Play) -> Result {
    window::prepare();
    let (frame, renderer) = (args.scene.view.size.frame()?, args.scene.drawing.renderer()?);
    let game = args.scene.level.load_reporting(None, &mut report::message)?;
    let place = game.find_level(&args.scene.level.which.level)?;
    let world = game.world_with_progress(place, report::progress("lighting"))?;
    let start = args.scene.view.camera(&world);
    drop(world);
    let mut session = Session::new(&game, place, Some(start))?;
    args.scene.view.fov.into_iter().for_each(|fov| session.set_fov(fov));
    if place == 0 && args.scene.level.loading.skill.is_none() && args.scene.view.at.is_none() {
        session.offer_skills();
    }
    let output = args.record.as_ref().map(|path| recording_output(path, &game)).transpose()?;
    let eye = session.status().camera;
    if args.scene.view.at.is_some() && (eye.x, eye.y) != (start.x, start.y) {
        report::warning(format_args!("the player does not fit at --at, so starts at {},{}", eye.x, eye.y));
    }

    let interrupt = Interrupt::catch()?;
    let mut screen = open(args, game.name())?;
    session.set_storage(Box::new(storage::Folders));
    args.record.iter().try_for_each(|path| session.record(path))?;
    let recorder = output.map(Output::claim).transpose()?.map(|claim| (Recorder::default(), claim));
    let _audio = (!args.mute).then(|| audio::Audio::start(session.speaker()));
    let watcher = Watcher::start(args.scene.level.clone(), game.files().into())?;
    let mut sitting = Sitting { session, renderer, frame, watcher, recorder };
    let played = sitting.play(screen.as_mut(), &interrupt);
    drop(screen);
    // The recording is worth keeping even if the screen was lost.
    sitting.finish(args).and(played)
}

fn recording_output(path: &Path, game: &Game) -> Result<Output> {
    let output = Output::file(path, game.files())?;
    // It is easy to take `--record` for a switch, and to name the map after it.
    if path.metadata().is_ok_and(|file| file.len() > 0) && Recording::load(&Default::default(), path).is_err()
    {
        return Err(report::in_file(path, "it is not a recording, so --record will not replace it"));
    }
    Ok(output)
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

impl Sitting {
    /// The wait comes first and any input ends it, so a key is drawn by the very next frame.
    fn play(&mut self, screen: &mut dyn Screen, interrupt: &Interrupt) -> Result {
        let (mut controls, mut last) = (Controls::default(), Instant::now());
        let mut deadline = last;
        while !interrupt.is_raised() {
            screen.listen(&mut controls, self.session.is_paused(), deadline)?;
            self.watcher
                .take(|| self.session.status().level)
                .into_iter()
                .for_each(|reload| self.reload(reload, screen));
            let now = Instant::now();
            let requests = self.session.update(&mut controls, now - last)?;
            if let (Some(recording), Some((recorder, claim))) = (self.session.recording(), &mut self.recorder)
                && let Err(cause) = recorder.follow(recording, || claim.make_way(|note| screen.log(note)))
            {
                self.session.tell("The recording cannot be written. It is kept until it can be");
                screen.log(report::describe(&cause.into()));
            }
            for request in requests {
                match request {
                    Request::Quit => return Ok(()),
                    Request::FullScreen => screen.toggle_full_screen(),
                    Request::Screenshot => {
                        let news = self.screenshot().unwrap_or_else(|failure| report::describe(&failure));
                        self.session.tell(&news);
                        screen.log(news);
                    }
                    Request::Log(message) => screen.log(message),
                    _ => {}
                }
            }
            (last, deadline) = (now, now + screen.frame_time());
            let size = screen.size();
            if (self.frame.width(), self.frame.height()) != (size.width as usize, size.height as usize) {
                self.frame = size.frame()?;
            }
            screen.show(&mut self.session, &self.renderer, &mut self.frame)?;
        }
        Ok(())
    }

    fn reload(&mut self, Reload { loaded, warnings }: Reload, screen: &mut dyn Screen) {
        warnings.into_iter().for_each(|warning| screen.log(warning));
        if let Err(failure) = loaded.and_then(|game| Ok(self.session.reload(&game)?)) {
            self.session.show_fault(&report::describe(&failure));
            screen.log(report::describe(&failure));
        }
    }

    /// Saves the view under the first free name in the working folder, and says which.
    fn screenshot(&mut self) -> Result<String> {
        let (world, camera) = self.session.view();
        self.renderer.render(world, &camera, &mut self.frame);
        for name in (1_u64..).map(|number| format!("skycaster-{number:03}.png")) {
            if output::create(Path::new(&name), |path| Ok(self.frame.save(path)?))? {
                return Ok(format!("Saved {name}"));
            }
        }
        Err("no name is free for a screenshot".into())
    }

    /// Saves the recording whole, if there is one, and says what it holds.
    fn finish(self, args: &Play) -> Result {
        let (Some(recording), Some((recorder, claim)), Some(path)) =
            (self.session.recording(), self.recorder, &args.record)
        else {
            return Ok(());
        };
        recorder.finish(recording, || claim.make_way(report::message))?;
        let status = self.session.status();
        let (name, seconds) = (report::file_name(path), recording.ticks() as f64 / 60.0);
        report::message(format_args!("Recorded {name}, {seconds:.2} s: {status}"));
        Ok(())
    }
}
