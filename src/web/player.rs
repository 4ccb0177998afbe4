//! The requests that play a game.

use std::time::Duration;

use serde_json::{Value, json};
use skycaster::game::{Controls, Device, Game, Key, Overlay, Recording, Request, Session, Side};
use skycaster::{Camera, Frame, Problem, Renderer};

use crate::files::Files;
use crate::shelf::Shelf;
use crate::{Result, keys, picking, swatches, workshop};

/// A second of sound is more than the page ever queues.
const MOST_SOUND_FRAMES: usize = 44_100;

#[derive(Default)]
pub struct Player {
    files: Files,
    /// The last good game.
    playing: Option<(Game, Session)>,
    /// The session's game as it was last compared with that, and whether it was older.
    compared: Option<(Game, bool)>,
    shelf: Shelf,
    controls: Controls,
    renderer: Renderer,
    frame: Option<Frame<'static>>,
    overlay: Option<Overlay>,
    /// The last reply's bytes, unless they are the frame's.
    bytes: Option<Vec<u8>>,
}

impl Player {
    pub fn new() -> Self {
        let mut player = Self::default();
        // With W it closes the page, and no page can prevent that.
        player.controls.reserve(Key::Control(Side::Left));
        player
    }

    /// The bytes of the last reply that had any.
    pub fn bytes(&self) -> &[u8] {
        let pixels = || self.frame.as_ref().map(|frame| bytemuck::cast_slice(frame.pixels()));
        self.bytes.as_deref().or_else(pixels).unwrap_or_default()
    }

    /// `given` is the request's bytes.
    pub fn answer(&mut self, request: &Value, given: Vec<u8>) -> Result {
        let text = |key: &str| request[key].as_str().unwrap_or_default();
        let number = |key: &str| request[key].as_f64().unwrap_or_default();
        match text("do") {
            "put" => self.files.put(text("path"), given),
            "clear" => self.files = Files::default(),
            "stop" => self.playing = None,
            "stock" => {
                let is_other =
                    self.shelf.stock(text("game"), serde_json::from_value(request["texts"].clone())?);
                match &mut self.playing {
                    Some((_, session)) if is_other => session.set_storage(Box::new(self.shelf.clone())),
                    Some((_, session)) => session.read_settings(),
                    None => {}
                }
            }
            "play" => {
                let game = Game::load(&self.files.assets(), text("path"))?;
                return self.start(game.clone()).map(|()| game.name().into());
            }
            "load" => return self.load(text("path")),
            "review" => {
                let (game, problems) = Game::inspect(&self.files.assets(), text("path"));
                return Ok(workshop::report(game.as_ref(), &problems));
            }
            "vocabulary" => return Ok(skycaster::game::vocabulary().into()),
            "swatch" => {
                let (assets, game) = (self.files.assets(), self.playing.as_ref().map(|(game, _)| game));
                return swatches::draw(
                    request,
                    (&assets, given),
                    game,
                    &self.renderer,
                    self.bytes.insert(Vec::new()),
                );
            }
            "replay" => return self.replay(text("path")),
            "unzip" => return workshop::unzip(text("path"), given, self.bytes.insert(Vec::new())),
            "key" => keys::named(text("name")).into_iter().for_each(|key| {
                self.controls.set(key, request["down"] == true);
            }),
            "release" => self.controls.release_all(),
            "look" => self.controls.look(number("right"), number("down")),
            "point" => self.controls.point(number("across"), number("down")),
            "take_up" => self.controls.take_up(match text("device") {
                "touch" => Device::Touch,
                "gamepad" => Device::Gamepad,
                _ => Device::Keyboard,
            }),
            other => return self.answer_in_play(other, request),
        }
        Ok(Value::Null)
    }

