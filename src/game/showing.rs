//! Drawing a session: the view, the pictures over it, and the words.

use super::controls::Device;
use super::hud::bar::{self, Readout};
use super::hud::caption::Tone::{self, Accent, Alarm, Plain};
use super::hud::caption::{Berth, Caption, Crosshair, Gauge, Words};
use super::hud::cells::{self, Line};
use super::hud::lettering;
use super::hud::overlay::Overlay;
use super::hud::{minimap, pictures};
use super::menu::Menu;
use super::play::arms;
use super::play::level::Outcome;
use super::play::player::Player;
use super::play::tally::Tally;
use super::play::tick::title;
use super::prompts::Prompts;
use super::session::{SCREEN_DELAY, Session};
use super::settings::{FOV, RENDER_SCALE};
use super::shown::held_weapons;
use crate::map::face::{Bar, Font};
use crate::{Camera, Frame, Renderer, World};

const TITLE_TICKS: u32 = 300;
const MOST_FAULT_LINES: usize = 10;

impl Session {
    /// The world and the camera as the player sees them now, with nothing laid over them.
    pub fn view(&mut self) -> (&World, Camera) {
        let mut camera = self.run.level.stage(self.fraction());
        Player::turn(&mut camera, self.hands.swivel);
        camera.fov = self.fov.unwrap_or(self.settings.dials[FOV]);
        (&self.run.level.world, camera)
    }

    /// Draws all that the player sees, over every pixel of `frame`.
    pub fn draw(&mut self, renderer: &Renderer, frame: &mut Frame) {
        self.draw_pictures(renderer, frame, Some([frame.width(), frame.height()]));
        let words = self.words(renderer, frame, lettering::menu_room(frame.height(), self.font(), 0), false);
        self.shown.menu_grid = lettering::letter(frame, &words);
    }

    /// As [`draw`](Self::draw), but the words and the gauges go on an overlay, which may have any size.
    /// It says whether the overlay has changed, which it seldom does.
    pub fn draw_apart(&mut self, renderer: &Renderer, frame: &mut Frame, overlay: &mut Overlay) -> bool {
        self.draw_pictures(renderer, frame, Some(overlay.size()));
        let thumb = if self.shown.device == Device::Touch && self.menu.is_some() { overlay.thumb } else { 0 };
        let words =
            self.words(renderer, frame, lettering::menu_room(overlay.size()[1], self.font(), thumb), false);
        let (grid, is_changed) = overlay.letter(Words { thumb, ..words });
        self.shown.menu_grid = grid;
        is_changed
    }

    /// As [`draw`](Self::draw), for a terminal whose cells are each two pixels high. The words are left
    /// out of the frame, and given as lines to print over it.
    pub fn draw_for_terminal(&mut self, renderer: &Renderer, frame: &mut Frame) -> Vec<Line> {
        self.draw_pictures(renderer, frame, None);
        let [columns, rows] = [frame.width(), frame.height() / 2];
        cells::lay_out(&self.words(renderer, frame, cells::menu_room(rows), true), [columns, rows])
    }

    fn fraction(&self) -> f64 {
        if self.script.is_some() { 1.0 } else { self.hands.fraction() }
    }

    fn font(&self) -> Option<&Font> {
        let face = &self.run.level.rules.face;
        face.fonts.get(face.font.as_ref()?)
    }

    /// The game's own, while it shows.
    fn bar(&self) -> Option<&Bar> {
        let level = &self.run.level;
        level.rules.face.bar.as_ref().filter(|_| !self.is_paused() && level.outcome != Outcome::Won)
    }

    /// `lettered` is the size of what the words go on, unless that is a terminal.
    fn draw_pictures(&mut self, renderer: &Renderer, frame: &mut Frame, lettered: Option<[usize; 2]>) {
        let scale = lettered.map_or(1.0, |_| self.settings.dials[RENDER_SCALE]);
        let (camera, fraction) = (self.view().1, self.fraction());
        let (level, whole) = (&self.run.level, [0, 0, frame.width() as i32, frame.height() as i32]);
        let size = [frame.width(), frame.height()].map(|side| (side as f64 * scale).ceil() as usize);
        let small = self.shown.small.take().filter(|small| [small.width(), small.height()] == size);
        self.shown.small =
            (scale < 1.0).then(|| small.or_else(|| Frame::new(size[0], size[1]).ok())).flatten();
        match &mut self.shown.small {
            Some(small) => {
                renderer.render(&level.world, &camera, small);
                frame.draw_frame(small, whole);
            }
            None => renderer.render(&level.world, &camera, frame),
        }
        self.seen.look(&level.world, &camera);
        if self.screens.is_empty() {
            let cover = self.bar().zip(lettered).map_or(0.0, |(bar, size)| bar::cover(bar, size));
            pictures::weapon(frame, level, fraction, cover);
            pictures::tint(frame, level);
        }
        if self.is_paused() {
            frame.fill_rect(whole, 0xb000_0000 | level.rules.face.shade_color);
            // A terminal has too few pixels for an inset, so there a save's picture is behind the menu.
            let saved = self.menu.as_ref().filter(|_| lettered.is_none()).and_then(|menu| menu.inset()?);
            let picture = saved.or(self.screens.front().and_then(|(_, screen)| screen.picture.as_ref()));
            picture.into_iter().for_each(|picture| pictures::backdrop(frame, picture));
        } else if self.shown.minimap {
            minimap::draw(frame, level, &self.seen, &camera);
        }
    }

