//! One sitting: the game, and what a player can do around it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use skycaster::{Frame, Renderer, Sky, SkyOptions};

use super::controls::{Controls, Request};
use super::recorder::Recorder;
use super::reload::{Reload, Watcher};
use crate::cli::Play;
use crate::game::recording::Recording;
use crate::game::{Game, Player};
use crate::hud::{self, Caption, Hud, Place};
use crate::level::{self, Loaded};
use crate::{Result, output, report};

const GREETING: &str = "Arrows walk   F1 lists the keys   Esc quits";
const KEYS: [&str; 12] = [
    "Up, Down, W, S    walk",
    "Left, Right       turn",
    "A, D              sidestep",
    "Shift             run",
    "Space             jump",
    "PgUp, PgDn, drag  look",
    "E, Enter          use",
    "F, Ctrl, click    fire",
    "Tab               map",
    "F2                next sky",
    "F12               screenshot",
    "Esc               quit",
];
const BUILT_IN_SKIES: [&str; 3] = ["day", "night", "ember"];
const NEWS_TIME: Duration = Duration::from_millis(2500);
const MOST_FAULT_LINES: usize = 10;

pub struct Session {
    game: Game,
    title: String,
    renderer: Renderer,
    hud: Hud,
    watcher: Watcher,
    recorder: Option<Recorder>,
    own_sky: Sky,
    /// Which built-in sky shows in place of the level's own.
    other_sky: Option<usize>,
    /// Why the last save could not be loaded.
    fault: Option<String>,
    /// What has just been done, and until when that shows.
    news: (String, Instant),
    log: Vec<String>,
    /// The time to draw a frame in milliseconds, smoothed.
    drawing_time: f64,
    help: bool,
    wants_screenshot: bool,
    over: bool,
}