    fn answer_in_play(&mut self, verb: &str, request: &Value) -> Result {
        let number = |key: &str| request[key].as_f64().unwrap_or_default();
        let (game, session) = self.playing.as_mut().ok_or("no game has loaded")?;
        let level = number("level") as usize;
        match verb {
            "update" => {
                self.shelf.set_clock(request["now"].as_f64().map(|seconds| seconds as u64));
                let requests =
                    session.update(&mut self.controls, Duration::try_from_secs_f64(number("seconds"))?)?;
                self.compared.take_if(|(own, _)| !own.is_same(session.game()));
                let compare = || (session.game().clone(), !workshop::are_alike(session.game(), game));
                let is_older = self.compared.get_or_insert_with(compare).1;
                return Ok(news(session, &requests, &self.shelf, is_older));
            }
            "draw" | "view" => {
                let [width, height] = ["width", "height"].map(|key| number(key) as usize);
                self.frame.take_if(|frame| [frame.width(), frame.height()] != [width, height]);
                let frame = match &mut self.frame {
                    Some(frame) => frame,
                    none => none.insert(Frame::new(width, height)?),
                };
                let size =
                    ["width", "height"].map(|key| request["overlay"][key].as_u64().unwrap_or(0) as usize);
                let mut is_changed = false;
                if size != [0; 2] {
                    self.overlay.take_if(|overlay| overlay.size() != size);
                    let overlay = match &mut self.overlay {
                        Some(overlay) => overlay,
                        none => none.insert(Overlay::new(size[0], size[1])?),
                    };
                    overlay.set_thumb(number("thumb") as usize);
                    is_changed = session.draw_apart(&self.renderer, frame, overlay);
                } else if verb == "draw" {
                    session.draw(&self.renderer, frame);
                } else {
                    let (world, camera) = session.view();
                    self.renderer.render(world, &camera, frame);
                }
                // A canvas wants RGBA. In place, that leaves half as much to pass through the cache.
                frame.pixels_mut().iter_mut().for_each(|pixel| *pixel = (*pixel << 8 | 0xff).to_be());
                self.bytes = None;
                return Ok(is_changed.into());
            }
            "overlay" => self.bytes = self.overlay.as_ref().map(|overlay| overlay.rgba().into()),
            "sound" => {
                let mut frames = vec![[0.0; 2]; (number("frames") as usize).min(MOST_SOUND_FRAMES)];
                session.speaker().fill(&mut frames);
                // All of the left ear's, and then all of the right's.
                self.bytes.insert(Vec::new()).extend(
                    (0..2).flat_map(|ear| frames.iter().flat_map(move |frame| frame[ear].to_le_bytes())),
                );
            }
            "tell" => session.tell(request["text"].as_str().unwrap_or_default()),
            "level" => return Ok(session.status().level.into()),
            "catch_up" => session.sketch(game)?,
            "relight" => return Ok(session.relight().into()),
            "offer_skills" => session.offer_skills(),
            "pause" => session.pause(),
            "resume" => session.resume(),
            "visit" => {
                let feet = request["x"].as_f64().map(|x| [x, number("y"), number("base")]);
                session.visit(level, feet)?;
            }
            "survey" => return workshop::survey(session),
            "plan" => workshop::plan(session, request, self.bytes.insert(Vec::new()))?,
            "place" => return Ok(picking::place(session.view().0, ["x", "y", "z"].map(number))),
            "pick" => return Ok(picking::surface(session, request)),
            "sights" => return picking::sights(session, request),
            "convert" => return Ok(game.level_to_toml(level)?.into()),
            _ => return Err(format!("there is no request {verb:?}").into()),
        }
        Ok(Value::Null)
    }

    fn start(&mut self, game: Game) -> Result<()> {
        let mut session = Session::new(&game, 0, None)?;
        session.set_storage(Box::new(self.shelf.clone()));
        self.playing = Some((game, session));
        Ok(())
    }

    /// Goes on in the game if it has no error, and gives the problems that loading finds.
    fn load(&mut self, path: &str) -> Result {
        let assets = self.files.assets();
        let (game, problems) = match self.playing.as_ref().filter(|(old, _)| old.path() == path) {
            Some((old, _)) => old.revise(&assets, &self.files.changed_levels(old)),
            None => match Game::load(&assets, path) {
                Ok(game) => (Some(game.clone()), game.warnings().to_vec()),
                // Only this tells which files were looked for.
                Err(_) => Game::inspect(&assets, path),
            },
        };
        let report = workshop::report(game.as_ref(), &problems);
        let Some(game) = game.filter(|_| !problems.iter().any(Problem::is_error)) else { return Ok(report) };
        match &mut self.playing {
            Some((old, session)) => {
                session.sketch(&game)?;
                *old = game;
            }
            None => self.start(game)?,
        }
        self.files.mark_loaded();
        Ok(report)
    }

    /// Plays a recording to its end, and gives how the game then stands.
    fn replay(&mut self, path: &str) -> Result {
        let recording = Recording::load(&self.files.assets(), path)?;
        let game = recording.game()?;
        let mut session = Session::replay(&recording, &game)?;
        while session.step()? {}
        let status = session.status().to_json().parse::<Value>()?;
        self.playing = Some((game, session));
        Ok(status)
    }
}

fn news(session: &Session, requests: &[Request], shelf: &Shelf, is_older: bool) -> Value {
    let log = requests
        .iter()
        .filter_map(|request| if let Request::Log(line) = request { Some(line) } else { None });
    let status = session.status();
    let Camera { x, y, z, heading, .. } = status.camera;
    json!({
        "isPaused": session.is_paused(),
        // The button that changes weapon also chooses an answer.
        "isArmed": status.weapon.is_some() || session.is_asking(),
        "isOlder": is_older,
        "level": status.level,
        "eye": { "x": x, "y": y, "z": z, "heading": heading },
        "quit": requests.contains(&Request::Quit),
        "fullScreen": requests.contains(&Request::FullScreen),
        "screenshot": requests.contains(&Request::Screenshot),
        "log": log.collect::<Vec<_>>(),
        "stored": shelf.take_changes(),
    })
}