    /// `room` is the lines that a menu may have.
    fn words(&mut self, renderer: &Renderer, frame: &Frame, room: usize, is_terminal: bool) -> Words {
        let prompts = Prompts::new(&self.settings, self.shown.device, &self.shown.reserved, is_terminal);
        let rows = self.menu.as_mut().map(|menu| menu.lay_out(&self.settings, &prompts.reserved, room));
        let level = &self.run.level;
        let is_playing = level.outcome == Outcome::Playing;
        let (face, has_gauges) = (&level.rules.face, level.is_game && is_playing && self.screens.is_empty());
        let crosshair =
            || face.crosshair.clone().map_or(Crosshair::Ticks(face.text_color), Crosshair::Picture);
        Words {
            captions: self.captions(renderer, frame, &prompts, &rows.unwrap_or_default()),
            gauges: if has_gauges && (is_terminal || face.bar.is_none()) {
                Gauge::all(level)
            } else {
                Vec::new()
            },
            bar: self.bar().filter(|_| !is_terminal).map(|bar| Readout::of(bar, level)),
            crosshair: (face.has_crosshair && level.weapon().is_some() && is_playing && !self.is_paused())
                .then(crosshair),
            inset: self.menu.as_ref().and_then(Menu::inset).map(Option::<&_>::cloned),
            thumb: 0,
            font: self.font().cloned(),
            shade: face.shade_color,
        }
    }

    fn captions(
        &self,
        renderer: &Renderer,
        frame: &Frame,
        prompts: &Prompts,
        rows: &[(String, bool)],
    ) -> Vec<Caption> {
        let mut captions = Vec::new();
        let face = &self.run.level.rules.face;
        let mut say =
            |place, tone: Tone, text: &str| captions.extend(Caption::lines_of(place, tone.color(face), text));
        if let Some(fault) = &self.shown.fault {
            fault.lines().take(MOST_FAULT_LINES).for_each(|line| say(Berth::Panel, Alarm, line));
            say(
                Berth::Panel,
                Alarm,
                if fault.lines().count() > MOST_FAULT_LINES {
                    "... `skycaster check` shows the rest."
                } else {
                    ""
                },
            );
            say(Berth::Panel, Plain, "The last good level goes on.");
        } else if self.shown.help && !self.is_paused() {
            prompts.keys().iter().for_each(|line| say(Berth::Panel, Plain, line));
            let (drawing, pose, rate) =
                (renderer.settings(), self.run.level.pose(), 1.0 / self.shown.frame_seconds.max(1e-4));
            say(
                Berth::Panel,
                Accent,
                &format!("{rate:.0} frames a second at {}x{}", frame.width(), frame.height()),
            );
            say(Berth::Panel, Accent, &format!("kernel {}, threads {}", drawing.kernel, drawing.threads));
            say(
                Berth::Panel,
                Accent,
                &format!("at {:.1},{:.1},{:.1} heading {:.0}", pose.x, pose.y, pose.z, pose.heading),
            );
        }
        if let Some(menu) = &self.menu {
            say(Berth::Heading, Accent, menu.heading());
            rows.iter().for_each(|(line, is_chosen)| {
                say(Berth::Menu, if *is_chosen { Accent } else { Plain }, line)
            });
            say(Berth::Page, Accent, &menu.footnote());
        } else if let Some((heading, screen)) = self.screens.front() {
            say(Berth::Heading, Accent, heading);
            say(Berth::Page, Plain, screen.text.trim());
            let prompt = if self.screen_time >= SCREEN_DELAY { prompts.go_on() } else { " " };
            say(Berth::Page, Accent, &format!(" \n{prompt}"));
        } else {
            self.caption_play(prompts, &mut say);
        }
        say(Berth::Top, Plain, if self.shown.news.1.is_zero() { "" } else { &self.shown.news.0 });
        captions
    }

    fn caption_play(&self, prompts: &Prompts, say: &mut impl FnMut(Berth, Tone, &str)) {
        let level = &self.run.level;
        if level.outcome != Outcome::Playing {
            let (tone, verdict, tally) = match level.outcome {
                Outcome::Dead => (Alarm, "YOU DIED", Tally::of(level)),
                _ => (Accent, "THE END", self.run.tally()),
            };
            say(Berth::Banner, tone, verdict);
            say(Berth::Middle, Plain, &tally.table());
            let again =
                prompts.using(if level.outcome == Outcome::Dead { "try again" } else { "play again" });
            return say(Berth::Middle, Accent, if self.run.can_restart() { &again } else { "" });
        }
        let notices: Vec<_> = level.notices.iter().filter(|(_, until)| level.ticks < *until).collect();
        if notices.is_empty() && !self.shown.is_introduced && level.ticks < TITLE_TICKS {
            say(
                Berth::Top,
                Accent,
                &crate::error::printable(&self.run.game.levels()[self.run.number].name, 60),
            );
            say(Berth::Top, Plain, level.goal().unwrap_or_default());
            if self.script.is_none() && self.run.beginnings == 1 {
                say(Berth::Top, Plain, &prompts.greeting());
            }
        }
        notices.into_iter().for_each(|(notice, _)| say(Berth::Top, Accent, notice));
        if !level.rules.face.prompts {
            return;
        }
        if let Some(weapon) = level.weapon().filter(|_| self.shown.armed_at.is_some()) {
            let place = held_weapons(level).take_while(|name| *name != weapon.name).count();
            say(Berth::Top, Plain, &prompts.weapon(&title(&weapon.name), arms::key(weapon, place)));
        }
        if let Some(question) = level.question() {
            super::hud::question::caption(&question, self.shown.marked_answer, say);
            prompts.answering().into_iter().for_each(|hint| say(Berth::Question, Plain, hint));
        } else if level.invites_use() {
            say(Berth::Middle, Plain, &prompts.using("use"));
        }
    }
}