impl Session {
    pub fn start(args: &Play) -> Result<Self> {
        let renderer = args.scene.drawing.renderer()?;
        let Loaded { map, world } = args.scene.level.load()?;
        let (start, inputs) = (args.scene.view.camera(&world), level::inputs(&map));
        let mut recorder = None;
        if let Some(path) = &args.record {
            output::check(path, &inputs)?;
            // It is easy to take `--record` for a switch, and to name the map after it.
            if path.metadata().is_ok_and(|file| file.len() > 0) && !Recording::is_at(path) {
                return Err(report::in_file(path, "it is not a recording, so --record will not replace it"));
            }
            recorder = Some(Recorder::start(Recording::new(&map, start, path)?, path.clone())?);
        }
        let game = Game::new(world, start)?;
        let pose = game.player.pose(&game.world);
        if args.scene.view.at.is_some() && (pose.x, pose.y) != (start.x, start.y) {
            report::warning(format_args!(
                "the player does not fit at --at, so starts at {},{}",
                pose.x, pose.y
            ));
        }
        Ok(Self {
            game,
            renderer,
            hud: Hud::new(&map.name, Some(GREETING)),
            watcher: Watcher::start(args.scene.level.clone(), inputs)?,
            recorder,
            title: map.name,
            own_sky: map.sky,
            other_sky: None,
            fault: None,
            news: (String::new(), Instant::now()),
            log: Vec::new(),
            drawing_time: 0.0,
            help: false,
            wants_screenshot: false,
            over: false,
        })
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    /// The messages for standard error since this was last called.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }

    /// Lets `time` pass.
    pub fn update(&mut self, controls: &mut Controls, time: Duration) -> Result {
        for request in std::mem::take(&mut controls.requests) {
            match request {
                Request::Quit => self.over = true,
                Request::Help => (self.help, self.hud.introducing) = (!self.help, false),
                Request::Minimap => self.hud.minimap ^= true,
                Request::NextSky => self.next_sky()?,
                Request::Screenshot => self.wants_screenshot = true,
            }
        }
        if let Some(reload) = self.watcher.take() {
            self.reload(reload);
        }
        for input in controls.advance(time) {
            self.game.tick(input)?;
            if let Some(recorder) = &self.recorder {
                recorder.push(input);
            }
        }
        Ok(())
    }

    /// Draws the view and the pictures over it, and gives the words that go on top.
    pub fn draw(&mut self, frame: &mut Frame, controls: &Controls) -> Vec<Caption> {
        let began = Instant::now();
        let mut camera = self.game.stage(controls.fraction());
        Player::turn(&mut camera, controls.swivel);
        self.renderer.render(&self.game.world, &camera, frame);
        self.drawing_time += (began.elapsed().as_secs_f64() * 1e3 - self.drawing_time) * 0.05;
        if std::mem::take(&mut self.wants_screenshot) {
            self.tell(save_screenshot(frame).unwrap_or_else(|failure| report::describe(&failure)));
        }
        self.hud.draw(frame, &self.game, &camera, controls.fraction());
        self.captions(frame)
    }

    fn captions(&self, frame: &Frame) -> Vec<Caption> {
        let mut captions = self.hud.captions(&self.game);
        let mut panel = |color, line: &str| captions.push(Caption::new(Place::Panel, color, line));
        if let Some(fault) = &self.fault {
            fault.lines().take(MOST_FAULT_LINES).for_each(|line| panel(hud::RED, line));
            if fault.lines().count() > MOST_FAULT_LINES {
                panel(hud::RED, "... `skycaster check` shows the rest.");
            }
            panel(hud::WHITE, "The last good level goes on.");
        } else if self.help {
            let (settings, pose) = (self.renderer.settings(), self.game.player.pose(&self.game.world));
            KEYS.iter().for_each(|line| panel(hud::WHITE, line));
            panel(
                hud::GOLD,
                &format!("{:.2} ms a frame at {}x{}", self.drawing_time, frame.width(), frame.height()),
            );
            panel(hud::GOLD, &format!("kernel {}, threads {}", settings.kernel, settings.threads));
            panel(
                hud::GOLD,
                &format!("at {:.1},{:.1},{:.1} heading {:.0}", pose.x, pose.y, pose.z, pose.heading),
            );
        }
        if Instant::now() < self.news.1 {
            captions.push(Caption::new(Place::Top, hud::WHITE, &self.news.0));
        }
        captions
    }

    fn flash(&mut self, news: String) {
        self.hud.introducing = false;
        self.news = (news, Instant::now() + NEWS_TIME);
    }

    /// Both over the view and on standard error.
    fn tell(&mut self, news: String) {
        self.log.push(news.clone());
        self.flash(news);
    }

    fn next_sky(&mut self) -> Result {
        self.other_sky =
            Some(self.other_sky.map_or(0, |sky| sky + 1)).filter(|&sky| sky < BUILT_IN_SKIES.len());
        let name = self.other_sky.map(|sky| BUILT_IN_SKIES[sky]);
        let sky =
            name.map_or_else(|| Ok(self.own_sky.clone()), |name| Sky::load(name, &SkyOptions::default()))?;
        self.game.set_sky(&sky);
        self.flash(format!("Sky: {}", name.unwrap_or("the level's own")));
        Ok(())
    }

    fn reload(&mut self, Reload { loaded, warnings }: Reload) {
        let news = match warnings.len() {
            0 => "Reloaded".into(),
            1 => "Reloaded, with a warning".into(),
            count => format!("Reloaded, with {count} warnings"),
        };
        self.log.extend(warnings);
        match loaded.and_then(|Loaded { map, world }| Ok((self.game.carried_into(world)?, map.sky))) {
            Ok((game, sky)) => {
                self.tell(news);
                // A recording holds one map, so it ends here.
                if let Some(saved) = self.save_recording().transpose() {
                    self.tell(saved.unwrap_or_else(|failure| report::describe(&failure)));
                }
                (self.game, self.own_sky, self.other_sky, self.fault) = (game, sky, None, None);
            }
            Err(failure) => {
                self.log.push(report::describe(&failure));
                self.fault = self.log.last().cloned();
                // News of an earlier reload is no longer true.
                self.news.1 = Instant::now();
            }
        }
    }

    /// Ends the recording, if there is one, and says what it holds.
    fn save_recording(&mut self) -> Result<Option<String>> {
        let saved = self.recorder.take().map(Recorder::finish).transpose()?;
        Ok(saved.map(|saved| format!("Recorded {saved}: {}", self.game)))
    }

    pub fn finish(mut self) -> Result {
        self.save_recording().map(|saved| saved.into_iter().for_each(report::message))
    }
}

/// Saves under the first free name in the working folder, and says which.
fn save_screenshot(frame: &Frame) -> Result<String> {
    let mut names = (1_u64..).map(|number| PathBuf::from(format!("skycaster-{number:03}.png")));
    let path =
        names.find(|path| path.symlink_metadata().is_err()).ok_or("no name is free for a screenshot")?;
    frame.save(&path)?;
    Ok(format!("Saved {}", path.display()))
}
